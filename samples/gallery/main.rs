//! Everything that uitk paints, in the ready-made window. Most of it is in the sheet; the rest is here.

mod drawings;
mod ui {
    uitk::include_ui!("gallery");
}

use glam::Vec2;
use uitk::render::{Mesh, MeshModifier, Outline, Shadow};
use uitk::window::{Next, Window};
use uitk::{Color, Panel};

fn main() -> anyhow::Result<()> {
    let mut panel = Panel::new(ui::bundle());
    panel.hot_reload(&ui::SOURCES);
    panel.set_size([1280, 720]);
    let gallery = ui::Gallery::add(&mut panel)?;

    panel.edit(gallery.curves)?.set_drawing(drawings::curves);
    panel.edit(gallery.arcs)?.set_drawing(drawings::arcs);
    panel.edit(gallery.joins)?.set_drawing(drawings::joins);
    panel.edit(gallery.mesh)?.set_drawing(drawings::mesh);

    let shadow = Shadow { offset: Vec2::new(5.0, 6.0), color: Color::rgb(122, 92, 255) };
    let outline = Outline { distance: Vec2::splat(2.5), color: Color::rgb(224, 60, 110) };
    panel.edit(gallery.shadowed)?.add_mesh_modifier(shadow);
    panel.edit(gallery.outlined)?.add_mesh_modifier(outline);
    panel.edit(gallery.wave)?.add_mesh_modifier(Wave);

    Ok(Window::new("Gallery").run(&mut panel, &mut (), |_, _| Next::Wait)?)
}

/// Bends an element along a sine.
struct Wave;

impl MeshModifier for Wave {
    fn modify(&self, mesh: &mut Mesh, scale: f32) {
        for vertex in &mut mesh.vertices {
            vertex.position.y += (vertex.position.x / scale / 11.0).sin() * 7.0 * scale;
        }
    }
}

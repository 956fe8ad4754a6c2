//! Everything that uitk paints, in the ready-made window. Most of it is in the sheet; the rest is here.

mod drawings;

use glam::Vec2;
use uitk::render::{Mesh, MeshModifier, Outline, Shadow};
use uitk::window::{Next, Window};
use uitk::{Bundle, Color, ElementMut, Panel, Ui};

fn main() -> anyhow::Result<()> {
    let bundle = Bundle::from_bytes(&include_bytes!(concat!(env!("OUT_DIR"), "/gallery.uitk"))[..])?;
    let mut panel = Panel::new(bundle);
    panel.set_size([1280, 720]);
    panel.add_document("gallery.uxml")?;

    named(&mut panel, "curves")?.set_drawing(drawings::curves);
    named(&mut panel, "arcs")?.set_drawing(drawings::arcs);
    named(&mut panel, "joins")?.set_drawing(drawings::joins);
    named(&mut panel, "mesh")?.set_drawing(drawings::mesh);

    let shadow = Shadow { offset: Vec2::new(5.0, 6.0), color: Color::rgb(122, 92, 255) };
    let outline = Outline { distance: Vec2::splat(2.5), color: Color::rgb(224, 60, 110) };
    named(&mut panel, "shadowed")?.add_mesh_modifier(shadow);
    named(&mut panel, "outlined")?.add_mesh_modifier(outline);
    named(&mut panel, "wave")?.add_mesh_modifier(Wave);

    Ok(Window::new("Gallery").run(&mut panel, &mut (), |_, _| Next::Wait)?)
}

fn named<'a>(ui: &'a mut Ui, name: &str) -> uitk::Result<ElementMut<'a>> {
    ui.edit(ui.find(name)?)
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

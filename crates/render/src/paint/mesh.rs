//! Raw triangles, and mesh modifiers.
//!
//! A triangle takes its colours from another primitive, its source, as it would from a texture. To expand a
//! block to a mesh is then to make each primitive the source of a quad, which keeps its soft edges, slices and
//! tiles however the vertices are moved.

use glam::Vec2;
use uitk_asset::{Color, Name};

use super::path::multiplied;
use super::{Painter, placement};
use crate::geometry::COORDINATE_LIMIT;
use crate::store::record::{Record, Triangle, flag, kind};
use crate::{ClipId, NodeId, Rect};

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec2,
    /// Multiplies what it shows.
    pub color: Color,
    /// The point that it shows. In a mesh that is drawn, in fractions of the picture from its top left. For
    /// a [`MeshModifier`], the point of the element that was there before any modifier ran.
    pub uv: Vec2,
    /// Set on the vertices of an expanded block. A triangle goes by its first corner's.
    origin: Option<Origin>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Origin {
    source: Option<usize>,
    node: NodeId,
    clip: ClipId,
}

impl Vertex {
    /// A vertex of plain colour.
    pub fn new(position: Vec2, color: Color) -> Self {
        Self::textured(position, color, Vec2::ZERO)
    }

    /// A vertex that shows a point of the mesh's picture.
    pub fn textured(position: Vec2, color: Color, uv: Vec2) -> Self {
        Self { position, color, uv, origin: None }
    }
}

/// Triangles, drawn in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three for each triangle. One with an index out of range is left out.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// Puts moved copies of the whole mesh beneath it, in one colour at each vertex's own alpha.
    fn copy_beneath(&mut self, offsets: &[Vec2], color: Color) {
        let (vertex_count, index_count) = (self.vertices.len(), self.indices.len());
        for &offset in offsets {
            let (first_vertex, first_index) = (self.vertices.len(), self.indices.len());
            self.vertices.extend_from_within(..vertex_count);
            self.indices.extend_from_within(..index_count);
            for vertex in &mut self.vertices[first_vertex..] {
                vertex.position += offset;
                vertex.color = multiplied(color, Color { a: vertex.color.a, ..Color::WHITE });
            }
            self.indices[first_index..]
                .iter_mut()
                .for_each(|index| *index = index.saturating_add(first_vertex as u32));
        }
        self.indices.rotate_left(index_count);
    }
}

/// Changes an element's vertices and indices before they are stored.
pub trait MeshModifier: Send + Sync {
    /// Positions are in physical pixels, of which a UI pixel covers `scale`.
    fn modify(&self, mesh: &mut Mesh, scale: f32);
}

/// One tinted copy beneath.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    /// How far the copy is moved, in UI pixels.
    pub offset: Vec2,
    /// The copy's tint.
    pub color: Color,
}

impl MeshModifier for Shadow {
    fn modify(&self, mesh: &mut Mesh, scale: f32) {
        mesh.copy_beneath(&[self.offset * scale], self.color);
    }
}

/// Four tinted copies beneath, one along each diagonal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// How far the copies are moved on each axis, in UI pixels.
    pub distance: Vec2,
    /// The copies' tint.
    pub color: Color,
}

impl MeshModifier for Outline {
    fn modify(&self, mesh: &mut Mesh, scale: f32) {
        let reach = self.distance * scale;
        mesh.copy_beneath(&Rect { min: -reach, max: reach }.corners(), self.color);
    }
}

impl Painter<'_> {
    /// Draws triangles, showing a picture if one is named. As in Unity, their edges are not antialiased.
    pub fn mesh(&mut self, mesh: &Mesh, picture: Option<&Name>) {
        let source = picture.and_then(|name| self.source(name, 1.0)).and_then(|source| {
            let placement = placement::stretched(Rect::at(Vec2::ZERO, source.size), source.size);
            let everywhere = Rect::default().grown(COORDINATE_LIMIT).into();
            let start = self.place_picture(&source, placement, everywhere, Color::WHITE)?;
            self.head_mut(start).add(flag::SOURCE);
            Some((start, source.size))
        });
        let origin = Origin { source: source.map(|(start, _)| start), node: self.node, clip: self.clip };
        self.push_triangles(mesh, source.map_or(Vec2::ZERO, |(_, size)| size), |_| origin);
    }

    /// Expands all that has been painted so far to a mesh, and runs modifiers over it in order. `scale` is the
    /// panel's.
    pub fn modify<'m>(&mut self, modifiers: impl IntoIterator<Item = &'m dyn MeshModifier>, scale: f32) {
        let mut modifiers = modifiers.into_iter().peekable();
        if modifiers.peek().is_none() || self.masked.is_some() {
            return;
        }
        let mut mesh = std::mem::take(&mut self.data.scratch.mesh);
        let mut sources = std::mem::take(&mut self.data.scratch.sources);
        let mut start = 0;
        while start < self.words.len() {
            sources.push(start);
            let record = Record::at(&self.words, start);
            let end = record.end();
            if !record.head.has(flag::SOURCE) {
                expand(record, &mut mesh);
                self.head_mut(start).add(flag::SOURCE);
                self.head_mut(start).color = [255; 4];
            }
            start = end;
        }
        modifiers.for_each(|modifier| modifier.modify(&mut mesh, scale));
        let plain = Origin { source: None, node: self.node, clip: self.clip };
        // A modifier may have kept a vertex from another block, whose source is not in this one.
        let is_here =
            |origin: &Origin| origin.source.is_none_or(|source| sources.binary_search(&source).is_ok());
        self.push_triangles(&mesh, Vec2::ONE, |vertex| vertex.origin.filter(is_here).unwrap_or(plain));
        mesh.vertices.clear();
        mesh.indices.clear();
        sources.clear();
        (self.data.scratch.mesh, self.data.scratch.sources) = (mesh, sources);
    }

    fn push_triangles(&mut self, mesh: &Mesh, uv_scale: Vec2, origin: impl Fn(&Vertex) -> Origin) {
        if self.masked.is_some() {
            return;
        }
        let before = (self.node, self.clip);
        for indices in mesh.indices.as_chunks::<3>().0 {
            let [Some(a), Some(b), Some(c)] = indices.map(|index| mesh.vertices.get(index as usize)) else {
                continue;
            };
            let corners = [a, b, c].map(|vertex| [vertex.position, vertex.uv * uv_scale]);
            let is_sound = corners
                .as_flattened()
                .iter()
                .all(|point| point.abs().cmplt(Vec2::splat(COORDINATE_LIMIT)).all());
            if is_sound && (b.position - a.position).perp_dot(c.position - a.position) != 0.0 {
                let Origin { source, node, clip } = origin(a);
                (self.node, self.clip) = (node, clip);
                let source_distance = source.map_or(0, |source| (self.words.len() - source) as u32);
                let body = Triangle {
                    corners,
                    colors: [a, b, c].map(|vertex| vertex.color.to_array()),
                    source_distance,
                };
                self.push(
                    kind::TRIANGLE,
                    Rect::around(corners.map(|[position, _]| position)).into(),
                    Color::WHITE,
                    &[body],
                );
            }
        }
        (self.node, self.clip) = before;
    }
}

fn expand(record: Record, mesh: &mut Mesh) {
    let (head, first) = (record.head, mesh.vertices.len() as u32);
    let origin = |source| Some(Origin { source, node: NodeId(head.node()), clip: ClipId(head.clip) });
    if head.kind() == kind::TRIANGLE {
        let (Triangle { corners, colors, .. }, origin) =
            (record.body(), origin(record.source().map(|source| source.offset)));
        let vertex = |(&[position, uv], &color): (&[Vec2; 2], &[u8; 4])| Vertex {
            position,
            color: color.into(),
            uv,
            origin,
        };
        mesh.vertices.extend(corners.iter().zip(colors).map(vertex));
        mesh.indices.extend([0, 1, 2].map(|index| first + index));
    } else {
        // The quad takes in the source's soft edge.
        let vertex = |at| Vertex {
            position: at,
            color: head.color.into(),
            uv: at,
            origin: origin(Some(record.offset)),
        };
        mesh.vertices.extend(head.rect.grown(1.0).corners().map(vertex));
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
    }
}

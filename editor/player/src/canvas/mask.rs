//! Cutting a mesh off at a convex outline.

use std::rc::Rc;

use egui::epaint::Vertex;
use egui::{Mesh, Pos2, Vec2};

use super::mix;

/// A set of edges, by their places in a list.
type Edges = u128;

#[derive(Clone, Copy)]
struct Edge {
    /// It leads inside.
    inward: Vec2,
    /// How far along that direction the edge is.
    offset: f32,
}

#[derive(Clone)]
pub struct Mask(Rc<[Edge]>);

impl Edge {
    /// It is negative outside.
    fn depth(self, at: Pos2) -> f32 {
        at.to_vec2().dot(self.inward) - self.offset
    }

    /// Gives `kept` the part of a convex polygon that is inside.
    fn cut(self, polygon: &[Vertex], kept: &mut Vec<Vertex>) {
        kept.clear();
        let Some(mut from) = polygon.last().map(|last| (last, self.depth(last.pos))) else { return };
        for to in polygon.iter().map(|vertex| (vertex, self.depth(vertex.pos))) {
            if (from.1 >= 0.0) != (to.1 >= 0.0) {
                kept.push(between(from.0, to.0, from.1 / (from.1 - to.1)));
            }
            if to.1 >= 0.0 {
                kept.push(*to.0);
            }
            from = to;
        }
    }
}

impl Mask {
    /// The outline runs clockwise on the screen.
    pub fn new(outline: impl Iterator<Item = Pos2>) -> Self {
        let points: Vec<_> = outline.collect();
        let edge = |(from, to): (&Pos2, &Pos2)| {
            let inward = -(*to - *from).rot90();
            (inward.length_sq() > 0.01).then(|| Edge { inward, offset: from.to_vec2().dot(inward) })
        };
        Self(points.iter().zip(points.iter().cycle().skip(1)).filter_map(edge).take(Edges::BITS as usize).collect())
    }

    pub fn cut(&self, mesh: &mut Mesh) {
        // Only an edge that passes through the mesh's bounds can cut it, and most meshes are cut by few or none.
        let bounds = mesh.calc_bounds();
        let corners = [bounds.left_top(), bounds.right_top(), bounds.left_bottom(), bounds.right_bottom()];
        let mut edges = self.0.to_vec();
        edges.retain(|edge| corners.iter().any(|corner| edge.depth(*corner) < 0.0));
        if edges.is_empty() {
            return;
        }
        let outside_of = |vertex: &Vertex| {
            edges.iter().rev().fold(0, |bits: Edges, edge| bits << 1 | Edges::from(edge.depth(vertex.pos) < 0.0))
        };
        let outside: Vec<_> = mesh.vertices.iter().map(outside_of).collect();
        let (mut polygon, mut kept) = (Vec::with_capacity(edges.len() + 3), Vec::with_capacity(edges.len() + 3));
        let room = Vec::with_capacity(2 * mesh.indices.len());
        mesh.vertices.reserve(mesh.indices.len() / 2);
        for triangle in std::mem::replace(&mut mesh.indices, room).as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| outside[index as usize]);
            let mut crossed = a | b | c;
            if crossed == 0 {
                mesh.indices.extend(triangle);
            }
            if crossed == 0 || a & b & c != 0 {
                continue;
            }
            polygon.clear();
            polygon.extend(triangle.map(|index| mesh.vertices[index as usize]));
            while crossed != 0 && !polygon.is_empty() {
                edges[crossed.trailing_zeros() as usize].cut(&polygon, &mut kept);
                std::mem::swap(&mut polygon, &mut kept);
                crossed &= crossed - 1;
            }
            let first = mesh.vertices.len() as u32;
            for next in 2..polygon.len() as u32 {
                mesh.indices.extend([first, first + next - 1, first + next]);
            }
            mesh.vertices.extend(&polygon);
        }
    }
}

fn between(from: &Vertex, to: &Vertex, share: f32) -> Vertex {
    Vertex {
        pos: from.pos + (to.pos - from.pos) * share,
        uv: from.uv + (to.uv - from.uv) * share,
        color: mix(from.color, to.color, share),
    }
}

#[cfg(test)]
mod tests {
    use egui::{Color32, Rect, pos2};

    use super::*;

    #[test]
    fn only_the_part_inside_the_outline_is_left() {
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(Rect::from_min_max(Pos2::ZERO, pos2(10.0, 10.0)), Color32::RED);
        Mask::new([pos2(4.0, -5.0), pos2(20.0, -5.0), pos2(20.0, 5.0), pos2(4.0, 5.0)].into_iter()).cut(&mut mesh);
        let area = |corners: [u32; 3]| {
            let [a, b, c] = corners.map(|index| mesh.vertices[index as usize].pos);
            (b - a).rot90().dot(c - a).abs() / 2.0
        };
        assert!((mesh.triangles().map(area).sum::<f32>() - 30.0).abs() < 0.01);
    }
}

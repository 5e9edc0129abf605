//! Cutting a mesh off at a convex outline.

use std::rc::Rc;

use egui::epaint::Vertex;
use egui::{Mesh, Pos2, Vec2};

/// A vertex notes in one word which edges it is outside of.
const MOST_EDGES: usize = u128::BITS as usize;

/// Each edge of the outline, as a point on it and a direction that leads inside.
#[derive(Clone)]
pub struct Mask(Rc<[(Pos2, Vec2)]>);

impl Mask {
    /// The outline runs clockwise on the screen.
    pub fn new(outline: impl Iterator<Item = Pos2>) -> Self {
        let points: Vec<_> = outline.collect();
        let edges = points.iter().zip(points.iter().cycle().skip(1)).filter(|(from, to)| from.distance_sq(**to) > 0.01);
        Self(edges.map(|(from, to)| (*from, -(*to - *from).rot90())).take(MOST_EDGES).collect())
    }

    pub fn cut(&self, mesh: &mut Mesh) {
        let depth = |(on, inward): &(Pos2, Vec2), vertex: &Vertex| (vertex.pos - *on).dot(*inward);
        // Only an edge that passes through the mesh's bounds can cut it, and most meshes are cut by few or none.
        let bounds = mesh.calc_bounds();
        let corners = [bounds.left_top(), bounds.right_top(), bounds.left_bottom(), bounds.right_bottom()];
        let may_cut = |(on, inward): &&(Pos2, Vec2)| corners.iter().any(|corner| (*corner - *on).dot(*inward) < 0.0);
        let edges: Vec<_> = self.0.iter().filter(may_cut).collect();
        if edges.is_empty() {
            return;
        }
        let outside_of = |vertex: &Vertex| {
            (0..).zip(&edges).fold(0_u128, |bits, (bit, edge)| bits | u128::from(depth(edge, vertex) < 0.0) << bit)
        };
        let outside: Vec<_> = mesh.vertices.iter().map(outside_of).collect();
        let (mut polygon, mut kept) = (Vec::new(), Vec::new());
        let room = Vec::with_capacity(mesh.indices.len());
        for triangle in std::mem::replace(&mut mesh.indices, room).chunks_exact(3) {
            let [a, b, c] = [0, 1, 2].map(|corner| outside[triangle[corner] as usize]);
            if a | b | c == 0 {
                mesh.indices.extend(triangle);
            }
            if a | b | c == 0 || a & b & c != 0 {
                continue;
            }
            polygon.clear();
            polygon.extend(triangle.iter().map(|index| mesh.vertices[*index as usize]));
            for (_, edge) in (0..).zip(&edges).filter(|(bit, _)| (a | b | c) >> bit & 1_u128 != 0) {
                kept.clear();
                for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
                    let [near, far] = [from, to].map(|vertex| depth(edge, vertex));
                    kept.extend((near >= 0.0).then_some(*from));
                    kept.extend(((near >= 0.0) != (far >= 0.0)).then(|| between(from, to, near / (near - far))));
                }
                std::mem::swap(&mut polygon, &mut kept);
            }
            let first = mesh.vertices.len() as u32;
            mesh.indices.extend((2..polygon.len() as u32).flat_map(|next| [first, first + next - 1, first + next]));
            mesh.vertices.extend(&polygon);
        }
    }
}

fn between(from: &Vertex, to: &Vertex, share: f32) -> Vertex {
    Vertex {
        pos: from.pos.lerp(to.pos, share),
        uv: from.uv.lerp(to.uv, share),
        color: from.color.lerp_to_gamma(to.color, share),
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

//! How well a colour stands out from what has been painted at a point of the screen.

use egui::epaint::Vertex;
use egui::{Color32, Painter, Pos2, Rect, Rgba, Shape, TextureId};

/// The ratio that WCAG defines: 1 for equal colours, and 21 for black on white. `ink` is laid over `ground`.
pub fn ratio(ink: Color32, ground: Color32) -> f32 {
    let luminance = |color: Color32| {
        let linear = Rgba::from(color);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    };
    let [front, back] = [ground.blend(ink), ground].map(luminance);
    front.max(back) / front.min(back)
}

/// Reads colours back from the shapes of one frame.
#[derive(Debug, Default)]
pub struct Eyedropper {
    /// Those of the shapes that it has seen so far, since measuring them is most of its work.
    bounds: Vec<Rect>,
}

impl Eyedropper {
    /// The colour that this painter's layer has at a point. `None` where a picture shows, or nothing opaque lies
    /// behind.
    pub fn color_at(&mut self, painter: &Painter, at: Pos2) -> Option<Color32> {
        painter.ctx().graphics(|graphics| {
            let shapes: Vec<_> = graphics.get(painter.layer_id())?.all_entries().collect();
            let unseen = shapes.iter().skip(self.bounds.len());
            self.bounds.extend(unseen.map(|painted| painted.shape.visual_bounding_rect().intersect(painted.clip_rect)));
            let mut seen = Color32::TRANSPARENT;
            for (painted, _) in shapes.iter().zip(&self.bounds).rev().filter(|(_, bounds)| bounds.contains(at)) {
                let Shape::Mesh(mesh) = &painted.shape else { continue };
                let corners = |indices: [u32; 3]| indices.map(|index| mesh.vertices[index as usize]);
                let Some(color) = mesh.triangles().find_map(|indices| inside(corners(indices), at)) else { continue };
                if mesh.texture_id != TextureId::default() {
                    return None;
                }
                seen = color.blend(seen);
                // So little of what lies further back shows through that it does not matter what that is.
                if seen.a() > 235 {
                    return Some(Color32::BLACK.blend(seen));
                }
            }
            None
        })
    }
}

/// The colour of a triangle at a point, if that is inside it.
fn inside([a, b, c]: [Vertex; 3], at: Pos2) -> Option<Color32> {
    let area = |from: Pos2, to: Pos2| (from - at).rot90().dot(to - at);
    let areas = [area(b.pos, c.pos), area(c.pos, a.pos), area(a.pos, b.pos)];
    let [of_a, of_b, of_c] = areas.map(|part| part / areas.iter().sum::<f32>());
    (of_a >= 0.0 && of_b >= 0.0 && of_c >= 0.0)
        .then(|| a.color.lerp_to_gamma(b.color, of_b / (of_a + of_b).max(f32::EPSILON)).lerp_to_gamma(c.color, of_c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ratios_are_those_of_the_standard() {
        assert!((ratio(Color32::BLACK, Color32::WHITE) - 21.0).abs() < 0.01);
        assert!((ratio(Color32::from_gray(0x76), Color32::WHITE) - 4.54).abs() < 0.01);
        assert_eq!(ratio(Color32::TRANSPARENT, Color32::RED), 1.0);
    }
}

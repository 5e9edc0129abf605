//! How well a colour stands out from what has been painted at a point of the screen.

use egui::epaint::{ClippedShape, Vertex};
use egui::{Color32, Painter, Pos2, Rgba, Shape, TextureId};

/// The ratio that WCAG defines: 1 for equal colours, and 21 for black on white. `ink` is laid over `ground`.
pub fn ratio(ink: Color32, ground: Color32) -> f32 {
    let luminance = |color: Color32| {
        let linear = Rgba::from(color);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    };
    let [front, back] = [ground.blend(ink), ground].map(luminance);
    front.max(back) / front.min(back)
}

/// The colour that this painter's layer has at a point. `None` where a picture shows, or nothing opaque has been painted.
pub fn painted_at(painter: &Painter, at: Pos2) -> Option<Color32> {
    painter.ctx().graphics(|graphics| {
        let paint = |ground: Option<Color32>, painted: &ClippedShape| {
            let Shape::Mesh(mesh) = &painted.shape else { return ground };
            let corners = |indices: [u32; 3]| indices.map(|index| mesh.vertices[index as usize]);
            let color = painted.clip_rect.contains(at).then(|| mesh.triangles().find_map(|it| inside(corners(it), at)));
            match color.flatten() {
                None => ground,
                Some(_) if mesh.texture_id != TextureId::default() => None,
                // So little of the ground shows through that it does not matter what that is.
                Some(color) if color.a() > 230 => Some(ground.unwrap_or(Color32::BLACK).blend(color)),
                Some(color) => ground.map(|ground| ground.blend(color)),
            }
        };
        graphics.get(painter.layer_id())?.all_entries().fold(None, paint)
    })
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

//! The pictures of a gamepad's buttons, drawn from shapes so that they are sharp at any size.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use roguewright_ui::theme;

use super::{Button, Family};

// These are the colours of the buttons on real pads, and so belong to no theme.
const BODY: Color32 = Color32::from_rgb(0x1b, 0x1d, 0x24);
const PLAIN: Color32 = Color32::from_rgb(0xee, 0xf0, 0xf4);
const GREEN: Color32 = Color32::from_rgb(0x6f, 0xd6, 0x6a);
const RED: Color32 = Color32::from_rgb(0xff, 0x6b, 0x66);
const BLUE: Color32 = Color32::from_rgb(0x6c, 0xb0, 0xff);
const YELLOW: Color32 = Color32::from_rgb(0xff, 0xd4, 0x4f);
const PINK: Color32 = Color32::from_rgb(0xf5, 0x96, 0xd8);

/// How wide and how high a button's picture is, at a height of 1.
pub fn proportions(button: Button) -> Vec2 {
    use Button::{LeftBumper, LeftTrigger, RightBumper, RightTrigger};
    vec2(if matches!(button, LeftBumper | RightBumper | LeftTrigger | RightTrigger) { 1.45 } else { 1.0 }, 1.0)
}

/// `side` is the picture's height, in points.
pub fn paint(painter: &Painter, middle: Pos2, side: f32, button: Button, family: Family) {
    let place = button as usize;
    let ink = match family {
        Family::Xbox => [GREEN, RED, BLUE, YELLOW].get(place),
        Family::PlayStation => [BLUE, RED, PINK, GREEN].get(place),
        Family::Nintendo => None,
    };
    let ink = ink.copied().unwrap_or(PLAIN);
    let (rect, line) = (Rect::from_center_size(middle, proportions(button) * side), Stroke::new(side * 0.09, ink));
    let rounding = side * if rect.width() > side * 1.1 { 0.28 } else { 0.5 };
    painter.rect(rect, rounding, BODY, Stroke::new(side * 0.07, ink), StrokeKind::Inside);
    let at = |x: f32, y: f32| middle + vec2(x, y) * side;
    let lettered = |text: &str, size: f32| {
        painter.text(middle, Align2::CENTER_CENTER, text, theme::bold((side * size).round()), ink);
    };
    let strokes = |ends: &[[Pos2; 2]]| painter.extend(ends.iter().map(|ends| Shape::line_segment(*ends, line)));
    match (family, button) {
        (Family::PlayStation, Button::South) => {
            strokes(&[[at(-0.2, -0.2), at(0.2, 0.2)], [at(-0.2, 0.2), at(0.2, -0.2)]])
        }
        (Family::PlayStation, Button::East) => painter.extend([Shape::circle_stroke(middle, side * 0.2, line)]),
        (Family::PlayStation, Button::North) => {
            painter.extend([Shape::closed_line(vec![at(0.0, -0.24), at(0.22, 0.14), at(-0.22, 0.14)], line)])
        }
        (Family::PlayStation, Button::West) | (Family::Xbox | Family::PlayStation, Button::Select) => {
            let size = vec2(0.36, if button == Button::West { 0.36 } else { 0.24 }) * side;
            painter.rect_stroke(Rect::from_center_size(middle, size), 0, line, StrokeKind::Middle);
        }
        (Family::Xbox | Family::PlayStation, Button::Start) => {
            strokes(&[-0.16, 0.0, 0.16].map(|y| [at(-0.2, y), at(0.2, y)]))
        }
        (Family::Xbox, _) if place < 4 => lettered(["A", "B", "X", "Y"][place], 0.6),
        (Family::Nintendo, _) if place < 4 => lettered(["B", "A", "Y", "X"][place], 0.6),
        (Family::Nintendo, _) if place < 6 => lettered(["L", "R"][place - 4], 0.55),
        _ => lettered(button.name(family), 0.48),
    }
}

//! Changing a plain number by dragging its chip sideways.

use egui::{CursorIcon, Id, Response};
use roguewright_engine::Number;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::Path;

use crate::project::{Change, Edit};

/// How far the pointer travels for each step of the number.
const POINTS_PER_STEP: f32 = 6.0;

/// A drag that is going on. It goes by its value's path, since an edit may move or renumber the widgets.
pub struct NumberDrag {
    path: Path,
    /// The number as it was before the drag.
    start: Number,
    /// When the button went down, which tells this drag from any later one.
    pressed_at: f64,
}

/// The number that a value is, if it is no formula.
pub fn plain_number(site: &Site<'_>) -> Option<Number> {
    site.json().as_number().filter(|_| matches!(site.shape, Shape::Whole { .. } | Shape::Decimal | Shape::Node(_)))
}

/// Starts or continues the drag of a chip, and returns the edit that it has come to in this frame.
pub fn follow(drag: &mut Option<NumberDrag>, chip: &Response, site: &Site<'_>) -> Option<Edit> {
    let now = plain_number(site)?;
    let (pressed_at, travel, is_fine) = chip.ctx.input(|input| {
        let pointer = &input.pointer;
        Some((pointer.press_start_time()?, pointer.latest_pos()? - pointer.press_origin()?, input.modifiers.shift))
    })?;
    if chip.drag_started() {
        *drag = Some(NumberDrag { path: site.path.clone(), start: now, pressed_at });
    }
    let drag = drag.as_ref().filter(|drag| drag.path == site.path && drag.pressed_at == pressed_at)?;
    chip.ctx.set_cursor_icon(CursorIcon::ResizeHorizontal);
    // A formula may count cards or damage, but one of seconds or cells is a measure, like any decimal.
    let unit = site.field.as_ref().and_then(|field| field.unit.as_deref());
    let is_measure =
        matches!(site.shape, Shape::Node(_)) && unit.is_some_and(|it| it == "seconds" || it.starts_with("cells"));
    let shape = if is_measure { &Shape::Decimal } else { &site.shape };
    let wanted = moved(drag.start, shape, (travel.x / POINTS_PER_STEP) as i64, is_fine);
    // A number that is dragged back to where it was leaves no edit behind.
    let change = (wanted != drag.start).then(|| Change::Set(site.path.clone(), Some(wanted.into())));
    let edit = Edit::new(format!("change “{}”", site.name()), change)
        .during(Id::unique(("number drag", pressed_at.to_bits())));
    (wanted != now).then_some(Edit { is_retyped: true, ..edit })
}

/// A number after so many steps. One drag does not take a positive number below zero, which is seldom meant.
fn moved(start: Number, shape: &Shape, steps: i64, is_fine: bool) -> Number {
    let size = start.max(-start).floor();
    let usual_step = match shape {
        _ if size >= 200 => Number::whole(10_i64.pow((size / 20).ilog10())),
        _ if (start * 10.into()).as_whole().is_none() => (1, 100).into(),
        _ if start.as_whole().is_none() => (1, 10).into(),
        Shape::Decimal if size < 10 => (1, 10).into(),
        _ => Number::ONE,
    };
    let step = if is_fine { usual_step * (1, 10).into() } else { usual_step };
    let moved = match *shape {
        Shape::Whole { least, most } => (start + step * steps.into()).round().clamp(least, most).into(),
        _ => start + step * steps.into(),
    };
    if start > Number::ZERO { moved.max(Number::ZERO) } else { moved }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_suits_the_number_and_its_range() {
        let percent = Shape::Whole { least: -100, most: 100 };
        for (start, shape, steps, is_fine, wanted) in [
            ("4", &Shape::Decimal, 3, false, "4.3"),
            ("4", &Shape::Decimal, 3, true, "4.03"),
            ("0.25", &Shape::Decimal, -2, false, "0.23"),
            ("30", &Shape::Decimal, 3, false, "33"),
            ("600", &Shape::Decimal, 3, false, "630"),
            ("95", &percent, 30, false, "100"),
            ("5", &percent, 14, true, "6"),
            ("5", &percent, -30, false, "0"),
            ("0", &percent, -30, false, "-30"),
        ] {
            assert_eq!(moved(start.parse().unwrap(), shape, steps, is_fine).to_string(), wanted);
        }
    }
}

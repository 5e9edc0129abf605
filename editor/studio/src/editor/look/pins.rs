//! The inspector's lines for the sides that a layer is pinned to, and the buttons that align it.

use egui::{Role, Ui};
use roguewright_engine::internal::analysis::Site;
use roguewright_player::preview::{Device, Traced};
use roguewright_ui::controls::{Button, finish_toggle, muted};
use roguewright_ui::theme::palette;

use super::inspector::{field, labelled};
use super::placing::{Placer, axes};
use crate::editor::context::EditContext;
use crate::editor::value::{ValueEditor, keep_together};
use crate::project::{Change, Edit};
use crate::requests::Request;
use crate::widgets::chip::Chip;

pub const SIDES: [&str; 4] = ["left", "right", "top", "bottom"];

/// A layer that fills its box up to so many units is not aligned, which would only keep it from stretching.
const ROOM_TO_ALIGN: f32 = 32.0;

/// For each axis, the buttons that put a layer at its start, its middle and its end.
const ALIGNMENTS: [[(&str, &str); 3]; 2] = [
    [
        ("align-start-vertical", "Align left"),
        ("align-center-vertical", "Centre across"),
        ("align-end-vertical", "Align right"),
    ],
    [
        ("align-start-horizontal", "Align to the top"),
        ("align-center-horizontal", "Centre down"),
        ("align-end-horizontal", "Align to the bottom"),
    ],
];

pub fn show(ui: &mut Ui, cx: &mut EditContext<'_>, values: &mut ValueEditor, layer: &Site<'_>, drawn: Option<&Traced>) {
    let pins: Vec<_> = SIDES.into_iter().filter_map(|side| layer.field(side)).collect();
    labelled(ui, "Pinned to", |ui| {
        for (index, (pin, side)) in pins.iter().zip(SIDES).enumerate() {
            let (is_on, mut tint) = (!pin.is_default(), palette().target);
            if !is_on {
                (tint.ink, tint.fill) = (palette().faint, palette().sunken);
            }
            let chip = ui.add(Chip::tinted(side, "Pin", tint));
            if finish_toggle(ui, chip, Role::CheckBox, &format!("Pinned to the {side}"), is_on).clicked() {
                let kept = drawn.filter(|drawn| drawn.states.is_empty()).map(|drawn| toggled(drawn, layer, index));
                let changes = kept.unwrap_or_else(|| vec![Change::Set(pin.path.clone(), (!is_on).then(|| 0.into()))]);
                cx.requests.push(Request::Edit(Edit::new("change a pin", changes)));
            }
        }
    });
    labelled(ui, "Margins", |ui| {
        for (pin, side) in pins.iter().zip(SIDES).filter(|(pin, _)| !pin.is_default()) {
            keep_together(ui, side, 50.0);
            ui.add(egui::Label::new(muted(side).small()).extend());
            field(ui, cx, values, pin);
        }
        if pins.iter().all(Site::is_default) {
            ui.label(muted("none: it is centred"));
        }
    });
}

/// The changes that pin a layer to one more of the [`SIDES`], or let go of it, and leave the layer where it is.
fn toggled(drawn: &Traced, layer: &Site<'_>, side: usize) -> Vec<Change> {
    let now = axes(drawn);
    let (axis, span) = now[side / 2];
    let mut is_pinned = [axis.before.is_some(), axis.after.is_some()];
    is_pinned[side % 2] ^= true;
    let distances = match span.is_in_flow {
        true => [axis.before, axis.after].map(|margin| margin.unwrap_or_default() as f32),
        false => [span.layer.min - span.edges.min, span.edges.max - span.layer.max],
    };
    let mut wanted = now.map(|(axis, _)| axis);
    wanted[side / 2] = axis.pinned(span, [0, 1].map(|end| is_pinned[end].then_some(distances[end])));
    Placer::new(drawn, layer.json(), Device::Desktop).changes(wanted)
}

/// Buttons that align the selected layer in the box that it is in. Along a row or a column there is nothing to align.
pub fn alignment(ui: &mut Ui, cx: &mut EditContext<'_>, placer: Option<&Placer>) {
    ui.spacing_mut().item_spacing.x = 0.0;
    for (index, buttons) in ALIGNMENTS.into_iter().enumerate() {
        for ((icon, name), sides) in buttons.into_iter().zip([[Some(0.0), None], [None, None], [None, Some(0.0)]]) {
            let placer = placer.filter(|placer| {
                let (_, span) = axes(&placer.layer)[index];
                !span.is_in_flow && span.layer.span() < span.edges.span() - ROOM_TO_ALIGN
            });
            if let Some(placer) =
                ui.add_enabled(placer.is_some(), Button::icon(icon, name).quiet()).clicked().then_some(placer).flatten()
            {
                let now = axes(&placer.layer);
                let mut wanted = now.map(|(axis, _)| axis);
                wanted[index] = wanted[index].pinned(now[index].1, sides);
                cx.requests.push(Request::Edit(Edit::new("align a layer", placer.changes(wanted))));
            }
        }
    }
}

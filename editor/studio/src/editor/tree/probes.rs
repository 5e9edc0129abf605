//! What a playtest adds to a row: its breakpoint, and the values that it has read.

use egui::{Frame, Margin, Rect, RichText, Role, Sense, Ui, vec2};
use roguewright_engine::internal::analysis::{Site, text};
use roguewright_engine::internal::declare::{Family, Shape};
use roguewright_engine::internal::document::Section;
use roguewright_ui::controls::finish;
use roguewright_ui::theme::palette;

use super::bodies;
use crate::editor::context::EditContext;
use crate::requests::Request;

const MOST_FINDINGS: usize = 6;

/// Whether play can reach a row: it is a step or a rule, or has steps of its own.
pub fn can_stop(row: &Site<'_>) -> bool {
    let is_code = matches!(row.shape, Shape::Node(slot) if matches!(slot.family, Family::Step | Family::Rule));
    row.path.section() != Some(Section::Scenarios)
        && row.value.is_some()
        && (is_code || bodies(row).iter().any(|body| body.shape.row_family() == Some(Family::Step)))
}

pub fn is_halted_at(cx: &EditContext<'_>, row: &Site<'_>) -> bool {
    cx.session.is_some_and(|session| session.halted_at() == Some(&row.path))
}

/// Beside a game each row has room for a breakpoint. Elsewhere only those that have one do.
pub fn gutter_width(cx: &EditContext<'_>, row: &Site<'_>) -> i8 {
    if cx.session.is_some() && can_stop(row) || cx.breakpoints.contains(&row.path) { 14 } else { 0 }
}

/// The dot at the start of a row, which sets or clears its breakpoint.
pub fn gutter(ui: &Ui, cx: &mut EditContext<'_>, row: &Site<'_>, line: Rect, summary: impl Fn() -> String) {
    let spot = Rect::from_min_size(line.min + vec2(3.0, 6.0), vec2(16.0, 20.0));
    let is_set = cx.breakpoints.contains(&row.path);
    let response = ui.interact(spot, ui.scope_id().with("breakpoint"), Sense::CLICK);
    let color = if is_set || response.hovered() { palette().error.ink } else { palette().faint };
    if is_set {
        ui.painter().circle_filled(spot.center(), 5.0, color);
    } else {
        ui.painter().circle_stroke(spot.center(), 4.0, (1.0, color));
    }
    let help = if is_set { "Play stops before this row. Click to clear that." } else { "Stop play before this row" };
    if finish(ui, response, Role::Button, &format!("Breakpoint: {}", summary())).on_hover_text(help).clicked() {
        cx.requests.push(Request::Breakpoint(row.path.clone()));
    }
}

/// What became of a rule, and what each value of the row last came to.
pub fn findings(ui: &mut Ui, cx: &EditContext<'_>, row: &Site<'_>) {
    let Some(findings) = cx.session.map(|session| session.findings()) else { return };
    let mut notes: Vec<_> = findings.get(&row.path).cloned().into_iter().collect();
    for field in row.children().iter().filter(|field| !field.shape.is_tree()) {
        field.walk(&mut |site| {
            let Some(value) = findings.get(&site.path) else { return true };
            let is_compound = site.json().get("left").is_some();
            let name = match (is_compound, site.path == field.path) {
                (true, false) => return true,
                (true, true) => field.label().to_lowercase(),
                (false, _) => text::phrase(site),
            };
            notes.extend(Some(format!("{name} = {value}")).filter(|note| name != *value && !notes.contains(note)));
            is_compound
        });
    }
    if !notes.is_empty() {
        let note = notes[..notes.len().min(MOST_FINDINGS)].join("  ·  ");
        let frame = Frame::new().fill(palette().sunken).corner_radius(4).inner_margin(Margin::symmetric(6, 1));
        frame.show(ui, |ui| ui.add(egui::Label::new(RichText::new(note).small().color(palette().keyword)).wrap()));
    }
}

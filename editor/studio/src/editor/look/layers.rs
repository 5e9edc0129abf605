//! The list of a layout's layers, from the back to the front.

use egui::{Align2, ScrollArea, Ui};
use roguewright_engine::internal::analysis::{Site, entry_name, text};
use roguewright_engine::internal::declare::capitalize;
use roguewright_ui::controls::caption;
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::Parts;
use crate::editor::context::EditContext;
use crate::editor::tree::{BUTTONS_WIDTH, Lines};
use crate::editor::value::ValueEditor;

struct LayerLines;

/// What a layer or a beat is called: its name, or else what it does, repeats or is.
pub fn name(node: &Site<'_>) -> String {
    let own = node.json().text("name").filter(|name| !name.trim().is_empty()).map(str::to_owned);
    let by_job =
        || ["does", "of"].into_iter().find_map(|field| node.field(field)).map(|job| capitalize(&text::phrase(&job)));
    own.or_else(by_job).or_else(|| Some(node.record()?.label.clone())).unwrap_or_else(|| "Unknown".into())
}

impl Lines for LayerLines {
    const INNER: &str = "layers";
    const SPARE: f32 = 0.0;

    fn name(&self, layer: &Site<'_>) -> String {
        format!("Layer: {}", name(layer))
    }

    fn show(&mut self, ui: &mut Ui, _: &mut EditContext<'_>, _: &mut ValueEditor, layer: &Site<'_>, is_active: bool) {
        let (painter, rect) = (ui.painter(), ui.max_rect());
        if !ui.is_rect_visible(rect) {
            return;
        }
        let room = rect.width() - if is_active { BUTTONS_WIDTH } else { 6.0 };
        let label = paint::line(painter, &name(layer), theme::regular(theme::BODY), palette().text, room);
        let left = room - paint::place(painter, rect.left_center(), Align2::LEFT_CENTER, label).width() - 10.0;
        if let Some(condition) = layer.field("if").filter(|it| !it.is_default() && !is_active && left > 40.0) {
            let words = text::phrase(&condition);
            let hint = format!("if {}", words.strip_prefix("it is ").unwrap_or(&words));
            let hint = paint::line(painter, &hint, theme::regular(theme::SMALL), palette().faint, left);
            paint::place(painter, rect.right_center() - egui::Vec2::X * 6.0, Align2::RIGHT_CENTER, hint);
        }
    }
}

pub fn list(ui: &mut Ui, cx: &mut EditContext<'_>, parts: &mut Parts<'_>, layout: &Site<'_>) {
    let Some((layers, id)) = layout.field("layers").zip(layout.path.field()) else { return };
    caption(ui, &format!("{} · layers", entry_name(layout.json(), id)));
    ScrollArea::vertical()
        .id_salt(id)
        .auto_shrink(false)
        .show(ui, |ui| parts.tree.outline(ui, cx, parts.values, &layers, &mut LayerLines));
}

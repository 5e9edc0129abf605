//! A tree as one short line for each row, for pages that show a row's values elsewhere. Rows are selected, moved and
//! added as in any tree.

use egui::{Align, Frame, Layout, Margin, Rect, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use roguewright_engine::internal::analysis::Site;
use roguewright_ui::controls::{self, Button};
use roguewright_ui::paint;
use roguewright_ui::theme::palette;

use super::{Tree, item_noun, keys};
use crate::editor::context::EditContext;
use crate::editor::value::{Subject, ValueEditor};
use crate::widgets::problems;

const HEIGHT: f32 = 28.0;
const INDENT: i8 = 12;
const ICON_WIDTH: f32 = 28.0;

/// What the lines of an outline say.
pub trait Lines {
    /// The field whose rows are inside a row.
    const INNER: &str;
    /// The room at the end of a line that its buttons never cover.
    const SPARE: f32;
    /// Its accessible name.
    fn name(&self, row: &Site<'_>) -> String;
    /// Draws the line after its icon. `is_active` while its buttons are on show.
    fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        row: &Site<'_>,
        is_active: bool,
    );
}

impl Tree {
    pub fn outline<L: Lines>(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        list: &Site<'_>,
        lines: &mut L,
    ) {
        ui.spacing_mut().item_spacing.y = 1.0;
        self.lists.push(list.path.clone());
        self.outline_rows(ui, cx, values, list, lines);
        if !cx.is_read_only() && ui.add(Button::new("plus", &format!("Add {}", item_noun(list))).quiet()).clicked() {
            values.add_item(cx, list, list.json().items().len(), "");
        }
        self.drag(ui, cx);
    }

    fn outline_rows<L: Lines>(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        list: &Site<'_>,
        lines: &mut L,
    ) {
        let rows = list.children();
        for index in 0..=rows.len() {
            let place = list.path.join(index);
            self.note_gap(ui, cx, list, &place);
            values.show_open(ui, cx, |subject| {
                *subject == Subject::NewItem(place.clone()) || *subject == Subject::Value(place.clone())
            });
            let Some(row) = rows.get(index) else { return };
            self.rows.push(row.path.clone());
            ui.scope_builder(UiBuilder::new().id_salt(index), |ui| {
                ui.multiply_opacity(if row.is_left_out() { 0.5 } else { 1.0 });
                let inner = row.field(L::INNER);
                self.outline_line(ui, cx, values, row, inner.as_ref().is_some_and(|it| !it.is_default()), lines);
                if let Some(inner) = inner.filter(|_| !self.folded.contains(&row.path)) {
                    let frame = Frame::new().inner_margin(Margin { left: INDENT, ..Margin::ZERO });
                    frame.show(ui, |ui| self.outline_rows(ui, cx, values, &inner, lines));
                }
            });
        }
    }

    fn outline_line<L: Lines>(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        row: &Site<'_>,
        can_fold: bool,
        lines: &mut L,
    ) {
        let colors = palette();
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK | Sense::DRAG);
        let (is_selected, is_folded) = (cx.selection.row() == Some(&row.path), self.folded.contains(&row.path));
        response.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, is_selected, lines.name(row)));
        let is_hovered = ui.rect_contains_pointer(rect) && self.dragged.is_none();
        if cx.selection.contains(row) || is_hovered {
            ui.painter().rect_filled(rect, 6, if cx.selection.contains(row) { colors.selected } else { colors.hover });
        }
        if is_selected && cx.selection.take_scroll_request() {
            ui.scroll_to_rect(rect.expand(20.0), None);
        }

        let cell = Rect::from_min_size(rect.min, vec2(ICON_WIDTH, HEIGHT));
        let own = problems::mark(values.problems_under(cx, &row.path));
        let record = row.record();
        let (icon, color) = match own {
            _ if can_fold && is_folded => ("chevron-right", colors.muted),
            _ if can_fold && is_hovered => ("chevron-down", colors.muted),
            Some(mark) => mark,
            None => (record.as_ref().map_or("circle-help", |record| &record.icon), colors.muted),
        };
        paint::icon(ui.painter(), cell.center(), icon, 15.0, color);
        if can_fold
            && controls::finish(
                ui,
                ui.interact(cell, ui.scope_id().with("fold"), Sense::CLICK),
                Role::Button,
                "Fold or unfold",
            )
            .clicked()
        {
            self.set_folded(&row.path, !is_folded);
        }

        let menu = ui.scope_id().with("menu");
        let is_active = !cx.is_read_only() && (is_hovered || is_selected || egui::Popup::is_id_open(ui.ctx(), menu));
        let line = UiBuilder::new().max_rect(rect.with_min_x(cell.right()).with_max_x(rect.right() - L::SPARE));
        lines.show(&mut ui.new_child(line.layout(Layout::left_to_right(Align::Center))), cx, values, row, is_active);
        if is_active {
            let mut end = ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)));
            end.spacing_mut().item_spacing.x = 0.0;
            let opens_menu = response.secondary_clicked() || is_selected && keys::asks_for_menu(ui);
            self.row_buttons(&mut end, cx, values, row, menu, opens_menu);
        }
        if response.clicked()
            || (response.secondary_clicked() || response.drag_started()) && !cx.selection.contains(row)
        {
            cx.selection.select(row.path.clone(), ui.input(|input| input.modifiers.shift));
            ui.memory_mut(|memory| memory.stop_text_input());
            ui.ctx().request_repaint();
        }
        if response.drag_started() && !cx.is_read_only() {
            self.dragged = Some(row.path.clone());
        }
    }
}

//! The tree editor: steps, rules and other records as rows that read as sentences.

mod actions;
mod drag;
mod keys;
mod menu;
mod probes;
mod restructure;
mod selection;

pub use drag::Spot;
use egui::{
    Align, Color32, CursorIcon, Frame, Layout, Margin, Rect, RichText, Role, Sense, Stroke, Ui, UiBuilder, WidgetInfo,
    vec2,
};
use roguewright_engine::internal::analysis::{Site, text};
use roguewright_engine::internal::declare::{Family, Prominence, Shape};
use roguewright_engine::internal::document::{Json, Path};
use roguewright_ui::controls::{self, Button, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::value::Subject;
use super::{Editor, with_article};
use crate::widgets::problems;

const INDENT: f32 = 30.0;
/// Deep trees indent by less, so that their rows keep some room.
const LEAST_ROW_WIDTH: f32 = 300.0;
const BUTTONS_WIDTH: f32 = 52.0;

/// The lists of rows inside a row.
fn bodies<'a>(row: &Site<'a>) -> Vec<Site<'a>> {
    row.children().into_iter().filter(|field| field.shape.is_tree()).collect()
}

/// Whether a body is shown even when it is empty.
fn is_main(body: &Site<'_>) -> bool {
    body.field.as_ref().is_none_or(|field| field.prominence == Prominence::Usual)
}

/// "a step", "a rule", "a move".
fn item_noun(list: &Site<'_>) -> String {
    match &list.shape {
        Shape::List(item) => match &**item {
            Shape::Node(slot) => slot.family.noun().into(),
            Shape::Record(record) => with_article(&record.label),
            _ => "an item".into(),
        },
        _ => "a row".into(),
    }
}

impl Editor<'_> {
    pub(super) fn tree(&mut self, ui: &mut Ui, list: &Site<'_>) {
        ui.spacing_mut().item_spacing.y = 1.0;
        self.trees.push(list.path.clone());
        ui.push_id(list.path.field(), |ui| self.rows_of(ui, list, true));
    }

    fn rows_of(&mut self, ui: &mut Ui, list: &Site<'_>, is_outermost: bool) {
        let rows = list.children();
        let mut is_picking = false;
        for index in 0..=rows.len() {
            let place = list.path.join(index);
            self.note_spot(ui, list, &place);
            if self.state.open.as_ref().is_some_and(|open| open.subject == Subject::NewItem(place.clone())) {
                is_picking = true;
                ui.horizontal(|ui| {
                    ui.set_min_height(33.0);
                    ui.add_space(7.0);
                    controls::icon(ui, "plus", palette().text);
                    self.show_open(ui, |_| true);
                });
            }
            rows.get(index).into_iter().for_each(|row| self.row(ui, row));
        }
        if !is_picking && (is_outermost || rows.is_empty() || list.shape.row_family().is_none()) {
            let label = format!("Add {}", item_noun(list));
            let name = if is_outermost { label.clone() } else { format!("{label} inside") };
            ui.add_space(2.0);
            if ui
                .horizontal(|ui| (ui.add_space(3.0), ui.add(Button::new("plus", &label).named(&name).quiet())).1)
                .inner
                .clicked()
            {
                self.add_item(list, rows.len(), "");
            }
        }
    }

    fn row(&mut self, ui: &mut Ui, row: &Site<'_>) {
        self.rows.push(row.path.clone());
        let is_adding_to =
            |body: &Site<'_>| self.state.open.as_ref().is_some_and(|open| open.subject.path().starts_with(&body.path));
        let bodies: Vec<_> =
            bodies(row).into_iter().filter(|body| is_main(body) || !body.is_default() || is_adding_to(body)).collect();
        let is_folded = !bodies.is_empty() && self.state.folded.contains(&row.path);
        let is_faint = row.is_left_out() || self.state.dragged.is_some() && self.state.is_in_selection(row);
        ui.scope_builder(UiBuilder::new().id_salt(row.path.index()), |ui| {
            ui.multiply_opacity(if is_faint { 0.5 } else { 1.0 });
            self.line(ui, row, &bodies, is_folded);
            for body in bodies.iter().filter(|_| !is_folded) {
                if !is_main(body) {
                    ui.horizontal(|ui| {
                        ui.set_min_height(30.0);
                        ui.add_space(27.0);
                        controls::icon(ui, "corner-down-right", palette().muted);
                        ui.label(RichText::new(body.label()).font(theme::bold(theme::BODY)).color(palette().accent));
                    });
                }
                let indent = if ui.available_width() > LEAST_ROW_WIDTH { INDENT } else { 4.0 };
                let margin = Margin { left: indent as i8, ..Margin::ZERO };
                let rect = ui
                    .push_id(body.path.field(), |ui| {
                        Frame::new().inner_margin(margin).show(ui, |ui| self.rows_of(ui, body, false))
                    })
                    .response
                    .rect;
                ui.painter().vline(
                    rect.left() + indent * 0.66,
                    rect.y_range().shrink(1.0),
                    Stroke::new(2.0, palette().strong_line),
                );
            }
        });
    }

    /// The row's own line, without what is inside it.
    fn line(&mut self, ui: &mut Ui, row: &Site<'_>, bodies: &[Site<'_>], is_folded: bool) {
        let (colors, is_selected) = (palette(), self.state.selected.as_ref() == Some(&row.path));
        let is_in_selection = self.state.is_in_selection(row);
        let background = ui.painter().add(egui::Shape::Noop);
        let (width, gutter) = (ui.available_width(), self.gutter_width(row));
        let shown = ui.scope_builder(UiBuilder::new().sense(Sense::CLICK), |ui| {
            ui.set_width(width);
            Frame::new()
                .inner_margin(Margin { left: 46 + gutter, right: BUTTONS_WIDTH as i8, top: 4, bottom: 4 })
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
                    ui.horizontal_wrapped(|ui| self.contents(ui, row, bodies, is_folded));
                    self.findings(ui, row);
                });
        });
        let (rect, response) = (shown.response.rect, shown.response);
        let summary = || text::sentences(row, &text::Live::default()).to_string();
        response.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, is_selected, format!("Row: {}", summary())));
        let is_hovered = ui.rect_contains_pointer(rect) && self.state.dragged.is_none();
        let (fill, line) = match is_in_selection {
            _ if self.is_halted_at(row) => (colors.warning.fill.gamma_multiply(0.7), colors.accent),
            true => (colors.selected.gamma_multiply(0.6), colors.focus),
            false => (if is_hovered { colors.hover } else { Color32::TRANSPARENT }, Color32::TRANSPARENT),
        };
        ui.painter().set(
            background,
            egui::epaint::RectShape::new(rect, 6, fill, Stroke::new(1.0, line), egui::StrokeKind::Inside),
        );
        if is_selected && std::mem::take(&mut self.state.wants_scroll) {
            ui.scroll_to_rect(rect.expand(20.0), None);
        }

        if gutter > 0 {
            self.gutter(ui, row, rect, summary);
        }
        let cell = |left: f32| Rect::from_min_size(rect.min + vec2(left + f32::from(gutter), 4.0), vec2(20.0, 24.0));
        let grip = ui.interact(cell(4.0), ui.scope_id().with("grip"), Sense::DRAG).on_hover_cursor(CursorIcon::Grab);
        grip.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Drag: {}", summary())));
        paint::icon(
            ui.painter(),
            grip.rect.center(),
            "grip-vertical",
            14.0,
            if is_hovered { colors.muted } else { colors.faint },
        );
        if grip.drag_started() || grip.dragged() && ui.input(|input| input.pointer.primary_pressed()) {
            self.state.dragged = Some(row.path.clone());
        }
        let can_fold = !bodies.is_empty() && (is_hovered || is_folded);
        let icon = match row.record() {
            _ if can_fold => if is_folded { "chevron-right" } else { "chevron-down" }.into(),
            Some(record) => record.icon.clone(),
            None => "circle-help".into(),
        };
        paint::icon(ui.painter(), cell(24.0).center(), &icon, 15.0, colors.muted);
        if can_fold
            && controls::finish(
                ui,
                ui.interact(cell(24.0), ui.scope_id().with("fold"), Sense::CLICK),
                Role::Button,
                "Fold or unfold",
            )
            .clicked()
        {
            self.set_folded(&row.path, !is_folded);
        }

        let menu = ui.scope_id().with("menu");
        if is_hovered || is_selected || egui::Popup::is_id_open(ui.ctx(), menu) {
            let mut corner = ui.new_child(
                UiBuilder::new()
                    .max_rect(rect.with_max_y(rect.top() + 32.0).shrink2(vec2(3.0, 0.0)))
                    .layout(Layout::right_to_left(Align::Center)),
            );
            corner.spacing_mut().item_spacing.x = 0.0;
            self.row_buttons(
                &mut corner,
                row,
                menu,
                response.secondary_clicked() || is_selected && keys::asks_for_menu(ui),
            );
        }
        if response.clicked() || (response.secondary_clicked() || grip.drag_started()) && !is_in_selection {
            self.state.select(row.path.clone(), ui.input(|input| input.modifiers.shift));
            ui.memory_mut(|memory| memory.stop_text_input());
        }
    }

    fn contents(&mut self, ui: &mut Ui, row: &Site<'_>, bodies: &[Site<'_>], is_folded: bool) {
        let is_rule = matches!(row.shape, Shape::Node(slot) if slot.family == Family::Rule);
        let is_changing_kind = self.show_open(ui, |subject| *subject == Subject::Value(row.path.clone()));
        match row.record().filter(|_| matches!(row.json(), Json::Object(_))) {
            _ if is_changing_kind => {}
            Some(_) => self.sentence(ui, row, is_rule || !bodies.is_empty()),
            None => drop(ui.label(RichText::new(text::phrase(row)).color(palette().error.ink))),
        }
        if is_folded {
            let inside: Vec<_> =
                bodies.iter().map(|body| text::sentences(body, &text::Live::default()).to_string()).collect();
            ui.add(egui::Label::new(muted(inside.join(" ")).small()).truncate());
        }
        if row.is_left_out() {
            ui.label(muted("(switched off)").small());
        }
        if let Some(note) = row.field("note") {
            let is_open = self.show_open(ui, |subject| *subject == Subject::Value(note.path.clone()));
            let written = note.json().as_str().filter(|written| !written.is_empty() && !is_open);
            if written.is_some_and(|written| {
                ui.add(egui::Label::new(muted(written).italics().small()).sense(Sense::click())).clicked()
            }) {
                self.begin(&note);
            }
        }
        // A row that is folded answers for the rows that it hides.
        let is_on_inner_row = |problem: &roguewright_engine::Problem| {
            bodies.iter().any(|body| problem.path.starts_with(&body.path) && problem.path != body.path)
        };
        for problem in
            self.problems_under(&row.path).into_iter().filter(|problem| is_folded || !is_on_inner_row(problem))
        {
            problems::message(ui, problem, self.requests);
        }
    }

    fn set_folded(&mut self, row: &Path, folded: bool) {
        if folded {
            self.state.folded.insert(row.clone());
        } else {
            self.state.folded.remove(row);
        }
    }
}

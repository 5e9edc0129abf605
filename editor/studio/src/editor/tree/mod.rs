//! The tree editor: steps, rules and other records as rows that read as sentences.
//!
//! [`Tree`] holds what is folded and dragged, and serves all the trees of a page. A row is known by its path. Its
//! values are drawn by the [`ValueEditor`], and its changes are requests. The tree knows nothing of forms or painters.

mod actions;
mod drag;
mod keys;
mod menu;
mod outline;
mod probes;
mod restructure;
pub mod row_commands;

use std::collections::HashSet;

pub use outline::Lines;

use drag::DropGap;
use egui::{
    Align, Color32, CursorIcon, Frame, Layout, Margin, Rect, RichText, Role, Sense, Stroke, Ui, UiBuilder, WidgetInfo,
    vec2,
};
use roguewright_engine::Document;
use roguewright_engine::internal::analysis::{Site, text};
use roguewright_engine::internal::declare::{Family, Prominence, Shape};
use roguewright_engine::internal::document::{Json, Path};
use roguewright_ui::controls::{self, Button, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::context::EditContext;
use super::story;
use super::value::{Subject, ValueEditor};
use crate::project::rows;
use crate::widgets::{problems, with_article};

const INDENT: f32 = 30.0;
/// Deep trees indent by less, so that their rows keep some room.
const LEAST_ROW_WIDTH: f32 = 300.0;
pub const BUTTONS_WIDTH: f32 = 52.0;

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

#[derive(Default)]
pub struct Tree {
    folded: HashSet<Path>,
    dragged: Option<Path>,
    /// The outermost lists drawn so far in this frame, from the top.
    lists: Vec<Path>,
    /// The rows drawn so far in this frame, from the top.
    rows: Vec<Path>,
    /// The gaps drawn so far in this frame that could take the dragged row.
    gaps: Vec<DropGap>,
}

impl Tree {
    pub fn begin_frame(&mut self) {
        self.lists.clear();
        self.rows.clear();
        self.gaps.clear();
    }

    /// Keeps folds with their rows through an edit.
    pub fn follow(&mut self, before: &Document, after: &Document) {
        let moved = |row: Path| rows::moved(&row, before.root(), after.root(), &Default::default());
        self.folded = self.folded.drain().filter_map(moved).collect();
    }

    /// Unfolds the rows that hide `path`.
    pub fn reveal(&mut self, path: &Path) {
        self.folded.retain(|row| row == path || !path.starts_with(row));
    }

    pub fn cancel_drag(&mut self) {
        self.dragged = None;
    }

    /// The innermost row drawn in this frame that holds `path`.
    pub fn row_holding(&self, path: &Path) -> Option<Path> {
        self.rows.iter().rfind(|row| path.starts_with(row)).cloned()
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, values: &mut ValueEditor, list: &Site<'_>) {
        ui.spacing_mut().item_spacing.y = 1.0;
        self.lists.push(list.path.clone());
        ui.push_id(list.path.field(), |ui| self.rows_of(ui, cx, values, list, true));
    }

    fn rows_of(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        list: &Site<'_>,
        is_outermost: bool,
    ) {
        let rows = list.children();
        let mut is_picking = false;
        for index in 0..=rows.len() {
            let place = list.path.join(index);
            self.note_gap(ui, cx, list, &place);
            if values.subject() == Some(&Subject::NewItem(place)) {
                is_picking = true;
                ui.horizontal(|ui| {
                    ui.set_min_height(33.0);
                    ui.add_space(7.0);
                    controls::icon(ui, "plus", palette().text);
                    values.show_open(ui, cx, |_| true);
                });
            }
            if let Some(row) = rows.get(index) {
                self.row(ui, cx, values, row);
            }
        }
        if !is_picking && (is_outermost || rows.is_empty() || list.shape.row_family().is_none()) {
            let label = format!("Add {}", item_noun(list));
            let name = if is_outermost { label.clone() } else { format!("{label} inside") };
            ui.add_space(2.0);
            let button = ui.horizontal(|ui| {
                ui.add_space(3.0);
                ui.add(Button::new("plus", &label).named(&name).quiet())
            });
            if button.inner.clicked() {
                values.add_item(cx, list, rows.len(), "");
            }
        }
    }

    fn row(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, values: &mut ValueEditor, row: &Site<'_>) {
        self.rows.push(row.path.clone());
        let is_adding_to =
            |body: &Site<'_>| values.subject().is_some_and(|subject| subject.path().starts_with(&body.path));
        let bodies: Vec<_> =
            bodies(row).into_iter().filter(|body| is_main(body) || !body.is_default() || is_adding_to(body)).collect();
        let is_folded = !bodies.is_empty() && self.folded.contains(&row.path);
        let is_faint = row.is_left_out() || self.dragged.is_some() && cx.selection.contains(row);
        ui.scope_builder(UiBuilder::new().id_salt(row.path.index()), |ui| {
            ui.multiply_opacity(if is_faint { 0.5 } else { 1.0 });
            self.line(ui, cx, values, row, &bodies, is_folded);
            if is_folded {
                return;
            }
            for body in &bodies {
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
                        Frame::new().inner_margin(margin).show(ui, |ui| self.rows_of(ui, cx, values, body, false))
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
    fn line(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        row: &Site<'_>,
        bodies: &[Site<'_>],
        is_folded: bool,
    ) {
        let colors = palette();
        let is_selected = cx.selection.row() == Some(&row.path);
        let is_in_selection = cx.selection.contains(row);
        let background = ui.painter().add(egui::Shape::Noop);
        let width = ui.available_width();
        let gutter = probes::gutter_width(cx, row);
        let shown = ui.scope_builder(UiBuilder::new().sense(Sense::CLICK), |ui| {
            ui.set_width(width);
            Frame::new()
                .inner_margin(Margin { left: 46 + gutter, right: BUTTONS_WIDTH as i8, top: 4, bottom: 4 })
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
                    ui.horizontal_wrapped(|ui| self.contents(ui, cx, values, row, bodies, is_folded));
                    if let Some(text) = story::of_row(row).filter(|_| !is_folded) {
                        // A story is never a chip, so whatever would open it as one leads to its box.
                        if values.subject() == Some(&Subject::Value(text.path.clone())) {
                            values.close();
                            story::focus(ui.ctx(), &text.path);
                        }
                        story::text_box(ui, cx, &text, "Story of the page");
                    }
                    probes::findings(ui, cx, row);
                });
        });
        let response = shown.response;
        let rect = response.rect;
        let summary = || {
            // Players are told nothing of a page or of a spoken line.
            let rules = text::sentences(row, &text::Live::default());
            if rules.is_empty() { text::phrase(row) } else { rules.to_string() }
        };
        response.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, is_selected, format!("Row: {}", summary())));
        let is_hovered = ui.rect_contains_pointer(rect) && self.dragged.is_none();
        let (fill, line) = if probes::is_halted_at(cx, row) {
            (colors.warning.fill.gamma_multiply(0.7), colors.accent)
        } else if is_in_selection {
            (colors.selected.gamma_multiply(0.6), colors.focus)
        } else if is_hovered {
            (colors.hover, Color32::TRANSPARENT)
        } else {
            (Color32::TRANSPARENT, Color32::TRANSPARENT)
        };
        ui.painter().set(
            background,
            egui::epaint::RectShape::new(rect, 6, fill, Stroke::new(1.0, line), egui::StrokeKind::Inside),
        );
        if is_selected && cx.selection.take_scroll_request() {
            ui.scroll_to_rect(rect.expand(20.0), None);
        }

        if gutter > 0 {
            probes::gutter(ui, cx, row, rect, summary);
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
            self.dragged = Some(row.path.clone());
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
                cx,
                values,
                row,
                menu,
                response.secondary_clicked() || is_selected && keys::asks_for_menu(ui),
            );
        }
        if response.clicked() || (response.secondary_clicked() || grip.drag_started()) && !is_in_selection {
            cx.selection.select(row.path.clone(), ui.input(|input| input.modifiers.shift));
            ui.memory_mut(|memory| memory.stop_text_input());
        }
    }

    fn contents(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        row: &Site<'_>,
        bodies: &[Site<'_>],
        is_folded: bool,
    ) {
        let is_rule = matches!(row.shape, Shape::Node(slot) if slot.family == Family::Rule);
        let is_changing_kind = values.show_open(ui, cx, |subject| *subject == Subject::Value(row.path.clone()));
        match row.record().filter(|_| matches!(row.json(), Json::Object(_))) {
            _ if is_changing_kind => {}
            Some(_) => values.sentence(ui, cx, row, is_rule || !bodies.is_empty()),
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
            let is_open = values.show_open(ui, cx, |subject| *subject == Subject::Value(note.path.clone()));
            let written = note.json().as_str().filter(|written| !written.is_empty() && !is_open);
            if let Some(written) = written
                && ui.add(egui::Label::new(muted(written).italics().small()).sense(Sense::click())).clicked()
            {
                values.begin(cx, &note);
            }
        }
        // A row that is folded answers for the rows that it hides.
        let is_on_inner_row = |problem: &roguewright_engine::Problem| {
            bodies.iter().any(|body| problem.path.starts_with(&body.path) && problem.path != body.path)
        };
        for problem in
            values.problems_under(cx, &row.path).into_iter().filter(|problem| is_folded || !is_on_inner_row(problem))
        {
            problems::message(ui, problem, cx.requests);
        }
    }

    fn set_folded(&mut self, row: &Path, folded: bool) {
        if folded {
            self.folded.insert(row.clone());
        } else {
            self.folded.remove(row);
        }
    }
}

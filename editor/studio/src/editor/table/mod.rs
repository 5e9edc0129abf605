//! A section as a table, edited in place.

mod model;

use egui::{Align, Align2, Layout, Popup, PopupCloseBehavior, Role, ScrollArea, Sense, Ui, vec2};
use egui_extras::{Column as Width, TableBuilder, TableRow};
pub use model::TableState;
use roguewright_engine::internal::analysis::{Site, text};
use roguewright_engine::internal::declare::{Record, Shape, TextStyle, capitalize};
use roguewright_engine::internal::document::{Json, Path};
use roguewright_files::table::{Column, Row};
use roguewright_ui::controls::{Button, ListItem, finish, muted, strong};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::Editor;
use super::dropdown::entry_item;
use super::selection::counted;
use super::value::{Setting, Subject};
use crate::commands::Command;
use crate::requests::Request;
use crate::search::rank;
use crate::widgets::problems;

const ROW_HEIGHT: f32 = 30.0;

fn check_box(ui: &mut Ui, is_on: bool, name: &str) -> bool {
    let (icon, ink) = if is_on { ("square-check", palette().target.ink) } else { ("square", palette().faint) };
    let (rect, response) = ui.allocate_exact_size(vec2(24.0, ROW_HEIGHT), Sense::click());
    paint::icon(ui.painter(), rect.center(), icon, 16.0, ink);
    roguewright_ui::controls::finish_toggle(ui, response, Role::CheckBox, name, is_on).clicked()
}

impl Editor<'_> {
    pub(super) fn table(&mut self, ui: &mut Ui, site: &Site<'_>, section: &Record) {
        self.table_bar(ui, site, section);
        let (is_typing, mut state) = (self.state.open.is_some(), std::mem::take(&mut self.state.table));
        state.update(site, self.project.revision());
        state.is_stale |= self.state.listing.refresh(site, self.project);
        state.arrange(site, &self.state.listing, is_typing);
        ui.horizontal(|ui| {
            ui.set_min_height(30.0);
            match self.state.listing.picked.len() {
                0 => drop(ui.label(muted(format!(
                    "{}. Click a cell to change it, or a header's pencil to change them all.",
                    counted(state.order.len(), section)
                )))),
                picked => {
                    ui.label(strong(format!("{} selected", counted(picked, section))));
                    self.selection_buttons(ui, site, section);
                }
            }
        });
        let columns = state.columns().to_vec();
        let area = ScrollArea::horizontal().id_salt(&section.id).auto_shrink(false);
        area.show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
            let headers: Vec<_> = columns.iter().map(|column| &column.header).collect();
            let builder = TableBuilder::new(ui).id_salt(headers).striped(true).resizable(true).auto_shrink(false);
            let builder = builder
                .cell_layout(Layout::left_to_right(Align::Center))
                .column(Width::initial(200.0).at_least(120.0).clip(true));
            let width = |column: &Column| {
                let least = if column.header.ends_with("tags") || column.is_rare { 150.0 } else { 96.0 };
                Width::initial((column.label.chars().count() as f32 * 6.6 + 46.0).clamp(least, 230.0))
                    .at_least(60.0)
                    .clip(true)
            };
            let table = columns.iter().map(width).fold(builder, TableBuilder::column).header(ROW_HEIGHT, |mut row| {
                row.col(|ui| {
                    let listing = &mut self.state.listing;
                    let has_all = !listing.picked.is_empty() && listing.picked.len() == listing.ids.len();
                    if check_box(ui, has_all, "Select all") {
                        if has_all { listing.picked.clear() } else { listing.pick_all() }
                    }
                    sort_button(
                        ui,
                        &mut state,
                        &Column { header: "name".into(), label: "Name".into(), is_rare: false },
                        0.0,
                    );
                });
                for column in &columns {
                    row.col(|ui| {
                        sort_button(ui, &mut state, column, 30.0);
                        if ui.add(Button::icon("pencil", &format!("Change {}", column.label)).quiet().small()).clicked()
                        {
                            self.requests.push(Request::ChangeColumn(column.header.clone()));
                        }
                    });
                }
            });
            table.body(|body| {
                body.rows(ROW_HEIGHT, state.order.len(), |mut line| {
                    let row = &state.table.rows[state.order[line.index()]];
                    self.table_row(&mut line, site, row, &columns, &state);
                })
            });
        });
        if state.is_stale && self.state.open.is_none() {
            ui.ctx().request_repaint();
        }
        self.state.table = state;
    }

    fn table_bar(&mut self, ui: &mut Ui, site: &Site<'_>, section: &Record) {
        ui.horizontal(|ui| {
            ui.heading(&section.plural);
            ui.add_space(8.0);
            self.state.listing.filter_controls(ui, site, (ui.available_width() - 520.0).clamp(60.0, 200.0));
            self.new_entry_button(ui, section);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let is_roomy = ui.available_width() > 470.0;
                let button = |icon, label| if is_roomy { Button::new(icon, label) } else { Button::icon(icon, label) };
                for (command, icon, label) in [
                    (Command::Table, "panel-left", "Pages"),
                    (Command::ImportTable, "file-input", "Import sheet"),
                    (Command::ExportWorkbook, "file-spreadsheet", "Export sheet"),
                ] {
                    self.requests.extend(ui.add(button(icon, label)).clicked().then_some(Request::Run(command)));
                }
                let menu = Popup::menu(&ui.add(button("columns-3", "Columns"))).width(290.0);
                menu.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| self.column_menu(ui));
            });
        });
        self.state.listing.criteria(ui, site);
    }

    fn column_menu(&mut self, ui: &mut Ui) {
        let state = &mut self.state.table;
        let search = egui::TextEdit::singleline(&mut self.state.column_search).hint_text("Find a column");
        ui.add(search.desired_width(f32::INFINITY)).accessible_name("Find a column");
        let columns = state.table.columns.iter().filter(|column| *column.header != *"name").cloned().collect();
        let columns = rank(&self.state.column_search, columns, |column: &Column| (&column.label, &column.header));
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().max_height(ui.ctx().content_rect().height() * 0.6);
        area.show_rows(ui, ListItem::HEIGHT, columns.len(), |ui, visible| {
            for column in &columns[visible] {
                let is_shown = state.columns().iter().any(|shown| shown.header == column.header);
                let item = ListItem::new(if is_shown { "square-check" } else { "square" }, &column.label);
                if ui.add(ListItem { role: Role::MenuItem, ..item }).clicked() {
                    state.switch_column(column);
                }
            }
        });
    }

    fn table_row(
        &mut self,
        line: &mut TableRow<'_, '_>,
        site: &Site<'_>,
        row: &Row,
        columns: &[Column],
        state: &TableState,
    ) {
        let Some(entry) = site.child(&(&row.id).into()) else { return };
        let item = entry_item(site, &state.table.section, &row.id, ());
        self.problems = self.project.problems().iter().filter(|it| it.path.starts_with(&entry.path)).collect();
        line.set_selected(self.state.listing.picked.contains(&row.id));
        line.col(|ui| {
            if check_box(ui, self.state.listing.picked.contains(&row.id), &format!("Select {}", item.label)) {
                let order = state.order.iter().map(|row| &state.table.rows[*row].id);
                self.state.listing.pick(&row.id, ui.input(|input| input.modifiers), order);
            }
            let (icon, color) = problems::mark(self.problems.iter().copied()).unwrap_or((&item.icon, item.color));
            if ui.add(Button::icon(icon, &format!("Open {}", item.label)).quiet().color(color)).clicked() {
                self.requests.extend([Request::Run(Command::Table), Request::Show(entry.path.clone())]);
            }
            entry.field("name").iter().for_each(|name| self.cell(ui, name, &format!("{}, Name", item.label), true));
        });
        // A named number may stand in several columns, and is typed in the first.
        let mut drawn: Vec<Path> = Vec::new();
        for column in columns {
            line.col(|ui| {
                let Some(cell) = row.cell(&entry, &column.header).filter(|_| ui.is_rect_visible(ui.max_rect())) else {
                    return;
                };
                self.cell(ui, &cell, &format!("{}, {}", item.label, column.label), !drawn.contains(&cell.path));
                drawn.push(cell.path);
            });
        }
    }

    fn cell(&mut self, ui: &mut Ui, site: &Site<'_>, name: &str, may_open: bool) {
        let colors = palette();
        let is_long = matches!(
            site.shape,
            Shape::Text(TextStyle::Paragraph | TextStyle::Story | TextStyle::Sentence | TextStyle::Art(_))
        );
        match site.shape {
            Shape::List(_) => return self.value(ui, site, "", Setting::Sentence),
            Shape::Flag => {
                if check_box(ui, *site.json() == Json::Bool(true), name) {
                    self.begin(site);
                }
                return;
            }
            _ if may_open && !is_long => {
                self.slots.push(site.path.clone());
                if self.show_open(ui, |subject| matches!(subject, Subject::Value(path) if path.starts_with(&site.path)))
                {
                    return;
                }
            }
            _ => {}
        }
        let words = match (&site.shape, site.json()) {
            (_, Json::Null) => String::new(),
            (Shape::Choice(_), _) => capitalize(&text::phrase(site)),
            (Shape::Text(_), Json::String(text)) => text.replace('\n', " "),
            _ => text::phrase(site),
        };
        let is_faulty = self.problems_under(&site.path).iter().any(|problem| problem.is_error());
        let ink = match site.shape {
            _ if is_faulty => colors.error.ink,
            _ if site.is_default() => colors.faint,
            Shape::Node(_) | Shape::Whole { .. } | Shape::Decimal => colors.value.ink,
            Shape::Reference(_) => colors.reference.ink,
            _ => colors.text,
        };
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
        if response.hovered() {
            ui.painter().rect_filled(rect.shrink2(vec2(0.0, 2.0)), 5, colors.button);
        }
        if is_faulty {
            paint::icon(ui.painter(), rect.right_center() - vec2(10.0, 0.0), "triangle-alert", 13.0, ink);
        }
        let line = paint::line(ui.painter(), &words, theme::regular(theme::BODY), ink, rect.width() - 12.0);
        let response = if line.elided { response.on_hover_text(&words) } else { response };
        paint::place(ui.painter(), rect.left_center() + vec2(7.0, 0.0), Align2::LEFT_CENTER, line);
        match finish(ui, response, Role::Button, &format!("{name}: {words}")).clicked() {
            true if is_long => self.requests.extend([Request::Run(Command::Table), Request::Show(site.path.clone())]),
            true => self.begin(site),
            false => {}
        }
    }
}

/// It fills its header, but for `spare` at the right.
fn sort_button(ui: &mut Ui, state: &mut TableState, column: &Column, spare: f32) {
    let (rect, response) =
        ui.allocate_exact_size(vec2((ui.available_width() - spare).max(20.0), ROW_HEIGHT), Sense::click());
    let sorting = state.sorting.as_ref().filter(|sorting| sorting.header == column.header);
    let arrow = sorting.map_or("", |sorting| if sorting.is_descending { "↓ " } else { "↑ " });
    let ink = if sorting.is_some() || response.hovered() { palette().text } else { palette().muted };
    let line = paint::line(
        ui.painter(),
        &format!("{arrow}{}", column.label),
        theme::bold(theme::SMALL),
        ink,
        rect.width() - 7.0,
    );
    paint::place(ui.painter(), rect.left_center() + vec2(7.0, 0.0), Align2::LEFT_CENTER, line);
    let name = format!("Sort by {}", column.label);
    if finish(ui, response, Role::Button, &name).on_hover_text(&name).clicked() {
        state.sort_by(&column.header);
    }
}

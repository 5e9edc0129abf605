//! A section as a table, edited in place.
//!
//! `model` decides which rows and columns there are, and [`TableView`] draws them. The filter and the picked entries
//! belong to the [`Listing`], which the list shares. The table knows nothing of pages or trees.

mod model;

use egui::{Align, Align2, Layout, Popup, PopupCloseBehavior, Role, ScrollArea, Sense, Ui, vec2};
use egui_extras::{Column as Width, TableBuilder, TableRow};
use model::TableModel;
use roguewright_engine::internal::analysis::{Site, text};
use roguewright_engine::internal::declare::{Record, Shape, TextStyle, capitalize};
use roguewright_engine::internal::document::{Json, Path};
use roguewright_files::table::{Column, Row, Table};
use roguewright_ui::controls::{Button, ListItem, finish, muted, strong};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::context::EditContext;
use super::list::new_entry_button;
use super::listing::Listing;
use super::selection;
use super::selection::counted;
use super::value::{Setting, ValueEditor};
use crate::commands::Command;
use crate::requests::Request;
use crate::search::rank;
use crate::widgets::dropdown::item_at;
use crate::widgets::problems;

const ROW_HEIGHT: f32 = 30.0;

fn check_box(ui: &mut Ui, is_on: bool, name: &str) -> bool {
    let (icon, ink) = if is_on { ("square-check", palette().target.ink) } else { ("square", palette().faint) };
    let (rect, response) = ui.allocate_exact_size(vec2(24.0, ROW_HEIGHT), Sense::click());
    paint::icon(ui.painter(), rect.center(), icon, 16.0, ink);
    roguewright_ui::controls::finish_toggle(ui, response, Role::CheckBox, name, is_on).clicked()
}

#[derive(Default)]
pub struct TableView {
    model: TableModel,
    /// What is typed in the menu of columns.
    column_search: String,
}

impl TableView {
    /// All the rows and columns of a section, brought up to date.
    pub fn of_section(&mut self, section: &Site<'_>, revision: u64) -> &Table {
        self.model.update(section, revision);
        &self.model.table
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        listing: &mut Listing,
        site: &Site<'_>,
        section: &Record,
    ) {
        self.table_bar(ui, cx, listing, site, section);
        let is_typing = values.subject().is_some();
        self.model.update(site, cx.project.revision());
        self.model.is_stale |= listing.refresh(site, cx.project);
        self.model.arrange(site, listing, is_typing);
        ui.horizontal(|ui| {
            ui.set_min_height(30.0);
            match listing.picked.len() {
                0 => {
                    let count = counted(self.model.order.len(), section);
                    let hint = "Click a cell to change it, or a header's pencil to change them all.";
                    ui.label(muted(format!("{count}. {hint}")));
                }
                picked => {
                    ui.label(strong(format!("{} selected", counted(picked, section))));
                    selection::buttons(ui, cx, listing, site, section);
                }
            }
        });
        let columns = self.model.columns().to_vec();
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
                    let has_all = !listing.picked.is_empty() && listing.picked.len() == listing.ids.len();
                    if check_box(ui, has_all, "Select all") {
                        if has_all { listing.picked.clear() } else { listing.pick_all() }
                    }
                    sort_button(
                        ui,
                        &mut self.model,
                        &Column { header: "name".into(), label: "Name".into(), is_rare: false },
                        0.0,
                    );
                });
                for column in &columns {
                    row.col(|ui| {
                        sort_button(ui, &mut self.model, column, 30.0);
                        if ui.add(Button::icon("pencil", &format!("Change {}", column.label)).quiet().small()).clicked()
                        {
                            cx.requests.push(Request::ChangeColumn(column.header.clone()));
                        }
                    });
                }
            });
            table.body(|body| {
                body.rows(ROW_HEIGHT, self.model.order.len(), |mut line| {
                    let row = &self.model.table.rows[self.model.order[line.index()]];
                    self.table_row(&mut line, cx, values, listing, site, row);
                })
            });
        });
        if self.model.is_stale && values.subject().is_none() {
            ui.ctx().request_repaint();
        }
    }

    fn table_bar(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        listing: &mut Listing,
        site: &Site<'_>,
        section: &Record,
    ) {
        ui.horizontal(|ui| {
            ui.heading(&section.plural);
            ui.add_space(8.0);
            listing.filter_controls(ui, site, (ui.available_width() - 520.0).clamp(60.0, 200.0));
            new_entry_button(ui, cx, section);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let is_roomy = ui.available_width() > 470.0;
                let button = |icon, label| if is_roomy { Button::new(icon, label) } else { Button::icon(icon, label) };
                for (command, icon, label) in [
                    (Command::Table, "panel-left", "Pages"),
                    (Command::ImportTable, "file-input", "Import sheet"),
                    (Command::ExportWorkbook, "file-spreadsheet", "Export sheet"),
                ] {
                    if ui.add(button(icon, label)).clicked() {
                        cx.requests.push(Request::Run(command));
                    }
                }
                let menu = Popup::menu(&ui.add(button("columns-3", "Columns"))).width(290.0);
                menu.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| self.column_menu(ui));
            });
        });
        listing.criteria(ui, site);
    }

    fn column_menu(&mut self, ui: &mut Ui) {
        let search = egui::TextEdit::singleline(&mut self.column_search).hint_text("Find a column");
        ui.add(search.desired_width(f32::INFINITY)).accessible_name("Find a column");
        let columns = self.model.table.columns.iter().filter(|column| *column.header != *"name").cloned().collect();
        let columns = rank(&self.column_search, columns, |column: &Column| (&column.label, &column.header));
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().max_height(ui.ctx().content_rect().height() * 0.6);
        area.show_rows(ui, ListItem::HEIGHT, columns.len(), |ui, visible| {
            for column in &columns[visible] {
                let is_shown = self.model.columns().iter().any(|shown| shown.header == column.header);
                let item = ListItem::new(if is_shown { "square-check" } else { "square" }, &column.label);
                if ui.add(ListItem { role: Role::MenuItem, ..item }).clicked() {
                    self.model.switch_column(column);
                }
            }
        });
    }

    fn table_row(
        &self,
        line: &mut TableRow<'_, '_>,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        listing: &mut Listing,
        site: &Site<'_>,
        row: &Row,
    ) {
        let Some(entry) = site.child(&(&row.id).into()) else { return };
        let item = item_at(site, &entry.path, ());
        cx.problems = cx.project.problems().iter().filter(|it| it.path.starts_with(&entry.path)).collect();
        line.set_selected(listing.picked.contains(&row.id));
        line.col(|ui| {
            if check_box(ui, listing.picked.contains(&row.id), &format!("Select {}", item.label)) {
                let order = self.model.order.iter().map(|row| &self.model.table.rows[*row].id);
                listing.pick(&row.id, ui.input(|input| input.modifiers), order);
            }
            let (icon, color) = problems::mark(cx.problems.iter().copied()).unwrap_or((&item.icon, item.color));
            if ui.add(Button::icon(icon, &format!("Open {}", item.label)).quiet().color(color)).clicked() {
                cx.requests.extend([Request::Run(Command::Table), Request::Show(entry.path.clone())]);
            }
            if let Some(name) = entry.field("name") {
                self.cell(ui, cx, values, &name, &format!("{}, Name", item.label), true);
            }
        });
        // A named number may stand in several columns, and is typed in the first.
        let mut drawn: Vec<Path> = Vec::new();
        for column in self.model.columns() {
            line.col(|ui| {
                if !ui.is_rect_visible(ui.max_rect()) {
                    return;
                }
                let Some(cell) = row.cell(&entry, &column.header) else { return };
                self.cell(
                    ui,
                    cx,
                    values,
                    &cell,
                    &format!("{}, {}", item.label, column.label),
                    !drawn.contains(&cell.path),
                );
                drawn.push(cell.path);
            });
        }
    }

    fn cell(
        &self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        values: &mut ValueEditor,
        site: &Site<'_>,
        name: &str,
        may_open: bool,
    ) {
        let colors = palette();
        let is_long = matches!(
            site.shape,
            Shape::Text(TextStyle::Paragraph | TextStyle::Story | TextStyle::Sentence | TextStyle::Art(_))
        );
        match site.shape {
            Shape::List(_) => return values.value(ui, cx, site, "", Setting::Sentence),
            Shape::Flag => {
                if check_box(ui, *site.json() == Json::Bool(true), name) {
                    values.begin(cx, site);
                }
                return;
            }
            _ if may_open && !is_long && values.slot(ui, cx, site) => return,
            _ => {}
        }
        let words = match (&site.shape, site.json()) {
            (_, Json::Null) => String::new(),
            (Shape::Choice(_), _) => capitalize(&text::phrase(site)),
            (Shape::Text(_), Json::String(text)) => text.replace('\n', " "),
            _ => text::phrase(site),
        };
        let is_faulty = values.problems_under(cx, &site.path).iter().any(|problem| problem.is_error());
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
        if finish(ui, response, Role::Button, &format!("{name}: {words}")).clicked() {
            if is_long {
                cx.requests.extend([Request::Run(Command::Table), Request::Show(site.path.clone())]);
            } else {
                values.begin(cx, site);
            }
        }
    }
}

/// The button that sorts by a column. It fills the header, but for `spare` points at the right.
fn sort_button(ui: &mut Ui, model: &mut TableModel, column: &Column, spare: f32) {
    let (rect, response) =
        ui.allocate_exact_size(vec2((ui.available_width() - spare).max(20.0), ROW_HEIGHT), Sense::click());
    let sorting = model.sorting.as_ref().filter(|sorting| sorting.header == column.header);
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
        model.sort_by(&column.header);
    }
}

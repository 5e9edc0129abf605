//! A report's tables, one at a time, sorted by any column.

use egui::{Align, Align2, Color32, DragValue, Layout, Popup, Rect, Role, ScrollArea, Sense, Ui, vec2};
use roguewright_lab::{Cell, ReplayPoint, Report, Row, Table};
use roguewright_ui::controls::{Button, ListItem, finish, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::screen::{export_buttons, tab};
use crate::requests::Request;

const ROW_HEIGHT: f32 = 29.0;
/// The width at the end of each row, for the button that opens its run.
const TAIL: f32 = 44.0;

#[derive(Default)]
pub struct TableView {
    id: &'static str,
    /// A column, and whether it is descending. With `None`, the table's own order.
    sorting: Option<(usize, bool)>,
    seed: u64,
}

pub fn ink(cell: &Cell) -> Color32 {
    match (cell.is_good(), cell) {
        (Some(true), _) => palette().value.ink,
        (Some(false), _) => palette().error.ink,
        (None, Cell::Gain(_) | Cell::Cost(_) | Cell::Verdict(_) | Cell::Blank) => palette().muted,
        (None, _) => palette().text,
    }
}

/// The place of a column's cell in a row.
fn cell_rect(row: Rect, column: usize, columns: usize) -> Rect {
    let width = row.width() - TAIL;
    let first = (width * if columns > 4 { 0.24 } else { 0.46 }).max(width / columns as f32);
    let other = (width - first) / (columns.max(2) - 1) as f32;
    let (left, width) = if column == 0 { (0.0, first) } else { (first + other * (column - 1) as f32, other) };
    Rect::from_min_size(row.min + vec2(left, 0.0), vec2(width, row.height()))
}

fn write(ui: &Ui, rect: Rect, column: usize, text: &str, color: Color32) {
    let line = paint::line(ui.painter(), text, theme::regular(theme::BODY), color, rect.width() - 12.0);
    match column {
        0 => paint::place(ui.painter(), rect.left_center() + vec2(10.0, 0.0), Align2::LEFT_CENTER, line),
        _ => paint::place(ui.painter(), rect.right_center(), Align2::RIGHT_CENTER, line),
    };
}

fn ruled_row(ui: &mut Ui) -> Rect {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, palette().line));
    rect
}

impl TableView {
    pub fn shown<'a>(&self, report: &'a Report) -> Option<&'a Table> {
        report.tables.iter().find(|table| table.id == self.id).or(report.tables.first())
    }

    pub fn show(&mut self, ui: &mut Ui, report: &Report, requests: &mut Vec<Request>) {
        let Some(table) = self.shown(report) else { return };
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), Layout::right_to_left(Align::Min), |ui| {
            export_buttons(ui, requests);
            ui.with_layout(Layout::left_to_right(Align::Min).with_main_wrap(true), |ui| {
                ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
                for other in &report.tables {
                    if tab(ui, other.title, other.id == table.id) {
                        self.id = other.id;
                        self.sorting = None;
                    }
                }
            });
        });
        if table.id == "runs" {
            ui.horizontal(|ui| self.any_run(ui, report, requests));
        }
        self.grid(ui, table, Some(report), requests);
    }

    /// Shows a table's header and rows. Runs can be watched if they are of a report.
    pub fn grid(&mut self, ui: &mut Ui, table: &Table, report: Option<&Report>, requests: &mut Vec<Request>) {
        let sorting = self.sorting.filter(|_| table.id == self.id).or(table.order.map(|column| (column, true)));
        ui.spacing_mut().item_spacing.y = 0.0;
        self.header(ui, table, sorting);
        let mut rows: Vec<_> = table.rows.iter().collect();
        if let Some((column, is_descending)) = sorting {
            rows.sort_by(|one, other| {
                let [one, other] = [&one.cells[column], &other.cells[column]];
                let order = if is_descending { other.compare(one) } else { one.compare(other) };
                (*one == Cell::Blank).cmp(&(*other == Cell::Blank)).then(order)
            });
        }
        ScrollArea::vertical().id_salt(table.id).auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            rows.len(),
            |ui, visible| {
                for row in &rows[visible] {
                    line(ui, report, row, requests);
                }
            },
        );
    }

    fn header(&mut self, ui: &mut Ui, table: &Table, sorting: Option<(usize, bool)>) {
        let row = ruled_row(ui);
        for (place, column) in table.columns.iter().enumerate() {
            let rect = cell_rect(row, place, table.columns.len());
            let response = ui.interact(rect, ui.scope_id().with(("header", place)), Sense::click());
            let own = sorting.filter(|(by, _)| *by == place).map(|(_, is_descending)| is_descending);
            let arrow = own.map_or("", |is_descending| if is_descending { "↓ " } else { "↑ " });
            let color = if response.hovered() { palette().text } else { palette().muted };
            write(ui, rect, place, &format!("{arrow}{}", column.label), color);
            let response = finish(ui, response, Role::Button, &format!("Sort by {}", column.label));
            if response.on_hover_text(if column.help.is_empty() { column.label } else { column.help }).clicked() {
                self.id = table.id;
                self.sorting = Some((place, own.map_or(place > 0, |was| !was)));
            }
        }
    }

    /// Lets any seed be watched, since the table lists only the first runs.
    fn any_run(&mut self, ui: &mut Ui, report: &Report, requests: &mut Vec<Request>) {
        let label = ui.label(muted("Any seed"));
        ui.add(DragValue::new(&mut self.seed).speed(0.1)).labelled_by(label.id);
        Popup::menu(&ui.add(Button::new("play", "Watch").named("Watch this seed"))).width(200.0).show(|ui| {
            for (party, standing) in report.standings.iter().enumerate() {
                if ui.add(ListItem { role: Role::MenuItem, ..ListItem::new("user", &standing.name) }).clicked() {
                    requests.push(Request::Watch(ReplayPoint::of_run(party, self.seed)));
                }
            }
        });
    }
}

fn line(ui: &mut Ui, report: Option<&Report>, row: &Row, requests: &mut Vec<Request>) {
    let rect = ruled_row(ui);
    let words = row.cells.iter().map(Cell::to_string).collect::<Vec<_>>();
    let id = ui.scope_id().with((&words[..2], row.entry.as_ref(), row.replay_point.map(|it| (it.seed, it.party))));
    let response = ui.interact(rect, id, Sense::click());
    if response.contains_pointer() {
        ui.painter().rect_filled(rect, 4, palette().hover);
    }
    for (column, (cell, text)) in row.cells.iter().zip(&words).enumerate() {
        write(ui, cell_rect(rect, column, words.len()), column, text, ink(cell));
    }
    if finish(ui, response, Role::Button, &words.join(", ")).clicked() {
        requests.extend(row.entry.clone().map(Request::Show).or(row.replay_point.map(Request::Watch)));
    }
    let Some((replay_point, report)) = row.replay_point.zip(report) else { return };
    let place = Rect::from_center_size(rect.right_center() - vec2(TAIL / 2.0, 0.0), vec2(25.0, 24.0));
    let name = format!("Watch {}", report.run_name(replay_point));
    requests
        .extend(ui.place(place, Button::icon("play", &name).quiet()).clicked().then_some(Request::Watch(replay_point)));
}

//! Changing one column of many entries at once, after seeing what comes of it.

use std::collections::HashSet;
use std::sync::Arc;

use egui::{Key, Popup, Role, ScrollArea, Ui};
use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::{Json, Path};
use roguewright_files::table::{CellChange, Column, Row, adjusted, cell_text};
use roguewright_ui::controls::{Button, ListItem, muted};
use roguewright_ui::theme::palette;

use super::{Dialog, DialogResult, buttons, import, title};
use crate::editor::selection::counted;
use crate::project::{Change, Edit};
use crate::requests::Request;
use crate::widgets::chip::Chip;
use crate::widgets::dropdown::Query;
use crate::workspace::Workspace;

const MOST_SUGGESTED: usize = 24;

pub struct ChangeMany {
    /// The path of the section that the entries are in.
    section: Path,
    rows: Vec<Row>,
    columns: Vec<Column>,
    column: usize,
    typed: Query,
    /// A column, the text typed for it, and what that would do.
    outcome: Option<(usize, String, Outcome)>,
    /// A column, and how many of the entries have a cell in it.
    holders: Option<(usize, usize)>,
}

#[derive(Default)]
struct Outcome {
    changes: Vec<Change>,
    preview: Vec<CellChange>,
    fault: Option<String>,
    /// How many entries are left alone because their cell is a formula.
    formulas: usize,
}

impl Dialog {
    /// A dialog for the selection or, in the table with nothing selected, for all that is listed.
    pub fn change_many(workspace: &mut Workspace, header: Option<&str>) -> Self {
        let selection = workspace.selection();
        let Workspace { project, page, editor, .. } = workspace;
        let section = Site::root(project.document(), &project.packages).at(&page.first(1));
        let empty = Default::default();
        let table = section.map_or(&empty, |section| editor.table.of_section(&section, project.revision()));
        let mut ids: HashSet<_> = selection.iter().filter_map(|entry| entry.field()).collect();
        ids.extend(editor.listing.ids.iter().filter(|_| selection.is_empty()).map(|id| &**id));

        let rows: Vec<_> = table.rows.iter().filter(|row| ids.contains(&*row.id)).cloned().collect();
        let filled: HashSet<_> = rows.iter().flat_map(Row::filled).collect();
        let mut columns = table.columns.clone();
        columns.sort_by_key(|column| (!filled.contains(&column.header), *column.header == *"name"));
        let column = columns.iter().position(|column| Some(&*column.header) == header).unwrap_or_default();
        let typed = Query::continuing(if header == Some("tags") { "+" } else { "" });
        Self::ChangeMany(Box::new(ChangeMany {
            section: page.first(1),
            rows,
            columns,
            column,
            typed,
            outcome: None,
            holders: None,
        }))
    }
}

impl ChangeMany {
    /// Each cell of a column, with its entry.
    fn cells<'a>(&self, section: &Site<'a>, header: &Arc<str>) -> impl Iterator<Item = (Site<'a>, Site<'a>)> {
        self.rows.iter().filter_map(move |row| {
            let entry = section.child(&(&row.id).into())?;
            Some((row.cell(&entry, header)?, entry))
        })
    }

    fn holders(&mut self, section: &Site<'_>, column: &Column) -> usize {
        let known = self.holders.filter(|(of, _)| *of == self.column);
        let count = known.map_or_else(|| self.cells(section, &column.header).count(), |(_, count)| count);
        self.holders.insert((self.column, count)).1
    }

    fn outcome(&self, section: &Site<'_>, column: &Column) -> Outcome {
        let mut outcome = Outcome::default();
        if matches!(self.typed.text.trim(), "" | "+" | "-" | "*" | "/") {
            return outcome;
        }
        let mut cells: Vec<_> = self.cells(section, &column.header).collect();
        // A variant that follows its base goes on doing so.
        cells.sort_by_key(|(_, entry)| entry.json().get("extends").is_some());
        for (cell, entry) in cells {
            let name = entry_name(entry.json(), entry.path.field().unwrap_or_default());
            let changed = adjusted(&cell, &self.typed.text).map(|value| Site { value, ..cell.clone() });
            let before = cell_text(&cell);
            let after = changed.as_ref().map(cell_text);
            if after.as_ref() == Ok(&before) {
                outcome.formulas += usize::from(cell.json().kind().is_some());
                continue;
            }
            let error = changed.iter().flat_map(Site::problems).find(|problem| problem.is_error());
            match (changed, error) {
                (Err(fault), _) => return Outcome { fault: Some(fault), ..Outcome::default() },
                (_, Some(error)) => {
                    return Outcome { fault: Some(format!("{name}: {}", error.message)), ..Outcome::default() };
                }
                (Ok(changed), None) => {
                    outcome.preview.push(CellChange {
                        name,
                        column: column.label.clone(),
                        before,
                        after: cell_text(&changed),
                    });
                    outcome.changes.push(Change::Set(changed.path, changed.value));
                }
            }
        }
        outcome
    }

    pub(super) fn show(&mut self, ui: &mut Ui, root: &Site<'_>) -> DialogResult {
        let section = root.at(&self.section);
        let Some((site @ Site { shape: Shape::Section(record), .. }, column)) =
            section.as_ref().zip(self.columns.get(self.column).cloned())
        else {
            return DialogResult::Cancelled;
        };
        let held = self.holders(site, &column);
        let all = counted(self.rows.len(), record);
        title(ui, &if held < self.rows.len() { format!("Change {held} of {all}") } else { format!("Change {all}") });
        ui.horizontal(|ui| {
            Popup::menu(&ui.add(Chip::boxed(&column.label, "Column").with_arrow())).width(280.0).show(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                    for (place, column) in self.columns.iter().enumerate() {
                        if ui.add(ListItem { role: Role::MenuItem, ..ListItem::new("", &column.label) }).clicked() {
                            self.column = place;
                        }
                    }
                });
            });
            self.typed.text_box(ui, "Change", "A value, or a change", ui.available_width());
        });
        let sample = self.cells(site, &column.header).next();
        if let Some((cell, _)) = &sample {
            self.suggestions(ui, cell);
        }
        let known = self.outcome.take().filter(|(of, typed, _)| *of == self.column && *typed == self.typed.text);
        let is_current = self.columns.get(self.column).is_some_and(|now| now.header == column.header);
        let outcome = known.map_or_else(|| self.outcome(site, &column), |(.., outcome)| outcome);
        if let Some(fault) = &outcome.fault {
            ui.colored_label(palette().error.ink, fault);
        }
        import::changes(ui, &outcome.preview, (ui.ctx().content_rect().height() - 380.0).min(240.0));
        if outcome.formulas > 0 {
            ui.label(
                muted(format!(
                    "Left as they are, since they have a formula here: {}.",
                    counted(outcome.formulas, record)
                ))
                .small(),
            );
        }
        let has_changes = !outcome.changes.is_empty();
        let entered = has_changes && ui.input(|input| input.key_pressed(Key::Enter));
        match buttons(ui, &["Apply", "Cancel"], has_changes).or(entered.then_some("Apply")) {
            Some("Apply") => {
                let name = format!("change “{}” of {}", column.label, counted(outcome.changes.len(), record));
                Request::Edit(Edit::new(name, outcome.changes)).into()
            }
            Some(_) => DialogResult::Cancelled,
            None => {
                self.outcome = is_current.then(|| (self.column, self.typed.text.clone(), outcome));
                DialogResult::Open
            }
        }
    }

    fn suggestions(&mut self, ui: &mut Ui, cell: &Site<'_>) {
        let (is_list, shape) = if let Shape::List(item) = &cell.shape { (true, &**item) } else { (false, &cell.shape) };
        let (help, words): (_, Vec<String>) = match shape {
            Shape::Reference(target) => (
                "",
                cell.candidates(target)
                    .take(MOST_SUGGESTED)
                    .map(|(id, entry): (_, &Json)| entry_name(entry, id))
                    .collect(),
            ),
            Shape::Choice(choices) => ("", choices.iter().map(|choice| choice.label.clone()).collect()),
            Shape::Flag => ("", ["yes", "no"].map(String::from).into()),
            Shape::Text(_) => ("Every one gets this text. A lone = empties them.", Vec::new()),
            _ => (
                "Whole numbers stay whole. To set a negative one, type =-2.",
                ["+10%", "-10%", "+1", "-1", "*2"].map(String::from).into(),
            ),
        };
        ui.horizontal_wrapped(|ui| {
            for word in &words {
                if ui.add(Button::new("", word).small()).clicked() {
                    let sign = if self.typed.text.starts_with('-') { "-" } else { "+" };
                    self.typed = Query::continuing(&format!("{}{word}", if is_list { sign } else { "" }));
                }
            }
        });
        let help = if is_list {
            "+ before a name adds it, and - takes it off. A name alone replaces the whole list."
        } else {
            help
        };
        if !help.is_empty() {
            ui.label(muted(help).small());
        }
    }
}

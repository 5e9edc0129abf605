//! The rows that are selected, and the commands that act on them.

use std::ops::RangeInclusive;

use egui::Context;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::{Json, Path};

use crate::commands::Command;
use crate::editor::EditorState;
use crate::editor::value::{Open, Subject};
use crate::project::Edit;

impl EditorState {
    /// With `extends`, the selection grows to this row if it is in the same list.
    pub(super) fn select(&mut self, row: Path, extends: bool) {
        let anchor = self.anchor.take().or(self.selected.take());
        self.anchor = anchor.filter(|anchor| extends && anchor.parent() == row.parent());
        self.selected = Some(row);
    }

    /// The list that the selected rows are in, and their places there.
    fn selection(&self) -> Option<(Path, RangeInclusive<usize>)> {
        let row = self.selected.as_ref()?;
        let index = row.index()?;
        let anchor = self.anchor.as_ref().filter(|anchor| anchor.parent() == row.parent());
        let other = anchor.and_then(Path::index).unwrap_or(index);
        Some((row.parent(), index.min(other)..=index.max(other)))
    }

    pub(super) fn is_in_selection(&self, row: &Site<'_>) -> bool {
        self.selection().is_some_and(|(list, range)| {
            list == row.path.parent() && row.path.index().is_some_and(|index| range.contains(&index))
        })
    }

    fn selected_rows<'s>(&self, root: &Site<'s>) -> Vec<Site<'s>> {
        let rows = self.selection().into_iter().flat_map(|(list, range)| range.map(move |index| list.join(index)));
        rows.filter_map(|row| root.at(&row).filter(|row| row.value.is_some())).collect()
    }

    /// The selected rows, if `row` is one of them, and otherwise that row.
    pub(super) fn rows_with<'s>(&self, row: &Site<'s>) -> Vec<Site<'s>> {
        if self.is_in_selection(row) { self.selected_rows(&row.document_root()) } else { vec![row.clone()] }
    }

    /// Whether a command can be done to the selected rows.
    pub fn allows(&self, command: Command, root: &Site<'_>) -> bool {
        match (command, &self.selected_rows(root)[..]) {
            (Command::OnRows(action), rows) => action.edit(root, rows).is_some(),
            (Command::ChangeKind, [row]) => matches!(row.shape, Shape::Node(_)),
            (Command::CopyRows, [_, ..]) => true,
            (Command::Breakpoint, _) => self.stoppable_row(root).is_some(),
            _ => false,
        }
    }

    /// Does a command to the selected rows. Returns its edit, if it makes one.
    pub fn run(&mut self, command: Command, root: &Site<'_>, ctx: &Context) -> Option<Edit> {
        let rows = self.selected_rows(root);
        match command {
            Command::OnRows(action) => return action.edit(root, &rows),
            Command::ChangeKind => self.open = Some(Open::new(Subject::Value(rows.first()?.path.clone()))),
            // Rows travel as text, so they can be pasted into another game too.
            Command::CopyRows => ctx.copy_text(Json::array(rows.iter().map(|row| row.json().clone())).to_pretty()),
            _ => {}
        }
        None
    }
}

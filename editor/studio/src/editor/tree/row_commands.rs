//! The commands that act on the selected rows.

use egui::Context;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::{Json, Path};

use super::actions;
use super::probes::can_stop;
use crate::commands::Command;
use crate::editor::row_selection::RowSelection;
use crate::editor::value::{Subject, ValueEditor};
use crate::project::Edit;

/// The selected row, if it can have a breakpoint.
pub fn stoppable_row(selection: &RowSelection, root: &Site<'_>) -> Option<Path> {
    selection.row().filter(|row| root.at(row).is_some_and(|row| can_stop(&row))).cloned()
}

/// Whether a command can be done to the selected rows.
pub fn allows(command: Command, selection: &RowSelection, root: &Site<'_>) -> bool {
    match (command, &selection.rows(root)[..]) {
        (Command::OnRows(action), rows) => actions::edit(action, root, rows).is_some(),
        (Command::ChangeKind, [row]) => matches!(row.shape, Shape::Node(_)),
        (Command::CopyRows, [_, ..]) => true,
        (Command::Breakpoint, _) => stoppable_row(selection, root).is_some(),
        _ => false,
    }
}

/// Does a command to the selected rows. Returns its edit, if it makes one.
pub fn run(
    command: Command,
    selection: &RowSelection,
    values: &mut ValueEditor,
    root: &Site<'_>,
    ctx: &Context,
) -> Option<Edit> {
    let rows = selection.rows(root);
    match command {
        Command::OnRows(action) => return actions::edit(action, root, &rows),
        Command::ChangeKind => values.open(Subject::Value(rows.first()?.path.clone())),
        // Rows travel as text, so they can be pasted into another game too.
        Command::CopyRows => ctx.copy_text(Json::array(rows.iter().map(|row| row.json().clone())).to_pretty()),
        _ => {}
    }
    None
}

//! Which commands can be run now. Menus grey out the others, and the palette leaves them out.

use roguewright_engine::internal::document::Section;
use roguewright_files::{disk, pack};

use super::Workspace;
use crate::commands::{Command, PlaytestFile};

/// `workspace` is `None` on the start screen.
pub fn allows(workspace: Option<&Workspace>, command: Command) -> bool {
    use Command::*;
    match (command, workspace) {
        (Quit, _) if !disk::LASTS => false,
        (Open | Quit | Mute | ZoomIn | ZoomOut | ZoomReset | Theme(_) | Help | Manual | Tour, _) => true,
        (_, None) => false,
        (Undo, Some(workspace)) => workspace.project.history.next_undo().is_some(),
        (Redo, Some(workspace)) => workspace.project.history.next_redo().is_some(),
        (ChangesSinceSave, Some(workspace)) => workspace.project.saved().is_some(),
        (Conflicts, Some(workspace)) => workspace.project.document().root().get("conflicts").is_some(),
        (PackChanges, Some(workspace)) => pack::name_of(workspace.project.document()).is_some(),
        (Print, Some(workspace)) => {
            workspace.project.document().root().section(Section::Cards).is_some_and(|it| it.fields().next().is_some())
        }
        (NewEntry | Table | ExportCsv, Some(workspace)) => workspace.section().is_some(),
        (RenameEntry | FindUsages | ImportImage, Some(workspace)) => workspace.entry().is_some(),
        (DuplicateEntry | DeleteEntry | Draft | Tag, Some(workspace)) => workspace.has_selection(),
        (ChangeMany, Some(workspace)) => workspace.section().is_some() && workspace.page.keys().len() == 2,
        (Example, Some(workspace)) => workspace.section().is_some(),
        (SaveFile(PlaytestFile::Save | PlaytestFile::Recording), Some(workspace)) => {
            workspace.playtest.session().is_some()
        }
        (SaveScenario, Some(workspace)) => workspace.playtest.session().is_some(),
        (Playback(control), Some(workspace)) => workspace.is_playing() && workspace.playtest.allows(control),
        (Breakpoint | OnRows(_) | ChangeKind | CopyRows, Some(workspace)) => {
            workspace.shows_page() && workspace.editor.allows(command, &workspace.root())
        }
        (ClearBreakpoints, Some(workspace)) => !workspace.playtest.breakpoints.paths().is_empty(),
        (ExportFigures(_), Some(workspace)) => workspace.balance.has_figures(),
        (_, Some(_)) => true,
    }
}

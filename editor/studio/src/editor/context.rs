//! What every part of the editor is given for one frame.

use roguewright_engine::Problem;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Path;
use roguewright_player::Session;

use super::row_selection::RowSelection;
use crate::project::{Change, Edit, Project};
use crate::requests::Request;

/// The game to read and the queue to ask for changes in. The row selection is the only state that it shares.
pub struct EditContext<'a> {
    pub root: Site<'a>,
    pub project: &'a Project,
    /// The problems of the page on show or, in the table, of the row being drawn.
    pub problems: Vec<&'a Problem>,
    /// The rows that have a breakpoint.
    pub breakpoints: &'a [Path],
    /// The playtest that the page is shown beside.
    pub session: Option<&'a Session>,
    pub selection: &'a mut RowSelection,
    pub requests: &'a mut Vec<Request>,
}

impl EditContext<'_> {
    /// Whether `root` is the default theme, which can be looked at and not changed.
    pub fn is_read_only(&self) -> bool {
        !std::ptr::eq(self.root.root, self.project.document().root())
    }

    /// Asks for one change. `name` is what Undo calls it.
    pub fn edit(&mut self, name: impl Into<String>, change: Change) {
        self.requests.push(Request::Edit(Edit::new(name, [change])));
    }
}

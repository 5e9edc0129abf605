//! The selected rows of the page. The tree and the painters both show and change them.

use std::ops::RangeInclusive;

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Path;

/// One row, or a range of rows in one list.
#[derive(Default)]
pub struct RowSelection {
    /// The end of the range that the keyboard moves.
    row: Option<Path>,
    /// The other end of the range. An anchor in another list than `row` is ignored.
    anchor: Option<Path>,
    wants_scroll: bool,
}

impl RowSelection {
    pub fn row(&self) -> Option<&Path> {
        self.row.as_ref()
    }

    /// Moves the selected row, and leaves the anchor where it is.
    pub fn set(&mut self, row: Option<Path>) {
        self.row = row;
    }

    pub fn set_anchor(&mut self, anchor: Option<Path>) {
        self.anchor = anchor;
    }

    /// Selects one row alone, and asks for it to be scrolled into view.
    pub fn jump_to(&mut self, row: Option<Path>) {
        *self = Self { row, anchor: None, wants_scroll: true };
    }

    /// Whether the selected row should be scrolled into view. Only the first call after a jump says so.
    pub fn take_scroll_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_scroll)
    }

    /// With `extends`, the selection grows to this row if it is in the same list.
    pub fn select(&mut self, row: Path, extends: bool) {
        let anchor = self.anchor.take().or(self.row.take());
        self.anchor = anchor.filter(|anchor| extends && anchor.parent() == row.parent());
        self.row = Some(row);
    }

    /// The list that the selected rows are in, and their places there.
    fn range(&self) -> Option<(Path, RangeInclusive<usize>)> {
        let row = self.row.as_ref()?;
        let index = row.index()?;
        let anchor = self.anchor.as_ref().filter(|anchor| anchor.parent() == row.parent());
        let other = anchor.and_then(Path::index).unwrap_or(index);
        Some((row.parent(), index.min(other)..=index.max(other)))
    }

    pub fn contains(&self, row: &Site<'_>) -> bool {
        self.range().is_some_and(|(list, range)| {
            list == row.path.parent() && row.path.index().is_some_and(|index| range.contains(&index))
        })
    }

    pub fn rows<'s>(&self, root: &Site<'s>) -> Vec<Site<'s>> {
        let rows = self.range().into_iter().flat_map(|(list, range)| range.map(move |index| list.join(index)));
        rows.filter_map(|row| root.at(&row).filter(|row| row.value.is_some())).collect()
    }

    /// The selected rows, if `row` is one of them, and otherwise that row.
    pub fn rows_with<'s>(&self, row: &Site<'s>) -> Vec<Site<'s>> {
        if self.contains(row) { self.rows(&row.document_root()) } else { vec![row.clone()] }
    }
}

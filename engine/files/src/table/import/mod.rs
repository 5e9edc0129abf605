//! Bringing a spreadsheet's changes into a game: all of them, or none.
//!
//! An import is a three-way merge of the sheet, the game, and the export [record](super::record) in each row. It goes
//! through four stages, each over all the sheets, so that any row may name an entry that another adds:
//!
//! 1. [`layout`] finds the section that a sheet is of, and the column that each header stands for.
//! 2. [`entries`] finds each row's entry, and makes those that are new.
//! 3. [`judge`] decides for each cell whether it is to be taken, by the game as it was before any was.
//! 4. [`apply`] writes those cells, bases before their variants, and sees that each has come out as the sheet says.
//!
//! The last check is what makes a second import change nothing, also of a sheet that has no records.

mod apply;
mod entries;
mod judge;
mod layout;
mod likeness;
mod totals;

use std::collections::HashMap;
use std::fmt;

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Patch, Section};
use roguewright_engine::{Document, Packages};

use super::{Spreadsheet, workbook};
use crate::encoding::Encoding;
use crate::error::ImportError;
use layout::Layout;

/// Beyond so many, faults and notes are only counted.
const MOST_LISTED: usize = 200;

/// What a spreadsheet would do to a game.
#[derive(Clone, Debug, Default)]
pub struct TableImport {
    pub added: Vec<Added>,
    pub changes: Vec<CellChange>,
    /// The cells that have been changed on both sides, settled or not.
    pub conflicts: Vec<Difference>,
    /// The cells that have been changed in the game alone. It keeps its values unless the designer chooses otherwise.
    pub outdated: Vec<Difference>,
    /// What was read and is not used, and what the game will lack.
    pub notes: Vec<String>,
    patches: Vec<Patch>,
    /// The file has something besides exported rows, such as a column of notes.
    has_own_content: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Added {
    pub name: String,
    /// The name of the entry that it is a copy of. Without one, it is made from its cells.
    pub original: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellChange {
    pub name: String,
    pub column: String,
    pub before: String,
    pub after: String,
}

/// A cell in which the game and the sheet differ, and which the sheet has no plain right to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub key: CellKey,
    /// The cell in words, such as "Row 4, column C".
    pub place: String,
    pub name: String,
    pub column: String,
    /// `None` if the entry or the step is no longer in the game, so that the sheet's value has nowhere to go.
    pub game: Option<String>,
    pub sheet: String,
    pub chosen: Option<Side>,
}

/// One cell of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellKey {
    sheet: usize,
    row: usize,
    column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Game,
    Sheet,
}

/// Which value wins where the designer has been asked.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub cells: HashMap<CellKey, Side>,
    /// For the conflicts that are not among `cells`.
    pub conflicts: Option<Side>,
}

fn or_nothing(text: &str) -> &str {
    if text.is_empty() { "nothing" } else { text }
}

impl fmt::Display for Added {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "New: {}", self.name)?;
        self.original.as_ref().map_or(Ok(()), |original| write!(f, ", a copy of {original}"))
    }
}

impl fmt::Display for CellChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}: {} → {}", self.name, self.column, or_nothing(&self.before), or_nothing(&self.after))
    }
}

impl Difference {
    pub fn game_text(&self) -> &str {
        self.game.as_deref().map_or("deleted", or_nothing)
    }

    pub fn sheet_text(&self) -> &str {
        or_nothing(&self.sheet)
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { place, name, column, .. } = self;
        write!(f, "{place}: {name}, {column}: {} in the game, {} in the sheet", self.game_text(), self.sheet_text())
    }
}

impl TableImport {
    /// With a `section`, only its sheet is read. Without one, each sheet's name or records say what it is of, and
    /// `likely_section` is for a lone sheet that has neither.
    ///
    /// `goes_on` is told how much is done, and of how much. It may stop the import.
    pub fn of(
        file: &Spreadsheet,
        (game, packages): (&Document, &Packages),
        (section, likely_section): (Option<Section>, Option<Section>),
        choices: &Choices,
        goes_on: impl Fn(usize, usize) -> bool,
    ) -> Result<Self, ImportError> {
        let mut importer = Importer::new(game, packages, choices);
        let sheets = layout::sheets_to_read(&mut importer, file, section, likely_section);
        for (index, section) in &sheets {
            entries::rename(&mut importer, &file.sheets[*index], *section);
        }
        let mut layouts = Vec::new();
        for (index, section) in sheets {
            layouts.extend(Layout::of(&mut importer, &file.sheets[index], index, section));
        }
        let rows: Vec<_> = layouts.iter().flat_map(|layout| entries::find(&mut importer, layout)).collect();

        // Each row is judged, and then written.
        let step = |done| {
            if goes_on(done, 2 * rows.len()) {
                Ok(())
            } else {
                Err(ImportError(vec!["The import was stopped.".into()]))
            }
        };
        let before = importer.document.clone();
        let mut plans = Vec::new();
        for (done, row) in rows.iter().enumerate() {
            step(done)?;
            plans.extend(judge::plan(&mut importer, &before, row));
        }
        apply::all(&mut importer, game, &before, plans, |done| step(rows.len() + done))?;
        importer.finish()
    }

    /// `None` until each conflict is settled.
    pub fn patches(&self) -> Option<&[Patch]> {
        self.conflicts.iter().all(|conflict| conflict.chosen.is_some()).then_some(&self.patches)
    }
}

/// Whether these bytes are an export of this game with nothing in them that the game lacks, so that another export may
/// take their place unasked.
pub fn holds_no_work(bytes: &[u8], game: (&Document, &Packages)) -> bool {
    if workbook::is_workbook(bytes) && workbook::has_been_saved_again(bytes) {
        return false;
    }
    let Ok(file) = Spreadsheet::read(bytes, Encoding::UTF_8) else { return false };
    // With no rows, there are no records to tell the section by.
    if file.others.is_empty() && file.sheets.iter().all(|it| it.lines.is_empty() && layout::has_records(it)) {
        return true;
    }
    let import = TableImport::of(&file, game, (None, None), &Choices::default(), |_, _| true);
    import.is_ok_and(|import| !import.has_own_content && import.conflicts.is_empty() && import.patches.is_empty())
}

/// What the stages share.
struct Importer<'a> {
    /// The game, with the patches so far applied.
    document: Document,
    packages: &'a Packages,
    choices: &'a Choices,
    import: TableImport,
    faults: Vec<String>,
}

impl<'a> Importer<'a> {
    fn new(game: &Document, packages: &'a Packages, choices: &'a Choices) -> Self {
        Self { document: game.clone(), packages, choices, import: TableImport::default(), faults: Vec::new() }
    }

    fn root(&self) -> Site<'_> {
        Site::root(&self.document, self.packages)
    }

    fn apply(&mut self, patches: Vec<Patch>) {
        if self.document.apply(patches.clone()).is_some() {
            self.import.patches.extend(patches);
        }
    }

    /// Says that something of the designer's own is not used.
    fn pass_over(&mut self, note: String) {
        self.import.has_own_content = true;
        self.import.notes.push(note);
    }

    fn finish(mut self) -> Result<TableImport, ImportError> {
        for list in [&mut self.faults, &mut self.import.notes] {
            if list.len() > MOST_LISTED {
                let more = list.drain(MOST_LISTED..).count();
                list.push(format!("There are {more} more."));
            }
        }
        if self.faults.is_empty() { Ok(self.import) } else { Err(ImportError(self.faults)) }
    }
}

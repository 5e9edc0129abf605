//! A game's skin, ready for a player to draw with: its own layouts, feedback, animations and styles, over those of
//! the default theme.
//!
//! It is read from the document and not from a compiled game, so that the studio can show a skin that is being edited.
//! Drafts and switched-off rows are left out, and so is any layer, beat or entry that has an error. Nothing here knows
//! of a run or of a screen.

mod reading;
mod traits;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, OnceLock};

pub use traits::Traits;

use crate::analysis::Site;
use crate::content::skin::*;
use crate::document::{Json, Section};
use crate::effects::Packages;

/// An entry of a skin.
#[derive(Debug)]
pub struct Named<T> {
    pub id: Arc<str>,
    pub is_default: bool,
    pub entry: T,
    /// What it was read from, so that it need not be read again while that stays the same.
    written: Json,
}

/// The entries of one section: the game's own, and then the default theme's.
#[derive(Debug)]
pub struct Entries<T> {
    all: Vec<Arc<Named<T>>>,
    /// Where the game and the default theme have the same id, it is the game's.
    places: HashMap<Arc<str>, usize, foldhash::fast::RandomState>,
}

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self { all: Vec::new(), places: HashMap::default() }
    }
}

impl<T> Entries<T> {
    pub fn get(&self, id: &str) -> Option<&Arc<Named<T>>> {
        self.all.get(*self.places.get(id)?)
    }

    /// All entries, with those of the default theme whose ids the game has taken.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Arc<Named<T>>> {
        self.all.iter()
    }

    /// Whether the default theme has an entry with this id.
    pub fn has_default(&self, id: &str) -> bool {
        self.all.iter().rev().take_while(|entry| entry.is_default).any(|entry| *entry.id == *id)
    }

    /// Whether an entry is the one that its id stands for.
    pub fn is_current(&self, entry: &Arc<Named<T>>) -> bool {
        self.get(&entry.id).is_some_and(|current| Arc::ptr_eq(current, entry))
    }
}

#[derive(Debug, Default)]
pub struct Skin {
    pub layouts: Entries<LayoutEntry>,
    pub feedback: Entries<FeedbackEntry>,
    pub animations: Entries<AnimationEntry>,
    pub styles: Entries<StyleEntry>,
    pub tile_sheets: Entries<TileSheetEntry>,
    pub views: Entries<ViewEntry>,
    /// The game's constants, whose values stand in its formulas.
    constants: Option<Json>,
}

impl Skin {
    /// The skin of the game at `root`. Entries that are as they were in `earlier` are not read again.
    pub fn of(root: &Site<'_>, earlier: &Self) -> Self {
        static DEFAULTS: OnceLock<Skin> = OnceLock::new();
        static EMPTY: LazyLock<Skin> = LazyLock::new(Skin::default);
        let defaults = DEFAULTS.get_or_init(|| Self::read(&default_root(root.packages), &EMPTY, &EMPTY));
        let is_comparable = earlier.constants.as_ref() == root.root.section(Section::Constants);
        Self::read(root, if is_comparable { earlier } else { &EMPTY }, defaults)
    }

    fn read(root: &Site<'_>, earlier: &Self, defaults: &Self) -> Self {
        Self {
            layouts: reading::entries(root, Section::Layouts, &earlier.layouts, &defaults.layouts),
            feedback: reading::entries(root, Section::Feedback, &earlier.feedback, &defaults.feedback),
            animations: reading::entries(root, Section::Animations, &earlier.animations, &defaults.animations),
            styles: reading::entries(root, Section::Styles, &earlier.styles, &defaults.styles),
            tile_sheets: reading::entries(root, Section::TileSheets, &earlier.tile_sheets, &defaults.tile_sheets),
            views: reading::entries(root, Section::Views, &earlier.views, &defaults.views),
            constants: root.root.section(Section::Constants).cloned(),
        }
    }
}

/// The root of the default theme's document.
pub fn default_root(packages: &Packages) -> Site<'_> {
    Site::of_tree(default_theme(), packages)
}

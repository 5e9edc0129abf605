//! The picture of a map, a dungeon or a cave, which is made in the background after each edit.

use std::sync::Arc;

use egui::Ui;
use roguewright_engine::internal::document::Path;

use crate::derived::Derived;
use crate::job::Portable;

/// What a picture is of.
#[derive(Clone, PartialEq)]
pub struct Motif {
    pub entry: Path,
    pub revision: u64,
    pub seed: u32,
    pub is_dark: bool,
}

#[derive(Default)]
pub struct Sketch<T>(Derived<Motif, Arc<T>>);

impl<T: Default + Send + Sync + 'static> Sketch<T> {
    /// Until it is made, the entry's last picture stands in for it. `None` if there is none.
    pub fn of<W>(&mut self, ui: &Ui, motif: Motif, prepare: impl FnOnce() -> W) -> Option<Arc<T>>
    where
        W: FnOnce() -> T + Portable,
    {
        self.0.get(ui.ctx(), motif.clone(), || {
            let work = prepare();
            move || Arc::new(work())
        });
        self.0.latest().filter(|(of, _)| of.entry == motif.entry).map(|(_, picture)| picture.clone())
    }

    /// Says so, if a new one is being waited for.
    pub fn show_progress(&self, ui: &mut Ui) {
        if self.0.is_slow() {
            ui.spinner().on_hover_text("The picture is being made afresh.");
        }
    }
}

impl super::Editor<'_> {
    pub(super) fn motif(&self, ui: &Ui, entry: &Path) -> Motif {
        let (revision, seed) = (self.project.revision(), self.state.map.seed);
        Motif { entry: entry.clone(), revision, seed, is_dark: ui.visuals().dark_mode }
    }
}

//! The picture of a map, a dungeon or a cave, which is made in the background after each edit.

use std::sync::Arc;

use egui::{DragValue, Ui};
use roguewright_engine::internal::document::Path;
use roguewright_ui::controls::{Button, muted};

use super::context::EditContext;
use crate::derived::Derived;
use crate::job::Portable;

/// What a picture is of.
#[derive(Clone, PartialEq)]
pub struct PictureKey {
    pub entry: Path,
    pub revision: u64,
    pub seed: u32,
    pub is_dark: bool,
}

#[derive(Default)]
pub struct Generated<T>(Derived<PictureKey, Arc<T>>);

impl<T: Default + Send + Sync + 'static> Generated<T> {
    /// The picture for `key`. While that is being made, the entry's last picture stands in, if there is one.
    pub fn of<W>(&mut self, ui: &Ui, key: PictureKey, prepare: impl FnOnce() -> W) -> Option<Arc<T>>
    where
        W: FnOnce() -> T + Portable,
    {
        self.0.get(ui.ctx(), key.clone(), || {
            let work = prepare();
            move || Arc::new(work())
        });
        self.0.latest().filter(|(of, _)| of.entry == key.entry).map(|(_, picture)| picture.clone())
    }

    /// Shows a spinner while a new picture is slow to come.
    pub fn show_progress(&self, ui: &mut Ui) {
        if self.0.is_slow() {
            ui.spinner().on_hover_text("The picture is being made afresh.");
        }
    }
}

impl PictureKey {
    pub fn new(ui: &Ui, cx: &EditContext<'_>, entry: &Path, seed: Seed) -> Self {
        Self { entry: entry.clone(), revision: cx.project.revision(), seed: seed.0, is_dark: ui.visuals().dark_mode }
    }
}

/// The seed that pictures are generated from. Maps, dungeons and caves share one.
#[derive(Clone, Copy)]
pub struct Seed(u32);

impl Default for Seed {
    fn default() -> Self {
        Self(1)
    }
}

impl Seed {
    /// The controls that step through seeds.
    pub fn show(&mut self, ui: &mut Ui) {
        let before = self.0;
        let label = ui.label(muted("Seed"));
        if ui.add(Button::icon("chevron-left", "Previous seed")).clicked() {
            self.0 = self.0.saturating_sub(1);
        }
        ui.add(DragValue::new(&mut self.0).speed(0.1)).labelled_by(label.id);
        if ui.add(Button::icon("chevron-right", "Next seed")).clicked() {
            self.0 = self.0.saturating_add(1);
        }
        if self.0 != before {
            ui.ctx().request_repaint();
        }
    }
}

//! The rows at which play stops. They are no part of the game, and stay with their rows through edits.

use roguewright_engine::Document;
use roguewright_engine::internal::document::{Path, Renames};

use crate::project::rows::moved;

#[derive(Debug, Default)]
pub struct Breakpoints(Vec<Path>);

impl Breakpoints {
    pub fn paths(&self) -> &[Path] {
        &self.0
    }

    pub fn toggle(&mut self, row: Path) {
        match self.0.iter().position(|known| *known == row) {
            Some(place) => drop(self.0.remove(place)),
            None => self.0.push(row),
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn follow(&mut self, before: &Document, after: &Document, renames: &Renames) {
        self.0 = self.0.iter().filter_map(|row| moved(row, before.root(), after.root(), renames)).collect();
    }
}

//! Bringing a picture, a sound or a font into the game.

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::{ArtKind, Shape, TextStyle};
use roguewright_engine::internal::document::Path;

use super::{Tab, Workspace};
use crate::library;
use crate::project::Edit;
use crate::project::art::giving;

impl Workspace {
    /// Where art of this kind goes that is dropped on the page on show.
    pub fn field_for(&self, kind: ArtKind) -> Option<Path> {
        // An entry of a skin has no look, and its fields of art are its own.
        let look = |entry: &Path| self.root().at(entry)?.field("look").map(|look| look.path);
        let holder = self.entry().map(|entry| look(entry).unwrap_or_else(|| entry.clone()));
        let shows_settings = self.page.section().is_none() && self.tab != Tab::Library;
        let holder = holder.or_else(|| shows_settings.then(crate::editor::theme_page))?;
        let takes_it = |field: &Site<'_>| {
            matches!(field.shape, Shape::Text(TextStyle::Art(own)) if own == kind)
                && field.field.as_ref().is_some_and(|declared| declared.belongs_at(&field.path))
        };
        self.root().at(&holder)?.children().into_iter().find(takes_it).map(|field| field.path)
    }

    /// Copies a file into the game's art, and names it in `fields`.
    pub fn import_art(&mut self, file: &std::path::Path, fields: &[Path]) -> Result<(), String> {
        let new = self.project.art.read_new(file).map_err(|error| error.to_string())?;
        let path = self.project.art.clone().add(&new).path;
        let changes = fields.iter().flat_map(|field| giving(&self.project, field, &path, new.size));
        let edit = Edit::new(format!("import a {}", new.kind.noun()), changes);
        self.edit(&Edit { art: vec![new], ..edit })
    }

    /// Opens the sound maker. `field` is where the sound is going to be put.
    pub fn make_sound(&mut self, field: Option<Path>) {
        self.show(&library::page());
        self.library.make_sound(field);
    }
}

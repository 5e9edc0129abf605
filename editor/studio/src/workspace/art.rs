//! Bringing a picture, a sound or a font into the game.

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::{ArtKind, Shape, TextStyle};
use roguewright_engine::internal::document::{Path, Section};

use super::Workspace;
use crate::project::{Change, Edit};

/// How many squares in a row make an imported image an animation.
const STRIP_FRAMES: std::ops::RangeInclusive<u32> = 2..=64;

impl Workspace {
    /// Where art of this kind goes that is dropped on the page on show.
    pub fn field_for(&self, kind: ArtKind) -> Option<Path> {
        let holder = self.entry().map(|entry| entry.join("look"));
        let holder = holder.or_else(|| self.page.section().is_none().then(crate::editor::theme_page))?;
        let takes_it = |field: &Site<'_>| {
            matches!(field.shape, Shape::Text(TextStyle::Art(own)) if own == kind)
                && field.field.as_ref().is_some_and(|declared| declared.belongs_at(&field.path))
        };
        self.root().at(&holder)?.children().into_iter().find(takes_it).map(|field| field.path)
    }

    /// Copies a file into the game's art, and names it in `field`. An entry's first image that is a row of squares is
    /// taken to be so many frames.
    pub fn import_art(&mut self, file: &std::path::Path, field: Option<Path>) -> Result<(), String> {
        let field = field.ok_or("Open the entry that it is for, or the Theme page, and then drop it again.")?;
        let (path, size) = self.project.art.import(file).map_err(|error| error.to_string())?;
        // A wide picture of an event is an illustration.
        let is_sprite = field.field() == Some("image") && field.section() != Some(Section::Events);
        let is_first = is_sprite && self.project.document().root().at(&field).is_none();
        let frames = size.filter(|_| is_first).and_then(|[width, height]| {
            width.checked_div(height).filter(|frames| width % height == 0 && STRIP_FRAMES.contains(frames))
        });
        let frames = frames.map(|frames| Change::Set(field.parent().join("frames"), Some(i64::from(frames).into())));
        let name = format!("import a {}", ArtKind::of_path(&path).map_or("file", ArtKind::noun));
        self.edit(&Edit::new(name, [Change::Set(field, Some((*path).into()))].into_iter().chain(frames)))
    }
}

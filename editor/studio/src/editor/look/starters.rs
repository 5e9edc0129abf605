//! The whole themes that a game can start from, and the edit that takes one up.

use std::sync::LazyLock;

use roguewright_engine::Document;
use roguewright_engine::internal::document::{Json, Path, Section};

use super::theme_page;
use crate::project::{Change, Edit};

/// The fields of the theme that a starter decides. The game keeps its own pictures, fonts and sounds.
const THEME_FIELDS: [&str; 2] = ["colors", "pixel_icons"];

/// The default theme, which adds nothing to a game, and then the others.
pub static STARTERS: LazyLock<Vec<Json>> = LazyLock::new(|| {
    let default = Json::object([("title", "Default".into()), ("description", "Firelight on dark stone.".into())]);
    let others = roguewright_files::THEMES.into_iter().filter_map(|theme| Some(theme.document().ok()?.root().clone()));
    [default].into_iter().chain(others).collect()
});

fn entry_paths(root: &Json) -> impl Iterator<Item = Path> {
    Section::SKIN.into_iter().flat_map(move |section| {
        root.section(section).into_iter().flat_map(Json::fields).map(move |(id, _)| Path::entry(section, id))
    })
}

/// Puts a starter's entries in the place of any other starter's. An entry that the designer has made or changed stays.
pub fn taking_up(starter: &Json, game: &Json) -> Edit {
    let is_untouched =
        |path: &Path| game.at(path).is_none_or(|own| STARTERS.iter().any(|any| any.at(path) == Some(own)));
    let gone = entry_paths(game).filter(|path| starter.at(path).is_none());
    let paths =
        gone.chain(entry_paths(starter)).filter(is_untouched).chain(THEME_FIELDS.map(|field| theme_page().join(field)));
    let changes = paths.filter(|path| starter.at(path) != game.at(path)).map(|path| {
        let value = starter.at(&path).cloned();
        Change::Set(path, value)
    });
    Edit::new("start from a theme", changes)
}

/// Whether the game has all of a starter's entries, and none that only another has.
pub fn is_in_use(starter: &Json, game: &Json) -> bool {
    let is_of_another = |path: Path| {
        game.at(&path)
            .is_some_and(|own| starter.at(&path) != Some(own) && STARTERS.iter().any(|any| any.at(&path) == Some(own)))
    };
    entry_paths(starter).all(|path| game.at(&path).is_some()) && !entry_paths(game).any(is_of_another)
}

/// The game with a starter's look in place of all of its own.
pub fn worn_by(starter: &Json, game: &Json) -> Document {
    let fields = Section::SKIN.map(Section::id).into_iter().chain(["theme"]);
    Document::from_root(fields.fold(game.clone(), |root, field| match starter.get(field) {
        Some(value) => root.with(field, value.clone()),
        None => root.without(field),
    }))
}

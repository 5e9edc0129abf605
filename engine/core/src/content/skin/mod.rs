//! The entry types of a game's skin: its layouts, feedback, animations and styles.
//!
//! A skin says how a game is drawn and heard. The rules read none of it, and it is no part of a compiled game. Its
//! formulas are the language's own, but read only what a player may see. The default theme is a document of the same
//! four sections: a game may refer to its entries, and an entry with the same id takes the place of one.
//!
//! Lengths are in a layout's own units, which the player scales to the screen. Times are in milliseconds.

mod animations;
mod beats;
mod caption;
mod feedback;
mod formula;
mod layers;
mod layouts;
mod particles;
mod placing;
mod rooms;
mod styles;
mod subjects;

use std::sync::LazyLock;

pub use animations::*;
pub use beats::*;
pub use caption::*;
pub use feedback::*;
pub use formula::*;
pub use layers::*;
pub use layouts::*;
pub use particles::*;
pub use placing::*;
pub use rooms::*;
pub use styles::*;
pub use subjects::*;

use crate::document::{Json, Section, parse};

/// The default theme is kept as several documents, each with the entries of one subject.
const THEME_FILES: [&str; 12] = [
    include_str!("../../../theme/cards.rogue.json"),
    include_str!("../../../theme/battle.rogue.json"),
    include_str!("../../../theme/controls.rogue.json"),
    include_str!("../../../theme/backdrops.rogue.json"),
    include_str!("../../../theme/scenes.rogue.json"),
    include_str!("../../../theme/story.rogue.json"),
    include_str!("../../../theme/run.rogue.json"),
    include_str!("../../../theme/menus.rogue.json"),
    include_str!("../../../theme/rooms.rogue.json"),
    include_str!("../../../theme/styles.rogue.json"),
    include_str!("../../../theme/presets.rogue.json"),
    include_str!("../../../theme/feedback.rogue.json"),
];

/// The default theme as one document. A test checks it, so its files parse.
pub fn default_theme() -> &'static Json {
    static ROOT: LazyLock<Json> = LazyLock::new(|| {
        let files = THEME_FILES.map(|text| parse(text).unwrap_or_default());
        Section::SKIN.into_iter().fold(files[0].clone(), |root, section| {
            let entries = files.iter().filter_map(|file| file.section(section)).flat_map(Json::fields);
            root.with(section.id(), Json::object(entries.map(|(id, entry)| (id.clone(), entry.clone()))))
        })
    });
    &ROOT
}

//! Controls that know about a game's entries and problems, and that several tabs and dialogs share.
//!
//! They report back by return value or `Request`, and know nothing of the tab that draws them. Controls that need no
//! game are in `roguewright_ui`.

pub mod card_faces;
pub mod chip;
pub mod color;
pub mod dropdown;
pub mod dungeon;
pub mod log;
pub mod map;
pub mod portrait;
pub mod problems;
pub mod sheet;

/// The noun in lower case after its indefinite article: "a step", "an enemy".
pub fn with_article(noun: &str) -> String {
    let noun = noun.to_lowercase();
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

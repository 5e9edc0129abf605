//! All that a player can meet in a game, as it is printed. Which of it they have met is for a frontend to keep.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Badge, CardFace, Text};
use crate::analysis::Site;
use crate::analysis::text::{self, Live};
use crate::compile::Game;
use crate::declare::fields::EntryId;
use crate::document::{Key, Path, Section};
use crate::language::{Language, Message};

/// Each list is in the order of the document, and has no drafts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Compendium {
    /// Without their upgraded forms.
    pub cards: Vec<CardFace>,
    pub relics: Vec<Badge>,
    pub items: Vec<Badge>,
    /// An enemy's amount is its health, if that is a plain number. Its text has its moves that are not secret.
    pub enemies: Vec<Badge>,
    pub statuses: Vec<Badge>,
}

impl Game {
    /// The game's cards, relics, items, enemies and statuses, with their printed text.
    pub fn compendium(&self) -> Compendium {
        let game = &*self.0;
        let root = &Site::root(&game.document, &game.packages);
        let badge = |id: EntryId| Badge::of(&game[id], root);
        let [relics, items, statuses] = [Section::Relics, Section::Items, Section::Statuses]
            .map(|section| game.section(section).map(badge).collect());
        let card = |id: EntryId| Some(CardFace::of(&root.at(&game[id].path)?, &Live::default(), None));
        let enemy = |id: EntryId| Some(with_health_and_moves(badge(id), &root.at(&game[id].path)?));
        Compendium {
            cards: game.section(Section::Cards).filter_map(card).collect(),
            relics,
            items,
            enemies: game.section(Section::Enemies).filter_map(enemy).collect(),
            statuses,
        }
    }

    /// The JSON Pointer that an entry has today, after any renames. For an upgraded card it is that of the base card.
    /// `None` if the game no longer has the entry.
    pub fn current_entry(&self, entry: &str) -> Option<String> {
        let path = entry_path(entry)?;
        let id = self.0.find_renamed(path.section()?, path.field_at(1)?)?;
        Some(self.0[id].path.to_string())
    }
}

/// Reads a JSON Pointer that has the form of an entry's, or of an upgraded card's.
pub(super) fn entry_path(pointer: &str) -> Option<Path> {
    let path = Path::parse(pointer);
    let is_card = path.section()? == Section::Cards;
    let is_entry = path.keys().get(2..)?.iter().all(|key| is_card && *key == Key::from("upgrade"));
    (is_entry && pointer.starts_with('/')).then_some(path)
}

fn with_health_and_moves(mut badge: Badge, enemy: &Site<'_>) -> Badge {
    badge.amount = enemy.field("health").and_then(|health| text::fixed_number(&health));
    let phases = enemy.field("phases").map(|phases| phases.children()).unwrap_or_default();
    let holders = std::iter::once(enemy.clone()).chain(phases);
    let moves: Vec<_> = holders.filter_map(|holder| holder.field("moves")).flat_map(|moves| moves.children()).collect();
    let known = moves.iter().filter(|each| !each.is_left_out() && !each.json().flag("secret"));
    badge.text = Language::of(enemy.root).paragraph([badge.text].into_iter().chain(known.map(move_text)));
    badge
}

/// "Bite: Deal 6 damage."
fn move_text(known: &Site<'_>) -> Text {
    let language = Language::of(known.root);
    let does = Some(text::option_text(known, &Live::default())).filter(|does| !does.is_empty());
    let does = language.sentences([does.map_or_else(|| Message::new("move-idle").into(), Into::into)]);
    let Some(name) = known.json().text("name").filter(|name| !name.trim().is_empty()) else { return does };
    language.text(&Message::new("name-and-text").with("name", Text::keyword(name)).with("text", does).into())
}

//! The view of the game's own piles, and of the top of a draw pile.

use schemars::JsonSchema;
use serde::Serialize;

use super::build::Viewer;
use super::{CardView, Look};
use crate::content::{PileName, PileSight};
use crate::document::Section;
use crate::kernel::piles::seen_on_top;
use crate::world::EntityId;

/// One of the game's own piles, as one fighter holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PileView {
    /// A JSON Pointer to its entry.
    pub entry: String,
    pub name: String,
    pub look: Look,
    /// It keeps its cards from fight to fight.
    pub lasting: bool,
    /// There is at least one.
    pub count: usize,
    /// Oldest first. Empty if players see only their number.
    pub cards: Vec<CardView>,
}

impl Viewer<'_> {
    pub(super) fn card_at_rest(&self, id: EntityId) -> CardView {
        CardView { id, face: self.face(id), ways: Vec::new(), why_not: None }
    }

    pub(super) fn own_piles(&self, holder: EntityId) -> Vec<PileView> {
        let piles = self.game.section(Section::Piles).filter(|_| !self.world.placings.is_empty());
        let piles = piles.filter_map(|id| {
            let (entry, declared) =
                (&self.game[id], self.game.pile(id).filter(|pile| pile.shows != PileSight::Nothing)?);
            let cards = self.world.cards_in(holder, PileName::Own(id));
            let shown = cards.iter().filter(|_| declared.shows == PileSight::Cards);
            (!cards.is_empty()).then(|| PileView {
                entry: entry.path.to_string(),
                name: entry.name.clone(),
                look: entry.look.clone(),
                lasting: declared.lasting,
                count: cards.len(),
                cards: shown.map(|card| self.card_at_rest(*card)).collect(),
            })
        });
        piles.collect()
    }

    pub(super) fn next_cards(&self, hero: EntityId) -> Vec<CardView> {
        let seen = if self.world.is_hero(hero) { seen_on_top(self.game, self.world, hero) } else { &[] };
        seen.iter().rev().map(|card| self.card_at_rest(*card)).collect()
    }
}

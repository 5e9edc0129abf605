//! Play in order: the state that is on show, and the typed events that advance it one by one.
//!
//! A [`View`] is where an input has ended. A [`Shown`] is the part of a view that changes in the course of an input,
//! and each [`PlayEvent`] takes it one step on. After all the events of an input it equals `Shown::of` the new view.
//!
//! No effect describes itself here. The [`Recorder`] looks at the real world after each event of the rules, and tells
//! how that differs from what it has told so far, in the terms of a view. So a new effect is shown with no code of its
//! own, and nothing is told that a view would keep back. Nothing here knows of time or of a screen.

mod describer;
mod event;
mod fighters;
mod modifiers;
mod piles;
mod recorder;

use schemars::JsonSchema;
use serde::Serialize;

pub use event::{BadgeList, Cause, PlayEvent};
pub use recorder::Recorder;

use super::build::sort_by_name;
use super::{Badge, Board, CardFace, CardView, CardsView, FighterView, Pile, ResourceRole, View};
use crate::run::Outcome;
use crate::world::EntityId;

/// What is on show while an input plays out. Its fields are those of a view, but no card or item has a way to be used.
///
/// ```
/// # use roguewright_engine::{view::Shown, *};
/// # let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/doc/duel.rogue.json"));
/// # let game = Game::compile(&Document::parse(text)?, &Packages::standard())?;
/// # let mut run = Run::new(&game, &Setup::new(7))?;
/// let mut shown = Shown::of(&run.view());
/// let mut story = Story::default();
/// run.apply_observed(Input::EndTurn, &mut story)?;
/// for event in &story.events {
///     shown.advance(event);
/// }
/// assert_eq!(shown, Shown::of(&run.view()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(description = "What is on show while an input plays out: part of a view, with no ways to use anything.")]
#[non_exhaustive]
pub struct Shown {
    pub encounter: Option<String>,
    pub turn: u32,
    pub score: Option<i64>,
    pub fighters: Vec<FighterView>,
    pub badges: Vec<Badge>,
    pub board: Option<Board>,
    pub outcome: Option<Outcome>,
}

impl Shown {
    pub fn of(view: &View) -> Self {
        Self {
            encounter: view.encounter.clone(),
            turn: view.turn,
            score: view.score,
            fighters: view.fighters.iter().cloned().map(without_ways).collect(),
            badges: view.badges.clone(),
            board: view.board,
            outcome: view.outcome.clone(),
        }
    }

    /// Takes one event in. One that is about something which is not on show changes nothing.
    pub fn advance(&mut self, event: &PlayEvent) {
        self.try_advance(event);
    }

    fn try_advance(&mut self, event: &PlayEvent) -> Option<()> {
        match event {
            PlayEvent::PlaceChanged { shown, .. } => self.clone_from(shown),
            PlayEvent::RoundBegan { round } => self.turn = *round,
            PlayEvent::RunEnded { outcome } => self.outcome = Some(outcome.clone()),
            PlayEvent::ScoreChanged { after, .. } => self.score = *after,
            PlayEvent::FighterCame { fighter, place } => insert(&mut self.fighters, *place, (**fighter).clone()),
            PlayEvent::FighterLeft { fighter } => self.fighters.retain(|each| each.id != *fighter),
            PlayEvent::FighterFell { fighter } => self.fighter_mut(*fighter)?.fallen = true,
            PlayEvent::FighterRose { fighter } => self.fighter_mut(*fighter)?.fallen = false,
            PlayEvent::FighterMoved { fighter, place, side, cell } => {
                let moved = self.fighters.remove(self.fighters.iter().position(|each| each.id == *fighter)?);
                insert(&mut self.fighters, *place, FighterView { side: *side, cell: *cell, ..moved });
            }
            PlayEvent::FighterChanged { fighter, entry, name, look, text, item_slots } => {
                let fighter = self.fighter_mut(*fighter)?;
                fighter.entry.clone_from(entry);
                fighter.name.clone_from(name);
                fighter.look.clone_from(look);
                fighter.text.clone_from(text);
                fighter.item_slots = *item_slots;
            }
            PlayEvent::IntentChanged { fighter, intent } => self.fighter_mut(*fighter)?.intent.clone_from(intent),
            PlayEvent::ResourceChanged { fighter, role: ResourceRole::Health, after, max, .. } => {
                let fighter = self.fighter_mut(*fighter)?;
                fighter.health = *after;
                fighter.max_health = (*max)?;
            }
            PlayEvent::ResourceChanged { fighter, entry, after, max, .. } => {
                let resource = self.fighter_mut(*fighter)?.resources.iter_mut().find(|each| each.entry == *entry)?;
                resource.amount = *after;
                resource.max = *max;
            }
            PlayEvent::BadgeChanged { fighter, list, place, before, after, .. } => {
                let badges = match (fighter, list) {
                    (None, _) => &mut self.badges,
                    (Some(fighter), BadgeList::Badges) => &mut self.fighter_mut(*fighter)?.badges,
                    (Some(fighter), BadgeList::Relics) => &mut self.fighter_mut(*fighter)?.relics,
                };
                if before.is_some() && *place < badges.len() {
                    badges.remove(*place);
                }
                insert(badges, *place, after.as_deref()?.clone());
            }
            PlayEvent::ItemGained { fighter, place, item } => {
                insert(&mut self.fighter_mut(*fighter)?.items, *place, (**item).clone());
            }
            PlayEvent::ItemLost { fighter, item } => self.fighter_mut(*fighter)?.items.retain(|each| each.id != *item),
            PlayEvent::CardMade { fighter, card, face, to, place } => {
                self.cards_mut(*fighter)?.put(*to, *place, *card, face);
            }
            PlayEvent::CardMoved { fighter, card, face, from, to, place } => {
                let cards = self.cards_mut(*fighter)?;
                if let Some(from) = from {
                    cards.take(*from, *card);
                }
                cards.put((*to)?, *place, *card, face);
            }
            PlayEvent::CardChanged { fighter, card, face, pile } => {
                let cards = self.cards_mut(*fighter)?;
                let place = cards.take(*pile, *card)?;
                cards.put(*pile, place, *card, face);
            }
            PlayEvent::CardRemoved { fighter, card, from } => {
                self.cards_mut(*fighter)?.take((*from)?, *card);
            }
            PlayEvent::PilesChanged { fighter, piles, next_cards } => {
                let fighter = self.fighter_mut(*fighter)?;
                fighter.piles.clone_from(piles);
                fighter.next_cards.clone_from(next_cards);
            }
            PlayEvent::TurnBegan { .. }
            | PlayEvent::CardSetAside { .. }
            | PlayEvent::PhaseChanged { .. }
            | PlayEvent::FightWon
            | PlayEvent::CardPlayed { .. }
            | PlayEvent::ItemUsed { .. }
            | PlayEvent::MoveBegan { .. }
            | PlayEvent::AttackBegan { .. }
            | PlayEvent::Shuffled { .. }
            | PlayEvent::Fired { .. }
            | PlayEvent::Prevented { .. }
            | PlayEvent::Spoke { .. }
            | PlayEvent::StoryBegan { .. }
            | PlayEvent::Cue { .. } => {}
        }
        Some(())
    }

    pub fn fighter(&self, id: EntityId) -> Option<&FighterView> {
        self.fighters.iter().find(|fighter| fighter.id == id)
    }

    fn fighter_mut(&mut self, id: EntityId) -> Option<&mut FighterView> {
        self.fighters.iter_mut().find(|fighter| fighter.id == id)
    }

    fn cards_mut(&mut self, id: EntityId) -> Option<&mut CardsView> {
        self.fighter_mut(id)?.cards.as_mut()
    }
}

impl CardsView {
    fn pile_mut(&mut self, pile: Pile) -> Option<&mut Vec<CardView>> {
        Some(match pile {
            Pile::Hand => &mut self.hand,
            Pile::Draw => &mut self.draw,
            Pile::Discard => &mut self.discard,
            Pile::Exhaust => &mut self.exhaust,
            Pile::Banish => &mut self.banish,
            Pile::Deck => &mut self.deck,
            Pile::Satchel => &mut self.satchel,
            Pile::Aside | Pile::Stored => return None,
        })
    }

    /// Takes a card out of a pile, and returns the place that it had.
    fn take(&mut self, pile: Pile, card: EntityId) -> Option<usize> {
        let cards = self.pile_mut(pile)?;
        let place = cards.iter().position(|each| each.id == card)?;
        cards.remove(place);
        Some(place)
    }

    fn put(&mut self, pile: Pile, place: usize, id: EntityId, face: &CardFace) {
        if let Some(cards) = self.pile_mut(pile) {
            insert(cards, place, CardView { id, face: face.clone(), ways: Vec::new(), why_not: None });
        }
        if pile == Pile::Draw {
            sort_by_name(&mut self.draw);
        }
    }
}

fn insert<T>(list: &mut Vec<T>, place: usize, item: T) {
    list.insert(place.min(list.len()), item);
}

fn without_ways(mut fighter: FighterView) -> FighterView {
    for card in fighter.cards.iter_mut().flat_map(|cards| &mut cards.hand) {
        card.ways.clear();
        card.why_not = None;
    }
    for item in &mut fighter.items {
        item.ways.clear();
        item.why_not = None;
        item.can_drop = false;
    }
    fighter
}

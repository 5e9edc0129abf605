//! Finds how a hero's cards have moved and changed since they were last looked at.

use std::collections::{HashMap, HashSet};

use super::PlayEvent;
use super::describer::Describer;
use crate::content::PileSight;
use crate::declare::fields::EntryId;
use crate::effects::Compiled;
use crate::run::view::{CardFace, CardView, CardsView, Pile, marks};
use crate::world::{Class, Entity, EntityId, Presence, World};

/// All that a card's printed face follows from, and what tells it from a later thing with the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Card {
    id: EntityId,
    acquired: u32,
    entry: EntryId,
    parts: usize,
    marks: u64,
}

impl Card {
    fn of(game: &Compiled, world: &World, id: EntityId) -> Self {
        let Entity { acquired, entry, .. } = world[id];
        Self { id, acquired, entry, parts: world.parts(id).count(), marks: marks::stamp(game, world, id) }
    }

    fn is_still_of(self, world: &World, hero: EntityId) -> bool {
        world.entities.get(self.id.index()).is_some_and(|now| {
            (now.class, now.presence, now.acquired, now.owner)
                == (Class::Card, Presence::Here, self.acquired, Some(hero))
        })
    }
}

/// Whether a card is in none of the piles that every game has.
fn is_pileless(world: &World, card: EntityId) -> bool {
    world[card].pile.is_none_or(Pile::is_own)
}

/// A hero's cards, as they have been told so far.
#[derive(Debug)]
pub struct ToldPiles {
    hero: EntityId,
    piles: [Vec<Card>; Pile::BUILT_IN.len()],
    /// The cards that are being played, or are in one of the game's own piles.
    in_no_pile: Vec<Card>,
    /// Which of those are known to be in such a pile.
    set_aside: HashSet<EntityId>,
    /// The faces of the cards in hand, which also follow from the rest of the world.
    faces: HashMap<EntityId, CardFace>,
}

impl ToldPiles {
    pub fn of(describer: &mut Describer, world: &World, hero: EntityId) -> Self {
        let game = &*describer.scratch.game.0.clone();
        let all = (0..world.entities.len()).map(EntityId::at);
        let loose = all
            .filter(|id| world[*id].class == Class::Card && is_pileless(world, *id))
            .map(|id| Card::of(game, world, id));
        Self {
            hero,
            piles: Pile::BUILT_IN
                .map(|pile| world.pile(hero, pile).iter().map(|id| Card::of(game, world, *id)).collect()),
            in_no_pile: loose.filter(|card| card.is_still_of(world, hero)).collect(),
            set_aside: world.placed().map(|placing| placing.card).collect(),
            faces: world.pile(hero, Pile::Hand).iter().map(|id| (*id, describer.face(world, *id))).collect(),
        }
    }

    /// The piles as a view has them.
    pub fn view(&self, describer: &Describer, world: &World) -> CardsView {
        let held = world.pile(self.hero, Pile::Hand).iter().filter_map(|id| Some((*id, self.faces.get(id)?.clone())));
        let hand = held.map(|(id, face)| CardView { id, face, ways: Vec::new(), why_not: None });
        describer.viewer(world).cards_with(self.hero, hand.collect())
    }

    pub fn update(&mut self, describer: &mut Describer, world: &World, events: &mut Vec<PlayEvent>) {
        let (game, hero) = (&*describer.scratch.game.0.clone(), self.hero);
        let now = |pile| world.pile(hero, pile).iter().map(|id| Card::of(game, world, *id));
        for card in self.in_no_pile.extract_if(.., |card| !card.is_still_of(world, hero)) {
            events.push(PlayEvent::CardRemoved { fighter: hero, card: card.id, from: None });
        }
        let changed: Vec<_> = Pile::BUILT_IN
            .into_iter()
            .filter(|pile| !now(*pile).eq(self.piles[*pile as usize].iter().copied()))
            .collect();
        let mut sources = HashMap::new();
        for &pile in &changed {
            self.take_out_pileless(describer, world, pile, events);
            sources.extend(self.piles[pile as usize].iter().map(|card| (card.id, (pile, *card))));
        }
        for &pile in &changed {
            let mut cards: Vec<_> = now(pile).collect();
            if pile == Pile::Draw {
                // The order of the events must not give away that of the pile.
                cards.sort_unstable_by_key(|card| card.id);
            }
            self.fill(describer, world, (pile, &cards), &sources, events);
        }
        for pile in changed {
            self.piles[pile as usize] = now(pile).collect();
        }
        self.set_aside.retain(|card| card.index() < world.entities.len() && world.placing(*card).is_some());
        for placing in self
            .in_no_pile
            .iter()
            .filter_map(|card| world.placing(card.id))
            .filter(|placing| self.set_aside.insert(placing.card))
        {
            let seen = game.pile(placing.pile).filter(|pile| pile.shows != PileSight::Nothing);
            let (pile, holder) = seen.map(|_| (game[placing.pile].path.to_string(), placing.holder)).unzip();
            events.push(PlayEvent::CardSetAside { fighter: hero, card: placing.card, pile, holder });
        }
    }

    /// Tells of the cards that have left a pile for no other: they are being played, or are gone.
    fn take_out_pileless(&mut self, describer: &mut Describer, world: &World, pile: Pile, events: &mut Vec<PlayEvent>) {
        let (fighter, from) = (self.hero, Some(pile));
        let has_left = |card: &mut Card| !card.is_still_of(world, fighter) || is_pileless(world, card.id);
        let mut cards: Vec<_> = self.piles[pile as usize].extract_if(.., has_left).collect();
        cards.sort_unstable_by_key(|card| card.id);
        for card in cards {
            let held = self.faces.remove(&card.id);
            events.push(if card.is_still_of(world, fighter) {
                self.in_no_pile.push(card);
                let face = held.unwrap_or_else(|| describer.face(world, card.id)).into();
                PlayEvent::CardMoved { fighter, card: card.id, face, from, to: None, place: 0 }
            } else {
                PlayEvent::CardRemoved { fighter, card: card.id, from }
            });
        }
    }

    /// Tells what makes a pile hold `cards` in their order. Those that leave it are told of by the pile they go to.
    fn fill(
        &mut self,
        describer: &mut Describer,
        world: &World,
        (pile, cards): (Pile, &[Card]),
        sources: &HashMap<EntityId, (Pile, Card)>,
        events: &mut Vec<PlayEvent>,
    ) {
        let fighter = self.hero;
        let staying: HashSet<_> = cards.iter().map(|card| card.id).collect();
        let mut next = 0;
        for &card in cards {
            let told = &self.piles[pile as usize];
            next += told.iter().skip(next).take_while(|other| !staying.contains(&other.id)).count();
            let source = sources.get(&card.id).copied();
            let from = source.map(|(from, _)| from);
            let is_in_place = match pile {
                Pile::Draw => from == Some(pile),
                _ => told.get(next).is_some_and(|other| other.id == card.id),
            };
            let place = if pile == Pile::Draw { 0 } else { next };
            next += 1;
            if is_in_place && source == Some((pile, card)) {
                continue;
            }
            let face = Box::new(describer.face(world, card.id));
            if pile == Pile::Hand {
                self.faces.insert(card.id, (*face).clone());
            }
            if is_in_place {
                events.push(PlayEvent::CardChanged { fighter, card: card.id, face, pile });
                continue;
            }
            let left = from.map_or(&mut self.in_no_pile, |from| &mut self.piles[from as usize]);
            let is_known = left.iter().position(|other| other.id == card.id).map(|at| left.remove(at)).is_some();
            super::insert(&mut self.piles[pile as usize], place, card);
            events.push(if is_known {
                PlayEvent::CardMoved { fighter, card: card.id, face, from, to: Some(pile), place }
            } else {
                PlayEvent::CardMade { fighter, card: card.id, face, to: pile, place }
            });
        }
    }

    /// Tells of the cards in hand whose prices or numbers are no longer those that were told.
    pub fn update_faces(&mut self, describer: &mut Describer, world: &World, events: &mut Vec<PlayEvent>) {
        for &card in world.pile(self.hero, Pile::Hand) {
            let face = describer.face(world, card);
            if self.faces.insert(card, face.clone()).as_ref() != Some(&face) {
                events.push(PlayEvent::CardChanged { fighter: self.hero, card, face: face.into(), pile: Pile::Hand });
            }
        }
    }
}

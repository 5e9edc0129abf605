//! The state that a run starts in.

use smallvec::SmallVec;

use super::state::State;
use super::{Setup, SetupError};
use crate::content::Pile;
use crate::declare::fields::EntryId;
use crate::document::Path;
use crate::game::Compiled;
use crate::world::{Dice, Entity, EntityId, Piles, Side, World};
use crate::{Game, Number};

/// A [`Setup`] that has been checked against its game. It is far cheaper to keep than the state that it gives.
#[derive(Clone, Debug)]
pub struct Opening {
    seed: u64,
    party: SmallVec<[EntryId; 4]>,
    route: SmallVec<[EntryId; 4]>,
    profile: Vec<(EntryId, Number)>,
}

impl Opening {
    pub fn new(game: &Game, setup: &Setup) -> Result<Self, SetupError> {
        let find = |section, noun, id: &String| {
            let known = || game.entries(section).map(|(id, _)| id.to_owned()).collect();
            game.0.find(section, id).ok_or_else(|| SetupError::Unknown { noun, id: id.clone(), known: known() })
        };
        let game = &*game.0;
        let route: SmallVec<_> = match &setup.encounter {
            Some(id) => smallvec::smallvec![find("encounters", "encounter", id)?],
            None if game.settings.route.is_empty() => game.section("encounters").collect(),
            None => game.settings.route.iter().map(|encounter| encounter.id()).collect(),
        };
        let first_hero = setup
            .party
            .is_empty()
            .then(|| game.section("heroes").next().ok_or(SetupError::NothingToPlay { noun: "hero" }));
        // The game itself is the first thing in play.
        let (mut party, mut population) = (SmallVec::new(), 1);
        for hero in setup.party.iter().map(|id| find("heroes", "hero", id)).chain(first_hero) {
            let hero = hero?;
            let (cards, limit) = (deck_size(game, hero), game.settings.limits.entities);
            population += 1 + cards;
            // Each card of the deck gets a copy for the fight.
            if cards > 0 && 2 * population > limit as usize {
                return Err(SetupError::DeckTooLarge { limit });
            }
            party.push(hero);
        }
        if route.is_empty() {
            return Err(SetupError::NothingToPlay { noun: "encounter" });
        }
        let variable = |id| game.find("variables", game.after_renames(&Path::entry("variables", id))?.field()?);
        let profile = setup.profile.iter().filter_map(|(id, value)| Some((variable(id.as_str())?, *value))).collect();
        Ok(Self { seed: setup.seed, party, route, profile })
    }

    #[inline]
    pub fn state(&self, game: &Compiled) -> State {
        let mut state = State::at_rest(World::default(), Dice::new(self.seed, 0));
        self.populate(game, &mut state.world);
        state
    }

    fn populate(&self, game: &Compiled, world: &mut World) {
        world.begin(game);
        world.progress.route = SmallVec::from_slice(&self.route);
        for &entry in &self.party {
            let hero = world.spawn_actor(game, entry, Side::Heroes, None);
            let mut piles = Piles::for_deck(deck_size(game, entry));
            for (entry, copies) in deck(game, entry) {
                let card = Entity { entry, owner: Some(hero), pile: Some(Pile::Deck), ..Entity::default() };
                piles[Pile::Deck].extend((0..copies).map(|_| world.spawn(game, card)));
            }
            world.piles.push(piles);
        }
        for &(variable, value) in &self.profile {
            world.set_variable(game, EntityId::GAME, variable, value);
        }
    }
}

/// The cards that a hero starts with, and how many of each.
fn deck(game: &Compiled, hero: EntryId) -> impl Iterator<Item = (EntryId, usize)> {
    let cards = game.hero(hero).map_or(&[][..], |hero| &hero.deck.0);
    cards.iter().map(|(card, copies)| (card.id(), copies.0 as usize))
}

fn deck_size(game: &Compiled, hero: EntryId) -> usize {
    deck(game, hero).map(|(_, copies)| copies).sum()
}

//! A run that is only imagined. It keeps no journal, and is copied into the memory that it has.

use super::{EntryNumber, VisibleState};
use crate::compile::Game;
use crate::content::Pile;
use crate::kernel::relics;
use crate::run::Input;
use crate::run::state::State;
use crate::tables::Data;
use crate::world::{Entity, EntityId, Phase};

#[derive(Debug)]
pub struct SimState {
    game: Game,
    state: State,
}

impl Clone for SimState {
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), state: self.state.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.copy(source.visible());
    }
}

impl SimState {
    /// A copy in which the order of the draw piles, secret moves and all future rolls are drawn afresh from `seed`.
    /// Secret variables are back at their starting values.
    pub fn imagine(visible: VisibleState<'_>, seed: u64) -> Self {
        let mut copy = Self { game: visible.game.clone(), state: visible.state.clone() };
        copy.blind(seed);
        copy
    }

    /// Like [`SimState::imagine`], in place of what this was.
    pub fn reimagine(&mut self, visible: VisibleState<'_>, seed: u64) {
        self.copy(visible);
        self.blind(seed);
    }

    fn blind(&mut self, seed: u64) {
        let game = &*self.game.0;
        if !game.secret_variables.is_empty() {
            self.state.world.variables.retain(|set| !game.secret_variables.contains(&set.variable));
        }
        self.state.reimagine(game, seed);
    }

    fn copy(&mut self, VisibleState { game, state }: VisibleState<'_>) {
        // Threads that all counted their references to one game would wait for each other.
        if !std::sync::Arc::ptr_eq(&self.game.0, &game.0) {
            self.game = game.clone();
        }
        self.state.clone_from(state);
    }

    #[inline]
    pub fn visible(&self) -> VisibleState<'_> {
        VisibleState { game: &self.game, state: &self.state }
    }

    pub fn inputs(&self, out: &mut Vec<Input>) {
        self.state.inputs(&self.game.0, out);
    }

    /// Plays an input, and returns `false` if it is refused. Nothing can be cancelled here, and a turn may take any
    /// number of inputs.
    pub fn apply(&mut self, input: Input) -> bool {
        let game = &*self.game.0;
        self.state.by_kind(
            input,
            #[inline(always)]
            |state, input| match state.check(game, input) {
                Ok(choice) if !matches!(input, Input::Cancel) => {
                    state.perform(game, input, choice, None);
                    true
                }
                _ => false,
            },
        )
    }

    /// From now on, turns start with no cards drawn. That saves time where only what the enemies do is of interest.
    pub fn skip_draws(&mut self) {
        self.state.world.progress.skips_draws = true;
    }

    /// Sets the health of each standing hero, given what it is and its maximum. Returns how much that adds.
    pub fn set_healths(&mut self, health: impl Fn(i64, i64) -> i64) -> i64 {
        let (game, world) = (&*self.game.0, &mut self.state.world);
        let hero_count = world.hero_count();
        let heroes = world.fighters.iter_mut().take(hero_count).filter(|hero| !hero.fallen);
        let pools = heroes.filter_map(|hero| hero.pools.get_mut(game.resource_index(game.health?)));
        pools.fold(0, |added: i64, pool| {
            let after = health(pool.now, pool.max).max(1);
            added.saturating_add(after.saturating_sub(std::mem::replace(&mut pool.now, after)))
        })
    }

    /// Starts the present fight again, with these cards and relics added and those cards gone, all without an event.
    pub fn rematch(&mut self, gifts: &[EntryNumber], gone: &[EntityId], seed: u64) {
        let (game, world) = (&*self.game.0, &mut self.state.world);
        let Some(encounter) = world.progress.encounter else { return };
        world.clear_fight(game);
        gone.iter().for_each(|card| world.remove(*card));
        for entry in gifts.iter().filter_map(|gift| gift.id_in(&self.game)) {
            let meant = game[entry].ware.and_then(|ware| ware.hero).map(|hero| hero.id());
            let own = world.heroes().map(|hero| hero.entity).find(|hero| Some(world[*hero].entry) == meant);
            let Some(hero) = own.or(world.first_standing_hero()) else { return };
            match game[entry].data {
                Data::Relic(_) => _ = relics::give(world, game, hero, entry),
                Data::Card(_) => {
                    let card = world.spawn(game, Entity { entry, owner: Some(hero), ..Entity::default() });
                    world.put(card, Pile::Deck);
                }
                _ => {}
            }
        }
        world.progress.encounter = Some(encounter);
        world.progress.phase = Phase::Arrive;
        self.state.machine.abandon();
        self.state.unpaid = None;
        self.state.dice.reseed(seed);
        self.state.resume(game, None);
    }
}

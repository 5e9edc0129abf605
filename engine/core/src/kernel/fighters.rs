//! Fighters entering and leaving a fight.

use super::statuses::add_stacks;
use crate::content::Renewal;
use crate::declare::Kinds;
use crate::declare::fields::{Amount, Per, section};
use crate::document::Section;
use crate::effects::{Env, EventKind, Exec, Landing};
use crate::world::{Class, Entities, EntityId, Pool, Side, Stream};

/// What of a fighter is set up: a hero's lasting things once, and the rest for each fight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lifespan {
    Run,
    Fight,
    Both,
}

impl Lifespan {
    fn covers(self, lasts_the_run: bool) -> bool {
        self == Self::Both || lasts_the_run == (self == Self::Run)
    }
}

/// Gives a fighter the resources and statuses that they start with.
pub fn prepare(cx: &mut Exec<'_>, fighter: EntityId, lifespan: Lifespan) {
    let game = cx.game;
    let Some(body) = game.body(cx.world[fighter].entry) else { return };

    for (resource, declared) in
        game.resource_ids().zip(&game.resources).filter(|(_, declared)| lifespan.covers(declared.is_kept()))
    {
        let given = body.resources.0.iter().find(|(given, _)| given.id() == resource).map(|(_, amount)| *amount);
        let max = match given {
            _ if game.health == Some(resource) => roll(cx, fighter, body.health).max(1),
            Some(amount) => roll(cx, fighter, amount).max(0),
            None => 0,
        };
        // The heroes' side has its turn before any enemy could test the Block that it starts with.
        let is_early = declared.each_turn == Renewal::Clear
            && cx.world.arena.is_none()
            && [cx.world.side(Some(fighter)), cx.world.progress.active_side] == [Side::Heroes; 2];
        if let Some(pool) = cx.world.pool_mut(game, fighter, resource) {
            // What builds up gets its first share when the first turn starts.
            let now = if declared.each_turn == Renewal::Add { 0 } else { max };
            let max = if declared.base_of_max().is_some() { 0 } else { max };
            let now = now.min(declared.ceiling(max));
            *pool = Pool { resource, now, max, early: if is_early { super::renewal::saturated(now) } else { 0 } };
        }
    }
    give_statuses(cx, fighter, &body.statuses, lifespan);
    // A battle looks for phases that are due as it looks for its end.
    cx.world.may_be_decided |= game.has_phases;
    if lifespan == Lifespan::Fight {
        for mutation in cx.world.belongings(fighter, Class::Mutation).collect::<Entities>() {
            if let Some(declared) = game.mutation(cx.world[mutation].entry) {
                give_statuses(cx, fighter, &declared.statuses, lifespan);
            }
        }
    }
}

pub(super) fn give_statuses(
    cx: &mut Exec<'_>,
    fighter: EntityId,
    statuses: &Per<section::Statuses, Amount>,
    lifespan: Lifespan,
) {
    for &(status, stacks) in &statuses.0 {
        if cx.game.status(status.id()).is_some_and(|status| lifespan.covers(status.lasting)) {
            let stacks = roll(cx, fighter, stacks);
            add_stacks(cx, fighter, status.id(), stacks, Some(fighter));
        }
    }
}

/// Reads one of the numbers that a fighter starts with.
pub fn roll(cx: &mut Exec<'_>, fighter: EntityId, amount: Amount) -> i64 {
    cx.read_as(Env::of(fighter, Some(fighter)), Stream::Spawns).number(amount).floor()
}

/// Gives a newcomer this starting and maximum health in place of the usual, if there is one.
pub fn set_health(cx: &mut Exec<'_>, fighter: EntityId, health: Option<i64>) {
    if let Some(health) = health
        && let Some(resource) = cx.game.health
        && let Some(pool) = cx.world.pool_mut(cx.game, fighter, resource)
    {
        pool.max = health.max(1);
        pool.now = pool.max;
    }
}

/// Moves someone who acts by themselves to a place in their side's line, counted from 1.
pub fn move_in_line(cx: &mut Exec<'_>, fighter: EntityId, place: i64) {
    // Each thing's row has to be found again.
    const THINGS_PER_STEP: usize = 16;
    if cx.machine.meter.spend(cx.world.entities.len() / THINGS_PER_STEP) {
        cx.world.move_in_line(fighter, usize::try_from(place.saturating_sub(1)).unwrap_or_default());
    }
}

pub static SUMMONED: EventKind =
    EventKind::new("summoned", "be summoned", "A fighter has joined in the middle of a fight.")
        .seen_by_source("summon", "summon someone")
        .with_source("the summoner")
        .of_newcomer(Kinds::STATUS)
        .only_to(Kinds::SELF_ACTING)
        .with_topic_in(Section::Enemies)
        .only_triggers();

pub static SPAWNED: EventKind =
    EventKind::new("spawned", "spawn", "An enemy appears in a room where enemies spawn, or is scattered in a cave.")
        .with_topic_in(Section::Enemies)
        .only_to(Kinds::FOE)
        .of_newcomer(Kinds::STATUS.union(Kinds::MUTATION))
        .only_triggers()
        .in_rooms();

pub static LEFT: EventKind = EventKind::new("left", "leave the fight", "A fighter flees or is removed, without dying.")
    .with_source("whoever caused it")
    .heard_by_fallen()
    .only_to(Kinds::SELF_ACTING)
    .with_origins(Kinds::BELONGINGS)
    .lands(|cx, event| {
        match event.subject.filter(|fighter| !cx.world.is_hero(*fighter) && cx.world.line.contains(fighter)) {
            Some(fighter) => {
                cx.world.remove(fighter);
                Landing::Happened
            }
            None => Landing::Nothing,
        }
    });

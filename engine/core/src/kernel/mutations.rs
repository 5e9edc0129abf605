//! Giving fighters mutations: for good, for a time, or by chance as they arrive.

use super::draws;
use super::fighters::{Lifespan, give_statuses, roll};
use crate::declare::RunParts;
use crate::declare::fields::{EntryId, ids};
use crate::document::Section;
use crate::effects::{Compiled, Env, Event, EventKind, Exec, Landing, ValueKind};
use crate::number::Number;
use crate::world::{Class, EntityId, Stream};

pub static MUTATED: EventKind = EventKind::new("mutated", "mutate", "A step gives a fighter a mutation.")
    .with_topic_in(Section::Mutations)
    .lands(|cx, event| {
        let Some((fighter, mutation)) = event.subject.zip(event.topic) else { return Landing::Nothing };
        if cx.world.is_fallen(fighter) || !is_open(cx, fighter, mutation) {
            return Landing::Nothing;
        }
        give(cx, fighter, mutation);
        Landing::Happened
    });

pub static CHANCE: ValueKind = ValueKind::standard(
    "mutation_chance",
    "the chance of mutated enemies",
    "How many in a hundred of an act's enemies arrive with a mutation.",
)
.of_heroes()
.during(RunParts::ARRIVAL.union(RunParts::ROOM));

impl Compiled {
    /// Whether a mutation's filter lets it be carried by those of this entry.
    pub(crate) fn may_carry(&self, bearer: EntryId, mutation: EntryId) -> bool {
        let has = |tag| self[bearer].tags.contains(&tag);
        self.mutation(mutation).is_some_and(|mutation| {
            (mutation.only_for.is_empty() || ids(&mutation.only_for).any(has)) && !ids(&mutation.never_for).any(has)
        })
    }
}

fn is_open(cx: &Exec<'_>, fighter: EntityId, mutation: EntryId) -> bool {
    cx.game.may_carry(cx.world[fighter].entry, mutation)
        && cx.world.belongings(fighter, Class::Mutation).all(|carried| cx.world[carried].entry != mutation)
}

/// Adds a mutation with no event, whatever its filter.
pub fn give(cx: &mut Exec<'_>, fighter: EntityId, entry: EntryId) {
    let game = cx.game;
    let Some(mutation) = game.mutation(entry).filter(|_| cx.has_room()) else { return };
    let carried = cx.world.equip(game, fighter, entry, Class::Mutation);
    cx.world.fit_body(game, fighter);
    let extra = roll(cx, fighter, mutation.extra_health);
    if let Some(health) = game.health.and_then(|health| cx.world.pool_mut(game, fighter, health)) {
        let before = health.max;
        health.now = health.now.saturating_add(extra).max(1);
        health.max = health.max.saturating_add(extra).max(1);
        cx.world[carried].added_health = health.max.saturating_sub(before);
    }
    // Between fights, the next one gives the statuses that do not last.
    let lifespan = if cx.world.is_in_fight() || cx.world.arena.is_some() { Lifespan::Both } else { Lifespan::Run };
    give_statuses(cx, fighter, &mutation.statuses, lifespan);
}

/// Gives a mutation for so many seconds of a room, and at most for this fight. Lending it again starts that time
/// afresh.
pub fn lend(cx: &mut Exec<'_>, fighter: EntityId, entry: EntryId, seconds: Number) {
    let carried =
        |cx: &Exec<'_>| cx.world.belongings(fighter, Class::Mutation).find(|carried| cx.world[*carried].entry == entry);
    let is_new = carried(cx).is_none();
    if is_new {
        give(cx, fighter, entry);
        cx.announce(Event::new(&MUTATED, fighter).with_topic(entry));
    }
    if let Some(mutation) = carried(cx).filter(|carried| is_new || cx.world[*carried].is_lent) {
        cx.world[mutation].is_lent = true;
        if let Some(arena) = &mut cx.world.arena {
            arena.expire(mutation, seconds);
        }
    }
}

pub fn draw(cx: &mut Exec<'_>, fighter: EntityId, stream: Stream) -> Option<EntryId> {
    let open: Vec<_> = cx.game.section(Section::Mutations).filter(|mutation| is_open(cx, fighter, *mutation)).collect();
    draws::draw(cx, stream, open)
}

/// Gives an arriving enemy a random mutation, as often as the act says.
#[inline(never)]
pub fn give_by_chance(cx: &mut Exec<'_>, enemy: EntityId) {
    let Some(act) = cx.world.journey.act.and_then(|act| cx.game.act(act)) else { return };
    let hero = cx.world.first_standing_hero();
    let mut reader = cx.read_as(Env::of(EntityId::GAME, hero), Stream::Spawns);
    let usual = reader.number(act.mutation_chance);
    let percent = reader.modified(usual, &[&CHANCE], &Event::new(&MUTATED, hero)).floor();
    let is_mutated = percent > 0 && (reader.roll(100) as i64) < percent;
    cx.count_uses(&CHANCE, &Event::new(&MUTATED, hero));
    if is_mutated && let Some(mutation) = draw(cx, enemy, Stream::Spawns) {
        give(cx, enemy, mutation);
    }
}

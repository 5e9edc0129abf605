//! Drawing entries at random: from an act's lists, and from pools.

use super::turns::TURN_START;
use crate::content::{Goods, Odds};
use crate::declare::fields::{Amount, EntryId, ids};
use crate::effects::{Env, Event, Exec, Reader, ValueKind};
use crate::number::Number;
use crate::world::{Class, EntityId, Stream};

/// Looking through this many entries of a pool counts as one step of work.
const ENTRIES_PER_STEP: usize = 16;

pub static WEIGHT: ValueKind = ValueKind::standard(
    "pool_weight",
    "the odds of being drawn",
    "The weight of a rarity, or of a card, relic, item, encounter or mutation, as one is drawn at random. \
     Narrow it with a tag.",
)
.of_heroes()
.tagged("entry that is drawn, or the rarity itself")
.without_uses();

/// `weight` after modifiers, for an entry or a rarity.
fn modified(cx: &mut Reader<'_>, weight: Amount, entry: EntryId) -> Number {
    let base = cx.number(weight);
    let about = Event::new(&TURN_START, cx.me()).with_topic(entry);
    cx.modified(base, &[&WEIGHT], &Event { tag: Some(entry), ..about })
}

/// The entries that can be drawn now, each with its weight.
fn weighed(
    cx: &mut Exec<'_>,
    hero: Option<EntityId>,
    entries: impl IntoIterator<Item = EntryId>,
) -> Vec<(EntryId, Number)> {
    let mut cx = cx.read_as(Env::of(EntityId::GAME, hero), Stream::Effects);
    let weighed = entries.into_iter().filter_map(|entry| {
        let Odds { weight, drawn_if } = cx.game[entry].odds?;
        let is_open = cx.spend(1) && drawn_if.is_none_or(|condition| cx.holds(condition));
        is_open.then(|| (entry, modified(&mut cx, weight, entry))).filter(|(_, weight)| *weight > Number::ZERO)
    });
    weighed.collect()
}

fn pick(cx: &mut Exec<'_>, stream: Stream, weighed: &[(EntryId, Number)]) -> Option<EntryId> {
    let weights: Vec<_> = weighed.iter().map(|(_, weight)| *weight).collect();
    cx.dice.pick(stream, &weights).map(|index| weighed[index].0)
}

/// One of the entries, by weight.
pub fn draw(cx: &mut Exec<'_>, stream: Stream, entries: impl IntoIterator<Item = EntryId>) -> Option<EntryId> {
    let weighed = weighed(cx, cx.world.first_standing_hero(), entries);
    pick(cx, stream, &weighed)
}

/// One of the entries, by weight. None comes twice until all that can have come.
pub fn draw_unseen(cx: &mut Exec<'_>, entries: impl IntoIterator<Item = EntryId>) -> Option<EntryId> {
    let mut open = weighed(cx, cx.world.first_standing_hero(), entries);
    let seen = &mut cx.world.journey.seen;
    if open.iter().all(|(entry, _)| seen.contains(entry)) {
        seen.retain(|seen| open.iter().all(|(entry, _)| entry != seen));
    }
    open.retain(|(entry, _)| !seen.contains(entry));
    pick(cx, Stream::Effects, &open).inspect(|entry| cx.world.journey.seen.push(*entry))
}

/// Up to `count` different things from a pool, for a hero. None of them is among `excluded`.
pub fn draw_from_pool(
    cx: &mut Exec<'_>,
    pool: EntryId,
    hero: EntityId,
    count: i64,
    excluded: &[EntryId],
) -> Vec<EntryId> {
    let game = cx.game;
    let world = &*cx.world;
    let Some(pool) = game.pool(pool) else { return Vec::new() };
    let weapons = world.belongings(hero, Class::Weapon).count();
    let has_all_weapons = game.settings.run.weapon_slots.is_some_and(|slots| weapons >= slots as usize);
    let is_wanted = |entry: EntryId| match world.rank_held(hero, entry) {
        0 => !(has_all_weapons && game.weapon(entry).is_some()),
        rank => rank < game.ranks(entry),
    };
    let is_held = |entry: &EntryId| {
        game[*entry].ware.is_some_and(|ware| ware.hero.is_none_or(|owner| owner.id() == world[hero].entry))
            && game.card(*entry).is_none_or(|card| card.part == (pool.holds == Goods::Parts))
            && ids(&pool.tags).all(|tag| game[*entry].tags.contains(&tag))
            && game[*entry].is_available(&world.journey.locked)
            && is_wanted(*entry)
            && !excluded.contains(entry)
    };
    let held: Vec<_> =
        pool.holds.sections().iter().flat_map(|section| game.section(*section)).filter(is_held).collect();
    let mut open = weighed(cx, Some(hero), held);
    let mut reader = cx.read_as(Env::of(EntityId::GAME, Some(hero)), Stream::Effects);
    let rarities =
        pool.rarities.0.iter().map(|(rarity, weight)| (rarity.id(), modified(&mut reader, *weight, rarity.id())));
    let mut rarities: Vec<_> = rarities.collect();
    let is_of = |entry: EntryId, rarity: EntryId| game[entry].tags.contains(&rarity);
    let mut draw_one = || {
        let mut among = open.clone();
        if !pool.rarities.0.is_empty() {
            rarities.retain(|(rarity, _)| open.iter().any(|(entry, _)| is_of(*entry, *rarity)));
            let rarity = pick(cx, Stream::Effects, &rarities)?;
            among.retain(|(entry, _)| is_of(*entry, rarity));
        }
        let drawn =
            pick(cx, Stream::Effects, &among).filter(|_| cx.machine.meter.spend(open.len() / ENTRIES_PER_STEP))?;
        open.retain(|(entry, _)| *entry != drawn);
        Some(drawn)
    };
    (0..count).map_while(|_| draw_one()).collect()
}

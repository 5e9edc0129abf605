//! What a fallen enemy is worth: points, and what it drops.

use super::rooms::lay_down;
use crate::declare::Kinds;
use crate::effects::{Env, Event, EventKind, Exec, Landing, ValueKind};
use crate::world::{Class, EntityId, Pickup, Side, Stream, millionths};

pub static SCORED: EventKind =
    EventKind::new("scored", "points are scored", "The score goes up, for a fallen enemy or by a step.")
        .impersonal()
        .with_amount()
        .with_origins(Kinds::BELONGINGS)
        .lands(|cx, event| {
            event.amount = cx.modify(event.amount.into(), &[&POINTS], event);
            cx.world.journey.score = cx.world.journey.score.saturating_add(event.amount);
            if event.amount > 0 { Landing::Happened } else { Landing::Nothing }
        });

pub static POINTS: ValueKind =
    ValueKind::standard("points", "points scored", "What is added to the score.").read_for(&SCORED);

pub fn score(cx: &mut Exec<'_>, points: i64, origin: Option<EntityId>) {
    if points > 0 {
        cx.raise_regardless(Event { origin, ..Event::new(&SCORED, None).with_amount(points) });
    }
}

/// Scores for an enemy of the heroes that has fallen, and rolls on its drop table.
#[inline(never)]
pub(super) fn drop_loot(cx: &mut Exec<'_>, fallen: EntityId) {
    let game = cx.game;
    let Some(enemy) = game.enemy(cx.world[fallen].entry).filter(|_| cx.world.side(Some(fallen)) == Side::Enemies)
    else {
        return;
    };
    let own = cx.read_as(Env::of(fallen, Some(fallen)), Stream::Effects).number(enemy.score);
    score(cx, cx.world.mutations(game, fallen).fold(own, |sum, mutation| sum + mutation.extra_score).floor(), None);

    let Some(table) = enemy.drops.or(game.settings.run.drops).and_then(|table| game.drop_table(table.id())) else {
        return;
    };
    let mutation = cx.world.belongings(fallen, Class::Mutation).last().map(|mutation| cx.world[mutation].entry);
    let mut comes_up = |percent| cx.dice.roll(Stream::Effects, 1_000_000) < millionths(percent);
    if !comes_up(table.mutant_chance.filter(|_| mutation.is_some()).unwrap_or(table.chance)) {
        return;
    }
    let (item, mutation) = match table.mutation_item.filter(|_| mutation.is_some() && comes_up(table.mutation_share)) {
        Some(item) => (Some(item), mutation),
        None => {
            let weights: Vec<_> = table.items.0.iter().map(|(_, weight)| *weight).collect();
            (cx.dice.pick(Stream::Effects, &weights).map(|row| table.items.0[row].0), None)
        }
    };
    let at = cx.world.body(fallen).map(|body| body.at.square());
    if let Some(item) = item {
        lay_down(cx, Pickup { entry: item.id(), mutation, ..Pickup::default() }, at);
    }
}

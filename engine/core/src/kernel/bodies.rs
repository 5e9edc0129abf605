//! What fighters do in a room by being there: their speed, touching, and being knocked back.

use super::damage::TARGETED;
use crate::content::MutationEntry;
use crate::declare::fields::Amount;
use crate::declare::{Kinds, RunParts};
use crate::effects::{Compiled, Env, Event, EventKind, Landing, Reader, ValueKind};
use crate::number::Number;
use crate::space::{Point, units};
use crate::world::{EntityId, Stream, World};

/// How long someone looks as if they were casting.
pub const ACTING_TICKS: u32 = 18;

pub static TOUCHED: EventKind = EventKind::new(
    "touched",
    "be touched by an opponent",
    "Two opponents touch in a room, or have for another second. Contact damage is dealt as this lands.",
)
.in_rooms()
.seen_by_source("touch", "touch an opponent")
.with_source("whoever touched")
.hostile()
.lands(|cx, event| {
    let Some(toucher) = event.source else { return Landing::Nothing };
    let env = Env { target: event.subject, ..Env::of(toucher, Some(toucher)) };
    let amount = contact(&mut cx.read_as(env, Stream::Effects), toucher).floor();
    if amount > 0 {
        cx.raise(Event { attack: true, ..Event::new(&TARGETED, event.subject).by(toucher).with_amount(amount) });
    }
    cx.count_uses(&CONTACT, &Event::new(&BUMPED, toucher));
    Landing::Happened
});

pub static BUMPED: EventKind =
    EventKind::new("bumped", "run into something", "A wall, a hole, a door or someone solid stops whoever is moving.")
        .only_triggers()
        .in_rooms();

pub static ADDRESSED: EventKind =
    EventKind::new("addressed", "be addressed", "The hero faces someone in a room, and presses the key to interact.")
        .with_source("the hero")
        .only_to(Kinds::SELF_ACTING)
        .only_triggers()
        .in_rooms();

pub static KNOCKED: EventKind = EventKind::new(
    "knocked_back",
    "be knocked back",
    "Someone is sent sliding across a room. The amount is how many cells.",
)
.in_rooms()
.with_amount()
.with_source("whoever caused it")
.with_origins(Kinds::BELONGINGS)
.lands(|cx, event| {
    let world = &mut *cx.world;
    let movement = cx.game.settings.arena.movement;
    let Some((fighter, body)) = event.subject.and_then(|fighter| Some((fighter, *world.body(fighter)?))) else {
        return Landing::Nothing;
    };
    let row = world[fighter].row as usize;
    let from = event.source.and_then(|source| world.body(source)).map(|source| source.at);
    // What flies pushes the way that it goes, and an area away from its middle.
    let shot = event.thing.and_then(|shot| world.shot(shot));
    let heading = shot.map(|shot| if shot.flight.is_flying() { shot.heading } else { body.at - shot.at });
    let Some(arena) = &mut world.arena else { return Landing::Nothing };

    let way = heading.or(from.map(|from| body.at - from)).filter(|way| *way != Point::ZERO).unwrap_or(-body.facing);
    let direction = if event.amount < 0 { -way } else { way };
    arena.space.shove(movement, row, direction, units(event.amount.saturating_abs().into()));
    if arena.space.bodies[row].goal == Some(body.at) { Landing::Nothing } else { Landing::Happened }
});

pub static DASHED: EventKind =
    EventKind::new("dashed", "dash", "Someone sets off on a dash or a leap.").only_triggers().in_rooms();

pub static MAGNET: ValueKind =
    ValueKind::standard("magnet", "pickup radius", "From how many cells away items fly to a hero.")
        .of_heroes()
        .during(RunParts::ROOM)
        .without_uses();

/// From how many cells away items fly to a hero. `cx` must read as that hero.
pub fn magnet(cx: &mut Reader<'_>, hero: EntityId) -> Number {
    let own = cx.game.body(cx.world[hero].entry).map(|body| body.build.magnet).unwrap_or_default();
    cx.modified(own, &[&MAGNET], &Event::new(&BUMPED, hero))
}

pub static SPEED: ValueKind =
    ValueKind::standard("speed", "speed", "How many cells a second someone moves in a room.").without_uses();

pub static CONTACT: ValueKind =
    ValueKind::standard("contact_damage", "contact damage", "What someone deals by touching an opponent in a room.");

/// One of a fighter's own numbers, with what their mutations add, after modifiers.
#[inline]
fn stat(
    cx: &mut Reader<'_>,
    fighter: EntityId,
    own: Option<Amount>,
    extra: fn(&MutationEntry) -> Number,
    value: &ValueKind,
) -> Number {
    let game = cx.game;
    let world = cx.world;
    let own = own.map(|own| cx.number(own)).unwrap_or_default();
    let base = world.mutations(game, fighter).fold(own, |sum, mutation| sum + extra(mutation));
    let modified =
        if cx.is_modified(&[value]) { cx.modified(base, &[value], &Event::new(&BUMPED, fighter)) } else { base };
    modified.max(Number::ZERO)
}

/// A fighter's speed, in cells a second. `cx` must read as that fighter.
pub fn speed(cx: &mut Reader<'_>, fighter: EntityId) -> Number {
    let own = cx.game.body(cx.world[fighter].entry).map(|body| body.build.speed);
    stat(cx, fighter, own, |mutation| mutation.extra_speed, &SPEED)
}

/// How many times in a hundred a chaser takes the right way.
pub fn accuracy(game: &Compiled, world: &World, fighter: EntityId) -> i64 {
    let own = game.enemy(world[fighter].entry).map_or(100, |enemy| i64::from(enemy.movement_ai.accuracy));
    world.mutations(game, fighter).fold(own, |sum, mutation| sum.saturating_add(mutation.extra_accuracy.floor()))
}

/// The damage that a fighter deals by touch. `cx` must read as that fighter.
pub fn contact(cx: &mut Reader<'_>, fighter: EntityId) -> Number {
    let own = cx.game.body(cx.world[fighter].entry).map(|body| body.build.contact);
    stat(cx, fighter, own, |mutation| mutation.extra_contact, &CONTACT)
}

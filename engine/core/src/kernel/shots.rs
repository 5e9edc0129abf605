//! Shooting: the values through which rules change any projectile, and what a projectile sets off.

use std::sync::Arc;

use crate::content::ShotMotion;
use crate::declare::fields::{EntryId, Steps};
use crate::declare::{Kinds, RunParts};
use crate::document::Section;
use crate::effects::{Env, Event, EventKind, Exec, Landing, Located, ValueKind};
use crate::number::Number;
use crate::space::{Angle, Point};
use crate::world::{Class, Entity, EntityId, Flight, Shot, ShotStat, StatChange};

pub static HIT: EventKind =
    EventKind::new("hit_by_shot", "be hit by {what}", "A projectile hits someone. Its steps run as this lands.")
        .seen_by_source("land_shot", "hit someone with {what}")
        .with_source("whoever shot it")
        .hostile()
        .with_projectile()
        .with_origins(Kinds::WEAPON)
        .during(RunParts::ROOM)
        .lands(|cx, event| {
            let Some((shot, declared)) =
                event.thing.and_then(|shot| Some((shot, cx.game.projectile(cx.world[shot].entry)?)))
            else {
                return Landing::Nothing;
            };
            run_steps(cx, shot, declared.program, event.source, event.subject);
            Landing::Happened
        });

pub static ENDED: EventKind = EventKind::new(
    "shot_ended",
    "have {what} come to its end",
    "Someone's projectile is used up, stopped or over. It is still where it ended.",
)
.with_projectile()
.with_origins(Kinds::WEAPON)
.during(RunParts::ROOM)
.only_triggers();

/// What the values below are read for.
static SHOOTING: EventKind = EventKind::new("shooting", "", "")
    .with_topic_in(Section::Projectiles)
    .with_origins(Kinds::WEAPON)
    .during(RunParts::ROOM);

const fn of_shots(id: &'static str, label: &'static str, help: &'static str) -> ValueKind {
    ValueKind::standard(id, label, help).read_for(&SHOOTING)
}

pub static COUNT: ValueKind =
    of_shots("shot_count", "shots at a time", "How many projectiles one step shoots. Offspring are left as they are.");
pub static ANGLE: ValueKind =
    of_shots("shot_angle", "shot angle", "The degrees by which shots are turned with the clock, as a rule 0.");

/// The values of a projectile's own numbers.
pub static STATS: [(ShotStat, ValueKind); 9] = [
    (ShotStat::Speed, of_shots("shot_speed", "shot speed", "How many cells a second a projectile flies.")),
    (ShotStat::Size, of_shots("shot_size", "shot size", "How many cells wide a projectile or an area is.")),
    (ShotStat::Range, of_shots("shot_range", "shot range", "How far a projectile flies, or a beam reaches.")),
    (
        ShotStat::Seconds,
        of_shots("shot_seconds", "shot duration", "The seconds of a projectile that lasts a set time."),
    ),
    (ShotStat::Pierce, of_shots("shot_pierce", "shot pierce", "How many opponents a shot passes through.")),
    (ShotStat::Bounces, of_shots("shot_bounces", "shot bounces", "How often a projectile comes back off a wall.")),
    (ShotStat::Jumps, of_shots("shot_jumps", "shot jumps", "How often a shot goes on from a hit to another opponent.")),
    (ShotStat::Homing, of_shots("shot_homing", "shot seeking", "Homing: the degrees a second by which shots turn.")),
    (ShotStat::Offset, of_shots("shot_offset", "shot origin", "How many cells ahead a projectile starts, or orbits.")),
];

/// Projectiles that one step shoots.
pub struct Volley {
    pub projectile: EntryId,
    pub count: i64,
    /// The whole degrees between each and the next.
    pub spread: i64,
    pub origin: Located,
    /// The way that the middle one goes, one cell long.
    pub heading: Point,
    /// The projectile that they come from.
    pub parent: Option<EntityId>,
}

/// The projectile whose steps are running, or that the rule's event is about.
pub fn in_question(cx: &mut Exec<'_>) -> Option<EntityId> {
    let things = [Some(cx.this()), cx.read().event().and_then(|event| event.thing)];
    things.into_iter().flatten().find(|thing| cx.world[*thing].class == Class::Projectile)
}

/// `base` after the modifiers of a value, which then count as used.
fn modified(cx: &mut Exec<'_>, base: Number, value: &ValueKind, about: &Event) -> Number {
    let number = cx.read().modified(base, &[value], about);
    cx.count_uses(value, about);
    number
}

/// Puts a volley into the room, as the shots of the fighter whose program is running.
pub fn launch(cx: &mut Exec<'_>, mut volley: Volley) {
    let (game, this) = (cx.game, cx.this());
    let Some(declared) = game.projectile(volley.projectile) else { return };
    let about = Event::new(&SHOOTING, cx.me()).with_topic(volley.projectile).with_origin(volley.parent.unwrap_or(this));
    if volley.parent.is_none() {
        let count = modified(cx, volley.count.into(), &COUNT, &about).floor();
        // A ring stays whole and even.
        if count != volley.count && volley.count.saturating_mul(volley.spread) >= 360 {
            volley.spread = (359 + count.max(1)) / count.max(1);
        }
        volley.count = count;
        volley.heading = Angle::of(modified(cx, Number::ZERO, &ANGLE, &about)).turn(volley.heading);
    }
    let changed = |(stat, value): &(ShotStat, ValueKind)| {
        let usual = stat.usual(declared)?;
        Some(StatChange { stat: *stat, value: modified(cx, usual, value, &about) }).filter(|it| it.value != usual)
    };
    let changes: Vec<_> = STATS.iter().filter_map(changed).collect();
    let flight = cx.world.arena.as_mut().and_then(|arena| arena.flights.of(game, volley.projectile, &changes));
    let Some(first) = flight.map(|flight| first_shot(cx, &volley, flight)) else { return };
    // A projectile remembers its weapon only for the rules that ask, since that is part of the state's hash.
    let launcher = volley.parent.unwrap_or(this);
    let weapon = cx.world.origins(launcher).find(|origin| cx.world[*origin].class == Class::Weapon);
    let entity = Entity {
        entry: volley.projectile,
        class: Class::Projectile,
        owner: cx.me(),
        source: weapon.filter(|weapon| game.is_sought(cx.world, *weapon)).or(cx.me()),
        stacks: cx.world.rank(this) - 1,
        ..Entity::default()
    };
    let Volley { count, spread, .. } = volley;
    // A whole ring has one that flies straight.
    let leftmost = if count.saturating_mul(spread) >= 360 { 0 } else { -spread * (count.max(1) - 1) / 2 };
    for index in 0..count {
        if !cx.has_room() {
            break;
        }
        let heading = volley.heading.turned(leftmost + spread * index);
        let at = volley.origin.at + heading.with_length(first.flight.offset);
        let shot =
            Shot { entity: cx.world.spawn(game, entity), at, heading, changes: changes.clone(), ..first.clone() };
        if let Some(arena) = &mut cx.world.arena {
            arena.shots.push(shot);
        }
    }
}

/// What all the shots of a volley start with.
fn first_shot(cx: &Exec<'_>, volley: &Volley, flight: Arc<Flight>) -> Shot {
    let (world, this) = (&*cx.world, cx.this());
    let parent = volley.parent.and_then(|parent| world.shot(parent));
    let stands_there = volley.origin.thing.filter(|thing| world[*thing].class == Class::Fighter);
    // A shot that comes from a hit does not hit the same one again at once.
    let spared = parent.and_then(|parent| parent.hits.last().copied()).filter(|_| flight.is_flying());
    let is_belonging = matches!(world[this].class, Class::Weapon | Class::Relic);
    Shot {
        side: world.side(cx.me()),
        range: flight.range,
        hits: spared.into_iter().collect(),
        unlisted_hits: -i32::from(spared.is_some()),
        generation: parent.map_or(0, |parent| parent.generation.saturating_add(1)),
        anchor: match flight.motion {
            ShotMotion::Flies | ShotMotion::Stays => None,
            ShotMotion::Returns => cx.me(),
            _ => stands_there.or(cx.me()),
        },
        credit: if is_belonging { Some(world[this].entry) } else { world.shot(this).and_then(|own| own.credit) },
        flight,
        ..Shot::default()
    }
}

/// Runs one of a projectile's own programs, for its shooter.
pub fn run_steps(cx: &mut Exec<'_>, shot: EntityId, steps: Steps, shooter: Option<EntityId>, target: Option<EntityId>) {
    // An action stops when its owner falls, but an arrow flies on.
    let own_action = shooter.is_some_and(|shooter| !cx.world.is_fallen(shooter));
    cx.call(steps, Env { own_action, ..Env::action(shot, shooter, target) }, Vec::new());
}

fn event_of(cx: &Exec<'_>, kind: &'static EventKind, subject: Option<EntityId>, shot: EntityId) -> Event {
    Event::new(kind, subject).with_thing(shot).with_origin(shot).with_topic(cx.world[shot].entry)
}

pub fn hit(cx: &mut Exec<'_>, shot: EntityId, target: EntityId) {
    cx.raise(event_of(cx, &HIT, Some(target), shot).by(cx.world[shot].owner));
}

/// Runs what a projectile does as it ends, and then tells the rules.
pub fn end(cx: &mut Exec<'_>, shot: EntityId) {
    let owner = cx.world[shot].owner;
    if let Some(declared) = cx.game.projectile(cx.world[shot].entry) {
        run_steps(cx, shot, declared.at_end, owner, None);
    }
    cx.raise(event_of(cx, &ENDED, owner, shot));
}

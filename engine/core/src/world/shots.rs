//! Projectiles and areas in a room, and the numbers that they fly by.
//!
//! A [`Shot`] is saved with only those of its numbers that modifiers have changed. Its [`Flight`] follows from these
//! and from its entry, so an edit of the entry reaches the shots that are under way.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Class, EntityId, Side, World, stored_enum, stored_struct};
use crate::content::{Aim, Passage, ProjectileEntry, Repeats, ShotForm, ShotMotion};
use crate::declare::fields::EntryId;
use crate::number::Number;
use crate::space::{Angle, CELL, Point, Terrain, Zone, ZoneShape, radius, units};
use crate::tables::Tables;
use crate::time::{Interval, TICKS_PER_SECOND, pace, ticks};

const LARGEST_AREA_RADIUS: i32 = 20 * CELL;
const LONGEST_JUMP: i32 = 20 * CELL;
/// A beam is tested for walls at points this far apart.
const BEAM_PROBE: i32 = CELL / 8;
const LONGEST_BEAM: i32 = 64 * CELL;

/// A projectile or an area.
#[derive(Clone, Debug, Default)]
pub struct Shot {
    pub entity: EntityId,
    /// The side of whoever shot it.
    pub side: Side,
    pub at: Point,
    /// Its direction, one cell long. In an orbit, it is the way from the middle to where it started.
    pub heading: Point,
    /// How far it has yet to fly, in [`CELL`]ths of a cell. At 0 it is spent.
    pub range: i32,
    /// The fighters whom it will not hit again for now.
    pub hits: SmallVec<[EntityId; 2]>,
    /// How many more hits it has made than `hits` lists. It is negative if it spares those whom its parent has hit.
    pub unlisted_hits: i32,
    pub changes: Vec<StatChange>,
    /// How many ticks it has lasted, if its flight [depends on that](Flight::is_timed).
    pub age: u32,
    /// 0 if a fighter shot it, and otherwise one more than that of the projectile which it came from.
    pub generation: u32,
    pub bounces: u32,
    pub jumps: u32,
    pub is_returning: bool,
    /// The fighter whom it goes along with, circles or returns to.
    pub anchor: Option<EntityId>,
    /// The fighter whom it seeks.
    pub target: Option<EntityId>,
    pub flight: Arc<Flight>,
    /// The weapon or the relic that it stems from. It is for statistics, and is not saved.
    pub credit: Option<EntryId>,
}

stored_struct!(Shot {
    "entity": entity,
    "side": side,
    "at": at,
    "heading": heading,
    "range": range,
    "hits": hits,
    "unlisted_hits": unlisted_hits,
    "changes": changes,
    "age": age,
    "generation": generation,
    "bounces": bounces,
    "jumps": jumps,
    "is_returning": is_returning,
    "anchor": anchor,
    "target": target,
});

/// One of a projectile's numbers that modifiers can change as it is shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ShotStat {
    #[default]
    Speed,
    Size,
    Range,
    Seconds,
    Pierce,
    Bounces,
    Jumps,
    Homing,
    Offset,
}

stored_enum!(ShotStat {
    Speed: ("speed", 0),
    Size: ("size", 1),
    Range: ("range", 2),
    Seconds: ("seconds", 3),
    Pierce: ("pierce", 4),
    Bounces: ("bounces", 5),
    Jumps: ("jumps", 6),
    Homing: ("homing", 7),
    Offset: ("offset", 8),
});

impl ShotStat {
    /// The number as the entry has it. Something that lasts no set time has no seconds to change.
    pub fn usual(self, entry: &ProjectileEntry) -> Option<Number> {
        Some(match self {
            Self::Speed => entry.speed,
            Self::Size => entry.size,
            Self::Range => entry.range,
            Self::Seconds => entry.seconds?,
            Self::Pierce => i64::from(entry.pierce).into(),
            Self::Bounces => i64::from(entry.bounces).into(),
            Self::Jumps => i64::from(entry.jumps).into(),
            Self::Homing => entry.homing,
            Self::Offset => entry.offset,
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StatChange {
    pub stat: ShotStat,
    pub value: Number,
}

stored_struct!(StatChange { "stat": stat, "value": value });

/// A projectile's numbers in ticks and in [`CELL`]ths of a cell.
#[derive(Debug, Default)]
pub struct Flight {
    pub form: ShotForm,
    pub motion: ShotMotion,
    pub repeats: Repeats,
    pub victims: Aim,
    pub passes_walls: bool,
    pub pace: i32,
    pub radius: i32,
    /// How wide an arc opens, in degrees.
    pub arc: u32,
    pub range: i32,
    pub offset: i32,
    /// The ticks for which it is only a mark.
    pub warning: u32,
    /// The ticks that it lasts after that.
    pub life: Option<u32>,
    pub pulse: Option<Interval>,
    /// How often its steps “On its way” run, if it has any.
    pub meanwhile: Option<Interval>,
    pub pierce: u32,
    pub bounces: u32,
    pub jumps: u32,
    pub jump_range: i32,
    /// The most that it turns toward its target in a tick.
    pub homing: Option<Angle>,
    /// What it turns by in each tick.
    pub spin: Option<Angle>,
    /// The degrees that it goes round in a tick of an orbit.
    pub orbit: Number,
    /// Its age matters. A plain shot's is not counted, so that it has no part in the hash.
    pub is_timed: bool,
}

/// The latest flight of each kind of projectile, which later ones with the same numbers share. It is not saved.
#[derive(Clone, Debug, Default)]
pub struct Flights(Vec<(EntryId, Vec<StatChange>, Arc<Flight>)>);

impl Flights {
    /// `None` if the entry is no projectile.
    pub fn of(&mut self, game: &Tables, projectile: EntryId, changes: &[StatChange]) -> Option<Arc<Flight>> {
        if let Some((.., flight)) = self.0.iter().find(|(entry, known, _)| *entry == projectile && known == changes) {
            return Some(flight.clone());
        }
        let flight = Arc::new(Flight::of(game, game.projectile(projectile)?, changes));
        self.0.retain(|(entry, ..)| *entry != projectile);
        self.0.push((projectile, changes.to_vec(), flight.clone()));
        Some(flight)
    }
}

impl Flight {
    fn of(game: &Tables, entry: &ProjectileEntry, changes: &[StatChange]) -> Self {
        let changed = |stat| changes.iter().find(|it| it.stat == stat).map(|it| it.value);
        let number = |stat: ShotStat| changed(stat).or(stat.usual(entry)).unwrap_or_default();
        let count = |stat| number(stat).floor().clamp(0, 1000) as u32;
        let tick = Number::from((1, i64::from(TICKS_PER_SECOND)));
        let per_tick = |rate: Number| (rate != Number::ZERO).then(|| Angle::of((rate * tick).min(180.into())));
        let haste = number(ShotStat::Speed).checked_div(entry.speed).unwrap_or(Number::ONE);
        let size = number(ShotStat::Size);
        let mut flight = Self {
            form: entry.form,
            motion: entry.motion,
            repeats: entry.repeats,
            victims: entry.victims,
            passes_walls: entry.passes_walls,
            pace: pace(number(ShotStat::Speed)).max(1),
            radius: match entry.form {
                ShotForm::Shot => radius(size),
                _ => (units(size) / 2).min(LARGEST_AREA_RADIUS),
            },
            arc: entry.arc,
            range: units(number(ShotStat::Range)).max(1),
            offset: units(number(ShotStat::Offset)).min(LONGEST_BEAM),
            warning: if entry.warning_seconds > Number::ZERO { ticks(entry.warning_seconds) } else { 0 },
            life: entry.seconds.map(|_| ticks(number(ShotStat::Seconds))),
            pulse: (entry.repeats == Repeats::Pulsing).then(|| Interval::of(entry.pulse_seconds)),
            meanwhile: (!game[entry.meanwhile].steps.is_empty()).then(|| Interval::of(entry.every_seconds)),
            pierce: count(ShotStat::Pierce),
            bounces: count(ShotStat::Bounces),
            jumps: count(ShotStat::Jumps),
            jump_range: units(entry.jump_range).min(LONGEST_JUMP),
            homing: per_tick(number(ShotStat::Homing).max(Number::ZERO)),
            spin: per_tick(entry.spin),
            orbit: (haste * tick * 360.into()).checked_div(entry.orbit_seconds).unwrap_or_default(),
            is_timed: false,
        };
        flight.is_timed = flight.warning > 0
            || flight.life.is_some()
            || flight.pulse.or(flight.meanwhile).is_some()
            || flight.homing.is_some()
            || flight.motion == ShotMotion::Orbits;
        flight
    }

    /// Whether it moves by itself.
    pub fn is_flying(&self) -> bool {
        matches!(self.motion, ShotMotion::Flies | ShotMotion::Returns)
    }
}

impl Shot {
    pub fn is_spent(&self) -> bool {
        self.range <= 0
    }

    /// Whether it is still only a mark.
    pub fn is_warning(&self) -> bool {
        self.age < self.flight.warning
    }

    /// How many times it has hit someone.
    pub fn hit_count(&self) -> i64 {
        self.hits.len() as i64 + i64::from(self.unlisted_hits)
    }

    /// Whether someone is among its `hits`. Those whom it still overlaps were hit last, so the search starts there.
    #[inline]
    pub fn spares(&self, fighter: EntityId) -> bool {
        self.hits.iter().rev().any(|hit| *hit == fighter)
    }

    /// Lets it hit again those of whom `is_spared` no longer holds.
    pub fn forget_hits(&mut self, is_spared: impl Fn(EntityId) -> bool) {
        let before = self.hits.len();
        self.hits.retain(|fighter| is_spared(*fighter));
        self.unlisted_hits = self.unlisted_hits.saturating_add((before - self.hits.len()) as i32);
    }

    /// The way that it points, one cell long. In an orbit, that is outward.
    pub fn direction(&self) -> Point {
        match self.flight.motion {
            ShotMotion::Orbits => Angle::of(self.flight.orbit * i64::from(self.age).into()).turn(self.heading),
            _ => self.heading,
        }
    }

    /// The ground that it covers.
    pub fn zone(&self, terrain: &Terrain) -> Zone {
        let Flight { form, radius, arc, range, passes_walls, .. } = *self.flight;
        let heading = self.direction();
        let shape = match form {
            ShotForm::Shot | ShotForm::Circle => ZoneShape::Circle { radius },
            ShotForm::Arc => ZoneShape::arc(radius, i64::from(arc).into()),
            ShotForm::Beam => {
                let length = range.min(LONGEST_BEAM);
                let is_wall = |along: &i32| {
                    !passes_walls && terrain.passage((self.at + heading.with_length(*along)).square()) == Passage::Wall
                };
                let cut = (0..length).step_by(BEAM_PROBE as usize).find(is_wall);
                ZoneShape::Strip { length: cut.unwrap_or(length), half_width: radius }
            }
        };
        Zone { at: self.at, heading, shape }
    }
}

impl World {
    fn place_of_shot(&self, shot: EntityId) -> Option<usize> {
        let shots = &self.arena.as_ref().filter(|_| self[shot].class == Class::Projectile)?.shots;
        shots.binary_search_by_key(&self[shot].acquired, |it| self[it.entity].acquired).ok()
    }

    /// The projectile that an entity is, until the end of the tick in which it is spent.
    pub fn shot(&self, shot: EntityId) -> Option<&Shot> {
        self.arena.as_ref()?.shots.get(self.place_of_shot(shot)?)
    }

    pub fn shot_mut(&mut self, shot: EntityId) -> Option<&mut Shot> {
        let place = self.place_of_shot(shot)?;
        self.arena.as_mut()?.shots.get_mut(place)
    }

    /// Where a projectile is and the way that it points. For anything else, those of the fighter who is or has it.
    pub fn pose(&self, thing: EntityId) -> Option<(Point, Point)> {
        if self[thing].class == Class::Projectile {
            return self.shot(thing).map(|shot| (shot.at, shot.direction()));
        }
        self.body(thing).map(|body| (body.at, body.facing))
    }
}

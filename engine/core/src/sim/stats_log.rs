//! The few happenings of a run that a study counts, with no words put to them.

use super::EntryNumber;
use crate::declare::fields::EntryId;
use crate::effects::{Event, Traced, Tracer};
use crate::kernel::{damage, play};
use crate::run::{Input, Refused, Run};
use crate::world::{Class, EntityId, Presence, Side, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// A card, relic, item or anything else but an enemy has come into play.
    Met(EntryNumber),
    /// `serial` tells this enemy from all others of the run.
    Arrived {
        serial: u32,
        enemy: EntryNumber,
        mutation: Option<EntryNumber>,
    },
    Played(EntryNumber),
    /// A card has dealt damage to an enemy, blocked or not.
    Struck {
        card: EntryNumber,
        amount: i64,
    },
    /// In a room, the enemy with this serial has lost health.
    Wounded {
        serial: u32,
        /// The weapon or the relic that has taken it, by itself or with a projectile.
        by: Option<EntryNumber>,
        amount: i64,
        has_fallen: bool,
    },
    /// A hero has lost health, perhaps to the enemy with this serial.
    Hurt {
        by: Option<u32>,
        amount: i64,
    },
}

#[derive(Debug, Default)]
pub struct StatsLog {
    tracer: Tracer,
    /// The serial number of the newest entity that has been told of.
    acquired: u32,
    /// By entity, the weapon or the relic that the projectile which last had that id stems from.
    credits: Vec<Option<EntryId>>,
}

impl StatsLog {
    /// Applies an input, and tells what came of it.
    pub fn apply(&mut self, run: &mut Run, input: Input, mut tell: impl FnMut(Note)) -> Result<(), Refused> {
        self.arrivals(&run.state.world, &mut tell);
        run.apply_traced(input, Some(&mut self.tracer))?;
        let world = &run.state.world;
        self.arrivals(world, &mut tell);
        for trace in self.tracer.traces.drain(..) {
            let Traced::Happened(event) = trace.what else { continue };
            note(world, &event).into_iter().for_each(&mut tell);
            if world.arena.is_some() {
                wounds(world, &self.credits, &event, &mut tell);
            }
        }
        Ok(())
    }

    fn arrivals(&mut self, world: &World, tell: &mut impl FnMut(Note)) {
        let known = std::mem::replace(&mut self.acquired, world.last_acquired());
        if known == self.acquired {
            return;
        }
        let shots = world.arena.iter().flat_map(|arena| arena.shots.iter().rev());
        for shot in shots.take_while(|shot| world[shot.entity].acquired > known) {
            self.credits.resize(self.credits.len().max(shot.entity.index() + 1), None);
            self.credits[shot.entity.index()] = shot.credit;
        }
        let things = world.entities.iter().enumerate();
        for (index, thing) in
            things.filter(|(_, it)| it.acquired > known && it.presence != Presence::Free && it.class != Class::Offer)
        {
            let (id, entry) = (EntityId::at(index), EntryNumber::of(thing.entry));
            tell(if thing.class == Class::Fighter && world.side(Some(id)) == Side::Enemies {
                let mutation = world.belongings(id, Class::Mutation).next().map(|it| EntryNumber::of(world[it].entry));
                Note::Arrived { serial: thing.acquired, enemy: entry, mutation }
            } else {
                Note::Met(entry)
            });
        }
    }
}

fn note(world: &World, event: &Event) -> Option<Note> {
    let card =
        || event.thing.filter(|card| world[*card].class == Class::Card).map(|it| EntryNumber::of(world[it].entry));
    let is_enemy = |id: &EntityId| world.side(Some(*id)) == Side::Enemies;
    match event.kind.key {
        key if key == play::PLAYED.key => card().map(Note::Played),
        key if key == damage::DAMAGED.key && event.subject.iter().any(is_enemy) => {
            card().map(|card| Note::Struck { card, amount: event.amount })
        }
        key if key == damage::HEALTH_LOST.key && world.is_hero(event.subject?) => {
            // What a poison does is the doing of whoever applied it.
            let applier =
                || world.entities.get(event.cause.this.index()).filter(|it| it.class == Class::Status)?.source;
            let by = event.source.filter(is_enemy).or_else(|| applier().filter(is_enemy));
            Some(Note::Hurt { by: by.map(|enemy| world[enemy].acquired), amount: event.lost })
        }
        _ => None,
    }
}

/// Tells of an enemy's loss of health in a room.
fn wounds(world: &World, credits: &[Option<EntryId>], event: &Event, tell: &mut impl FnMut(Note)) {
    let is_loss = event.kind.key == damage::HEALTH_LOST.key;
    let Some(enemy) = event.subject.filter(|it| is_loss && world.side(Some(*it)) == Side::Enemies) else { return };

    let credit = event.origin.and_then(|origin| match world[origin].class {
        Class::Projectile => *credits.get(origin.index())?,
        Class::Weapon | Class::Relic => Some(world[origin].entry),
        _ => None,
    });
    let (serial, has_fallen) = (world[enemy].acquired, world.is_fallen(enemy));
    tell(Note::Wounded { serial, by: credit.map(EntryNumber::of), amount: event.lost, has_fallen });
}

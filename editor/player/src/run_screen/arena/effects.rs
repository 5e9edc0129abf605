//! What makes a room feel alive and is no part of its rules: motion between ticks, and the moments for feedback.
//!
//! Real time has no typed events. So what has happened is read from the log's impacts, and from how the room differs
//! from one tick to the next.

use std::collections::HashMap;
use std::sync::Arc;

use egui::Vec2;
use roguewright_engine::internal::skin::Moment;
use roguewright_engine::view::{Appearance, ArenaView, CELL, Point, Side};
use roguewright_engine::{EntityId, Happening, Impact};

use super::lens::Lens;
use crate::feedback::{Anchor, Feedbacks, Occasion};
use crate::room::in_cells;
use crate::subject::Key;

/// A crowd can do more in one frame than could be shown, and only the last of it is.
const MOST_OCCASIONS: usize = 40;
/// The share of the way by which the camera's lead follows the hero's facing in each tick.
const HEADING_FOLLOWS: f32 = 0.035;

#[derive(Debug, Default)]
pub struct Effects {
    /// Each body and projectile as it was before the last tick.
    before: HashMap<EntityId, Thing>,
    tick_before: u32,
    was_cleared: bool,
    pickups_before: usize,
    /// The hero's facing, smoothed, before the last tick and after it.
    headings: [Vec2; 2],
    /// What has gone from the room, for as long as feedback plays at its place.
    gone: HashMap<EntityId, Thing>,
    occasions: Vec<Occasion>,
}

#[derive(Clone, Debug)]
struct Thing {
    at: Point,
    radius: i32,
    side: Side,
    is_shot: bool,
    /// It is a shot that fades by itself, with no feedback for its end.
    is_area: bool,
    appearance: Arc<Appearance>,
}

fn things(arena: &ArenaView) -> impl Iterator<Item = (EntityId, Thing)> {
    let thing = |at, radius, side, is_shot, appearance: &Arc<Appearance>| Thing {
        at,
        radius,
        side,
        is_shot,
        is_area: false,
        appearance: appearance.clone(),
    };
    let bodies = arena.bodies.iter().map(move |it| (it.id, thing(it.at, it.radius, it.side, false, &it.appearance)));
    let areas = arena
        .areas
        .iter()
        .map(move |it| (it.id, Thing { is_area: true, ..thing(it.at, 0, it.side, true, &it.appearance) }));
    bodies
        .chain(areas)
        .chain(arena.shots.iter().map(move |it| (it.id, thing(it.at, it.radius, it.side, true, &it.appearance))))
}

impl Thing {
    fn occasion(&self, moment: Moment, id: EntityId) -> Occasion {
        let occasion = Occasion::new(moment).to(id).about(&self.appearance.entry, &self.appearance.name);
        Occasion { is_friendly: self.side == Side::Heroes, ..occasion }
    }
}

impl Effects {
    /// Notes where everything is, to draw the motion from there. Call it before each tick.
    pub fn remember(&mut self, arena: &ArenaView) {
        self.before.clear();
        self.before.extend(things(arena));
        self.turn_toward(arena);
        (self.tick_before, self.was_cleared, self.pickups_before) = (arena.tick, arena.is_cleared, arena.pickups.len());
    }

    /// Finds what has happened in the tick that has just been played.
    pub fn add(&mut self, arena: &ArenaView, happened: &[Happening]) {
        if arena.tick < self.tick_before {
            *self = Self::default();
            return;
        }
        for (subject, impact) in happened
            .iter()
            .filter_map(|line| Some((line.subject?, &line.impacts)))
            .flat_map(|(subject, all)| all.iter().map(move |impact| (subject, impact)))
        {
            let (moment, amount) = match impact {
                Impact::Hurt { amount, .. } => (Moment::Hurt, amount),
                Impact::Healed { amount, .. } => (Moment::Healed, amount),
                Impact::Blocked { amount, .. } => (Moment::Blocked, amount),
                _ => continue,
            };
            self.occasions.extend(self.before.get(&subject).map(|thing| thing.occasion(moment, subject).by(*amount)));
        }

        let mut gone = std::mem::take(&mut self.before);
        for (id, thing) in things(arena) {
            match gone.remove(&id) {
                Some(before) => drop(self.before.insert(id, before)),
                None if thing.is_shot && thing.side == Side::Heroes => {
                    self.occasions.push(thing.occasion(Moment::Shot, id))
                }
                None => {}
            }
        }
        let ends = gone
            .iter()
            .filter(|(_, thing)| !thing.is_area)
            .map(|(id, thing)| thing.occasion(if thing.is_shot { Moment::Vanished } else { Moment::Fell }, *id));
        self.occasions.extend(ends);
        self.gone.extend(gone);

        let of_hero = |moment| arena.bodies.first().map(|hero| Occasion::new(moment).to(hero.id));
        self.occasions.extend(of_hero(Moment::Acquired).filter(|_| arena.pickups.len() < self.pickups_before));
        self.occasions.extend(of_hero(Moment::FightWon).filter(|_| arena.is_cleared && !self.was_cleared));
        self.occasions.drain(..self.occasions.len().saturating_sub(MOST_OCCASIONS));
    }

    pub fn note(&mut self, occasion: Occasion) {
        self.occasions.push(occasion);
    }

    pub fn take_occasions(&mut self) -> Vec<Occasion> {
        std::mem::take(&mut self.occasions)
    }

    /// Where something is drawn in cells, so far `between` the tick before and the last. A leap is not smoothed.
    pub fn place(&self, id: EntityId, at: Point, between: f32) -> Vec2 {
        let before = self.before.get(&id).map(|before| before.at).filter(|before| (*before - at).is_within(CELL));
        egui::lerp(in_cells(before.unwrap_or(at))..=in_cells(at), between)
    }

    /// Lets the heading follow the hero's facing for one tick.
    pub fn turn_toward(&mut self, arena: &ArenaView) {
        let facing = arena.bodies.first().map_or(Vec2::ZERO, |hero| in_cells(hero.facing).normalized());
        self.headings = [self.headings[1], egui::lerp(self.headings[1]..=facing, HEADING_FOLLOWS)];
    }

    /// The way that the hero has faced of late, up to a length of 1.
    pub fn heading(&self, between: f32) -> Vec2 {
        egui::lerp(self.headings[0]..=self.headings[1], between)
    }

    /// Says where the things were that have gone, since the view may have moved since.
    pub fn anchor_the_gone(&mut self, lens: &Lens, feedback: &mut Feedbacks) {
        self.gone.retain(|id, _| feedback.is_involved(Key::Thing(*id)));
        for (id, thing) in &self.gone {
            feedback.place(
                Key::Thing(*id),
                Anchor::at(lens.bounds(in_cells(thing.at), 2.0 * thing.radius as f32 / CELL as f32)),
            );
        }
    }
}

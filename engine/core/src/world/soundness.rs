//! What is true of every world between two inputs. A save that breaks any of it is refused, since play relies on it.

use super::*;
use crate::limits::{PARTY, ROOM_SIDE};
use crate::space::{Body, CELL, Point, Square};

/// The highest count that a save may hold. No run gets near it, and adding to it cannot overflow.
const MOST_COUNTED: u32 = i32::MAX as u32;
/// The farthest that anything is from the origin, in cells or stops.
const REACH: i32 = 8 * ROOM_SIDE as i32;

type Verdict = Result<(), &'static str>;

fn require(is_so: bool, flaw: &'static str) -> Verdict {
    if is_so { Ok(()) } else { Err(flaw) }
}

fn is_near(at: Square) -> bool {
    Square::default().steps_to(at) <= 2 * REACH as u32
}

fn is_direction(way: Point) -> bool {
    way.is_within(2 * CELL)
}

impl World {
    /// Names the first invariant that the world breaks. It reads only what is saved, so it also works before a loaded
    /// world is repaired.
    pub fn check_soundness(&self) -> Verdict {
        let game = self.entities.first();
        require(game.is_some_and(|it| it.class == Class::Setting && it.presence == Presence::Here), "it has no game")?;
        require((1..=self.fighters.len().min(PARTY)).contains(&self.hero_count()), "it has no hero")?;
        self.check_fighters()?;
        self.check_holdings()?;
        self.check_counts()?;
        self.journey.check_soundness()?;
        let mut offers = self.journey.all_scenes().flat_map(|scene| &scene.offers).filter_map(|offer| offer.thing);
        require(offers.all(|thing| self[thing].class == Class::Offer), "an offer is amiss")?;
        let mut asides = self.journey.all_scenes().flat_map(|scene| &scene.aside);
        require(asides.all(|aside| aside.fits(self)), "a room that waits is amiss")?;
        let Some(arena) = &self.arena else { return require(self.progress.phase != Phase::Arena, "it has no room") };
        let is_paused = self.journey.scenes.iter().any(|scene| scene.kind == SceneKind::Room && scene.aside.is_none());
        require(self.is_in_fight() != is_paused, "its room is in no fight")?;
        require(arena.space.bodies.len() == self.fighters.len(), "its fighters and their bodies do not match")?;
        let is_shot = |shot: &Shot| self[shot.entity].class == Class::Projectile;
        require(arena.shots.iter().all(is_shot), "something that is no projectile is in flight")?;
        require(arena.shots.is_sorted_by_key(|shot| self[shot.entity].acquired), "its projectiles are out of order")?;
        arena.check_soundness()
    }

    fn check_fighters(&self) -> Verdict {
        let mut is_seated = vec![false; self.entities.len()];
        for Fighter { entity: id, .. } in &self.fighters {
            let is_new = !std::mem::replace(&mut is_seated[id.index()], true);
            require(is_new && self[*id].class == Class::Fighter && self[*id].owner == Some(*id), "a fighter is amiss")?;
        }
        let is_here = |id: &EntityId| self[*id].presence == Presence::Here;
        let present = self.fighters.iter().map(|fighter| fighter.entity).filter(is_here);
        require(present.eq(self.line.iter().copied()), "the line of fighters is out of order")?;
        require(self.standing().all(|fighter| is_here(&fighter.entity)), "a fighter who is gone still stands")
    }

    /// Each card, status and belonging is listed once, by its owner.
    fn check_holdings(&self) -> Verdict {
        let mut is_listed = vec![false; self.entities.len()];
        let mut list = |things: &[EntityId], owner, fits: &dyn Fn(&Entity) -> bool, flaw| {
            let is_sound = |id: &EntityId| {
                let thing = &self[*id];
                let is_new = !std::mem::replace(&mut is_listed[id.index()], true);
                is_new && thing.presence == Presence::Here && thing.owner == Some(owner) && fits(thing)
            };
            require(things.iter().all(is_sound), flaw)
        };
        for (hero, piles) in self.fighters.iter().zip(&self.piles) {
            for pile in Pile::BUILT_IN.into_iter().chain([Pile::Aside, Pile::Stored]) {
                let fits = |card: &Entity| card.class == Class::Card && card.pile == Some(pile);
                list(&piles[pile], hero.entity, &fits, "a card is in the wrong pile")?;
            }
        }
        for fighter in &self.fighters {
            list(&fighter.statuses, fighter.entity, &|it| it.class == Class::Status, "a status is amiss")?;
            list(&fighter.relics, fighter.entity, &|it| it.class == Class::Relic, "a relic is amiss")?;
            let is_belonging = |it: &Entity| matches!(it.class, Class::Item | Class::Mutation | Class::Weapon);
            list(&fighter.belongings, fighter.entity, &is_belonging, "a belonging is amiss")?;
        }
        let is_placed = |(thing, is_listed): (&Entity, &bool)| thing.pile.is_none() || *is_listed;
        require(self.entities.iter().zip(&is_listed).all(is_placed), "a card is missing from its pile")
    }

    fn check_counts(&self) -> Verdict {
        let progress = &self.progress;
        let journey = &self.journey;
        let of_run = [progress.fights, progress.hero_turns, progress.cards_played, progress.ticks, journey.floor];
        let of_fight = [progress.round, progress.turn, progress.inputs_this_turn, progress.extra_turns];
        let of_act = [journey.act_number, journey.floors_cleared, journey.fights_here];
        let of_moves =
            self.fighters.iter().flat_map(|it| [it.move_state.streak, it.move_state.cursor, it.move_state.turns]);
        let of_uses = self.uses.iter().map(|uses| uses.count);
        let mut counts = of_run.into_iter().chain(of_fight).chain(of_act).chain(of_moves).chain(of_uses);
        require(counts.all(|count| count <= MOST_COUNTED), "a count is out of range")
    }
}

impl Journey {
    fn check_soundness(&self) -> Verdict {
        let stops = self.map.as_ref().map_or(&[][..], |map| &map.stops);
        let is_stop = |stop: &u32| (*stop as usize) < stops.len();
        let is_sound = |stop: &Stop| {
            (1..=REACH as u32).contains(&stop.floor) && stop.column <= REACH as u32 && stop.next.iter().all(is_stop)
        };
        require(stops.iter().all(is_sound) && stops.is_sorted_by_key(|stop| stop.floor), "its map is amiss")?;
        require(self.map.is_none() || self.trail.iter().all(is_stop), "its way leaves the map")?;
        self.all_scenes().flat_map(|scene| &scene.dungeon).try_for_each(|dungeon| dungeon.check_soundness())
    }
}

impl Dungeon {
    fn check_soundness(&self) -> Verdict {
        require(self.chamber().is_some() && self.ticks <= MOST_COUNTED, "its dungeon is amiss")?;
        let is_sound = |chamber: &Chamber| {
            let places = chamber.pickups.iter().map(|it| it.at).chain(chamber.stored_fighters.iter().map(|it| it.at));
            is_near(chamber.at)
                && places.chain(self.entrance).all(|at| is_near(at.square()))
                && chamber.stored_fighters.iter().all(|stored| is_direction(stored.facing))
        };
        require(self.chambers.iter().all(is_sound), "something is far outside its room")
    }
}

impl Arena {
    fn check_soundness(&self) -> Verdict {
        let is_placed = |at: Point, way| is_near(at.square()) && is_direction(way);
        let is_body = |it: &Body| {
            is_placed(it.at, it.facing)
                && it.goal.is_none_or(|goal| is_near(goal.square()))
                && [it.kept_distance, it.dash_pace].iter().all(|length| (0..=REACH * CELL).contains(length))
        };
        let is_shot = |it: &Shot| {
            is_placed(it.at, it.heading)
                && it.range.unsigned_abs() <= (REACH * CELL) as u32
                && [it.age, it.generation, it.bounces, it.jumps].iter().all(|count| *count <= MOST_COUNTED)
        };
        require(
            self.space.bodies.iter().all(is_body) && self.shots.iter().all(is_shot),
            "something is far outside its room",
        )?;
        require(self.tick.max(self.barred_at) <= MOST_COUNTED, "a count is out of range")?;
        self.dungeon.check_soundness()
    }
}

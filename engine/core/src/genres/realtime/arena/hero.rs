//! What the player's controls make the hero do in one tick.

use super::Controls;
use super::tick::{Tick, standing};
use crate::content::{Movement, Occasion};
use crate::kernel::weapons::has_own_timer;
use crate::space::{CELL, Point};
use crate::world::{Class, Pickup, Task};

/// A press of fire that comes up to this many ticks too early is kept.
const EARLY_TICKS: u32 = 20;
/// How near the hero has to come to pick something up, and how near the cell ahead someone has to be to be addressed.
/// It is over half a cell, to cover the sides of one, and under a whole one, to leave out the next.
const REACH: i32 = CELL * 3 / 5;

/// How far an item flies toward the hero in a tick, which is 15 cells a second.
const MAGNET_PACE: i32 = CELL / 4;

impl Tick<'_> {
    /// The way that the hero wants to go. Cell by cell, a tap that comes during a step is kept until that is over.
    pub(super) fn hero_direction(&mut self, row: usize, controls: Controls) -> Point {
        let walk = Point::of_stick(controls.walk);
        self.arena.steering = walk;
        let input = &mut self.arena.input;
        if std::mem::replace(&mut input.walk, walk.compass()) != walk.compass() {
            input.next_step = walk.compass().or(input.next_step);
        }
        let tap = input.next_step.take_if(|_| self.arena.space.bodies[row].goal.is_none());
        tap.filter(|_| self.game.settings.arena.movement == Movement::Cells).map_or(walk, Point::from)
    }

    /// Turns the hero to their aim, and notes what they pick up and what the buttons ask for.
    pub(super) fn note_buttons(&mut self, row: usize, controls: Controls) {
        let hero = self.world.fighters[row].entity;
        self.note_slots(hero, controls.slots);
        let arena = &mut *self.arena;
        let settings = &self.game.settings.arena;
        let held_before = std::mem::replace(&mut arena.input.buttons, Controls { slots: 0, ..controls }.buttons());
        let pressed = Controls::default().with_buttons(controls.buttons() & !held_before);
        let aim = Point::of_stick(controls.aim);
        let body = &mut arena.space.bodies[row];
        match (aim.compass(), settings.movement) {
            (None, _) => {}
            (Some(way), Movement::Cells) => body.facing = way.into(),
            (Some(_), Movement::Free) => body.facing = aim.with_length(CELL),
        }
        let (at, ahead) = (body.at, body.at + body.facing);

        let pickups = arena.dungeon.chamber().into_iter().flat_map(|chamber| &chamber.pickups);
        let in_reach = pickups.filter(|pickup| (pickup.at - at).is_within(REACH));
        arena.agenda.extend(in_reach.map(|pickup| Task::Collect(hero, *pickup)));
        if pressed.interact {
            let near = standing(self.world, &arena.space.bodies)
                .filter(|(other, _, body)| *other != row && (body.at - ahead).is_within(REACH + body.radius / 2));
            let nearest = near.min_by_key(|(.., body)| (body.at - ahead).length_squared());
            arena.agenda.extend(nearest.map(|(_, other, _)| Task::Address(other.entity, hero)));
        }
        if pressed.switch {
            arena.agenda.push_back(Task::Switch(hero));
        }
        if pressed.ability {
            arena.agenda.push_back(Task::Ability(hero));
        }
        let ready_at = arena.timers[row].ready_at;
        arena.input.fires_next |= pressed.fire && ready_at <= arena.tick + EARLY_TICKS;
        if ready_at <= arena.tick
            && (std::mem::take(&mut arena.input.fires_next) || controls.fire || settings.auto_fire)
        {
            arena.agenda.push_back(Task::Fire(hero));
        }
        for weapon in self.world.belongings(hero, Class::Weapon) {
            if has_own_timer(self.game, self.world, weapon) && arena.wait_of(self.world[weapon].acquired, None) == 0 {
                arena.agenda.push_back(Task::FireOwn(hero, weapon));
            }
        }
    }

    /// Moves the items that lie within `reach` of the hero toward them.
    pub(super) fn draw_pickups(&mut self, hero: Point, reach: i32) {
        let is_light = |pickup: &Pickup| {
            let item = self.game.item(pickup.entry);
            pickup.currency.is_none() && item.is_some_and(|item| item.usable == Occasion::AtOnce && !item.heavy)
        };
        for pickup in self.arena.dungeon.chamber_mut().into_iter().flat_map(|chamber| &mut chamber.pickups) {
            let gap = hero - pickup.at;
            if gap.is_within(reach) && is_light(pickup) {
                pickup.at = pickup.at + gap.with_length(MAGNET_PACE.min(gap.length()));
            }
        }
    }
}

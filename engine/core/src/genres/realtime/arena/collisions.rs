//! The opponents who touch in one tick.

use super::tick::{Tick, standing};
use crate::time::TICKS_PER_SECOND;
use crate::world::{Arena, Side, Task, Touch};

/// Two who stay in touch count as touching again after so many ticks.
const TOUCH_INTERVAL: u32 = TICKS_PER_SECOND;

impl Tick<'_> {
    pub(super) fn note_touches(&mut self) {
        let Arena { space, touches, agenda, tick, .. } = &mut *self.arena;
        touches.retain(|touch| touch.until > *tick);
        for (_, friend, body) in standing(self.world, &space.bodies)
            .filter(|(_, fighter, body)| fighter.side == Side::Heroes && !body.is_untouchable)
        {
            let met = space
                .overlapping(body.at, body.radius)
                .filter(|row| !space.bodies[*row].is_untouchable)
                .map(|row| &self.world.fighters[row]);
            for enemy in met.filter(|other| other.side == Side::Enemies && !other.fallen) {
                let (friend, enemy) = (friend.entity, enemy.entity);
                if !touches.iter().any(|touch| (touch.friend, touch.enemy) == (friend, enemy)) {
                    touches.push(Touch { friend, enemy, until: tick.saturating_add(TOUCH_INTERVAL) });
                    agenda.extend([Task::Touch(friend, enemy), Task::Touch(enemy, friend)]);
                }
            }
        }
    }
}

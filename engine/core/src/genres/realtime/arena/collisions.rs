//! The opponents who touch in one tick.

use super::targets::{Target, Targets};
use super::tick::Tick;
use crate::time::TICKS_PER_SECOND;
use crate::world::{Arena, Side, Task, Touch};

/// Two who stay in touch count as touching again after so many ticks.
const TOUCH_INTERVAL: u32 = TICKS_PER_SECOND;

impl Tick<'_> {
    pub(super) fn note_touches(&mut self, targets: &Targets) {
        let Arena { space, touches, agenda, tick, .. } = &mut *self.arena;
        touches.retain(|touch| touch.until > *tick);
        let is_of = |side: Side, it: &Target| it.side == side && it.is_standing && !it.is_untouchable;
        for (friend, body) in targets.iter().zip(&space.bodies).filter(|(it, _)| is_of(Side::Heroes, it)) {
            let met = space.overlapping(body.at, body.radius).map(|row| &targets[row]);
            for enemy in met.filter(|other| is_of(Side::Enemies, other)) {
                let (friend, enemy) = (friend.entity, enemy.entity);
                if !touches.iter().any(|touch| (touch.friend, touch.enemy) == (friend, enemy)) {
                    touches.push(Touch { friend, enemy, until: tick.saturating_add(TOUCH_INTERVAL) });
                    agenda.extend([Task::Touch(friend, enemy), Task::Touch(enemy, friend)]);
                }
            }
        }
    }
}

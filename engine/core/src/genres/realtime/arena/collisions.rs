//! The opponents who touch in one tick.

use super::roster::{Member, Roster};
use super::tick::Tick;
use crate::time::TICKS_PER_SECOND;
use crate::world::{Arena, Side, Task, Touch};

/// Two who stay in touch count as touching again after so many ticks.
const TOUCH_INTERVAL: u32 = TICKS_PER_SECOND;

impl Tick<'_> {
    pub(super) fn note_touches(&mut self, roster: &Roster) {
        let Arena { space, touches, agenda, tick, .. } = &mut *self.arena;
        touches.retain(|touch| touch.until > *tick);
        let is_of = |side: Side, it: &Member| it.side == side && it.is_standing && !it.is_untouchable;
        for (friend, body) in roster.iter().zip(&space.bodies).filter(|(it, _)| is_of(Side::Heroes, it)) {
            space.each_overlapping(body.at, body.radius, |row| {
                let (friend, enemy) = (friend.entity, roster[row].entity);
                let is_known = |touch: &Touch| (touch.friend, touch.enemy) == (friend, enemy);
                if is_of(Side::Enemies, &roster[row]) && !touches.iter().any(is_known) {
                    touches.push(Touch { friend, enemy, until: tick.saturating_add(TOUCH_INTERVAL) });
                    agenda.extend([Task::Touch(friend, enemy), Task::Touch(enemy, friend)]);
                }
            });
        }
    }
}

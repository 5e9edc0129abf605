//! What meets what in one tick: projectiles and their victims, and opponents who touch.

use super::tick::{Tick, standing};
use crate::content::Passage;
use crate::space::radius;
use crate::time::{TICKS_PER_SECOND, pace};
use crate::world::{Arena, Side, Task, Touch};

/// Two who stay in touch count as touching again after so many ticks.
const TOUCH_INTERVAL: u32 = TICKS_PER_SECOND;

impl Tick<'_> {
    /// Moves each projectile, and notes the first opponent whom it meets and has not hit yet.
    pub(super) fn move_shots(&mut self) {
        let Arena { shots, space, agenda, .. } = &mut *self.arena;
        for shot in shots {
            let Some(projectile) = self.game.projectile(self.world[shot.entity].entry) else {
                shot.range = 0;
                continue;
            };
            let step = pace(projectile.speed).max(1);
            shot.at = shot.at + shot.heading.with_length(step);
            shot.range = shot.range.saturating_sub(step).max(0);
            let mut met = space.overlapping(shot.at, radius(projectile.size)).map(|row| &self.world.fighters[row]);
            let victim = met
                .find(|fighter| fighter.side != shot.side && !fighter.fallen && !shot.hits.contains(&fighter.entity));
            if let Some(victim) = victim {
                shot.hits.push(victim.entity);
                agenda.push_back(Task::Hit(shot.entity, victim.entity));
            }
            if shot.hits.len() > projectile.pierce as usize || space.terrain.passage(shot.at.square()) == Passage::Wall
            {
                shot.range = 0;
            }
        }
    }

    pub(super) fn note_touches(&mut self) {
        let Arena { space, touches, agenda, tick, .. } = &mut *self.arena;
        touches.retain(|touch| touch.until > *tick);
        for (_, friend, body) in
            standing(self.world, &space.bodies).filter(|(_, fighter, _)| fighter.side == Side::Heroes)
        {
            let met = space.overlapping(body.at, body.radius).map(|row| &self.world.fighters[row]);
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

//! The first part of a tick: everything moves, and what comes of that is put on the agenda.

use super::Controls;
use super::roster::Roster;
use crate::effects::{Compiled, Env, Exec};
use crate::kernel::bodies;
use crate::space::{Body, Point, units};
use crate::time::{Interval, TICKS_PER_SECOND};
use crate::world::{Arena, Dice, Fighter, Moment, Runaway, Stream, Task, TurnStage, World};

/// What a tick works on while no rule runs. The arena is out of the world, so that it can change while that is read.
pub(super) struct Tick<'a> {
    pub game: &'a Compiled,
    pub world: &'a World,
    pub dice: &'a mut Dice,
    pub arena: &'a mut Arena,
}

/// Moves time on by one tick, and fills the agenda that `run_next_task` then works through.
pub fn tick(cx: &mut Exec<'_>, controls: Controls) {
    let game = cx.game;
    cx.world.progress.inputs_this_turn = 0;
    cx.world.progress.ticks = cx.world.progress.ticks.saturating_add(1);
    cx.world.pass_moment(Moment::Tick, None);
    let mut roster = Roster::of(cx, controls.sprint);
    let magnet = magnet(cx);
    let Some(mut arena) = cx.world.arena.take() else { return };
    arena.tick = arena.tick.saturating_add(1);
    arena.dungeon.ticks = arena.dungeon.ticks.saturating_add(1);
    let is_overdue = arena.dungeon.ticks / TICKS_PER_SECOND >= game.settings.limits.seconds_per_level;

    let mut tick = Tick { game, world: cx.world, dice: cx.dice, arena: &mut arena };
    if let Some((hero, reach)) = magnet {
        tick.draw_pickups(hero, reach);
    }
    tick.move_bodies(controls, &mut roster);
    tick.move_shots(&roster);
    tick.note_touches(&roster);
    tick.note_timers(&roster);
    cx.world.arena = Some(arena);
    if is_overdue {
        cx.stall(Runaway::Seconds);
    }
}

/// Where the hero is, and from how far items fly to them, if they do at all.
fn magnet(cx: &mut Exec<'_>) -> Option<(Point, i32)> {
    let (hero, at) = cx.world.fighters_in_room().next().map(|(hero, body)| (hero.entity, body.at))?;
    cx.machine.refill_meter(cx.game);
    let reach = units(bodies::magnet(&mut cx.read_as(Env::of(hero, Some(hero)), Stream::Moves), hero));
    (reach > 0).then_some((at, reach))
}

/// The fighters who are in the room and have not fallen, each with their row and body.
pub(super) fn standing<'a>(
    world: &'a World,
    bodies: &'a [Body],
) -> impl Iterator<Item = (usize, &'a Fighter, &'a Body)> {
    let all = world.fighters.iter().zip(bodies).enumerate().map(|(row, (fighter, body))| (row, fighter, body));
    all.filter(|(_, fighter, body)| body.is_present && !fighter.fallen)
}

impl Tick<'_> {
    /// Notes the spawns, moves, expiries and turns that are due.
    fn note_timers(&mut self, roster: &Roster) {
        let Arena { dungeon, timers, expiries, agenda, tick, .. } = &mut *self.arena;
        let uncleared = dungeon.chamber().filter(|chamber| !chamber.is_cleared);
        if let Some(room) = uncleared.and_then(|chamber| self.game.room(chamber.room)) {
            let due = room.spawners.iter().filter(|(_, interval)| interval.is_due(*tick));
            agenda.extend(due.map(|(enemy, _)| Task::Spawn(*enemy)));
            let waves = room.entry.waves.iter().enumerate().filter(|(_, wave)| wave.is_due(*tick));
            agenda.extend(waves.map(|(index, _)| Task::Wave(index)));
        }
        let standing = || roster.iter().filter(|member| member.is_standing);
        let all = timers.iter().zip(roster.iter()).skip(self.world.hero_count());
        let ready = all.filter(|(timers, member)| timers.ready_at <= *tick && member.is_standing);
        agenda.extend(ready.map(|(_, member)| Task::Think(member.entity)));
        agenda.extend(expiries.extract_if(.., |expiry| expiry.at <= *tick).map(|expiry| Task::Expire(expiry.status)));
        if Interval::of(self.game.settings.arena.turn_seconds).is_due(*tick) {
            // Everyone's turn lasts the whole round, so all end together and the next all start together.
            let everyone = |stage| standing().map(move |member| Task::Turn(member.entity, stage));
            agenda.extend(everyone(TurnStage::End));
            agenda.extend([Task::EndRound, Task::StartRound]);
            agenda.extend(everyone(TurnStage::Renew));
            for (timers, member) in timers.iter_mut().zip(roster.iter()) {
                timers.awaits_turn = member.is_standing;
            }
        }
        agenda.push_back(Task::Review);
    }
}

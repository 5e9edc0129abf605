//! The end of every tick: whether the room is lost or cleared, and what follows from that.

use super::pausing::pause;
use super::placing::embody;
use super::rooms::withdraw;
use crate::content::DoorState;
use crate::effects::{Env, Event, Exec};
use crate::kernel::{levels, phases, rooms as events, runs, turns};
use crate::space::{Door, Point};
use crate::world::{EntityId, Phase, Stream, Task};

/// Ends the run if the heroes have lost, and otherwise clears the room if its challenge has been met.
pub fn review(cx: &mut Exec<'_>) {
    clear_away(cx);
    let is_lost = cx.world.progress.verdict == Some(false);
    let (Some(chamber), Some(hero), false) = (cx.world.chamber(), cx.world.first_standing_hero(), is_lost) else {
        if let Some(arena) = &mut cx.world.arena {
            arena.agenda.clear();
        }
        cx.world.progress.verdict = Some(false);
        cx.world.progress.phase = Phase::Ending;
        return;
    };
    let room = chamber.room;
    let is_fought = chamber.is_fought;
    let is_cleared = chamber.is_cleared;
    if levels::gain_due(cx) {
        // There may be enough for another.
        return cx.world.arena.iter_mut().for_each(|arena| arena.agenda.push_front(Task::Review));
    }
    if let Some(arena) = &mut cx.world.arena {
        arena.agenda.push_front(Task::Conclude);
    }
    phases::begin_due(cx);
    if is_cleared {
        return;
    }
    let is_survived = super::spawners::ticks_left(cx.game, cx.world) == Some(0);
    let is_won_otherwise = is_survived || cx.world.progress.verdict.is_some();
    if !is_won_otherwise
        && let Some(challenge) = cx.game.room(room).map(|room| room.entry.challenge)
        && !cx.read_as(Env::of(EntityId::GAME, Some(hero)), Stream::Effects).holds(challenge)
    {
        return;
    }
    if let Some(chamber) = cx.world.chamber_mut() {
        chamber.is_cleared = true;
    }
    cx.world.journey.floors_cleared =
        cx.world.journey.floors_cleared.saturating_add(cx.world.journey.map.is_none().into());
    cx.raise(Event::new(&events::CLEARED, None).with_topic(room));
    if is_fought {
        cx.raise(Event::new(&turns::FIGHT_WON, None));
    }
}

/// Takes away spent projectiles and the fallen. If the hero has fallen, the next of the party takes their place.
fn clear_away(cx: &mut Exec<'_>) {
    let heroes = cx.world.hero_count();
    let Some(arena) = &mut cx.world.arena else { return };
    (arena.steering, arena.charge) = (Point::ZERO, 0);
    let mut gone: Vec<_> = arena.shots.extract_if(.., |shot| shot.is_spent()).map(|shot| shot.entity).collect();
    let mut vacant = None;
    let is_anyone_left = cx.world.fighters[..heroes].iter().any(|hero| !hero.fallen);
    // Each fall sets that flag, so most ticks need not go through the fighters.
    let searched = if std::mem::take(&mut cx.world.may_be_decided) { &cx.world.fighters[..] } else { &[] };
    for (row, (fighter, body)) in searched.iter().zip(&mut arena.space.bodies).enumerate() {
        if !fighter.fallen || !body.is_present {
            continue;
        }
        if row >= heroes {
            gone.extend(
                fighter.statuses.iter().chain(&fighter.belongings).chain(&fighter.relics).chain([&fighter.entity]),
            );
        } else {
            vacant = Some(*body);
        }
        body.is_present = row < heroes && !is_anyone_left;
    }
    for thing in gone {
        cx.world.remove(thing);
    }
    if let Some((body, hero)) = vacant.zip(cx.world.first_standing_hero()) {
        embody(cx, hero, body.goal.unwrap_or(body.at), body.facing);
    }
}

/// Follows a review, once its rules have settled: opens doors, then ends a won level or pauses for scenes.
pub fn conclude(cx: &mut Exec<'_>) {
    let (game, world) = (cx.game, &*cx.world);
    let Some((chamber, arena)) = world.chamber().zip(world.arena.as_ref()) else { return };

    let opens = |door: &&Door| {
        chamber.is_cleared
            && (door.state == DoorState::Closed
                || door.state == DoorState::Locked && door.key.is_none_or(|key| world.is_held(key)))
    };
    let mut opening: Vec<Door> = Vec::new();
    for door in chamber.doors.iter().filter(opens) {
        // A rule may take the key away. Any other lock that it fits waits for the next tick, to see if one is left.
        let takes_same_key = |other: &Door| other.state == DoorState::Locked && other.key == door.key;
        let is_spent = door.state == DoorState::Locked && door.key.is_some_and(|key| game.spent_keys.contains(&key));
        if !(is_spent && opening.iter().any(takes_same_key)) {
            opening.push(*door);
        }
    }
    let is_alone = arena.dungeon.chambers.len() == 1 && chamber.doors.is_empty();
    let is_last = is_alone || game.room(chamber.room).is_some_and(|room| room.entry.is_final);
    let is_won = chamber.is_cleared && is_last && !world.journey.is_open_ended;
    let is_called_away = !world.journey.called.is_empty();
    for door in opening {
        events::set_door(cx, door.side, DoorState::Open);
    }
    if is_won {
        if let Some(arena) = &mut cx.world.arena {
            arena.agenda = [Task::Finish].into();
        }
        let journey = &cx.world.journey;
        if let Some(act) = journey.act.filter(|_| journey.map.is_none() && journey.scenes.is_empty()) {
            cx.raise(Event::new(&runs::ACT_END, None).with_topic(act));
        }
    } else if is_called_away {
        pause(cx.world);
    }
}

/// Leaves a level that has been won. The last room of a run stays on show.
pub fn finish(cx: &mut Exec<'_>) {
    if cx.world.journey.is_at_end() {
        cx.world.progress.verdict = Some(true);
        cx.world.progress.phase = Phase::Ending;
    } else {
        withdraw(cx);
    }
}

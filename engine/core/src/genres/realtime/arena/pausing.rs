//! Stopping a room for the scenes that its rules call for, and going on afterwards.

use super::placing::derive;
use crate::effects::Exec;
use crate::kernel::statuses;
use crate::world::{EntityId, Phase, Scene, SceneKind, Task, World};

/// Stops time for the scenes that have been called for. All that is in the room stays in play, so their steps reach it.
pub(super) fn pause(world: &mut World) {
    if let Some(arena) = &mut world.arena {
        arena.agenda.clear();
    }
    world.progress.encounter = None;
    world.progress.phase = Phase::OutOfFight;
    world.journey.scenes.push(Scene { kind: SceneKind::Room, paused_after: world.last_acquired(), ..Scene::default() });
}

/// Goes on with the paused room, once its scenes are over.
pub fn resume(cx: &mut Exec<'_>) {
    let (Some(room), Some(arena)) = (cx.world.chamber().map(|chamber| chamber.room), &mut cx.world.arena) else {
        return;
    };
    // The scenes may have met the challenge, or felled someone.
    arena.agenda = [Task::Review].into();
    cx.world.progress.encounter = Some(room);
    cx.world.progress.phase = Phase::Arena;
}

/// Brings back the room that a battle or another room has interrupted, if one is waiting.
pub fn bring_back(cx: &mut Exec<'_>) {
    if !cx.world.bring_room_back(cx.game) {
        return;
    }
    derive(cx.game, cx.world);
    // A status that was gained meanwhile has had no clock to run on.
    let is_timed =
        |status: &EntityId| cx.world.arena.iter().flat_map(|arena| &arena.expiries).any(|it| it.status == *status);
    let untimed: Vec<_> =
        cx.world.heroes().flat_map(|hero| &hero.statuses).copied().filter(|it| !is_timed(it)).collect();
    for status in untimed {
        statuses::start_timer(cx, status);
    }
}

//! The second part of a tick: rules answer what has happened, one task at a time.

use prefetch_index::prefetch_index;

use super::{abilities, clearing, rooms};
use crate::content::Decay;
use crate::effects::{Env, Event, Exec};
use crate::kernel::lifecycle::{self, TurnStyle};
use crate::kernel::{bodies, moves, shots, statuses, weapons};
use crate::time::Remainder;
use crate::world::{Class, EntityId, Pickup, Stream, Task, TurnStage, World};

/// How long someone with no move to make waits before looking again.
const IDLE_TICKS: u32 = 6;

/// Runs the first task of the arena's agenda. `false` if there is none, and so the tick is over.
pub fn run_next_task(cx: &mut Exec<'_>) -> bool {
    let Some(arena) = cx.world.arena.as_mut() else { return false };
    let Some(task) = arena.agenda.pop_front() else { return false };
    if matches!(task, Task::Exit(_)) && arena.agenda.iter().any(|other| !matches!(other, Task::Exit(_))) {
        arena.agenda.push_back(task);
        return true;
    }
    arena.running_remainder = Remainder::default();
    prefetch_hits(cx.world);
    cx.machine.clear_locals();
    // Wearing off counts as part of the action whose moment it ends, and a projectile's end as no action.
    if matches!(task, Task::Turn(_, TurnStage::StartDecay | TurnStage::EndDecay) | Task::RoundDecay | Task::EndShot(_))
    {
        cx.machine.refill_meter(cx.game);
    } else {
        cx.start_action();
    }
    match task {
        Task::Tread(fighter, _)
        | Task::Collect(fighter, _)
        | Task::Address(fighter, _)
        | Task::Ability(fighter)
        | Task::Fire(fighter)
        | Task::FireOwn(fighter, _)
        | Task::UseSlot(fighter, ..)
        | Task::Think(fighter)
        | Task::Hit(_, fighter)
        | Task::Turn(fighter, _)
            if cx.world.is_fallen(fighter) => {}
        Task::Touch(fighter, other) if cx.world.is_fallen(fighter) || cx.world.is_fallen(other) => {}
        Task::Blocked(fighter) => cx.raise(Event::new(&bodies::BUMPED, fighter)),
        Task::Tread(fighter, steps) => cx.call(steps, Env::of(EntityId::GAME, Some(fighter)), Vec::new()),
        Task::Collect(hero, pickup) => collect(cx, hero, pickup),
        Task::Address(fighter, hero) => cx.raise(Event::new(&bodies::ADDRESSED, fighter).by(hero)),
        Task::Switch(hero) => weapons::switch(cx.game, cx.world, hero),
        Task::Ability(hero) => abilities::use_first(cx, hero),
        Task::UseSlot(hero, ability, charge) => abilities::use_slot(cx, hero, ability, charge),
        Task::Fire(hero) => {
            weapons::wielded(cx.game, cx.world, hero).into_iter().for_each(|it| weapons::fire(cx, hero, it))
        }
        Task::FireOwn(hero, weapon) => weapons::fire(cx, hero, weapon),
        Task::RunShot(shot, steps) => shots::run_steps(cx, shot, steps, cx.world[shot].owner, None),
        Task::EndShot(shot) => shots::end(cx, shot),
        Task::Wave(index) => super::waves::come(cx, index),
        Task::Hit(shot, target) => shots::hit(cx, shot, target),
        Task::Touch(fighter, other) => cx.raise(Event::new(&bodies::TOUCHED, fighter).by(other)),
        Task::Think(fighter) => think(cx, fighter),
        Task::Spawn(enemy) => super::spawners::spawn(cx, enemy),
        Task::Expire(thing) if cx.world[thing].class == Class::Mutation => cx.world.remove_mutation(cx.game, thing),
        Task::Expire(status) => statuses::end(cx, status),
        Task::Turn(fighter, stage) => run_turn_stage(cx, fighter, stage),
        Task::EndRound => {
            lifecycle::end_round(cx);
            if cx.game.has_decay(Decay::RoundEnd) {
                do_next(cx, Task::RoundDecay);
            }
        }
        Task::RoundDecay => lifecycle::decay_at_round_end(cx),
        Task::StartRound => {
            lifecycle::forget_round(cx);
            lifecycle::start_round(cx);
        }
        Task::Exit(side) => rooms::exit(cx, side),
        Task::Review => clearing::review(cx),
        Task::Conclude => clearing::conclude(cx),
        Task::Finish => clearing::finish(cx),
    }
    true
}

/// [Prefetches](crate::space::LOOKAHEAD) the victims of the next hits. Each stage needs what an earlier one has brought.
fn prefetch_hits(world: &World) {
    let victim = |ahead: usize| match world.arena.as_ref()?.agenda.get(ahead)? {
        Task::Hit(_, victim) => Some(*victim),
        _ => None,
    };
    if let Some(victim) = victim(2) {
        prefetch_index(&world.entities, victim.index());
    }
    if let Some(fighter) = victim(1).and_then(|victim| world.fighter(victim)) {
        prefetch_index(std::slice::from_ref(&fighter.fallen), 0);
        prefetch_index(std::slice::from_ref(&fighter.pools), 0);
    }
    if let Some(fighter) = victim(0).and_then(|victim| world.fighter(victim)) {
        prefetch_index(&fighter.pools, 0);
    }
}

/// Takes a fighter's turn on until they are free to act, or the turn is over.
fn run_turn_stage(cx: &mut Exec<'_>, fighter: EntityId, stage: TurnStage) {
    match lifecycle::run_turn_stage(cx, fighter, TurnStyle::RealTime, stage) {
        TurnStage::Start => run_turn_stage(cx, fighter, TurnStage::Start),
        decay @ (TurnStage::StartDecay | TurnStage::EndDecay) => do_next(cx, Task::Turn(fighter, decay)),
        _ => {}
    }
}

/// Puts a task ahead of all others, to be done once the present one has settled.
fn do_next(cx: &mut Exec<'_>, task: Task) {
    if let Some(arena) = &mut cx.world.arena {
        arena.agenda.push_front(task);
    }
}

/// Picks something up off the floor. What the hero has no slot for, or cannot pay for, stays where it is.
fn collect(cx: &mut Exec<'_>, hero: EntityId, pickup: Pickup) {
    if crate::kernel::rooms::can_take(&mut cx.read(), hero, &pickup)
        && let Some(pickups) = cx.world.chamber_mut().map(|chamber| &mut chamber.pickups)
        && let Some(place) = pickups.iter().position(|other| *other == pickup)
    {
        pickups.remove(place);
        crate::kernel::rooms::take(cx, hero, pickup);
    }
}

/// Picks a move, makes it, and sets the time of the next.
fn think(cx: &mut Exec<'_>, fighter: EntityId) {
    moves::end_turn(cx, fighter);
    moves::plan(cx, fighter);
    let has_moves = cx.game.enemy(cx.world[fighter].entry).is_some_and(|enemy| !enemy.moves.is_empty());
    let seconds = moves::intent(cx, fighter)
        .map(|(_, chosen)| cx.read_as(Env::of(fighter, Some(fighter)), Stream::Moves).number(chosen.wait));
    let now = cx.world.arena.as_ref().map_or(0, |arena| arena.tick);
    if let Some(timers) = cx.world.timers_mut(fighter) {
        let wait = seconds.map(|seconds| timers.remainder.wait(seconds));
        timers.ready_at = now.saturating_add(wait.unwrap_or(if has_moves { IDLE_TICKS } else { u32::MAX }));
        timers.acting_until =
            wait.map_or(timers.acting_until, |wait| now.saturating_add(wait.min(bodies::ACTING_TICKS)));
    }
    if seconds.is_some() {
        lifecycle::make_move(cx, fighter);
    }
}

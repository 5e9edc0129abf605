//! The second part of a tick: rules answer what has happened, one task at a time.

use super::rooms;
use crate::choices::{Choice, Source, abilities};
use crate::content::{Decay, Period};
use crate::effects::{Env, Event, Exec};
use crate::nodes::{bodies, items, moves, renewal, statuses, turns, weapons};
use crate::world::{Class, EntityId, Moment, Pickup, Remainder, Stream, Task};

/// How long someone with no move to make waits before looking again.
const IDLE_TICKS: u32 = 6;

/// `false` if the tick is over.
pub fn run_next_task(cx: &mut Exec<'_>) -> bool {
    let Some(arena) = cx.world.arena.as_mut() else { return false };
    let Some(task) = arena.agenda.pop_front() else { return false };
    if matches!(task, Task::Exit(_)) && arena.agenda.iter().any(|other| !matches!(other, Task::Exit(_))) {
        arena.agenda.push_back(task);
        return true;
    }
    arena.running_remainder = Remainder::default();
    cx.machine.clear_locals();
    // Wearing off counts as part of the action whose moment it ends.
    if matches!(task, Task::Decay(..)) {
        cx.machine.refill_meter(cx.game);
    } else {
        cx.start_action();
    }
    match task {
        Task::Tread(actor, _)
        | Task::Collect(actor, _)
        | Task::Address(actor, _)
        | Task::Ability(actor)
        | Task::Fire(actor)
        | Task::Think(actor)
        | Task::Hit(_, actor)
        | Task::EndTurn(actor)
        | Task::StartTurn(actor)
            if cx.world.is_fallen(actor) => {}
        Task::Touch(actor, other) if cx.world.is_fallen(actor) || cx.world.is_fallen(other) => {}
        Task::Blocked(actor) => cx.raise(Event::new(&bodies::BUMPED, actor)),
        Task::Tread(actor, steps) => cx.call(steps, Env::of(EntityId::GAME, Some(actor)), Vec::new()),
        Task::Collect(hero, pickup) => collect(cx, hero, pickup),
        Task::Address(actor, hero) => cx.raise(Event::new(&bodies::ADDRESSED, actor).by(hero)),
        Task::Switch(hero) => weapons::switch(cx.world, hero),
        Task::Ability(hero) => use_ability(cx, hero),
        Task::Fire(hero) => weapons::fire(cx, hero),
        Task::Hit(shot, target) => weapons::hit(cx, shot, target),
        Task::Touch(actor, other) => cx.raise(Event::new(&bodies::TOUCHED, actor).by(other)),
        Task::Think(actor) => think(cx, actor),
        Task::Spawn(enemy) => super::spawners::spawn(cx, enemy),
        Task::Expire(thing) if cx.world[thing].class == Class::Mutation => cx.world.shed(cx.game, thing),
        Task::Expire(status) => statuses::end(cx, status),
        Task::EndTurn(actor) => {
            cx.world.pass_moment(Moment::TurnEnd, Some(actor));
            cx.raise(Event::new(&turns::TURN_END, actor));
            decay_next(cx, Decay::TurnEnd, Some(actor));
        }
        Task::EndRound => {
            cx.world.pass_moment(Moment::RoundEnd, None);
            cx.raise(Event::new(&turns::ROUND_END, None));
            decay_next(cx, Decay::RoundEnd, None);
        }
        Task::StartRound => {
            cx.world.end_period(cx.game, Period::Round);
            let progress = &mut cx.world.progress;
            (progress.round, progress.turn) = (progress.round.saturating_add(1), progress.turn.wrapping_add(1));
            progress.hero_turns = progress.hero_turns.saturating_add(1);
            let round = progress.round;
            cx.raise(Event::new(&turns::ROUND_START, None).with_amount(round.into()));
        }
        Task::StartTurn(actor) => {
            if let Some(body) = cx.world.body_mut(actor) {
                body.awaits_turn = false;
            }
            renewal::renew(cx, actor);
            cx.world.pass_moment(Moment::TurnStart, Some(actor));
            cx.raise(Event::new(&turns::TURN_START, actor));
            decay_next(cx, Decay::TurnStart, Some(actor));
        }
        Task::Decay(moment, whose) => decay(cx, moment, whose),
        Task::Exit(side) => rooms::exit(cx, side),
        Task::Review => rooms::review(cx),
        Task::Conclude => rooms::conclude(cx),
        Task::Finish => rooms::finish(cx),
    }
    true
}

/// Makes wearing off the next task.
fn decay_next(cx: &mut Exec<'_>, moment: Decay, whose: Option<EntityId>) {
    if let Some(arena) = cx.world.arena.as_mut().filter(|_| cx.game.decays[moment as usize]) {
        arena.agenda.push_front(Task::Decay(moment, whose));
    }
}

fn decay(cx: &mut Exec<'_>, moment: Decay, whose: Option<EntityId>) {
    let rows = match whose {
        Some(actor) => cx.world[actor].row as usize..cx.world[actor].row as usize + 1,
        None => 0..cx.world.actors.len(),
    };
    for row in rows {
        if let Some(actor) = cx.world.actors.get(row).filter(|actor| !actor.fallen) {
            statuses::decay(cx, actor.entity, moment);
        }
    }
}

/// An item that there is no slot for stays where it is.
fn collect(cx: &mut Exec<'_>, hero: EntityId, pickup: Pickup) {
    if items::has_room_for(&mut cx.read(), hero, pickup.entry)
        && let Some(pickups) = cx.world.chamber_mut().map(|chamber| &mut chamber.pickups)
        && let Some(place) = pickups.iter().position(|other| *other == pickup)
    {
        pickups.remove(place);
        crate::nodes::rooms::pick_up(cx, hero, pickup.entry, pickup.mutation);
    }
}

fn use_ability(cx: &mut Exec<'_>, hero: EntityId) {
    let (game, world) = (cx.game, &*cx.world);
    let own = abilities(game, world)
        .map(|(_, listener)| Source::Ability(listener))
        .chain(world.belongings(hero, Class::Item).map(Source::Item));
    let usable = own.filter_map(|source| Choice::of(game, world, source)).find_map(|choice| {
        let targets = [None, world.nearest_opponent(hero), Some(hero)];
        Some((
            choice,
            targets.into_iter().find(|target| choice.me == hero && choice.obstacle_at(world, *target).is_none())?,
        ))
    });
    if let Some((choice, target)) = usable {
        choice.ask_first(cx, target);
        choice.commit(cx, target);
    }
}

/// Picks a move, makes it, and sets the time of the next.
fn think(cx: &mut Exec<'_>, actor: EntityId) {
    cx.world.actor_mut(actor).into_iter().for_each(|actor| actor.mind.end_turn());
    moves::plan(cx, actor);
    let has_moves = cx.game.enemy(cx.world[actor].entry).is_some_and(|enemy| !enemy.moves.is_empty());
    let seconds = moves::intent(cx, actor)
        .map(|(_, chosen)| cx.read_as(Env::of(actor, Some(actor)), Stream::Moves).number(chosen.wait));
    let now = cx.world.arena.as_ref().map_or(0, |arena| arena.tick);
    if let Some(body) = cx.world.body_mut(actor) {
        let wait = seconds.map(|seconds| body.remainder.wait(seconds));
        body.ready_at = now.saturating_add(wait.unwrap_or(if has_moves { IDLE_TICKS } else { u32::MAX }));
        body.acting_until = wait.map_or(body.acting_until, |wait| now.saturating_add(wait.min(bodies::ACTING_TICKS)));
    }
    if seconds.is_some() {
        cx.world.actor_mut(actor).into_iter().for_each(|actor| actor.mind.turns = actor.mind.turns.saturating_add(1));
        cx.raise(Event::new(&moves::MAKING_MOVE, actor));
    }
}

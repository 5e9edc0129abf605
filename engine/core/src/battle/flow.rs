//! The course of a fight. Each stage is one action, and all that it sets off settles before the next.

use std::hint::cold_path;

use super::setup;
use crate::content::{Decay, Period};
use crate::effects::{Env, Event, Exec, Probe};
use crate::nodes::{cards, moves, renewal, statuses, turns};
use crate::world::{Actor, EntityId, Moment, Phase, Runaway, Side, Stream, TurnStage};

/// Runs the fight until it needs the player, or is over.
#[inline(always)]
pub fn advance(cx: &mut Exec<'_>) {
    // Most plays leave the heroes' turn going on, with nothing left to do.
    if cx.world.progress.phase == Phase::HeroesAct && cx.settle() && is_quiet(cx) {
        plan_missing_moves(cx);
    } else {
        run_stages(cx);
    }
}

#[inline(never)]
fn run_stages(cx: &mut Exec<'_>) {
    while cx.settle() {
        if finish_action(cx) {
            continue;
        }
        if std::mem::take(&mut cx.world.may_be_decided) && decide(cx) {
            continue;
        }
        loop {
            if !start_next_stage(cx) {
                return;
            }
            if !is_quiet(cx) {
                break;
            }
        }
    }
}

/// Tidies up after an action that has settled. `true` if that started delayed steps.
#[inline(always)]
pub fn finish_action(cx: &mut Exec<'_>) -> bool {
    cx.world.tidy();
    cx.world.end_period(cx.game, Period::Action);
    !cx.world.delays.is_empty() && start_due_steps(cx)
}

/// Whether the last stage left nothing to settle, tidy or decide, so that the next can follow at once.
#[inline(always)]
fn is_quiet(cx: &mut Exec<'_>) -> bool {
    let is_astir = cx.is_busy() || cx.world.untidy || cx.world.may_be_decided || cx.world.has_loose_ends();
    if is_astir || !cx.machine.meter.spend(0) {
        cold_path();
        return false;
    }
    true
}

/// Starts the oldest delayed steps whose moment has come. They share the budget of the action
/// before them, so that steps which keep delaying each other run out of it.
fn start_due_steps(cx: &mut Exec<'_>) -> bool {
    cx.world.pass_moment(Moment::ActionEnd, None);
    let Some(index) = cx.world.delays.iter().position(|delay| delay.wait == 0) else { return false };
    let delay = cx.world.delays.remove(index);
    if let Some(arena) = &mut cx.world.arena {
        arena.running_remainder = delay.remainder;
    }
    cx.machine.meter.spend(1);
    cx.call(delay.program, Env::captured(&delay.capture), delay.capture.locals);
    true
}

/// Ends the fight if it is decided. Defeat wins a tie.
fn decide(cx: &mut Exec<'_>) -> bool {
    let (game, phase) = (cx.game, cx.world.progress.phase);
    if matches!(phase, Phase::Arrive | Phase::FightStart) || !phase.is_fighting() {
        return false;
    }
    let encounter = cx.world.progress.encounter.and_then(|entry| game.encounter(entry));
    let env = Env::of(EntityId::GAME, cx.world.heroes().next().map(|hero| hero.entity));
    let conditions = encounter.map_or([None; 2], |encounter| [encounter.won_when, encounter.lost_when]);
    let [won_when, lost_when] =
        conditions.map(|condition| condition.map(|condition| cx.read_as(env, Stream::Effects).holds(condition)));
    let world = &mut *cx.world;
    // Anything at all may meet an encounter's own conditions.
    world.may_be_decided = won_when.or(lost_when).is_some();
    if world.progress.verdict == Some(false) || lost_when == Some(true) || world.heroes().all(|hero| hero.fallen) {
        (world.progress.verdict, world.progress.phase) = (Some(false), Phase::Ending);
        return true;
    }
    let won = world.progress.verdict == Some(true)
        || won_when.unwrap_or_else(|| world.standing().all(|actor| actor.side == Side::Heroes));
    if won && phase != Phase::Victory {
        world.progress.phase = Phase::Victory;
        cx.start_action();
        cx.raise(Event::new(&turns::FIGHT_WON, None));
        return true;
    }
    false
}

/// `false` if there is no next stage until the player acts.
#[inline(always)]
fn start_next_stage(cx: &mut Exec<'_>) -> bool {
    // Spelled out, the phases of a round compile to straight code; a loop would dispatch on each.
    macro_rules! run_while_quiet {
        ($($name:ident),*) => {$(
            if cx.world.progress.phase == Phase::$name {
                let goes_on = start_phase(cx, Phase::$name);
                if !(goes_on && is_quiet(cx)) {
                    return goes_on;
                }
            }
        )*};
    }
    run_while_quiet!(HeroesEnd, OthersAct, RoundEnd, RoundDecay, RoundOver, RoundStart, Plan, HeroesStart, HeroesAct);
    run_while_quiet!(Arrive, FightStart, Victory);
    cx.world.progress.phase.is_fighting()
}

#[inline(always)]
fn start_phase(cx: &mut Exec<'_>, phase: Phase) -> bool {
    let game = cx.game;
    if matches!(
        phase,
        Phase::Arrive | Phase::FightStart | Phase::RoundStart | Phase::Plan | Phase::RoundEnd | Phase::RoundDecay
    ) {
        cx.start_action();
    }
    cx.world.progress.phase = match phase {
        Phase::Arrive => {
            arrive(cx);
            Phase::FightStart
        }
        Phase::FightStart => {
            cx.world.pass_moment(Moment::FightStart, None);
            cx.raise(Event::new(&turns::FIGHT_START, None));
            cx.world.may_be_decided = true;
            Phase::RoundStart
        }
        Phase::RoundStart => {
            start_round(cx);
            Phase::Plan
        }
        Phase::Plan => {
            plan_missing_moves(cx);
            Phase::HeroesStart
        }
        Phase::HeroesStart if !take_turns(cx, true, TurnStage::Act) => return true,
        Phase::HeroesStart => Phase::HeroesAct,
        Phase::HeroesAct => {
            // Whoever was summoned this turn shows a move too.
            plan_missing_moves(cx);
            return false;
        }
        Phase::HeroesEnd if !take_turns(cx, true, TurnStage::Done) => return true,
        Phase::HeroesEnd => {
            cx.world.end_period(game, Period::Turn);
            Phase::OthersAct
        }
        Phase::OthersAct if !take_turns(cx, false, TurnStage::Done) => return true,
        Phase::OthersAct => Phase::RoundEnd,
        Phase::RoundEnd => {
            cx.world.pass_moment(Moment::RoundEnd, None);
            cx.raise(Event::new(&turns::ROUND_END, None));
            Phase::RoundDecay
        }
        Phase::RoundDecay => {
            for row in 0..cx.world.actors.len() {
                let actor = &cx.world.actors[row];
                if !(actor.fallen || actor.statuses.is_empty()) {
                    statuses::decay(cx, actor.entity, Decay::RoundEnd);
                }
            }
            Phase::RoundOver
        }
        Phase::RoundOver => {
            cx.world.end_period(game, Period::Round);
            Phase::RoundStart
        }
        Phase::Victory => Phase::Between,
        _ => return false,
    };
    true
}

/// Brings everyone into the next fight.
fn arrive(cx: &mut Exec<'_>) {
    cx.pass_probe(Probe::Opening(cx.world.progress.encounter.unwrap_or_default()));
    let progress = &mut cx.world.progress;
    (progress.round, progress.turn, progress.action, progress.verdict) = (0, 0, 0, None);
    (progress.active_side, progress.phase) = (Side::Heroes, Phase::FightStart);
    progress.fights = progress.fights.saturating_add(1);
    setup::arrive(cx);
}

#[inline(always)]
fn start_round(cx: &mut Exec<'_>) {
    let progress = &mut cx.world.progress;
    if progress.round >= cx.game.settings.limits.turns_per_encounter {
        return cx.stall(Runaway::Turns);
    }
    progress.round += 1;
    progress.turn = progress.turn.wrapping_add(1);
    progress.hero_turns = progress.hero_turns.saturating_add(1);
    (progress.inputs_this_turn, progress.active_side) = (0, Side::Heroes);
    let round = progress.round;
    cx.world.actors.iter_mut().for_each(|actor| actor.stage = TurnStage::Renew);
    cx.raise(Event::new(&turns::ROUND_START, None).with_amount(round.into()));
}

#[inline(always)]
fn plan_missing_moves(cx: &mut Exec<'_>) {
    for row in cx.world.piles.len()..cx.world.actors.len() {
        let actor = &cx.world.actors[row];
        if !actor.fallen && actor.mind.intent.is_none() && actor.stage == TurnStage::Renew {
            moves::plan(cx, actor.entity);
        }
    }
}

/// Takes all the heroes, or all the others, as far as `until`. `false` if something has to settle first.
#[inline(always)]
fn take_turns(cx: &mut Exec<'_>, heroes: bool, until: TurnStage) -> bool {
    while continue_turn(cx, heroes, until) {
        if !is_quiet(cx) {
            return false;
        }
    }
    true
}

/// Starts the next stage of the first hero, or the first other fighter, who has not reached `until`.
/// Allies go before enemies, and each side from left to right.
#[inline(always)]
fn continue_turn(cx: &mut Exec<'_>, heroes: bool, until: TurnStage) -> bool {
    let (party, rest) = cx.world.actors.split_at(cx.world.piles.len().min(cx.world.actors.len()));
    let waits = |actor: &&Actor| actor.stage != until && actor.stage != TurnStage::Done && !actor.fallen;
    let next = if heroes {
        party.iter().find(waits)
    } else {
        rest.iter().filter(waits).reduce(|first, later| {
            if (first.side, later.side) == (Side::Enemies, Side::Heroes) { later } else { first }
        })
    };
    let Some(&Actor { entity, side, mut stage, .. }) = next else { return false };
    // Spelled out, the stages compile to straight code; a loop would dispatch on each.
    macro_rules! run_while_quiet {
        ($($name:ident),*) => {
            'turn: {$(
                if stage == TurnStage::$name {
                    cx.start_action();
                    stage = start_stage(cx, entity, side, TurnStage::$name, heroes);
                    if stage == until || stage == TurnStage::Done || !is_quiet(cx) {
                        break 'turn;
                    }
                }
            )*}
        };
    }
    run_while_quiet!(Renew, Start, StartDecay, Draw, Act, End, EndDecay, ClearHand);
    if let Some(actor) = cx.world.actor_mut(entity) {
        actor.stage = stage;
    }
    true
}

#[inline(always)]
fn start_stage(cx: &mut Exec<'_>, actor: EntityId, side: Side, stage: TurnStage, is_hero: bool) -> TurnStage {
    let after_start = if is_hero && !cx.world.progress.skips_draws { TurnStage::Draw } else { TurnStage::Act };
    match stage {
        TurnStage::Renew => {
            if !is_hero {
                let progress = &mut cx.world.progress;
                (progress.turn, progress.active_side) = (progress.turn.wrapping_add(1), side);
            }
            // The stages that follow may run before the actor's own is written back, and must not look too early.
            if let Some(actor) = cx.world.actor_mut(actor) {
                actor.stage = TurnStage::Start;
            }
            renewal::renew(cx, actor);
            TurnStage::Start
        }
        TurnStage::Start => {
            cx.world.pass_moment(Moment::TurnStart, Some(actor));
            cx.raise(Event::new(&turns::TURN_START, actor));
            if cx.game.decays[Decay::TurnStart as usize] { TurnStage::StartDecay } else { after_start }
        }
        TurnStage::StartDecay => {
            statuses::decay(cx, actor, Decay::TurnStart);
            after_start
        }
        TurnStage::Draw => {
            cards::draw_hand(cx, actor);
            TurnStage::Act
        }
        TurnStage::Act if is_hero => TurnStage::End,
        TurnStage::Act => {
            if moves::intent(cx, actor).is_none() {
                moves::plan(cx, actor);
            }
            cx.world
                .actor_mut(actor)
                .into_iter()
                .for_each(|actor| actor.mind.turns = actor.mind.turns.saturating_add(1));
            cx.raise(Event::new(&moves::MAKING_MOVE, actor));
            TurnStage::End
        }
        TurnStage::End => {
            cx.world.actor_mut(actor).into_iter().for_each(|actor| actor.mind.end_turn());
            cx.world.pass_moment(Moment::TurnEnd, Some(actor));
            cx.raise(Event::new(&turns::TURN_END, actor));
            if cx.game.decays[Decay::TurnEnd as usize] { TurnStage::EndDecay } else { TurnStage::ClearHand }
        }
        TurnStage::EndDecay => {
            statuses::decay(cx, actor, Decay::TurnEnd);
            TurnStage::ClearHand
        }
        TurnStage::ClearHand | TurnStage::Done => {
            if is_hero {
                cards::clear_hand(cx, actor);
            } else {
                cx.world.end_period(cx.game, Period::Turn);
            }
            TurnStage::Done
        }
    }
}

//! The course of a fight. Each stage is one action, and all that it sets off settles before the next.

use std::hint::cold_path;

use super::setup;
use crate::content::Period;
use crate::effects::{Env, Event, Exec, Probe};
use crate::kernel::lifecycle::{self, TurnStyle};
use crate::kernel::phases::Prospect;
use crate::kernel::{moves, phases, speech, turns};
use crate::world::{EntityId, Fighter, Moment, Phase, Runaway, Side, Stream, TurnStage};

/// More turns running than this that the player has no part in are a runaway.
const MOST_UNPLAYED_TURNS: u32 = 100;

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
    cx.world.drop_stale_listeners();
    cx.world.end_period(cx.game, Period::Action);
    !cx.world.delays.is_empty() && start_due_steps(cx)
}

/// Whether the last stage left nothing to settle, tidy or decide, so that the next can follow at once.
#[inline(always)]
fn is_quiet(cx: &mut Exec<'_>) -> bool {
    // It is asked some twenty times in a round, so it has one branch for all its parts.
    let has_work =
        cx.is_busy() | cx.world.has_stale_listeners | cx.world.may_be_decided | cx.world.has_work_at_action_end();
    if has_work | !cx.machine.meter.affords(0) {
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

/// Ends the fight if it is decided, and otherwise begins an enemy's phase that is due. Defeat wins a tie.
fn decide(cx: &mut Exec<'_>) -> bool {
    let game = cx.game;
    let phase = cx.world.progress.phase;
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
        world.progress.verdict = Some(false);
        world.progress.phase = Phase::Ending;
        return true;
    }
    let won = world.progress.verdict == Some(true)
        || won_when.unwrap_or_else(|| world.standing().all(|fighter| fighter.side == Side::Heroes));
    if won && phase != Phase::Victory {
        world.progress.phase = Phase::Victory;
        cx.start_action();
        cx.raise(Event::new(&turns::FIGHT_WON, None));
        return true;
    }
    let prospect = if won { Prospect::None } else { phases::begin_due(cx) };
    cx.world.may_be_decided |= prospect != Prospect::None;
    prospect == Prospect::Begun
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
            speech::enter_all(cx);
            lifecycle::start_fight(cx);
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
        Phase::HeroesStart if !take_turns(cx, TurnStyle::Cards, TurnStage::Act) => return true,
        Phase::HeroesStart => Phase::HeroesAct,
        Phase::HeroesAct if cx.world.progress.is_turn_ended => end_turn_early(cx),
        Phase::HeroesAct => {
            cx.machine.unplayed_turns = 0;
            // Whoever was summoned this turn shows a move too.
            plan_missing_moves(cx);
            return false;
        }
        Phase::HeroesEnd if !take_turns(cx, TurnStyle::Cards, TurnStage::Done) => return true,
        Phase::HeroesEnd => {
            cx.world.end_period(game, Period::Turn);
            if start_extra_turn(cx, TurnStyle::Cards) { Phase::HeroesStart } else { Phase::OthersAct }
        }
        Phase::OthersAct if !take_turns(cx, TurnStyle::Move, TurnStage::Done) => return true,
        Phase::OthersAct if start_extra_turn(cx, TurnStyle::Move) => return true,
        Phase::OthersAct => Phase::RoundEnd,
        Phase::RoundEnd => {
            lifecycle::end_round(cx);
            Phase::RoundDecay
        }
        Phase::RoundDecay => {
            lifecycle::decay_at_round_end(cx);
            Phase::RoundOver
        }
        Phase::RoundOver => {
            lifecycle::forget_round(cx);
            Phase::RoundStart
        }
        Phase::Victory => Phase::Between,
        _ => return false,
    };
    true
}

/// Ends the heroes' turn as a step has called for.
#[cold]
fn end_turn_early(cx: &mut Exec<'_>) -> Phase {
    cx.world.progress.is_turn_ended = false;
    cx.machine.unplayed_turns += 1;
    if cx.machine.unplayed_turns > MOST_UNPLAYED_TURNS {
        cx.stall(Runaway::Turns);
    }
    Phase::HeroesEnd
}

/// Gives the heroes, or the first other fighter who is owed one, another turn. `false` if no one is.
#[inline(always)]
fn start_extra_turn(cx: &mut Exec<'_>, style: TurnStyle) -> bool {
    let is_owed = |fighter: &Fighter| fighter.extra_turns > 0 && !fighter.fallen;
    let heroes = cx.world.hero_count();
    let rows = if style == TurnStyle::Cards { 0..heroes } else { heroes..cx.world.fighters.len() };
    let Some(owed) = rows.clone().find(|row| is_owed(&cx.world.fighters[*row])) else { return false };
    cold_path();
    cx.world.fighters[owed].extra_turns -= 1;
    let progress = &mut cx.world.progress;
    progress.extra_turns = progress.extra_turns.saturating_add(1);
    if style == TurnStyle::Cards {
        progress.turn = progress.turn.wrapping_add(1);
        progress.hero_turns = progress.hero_turns.saturating_add(1);
    }
    // An enemy's extra turns need no input either.
    cx.machine.unplayed_turns += u32::from(style == TurnStyle::Move);
    if progress.extra_turns > cx.game.settings.limits.turns_per_encounter
        || cx.machine.unplayed_turns > MOST_UNPLAYED_TURNS
    {
        cx.stall(Runaway::Turns);
    }
    for fighter in &mut cx.world.fighters[if style == TurnStyle::Cards { rows } else { owed..owed + 1 }] {
        fighter.stage = TurnStage::Renew;
    }
    true
}

/// Brings everyone into the next fight.
fn arrive(cx: &mut Exec<'_>) {
    cx.pass_probe(Probe::Opening(cx.world.progress.encounter.unwrap_or_default()));
    let progress = &mut cx.world.progress;
    progress.round = 0;
    progress.turn = 0;
    progress.action = 0;
    progress.verdict = None;
    progress.active_side = Side::Heroes;
    progress.phase = Phase::FightStart;
    progress.fights = progress.fights.saturating_add(1);
    cx.machine.unplayed_turns = 0;
    setup::arrive(cx);
}

#[inline(always)]
fn start_round(cx: &mut Exec<'_>) {
    let progress = &mut cx.world.progress;
    if progress.round >= cx.game.settings.limits.turns_per_encounter {
        return cx.stall(Runaway::Turns);
    }
    progress.inputs_this_turn = 0;
    progress.active_side = Side::Heroes;
    for fighter in &mut cx.world.fighters {
        fighter.stage = TurnStage::Renew;
    }
    lifecycle::start_round(cx);
}

#[inline(always)]
fn plan_missing_moves(cx: &mut Exec<'_>) {
    for row in cx.world.hero_count()..cx.world.fighters.len() {
        let Some(fighter) = cx.world.fighters.get(row) else { return };
        if fighter.move_state.intent.is_none() && !fighter.fallen && fighter.stage == TurnStage::Renew {
            moves::plan(cx, fighter.entity);
        }
    }
}

/// Takes all the heroes, or all the others, as far as `until`. `false` if something has to settle first.
#[inline(always)]
fn take_turns(cx: &mut Exec<'_>, style: TurnStyle, until: TurnStage) -> bool {
    while continue_turn(cx, style, until) {
        if !is_quiet(cx) {
            return false;
        }
    }
    true
}

/// Starts the next stage of the first hero, or the first other fighter, who has not reached `until`.
/// Allies go before enemies, and each side from left to right.
#[inline(always)]
fn continue_turn(cx: &mut Exec<'_>, style: TurnStyle, until: TurnStage) -> bool {
    let (party, rest) = cx.world.fighters.split_at(cx.world.hero_count());
    let waits = |fighter: &&Fighter| fighter.stage != until && fighter.stage != TurnStage::Done && !fighter.fallen;
    let next = if style == TurnStyle::Cards {
        party.iter().find(waits)
    } else {
        rest.iter().filter(waits).reduce(|first, later| {
            if (first.side, later.side) == (Side::Enemies, Side::Heroes) { later } else { first }
        })
    };
    let Some(&Fighter { entity, mut stage, .. }) = next else { return false };
    // Spelled out, the stages compile to straight code; a loop would dispatch on each.
    macro_rules! run_while_quiet {
        ($($name:ident),*) => {
            'turn: {$(
                if stage == TurnStage::$name {
                    cx.start_action();
                    stage = lifecycle::run_turn_stage(cx, entity, style, TurnStage::$name);
                    if stage == until || stage == TurnStage::Done || !is_quiet(cx) {
                        break 'turn;
                    }
                }
            )*}
        };
    }
    run_while_quiet!(Renew, Start, StartDecay, Draw, Act, End, EndDecay, ClearHand);
    if let Some(fighter) = cx.world.fighter_mut(entity) {
        fighter.stage = stage;
    }
    true
}

//! The course of a turn and of a round, which battles and rooms share.
//!
//! A turn is a chain of [`TurnStage`]s. This module says what happens in each and which comes next. When each is run is
//! up to the caller: a battle takes one fighter through a whole turn, while in a room everyone's turn ends at one tick,
//! and the next starts. All that a stage sets off has to settle before its statuses wear off.

use super::turns::{FIGHT_START, ROUND_END, ROUND_START, TURN_END, TURN_START};
use super::{moves, piles, renewal, statuses};
use crate::content::{Decay, Period};
use crate::effects::{Event, EventKind, Exec};
use crate::world::{EntityId, Moment, TurnStage};

/// How a fighter acts between the start and the end of their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnStyle {
    /// A hero in a battle draws a hand, plays what the player says, and discards the rest.
    Cards,
    /// Anyone else in a battle makes the move that they have shown.
    Move,
    /// In a room, fighters act whenever their timers say, so a turn has only its start and its end.
    RealTime,
}

/// Runs one stage of a fighter's turn, and returns the next.
#[inline(always)]
pub fn run_turn_stage(cx: &mut Exec<'_>, fighter: EntityId, style: TurnStyle, stage: TurnStage) -> TurnStage {
    match stage {
        TurnStage::Renew => {
            note_turn_begun(cx, fighter, style);
            renewal::renew(cx, fighter);
            TurnStage::Start
        }
        TurnStage::Start => {
            cx.world.pass_moment(Moment::TurnStart, Some(fighter));
            cx.raise(Event::new(&TURN_START, fighter));
            if cx.game.has_decay(Decay::TurnStart) { TurnStage::StartDecay } else { after_start_decay(cx, style) }
        }
        TurnStage::StartDecay => {
            statuses::decay(cx, fighter, Decay::TurnStart);
            after_start_decay(cx, style)
        }
        TurnStage::Draw => {
            piles::draw_hand(cx, fighter);
            mark(cx, &piles::HAND_DRAWN, fighter);
            TurnStage::Act
        }
        TurnStage::Act => {
            if style == TurnStyle::Move {
                if moves::intent(cx, fighter).is_none() {
                    moves::plan(cx, fighter);
                }
                make_move(cx, fighter);
            }
            TurnStage::End
        }
        TurnStage::End => {
            if style == TurnStyle::Move {
                moves::end_turn(cx, fighter);
            }
            cx.world.pass_moment(Moment::TurnEnd, Some(fighter));
            cx.raise(Event::new(&TURN_END, fighter));
            if cx.game.has_decay(Decay::TurnEnd) { TurnStage::EndDecay } else { TurnStage::ClearHand }
        }
        TurnStage::EndDecay => {
            statuses::decay(cx, fighter, Decay::TurnEnd);
            TurnStage::ClearHand
        }
        TurnStage::ClearHand | TurnStage::Done => {
            match style {
                TurnStyle::Cards => {
                    piles::clear_hand(cx, fighter);
                    mark(cx, &piles::HAND_DISCARDED, fighter);
                }
                // The heroes share one turn, and in a room everyone does, so there it is not for one of them to end.
                TurnStyle::Move => cx.world.end_period(cx.game, Period::Turn),
                TurnStyle::RealTime => {}
            }
            TurnStage::Done
        }
    }
}

#[inline(always)]
fn after_start_decay(cx: &Exec<'_>, style: TurnStyle) -> TurnStage {
    if style == TurnStyle::Cards && !cx.world.progress.skips_draws { TurnStage::Draw } else { TurnStage::Act }
}

/// Raises an event that only marks a moment, if any rule may answer it.
#[inline(always)]
fn mark(cx: &mut Exec<'_>, kind: &'static EventKind, fighter: EntityId) {
    if cx.world.listeners.may_hear(kind.key) {
        cx.raise(Event::new(kind, fighter));
    }
}

/// Notes that a fighter's turn has begun. What they gain from now on is in time to be used.
#[inline(always)]
fn note_turn_begun(cx: &mut Exec<'_>, id: EntityId, style: TurnStyle) {
    if style == TurnStyle::RealTime {
        if let Some(timers) = cx.world.timers_mut(id) {
            timers.awaits_turn = false;
        }
        return;
    }
    let Some(fighter) = cx.world.fighter_mut(id) else { return };
    fighter.stage = TurnStage::Start;
    if style == TurnStyle::Move {
        cx.world.progress.active_side = fighter.side;
        cx.world.progress.turn = cx.world.progress.turn.wrapping_add(1);
    }
}

/// Lets a fighter make the move that they have picked.
#[inline(always)]
pub fn make_move(cx: &mut Exec<'_>, fighter: EntityId) {
    if let Some(fighter) = cx.world.fighter_mut(fighter) {
        fighter.move_state.turns = fighter.move_state.turns.saturating_add(1);
    }
    // Only a rule or an observer reads which move the event is about.
    if cx.goes_unnoticed(&moves::MAKING_MOVE) {
        cx.raise(moves::about(fighter, None));
    } else {
        announce_move(cx, fighter);
    }
}

#[inline(never)]
fn announce_move(cx: &mut Exec<'_>, fighter: EntityId) {
    cx.raise(moves::about(fighter, moves::intent(cx, fighter).map(|(_, declared)| declared)));
}

/// Announces a fight, once everyone is in place.
#[inline(always)]
pub fn start_fight(cx: &mut Exec<'_>) {
    cx.world.pass_moment(Moment::FightStart, None);
    cx.raise(Event::new(&FIGHT_START, None));
}

/// Counts a new round, which is also a new turn for the heroes, and announces it.
#[inline(always)]
pub fn start_round(cx: &mut Exec<'_>) {
    let progress = &mut cx.world.progress;
    progress.round = progress.round.saturating_add(1);
    progress.turn = progress.turn.wrapping_add(1);
    progress.hero_turns = progress.hero_turns.saturating_add(1);
    let round = progress.round;
    cx.raise(Event::new(&ROUND_START, None).with_amount(round.into()));
}

/// Announces the end of a round. Once that has settled, call [`decay_at_round_end`] and then [`forget_round`].
#[inline(always)]
pub fn end_round(cx: &mut Exec<'_>) {
    cx.world.pass_moment(Moment::RoundEnd, None);
    cx.raise(Event::new(&ROUND_END, None));
}

#[inline(always)]
pub fn decay_at_round_end(cx: &mut Exec<'_>) {
    for row in 0..cx.world.fighters.len() {
        let fighter = &cx.world.fighters[row];
        if !(fighter.fallen || fighter.statuses.is_empty()) {
            statuses::decay(cx, fighter.entity, Decay::RoundEnd);
        }
    }
}

/// Resets all that lasts no longer than a round.
#[inline(always)]
pub fn forget_round(cx: &mut Exec<'_>) {
    cx.world.end_period(cx.game, Period::Round);
}

//! The way back to the last moment at which no program was running.
//!
//! Cancelling a choice needs that moment, and so does a save made at a prompt. Copying the state
//! before every input would be slow, so it is replayed from a checkpoint when it is needed.

use std::sync::Arc;

use super::Input;
use super::history::HistoryStep;
use super::opening::Opening;
use super::state::State;
use crate::choices::Choice;
use crate::content::Pile;
use crate::effects::{Compiled, Tracer};
use crate::world::{Phase, Runaway, Stalled};

/// A new checkpoint is taken after this many steps, which bounds the cost of a replay.
const CHECKPOINT_INTERVAL: usize = 128;
/// A turn that stalls names the cards of so many of its last inputs.
const INPUTS_NAMED_BY_STALL: u32 = 16;
/// Room for the steps of an ordinary fight, so that the list seldom grows.
const USUAL_STEPS: usize = 60;

#[derive(Clone, Debug)]
enum Checkpoint {
    /// The start of the run. Most runs never go back to it, so its state is built only on demand.
    Opening(Opening),
    State(Arc<State>),
}

/// A checkpoint, and the history steps that lead from it to the present state.
#[derive(Clone, Debug)]
pub struct Journal {
    checkpoint: Checkpoint,
    steps: Vec<HistoryStep>,
    /// The index of the step that began the present pause, or of the last one.
    pause_start: usize,
}

impl Journal {
    pub fn opening_with(opening: Opening) -> Self {
        Self::new(Checkpoint::Opening(opening))
    }

    pub fn reopen_with(&mut self, opening: Opening) {
        self.checkpoint = Checkpoint::Opening(opening);
        self.pause_start = 0;
        self.steps.clear();
    }

    #[cold]
    pub fn starting_at(state: &State) -> Self {
        Self::new(Checkpoint::State(Arc::new(state.clone())))
    }

    fn new(checkpoint: Checkpoint) -> Self {
        Self { checkpoint, steps: Vec::with_capacity(USUAL_STEPS), pause_start: 0 }
    }

    /// Notes an input that is allowed, and carries it out with what it chooses.
    #[inline(always)]
    pub fn perform(
        &mut self,
        game: &Compiled,
        state: &mut State,
        (input, choice): (Input, Option<Choice<'_>>),
        trace: Option<&mut Tracer>,
    ) {
        if self.note(game, state, || HistoryStep::Input(input)) {
            state.perform(game, input, choice, trace);
            if state.is_paused() {
                self.mark_refundable(game, state);
            }
        }
    }

    /// Notes a step that has been checked. Returns whether it is now to be done. The step is made anew wherever it is
    /// needed, so that an input stays in registers and is written straight into the list.
    #[inline(always)]
    #[must_use]
    pub fn note(&mut self, game: &Compiled, state: &mut State, step: impl Fn() -> HistoryStep) -> bool {
        if !state.is_paused() {
            // A checkpoint empties the list, so none is taken while a stall may be about to need it.
            let is_far_from_limit = || {
                state.world.progress.inputs_this_turn
                    <= game.settings.limits.inputs_per_turn.saturating_sub(INPUTS_NAMED_BY_STALL)
            };
            if self.steps.len() >= CHECKPOINT_INTERVAL && is_far_from_limit() {
                *self = Self::starting_at(state);
            }
            self.pause_start = self.steps.len();
        }
        if matches!(step(), HistoryStep::Input(Input::Cancel)) {
            self.cancel(game, state);
            return false;
        }
        let is_within_limit = step().is_within_limit(game, state);
        self.steps.extend(std::iter::once_with(step));
        if !is_within_limit {
            self.stall(state);
        }
        is_within_limit
    }

    #[cold]
    fn cancel(&mut self, game: &Compiled, state: &mut State) {
        // The inputs still count, or choosing and cancelling could go on for ever.
        let inputs = state.world.progress.inputs_this_turn;
        *state = self.last_rest(game);
        // An imagined run must not fall back on the true dice.
        for step in self.since_rest().iter().filter(|step| matches!(step, HistoryStep::Reimagine(_))) {
            step.perform(game, state, None);
        }
        state.world.progress.inputs_this_turn = inputs;
        *self = Self::starting_at(state);
    }

    /// Lets the prompt that an input has just led to be cancelled, if it offers the labelled options at the top of a
    /// card, an ability, an item or an option, and nothing has been rolled or drawn on the way there.
    #[cold]
    #[inline(never)]
    pub fn mark_refundable(&self, game: &Compiled, state: &mut State) {
        let State { world, dice, machine, .. } = state;
        let Some(prompt) = machine.prompt.as_mut().filter(|prompt| !prompt.question.rows.is_empty()) else { return };
        let [HistoryStep::Input(input), answers @ ..] = self.since_rest() else { return };
        if !matches!(input, Input::Play { .. } | Input::Use { .. } | Input::Consume { .. } | Input::Choose { .. }) {
            return;
        }
        let rest = self.last_rest(game);
        let Ok(Some(choice)) = rest.check(game, *input) else { return };
        let program = &game[choice.usable.program];
        let is_at_top = (prompt.this, prompt.step) == (choice.this, program.steps.start + program.choices)
            && program.steps.contains(&prompt.step);
        let has_shown_cards = if program.choices > 0 { machine.has_revealed } else { !answers.is_empty() };
        let has_drawn =
            world.piles.iter().zip(&rest.world.piles).any(|(now, then)| now[Pile::Draw] != then[Pile::Draw]);
        prompt.is_refundable = is_at_top && !has_shown_cards && !has_drawn && dice.rolls() == rest.dice.rolls();
    }

    /// Ends a run whose turn has taken too many inputs, naming the cards that were going round.
    #[cold]
    fn stall(&self, state: &mut State) {
        let mut chain = Vec::new();
        for step in self.steps.iter().rev().take(INPUTS_NAMED_BY_STALL as usize) {
            if let HistoryStep::Input(Input::Play { card: thing, .. } | Input::Use { holder: thing, .. }) = step {
                let entry = state.world[*thing].entry;
                if !chain.contains(&entry) {
                    chain.push(entry);
                }
            }
        }
        chain.reverse();
        state.world.progress.stall = Some(Stalled { limit: Runaway::Inputs, chain });
        state.world.progress.phase = Phase::Stalled;
        state.machine.abandon();
        state.unpaid = None;
    }

    /// The state before the step that began the present pause.
    pub fn last_rest(&self, game: &Compiled) -> State {
        let mut state = match &self.checkpoint {
            Checkpoint::Opening(opening) => opening.state(game),
            Checkpoint::State(state) => State::clone(state),
        };
        for step in &self.steps[..self.pause_start] {
            if step.is_within_limit(game, &mut state) {
                step.perform(game, &mut state, None);
            }
        }
        state
    }

    /// The step that began the present pause, and those since.
    pub fn since_rest(&self) -> &[HistoryStep] {
        &self.steps[self.pause_start..]
    }
}

impl HistoryStep {
    /// Counts an input against the turn's limit.
    #[inline]
    fn is_within_limit(&self, game: &Compiled, state: &mut State) -> bool {
        let inputs = &mut state.world.progress.inputs_this_turn;
        *inputs = inputs.saturating_add(matches!(self, Self::Input(_)).into());
        *inputs <= game.settings.limits.inputs_per_turn || !matches!(self, Self::Input(_))
    }
}

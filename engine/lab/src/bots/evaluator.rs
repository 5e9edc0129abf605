//! The evaluation function of fights: how well off the heroes are, in points of their health.

use std::sync::Arc;

use roguewright_engine::Input;
use roguewright_engine::internal::sim::{Holding, SimState, StateSummary, VisibleState};

use super::is_undo_or_drop;
use crate::ratings::Ratings;

/// How many prompts in a row are answered in a simulated state.
const MOST_ANSWERS: usize = 64;
/// The worth of winning or losing, which is far more than any health.
pub const DECISIVE: f64 = 1e12;
/// What each living hero is worth, in multiples of `Ratings::unit`.
const LIVING_HERO: f64 = 30.0;
/// The health below this many tenths of the maximum counts double.
const CRITICAL_TENTHS: i64 = 3;

/// What holds for all the inputs that one decision is between.
#[derive(Clone, Copy, Debug)]
pub struct EvalContext {
    pub before: StateSummary,
    /// See [`Ratings::fight_remaining`].
    fight_remaining: f64,
    /// If doing nothing is fatal, each hero is lent this much health, so that coming closer to surviving shows.
    loan: i64,
    /// The worth of ending the turn at once.
    pub idle: f64,
}

impl EvalContext {
    /// The context of the turn's next decision, where ending the turn is worth `idle`. `None` if it has to be evaluated
    /// afresh.
    pub fn leading_to(self, now: StateSummary, idle: f64) -> Option<Self> {
        let is_alike = self.loan == 0 && idle.abs() < DECISIVE / 4.0 && now.turn == self.before.turn;
        is_alike.then_some(Self { before: now, idle, ..self })
    }
}

#[derive(Debug)]
pub struct Evaluator {
    pub ratings: Arc<Ratings>,
    scratch: Option<Box<SimState>>,
    inputs: Vec<Input>,
}

/// Makes `slot` a copy of `source`, in the memory that it has.
pub fn copy<'a>(slot: &'a mut Option<SimState>, source: &SimState) -> &'a mut SimState {
    match slot {
        Some(state) => {
            state.clone_from(source);
            state
        }
        None => slot.insert(source.clone()),
    }
}

/// Makes `slot` an imagined copy of what is seen.
pub fn imagine<'a>(slot: &'a mut Option<SimState>, visible: VisibleState<'_>, seed: u64) -> &'a mut SimState {
    match slot {
        Some(state) => {
            state.reimagine(visible, seed);
            state
        }
        None => slot.insert(SimState::imagine(visible, seed)),
    }
}

/// Answers prompts in the quickest way, and returns how things then stand.
pub fn answer_all(state: &mut SimState, inputs: &mut Vec<Input>) -> StateSummary {
    for _ in 0..MOST_ANSWERS {
        let now = state.visible().summary();
        if !now.is_asking {
            return now;
        }
        state.inputs(inputs);
        if !state.apply(Input::Confirm) && inputs.first().is_none_or(|first| !state.apply(*first)) {
            return now;
        }
    }
    state.visible().summary()
}

/// Leaves the inputs that are worth trying: of two like cards, one.
pub fn keep_distinct(visible: VisibleState<'_>, inputs: &mut Vec<Input>) {
    let are_alike = |one: Input, other: Input| match (one, other) {
        (Input::Play { card: first, .. }, Input::Play { card: second, .. })
        | (Input::Consume { item: first, .. }, Input::Consume { item: second, .. }) => {
            one.target() == other.target() && visible.are_alike([first, second])
        }
        _ => false,
    };
    let mut kept = 0;
    for place in 0..inputs.len() {
        let input = inputs[place];
        if input != Input::EndTurn && !is_undo_or_drop(&input) && !inputs[..kept].iter().any(|it| are_alike(*it, input))
        {
            inputs[kept] = input;
            kept += 1;
        }
    }
    inputs.truncate(kept);
}

impl Evaluator {
    pub fn new(ratings: Arc<Ratings>) -> Self {
        Self { ratings, scratch: None, inputs: Vec::new() }
    }

    pub fn context(&mut self, imagined: &SimState) -> EvalContext {
        let before = imagined.visible().summary();
        let mut context =
            EvalContext { before, fight_remaining: Ratings::fight_remaining(&before), loan: 0, idle: 0.0 };
        context.idle = self.at_turn_end(imagined, &context);
        if context.idle < -DECISIVE / 2.0 {
            context.loan = before.max_health;
            context.idle = self.at_turn_end(imagined, &context);
        }
        context
    }

    /// The worth of the state if the turn ended now.
    pub fn at_turn_end(&mut self, state: &SimState, context: &EvalContext) -> f64 {
        let mut scratch = self.scratch.take().unwrap_or_else(|| Box::new(state.clone()));
        (*scratch).clone_from(state);
        let now = answer_all(&mut scratch, &mut self.inputs);
        let worth = self.end_turn(&mut scratch, now, context);
        self.scratch = Some(scratch);
        worth
    }

    /// Like [`Self::at_turn_end`], but uses up `state`, whose prompts must have been answered.
    pub fn end_turn(&mut self, state: &mut SimState, mut now: StateSummary, context: &EvalContext) -> f64 {
        let mut lent = 0;
        if now.is_fighting && now.turn == context.before.turn {
            if context.loan > 0 {
                lent = state.set_healths(|health, _| health.saturating_add(context.loan));
            }
            state.apply(Input::EndTurn);
            now = answer_all(state, &mut self.inputs);
        }
        let ratings = &*self.ratings;
        let visible = state.visible();
        let health = now.health - lent;
        // The last points of health are worth the most.
        let critical = health.min(context.before.max_health * CRITICAL_TENTHS / 10);
        let lasting = (health + critical + now.max_health) as f64
            + ratings.unit * LIVING_HERO * now.heroes as f64
            + ratings.item() * now.items as f64;
        match now {
            StateSummary { is_stalled: true, .. } => lasting - 2.0 * DECISIVE,
            _ if now.is_lost || lent > 0 && health <= 0 => {
                lasting + ratings.rest_of_fight(visible, context.fight_remaining) - DECISIVE
            }
            StateSummary { is_fighting: true, .. } => lasting + ratings.rest_of_fight(visible, context.fight_remaining),
            _ => {
                let mut wealth = 0.0;
                visible.holdings(|it| wealth += if let Holding::Wealth(..) = it { ratings.worth(it) } else { 0.0 });
                lasting + wealth + DECISIVE / 2.0
            }
        }
    }

    /// What the cards and the fuel that are left may yet bring. Each is worth something only with the other.
    pub fn potential(&self, now: &StateSummary) -> f64 {
        self.ratings.unit * (2.0 * now.fuel.clamp(0, now.hand) as f64 + (now.hand * now.fuel.clamp(0, 1)) as f64)
    }
}

//! How well off the heroes are in a fight, counted in points of their health.

use std::sync::Arc;

use roguewright_engine::Input;
use roguewright_engine::internal::sim::{Holding, SimState, StateSummary, VisibleState};

use super::is_regret;
use crate::Ratings;

/// How many prompts in a row are answered in the imagination.
const MOST_ANSWERS: usize = 64;
/// Far more than any health.
pub const DECISIVE: f64 = 1e12;

/// What holds for all the inputs that one decision is between.
#[derive(Clone, Copy, Debug)]
pub struct Occasion {
    pub before: StateSummary,
    /// See [`Ratings::reach`].
    reach: f64,
    /// If doing nothing is fatal, each hero is lent this much health, so that coming closer to surviving shows.
    loan: i64,
    /// The worth of ending the turn at once.
    pub idle: f64,
}

impl Occasion {
    /// The next decision of the same turn, where ending it is worth `idle`. `None` if that has to be judged afresh.
    pub fn leading_to(self, now: StateSummary, idle: f64) -> Option<Self> {
        let is_alike = self.loan == 0 && idle.abs() < DECISIVE / 4.0 && now.turn == self.before.turn;
        is_alike.then_some(Self { before: now, idle, ..self })
    }
}

#[derive(Debug)]
pub struct Judge {
    pub ratings: Arc<Ratings>,
    scratch: Option<Box<SimState>>,
    inputs: Vec<Input>,
}

/// Makes `slot` a copy of `source`, in the memory that it has.
pub fn copy<'a>(slot: &'a mut Option<SimState>, source: &SimState) -> &'a mut SimState {
    match slot {
        Some(sketch) => {
            sketch.clone_from(source);
            sketch
        }
        None => slot.insert(source.clone()),
    }
}

/// Makes `slot` an imagined copy of what is seen.
pub fn imagine<'a>(slot: &'a mut Option<SimState>, visible: VisibleState<'_>, seed: u64) -> &'a mut SimState {
    match slot {
        Some(sketch) => {
            sketch.reimagine(visible, seed);
            sketch
        }
        None => slot.insert(SimState::imagine(visible, seed)),
    }
}

/// Answers prompts in the quickest way, and returns how things then stand.
pub fn answer_all(sketch: &mut SimState, inputs: &mut Vec<Input>) -> StateSummary {
    for _ in 0..MOST_ANSWERS {
        let now = sketch.visible().summary();
        if !now.is_asking {
            return now;
        }
        sketch.inputs(inputs);
        if !sketch.apply(Input::Confirm) && inputs.first().is_none_or(|first| !sketch.apply(*first)) {
            return now;
        }
    }
    sketch.visible().summary()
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
        if input != Input::EndTurn && !is_regret(&input) && !inputs[..kept].iter().any(|it| are_alike(*it, input)) {
            inputs[kept] = input;
            kept += 1;
        }
    }
    inputs.truncate(kept);
}

impl Judge {
    pub fn new(ratings: Arc<Ratings>) -> Self {
        Self { ratings, scratch: None, inputs: Vec::new() }
    }

    pub fn occasion(&mut self, imagined: &SimState) -> Occasion {
        let before = imagined.visible().summary();
        let mut occasion = Occasion { before, reach: Ratings::reach(&before), loan: 0, idle: 0.0 };
        occasion.idle = self.at_turn_end(imagined, &occasion);
        if occasion.idle < -DECISIVE / 2.0 {
            occasion.loan = before.max_health;
            occasion.idle = self.at_turn_end(imagined, &occasion);
        }
        occasion
    }

    /// How things would stand if the turn ended now.
    pub fn at_turn_end(&mut self, sketch: &SimState, occasion: &Occasion) -> f64 {
        let mut scratch = self.scratch.take().unwrap_or_else(|| Box::new(sketch.clone()));
        (*scratch).clone_from(sketch);
        let now = answer_all(&mut scratch, &mut self.inputs);
        let worth = self.end_turn(&mut scratch, now, occasion);
        self.scratch = Some(scratch);
        worth
    }

    /// The same, with a sketch that is needed for nothing else, and whose prompts have been answered.
    pub fn end_turn(&mut self, sketch: &mut SimState, mut now: StateSummary, occasion: &Occasion) -> f64 {
        let mut lent = 0;
        if now.is_fighting && now.turn == occasion.before.turn {
            if occasion.loan > 0 {
                lent = sketch.set_healths(|health, _| health.saturating_add(occasion.loan));
            }
            sketch.apply(Input::EndTurn);
            now = answer_all(sketch, &mut self.inputs);
        }
        let (ratings, visible, health) = (&*self.ratings, sketch.visible(), now.health - lent);
        // The last points of health are the dearest.
        let dear = health.min(occasion.before.max_health * 3 / 10);
        let lasting = (health + dear + now.max_health) as f64
            + ratings.unit * 30.0 * now.heroes as f64
            + ratings.item() * now.items as f64;
        match now {
            StateSummary { is_stalled: true, .. } => lasting - 2.0 * DECISIVE,
            _ if now.is_lost || lent > 0 && health <= 0 => {
                lasting + ratings.prospect(visible, occasion.reach) - DECISIVE
            }
            StateSummary { is_fighting: true, .. } => lasting + ratings.prospect(visible, occasion.reach),
            _ => {
                let mut wealth = 0.0;
                visible.holdings(|it| wealth += if let Holding::Wealth(..) = it { ratings.worth(it) } else { 0.0 });
                lasting + wealth + DECISIVE / 2.0
            }
        }
    }

    /// What the cards and the fuel that are left may yet bring. Each is worth something only with the other.
    pub fn promise(&self, now: &StateSummary) -> f64 {
        self.ratings.unit * (2.0 * now.fuel.clamp(0, now.hand) as f64 + (now.hand * now.fuel.clamp(0, 1)) as f64)
    }
}

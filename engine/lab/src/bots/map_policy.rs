//! Choosing between fights: rewards, shops, events and the way over the map.

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::sim::{Holding, SimState, StateSummary, VisibleState};
use roguewright_engine::view::MapView;
use roguewright_engine::{Input, Run};

use super::evaluator::{DECISIVE, answer_all, copy, imagine};
use super::is_undo_or_drop;
use crate::ratings::Ratings;

// What things are worth between fights, in multiples of `Ratings::unit`.
const PRIZE_GROUP: f64 = 10.0;
const FIGHT_WHEN_HEALTHY: f64 = 7.5;
const FIGHT_WHEN_HURT: f64 = -20.0;
const LIVING_HERO: f64 = 100.0;
/// The cost of any input, so that the bot moves on rather than do what gains nothing.
const INPUT_COST: f64 = 0.01;

/// The heroes are healthy from this many tenths of their maximum health.
const HEALTHY_TENTHS: i64 = 7;
/// The appeal of each degree of a stop's difficulty.
const DIFFICULTY_WHEN_HEALTHY: i64 = 20;
const DIFFICULTY_WHEN_HURT: i64 = -100;

/// Chooses inputs outside fights, by trying each on a copy. Its fields are only scratch memory.
#[derive(Debug, Default)]
pub struct MapPolicy {
    imagined: Option<SimState>,
    /// The states after an input, and after an answer to what that input asks.
    tried: [Option<SimState>; 2],
}

impl MapPolicy {
    pub fn choose(&mut self, run: &Run, inputs: &[Input], ratings: &Ratings, dice: &mut Generator) -> Option<Input> {
        let visible = run.visible();
        let is_travel = |input: &Input| matches!(input, Input::Travel { .. });
        let evaluator =
            MapEvaluator { ratings, before: visible.summary(), had_prizes: visible.prizes().next().is_some() };
        let imagined = &*imagine(&mut self.imagined, visible, dice.below(u64::MAX));
        let idle = evaluator.worth(visible);
        let is_local =
            |input: &Input| !(is_travel(input) || is_undo_or_drop(input) || matches!(input, Input::Fit { .. }));
        let local_inputs = inputs.iter().copied().filter(is_local);
        let tried = &mut self.tried[usize::from(evaluator.before.is_asking)..];
        let best_local = best(local_inputs, dice, |input| match input {
            Input::Continue => idle,
            _ => evaluator.evaluate(imagined, input, tried) - INPUT_COST * ratings.unit,
        });
        if !inputs.iter().any(is_travel) || best_local.is_some_and(|(worth, _)| worth >= idle) {
            return best_local.map(|(_, input)| input);
        }
        let appeals = appeals(&run.map()?, is_healthy(&evaluator.before));
        let appeal = |input| if let Input::Travel { stop } = input { appeals[stop as usize] as f64 } else { 0.0 };
        best(inputs.iter().copied().filter(is_travel), dice, appeal).map(|(_, input)| input)
    }
}

/// The input with the highest score, and that score. Ties are broken at random.
fn best(
    inputs: impl Iterator<Item = Input>,
    dice: &mut Generator,
    mut score: impl FnMut(Input) -> f64,
) -> Option<(f64, Input)> {
    let scored = inputs.map(|input| (score(input), dice.below(1 << 16), input));
    scored.max_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1))).map(|(score, _, it)| (score, it))
}

struct MapEvaluator<'a> {
    ratings: &'a Ratings,
    before: StateSummary,
    had_prizes: bool,
}

impl MapEvaluator<'_> {
    /// The worth of the state after an input. While `slots` has room, a prompt gets its best answer; further prompts
    /// get any.
    fn evaluate(&self, state: &SimState, input: Input, slots: &mut [Option<SimState>]) -> f64 {
        let [slot, deeper @ ..] = slots else { return f64::MIN };
        let after = copy(slot, state);
        let mut answers = Vec::new();
        after.apply(input);
        if !deeper.is_empty() && after.visible().is_asking() {
            after.inputs(&mut answers);
            let answers = answers.into_iter().filter(|answer| !is_undo_or_drop(answer));
            return answers.map(|answer| self.evaluate(after, answer, deeper)).fold(f64::MIN, f64::max);
        }
        answer_all(after, &mut answers);
        self.worth(after.visible())
    }

    /// The worth of a state, in points of health.
    fn worth(&self, visible: VisibleState<'_>) -> f64 {
        let now = visible.summary();
        let ratings = self.ratings;
        if now.is_stalled || now.is_lost {
            return -DECISIVE * if now.is_stalled { 2.0 } else { 1.0 };
        }
        // The last points of health are worth the most.
        let critical = now.health.min(self.before.max_health * HEALTHY_TENTHS / 10);
        let health = 0.4 * now.health as f64 + 1.2 * (critical + now.max_health) as f64;
        let mut belongings = ratings.item() * now.items as f64;
        let mut cards = Vec::with_capacity(64);
        visible.holdings(|holding| match holding {
            Holding::Card(card) => cards.push(card),
            other => belongings += ratings.worth(other),
        });
        belongings += ratings.deck(&mut cards);
        let mut groups: Vec<_> = visible.prizes().filter(|it| it.price.is_none()).map(|it| it.group).collect();
        groups.dedup();
        let promised = if self.had_prizes { 0.0 } else { PRIZE_GROUP * groups.len() as f64 };
        let fight = if !now.is_fighting {
            0.0
        } else if is_healthy(&self.before) {
            FIGHT_WHEN_HEALTHY
        } else {
            FIGHT_WHEN_HURT
        };
        health + belongings + ratings.unit * (promised + fight + LIVING_HERO * now.heroes as f64)
    }
}

fn is_healthy(now: &StateSummary) -> bool {
    10 * now.health >= HEALTHY_TENTHS * now.max_health
}

/// The appeal of each stop, with the best route that goes on from it. Danger appeals only to healthy heroes.
fn appeals(map: &MapView, is_healthy: bool) -> Vec<i64> {
    let mut appeals = vec![0; map.stops.len()];
    for (index, stop) in map.stops.iter().enumerate().rev() {
        let onward = stop.next.iter().map(|next| appeals[*next]).max().unwrap_or_default();
        appeals[index] = stop.difficulty.clamp(-3, 3)
            * if is_healthy { DIFFICULTY_WHEN_HEALTHY } else { DIFFICULTY_WHEN_HURT }
            + onward * 2 / 3;
    }
    appeals
}

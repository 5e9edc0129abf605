//! Choosing between fights: rewards, shops, events and the way over the map.

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::sim::{Holding, SimState, StateSummary, VisibleState};
use roguewright_engine::view::MapView;
use roguewright_engine::{Input, Run};

use super::is_regret;
use super::judge::{DECISIVE, answer_all, copy, imagine};
use crate::Ratings;

/// It holds only memory to be used again.
#[derive(Debug, Default)]
pub struct Abroad {
    imagined: Option<SimState>,
    /// After an input, and after an answer to what that asks.
    tried: [Option<SimState>; 2],
}

impl Abroad {
    pub fn choose(&mut self, run: &Run, inputs: &[Input], ratings: &Ratings, dice: &mut Generator) -> Option<Input> {
        let (visible, is_travel) = (run.visible(), |input: &Input| matches!(input, Input::Travel { .. }));
        let traveller = Traveller { ratings, before: visible.summary(), had_prizes: visible.prizes().next().is_some() };
        let (imagined, idle) = (&*imagine(&mut self.imagined, visible, dice.below(u64::MAX)), traveller.worth(visible));
        let is_errand = |input: &Input| !(is_travel(input) || is_regret(input) || matches!(input, Input::Fit { .. }));
        let errands = inputs.iter().copied().filter(is_errand);
        let tried = &mut self.tried[usize::from(traveller.before.is_asking)..];
        let errand = best(errands, dice, |input| match input {
            Input::Continue => idle,
            _ => traveller.judge(imagined, input, tried) - 0.01 * ratings.unit,
        });
        if !inputs.iter().any(is_travel) || errand.is_some_and(|(worth, _)| worth >= idle) {
            return errand.map(|(_, input)| input);
        }
        let appeals = appeals(&run.map()?, is_healthy(&traveller.before));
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

struct Traveller<'a> {
    ratings: &'a Ratings,
    before: StateSummary,
    had_prizes: bool,
}

impl Traveller<'_> {
    /// While `slots` has room for its answers, a prompt gets the best one. Any further prompts get any.
    fn judge(&self, sketch: &SimState, input: Input, slots: &mut [Option<SimState>]) -> f64 {
        let [slot, deeper @ ..] = slots else { return f64::MIN };
        let (after, mut answers) = (copy(slot, sketch), Vec::new());
        after.apply(input);
        if !deeper.is_empty() && after.visible().is_asking() {
            after.inputs(&mut answers);
            let answers = answers.into_iter().filter(|answer| !is_regret(answer));
            return answers.map(|answer| self.judge(after, answer, deeper)).fold(f64::MIN, f64::max);
        }
        answer_all(after, &mut answers);
        self.worth(after.visible())
    }

    /// In points of health.
    fn worth(&self, visible: VisibleState<'_>) -> f64 {
        let (now, ratings) = (visible.summary(), self.ratings);
        if now.is_stalled || now.is_lost {
            return -DECISIVE * if now.is_stalled { 2.0 } else { 1.0 };
        }
        // The last points of health are the dearest.
        let dear = now.health.min(self.before.max_health * 7 / 10);
        let health = 0.4 * now.health as f64 + 1.2 * (dear + now.max_health) as f64;
        let (mut belongings, mut cards) = (ratings.item() * now.items as f64, Vec::with_capacity(64));
        visible.holdings(|holding| match holding {
            Holding::Card(card) => cards.push(card),
            other => belongings += ratings.worth(other),
        });
        belongings += ratings.deck(&mut cards);
        let mut groups: Vec<_> = visible.prizes().filter(|it| it.price.is_none()).map(|it| it.group).collect();
        groups.dedup();
        let promised = if self.had_prizes { 0.0 } else { 10.0 * groups.len() as f64 };
        let fight = match now.is_fighting {
            false => 0.0,
            true if is_healthy(&self.before) => 7.5,
            true => -20.0,
        };
        health + belongings + ratings.unit * (promised + fight + 100.0 * now.heroes as f64)
    }
}

fn is_healthy(now: &StateSummary) -> bool {
    10 * now.health >= 7 * now.max_health
}

/// How much each stop draws the bot, with the best route that goes on from it. Danger draws it only while it is healthy.
fn appeals(map: &MapView, is_healthy: bool) -> Vec<i64> {
    let mut appeals = vec![0; map.stops.len()];
    for (index, stop) in map.stops.iter().enumerate().rev() {
        let onward = stop.next.iter().map(|next| appeals[*next]).max().unwrap_or_default();
        appeals[index] = stop.difficulty.clamp(-3, 3) * if is_healthy { 20 } else { -100 } + onward * 2 / 3;
    }
    appeals
}

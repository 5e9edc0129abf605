//! Choosing between plans for a turn by playing the fight on from each, on copies that guess at what is hidden.
//!
//! All plans get the same guesses, so that what they differ by is not luck. After each stage the worse half is dropped.

use roguewright_engine::Input;
use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::sim::{SimState, VisibleState};

use super::scratch::{copy, imagine};
use super::{Evaluator, Greedy};
use crate::ratings::outlook::chance_of;

/// The most inputs of one playing-on.
const MOST_INPUTS: usize = 150;
/// So many whole turns are played after the plan's own. The learnt value stands for the rest.
const TURNS_AHEAD: u32 = 1;
/// Choosing an input greedily is as much work as applying this many.
const STEPS_OF_A_CHOICE: usize = 5;
/// How far a plan's gain within the turn may well be from its true worth, in multiples of `Ratings::unit`.
const DOUBT: f64 = 3.0;
/// In shares of the maximum health: what surviving is worth beyond the health, and a margin that may go either way.
const SURVIVAL: f64 = 0.5;
const NARROW: f64 = 0.08;

/// Some inputs from the present moment on, and what they were judged to gain within the turn.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub inputs: Vec<Input>,
    /// Luck has no part in it, so the turn ends after its inputs. Otherwise it goes on as luck has it.
    pub is_whole: bool,
    pub gain: f64,
}

#[derive(Debug, Default)]
pub struct Lookahead {
    imagined: Option<SimState>,
    state: Option<SimState>,
    greedy: Greedy,
    inputs: Vec<Input>,
    steps: usize,
}

impl Lookahead {
    /// The best of the plans, for about so many steps of work, and how many it took.
    pub fn best<'a>(
        &mut self,
        evaluator: &mut Evaluator,
        dice: &mut Generator,
        visible: VisibleState<'_>,
        plans: &'a [Plan],
        budget: usize,
    ) -> (Option<&'a Plan>, usize) {
        let mut open: Vec<_> = plans.iter().map(|plan| (plan, 0.0)).collect();
        let stages = plans.len().next_power_of_two().ilog2() as usize;
        // The luck of one playing-on shows in how much the difference between the first two plans varies.
        let (mut guesses, mut differences) = (0.0, Vec::new());
        self.steps = 0;
        for stage in 1..=stages {
            while self.steps < budget * stage / stages {
                let seed = dice.below(u64::MAX);
                imagine(&mut self.imagined, visible, seed);
                guesses += 1.0;
                let mut first = None;
                for (plan, sum) in &mut open {
                    let outcome = self.play_on(evaluator, plan, &mut Generator::new(seed, 0, "playing on"));
                    *sum += outcome - plan.gain;
                    differences
                        .extend(first.replace(outcome - plan.gain).map(|first: f64| outcome - plan.gain - first));
                }
            }
            // The more luck there is, the more guesses it takes to overrule the turn's own gain.
            let luck = differences.iter().map(|it| it * it).sum::<f64>() / (2 * differences.len()) as f64;
            let doubt = DOUBT * evaluator.ratings.unit;
            let prior = luck / (doubt * doubt);
            let score = |(plan, sum): &(&Plan, f64)| plan.gain + sum / (guesses + prior);
            open.sort_by(|one, other| score(other).total_cmp(&score(one)));
            open.truncate(open.len().div_ceil(2));
        }
        (open.first().map(|(plan, _)| *plan), self.steps)
    }

    /// How the fight goes on from a plan, in points of health.
    fn play_on(&mut self, evaluator: &mut Evaluator, plan: &Plan, dice: &mut Generator) -> f64 {
        let Self { imagined: Some(imagined), state, greedy, inputs, steps } = self else { return 0.0 };
        let state = copy(state, imagined);
        let start = state.visible().summary();
        let is_followed = plan.inputs.iter().all(|input| state.apply(*input));
        let mut is_turn_over = plan.is_whole && is_followed;
        let (mut now, mut lent) = (state.visible().summary(), 0);
        greedy.forget();
        *steps += plan.inputs.len() + 1;
        for _ in 0..MOST_INPUTS {
            if !now.is_fighting || now.turn > start.turn + TURNS_AHEAD {
                break;
            }
            state.inputs(inputs);
            inputs.retain(|input| !matches!(input, Input::Consume { .. }) && !super::is_undo_or_drop(input));
            let choice = if std::mem::take(&mut is_turn_over) {
                None
            } else {
                *steps += STEPS_OF_A_CHOICE;
                greedy.choose(evaluator, dice, state.visible(), inputs)
            };
            let input = choice.unwrap_or(Input::EndTurn);
            // Heroes who could die are lent health, so that it shows how near they came to winning.
            if input == Input::EndTurn && now.health < now.max_health / 2 {
                lent += state.set_healths(|_, max| max);
            }
            if !state.apply(input) {
                break;
            }
            now = state.visible().summary();
        }
        let rest = if now.is_fighting || now.is_lost { evaluator.rest_from(state.visible()) } else { 0.0 };
        let max_health = start.max_health.max(1) as f64;
        let failure = if now.is_lost || now.is_stalled { max_health } else { 0.0 };
        let margin = (now.health - lent) as f64 - rest - failure + evaluator.worth_of_items(now.items);
        margin + SURVIVAL * max_health * chance_of(margin / (NARROW * max_health))
    }
}

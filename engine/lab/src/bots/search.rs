//! Planning a whole turn, by a beam search in each of several guesses at the hidden cards and the rolls.

use std::collections::{HashSet, VecDeque};

use roguewright_engine::Input;
use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::sim::{SimState, VisibleState};

use super::evaluator::{Evaluator, copy, imagine, keep_distinct};

/// How many guesses are made when luck has a part in the turn.
const GUESSES: usize = 3;
/// The lines that go on at each depth, beside the best one of each first input.
const WIDTH: usize = 3;
/// How many states are evaluated in one guess, at most.
const BUDGET: usize = 160;

/// Some inputs from the present moment on, and where they lead.
#[derive(Debug, Default)]
struct Line {
    state: Option<SimState>,
    /// The index of the line's first input among the candidates.
    first: usize,
    /// The line's inputs, as far as the first whose outcome is left to luck.
    sure: Vec<Input>,
    is_lucky: bool,
    /// The line's gain with its potential, by which the beam is sorted.
    rank: f64,
}

/// The best that one first input leads to in one guess.
#[derive(Clone, Debug)]
struct BestLine {
    gain: f64,
    sure: Vec<Input>,
}

#[derive(Debug, Default)]
pub struct Search {
    /// What is left of the plan that was made in this turn.
    plan: VecDeque<Input>,
    /// The turn in which `plan` was made.
    plan_turn: u32,
    imagined: Option<SimState>,
    /// Lines whose memory can be used again.
    spare: Vec<Line>,
    seen: HashSet<(usize, u64)>,
    inputs: Vec<Input>,
}

impl Search {
    /// The next input of the best plan. `None` if ending the turn is best.
    pub fn choose(
        &mut self,
        evaluator: &mut Evaluator,
        dice: &mut Generator,
        visible: VisibleState<'_>,
        inputs: &[Input],
    ) -> Option<Input> {
        let now = visible.summary();
        if let Some(next) = self.plan.pop_front().filter(|next| self.plan_turn == now.turn && inputs.contains(next)) {
            return Some(next);
        }
        self.plan_turn = now.turn;
        self.plan.clear();
        let mut candidates = inputs.to_vec();
        keep_distinct(visible, &mut candidates);
        if candidates.is_empty() {
            return None;
        }
        let (mut best_lines, has_luck) = self.explore(evaluator, visible, &candidates, dice.below(u64::MAX));
        let guesses = if has_luck { GUESSES } else { 1 };
        for _ in 1..guesses {
            let (others, _) = self.explore(evaluator, visible, &candidates, dice.below(u64::MAX));
            for (best_line, other) in best_lines.iter_mut().zip(others) {
                best_line.gain += other.gain;
            }
        }
        let best = best_lines.into_iter().reduce(|best, other| if other.gain > best.gain { other } else { best })?;
        let is_worthwhile = now.is_asking || best.gain > 0.0;
        if !is_worthwhile {
            return None;
        }
        self.plan = best.sure.into();
        self.plan.pop_front()
    }

    /// The best line for each candidate, and whether luck had a part in any line.
    fn explore(
        &mut self,
        evaluator: &mut Evaluator,
        visible: VisibleState<'_>,
        candidates: &[Input],
        seed: u64,
    ) -> (Vec<BestLine>, bool) {
        let imagined = &*imagine(&mut self.imagined, visible, seed);
        let context = evaluator.context(imagined);
        let luck = imagined.visible().luck();
        let mut root = self.spare.pop().unwrap_or_default();
        copy(&mut root.state, imagined);
        root.sure.clear();
        root.is_lucky = false;
        self.seen.clear();

        let mut best_lines = vec![BestLine { gain: f64::MIN, sure: Vec::new() }; candidates.len()];
        let mut beam = vec![root];
        let mut evaluated = 0;
        let mut has_luck = false;
        while !beam.is_empty() {
            let is_root = evaluated == 0;
            let mut next = Vec::new();
            for (line, state) in beam.iter().filter_map(|line| Some((line, line.state.as_ref()?))) {
                if is_root {
                    candidates.clone_into(&mut self.inputs);
                } else if evaluated < BUDGET {
                    state.inputs(&mut self.inputs);
                    keep_distinct(state.visible(), &mut self.inputs);
                } else {
                    break;
                }
                for (place, &input) in self.inputs.iter().enumerate() {
                    let mut child = self.spare.pop().unwrap_or_default();
                    child.first = if is_root { place } else { line.first };
                    let after = copy(&mut child.state, state);
                    after.apply(input);
                    if !self.seen.insert((child.first, after.visible().outline())) {
                        self.spare.push(child);
                        continue;
                    }
                    evaluated += 1;
                    let now = after.visible().summary();
                    let gain = evaluator.at_turn_end(after, &context) - context.idle;
                    child.is_lucky = line.is_lucky || now.is_asking || after.visible().luck() != luck;
                    child.rank = gain + evaluator.potential(&now);
                    child.sure.clone_from(&line.sure);
                    if !line.is_lucky {
                        child.sure.push(input);
                    }
                    has_luck |= child.is_lucky;
                    if gain > best_lines[child.first].gain {
                        best_lines[child.first] = BestLine { gain, sure: child.sure.clone() };
                    }
                    let goes_on = now.is_fighting && now.turn == context.before.turn;
                    (if goes_on { &mut next } else { &mut self.spare }).push(child);
                }
            }
            self.spare.append(&mut beam);
            next.sort_by(|one, other| other.rank.total_cmp(&one.rank));
            let mut is_led = vec![false; candidates.len()];
            for (place, line) in next.into_iter().enumerate() {
                let is_kept = !std::mem::replace(&mut is_led[line.first], true) || place < WIDTH;
                (if is_kept { &mut beam } else { &mut self.spare }).push(line);
            }
        }
        (best_lines, has_luck)
    }
}

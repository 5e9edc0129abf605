//! Planning a whole turn, by a beam search in each of several guesses at the hidden cards and the rolls.

use std::collections::{HashSet, VecDeque};

use roguewright_engine::Input;
use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::sim::{SimState, VisibleState};

use super::judge::{Judge, copy, imagine, keep_distinct};

/// How many guesses are made when luck has a part in the turn.
const GUESSES: usize = 3;
/// The lines that go on at each depth, beside the best one of each first input.
const WIDTH: usize = 3;
/// How many moments are judged in one guess, at most.
const BUDGET: usize = 160;

/// Some inputs from the present moment on, and where they lead.
#[derive(Debug, Default)]
struct Line {
    sketch: Option<SimState>,
    /// Of its first input, among the candidates.
    first: usize,
    /// As far as the first input whose outcome is left to luck.
    sure: Vec<Input>,
    is_lucky: bool,
    rank: f64,
}

/// The best that one first input leads to in one guess.
#[derive(Clone, Debug)]
struct Verdict {
    gain: f64,
    sure: Vec<Input>,
}

#[derive(Debug, Default)]
pub struct Search {
    /// What is left of the plan that was made in this turn.
    plan: (u32, VecDeque<Input>),
    imagined: Option<SimState>,
    /// Lines whose memory can be used again.
    spare: Vec<Line>,
    seen: HashSet<(usize, u64)>,
    inputs: Vec<Input>,
}

impl Search {
    /// `None` if ending the turn is best.
    pub fn choose(
        &mut self,
        judge: &mut Judge,
        dice: &mut Generator,
        visible: VisibleState<'_>,
        inputs: &[Input],
    ) -> Option<Input> {
        let now = visible.summary();
        if let Some(next) = self.plan.1.pop_front().filter(|next| self.plan.0 == now.turn && inputs.contains(next)) {
            return Some(next);
        }
        self.plan = (now.turn, VecDeque::new());
        let mut candidates = inputs.to_vec();
        keep_distinct(visible, &mut candidates);
        candidates.first()?;
        let (mut verdicts, has_luck) = self.explore(judge, visible, &candidates, dice.below(u64::MAX));
        for _ in (1..GUESSES).filter(|_| has_luck) {
            let (others, _) = self.explore(judge, visible, &candidates, dice.below(u64::MAX));
            verdicts.iter_mut().zip(others).for_each(|(verdict, other)| verdict.gain += other.gain);
        }
        let best = verdicts.into_iter().reduce(|best, other| if other.gain > best.gain { other } else { best })?;
        self.plan.1 = Some(best).filter(|best| now.is_asking || best.gain > 0.0)?.sure.into();
        self.plan.1.pop_front()
    }

    /// A verdict on each candidate, and whether luck had a part in any line.
    fn explore(
        &mut self,
        judge: &mut Judge,
        visible: VisibleState<'_>,
        candidates: &[Input],
        seed: u64,
    ) -> (Vec<Verdict>, bool) {
        let imagined = &*imagine(&mut self.imagined, visible, seed);
        let (occasion, luck) = (judge.occasion(imagined), imagined.visible().luck());
        let mut root = self.spare.pop().unwrap_or_default();
        copy(&mut root.sketch, imagined);
        root.sure.clear();
        root.is_lucky = false;
        self.seen.clear();

        let mut verdicts = vec![Verdict { gain: f64::MIN, sure: Vec::new() }; candidates.len()];
        let (mut beam, mut judged, mut has_luck) = (vec![root], 0, false);
        while !beam.is_empty() {
            let (is_root, mut next) = (judged == 0, Vec::new());
            for (line, sketch) in beam.iter().filter_map(|line| Some((line, line.sketch.as_ref()?))) {
                if is_root {
                    candidates.clone_into(&mut self.inputs);
                } else if judged < BUDGET {
                    sketch.inputs(&mut self.inputs);
                    keep_distinct(sketch.visible(), &mut self.inputs);
                } else {
                    break;
                }
                for (place, &input) in self.inputs.iter().enumerate() {
                    let mut child = self.spare.pop().unwrap_or_default();
                    child.first = if is_root { place } else { line.first };
                    let after = copy(&mut child.sketch, sketch);
                    after.apply(input);
                    if !self.seen.insert((child.first, after.visible().outline())) {
                        self.spare.push(child);
                        continue;
                    }
                    judged += 1;
                    let (now, gain) = (after.visible().summary(), judge.at_turn_end(after, &occasion) - occasion.idle);
                    child.is_lucky = line.is_lucky || now.is_asking || after.visible().luck() != luck;
                    child.rank = gain + judge.promise(&now);
                    child.sure.clone_from(&line.sure);
                    child.sure.extend((!line.is_lucky).then_some(input));
                    has_luck |= child.is_lucky;
                    if gain > verdicts[child.first].gain {
                        verdicts[child.first] = Verdict { gain, sure: child.sure.clone() };
                    }
                    let goes_on = now.is_fighting && now.turn == occasion.before.turn;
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
        (verdicts, has_luck)
    }
}

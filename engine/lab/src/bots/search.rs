//! Planning a whole turn, by a beam search in each of several guesses at the hidden cards and the rolls.
//!
//! In a dangerous fight, the best few plans are then played on (`lookahead`). A run has a fixed amount of work for that,
//! and each such fight may take a share of what is left.

use std::collections::{HashSet, VecDeque};

use foldhash::fast::FixedState;
use roguewright_engine::Input;
use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::sim::{SimState, VisibleState};

use super::evaluator::{DECISIVE, Evaluator, Verdict};
use super::lookahead::{Lookahead, Plan};
use super::scratch::{copy, imagine, keep_distinct};

/// How many guesses are made when luck has a part in the turn.
const GUESSES: usize = 3;
/// The lines that go on at each depth, beside the best one of each first input.
const WIDTH: usize = 3;
/// How many states are evaluated in one guess, at most.
const BUDGET: usize = 120;
/// A fight is dangerous if the rest of it is expected to cost this share of the heroes' health.
const PERIL: f64 = 0.5;
/// In a run, one guess is enough for a fight that is expected to cost less than this share.
const SLIGHT: f64 = 0.25;
/// How many plans are played on.
const PLANS: usize = 8;
/// The steps of looking ahead in a fight by itself, and in a whole run, each with how many shares they are cut into, of
/// which a turn gets one. Each step that is spent leaves half a step less.
const STEPS_OF_A_FIGHT: [usize; 2] = [20_000, 8];
const STEPS_OF_A_RUN: [usize; 2] = [4_000, 30];

/// Some inputs from the present moment on, and where they lead.
#[derive(Debug, Default)]
struct Line {
    state: Option<SimState>,
    verdict: Option<Verdict>,
    /// The index of the line's first input among the candidates.
    first: usize,
    /// The line's inputs, as far as the first whose outcome is left to luck.
    sure: Vec<Input>,
    is_lucky: bool,
    /// The line's gain with its potential, by which the beam is sorted.
    rank: f64,
}

#[derive(Debug, Default)]
pub struct Search {
    /// What is left of the plan that was made in this turn, and whether the turn ends after that.
    plan: VecDeque<Input>,
    is_whole: bool,
    /// The turn in which `plan` was made.
    plan_turn: u32,
    imagined: Option<SimState>,
    /// Lines whose memory can be used again.
    spare: Vec<Line>,
    seen: HashSet<(usize, u64), FixedState>,
    inputs: Vec<Input>,
    /// The lines of the first guess, each with the outline of where its sure inputs lead.
    plans: Vec<(u64, Plan)>,
    lookahead: Lookahead,
    /// The steps that have gone into looking ahead in this run.
    spent: usize,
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
        match self.plan.pop_front() {
            _ if self.plan_turn != now.turn => {}
            Some(next) if inputs.contains(&next) => return Some(next),
            None if self.is_whole && !now.is_asking => return None,
            _ => {}
        }
        (self.plan_turn, self.is_whole) = (now.turn, false);
        self.plan.clear();
        let mut candidates = inputs.to_vec();
        keep_distinct(visible, &mut candidates);
        if candidates.is_empty() {
            return None;
        }
        let rest = evaluator.rest_from(visible);
        let is_dangerous = !now.is_asking && rest > PERIL * now.health as f64;
        self.plans.clear();
        let (mut best_lines, has_luck) =
            self.explore(evaluator, visible, &candidates, dice.below(u64::MAX), is_dangerous);
        let is_slight = now.floor > 0 && rest < SLIGHT * now.health as f64;
        let guesses = if has_luck && !is_slight { GUESSES } else { 1 };
        for _ in 1..guesses {
            let (others, _) = self.explore(evaluator, visible, &candidates, dice.below(u64::MAX), false);
            for (best_line, other) in best_lines.iter_mut().zip(others) {
                best_line.gain += other.gain;
            }
        }
        let mut best =
            best_lines.into_iter().reduce(|best, other| if other.gain > best.gain { other } else { best })?;
        best.gain /= guesses as f64;
        if !now.is_asking && best.gain <= 0.0 {
            best = Plan { is_whole: true, ..Plan::default() };
        }
        if is_dangerous && best.gain < DECISIVE / 4.0 {
            best = self.look_ahead(evaluator, dice, visible, best);
        }
        (self.plan, self.is_whole) = (best.inputs.into(), best.is_whole);
        self.plan.pop_front()
    }

    /// The plan that does best when the fight is played on, of this one and those that come nearest to it.
    fn look_ahead(
        &mut self,
        evaluator: &mut Evaluator,
        dice: &mut Generator,
        visible: VisibleState<'_>,
        best: Plan,
    ) -> Plan {
        let [steps, shares] = if visible.summary().floor == 0 { STEPS_OF_A_FIGHT } else { STEPS_OF_A_RUN };
        let budget = steps.saturating_sub(self.spent / 2) / shares;
        self.plans.sort_by(|one, other| other.1.gain.total_cmp(&one.1.gain));
        let own = self.plans.iter().find(|(_, plan)| plan.inputs == best.inputs).map(|(outline, _)| *outline);
        let mut outlines: Vec<_> = own.into_iter().collect();
        let mut plans = vec![best];
        for (outline, plan) in self.plans.drain(..) {
            if plans.len() < PLANS && plan.gain > -DECISIVE / 4.0 && !outlines.contains(&outline) {
                outlines.push(outline);
                plans.push(Plan { gain: plan.gain.min(plans[0].gain), ..plan });
            }
        }
        let (chosen, steps) = self.lookahead.best(evaluator, dice, visible, &plans, budget);
        self.spent += steps;
        chosen.cloned().unwrap_or_default()
    }

    /// The best line for each candidate, and whether luck had a part in any line.
    fn explore(
        &mut self,
        evaluator: &mut Evaluator,
        visible: VisibleState<'_>,
        candidates: &[Input],
        seed: u64,
        keeps_plans: bool,
    ) -> (Vec<Plan>, bool) {
        let imagined = &*imagine(&mut self.imagined, visible, seed);
        let idle = evaluator.start(imagined);
        let luck = imagined.visible().luck();
        let mut root = self.spare.pop().unwrap_or_default();
        copy(&mut root.state, imagined);
        root.verdict = Some(idle);
        root.sure.clear();
        root.is_lucky = false;
        self.seen.clear();

        let mut best_lines = vec![Plan { gain: -4.0 * DECISIVE, ..Plan::default() }; candidates.len()];
        let mut beam = vec![root];
        let mut evaluated = 0;
        let mut has_luck = false;
        while !beam.is_empty() {
            let is_root = evaluated == 0;
            let mut next = Vec::new();
            for (line, state, before) in beam.iter().filter_map(|it| Some((it, it.state.as_ref()?, it.verdict?))) {
                if is_root {
                    candidates.clone_into(&mut self.inputs);
                } else if evaluated < BUDGET {
                    state.inputs(&mut self.inputs);
                    keep_distinct(state.visible(), &mut self.inputs);
                } else {
                    break;
                }
                for (place, &input) in self.inputs.iter().enumerate() {
                    if !evaluator.cares_for(&input) {
                        continue;
                    }
                    let mut child = self.spare.pop().unwrap_or_default();
                    child.first = if is_root { place } else { line.first };
                    let after = copy(&mut child.state, state);
                    after.apply(input);
                    let outline = after.visible().outline();
                    let now = after.visible().summary();
                    child.is_lucky = line.is_lucky || now.is_asking || after.visible().luck() != luck;
                    // Lines without luck that lead to the same are the same, whatever they began with.
                    if !self.seen.insert((if child.is_lucky { child.first } else { usize::MAX }, outline)) {
                        self.spare.push(child);
                        continue;
                    }
                    evaluated += 1;
                    let verdict = evaluator.judge(after, now, &before);
                    let gain = verdict.worth - idle.worth;
                    child.verdict = Some(verdict);
                    child.rank = gain + evaluator.potential(&now);
                    child.sure.clone_from(&line.sure);
                    if !line.is_lucky {
                        child.sure.push(input);
                    }
                    has_luck |= child.is_lucky;
                    let plan = || Plan { inputs: child.sure.clone(), is_whole: !child.is_lucky, gain };
                    if gain > best_lines[child.first].gain {
                        best_lines[child.first] = plan();
                    }
                    if keeps_plans {
                        let same = self.plans.iter().find(|(_, other)| line.is_lucky && other.inputs == child.sure);
                        self.plans.push((same.map_or(outline, |(outline, _)| *outline), plan()));
                    }
                    let goes_on = now.is_fighting && now.turn == idle.now.turn;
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

//! Playing a turn one input at a time, each judged by how things would stand if the turn ended after it.

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::sim::{EntryNumber, SimState, VisibleState};
use roguewright_engine::{EntityId, Input};

use super::evaluator::{Evaluator, Verdict};
use super::scratch::{answer_all, copy, imagine, keep_distinct};

/// What inputs have in common that are as good as the same: an entry, one of its abilities, and a target.
type Kind = (EntryNumber, u32, Option<EntityId>);

fn kind_of(visible: VisibleState<'_>, input: Input) -> Option<Kind> {
    match input {
        Input::Play { card: thing, target } | Input::Consume { item: thing, target } => {
            Some((visible.entry_of(thing)?, 0, target))
        }
        Input::Use { holder, ability, target } => Some((visible.entry_of(holder)?, ability + 1, target)),
        _ => None,
    }
}

/// The scores that were found earlier in a turn. Most only fall as it goes on, so the lower need not be tried again.
#[derive(Debug, Default)]
struct CachedScores {
    turn: u32,
    scores: Vec<(Kind, f64)>,
}

impl CachedScores {
    fn of(&self, kind: Option<Kind>) -> f64 {
        self.scores.iter().find(|(known, _)| Some(*known) == kind).map_or(f64::INFINITY, |(_, score)| *score)
    }

    fn note(&mut self, kind: Kind, score: f64) {
        self.scores.retain(|(known, _)| *known != kind);
        self.scores.push((kind, score));
    }
}

/// What the last choice was judged to gain, and the fuel that it takes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bargain {
    pub gain: f64,
    pub spent: f64,
}

#[derive(Debug, Default)]
pub struct Greedy {
    pub last_bargain: Bargain,
    cached_scores: CachedScores,
    ranked: Vec<(f64, Input, Option<Kind>)>,
    imagined: Option<SimState>,
    tried: Option<SimState>,
    candidates: Vec<Input>,
    answers: Vec<Input>,
    /// The seed of the last choice's guess, and the verdict that the choice led to, which saves evaluating it again.
    /// `None` if luck had a part.
    foreseen: Option<(u64, Verdict)>,
}

impl Greedy {
    /// Drops what is cached, for a turn that starts over.
    pub fn forget(&mut self) {
        self.cached_scores.scores.clear();
        self.foreseen = None;
    }

    /// The best of the inputs. `None` if ending the turn is best.
    pub fn choose(
        &mut self,
        evaluator: &mut Evaluator,
        dice: &mut Generator,
        visible: VisibleState<'_>,
        inputs: &[Input],
    ) -> Option<Input> {
        inputs.clone_into(&mut self.candidates);
        keep_distinct(visible, &mut self.candidates);
        let foreseen = self.foreseen.take().filter(|(_, verdict)| verdict.now == visible.summary());
        if self.candidates.is_empty() {
            return None;
        }
        let guess = foreseen.map_or_else(|| dice.below(u64::MAX), |(guess, _)| guess);
        let imagined = &*imagine(&mut self.imagined, visible, guess);
        let idle = foreseen.map_or_else(|| evaluator.start(imagined), |(_, verdict)| verdict);
        let unit = evaluator.ratings.unit;
        let luck = imagined.visible().luck();
        let before = idle.now;
        let mut best: Option<(f64, Input, Option<Verdict>)> = None;
        if std::mem::replace(&mut self.cached_scores.turn, before.turn) != before.turn {
            self.cached_scores.scores.clear();
        }
        let kinds = self
            .candidates
            .iter()
            .filter(|input| evaluator.cares_for(input))
            .map(|input| (*input, kind_of(visible, *input)));
        self.ranked.clear();
        self.ranked.extend(kinds.map(|(input, kind)| (self.cached_scores.of(kind), input, kind)));
        self.ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        for &(cached, input, kind) in &self.ranked {
            if best.is_some_and(|(most, ..)| most >= cached.max(0.0)) {
                break;
            }
            let tried = copy(&mut self.tried, imagined);
            tried.apply(input);
            let is_sure = !tried.visible().is_asking() && tried.visible().luck() == luck;
            let now = answer_all(tried, &mut self.answers);
            let drawn = now.hand - before.hand + i64::from(matches!(input, Input::Play { .. }));
            let potential = drawn * now.fuel.clamp(0, 1) + 2 * (now.fuel - before.fuel).clamp(0, now.hand);
            let verdict = evaluator.judge_and_spoil(tried, now, &idle);
            let gain = verdict.worth - idle.worth + unit * potential as f64;
            // What gains the most for its cost comes first, so what is free does.
            let spent = (before.fuel - now.fuel).clamp(0, 9) as f64;
            let score = if gain < 0.0 { gain } else { gain / (0.25 + spent) };
            if let Some(kind) = kind {
                self.cached_scores.note(kind, score);
            }
            if best.is_none_or(|(most, ..)| score > most) {
                self.last_bargain = Bargain { gain, spent };
                let is_reusable = is_sure && verdict.is_ordinary() && now.turn == before.turn;
                best = Some((score, input, is_reusable.then_some(verdict)));
            }
        }
        let (_, input, next) = best.filter(|(score, ..)| before.is_asking || *score >= 0.0)?;
        // A blow may have brought its target within reach of another.
        self.cached_scores.scores.retain(|((.., target), _)| target.is_none() || *target != input.target());
        self.foreseen = next.map(|next| (guess, next));
        Some(input)
    }
}

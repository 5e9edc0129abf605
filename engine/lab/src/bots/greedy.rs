//! Playing a turn one input at a time, each judged by how things would stand if the turn ended after it.

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::sim::{EntryNumber, SimState, VisibleState};
use roguewright_engine::{EntityId, Input};

use super::judge::{Judge, Occasion, answer_all, copy, imagine, keep_distinct};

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

/// The merits that were found earlier in a turn. Most only fall as it goes on, so the poorer need not be tried again.
#[derive(Debug, Default)]
struct Hopes {
    turn: u32,
    merits: Vec<(Kind, f64)>,
}

impl Hopes {
    fn of(&self, kind: Option<Kind>) -> f64 {
        self.merits.iter().find(|(known, _)| Some(*known) == kind).map_or(f64::INFINITY, |(_, merit)| *merit)
    }

    fn note(&mut self, kind: Kind, merit: f64) {
        self.merits.retain(|(known, _)| *known != kind);
        self.merits.push((kind, merit));
    }
}

#[derive(Debug, Default)]
pub struct Greedy {
    hopes: Hopes,
    ranked: Vec<(f64, Input, Option<Kind>)>,
    imagined: Option<SimState>,
    tried: Option<SimState>,
    candidates: Vec<Input>,
    answers: Vec<Input>,
    /// The guess of the last choice and where that choice led in it, unless luck had a part. It need not be judged again.
    foreseen: Option<(u64, Occasion)>,
}

impl Greedy {
    /// For a turn that starts over.
    pub fn forget(&mut self) {
        self.hopes.merits.clear();
        self.foreseen = None;
    }

    /// `None` if ending the turn is best.
    pub fn choose(
        &mut self,
        judge: &mut Judge,
        dice: &mut Generator,
        visible: VisibleState<'_>,
        inputs: &[Input],
    ) -> Option<Input> {
        inputs.clone_into(&mut self.candidates);
        keep_distinct(visible, &mut self.candidates);
        let foreseen = self.foreseen.take().filter(|(_, occasion)| occasion.before == visible.summary());
        self.candidates.first()?;
        let guess = foreseen.map_or_else(|| dice.below(u64::MAX), |(guess, _)| guess);
        let imagined = &*imagine(&mut self.imagined, visible, guess);
        let occasion = foreseen.map_or_else(|| judge.occasion(imagined), |(_, occasion)| occasion);
        let (unit, luck) = (judge.ratings.unit, imagined.visible().luck());
        let before = occasion.before;
        let mut best: Option<(f64, Input, Option<Occasion>)> = None;
        if std::mem::replace(&mut self.hopes.turn, before.turn) != before.turn {
            self.hopes.merits.clear();
        }
        let kinds = self.candidates.iter().map(|input| (*input, kind_of(visible, *input)));
        self.ranked.clear();
        self.ranked.extend(kinds.map(|(input, kind)| (self.hopes.of(kind), input, kind)));
        self.ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        for &(hope, input, kind) in &self.ranked {
            if best.is_some_and(|(most, ..)| most >= hope.max(0.0)) {
                break;
            }
            let tried = copy(&mut self.tried, imagined);
            tried.apply(input);
            let is_sure = !tried.visible().is_asking() && tried.visible().luck() == luck;
            let now = answer_all(tried, &mut self.answers);
            let drawn = now.hand - before.hand + i64::from(matches!(input, Input::Play { .. }));
            let promise = drawn * now.fuel.clamp(0, 1) + 2 * (now.fuel - before.fuel).clamp(0, now.hand);
            let worth = judge.end_turn(tried, now, &occasion);
            let gain = worth - occasion.idle + unit * promise as f64;
            // What gains the most for its cost comes first, so what is free does.
            let spent = (before.fuel - now.fuel).clamp(0, 9) as f64;
            let merit = if gain < 0.0 { gain } else { gain / (0.25 + spent) };
            kind.into_iter().for_each(|kind| self.hopes.note(kind, merit));
            if best.is_none_or(|(most, ..)| merit > most) {
                best = Some((merit, input, occasion.leading_to(now, worth).filter(|_| is_sure)));
            }
        }
        let (_, input, next) = best.filter(|(merit, ..)| before.is_asking || *merit >= 0.0)?;
        // A blow may have brought its target within reach of another.
        self.hopes.merits.retain(|((.., target), _)| target.is_none() || *target != input.target());
        self.foreseen = next.map(|next| (guess, next));
        Some(input)
    }
}

//! Playing a turn one input at a time, each judged by how things would stand if the turn ended after it.

use roguewright_engine::Input;
use roguewright_engine::internal::Generator;
use roguewright_engine::internal::lab::{Outlook, Sketch};

use super::judge::{Judge, answer_all, copy, imagine, keep_distinct};

#[derive(Debug, Default)]
pub struct Greedy {
    imagined: Option<Sketch>,
    tried: Option<Sketch>,
    candidates: Vec<Input>,
    answers: Vec<Input>,
}

impl Greedy {
    /// `None` if ending the turn is best.
    pub fn choose(
        &mut self,
        judge: &mut Judge,
        dice: &mut Generator,
        outlook: Outlook<'_>,
        inputs: &[Input],
    ) -> Option<Input> {
        inputs.clone_into(&mut self.candidates);
        keep_distinct(outlook, &mut self.candidates);
        self.candidates.first()?;
        let imagined = &*imagine(&mut self.imagined, outlook, dice.below(u64::MAX));
        let (occasion, unit) = (judge.occasion(imagined), judge.ratings.unit);
        let before = occasion.before;
        let mut best = None;
        for &input in &self.candidates {
            let tried = copy(&mut self.tried, imagined);
            tried.apply(input);
            let now = answer_all(tried, &mut self.answers);
            let drawn = now.hand - before.hand + i64::from(matches!(input, Input::Play { .. }));
            let promise = drawn * now.fuel.clamp(0, 1) + 2 * (now.fuel - before.fuel).clamp(0, now.hand);
            let gain = judge.at_turn_end(tried, &occasion) - occasion.idle + unit * promise as f64;
            // What gains the most for its cost comes first, so what is free does.
            let spent = (before.fuel - now.fuel).clamp(0, 9) as f64;
            let merit = if gain < 0.0 { gain } else { gain / (0.25 + spent) };
            if best.is_none_or(|(most, _)| merit > most) {
                best = Some((merit, input));
            }
        }
        best.filter(|(merit, _)| before.is_asking || *merit >= 0.0).map(|(_, input)| input)
    }
}

//! Playing a turn one input at a time, each judged by how things would stand if the turn ended after it.

use roguewright_engine::Input;
use roguewright_engine::internal::Generator;
use roguewright_engine::internal::lab::{Outlook, Sketch};

use super::judge::{Judge, Occasion, answer_all, copy, imagine, keep_distinct};

#[derive(Debug, Default)]
pub struct Greedy {
    imagined: Option<Sketch>,
    tried: Option<Sketch>,
    candidates: Vec<Input>,
    answers: Vec<Input>,
    /// The guess of the last choice and where that choice led in it, unless luck had a part. It need not be judged again.
    foreseen: Option<(u64, Occasion)>,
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
        let foreseen = self.foreseen.take().filter(|(_, occasion)| occasion.before == outlook.glance());
        self.candidates.first()?;
        let guess = foreseen.map_or_else(|| dice.below(u64::MAX), |(guess, _)| guess);
        let imagined = &*imagine(&mut self.imagined, outlook, guess);
        let occasion = foreseen.map_or_else(|| judge.occasion(imagined), |(_, occasion)| occasion);
        let (unit, luck) = (judge.ratings.unit, imagined.outlook().luck());
        let before = occasion.before;
        let mut best: Option<(f64, Input, Option<Occasion>)> = None;
        for &input in &self.candidates {
            let tried = copy(&mut self.tried, imagined);
            tried.apply(input);
            let is_sure = !tried.outlook().is_asking() && tried.outlook().luck() == luck;
            let now = answer_all(tried, &mut self.answers);
            let drawn = now.hand - before.hand + i64::from(matches!(input, Input::Play { .. }));
            let promise = drawn * now.fuel.clamp(0, 1) + 2 * (now.fuel - before.fuel).clamp(0, now.hand);
            let worth = judge.end_turn(tried, now, &occasion);
            let gain = worth - occasion.idle + unit * promise as f64;
            // What gains the most for its cost comes first, so what is free does.
            let spent = (before.fuel - now.fuel).clamp(0, 9) as f64;
            let merit = if gain < 0.0 { gain } else { gain / (0.25 + spent) };
            if best.is_none_or(|(most, ..)| merit > most) {
                best = Some((merit, input, occasion.leading_to(now, worth).filter(|_| is_sure)));
            }
        }
        let (_, input, next) = best.filter(|(merit, ..)| before.is_asking || *merit >= 0.0)?;
        self.foreseen = next.map(|next| (guess, next));
        Some(input)
    }
}

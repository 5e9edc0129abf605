//! Finding what a card or a relic does, by leaving to chance who gets it.
//!
//! When one is first offered in a run, a lot decides whether the heroes get it for nothing, or never, or as the bot
//! likes. The runs of the first two kinds differ in nothing else, however late in the game that offer came.

use std::collections::BTreeMap;

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::sim::{EntryNumber, Tweak};
use roguewright_engine::{Input, Outcome, Recording, Run};

use super::{Catalogue, Counts, ReplayPoint};
use crate::bots::is_undo_or_drop;
use crate::summary::Measure;

/// One lot in so many gives, and one withholds. With more of them, decks would be like none that a player has.
const LOTS: usize = 4;

struct Arm {
    is_given: bool,
    act: u32,
    moment: ReplayPoint,
}

pub(super) struct Experiment<'a> {
    catalogue: &'a Catalogue,
    dice: Generator,
    /// The lot of each card and relic that has been offered. `None` where it is left to the bot.
    lots: BTreeMap<EntryNumber, Option<Arm>>,
}

impl<'a> Experiment<'a> {
    pub fn new(catalogue: &'a Catalogue, start: ReplayPoint) -> Self {
        Self { catalogue, dice: Generator::new(start.seed, start.party as u32, "experiment"), lots: BTreeMap::new() }
    }

    /// Draws a lot for whatever is on offer for the first time.
    pub fn draw_lots(&mut self, run: &mut Run, now: &mut ReplayPoint, mut recording: Option<&mut Recording>) {
        let catalogue = self.catalogue;
        // A relic may ask something as it arrives, and nothing can be given until that is answered.
        while run.visible().prizes().next().is_some() && !run.visible().summary().is_asking {
            let is_new = |entry| catalogue[entry].is_giftable() && !self.lots.contains_key(&catalogue[entry].base);
            let Some(prize) = run.visible().prizes().find(|prize| is_new(prize.entry)) else { return };
            let lot = self.dice.index(LOTS);
            let act = run.visible().summary().act;
            let arm = (lot < 2).then_some(Arm { is_given: lot == 1, act, moment: *now });
            self.lots.insert(catalogue[prize.entry].base, arm);
            if lot == 1 && run.tweak(Tweak::gift(prize.hero, prize.entry), recording.as_deref_mut()) {
                now.position += 1;
            }
        }
    }

    /// Takes away the offers that a lot has decided on, unless the heroes have to take one of them.
    pub fn withhold(&self, run: &Run, inputs: &mut Vec<Input>) {
        let is_decided = |entry| self.lots.get(&self.catalogue[entry].base).is_some_and(Option::is_some);
        let barred: Vec<_> = run.visible().prizes().filter(|it| is_decided(it.entry)).map(|it| it.take).collect();
        if inputs.iter().any(|input| !barred.contains(input) && !is_undo_or_drop(input)) {
            inputs.retain(|input| !barred.contains(input));
        }
    }

    pub fn finish(self, run: &Run, measure: Measure, counts: &mut Counts) {
        let is_won = run.outcome() == Some(Outcome::Victory);
        for (entry, arm) in self.lots.into_iter().filter_map(|(entry, arm)| Some((entry, arm?))) {
            counts.arms.at((entry, arm.moment.party, arm.act))[usize::from(arm.is_given)].add(measure.of_run(run));
            if arm.is_given {
                counts.gifts.at(entry)[usize::from(is_won)].see(arm.moment);
            }
        }
    }
}

//! The greedy bot and the search bot, which differ only in how they play a turn.

use std::sync::Arc;

use roguewright_engine::internal::Generator;
use roguewright_engine::{Input, Run};

use super::abroad::Abroad;
use super::pilot::{Pilot, Temper};
use super::search::Search;
use super::{Bot, Greedy, Judge, is_regret};
use crate::Ratings;

/// After so many inputs in one turn or at one stop, it is going round in circles, and moves on.
const PATIENCE: u32 = 100;

#[derive(Debug)]
enum Tactic {
    Greedy(Box<Greedy>),
    Search(Box<Search>),
}

#[derive(Debug)]
pub struct ThinkingBot {
    dice: Generator,
    tactic: Tactic,
    /// Without ratings, it is made of guesses at the first choice.
    judge: Option<Judge>,
    /// The turn and floor of the last choice, and how many choices there have been at them.
    moment: ((u32, u32), u32),
    abroad: Box<Abroad>,
    pilot: Pilot,
}

impl ThinkingBot {
    pub fn greedy(seed: u64) -> Self {
        let (dice, tactic) = (Generator::new(seed, 0, "greedy bot"), Tactic::Greedy(Box::default()));
        Self {
            dice,
            tactic,
            judge: None,
            moment: Default::default(),
            abroad: Box::default(),
            pilot: Pilot::new(Temper::Careful),
        }
    }

    pub fn search(seed: u64) -> Self {
        Self { tactic: Tactic::Search(Box::default()), ..Self::greedy(seed) }
    }

    #[must_use]
    pub fn with_ratings(self, ratings: Arc<Ratings>) -> Self {
        Self { judge: Some(Judge::new(ratings)), ..self }
    }
}

impl Bot for ThinkingBot {
    fn choose(&mut self, run: &Run, inputs: &[Input]) -> Input {
        if let [Input::Tick(_)] = inputs {
            return self.pilot.steer(run, &mut self.dice);
        }
        let (outlook, dice) = (run.outlook(), &mut self.dice);
        let (now, eager) = (outlook.glance(), &inputs[..inputs.iter().position(is_regret).unwrap_or(inputs.len())]);
        let find = |is_wanted: fn(&Input) -> bool| eager.iter().copied().find(is_wanted);
        let way_out = find(|input| matches!(input, Input::EndTurn | Input::Continue | Input::Confirm));
        let (moment, choices) = self.moment;
        self.moment = ((now.turn, now.floor), if moment == (now.turn, now.floor) { choices + 1 } else { 0 });
        let judge = self.judge.get_or_insert_with(|| Judge::new(Arc::new(Ratings::guessed(run))));
        let choice = match &mut self.tactic {
            _ if self.moment.1 > PATIENCE || eager.len() <= 1 => None,
            Tactic::Greedy(greedy) if now.is_fighting => greedy.choose(judge, dice, outlook, eager),
            Tactic::Search(search) if now.is_fighting => search.choose(judge, dice, outlook, eager),
            _ => outlook
                .next_at_bench()
                .filter(|input| inputs.contains(input))
                .or_else(|| self.abroad.choose(run, eager, &judge.ratings, dice)),
        };
        choice.or(way_out).or_else(|| eager.get(dice.index(eager.len())).copied()).unwrap_or(inputs[0])
    }
}

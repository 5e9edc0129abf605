//! The greedy bot and the search bot, which differ only in how they play a turn.

use std::sync::Arc;

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::{Input, Run};

use super::abroad::Abroad;
use super::effort::{Effort, Thought};
use super::pilot::{Pilot, Temper};
use super::search::Search;
use super::{Bot, Greedy, Judge, RandomBot, is_regret};
use crate::Ratings;

/// After so many inputs in one turn or at one stop, it is going round in circles, and moves on.
const PATIENCE: u32 = 100;

#[derive(Debug)]
pub struct ThinkingBot {
    dice: Generator,
    greedy: Box<Greedy>,
    /// The search bot's, which plays in place of `greedy` unless the fight is overgrown.
    search: Option<Box<Search>>,
    /// It plays when the fight has taken all the thought that it may.
    random: RandomBot,
    /// The number of the present fight, and what has gone into it.
    effort: Option<(u32, Effort)>,
    /// Without ratings, it is made of guesses at the first choice.
    judge: Option<Judge>,
    /// The turn and floor of the last choice, and how many choices there have been at them.
    moment: ((u32, u32), u32),
    abroad: Box<Abroad>,
    pilot: Pilot,
}

impl ThinkingBot {
    pub fn greedy(seed: u64) -> Self {
        Self {
            dice: Generator::new(seed, 0, "greedy bot"),
            greedy: Box::default(),
            search: None,
            random: RandomBot::new(seed),
            effort: None,
            judge: None,
            moment: Default::default(),
            abroad: Box::default(),
            pilot: Pilot::new(Temper::Careful),
        }
    }

    pub fn search(seed: u64) -> Self {
        Self { search: Some(Box::default()), ..Self::greedy(seed) }
    }

    #[must_use]
    pub fn with_ratings(self, ratings: Arc<Ratings>) -> Self {
        Self { judge: Some(Judge::new(ratings)), ..self }
    }

    fn thought(&mut self, run: &Run) -> Thought {
        let fight = run.tally().fights;
        self.effort.take_if(|(known, _)| *known != fight);
        self.effort.get_or_insert_with(|| (fight, Effort::new(run.visible()))).1.allow(run.visible())
    }
}

impl Bot for ThinkingBot {
    fn choose(&mut self, run: &Run, inputs: &[Input]) -> Input {
        if let [Input::Tick(_)] = inputs {
            return self.pilot.steer(run, &mut self.dice);
        }
        let (visible, now) = (run.visible(), run.visible().summary());
        let thought = if now.is_fighting { self.thought(run) } else { Thought::Full };
        let (dice, eager) = (&mut self.dice, &inputs[..inputs.iter().position(is_regret).unwrap_or(inputs.len())]);
        let find = |is_wanted: fn(&Input) -> bool| eager.iter().copied().find(is_wanted);
        let way_out = find(|input| matches!(input, Input::EndTurn | Input::Continue | Input::Confirm));
        let (moment, choices) = self.moment;
        self.moment = ((now.turn, now.floor), if moment == (now.turn, now.floor) { choices + 1 } else { 0 });
        let judge = self.judge.get_or_insert_with(|| Judge::new(Arc::new(Ratings::guessed(run))));
        let choice = match (thought, &mut self.search) {
            _ if self.moment.1 > PATIENCE || eager.len() <= 1 => None,
            (Thought::None, _) => Some(self.random.choose(run, inputs)),
            (Thought::Brief(tries), _) => {
                let stride = eager.len().div_ceil(tries);
                let some: Vec<_> = eager.iter().copied().skip(dice.index(stride)).step_by(stride).collect();
                self.greedy.choose(judge, dice, visible, &some)
            }
            (Thought::Full, Some(search)) if now.is_fighting => search.choose(judge, dice, visible, eager),
            (Thought::Full, None) if now.is_fighting => self.greedy.choose(judge, dice, visible, eager),
            _ => visible
                .next_at_bench()
                .filter(|input| inputs.contains(input))
                .or_else(|| self.abroad.choose(run, eager, &judge.ratings, dice)),
        };
        choice.or(way_out).or_else(|| eager.get(dice.index(eager.len())).copied()).unwrap_or(inputs[0])
    }
}

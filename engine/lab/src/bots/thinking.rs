//! The greedy bot and the search bot, which differ only in how they play a turn.

use std::sync::Arc;

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::{Input, Run};

use super::arena_policy::{ArenaPolicy, Caution};
use super::effort::{Budget, Effort};
use super::map_policy::MapPolicy;
use super::search::Search;
use super::{Bot, Evaluator, Greedy, RandomBot, is_undo_or_drop};
use crate::ratings::Ratings;

/// After this many inputs in one turn or at one stop, the bot is going round in circles, and moves on.
const PATIENCE: u32 = 100;

#[derive(Debug)]
pub struct ThinkingBot {
    dice: Generator,
    greedy: Box<Greedy>,
    /// Only the search bot has this. It plays in place of `greedy` unless the fight is overgrown.
    search: Option<Box<Search>>,
    /// The fallback for a fight whose budget is spent.
    random: RandomBot,
    /// The number of the present fight, and what has gone into it.
    effort: Option<(u32, Effort)>,
    /// If no ratings were given, the evaluator is made from guessed ones at the first choice.
    evaluator: Option<Evaluator>,
    /// The turn and the floor of the last choice.
    moment: (u32, u32),
    /// How many choices were made at that moment before the last.
    repeats: u32,
    map_policy: Box<MapPolicy>,
    arena_policy: ArenaPolicy,
}

impl ThinkingBot {
    pub fn greedy(seed: u64) -> Self {
        Self {
            dice: Generator::new(seed, 0, "greedy bot"),
            greedy: Box::default(),
            search: None,
            random: RandomBot::new(seed),
            effort: None,
            evaluator: None,
            moment: (0, 0),
            repeats: 0,
            map_policy: Box::default(),
            arena_policy: ArenaPolicy::new(Caution::Careful),
        }
    }

    pub fn search(seed: u64) -> Self {
        Self { search: Some(Box::default()), ..Self::greedy(seed) }
    }

    #[must_use]
    pub fn with_ratings(self, ratings: Arc<Ratings>) -> Self {
        Self { evaluator: Some(Evaluator::new(ratings)), ..self }
    }

    fn budget(&mut self, run: &Run) -> Budget {
        let fight = run.tally().fights;
        self.effort.take_if(|(known, _)| *known != fight);
        self.effort.get_or_insert_with(|| (fight, Effort::new(run.visible()))).1.allow(run.visible())
    }
}

impl Bot for ThinkingBot {
    fn choose(&mut self, run: &Run, inputs: &[Input]) -> Input {
        if let [Input::Tick(_)] = inputs {
            return self.arena_policy.steer(run, &mut self.dice);
        }
        let visible = run.visible();
        let now = run.visible().summary();
        let budget = if now.is_fighting { self.budget(run) } else { Budget::Full };
        let dice = &mut self.dice;
        let forward = &inputs[..inputs.iter().position(is_undo_or_drop).unwrap_or(inputs.len())];
        let find = |is_wanted: fn(&Input) -> bool| forward.iter().copied().find(is_wanted);
        let way_out = find(|input| matches!(input, Input::EndTurn | Input::Continue | Input::Confirm));
        let moment = (now.turn, now.floor);
        self.repeats = if self.moment == moment { self.repeats + 1 } else { 0 };
        self.moment = moment;
        let evaluator = self.evaluator.get_or_insert_with(|| Evaluator::new(Arc::new(Ratings::guessed(run))));
        let choice = match (budget, &mut self.search) {
            _ if self.repeats > PATIENCE || forward.len() <= 1 => None,
            (Budget::None, _) => Some(self.random.choose(run, inputs)),
            (Budget::Limited(tries), _) => {
                let stride = forward.len().div_ceil(tries);
                let some: Vec<_> = forward.iter().copied().skip(dice.index(stride)).step_by(stride).collect();
                self.greedy.choose(evaluator, dice, visible, &some)
            }
            (Budget::Full, Some(search)) if now.is_fighting => search.choose(evaluator, dice, visible, forward),
            (Budget::Full, None) if now.is_fighting => self.greedy.choose(evaluator, dice, visible, forward),
            _ => visible
                .next_at_bench()
                .filter(|input| inputs.contains(input))
                .or_else(|| self.map_policy.choose(run, forward, &evaluator.ratings, dice)),
        };
        choice.or(way_out).or_else(|| forward.get(dice.index(forward.len())).copied()).unwrap_or(inputs[0])
    }
}

//! The bots that judge their inputs: the novice, who slips, the greedy bot, and the search bot, which plans its turn.

use std::sync::Arc;

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::{Input, Run};

use super::arena_policy::{ArenaPolicy, Caution, Reflexes};
use super::effort::{Budget, Effort};
use super::map_policy::MapPolicy;
use super::search::Search;
use super::{Bot, Evaluator, Greedy, RandomBot, is_undo_or_drop};
use crate::ratings::Ratings;

/// After this many inputs in one turn or at one stop, the bot is going round in circles, and moves on.
const PATIENCE: u32 = 100;
/// See `ThinkingBot::slips`.
const NOVICE_SLIPS: [usize; 2] = [8, 5];
const EXPLORER_SLIPS: [usize; 2] = [20, 10];

#[derive(Debug)]
pub struct ThinkingBot {
    dice: Generator,
    greedy: Box<Greedy>,
    /// Only the search bot has this. It plays in place of `greedy` unless the fight is overgrown.
    search: Option<Box<Search>>,
    /// One choice in so many is made at random, in a fight and outside one. With 0, none is.
    slips: [usize; 2],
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
            slips: [0; 2],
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
        let arena_policy = ArenaPolicy::new(Caution::Careful).with_reflexes(Reflexes::EXPERT);
        Self { search: Some(Box::default()), arena_policy, ..Self::greedy(seed) }
    }

    /// A greedy bot that often slips, and is slow to react in a room.
    pub fn novice(seed: u64) -> Self {
        let arena_policy = ArenaPolicy::new(Caution::Careful).with_reflexes(Reflexes::NOVICE);
        Self { slips: NOVICE_SLIPS, arena_policy, ..Self::greedy(seed) }
    }

    /// The same bot, but now and then it tries something else.
    #[must_use]
    pub(crate) fn exploring(self) -> Self {
        Self { slips: EXPLORER_SLIPS, ..self }
    }

    #[must_use]
    pub fn with_ratings(self, ratings: Arc<Ratings>) -> Self {
        Self { evaluator: Some(Evaluator::new(ratings)), ..self }
    }
}

impl Bot for ThinkingBot {
    fn choose(&mut self, run: &Run, inputs: &[Input]) -> Input {
        if let [Input::Tick(_), ..] = inputs {
            return self.arena_policy.steer(run, &mut self.dice);
        }
        let visible = run.visible();
        let now = visible.summary();
        let evaluator =
            self.evaluator.get_or_insert_with(|| Evaluator::new(Arc::new(Ratings::guessed(run, Vec::new()))));
        let mut budget = Budget::Full;
        if now.is_fighting {
            let fight = run.tally().fights;
            self.effort.take_if(|(known, _)| *known != fight);
            let (_, effort) = self.effort.get_or_insert_with(|| {
                evaluator.enter_fight(visible);
                (fight, Effort::new(visible))
            });
            budget = effort.allow(visible);
        }
        let dice = &mut self.dice;
        let forward = &inputs[..inputs.iter().position(is_undo_or_drop).unwrap_or(inputs.len())];
        let find = |is_wanted: fn(&Input) -> bool| forward.iter().copied().find(is_wanted);
        let way_out = find(|input| matches!(input, Input::EndTurn | Input::Continue | Input::Confirm));
        let moment = (now.turn, now.floor);
        self.repeats = if self.moment == moment { self.repeats + 1 } else { 0 };
        self.moment = moment;
        let slips = self.slips[usize::from(!now.is_fighting)];
        let choice = match (budget, &mut self.search) {
            _ if self.repeats > PATIENCE || forward.len() <= 1 => None,
            _ if slips > 0 && dice.index(slips) == 0 => {
                let is_slip = |input: &&Input| {
                    !matches!(input, Input::EndTurn | Input::Continue | Input::Consume { .. } | Input::Fit { .. })
                };
                forward.iter().filter(is_slip).nth(dice.index(forward.iter().filter(is_slip).count())).copied()
            }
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
                .or_else(|| self.map_policy.choose(visible, forward, &evaluator.ratings, dice)),
        };
        choice.or(way_out).or_else(|| forward.get(dice.index(forward.len())).copied()).unwrap_or(inputs[0])
    }
}

//! Programs that play a run: one at random, one greedily and one by searching.
//!
//! A bot sees only what a player sees, guesses the rest, and knows no content by name. Its choices follow from its seed
//! and its ratings alone. Bots read ratings, and know nothing of how those are learnt.

mod arena_policy;
mod effort;
mod evaluator;
mod greedy;
mod map_policy;
mod random;
mod search;
mod thinking;

use std::sync::Arc;

pub(crate) use effort::Effort;
pub(crate) use evaluator::Evaluator;
pub(crate) use greedy::Greedy;
pub use random::RandomBot;
use roguewright_engine::{Input, Run};
use serde::{Deserialize, Serialize};
pub use thinking::ThinkingBot;

use crate::ratings::Ratings;
use crate::workers::WorkerPool;

pub trait Bot {
    /// Chooses one of `inputs`, which is not empty.
    fn choose(&mut self, run: &Run, inputs: &[Input]) -> Input;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BotKind {
    #[serde(rename = "random")]
    Random,
    #[default]
    #[serde(rename = "greedy")]
    Greedy,
    #[serde(rename = "search")]
    Search,
}

impl BotKind {
    pub const ALL: [Self; 3] = [Self::Random, Self::Greedy, Self::Search];

    pub fn id(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Search => "search",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Random => "Plays any card that it can, on any target; in a room it strays and never dodges",
            Self::Greedy => "Tries each input on an imagined copy, and takes the best; in a room it aims and dodges",
            Self::Search => "Plans its whole turn, over several guesses at what is hidden; in a room it is greedy",
        }
    }
}

/// A kind of bot, with what it needs to know of one game.
#[derive(Clone, Debug)]
pub(crate) enum BotConfig {
    Random,
    Greedy(Arc<Ratings>),
    Search(Arc<Ratings>),
}

impl BotConfig {
    pub fn bot(&self, seed: u64) -> Box<dyn Bot> {
        match self {
            Self::Random => Box::new(RandomBot::new(seed)),
            Self::Greedy(ratings) => Box::new(ThinkingBot::greedy(seed).with_ratings(ratings.clone())),
            Self::Search(ratings) => Box::new(ThinkingBot::search(seed).with_ratings(ratings.clone())),
        }
    }

    #[inline]
    pub async fn play(
        &self,
        run: &mut Run,
        seed: u64,
        inputs: &mut Vec<Input>,
        workers: &WorkerPool<'_>,
        mut on_input: impl FnMut(Input, &Run),
    ) {
        match self {
            // The random bot chooses so quickly that a call through a pointer would show.
            Self::Random if !workers.works_in_slices() => play(run, &mut RandomBot::new(seed), inputs, on_input),
            _ => {
                let mut bot = self.bot(seed);
                while let Some(input) = play_once(run, &mut *bot, inputs) {
                    on_input(input, run);
                    workers.end_slice().await;
                }
            }
        }
    }
}

/// Plays a run to its end. `inputs` is scratch space, to be used again for the next run.
/// `on_input` is told of each input once it has been applied.
pub fn play(
    run: &mut Run,
    bot: &mut (impl Bot + ?Sized),
    inputs: &mut Vec<Input>,
    mut on_input: impl FnMut(Input, &Run),
) {
    while let Some(input) = play_once(run, bot, inputs) {
        on_input(input, run);
    }
}

/// Chooses and applies one input. `None` once the run is over.
#[inline(always)]
fn play_once(run: &mut Run, bot: &mut (impl Bot + ?Sized), inputs: &mut Vec<Input>) -> Option<Input> {
    run.inputs(inputs);
    let input = (!inputs.is_empty()).then(|| bot.choose(run, inputs))?;
    run.apply(input).is_ok().then_some(input)
}

/// Whether an input only undoes or throws away.
pub(crate) fn is_undo_or_drop(input: &Input) -> bool {
    matches!(input, Input::Cancel | Input::Unpick { .. } | Input::Unfit { .. } | Input::Drop { .. })
}

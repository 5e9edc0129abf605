//! Players that need no person. They see what a player sees, imagine the rest, and know no content by name.

mod abroad;
mod effort;
mod greedy;
mod judge;
mod pilot;
mod random;
mod search;
mod thinking;

use std::sync::Arc;

pub(crate) use effort::Effort;
pub(crate) use greedy::Greedy;
pub(crate) use judge::Judge;
pub use random::RandomBot;
use roguewright_engine::{Input, Run};
use serde::{Deserialize, Serialize};
pub use thinking::ThinkingBot;

use crate::{Ratings, WorkerPool};

pub trait Bot {
    /// One of `inputs`, which is not empty.
    fn choose(&mut self, run: &Run, inputs: &[Input]) -> Input;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BotKind {
    Random,
    #[default]
    Greedy,
    Search,
}

impl BotKind {
    pub const ALL: [Self; 3] = [Self::Random, Self::Greedy, Self::Search];

    pub fn id(self) -> &'static str {
        ["random", "greedy", "search"][self as usize]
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
pub(crate) enum Player {
    Random,
    Greedy(Arc<Ratings>),
    Search(Arc<Ratings>),
}

impl Player {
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
        (run, seed): (&mut Run, u64),
        inputs: &mut Vec<Input>,
        crew: &WorkerPool<'_>,
        mut witness: impl FnMut(Input, &Run),
    ) {
        match self {
            // It chooses so quickly that a call through a pointer would show.
            Self::Random if !crew.works_in_slices() => play(run, &mut RandomBot::new(seed), inputs, witness),
            _ => {
                let mut bot = self.bot(seed);
                while let Some(input) = play_once(run, &mut *bot, inputs) {
                    witness(input, run);
                    crew.end_slice().await;
                }
            }
        }
    }
}

/// Plays a run to its end. `inputs` is scratch space, to be used again for the next run.
/// `witness` is told of each input once it has been applied.
pub fn play(
    run: &mut Run,
    bot: &mut (impl Bot + ?Sized),
    inputs: &mut Vec<Input>,
    mut witness: impl FnMut(Input, &Run),
) {
    while let Some(input) = play_once(run, bot, inputs) {
        witness(input, run);
    }
}

/// `None` once the run is over.
#[inline(always)]
fn play_once(run: &mut Run, bot: &mut (impl Bot + ?Sized), inputs: &mut Vec<Input>) -> Option<Input> {
    run.inputs(inputs);
    let input = (!inputs.is_empty()).then(|| bot.choose(run, inputs))?;
    run.apply(input).is_ok().then_some(input)
}

/// Whether an input only undoes or throws away.
pub(crate) fn is_regret(input: &Input) -> bool {
    matches!(input, Input::Cancel | Input::Unpick { .. } | Input::Unfit { .. } | Input::Drop { .. })
}

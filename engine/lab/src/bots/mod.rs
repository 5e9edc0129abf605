//! Programs that play a run: one at random, one as a novice, one greedily and one by searching.
//!
//! A bot sees only what a player sees, guesses the rest, and knows no content by name. Its choices follow from its seed
//! and its ratings alone. Bots read ratings, and know nothing of how those are learnt.

mod arena_policy;
mod effort;
mod evaluator;
mod greedy;
mod lookahead;
mod map_policy;
mod random;
mod scratch;
mod search;
mod thinking;

use std::sync::Arc;

pub(crate) use effort::Effort;
pub(crate) use evaluator::{DECISIVE, Evaluator};
pub(crate) use greedy::{Bargain, Greedy};
pub use random::RandomBot;
use roguewright_engine::internal::sim::Skill;
use roguewright_engine::{Input, Run};
use serde::{Deserialize, Serialize};
pub use thinking::ThinkingBot;

use crate::ratings::Ratings;
use crate::workers::WorkerPool;

pub trait Bot {
    /// Chooses one of `inputs`, which is not empty.
    fn choose(&mut self, run: &Run, inputs: &[Input]) -> Input;

    /// Applies the very input that it would choose, and returns it, if it can find that without a list of them all.
    fn take_shortcut(&mut self, _: &mut Run) -> Option<Input> {
        None
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BotKind {
    #[serde(rename = "random")]
    Random,
    #[serde(rename = "novice")]
    Novice,
    #[default]
    #[serde(rename = "greedy")]
    Greedy,
    #[serde(rename = "search")]
    Search,
}

impl BotKind {
    pub const ALL: [Self; 4] = [Self::Random, Self::Novice, Self::Greedy, Self::Search];

    pub fn id(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Novice => "novice",
            Self::Greedy => "greedy",
            Self::Search => "search",
        }
    }

    /// How well it plays. The random bot is no player.
    pub fn skill(self) -> Option<Skill> {
        match self {
            Self::Random => None,
            Self::Novice => Some(Skill::Novice),
            Self::Greedy => Some(Skill::Regular),
            Self::Search => Some(Skill::Expert),
        }
    }

    /// The name that a designer sees.
    pub fn label(self) -> &'static str {
        match self {
            Self::Random => "Random",
            Self::Novice => "Novice",
            Self::Greedy => "Regular",
            Self::Search => "Expert",
        }
    }

    /// What it is called in a sentence, after “the”.
    pub fn title(self) -> &'static str {
        match self {
            Self::Random => "random bot",
            Self::Novice => "novice",
            Self::Greedy => "regular player",
            Self::Search => "expert",
        }
    }

    /// Whether it learns the game before it plays.
    pub fn learns(self) -> bool {
        self != Self::Random
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Random => "Plays any card that it can, on any target; in a room it strays and never dodges",
            Self::Novice => {
                "The novice: often slips, in fights and between them; in a room it reacts slowly and aims badly"
            }
            Self::Greedy => "The regular player: learns the game, and takes the input that gains most in this turn",
            Self::Search => "The expert: also plans each turn, looks further when in danger, and reacts quickly",
        }
    }
}

/// A kind of bot, with what it needs to know of one game.
#[derive(Clone, Debug)]
pub(crate) struct BotConfig {
    kind: BotKind,
    ratings: Arc<Ratings>,
}

impl BotConfig {
    pub fn new(kind: BotKind, ratings: &Arc<Ratings>) -> Self {
        Self { kind, ratings: ratings.clone() }
    }

    pub fn bot(&self, seed: u64) -> Box<dyn Bot> {
        let thinking = match self.kind {
            BotKind::Random => return Box::new(RandomBot::new(seed)),
            BotKind::Novice => ThinkingBot::novice(seed),
            BotKind::Greedy => ThinkingBot::greedy(seed),
            BotKind::Search => ThinkingBot::search(seed),
        };
        Box::new(thinking.with_ratings(self.ratings.clone()))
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
        match self.kind {
            // The random bot chooses so quickly that a call through a pointer would show.
            BotKind::Random if !workers.works_in_slices() => play(run, &mut RandomBot::new(seed), inputs, on_input),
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
    if let Some(input) = bot.take_shortcut(run) {
        return Some(input);
    }
    run.inputs(inputs);
    let input = (!inputs.is_empty()).then(|| bot.choose(run, inputs))?;
    run.apply(input).is_ok().then_some(input)
}

/// Whether an input only undoes, throws away or changes clothes.
pub(crate) fn is_undo_or_drop(input: &Input) -> bool {
    matches!(
        input,
        Input::Cancel | Input::Unpick { .. } | Input::Unfit { .. } | Input::Drop { .. } | Input::Wear { .. }
    )
}

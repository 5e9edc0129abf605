//! Players that need no person.

use roguewright_engine::internal::Generator;
use roguewright_engine::{Input, Run};

pub trait Bot {
    /// One of `inputs`, which is not empty.
    fn choose(&mut self, run: &Run, inputs: &[Input]) -> Input;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BotKind {
    #[default]
    Random,
}

/// Plays a run to its end. `inputs` is scratch space, to be used again for the next run.
pub fn play(run: &mut Run, bot: &mut impl Bot, inputs: &mut Vec<Input>) {
    loop {
        run.inputs(inputs);
        if inputs.is_empty() || run.apply(bot.choose(run, inputs)).is_err() {
            return;
        }
    }
}

/// Picks evenly among the cards that can be played, then evenly among that card's targets.
/// It ends its turn only when nothing else can be done, and never cancels.
#[derive(Debug)]
pub struct RandomBot(Generator);

impl RandomBot {
    pub fn new(seed: u64) -> Self {
        Self(Generator::new(seed, 0, "random bot"))
    }
}

#[inline]
fn same_choice(a: &Input, b: &Input) -> bool {
    match (a, b) {
        (Input::Play { card: a, .. }, Input::Play { card: b, .. }) => a == b,
        (Input::Use { holder: a, ability: i, .. }, Input::Use { holder: b, ability: j, .. }) => (a, i) == (b, j),
        _ => false,
    }
}

impl Bot for RandomBot {
    #[inline]
    fn choose(&mut self, _: &Run, inputs: &[Input]) -> Input {
        let (last, eager) = match inputs {
            [eager @ .., last @ (Input::EndTurn | Input::Cancel)] => (*last, eager),
            _ => (Input::EndTurn, inputs),
        };
        let choices = eager.len() - eager.array_windows().filter(|[a, b]| same_choice(a, b)).count();
        let choice = self.0.index(choices);
        if choices == eager.len() {
            return eager.get(choice).copied().unwrap_or(last);
        }
        eager.chunk_by(same_choice).nth(choice).map_or(last, |ways| ways[self.0.index(ways.len())])
    }
}

//! Players that need no person.

use roguewright_engine::internal::Generator;
use roguewright_engine::{EntityId, Input, Run};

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
pub struct RandomBot {
    dice: Generator,
    /// Scratch space: where the ways to make each choice start among the inputs.
    starts: Vec<usize>,
}

impl RandomBot {
    pub fn new(seed: u64) -> Self {
        Self { dice: Generator::new(seed, 0, "random bot"), starts: Vec::with_capacity(16) }
    }
}

/// The card, or the holder and their ability, that an input aims at one of its targets.
#[inline]
fn choice_of(input: &Input) -> Option<(EntityId, u32)> {
    const THE_CARD_ITSELF: u32 = u32::MAX;
    match *input {
        Input::Play { card, .. } => Some((card, THE_CARD_ITSELF)),
        Input::Use { holder, ability, .. } => Some((holder, ability)),
        _ => None,
    }
}

impl Bot for RandomBot {
    #[inline]
    fn choose(&mut self, _: &Run, inputs: &[Input]) -> Input {
        let (last, eager) = match inputs {
            [eager @ .., last @ (Input::EndTurn | Input::Cancel)] => (*last, eager),
            _ => (Input::EndTurn, inputs),
        };
        self.starts.clear();
        let mut previous = None;
        for (place, input) in eager.iter().enumerate() {
            let choice = choice_of(input);
            if choice.is_none() || choice != previous {
                self.starts.push(place);
            }
            previous = choice;
        }
        let choice = self.dice.index(self.starts.len());
        let Some(&start) = self.starts.get(choice) else { return last };
        let end = self.starts.get(choice + 1).copied().unwrap_or(eager.len());
        eager[start + self.dice.index(end - start)]
    }
}

//! Players that need no person.

use roguewright_engine::internal::Generator;
use roguewright_engine::{EntityId, Input, Run};

use crate::pilot::{Pilot, Temper};

pub trait Bot {
    /// One of `inputs`, which is not empty.
    fn choose(&mut self, run: &Run, inputs: &[Input]) -> Input;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BotKind {
    #[default]
    Random,
    Greedy,
}

impl BotKind {
    #[inline]
    pub(crate) fn play(self, run: &mut Run, seed: u64, inputs: &mut Vec<Input>, witness: impl FnMut(Input, &Run)) {
        match self {
            Self::Random => play(run, &mut RandomBot::new(seed), inputs, witness),
            Self::Greedy => play(run, &mut crate::GreedyBot::new(seed), inputs, witness),
        }
    }
}

/// Plays a run to its end. `inputs` is scratch space, to be used again for the next run.
/// `witness` is told of each input once it has been applied.
pub fn play(run: &mut Run, bot: &mut impl Bot, inputs: &mut Vec<Input>, mut witness: impl FnMut(Input, &Run)) {
    loop {
        run.inputs(inputs);
        if inputs.is_empty() {
            return;
        }
        let input = bot.choose(run, inputs);
        if run.apply(input).is_err() {
            return;
        }
        witness(input, run);
    }
}

/// Picks evenly among the cards that can be played, then evenly among that card's targets.
/// It ends its turn only when nothing else can be done, and never takes anything back or drops it.
/// In a room it goes about its business without dodging, and often strays.
#[derive(Debug)]
pub struct RandomBot {
    dice: Generator,
    /// Scratch space: where the ways to make each choice start among the inputs.
    starts: Vec<usize>,
    /// It is made when the first room is entered.
    pilot: Option<Box<Pilot>>,
}

impl RandomBot {
    pub fn new(seed: u64) -> Self {
        Self { dice: Generator::new(seed, 0, "random bot"), starts: Vec::with_capacity(16), pilot: None }
    }
}

/// The card, or the holder and their ability, that an input aims at one of its targets.
#[inline]
fn choice_of(input: &Input) -> Option<(EntityId, u32)> {
    const THE_CARD_ITSELF: u32 = u32::MAX;
    match *input {
        Input::Play { card, .. } | Input::Consume { item: card, .. } => Some((card, THE_CARD_ITSELF)),
        Input::Use { holder, ability, .. } => Some((holder, ability)),
        _ => None,
    }
}

/// Whether an input only undoes or throws away.
pub(crate) fn is_regret(input: &Input) -> bool {
    matches!(input, Input::Cancel | Input::Unpick { .. } | Input::Unfit { .. } | Input::Drop { .. })
}

impl Bot for RandomBot {
    #[inline]
    fn choose(&mut self, run: &Run, inputs: &[Input]) -> Input {
        let (last, eager) = match inputs {
            [eager @ .., Input::EndTurn] => (Input::EndTurn, eager),
            [Input::Tick(_)] => {
                return self
                    .pilot
                    .get_or_insert_with(|| Box::new(Pilot::new(Temper::Careless)))
                    .steer(run, &mut self.dice);
            }
            _ => (inputs[0], &inputs[..inputs.iter().position(is_regret).unwrap_or(inputs.len())]),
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

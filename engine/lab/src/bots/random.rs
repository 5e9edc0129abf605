//! A bot that plays whatever it can.

use roguewright_engine::internal::Generator;
use roguewright_engine::{EntityId, Input, Run};

use super::pilot::{Pilot, Temper};
use super::{Bot, is_regret};

/// Picks evenly among the cards that can be played, then evenly among that card's targets.
/// It ends its turn only when nothing else can be done, and never takes anything back or drops it.
/// In a room it goes about its business without dodging, and often strays.
#[derive(Debug)]
pub struct RandomBot {
    dice: Generator,
    /// It is made when the first room is entered.
    pilot: Option<Box<Pilot>>,
}

impl RandomBot {
    pub fn new(seed: u64) -> Self {
        Self { dice: Generator::new(seed, 0, "random bot"), pilot: None }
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

impl Bot for RandomBot {
    #[inline]
    fn choose(&mut self, run: &Run, inputs: &[Input]) -> Input {
        // Where each input is a card of its own, none need be told from its neighbour.
        if let [plays @ .., Input::EndTurn] = inputs {
            let (mut last, mut are_distinct) = (None, true);
            for input in plays {
                let card = if let Input::Play { card, .. } = input { Some(*card) } else { None };
                are_distinct &= card.is_some() & (std::mem::replace(&mut last, card) != card);
            }
            if are_distinct {
                return inputs[self.dice.index(plays.len())];
            }
        }
        self.choose_among_any(run, inputs)
    }
}

impl RandomBot {
    #[inline(never)]
    fn choose_among_any(&mut self, run: &Run, inputs: &[Input]) -> Input {
        let (last, eager) = match inputs {
            [eager @ .., Input::EndTurn] => (Input::EndTurn, eager),
            [Input::Tick(_)] => {
                let pilot = self.pilot.get_or_insert_with(|| Box::new(Pilot::new(Temper::Careless)));
                return pilot.steer(run, &mut self.dice);
            }
            _ => (inputs[0], &inputs[..inputs.iter().position(is_regret).unwrap_or(inputs.len())]),
        };
        let is_same = |one: &Input, next: &Input| match (one, next) {
            (Input::Play { card: one, .. }, Input::Play { card: next, .. }) => one == next,
            _ => choice_of(one).is_some_and(|it| Some(it) == choice_of(next)),
        };
        let count = eager.len() - eager.windows(2).filter(|pair| is_same(&pair[0], &pair[1])).count();
        let ways = eager.chunk_by(is_same).nth(self.dice.index(count));
        ways.map_or(last, |ways| ways[self.dice.index(ways.len())])
    }
}

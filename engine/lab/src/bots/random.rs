//! A bot that plays whatever it can.

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::sim::play_by_lot;
use roguewright_engine::{EntityId, Input, Run};

use super::arena_policy::{ArenaPolicy, Caution};
use super::{Bot, is_undo_or_drop};

/// Picks evenly among the cards that can be played, then evenly among that card's targets.
/// It ends its turn only when nothing else can be done, and never takes anything back or drops it.
/// In a room it goes about its business without dodging, and often strays.
#[derive(Debug)]
pub struct RandomBot {
    dice: Generator,
    /// The policy for real time, which is made when the first room is entered.
    arena_policy: Option<Box<ArenaPolicy>>,
}

impl RandomBot {
    pub fn new(seed: u64) -> Self {
        Self { dice: Generator::new(seed, 0, "random bot"), arena_policy: None }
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
    #[inline(always)]
    fn take_shortcut(&mut self, run: &mut Run) -> Option<Input> {
        play_by_lot(run, &mut self.dice)
    }

    fn choose(&mut self, run: &Run, inputs: &[Input]) -> Input {
        let (last, forward) = match inputs {
            [forward @ .., Input::EndTurn] => (Input::EndTurn, forward),
            [Input::Tick(_), ..] => {
                let arena_policy =
                    self.arena_policy.get_or_insert_with(|| Box::new(ArenaPolicy::new(Caution::Careless)));
                return arena_policy.steer(run, &mut self.dice);
            }
            _ => (inputs[0], &inputs[..inputs.iter().position(is_undo_or_drop).unwrap_or(inputs.len())]),
        };
        let is_same = |one: &Input, next: &Input| match (one, next) {
            (Input::Play { card: one, .. }, Input::Play { card: next, .. }) => one == next,
            _ => choice_of(one).is_some_and(|it| Some(it) == choice_of(next)),
        };
        let count = forward.len() - forward.windows(2).filter(|pair| is_same(&pair[0], &pair[1])).count();
        let ways = forward.chunk_by(is_same).nth(self.dice.index(count));
        ways.map_or(last, |ways| ways[self.dice.index(ways.len())])
    }
}

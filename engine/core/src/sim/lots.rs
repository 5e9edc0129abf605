//! Playing a turn of plain cards by lot, which is most of what a random bot does.

use crate::choices::{Choice, Source};
use crate::run::{Input, Run};
use crate::world::Generator;

/// Plays a card that is drawn evenly from those that can be played, at a target that is drawn evenly from its own. If
/// none can be played, it ends the turn. Returns that input.
///
/// It is a shortcut for listing the inputs, drawing one and having it checked. `None`, with nothing changed and no lot
/// drawn, if there is more to the moment than a hand of plain cards.
pub fn play_by_lot(run: &mut Run, dice: &mut Generator) -> Option<Input> {
    let (game, state, journal) = (&*run.game.0, &mut run.state, &mut run.journal);
    let Some((card, target)) = state.plain_hand()?.draw_lots((game, &state.world), dice)? else {
        journal.perform(game, state, (Input::EndTurn, None), None);
        return Some(Input::EndTurn);
    };
    let choice = Choice::of(game, &state.world, Source::Card(card))?;
    journal.perform(game, state, (Input::Play { card, target }, Some(choice)), None);
    Some(Input::Play { card, target })
}

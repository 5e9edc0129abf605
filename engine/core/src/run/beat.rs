//! All that can move a run on: an input, a change by hand, or an edit to its game.

use std::sync::Arc;

use super::tweak::Tweak;
use super::{Input, Run};
use crate::Game;
use crate::document::Renames;
use crate::effects::Tracer;
use crate::world::TICKS_PER_SECOND;

#[derive(Clone, Debug)]
pub enum Beat {
    Input(Input),
    Tweak(Tweak),
    Edit(Arc<(Game, Renames)>),
}

impl Run {
    /// On a refusal nothing changes.
    pub(super) fn play(&mut self, beat: &Beat, trace: Option<&mut Tracer>) -> Result<(), String> {
        match beat {
            Beat::Input(input) => self.apply_traced(*input, trace).map_err(|refused| refused.reason),
            Beat::Tweak(tweak) => self.tweak(*tweak, trace).map_err(|refused| refused.reason),
            Beat::Edit(edit) => {
                *self = self.carried_over(&edit.0, &edit.1).map_err(|error| error.to_string())?.run;
                Ok(())
            }
        }
    }

    pub(super) fn describe(&self, beat: &Beat) -> String {
        match beat {
            Beat::Input(input) => self.describe_input(*input),
            Beat::Tweak(tweak) => tweak.describe(&self.game.0, &self.state.world),
            Beat::Edit(_) => "edit the game".into(),
        }
    }

    /// An input in words, as in "play Cinder Lash".
    fn describe_input(&self, input: Input) -> String {
        let (game, world) = (&*self.game.0, &self.state.world);
        let name = |thing: crate::EntityId| {
            world.entities.get(thing.index()).map_or("something", |thing| &game[thing.entry].name)
        };
        let scene = world.scene();
        let described = match input {
            Input::Play { card, .. } => Some(format!("play {}", name(card))),
            Input::Use { holder, .. } => Some(format!("use an ability of {}", name(holder))),
            Input::Consume { item, .. } => Some(format!("use {}", name(item))),
            Input::EndTurn => Some("end the turn".into()),
            Input::Tick(_) => world
                .arena
                .as_ref()
                .map(|arena| format!("play second {} of the room", arena.tick / TICKS_PER_SECOND + 1)),
            Input::Travel { .. } => Some("travel there".into()),
            Input::Take { offer } => scene
                .and_then(|scene| scene.offers.get(offer as usize))
                .map(|offer| format!("take {}", game[offer.entry].name)),
            Input::Choose { option, .. } => scene
                .and_then(|scene| game[scene.menu?].options.get(option as usize))
                .map(|(option, _)| format!("choose {}", option.label)),
            _ => None,
        };
        described.unwrap_or_else(|| input.to_string())
    }
}

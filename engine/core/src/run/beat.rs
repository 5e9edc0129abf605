//! All that can move a run on: an input, a change by hand, or an edit to its game.

use std::sync::Arc;

use super::tweak::Tweak;
use super::{Input, Run};
use crate::Game;
use crate::document::Renames;
use crate::effects::Tracer;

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
            Beat::Input(input) => self.label(*input),
            Beat::Tweak(tweak) => tweak.describe(&self.game.0, &self.state.world),
            Beat::Edit(_) => "edit the game".into(),
        }
    }
}

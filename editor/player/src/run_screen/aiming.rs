//! Choosing the target of a card, an ability or an item, by clicking, tapping or dragging.

use egui::{Pos2, Ui};
use roguewright_engine::view::Way;
use roguewright_engine::{EntityId, Input};

use super::RunScreen;
use crate::stage::Press;
use crate::subject::Key;

/// A card has to be dragged up by this share of its own height to be played.
const PLAYING_LIFT: f32 = 0.3;

/// What has been picked, and waits for its target.
#[derive(Clone, Debug)]
pub(super) struct Aiming {
    pub ways: Vec<Way>,
    /// What has been picked.
    pub key: Key,
    /// Where the drag began, if it is being dragged. Letting go then plays it or puts it back.
    dragged_from: Option<Pos2>,
}

impl Aiming {
    pub fn way_to(&self, target: Option<EntityId>) -> Option<&Way> {
        self.ways.iter().find(|way| way.target == target)
    }

    pub fn has_targets(&self) -> bool {
        self.way_to(None).is_none()
    }

    /// Where it is being held. One that has a target stays in the hand, and an arrow follows the pointer instead.
    pub fn held_at(&self, ui: &Ui) -> Option<Pos2> {
        ui.input(|input| input.pointer.latest_pos()).filter(|_| self.dragged_from.is_some() && !self.has_targets())
    }
}

impl RunScreen {
    /// Picks a card, an ability or an item. One with no target is played at once, except by a finger's first tap on
    /// a card, which lifts it to be read. One with a single way is played by picking it again.
    pub(super) fn pick(&mut self, ways: &[Way], press: Press, ui: &Ui) -> Option<Input> {
        let was_picked = self.aiming.take().is_some_and(|aiming| aiming.ways == ways);
        let is_being_read = self.showing.stage.is_touched() && matches!(press.key, Some(Key::Thing(_)));
        match ways {
            [] => None,
            [only] if !press.is_drag && (was_picked || only.target.is_none() && !is_being_read) => Some(only.input),
            _ => {
                let dragged_from = ui.input(|input| input.pointer.press_origin()).filter(|_| press.is_drag);
                let key = press.key.filter(|_| press.is_drag || !was_picked)?;
                self.aiming = Some(Aiming { ways: ways.to_vec(), key, dragged_from });
                None
            }
        }
    }

    /// Lets go of what is being aimed, if the player has. Returns the input if that plays it.
    pub(super) fn release(&mut self, ui: &Ui) -> Option<Input> {
        let (at, is_down, is_cancelled) = ui.input(|input| {
            (input.pointer.interact_pos(), input.pointer.primary_down(), input.pointer.secondary_clicked())
        });
        let aiming = self.aiming.take_if(|aiming| is_cancelled || aiming.dragged_from.is_some() && !is_down)?;
        let (from, to) = aiming.dragged_from.zip(at).filter(|_| !is_cancelled)?;
        let height = self.showing.stage.feedback.anchor(aiming.key).map_or(0.0, |card| card.size.y);
        let target =
            if let Some(Key::Thing(target)) = self.touched.pointed { aiming.way_to(Some(target)) } else { None };
        let only = aiming.ways.first().filter(|_| aiming.ways.len() == 1 && from.y - to.y > PLAYING_LIFT * height);
        let input = target.or(only).map(|way| way.input);
        // A click that has slipped a little still picks the card.
        if input.is_none() && from.distance(to) < PLAYING_LIFT * height / 3.0 {
            self.aiming = Some(Aiming { dragged_from: None, ..aiming });
        }
        input
    }
}

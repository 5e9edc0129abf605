//! Describes the things of a world in the middle of an input, as a view would.

use crate::run::Run;
use crate::run::state::State;
use crate::run::view::build::Viewer;
use crate::run::view::{CardFace, FighterView, ItemView, Pile};
use crate::world::{Class, EntityId, Fighter, World};

/// A preview plays the rules on a copy of the world, so only this many are made in the middle of one input.
/// After that, cards have their printed numbers and intents stay as they are, until the input is over.
const MOST_PREVIEWS: usize = 64;
/// So many of those are kept for a new hand and new intents, and are not spent on bringing old ones up to date.
const RESERVED_PREVIEWS: usize = 20;

#[derive(Debug)]
pub struct Describer {
    /// A run to preview on. Its world is brought up to date only for that.
    pub scratch: Run,
    previews_left: usize,
}

impl Describer {
    /// For a run that waits for an input, whose previews are not counted.
    pub fn of(run: &Run) -> Self {
        let state = State::at_rest(run.state.world.clone(), run.state.dice.clone());
        Self { scratch: Run::at_rest(&run.game, state), previews_left: usize::MAX }
    }

    pub fn limit_previews(&mut self) {
        self.previews_left = MOST_PREVIEWS;
    }

    /// Whether so many previews can be made of things that have been told of already.
    pub fn can_spare_previews(&self, count: usize) -> bool {
        self.previews_left.saturating_sub(RESERVED_PREVIEWS) >= count
    }

    /// A viewer for what takes no preview.
    pub fn viewer<'a>(&'a self, world: &'a World) -> Viewer<'a> {
        Viewer::new(&self.scratch, world)
    }

    /// A viewer for anything, while previews are left.
    pub fn previewer<'a>(&'a mut self, world: &'a World) -> Option<Viewer<'a>> {
        self.previews_left = self.previews_left.checked_sub(1)?;
        self.scratch.state.world.clone_from(world);
        Some(self.viewer(world))
    }

    pub fn face(&mut self, world: &World, card: EntityId) -> CardFace {
        let is_held = world[card].pile == Some(Pile::Hand);
        let live = if is_held { self.previewer(world).and_then(|viewer| viewer.live_face(card)) } else { None };
        live.unwrap_or_else(|| self.viewer(world).face(card))
    }

    /// A fighter without their intent and cards.
    pub fn fighter(&self, world: &World, fighter: &Fighter) -> FighterView {
        let viewer = self.viewer(world);
        let items = world.belongings(fighter.entity, Class::Item).map(|id| {
            let face = viewer.item_face(id);
            ItemView { id, face, ways: Vec::new(), why_not: None, can_drop: false }
        });
        FighterView { items: items.collect(), ..viewer.bare_fighter(fighter) }
    }

    /// A fighter with their intent, and without their cards.
    pub fn fighter_with_intent(&mut self, world: &World, fighter: &Fighter) -> FighterView {
        let intent = fighter.move_state.intent.and_then(|_| self.previewer(world)?.intent(fighter));
        FighterView { intent, ..self.fighter(world, fighter) }
    }
}

//! Finding the same card or fighter in a run that was played under other rules, where its id may differ.

use crate::declare::fields::EntryId;
use crate::document::Renames;
use crate::effects::{Compiled, Pick};
use crate::run::history::HistoryStep;
use crate::run::{Input, Run};
use crate::world::{Class, Entity, EntityId, Presence, World};

/// The entry of `to` that an entry of `from` has become.
pub(super) fn entry(from: &Compiled, id: EntryId, to: &Compiled, renames: &Renames) -> Option<EntryId> {
    let path = to.after_renames(&renames.follow(&from.entries.get(id.0 as usize)?.path))?;
    to.entries.iter().position(|entry| entry.path == path).map(|index| EntryId(index as u32))
}

/// Finds the counterparts in `new` of the entries, entities and history steps of `old`.
pub(super) struct RunMatcher<'a> {
    pub old: &'a Run,
    pub new: &'a Run,
    pub renames: &'a Renames,
}

/// The entities that differ from `like` in nothing but their order.
fn alike(world: &World, like: Entity) -> Vec<EntityId> {
    let all: Vec<_> = match (like.class, like.pile.zip(like.owner)) {
        (Class::Fighter, _) => world.fighters.iter().map(|fighter| fighter.entity).collect(),
        (_, Some((pile, owner))) => world.pile(owner, pile).to_vec(),
        _ => (0..world.entities.len()).map(EntityId::at).collect(),
    };
    let is_alike = |id: &EntityId| {
        let other = world[*id];
        (other.entry, other.class) == (like.entry, like.class)
            && (like.class == Class::Fighter || other.owner == like.owner && other.presence == Presence::Here)
    };
    all.into_iter().filter(is_alike).collect()
}

impl RunMatcher<'_> {
    pub fn entry(&self, id: EntryId) -> Option<EntryId> {
        entry(&self.old.game.0, id, &self.new.game.0, self.renames)
    }

    pub fn thing(&self, id: EntityId) -> Option<EntityId> {
        let (old, new) = (&self.old.state.world, &self.new.state.world);
        let thing = *old.entities.get(id.index())?;
        let owner = match thing.owner.filter(|_| thing.class != Class::Fighter) {
            Some(owner) => Some(self.thing(owner)?),
            None => None,
        };
        let place = alike(old, thing).iter().position(|other| *other == id)?;
        let candidates = alike(new, Entity { entry: self.entry(thing.entry)?, owner, ..thing });
        // One copy of a card is as good as another.
        candidates.get(place).or(candidates.last().filter(|_| thing.class != Class::Fighter)).copied()
    }

    fn option(&self, option: u32) -> Option<u32> {
        let [old, new] = [self.old, self.new].map(|run| run.state.machine.prompt.as_ref());
        let Pick::Thing(thing) = old?.question.options.get(option as usize)? else { return Some(option) };
        let counterpart = Pick::Thing(self.thing(*thing)?);
        new?.question.options.iter().position(|option| *option == counterpart).map(|place| place as u32)
    }

    /// The step as it would be played in the new run. `None` if something that it names has no counterpart.
    pub fn step(&self, step: &HistoryStep) -> Option<HistoryStep> {
        let mut input = match step {
            HistoryStep::Input(input) => *input,
            HistoryStep::Tweak(tweak) => {
                let tweak = tweak.in_game(&self.old.game.0)?.with(|id| self.thing(id), |id| self.entry(*id))?;
                return HistoryStep::tweak(&self.new.game.0, tweak);
            }
            HistoryStep::Resume | HistoryStep::Reimagine(_) | HistoryStep::Edit(_) => return None,
        };
        match &mut input {
            Input::Play { card: thing, target }
            | Input::Use { holder: thing, target, .. }
            | Input::Consume { item: thing, target } => {
                *thing = self.thing(*thing)?;
                *target = target.map_or(Some(None), |target| self.thing(target).map(Some))?;
            }
            Input::Choose { hero: thing, .. }
            | Input::Drop { item: thing }
            | Input::Fit { part: thing }
            | Input::Wear { relic: thing }
            | Input::Unfit { part: thing } => *thing = self.thing(*thing)?,
            Input::Pick { option } | Input::Unpick { option } => *option = self.option(*option)?,
            _ => {}
        }
        Some(HistoryStep::Input(input))
    }
}

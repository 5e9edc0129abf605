//! Inputs in words.

use super::{Input, Run};
use crate::language::Message;
use crate::time::TICKS_PER_SECOND;
use crate::world::EntityId;

impl Run {
    /// An input that could be given now, in words, as in "play Cinder Lash on Slag Hound".
    pub fn label(&self, input: Input) -> String {
        let (game, world) = (&*self.game.0, &self.state.world);
        let name = |thing: EntityId| (thing.index() < world.entities.len()).then(|| world.name_of(game, thing));
        let aimed = |id, it: String| Message::of(id, it).with("target", input.target().and_then(name));
        let option = |option: u32| self.view().prompt?.options.into_iter().nth(option as usize).map(|it| it.label);
        let message = || {
            Some(match input {
                Input::Play { card, .. } => aimed("input-play", name(card)?),
                Input::Use { .. } => {
                    let mut abilities = self.view().abilities.into_iter();
                    aimed("input-use", abilities.find(|it| it.ways.iter().any(|way| way.input == input))?.name)
                }
                Input::Consume { item, .. } => aimed("input-use", name(item)?),
                Input::EndTurn => Message::new("input-end-turn"),
                Input::Pick { option: place } => Message::of("input-pick", option(place)?),
                Input::Unpick { option: place } => Message::of("input-unpick", option(place)?),
                Input::Confirm => Message::new("input-confirm"),
                Input::Cancel => Message::new("input-cancel"),
                Input::Continue => Message::new("input-continue"),
                Input::Craft => Message::new("input-craft"),
                Input::Travel { stop } => Message::of("input-travel", &self.map()?.stops.get(stop as usize)?.name),
                Input::Choose { option, hero } => {
                    let label = &world.scene()?.options(game).nth(option as usize)?.declared.label;
                    Message::of("input-choose", label).with("hero", name(hero).filter(|_| world.hero_count() > 1))
                }
                Input::Take { offer } => {
                    Message::of("input-take", game.noun(world.scene()?.offers.get(offer as usize)?.entry))
                }
                Input::Drop { item } => Message::of("input-drop", name(item)?),
                Input::Fit { part } => Message::of("input-fit", name(part)?),
                Input::Unfit { part } => Message::of("input-unfit", name(part)?),
                Input::Wear { relic } => Message::of("input-wear", name(relic)?),
                Input::Tick(_) => Message::of("input-tick", world.arena.as_ref()?.tick / TICKS_PER_SECOND + 1),
            })
        };
        message().map_or_else(|| input.to_string(), |message| game.language().words(message))
    }
}

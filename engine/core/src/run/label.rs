//! Inputs in words.

use super::{Input, Run};
use crate::time::TICKS_PER_SECOND;
use crate::world::EntityId;

impl Run {
    /// An input that could be given now, in words, as in "play Cinder Lash on Slag Hound".
    pub fn label(&self, input: Input) -> String {
        let (game, world) = (&*self.game.0, &self.state.world);
        let name = |thing: EntityId| (thing.index() < world.entities.len()).then(|| world.name_of(game, thing));
        let aimed =
            |words: String| input.target().and_then(name).map_or(words.clone(), |at| format!("{words} on {at}"));
        let option = |option: u32| self.view().prompt?.options.into_iter().nth(option as usize).map(|it| it.label);
        let words = || {
            Some(match input {
                Input::Play { card, .. } => aimed(format!("play {}", name(card)?)),
                Input::Use { .. } => {
                    let mut abilities = self.view().abilities.into_iter();
                    aimed(format!("use {}", abilities.find(|it| it.ways.iter().any(|way| way.input == input))?.name))
                }
                Input::Consume { item, .. } => aimed(format!("use {}", name(item)?)),
                Input::EndTurn => "end the turn".into(),
                Input::Pick { option: place } => format!("pick {}", option(place)?),
                Input::Unpick { option: place } => format!("put {} back", option(place)?),
                Input::Confirm | Input::Cancel | Input::Continue | Input::Craft => return None,
                Input::Travel { stop } => format!("go to {}", self.map()?.stops.get(stop as usize)?.name),
                Input::Choose { option, hero } => {
                    let label = &world.scene()?.options(game).nth(option as usize)?.declared.label;
                    let chooser = name(hero).filter(|_| world.hero_count() > 1);
                    chooser.map_or_else(|| format!("choose {label}"), |hero| format!("choose {label} as {hero}"))
                }
                Input::Take { offer } => {
                    format!("take {}", game[world.scene()?.offers.get(offer as usize)?.entry].name)
                }
                Input::Drop { item } => format!("drop {}", name(item)?),
                Input::Fit { part } => format!("fit {}", name(part)?),
                Input::Unfit { part } => format!("take {} off the bench", name(part)?),
                Input::Tick(_) => {
                    format!("play second {} of the room", world.arena.as_ref()?.tick / TICKS_PER_SECOND + 1)
                }
            })
        };
        words().unwrap_or_else(|| input.to_string())
    }
}

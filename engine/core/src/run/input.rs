//! What a player can do, and how that is written in saves and recordings.

use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

use crate::genres::realtime::arena::Controls;
use crate::world::EntityId;

/// One thing that the player does. It displays as a short line, such as `play 12 3`, which parses back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
// With a tag of one byte it is copied in pieces that straddle its fields, and the processor stalls on each.
#[repr(u32)]
pub enum Input {
    /// Plays a card from a hero's hand. `target` is set if, and only if, the card takes one.
    Play {
        card: EntityId,
        target: Option<EntityId>,
    },
    /// Uses one of the abilities of a hero, card or status.
    Use {
        holder: EntityId,
        ability: u32,
        target: Option<EntityId>,
    },
    /// Uses an item up.
    Consume {
        item: EntityId,
        target: Option<EntityId>,
    },
    EndTurn,
    /// Picks an option of the prompt, by its place in the list.
    Pick {
        option: u32,
    },
    /// Takes back one of the picks made so far.
    Unpick {
        option: u32,
    },
    /// Answers the prompt with the picks made so far.
    Confirm,
    /// Takes back the card, ability, item or option that is asking, before it has been paid for.
    Cancel,
    /// Leaves a won fight, a reward, a shop or a workbench.
    Continue,
    /// Goes to a stop on the next floor, by its place in the map's list.
    Travel {
        stop: u32,
    },
    /// Chooses an option of an event, or a service of a shop, by its place in the list.
    Choose {
        option: u32,
        hero: EntityId,
    },
    /// Takes or buys an offer, by its place in the list.
    Take {
        offer: u32,
    },
    /// Throws an item away, outside a fight.
    Drop {
        item: EntityId,
    },
    /// Lays a part on the workbench, after those that are there.
    Fit {
        part: EntityId,
    },
    /// Takes a part off the workbench.
    Unfit {
        part: EntityId,
    },
    /// Makes a card of the parts on the workbench.
    Craft,
    /// Takes a piece of equipment out of the bag and puts it on. That takes no time, and cannot be done in a battle.
    Wear {
        relic: EntityId,
    },
    /// Lets a sixtieth of a second pass in a room.
    Tick(Controls),
}

impl Input {
    /// Whom a card, an ability or an item is aimed at.
    #[inline]
    pub fn target(self) -> Option<EntityId> {
        match self {
            Self::Play { target, .. } | Self::Use { target, .. } | Self::Consume { target, .. } => target,
            _ => None,
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, numbers, last): (_, &[u32], _) = match *self {
            Self::Play { card, target } => ("play", &[card.number()], target),
            Self::Use { holder, ability, target } => ("use", &[holder.number(), ability], target),
            Self::Consume { item, target } => ("consume", &[item.number()], target),
            Self::EndTurn => ("end_turn", &[], None),
            Self::Pick { option } => ("pick", &[option], None),
            Self::Unpick { option } => ("unpick", &[option], None),
            Self::Confirm => ("confirm", &[], None),
            Self::Cancel => ("cancel", &[], None),
            Self::Continue => ("continue", &[], None),
            Self::Travel { stop } => ("travel", &[stop], None),
            Self::Choose { option, hero } => ("choose", &[option], Some(hero)),
            Self::Take { offer } => ("take", &[offer], None),
            Self::Drop { item } => ("drop", &[], Some(item)),
            Self::Fit { part } => ("fit", &[], Some(part)),
            Self::Unfit { part } => ("unfit", &[], Some(part)),
            Self::Craft => ("craft", &[], None),
            Self::Wear { relic } => ("wear", &[], Some(relic)),
            Self::Tick(held @ Controls { walk, aim, .. }) => {
                return write!(f, "tick {} {} {} {} {}", walk[0], walk[1], aim[0], aim[1], held.buttons());
            }
        };
        f.write_str(word)?;
        numbers.iter().copied().chain(last.map(EntityId::number)).try_for_each(|number| write!(f, " {number}"))
    }
}

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl JsonSchema for Input {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Input".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "description": "One thing that the player does, such as `play 12 3`." })
    }
}

/// Text that is no [`Input`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("“{0}” is not an input")]
pub struct ParseInputError(String);

impl FromStr for Input {
    type Err = ParseInputError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // Writing it out again shows up any word too many, or too few.
        parse(text)
            .filter(|input| input.to_string() == text)
            .ok_or_else(|| ParseInputError(text.chars().take(40).collect()))
    }
}

fn parse(text: &str) -> Option<Input> {
    let number = |place| text.split(' ').nth(place)?.parse::<u32>().ok();
    let thing = |place| Some(EntityId::at(number(place)?.checked_sub(1)? as usize));
    Some(match text.split(' ').next()? {
        "play" => Input::Play { card: thing(1)?, target: thing(2) },
        "use" => Input::Use { holder: thing(1)?, ability: number(2)?, target: thing(3) },
        "consume" => Input::Consume { item: thing(1)?, target: thing(2) },
        "end_turn" => Input::EndTurn,
        "pick" => Input::Pick { option: number(1)? },
        "unpick" => Input::Unpick { option: number(1)? },
        "confirm" => Input::Confirm,
        "cancel" => Input::Cancel,
        "continue" => Input::Continue,
        "travel" => Input::Travel { stop: number(1)? },
        "choose" => Input::Choose { option: number(1)?, hero: thing(2)? },
        "take" => Input::Take { offer: number(1)? },
        "drop" => Input::Drop { item: thing(1)? },
        "fit" => Input::Fit { part: thing(1)? },
        "unfit" => Input::Unfit { part: thing(1)? },
        "craft" => Input::Craft,
        "wear" => Input::Wear { relic: thing(1)? },
        "tick" => {
            let part = |place| text.split(' ').nth(place)?.parse().ok();
            Input::Tick(Controls {
                walk: [part(1)?, part(2)?],
                aim: [part(3)?, part(4)?],
                ..Controls::default().with_buttons(number(5)?)
            })
        }
        _ => return None,
    })
}

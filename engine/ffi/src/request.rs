//! What a frontend can ask. The names here are the protocol's, and the doc comments go into its schema.

use roguewright_engine::Controls;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Number, Value};

use crate::answer::{Code, Fault};
use crate::protocol::PROTOCOL;

/// A minute of real time.
pub const MOST_TICKS: u32 = 3600;

/// One thing that a frontend asks of its host.
// Serde cannot name a faulty field of an internally tagged enum, so `read` turns the tag outward first.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[schemars(tag = "method")]
pub enum Request {
    /// Which engine this is, and what holds for the whole of the open game.
    About {},
    /// Opens a game, in place of any that is open and of its run.
    Open {
        /// The text of a `game.json`.
        game: String,
    },
    /// Puts all later texts in another of the game's languages. A run goes on, and no hash changes.
    Language {
        /// A code from the game's `languages`, or a locale such as `de-AT`.
        language: String,
    },
    /// What a player can choose from before a run.
    Lobby {
        /// As `profile` gave it. With none, nothing is locked.
        profile: Option<String>,
    },
    /// What a tooltip adds to an entry's text: its keywords, the cards that it names, and its upgrade.
    Explain {
        /// The `entry` of a card, a relic, an item, a status, a hero or an enemy. Any other has an empty result.
        entry: String,
    },
    /// Starts a run, in place of any that is under way.
    Start(Start),
    /// All that the player may see, ready to draw. In real time, `arena` has the room.
    View {},
    /// The part of the view that typed events advance.
    Shown {},
    /// The room that the heroes are in, or null outside real time.
    Arena {},
    /// What has changed in the room since this was last asked, as a JSON Merge Patch. It is null outside real time.
    ArenaChanges {
        /// Send all of it, for a frontend that starts from an empty document.
        #[serde(default)]
        afresh: bool,
    },
    /// The weapons, relics and equipment of the hero in front.
    Bag {},
    /// All that can be done now. In real time it is one idle tick, which stands for every other.
    Inputs {},
    /// Does one thing, and plays on up to the next input.
    Apply {
        /// As `inputs` or the view gave it.
        input: String,
        /// Whether the result also has `typed_events`, which advance a shown state one by one.
        #[serde(default)]
        typed_events: bool,
    },
    /// Lets real time pass, a sixtieth of a second for each tick.
    Tick(Tick),
    /// The run as text, for `load`.
    Save {},
    /// Goes on with a saved run. The game may have been edited since.
    Load {
        /// As `save` gave it.
        save: String,
    },
    /// A fingerprint of the run, the same on every platform.
    Hash {},
    /// A player's profile as text, with the counters and unlocks of the present run if there is one.
    Profile {
        /// The profile so far. With none, it is a new one.
        profile: Option<String>,
    },
    /// The run since it was started or loaded, as the text of a recording.
    Recording {},
    /// Plays a recording, and makes its end the present run.
    Replay {
        /// The text of a recording.
        recording: String,
    },
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub struct Start {
    pub seed: Seed,
    /// Ids of heroes, from left to right. With none, the first that is not locked.
    #[serde(default)]
    pub party: Vec<String>,
    #[serde(default)]
    pub run_modifiers: Vec<String>,
    /// The one encounter to play, in place of the whole run.
    pub encounter: Option<String>,
    /// The one room to play, in place of the whole run.
    pub room: Option<String>,
    /// The one map to play, in place of the whole run.
    pub map_rule: Option<String>,
    pub tutorial: Option<String>,
    /// As `profile` gave it. With none, nothing is locked.
    pub profile: Option<String>,
    /// Whether the result also has `typed_events`, which advance a shown state one by one.
    #[serde(default)]
    pub typed_events: bool,
}

/// A whole number below 2^64. Write a large one as text, since many JSON libraries would round it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a whole number from 0 up, or its digits as text")]
pub enum Seed {
    Number(u64),
    Text(String),
}

impl Seed {
    pub fn value(&self) -> Result<u64, Fault> {
        match self {
            Self::Number(seed) => Ok(*seed),
            Self::Text(text) => text.parse().map_err(|cause| Code::BadRequest.of(format_args!("/seed: {cause}."))),
        }
    }
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(inline)]
pub struct Tick {
    /// The way to go, as x and y from -128 to 127, with y growing southward. Only its direction counts.
    walk: [i8; 2],
    /// The way to face. With none, the hero faces the way that they go.
    aim: [i8; 2],
    fire: bool,
    sprint: bool,
    interact: bool,
    switch: bool,
    ability: bool,
    /// The abilities with keys of their own that are held: the sum of 2 to the power of each one's `slot`.
    slots: u32,
    /// How many ticks all this is held for, up to 3600. With none, one. Fewer pass if real time stops.
    pub times: Option<u32>,
    /// Whether the result also has `typed_events`, which advance a shown state one by one.
    pub typed_events: bool,
}

impl Tick {
    pub fn controls(&self) -> Controls {
        let mut held = Controls::default().walking(self.walk);
        held.aim = self.aim;
        held.fire = self.fire;
        held.sprint = self.sprint;
        held.interact = self.interact;
        held.switch = self.switch;
        held.ability = self.ability;
        held.slots = self.slots;
        held
    }
}

impl Request {
    /// Reads a request from its fields, without its `id`.
    pub fn read(mut fields: Map<String, Value>) -> Result<Self, Fault> {
        for value in fields.values_mut() {
            read_whole_numbers(value);
        }
        match fields.shift_remove("protocol").map(|version| version.as_u64()) {
            Some(None) => return Err(Code::BadRequest.of("/protocol: expected a whole number.")),
            Some(Some(newer)) if newer > PROTOCOL.into() => {
                let message = format!("The request is of protocol {newer}, and this engine knows up to {PROTOCOL}.");
                return Err(Code::NewerProtocol.of(message));
            }
            _ => {}
        }
        let Some(Value::String(method)) = fields.shift_remove("method") else {
            return Err(Code::BadRequest.of("/method: expected the name of a method, such as \"view\"."));
        };
        serde_path_to_error::deserialize(Value::from_iter([(method, fields)])).map_err(|error| {
            let place: String =
                error.path().iter().skip(1).map(|key| format!("/{key}").replace(['[', ']'], "")).collect();
            let place = if error.path().iter().len() == 0 { "/method".into() } else { place };
            let cause: String = error.inner().to_string().chars().take(400).collect();
            Code::BadRequest.of(if place.is_empty() { format!("{cause}.") } else { format!("{place}: {cause}.") })
        })
    }
}

/// To JSON Schema `7.0` and `7e0` are integers, and a language with one type of number writes them so. To serde they
/// are not, so they are turned into `7`. What is too large for an integer is left to be refused.
fn read_whole_numbers(value: &mut Value) {
    match value {
        Value::Array(items) => {
            for item in items {
                read_whole_numbers(item);
            }
        }
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|float| float.fract() == 0.0);
            if let Some(integer) = whole.and_then(|float| Number::from_i128(float as i128)) {
                *number = integer;
            }
        }
        _ => {}
    }
}

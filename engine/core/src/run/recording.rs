//! Recordings: how a run started, and each input with the hash that it led to.

use std::fmt;

use super::envelope::{LoadError, seal, unseal};
use super::{Input, Profile, Run, Setup, StateHash};
use crate::Game;
use crate::document::{Format, Json};
use crate::game::Compiled;
use crate::world::TICKS_PER_SECOND;

const RECORDING: Format = Format { name: "roguewright-recording", noun: "recording", ladder: &[] };

/// A run that can be played again, to see whether it still goes the same way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    origin: Origin,
    start: StateHash,
    steps: Vec<Stretch>,
}

/// One input, or the same tick several times running, and the hash that this led to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stretch {
    input: Input,
    times: u32,
    hash: StateHash,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Origin {
    Setup(Setup),
    Save(String),
}

/// Where a replay parts from its recording. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// Where the heroes were, as in "floor 4 (Cinder Pit)".
    pub place: String,
    /// Counted from 1. It is 0 if the two differ from the start.
    pub input: usize,
    pub cause: String,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The replay parts from the recording at {}", self.place)?;
        match self.input {
            0 => write!(f, ". {}", self.cause),
            input => write!(f, ", input {input}. {}", self.cause),
        }
    }
}

impl std::error::Error for Divergence {}

impl Recording {
    /// Starts to record a run that has just been made with this setup.
    pub fn new(setup: &Setup, run: &Run) -> Self {
        Self { origin: Origin::Setup(setup.clone()), start: run.hash(), steps: Vec::new() }
    }

    /// Starts to record a run that is under way.
    pub fn resuming(run: &Run) -> Self {
        Self { origin: Origin::Save(run.save()), start: run.hash(), steps: Vec::new() }
    }

    /// Notes an input that has just been applied to the run.
    pub fn push(&mut self, input: Input, run: &Run) {
        let repeats = |last: &mut Stretch| {
            matches!(input, Input::Tick(_)) && last.input == input && last.times < TICKS_PER_SECOND
        };
        let times = self.steps.pop_if(repeats).map_or(1, |last| last.times + 1);
        self.steps.push(Stretch { input, times, hash: run.hash() });
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.steps.iter().flat_map(|step| std::iter::repeat_n(step.input, step.times as usize))
    }

    /// Plays it again, and returns the run as it then stands.
    pub fn replay(&self, game: &Game) -> Result<Run, Divergence> {
        let at_start = |cause| Divergence { place: "the start".into(), input: 0, cause };
        let mut run = match &self.origin {
            Origin::Setup(setup) => Run::new(game, setup).map_err(|error| at_start(error.to_string()))?,
            Origin::Save(save) => Run::load(game, save).map_err(|error| at_start(error.to_string()))?.run,
        };
        if run.hash() != self.start {
            return Err(Divergence {
                place: run.whereabouts(),
                ..at_start("They differ before the first input.".into())
            });
        }
        let mut inputs = 0;
        for &Stretch { input, times, hash } in &self.steps {
            inputs += times as usize;
            let (place, deed) = (run.whereabouts(), run.describe(input));
            let cause = match (0..times).try_for_each(|_| run.apply(input)) {
                Ok(()) if run.hash() == hash => continue,
                Ok(()) => format!("“{deed}” has another result."),
                Err(refused) => format!("“{deed}” is refused: {refused}"),
            };
            // What differs on arriving somewhere is that place, and not the one that was left.
            let place = if matches!(input, Input::Travel { .. }) { run.whereabouts() } else { place };
            return Err(Divergence { place, input: inputs, cause });
        }
        Ok(run)
    }

    /// The recording as JSON text.
    pub fn save(&self, game: &Game) -> String {
        let origin = match &self.origin {
            Origin::Setup(setup) => ("setup", setup.to_json(&game.0)),
            Origin::Save(save) => ("save", crate::document::parse(save).unwrap_or_default()),
        };
        let steps = self.steps.iter().map(|step| {
            let times = (step.times > 1).then(|| ("times", i64::from(step.times).into()));
            Json::object([("input", text(step.input))].into_iter().chain(times).chain([("hash", text(step.hash))]))
        });
        seal(&RECORDING, &game.0, Json::object([origin, ("hash", text(self.start)), ("steps", Json::array(steps))]))
    }

    pub fn load(game: &Game, text: &str) -> Result<Self, LoadError> {
        let content = unseal(&RECORDING, &game.0, text)?;
        let hash = |json: &Json| u64::from_str_radix(json.text("hash")?, 16).ok().map(StateHash);
        let setup = content.get("setup").and_then(|setup| Setup::from_json(&game.0, setup)).map(Origin::Setup);
        let origin = setup.or_else(|| Some(Origin::Save(content.get("save")?.to_pretty())));
        let (origin, start) =
            origin.zip(hash(&content)).ok_or_else(|| RECORDING.damaged("it does not say how the run started"))?;
        let steps = content.get("steps").map_or(&[][..], Json::items).iter().enumerate().map(|(index, step)| {
            let input = step.text("input").and_then(|input| input.parse().ok());
            let times = step.get("times").map_or(Some(1), |times| {
                u32::try_from(times.as_number()?.as_whole()?)
                    .ok()
                    .filter(|times| (1..=TICKS_PER_SECOND).contains(times))
            });
            let stretch = input.zip(times).zip(hash(step)).map(|((input, times), hash)| Stretch { input, times, hash });
            stretch.ok_or_else(|| RECORDING.damaged(format!("input {} cannot be read", index + 1)))
        });
        Ok(Self { origin, start, steps: steps.collect::<Result<_, _>>()? })
    }
}

fn text(value: impl ToString) -> Json {
    (*value.to_string()).into()
}

impl Setup {
    fn to_json(&self, game: &Compiled) -> Json {
        let list = |ids: &[String]| (!ids.is_empty()).then(|| Json::array(ids.iter().map(text)));
        let fields = [
            ("seed", Some(text(self.seed))),
            ("party", list(&self.party)),
            ("run_modifiers", list(&self.run_modifiers)),
            ("encounter", self.encounter.as_ref().map(text)),
            ("room", self.room.as_ref().map(text)),
            ("map_rule", self.map_rule.as_ref().map(text)),
            ("tutorial", self.tutorial.as_ref().map(text)),
            ("profile", self.profile.as_ref().map(|profile| profile.to_json(game))),
        ];
        Json::object(fields.into_iter().filter_map(|(name, value)| Some((name, value?))))
    }

    fn from_json(game: &Compiled, json: &Json) -> Option<Self> {
        let id = |field| json.text(field).map(str::to_owned);
        let list = |field| {
            json.get(field)
                .map_or(&[][..], Json::items)
                .iter()
                .map(|id| id.as_str().map(str::to_owned))
                .collect::<Option<_>>()
        };
        Some(Self {
            seed: json.text("seed")?.parse().ok()?,
            party: list("party")?,
            run_modifiers: list("run_modifiers")?,
            encounter: id("encounter"),
            room: id("room"),
            map_rule: id("map_rule"),
            tutorial: id("tutorial"),
            profile: json.get("profile").map_or(Some(None), |profile| Profile::from_json(game, profile).map(Some))?,
        })
    }
}

impl Run {
    /// An input in words, as in "play Cinder Lash".
    fn describe(&self, input: Input) -> String {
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

//! Saves and hashes.
//!
//! A save holds the world as it was when no program was running, and the inputs since then.
//! Loading replays those inputs, so a save never holds the interpreter's stack: no later engine has
//! to understand this one's, and no damaged file can corrupt it.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::journal::Deed;
use super::state::State;
use super::{Input, Run};
use crate::Game;
use crate::document::{Format, Json, Path, ReadError};
use crate::effects::Pick;
use crate::world::{Damaged, DicePosition, EntityId, Loader, MISSING, Stored, World, stored_enum, stored_struct};

const SAVE: Format = Format { name: "roguewright-save", noun: "save", ladder: &[] };

/// A fingerprint of a run's state, the same on every platform. It displays as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// Why a save cannot be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("The save is damaged: {0}.")]
    Damaged(String),
    #[error("The save belongs to another game, “{0}”.")]
    OtherGame(String),
    #[error("The save's hero, {0}, is no longer in the game.")]
    HeroGone(String),
}

/// A run that was loaded, perhaps into an edited game.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    pub run: Run,
    /// JSON Pointers to what the save used and the game no longer has. It has been taken out of play.
    pub gone: Vec<String>,
    /// The save was made at a prompt that the game no longer reaches in the same way,
    /// so play resumes from before the input that led to it.
    pub rewound: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum DeedKind {
    #[default]
    Resume,
    Reimagine,
    Play,
    Use,
    EndTurn,
    Pick,
    Confirm,
    Cancel,
    Continue,
}
stored_enum!(DeedKind);

#[derive(Debug, Default)]
struct SavedDeed {
    kind: DeedKind,
    thing: EntityId,
    number: u32,
    target: Option<EntityId>,
    seed: u64,
}
stored_struct!(SavedDeed { kind, thing, number, target, seed });

impl From<Deed> for SavedDeed {
    fn from(deed: Deed) -> Self {
        let of = |kind| Self { kind, ..Self::default() };
        match deed {
            Deed::Resume => of(DeedKind::Resume),
            Deed::Reimagine(seed) => Self { seed, ..of(DeedKind::Reimagine) },
            Deed::Input(Input::Play { card, target }) => Self { thing: card, target, ..of(DeedKind::Play) },
            Deed::Input(Input::Use { holder, ability, target }) => {
                Self { thing: holder, number: ability, target, ..of(DeedKind::Use) }
            }
            Deed::Input(Input::Pick { option }) => Self { number: option, ..of(DeedKind::Pick) },
            Deed::Input(Input::EndTurn) => of(DeedKind::EndTurn),
            Deed::Input(Input::Confirm) => of(DeedKind::Confirm),
            Deed::Input(Input::Cancel) => of(DeedKind::Cancel),
            Deed::Input(Input::Continue) => of(DeedKind::Continue),
        }
    }
}

impl From<SavedDeed> for Deed {
    fn from(SavedDeed { kind, thing, number, target, seed }: SavedDeed) -> Self {
        Self::Input(match kind {
            DeedKind::Resume => return Self::Resume,
            DeedKind::Reimagine => return Self::Reimagine(seed),
            DeedKind::Play => Input::Play { card: thing, target },
            DeedKind::Use => Input::Use { holder: thing, ability: number, target },
            DeedKind::Pick => Input::Pick { option: number },
            DeedKind::EndTurn => Input::EndTurn,
            DeedKind::Confirm => Input::Confirm,
            DeedKind::Cancel => Input::Cancel,
            DeedKind::Continue => Input::Continue,
        })
    }
}

fn checksum(state: &Json) -> Json {
    (*StateHash(xxh3_64(state.to_string().as_bytes())).to_string()).into()
}

impl Run {
    fn pending(&self) -> Vec<SavedDeed> {
        let deeds = if self.state.is_paused() { self.journal.since_rest() } else { &[] };
        deeds.iter().map(|deed| (*deed).into()).collect()
    }

    /// The same game, seed and inputs always give the same hash.
    pub fn hash(&self) -> StateHash {
        let game = &*self.game.0;
        let mut parts = [self.state.world.fingerprint(game), self.state.dice.position().fingerprint(game), 0, 0];
        if let Some(prompt) = &self.state.machine.prompt {
            parts[2] = self.pending().fingerprint(game);
            let things = prompt
                .question
                .options
                .iter()
                .map(|option| if let Pick::Thing(thing) = option { thing.number() } else { 0 });
            let bounds = [prompt.question.least as u32, prompt.question.most as u32];
            parts[3] = things.chain(bounds).collect::<Vec<_>>().fingerprint(game);
        }
        StateHash(xxh3_64(parts.map(u64::to_le_bytes).as_flattened()))
    }

    /// The run as JSON text, at any input or prompt.
    pub fn save(&self) -> String {
        let game = &*self.game.0;
        let replayed = self.state.is_paused().then(|| self.journal.last_rest(game));
        let rest = replayed.as_ref().unwrap_or(&self.state);
        let state = Json::object([
            ("world", rest.world.save(game)),
            ("dice", rest.dice.position().save(game)),
            ("pending", self.pending().save(game)),
            ("hash", (*self.hash().to_string()).into()),
        ]);
        let settings = &game.settings;
        let of_game = [
            ("id", (*settings.id).into()),
            ("title", (*settings.title).into()),
            ("release", i64::from(settings.release).into()),
        ];
        SAVE.header()
            .with("game", Json::object(of_game))
            .with("checksum", checksum(&state))
            .with("state", state)
            .to_pretty()
    }

    /// Continues a saved run. The game may have been edited since.
    pub fn load(game: &Game, text: &str) -> Result<Loaded, LoadError> {
        let root = SAVE.read(text)?;
        let of_game = |field| root.get("game").and_then(|game| game.text(field)).unwrap_or_default();
        if of_game("id") != game.0.settings.id {
            return Err(LoadError::OtherGame(of_game("title").into()));
        }
        let Some(saved) = root.get("state").filter(|state| root.get("checksum") == Some(&checksum(state))) else {
            return Err(LoadError::Damaged("it does not match its checksum".into()));
        };

        let entities = saved.at(&Path::parse("/world/entities")).map_or(0, |entities| entities.items().len());
        let mut loader = Loader { game: &game.0, entities, gone: BTreeSet::new() };
        let mut world: World = part(saved, "world", &mut loader)?;
        let dice: DicePosition = part(saved, "dice", &mut loader)?;
        // The inputs may name things that they made themselves. Each is checked as it is replayed.
        loader.entities = u32::MAX as usize - 1;
        let pending: Vec<SavedDeed> = part(saved, "pending", &mut loader)?;
        if entities == 0 || world.piles.is_empty() || world.actors.len() < world.piles.len() {
            return Err(LoadError::Damaged("it has no hero".into()));
        }
        if let Some(hero) = world.heroes().find(|hero| world[hero.entity].entry.0 == MISSING) {
            let entry = saved.at(&Path::parse(&format!("/world/entities/{}/entry", hero.entity.index())));
            return Err(LoadError::HeroGone(
                entry.and_then(Json::as_str).and_then(|path| path.rsplit('/').next()).unwrap_or_default().into(),
            ));
        }
        world.repair(&game.0);

        let mut rest = Self::at_rest(game, State::at_rest(world, dice.into()));
        let gone = loader.gone.into_iter().collect();
        let was_paused = !pending.is_empty();
        if was_paused {
            let mut run = rest.clone();
            let replayed = pending.into_iter().all(|deed| match deed.into() {
                Deed::Input(input) => run.apply(input).is_ok(),
                other => {
                    run.redo(other, None);
                    true
                }
            });
            if replayed && saved.text("hash") == Some(&run.hash().to_string()) {
                return Ok(Loaded { run, gone, rewound: false });
            }
        }
        rest.redo(Deed::Resume, None);
        Ok(Loaded { run: rest, gone, rewound: was_paused })
    }
}

fn part<T: Stored>(state: &Json, name: &str, loader: &mut Loader<'_>) -> Result<T, LoadError> {
    T::load(state.get(name).unwrap_or(&Json::Null), loader)
        .map_err(|Damaged(rest)| LoadError::Damaged(format!("at /state/{name}{rest}")))
}

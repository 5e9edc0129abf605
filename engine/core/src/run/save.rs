//! Saves and hashes.
//!
//! A save holds the world as it was when no program was running, and the inputs since then.
//! Loading replays those inputs, so a save never holds the interpreter's stack: no later engine has
//! to understand this one's, and no damaged file can corrupt it.

use std::collections::BTreeSet;
use std::fmt;

use xxhash_rust::xxh3::xxh3_64;

use super::Run;
use super::envelope::{LoadError, seal, unseal_run};
use super::history::HistoryStep;
use super::state::State;
use crate::compile::Game;
use crate::document::{Format, Json, Path, Renames};
use crate::effects::Pick;
use crate::world::{Damaged, DicePosition, Loader, MISSING, Stored, World};

const SAVE: Format = Format { name: "roguewright-save", noun: "save", version: 1 };

/// A fingerprint of a run's state, the same on every platform. It displays as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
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

impl Run {
    fn pending(&self) -> Vec<HistoryStep> {
        if self.state.is_paused() { self.journal.since_rest().to_vec() } else { Vec::new() }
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
        seal(&SAVE, &self.game.0, self.content())
    }

    fn content(&self) -> Json {
        let game = &*self.game.0;
        let replayed = self.state.is_paused().then(|| self.journal.last_rest(game));
        let rest = replayed.as_ref().unwrap_or(&self.state);
        Json::object([
            ("world", rest.world.save(game)),
            ("dice", rest.dice.position().save(game)),
            ("pending", self.pending().save(game)),
            ("hash", (*self.hash().to_string()).into()),
        ])
    }

    /// Continues a saved run. The game may have been edited since.
    pub fn load(game: &Game, text: &str) -> Result<Loaded, LoadError> {
        Self::from_content(game, &unseal_run(&SAVE, &game.0, text)?, &Renames::default())
    }

    /// The same run in an edited game, as if it had been saved and loaded.
    pub(crate) fn carried_over(&self, game: &Game, renames: &Renames) -> Result<Loaded, LoadError> {
        Self::from_content(game, &self.content(), renames)
    }

    fn from_content(game: &Game, saved: &Json, renames: &Renames) -> Result<Loaded, LoadError> {
        let entities = saved.at(&Path::parse("/world/entities")).map_or(0, |entities| entities.items().len());
        let mut loader = Loader { game: &game.0, renames, entities, gone: BTreeSet::new() };
        let mut world: World = part(saved, "world", &mut loader)?;
        let dice: DicePosition = part(saved, "dice", &mut loader)?;
        let pending: Vec<HistoryStep> = part(saved, "pending", &mut loader)?;
        world.check_soundness().map_err(|flaw| SAVE.damaged(flaw))?;
        if let Some(hero) = world.heroes().find(|hero| world[hero.entity].entry.0 == MISSING) {
            let entry = saved.at(&Path::parse(&format!("/world/entities/{}/entry", hero.entity.index())));
            return Err(LoadError::HeroGone(
                entry.and_then(Json::as_str).and_then(|path| path.rsplit('/').next()).unwrap_or_default().into(),
            ));
        }
        world.repair(&game.0);
        crate::genres::realtime::arena::derive(&game.0, &mut world);

        let mut rest = Self::at_rest(game, State::at_rest(world, dice.into()));
        let gone = loader.gone.into_iter().collect();
        let was_paused = !pending.is_empty();
        if was_paused {
            let mut run = rest.clone();
            let replayed = pending.iter().all(|step| run.play(step, None).is_ok());
            if replayed && saved.text("hash") == Some(&run.hash().to_string()) {
                return Ok(Loaded { run, gone, rewound: false });
            }
        }
        rest.perform(HistoryStep::Resume, None);
        Ok(Loaded { run: rest, gone, rewound: was_paused })
    }
}

fn part<T: Stored>(state: &Json, name: &str, loader: &mut Loader<'_>) -> Result<T, LoadError> {
    T::load(state.get(name).unwrap_or(&Json::Null), loader)
        .map_err(|Damaged(rest)| SAVE.damaged(format!("at /content/{name}{rest}")))
}

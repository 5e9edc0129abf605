//! What a player keeps from run to run.

use std::collections::{BTreeMap, BTreeSet};

use super::Run;
use super::envelope::{LoadError, seal, unseal};
use crate::compile::Game;
use crate::content::Period;
use crate::declare::fields::EntryId;
use crate::document::{Format, Json, Section};
use crate::effects::Compiled;
use crate::number::Number;
use crate::world::{EntityId, Loader, Stored};

const PROFILE: Format = Format { name: "roguewright-profile", noun: "profile", version: 1 };

/// One player's counters and unlocks, by id, and their best score. What the game no longer has is kept, in case it
/// comes back.
///
/// ```
/// # use roguewright_engine::*;
/// # let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/doc/duel.rogue.json"));
/// # let game = Game::compile(&Document::parse(text)?, &Packages::standard())?;
/// let mut profile = Profile::default();
/// let mut inputs = Vec::new();
/// for seed in 0..3 {
///     let mut run = Run::new(&game, &Setup::new(seed).with_profile(profile.clone()))?;
///     while run.outcome().is_none() {
///         run.inputs(&mut inputs);
///         run.apply(inputs[0])?;
///     }
///     profile.absorb(&run);
/// }
/// assert_eq!(profile.variables["blows"].floor(), 6);
/// assert_eq!(Profile::load(&game, &profile.save(&game))?, profile);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// The variables that last as long as the profile.
    pub variables: BTreeMap<String, Number>,
    pub unlocks: BTreeSet<String>,
    pub best_score: i64,
}

impl Profile {
    /// Takes over the counters of a run, and adds its unlocks. Doing so twice changes nothing.
    pub fn absorb(&mut self, run: &Run) {
        let (game, world) = (&*run.game.0, &run.state.world);
        for variable in game.section(Section::Variables).filter(|id| is_lasting(game, *id)) {
            self.variables.retain(|id, _| game.find_renamed(Section::Variables, id) != Some(variable));
            self.variables.insert(game[variable].id().into(), world.variable(game, EntityId::GAME, variable));
        }
        self.best_score = self.best_score.max(world.journey.score);
        self.unlocks.extend(world.journey.earned.iter().map(|unlock| game[*unlock].id().to_owned()));
    }

    /// The profile as JSON text.
    pub fn save(&self, game: &Game) -> String {
        seal(&PROFILE, &game.0, self.to_json(&game.0))
    }

    /// Reads a saved profile. The game may have been edited since.
    pub fn load(game: &Game, text: &str) -> Result<Self, LoadError> {
        Self::from_json(&game.0, &unseal(&PROFILE, &game.0, text)?)
            .ok_or_else(|| PROFILE.damaged("it holds something other than counters and unlocks"))
    }

    pub(super) fn to_json(&self, game: &Compiled) -> Json {
        Json::object([
            ("variables", Json::object(self.variables.iter().map(|(id, value)| (id.as_str(), value.save(game))))),
            ("unlocks", Json::array(self.unlocks.iter().map(|id| id.as_str().into()))),
            ("best_score", self.best_score.save(game)),
        ])
    }

    pub(super) fn from_json(game: &Compiled, json: &Json) -> Option<Self> {
        let mut loader = Loader { renames: &Default::default(), game, entities: 0, gone: BTreeSet::new() };
        let best_score = json.get("best_score").map_or(Some(0), |score| i64::load(score, &mut loader).ok())?;
        let variables = json
            .get("variables")?
            .fields()
            .map(|(id, value)| Some((id.to_string(), Number::load(value, &mut loader).ok()?)));
        let unlocks = json.get("unlocks")?.items().iter().map(|id| id.as_str().map(str::to_owned));
        Some(Self {
            variables: variables.collect::<Option<_>>()?,
            unlocks: unlocks.collect::<Option<_>>()?,
            best_score,
        })
    }

    /// The game's unlocks that have yet to be earned.
    pub(super) fn locked(&self, game: &Compiled) -> Vec<EntryId> {
        let earned: Vec<_> = self.unlocks.iter().filter_map(|id| game.find_renamed(Section::Progression, id)).collect();
        game.unlocks.iter().copied().filter(|unlock| !earned.contains(unlock)).collect()
    }

    /// The values of the game's lasting variables, in the order of the game, so that a rename changes no play.
    pub(crate) fn values(&self, game: &Compiled) -> Vec<(EntryId, Number)> {
        let known =
            self.variables.iter().filter_map(|(id, value)| Some((game.find_renamed(Section::Variables, id)?, *value)));
        let mut values: Vec<_> = known.filter(|(variable, _)| is_lasting(game, *variable)).collect();
        values.sort_by_key(|(variable, _)| variable.0);
        values
    }
}

fn is_lasting(game: &Compiled, variable: EntryId) -> bool {
    game.variable(variable).is_some_and(|variable| variable.lasts == Period::Profile)
}

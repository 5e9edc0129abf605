//! What a study plays, and who plays it.

use roguewright_engine::internal::document::{Json, Section};
use roguewright_engine::{Document, Setup};
use serde::{Deserialize, Serialize};

use crate::bots::BotKind;
use crate::series::Series;
use crate::summary::Measure;
use crate::version::Version;

/// Which seeds are also played by the two players other than the study's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Players {
    #[default]
    #[serde(rename = "one")]
    One,
    /// The novice plays one seed in 7, and the expert, who is slow, one in 43.
    #[serde(rename = "sampled")]
    Sampled,
    #[serde(rename = "all")]
    All,
}

impl Players {
    pub fn is_one(&self) -> bool {
        *self == Self::One
    }

    /// The others who play this seed. The strides have no factor in common with the number of ratings that take turns.
    pub(super) fn beside(self, own: BotKind, seed: u64) -> impl Iterator<Item = BotKind> {
        let strides = [(BotKind::Novice, 7), (BotKind::Greedy, 3), (BotKind::Search, 43)];
        let plays = move |(bot, stride): &(BotKind, u64)| {
            *bot != own && (self == Self::All || self == Self::Sampled && seed.is_multiple_of(*stride))
        };
        strides.into_iter().filter(plays).map(|(bot, _)| bot)
    }
}

/// What a study plays: one series of seeds, for each of some parties.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub series: Series,
    pub parties: Vec<Vec<String>>,
    pub measure: Measure,
    pub players: Players,
}

impl Plan {
    /// A plan for the party of the series' setup or, if it names none, for each hero alone.
    pub fn new(version: &Version, series: Series) -> Self {
        let is_given = !series.setup.party.is_empty() || series.setup.tutorial.is_some();
        let mut parties = Vec::new();
        if !is_given {
            parties.extend(version.game().entries(Section::Heroes.id()).map(|(id, _)| vec![id.to_owned()]));
        }
        if parties.is_empty() {
            parties.push(series.setup.party.clone());
        }
        Self { series, parties, measure: Measure::of(version.game()), players: Players::One }
    }

    /// How many runs each party plays in a study, unless the designer says otherwise. Runs in real time take longer.
    pub fn usual_runs(game: &Document) -> u64 {
        let mut rooms = game.root().section(Section::Rooms).into_iter().flat_map(Json::fields);
        if rooms.any(|(_, room)| !room.flag("draft")) { 1000 } else { 3000 }
    }

    pub fn total_runs(&self) -> u64 {
        self.series.runs.saturating_mul(self.parties.len() as u64)
    }

    pub(crate) fn setup(&self, party: usize, seed: u64) -> Setup {
        let mut setup = self.series.setup.clone();
        setup.party = self.parties.get(party).cloned().unwrap_or_default();
        setup.seed = seed;
        setup
    }
}

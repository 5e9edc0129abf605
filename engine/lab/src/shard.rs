//! Part of a large simulation or study, as a file that can be joined to the other parts.
//!
//! A shard's checksum is over its text as serde writes it. So in every type that goes into a shard, the stored keys,
//! which `#[serde(rename)]` gives, and the order of the fields must never change.

use roguewright_engine::StateHash;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::bots::BotKind;
use crate::count_map::Join;
use crate::series::{Series, setup_text};
use crate::study::Results;
use crate::summary::Summary;
use crate::version::Version;

const FORMAT: &str = "roguewright-shard";
/// The second version only adds fields, which are left out where they are empty. So the first is read as it is.
const VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ShardResults {
    #[serde(rename = "simulation")]
    Simulation(Box<Summary>),
    #[serde(rename = "study")]
    Study(Box<Results>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// The version of Roguewright that made the shard. Other versions have other bots.
    #[serde(rename = "program")]
    program: String,
    /// A fingerprint of the game and of any baseline.
    #[serde(rename = "game")]
    game: String,
    /// A fingerprint of the setup without its seed.
    #[serde(rename = "setup")]
    setup: String,
    #[serde(rename = "bot")]
    bot: BotKind,
    /// The first and the last seed of each unbroken range, in order.
    #[serde(rename = "seeds")]
    seeds: Vec<[u64; 2]>,
    #[serde(rename = "results")]
    pub results: ShardResults,
    /// Whether the counts are kept by rating, which in the first version of the format they are not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[serde(rename = "is_clustered")]
    is_clustered: bool,
}

#[derive(Serialize, Deserialize)]
struct File<T> {
    #[serde(rename = "format")]
    format: String,
    #[serde(rename = "version")]
    version: u32,
    #[serde(rename = "checksum")]
    checksum: String,
    #[serde(rename = "content")]
    content: T,
}

#[derive(Debug, thiserror::Error)]
pub enum ShardError {
    #[error("It is not a shard. Shards are written by `simulate --shard` and `balance --shard`.")]
    NoShard,
    #[error("It is a shard of version {0}, and this program reads up to version {VERSION}.")]
    Newer(u32),
    #[error("The shard is damaged: {0}.")]
    Damaged(String),
    #[error("It was made {0} than the shards before it.")]
    Different(&'static str),
    #[error("Seed {0} is also in a shard before it, and would count twice.")]
    Overlap(u64),
}

fn fingerprint(text: &str) -> String {
    StateHash(xxh3_64(text.as_bytes())).to_string()
}

impl Shard {
    /// `versions` are the game and any baseline.
    pub fn new<'a>(versions: impl IntoIterator<Item = &'a Version>, series: &Series, results: ShardResults) -> Self {
        let first = series.setup.seed;
        let last = first.wrapping_add(series.runs.saturating_sub(1));
        let forms = versions.into_iter().flat_map(Version::fingerprints).map(|it| StateHash(it).to_string());
        Self {
            program: env!("CARGO_PKG_VERSION").into(),
            game: fingerprint(&forms.collect::<String>()),
            setup: fingerprint(&setup_text(&series.setup)),
            bot: series.bot,
            seeds: if first <= last { vec![[first, last]] } else { vec![[0, last], [first, u64::MAX]] },
            results,
            is_clustered: true,
        }
    }

    /// Whether all its runs were played with the same ratings, whose luck no interval can then allow for.
    pub fn has_one_rating(&self) -> bool {
        !self.is_clustered && self.bot != BotKind::Random
    }

    fn checksum(&self) -> String {
        fingerprint(&serde_json::to_string(self).unwrap_or_default())
    }

    pub fn save(&self) -> String {
        let file = File { format: FORMAT.into(), version: VERSION, checksum: self.checksum(), content: self };
        serde_json::to_string(&file).unwrap_or_default() + "\n"
    }

    pub fn load(text: &str) -> Result<Self, ShardError> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<String>,
            version: Option<u32>,
        }
        let damaged = |error: serde_json::Error| ShardError::Damaged(error.to_string());
        let header: Header = serde_json::from_str(text)
            .map_err(|it| if text.contains(FORMAT) { damaged(it) } else { ShardError::NoShard })?;
        match (header.format.as_deref(), header.version) {
            (Some(FORMAT), Some(version)) if version > VERSION => Err(ShardError::Newer(version)),
            (Some(FORMAT), _) => {
                let File::<Self> { checksum, content, .. } = serde_json::from_str(text).map_err(damaged)?;
                let is_whole = content.checksum() == checksum;
                is_whole.then_some(content).ok_or_else(|| ShardError::Damaged("it does not match its checksum".into()))
            }
            _ => Err(ShardError::NoShard),
        }
    }

    pub fn merge(&mut self, other: Self) -> Result<(), ShardError> {
        let differences = [
            (
                self.program != other.program || self.is_clustered != other.is_clustered,
                "by another version of Roguewright",
            ),
            (self.game != other.game, "from another game, or another version of it,"),
            (self.bot != other.bot, "with another bot"),
            (self.setup != other.setup, "with other heroes or another start"),
        ];
        if let Some((_, how)) = differences.into_iter().find(|(differs, _)| *differs) {
            return Err(ShardError::Different(how));
        }
        let mut seeds = [self.seeds.clone(), other.seeds].concat();
        seeds.sort_unstable();
        if let Some(pair) = seeds.windows(2).find(|pair| pair[1][0] <= pair[0][1]) {
            return Err(ShardError::Overlap(pair[1][0]));
        }
        match (&mut self.results, other.results) {
            (ShardResults::Simulation(own), ShardResults::Simulation(more)) => own.join(*more),
            (ShardResults::Study(own), ShardResults::Study(more)) if own.is_like(&more) => own.join(*more),
            _ => {
                return Err(ShardError::Different(
                    "by another command, or with other experiments, players or measure,",
                ));
            }
        }
        seeds.dedup_by(|later, earlier| {
            let follows = later[0] - 1 == earlier[1];
            earlier[1] = if follows { later[1] } else { earlier[1] };
            follows
        });
        self.seeds = seeds;
        Ok(())
    }

    /// The first and the last seed of each range that is missing between those that the shard has.
    pub fn gaps(&self) -> impl Iterator<Item = [u64; 2]> {
        self.seeds.windows(2).map(|pair| [pair[0][1].saturating_add(1), pair[1][0].saturating_sub(1)])
    }
}

//! Part of a large simulation or study, as a file that can be joined to the other parts.

use roguewright_engine::StateHash;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::ledger::Join;
use crate::{BotKind, Results, Series, Summary, Version};

const FORMAT: &str = "roguewright-shard";
/// The second version only adds fields, which are left out where they are empty. So the first is read as it is.
const VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Yield {
    Simulation(Box<Summary>),
    Study(Box<Results>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// Other versions have other bots.
    program: String,
    /// Fingerprints: of the game and any baseline, and of the setup without its seed.
    game: String,
    setup: String,
    bot: BotKind,
    /// The first and the last of each stretch, in order.
    seeds: Vec<[u64; 2]>,
    pub results: Yield,
    /// Its counts are kept by rating, which those of the first version are not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_clustered: bool,
}

#[derive(Serialize, Deserialize)]
struct File<T> {
    format: String,
    version: u32,
    checksum: String,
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
    pub fn new<'a>(versions: impl IntoIterator<Item = &'a Version>, series: &Series, results: Yield) -> Self {
        let mut setup = series.setup.clone();
        let first = std::mem::take(&mut setup.seed);
        let last = first.wrapping_add(series.runs.saturating_sub(1));
        let forms = versions.into_iter().map(|version| StateHash(version.form().fingerprint).to_string());
        Self {
            program: env!("CARGO_PKG_VERSION").into(),
            game: fingerprint(&forms.collect::<String>()),
            setup: fingerprint(&format!("{setup:?}")),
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
            (Yield::Simulation(own), Yield::Simulation(more)) => own.join(*more),
            (Yield::Study(own), Yield::Study(more))
                if (own.has_experiments, own.measure) == (more.has_experiments, more.measure) =>
            {
                own.join(*more)
            }
            _ => {
                return Err(ShardError::Different("by another command, or with other experiments or another measure,"));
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

    /// The first and the last of each stretch of seeds that is missing between those that it has.
    pub fn gaps(&self) -> impl Iterator<Item = [u64; 2]> {
        self.seeds.windows(2).map(|pair| [pair[0][1].saturating_add(1), pair[1][0].saturating_sub(1)])
    }
}

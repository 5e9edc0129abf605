//! How some runs ended: wins, losses, stalls, and a digest of their final states.
//!
//! A summary holds only exact counts, so summaries can be joined in any order. It knows nothing of who played.

use roguewright_engine::view::TICKS_PER_SECOND;
use roguewright_engine::{Outcome, Run, StateHash};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::clusters::{Cluster, Subtotal, Subtotals};
use crate::count_map::{CountMap, First, Join, joined};
use crate::statistics::{Confidence, Estimate, Moments};

/// Real time is counted in stretches of this many seconds.
pub const STRETCH_SECONDS: u32 = 10;

/// What a game is judged by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    #[serde(rename = "win_rate")]
    WinRate,
    #[serde(rename = "score")]
    Score,
}

impl Measure {
    pub fn of(game: &roguewright_engine::Game) -> Self {
        if roguewright_engine::internal::sim::keeps_score(game) { Self::Score } else { Self::WinRate }
    }

    pub(crate) fn of_run(self, run: &Run) -> i64 {
        match self {
            Self::WinRate => (run.outcome() == Some(Outcome::Victory)).into(),
            Self::Score => run.tally().score,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::WinRate => "Win rate",
            Self::Score => "Score",
        }
    }

    /// What a figure is multiplied by to be shown.
    pub fn scale(self) -> f64 {
        match self {
            Self::WinRate => 100.0,
            Self::Score => 1.0,
        }
    }

    /// Words an estimate, as in “44.1% ± 2.0”.
    pub fn figure(self, estimate: Estimate) -> String {
        let [value, margin] = [estimate.value, estimate.margin()].map(|figure| figure * self.scale());
        match self {
            Self::WinRate => format!("{value:.1}% ± {margin:.1}"),
            Self::Score => format!("{value:.0} ± {margin:.0}"),
        }
    }

    /// Words a difference, as in “+5.2 ± 1.1”.
    pub fn change(self, estimate: Estimate) -> String {
        signed(estimate.scaled(self.scale()), usize::from(self == Self::WinRate))
    }
}

pub(crate) fn signed(estimate: Estimate, places: usize) -> String {
    format!("{:+.places$} ± {:.places$}", estimate.value, estimate.margin()).replace('-', "−")
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Digest(u64);

impl Join for Digest {
    fn join(&mut self, other: Self) {
        self.0 = self.0.wrapping_add(other.0);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Most(pub u32);

impl Join for Most {
    fn join(&mut self, other: Self) {
        self.0 = self.0.max(other.0);
    }
}

/// How far a run has got: by floors, or by stretches of real time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProgressAxis {
    Floors,
    Stretches,
}

/// How the runs ended that were played with one rating.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Endings {
    #[serde(rename = "runs")]
    runs: u64,
    #[serde(rename = "wins")]
    wins: u64,
    /// The lost runs by how far they had got, for each [`ProgressAxis`].
    #[serde(rename = "losses")]
    losses: [CountMap<u32, u64>; 2],
}
joined!(Endings { runs, wins, losses });

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    #[serde(rename = "runs")]
    pub runs: u64,
    #[serde(rename = "wins")]
    pub wins: u64,
    #[serde(rename = "losses")]
    pub losses: u64,
    #[serde(rename = "stalled")]
    pub stalled: u64,
    /// The lowest seed that stalled, and how.
    #[serde(rename = "first_stall")]
    pub first_stall: First<(u64, String)>,
    /// How many runs were lost on each floor, and in each stretch of real time.
    #[serde(rename = "losses_by_floor")]
    pub losses_by_floor: CountMap<u32, u64>,
    #[serde(rename = "losses_by_stretch")]
    losses_by_stretch: CountMap<u32, u64>,
    #[serde(rename = "last_floor")]
    pub(crate) last_floor: Most,
    #[serde(rename = "last_stretch")]
    pub(crate) last_stretch: Most,
    #[serde(rename = "floors")]
    floors: i128,
    #[serde(rename = "turns")]
    turns: i128,
    #[serde(rename = "health")]
    health: i128,
    #[serde(rename = "cards_played")]
    cards_played: i128,
    #[serde(rename = "score")]
    score: Moments,
    #[serde(rename = "digest")]
    digest: Digest,
    /// The endings for each rating. Empty if the bot needs no ratings.
    #[serde(default, skip_serializing_if = "std::collections::BTreeMap::is_empty")]
    #[serde(rename = "by_rating")]
    by_rating: CountMap<Cluster, Endings>,
}
joined!(Summary {
    runs,
    wins,
    losses,
    stalled,
    first_stall,
    losses_by_floor,
    losses_by_stretch,
    last_floor,
    last_stretch,
    floors,
    turns,
    health,
    cards_played,
    score,
    digest,
    by_rating
});

impl Summary {
    pub(crate) fn add(&mut self, seed: u64, run: &Run) {
        let tally = run.tally();
        let stretch = tally.ticks.div_ceil(STRETCH_SECONDS * TICKS_PER_SECOND);
        match run.outcome() {
            Some(Outcome::Victory) => {
                self.wins += 1;
                self.health += i128::from(tally.health);
            }
            Some(Outcome::Stalled(stall)) => {
                self.stalled += 1;
                self.first_stall.see((seed, stall.to_string()));
            }
            _ => {
                self.losses += 1;
                *self.losses_by_floor.at(tally.floors) += 1;
                *self.losses_by_stretch.at(stretch) += 1;
            }
        }
        self.runs += 1;
        self.last_floor.join(Most(tally.floors));
        self.last_stretch.join(Most(stretch));
        self.floors += i128::from(tally.floors);
        self.score.add(tally.score);
        self.turns += i128::from(tally.turns);
        self.cards_played += i128::from(tally.cards_played);
        self.digest.join(Digest(xxh3_64_with_seed(&run.hash().0.to_le_bytes(), seed)));
    }

    /// Notes that all the runs so far were played with this rating.
    pub(crate) fn assign_cluster(&mut self, rating: Cluster) {
        let losses = [self.losses_by_floor.clone(), self.losses_by_stretch.clone()];
        self.by_rating = vec![(rating, Endings { runs: self.runs, wins: self.wins, losses })].into();
        self.score.assign_cluster(rating);
    }

    /// How many independent ratings the runs are spread over.
    pub fn ratings(&self) -> usize {
        self.by_rating.len()
    }

    fn subtotals(&self, hits: impl Fn(&Endings) -> u64) -> Subtotals {
        let subtotal = |(rating, own): (&Cluster, &Endings)| (*rating, Subtotal(own.runs, hits(own).into()));
        self.by_rating.iter().map(subtotal).collect::<Vec<_>>().into()
    }

    pub(crate) fn share_won(&self, confidence: Confidence) -> Estimate {
        Estimate::of_share(self.wins, self.runs, &self.subtotals(|own| own.wins), confidence)
    }

    pub(crate) fn score(&self, confidence: Confidence) -> Estimate {
        self.score.estimate(confidence)
    }

    /// How many runs were lost with each rating.
    pub(crate) fn losses_by_rating(&self) -> impl Iterator<Item = (Cluster, u64)> {
        self.by_rating
            .iter()
            .map(|(rating, own)| (*rating, own.losses[0].values().fold(0, |sum: u64, it| sum.saturating_add(*it))))
    }

    /// The share of runs that were not lost at or before `place`. All are alive at 0.
    pub(crate) fn share_alive(&self, axis: ProgressAxis, place: u32, confidence: Confidence) -> Estimate {
        let alive = |runs: u64, losses: &CountMap<u32, u64>| {
            losses.range(..=place).filter(|_| place > 0).fold(runs, |alive, (_, lost)| alive.saturating_sub(*lost))
        };
        let all = alive(self.runs, [&self.losses_by_floor, &self.losses_by_stretch][axis as usize]);
        let subtotals = self.subtotals(|own| alive(own.runs, &own.losses[axis as usize]));
        Estimate::of_share(all, self.runs, &subtotals, confidence)
    }

    fn mean(&self, sum: i128) -> f64 {
        sum as f64 / self.runs.max(1) as f64
    }

    pub fn estimate(&self, measure: Measure) -> Estimate {
        match measure {
            Measure::WinRate => self.share_won(Confidence::USUAL),
            Measure::Score => self.score.estimate(Confidence::USUAL),
        }
    }

    pub fn win_rate(&self) -> f64 {
        self.mean(self.wins.into())
    }

    pub fn mean_score(&self) -> f64 {
        self.score.mean()
    }

    pub fn mean_floors(&self) -> f64 {
        self.mean(self.floors)
    }

    /// The mean number of turns that the heroes began.
    pub fn mean_turns(&self) -> f64 {
        self.mean(self.turns)
    }

    /// The heroes' mean health at the end. A run that is not won counts as 0.
    pub fn mean_health_left(&self) -> f64 {
        self.mean(self.health)
    }

    pub fn mean_cards_played(&self) -> f64 {
        self.mean(self.cards_played)
    }

    /// A fingerprint of every run's seed and final hash.
    pub fn digest(&self) -> StateHash {
        StateHash(self.digest.0)
    }
}

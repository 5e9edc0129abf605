//! How some runs ended.

use roguewright_engine::view::TICKS_PER_SECOND;
use roguewright_engine::{Outcome, Run, StateHash};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::clusters::{Subtotal, Subtotals};
use crate::ledger::{First, Join, Ledger, joined};
use crate::panel::RatingNumber;
use crate::statistics::{Confidence, Estimate, Moments};

/// Real time is counted in stretches of this many seconds.
pub const STRETCH_SECONDS: u32 = 10;

/// What a game is judged by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    WinRate,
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
        ["Win rate", "Score"][self as usize]
    }

    /// What a figure is multiplied by to be shown.
    pub fn scale(self) -> f64 {
        [100.0, 1.0][self as usize]
    }

    /// As in “44.1% ± 2.0”.
    pub fn figure(self, estimate: Estimate) -> String {
        let [value, margin] = [estimate.value, estimate.margin()].map(|figure| figure * self.scale());
        match self {
            Self::WinRate => format!("{value:.1}% ± {margin:.1}"),
            Self::Score => format!("{value:.0} ± {margin:.0}"),
        }
    }

    /// As in “+5.2 ± 1.1”.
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
pub(crate) enum Course {
    Floors,
    Stretches,
}

/// How the runs ended that were played with one rating.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Endings {
    runs: u64,
    wins: u64,
    /// For each [`Course`], by how far they had got.
    losses: [Ledger<u32, u64>; 2],
}
joined!(Endings { runs, wins, losses });

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub runs: u64,
    pub wins: u64,
    pub losses: u64,
    pub stalled: u64,
    /// The lowest seed that stalled, and how.
    pub first_stall: First<(u64, String)>,
    /// How many runs were lost on each floor, and in each stretch of real time.
    pub losses_by_floor: Ledger<u32, u64>,
    losses_by_stretch: Ledger<u32, u64>,
    pub(crate) last_floor: Most,
    pub(crate) last_stretch: Most,
    floors: i128,
    turns: i128,
    health: i128,
    cards_played: i128,
    score: Moments,
    digest: Digest,
    /// It is empty if the bot needs no ratings.
    #[serde(default, skip_serializing_if = "std::collections::BTreeMap::is_empty")]
    by_rating: Ledger<RatingNumber, Endings>,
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
    pub(crate) fn put_in(&mut self, rating: RatingNumber) {
        let losses = [self.losses_by_floor.clone(), self.losses_by_stretch.clone()];
        self.by_rating = vec![(rating, Endings { runs: self.runs, wins: self.wins, losses })].into();
        self.score.put_in(rating);
    }

    /// How many independent ratings the runs are spread over.
    pub fn ratings(&self) -> usize {
        self.by_rating.len()
    }

    fn subtotals(&self, hits: impl Fn(&Endings) -> u64) -> Subtotals {
        let subtotal = |(rating, own): (&RatingNumber, &Endings)| (*rating, Subtotal(own.runs, hits(own).into()));
        self.by_rating.iter().map(subtotal).collect::<Vec<_>>().into()
    }

    pub(crate) fn share_won(&self, confidence: Confidence) -> Estimate {
        Estimate::of_share(self.wins, self.runs, &self.subtotals(|own| own.wins), confidence)
    }

    /// The share of runs that were not lost at or before `place`. All are alive at 0.
    pub(crate) fn share_alive(&self, course: Course, place: u32) -> Estimate {
        let alive = |runs: u64, losses: &Ledger<u32, u64>| {
            losses.range(..=place).filter(|_| place > 0).fold(runs, |alive, (_, lost)| alive.saturating_sub(*lost))
        };
        let all = alive(self.runs, [&self.losses_by_floor, &self.losses_by_stretch][course as usize]);
        let subtotals = self.subtotals(|own| alive(own.runs, &own.losses[course as usize]));
        Estimate::of_share(all, self.runs, &subtotals, Confidence::USUAL)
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

    /// The heroes' turns begun.
    pub fn mean_turns(&self) -> f64 {
        self.mean(self.turns)
    }

    /// A run that is not won counts as 0.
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

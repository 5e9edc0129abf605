//! Playing many runs and summing them up.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use rayon::prelude::*;
use roguewright_engine::{Game, Input, Outcome, Recording, Run, Setup, SetupError, Stall, StateHash};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::BotKind;

/// Runs are handed to threads, and reported as progress, in batches of this many.
const BATCH: u64 = 256;
/// The same, for a bot that thinks.
const SLOW_BATCH: u64 = 4;

#[derive(Clone, Debug)]
pub struct Study {
    /// The first run. Each of the others has the next seed.
    pub setup: Setup,
    pub runs: u64,
    pub bot: BotKind,
    /// `None` for one on each core.
    pub threads: Option<NonZeroUsize>,
}

#[derive(Debug, thiserror::Error)]
pub enum StudyError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("Cannot start the threads: {0}.")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("{0}")]
    Keeping(String),
}

/// Sums over runs. They are exact, so the way in which the runs were shared out cannot show in them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub runs: u64,
    pub wins: u64,
    pub losses: u64,
    pub stalled: u64,
    /// The earliest run that stalled, by its seed.
    pub first_stall: Option<(u64, Stall)>,
    /// How many runs were lost on each floor.
    pub losses_by_floor: BTreeMap<u32, u64>,
    floors: i128,
    turns: i128,
    health: i128,
    cards_played: i128,
    score: i128,
    digest: u64,
}

impl Summary {
    fn add(&mut self, seed: u64, run: &Run) {
        let tally = run.tally();
        match run.outcome() {
            Some(Outcome::Victory) => {
                self.wins += 1;
                self.health += i128::from(tally.health);
            }
            Some(Outcome::Stalled(stall)) => {
                self.stalled += 1;
                self.first_stall.get_or_insert((seed, stall));
            }
            _ => {
                self.losses += 1;
                *self.losses_by_floor.entry(tally.floors).or_default() += 1;
            }
        }
        self.runs += 1;
        self.floors += i128::from(tally.floors);
        self.score += i128::from(tally.score);
        self.turns += i128::from(tally.turns);
        self.cards_played += i128::from(tally.cards_played);
        self.digest = self.digest.wrapping_add(xxh3_64_with_seed(&run.hash().0.to_le_bytes(), seed));
    }

    fn join(mut self, later: Self) -> Self {
        later
            .losses_by_floor
            .into_iter()
            .for_each(|(floor, losses)| *self.losses_by_floor.entry(floor).or_default() += losses);
        Self {
            losses_by_floor: self.losses_by_floor,
            floors: self.floors + later.floors,
            score: self.score + later.score,
            runs: self.runs + later.runs,
            wins: self.wins + later.wins,
            losses: self.losses + later.losses,
            stalled: self.stalled + later.stalled,
            first_stall: self.first_stall.or(later.first_stall),
            turns: self.turns + later.turns,
            health: self.health + later.health,
            cards_played: self.cards_played + later.cards_played,
            digest: self.digest.wrapping_add(later.digest),
        }
    }

    fn mean(&self, sum: i128) -> f64 {
        sum as f64 / self.runs.max(1) as f64
    }

    pub fn win_rate(&self) -> f64 {
        self.mean(self.wins.into())
    }

    pub fn mean_score(&self) -> f64 {
        self.mean(self.score)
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
        StateHash(self.digest)
    }
}

/// `progress` is told of each batch of runs as it ends.
pub fn simulate(game: &Game, study: &Study, progress: impl Fn(u64) + Sync) -> Result<Summary, StudyError> {
    share_out(study, progress, |setup, inputs| {
        let mut run = Run::new(game, setup)?;
        study.bot.play(&mut run, setup.seed, inputs, |_, _| {});
        Ok(run)
    })
}

/// Like [`simulate`], handing each run's seed and recording to `keep`.
pub fn simulate_recorded(
    game: &Game,
    study: &Study,
    progress: impl Fn(u64) + Sync,
    keep: impl Fn(u64, &Recording) -> Result<(), String> + Sync,
) -> Result<Summary, StudyError> {
    share_out(study, progress, |setup, inputs| {
        let mut run = Run::new(game, setup)?;
        let mut recording = Recording::new(setup, &run);
        study.bot.play(&mut run, setup.seed, inputs, |input, run| recording.push(input, run));
        keep(setup.seed, &recording).map_err(StudyError::Keeping)?;
        Ok(run)
    })
}

fn share_out(
    study: &Study,
    progress: impl Fn(u64) + Sync,
    play: impl Fn(&Setup, &mut Vec<Input>) -> Result<Run, StudyError> + Sync,
) -> Result<Summary, StudyError> {
    let size = if study.bot == BotKind::Random { BATCH } else { SLOW_BATCH };
    let batch = |batch: u64| {
        let (mut summary, mut setup, mut inputs) = (Summary::default(), study.setup.clone(), Vec::new());
        for index in (batch * size..study.runs).take(size as usize) {
            setup.seed = study.setup.seed.wrapping_add(index);
            summary.add(setup.seed, &play(&setup, &mut inputs)?);
        }
        progress(summary.runs);
        Ok(summary)
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(study.threads.map_or(0, usize::from)).build()?;
    let batches = (0..study.runs.div_ceil(size)).into_par_iter().map(batch);
    pool.install(|| batches.try_reduce(Summary::default, |earlier, later| Ok(earlier.join(later))))
}

//! Playing many runs and summing them up.

use std::sync::{Mutex, PoisonError};

use roguewright_engine::internal::sim::Starter;
use roguewright_engine::{Input, Recording, Run, Setup};

use crate::bots::Player;
use crate::ledger::Join;
use crate::{BotKind, LabError, Stage, Summary, Version, WorkerPool};

/// Runs of cards by the random bot are so short that they are handed to threads this many at a time.
const HANDFUL: u64 = 256;

/// Runs that differ only in their seeds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    /// The first run. Each of the others has the next seed.
    pub setup: Setup,
    pub runs: u64,
    pub bot: BotKind,
}

pub async fn simulate(version: &Version, series: &Series, crew: &WorkerPool<'_>) -> Result<Summary, LabError> {
    share_out(version, series, crew, async |player, run, seed, inputs| {
        player.play((run, seed), inputs, crew, |_, _| {}).await;
        Ok(())
    })
    .await
}

/// Like [`simulate`], handing each run's seed and recording to `keep`.
pub async fn simulate_recorded(
    version: &Version,
    series: &Series,
    crew: &WorkerPool<'_>,
    keep: impl Fn(u64, &Recording) -> Result<(), String> + Sync,
) -> Result<Summary, LabError> {
    share_out(version, series, crew, async |player, run, seed, inputs| {
        let mut setup = series.setup.clone();
        setup.seed = seed;
        let mut recording = Recording::new(&setup, run);
        player.play((run, seed), inputs, crew, |input, run| recording.push(input, run)).await;
        keep(seed, &recording).map_err(LabError::Refused)
    })
    .await
}

async fn share_out(
    version: &Version,
    series: &Series,
    crew: &WorkerPool<'_>,
    play: impl AsyncFn(&Player, &mut Run, u64, &mut Vec<Input>) -> Result<(), LabError> + Sync,
) -> Result<Summary, LabError> {
    let (game, setup) = (version.game(), &series.setup);
    // A setup that cannot be played is refused before any time goes into ratings.
    Starter::new(game, setup)?;
    let size = if series.bot == BotKind::Random && game.entries("rooms").next().is_none() { HANDFUL } else { 1 };
    let total = Mutex::new(Summary::default());
    crew.overseer.begins(series.runs);
    for batch in version.batches(series) {
        let player = version.player(series.bot, &setup.party, batch.seed(0), crew).await?;
        crew.overseer.enters(Stage::Playing);
        crew.for_each(batch.runs.div_ceil(size), async |task| {
            let (mut summary, mut starter, mut inputs) = (Summary::default(), Starter::new(game, setup)?, Vec::new());
            for seed in (task * size..batch.runs).take(size as usize).map(|index| batch.seed(index)) {
                let run = starter.start(seed);
                play(&player, run, seed, &mut inputs).await?;
                summary.add(seed, run);
            }
            if let Some(rating) = batch.rating {
                summary.put_in(rating);
            }
            crew.report(&summary);
            total.lock().unwrap_or_else(PoisonError::into_inner).join(summary);
            Ok(())
        })
        .await?;
    }
    Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
}

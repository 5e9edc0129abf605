//! Playing a series of runs and summing them up. Only how each run ends is looked at; `study` looks inside them.

use std::sync::{Mutex, PoisonError};

use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::sim::Starter;
use roguewright_engine::{Input, Recording, Run};

use crate::bots::{BotConfig, BotKind};
use crate::count_map::Join;
use crate::error::LabError;
use crate::seeds;
use crate::series::Series;
use crate::summary::Summary;
use crate::version::Version;
use crate::workers::{Phase, WorkerPool};

/// Runs of cards by the random bot are so short that they are handed to threads this many at a time.
const RUNS_PER_TASK: u64 = 256;

pub async fn simulate(version: &Version, series: &Series, workers: &WorkerPool<'_>) -> Result<Summary, LabError> {
    play_series(version, series, workers, async |bot_config, run, seed, inputs| {
        bot_config.play(run, seed, inputs, workers, |_, _| {}).await;
        Ok(())
    })
    .await
}

/// Like [`simulate`], handing each run's seed and recording to `keep`.
pub async fn simulate_recorded(
    version: &Version,
    series: &Series,
    workers: &WorkerPool<'_>,
    keep: impl Fn(u64, &Recording) -> Result<(), String> + Sync,
) -> Result<Summary, LabError> {
    play_series(version, series, workers, async |bot_config, run, seed, inputs| {
        let mut setup = series.setup.clone();
        setup.seed = seed;
        let mut recording = Recording::new(&setup, run);
        bot_config.play(run, seed, inputs, workers, |input, run| recording.push(input, run)).await;
        keep(seed, &recording).map_err(LabError::Refused)
    })
    .await
}

async fn play_series(
    version: &Version,
    series: &Series,
    workers: &WorkerPool<'_>,
    play: impl AsyncFn(&BotConfig, &mut Run, u64, &mut Vec<Input>) -> Result<(), LabError> + Sync,
) -> Result<Summary, LabError> {
    let game = version.game();
    let setup = &series.setup;
    // A setup that cannot be played is refused before any time goes into ratings.
    Starter::new(game, setup)?;
    let size = if series.bot == BotKind::Random && game.entries(Section::Rooms.id()).next().is_none() {
        RUNS_PER_TASK
    } else {
        1
    };
    let total = Mutex::new(Summary::default());
    workers.progress.begins(series.runs);
    for batch in version.batches(series) {
        let mut first = setup.clone();
        first.seed = batch.seed(0);
        let bot_config = BotConfig::new(series.bot, &version.ratings_for(series.bot, &first, workers).await?);
        workers.progress.enters(Phase::Playing);
        workers
            .for_each(batch.runs.div_ceil(size), async |task| {
                let mut summary = Summary::default();
                let mut starter = Starter::new(game, setup)?;
                let mut inputs = Vec::new();
                for seed in (task * size..batch.runs).take(size as usize).map(|index| batch.seed(index)) {
                    let run = starter.start(seed);
                    play(&bot_config, run, seed, &mut inputs).await?;
                    summary.add(seed, run);
                }
                if let Some(rating) = batch.rating {
                    summary.assign_cluster(seeds::cluster_of(rating));
                }
                workers.report(&summary);
                total.lock().unwrap_or_else(PoisonError::into_inner).join(summary);
                Ok(())
            })
            .await?;
    }
    Ok(total.into_inner().unwrap_or_else(PoisonError::into_inner))
}

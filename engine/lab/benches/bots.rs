//! How fast the bots rate and play the deckbuilder sample, and whether memory stays flat.
//!
//! `cargo bench -p roguewright-lab --bench bots`

use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::Result;
use pollster::FutureExt;
use roguewright_engine::{Document, Game, Packages, Setup};
use roguewright_lab::{BotKind, Plan, Series, Study, Version, WorkerPool, simulate};

const ROUNDS: usize = 3;

fn timed<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<(T, f64), E> {
    let start = Instant::now();
    Ok((work()?, start.elapsed().as_secs_f64()))
}

/// The most that has been resident, in MB, where the system tells.
fn peak_memory() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix(" kB")?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}

fn main() -> Result<()> {
    let document = Document::parse(include_str!("../../../samples/deckbuilder.rogue.json"))?;
    let version = Version::new(Game::compile(&document, &Packages::standard())?);
    let one = WorkerPool::new(NonZeroUsize::new(1), &())?;
    let two = WorkerPool::new(NonZeroUsize::new(2), &())?;
    let series = |hero, bot, runs| Series { setup: Setup::new(1).with_hero(hero), runs, bot };

    // First, since ratings take more memory than any study. The random bot needs none.
    for runs in [10_000, 100_000] {
        let plan = Plan::new(&version, series("pyromancer", BotKind::Random, runs));
        Study::new(&version, plan)?.with_experiments().conduct(&two).block_on()?;
        println!("Peak memory after a study of {runs} runs: {:.1} MB", peak_memory().unwrap_or(f64::NAN));
    }

    println!("{:<12}{:>10}{:>15}{:>8}{:>22}", "hero", "8 ratings", "1,000 greedy", "floors", "search run, one core");
    for (hero, _) in version.game().entries("heroes") {
        let (_, rating) = timed(|| version.prepare(&series(hero, BotKind::Greedy, 1000), &two).block_on())?;
        let (greedy, playing) = timed(|| simulate(&version, &series(hero, BotKind::Greedy, 1000), &two).block_on())?;
        let (search, planning) = timed(|| simulate(&version, &series(hero, BotKind::Search, 40), &one).block_on())?;
        let floors = greedy.mean_floors();
        let each = planning / search.runs as f64;
        println!("{hero:<12}{rating:>8.1} s{playing:>13.1} s{floors:>8.1}{each:>20.2} s");
    }

    let time = |workers| {
        timed(|| simulate(&version, &series("pyromancer", BotKind::Greedy, 1000), workers).block_on()).map(|it| it.1)
    };
    let mut ratios = (0..ROUNDS).map(|_| Ok(time(&one)? / time(&two)?)).collect::<Result<Vec<_>>>()?;
    ratios.sort_by(f64::total_cmp);
    println!("Two threads are {:.2} times as fast as one (median of {ROUNDS}).", ratios[ROUNDS / 2]);
    Ok(())
}

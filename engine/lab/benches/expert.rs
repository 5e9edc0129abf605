//! How often the regular player and the expert win single fights, and how long they take over one.
//!
//! `cargo bench -p roguewright-lab --bench expert -- [GAME HERO:ENCOUNTER…]`
//!
//! With no arguments, it plays the reference fights with a third of the hero's health.

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use pollster::FutureExt;
use roguewright_engine::{Document, Game, Packages, Setup};
use roguewright_lab::{BotKind, Measure, Series, Version, WorkerPool, simulate};

const RUNS: u64 = 1000;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let (text, fights) = match arguments.split_first() {
        // Cargo runs a benchmark in its crate's folder, but the path is typed at the workspace's root.
        Some((file, fights)) => {
            (std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file))?, fights.to_vec())
        }
        None => (
            include_str!("../../../samples/reference.rogue.json").replace("\"health\": 80", "\"health\": 27"),
            ["basic:chanter", "seasoned:brawler", "seasoned:pylons"].map(String::from).into(),
        ),
    };
    let version = Version::new(Game::compile(&Document::parse(&text)?, &Packages::standard())?);
    let (all, one) = (WorkerPool::new(None, &())?, WorkerPool::new(Some(NonZeroUsize::MIN), &())?);
    for fight in &fights {
        let (hero, encounter) = fight.split_once(':').context("a fight is named as HERO:ENCOUNTER")?;
        for bot in [BotKind::Greedy, BotKind::Search] {
            let series = Series { setup: Setup::new(1).with_hero(hero).with_encounter(encounter), runs: RUNS, bot };
            version.prepare(&series, &all).block_on()?;
            let start = Instant::now();
            let wins =
                Measure::WinRate.figure(simulate(&version, &series, &one).block_on()?.estimate(Measure::WinRate));
            let each = 1000.0 * start.elapsed().as_secs_f64() / RUNS as f64;
            println!("{encounter:<12}{:<8}{wins:>14}{each:>8.1} ms a fight", bot.id());
        }
    }
    Ok(())
}

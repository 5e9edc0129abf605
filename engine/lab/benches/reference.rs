//! The engine's speed on the reference fights, on one thread.
//!
//! `cargo bench -p roguewright-lab --bench reference -- [YARDSTICK]`
//!
//! The yardstick is a program that hard-codes the same fights: it takes a fight's name and a count,
//! and prints JSON with `runs_per_second`. Given one, built or as a `.rs` file, the two take turns
//! and the engine's speed is also shown as a share of it.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use pollster::FutureExt;
use roguewright_engine::{Document, Game, Packages, Setup};
use roguewright_lab::{BotKind, Series, Version, WorkerPool, simulate};

const FIGHTS: [(&str, &str); 3] = [("chanter", "basic"), ("brawler", "seasoned"), ("pylons", "seasoned")];
const RUNS: u64 = 200_000;
const ROUNDS: usize = 5;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let argument = std::env::args_os().skip(1).find(|argument| argument != "--bench");
    let yardstick = argument.map(|path| executable(path.as_ref(), folder.path())).transpose()?;
    let document = Document::parse(include_str!("../../../samples/reference.rogue.json"))?;
    let version = Version::new(Game::compile(&document, &Packages::standard())?);
    let workers = WorkerPool::new(Some(NonZeroUsize::MIN), &())?;

    println!("{:<10}{:>14}{:>14}{:>8}   (median of {ROUNDS})", "fight", "fights/s", "yardstick", "share");
    for (fight, hero) in FIGHTS {
        let setup = Setup::new(1).with_hero(hero).with_encounter(fight);
        let series = Series { setup, runs: RUNS, bot: BotKind::Random };
        let mut ours = Vec::new();
        let mut theirs = Vec::new();
        for _ in 0..ROUNDS {
            let start = Instant::now();
            simulate(&version, &series, &workers).block_on()?;
            ours.push(RUNS as f64 / start.elapsed().as_secs_f64());
            theirs.extend(yardstick.as_deref().map(|yardstick| speed_of(yardstick, fight)).transpose()?);
        }
        print!("{fight:<10}{:>14.0}", median(ours.clone()));
        if !theirs.is_empty() {
            let shares = ours.iter().zip(&theirs).map(|(ours, theirs)| ours / theirs).collect();
            print!("{:>14.0}{:>8.3}", median(theirs), median(shares));
        }
        println!();
    }
    Ok(())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn executable(path: &Path, folder: &Path) -> Result<PathBuf> {
    // Cargo runs a benchmark in its crate's folder, but the path is typed at the workspace's root.
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    if path.extension().is_none_or(|extension| extension != "rs") {
        return Ok(path);
    }
    let built = folder.join("yardstick");
    let status = Command::new("rustc").args(["-O", "--edition", "2024", "-o"]).args([&built, &path]).status()?;
    ensure!(status.success(), "cannot build {}", path.display());
    Ok(built)
}

fn speed_of(yardstick: &Path, fight: &str) -> Result<f64> {
    let output = Command::new(yardstick).args([fight, "1000000"]).output().context("cannot run the yardstick")?;
    let figures: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    figures["runs_per_second"].as_f64().context("the yardstick printed no speed")
}

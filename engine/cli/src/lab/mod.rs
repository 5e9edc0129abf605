//! The commands in which bots play.
//!
//! This file has what they share: the options that say what is played, and the progress bar. The commands only read
//! options and print; all figures come from the lab.

pub mod balance;
pub mod merge;
mod output;
pub mod simulate;
pub mod tuning;

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::sync::Once;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use roguewright_engine::{Game, Packages, Profile, Setup};
use roguewright_files::{self as files, FileError, OutputKind};
use roguewright_lab::{BotKind, LabError, Measure, Phase, Plan, ProgressSink, Series, Version, WorkerPool};

use crate::load::compile;
use crate::overwrite::Overwrite;

const PAGE: OutputKind<'_> = OutputKind::Other(&roguewright_lab::is_page);
const FIGURES: OutputKind<'_> = OutputKind::Other(&roguewright_lab::is_figures);

/// What is played.
#[derive(clap::Args)]
struct Runs {
    /// A .rogue.json or game.json file
    game: PathBuf,
    /// How many runs each party plays
    #[arg(long, value_name = "N", default_value = "1000")]
    runs: NonZeroU64,
    /// The seed of the first run; each further run has the next
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Who to play as; repeat it for a party [default: in `simulate` the first hero, elsewhere each hero alone]
    #[arg(long, value_name = "ID")]
    hero: Vec<String>,
    /// Play this one encounter in place of the whole run
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    /// Play this one room in place of the whole run
    #[arg(long, value_name = "ID", conflicts_with_all = ["encounter", "map_rule", "tutorial"])]
    room: Option<String>,
    /// Play one map of this rule in place of the whole run
    #[arg(long, value_name = "ID", conflicts_with = "encounter")]
    map_rule: Option<String>,
    /// Play this tutorial in place of the whole run
    #[arg(long, value_name = "ID", conflicts_with_all = ["encounter", "map_rule", "hero"])]
    tutorial: Option<String>,
    /// Switch a run modifier on; repeat it for several
    #[arg(long, value_name = "ID")]
    run_modifier: Vec<String>,
    /// Play with the counters and unlocks of this profile [default: everything unlocked]
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Who plays
    #[arg(long, default_value = "greedy", value_parser = bots())]
    bot: BotKind,
    /// Judge a game that keeps a score by its win rate instead
    #[arg(long)]
    by_win_rate: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn bots() -> impl TypedValueParser<Value = BotKind> {
    PossibleValuesParser::new(BotKind::ALL.map(|bot| PossibleValue::new(bot.id()).help(bot.help())))
        .map(|id| BotKind::ALL.into_iter().find(|bot| bot.id() == id).unwrap_or_default())
}

impl Runs {
    fn series(&self, packages: &Packages) -> Result<(Version, Series)> {
        let game = compile(&self.game, packages)?;
        let series = Series { setup: self.setup(&game)?, runs: self.runs.get(), bot: self.bot };
        Ok((Version::new(game), series))
    }

    fn plan(&self, packages: &Packages) -> Result<(Version, Plan)> {
        let (version, series) = self.series(packages)?;
        let plan = Plan::new(&version, series);
        Ok((version, if self.by_win_rate { Plan { measure: Measure::WinRate, ..plan } } else { plan }))
    }

    fn setup(&self, game: &Game) -> Result<Setup> {
        let mut setup = Setup::new(self.seed);
        setup.party = self.hero.clone();
        setup.run_modifiers = self.run_modifier.clone();
        setup.encounter = self.encounter.clone();
        setup.room = self.room.clone();
        setup.map_rule = self.map_rule.clone();
        setup.tutorial = self.tutorial.clone();
        let load = |file: &PathBuf| files::open_with(file, |text| Profile::load(game, text));
        setup.profile = self.profile.as_ref().map(load).transpose()?;
        Ok(setup)
    }

    /// Does some work under a progress bar.
    fn work<T>(&self, work: impl FnOnce(&WorkerPool<'_>) -> Result<T, LabError>) -> Result<T> {
        let style = ProgressStyle::with_template("{msg:12} {wide_bar} {percent}%")?;
        let progress = Progress { bar: ProgressBar::no_length().with_style(style), has_warned: Once::new() };
        let done =
            work(&WorkerPool::new(self.threads.and_then(|threads| NonZeroUsize::new(threads.into())), &progress)?);
        progress.bar.finish_and_clear();
        Ok(done?)
    }
}

struct Progress {
    bar: ProgressBar,
    has_warned: Once,
}

impl ProgressSink for Progress {
    fn begins(&self, runs: u64) {
        self.bar.set_length(runs);
        self.bar.set_position(0);
    }

    fn enters(&self, phase: Phase) {
        self.bar.set_message(if phase == Phase::Rating { "Rating cards" } else { "Playing" });
    }

    fn advances(&self, runs: u64) {
        self.bar.inc(runs);
    }

    fn sees_stall(&self, seed: u64, cause: &str) {
        self.has_warned.call_once(|| self.bar.suspend(|| warn_of_stall(seed, cause)));
    }
}

fn warn_of_stall(seed: u64, cause: &str) {
    eprintln!("warning: the run with seed {seed} stalled. {cause}");
}

/// Where a shard goes. Its folder is made.
fn shard_file(file: Option<&Path>, overwrite: Overwrite) -> Result<Option<files::Output<'static>>, FileError> {
    file.and_then(Path::parent).map(make_folder).transpose()?;
    overwrite.optional(file, OutputKind::Shard)
}

fn make_folder(folder: &Path) -> Result<(), FileError> {
    std::fs::create_dir_all(folder).map_err(|cause| FileError::Write { path: folder.into(), cause })
}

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

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use pollster::FutureExt;
use roguewright_engine::{Game, Packages, Profile, Setup};
use roguewright_files::{self as files, FileError, OutputKind};
use roguewright_lab::{BotKind, LabError, Measure, Phase, Plan, ProgressSink, Series, Study, Version, WorkerPool};

use crate::load::compile;
use crate::overwrite::Overwrite;

const USUAL_RUNS: u64 = 1000;
const RATINGS: OutputKind<'_> = OutputKind::Other(&roguewright_lab::is_ratings);
const PAGE: OutputKind<'_> = OutputKind::Other(&roguewright_lab::is_page);
const FIGURES: OutputKind<'_> = OutputKind::Other(&roguewright_lab::is_figures);

/// What is played.
#[derive(clap::Args)]
struct Runs {
    /// A .rogue.json or game.json file
    game: PathBuf,
    /// How many runs each party plays [default: 1000; in `balance` of a game without rooms, 3000]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroU64>,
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
    /// Go on from what the bots learnt in an earlier version, and learn only what has changed since
    #[arg(long, value_name = "FILE")]
    ratings: Option<PathBuf>,
    /// Judge a game that keeps a score by its win rate instead
    #[arg(long)]
    by_win_rate: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

/// A bot is also known by the name of the player that it stands for.
fn bots() -> impl TypedValueParser<Value = BotKind> {
    let names = |bot: BotKind| [bot.id().to_owned(), bot.label().to_lowercase()];
    let value = |bot: BotKind| {
        let alias = [(BotKind::Greedy, "regular"), (BotKind::Search, "expert")].into_iter().find(|it| it.0 == bot);
        PossibleValue::new(bot.id()).aliases(alias.map(|it| it.1)).help(bot.help())
    };
    PossibleValuesParser::new(BotKind::ALL.map(value))
        .map(move |name| BotKind::ALL.into_iter().find(|bot| names(*bot).contains(&name)).unwrap_or_default())
}

impl Runs {
    fn series(&self, packages: &Packages) -> Result<(Version, Series)> {
        let game = compile(&self.game, packages)?;
        let series = Series { setup: self.setup(&game)?, runs: self.runs.map_or(USUAL_RUNS, u64::from), bot: self.bot };
        let Some(file) = &self.ratings else { return Ok((Version::new(game), series)) };
        let text = files::read_text(file).map_err(|cause| FileError::Read { path: file.clone(), cause })?;
        let earlier = Version::load_ratings(&text, packages)
            .map_err(|cause| anyhow!("Cannot use {}. {cause}", file.display()))?;
        Ok((earlier.variant(game), series))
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
        self.work_on(None, work)
    }

    /// Conducts a study under a progress bar that has its figures so far.
    fn conduct(&self, study: &Study) -> Result<()> {
        self.work_on(Some(study), |workers| study.conduct(workers).block_on())
    }

    fn work_on<T>(
        &self,
        study: Option<&Study>,
        work: impl FnOnce(&WorkerPool<'_>) -> Result<T, LabError>,
    ) -> Result<T> {
        let style = ProgressStyle::with_template("{prefix:8} {bar:30} {percent:>3}%  {wide_msg}")?;
        let progress = Progress { bar: ProgressBar::no_length().with_style(style), study, has_warned: Once::new() };
        let done =
            work(&WorkerPool::new(self.threads.and_then(|threads| NonZeroUsize::new(threads.into())), &progress)?);
        progress.bar.finish_and_clear();
        Ok(done?)
    }
}

struct Progress<'a> {
    bar: ProgressBar,
    study: Option<&'a Study>,
    has_warned: Once,
}

impl ProgressSink for Progress<'_> {
    fn begins(&self, runs: u64) {
        self.bar.set_length(runs);
        self.bar.set_position(0);
    }

    fn enters(&self, phase: Phase) {
        self.bar.set_prefix(if phase == Phase::Rating { "Learning" } else { "Playing" });
    }

    fn advances(&self, runs: u64) {
        /// The figures are worded again after so many runs.
        const STRIDE: u64 = 16;
        self.bar.inc(runs);
        if let Some(study) = self.study.filter(|_| !self.bar.is_hidden() && self.bar.position().is_multiple_of(STRIDE))
        {
            self.bar.set_message(study.headline());
        }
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

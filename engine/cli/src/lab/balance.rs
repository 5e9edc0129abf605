//! The `balance` and `compare` commands.

use std::path::{Path, PathBuf};

use anyhow::Result;
use pollster::FutureExt;
use roguewright_engine::{Game, Packages};
use roguewright_files::OutputKind;
use roguewright_lab::{Report, Shard, ShardResults, Study, USUAL_MARGIN};
use serde_json::json;

use super::output::{self, Output};
use super::{Runs, make_folder, shard_file};
use crate::load::compile;
use crate::terminal::print;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    runs: Runs,
    /// Also play this earlier version on the same seeds, and say what has changed since
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Take half the time, and leave out what each card and relic does to the win rate
    #[arg(long)]
    no_experiments: bool,
    /// Write the run that shows each finding into this folder, to be opened in the Playtest tab
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Write the results to a file for `merge`, and print nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["json", "html", "csv", "record", "margin"])]
    shard: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Comparison {
    #[command(flatten)]
    runs: Runs,
    /// The earlier version
    earlier: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn study(runs: &Runs, earlier: Option<Game>, packages: &Packages) -> Result<Study> {
    let (version, plan) = runs.plan(packages)?;
    let study = Study::new(&version, plan)?;
    Ok(match earlier {
        Some(earlier) => study.with_baseline(version.variant(earlier)),
        None => study,
    })
}

pub fn run(arguments: &Arguments, packages: &Packages) -> Result<()> {
    let earlier = arguments.against.as_ref().map(|file| compile(file, packages)).transpose()?;
    let mut study = study(&arguments.runs, earlier, packages)?;
    let shard_file = shard_file(arguments.shard.as_deref(), arguments.output.overwrite)?;
    // A file that is in the way is named before the study, and not after it.
    arguments.output.page()?;
    if !arguments.no_experiments {
        study = study.with_experiments();
    }
    arguments.runs.work(|workers| study.conduct(workers).block_on())?;
    if let Some(file) = shard_file {
        let versions = [study.version()].into_iter().chain(study.baseline());
        let shard = Shard::new(versions, &study.plan().series, ShardResults::Study(study.results().into()));
        return Ok(file.write(shard.save())?);
    }
    let report = arguments.output.give(&study.results())?;
    if let Some(folder) = &arguments.record {
        record(&study, &report, folder, arguments)?;
    }
    Ok(())
}

/// Each file has the number of its finding.
fn record(study: &Study, report: &Report, folder: &Path, arguments: &Arguments) -> Result<()> {
    let Arguments { runs, output, .. } = arguments;
    make_folder(folder)?;
    for (number, replay_point) in
        (1..).zip(&report.findings).filter_map(|(number, it)| Some((number, it.replay_point?)))
    {
        let recording =
            runs.work(|workers| study.record(replay_point, workers).block_on())?.save(study.version().game());
        let file = folder.join(format!("finding-{number}.recording.json"));
        output.overwrite.output(&file, OutputKind::Recording)?.write(recording)?;
    }
    Ok(())
}

pub fn compare(arguments: &Comparison, packages: &Packages) -> Result<()> {
    let study = study(&arguments.runs, Some(compile(&arguments.earlier, packages)?), packages)?;
    arguments.runs.work(|workers| study.conduct(workers).block_on())?;
    let report = Report::of(&study.results(), USUAL_MARGIN);
    for standing in report.standings.iter().filter(|standing| standing.change.is_none()) {
        eprintln!(
            "warning: {} is not compared: {} lacks them, or there are too few runs.",
            standing.name,
            arguments.earlier.display()
        );
    }
    let json = || json!({ "measure": report.measure, "parties": report.to_json()["parties"] });
    print(&if arguments.json { format!("{:#}\n", json()) } else { output::standings(&report) })
}

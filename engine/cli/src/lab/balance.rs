//! The `balance` and `compare` commands.

use std::path::{Path, PathBuf};

use anyhow::Result;
use pollster::FutureExt;
use roguewright_engine::{Game, Packages};
use roguewright_files::OutputKind;
use roguewright_lab::{Report, Shard, Study, USUAL_MARGIN, Yield};
use serde_json::json;

use super::output::{self, Output};
use super::{Runs, make_folder, shard_file};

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
    let earlier = arguments.against.as_ref().map(|file| crate::compile(file, packages)).transpose()?;
    let mut study = study(&arguments.runs, earlier, packages)?;
    let shard_file = shard_file(arguments.shard.as_deref(), arguments.output.overwrite)?;
    // A file that is in the way is named before the study, and not after it.
    arguments.output.page()?;
    if !arguments.no_experiments {
        study = study.with_experiments();
    }
    arguments.runs.work(|crew| study.conduct(crew).block_on())?;
    if let Some(file) = shard_file {
        let versions = [study.version()].into_iter().chain(study.baseline());
        let shard = Shard::new(versions, &study.plan().series, Yield::Study(study.results().into()));
        return Ok(file.write(shard.save())?);
    }
    let report = arguments.output.give(&study.results())?;
    arguments.record.iter().try_for_each(|folder| record(&study, &report, folder, arguments))
}

/// Each file has the number of its finding.
fn record(study: &Study, report: &Report, folder: &Path, arguments: &Arguments) -> Result<()> {
    let Arguments { runs, output, .. } = arguments;
    make_folder(folder)?;
    for (number, witness) in (1..).zip(&report.findings).filter_map(|(number, it)| Some((number, it.witness?))) {
        let recording = runs.work(|crew| study.record(witness, crew).block_on())?.save(study.version().game());
        let file = folder.join(format!("finding-{number}.recording.json"));
        output.overwrite.output(&file, OutputKind::Recording)?.write(recording)?;
    }
    Ok(())
}

pub fn compare(arguments: &Comparison, packages: &Packages) -> Result<()> {
    let study = study(&arguments.runs, Some(crate::compile(&arguments.earlier, packages)?), packages)?;
    arguments.runs.work(|crew| study.conduct(crew).block_on())?;
    let report = Report::of(&study.results(), USUAL_MARGIN);
    for standing in report.standings.iter().filter(|standing| standing.change.is_none()) {
        eprintln!(
            "warning: {} is not compared: {} lacks them, or there are too few runs.",
            standing.name,
            arguments.earlier.display()
        );
    }
    let json = || json!({ "measure": report.measure, "parties": report.to_json()["parties"] });
    crate::print(&if arguments.json { format!("{:#}\n", json()) } else { output::standings(&report) })
}

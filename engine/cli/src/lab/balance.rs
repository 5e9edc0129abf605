//! The `balance` and `compare` commands.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use pollster::FutureExt;
use roguewright_engine::Packages;
use roguewright_files::OutputKind;
use roguewright_lab::{Finding, Plan, Players, Report, Shard, ShardResults, Study, Target, USUAL_MARGIN};
use serde_json::json;

use super::output::{self, Output};
use super::{RATINGS, Runs, make_folder, shard_file};
use crate::load::compile;
use crate::terminal::print;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    runs: Runs,
    /// Also play this earlier version on the same seeds, and say what has changed since
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Save time, and leave out what each card, relic, item, upgrade and option is worth
    #[arg(long)]
    no_experiments: bool,
    #[command(flatten)]
    players: OtherPlayers,
    /// Try the proposal of the finding with this number in a study of its own; repeat it for several
    #[arg(long = "try", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    tries: Vec<u32>,
    /// Write what the bots have learnt to a file, for `--ratings`
    #[arg(long, value_name = "FILE")]
    save_ratings: Option<PathBuf>,
    /// Write the run that shows each finding into this folder, to be opened in the Playtest tab
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Write the results to a file for `merge`, and print nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["json", "html", "csv", "record", "margin", "expect", "tries"])]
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
    #[command(flatten)]
    players: OtherPlayers,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
struct OtherPlayers {
    /// How many of the seeds the other two of the novice, the regular player and the expert play
    #[arg(long, default_value = "sampled", value_parser = players())]
    players: Players,
}

fn players() -> impl TypedValueParser<Value = Players> {
    const CHOICES: [(&str, Players, &str); 3] = [
        ("one", Players::One, "None: only the bot plays"),
        ("sampled", Players::Sampled, "The novice plays one in 7, and the expert one in 43"),
        ("all", Players::All, "All of them"),
    ];
    PossibleValuesParser::new(CHOICES.map(|(name, _, help)| PossibleValue::new(name).help(help)))
        .map(|name| CHOICES.into_iter().find(|choice| choice.0 == name).map(|choice| choice.1).unwrap_or_default())
}

fn with_baseline(study: Study, earlier: Option<&Path>, packages: &Packages) -> Result<Study> {
    let Some(file) = earlier else { return Ok(study) };
    let earlier = study.version().variant(compile(file, packages)?);
    Ok(study.with_baseline(earlier))
}

pub fn run(arguments: &Arguments, packages: &Packages) -> Result<()> {
    let Arguments { runs, output, .. } = arguments;
    let (version, mut plan) = runs.plan(packages)?;
    plan.series.runs = runs.runs.map_or(Plan::usual_runs(version.game().document()), u64::from);
    plan.players = arguments.players.players;
    ensure!(!output.expect || !Target::all_of(version.game()).is_empty(), output::NO_TARGETS);
    let mut study = with_baseline(Study::new(&version, plan)?, arguments.against.as_deref(), packages)?;
    // A file that is in the way is named before the study, and not after it.
    let shard_file = shard_file(arguments.shard.as_deref(), output.overwrite)?;
    let ratings_file = output.overwrite.optional(arguments.save_ratings.as_deref(), RATINGS)?;
    output.page()?;
    if !arguments.no_experiments {
        study = study.with_experiments();
    }
    runs.conduct(&study)?;
    let results = study.results();
    let mut report = None;
    if let Some(file) = shard_file {
        let versions = [study.version()].into_iter().chain(study.baseline());
        file.write(Shard::new(versions, &study.plan().series, ShardResults::Study(results.into())).save())?;
    } else {
        let report = report.insert(output.report(&results));
        let outcomes = arguments.tries.iter().map(|number| try_proposal(*number, &study, report, runs));
        output.give(report, &outcomes.collect::<Result<Vec<_>>>()?)?;
        if let Some(folder) = &arguments.record {
            record(&study, report, folder, arguments)?;
        }
    }
    if let Some(file) = ratings_file {
        file.write(version.save_ratings())?;
    }
    report.map_or(Ok(()), |report| output.check(&report))
}

/// Returns the number, and what came of the trial. A refusal is told in the same way, so that the study is not lost.
fn try_proposal(number: u32, study: &Study, report: &Report, runs: &Runs) -> Result<(u32, String)> {
    let Some(proposal) = report.findings.get(number as usize - 1).and_then(Finding::proposal) else {
        return Ok((number, "No finding with this number proposes an edit.".into()));
    };
    let outcome = match proposal.trial(study) {
        Ok(trial) => runs.conduct(&trial).map(|()| proposal.outcome(&study.results(), &trial.results()))?,
        Err(refusal) => refusal.to_string(),
    };
    Ok((number, outcome))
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
    let (version, plan) = arguments.runs.plan(packages)?;
    let study = Study::new(&version, Plan { players: arguments.players.players, ..plan })?;
    let study = with_baseline(study, Some(&arguments.earlier), packages)?;
    arguments.runs.conduct(&study)?;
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

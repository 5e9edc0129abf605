//! The `simulate` command.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use pollster::FutureExt;
use roguewright_engine::{Packages, Recording};
use roguewright_files::OutputKind;
use roguewright_lab::{Measure, Shard, ShardResults, Summary, simulate, simulate_recorded};
use serde_json::json;

use super::{Runs, make_folder, shard_file};
use crate::overwrite::Overwrite;
use crate::terminal;

#[derive(clap::Args)]
#[command(mut_arg("bot", |bot| bot.default_value("random")))]
pub struct Arguments {
    #[command(flatten)]
    runs: Runs,
    /// Write a recording of each run into this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Write the results to a file for `merge`, and print nothing
    #[arg(long, value_name = "FILE", conflicts_with = "json")]
    shard: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(arguments: &Arguments, packages: &Packages) -> Result<()> {
    let (version, series) = arguments.runs.series(packages)?;
    arguments.record.as_deref().map(make_folder).transpose()?;
    let shard_file = shard_file(arguments.shard.as_deref(), arguments.overwrite)?;
    let (summary, time) = arguments.runs.work(|workers| {
        // Ratings are no part of the speed.
        roguewright_engine::Run::new(version.game(), &series.setup)?;
        version.prepare(&series, workers).block_on()?;
        let start = Instant::now();
        let summary = match &arguments.record {
            None => simulate(&version, &series, workers).block_on()?,
            Some(folder) => simulate_recorded(&version, &series, workers, |seed, recording: &Recording| {
                let file = folder.join(format!("{seed}.recording.json"));
                let output = arguments.overwrite.output(&file, OutputKind::Recording);
                let written = output.and_then(|output| output.write(recording.save(version.game())));
                written.map_err(|error| crate::overwrite::explain(&error))
            })
            .block_on()?,
        };
        Ok((summary, start.elapsed()))
    })?;
    match shard_file {
        Some(file) => {
            let shard = Shard::new([&version], &series, ShardResults::Simulation(summary.into()));
            Ok(file.write(shard.save())?)
        }
        None => print(&summary, Some((summary.runs as f64 / time.as_secs_f64()).round()), arguments.json),
    }
}

pub(super) fn print(summary: &Summary, speed: Option<f64>, is_json: bool) -> Result<()> {
    terminal::print(&if is_json { as_json(summary, speed) } else { as_text(summary, speed) })
}

fn as_json(summary: &Summary, speed: Option<f64>) -> String {
    let figures = json!({
        "runs": summary.runs,
        "wins": summary.wins,
        "losses": summary.losses,
        "stalled": summary.stalled,
        "win_rate": summary.win_rate(),
        "estimate": summary.estimate(Measure::WinRate).scaled(Measure::WinRate.scale()),
        "ratings": summary.ratings(),
        "mean_floors": summary.mean_floors(),
        "losses_by_floor": *summary.losses_by_floor,
        "mean_score": summary.mean_score(),
        "mean_turns": summary.mean_turns(),
        "mean_health_left": summary.mean_health_left(),
        "mean_cards_played": summary.mean_cards_played(),
        "runs_per_second": speed,
        "digest": summary.digest().to_string(),
    });
    format!("{figures:#}\n")
}

fn as_text(summary: &Summary, speed: Option<f64>) -> String {
    let Summary { runs, wins, losses, stalled, .. } = summary;
    let [won, score] = [Measure::WinRate, Measure::Score].map(|measure| summary.estimate(measure));
    let lines = [
        ("Runs", format!("{runs} ({wins} won, {losses} lost, {stalled} stalled)")),
        ("Win rate", format!("{:.2}% ± {:.1}", 100.0 * won.value, 100.0 * won.margin())),
        ("Ratings", if summary.ratings() > 0 { summary.ratings().to_string() } else { String::new() }),
        ("Floors", format!("{:.2}", summary.mean_floors())),
        (
            "Score",
            if score.value == 0.0 { "0.0".into() } else { format!("{:.1} ± {:.1}", score.value, score.margin()) },
        ),
        ("Turns", format!("{:.3}", summary.mean_turns())),
        ("Health left", format!("{:.2}", summary.mean_health_left())),
        ("Cards played", format!("{:.3}", summary.mean_cards_played())),
        ("Speed", speed.map(|speed| format!("{speed} runs a second")).unwrap_or_default()),
        ("Digest", summary.digest().to_string()),
    ];
    lines
        .iter()
        .filter(|(_, figure)| !figure.is_empty())
        .map(|(label, figure)| format!("{label:<14}{figure}\n"))
        .collect()
}

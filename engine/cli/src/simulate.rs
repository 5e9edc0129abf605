//! The `simulate` command.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use indicatif::ProgressBar;
use roguewright_engine::{Packages, Setup};
use roguewright_lab::{BotKind, Study, Summary, simulate};
use serde_json::json;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .rogue.json or game.json file
    game: PathBuf,
    /// How many runs to play
    #[arg(long, value_name = "N")]
    runs: NonZeroU64,
    /// The seed of the first run; each further run has the next
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Who to play as; repeat it for a party [default: the first hero]
    #[arg(long, value_name = "ID")]
    hero: Vec<String>,
    /// Play this one encounter in place of the whole run
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    /// Who plays
    #[arg(long, value_enum, default_value = "random")]
    bot: Bot,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Bot {
    /// Plays any card that it can, on any target
    Random,
}

pub fn run(arguments: Arguments, packages: &Packages) -> Result<()> {
    let game = crate::compile(&arguments.game, packages)?;
    let mut setup = Setup::new(arguments.seed);
    (setup.party, setup.encounter) = (arguments.hero, arguments.encounter);
    let bot = match arguments.bot {
        Bot::Random => BotKind::Random,
    };
    let threads = arguments.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
    let study = Study { setup, runs: arguments.runs.get(), bot, threads };

    let (bar, start) = (ProgressBar::new(study.runs), Instant::now());
    let summary = simulate(&game, &study, |runs| bar.inc(runs));
    bar.finish_and_clear();
    let summary = summary?;
    let speed = (summary.runs as f64 / start.elapsed().as_secs_f64()).round();
    if let Some((seed, stall)) = &summary.first_stall {
        eprintln!("warning: the run with seed {seed} stalled. {stall}");
    }
    crate::print(&if arguments.json { as_json(&summary, speed) } else { as_text(&summary, speed) })
}

fn as_json(summary: &Summary, speed: f64) -> String {
    let figures = json!({
        "runs": summary.runs,
        "wins": summary.wins,
        "losses": summary.losses,
        "stalled": summary.stalled,
        "win_rate": summary.win_rate(),
        "mean_turns": summary.mean_turns(),
        "mean_health_left": summary.mean_health_left(),
        "mean_cards_played": summary.mean_cards_played(),
        "runs_per_second": speed,
        "digest": summary.digest().to_string(),
    });
    format!("{figures:#}\n")
}

fn as_text(summary: &Summary, speed: f64) -> String {
    let Summary { runs, wins, losses, stalled, .. } = summary;
    let lines = [
        ("Runs", format!("{runs} ({wins} won, {losses} lost, {stalled} stalled)")),
        ("Win rate", format!("{:.2}%", 100.0 * summary.win_rate())),
        ("Turns", format!("{:.3}", summary.mean_turns())),
        ("Health left", format!("{:.2}", summary.mean_health_left())),
        ("Cards played", format!("{:.3}", summary.mean_cards_played())),
        ("Speed", format!("{speed} runs a second")),
        ("Digest", summary.digest().to_string()),
    ];
    lines.iter().map(|(label, figure)| format!("{label:<14}{figure}\n")).collect()
}

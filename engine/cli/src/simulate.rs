//! The `simulate` command.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use indicatif::ProgressBar;
use roguewright_engine::{Packages, Profile, Recording, Setup};
use roguewright_files::{self as files, FileError};
use roguewright_lab::{BotKind, Study, Summary, simulate, simulate_recorded};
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
    /// Write a recording of each run into this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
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
    /// Plays any card that it can, on any target; in a room it strays and never dodges
    Random,
    /// Tries each input on an imagined copy, and takes the best; in a room it aims and dodges
    Greedy,
}

pub fn run(arguments: Arguments, packages: &Packages) -> Result<()> {
    let game = crate::compile(&arguments.game, packages)?;
    let mut setup = Setup::new(arguments.seed);
    (setup.party, setup.encounter, setup.room) = (arguments.hero, arguments.encounter, arguments.room);
    (setup.map_rule, setup.tutorial, setup.run_modifiers) =
        (arguments.map_rule, arguments.tutorial, arguments.run_modifier);
    setup.profile =
        arguments.profile.map(|file| files::open_with(&file, |text| Profile::load(&game, text))).transpose()?;
    let bot = match arguments.bot {
        Bot::Random => BotKind::Random,
        Bot::Greedy => BotKind::Greedy,
    };
    let threads = arguments.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
    let study = Study { setup, runs: arguments.runs.get(), bot, threads };

    let (bar, start) = (ProgressBar::new(study.runs), Instant::now());
    let summary = match &arguments.record {
        None => simulate(&game, &study, |runs| bar.inc(runs)),
        Some(folder) => {
            std::fs::create_dir_all(folder).map_err(|cause| FileError::Write { path: folder.clone(), cause })?;
            let keep = |seed, recording: &Recording| {
                files::save_bytes(&folder.join(format!("{seed}.recording.json")), recording.save(&game))
                    .map_err(|error| error.to_string())
            };
            simulate_recorded(&game, &study, |runs| bar.inc(runs), keep)
        }
    };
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
        "mean_floors": summary.mean_floors(),
        "losses_by_floor": summary.losses_by_floor,
        "mean_score": summary.mean_score(),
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
        ("Floors", format!("{:.2}", summary.mean_floors())),
        ("Score", format!("{:.1}", summary.mean_score())),
        ("Turns", format!("{:.3}", summary.mean_turns())),
        ("Health left", format!("{:.2}", summary.mean_health_left())),
        ("Cards played", format!("{:.3}", summary.mean_cards_played())),
        ("Speed", format!("{speed} runs a second")),
        ("Digest", summary.digest().to_string()),
    ];
    lines.iter().map(|(label, figure)| format!("{label:<14}{figure}\n")).collect()
}

//! How long a default study of one hero takes on two cores, how sharp its figures are, and whether two of them agree.
//!
//! `cargo bench -p roguewright-lab --bench study -- [TIMES]`
//!
//! With a number, the game has so many times its cards and relics.

mod emberdeep;

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::time::Instant;

use anyhow::Result;
use emberdeep::{agreement, default_study, median, release_1, reorder, worths};
use pollster::FutureExt;
use roguewright_lab::{ProgressSink, Report, USUAL_MARGIN, WorkerPool};
use serde_json::{Value, json};

const COLUMNS: [&str; 2] = ["effect", "by_lots"];

/// When the first run ended.
#[derive(Default)]
struct FirstFigures(OnceLock<Instant>);

impl ProgressSink for FirstFigures {
    fn advances(&self, _: u64) {
        self.0.get_or_init(Instant::now);
    }
}

fn multiply(game: &mut Value, times: usize) {
    for section in ["cards", "relics"] {
        reorder(game, section, |entries| {
            let offered: Vec<_> = entries.iter().filter(|(_, entry)| entry.get("rarity").is_some()).cloned().collect();
            for (copy, (id, entry)) in (1..times).flat_map(|copy| offered.iter().map(move |entry| (copy, entry))) {
                let name = format!("{} {copy}", entry["name"].as_str().unwrap_or(id));
                entries.push((format!("{id}_copy_{copy}"), json!({ "extends": id, "name": name })));
            }
        });
    }
}

fn measure(game: &Value, seed: u64) -> Result<Report> {
    let (start, first) = (Instant::now(), FirstFigures::default());
    let study = default_study(game, seed)?;
    study.conduct(&WorkerPool::new(NonZeroUsize::new(2), &first)?).block_on()?;
    let report = Report::of(&study.results(), USUAL_MARGIN);
    let first = first.0.get().map_or(f64::NAN, |first| first.duration_since(start).as_secs_f64());
    println!("Seed {seed}: {:.1} s, with first figures after {first:.1} s.", start.elapsed().as_secs_f64());
    for player in &report.standings[0].players {
        println!("  The {} wins {}.", player.bot.title(), report.measure.figure(player.figure));
    }
    for column in COLUMNS {
        let worths = worths(&report, column);
        let margin = median(worths.values().map(|it| it.margin()));
        println!("  The median interval of `{column}`, over {} cards, is ± {margin:.2}.", worths.len());
    }
    Ok(report)
}

fn main() -> Result<()> {
    let mut game = release_1()?;
    multiply(&mut game, std::env::args().skip(1).find_map(|argument| argument.parse().ok()).unwrap_or(1));
    let first = measure(&game, 1)?;
    for section in ["cards", "relics", "items", "enemies", "encounters"] {
        reorder(&mut game, section, |entries| entries.reverse());
    }
    let second = measure(&game, 100_001)?;
    for column in COLUMNS {
        println!(
            "The cards' `{column}` correlates at {:.2}.",
            agreement(&worths(&first, column), &worths(&second, column))
        );
    }
    Ok(())
}

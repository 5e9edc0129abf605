//! Whether the interval of a win rate is true: twenty variants of the deckbuilder sample that differ in nothing that
//! matters are each rated and played with the default settings, and their intervals should cover their common mean.
//!
//! `cargo bench -p roguewright-lab --bench coverage -- [HERO]`

use anyhow::{Context, Result, ensure};
use pollster::FutureExt;
use roguewright_engine::{Document, Game, Packages, Setup};
use roguewright_lab::{BotKind, Estimate, Measure, Series, Version, WorkerPool, simulate};
use serde_json::Value;

const RUNS: u64 = 1000;
const FEWEST_COVERING: usize = 17;
/// In points.
const WIDEST_MARGIN: f64 = 15.0;

#[derive(Clone, Copy, Debug)]
enum Edit {
    /// The hero starts with so much more.
    Gold(i64),
    /// So many entries go from the start of a section to its end.
    Rotate(&'static str, usize),
    Reverse(&'static str),
}

impl Edit {
    fn all() -> impl Iterator<Item = Self> {
        let gold = [0, 1, -1, 2].map(Self::Gold);
        let cards = [15, 30, 45, 60, 75, 90, 105, 120].map(|count| Self::Rotate("cards", count));
        let relics = [6, 12, 18, 24, 30].map(|count| Self::Rotate("relics", count));
        gold.into_iter().chain(cards).chain(relics).chain(["cards", "relics", "items"].map(Self::Reverse))
    }

    fn apply(self, game: &mut Value, hero: &str) -> Option<()> {
        match self {
            Self::Gold(more) => {
                let gold = game.pointer_mut(&format!("/heroes/{hero}/resources/gold"))?;
                *gold = (gold.as_i64()? + more).into();
            }
            Self::Rotate(section, count) => {
                let mut entries: Vec<_> = game[section].as_object()?.clone().into_iter().collect();
                entries.rotate_left(count);
                game[section] = entries.into_iter().collect();
            }
            Self::Reverse(section) => game[section] = game[section].as_object()?.clone().into_iter().rev().collect(),
        }
        Some(())
    }
}

fn main() -> Result<()> {
    // Cargo adds `--bench`. The Tinker's ratings differ most.
    let hero = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or("tinker".into());
    let sample: Value = include_str!("../../../samples/deckbuilder.rogue.json").parse()?;
    let series = Series { setup: Setup::new(1).with_hero(&hero), runs: RUNS, bot: BotKind::Greedy };
    let workers = WorkerPool::new(None, &())?;
    let mut estimates = Vec::<Estimate>::new();
    let mut digests = Vec::new();
    for edit in Edit::all() {
        let mut variant = sample.clone();
        edit.apply(&mut variant, &hero).with_context(|| format!("{edit:?} does not fit the sample"))?;
        let game = Game::compile(&Document::parse(&variant.to_string())?, &Packages::standard())?;
        let summary = simulate(&Version::new(game), &series, &workers).block_on()?;
        ensure!(!digests.contains(&summary.digest()), "{edit:?} played the very runs of another variant");
        digests.push(summary.digest());
        let estimate = summary.estimate(Measure::WinRate);
        println!("{:<24}{}", format!("{edit:?}"), Measure::WinRate.figure(estimate));
        estimates.push(estimate.scaled(100.0));
    }

    let count = estimates.len() as f64;
    let mean = estimates.iter().map(|estimate| estimate.value).sum::<f64>() / count;
    let variance = estimates.iter().map(|estimate| (estimate.value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let covering = estimates.iter().filter(|estimate| (estimate.low..=estimate.high).contains(&mean)).count();
    let mut margins: Vec<_> = estimates.iter().map(|estimate| estimate.margin()).collect();
    margins.sort_by(f64::total_cmp);
    let median = margins[margins.len() / 2];
    let widest = margins[margins.len() - 1];
    println!(
        "{covering} of {count} cover their mean of {mean:.1}%. Their standard deviation is {:.1}.",
        variance.sqrt()
    );
    println!("The median interval is ± {median:.1}, and the widest ± {widest:.1}.");
    ensure!(covering >= FEWEST_COVERING && widest <= WIDEST_MARGIN, "the intervals are false, or too wide");
    Ok(())
}

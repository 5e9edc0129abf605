//! Whether the intervals are true: twenty variants of a game that differ in nothing that matters each get a default
//! study, on seeds of their own. The intervals of the win rate, and of each card's worth, should cover their mean.
//!
//! `cargo bench -p roguewright-lab --bench coverage`

mod emberdeep;

use anyhow::{Result, ensure};
use emberdeep::{HERO, agreement, default_study, median, release_1, reorder, worths};
use pollster::FutureExt;
use roguewright_lab::{Estimate, Report, USUAL_MARGIN, WorkerPool};
use serde_json::Value;

const FEWEST_COVERING: usize = 17;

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

    fn apply(self, game: &mut Value) {
        match self {
            Self::Gold(more) => {
                let gold = &mut game["heroes"][HERO]["resources"]["gold"];
                *gold = (gold.as_i64().unwrap_or_default() + more).into();
            }
            Self::Rotate(section, count) => reorder(game, section, |entries| entries.rotate_left(count)),
            Self::Reverse(section) => reorder(game, section, |entries| entries.reverse()),
        }
    }
}

/// The mean of some estimates, and how many of them cover it.
fn covering(estimates: &[Estimate]) -> (f64, usize) {
    let mean = estimates.iter().map(|estimate| estimate.value).sum::<f64>() / estimates.len() as f64;
    (mean, estimates.iter().filter(|estimate| (estimate.low..=estimate.high).contains(&mean)).count())
}

fn main() -> Result<()> {
    let workers = WorkerPool::new(None, &())?;
    let (mut win_rates, mut studies, mut raw) = (Vec::new(), Vec::new(), Vec::new());
    for (seed, edit) in (1..).step_by(10_000).zip(Edit::all()) {
        let mut game = release_1()?;
        edit.apply(&mut game);
        let study = default_study(&game, seed)?;
        study.conduct(&workers).block_on()?;
        let report = Report::of(&study.results(), USUAL_MARGIN);
        println!("{:<24}{}", format!("{edit:?}"), report.measure.figure(report.standings[0].figure));
        win_rates.push(report.standings[0].figure.scaled(100.0));
        studies.push(worths(&report, "effect"));
        raw.push(worths(&report, "by_lots"));
    }
    let (mean, covered) = covering(&win_rates);
    let margin = median(win_rates.iter().map(|estimate| estimate.margin()));
    println!(
        "{covered} of {} win rates cover their mean of {mean:.1}%. Their median interval is ± {margin:.1}.",
        win_rates.len()
    );

    // The lots alone have no bias, so their mean over all the studies stands for the truth.
    let truth =
        |name: &String| covering(&raw.iter().filter_map(|study| study.get(name).copied()).collect::<Vec<_>>()).0;
    let all = || studies.iter().flatten();
    let share =
        all().filter(|(name, it)| (it.low..=it.high).contains(&truth(name))).count() as f64 / all().count() as f64;
    let margin = median(all().map(|(_, estimate)| estimate.margin()));
    println!("{:.1}% of the cards' worths cover the truth. Their median interval is ± {margin:.1}.", 100.0 * share);
    for (column, studies) in [("effect", &studies), ("by_lots", &raw)] {
        let agreements = || studies.windows(2).map(|pair| agreement(&pair[0], &pair[1]));
        let (median, least) = (median(agreements()), agreements().fold(1.0, f64::min));
        println!(
            "In `{column}`, one study correlates with the next at {median:.2} in the median, and {least:.2} at least."
        );
    }
    ensure!(covered >= FEWEST_COVERING && share >= 0.9, "the intervals are false");
    Ok(())
}

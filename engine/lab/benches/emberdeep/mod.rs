//! The deckbuilder sample as release 1 had it, on which the lab's speed and precision are measured.

use std::collections::BTreeMap;

use anyhow::Result;
use roguewright_engine::{Document, Game, Packages, Setup};
use roguewright_lab::{BotKind, Estimate, Plan, Players, Report, Series, Study, Version, correlation};
use serde_json::Value;

pub const HERO: &str = "warden";

/// The frozen file was taken before two heroes were last tuned, and differs in nothing else that is played.
pub fn release_1() -> Result<Value> {
    let mut game: Value = include_str!("../../../../tests/frozen/v1/games/deckbuilder/game.rogue.json").parse()?;
    game["heroes"]["warden"]["health"] = 70.into();
    game["heroes"]["tinker"]["health"] = 60.into();
    Ok(game)
}

/// Puts the entries of a section in another order.
pub fn reorder(game: &mut Value, section: &str, order: impl FnOnce(&mut Vec<(String, Value)>)) {
    let mut entries = game[section].as_object().into_iter().flat_map(Clone::clone).collect();
    order(&mut entries);
    game[section] = entries.into_iter().collect();
}

/// What `roguewright balance --hero warden --seed SEED` plays.
pub fn default_study(game: &Value, seed: u64) -> Result<Study> {
    let document = Document::parse(&game.to_string())?;
    let version = Version::new(Game::compile(&document, &Packages::standard())?);
    let series =
        Series { setup: Setup::new(seed).with_hero(HERO), runs: Plan::usual_runs(&document), bot: BotKind::Greedy };
    Ok(Study::new(&version, Plan { players: Players::Sampled, ..Plan::new(&version, series) })?.with_experiments())
}

/// Estimates by the names of their cards.
pub type Worths = BTreeMap<String, Estimate>;

/// One column of the table of cards.
pub fn worths(report: &Report, column: &str) -> Worths {
    let Some(table) = report.tables.iter().find(|table| table.id == "cards") else { return Worths::new() };
    let place = table.columns.iter().position(|it| it.id == column);
    table.rows.iter().filter_map(|row| Some((row.cells[0].to_string(), row.cells[place?].estimate()?))).collect()
}

pub fn agreement(first: &Worths, second: &Worths) -> f64 {
    let both = first.iter().filter_map(|(name, one)| Some((one.value, second.get(name)?.value)));
    let (one, other): (Vec<_>, Vec<_>) = both.unzip();
    correlation(&one, &other)
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

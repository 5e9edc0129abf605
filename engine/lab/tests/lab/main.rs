//! The bots and the studies, on whole games.

#![expect(clippy::unwrap_used, reason = "a fixture that fails should fail its test")]

mod bots;
mod captures;
mod planted;
mod proposals;
mod rooms;
mod stalls;
mod studies;
mod targets;
mod tuning;
mod worths;

use std::sync::LazyLock;

use pollster::FutureExt;
use roguewright_engine::{Document, Game, Packages, Setup};
use roguewright_lab::{BotKind, Cell, FindingKind, Plan, Report, Series, Study, Version, WorkerPool};
use serde_json::Value;

/// One act, which is quick to play.
const SMALL: &str = "templates/deckbuilder";

fn text_of(sample: &str) -> String {
    std::fs::read_to_string(format!("{}/../../samples/{sample}.rogue.json", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn compile(text: &str) -> Game {
    Game::compile(&Document::parse(text).unwrap(), &Packages::standard()).unwrap()
}

fn game(sample: &str) -> Game {
    compile(&text_of(sample))
}

fn edited(sample: &str, edit: impl FnOnce(&mut Value)) -> Game {
    let mut json = text_of(sample).parse().unwrap();
    edit(&mut json);
    compile(&json.to_string())
}

/// Of [`SMALL`] as it is. The tests share its ratings, which take longer than their runs.
fn small() -> Version {
    static SHARED: LazyLock<Version> = LazyLock::new(|| Version::new(game(SMALL)));
    SHARED.clone()
}

fn workers() -> WorkerPool<'static> {
    WorkerPool::new(None, &()).unwrap()
}

fn series(bot: BotKind, runs: u64) -> Series {
    Series { setup: Setup::new(1), runs, bot }
}

fn study(game: Game, runs: u64) -> Study {
    let version = Version::new(game);
    Study::new(&version, Plan::new(&version, series(BotKind::Greedy, runs))).unwrap().with_experiments()
}

fn report(study: &Study, margin: f64) -> Report {
    study.conduct(&workers()).block_on().unwrap();
    Report::of(&study.results(), margin)
}

fn kinds(report: &Report) -> Vec<FindingKind> {
    report.findings.iter().map(|finding| finding.kind).collect()
}

/// The cell in a table's row of this name.
#[track_caller]
fn cell<'a>(report: &'a Report, [table, row, column]: [&str; 3]) -> &'a Cell {
    let table = report.tables.iter().find(|it| it.id == table).unwrap();
    let row = table.rows.iter().find(|it| it.cells[0].to_string() == row).unwrap();
    &row.cells[table.columns.iter().position(|it| it.id == column).unwrap()]
}

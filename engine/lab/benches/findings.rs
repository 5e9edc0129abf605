//! Whether a study of the deckbuilder sample finds a pair, a set-up card and five faults that are planted in it, and
//! nothing that is not there.
//!
//! `cargo bench -p roguewright-lab --bench findings`

#[path = "../tests/lab/planted.rs"]
mod planted;

use anyhow::{Result, ensure};
use planted::{BLANKS, FAULTS, blanks_called_strong, finding_of, missed_strategies, plant, plant_strategies};
use pollster::FutureExt;
use roguewright_engine::{Document, Game, Packages, Setup};
use roguewright_lab::{BotKind, Finding, Plan, Report, Series, Study, USUAL_MARGIN, Version, WorkerPool};
use serde_json::{Value, json};

fn study(plant: impl FnOnce(&mut Value)) -> Result<Report> {
    let mut sample: Value = include_str!("../../../samples/deckbuilder.rogue.json").parse()?;
    plant(&mut sample);
    let document = Document::parse(&sample.to_string())?;
    let version = Version::new(Game::compile(&document, &Packages::standard())?);
    let series =
        Series { setup: Setup::new(1).with_hero("warden"), runs: Plan::usual_runs(&document), bot: BotKind::Greedy };
    let study = Study::new(&version, Plan::new(&version, series))?.with_experiments();
    study.conduct(&WorkerPool::new(None, &())?).block_on()?;
    Ok(Report::of(&study.results(), USUAL_MARGIN))
}

fn main() -> Result<()> {
    let report = study(plant_strategies)?;
    let misses = missed_strategies(&report);
    for row in report.tables.iter().flat_map(|table| &table.rows) {
        let cells: Vec<_> = row.cells.iter().map(ToString::to_string).collect();
        if ["Fuse", "Keg", "Summon Gale", "Fuse + Keg"].contains(&&*cells[0]) {
            println!("{}", cells.join("   "));
        }
    }
    println!("Missed of the pair and the set-up card: {misses:?}");

    let is_late = json!({ "kind": "compare", "left": { "kind": "act" }, "is": "exactly", "right": 3 });
    let report = study(|game| plant(game, &is_late))?;
    let found = FAULTS.map(|fault| finding_of(&report, fault).map(Finding::sentence));
    for ((id, _), sentence) in FAULTS.iter().zip(&found) {
        println!("{id:<13}{}", sentence.as_deref().unwrap_or("NOT FOUND"));
    }
    let blanks = blanks_called_strong(&report);
    let strong = blanks.iter().filter(|is_strong| **is_strong).count();
    println!("Of {BLANKS} cards that do nothing, {} have a figure, and {strong} are called strong.", blanks.len());
    ensure!(found.iter().all(Option::is_some) && strong == 0 && misses.is_empty(), "the study went wrong");
    Ok(())
}

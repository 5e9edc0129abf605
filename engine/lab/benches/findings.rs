//! Whether a study of the deckbuilder sample finds five faults that are planted in it, and nothing that is not there.
//!
//! `cargo bench -p roguewright-lab --bench findings`

#[path = "../tests/lab/planted.rs"]
mod planted;

use anyhow::{Result, ensure};
use planted::{BLANKS, FAULTS, blanks_called_strong, finding_of, plant};
use pollster::FutureExt;
use roguewright_engine::{Document, Game, Packages, Setup};
use roguewright_lab::{BotKind, Finding, Plan, Report, Series, Study, USUAL_MARGIN, Version, WorkerPool};
use serde_json::{Value, json};

const RUNS: u64 = 5000;

fn main() -> Result<()> {
    let mut sample: Value = include_str!("../../../samples/deckbuilder.rogue.json").parse()?;
    plant(&mut sample, &json!({ "kind": "compare", "left": { "kind": "act" }, "is": "exactly", "right": 3 }));
    let version = Version::new(Game::compile(&Document::parse(&sample.to_string())?, &Packages::standard())?);
    let series = Series { setup: Setup::new(1).with_hero("warden"), runs: RUNS, bot: BotKind::Greedy };
    let study = Study::new(&version, Plan::new(&version, series))?.with_experiments();
    study.conduct(&WorkerPool::new(None, &())?).block_on()?;
    let report = Report::of(&study.results(), USUAL_MARGIN);

    let found = FAULTS.map(|fault| finding_of(&report, fault).map(Finding::sentence));
    for ((id, _), sentence) in FAULTS.iter().zip(&found) {
        println!("{id:<13}{}", sentence.as_deref().unwrap_or("NOT FOUND"));
    }
    let blanks = blanks_called_strong(&report);
    let strong = blanks.iter().filter(|is_strong| **is_strong).count();
    println!("Of {BLANKS} cards that do nothing, {} have a figure, and {strong} are called strong.", blanks.len());
    ensure!(found.iter().all(Option::is_some) && strong == 0, "the study went wrong");
    Ok(())
}

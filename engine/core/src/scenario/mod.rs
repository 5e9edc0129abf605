//! Scenarios: a designer's tests of their own game.
//!
//! A scenario is a situation and a script. [`situation`] builds a run from the first, and each row of the second is a
//! [`ScriptNode`] that acts on the [`ScenarioRunner`] or checks it. Rows that stand for a player's input go through the
//! same checks as in play, and the dice always start from one seed, so a scenario gives the same report every time.
//!
//! A run knows nothing of this module, and this module knows nothing of timelines or bots.

mod actions;
mod builder;
mod coverage;
mod expectations;
mod real_time;
mod runner;
mod scene_steps;
mod setting_up;
mod sights;
mod situation;

pub use builder::Scenario;

pub use coverage::kinds_run;
pub use runner::copies;
use runner::{ScenarioRunner, Tracing};

use crate::analysis::Site;
use crate::analysis::text::{self, Live};
use crate::compile::Game;
use crate::declare::Family;
use crate::document::Section;
use crate::effects::Package;
use crate::run::{Happening, Outcome, StateHash};
use crate::tables::Data;

/// Adds every kind of row that a script can have.
pub fn register(package: Package) -> Package {
    let package = actions::register(package);
    let package = setting_up::register(package);
    let package = scene_steps::register(package);
    let package = real_time::register(package);
    sights::register(expectations::register(package))
}

/// How a scenario went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScenarioReport {
    /// The rows that were reached, in order. A row that cannot be done ends the scenario.
    pub rows: Vec<RowReport>,
    /// Why the scenario could not be judged, if so.
    pub fault: Option<String>,
    /// All that happened, as a designer is told it.
    pub story: Vec<Happening>,
}

/// How one line of a scenario went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RowReport {
    /// A JSON Pointer to the row.
    pub pointer: String,
    pub text: String,
    pub mismatch: Option<Mismatch>,
}

/// What was expected, beside what was so.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    pub expected: String,
    pub actual: String,
}

impl std::fmt::Display for Mismatch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Expected:\u{a0}{}. Actual:\u{a0}{}.", self.expected, self.actual.trim_end_matches('.'))
    }
}

impl ScenarioReport {
    pub fn passed(&self) -> bool {
        self.fault.is_none() && self.rows.iter().all(|row| row.mismatch.is_none())
    }
}

/// What came of one row.
pub enum Verdict {
    Done,
    /// An expectation, met or not.
    Checked(Option<Mismatch>),
    /// The row cannot be done, for this reason.
    Stuck(String),
}

impl Verdict {
    fn comparing(expected: impl ToString, actual: impl ToString) -> Self {
        let (expected, actual) = (expected.to_string(), actual.to_string());
        Self::Checked((expected != actual).then_some(Mismatch { expected, actual }))
    }
}

/// A row of a scenario's script.
pub trait ScriptNode: Send + Sync + 'static {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict;
}

impl Game {
    /// Plays the scenario with this id. `None` if the game has none such.
    pub fn run_scenario(&self, id: &str) -> Option<ScenarioReport> {
        play(self, id, Tracing::Story).map(|(report, _)| report)
    }
}

/// The hash that a scenario ends with when it is traced, and when it is not. They differ only if some shortcut of the
/// engine does not do what it stands for. `None` if the game has no scenario with this id, or no hero.
pub fn hashes_traced_and_not(game: &Game, id: &str) -> Option<[StateHash; 2]> {
    let hash = |tracing| play(game, id, tracing)?.1;
    Some([hash(Tracing::Story)?, hash(Tracing::Off)?])
}

/// Plays a scenario to its report, and the hash of its run if it has one. `None` if the game has no such scenario.
fn play(game: &Game, id: &str, tracing: Tracing<'_>) -> Option<(ScenarioReport, Option<StateHash>)> {
    let compiled = &*game.0;
    let entry = compiled.find(Section::Scenarios, id)?;
    let Data::Scenario(scenario) = &compiled[entry].data else { return None };
    let Some(mut runner) = ScenarioRunner::new(game, entry, &scenario.situation, tracing) else {
        let fault = Some("It has no hero.".into());
        return Some((ScenarioReport { rows: Vec::new(), fault, story: Vec::new() }, None));
    };
    let root = Site::root(&compiled.document, &compiled.packages);
    let mut rows = Vec::new();
    let mut fault = Some("It expects nothing.".to_owned());
    for row in &scenario.script.script {
        let Some((node, path)) = compiled.outside_node::<dyn ScriptNode>(row.0) else { continue };
        let text = root.at(path).map(|site| text::sentences(&site, &Live::default()).to_string()).unwrap_or_default();
        let verdict = node.run(&mut runner);
        if let Some(coverage) = runner.coverage() {
            coverage.note_node(path);
        }
        if !matches!(verdict, Verdict::Done) {
            fault = None;
        }
        let is_stuck = matches!(verdict, Verdict::Stuck(_));
        let mismatch = match verdict {
            Verdict::Done => None,
            Verdict::Checked(mismatch) => mismatch,
            Verdict::Stuck(actual) => Some(Mismatch { expected: "that it can be done".into(), actual }),
        };
        rows.push(RowReport { pointer: path.to_string(), text, mismatch });
        if is_stuck {
            break;
        }
    }
    if runner.expects_refusal {
        fault = Some("Nothing follows the line that expects a refusal.".into());
    }
    if let Some(Outcome::Stalled(stall)) = runner.run.outcome() {
        fault = Some(stall.to_string());
    }
    Some((ScenarioReport { rows, fault, story: runner.story }, Some(runner.run.hash())))
}

impl Package {
    /// Adds a kind of line for scenarios.
    fn script<T: ScriptNode + schemars::JsonSchema + serde::de::DeserializeOwned>(self) -> Self {
        self.outside::<T>(Family::Script, |fields| {
            Ok(Box::new(Box::new(T::deserialize(fields)?) as Box<dyn ScriptNode>))
        })
    }
}

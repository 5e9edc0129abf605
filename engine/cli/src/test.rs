//! The `test` command.

use std::path::PathBuf;

use anyhow::Result;
use roguewright_engine::internal::document::Section;
use roguewright_engine::{HappeningKind, Packages, ScenarioReport};
use serde_json::json;

use crate::load::compile;
use crate::terminal::Reported;
use crate::terminal::print;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .rogue.json file
    game: PathBuf,
    /// Tell the story of every scenario, and not only of those that fail
    #[arg(long)]
    log: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, packages: &Packages) -> Result<()> {
    let game = compile(&arguments.game, packages)?;
    let reports: Vec<_> =
        game.entries(Section::Scenarios.id()).filter_map(|(id, _)| Some((id, game.run_scenario(id)?))).collect();
    let passed = reports.iter().filter(|(_, report)| report.passed()).count();
    let failed = reports.len() - passed;
    print(&if arguments.json {
        let scenarios = reports.iter().map(|(id, report)| {
            let failures = report.rows.iter().filter_map(|row| {
                let mismatch = row.mismatch.as_ref()?;
                Some(json!({ "path": row.pointer, "expected": mismatch.expected, "actual": mismatch.actual }))
            });
            let failures: Vec<_> = failures.collect();
            json!({ "id": id, "passed": report.passed(), "fault": report.fault, "failures": failures })
        });
        format!("{:#}\n", json!({ "passed": passed, "failed": failed, "scenarios": scenarios.collect::<Vec<_>>() }))
    } else {
        let described: String = reports.iter().map(|(id, report)| describe(id, report, arguments.log)).collect();
        format!("{described}{passed} passed, {failed} failed\n")
    })?;
    if failed == 0 { Ok(()) } else { Err(Reported.into()) }
}

fn describe(id: &str, report: &ScenarioReport, with_story: bool) -> String {
    let mut lines = vec![format!("{} {id}", if report.passed() { "ok    " } else { "FAILED" })];
    lines.extend(report.fault.iter().map(|fault| format!("  {fault}")));
    for (row, mismatch) in report.rows.iter().filter_map(|row| Some((row, row.mismatch.as_ref()?))) {
        lines.push(format!(
            "  {} ({})\n    expected: {}\n    actual:   {}",
            row.text, row.pointer, mismatch.expected, mismatch.actual
        ));
    }
    let story = report.story.iter().filter(|line| line.kind != HappeningKind::Cue && (with_story || !report.passed()));
    lines.extend(story.map(|line| format!("  | {}{}", "  ".repeat(line.depth.into()), line.text)));
    lines.join("\n") + "\n"
}

//! Entries that no run meets.

use roguewright_engine::internal::document::Section;

use super::{Finding, FindingKind};
use crate::proposal::{Proposal, Watched};
use crate::statistics::Confidence;
use crate::study::{Access, Results};
use crate::wording::counted;

/// An entry is reported as never met once it is known to come up in a smaller share of runs than this.
const RARE: f64 = 0.01;

pub fn absences(results: &Results) -> Vec<Finding> {
    let catalogue = &results.catalogue;
    let counts = &results.counts;
    let mut findings = Vec::new();
    let mut open = 0;
    let drawn = catalogue.entries().filter(|entry| entry.access == Access::Drawn).count();
    let enough = (drawn.max(1) as f64 / Confidence::RISK).ln() / RARE;
    for entry in catalogue.entries() {
        let runs =
            counts.summaries.iter().filter(|(party, _)| results.is_open_to(entry, **party)).map(|(_, it)| it.runs);
        let runs = runs.fold(0, u64::saturating_add);
        let mut note = |kind, rest: &str| {
            let proposal = Proposal::new(results, entry, entry.levers.bring_in.as_ref(), Watched::Appearances, None);
            findings.push(Finding::about(kind, entry, rest.into(), None).proposing(proposal));
        };
        match entry.access {
            _ if counts.met.contains_key(&entry.base) => {}
            Access::Never => {
                let rest = if matches!(entry.section(), Some(Section::Cards | Section::Relics | Section::Items)) {
                    "can never be had: it is in no pool that is used, and nothing gives it."
                } else {
                    "can never come up: nothing that is played leads to it."
                };
                note(FindingKind::Unreachable, rest);
            }
            Access::ScenarioOnly => note(FindingKind::OnlyInScenarios, "comes up only in scenarios."),
            Access::Drawn if results.is_whole_game && runs as f64 >= enough => {
                note(FindingKind::NeverMet, &format!("never came up in {}.", counted(runs, "run")));
            }
            Access::Drawn => open += u64::from(results.is_whole_game && runs > 0),
            Access::Named => {}
        }
    }
    let question = format!(
        "tell whether {} that never came up can do so.",
        if open == 1 { "one entry".into() } else { format!("{open} entries") }
    );
    findings.extend((open > 0).then(|| Finding::open(results, &question)));
    findings
}

//! The game's own targets that a study has not found to be met.

use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::internal::sim::TargetFigure;

use super::{Finding, FindingKind, Phrase};
use crate::proposal::{Proposal, Watched};
use crate::study::Results;
use crate::verdicts::{Judgement, TargetReading, Verdict};

pub fn broken(results: &Results, judgements: &[Judgement]) -> Vec<Finding> {
    let finding = |judgement: &Judgement| {
        let (target, worst) = (&judgement.target, judgement.readings.first()?);
        let figures = judgement.complaint()?;
        let name = Phrase { text: target.name.clone(), entry: Some(Path::entry(Section::Targets, &target.id)) };
        match judgement.verdict {
            Verdict::Broken => {
                let phrases = vec!["The target ".to_owned().into(), name, format!(" is broken: {figures}").into()];
                let finding = Finding { kind: FindingKind::BrokenTarget, phrases, replay_point: None, advice: None };
                Some(finding.proposing(proposal(results, judgement, worst)))
            }
            Verdict::Unclear => Some(Finding::open(results, &format!("tell whether {} is met: {figures}", name.text))),
            _ => None,
        }
    };
    judgements.iter().filter_map(finding).collect()
}

fn proposal(results: &Results, judgement: &Judgement, reading: &TargetReading) -> Option<Proposal> {
    let path = reading.entry.as_ref()?;
    let entry = results.catalogue.find(path.section()?, path.field()?)?;
    let figure = judgement.target.figure;
    let is_too_high = figure != TargetFigure::Gap && reading.estimate.value > judgement.target.range()[1];
    let edit = if is_too_high { &entry.levers.weaken } else { &entry.levers.strengthen };
    let watched = match figure {
        TargetFigure::Worth => Watched::Worth,
        TargetFigure::EndsTheRun | TargetFigure::ShareOfDeaths => Watched::Deadliness,
        _ => Watched::Results,
    };
    Proposal::new(results, entry, edit.as_ref(), watched, reading.party)
}

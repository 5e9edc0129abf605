//! What a study shows to be amiss, as sentences with a run that shows each and an edit that may mend it.
//!
//! Each kind of claim allows for how many of its kind could have been made. Findings follow from a study's results
//! alone, without the game, and know nothing of how a report shows them.

mod absences;
mod fights;
mod heroes;
mod strengths;
mod targets;

use roguewright_engine::internal::document::Path;
use serde::Serialize;

use crate::effects::Effects;
use crate::proposal::Proposal;
use crate::study::{Entry, ReplayPoint, Results};
use crate::verdicts::Judgement;
use crate::wording::grouped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum FindingKind {
    #[serde(rename = "endless_combo")]
    EndlessCombo,
    #[serde(rename = "stall")]
    Stall,
    /// A figure is outside the range that one of the game's own targets gives it.
    #[serde(rename = "broken_target")]
    BrokenTarget,
    #[serde(rename = "spike")]
    Spike,
    /// A party wins nearly every run.
    #[serde(rename = "walkover")]
    Walkover,
    #[serde(rename = "unequal_heroes")]
    UnequalHeroes,
    #[serde(rename = "dominant")]
    Dominant,
    /// Two cards or relics are worth far more together than apart.
    #[serde(rename = "strong_pair")]
    StrongPair,
    /// Since the baseline, one player's results have changed clearly more than another's.
    #[serde(rename = "uneven_change")]
    UnevenChange,
    /// A card or relic is known to do good, and the bot hardly ever takes it.
    #[serde(rename = "overlooked")]
    Overlooked,
    #[serde(rename = "unreachable")]
    Unreachable,
    /// A card or relic is known to do no good beyond the margin, and may do harm.
    #[serde(rename = "harmful")]
    Harmful,
    /// The whole interval of a card's or a relic's effect is inside the margin.
    #[serde(rename = "useless")]
    Useless,
    #[serde(rename = "never_met")]
    NeverMet,
    /// An entry comes up only in scenarios, which is no fault if it was made for them.
    #[serde(rename = "only_in_scenarios")]
    OnlyInScenarios,
    /// No fault, but a question that is still open.
    #[serde(rename = "not_enough_runs")]
    NotEnoughRuns,
}

/// Part of a sentence. It may be the name of an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub text: String,
    pub entry: Option<Path>,
}

impl From<&Entry> for Phrase {
    fn from(entry: &Entry) -> Self {
        Self { text: entry.name.clone(), entry: Some(entry.path()) }
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self { text, entry: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: FindingKind,
    pub phrases: Vec<Phrase>,
    pub replay_point: Option<ReplayPoint>,
    pub advice: Option<Advice>,
}

/// What to do about a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    Edit(Proposal),
    /// Play so many runs for each party.
    MoreRuns(u64),
}

impl Advice {
    pub fn proposal(&self) -> Option<&Proposal> {
        if let Self::Edit(proposal) = self { Some(proposal) } else { None }
    }

    pub fn sentence(&self) -> String {
        match self {
            Self::Edit(proposal) => proposal.sentence(),
            Self::MoreRuns(runs) => format!("Try {} runs.", grouped(*runs)),
        }
    }
}

impl Finding {
    fn plain(kind: FindingKind, text: String) -> Self {
        Self { kind, phrases: vec![text.into()], replay_point: None, advice: None }
    }

    fn about(kind: FindingKind, entry: &Entry, rest: String, replay_point: Option<ReplayPoint>) -> Self {
        Self { kind, phrases: vec![entry.into(), format!(" {rest}").into()], replay_point, advice: None }
    }

    /// Four times the runs halve an interval.
    fn open(results: &Results, question: &str) -> Self {
        let runs = results.counts.summaries.values().map(|summary| summary.runs).max().unwrap_or_default();
        let advice = Some(Advice::MoreRuns(runs.saturating_mul(4)));
        Self { advice, ..Self::plain(FindingKind::NotEnoughRuns, format!("Not enough runs to {question}")) }
    }

    fn proposing(self, proposal: Option<Proposal>) -> Self {
        Self { advice: proposal.map(Advice::Edit), ..self }
    }

    pub fn proposal(&self) -> Option<&Proposal> {
        self.advice.as_ref()?.proposal()
    }

    pub fn sentence(&self) -> String {
        self.phrases.iter().map(|phrase| &*phrase.text).collect()
    }

    pub fn entries(&self) -> impl Iterator<Item = &Path> {
        self.phrases.iter().filter_map(|phrase| phrase.entry.as_ref())
    }
}

/// All the findings, the gravest first. `margin` is in points.
pub(crate) fn find(results: &Results, effects: &Effects, judgements: &[Judgement], margin: f64) -> Vec<Finding> {
    let mut findings = [
        fights::loops(results),
        fights::spikes(results),
        targets::broken(results, judgements),
        heroes::walkovers(results),
        heroes::inequality(results),
        heroes::uneven_changes(results),
        strengths::singles(results, effects, margin),
        strengths::pairs(results, effects),
        absences::absences(results),
    ]
    .concat();
    findings.sort_by_key(|finding| finding.kind);
    findings
}

/// The names of some entries, joined by “+”, and then the rest of a sentence.
fn joined<'a>(entries: impl Iterator<Item = &'a Entry>, rest: String) -> Vec<Phrase> {
    entries.flat_map(|entry| [" + ".to_owned().into(), entry.into()]).skip(1).chain([rest.into()]).collect()
}

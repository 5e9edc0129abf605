//! What a study shows to be amiss, as sentences with a run that shows each.
//!
//! Each kind of claim allows for how many of its kind could have been made. Findings follow from a study's results
//! alone, without the game, and know nothing of how a report shows them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::internal::sim::EntryNumber;
use serde::Serialize;

use crate::count_map::Join;
use crate::effects::Effects;
use crate::statistics::Confidence;
use crate::study::{Access, Entry, Loop, ReplayPoint, Results};
use crate::summary::{Measure, Summary};
use crate::wording::{counted, grouped};

/// How many points a card must be known to add for it to be called dominant.
const DOMINANT_CARD: f64 = 10.0;
/// How many points a relic must be known to add for it to be called dominant.
const DOMINANT_RELIC: f64 = 20.0;
/// A spike ends at least this share of the runs that reach it.
const SPIKE_SHARE: f64 = 0.1;
/// A spike also ends at least this many times the share that its peers end.
const SPIKE_RATIO: f64 = 2.0;
/// A fight that ends this share of the runs is a spike whatever its peers do.
const CERTAIN_SPIKE_SHARE: f64 = 0.8;
/// A party that wins this share of its runs has a walkover.
const WALKOVER: f64 = 0.95;
/// A card or relic that is taken in a smaller share of its offers is overlooked.
const SELDOM: f64 = 0.1;
/// An entry is reported as never met once it is known to come up in a smaller share of runs than this.
const RARE: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum FindingKind {
    #[serde(rename = "endless_combo")]
    EndlessCombo,
    #[serde(rename = "stall")]
    Stall,
    #[serde(rename = "spike")]
    Spike,
    /// A party wins nearly every run.
    #[serde(rename = "walkover")]
    Walkover,
    #[serde(rename = "dominant")]
    Dominant,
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
}

impl Finding {
    fn about(kind: FindingKind, entry: &Entry, rest: String, replay_point: Option<ReplayPoint>) -> Self {
        Self { kind, phrases: vec![entry.into(), format!(" {rest}").into()], replay_point }
    }

    fn open(question: String) -> Self {
        let phrases = vec![format!("Not enough runs to {question}").into()];
        Self { kind: FindingKind::NotEnoughRuns, phrases, replay_point: None }
    }

    pub fn sentence(&self) -> String {
        self.phrases.iter().map(|phrase| &*phrase.text).collect()
    }

    pub fn entries(&self) -> impl Iterator<Item = &Path> {
        self.phrases.iter().filter_map(|phrase| phrase.entry.as_ref())
    }
}

/// All the findings, the gravest first. `margin` is in points.
pub(crate) fn find(results: &Results, effects: &Effects, margin: f64) -> Vec<Finding> {
    let mut findings =
        [loops(results), spikes(results), walkovers(results), strengths(results, effects, margin), absences(results)]
            .concat();
    findings.sort_by_key(|finding| finding.kind);
    findings
}

fn loops(results: &Results) -> Vec<Finding> {
    let loops = &results.counts.loops;
    let catalogue = &results.catalogue;
    // Other cards get played along with a combo, and a limit may be passed in one card of it.
    // So it counts as the commonest of the sets that hold it, or that it holds.
    let core = |found: &Loop| {
        let Loop::Combo(members) = found else { return Some(found.clone()) };
        let holds = |more: &[EntryNumber], fewer: &[EntryNumber]| fewer.iter().all(|member| more.contains(member));
        let kin = loops.iter().filter_map(|(other, seen)| match other {
            Loop::Combo(its) if holds(members, its) || holds(its, members) => Some((its, seen.runs)),
            _ => None,
        });
        kin.max_by_key(|(its, runs)| (*runs, Reverse(its.len()))).map(|(its, _)| Loop::Combo(its.clone()))
    };
    let finding = |(found, runs): (&Loop, u64)| {
        let replay_point = loops.get(found).and_then(|own| own.first.0);
        let runs = counted(runs, "run");
        match found {
            Loop::Combo(members) => {
                let mut phrases: Vec<Phrase> =
                    members.iter().flat_map(|it| [" + ".to_owned().into(), (&catalogue[*it]).into()]).skip(1).collect();
                phrases.push(format!(" can loop without end, as seen in {runs}.").into());
                Finding { kind: FindingKind::EndlessCombo, phrases, replay_point }
            }
            Loop::Stall(Some(location)) => Finding::about(
                FindingKind::Stall,
                &catalogue[*location],
                format!("went on without end in {runs}."),
                replay_point,
            ),
            Loop::Stall(None) => {
                Finding { kind: FindingKind::Stall, phrases: vec![format!("{runs} stalled.").into()], replay_point }
            }
        }
    };
    // A run in which several of its forms were seen is counted once, by taking the commonest form.
    let mut cores = BTreeMap::<Loop, u64>::new();
    for (core, runs) in loops.iter().filter_map(|(found, seen)| Some((core(found)?, seen.runs))) {
        let most = cores.entry(core).or_default();
        *most = runs.max(*most);
    }
    cores.iter().map(|(found, runs)| finding((found, *runs))).collect()
}

fn spikes(results: &Results) -> Vec<Finding> {
    let all = &results.counts.fights;
    let catalogue = &results.catalogue;
    let confidence = Confidence::among(all.len());
    let mut worst = BTreeMap::<EntryNumber, (f64, Finding)>::new();
    let mut is_open = false;
    // Where every run ends in death, rooms differ only in how long it is put off.
    let is_winnable = results.measure == Measure::WinRate || results.counts.summaries.iter().any(|(_, it)| it.wins > 0);
    let is_judged = |location: &Entry| is_winnable || location.section() != Some(Section::Rooms);
    for (&(number, party), fights) in all.iter().filter(|((location, _), _)| is_judged(&catalogue[*location])) {
        let location = &catalogue[number];
        let tier = |entry: &Entry| (entry.section(), entry.listed.clone().map(|(_, tier)| tier));
        let peers = |is_peer: &dyn Fn(&Entry) -> bool| {
            let peers =
                all.iter().filter(|((other, by), _)| *by == party && *other != number && is_peer(&catalogue[*other]));
            peers.map(|(_, fights)| fights.clone()).reduce(|mut sum, more| {
                sum.join(more);
                sum
            })
        };
        let peers = peers(&|other| other.section() == location.section() && other.listed == location.listed)
            .or_else(|| peers(&|other| tier(other) == tier(location)))
            .map(|peers| peers.deadliness(Confidence::USUAL));
        let own = fights.deadliness(confidence);
        let is_spike = |own: f64, peers: Option<f64>| {
            own > CERTAIN_SPIKE_SHARE || peers.is_some_and(|it| own > SPIKE_SHARE.max(SPIKE_RATIO * it))
        };
        if !is_spike(own.low, peers.map(|peers| peers.high)) {
            is_open |= is_spike(own.value, peers.map(|peers| peers.value));
        } else if worst.get(&number).is_none_or(|(most, _)| own.value > *most) {
            let kind = match location.listed.as_ref().map(|(_, tier)| &**tier) {
                _ if location.section() == Some(Section::Rooms) => "rooms",
                Some("boss") => "bosses",
                Some("elite") => "elites",
                _ => "fights",
            };
            let others = peers.map(|peers| format!(", and other such {kind} {:.0}%", 100.0 * peers.value));
            let share = 100.0 * own.value;
            let name = results.party_name(party);
            let rest = format!("ends {share:.0}% of the {name} runs that reach it{}.", others.unwrap_or_default());
            worst.insert(number, (own.value, Finding::about(FindingKind::Spike, location, rest, fights.first_loss.0)));
        }
    }
    let open = is_open.then(|| Finding::open("tell whether some fights that seem too deadly really are.".into()));
    worst.into_values().map(|(_, finding)| finding).chain(open).collect()
}

fn walkovers(results: &Results) -> Vec<Finding> {
    if !results.is_whole_game {
        return Vec::new();
    }
    let confidence = Confidence::among(results.parties.len());
    let easy = results.counts.summaries.iter().filter(|(_, it)| it.share_won(confidence).low > WALKOVER);
    let finding = |(party, summary): (&usize, &Summary)| {
        let name = results.party_name(*party);
        let wins = grouped(summary.wins);
        let runs = counted(summary.runs, "run");
        let text = format!("{name} wins {wins} of {runs}: the game is no challenge to the {} bot.", results.bot.id());
        Finding { kind: FindingKind::Walkover, phrases: vec![text.into()], replay_point: None }
    };
    easy.map(finding).collect()
}

fn strengths(results: &Results, effects: &Effects, margin: f64) -> Vec<Finding> {
    let measure = results.measure;
    let mut findings = Vec::new();
    let mut open = 0;
    let Some(point) = effects.point else {
        let why = "Nearly every experiment ends the same way, so cards and relics cannot be told apart.".to_owned();
        let finding = Finding { kind: FindingKind::NotEnoughRuns, phrases: vec![why.into()], replay_point: None };
        return effects.of_cards_and_relics.iter().take(1).map(|_| finding.clone()).collect();
    };
    for (&number, effect) in &effects.of_cards_and_relics {
        let entry = &results.catalogue[number];
        let Some(effect) = effect else {
            open += 1;
            continue;
        };
        let [lost, won] = results.counts.gifts.get(&number).map(|gifts| gifts.map(|first| first.0)).unwrap_or_default();
        let low = effect.strict.low / point;
        let high = effect.strict.high / point;
        let change = measure.change(effect.usual);
        let subject = measure.label().to_lowercase();
        let dominant = if entry.section() == Some(Section::Relics) { DOMINANT_RELIC } else { DOMINANT_CARD };
        let (kind, replay_point, rest) = if low > dominant {
            (FindingKind::Dominant, won.or(lost), format!("is dominant: it changes the {subject} by {change}."))
        } else if let Some(uses) =
            results.counts.uses.get(&number).filter(|it| low > 0.0 && (it.picks as f64) < SELDOM * it.offers as f64)
        {
            let picks = grouped(uses.picks);
            let offers = counted(uses.offers, "offer");
            let rest = format!(
                "changes the {subject} by {change}, but the bot took it in {picks} of {offers}. \
                 A player may do better."
            );
            (FindingKind::Overlooked, won.or(lost), rest)
        } else if -margin < low && high < margin {
            let within = margin * point * measure.scale();
            (
                FindingKind::Useless,
                lost.or(won),
                format!("is useless: it changes the {subject} by {change}, within the margin of {within:.0}."),
            )
        } else if high < 0.0 {
            (
                FindingKind::Harmful,
                lost.or(won),
                format!("is worse than useless: it changes the {subject} by {change}."),
            )
        } else if high < margin {
            (FindingKind::Harmful, lost.or(won), format!("is useless or worse: it changes the {subject} by {change}."))
        } else {
            open += u64::from(low <= 0.0 && effect.strict.margin() / point > margin);
            continue;
        };
        findings.push((effect.usual.value.abs(), Finding::about(kind, entry, rest, replay_point)));
    }
    findings.sort_by(|one, other| other.0.total_cmp(&one.0));
    let all = effects.of_cards_and_relics.len();
    let verb = if open == 1 { "does" } else { "do" };
    let question = format!("tell whether {open} of the {all} cards and relics {verb} any good.");
    findings.into_iter().map(|(_, finding)| finding).chain((open > 0).then(|| Finding::open(question))).collect()
}

fn absences(results: &Results) -> Vec<Finding> {
    let catalogue = &results.catalogue;
    let counts = &results.counts;
    let mut findings = Vec::new();
    let mut open = 0;
    let drawn = catalogue.entries().filter(|entry| entry.access == Access::Drawn).count();
    let enough = (drawn.max(1) as f64 / Confidence::RISK).ln() / RARE;
    for entry in catalogue.entries() {
        let could_meet = |party: &usize| {
            entry.hero.as_ref().is_none_or(|hero| results.parties.get(*party).is_some_and(|it| it.contains(hero)))
        };
        let runs = counts.summaries.iter().filter(|(party, _)| could_meet(party)).map(|(_, summary)| summary.runs);
        let runs = runs.fold(0, u64::saturating_add);
        match entry.access {
            _ if counts.met.contains_key(&entry.base) => {}
            Access::Never => {
                let rest = if matches!(entry.section(), Some(Section::Cards | Section::Relics | Section::Items)) {
                    "can never be had: it is in no pool that is used, and nothing gives it."
                } else {
                    "can never come up: nothing that is played leads to it."
                };
                findings.push(Finding::about(FindingKind::Unreachable, entry, rest.into(), None));
            }
            Access::ScenarioOnly => findings.push(Finding::about(
                FindingKind::OnlyInScenarios,
                entry,
                "comes up only in scenarios.".into(),
                None,
            )),
            Access::Drawn if results.is_whole_game && runs as f64 >= enough => {
                let rest = format!("never came up in {}.", counted(runs, "run"));
                findings.push(Finding::about(FindingKind::NeverMet, entry, rest, None));
            }
            Access::Drawn => open += u64::from(results.is_whole_game && runs > 0),
            Access::Named => {}
        }
    }
    let question = format!(
        "tell whether {} that never came up can do so.",
        if open == 1 { "one entry".into() } else { format!("{open} entries") }
    );
    findings.extend((open > 0).then(|| Finding::open(question)));
    findings
}

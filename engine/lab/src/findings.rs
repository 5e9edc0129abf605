//! What a study shows to be amiss. Each kind of claim allows for how many of its kind could have been made.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use roguewright_engine::internal::document::Path;
use roguewright_engine::internal::sim::EntryNumber;
use serde::Serialize;

use crate::ledger::Join;
use crate::report::{Effects, counted, grouped};
use crate::statistics::Confidence;
use crate::study::{Access, Entry, Loop};
use crate::{Measure, ReplayPoint, Results, Summary};

/// In points: how much a card, or a relic, must be known to add for it to be called dominant.
const DOMINANT: [f64; 2] = [10.0, 20.0];
/// A spike ends at least this share of the runs that reach it, and this many times the share that its peers end.
const SPIKE: (f64, f64) = (0.1, 2.0);
/// What ends this share is a spike whatever its peers do.
const WALL: f64 = 0.8;
/// A party that wins this share of its runs has a walkover.
const WALKOVER: f64 = 0.95;
/// What is taken in a smaller share of its offers is passed over.
const SELDOM: f64 = 0.1;
/// What has not been met is known to come up in a smaller share of runs than this.
const RARE: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    EndlessCombo,
    Stall,
    Spike,
    /// A party wins nearly every run.
    Walkover,
    Dominant,
    /// It is known to do good, and the bot hardly ever takes it.
    Overlooked,
    Unreachable,
    /// It is known to do no good beyond the margin, and may do harm.
    Harmful,
    /// Its whole interval is inside the margin.
    Useless,
    NeverMet,
    /// No fault, if that is what it was made for.
    OnlyInScenarios,
    /// No fault, but a question that is still open.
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
    pub witness: Option<ReplayPoint>,
}

impl Finding {
    fn about(kind: FindingKind, entry: &Entry, rest: String, witness: Option<ReplayPoint>) -> Self {
        Self { kind, phrases: vec![entry.into(), format!(" {rest}").into()], witness }
    }

    fn open(question: String) -> Self {
        let phrases = vec![format!("Not enough runs to {question}").into()];
        Self { kind: FindingKind::NotEnoughRuns, phrases, witness: None }
    }

    pub fn sentence(&self) -> String {
        self.phrases.iter().map(|phrase| &*phrase.text).collect()
    }

    pub fn entries(&self) -> impl Iterator<Item = &Path> {
        self.phrases.iter().filter_map(|phrase| phrase.entry.as_ref())
    }
}

/// The gravest come first. `margin` is in points.
pub(crate) fn find(results: &Results, effects: &Effects, margin: f64) -> Vec<Finding> {
    let mut findings =
        [loops(results), spikes(results), walkovers(results), strengths(results, effects, margin), absences(results)]
            .concat();
    findings.sort_by_key(|finding| finding.kind);
    findings
}

fn loops(results: &Results) -> Vec<Finding> {
    let (loops, catalogue) = (&results.counts.loops, &results.catalogue);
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
        let (witness, runs) = (loops.get(found).and_then(|own| own.first.0), counted(runs, "run"));
        match found {
            Loop::Combo(members) => {
                let mut phrases: Vec<Phrase> =
                    members.iter().flat_map(|it| [" + ".to_owned().into(), (&catalogue[*it]).into()]).skip(1).collect();
                phrases.push(format!(" can loop without end, as seen in {runs}.").into());
                Finding { kind: FindingKind::EndlessCombo, phrases, witness }
            }
            Loop::Stall(Some(ground)) => Finding::about(
                FindingKind::Stall,
                &catalogue[*ground],
                format!("went on without end in {runs}."),
                witness,
            ),
            Loop::Stall(None) => {
                Finding { kind: FindingKind::Stall, phrases: vec![format!("{runs} stalled.").into()], witness }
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
    let (all, catalogue) = (&results.counts.battles, &results.catalogue);
    let confidence = Confidence::among(all.len());
    let (mut worst, mut is_open) = (BTreeMap::<EntryNumber, (f64, Finding)>::new(), false);
    // Where every run ends in death, rooms differ only in how long it is put off.
    let is_winnable = results.measure == Measure::WinRate || results.counts.summaries.iter().any(|(_, it)| it.wins > 0);
    let is_judged = |ground: &Entry| is_winnable || ground.section != "rooms";
    for (&(number, party), battles) in all.iter().filter(|((ground, _), _)| is_judged(&catalogue[*ground])) {
        let ground = &catalogue[number];
        let tier = |entry: &Entry| (entry.section.clone(), entry.listed.clone().map(|(_, tier)| tier));
        let peers = |is_peer: &dyn Fn(&Entry) -> bool| {
            let peers =
                all.iter().filter(|((other, by), _)| *by == party && *other != number && is_peer(&catalogue[*other]));
            peers.map(|(_, battles)| battles.clone()).reduce(|mut sum, more| {
                sum.join(more);
                sum
            })
        };
        let peers = peers(&|other| other.section == ground.section && other.listed == ground.listed)
            .or_else(|| peers(&|other| tier(other) == tier(ground)))
            .map(|peers| peers.deadliness(Confidence::USUAL));
        let own = battles.deadliness(confidence);
        let is_spike =
            |own: f64, peers: Option<f64>| own > WALL || peers.is_some_and(|it| own > SPIKE.0.max(SPIKE.1 * it));
        if !is_spike(own.low, peers.map(|peers| peers.high)) {
            is_open |= is_spike(own.value, peers.map(|peers| peers.value));
        } else if worst.get(&number).is_none_or(|(most, _)| own.value > *most) {
            let kind = match ground.listed.as_ref().map(|(_, tier)| &**tier) {
                _ if ground.section == "rooms" => "rooms",
                Some("boss") => "bosses",
                Some("elite") => "elites",
                _ => "fights",
            };
            let others = peers.map(|peers| format!(", and other such {kind} {:.0}%", 100.0 * peers.value));
            let (share, name) = (100.0 * own.value, results.party_name(party));
            let rest = format!("ends {share:.0}% of the {name} runs that reach it{}.", others.unwrap_or_default());
            worst.insert(number, (own.value, Finding::about(FindingKind::Spike, ground, rest, battles.first_loss.0)));
        }
    }
    let open = is_open.then(|| Finding::open("tell whether some fights that seem too deadly really are.".into()));
    worst.into_values().map(|(_, finding)| finding).chain(open).collect()
}

fn walkovers(results: &Results) -> Vec<Finding> {
    let confidence = Confidence::among(results.parties.len());
    let summaries = results.counts.summaries.iter().filter(|_| results.is_whole_game);
    let easy = summaries.filter(|(_, it)| it.share_won(confidence).low > WALKOVER);
    let finding = |(party, summary): (&usize, &Summary)| {
        let (name, wins, runs) = (results.party_name(*party), grouped(summary.wins), counted(summary.runs, "run"));
        let text = format!("{name} wins {wins} of {runs}: the game is no challenge to the {} bot.", results.bot.id());
        Finding { kind: FindingKind::Walkover, phrases: vec![text.into()], witness: None }
    };
    easy.map(finding).collect()
}

fn strengths(results: &Results, effects: &Effects, margin: f64) -> Vec<Finding> {
    let (measure, mut findings, mut open) = (results.measure, Vec::new(), 0);
    let Some(point) = effects.point else {
        let why = "Nearly every experiment ends the same way, so cards and relics cannot be told apart.".to_owned();
        let finding = Finding { kind: FindingKind::NotEnoughRuns, phrases: vec![why.into()], witness: None };
        return effects.of_wares.iter().take(1).map(|_| finding.clone()).collect();
    };
    for (&number, effect) in &effects.of_wares {
        let entry = &results.catalogue[number];
        let Some(effect) = effect else {
            open += 1;
            continue;
        };
        let [lost, won] = results.counts.gifts.get(&number).map(|gifts| gifts.map(|first| first.0)).unwrap_or_default();
        let (low, high) = (effect.strict.low / point, effect.strict.high / point);
        let (change, subject) = (measure.change(effect.usual), measure.label().to_lowercase());
        let (kind, witness, rest) = if low > DOMINANT[usize::from(entry.section == "relics")] {
            (FindingKind::Dominant, won.or(lost), format!("is dominant: it changes the {subject} by {change}."))
        } else if let Some(uses) =
            results.counts.uses.get(&number).filter(|it| low > 0.0 && (it.picks as f64) < SELDOM * it.offers as f64)
        {
            let (picks, offers) = (grouped(uses.picks), counted(uses.offers, "offer"));
            let rest = format!(
                "changes the {subject} by {change}, but the bot took it in {picks} of {offers}. A player may do better."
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
        findings.push((effect.usual.value.abs(), Finding::about(kind, entry, rest, witness)));
    }
    findings.sort_by(|one, other| other.0.total_cmp(&one.0));
    let (all, verb) = (effects.of_wares.len(), if open == 1 { "does" } else { "do" });
    let question = format!("tell whether {open} of the {all} cards and relics {verb} any good.");
    findings.into_iter().map(|(_, finding)| finding).chain((open > 0).then(|| Finding::open(question))).collect()
}

fn absences(results: &Results) -> Vec<Finding> {
    let (catalogue, counts) = (&results.catalogue, &results.counts);
    let (mut findings, mut open) = (Vec::new(), 0);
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
                let rest = match &*entry.section {
                    "cards" | "relics" | "items" => {
                        "can never be had: it is in no pool that is used, and nothing gives it."
                    }
                    _ => "can never come up: nothing that is played leads to it.",
                };
                findings.push(Finding::about(FindingKind::Unreachable, entry, rest.into(), None));
            }
            Access::Prop => findings.push(Finding::about(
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

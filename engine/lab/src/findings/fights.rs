//! Fights that have no end, and fights that end too many runs.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::sim::EntryNumber;

use super::{Finding, FindingKind, joined};
use crate::count_map::Join;
use crate::proposal::{Proposal, Watched};
use crate::statistics::Confidence;
use crate::study::{Entry, Loop, Results};
use crate::summary::Measure;
use crate::wording::counted;

/// A spike ends at least this share of the runs that reach it.
const SPIKE_SHARE: f64 = 0.1;
/// A spike also ends at least this many times the share that its peers end.
const SPIKE_RATIO: f64 = 2.0;
/// A fight that ends this share of the runs is a spike whatever its peers do.
const CERTAIN_SPIKE_SHARE: f64 = 0.8;

pub fn loops(results: &Results) -> Vec<Finding> {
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
        let weaken = |entry: &Entry| Proposal::new(results, entry, entry.levers.weaken.as_ref(), Watched::Loops, None);
        match found {
            Loop::Combo(members) => {
                let members = || members.iter().map(|member| &catalogue[*member]);
                let phrases = joined(members(), format!(" can loop without end, as seen in {runs}."));
                let finding = Finding { kind: FindingKind::EndlessCombo, phrases, replay_point, advice: None };
                let cards = members().filter(|member| member.section() == Some(Section::Cards));
                finding.proposing(cards.chain(members()).find_map(weaken))
            }
            Loop::Stall(Some(location)) => {
                let (location, rest) = (&catalogue[*location], format!("went on without end in {runs}."));
                Finding::about(FindingKind::Stall, location, rest, replay_point).proposing(weaken(location))
            }
            Loop::Stall(None) => {
                Finding { replay_point, ..Finding::plain(FindingKind::Stall, format!("{runs} stalled.")) }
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

pub fn spikes(results: &Results) -> Vec<Finding> {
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
            let proposal =
                Proposal::new(results, location, location.levers.weaken.as_ref(), Watched::Deadliness, Some(party));
            let finding = Finding::about(FindingKind::Spike, location, rest, fights.first_loss.0).proposing(proposal);
            worst.insert(number, (own.value, finding));
        }
    }
    let open = is_open.then(|| Finding::open(results, "tell whether some fights that seem too deadly really are."));
    worst.into_values().map(|(_, finding)| finding).chain(open).collect()
}

//! Cards and relics that are too strong or too weak, alone or in pairs.

use roguewright_engine::internal::document::Section;

use super::{Finding, FindingKind, joined};
use crate::effects::{Effect, Effects, PairEffect};
use crate::proposal::{Proposal, Watched};
use crate::study::{Entry, Results, Subject};
use crate::wording::{counted, grouped};

/// How many points a card must be known to add for it to be called dominant.
const DOMINANT_CARD: f64 = 10.0;
/// How many points a relic must be known to add for it to be called dominant.
const DOMINANT_RELIC: f64 = 20.0;
/// A strong pair is known to be worth more together than apart, and seems to be by this many points.
const STRONG_PAIR: f64 = 5.0;
/// A card or relic that is taken in a smaller share of its offers is one that the bot does not want.
const SELDOM: f64 = 0.1;

/// `margin` is in points.
pub fn singles(results: &Results, effects: &Effects, margin: f64) -> Vec<Finding> {
    let gained = |subject| if let Subject::Gain(entry) = subject { Some(&results.catalogue[entry]) } else { None };
    let entries: Vec<_> = effects.subjects().filter_map(gained).filter(|entry| entry.is_giftable()).collect();
    let Some(point) = effects.point else {
        let why = "Nearly every experiment ends the same way, so cards and relics cannot be told apart.";
        return entries.iter().take(1).map(|_| Finding::plain(FindingKind::NotEnoughRuns, why.into())).collect();
    };
    let (mut findings, mut open) = (Vec::new(), 0);
    for entry in &entries {
        let effect = effects.effect(Subject::Gain(entry.base));
        match effect
            .and_then(|effect| Some((effect.usual.value.abs(), single(results, entry, effect, [point, margin])?)))
        {
            Some(found) => findings.push(found),
            None => {
                open += u64::from(effect.is_none_or(|it| !it.usual.is_clear() && it.usual.margin() > margin * point))
            }
        }
    }
    findings.sort_by(|one, other| other.0.total_cmp(&one.0));
    let verb = if open == 1 { "does" } else { "do" };
    let question = format!("tell whether {open} of the {} cards and relics {verb} any good.", entries.len());
    findings
        .into_iter()
        .map(|(_, finding)| finding)
        .chain((open > 0).then(|| Finding::open(results, &question)))
        .collect()
}

fn single(results: &Results, entry: &Entry, effect: Effect, [point, margin]: [f64; 2]) -> Option<Finding> {
    let (measure, levers) = (results.measure, &entry.levers);
    let [lost, won] = results.counts.gifts.get(&entry.base).map(|gifts| gifts.map(|first| first.0)).unwrap_or_default();
    let [low, high] = [effect.strict.low / point, effect.strict.high / point];
    let changes = format!("changes the {} by {}", measure.label().to_lowercase(), measure.change(effect.usual));
    let dominant = if entry.section() == Some(Section::Relics) { DOMINANT_RELIC } else { DOMINANT_CARD };
    let shunned = results.counts.uses.get(&entry.base).filter(|uses| (uses.picks as f64) < SELDOM * uses.offers as f64);
    let taken =
        shunned.map(|uses| format!("the bot took it in {} of {}", grouped(uses.picks), counted(uses.offers, "offer")));
    let (kind, rest) = match taken {
        _ if low > dominant => (FindingKind::Dominant, format!("is dominant: it {changes}.")),
        Some(taken) if low > 0.0 => {
            (FindingKind::Overlooked, format!("{changes}, but {taken}. A player may do better."))
        }
        _ if -margin < low && high < margin => {
            let within = margin * point * measure.scale();
            (FindingKind::Useless, format!("is useless: it {changes}, within the margin of {within:.0}."))
        }
        // A card that only some decks want does harm in the others, and that is no fault.
        None if high >= -margin => return None,
        _ if high < 0.0 => (FindingKind::Harmful, format!("is worse than useless: it {changes}.")),
        Some(taken) if high < margin => {
            (FindingKind::Harmful, format!("is useless or worse: it {changes}, and {taken}."))
        }
        _ => return None,
    };
    let (edit, replay_point) = match kind {
        FindingKind::Dominant => (levers.weaken.as_ref(), won.or(lost)),
        FindingKind::Overlooked => (None, won.or(lost)),
        _ => (levers.strengthen.as_ref(), lost.or(won)),
    };
    Some(Finding::about(kind, entry, rest, replay_point).proposing(Proposal::new(
        results,
        entry,
        edit,
        Watched::Worth,
        None,
    )))
}

pub fn pairs(results: &Results, effects: &Effects) -> Vec<Finding> {
    let is_strong = |pair: &&PairEffect| {
        effects
            .point
            .is_some_and(|point| pair.synergy.strict.low > 0.0 && pair.synergy.usual.value > STRONG_PAIR * point)
    };
    let mut strong: Vec<_> = effects.pairs.iter().filter(is_strong).collect();
    strong.sort_by(|one, other| other.synergy.usual.value.total_cmp(&one.synergy.usual.value));
    let finding = |pair: &PairEffect| {
        let members = || pair.members.iter().map(|member| &results.catalogue[*member]);
        let [worth, synergy] = [pair.worth, pair.synergy].map(|effect| results.measure.change(effect.usual));
        let phrases = joined(
            members(),
            format!(
                " are strong together: either is worth {worth} beside the other, which is {synergy} more than alone."
            ),
        );
        let weaken = |entry: &Entry| Proposal::new(results, entry, entry.levers.weaken.as_ref(), Watched::Worth, None);
        Finding { kind: FindingKind::StrongPair, phrases, replay_point: None, advice: None }
            .proposing(members().rev().find_map(weaken))
    };
    strong.into_iter().map(finding).collect()
}

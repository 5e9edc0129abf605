//! Heroes who have it too easy or harder than others, and changes that help only some players.

use roguewright_engine::internal::sim::Skill;

use super::{Finding, FindingKind};
use crate::bots::BotKind;
use crate::proposal::{Proposal, Watched};
use crate::statistics::{Confidence, Moments, Uncertain};
use crate::study::{Entry, Results};
use crate::summary::{Measure, Summary};
use crate::verdicts::gaps;
use crate::wording::{counted, grouped};

/// A party that wins this share of its runs has a walkover.
const WALKOVER: f64 = 0.95;
/// Heroes are unequal if their win rates are known to be this many points apart.
const UNEQUAL: f64 = 10.0;

pub fn walkovers(results: &Results) -> Vec<Finding> {
    let confidence = Confidence::among(results.parties.len());
    let is_easy = |summary: &Summary| results.is_whole_game && summary.share_won(confidence).low > WALKOVER;
    let finding = |(&party, summary): (&usize, &Summary)| {
        let (name, wins, runs) = (results.party_name(party), grouped(summary.wins), counted(summary.runs, "run"));
        let text = format!("{name} wins {wins} of {runs}: the game is no challenge to the {}.", results.bot.title());
        let weaken =
            |hero: &Entry| Proposal::new(results, hero, hero.levers.weaken.as_ref(), Watched::Results, Some(party));
        Finding::plain(FindingKind::Walkover, text).proposing(results.hero(party).and_then(weaken))
    };
    results.counts.summaries.iter().filter(|(_, summary)| is_easy(summary)).map(finding).collect()
}

/// Only the widest gap is named.
pub fn inequality(results: &Results) -> Vec<Finding> {
    let parties = results.parties.len();
    let gaps = gaps(results, results.bot.skill().unwrap_or_default(), Confidence::among(parties * parties / 2));
    let is_judged = results.is_whole_game && results.measure == Measure::WinRate;
    let clear = gaps.iter().filter(|gap| is_judged && (gap.estimate.low > UNEQUAL || gap.estimate.high < -UNEQUAL));
    let widest = clear.max_by(|one, other| one.estimate.value.abs().total_cmp(&other.estimate.value.abs()));
    let finding = widest.and_then(|gap| {
        let (party, summaries) = (gap.party?, &results.counts.summaries);
        let best = summaries.iter().max_by(|one, other| one.1.win_rate().total_cmp(&other.1.win_rate()))?;
        let [own, theirs] = [summaries.get(&party)?, best.1].map(|summary| 100.0 * summary.win_rate());
        let (hero, rest) = (
            results.hero(party)?,
            format!("wins {own:.0}% of the runs, and {} {theirs:.0}%.", results.party_name(*best.0)),
        );
        let proposal = Proposal::new(results, hero, hero.levers.strengthen.as_ref(), Watched::Results, Some(party));
        Some(Finding::about(FindingKind::UnequalHeroes, hero, rest, None).proposing(proposal))
    });
    finding.into_iter().collect()
}

pub fn uneven_changes(results: &Results) -> Vec<Finding> {
    let confidence = Confidence::among(3 * results.parties.len());
    let finding = |party: usize| {
        let changes = |skill: Skill| -> Option<&Moments> {
            let other = || results.counts.players.get(&(party, skill)).map(|player| &player.changes);
            if results.bot.skill() == Some(skill) { results.counts.changes.get(&party) } else { other() }
        };
        let change = |bot: BotKind| Some((bot, changes(bot.skill()?)?.difference(Confidence::USUAL)?));
        let mut changes: Vec<_> = BotKind::ALL.into_iter().filter_map(change).collect();
        changes.sort_by(|one, other| other.1.value.abs().total_cmp(&one.1.value.abs()));
        let [(most, large), .., (least, small)] = changes[..] else { return None };
        let [large_words, small_words] = [large, small].map(|change| results.measure.change(change));
        let text = format!(
            "For {}, the edits change the {} of the {} by {large_words}, but that of the {} by {small_words}.",
            results.party_name(party),
            results.measure.label().to_lowercase(),
            most.title(),
            least.title(),
        );
        let is_clear = Uncertain::of(large).minus(Uncertain::of(small)).estimate(confidence).is_clear();
        is_clear.then(|| Finding::plain(FindingKind::UnevenChange, text))
    };
    (0..results.parties.len()).filter_map(finding).collect()
}

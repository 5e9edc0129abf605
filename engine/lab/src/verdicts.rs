//! Holding a study's results against its targets.
//!
//! A target has a reading for each hero, boss or card that it is about. It is broken only if a reading lies outside its
//! range beyond doubt, allowing for how many readings there are, so that a team's checks do not fail by chance.

use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::internal::sim::{Skill, TargetFigure};
use serde::Serialize;

use crate::effects::Effects;
use crate::statistics::{Confidence, Estimate, Uncertain};
use crate::study::{Access, Entry, Results, Subject};
use crate::summary::{Measure, ProgressAxis, Summary, signed};
use crate::target::Target;
use crate::wording::grouped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Broken,
    /// The study played whom it is about, and yet has no figure for it.
    Unmeasured,
    /// A figure is outside the range, but its interval reaches into it.
    Unclear,
    Met,
    /// It is about heroes who did not play, or about whole runs where only a part was played.
    NotPlayed,
}

impl Verdict {
    pub fn label(self) -> &'static str {
        match self {
            Self::Broken => "Broken",
            Self::Unmeasured => "Not measured",
            Self::Unclear => "Unclear",
            Self::Met => "Met",
            Self::NotPlayed => "Not played",
        }
    }
}

/// One figure that a target is about, in percent, points or score.
#[derive(Clone, Debug, PartialEq)]
pub struct TargetReading {
    /// Whose figure it is, as in “Warden” or “Snap Cabin against Warden”.
    pub label: String,
    /// The hero, the encounter or the card whose strength moves it.
    pub entry: Option<Path>,
    pub party: Option<usize>,
    pub estimate: Estimate,
}

/// A target, and how a study has found it.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub target: Target,
    pub verdict: Verdict,
    /// From the one that is furthest outside the range, or nearest to its edge.
    pub readings: Vec<TargetReading>,
}

impl Judgement {
    /// Words a reading, as in “44.1% ± 2.0”.
    pub fn figure(&self, reading: &TargetReading) -> String {
        match self.target.figure {
            TargetFigure::Score => Measure::Score.figure(reading.estimate),
            _ if self.target.is_share() => Measure::WinRate.figure(reading.estimate.scaled(0.01)),
            _ => signed(reading.estimate, 1),
        }
    }

    /// Words the worst reading, as in “for Warden, the win rate is 29.1% ± 2.0, and should be 35 to 55%.”
    pub fn complaint(&self) -> Option<String> {
        let (target, worst) = (&self.target, self.readings.first()?);
        let noun = match target.figure {
            TargetFigure::WinRate => "the win rate".into(),
            TargetFigure::Score => "the score".into(),
            TargetFigure::Gap => "the gap".into(),
            TargetFigure::Alive => format!("the share of runs alive after floor {}", target.floor),
            TargetFigure::EndsTheRun => "the share of its fights that end the run".into(),
            TargetFigure::ShareOfDeaths => "the share of all deaths".into(),
            TargetFigure::Worth => "the worth".into(),
            TargetFigure::Stalls => "the share without end".into(),
        };
        Some(format!("for {}, {noun} is {}, and should be {}.", worst.label, self.figure(worst), target.limits()))
    }

    /// How far a value lies outside the range. Inside, it is below 0.
    pub fn excess(&self, value: f64) -> f64 {
        let [least, most] = self.target.range();
        (least - value).max(value - most)
    }

    /// Whether an interval reaches into the range.
    pub fn admits(&self, estimate: Estimate) -> bool {
        let [least, most] = self.target.range();
        estimate.high >= least && estimate.low <= most
    }
}

pub(crate) fn judge(results: &Results, effects: &Effects) -> Vec<Judgement> {
    let read = |target, confidence| Reader { results, effects, target, confidence }.readings();
    let usual: Vec<_> = results.targets.iter().map(|target| read(target, Confidence::USUAL)).collect();
    let strict = Confidence::among(usual.iter().flatten().map(Vec::len).sum());
    let judgement = |(target, readings): (&Target, Option<Vec<TargetReading>>)| {
        let mut it = Judgement { target: target.clone(), verdict: Verdict::NotPlayed, readings: Vec::new() };
        let Some(mut readings) = readings else { return it };
        readings.sort_by(|one, other| it.excess(other.estimate.value).total_cmp(&it.excess(one.estimate.value)));
        let strict = Reader { results, effects, target, confidence: strict }.readings().unwrap_or_default();
        it.verdict = match readings.first() {
            None => Verdict::Unmeasured,
            Some(worst) if it.excess(worst.estimate.value) <= 0.0 => Verdict::Met,
            _ if strict.iter().all(|reading| it.admits(reading.estimate)) => Verdict::Unclear,
            _ => Verdict::Broken,
        };
        // What breaks it comes first, although a figure with few runs behind it may lie further out.
        let breaks =
            |own: &TargetReading| strict.iter().any(|same| same.label == own.label && !it.admits(same.estimate));
        readings.sort_by_cached_key(|reading| !breaks(reading));
        Judgement { readings, ..it }
    };
    results.targets.iter().zip(usual).map(judgement).collect()
}

struct Reader<'a> {
    results: &'a Results,
    effects: &'a Effects,
    target: &'a Target,
    confidence: Confidence,
}

impl Reader<'_> {
    /// `None` if nothing that the target is about has been played.
    fn readings(&self) -> Option<Vec<TargetReading>> {
        let (results, target) = (self.results, self.target);
        let is_about =
            |party: &usize| target.hero.as_ref().is_none_or(|hero| results.parties[*party] == [hero.clone()]);
        let parties: Vec<_> = (0..results.parties.len()).filter(is_about).collect();
        if parties.is_empty() || !results.is_whole_game && !target.id.is_empty() {
            return None;
        }
        let of_each_party = |figure: &dyn Fn(&Summary) -> Estimate| {
            let reading = |&party| Some(self.of_party(party, figure(results.summary(party, target.player)?)));
            parties.iter().filter_map(reading).collect()
        };
        Some(match target.figure {
            TargetFigure::WinRate => of_each_party(&|it| it.share_won(self.confidence).scaled(100.0)),
            TargetFigure::Score => of_each_party(&|it| it.score(self.confidence)),
            TargetFigure::Alive => {
                of_each_party(&|it| it.share_alive(ProgressAxis::Floors, target.floor, self.confidence).scaled(100.0))
            }
            TargetFigure::Gap if parties.len() < 2 => return None,
            TargetFigure::Gap => gaps(results, target.player, self.confidence),
            TargetFigure::EndsTheRun | TargetFigure::ShareOfDeaths => {
                parties.iter().flat_map(|party| self.of_fights(*party)).collect()
            }
            TargetFigure::Worth => self.of_cards()?,
            TargetFigure::Stalls => self.of_stalls().into_iter().collect(),
        })
    }

    fn of_party(&self, party: usize, estimate: Estimate) -> TargetReading {
        let entry = self.results.hero(party).map(Entry::path);
        TargetReading { label: self.results.party_name(party), entry, party: Some(party), estimate }
    }

    fn of_fights(&self, party: usize) -> impl Iterator<Item = TargetReading> {
        let is_about = |entry: &&Entry| match &self.target.about {
            Some(id) => entry.id == *id,
            None => entry.listed.as_ref().is_some_and(|(_, tier)| tier == "boss"),
        };
        self.results.catalogue.section(Section::Encounters).filter(is_about).filter_map(move |entry| {
            let summary = self.results.summary(party, Skill::Regular)?;
            let fights = self.results.counts.fights.get(&(entry.base, party))?;
            let share = match self.target.figure {
                TargetFigure::EndsTheRun => fights.deadliness(self.confidence),
                _ if summary.losses == 0 => return None,
                _ => fights.share_of(summary.losses, summary.losses_by_rating(), self.confidence),
            };
            let label = format!("{} against {}", entry.name, self.results.party_name(party));
            Some(TargetReading { label, entry: Some(entry.path()), party: Some(party), estimate: share.scaled(100.0) })
        })
    }

    fn of_cards(&self) -> Option<Vec<TargetReading>> {
        let is_about =
            |entry: &&Entry| self.target.about.as_ref().map_or(entry.access == Access::Drawn, |id| entry.id == *id);
        let is_open =
            |entry: &&Entry| (0..self.results.parties.len()).any(|party| self.results.is_open_to(entry, party));
        let cards: Vec<_> = self.results.catalogue.section(Section::Cards).filter(is_about).filter(is_open).collect();
        let reading = |entry: &&Entry| {
            let worth = [Subject::Gain, Subject::Starting].iter().find_map(|it| self.effects.worth(it(entry.base)))?;
            let estimate = worth.estimate(self.confidence).scaled(self.results.measure.scale());
            Some(TargetReading { label: entry.name.clone(), entry: Some(entry.path()), party: None, estimate })
        };
        (!cards.is_empty()).then(|| cards.iter().filter_map(reading).collect())
    }

    fn of_stalls(&self) -> Option<TargetReading> {
        let counts = &self.results.counts;
        let runs = counts.experiments.values().fold(self.results.runs(), |runs, more| runs.saturating_add(more.count));
        let endless = counts.loops.values().fold(0_u64, |sum, seen| sum.saturating_add(seen.runs)).min(runs);
        let estimate = Estimate::of_share(endless, runs, &Default::default(), self.confidence).scaled(100.0);
        let label = format!("all runs ({} of {})", grouped(endless), grouped(runs));
        (runs > 0).then_some(TargetReading { label, entry: None, party: None, estimate })
    }
}

/// For each two parties, how many points the first one's win rate is above the second one's. Its entry is the weaker.
pub(crate) fn gaps(results: &Results, player: Skill, confidence: Confidence) -> Vec<TargetReading> {
    let rate = |party| Some(Uncertain::of(results.summary(party, player)?.share_won(Confidence::USUAL)));
    let gap = |(one, other)| {
        let estimate = rate(one)?.minus(rate(other)?).scaled(100.0).estimate(confidence);
        let weaker = if estimate.value < 0.0 { one } else { other };
        let label = format!("{} against {}", results.party_name(one), results.party_name(other));
        Some(TargetReading { label, entry: results.hero(weaker).map(Entry::path), party: Some(weaker), estimate })
    };
    let parties = results.parties.len();
    (0..parties).flat_map(|one| (one + 1..parties).map(move |other| (one, other))).filter_map(gap).collect()
}

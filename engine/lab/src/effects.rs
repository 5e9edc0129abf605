//! The differences that entries make, estimated from a study's counts.
//!
//! Cards, relics, items, upgrades and options are compared by the experiments' lots, and mutations by where chance put
//! them. Each effect has a strict interval too, which allows for how many of its kind were estimated.

use std::collections::{BTreeMap, HashMap};
use std::mem::{Discriminant, discriminant};

use roguewright_engine::internal::sim::EntryNumber;

use crate::clusters::Subtotal;
use crate::count_map::Join;
use crate::smoothing::smoothed;
use crate::statistics::{Confidence, Contrast, Estimate, Moments, Uncertain};
use crate::study::{PARTS, Results, Stratum, Subject};
use crate::summary::Measure;

/// Outside these win rates, even a strong card changes next to nothing.
const INFORMATIVE_WIN_RATES: std::ops::RangeInclusive<f64> = 0.03..=0.97;

/// A difference that something makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    /// The interval that holds the truth 95 times in 100.
    pub usual: Estimate,
    /// A wider interval: it and all the others of its kind hold the truth at once, 95 times in 100.
    pub strict: Estimate,
}

impl Effect {
    pub(crate) fn among(comparisons: usize, estimate: impl Fn(Confidence) -> Option<Estimate>) -> Option<Self> {
        Some(Self { usual: estimate(Confidence::USUAL)?, strict: estimate(Confidence::among(comparisons))? })
    }

    #[must_use]
    pub(crate) fn scaled(self, by: f64) -> Self {
        Self { usual: self.usual.scaled(by), strict: self.strict.scaled(by) }
    }

    /// Whether it is an increase. `None` unless that is clear.
    pub fn is_increase(self) -> Option<bool> {
        self.strict.is_clear().then_some(self.usual.value > 0.0)
    }
}

/// What two cards or relics do together.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PairEffect {
    pub members: [EntryNumber; 2],
    /// In how many lots the heroes held one and were offered the other.
    pub lots: u64,
    /// What either adds to the other.
    pub worth: Effect,
    /// How much more that is than it adds without the other.
    pub synergy: Effect,
}

/// The estimated effects of all the entries of one study, on the share of runs that are won or on the score.
pub(crate) struct Effects {
    /// `None` for a subject with too few lots.
    by_lots: BTreeMap<Subject, Option<Uncertain>>,
    /// Those of them that the ratings' forecasts have sharpened.
    smoothed: BTreeMap<Subject, Uncertain>,
    /// The strict confidence for each kind of subject.
    confidences: HashMap<Discriminant<Subject>, Confidence>,
    pub pairs: Vec<PairEffect>,
    /// The effect of each on the health that is lost.
    pub of_mutations: BTreeMap<EntryNumber, Option<Effect>>,
    /// A hundredth of the runs, or of the mean score. `None` if nearly all experiments end alike.
    pub point: Option<f64>,
}

type Strata = BTreeMap<Stratum, [Moments; 2]>;

fn contrast(strata: &Strata) -> Option<Contrast> {
    Contrast::of(&strata.values().cloned().collect::<Vec<_>>())
}

impl Effects {
    pub fn of(results: &Results) -> Self {
        let counts = &results.counts;
        let mut subjects = BTreeMap::<Subject, Strata>::new();
        for ((subject, stratum), sides) in counts.lots.iter() {
            subjects.entry(*subject).or_default().insert(*stratum, sides.clone());
        }
        let mut all = Moments::default();
        counts.experiments.values().for_each(|results| all.join(results.clone()));
        for (&(entry, party, act), sides) in counts.arms.iter() {
            subjects.entry(Subject::Gain(entry)).or_default().insert(Stratum { party, chance: 50, act }, sides.clone());
            sides.iter().for_each(|side| all.join(side.clone()));
        }
        let unit = if counts.arms.is_empty() { 1.0 / PARTS } else { 1.0 };
        let contrasts: BTreeMap<_, _> = subjects.iter().map(|(subject, strata)| (*subject, contrast(strata))).collect();
        let gains = contrasts.iter().filter(|(subject, _)| matches!(subject, Subject::Gain(_)));
        let moderate = Contrast::moderator(gains.filter_map(|(_, contrast)| *contrast));
        let figure = |contrast: Contrast| moderate(contrast).scaled(unit);
        let mut sizes = HashMap::<_, usize>::new();
        subjects.keys().for_each(|subject| *sizes.entry(discriminant(subject)).or_default() += 1);
        let point = match results.measure {
            Measure::WinRate => INFORMATIVE_WIN_RATES.contains(&all.mean()).then_some(0.01),
            Measure::Score => Some(all.mean().abs() / 100.0).filter(|point| *point > 0.0),
        };
        let by_lots = contrasts.iter().map(|(subject, contrast)| (*subject, contrast.map(figure))).collect();
        Self {
            smoothed: smooth(results, &by_lots),
            by_lots,
            confidences: sizes.into_iter().map(|(kind, size)| (kind, Confidence::among(size))).collect(),
            pairs: pairs(results, &subjects, figure),
            of_mutations: mutations(results),
            point,
        }
    }

    pub fn worth(&self, subject: Subject) -> Option<Uncertain> {
        self.smoothed.get(&subject).copied().or_else(|| self.by_lots(subject))
    }

    /// The worth as the lots alone have it.
    pub fn by_lots(&self, subject: Subject) -> Option<Uncertain> {
        *self.by_lots.get(&subject)?
    }

    pub fn effect(&self, subject: Subject) -> Option<Effect> {
        let (worth, strict) = (self.worth(subject)?, self.confidences.get(&discriminant(&subject))?);
        Some(Effect { usual: worth.estimate(Confidence::USUAL), strict: worth.estimate(*strict) })
    }

    /// All that any lot has decided on.
    pub fn subjects(&self) -> impl Iterator<Item = Subject> {
        self.by_lots.keys().copied()
    }
}

/// Cards, relics and upgrades are each smoothed among themselves.
fn smooth(results: &Results, by_lots: &BTreeMap<Subject, Option<Uncertain>>) -> BTreeMap<Subject, Uncertain> {
    let mut families = BTreeMap::<_, (Vec<_>, Vec<_>)>::new();
    for (subject, Subtotal(weight, sum)) in results.counts.forecasts.iter() {
        let family = match *subject {
            Subject::Gain(entry) => Some(&results.catalogue[entry].section_id),
            Subject::Upgrade(_) => None,
            _ => continue,
        };
        if let Some(Some(figure)) = by_lots.get(subject) {
            let (subjects, figures) = families.entry(family).or_default();
            subjects.push(*subject);
            figures.push((*figure, *sum as f64 / (*weight).max(1) as f64));
        }
    }
    families.into_values().flat_map(|(subjects, figures)| subjects.into_iter().zip(smoothed(&figures))).collect()
}

fn pairs(
    results: &Results,
    subjects: &BTreeMap<Subject, Strata>,
    figure: impl Fn(Contrast) -> Uncertain,
) -> Vec<PairEffect> {
    /// With fewer lots than this on either side, a pair would lead the table by luck.
    const FEWEST: u64 = 30;
    let mut found = BTreeMap::<_, (u64, Uncertain, Uncertain)>::new();
    for (subject, beside) in subjects {
        let Subject::Beside([held, gained]) = *subject else { continue };
        let mut alone = subjects.get(&Subject::Gain(gained)).cloned().unwrap_or_default();
        for (stratum, sides) in &mut alone {
            let Some(some) = beside.get(stratum) else { continue };
            *sides = [0, 1].map(|side| sides[side].without(&some[side]));
        }
        let lots = [0, 1].map(|side| beside.values().fold(0_u64, |sum, sides| sum.saturating_add(sides[side].count)));
        let both = contrast(beside).zip(contrast(&alone)).filter(|_| lots.iter().all(|lots| *lots >= FEWEST));
        let Some((worth, usual)) = both.map(|(beside, alone)| (figure(beside), figure(alone))) else { continue };
        let own = (lots[0].saturating_add(lots[1]), worth, worth.minus(usual));
        let pool = |other: &mut (u64, Uncertain, Uncertain)| {
            *other = (other.0.saturating_add(own.0), other.1.pooled(own.1), other.2.pooled(own.2));
        };
        found.entry([held.min(gained), held.max(gained)]).and_modify(pool).or_insert(own);
    }
    // The pairs that several learners believe in were singled out by other fights than these. So they are a small family
    // of their own, and each of the two families gets half of the risk.
    let most = results.counts.experiments.values().map(|experiments| experiments.count).max().unwrap_or_default();
    let is_believed = |members: &[EntryNumber; 2]| results.counts.beliefs.get(members).is_some_and(|it| *it > most / 8);
    let believed = found.keys().filter(|members| is_believed(members)).count();
    let [doubted, believed] = [found.len(), believed].map(|family| Confidence::among(2 * family));
    let pair = |(members, (lots, worth, synergy))| {
        let strict = if is_believed(&members) { believed } else { doubted };
        let effect = |it: Uncertain| Effect { usual: it.estimate(Confidence::USUAL), strict: it.estimate(strict) };
        PairEffect { members, lots, worth: effect(worth), synergy: effect(synergy) }
    };
    found.into_iter().map(pair).collect()
}

fn mutations(results: &Results) -> BTreeMap<EntryNumber, Option<Effect>> {
    let exposures = &results.counts.exposures;
    let mut mutations = BTreeMap::<_, Vec<_>>::new();
    for (&(mutation, stratum), with) in exposures.iter() {
        if let Some((mutation, all)) = mutation.zip(exposures.get(&(None, stratum))) {
            mutations.entry(mutation).or_default().push([all.without(with), with.clone()]);
        }
    }
    let effect = |strata: &[_]| Effect::among(mutations.len(), |it| Some(Contrast::of(strata)?.estimate(it)));
    mutations.iter().map(|(entry, strata)| (*entry, effect(strata))).collect()
}

//! Trying numbers at many values: one all along its range (a sweep), or several in search of values that meet some
//! targets (a tuning).
//!
//! Tuned values are always confirmed on seeds and ratings that had no part in choosing them. The game is never changed.

mod model;
mod telling;

use model::{Aim, Model, Sample};
use roguewright_engine::internal::document::{Json, Path};
use roguewright_engine::internal::sim::TargetFigure;
use roguewright_engine::{Game, Number};

use crate::effects::Effects;
use crate::error::LabError;
use crate::seeds;
use crate::series::Series;
use crate::simulate::simulate;
use crate::study::{Plan, Players, Study};
use crate::summary::Summary;
use crate::target::Target;
use crate::tunable::{TunableNumber, float, game_with};
use crate::verdicts::{self, Judgement, Verdict};
use crate::version::Version;
use crate::wording::listed;
use crate::workers::WorkerPool;

/// How many sets of values a tuning tries after the ends of the ranges.
const MOST_TRIES: usize = 7;
/// How many it tries to confirm before it gives up.
const MOST_CONFIRMATIONS: u32 = 3;
/// The search ends where no figure misses its aim by more than this share of its margin.
const NEAR_ENOUGH: f64 = 0.25;

/// A number, and the values between which it is tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RangedNumber {
    pub number: TunableNumber,
    pub range: [Number; 2],
}

impl RangedNumber {
    pub fn usual(number: TunableNumber) -> Self {
        Self { range: number.usual_range(), number }
    }

    /// Where a value lies in the range, from 0 to 1.
    fn place(&self, value: Number) -> f64 {
        let [from, to] = self.range.map(float);
        if from == to { 0.0 } else { ((float(value) - from) / (to - from)).clamp(0.0, 1.0) }
    }

    fn value(&self, place: f64) -> Number {
        let [from, to] = self.range.map(float);
        let is_present = place == self.place(self.number.value) && 0.0 < place && place < 1.0;
        if is_present { self.number.value } else { self.number.nearest(from + place * (to - from)) }
    }
}

/// How things go with each number at one value.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub values: Vec<Number>,
    /// One for each party.
    pub summaries: Vec<Summary>,
    /// Empty in a sweep.
    pub targets: Vec<Judgement>,
}

impl Reading {
    /// Whether the interval of every figure reaches into its range.
    fn is_on_target(&self) -> bool {
        self.targets
            .iter()
            .all(|it| it.verdict != Verdict::Unmeasured && it.readings.iter().all(|own| it.admits(own.estimate)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    /// The targets with the numbers as they were, or as near to that as their ranges allow.
    pub before: Vec<Judgement>,
    /// The values, on seeds and ratings that had no part in choosing them. The ratings are learnt in the tuned game.
    pub fresh: Reading,
    /// The search has found values that meet the targets.
    pub is_in_reach: bool,
    /// The fresh runs agree.
    pub is_confirmed: bool,
}

/// Some numbers, and the runs by which their values are judged. All values get the same seeds, and share their ratings
/// as far as they can.
#[derive(Clone, Debug)]
pub struct Tuner {
    pub version: Version,
    pub plan: Plan,
    pub numbers: Vec<RangedNumber>,
}

impl Tuner {
    /// How many runs each party plays at each value, unless the designer says otherwise.
    pub const USUAL_RUNS: u64 = 1000;
    /// The most numbers that are tuned at once.
    pub const MOST_NUMBERS: usize = 12;

    /// The most readings that a tuning makes: the start, the ends of each range, the tries, and the confirmations.
    pub fn most_readings(&self) -> usize {
        1 + 2 * self.numbers.len() + MOST_TRIES + MOST_CONFIRMATIONS as usize
    }

    /// The target that each party has this win rate in percent, or this score.
    pub fn exactly(&self, value: Number) -> Target {
        Target::exactly(self.plan.measure, self.plan.series.bot.skill().unwrap_or_default(), value)
    }

    /// What has to be set for the numbers to have these values.
    pub fn changes(&self, values: &[Number]) -> Vec<(Path, Option<Json>)> {
        let moved = self.numbers.iter().zip(values).filter(|(it, value)| it.number.value != **value);
        moved.map(|(it, value)| it.number.change(*value)).collect()
    }

    fn game_at(&self, values: &[Number]) -> Result<Game, LabError> {
        game_with(self.version.game(), self.changes(values)).map_err(|cause| {
            let moved = self.numbers.iter().zip(values).filter(|(it, value)| it.number.value != **value);
            let (names, values): (Vec<_>, Vec<_>) =
                moved.map(|(it, value)| (it.number.name(), value.to_string())).unzip();
            LabError::Refused(format!(
                "{} cannot be {}. {cause}",
                listed(names.into_iter()),
                listed(values.into_iter())
            ))
        })
    }

    /// Plays each of the values of the first number. `tell` gets each reading as it is made.
    pub async fn sweep(
        &self,
        values: &[Number],
        workers: &WorkerPool<'_>,
        mut tell: impl FnMut(Reading),
    ) -> Result<(), LabError> {
        let games = values.iter().map(|value| self.game_at(&[*value])).collect::<Result<Vec<_>, _>>()?;
        for (value, game) in values.iter().zip(games) {
            let (version, mut summaries) = (self.version.variant(game), Vec::new());
            for party in 0..self.plan.parties.len() {
                let setup = self.plan.setup(party, self.plan.series.setup.seed);
                summaries.push(simulate(&version, &Series { setup, ..self.plan.series.clone() }, workers).await?);
            }
            tell(Reading { values: vec![*value], summaries, targets: Vec::new() });
        }
        Ok(())
    }

    /// Studies some values, with no more players and experiments than the targets need. With an `attempt`, the study has
    /// seeds and ratings of its own, and so none of the luck that chose the values.
    async fn read(
        &self,
        values: Vec<Number>,
        targets: &[Target],
        attempt: Option<u32>,
        workers: &WorkerPool<'_>,
    ) -> Result<Reading, LabError> {
        let (game, mut plan) = (self.game_at(&values)?, self.plan.clone());
        let version = match attempt {
            Some(attempt) => {
                let Series { setup, runs, .. } = &mut plan.series;
                setup.seed = (0..=attempt).fold(setup.seed, |seed, _| seeds::block_after(seed, *runs));
                Version::held_out(game, attempt)
            }
            None => self.version.variant(game),
        };
        let needs_others = targets.iter().any(|target| target.player != plan.series.bot.skill().unwrap_or_default());
        plan.players = if needs_others { Players::Sampled } else { Players::One };
        let mut study = Study::new(&version, plan)?.with_targets(targets.into());
        if targets.iter().any(|target| target.figure == TargetFigure::Worth) {
            study = study.with_experiments();
        }
        study.conduct(workers).await?;
        let results = study.results();
        let mut targets = verdicts::judge(&results, &Effects::of(&results));
        targets.retain(|judgement| judgement.verdict != Verdict::NotPlayed);
        Ok(Reading { values, summaries: results.counts.summaries.values().cloned().collect(), targets })
    }

    fn values(&self, places: &[f64]) -> Vec<Number> {
        self.numbers.iter().zip(places).map(|(number, place)| number.value(*place)).collect()
    }

    /// A reading's figures in the order of those of the first. One that it lacks is taken to be as it was there.
    fn sample(&self, reading: &Reading, first: &[Judgement]) -> Sample {
        let figures = first.iter().flat_map(|judgement| {
            let own =
                reading.targets.iter().find(|own| own.target == judgement.target).map_or(&[][..], |own| &own.readings);
            judgement
                .readings
                .iter()
                .map(|then| own.iter().find(|now| now.label == then.label).unwrap_or(then).estimate.value)
        });
        let places = self.numbers.iter().zip(&reading.values).map(|(number, value)| number.place(*value));
        Sample { places: places.collect(), figures: figures.collect() }
    }

    /// Seeks values with which every figure of the targets is in its range, as near to the present ones as can be.
    /// `tell` gets each reading of the search.
    pub async fn tune(
        &self,
        targets: &[Target],
        workers: &WorkerPool<'_>,
        mut tell: impl FnMut(Reading),
    ) -> Result<Tuning, LabError> {
        let start: Vec<_> = self.numbers.iter().map(|it| it.place(it.number.value)).collect();
        let end = |number: usize, place: f64| {
            let mut places = start.clone();
            places[number] = place;
            self.values(&places)
        };
        (0..start.len())
            .flat_map(|number| [end(number, 0.0), end(number, 1.0)])
            .try_for_each(|it| self.game_at(&it).map(drop))?;
        let mut tried = Vec::<Reading>::new();
        // Returns the reading, and whether it is new.
        let mut try_out = async |values: Vec<Number>| {
            if let Some(known) = tried.iter().find(|known| known.values == values) {
                return Ok((known.clone(), false));
            }
            let reading = self.read(values, targets, None, workers).await?;
            tell(reading.clone());
            tried.push(reading.clone());
            Ok::<_, LabError>((reading, true))
        };
        let (first, _) = try_out(self.values(&start)).await?;
        let before = first.targets.clone();
        let aims = aims(&before)?;
        let mut ends = Vec::new();
        for number in 0..start.len() {
            let [(low, _), (high, _)] = [try_out(end(number, 0.0)).await?, try_out(end(number, 1.0)).await?];
            ends.push([low, high].map(|reading| self.sample(&reading, &before).figures));
        }
        let mut model = Model::new(aims, self.sample(&first, &before), ends);
        let snap = |number: usize, place: f64| self.numbers[number].place(self.numbers[number].value(place));
        let mut places = start.clone();
        for _ in 0..MOST_TRIES {
            places = model.best(places, snap);
            let (reading, is_new) = try_out(self.values(&places)).await?;
            let sample = self.sample(&reading, &before);
            let is_near = model.aims.iter().zip(&sample.figures).all(|(aim, figure)| aim.miss(*figure) < NEAR_ENOUGH);
            model.add(sample);
            if is_near || !is_new {
                break;
            }
        }
        let loss = |reading: &&Reading| {
            let sample = self.sample(reading, &before);
            model.loss(&sample.places, |index| sample.figures[index])
        };
        let best = tried.iter().min_by(|one, other| loss(one).total_cmp(&loss(other))).unwrap_or(&first);
        let (mut values, is_in_reach) = (best.values.clone(), best.is_on_target());

        // The search has used the ratings of the game as it is, and those of the tuned game may play better or worse.
        let mut attempt = 0;
        loop {
            let fresh = self.read(values, targets, Some(attempt), workers).await?;
            let is_confirmed = fresh.is_on_target();
            attempt += 1;
            if is_confirmed || !is_in_reach || attempt == MOST_CONFIRMATIONS {
                return Ok(Tuning { before, fresh, is_in_reach, is_confirmed });
            }
            let sample = self.sample(&fresh, &before);
            model.add_fresh(&sample);
            values = self.values(&model.best(sample.places, snap));
        }
    }
}

fn aims(judgements: &[Judgement]) -> Result<Vec<Aim>, LabError> {
    /// A figure that seems surer than this has only not varied yet.
    const LEAST_MARGIN: f64 = 0.5;
    let aims = judgements.iter().flat_map(|Judgement { target, readings, .. }| {
        let aim =
            |margin: f64| Aim { range: target.range(), margin: margin.max(LEAST_MARGIN), is_share: target.is_share() };
        readings.iter().map(move |reading| aim(reading.estimate.margin()))
    });
    let aims: Vec<_> = aims.collect();
    let refusal =
        "There is nothing to aim at: no target is about these runs. Add one under Targets, or give a win rate.";
    if aims.is_empty() { Err(LabError::Refused(refusal.into())) } else { Ok(aims) }
}

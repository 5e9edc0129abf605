//! Trying a number at many values: all along a range (a sweep), or in search of a win rate or a score (a tuning).
//!
//! A tuned value is always confirmed on seeds and ratings that had no part in choosing it. The game is never changed.

use roguewright_engine::Number;
use roguewright_engine::internal::document::{Path, Section};

use crate::count_map::Join;
use crate::error::LabError;
use crate::report::{Chart, Line, chart_page, line_colors, played_by};
use crate::seeds;
use crate::series::Series;
use crate::simulate::simulate;
use crate::statistics::Estimate;
use crate::study::Plan;
use crate::summary::{Measure, Summary};
use crate::tunable::{TunableNumber, float};
use crate::version::Version;
use crate::wording::party_name;
use crate::workers::WorkerPool;

/// How many values a tuning tries between the ends of its range.
const MOST_TRIES: usize = 7;
/// How many values a tuning tries to confirm before it gives up.
const MOST_CONFIRMATIONS: u32 = 3;
/// The search ends at a value that misses the target by less than this share of its own margin.
const NEAR_ENOUGH: f64 = 0.25;

/// How each party fares with a number at one value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub value: Number,
    pub summaries: Vec<Summary>,
}

impl Reading {
    /// The estimate for all parties together.
    pub fn estimate(&self, measure: Measure) -> Estimate {
        let mut all = Summary::default();
        for summary in &self.summaries {
            all.join(summary.clone());
        }
        all.estimate(measure)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    /// The result that was sought: a share of the runs, or a score.
    pub target: f64,
    pub value: Number,
    /// The result on seeds and ratings that had no part in choosing the value. The ratings are learnt in the tuned
    /// game.
    pub fresh: Estimate,
    /// The target lies between what the ends of the range give.
    pub is_in_reach: bool,
    /// The target is inside the fresh interval.
    pub is_confirmed: bool,
}

/// The points `[value, result]` that a search has tried, in the order of their values and joined by straight lines.
#[derive(Default)]
struct Curve(Vec<[f64; 2]>);

impl Curve {
    fn add(&mut self, value: f64, result: f64) {
        let place = self.0.partition_point(|[other, _]| *other < value);
        self.0.insert(place, [value, result]);
    }

    fn result_at(&self, value: f64) -> f64 {
        interpolate(self.0.iter().copied(), value).unwrap_or_default()
    }

    /// `None` if no two neighbours lie on either side of this result.
    fn value_for(&self, result: f64) -> Option<f64> {
        interpolate(self.0.iter().map(|&[value, result]| [result, value]), result)
    }
}

/// The y at this x, on the first line between two neighbouring points that spans it.
fn interpolate(points: impl Iterator<Item = [f64; 2]> + Clone, x: f64) -> Option<f64> {
    let mut lines = points.clone().zip(points.skip(1));
    let ([x0, y0], [x1, y1]) = lines.find(|([x0, _], [x1, _])| (x0 - x) * (x1 - x) <= 0.0)?;
    Some(if x0 == x1 { y0 } else { y0 + (y1 - y0) * (x - x0) / (x1 - x0) })
}

/// A number, and the runs by which each of its values is judged. All values get the same seeds, and share
/// their ratings as far as they can.
#[derive(Clone, Debug)]
pub struct Tuner {
    pub version: Version,
    pub plan: Plan,
    pub tunable: TunableNumber,
}

impl Tuner {
    /// The most readings that a tuning makes: the two ends, the tries, and the confirmations.
    pub const MOST_READINGS: usize = 2 + MOST_TRIES + MOST_CONFIRMATIONS as usize;

    pub fn measure(&self) -> Measure {
        self.plan.measure
    }

    fn version_at(&self, value: Number) -> Result<Version, LabError> {
        Ok(self.version.variant(self.tunable.game_with(self.version.game(), value)?))
    }

    async fn read(&self, value: Number, workers: &WorkerPool<'_>) -> Result<Reading, LabError> {
        self.play(value, &self.version_at(value)?, self.plan.series.setup.seed, workers).await
    }

    /// The result as a study would find it once the value is saved, with none of the luck that chose the value. Each
    /// `attempt` has seeds and ratings of its own.
    async fn read_afresh(&self, value: Number, attempt: u32, workers: &WorkerPool<'_>) -> Result<Estimate, LabError> {
        let version = Version::held_out(self.tunable.game_with(self.version.game(), value)?, attempt);
        let Series { setup, runs, .. } = &self.plan.series;
        let first_seed = (0..=attempt).fold(setup.seed, |seed, _| seeds::block_after(seed, *runs));
        Ok(self.play(value, &version, first_seed, workers).await?.estimate(self.measure()))
    }

    async fn play(
        &self,
        value: Number,
        version: &Version,
        first_seed: u64,
        workers: &WorkerPool<'_>,
    ) -> Result<Reading, LabError> {
        let series = |party| Series { setup: self.plan.setup(party, first_seed), ..self.plan.series.clone() };
        let mut summaries = Vec::new();
        for party in 0..self.plan.parties.len() {
            summaries.push(simulate(version, &series(party), workers).await?);
        }
        Ok(Reading { value, summaries })
    }

    /// Plays each of the values. `tell` gets each reading as it is made.
    pub async fn sweep(
        &self,
        values: &[Number],
        workers: &WorkerPool<'_>,
        mut tell: impl FnMut(Reading),
    ) -> Result<(), LabError> {
        values.iter().try_for_each(|value| self.version_at(*value).map(drop))?;
        for value in values {
            tell(self.read(*value, workers).await?);
        }
        Ok(())
    }

    /// Seeks the value in `range` that gives `target`, a share of the runs or a score. `tell` gets each reading.
    pub async fn tune(
        &self,
        target: f64,
        range: [Number; 2],
        workers: &WorkerPool<'_>,
        mut tell: impl FnMut(Reading),
    ) -> Result<Tuning, LabError> {
        let measure = self.measure();
        range.iter().try_for_each(|value| self.version_at(*value).map(drop))?;
        let mut curve = Curve::default();
        let mut try_out = async |value| {
            let reading = self.read(value, workers).await?;
            let estimate = reading.estimate(measure);
            curve.add(float(value), estimate.value);
            tell(reading);
            Ok::<_, LabError>((value, estimate.value - target, estimate.margin()))
        };
        let mut ends = [try_out(range[0]).await?, try_out(range[1]).await?];
        let is_in_reach = ends[0].1 * ends[1].1 <= 0.0;
        // The present value is tried first, since the designer knows it and will look for it on the chart.
        let mut present =
            Some(self.tunable.value).filter(|now| range[0].min(range[1]) < *now && *now < range[0].max(range[1]));
        let tries = if is_in_reach { MOST_TRIES } else { 0 };
        for _ in 0..tries {
            // Where a straight line says, but not so near an end that little would be learnt.
            let share = (ends[0].1 / (ends[0].1 - ends[1].1)).clamp(0.25, 0.75);
            let [from, to] = ends.map(|(value, ..)| float(value));
            let between = [share, 0.5].map(|share| self.tunable.nearest(from + share * (to - from)));
            let next =
                present.take().into_iter().chain(between).find(|next| ends.iter().all(|(value, ..)| value != next));
            let Some(next) = next.filter(|_| ends.iter().all(|(_, miss, margin)| miss.abs() > margin * NEAR_ENOUGH))
            else {
                break;
            };
            let tried = try_out(next).await?;
            ends[usize::from(tried.1 * ends[0].1 <= 0.0)] = tried;
        }
        let (mut value, ..) = ends[usize::from(ends[1].1.abs() < ends[0].1.abs())];

        // The search has used the ratings of the game as it is, and those of the tuned game may play better or worse.
        // What the fresh readings differ by, on average, corrects the curve for the next attempt.
        let mut attempt = 0;
        let mut differences = 0.0;
        loop {
            let fresh = self.read_afresh(value, attempt, workers).await?;
            let is_confirmed = (fresh.low..=fresh.high).contains(&target);
            attempt += 1;
            differences += fresh.value - curve.result_at(float(value));
            let corrected = curve.value_for(target - differences / f64::from(attempt));
            match corrected.filter(|_| !is_confirmed && is_in_reach && attempt < MOST_CONFIRMATIONS) {
                Some(corrected) => value = self.tunable.nearest(corrected),
                None => return Ok(Tuning { target, value, fresh, is_in_reach, is_confirmed }),
            }
        }
    }

    pub fn party_names(&self) -> Vec<String> {
        let name = |id: &String| {
            self.version.game().entries(Section::Heroes.id()).find(|(each, _)| each == id).map(|(_, name)| name)
        };
        self.plan.parties.iter().map(|party| party_name(party.iter().filter_map(name))).collect()
    }

    pub fn chart(&self, readings: &[Reading]) -> Chart {
        let measure = self.measure();
        let root = self.version.game().document().root();
        let color =
            |party: &Vec<String>| root.at(&Path::entry(Section::Heroes, party.first()?))?.get("look")?.text("color");
        let colors = line_colors(self.plan.parties.iter().map(color));
        let line = |(party, (name, color)): (usize, (String, String))| {
            let point = |it: &Reading| {
                Some((float(it.value), it.summaries.get(party)?.estimate(measure).scaled(measure.scale())))
            };
            let mut points: Vec<_> = readings.iter().filter_map(point).collect();
            points.sort_by(|one, other| one.0.total_cmp(&other.0));
            Line { name, color, points }
        };
        let lines = self.party_names().into_iter().zip(colors).enumerate().map(line).collect();
        Chart {
            title: format!("{}, by {}", measure.label(), self.tunable.name()),
            is_share: measure == Measure::WinRate,
            lines,
        }
    }

    /// A web page that needs no other file.
    pub fn to_html(&self, readings: &[Reading]) -> String {
        let Series { runs, bot, .. } = self.plan.series;
        let who = played_by(runs, bot, readings.iter().flat_map(|reading| &reading.summaries));
        let method = format!("Each point is {who}. The bands are 95% intervals.");
        chart_page(self.version.game().document().title(), &method, &self.chart(readings))
    }

    /// The words that follow the name of the number's entry, as in “health 240 → 205 brings Trickster to 35.1% ± 2.9
    /// …”.
    pub fn verdict(&self, tuning: &Tuning) -> String {
        let TunableNumber { label, value: old, .. } = &self.tunable;
        let names = self.party_names();
        let who = if let [only] = &names[..] { only } else { "all heroes together" };
        let caveat = match (tuning.is_confirmed, tuning.is_in_reach) {
            (true, _) => "",
            (false, true) => " That misses the target, though no value that was tried came nearer.",
            (false, false) => " The target is not reached within this range.",
        };
        let figure = self.measure().figure(tuning.fresh);
        let ratings = if self.version.is_rated_by(self.plan.series.bot) { " and ratings" } else { "" };
        format!("{label} {old} → {} brings {who} to {figure} on fresh seeds{ratings}.{caveat}", tuning.value)
    }
}

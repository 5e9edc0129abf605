//! Trying a number at many values: all along a range, or in search of a win rate.

use roguewright_engine::Number;
use roguewright_engine::internal::document::Path;

use crate::dial::float;
use crate::ledger::Join;
use crate::report::{chart_page, line_colors, party_name, played_by};
use crate::{
    Chart, Estimate, LabError, Line, Measure, Plan, Series, Summary, TunableNumber, Version, WorkerPool, panel,
    simulate,
};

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
    /// Of all parties together.
    pub fn estimate(&self, measure: Measure) -> Estimate {
        let mut all = Summary::default();
        self.summaries.iter().for_each(|summary| all.join(summary.clone()));
        all.estimate(measure)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    /// A share of the runs, or a score.
    pub target: f64,
    pub value: Number,
    /// On seeds and ratings that had no part in choosing the value. The ratings are learnt in the tuned game.
    pub fresh: Estimate,
    /// The target lies between what the ends of the range give.
    pub is_in_reach: bool,
    /// The target is inside the fresh interval.
    pub is_confirmed: bool,
}

/// What the values that a search has tried came to, joined by straight lines. The points are in the order of their values.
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
pub struct Bench {
    pub version: Version,
    pub plan: Plan,
    pub dial: TunableNumber,
}

impl Bench {
    /// In a tuning: the two ends, the tries, and the confirmations.
    pub const MOST_READINGS: usize = 2 + MOST_TRIES + MOST_CONFIRMATIONS as usize;

    pub fn measure(&self) -> Measure {
        self.plan.measure
    }

    fn version_at(&self, value: Number) -> Result<Version, LabError> {
        Ok(self.version.variant(self.dial.turned(self.version.game(), value)?))
    }

    async fn read(&self, value: Number, crew: &WorkerPool<'_>) -> Result<Reading, LabError> {
        self.play(value, &self.version_at(value)?, self.plan.series.setup.seed, crew).await
    }

    /// As a study of the game would find it once the value is saved, and with none of the luck that chose the value.
    /// Each `attempt` has seeds and ratings of its own.
    async fn read_afresh(&self, value: Number, attempt: u32, crew: &WorkerPool<'_>) -> Result<Estimate, LabError> {
        let version = Version::held_out(self.dial.turned(self.version.game(), value)?, attempt);
        let Series { setup, runs, .. } = &self.plan.series;
        let first_seed = (0..=attempt).fold(setup.seed, |seed, _| panel::block_after(seed, *runs));
        Ok(self.play(value, &version, first_seed, crew).await?.estimate(self.measure()))
    }

    async fn play(
        &self,
        value: Number,
        version: &Version,
        first_seed: u64,
        crew: &WorkerPool<'_>,
    ) -> Result<Reading, LabError> {
        let series = |party| Series { setup: self.plan.setup(party, first_seed), ..self.plan.series.clone() };
        let mut summaries = Vec::new();
        for party in 0..self.plan.parties.len() {
            summaries.push(simulate(version, &series(party), crew).await?);
        }
        Ok(Reading { value, summaries })
    }

    /// `tell` gets each reading as it is made.
    pub async fn sweep(
        &self,
        values: &[Number],
        crew: &WorkerPool<'_>,
        mut tell: impl FnMut(Reading),
    ) -> Result<(), LabError> {
        values.iter().try_for_each(|value| self.version_at(*value).map(drop))?;
        for value in values {
            tell(self.read(*value, crew).await?);
        }
        Ok(())
    }

    /// Seeks the value in `range` that gives `target`, a share of the runs or a score. `tell` gets each reading.
    pub async fn tune(
        &self,
        target: f64,
        range: [Number; 2],
        crew: &WorkerPool<'_>,
        mut tell: impl FnMut(Reading),
    ) -> Result<Tuning, LabError> {
        let measure = self.measure();
        range.iter().try_for_each(|value| self.version_at(*value).map(drop))?;
        let mut curve = Curve::default();
        let mut try_out = async |value| {
            let reading = self.read(value, crew).await?;
            let estimate = reading.estimate(measure);
            curve.add(float(value), estimate.value);
            tell(reading);
            Ok::<_, LabError>((value, estimate.value - target, estimate.margin()))
        };
        let mut ends = [try_out(range[0]).await?, try_out(range[1]).await?];
        let is_in_reach = ends[0].1 * ends[1].1 <= 0.0;
        // The present value is tried first, since the designer knows it and will look for it on the chart.
        let mut present =
            Some(self.dial.value).filter(|now| range[0].min(range[1]) < *now && *now < range[0].max(range[1]));
        for _ in (0..MOST_TRIES).filter(|_| is_in_reach) {
            // Where a straight line says, but not so near an end that little would be learnt.
            let share = (ends[0].1 / (ends[0].1 - ends[1].1)).clamp(0.25, 0.75);
            let [from, to] = ends.map(|(value, ..)| float(value));
            let between = [share, 0.5].map(|share| self.dial.nearest(from + share * (to - from)));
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
        let (mut attempt, mut differences) = (0, 0.0);
        loop {
            let fresh = self.read_afresh(value, attempt, crew).await?;
            let is_confirmed = (fresh.low..=fresh.high).contains(&target);
            attempt += 1;
            differences += fresh.value - curve.result_at(float(value));
            let corrected = curve.value_for(target - differences / f64::from(attempt));
            match corrected.filter(|_| !is_confirmed && is_in_reach && attempt < MOST_CONFIRMATIONS) {
                Some(corrected) => value = self.dial.nearest(corrected),
                None => return Ok(Tuning { target, value, fresh, is_in_reach, is_confirmed }),
            }
        }
    }

    pub fn party_names(&self) -> Vec<String> {
        let name =
            |id: &String| self.version.game().entries("heroes").find(|(each, _)| each == id).map(|(_, name)| name);
        self.plan.parties.iter().map(|party| party_name(party.iter().filter_map(name))).collect()
    }

    pub fn chart(&self, readings: &[Reading]) -> Chart {
        let (measure, root) = (self.measure(), self.version.game().document().root());
        let color = |party: &Vec<String>| root.at(&Path::entry("heroes", party.first()?))?.get("look")?.text("color");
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
            title: format!("{}, by {}", measure.label(), self.dial.name()),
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

    /// What follows the name of the dial's entry, as in “health 240 → 205 brings Trickster to 35.1% ± 2.9 …”.
    pub fn verdict(&self, tuning: &Tuning) -> String {
        let (TunableNumber { label, value: old, .. }, names) = (&self.dial, self.party_names());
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

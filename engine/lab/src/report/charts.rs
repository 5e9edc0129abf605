//! The charts of a report.

use super::Standing;
use crate::statistics::{Confidence, Estimate, Moments};
use crate::study::{FloorCounts, Results, TimeCounts};
use crate::summary::{ProgressAxis, STRETCH_SECONDS, Summary};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    pub title: String,
    /// Whether the heights are percentages.
    pub is_share: bool,
    /// The scale goes at least this high.
    pub top: f64,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub name: String,
    /// A CSS colour, as in `#d98a2b`.
    pub color: String,
    pub points: Vec<(f64, Estimate)>,
}

impl Chart {
    /// The chart for a spreadsheet: a header, and a row for each point.
    pub fn lines_of_text(&self) -> Vec<Vec<String>> {
        let row = |line: &Line, (at, height): &(f64, Estimate)| {
            vec![line.name.clone(), at.to_string(), format!("{:.2}", height.value), format!("{:.2}", height.margin())]
        };
        let rows = self.lines.iter().flat_map(|line| line.points.iter().map(move |point| row(line, point)));
        [["party", "value", "result", "result_margin"].map(String::from).into()].into_iter().chain(rows).collect()
    }
}

/// The red, green and blue of a colour such as `#d98a2b`.
fn channels(color: &str) -> Option<[f64; 3]> {
    let digits =
        color.strip_prefix('#').filter(|it| it.len() == 6 && it.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    let [_, channels @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(channels.map(f64::from))
}

/// The heroes' own colours, with others for those who have none, or one that is too dark or too like an earlier one.
pub(crate) fn line_colors<'a>(own: impl Iterator<Item = Option<&'a str>>) -> Vec<String> {
    const SPARE: [&str; 9] =
        ["#e8a33d", "#6fa8f5", "#4fbf8f", "#c98cf0", "#ee6d7b", "#e6e6e6", "#e3e34f", "#4fe0e8", "#a8765a"];
    /// As a distance between channels from 0 to 255.
    const DISTINCT: f64 = 95.0;
    const DARKEST: f64 = 110.0;
    own.fold(Vec::new(), |mut taken: Vec<String>, own| {
        let room = |color: &str| {
            let Some(own) = channels(color).filter(|own| own.iter().any(|channel| *channel >= DARKEST)) else {
                return 0.0;
            };
            let distance = |other: [f64; 3]| own.iter().zip(other).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt();
            taken.iter().filter_map(|other| channels(other)).map(distance).fold(DISTINCT, f64::min)
        };
        let best = own.into_iter().chain(SPARE).reduce(|best, next| if room(next) > room(best) { next } else { best });
        taken.extend(best.map(Into::into));
        taken
    })
}

/// The charts of the health that the heroes lose on each floor, and that they come to it with. For
/// real time, those of the health that they lose and of their level as time passes.
pub(super) fn health(results: &Results, standings: &[Standing]) -> Vec<Chart> {
    /// A floor that fewer runs reach than this is left out.
    const FEWEST: u64 = 10;
    let chart = |title: &str, top, of: fn(&FloorCounts) -> &Moments| {
        let line = |(party, standing): (usize, &Standing)| {
            let floors = results.counts.floors.range((party, 0)..=(party, u32::MAX));
            let points = floors.filter(|(_, counts)| of(counts).count >= FEWEST);
            let points = points
                .map(|((_, floor), counts)| (f64::from(*floor), of(counts).estimate(Confidence::USUAL).scaled(0.1)));
            Line { name: standing.name.clone(), color: standing.color.clone(), points: points.collect() }
        };
        Chart { title: title.into(), is_share: true, top, lines: standings.iter().enumerate().map(line).collect() }
    };
    let over_time = |title: &str, is_share, of: fn(&TimeCounts) -> &Moments| {
        let line = |(party, standing): (usize, &Standing)| {
            let stretches = results.counts.times.range((party, 0)..=(party, u32::MAX));
            let point = |((_, number), counts): (&(usize, u32), _)| {
                let height = of(counts).estimate(Confidence::USUAL).scaled(if is_share { 0.1 } else { 1.0 });
                (f64::from(number * TimeCounts::SECONDS) / 60.0, height)
            };
            let points = stretches.filter(|(_, counts)| of(counts).count >= FEWEST).map(point).collect();
            Line { name: standing.name.clone(), color: standing.color.clone(), points }
        };
        Chart { title: title.into(), is_share, top: 1.0, lines: standings.iter().enumerate().map(line).collect() }
    };
    let levels = over_time("Level, by minute", false, |counts| &counts.level);
    let has_levels = levels.lines.iter().flat_map(|line| &line.points).any(|(_, level)| level.value > 1.0);
    let charts = [
        chart("Health lost, by floor", 1.0, |counts| &counts.lost),
        chart("Health on arrival, by floor", 100.0, |counts| &counts.health),
        over_time("Health lost in half a minute, by minute", true, |counts| &counts.lost),
    ];
    let charts = charts.into_iter().chain(has_levels.then_some(levels));
    charts.filter(|chart| chart.lines.iter().any(|line| line.points.len() > 1)).collect()
}

/// The chart of the runs that are still alive: by floor, or by time in a real-time game of few floors.
pub(super) fn survival(standings: &[Standing]) -> Chart {
    const MOST_POINTS: u32 = 2000;
    /// A longer time is shown in minutes.
    const MOST_SECONDS: u32 = 180;
    /// Fewer floors than this make a poor chart.
    const FEW_FLOORS: u32 = 6;
    let last = |of: fn(&Summary) -> u32| standings.iter().map(|it| of(&it.summary)).max().unwrap_or_default();
    let floors = last(|summary| summary.last_floor.0);
    let stretches = last(|summary| summary.last_stretch.0);
    let is_by_time = floors < FEW_FLOORS && stretches > floors;
    let (steps, step, unit) = if !is_by_time {
        (floors.max(1), 1.0, "floor")
    } else if stretches <= MOST_SECONDS / STRETCH_SECONDS {
        (stretches, f64::from(STRETCH_SECONDS), "second")
    } else {
        (stretches, f64::from(STRETCH_SECONDS) / 60.0, "minute")
    };
    let line = |Standing { name, summary, color, .. }: &Standing| {
        let axis = if is_by_time { ProgressAxis::Stretches } else { ProgressAxis::Floors };
        let point =
            |place: u32| (f64::from(place) * step, summary.share_alive(axis, place, Confidence::USUAL).scaled(100.0));
        let places = (0..=steps).step_by(steps.div_ceil(MOST_POINTS).max(1) as usize).filter(|_| summary.runs > 0);
        Line { name: name.clone(), color: color.clone(), points: places.map(point).collect() }
    };
    let title = format!("Still alive, by {unit}");
    Chart { title, is_share: true, top: 100.0, lines: standings.iter().map(line).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heroes_whose_colours_are_alike_dark_or_no_colours_get_others() {
        let own = [Some("#f0803c"), Some("#e8903a"), Some("#101020"), Some("red\"><script>"), Some("#ffffff")];
        assert_eq!(line_colors(own.into_iter()), ["#f0803c", "#6fa8f5", "#4fbf8f", "#e6e6e6", "#e3e34f"]);
    }
}

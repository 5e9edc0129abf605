//! A sweep or a tuning as a designer reads it: a chart, a web page and a verdict.

use roguewright_engine::internal::document::{Path, Section};

use super::{Reading, Tuner, Tuning};
use crate::report::{Cell, Chart, Line, Row, Table, chart_page, line_colors, played_by};
use crate::series::Series;
use crate::statistics::Estimate;
use crate::summary::Measure;
use crate::tunable::float;
use crate::verdicts::Verdict;
use crate::wording::{listed, party_name};

impl Tuner {
    pub fn party_names(&self) -> Vec<String> {
        let name = |id: &String| {
            self.version.game().entries(Section::Heroes.id()).find(|(each, _)| each == id).map(|(_, name)| name)
        };
        self.plan.parties.iter().map(|party| party_name(party.iter().filter_map(name))).collect()
    }

    /// The parties' results by the value of the one number or, if there are several, in the order of the readings.
    pub fn chart(&self, readings: &[Reading]) -> Chart {
        let measure = self.plan.measure;
        let root = self.version.game().document().root();
        let color =
            |party: &Vec<String>| root.at(&Path::entry(Section::Heroes, party.first()?))?.get("look")?.text("color");
        let colors = line_colors(self.plan.parties.iter().map(color));
        let line = |(party, (name, color)): (usize, (String, String))| {
            let point = |(count, reading): (u32, &Reading)| {
                let at = if let [only] = reading.values[..] { float(only) } else { count.into() };
                Some((at, reading.summaries.get(party)?.estimate(measure).scaled(measure.scale())))
            };
            let mut points: Vec<_> = (1..).zip(readings).filter_map(point).collect();
            points.sort_by(|one, other| one.0.total_cmp(&other.0));
            Line { name, color, points }
        };
        let lines = self.party_names().into_iter().zip(colors).enumerate().map(line).collect();
        let axis = if let [only] = &self.numbers[..] { only.number.name() } else { "try".into() };
        Chart {
            title: format!("{}, by {axis}", measure.label()),
            is_share: measure == Measure::WinRate,
            top: measure.scale(),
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

    /// Each number that a tuning moves, as in “Barrow King: Health 240 → 205”.
    pub fn moves(&self, tuning: &Tuning) -> Vec<(Path, String)> {
        let moved =
            self.numbers.iter().map(|it| &it.number).zip(&tuning.fresh.values).filter(|(it, new)| it.value != **new);
        moved.map(|(it, new)| (it.path.clone(), format!("{} {} → {new}", it.name(), it.value))).collect()
    }

    /// What comes of those moves, as in “That brings Trickster to 35.1% ± 2.9 on fresh seeds and ratings.”
    pub fn verdict(&self, tuning: &Tuning) -> String {
        /// More figures than this are not listed in one sentence.
        const MOST_NAMED: usize = 4;
        let targets = &tuning.fresh.targets;
        let all =
            || targets.iter().flat_map(|judgement| judgement.readings.iter().map(move |reading| (judgement, reading)));
        let missed = || all().filter(|(judgement, reading)| !judgement.admits(reading.estimate));
        let ratings = if self.version.is_rated_by(self.plan.series.bot) { " and ratings" } else { "" };
        let named: Vec<_> =
            if all().count() <= MOST_NAMED { all().collect() } else { missed().take(MOST_NAMED).collect() };
        let figures = listed(named.iter().map(|(it, reading)| format!("{} to {}", reading.label, it.figure(reading))));
        let caveat = match (tuning.is_confirmed, tuning.is_in_reach) {
            (true, _) if targets.iter().any(|it| !it.target.id.is_empty() && it.verdict == Verdict::Unclear) => {
                " Some figures are still outside their ranges, though by less than chance can explain. More runs would tell."
            }
            (true, _) => "",
            (false, true) => " That misses the target, though no value that was tried came nearer.",
            (false, false) if self.numbers.len() > 1 => " The targets are not all reached within these ranges.",
            (false, false) if all().count() > 1 => " This one number does not bring them all there within this range.",
            (false, false) => " The target is not reached within this range.",
        };
        let subject = if self.moves(tuning).is_empty() { "Leaving it all as it is" } else { "That" };
        match &*figures {
            "" if tuning.is_confirmed => format!("{subject} breaks no target, on fresh seeds{ratings}.{caveat}"),
            "" => format!("{subject} leaves a target without a figure, on fresh seeds{ratings}."),
            _ => format!("{subject} brings {figures} on fresh seeds{ratings}.{caveat}"),
        }
    }
}

impl Tuning {
    /// Each figure of the game's own targets, before and after. `None` if the aim was a plain win rate or score.
    pub fn table(&self) -> Option<Table> {
        let columns = [
            ["name", "Target", ""],
            ["of", "For", ""],
            ["wanted", "Wanted", ""],
            ["before", "Before", ""],
            ["after", "After", "On fresh seeds and ratings."],
            ["verdict", "Verdict", "Unclear means outside the range, but by less than chance can explain."],
        ];
        let rows = self.fresh.targets.iter().filter(|it| !it.target.id.is_empty()).flat_map(|judgement| {
            let target = &judgement.target;
            let before = self.before.iter().filter(move |it| it.target == *target).flat_map(|it| &it.readings);
            judgement.readings.iter().map(move |after| {
                let before = before.clone().find(|it| it.label == after.label).map(|it| Cell::Uncertain(it.estimate));
                let verdict = match after.estimate {
                    Estimate { value, .. } if judgement.excess(value) <= 0.0 => Verdict::Met,
                    estimate if judgement.admits(estimate) => Verdict::Unclear,
                    _ => Verdict::Broken,
                };
                let words = [target.name.clone(), after.label.clone(), target.limits()].map(Cell::Text);
                let figures = [before.unwrap_or(Cell::Blank), Cell::Uncertain(after.estimate), Cell::Verdict(verdict)];
                Row {
                    entry: Some(Path::entry(Section::Targets, &target.id)),
                    replay_point: None,
                    cells: [words, figures].concat(),
                }
            })
        });
        Some(Table::new("tuning", "Targets", &columns, Some(5), rows.collect())).filter(|table| !table.rows.is_empty())
    }
}

//! A study's results as a designer reads them: standings, a chart, findings and tables.
//!
//! The studio, the command line and the HTML page all show one [`Report`]. It is made from the results alone, without
//! the game, so merged shards give the same report as one study does.

mod html;
mod json;
mod svg;
mod tables;

pub(crate) use html::chart_page;
pub use html::is_page;
use roguewright_engine::internal::document::{Path, Section};
pub use tables::{Cell, Column, Row, Table, is_figures};

use crate::bots::BotKind;
use crate::effects::{Effect, Effects};
use crate::findings::{self, Finding};
use crate::statistics::Estimate;
use crate::study::{ReplayPoint, Results};
use crate::summary::{Measure, ProgressAxis, STRETCH_SECONDS, Summary};
use crate::wording::counted;

/// A card or relic that is known to change the win rate by fewer points than this is called useless.
pub const USUAL_MARGIN: f64 = 3.0;

/// What has to be said of the figures in shards of the first format.
pub const ONE_RATING: &str =
    "These shards are from a release that played every run with one rating, so each ± leaves out that rating's luck.";

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub title: String,
    pub bot: BotKind,
    pub measure: Measure,
    pub runs: u64,
    /// Whether the results are from shards of the first format, whose runs all have the same ratings.
    has_one_rating: bool,
    /// In points: see [`USUAL_MARGIN`].
    pub margin: f64,
    pub standings: Vec<Standing>,
    pub survival: Chart,
    pub findings: Vec<Finding>,
    pub tables: Vec<Table>,
}

/// How one party fares.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub name: String,
    /// The entry of its first hero.
    pub hero: Option<Path>,
    pub color: Option<String>,
    pub summary: Summary,
    pub figure: Estimate,
    /// The change from the baseline, if there is one that this party can play.
    pub change: Option<Effect>,
}

impl Standing {
    fn of(results: &Results, party: usize) -> Self {
        let first = results.parties[party].first();
        let hero = results.catalogue.section(Section::Heroes).find(|hero| Some(&hero.id) == first);
        let summary = results.counts.summaries.get(&party).cloned().unwrap_or_default();
        let changes = &results.counts.changes;
        Self {
            name: results.party_name(party),
            hero: hero.map(|hero| hero.path()),
            color: hero.and_then(|hero| hero.color.clone()),
            figure: summary.estimate(results.measure),
            summary,
            change: changes.get(&party).and_then(|own| Effect::among(changes.len(), |it| own.difference(it))),
        }
    }

    /// What is worth knowing beside the figure.
    pub fn aside(&self, measure: Measure) -> String {
        let Summary { runs, wins, .. } = self.summary;
        match measure {
            Measure::Score if wins > 0 => format!("{:.0}% won", 100.0 * wins as f64 / runs.max(1) as f64),
            Measure::Score => "none won".into(),
            Measure::WinRate => format!("{:.1} floors a run", self.summary.mean_floors()),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    pub title: String,
    /// Whether the heights are percentages.
    pub is_share: bool,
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

impl Report {
    /// `margin` is in points: see [`USUAL_MARGIN`].
    pub fn of(results: &Results, margin: f64) -> Self {
        let standings: Vec<_> = (0..results.parties.len()).map(|party| Standing::of(results, party)).collect();
        let effects = Effects::of(results);
        let is_rated =
            results.bot != BotKind::Random && results.catalogue.section(Section::Encounters).next().is_some();
        Self {
            has_one_rating: is_rated && standings.iter().any(|it| it.summary.runs > 0 && it.summary.ratings() == 0),
            title: results.title.clone(),
            bot: results.bot,
            measure: results.measure,
            runs: results.runs(),
            margin,
            survival: survival(&standings),
            standings,
            findings: findings::find(results, &effects, margin),
            tables: tables::all(results, &effects),
        }
    }

    /// How the figures were found, as in “3,000 runs by the greedy bot, over 8 ratings. Each ± is a 95% interval.”
    pub fn method(&self) -> String {
        let who = played_by(self.runs, self.bot, self.standings.iter().map(|standing| &standing.summary));
        format!("{who}. {}", if self.has_one_rating { ONE_RATING } else { "Each ± is a 95% interval." })
    }

    /// The figures of one entry.
    pub fn rows_of<'a>(&'a self, entry: &'a Path) -> impl Iterator<Item = (&'a Table, &'a Row)> {
        let row = |table: &'a Table| Some((table, table.rows.iter().find(|row| row.entry.as_ref() == Some(entry))?));
        self.tables.iter().filter_map(row)
    }

    /// Names a run, as in “Warden, seed 14”.
    pub fn run_name(&self, replay_point: ReplayPoint) -> String {
        let party = self.standings.get(replay_point.party).map_or("", |standing| &standing.name);
        format!("{party}, seed {}{}", replay_point.seed, if replay_point.is_experiment { ", experiment" } else { "" })
    }
}

/// Says who played, as in “3,000 runs by the greedy bot, over 8 ratings”.
pub fn played_by<'a>(runs: u64, bot: BotKind, summaries: impl IntoIterator<Item = &'a Summary>) -> String {
    let ratings = summaries.into_iter().map(Summary::ratings).max().filter(|ratings| *ratings > 0);
    let spread = ratings.map(|ratings| format!(", over {}", counted(ratings as u64, "rating")));
    format!("{} by the {} bot{}", counted(runs, "run"), bot.id(), spread.unwrap_or_default())
}

/// The heroes' own colours, with others for those who have none or share one.
pub(crate) fn line_colors<'a>(own: impl Iterator<Item = Option<&'a str>>) -> Vec<String> {
    const SPARE: [&str; 6] = ["#e8a33d", "#6fa8f5", "#b98cf0", "#4fbf8f", "#ee7d8b", "#4fc3d0"];
    let is_plain = |color: &&str| color.strip_prefix('#').is_some_and(|it| it.bytes().all(|it| it.is_ascii_hexdigit()));
    own.fold(Vec::new(), |mut taken: Vec<String>, own| {
        let free = own.filter(is_plain).into_iter().chain(SPARE).find(|color| !taken.iter().any(|it| it == color));
        taken.push(free.unwrap_or(SPARE[taken.len() % SPARE.len()]).into());
        taken
    })
}

/// The chart of the runs that are still alive: by floor, or by time in a real-time game of few floors.
fn survival(standings: &[Standing]) -> Chart {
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
    let colors = line_colors(standings.iter().map(|standing| standing.color.as_deref()));
    let line = |(Standing { name, summary, .. }, color): (&Standing, String)| {
        let axis = if is_by_time { ProgressAxis::Stretches } else { ProgressAxis::Floors };
        let point = |place: u32| (f64::from(place) * step, summary.share_alive(axis, place).scaled(100.0));
        let places = (0..=steps).step_by(steps.div_ceil(MOST_POINTS).max(1) as usize).filter(|_| summary.runs > 0);
        Line { name: name.clone(), color, points: places.map(point).collect() }
    };
    let title = format!("Still alive, by {unit}");
    Chart { title, is_share: true, lines: standings.iter().zip(colors).map(line).collect() }
}

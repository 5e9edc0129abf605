//! A study's results as a designer reads them. The studio, the command line and the HTML report all show this.

mod effects;
mod html;
mod json;
mod svg;
mod tables;

pub(crate) use effects::Effects;
pub(crate) use html::chart_page;
pub use html::is_page;
use roguewright_engine::internal::document::Path;
pub use tables::{Cell, Column, Row, Table, is_figures};

use crate::statistics::Confidence;
use crate::summary::{Course, STRETCH_SECONDS};
use crate::{BotKind, Estimate, Finding, Measure, ReplayPoint, Results, Summary, findings};

/// In points: what is known to change the win rate by less than this is called useless.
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
    /// It is from shards of the first format, whose runs all have the same ratings.
    has_one_rating: bool,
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
    /// From the baseline, if there is one that this party can play.
    pub change: Option<Effect>,
}

impl Standing {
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

/// A difference that something makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    /// It holds the truth 95 times in 100.
    pub usual: Estimate,
    /// This and all the others of its kind hold the truth at once, 95 times in 100.
    pub strict: Estimate,
}

impl Effect {
    fn among(comparisons: usize, estimate: impl Fn(Confidence) -> Option<Estimate>) -> Option<Self> {
        Some(Self { usual: estimate(Confidence::USUAL)?, strict: estimate(Confidence::among(comparisons))? })
    }

    /// Whether it is an increase. `None` unless that is clear.
    pub fn is_increase(self) -> Option<bool> {
        self.strict.is_clear().then_some(self.usual.value > 0.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    pub title: String,
    /// Its heights are percentages.
    pub is_share: bool,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub name: String,
    /// As in `#d98a2b`.
    pub color: String,
    pub points: Vec<(f64, Estimate)>,
}

impl Chart {
    /// For a spreadsheet: a header, and a row for each point.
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
        let standings: Vec<_> = (0..results.parties.len()).map(|party| results.standing(party)).collect();
        let effects = Effects::of(results);
        let is_rated = results.bot != BotKind::Random && results.catalogue.section("encounters").next().is_some();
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

    /// As in “3,000 runs by the greedy bot, over 8 ratings. Each ± is a 95% interval.”
    pub fn method(&self) -> String {
        let who = played_by(self.runs, self.bot, self.standings.iter().map(|standing| &standing.summary));
        format!("{who}. {}", if self.has_one_rating { ONE_RATING } else { "Each ± is a 95% interval." })
    }

    /// The figures of one entry.
    pub fn rows_of<'a>(&'a self, entry: &'a Path) -> impl Iterator<Item = (&'a Table, &'a Row)> {
        let row = |table: &'a Table| Some((table, table.rows.iter().find(|row| row.entry.as_ref() == Some(entry))?));
        self.tables.iter().filter_map(row)
    }

    /// As in “Warden, seed 14”.
    pub fn run_name(&self, witness: ReplayPoint) -> String {
        let party = self.standings.get(witness.party).map_or("", |standing| &standing.name);
        format!("{party}, seed {}{}", witness.seed, if witness.is_experiment { ", experiment" } else { "" })
    }
}

impl Results {
    pub(crate) fn party_name(&self, party: usize) -> String {
        let name = |id: &String| self.catalogue.section("heroes").find(|hero| hero.id == *id).map(|hero| &*hero.name);
        party_name(self.parties.get(party).into_iter().flatten().filter_map(name))
    }

    fn standing(&self, party: usize) -> Standing {
        let first = self.parties[party].first();
        let hero = self.catalogue.section("heroes").find(|hero| Some(&hero.id) == first);
        let (summary, changes) = (self.counts.summaries.get(&party).cloned().unwrap_or_default(), &self.counts.changes);
        Standing {
            name: self.party_name(party),
            hero: hero.map(|hero| hero.path()),
            color: hero.and_then(|hero| hero.color.clone()),
            figure: summary.estimate(self.measure),
            summary,
            change: changes.get(&party).and_then(|own| Effect::among(changes.len(), |it| own.difference(it))),
        }
    }
}

/// As in “3,000 runs by the greedy bot, over 8 ratings”.
pub fn played_by<'a>(runs: u64, bot: BotKind, summaries: impl IntoIterator<Item = &'a Summary>) -> String {
    let ratings = summaries.into_iter().map(Summary::ratings).max().filter(|ratings| *ratings > 0);
    let spread = ratings.map(|ratings| format!(", over {}", counted(ratings as u64, "rating")));
    format!("{} by the {} bot{}", counted(runs, "run"), bot.id(), spread.unwrap_or_default())
}

pub(crate) fn party_name<'a>(heroes: impl Iterator<Item = &'a str>) -> String {
    Some(heroes.collect::<Vec<_>>().join(" and ")).filter(|name| !name.is_empty()).unwrap_or_else(|| "The party".into())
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

/// By floor, or by time in a game of few floors that is played in real time.
fn survival(standings: &[Standing]) -> Chart {
    const MOST_POINTS: u32 = 2000;
    let last = |of: fn(&Summary) -> u32| standings.iter().map(|it| of(&it.summary)).max().unwrap_or_default();
    let (floors, stretches) = (last(|summary| summary.last_floor.0), last(|summary| summary.last_stretch.0));
    let is_by_time = floors < 6 && stretches > floors;
    let (steps, step, unit) = match is_by_time {
        true if stretches <= 180 / STRETCH_SECONDS => (stretches, f64::from(STRETCH_SECONDS), "second"),
        true => (stretches, f64::from(STRETCH_SECONDS) / 60.0, "minute"),
        false => (floors.max(1), 1.0, "floor"),
    };
    let colors = line_colors(standings.iter().map(|standing| standing.color.as_deref()));
    let line = |(Standing { name, summary, .. }, color): (&Standing, String)| {
        let course = if is_by_time { Course::Stretches } else { Course::Floors };
        let point = |place: u32| (f64::from(place) * step, summary.share_alive(course, place).scaled(100.0));
        let places = (0..=steps).step_by(steps.div_ceil(MOST_POINTS).max(1) as usize).filter(|_| summary.runs > 0);
        Line { name: name.clone(), color, points: places.map(point).collect() }
    };
    let title = format!("Still alive, by {unit}");
    Chart { title, is_share: true, lines: standings.iter().zip(colors).map(line).collect() }
}

/// As in “12,000”.
pub fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// As in “1 run” and “12,000 runs”.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

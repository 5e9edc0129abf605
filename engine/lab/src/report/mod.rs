//! A study's results as a designer reads them: standings, charts, findings and tables.
//!
//! The studio, the command line and the HTML page all show one [`Report`]. It is made from the results alone, without
//! the game, so merged shards give the same report as one study does.

mod charts;
mod fight_tables;
mod html;
mod json;
mod svg;
mod table;
mod worth_tables;

pub(crate) use charts::line_colors;
pub use charts::{Chart, Line};
pub(crate) use html::chart_page;
pub use html::is_page;
use roguewright_engine::internal::document::{Path, Section};
pub use table::{Cell, Column, Row, Table, is_figures};

use crate::bots::BotKind;
use crate::effects::{Effect, Effects};
use crate::findings::{self, Finding};
use crate::statistics::{Estimate, Moments};
use crate::study::{ReplayPoint, Results};
use crate::summary::{Measure, Summary};
use crate::verdicts::{self, Judgement};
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
    /// Where health is lost along a run, in a game that has floors.
    pub health: Vec<Chart>,
    pub targets: Vec<Judgement>,
    pub findings: Vec<Finding>,
    pub tables: Vec<Table>,
}

/// How one party fares.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub name: String,
    /// The entry of its first hero.
    pub hero: Option<Path>,
    /// A CSS colour that no other party has.
    pub color: String,
    pub summary: Summary,
    pub figure: Estimate,
    /// The change from the baseline, if there is one that this party can play.
    pub change: Option<Effect>,
    /// From the novice to the expert, with the study's own player among them. Empty if only that one has played.
    pub players: Vec<PlayerStanding>,
}

/// How one player fares with one party.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayerStanding {
    pub bot: BotKind,
    pub runs: u64,
    pub figure: Estimate,
    pub change: Option<Effect>,
}

impl Standing {
    fn of(results: &Results, party: usize, color: String) -> Self {
        let counts = &results.counts;
        let summary = counts.summaries.get(&party).cloned().unwrap_or_default();
        let change = |changes: &Moments| Effect::among(counts.changes.len(), |it| changes.difference(it));
        let own_change = counts.changes.get(&party).and_then(change);
        let player = |bot: BotKind| {
            let summary = results.summary(party, bot.skill()?).filter(|_| !counts.players.is_empty())?;
            let change = counts.players.get(&(party, bot.skill()?)).map_or(own_change, |other| change(&other.changes));
            Some(PlayerStanding { bot, runs: summary.runs, figure: summary.estimate(results.measure), change })
        };
        Self {
            name: results.party_name(party),
            hero: results.hero(party).map(|hero| hero.path()),
            color,
            figure: summary.estimate(results.measure),
            summary,
            change: own_change,
            players: BotKind::ALL.into_iter().filter_map(player).collect(),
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

impl Report {
    /// `margin` is in points: see [`USUAL_MARGIN`].
    pub fn of(results: &Results, margin: f64) -> Self {
        let colors = line_colors((0..results.parties.len()).map(|party| results.hero(party)?.color.as_deref()));
        let standings: Vec<_> = (0..).zip(colors).map(|(party, color)| Standing::of(results, party, color)).collect();
        let effects = Effects::of(results);
        let targets = verdicts::judge(results, &effects);
        let tables = [worth_tables::all(results, &effects), fight_tables::all(results, &effects, &targets)].concat();
        let is_rated = results.bot.learns() && results.catalogue.section(Section::Encounters).next().is_some();
        Self {
            has_one_rating: is_rated && standings.iter().any(|it| it.summary.runs > 0 && it.summary.ratings() == 0),
            title: results.title.clone(),
            bot: results.bot,
            measure: results.measure,
            runs: results.runs(),
            margin,
            survival: charts::survival(&standings),
            health: charts::health(results, &standings),
            standings,
            findings: findings::find(results, &effects, &targets, margin),
            targets,
            tables: tables.into_iter().filter(|table| !table.rows.is_empty()).collect(),
        }
    }

    /// How the figures were found, as in “3,000 runs by the regular player, over 8 ratings. Each ± is a 95% interval.”
    pub fn method(&self) -> String {
        let who = played_by(self.runs, self.bot, self.standings.iter().map(|standing| &standing.summary));
        format!("{who}. {}", if self.has_one_rating { ONE_RATING } else { "Each ± is a 95% interval." })
    }

    /// The figures of one entry.
    pub fn rows_of<'a>(&'a self, entry: &'a Path) -> impl Iterator<Item = (&'a Table, &'a Row)> {
        let row = |table: &'a Table| Some((table, table.rows.iter().find(|row| row.entry.as_ref() == Some(entry))?));
        self.tables.iter().filter(|table| table.is_by_entry).filter_map(row)
    }

    /// Names a run, as in “Warden, seed 14”.
    pub fn run_name(&self, replay_point: ReplayPoint) -> String {
        let party = self.standings.get(replay_point.party).map_or("", |standing| &standing.name);
        let experiment =
            replay_point.is_experiment.then(|| format!(", experiment {}", u64::from(replay_point.experiment) + 1));
        format!("{party}, seed {}{}", replay_point.seed, experiment.unwrap_or_default())
    }
}

/// Says who played, as in “3,000 runs by the regular player, over 8 ratings”.
pub fn played_by<'a>(runs: u64, bot: BotKind, summaries: impl IntoIterator<Item = &'a Summary>) -> String {
    let ratings = summaries.into_iter().map(Summary::ratings).max().filter(|ratings| *ratings > 0);
    let spread = ratings.map(|ratings| format!(", over {}", counted(ratings as u64, "rating")));
    format!("{} by the {}{}", counted(runs, "run"), bot.title(), spread.unwrap_or_default())
}

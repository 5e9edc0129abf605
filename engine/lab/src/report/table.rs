//! A table of a report: its cells, how they read and sort, and the table as a spreadsheet has it.

use std::cmp::Ordering;
use std::fmt;

use roguewright_engine::internal::document::Path;
use roguewright_engine::view::TICKS_PER_SECOND;

use crate::effects::Effect;
use crate::statistics::{Confidence, Estimate, Moments};
use crate::study::{Entry, ReplayPoint};
use crate::summary::signed;
use crate::verdicts::Verdict;
use crate::wording::grouped;

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub id: &'static str,
    pub title: &'static str,
    /// The first column holds the rows' names.
    pub columns: Vec<Column>,
    /// The column by which the rows come, from the greatest down.
    pub order: Option<usize>,
    pub rows: Vec<Row>,
    /// Each row is all about its entry, and no entry has two.
    pub is_by_entry: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    pub id: &'static str,
    pub label: &'static str,
    pub help: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub entry: Option<Path>,
    /// A run in which the row's subject is seen.
    pub replay_point: Option<ReplayPoint>,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Blank,
    Text(String),
    Seed(u64),
    Count(u64),
    Whole(i64),
    Percent(f64),
    Mean(f64),
    Uncertain(Estimate),
    Gain(Effect),
    Cost(Effect),
    Verdict(Verdict),
}

impl Cell {
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Blank | Self::Text(_) | Self::Verdict(_) => None,
            Self::Seed(count) | Self::Count(count) => Some(*count as f64),
            Self::Whole(number) => Some(*number as f64),
            Self::Percent(value) | Self::Mean(value) => Some(*value),
            _ => self.estimate().map(|estimate| estimate.value),
        }
    }

    pub fn estimate(&self) -> Option<Estimate> {
        match self {
            Self::Uncertain(estimate) => Some(*estimate),
            Self::Gain(effect) | Self::Cost(effect) => Some(effect.usual),
            _ => None,
        }
    }

    /// Whether it is good for the heroes. `None` unless that is clear, allowing for the other rows.
    pub fn is_good(&self) -> Option<bool> {
        match self {
            Self::Gain(effect) => effect.is_increase(),
            Self::Cost(effect) => effect.is_increase().map(|is_dearer| !is_dearer),
            Self::Verdict(verdict @ (Verdict::Met | Verdict::Broken)) => Some(*verdict == Verdict::Met),
            _ => None,
        }
    }

    /// The order of cells in a sorted column. A blank is less than anything.
    pub fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Text(one), Self::Text(other)) => one.to_lowercase().cmp(&other.to_lowercase()),
            (Self::Verdict(one), Self::Verdict(other)) => other.cmp(one),
            (Self::Blank, _) | (_, Self::Blank) => (*self != Self::Blank).cmp(&(*other != Self::Blank)),
            _ => self.number().unwrap_or_default().total_cmp(&other.number().unwrap_or_default()),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Blank => "–".into(),
            Self::Text(text) => text.clone(),
            Self::Seed(seed) => seed.to_string(),
            Self::Count(count) => grouped(*count),
            Self::Whole(number) => format!("{}{}", if *number < 0 { "−" } else { "" }, grouped(number.unsigned_abs())),
            Self::Percent(value) if *value > 0.0 && *value < 9.95 => format!("{value:.1}%"),
            Self::Percent(value) => format!("{value:.0}%"),
            Self::Mean(value) => format!("{value:.1}"),
            Self::Uncertain(estimate) => format!("{:.1} ± {:.1}", estimate.value, estimate.margin()).replace('-', "−"),
            Self::Gain(effect) | Self::Cost(effect) => signed(effect.usual, 1),
            Self::Verdict(verdict) => verdict.label().into(),
        })
    }
}

impl Table {
    pub(crate) fn new(
        id: &'static str,
        title: &'static str,
        columns: &[[&'static str; 3]],
        order: Option<usize>,
        mut rows: Vec<Row>,
    ) -> Self {
        if let Some(by) = order {
            rows.sort_by(|one, other| other.cells[by].compare(&one.cells[by]));
        }
        let columns = columns.iter().map(|&[id, label, help]| Column { id, label, help }).collect();
        Self { id, title, columns, order, rows, is_by_entry: true }
    }

    /// The same table, in which a row only leads to its entry.
    pub(super) fn loose(self) -> Self {
        Self { is_by_entry: false, ..self }
    }

    /// The table for a spreadsheet: a header, and plain numbers, with each “±” in a column of its own.
    pub fn lines(&self) -> Vec<Vec<String>> {
        let has_margin = |column: usize| self.rows.iter().any(|row| row.cells[column].estimate().is_some());
        let has_margins: Vec<_> = (0..self.columns.len()).map(has_margin).collect();
        let has_ids = self.rows.iter().any(|row| row.entry.is_some());
        let line = |id: &str, cells: Vec<[String; 2]>| {
            let cells = cells
                .into_iter()
                .zip(&has_margins)
                .flat_map(|(pair, both)| pair.into_iter().take(1 + usize::from(*both)));
            has_ids.then(|| id.to_owned()).into_iter().chain(cells).collect()
        };
        let rounded = |number: f64| ((number * 100.0).round() / 100.0 + 0.0).to_string();
        let pair = |cell: &Cell| {
            let value = match cell {
                Cell::Text(_) | Cell::Seed(_) | Cell::Verdict(_) => cell.to_string(),
                _ => cell.number().map(rounded).unwrap_or_default(),
            };
            [value, cell.estimate().map(|estimate| rounded(estimate.margin())).unwrap_or_default()]
        };
        let header = self.columns.iter().map(|column| [column.id.into(), format!("{}_margin", column.id)]).collect();
        let row = |row: &Row| {
            line(row.entry.as_ref().and_then(Path::field).unwrap_or_default(), row.cells.iter().map(pair).collect())
        };
        [line("id", header)].into_iter().chain(self.rows.iter().map(row)).collect()
    }
}

/// The most columns that each kind of CSV file has, with a chart's last.
const HEADERS: [&str; 12] = [
    "id,name,offered,picked,plays_per_fight,damage_per_play,by_lots,by_lots_margin,effect,effect_margin",
    "id,name,plays_per_fight,damage_per_play,effect,effect_margin",
    "id,name,upgraded_by_lot,effect,effect_margin",
    "id,name,together,effect,effect_margin,synergy,synergy_margin",
    "id,name,party,share,result,result_margin",
    "id,name,wanted,worst,figure,figure_margin,verdict",
    "id,name,played,health_lost,health_lost_margin,ends_the_run,turns,share_of_deaths",
    "id,name,met,health_taken,health_taken_margin,runs_ended",
    "id,name,met,extra_health_lost,extra_health_lost_margin,runs_ended",
    "name,party,share,result,result_margin",
    "seed,party,result,ended_in,floors,score",
    "party,value,result,result_margin",
];
/// Every file of a kind has this many of the first columns.
const FIXED_COLUMNS: usize = 4;

/// Whether this is a CSV file of the lab's figures, to which no one has added a column.
pub fn is_figures(bytes: &[u8]) -> bool {
    let text = str::from_utf8(bytes).unwrap_or_default().trim_start_matches('\u{feff}');
    let found: Vec<_> = text.lines().next().unwrap_or_default().split(',').collect();
    HEADERS.iter().any(|header| {
        let known: Vec<_> = header.split(',').collect();
        found.starts_with(&known[..FIXED_COLUMNS]) && found.iter().all(|column| known.contains(column))
    })
}

pub(super) fn row(entry: &Entry, replay_point: Option<ReplayPoint>, cells: impl IntoIterator<Item = Cell>) -> Row {
    let cells = [Cell::Text(entry.name.clone())].into_iter().chain(cells).collect();
    Row { entry: Some(entry.path()), replay_point, cells }
}

pub(super) fn mean(sum: f64, count: u64) -> Cell {
    if count == 0 { Cell::Blank } else { Cell::Mean(sum / count as f64) }
}

pub(super) fn percent(part: u64, whole: u64) -> Cell {
    if whole == 0 { Cell::Blank } else { Cell::Percent(100.0 * part as f64 / whole as f64) }
}

pub(super) const TIME_TO_KILL: [&str; 3] =
    ["time_to_kill", "Time to kill", "In a room, the seconds from an enemy's first wound to its fall."];

/// The mean of some ticks, in seconds.
pub(super) fn seconds(ticks: &Moments) -> Cell {
    match ticks.count {
        0 => Cell::Blank,
        _ => Cell::Uncertain(ticks.estimate(Confidence::USUAL).scaled(1.0 / f64::from(TICKS_PER_SECOND))),
    }
}

//! The tables of a report.

use std::cmp::Ordering;
use std::fmt;

use roguewright_engine::internal::document::{Path, Section};

use crate::effects::{Effect, Effects};
use crate::statistics::{Confidence, Estimate};
use crate::study::{Ending, Entry, FightCounts, ReplayPoint, Results};
use crate::summary::{Measure, signed};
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
}

impl Cell {
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Blank | Self::Text(_) => None,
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
            _ => None,
        }
    }

    /// The order of cells in a sorted column. A blank is less than anything.
    pub fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Text(one), Self::Text(other)) => one.to_lowercase().cmp(&other.to_lowercase()),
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
            Self::Uncertain(estimate) => format!("{:.1} ± {:.1}", estimate.value, estimate.margin()),
            Self::Gain(effect) | Self::Cost(effect) => signed(effect.usual, 1),
        })
    }
}

impl Table {
    fn new(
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
        Self { id, title, columns, order, rows }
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
                Cell::Text(_) | Cell::Seed(_) => cell.to_string(),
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
const HEADERS: [&str; 6] = [
    "id,name,offered,picked,plays_per_fight,damage_per_play,effect,effect_margin",
    "id,name,played,health_lost,health_lost_margin,ends_the_run,turns",
    "id,name,met,health_taken,health_taken_margin,runs_ended",
    "id,name,met,extra_health_lost,extra_health_lost_margin,runs_ended",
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

fn row(entry: &Entry, replay_point: Option<ReplayPoint>, cells: impl IntoIterator<Item = Cell>) -> Row {
    let cells = [Cell::Text(entry.name.clone())].into_iter().chain(cells).collect();
    Row { entry: Some(entry.path()), replay_point, cells }
}

fn mean(sum: f64, count: u64) -> Cell {
    if count == 0 { Cell::Blank } else { Cell::Mean(sum / count as f64) }
}

fn percent(part: u64, whole: u64) -> Cell {
    if whole == 0 { Cell::Blank } else { Cell::Percent(100.0 * part as f64 / whole as f64) }
}

/// The tables that have any rows.
pub(super) fn all(results: &Results, effects: &Effects) -> Vec<Table> {
    let tables = [
        cards_or_relics(results, effects, Section::Cards),
        cards_or_relics(results, effects, Section::Relics),
        locations(results, Section::Encounters),
        locations(results, Section::Rooms),
        enemies(results),
        mutations(results, effects),
        runs(results),
    ];
    tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
}

fn cards_or_relics(results: &Results, effects: &Effects, section: Section) -> Table {
    let counts = &results.counts;
    let scale = results.measure.scale();
    let is_cards = section == Section::Cards;
    let effect_label = if results.measure == Measure::Score { "Score with it" } else { "Win rate with it" };
    let columns = [
        ["name", if is_cards { "Card" } else { "Relic" }, ""],
        ["offered", "Offered", "How often rewards and shops offered it."],
        ["picked", "Picked", "The share of those offers that the bot took."],
        ["plays_per_fight", "Plays per fight", "In the fights in which the heroes had it."],
        ["damage_per_play", "Damage per play", "What it dealt to enemies itself, blocked or not."],
        [
            "effect",
            effect_label,
            "Runs that were given it by lot, against runs that were denied it. In colour where that is clear.",
        ],
    ];
    let is_shown = |column: &usize| (is_cards || !(3..5).contains(column)) && (results.has_experiments || *column != 5);
    let card_or_relic = |entry: &Entry| {
        let uses = counts.uses.get(&entry.base).cloned().unwrap_or_default();
        let effect = effects.of_cards_and_relics.get(&entry.base).copied().flatten();
        let effect = effect.map(|it| Effect { usual: it.usual.scaled(scale), strict: it.strict.scaled(scale) });
        let cells = [
            Cell::Count(uses.offers),
            percent(uses.picks, uses.offers),
            mean(uses.plays as f64, uses.fights),
            mean(uses.damage as f64, if uses.damage == 0 { 0 } else { uses.plays }),
            effect.map_or(Cell::Blank, Cell::Gain),
        ];
        let gift = || counts.gifts.get(&entry.base)?.iter().find_map(|first| first.0);
        row(entry, uses.first_pick.0.or_else(gift), (1..).zip(cells).filter(|(at, _)| is_shown(at)).map(|(_, it)| it))
    };
    // A hero's deck lies idle in a game that has no battles.
    let is_in_use = !is_cards || counts.uses.iter().any(|(_, uses)| uses.plays > 0);
    let rows = results.catalogue.section(section).filter(|entry| is_in_use && counts.met.contains_key(&entry.base));
    let rows = rows.map(card_or_relic);
    let columns: Vec<_> = (0..).zip(columns).filter(|(at, _)| is_shown(at)).map(|(_, column)| column).collect();
    let order = if results.has_experiments { columns.len() - 1 } else { 2 };
    Table::new(section.id(), if is_cards { "Cards" } else { "Relics" }, &columns, Some(order), rows.collect())
}

fn locations(results: &Results, section: Section) -> Table {
    let all = results.counts.fights.by(|(location, _)| Some(*location));
    let is_rooms = section == Section::Rooms;
    let columns = [
        ["name", if is_rooms { "Room" } else { "Encounter" }, ""],
        ["played", if is_rooms { "Entered" } else { "Fought" }, "By all parties together."],
        ["health_lost", "Health lost", "By the heroes each time, whatever they healed."],
        ["ends_the_run", "Ends the run", "The share of those times in which the run was lost there."],
        ["turns", "Turns", "How long it lasted."],
    ];
    let shown = if is_rooms { 4 } else { 5 };
    let location = |entry: &Entry| {
        let FightCounts { health_lost, turns, losses, first, first_loss, .. } = all.get(&entry.base)?;
        let times = health_lost.count;
        let cost = Cell::Uncertain(health_lost.estimate(Confidence::USUAL));
        let cells = [Cell::Count(times), cost, percent(*losses, times), mean(*turns as f64, times)];
        Some(row(entry, first_loss.0.or(first.0), cells.into_iter().take(shown - 1)))
    };
    let rows = results.catalogue.section(section).filter_map(location).collect();
    Table::new(section.id(), if is_rooms { "Rooms" } else { "Encounters" }, &columns[..shown], Some(2), rows)
}

const LAST_BLOWS: [&str; 3] =
    ["runs_ended", "Runs ended", "How many runs were lost to a blow by one, or to a status that it applied."];

fn enemies(results: &Results) -> Table {
    let columns = [
        ["name", "Enemy", ""],
        ["met", "Met", "How many came into play."],
        ["health_taken", "Health taken", "What each took from the heroes with its own blows."],
        LAST_BLOWS,
    ];
    let enemy = |entry: &Entry| {
        let enemies = results.counts.enemies.get(&entry.base)?;
        let harm = Cell::Uncertain(enemies.harm.estimate(Confidence::USUAL));
        Some(row(entry, enemies.first.0, [Cell::Count(enemies.harm.count), harm, Cell::Count(enemies.last_blows)]))
    };
    Table::new(
        Section::Enemies.id(),
        "Enemies",
        &columns,
        Some(2),
        results.catalogue.section(Section::Enemies).filter_map(enemy).collect(),
    )
}

fn mutations(results: &Results, effects: &Effects) -> Table {
    let help = "In an encounter that has it, against the same one without. In real time, to one enemy that has it.";
    let columns = [
        ["name", "Mutation", ""],
        ["met", "Met", "How many enemies came with it."],
        ["extra_health_lost", "Extra health lost", help],
        LAST_BLOWS,
    ];
    let mutation = |entry: &Entry| {
        let enemies = results.counts.enemies.get(&entry.base)?;
        let cost = effects.of_mutations.get(&entry.base).copied().flatten().map_or(Cell::Blank, Cell::Cost);
        Some(row(entry, enemies.first.0, [Cell::Count(enemies.harm.count), cost, Cell::Count(enemies.last_blows)]))
    };
    let rows = results.catalogue.section(Section::Mutations).filter_map(mutation).collect();
    Table::new(Section::Mutations.id(), "Mutations", &columns, Some(2), rows)
}

fn runs(results: &Results) -> Table {
    let columns = [
        ["seed", "Seed", "The first thousand runs are listed."],
        ["party", "Hero", ""],
        ["result", "Result", ""],
        ["ended_in", "Ended in", ""],
        ["floors", "Floors", ""],
        ["score", "Score", ""],
    ];
    let shown = if results.measure == Measure::Score { 6 } else { 5 };
    let names: Vec<_> = (0..results.parties.len()).map(|party| results.party_name(party)).collect();
    let run = |(&(seed, party), ending): (&(u64, usize), &Ending)| {
        let cells = [
            Cell::Seed(seed),
            Cell::Text(names.get(party).cloned().unwrap_or_default()),
            Cell::Text(ending.is_won.map_or("Stalled", |is_won| if is_won { "Won" } else { "Lost" }).into()),
            ending.place.map_or(Cell::Blank, |place| Cell::Text(results.catalogue[place].name.clone())),
            Cell::Count(ending.floors.into()),
            Cell::Whole(ending.score),
        ];
        Row {
            entry: None,
            replay_point: Some(ReplayPoint::of_run(party, seed)),
            cells: cells.into_iter().take(shown).collect(),
        }
    };
    Table::new("runs", "Runs", &columns[..shown], None, results.counts.endings.0.iter().map(run).collect())
}

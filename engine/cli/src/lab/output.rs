//! A study's report, in the terminal and in files.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use roguewright_files as files;
use roguewright_lab::{
    Cell, Chart, Effect, Judgement, Line, PlayerStanding, Report, Results, Row, Standing, Table, USUAL_MARGIN, Verdict,
    counted,
};
use serde_json::json;

use super::{FIGURES, PAGE, make_folder};
use crate::overwrite::Overwrite;
use crate::terminal::print;

/// The terminal gets this many rows from each end of a table.
const ENDS: usize = 5;
pub const NO_TARGETS: &str = "The game has no targets to expect. Add some under Targets in the studio.";

#[derive(clap::Args)]
pub struct Output {
    /// Call a card useless if it is known to change the win rate by fewer points than this
    #[arg(long, value_name = "POINTS", default_value_t = USUAL_MARGIN, value_parser = margin)]
    margin: f64,
    /// Write a report with charts, as one web page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write each table into this folder
    #[arg(long, value_name = "DIR")]
    pub csv: Option<PathBuf>,
    /// Exit with 1 if one of the game's targets is broken, or cannot be measured
    #[arg(long)]
    pub expect: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub overwrite: Overwrite,
}

fn margin(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|points| (0.1..=50.0).contains(points)).ok_or("it should be from 0.1 to 50")
}

impl Output {
    pub fn page(&self) -> Result<Option<files::Output<'static>>> {
        Ok(self.overwrite.optional(self.html.as_deref(), PAGE)?)
    }

    pub fn report(&self, results: &Results) -> Report {
        Report::of(results, self.margin)
    }

    /// Prints the report and writes its files. Printing comes first, so that a file which cannot be written does not
    /// cost the whole study. `trials` are the numbers of some findings, and what came of trying their proposals.
    pub fn give(&self, report: &Report, trials: &[(u32, String)]) -> Result<()> {
        print(&if self.json {
            let mut json = report.to_json();
            json["trials"] = trials.iter().map(|(number, text)| json!({ "finding": number, "text": text })).collect();
            format!("{json:#}\n")
        } else {
            let lines: String = trials.iter().map(|(number, text)| format!("{number:>3}. {text}\n")).collect();
            text(report) + if trials.is_empty() { "" } else { "\nTried\n" } + &lines
        })?;
        if let Some(file) = self.page()? {
            file.write(report.to_html())?;
        }
        if let Some(folder) = &self.csv {
            make_folder(folder)?;
            let file = |table: &Table| self.overwrite.output(&folder.join(format!("{}.csv", table.id)), FIGURES);
            let outputs = report.tables.iter().map(file).collect::<Result<Vec<_>, _>>()?;
            for (table, file) in report.tables.iter().zip(outputs) {
                file.write(files::table::csv(table.lines().into_iter())?)?;
            }
        }
        Ok(())
    }

    /// Fails if the targets are expected to be met, and are not.
    pub fn check(&self, report: &Report) -> Result<()> {
        if !self.expect {
            return Ok(());
        }
        ensure!(!report.targets.is_empty(), NO_TARGETS);
        let is_played = |judgement: &Judgement| judgement.verdict != Verdict::NotPlayed;
        ensure!(report.targets.iter().any(is_played), "None of the game's targets is about the runs that were played.");
        let fault = |it: &Judgement| match it.verdict {
            Verdict::Broken => Some(format!("\n  {}: {}", it.target.name, it.complaint()?)),
            Verdict::Unmeasured => Some(format!(
                "\n  {}: it has no figure. It may need more runs, the experiments or the other players.",
                it.target.name
            )),
            _ => None,
        };
        let faults: Vec<_> = report.targets.iter().filter_map(fault).collect();
        let verb = if faults.len() == 1 { "is" } else { "are" };
        ensure!(faults.is_empty(), "{} {verb} not met.{}", counted(faults.len() as u64, "target"), faults.concat());
        Ok(())
    }
}

/// Lays rows out as text. The first column is set to the left, and the others to the right.
pub fn columns(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|it| it.chars().count()).max();
    let cell = |(column, text): (usize, &String)| match width(column).unwrap_or_default() {
        width if column == 0 => format!("{text:width$}"),
        width => format!("   {text:>width$}"),
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<String>().trim_end().to_owned() + "\n").collect()
}

pub fn standings(report: &Report) -> String {
    let change = |change: Effect| match (change.is_increase(), report.measure.change(change.usual)) {
        (Some(_), figure) => figure,
        (None, figure) => format!("no clear change ({figure})"),
    };
    let rows = |standing: &Standing| {
        let figures = [report.measure.figure(standing.figure), format!("{:.1}", standing.summary.mean_floors())];
        let own = [standing.name.clone()].into_iter().chain(figures).chain(standing.change.map(change)).collect();
        let other = |player: &PlayerStanding| {
            let cells = [format!("  {}", player.bot.title()), report.measure.figure(player.figure), String::new()];
            cells.into_iter().chain(player.change.map(change)).collect()
        };
        let others = standing.players.iter().filter(|player| player.bot != report.bot).map(other);
        [own].into_iter().chain(others).collect::<Vec<Vec<_>>>()
    };
    let is_compared = report.standings.iter().any(|standing| standing.change.is_some());
    let header = ["Hero", report.measure.label(), "Floors"].into_iter().chain(is_compared.then_some("Change"));
    let all = [header.map(String::from).collect()].into_iter().chain(report.standings.iter().flat_map(rows));
    columns(&all.collect::<Vec<_>>())
}

/// A row for each party, with a bar for each floor.
fn health_lost(chart: &Chart) -> String {
    const BARS: [char; 9] = ['·', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let heights = |line: &Line| line.points.iter().map(|(_, lost)| lost.value).collect::<Vec<_>>();
    let most = chart.lines.iter().flat_map(heights).fold(1.0, f64::max);
    let width = chart.lines.iter().map(|line| line.name.chars().count()).max().unwrap_or_default();
    let row = |line: &Line| {
        let bars = heights(line).into_iter().map(|lost| BARS[(lost / most * 8.0).round() as usize]);
        format!("{:width$}   {}\n", line.name, bars.collect::<String>())
    };
    format!(
        "\nHealth lost on each floor (█ is {most:.0}% of the maximum)\n{}",
        chart.lines.iter().map(row).collect::<String>()
    )
}

pub fn table(table: &Table) -> String {
    let words = |row: &Row| row.cells.iter().map(ToString::to_string).collect::<Vec<_>>();
    let mut rows: Vec<_> = table.rows.iter().map(words).collect();
    // Rows without a figure come last, and are not the table's lower end.
    let has_figure = |row: &Row| table.order.is_none_or(|column| row.cells[column] != Cell::Blank);
    let figures = table.rows.iter().take_while(|row| has_figure(row)).count();
    if rows.len() > 2 * ENDS + 1 {
        let left_out = rows.len() - 2 * ENDS;
        rows.truncate(figures.max(2 * ENDS));
        rows.splice(ENDS..rows.len() - ENDS, [vec![format!("… {left_out} more")]]);
    }
    rows.insert(0, table.columns.iter().map(|column| column.label.into()).collect());
    format!("\n{}", columns(&rows))
}

fn text(report: &Report) -> String {
    let findings: String = (1..)
        .zip(&report.findings)
        .map(|(number, finding)| {
            let run = finding.replay_point.map(|replay_point| format!(" ({})", report.run_name(replay_point)));
            let advice = finding.advice.as_ref().map(|advice| format!("     {}\n", advice.sentence()));
            format!("{number:>3}. {}{}\n{}", finding.sentence(), run.unwrap_or_default(), advice.unwrap_or_default())
        })
        .collect();
    format!(
        "{}: {}\n\n{}{}{}\nFindings\n{}",
        report.title,
        report.method(),
        standings(report),
        report.health.first().map(health_lost).unwrap_or_default(),
        report.tables.iter().filter(|it| it.id != "runs").map(table).collect::<String>(),
        if findings.is_empty() { "Nothing was found amiss.\n" } else { &findings },
    )
}

//! A study's report, in the terminal and in files.

use std::path::PathBuf;

use anyhow::Result;
use roguewright_files as files;
use roguewright_lab::{Report, Results, Standing, Table, USUAL_MARGIN};

use super::{FIGURES, PAGE, make_folder};
use crate::overwrite::Overwrite;
use crate::terminal::print;

/// The terminal gets this many rows from each end of a table.
const ENDS: usize = 5;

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

    /// Prints the report and writes its files. Printing comes first, so that a file which cannot be written does not
    /// cost the whole study.
    pub fn give(&self, results: &Results) -> Result<Report> {
        let report = Report::of(results, self.margin);
        print(&if self.json { format!("{:#}\n", report.to_json()) } else { text(&report) })?;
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
        Ok(report)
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
    let row = |Standing { name, summary, figure, change, .. }: &Standing| {
        let change = change.map(|it| match (it.is_increase(), report.measure.change(it.usual)) {
            (Some(_), figure) => figure,
            (None, figure) => format!("no clear change ({figure})"),
        });
        let cells = [name.clone(), report.measure.figure(*figure), format!("{:.1}", summary.mean_floors())];
        cells.into_iter().chain(change).collect()
    };
    let is_compared = report.standings.iter().any(|standing| standing.change.is_some());
    let header = ["Hero", report.measure.label(), "Floors"].into_iter().chain(is_compared.then_some("Change"));
    columns(
        &[header.map(String::from).collect()].into_iter().chain(report.standings.iter().map(row)).collect::<Vec<_>>(),
    )
}

fn table(table: &Table) -> String {
    let mut rows: Vec<Vec<_>> =
        table.rows.iter().map(|row| row.cells.iter().map(ToString::to_string).collect()).collect();
    if rows.len() > 2 * ENDS + 1 {
        let middle = ENDS..rows.len() - ENDS;
        rows.splice(middle.clone(), [vec![format!("… {} more", middle.len())]]);
    }
    rows.insert(0, table.columns.iter().map(|column| column.label.into()).collect());
    format!("\n{}", columns(&rows))
}

fn text(report: &Report) -> String {
    let findings: String = (1..)
        .zip(&report.findings)
        .map(|(number, finding)| {
            let run = finding.replay_point.map(|replay_point| format!(" ({})", report.run_name(replay_point)));
            format!("{number:>3}. {}{}\n", finding.sentence(), run.unwrap_or_default())
        })
        .collect();
    format!(
        "{}: {}\n\n{}{}\nFindings\n{}",
        report.title,
        report.method(),
        standings(report),
        report.tables.iter().filter(|it| it.order.is_some()).map(table).collect::<String>(),
        if findings.is_empty() { "Nothing was found amiss.\n" } else { &findings },
    )
}

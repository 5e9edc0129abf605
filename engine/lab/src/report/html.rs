//! A report as one web page that needs no other file.

use std::collections::HashSet;

use roguewright_engine::internal::document::Path;

use super::{Cell, Chart, Report, Row, Standing, Table, svg};
use crate::findings::{Finding, FindingKind, Phrase};

const STYLE: &str = include_str!("page.css");
const SORTING: &str = include_str!("sorting.js");

pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// How every page of ours begins.
const OPENING: &str = "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\
    <meta name=\"viewport\" content=\"width=device-width\">\n";
/// What stands between its title and the line on its method.
const BELOW_TITLE: &str = "</h1><p class=\"dim\">";

/// Whether this is a report or a chart that the lab has written.
pub fn is_page(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok_and(|text| text.starts_with(OPENING) && text.contains(BELOW_TITLE))
}

fn page(title: &str, subtitle: &str, body: &str) -> String {
    let [title, subtitle] = [title, subtitle].map(escaped);
    format!(
        "{OPENING}<title>{title}</title>\n<style>\n{STYLE}</style>\n\
         <h1>{title}{BELOW_TITLE}{subtitle}</p>\n{body}\n</html>\n"
    )
}

/// A page with one chart.
pub fn chart_page(title: &str, subtitle: &str, chart: &Chart) -> String {
    page(title, subtitle, &format!("<section>{}</section>", svg::chart(chart)))
}

fn anchor(entry: &Path) -> String {
    escaped(&entry.to_string()[1..].replace('/', "-"))
}

fn class_of(is_good: Option<bool>) -> &'static str {
    is_good.map_or("dim", |is_good| if is_good { "good" } else { "bad" })
}

impl Report {
    pub fn to_html(&self) -> String {
        let tiles: String = self.standings.iter().map(|standing| self.tile(standing)).collect();
        let findings: String = self.findings.iter().map(|finding| self.finding(finding)).collect();
        let findings =
            if findings.is_empty() { "<p>Nothing was found amiss.</p>".into() } else { format!("<ul>{findings}</ul>") };
        let chart = svg::chart(&self.survival);
        let health: String = self.health.iter().map(|it| format!("<section>{}</section>", svg::chart(it))).collect();
        let mut anchors = HashSet::new();
        let tables = self.tables.iter().map(|it| table(it, &mut anchors)).collect::<String>();
        let body = format!(
            "<div class=\"row\">{tiles}</div>\n<div class=\"row\"><section>{chart}</section>\n\
             <section><h2>Findings</h2>{findings}</section></div>\n\
             <div class=\"row\">{health}</div>\n{tables}<script>\n{SORTING}</script>"
        );
        page(&format!("{}: balance", self.title), &self.method(), &body)
    }

    fn tile(&self, standing: &Standing) -> String {
        let change = standing.change.map(|change| {
            let words = change.is_increase().map_or("No clear change".into(), |_| self.measure.change(change.usual));
            format!("<p class=\"{}\">{words}</p>", class_of(change.is_increase()))
        });
        let others = standing.players.iter().filter(|player| player.bot != self.bot);
        let others: Vec<_> =
            others.map(|it| format!("{} {}", it.bot.label(), self.measure.figure(it.figure))).collect();
        format!(
            "<section><h2>{}</h2><p class=\"figure\">{}</p>{}<p class=\"dim\">{} · {}<br>{}</p></section>",
            escaped(&standing.name),
            self.measure.figure(standing.figure),
            change.unwrap_or_default(),
            self.measure.label(),
            standing.aside(self.measure),
            others.join(" · "),
        )
    }

    fn finding(&self, finding: &Finding) -> String {
        let phrase = |Phrase { text, entry }: &Phrase| match entry {
            Some(entry) if self.rows_of(entry).next().is_some() => {
                format!("<a href=\"#{}\">{}</a>", anchor(entry), escaped(text))
            }
            Some(_) => format!("<b>{}</b>", escaped(text)),
            None => escaped(text),
        };
        let run = finding.replay_point.map(|it| format!(" <span class=\"dim\">{}</span>", escaped(&self.run_name(it))));
        let class = if finding.kind >= FindingKind::OnlyInScenarios { " class=\"dim\"" } else { "" };
        let advice = finding.advice.as_ref().map(|advice| format!(" <em>{}</em>", escaped(&advice.sentence())));
        let sentence: String = finding.phrases.iter().map(phrase).chain(advice).chain(run).collect();
        format!("<li{class}>{sentence}</li>")
    }
}

/// `anchors` are the entries that links already have a row to lead to.
fn table(table: &Table, anchors: &mut HashSet<String>) -> String {
    let bars: Vec<_> =
        (0..table.columns.len()).map(|at| svg::whiskers(table.rows.iter().map(move |row| &row.cells[at]))).collect();
    let cell = |(at, cell): (usize, &Cell)| {
        let key = cell.number().map(|number| format!(" data-number=\"{number:.3}\"")).unwrap_or_default();
        let class = if matches!(cell, Cell::Gain(_) | Cell::Cost(_) | Cell::Verdict(_)) {
            format!(" class=\"{}\"", class_of(cell.is_good()))
        } else {
            String::new()
        };
        format!("<td{key}{class}>{}{}", escaped(&cell.to_string()), cell.estimate().map(&bars[at]).unwrap_or_default())
    };
    let row = |row: &Row| {
        let first = row.entry.as_ref().filter(|entry| table.is_by_entry && anchors.insert(anchor(entry)));
        let id = first.map(|entry| format!(" id=\"{}\"", anchor(entry))).unwrap_or_default();
        format!("<tr{id}>{}\n", row.cells.iter().enumerate().map(cell).collect::<String>())
    };
    let header: String =
        table.columns.iter().map(|it| format!("<th title=\"{}\">{}", escaped(it.help), it.label)).collect();
    let rows: String = table.rows.iter().map(row).collect();
    format!(
        "<section><h2>{}</h2><div class=\"scroll\"><table><thead><tr>{header}<tbody>\n{rows}</table></div></section>\n",
        table.title
    )
}

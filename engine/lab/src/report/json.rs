//! A report for other programs.

use serde_json::{Map, Value, json};

use super::{Cell, Report, Row, Standing, Table};
use crate::findings::Finding;
use crate::study::ReplayPoint;

impl Report {
    pub fn to_json(&self) -> Value {
        let survival = self.survival.lines.iter().map(|line| line.points.iter().map(|(at, alive)| [*at, alive.value]));
        let standing = |(standing, alive): (&Standing, Vec<_>)| {
            let scale = self.measure.scale();
            let change = standing
                .change
                .map(|it| json!({ "estimate": it.usual.scaled(scale), "is_clear": it.strict.is_clear() }));
            json!({
                "name": standing.name,
                "runs": standing.summary.runs,
                "ratings": standing.summary.ratings(),
                "estimate": standing.figure.scaled(scale),
                "change": change,
                "mean_floors": standing.summary.mean_floors(),
                "stalled": standing.summary.stalled,
                "still_alive": alive,
                "digest": standing.summary.digest().to_string(),
            })
        };
        let finding = |finding: &Finding| {
            let entries: Vec<_> = finding.entries().map(ToString::to_string).collect();
            let run = finding.replay_point.map(|replay_point| self.run_json(replay_point));
            json!({ "kind": finding.kind, "text": finding.sentence(), "entries": entries, "run": run })
        };
        json!({
            "title": self.title,
            "bot": self.bot,
            "measure": self.measure,
            "runs": self.runs,
            "margin": self.margin,
            "parties": self.standings.iter().zip(survival.map(Iterator::collect)).map(standing).collect::<Value>(),
            "findings": self.findings.iter().map(finding).collect::<Value>(),
            "tables": self.tables.iter().map(|table| (table.id, rows(table))).collect::<Value>(),
        })
    }

    fn run_json(&self, replay_point: ReplayPoint) -> Value {
        let party = self.standings.get(replay_point.party).map(|standing| &standing.name);
        json!({
            "party": party,
            "seed": replay_point.seed.to_string(),
            "is_experiment": replay_point.is_experiment,
            "position": replay_point.position,
        })
    }
}

fn rows(table: &Table) -> Value {
    let cell = |cell: &Cell| match cell {
        Cell::Blank => Value::Null,
        Cell::Text(_) | Cell::Seed(_) => cell.to_string().into(),
        Cell::Count(count) => json!(count),
        Cell::Whole(number) => json!(number),
        Cell::Percent(value) | Cell::Mean(value) => json!(value),
        Cell::Uncertain(estimate) => json!(estimate),
        Cell::Gain(effect) | Cell::Cost(effect) => {
            json!({ "estimate": effect.usual, "is_clear": effect.strict.is_clear() })
        }
    };
    let row = |row: &Row| {
        let id = row.entry.as_ref().map(|path| ("id".to_owned(), json!(path.field())));
        let cells = table.columns.iter().zip(&row.cells).map(|(column, it)| (column.id.to_owned(), cell(it)));
        Value::Object(id.into_iter().chain(cells).collect::<Map<_, _>>())
    };
    table.rows.iter().map(row).collect()
}

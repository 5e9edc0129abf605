//! A report for other programs.

use roguewright_engine::internal::document::Json;
use serde_json::{Map, Value, json};

use super::{Cell, PlayerStanding, Report, Row, Standing, Table};
use crate::effects::Effect;
use crate::findings::Finding;
use crate::proposal::Proposal;
use crate::study::ReplayPoint;
use crate::verdicts::{Judgement, TargetReading};

impl Report {
    pub fn to_json(&self) -> Value {
        let survival = self.survival.lines.iter().map(|line| line.points.iter().map(|(at, alive)| [*at, alive.value]));
        let scale = self.measure.scale();
        let change = |change: Option<Effect>| change.map(|it| effect(it.scaled(scale)));
        let player = |player: &PlayerStanding| {
            let figures = json!({ "runs": player.runs, "estimate": player.figure.scaled(scale), "change": change(player.change) });
            (player.bot.label().to_lowercase(), figures)
        };
        let by_floor = |chart: usize, party: usize| {
            let points =
                self.health.get(chart).and_then(|chart| chart.lines.get(party)).map_or(&[][..], |line| &line.points);
            points.iter().map(|(floor, health)| [*floor, health.value]).collect::<Vec<_>>()
        };
        let standing = |(party, (standing, alive)): (usize, (&Standing, Vec<_>))| {
            json!({
                "name": standing.name,
                "runs": standing.summary.runs,
                "ratings": standing.summary.ratings(),
                "estimate": standing.figure.scaled(scale),
                "change": change(standing.change),
                "players": standing.players.iter().map(player).collect::<Value>(),
                "mean_floors": standing.summary.mean_floors(),
                "stalled": standing.summary.stalled,
                "still_alive": alive,
                "health_lost": by_floor(0, party),
                "health": by_floor(1, party),
                "digest": standing.summary.digest().to_string(),
            })
        };
        let finding = |finding: &Finding| {
            let entries: Vec<_> = finding.entries().map(ToString::to_string).collect();
            let run = finding.replay_point.map(|replay_point| self.run_json(replay_point));
            let proposal = finding.advice.as_ref().map(|advice| {
                let value = |value: Json| serde_json::from_str::<Value>(&value.to_string()).ok();
                let changes = finding.proposal().into_iter().flat_map(Proposal::changes);
                let changes = changes.map(|(path, set)| (path.to_string(), json!(set.and_then(value))));
                json!({ "text": advice.sentence(), "changes": changes.collect::<Value>() })
            });
            json!({ "kind": finding.kind, "text": finding.sentence(), "entries": entries, "run": run, "proposal": proposal })
        };
        json!({
            "title": self.title,
            "bot": self.bot,
            "measure": self.measure,
            "runs": self.runs,
            "margin": self.margin,
            "parties": self.standings.iter().zip(survival.map(Iterator::collect)).enumerate().map(standing).collect::<Value>(),
            "findings": self.findings.iter().map(finding).collect::<Value>(),
            "targets": self.targets.iter().map(Judgement::to_json).collect::<Value>(),
            "tables": self.tables.iter().map(|table| (table.id, rows(table))).collect::<Value>(),
        })
    }

    fn run_json(&self, replay_point: ReplayPoint) -> Value {
        let party = self.standings.get(replay_point.party).map(|standing| &standing.name);
        json!({
            "party": party,
            "seed": replay_point.seed.to_string(),
            "is_experiment": replay_point.is_experiment,
            "experiment": replay_point.experiment,
            "position": replay_point.position,
        })
    }
}

impl Judgement {
    pub fn to_json(&self) -> Value {
        let reading = |reading: &TargetReading| json!({ "name": reading.label, "estimate": reading.estimate });
        let readings: Value = self.readings.iter().map(reading).collect();
        json!({ "id": self.target.id, "name": self.target.name, "verdict": self.verdict, "readings": readings })
    }
}

fn effect(effect: Effect) -> Value {
    json!({ "estimate": effect.usual, "is_clear": effect.strict.is_clear() })
}

fn rows(table: &Table) -> Value {
    let cell = |cell: &Cell| match cell {
        Cell::Blank => Value::Null,
        Cell::Text(_) | Cell::Seed(_) => cell.to_string().into(),
        Cell::Count(count) => json!(count),
        Cell::Whole(number) => json!(number),
        Cell::Percent(value) | Cell::Mean(value) => json!(value),
        Cell::Uncertain(estimate) => json!(estimate),
        Cell::Gain(it) | Cell::Cost(it) => effect(*it),
        Cell::Verdict(verdict) => json!(verdict),
    };
    let row = |row: &Row| {
        let id = row.entry.as_ref().map(|path| ("id".to_owned(), json!(path.field())));
        let cells = table.columns.iter().zip(&row.cells).map(|(column, it)| (column.id.to_owned(), cell(it)));
        Value::Object(id.into_iter().chain(cells).collect::<Map<_, _>>())
    };
    table.rows.iter().map(row).collect()
}

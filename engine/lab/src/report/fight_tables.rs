//! The tables of what the heroes come up against, of the targets, and of single runs.

use roguewright_engine::internal::document::{Path, Section};

use super::table::{Cell, Row, TIME_TO_KILL, Table, mean, percent, row, seconds};
use crate::effects::Effects;
use crate::statistics::Confidence;
use crate::study::{Ending, Entry, FightCounts, ReplayPoint, Results};
use crate::summary::Measure;
use crate::verdicts::Judgement;

pub(super) fn all(results: &Results, effects: &Effects, judgements: &[Judgement]) -> Vec<Table> {
    vec![
        locations(results, Section::Encounters),
        locations(results, Section::Rooms),
        enemies(results),
        mutations(results, effects),
        targets(judgements),
        runs(results),
    ]
}

fn targets(judgements: &[Judgement]) -> Table {
    let columns = [
        ["name", "Target", ""],
        ["wanted", "Wanted", ""],
        [
            "worst",
            "Furthest off",
            "The hero, fight or card that is furthest outside the range, or nearest to its edge.",
        ],
        ["figure", "Figure", "In percent, or in points for a gap or a worth."],
        ["verdict", "Verdict", "A target is broken only if chance cannot explain the figure."],
    ];
    let target = |Judgement { target, verdict, readings }: &Judgement| {
        let worst = readings.first().map(|worst| [Cell::Text(worst.label.clone()), Cell::Uncertain(worst.estimate)]);
        let [label, figure] = worst.unwrap_or([Cell::Blank, Cell::Blank]);
        let cells =
            vec![Cell::Text(target.name.clone()), Cell::Text(target.limits()), label, figure, Cell::Verdict(*verdict)];
        Row { entry: Some(Path::entry(Section::Targets, &target.id)), replay_point: None, cells }
    };
    Table::new(Section::Targets.id(), "Targets", &columns, Some(4), judgements.iter().map(target).collect())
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
        ["share_of_deaths", "Share of deaths", "The share of all lost runs that ended there."],
    ];
    let is_shown = |column: usize| !(is_rooms && columns[column][0] == "turns");
    let deaths = results.counts.summaries.values().fold(0, |sum: u64, summary| sum.saturating_add(summary.losses));
    let location = |entry: &Entry| {
        let FightCounts { health_lost, turns, losses, first, first_loss, .. } = all.get(&entry.base)?;
        let times = health_lost.count;
        let cost = Cell::Uncertain(health_lost.estimate(Confidence::USUAL));
        let cells =
            [Cell::Count(times), cost, percent(*losses, times), mean(*turns as f64, times), percent(*losses, deaths)];
        Some(row(
            entry,
            first_loss.0.or(first.0),
            (1..).zip(cells).filter(|(at, _)| is_shown(*at)).map(|(_, cell)| cell),
        ))
    };
    let rows = results.catalogue.section(section).filter_map(location).collect();
    let shown: Vec<_> = (0..columns.len()).filter(|at| is_shown(*at)).map(|at| columns[at]).collect();
    Table::new(section.id(), if is_rooms { "Rooms" } else { "Encounters" }, &shown, Some(2), rows)
}

const LAST_BLOWS: [&str; 3] =
    ["runs_ended", "Runs ended", "How many runs were lost to a blow by one, or to a status that it applied."];

fn enemies(results: &Results) -> Table {
    let columns = [
        ["name", "Enemy", ""],
        ["met", "Met", "How many came into play."],
        ["health_taken", "Health taken", "What each took from the heroes with its own blows."],
        LAST_BLOWS,
        TIME_TO_KILL,
    ];
    let is_real_time = results.counts.enemies.values().any(|enemies| enemies.kill_ticks.count > 0);
    let columns = &columns[..columns.len() - usize::from(!is_real_time)];
    let enemy = |entry: &Entry| {
        let enemies = results.counts.enemies.get(&entry.base)?;
        let harm = Cell::Uncertain(enemies.harm.estimate(Confidence::USUAL));
        let cells =
            [Cell::Count(enemies.harm.count), harm, Cell::Count(enemies.last_blows), seconds(&enemies.kill_ticks)];
        Some(row(entry, enemies.first.0, cells.into_iter().take(columns.len() - 1)))
    };
    Table::new(
        Section::Enemies.id(),
        "Enemies",
        columns,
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

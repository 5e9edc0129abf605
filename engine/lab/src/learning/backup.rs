//! Working out the chance to win, backward from the end of the run.
//!
//! Each floor of each sample run is a passage: so much health lost at such a strength, so much healed, so much strength
//! gained. The chance at one floor is the mean, over the passages of the next, of the chance that each would leave. So
//! it rests on what every fight cost, and not on the few bits of which runs were won.

use std::collections::BTreeMap;

use roguewright_engine::internal::sim::EntryNumber;

use super::samples::{Halt, SampleRun};
use crate::ratings::Ratings;
use crate::ratings::outlook::{
    FloorTable, HEALTHS, Outlook, Passage, PlaceValue, STRENGTHS, Standing, chance_of, odds_of,
};

/// What a player does depends on their health, so each cell rests on this many passages with about as much.
const NEIGHBOURS: usize = 40;
/// So many passages through each encounter are kept.
const KEPT: usize = 12;
/// A place's advantage is pulled toward nothing as if by this many visits that had none.
const DOUBT: f64 = 4.0;

/// A passage, and where it was.
struct Visit {
    passage: Passage,
    from: Standing,
    act: u32,
    place: Option<EntryNumber>,
    encounter: Option<EntryNumber>,
    health_after: f64,
}

fn visits(ratings: &Ratings, sample: &SampleRun) -> Vec<Visit> {
    let standing = |halt: &Halt| ratings.standing(&halt.now, &halt.held);
    let ends = sample.legs.iter().skip(1).map(|next| (&next.from, None));
    let ends = ends.chain(sample.end.iter().map(|(halt, is_won)| (halt, Some(*is_won))));
    let visit = |(leg, (end, verdict)): (&super::samples::Leg, (&Halt, Option<bool>))| {
        let (from, to) = (standing(&leg.from), standing(end));
        let share = |health: i64| health as f64 / leg.from.now.max_health.max(1) as f64;
        let healed = to.health - (from.health - share(leg.cost - leg.forgiven));
        let passage = Passage {
            strength: from.strength,
            cost: share(leg.cost),
            healed,
            is_restored: to.health >= 1.0 && leg.cost > 0 && healed > 0.05,
            strength_gained: if verdict.is_some() { 0.0 } else { to.strength - from.strength },
            verdict,
        };
        Visit { passage, from, act: leg.act, place: leg.place, encounter: leg.encounter, health_after: to.health }
    };
    sample.legs.iter().zip(ends).map(visit).collect()
}

/// The visits that began with about this much health, of some that are in the order of their health.
fn nearest<'a>(visits: &'a [&'a Visit], health: f64, count: usize) -> &'a [&'a Visit] {
    let middle = visits.partition_point(|visit| visit.from.health < health);
    let count = count.min(visits.len());
    &visits[middle.saturating_sub(count / 2).min(visits.len() - count)..][..count]
}

fn grouped<K: Ord>(visits: &[Visit], key: impl Fn(&Visit) -> Option<K>) -> BTreeMap<K, Vec<&Visit>> {
    let mut groups = BTreeMap::<K, Vec<&Visit>>::new();
    for (key, visit) in visits.iter().filter_map(|visit| Some((key(visit)?, visit))) {
        groups.entry(key).or_default().push(visit);
    }
    groups
}

pub fn outlook(ratings: &Ratings, samples: &[&SampleRun]) -> Outlook {
    let mut visits: Vec<_> = samples.iter().flat_map(|sample| visits(ratings, sample)).collect();
    visits.sort_by(|one, other| one.from.health.total_cmp(&other.from.health));
    let by_floor = grouped(&visits, |visit| Some(visit.from.floor));
    let Some(last) = by_floor.keys().next_back() else { return Outlook::default() };
    // Past the last floor that was seen, the run is taken to be won.
    let won = FloorTable { usual_strength: 0.0, odds: [[odds_of(1.0) as f32; STRENGTHS]; HEALTHS] };
    let mut outlook = Outlook { floors: vec![won; *last as usize + 2], ..Outlook::default() };
    for floor in (0..=*last).rev() {
        outlook.floors[floor as usize] = match by_floor.get(&floor) {
            Some(visits) => floor_table(&outlook, floor, visits),
            None => outlook.floors[floor as usize + 1].clone(),
        };
    }
    let by_place = grouped(&visits, |visit| Some((visit.act, visit.place?)));
    outlook.places = by_place.iter().map(|(&(act, place), visits)| place_value(&outlook, act, place, visits)).collect();
    outlook.encounters =
        grouped(&visits, |visit| visit.encounter).into_iter().map(|(it, visits)| (it, spread(visits))).collect();
    outlook
}

fn floor_table(outlook: &Outlook, floor: u32, visits: &[&Visit]) -> FloorTable {
    let usual_strength = visits.iter().map(|visit| visit.from.strength).sum::<f64>() / visits.len() as f64;
    // Where all runs go to the same kind of stop, health has no say in what happens, and all passages count.
    let is_fixed = visits.iter().all(|visit| visit.place == visits[0].place && visit.encounter.is_some());
    let mut odds = [[0.0; STRENGTHS]; HEALTHS];
    for (row, column) in (0..HEALTHS).flat_map(|row| (0..STRENGTHS).map(move |column| (row, column))) {
        let cell = FloorTable::cell(floor + 1, usual_strength, [row, column]);
        let like = nearest(visits, cell.health, if is_fixed { 4 * NEIGHBOURS } else { NEIGHBOURS });
        let sum: f64 = like.iter().map(|visit| outlook.chance_through(cell, &visit.passage)).sum();
        odds[row][column] = odds_of(sum / like.len() as f64) as f32;
    }
    // Luck may have made less health seem better, which it never is.
    for column in 0..STRENGTHS {
        let (mut rising, mut falling) = ([0.0; HEALTHS], [0.0; HEALTHS]);
        for row in 0..HEALTHS {
            rising[row] = odds[..=row].iter().map(|it| it[column]).fold(f32::MIN, f32::max);
            falling[row] = odds[row..].iter().map(|it| it[column]).fold(f32::MAX, f32::min);
        }
        (0..HEALTHS).for_each(|row| odds[row][column] = f32::midpoint(rising[row], falling[row]));
    }
    FloorTable { usual_strength, odds }
}

fn place_value(outlook: &Outlook, act: u32, place: EntryNumber, visits: &[&Visit]) -> PlaceValue {
    let mut value = PlaceValue { act, place, advantage: [0.0; HEALTHS], health_after: [0.0; HEALTHS] };
    for row in 0..HEALTHS {
        let health = row as f64 / (HEALTHS - 1) as f64;
        // What a fight costs does not depend on the health, so all visits to it count.
        let is_fight = visits.iter().all(|visit| visit.encounter.is_some());
        let like = nearest(visits, health, if is_fight { 8 * NEIGHBOURS } else { NEIGHBOURS.max(visits.len() / 3) });
        let (mut through, mut usual, mut change) = (0.0, 0.0, 0.0);
        for visit in like {
            let before = Standing { health, ..visit.from };
            through += outlook.chance_through(Standing { floor: before.floor + 1, ..before }, &visit.passage);
            usual += outlook.odds(before).map_or(1.0, chance_of);
            change += visit.health_after - visit.from.health;
        }
        let count = like.len() as f64;
        value.advantage[row] = ((through / usual - 1.0).min(1.0) * count / (count + DOUBT)) as f32;
        value.health_after[row] = (health + change / count).clamp(0.05, 1.0) as f32;
    }
    value
}

/// Some of the passages, evenly spread from the cheapest for its strength to the dearest.
fn spread(mut visits: Vec<&Visit>) -> Vec<Passage> {
    let dearness = |visit: &Visit| libm::log(visit.passage.cost.max(0.0) + 0.1) + visit.passage.strength;
    visits.sort_by(|one, other| dearness(one).total_cmp(&dearness(other)));
    let count = KEPT.min(visits.len());
    (0..count).map(|place| visits[(2 * place + 1) * visits.len() / (2 * count)].passage).collect()
}

//! Where to go: to a good place to shoot from, or on to the next room.

use std::collections::VecDeque;

use roguewright_engine::view::{ArenaView, BodyView, DoorState, Square};

use super::cost_map::CostMap;
use super::targeting::can_hit;

/// How many of the nearest enemies are thought of as targets.
const MOST_TARGETS: usize = 6;
/// What it is worth to have something to shoot at, in the units of [`CostMap`].
const LINE_OF_FIRE: i64 = 250;
/// How many times over the danger of a cell counts if the hero is to stand there.
const STANDING_DANGER: i64 = 3;
/// Without a line of fire, the cost of each step between a cell and the nearest enemy.
const DISTANCE_COST: i64 = 14;

/// The cell with the best balance of safety, a line of fire, nearness, and the `pickups` that lie there.
pub fn firing_position(
    view: &ArenaView,
    cost_map: &CostMap,
    enemies: &[&BodyView],
    range: i32,
    pickups: impl Iterator<Item = (Square, i64)>,
) -> Option<Square> {
    let mut targets = enemies.to_vec();
    targets.sort_by_key(|enemy| enemy.at.square().steps_to(cost_map.start));
    targets.truncate(MOST_TARGETS);
    let total_cost =
        |at: Square| Some(i64::from(cost_map.cost(at)?) + STANDING_DANGER * i64::from(cost_map.danger(at)));
    let mut best = pickups.filter_map(|(at, appeal)| Some((total_cost(at)? - LINE_OF_FIRE - appeal, at))).min();
    for &at in &cost_map.reached {
        let least = total_cost(at)? - LINE_OF_FIRE;
        // A line of fire is slow to work out, so only a cell that could be the best is tested.
        if best.is_none_or(|(worst, _)| least < worst) {
            let has_line = targets.iter().any(|enemy| can_hit(view, at.center(), enemy, range));
            // With no line, being nearer is a way to get one.
            let distance = targets.first().map_or(0, |enemy| i64::from(enemy.at.square().steps_to(at)));
            let worth = if has_line { least } else { least + LINE_OF_FIRE + DISTANCE_COST * distance };
            best = best.into_iter().chain([(worth, at)]).min();
        }
    }
    best.map(|(_, at)| at)
}

/// The doorway that starts the shortest way to a room that has not been cleared, or else to the way out.
pub fn exit(view: &ArenaView) -> Option<Square> {
    let dungeon = &view.dungeon;
    let mut open = VecDeque::from([(dungeon.here, None)]);
    let mut seen = vec![dungeon.here];
    let mut way_out = None;
    while let Some((room, first)) = open.pop_front() {
        let chamber = &dungeon.chambers[room];
        if first.is_some() && !chamber.is_cleared {
            return first;
        }
        for door in chamber.doors.iter().filter(|door| {
            door.state == DoorState::Open || chamber.is_cleared && (door.key.is_none() || door.is_key_held)
        }) {
            match dungeon.index_at(chamber.at.beside(door.side)) {
                Some(behind) if seen.contains(&behind) => {}
                Some(behind) => {
                    seen.push(behind);
                    open.push_back((behind, first.or(Some(door.at))));
                }
                None => way_out = way_out.or(first).or(Some(door.at)),
            }
        }
    }
    way_out
}

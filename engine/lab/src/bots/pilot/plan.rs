//! Where to go: to a good place to shoot from, or on to the next room.

use std::collections::VecDeque;

use roguewright_engine::view::{ArenaView, BodyView, DoorState, Square};

use super::ground::Ground;
use super::marksman::can_hit;

/// How many of the nearest enemies are thought of as targets.
const MOST_TARGETS: usize = 6;
/// What it is worth to have something to shoot at, in the units of [`Ground`].
const LINE_OF_FIRE: i64 = 250;

/// The cell with the best balance of safety, a line of fire, nearness, and the `prizes` that lie there.
pub fn battle_station(
    view: &ArenaView,
    ground: &Ground,
    (enemies, range): (&[&BodyView], i32),
    prizes: impl Iterator<Item = (Square, i64)>,
) -> Option<Square> {
    let mut targets = enemies.to_vec();
    targets.sort_by_key(|enemy| enemy.at.square().steps_to(ground.start));
    targets.truncate(MOST_TARGETS);
    let trouble = |at: Square| Some(i64::from(ground.cost(at)?) + 3 * i64::from(ground.danger(at)));
    let mut best = prizes.filter_map(|(at, appeal)| Some((trouble(at)? - LINE_OF_FIRE - appeal, at))).min();
    for &at in &ground.reached {
        let least = trouble(at)? - LINE_OF_FIRE;
        // A line of fire is dear to work out, so only a cell that could be the best is asked about.
        if best.is_none_or(|(worst, _)| least < worst) {
            let has_line = targets.iter().any(|enemy| can_hit(view, at.center(), enemy, range));
            // With no line, being nearer is a way to get one.
            let remoteness = targets.first().map_or(0, |enemy| i64::from(enemy.at.square().steps_to(at)));
            let worth = if has_line { least } else { least + LINE_OF_FIRE + 14 * remoteness };
            best = best.into_iter().chain([(worth, at)]).min();
        }
    }
    best.map(|(_, at)| at)
}

/// The doorway that starts the shortest way to a room that has not been cleared, or else to the way out.
pub fn exit(view: &ArenaView) -> Option<Square> {
    let dungeon = &view.dungeon;
    let (mut open, mut seen, mut way_out) = (VecDeque::from([(dungeon.here, None)]), vec![dungeon.here], None);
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

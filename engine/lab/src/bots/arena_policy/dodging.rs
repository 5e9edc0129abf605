//! Stepping out of the way of shots where movement is free, which takes a finer eye than the map of cells has.

use roguewright_engine::view::{ArenaView, BodyView, CELL, Passage, Point, Side};

/// For how many ticks shots are foreseen, and for how many of those the hero is taken to keep walking.
const FORESEEN_TICKS: i32 = 36;
const WALKING_TICKS: i32 = 14;
/// The room that is wanted between the hero and a shot.
const CLEARANCE: i32 = CELL / 6;
const KEYS: [[i8; 2]; 9] = [[0, 0], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// How bad it is to walk this way at so much a tick. Each shot that would hit counts, and the sooner the more.
fn threat(view: &ArenaView, hero: &BodyView, keys: [i8; 2], pace: i32) -> i32 {
    let way = Point { x: i32::from(keys[0]) * CELL, y: i32::from(keys[1]) * CELL };
    let ahead = hero.at + way.with_length(CELL);
    let is_open = view.tile(ahead.square()).is_some_and(|tile| tile.passage == Passage::Ground);
    let pace = if is_open { pace } else { 0 };
    let hits = view.shots.iter().filter(|shot| shot.side == Side::Enemies).filter_map(|shot| {
        let is_hit = |tick: &i32| {
            let there = shot.at + Point { x: shot.velocity.x * tick, y: shot.velocity.y * tick };
            let own = hero.at + way.with_length(pace * WALKING_TICKS.min(*tick));
            (there - own).is_within(shot.radius + hero.radius + CLEARANCE)
        };
        (2..=FORESEEN_TICKS).step_by(2).find(is_hit)
    });
    hits.map(|tick| 2 * FORESEEN_TICKS - tick).sum()
}

/// The keys that are `wanted`, unless those walk into a shot. Then the safest, and of those the nearest to them.
pub fn dodge(view: &ArenaView, hero: &BodyView, wanted: [i8; 2]) -> [i8; 2] {
    if threat(view, hero, wanted, view.hero_pace) == 0 {
        return wanted;
    }
    let detour = |keys: &[i8; 2]| keys[0].abs_diff(wanted[0]) + keys[1].abs_diff(wanted[1]);
    KEYS.into_iter().min_by_key(|keys| (threat(view, hero, *keys, view.hero_pace), detour(keys))).unwrap_or(wanted)
}

//! The steps that make a built place of a cave: rectangular rooms, and straight corridors between them.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Cave, CaveStep, FLOOR, WALL};
use crate::content::Passage;
use crate::space::{NO_REGION, Square};

/// How many places are tried for each room.
const TRIES: u32 = 30;
/// A corridor leads to the nearest of so many of the regions before its own, which keeps the work in step with them.
const CANDIDATES: usize = 64;

/// Turns everything to wall, and digs rectangular rooms that do not touch. Fewer are dug if no more fit.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Dig rooms", extend("kind" = "dig_rooms", "category" = "Caves", "icon" = "layout-dashboard"))]
#[schemars(extend("sentence" = "Dig {count} rooms of {least} to {most} cells across", "synonyms" = "dungeon halls"))]
pub struct DigRooms {
    /// How many.
    #[schemars(range(min = 1, max = 5000), extend("default" = 9))]
    count: u32,
    /// The shortest side of one.
    #[schemars(range(min = 1, max = 64), extend("default" = 4))]
    least: u32,
    /// The longest.
    #[schemars(range(min = 1, max = 64), extend("default" = 9))]
    most: u32,
}

fn cells_between(low: Square, high: Square) -> impl Iterator<Item = Square> {
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Square { x, y }))
}

impl Cave<'_> {
    /// Makes floor of a rectangle between two corners, short of the border.
    fn clear(&mut self, one: Square, other: Square) {
        let low = Square { x: one.x.min(other.x), y: one.y.min(other.y) };
        for at in cells_between(low, Square { x: one.x.max(other.x), y: one.y.max(other.y) }) {
            if let Some(cell) = self.inner_cell(at).filter(|cell| !self.is(*cell, Passage::Ground)) {
                self.tiles[cell] = FLOOR;
            }
        }
    }
}

impl CaveStep for DigRooms {
    fn carve(&self, cave: &mut Cave<'_>) {
        cave.tiles.fill(WALL);
        let inside = [cave.width, cave.height()].map(|side| side as i32 - 2);
        let (least, spread) = (self.least.min(self.most), self.least.abs_diff(self.most));
        let mut rooms: Vec<[Square; 2]> = Vec::new();
        for _ in 0..self.count * TRIES {
            let [(x, width), (y, height)] = inside.map(|space| {
                let side = ((least + cave.dice.below(u64::from(spread) + 1) as u32) as i32).min(space);
                (1 + cave.dice.below((space - side) as u64 + 1) as i32, side)
            });
            let (low, high) = (Square { x, y }, Square { x: x + width - 1, y: y + height - 1 });
            // Two cells of wall stay between any two.
            let is_apart = |[from, to]: &[Square; 2]| {
                low.x > to.x + 2 || high.x < from.x - 2 || low.y > to.y + 2 || high.y < from.y - 2
            };
            if rooms.iter().all(is_apart) {
                cave.clear(low, high);
                rooms.push([low, high]);
            }
            if rooms.len() == self.count as usize {
                break;
            }
        }
    }
}

/// Joins all stretches of floor by corridors that run along rows and columns, with one bend at most.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Dig corridors", extend("kind" = "dig_corridors", "category" = "Caves", "icon" = "route"))]
#[schemars(extend("sentence" = "Dig corridors {width} wide, with a second way out of {loops} % of the rooms"))]
pub struct DigCorridors {
    /// In cells.
    #[schemars(range(min = 1, max = 8), extend("default" = 2))]
    width: u32,
    /// How many rooms get one more corridor, which makes loops.
    #[schemars(range(max = 100), extend("default" = 25))]
    loops: u32,
}

impl CaveStep for DigCorridors {
    fn carve(&self, cave: &mut Cave<'_>) {
        let regions = cave.regions(Passage::Ground);
        let floor = || regions.labels.iter().enumerate().filter(|(_, label)| **label != NO_REGION);
        let mut sums = vec![[0_i64; 2]; regions.sizes.len()];
        for (cell, label) in floor() {
            let (at, sum) = (cave.square(cell), &mut sums[*label as usize]);
            *sum = [sum[0] + i64::from(at.x), sum[1] + i64::from(at.y)];
        }
        // Of each region, the cell that is nearest to its middle, which may itself be rock.
        let mut hubs = vec![(u32::MAX, Square::default()); sums.len()];
        for (cell, label) in floor().map(|(cell, label)| (cell, *label as usize)) {
            let [x, y] = sums[label].map(|sum| sum / i64::from(regions.sizes[label]));
            let at = cave.square(cell);
            hubs[label] = hubs[label].min((at.steps_to(Square::at(x, y)), at));
        }
        let wider = self.width as i32 - 1;
        for (index, &(_, from)) in hubs.iter().enumerate() {
            let mut earlier: Vec<_> = hubs[index.saturating_sub(CANDIDATES)..index].iter().map(|(_, at)| *at).collect();
            earlier.sort_by_key(|at| at.steps_to(from));
            let count = 1 + usize::from(cave.dice.below(100) < self.loops.into());
            for to in earlier.into_iter().take(count) {
                let bend =
                    if cave.dice.below(2) == 0 { Square { x: to.x, ..from } } else { Square { y: to.y, ..from } };
                for end in [from, to] {
                    let high = Square { x: end.x.max(bend.x) + wider, y: end.y.max(bend.y) + wider };
                    cave.clear(Square { x: end.x.min(bend.x), y: end.y.min(bend.y) }, high);
                }
            }
        }
    }
}

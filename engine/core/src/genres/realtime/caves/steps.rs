//! The steps that a cave is made by.

use schemars::JsonSchema;
use serde::Deserialize;

use super::building::{DigCorridors, DigRooms};
use super::{Cave, CaveStep, FLOOR, WALL};
use crate::content::Passage;
use crate::declare::Family;
use crate::declare::fields::{EntryId, Ref, section};
use crate::effects::Package;
use crate::number::Number;
use crate::space::Square;
use crate::world::millionths;

pub fn register(package: Package) -> Package {
    package
        .cave_step::<Fill>()
        .cave_step::<DigRooms>()
        .cave_step::<DigCorridors>()
        .cave_step::<Stamp>()
        .cave_step::<Smooth>()
        .cave_step::<RemoveRegions>()
        .cave_step::<Join>()
        .cave_step::<ScatterTile>()
        .cave_step::<ScatterItem>()
        .cave_step::<ScatterEnemy>()
}

/// Makes each cell inside the border a wall or floor, at random.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Fill at random", extend("kind" = "fill_at_random", "category" = "Caves", "icon" = "dices"))]
#[schemars(extend("sentence" = "Fill at random with {percent} % wall", "synonyms" = "noise"))]
struct Fill {
    /// How much of it is wall. About 45 smooths into caverns.
    #[schemars(extend("start" = 45))]
    percent: Number,
}

impl CaveStep for Fill {
    fn carve(&self, cave: &mut Cave<'_>) {
        let share = millionths(self.percent);
        for tile in cave.tiles.iter_mut() {
            *tile = if cave.dice.below(1_000_000) < share { WALL } else { FLOOR };
        }
        cave.wall_in();
    }
}

/// Copies the painted tiles of another room into the cave.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Stamp a room", extend("kind" = "stamp", "category" = "Caves", "icon" = "stamp"))]
#[schemars(extend("sentence" = "Stamp {room} {place}[? at x {x}][? y {y}]", "synonyms" = "prefab vault"))]
struct Stamp {
    /// Whose tiles. What is placed in it is left out.
    room: Ref<section::Rooms>,
    /// Where it goes.
    place: Placing,
    /// The column of its left edge, in place of that.
    #[schemars(range(max = 1023), extend("label" = "At x"))]
    x: Option<u32>,
    /// The row of its top edge, in place of that.
    #[schemars(range(max = 1023), extend("label" = "At y"))]
    y: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Placing {
    /// Where the hero starts, unless the room says otherwise.
    InTheMiddle,
    /// Anywhere that it fits.
    AtRandom,
}

impl CaveStep for Stamp {
    fn carve(&self, cave: &mut Cave<'_>) {
        let Some(stamp) = cave.game.room(self.room.id()).map(|room| &room.terrain) else { return };
        let (width, height) = (cave.width as i32, cave.height() as i32);
        let [left, top] =
            [(self.x, width - stamp.width), (self.y, height - stamp.height)].map(|(given, spare)| match given {
                Some(given) => given as i32,
                None if self.place == Placing::AtRandom => cave.dice.below(spare.max(0) as u64 + 1) as i32,
                None => spare / 2,
            });
        let letters: Vec<_> =
            stamp.legend.iter().zip(&stamp.kinds).map(|(tile, passage)| cave.letter(*tile, *passage)).collect();
        for (at, tile) in stamp.squares().map(|at| Square { x: at.x + left, y: at.y + top }).zip(stamp.tiles.iter()) {
            if (0..width).contains(&at.x) && (0..height).contains(&at.y) {
                cave.tiles[(at.y * width + at.x) as usize] = letters.get(usize::from(*tile)).copied().unwrap_or(WALL);
            }
        }
    }
}

/// Lets every cell at once follow its eight neighbours. What is outside counts as wall.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Smooth", extend("kind" = "smooth", "category" = "Caves", "icon" = "waves"))]
#[schemars(extend("synonyms" = "cellular automaton"))]
#[schemars(extend(
    "sentence" = "Smooth {times} {times|time|times}: wall forms beside {forms} walls, and stays beside {stays}"
))]
struct Smooth {
    /// How many passes there are.
    #[schemars(range(min = 1, max = 20), extend("default" = 1, "start" = 4))]
    times: u32,
    /// Floor with at least so many walls around it becomes wall.
    #[schemars(range(max = 9), extend("default" = 5))]
    forms: u32,
    /// Wall with fewer than so many becomes floor.
    #[schemars(range(max = 9), extend("default" = 4))]
    stays: u32,
}

impl CaveStep for Smooth {
    fn carve(&self, cave: &mut Cave<'_>) {
        // The copy has a frame of wall, so that no cell is a special case.
        let (width, stride) = (cave.width, cave.width + 2);
        let mut walls = vec![1_u8; stride * (cave.height() + 2)];
        for _ in 0..self.times {
            for (row, tiles) in walls.chunks_mut(stride).skip(1).zip(cave.tiles.chunks(width)) {
                for (wall, tile) in row[1..].iter_mut().zip(tiles) {
                    *wall = (cave.kinds[usize::from(*tile)] == Passage::Wall).into();
                }
            }
            for (y, tiles) in cave.tiles.chunks_mut(width).enumerate() {
                let [above, level, below] = [0, 1, 2].map(|row| walls[(y + row) * stride..][..stride].windows(3));
                for (tile, ((above, level), below)) in tiles.iter_mut().zip(above.zip(level).zip(below)) {
                    let around = u32::from(
                        above[0] + above[1] + above[2] + level[0] + level[2] + below[0] + below[1] + below[2],
                    );
                    *tile = match level[1] {
                        0 if around >= self.forms => WALL,
                        1 if around < self.stays => FLOOR,
                        _ => *tile,
                    };
                }
            }
        }
    }
}

/// Fills small pockets of floor, or clears small lumps of wall.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Remove small regions", extend("kind" = "remove_regions", "category" = "Caves", "icon" = "eraser"))]
#[schemars(extend("sentence" = "Remove regions of {of} below {size} cells"))]
struct RemoveRegions {
    /// What they are of.
    of: Matter,
    /// A region with fewer cells than this goes.
    #[schemars(range(min = 1), extend("start" = 20))]
    size: u32,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Matter {
    /// They become wall.
    Floor,
    /// They become floor.
    Wall,
}

impl CaveStep for RemoveRegions {
    fn carve(&self, cave: &mut Cave<'_>) {
        let (regions, other) = if self.of == Matter::Floor {
            (cave.regions(Passage::Ground), WALL)
        } else {
            (cave.regions(Passage::Wall), FLOOR)
        };
        let is_small = |label: u32| regions.sizes.get(label as usize).is_some_and(|size| *size < self.size);
        for (tile, label) in cave.tiles.iter_mut().zip(&regions.labels) {
            if is_small(*label) {
                *tile = other;
            }
        }
    }
}

/// Digs the shortest passages that make all floor one. Without it, all but the largest stretch is filled in at the end.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Join regions", extend("kind" = "join_regions", "category" = "Caves", "icon" = "git-merge"))]
#[schemars(extend("synonyms" = "connect tunnel corridor"))]
#[schemars(extend("sentence" = "Join all regions by passages of radius {radius}"))]
struct Join {
    /// With 0, a passage is one cell wide; with 1, three.
    #[schemars(range(max = 8), extend("default" = 1))]
    radius: u32,
}

impl CaveStep for Join {
    fn carve(&self, cave: &mut Cave<'_>) {
        cave.join(self.radius as i32);
    }
}

/// Paints a tile on cells of floor, at random.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Scatter a tile", extend("kind" = "scatter_tile", "category" = "Caves", "icon" = "grip"))]
#[schemars(extend("sentence" = "Scatter {tile} over {percent} % of the floor"))]
struct ScatterTile {
    /// Which tile.
    tile: Ref<section::Tiles>,
    /// How much of the floor gets it.
    #[schemars(extend("start" = 5))]
    percent: Number,
}

impl CaveStep for ScatterTile {
    fn carve(&self, cave: &mut Cave<'_>) {
        let Some(passage) = cave.game.tile(self.tile.id()).map(|tile| tile.passage) else { return };
        let letter = cave.letter(Some(self.tile.id()), passage);
        let share = millionths(self.percent);
        for cell in 0..cave.tiles.len() {
            if cave.is(cell, Passage::Ground) && cave.dice.below(1_000_000) < share {
                cave.tiles[cell] = letter;
            }
        }
    }
}

fn scatter(cave: &mut Cave<'_>, entry: EntryId, count: u32) {
    let mut floor: Vec<_> = (0..cave.tiles.len()).filter(|cell| cave.is(*cell, Passage::Ground)).collect();
    for _ in 0..floor.len().min(count as usize) {
        let cell = floor.swap_remove(cave.dice.index(floor.len()));
        cave.things.push((entry, cave.square(cell)));
    }
}

/// Lays items on cells of floor, at random.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Scatter an item", extend("kind" = "scatter_item", "category" = "Caves", "icon" = "flask-conical"))]
#[schemars(extend("sentence" = "Scatter {count} × {item}"))]
struct ScatterItem {
    /// How many.
    #[schemars(range(min = 1, max = 1000), extend("start" = 5))]
    count: u32,
    /// Which item.
    item: Ref<section::Items>,
}

impl CaveStep for ScatterItem {
    fn carve(&self, cave: &mut Cave<'_>) {
        scatter(cave, self.item.id(), self.count);
    }
}

/// Puts enemies on cells of floor, at random.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Scatter an enemy", extend("kind" = "scatter_enemy", "category" = "Caves", "icon" = "skull"))]
#[schemars(extend("sentence" = "Scatter {count} × {enemy}"))]
struct ScatterEnemy {
    /// How many.
    #[schemars(range(min = 1, max = 20_000), extend("start" = 5))]
    count: u32,
    /// Who they are.
    enemy: Ref<section::Enemies>,
}

impl CaveStep for ScatterEnemy {
    fn carve(&self, cave: &mut Cave<'_>) {
        scatter(cave, self.enemy.id(), self.count);
    }
}

impl Package {
    /// Adds a kind of step in the making of a cave.
    fn cave_step<T: CaveStep + schemars::JsonSchema + serde::de::DeserializeOwned>(self) -> Self {
        self.outside::<T>(Family::CaveStep, |fields| {
            Ok(Box::new(Box::new(T::deserialize(fields)?) as Box<dyn CaveStep>))
        })
    }
}

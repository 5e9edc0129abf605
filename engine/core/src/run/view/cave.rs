//! A cave as its designer sees it: after each of its steps.

use std::sync::Arc;

use super::{Appearance, TileView};
use crate::compile::Game;
use crate::document::Section;
use crate::genres::Impossible;
use crate::genres::realtime::{arena, caves};
use crate::space::Square;
use crate::world::Generator;

#[derive(Clone, Debug)]
pub struct CavePicture {
    pub width: usize,
    /// For each cell, row by row, its place in `legend`.
    pub tiles: Vec<u8>,
    pub legend: Vec<TileView>,
    pub things: Vec<(Arc<Appearance>, Square)>,
}

#[derive(Clone, Debug)]
pub struct CavePlan {
    /// A picture for each step and, unless it has a fault, one more of the finished cave.
    pub pictures: Vec<CavePicture>,
    pub fault: Option<Impossible>,
}

impl CavePicture {
    /// A line for each row: “.” for ground, “#” for wall and “~” for a hole.
    pub fn rows(&self) -> Vec<String> {
        self.tiles
            .chunks(self.width)
            .map(|row| {
                row.iter().map(|tile| ['.', '#', '~'][self.legend[usize::from(*tile)].passage as usize]).collect()
            })
            .collect()
    }
}

#[doc(hidden)]
impl Game {
    /// The cave that a run with this seed has if it starts in this room. `None` if there is no such room, or it is no
    /// cave.
    pub fn plan_cave(&self, room: &str, seed: u64) -> Option<CavePlan> {
        let game = &*self.0;
        let mut pictures = Vec::new();
        let room = game.room(game.find(Section::Rooms, room)?).filter(|room| !room.entry.cave.is_empty())?;
        let made = caves::generate(game, room, arena::rooms::cave_seed(Generator::new(seed, 0, "cave")), &[], |cave| {
            let things = cave.things.iter().map(|(entry, at)| (game[*entry].appearance.clone(), *at)).collect();
            pictures.push(CavePicture {
                width: cave.width,
                tiles: cave.tiles.clone(),
                legend: TileView::legend(game, &cave.legend, &cave.kinds),
                things,
            });
        });
        Some(CavePlan { pictures, fault: made.err() })
    }
}

//! The view of a dungeon: as much as the heroes have seen, or all of it for its designer.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::Appearance;
use crate::compile::Game;
use crate::content::{Compass, DoorState};
use crate::declare::fields::EntryId;
use crate::document::Section;
use crate::effects::Compiled;
use crate::genres::Impossible;
use crate::genres::realtime::dungeons;
use crate::space::Square;
use crate::world::{Chamber, Dungeon, Generator, World};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DungeonView {
    pub chambers: Vec<ChamberView>,
    /// The place in `chambers` of the room that the heroes are in.
    pub here: usize,
}

/// One room of a dungeon. Of one that has not been entered, only `at` is known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ChamberView {
    pub at: Square,
    pub room: Option<Arc<Appearance>>,
    pub is_cleared: bool,
    /// Clearing it wins the level.
    pub is_final: bool,
    pub doors: Vec<DoorView>,
    /// What lies in it.
    pub treasures: Vec<Arc<Appearance>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DoorView {
    pub side: Compass,
    /// Its cell in its room.
    pub at: Square,
    pub state: DoorState,
    /// What a locked one needs.
    pub key: Option<Arc<Appearance>>,
    /// A hero holds that.
    pub is_key_held: bool,
}

/// A dungeon as its designer sees it. One that is drawn by hand is shown even if it has a fault.
#[derive(Clone, Debug, Default)]
pub struct DungeonPlan {
    pub view: DungeonView,
    /// The rooms that the solver walks through.
    pub route: Vec<usize>,
    pub fault: Option<Impossible>,
}

impl ChamberView {
    /// With no `world`, nothing is hidden.
    fn of(game: &Compiled, chamber: &Chamber, world: Option<&World>) -> Self {
        let room = game.room(chamber.room);
        let appearance = |entry: EntryId| game[entry].appearance.clone();
        let doors =
            chamber.doors.iter().filter(|door| world.is_none() || door.state != DoorState::Hidden).map(|door| {
                let key = door.key.filter(|_| door.state == DoorState::Locked);
                let at = room.map_or_else(
                    || crate::space::Terrain::default().doorway(door.side),
                    |room| room.terrain.doorway(door.side),
                );
                DoorView {
                    side: door.side,
                    at,
                    state: door.state,
                    key: key.map(appearance),
                    is_key_held: key.zip(world).is_some_and(|(key, world)| world.is_held(key)),
                }
            });
        let treasures = if world.is_some() {
            chamber.pickups.iter().map(|pickup| pickup.entry).collect()
        } else {
            dungeons::treasures(game, chamber)
        };
        Self {
            at: chamber.at,
            room: Some(appearance(chamber.room)),
            is_cleared: chamber.is_cleared,
            is_final: room.is_some_and(|room| room.entry.is_final),
            doors: doors.collect(),
            treasures: treasures.into_iter().map(appearance).collect(),
        }
    }
}

impl DungeonView {
    /// The rooms that have been entered, and then those that their doors lead to.
    pub(super) fn seen(game: &Compiled, world: &World, dungeon: &Dungeon) -> Self {
        let visited = || dungeon.chambers.iter().filter(|chamber| chamber.is_visited);
        let mut view =
            Self { chambers: visited().map(|chamber| ChamberView::of(game, chamber, Some(world))).collect(), here: 0 };
        view.here = dungeon.chamber().and_then(|here| view.index_at(here.at)).unwrap_or_default();
        let behind: Vec<_> = view
            .chambers
            .iter()
            .flat_map(|chamber| chamber.doors.iter().map(|door| chamber.at.beside(door.side)))
            .collect();
        for at in behind {
            if view.index_at(at).is_none() && dungeon.index_at(at).is_some() {
                view.chambers.push(ChamberView { at, ..ChamberView::default() });
            }
        }
        view
    }

    fn whole(game: &Compiled, dungeon: &Dungeon) -> Self {
        Self {
            chambers: dungeon.chambers.iter().map(|chamber| ChamberView::of(game, chamber, None)).collect(),
            here: 0,
        }
    }

    pub fn index_at(&self, at: Square) -> Option<usize> {
        self.chambers.iter().position(|chamber| chamber.at == at)
    }
}

#[doc(hidden)]
impl Game {
    /// The dungeon that a run with this seed has as its first. `None` if there is no such rule, or it makes no dungeon.
    pub fn plan_dungeon(&self, rule: &str, seed: u64) -> Option<DungeonPlan> {
        let game = &*self.0;
        let rule = game.find(Section::MapRules, rule).filter(|rule| game.dungeon(*rule).is_some())?;
        Some(match dungeons::generate(game, rule, &mut Generator::new(seed, 0, "map"), &[]) {
            Ok(solved) => {
                DungeonPlan { view: DungeonView::whole(game, &solved.dungeon), route: solved.route, fault: None }
            }
            Err(fault) => {
                let view = dungeons::drawing(game, rule).map(|dungeon| DungeonView::whole(game, &dungeon));
                DungeonPlan { view: view.unwrap_or_default(), route: Vec::new(), fault: Some(fault) }
            }
        })
    }
}

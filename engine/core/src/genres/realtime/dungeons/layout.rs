//! Where a dungeon's rooms and doors are.

use super::is_final;
use crate::content::{Compass, DoorState, DungeonRules, Link};
use crate::declare::fields::EntryId;
use crate::effects::Compiled;
use crate::genres::{Impossible, impossible};
use crate::space::{Door, Square};
use crate::world::{Chamber, Dungeon, Generator};

impl Dungeon {
    fn empty() -> Self {
        Self { heading: Compass::South, ..Self::default() }
    }

    /// Puts a door in a room, and the same door in the room behind it. `None` if there is no such room.
    fn join(&mut self, from: usize, door: Door) -> Option<()> {
        let to = self.index_at(self.chambers[from].at.beside(door.side))?;
        for (chamber, side) in [(from, door.side), (to, door.side.opposite())] {
            self.chambers[chamber].doors.retain(|other| other.side != side);
            self.chambers[chamber].doors.push(Door { side, ..door });
        }
        Some(())
    }

    /// Adds a chamber on a random free side of one of `parents`, and returns its index. `None` if they have no free
    /// side.
    fn sprout(
        &mut self,
        parents: std::ops::Range<usize>,
        room: EntryId,
        key: Option<EntryId>,
        dice: &mut Generator,
    ) -> Option<usize> {
        let sides = parents.flat_map(|parent| Compass::ALL.map(|side| (parent, side)));
        let free: Vec<_> =
            sides.filter(|(parent, side)| self.index_at(self.chambers[*parent].at.beside(*side)).is_none()).collect();
        let &(parent, side) = free.get(dice.index(free.len()))?;
        self.chambers.push(Chamber { room, at: self.chambers[parent].at.beside(side), ..Chamber::default() });
        self.join(
            parent,
            Door { side, state: if key.is_some() { DoorState::Locked } else { DoorState::Closed }, key },
        )?;
        Some(self.chambers.len() - 1)
    }
}

/// One try at a grown dungeon. `None` if it has left no space for a chain.
pub fn grow(game: &Compiled, rules: &DungeonRules, dice: &mut Generator) -> Result<Option<Dungeon>, Impossible> {
    let Some(start) = rules.start.map(|start| start.id()) else {
        return impossible("start", None, "Say which room it starts in.".into());
    };
    let links = || rules.chains.iter().flat_map(|chain| &chain.rooms);
    let Some(others) = (rules.room_count as usize).checked_sub(1 + links().count()) else {
        return impossible(
            "room_count",
            None,
            format!("The start and the chains alone are {} rooms.", 1 + links().count()),
        );
    };
    if others > 0 && rules.fillers.is_empty() {
        return impossible("fillers", None, format!("It needs {others} more rooms, and has none to grow with."));
    }
    if !links().any(|link| is_final(game, link.room.id())) {
        return impossible("chains", None, "No chain has a room that wins the level.".into());
    }
    let mut dungeon = Dungeon { chambers: vec![Chamber { room: start, ..Chamber::default() }], ..Dungeon::empty() };
    let weights: Vec<i64> = rules.fillers.iter().map(|filler| filler.weight.into()).collect();
    for grown in 1..=others {
        let room = dice.weighted(&weights).map_or(start, |index| rules.fillers[index].room.id());
        dungeon.sprout(0..grown, room, None, dice);
    }
    let has_space = rules.chains.iter().all(|chain| {
        let next = |parents, link: &Link| {
            dungeon.sprout(parents, link.room.id(), link.key.map(|key| key.id()), dice).map(|last| last..last + 1)
        };
        chain.rooms.iter().try_fold(0..others + 1, next).is_some()
    });
    Ok(has_space.then_some(dungeon))
}

/// The dungeon that a rule draws by hand.
pub fn drawn(rules: &DungeonRules) -> Result<Dungeon, Impossible> {
    let mut dungeon = Dungeon::empty();
    for (row, drawn) in rules.chambers.iter().enumerate() {
        let at = Square::at(drawn.x, drawn.y);
        if dungeon.index_at(at).is_some() {
            return impossible("chambers", Some(row), "Another room is there.".into());
        }
        dungeon.chambers.push(Chamber { room: drawn.room.id(), at, ..Chamber::default() });
    }
    for (row, drawn) in rules.doors.iter().enumerate() {
        let door = Door {
            side: drawn.side,
            state: drawn.state,
            key: drawn.key.map(|key| key.id()).filter(|_| drawn.state == DoorState::Locked),
        };
        if dungeon.index_at(Square::at(drawn.x, drawn.y)).and_then(|from| dungeon.join(from, door)).is_none() {
            return impossible("doors", Some(row), "This door is not between two rooms.".into());
        }
    }
    if dungeon.chambers.is_empty() {
        impossible("chambers", None, "The dungeon has no rooms yet.".into())
    } else {
        Ok(dungeon)
    }
}

//! Where fighters stand, in an encounter that has a board.

use schemars::JsonSchema;
use serde::Serialize;

use super::{EntityId, Side, World, stored_struct};
use crate::content::Board;
use crate::tables::Tables;

/// A place on one side's board. Both are counted from 1, and both are 0 for someone who is not on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Cell {
    pub lane: u32,
    /// 1 is the front.
    pub cell: u32,
}
stored_struct!(Cell { "lane": lane, "cell": cell });

impl Cell {
    pub(crate) fn is_on_board(self) -> bool {
        self.lane > 0
    }

    /// How many steps along a lane and across lanes lie between two cells.
    pub(crate) fn steps_to(self, other: Self) -> i64 {
        i64::from(self.lane.abs_diff(other.lane)) + i64::from(self.cell.abs_diff(other.cell))
    }

    pub(crate) fn is_beside(self, other: Self) -> bool {
        self.is_on_board() && other.is_on_board() && self.steps_to(other) == 1
    }
}

impl World {
    pub fn board<'a>(&self, game: &'a Tables) -> Option<&'a Board> {
        let encounter = game.encounter(self.progress.encounter?)?;
        Some(&encounter.board).filter(|board| board.lanes > 0)
    }

    /// The cells of one side: the front of each lane first.
    pub fn cells(&self, game: &Tables) -> impl Iterator<Item = Cell> + use<> {
        let (lanes, cells) = self.board(game).map_or((0, 0), |board| (board.lanes, board.cells));
        (1..=cells).flat_map(move |cell| (1..=lanes).map(move |lane| Cell { lane, cell }))
    }

    /// The fallen leave their cells free.
    pub fn occupant(&self, side: Side, at: Cell) -> Option<EntityId> {
        self.standing()
            .find(|fighter| fighter.side == side && fighter.cell == at && at.lane > 0)
            .map(|fighter| fighter.entity)
    }

    pub fn is_free(&self, game: &Tables, side: Side, at: Cell) -> bool {
        let is_on = |board: &Board| (1..=board.lanes).contains(&at.lane) && (1..=board.cells).contains(&at.cell);
        self.board(game).is_some_and(is_on) && self.occupant(side, at).is_none()
    }

    /// Where a newcomer would stand: the first free cell with this lane and number, where those are given.
    /// `None` if there is none. With no board there is always room.
    pub fn vacancy(&self, game: &Tables, side: Side, lane: Option<i64>, cell: Option<i64>) -> Option<Cell> {
        if self.board(game).is_none() {
            return Some(Cell::default());
        }
        let is_wanted = |at: &Cell| {
            lane.is_none_or(|lane| lane == i64::from(at.lane)) && cell.is_none_or(|cell| cell == i64::from(at.cell))
        };
        self.cells(game).filter(is_wanted).find(|at| self.occupant(side, *at).is_none())
    }
}

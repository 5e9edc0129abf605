//! Copies of a run along its timeline, so that any position is a short replay away.

use std::sync::Arc;

use crate::compile::Game;
use crate::run::Run;
use crate::run::journal::Journal;
use crate::run::state::State;
use crate::space::Body;
use crate::world::{Entity, Fighter, Listener, PastEvent, Pool, Shot, Timers, Variable};

/// How many steps lie between snapshots in turn-based play, and in real time.
const INPUTS_APART: usize = 32;
const TICKS_APART: usize = 120;
/// Past this size, every other snapshot is dropped, and seeking takes twice as long.
const MOST_BYTES: usize = 140 << 20;
/// A bound on the thinning, so that distances cannot overflow.
const MOST_SPARSENESS: usize = 1 << 16;
/// An allowance for the short lists that each fighter has.
const FIGHTER_LIST_BYTES: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Snapshots {
    /// The snapshots in order. The first is at position 0.
    all: Vec<Arc<Snapshot>>,
    /// Multiplies the distance between snapshots.
    sparseness: usize,
}

#[derive(Debug)]
struct Snapshot {
    position: usize,
    game: Game,
    state: State,
    /// `None` for a room at rest, which has no use for a journal, and whose size it would double.
    journal: Option<Journal>,
    bytes: usize,
}

impl Snapshot {
    fn of(position: usize, run: &Run) -> Arc<Self> {
        let world = &run.state.world;
        let fighter = size_of::<Fighter>()
            + size_of::<Body>()
            + size_of::<Timers>()
            + run.game.0.resources.len() * size_of::<Pool>()
            + FIGHTER_LIST_BYTES;
        let bytes = size_of::<State>()
            + world.entities.len() * (size_of::<Entity>() + size_of::<Listener>())
            + world.fighters.len() * fighter
            + world.history.len() * size_of::<PastEvent>()
            + world.variables.len() * size_of::<Variable>()
            + world.arena.as_ref().map_or(0, |arena| arena.shots.len() * size_of::<Shot>());
        let journal = (!world.is_in_real_time() || run.state.is_paused()).then(|| run.journal.clone());
        Arc::new(Self { position, game: run.game.clone(), state: run.state.clone(), journal, bytes })
    }
}

impl Snapshots {
    pub fn new(run: &Run) -> Self {
        Self { all: vec![Snapshot::of(0, run)], sparseness: 1 }
    }

    pub fn first_game(&self) -> &Game {
        &self.all[0].game
    }

    /// Keeps a copy of the run at the end of the timeline, if one is due.
    pub fn offer(&mut self, position: usize, run: &Run, is_wanted: bool) {
        let apart = self.sparseness * if run.is_in_real_time() { TICKS_APART } else { INPUTS_APART };
        if !is_wanted && self.all.last().is_some_and(|last| position - last.position < apart) {
            return;
        }
        self.all.push(Snapshot::of(position, run));
        if self.all.iter().map(|snapshot| snapshot.bytes).sum::<usize>() > MOST_BYTES {
            self.all = self.all.iter().step_by(2).cloned().collect();
            self.sparseness = self.sparseness.saturating_mul(2).min(MOST_SPARSENESS);
        }
    }

    pub fn forget_after(&mut self, position: usize) {
        self.all.retain(|snapshot| snapshot.position <= position);
    }

    /// The run at the last snapshot that is not after `position`, and its own position.
    pub fn restore(&self, position: usize) -> (usize, Run) {
        let snapshot = &self.all[self.all.partition_point(|snapshot| snapshot.position <= position) - 1];
        let journal = snapshot.journal.clone().unwrap_or_else(|| Journal::starting_at(&snapshot.state));
        (snapshot.position, Run { game: snapshot.game.clone(), state: snapshot.state.clone(), journal })
    }
}

//! Breakpoints. The input has been played whole, and what is shown is a copy that was taken on its way.

use roguewright_engine::internal::document::Path;
use roguewright_engine::internal::timeline::{ProgramRow, Telling, Timeline};
use roguewright_engine::{Game, Run};

use super::Session;

pub(super) struct Breakpoints {
    paths: Vec<Path>,
    /// The rows of compiled programs that the paths stand for, and the game that those belong to.
    rows: Option<(Game, Vec<ProgramRow>)>,
}

impl Breakpoints {
    pub fn new(paths: &[Path]) -> Self {
        Self { paths: paths.to_vec(), rows: None }
    }

    pub fn first_among(&mut self, timeline: &Timeline, reached: &[(ProgramRow, u16)]) -> Option<usize> {
        let game = timeline.run().game();
        self.rows.take_if(|(known, _)| !std::ptr::eq(known.document(), game.document()));
        let (_, rows) = self
            .rows
            .get_or_insert_with(|| (game.clone(), self.paths.iter().flat_map(|path| timeline.rows_at(path)).collect()));
        reached.iter().position(|(row, _)| rows.contains(row))
    }
}

/// A stop at a breakpoint, in the middle of an input.
pub(super) struct Halt {
    /// The log lines and program rows of the whole input.
    telling: Telling,
    /// The index, among those rows, of the one that is about to run.
    row: usize,
    /// A copy of the run as it was just before that row.
    pub run: Run,
}

/// How far to go on from a breakpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DebugStep {
    /// To the row that ran before this one.
    Back,
    /// To the very next row, wherever it is.
    Row,
    /// Past all that this row holds or sets off.
    Over,
    Breakpoint,
}

impl Session {
    pub fn set_breakpoints(&mut self, paths: &[Path]) {
        if self.breakpoints.paths != paths {
            self.breakpoints = Breakpoints::new(paths);
        }
    }

    /// The row that is about to run, while play is halted.
    pub fn halted_at(&self) -> Option<&Path> {
        let halt = self.halt.as_ref()?;
        self.timeline.path_of(halt.telling.rows.get(halt.row)?.0)
    }

    /// Goes on from a breakpoint. Past the last row, the input is over and play goes on.
    pub fn debug_step(&mut self, step: DebugStep) {
        let Some(Halt { telling, row, .. }) = self.halt.take() else { return };
        let (here, depth) = telling.rows[row];
        let later = &telling.rows[row + 1..];
        let is_within = |(other, deeper): &(ProgramRow, u16)| {
            let paths = self.timeline.path_of(*other).zip(self.timeline.path_of(here));
            *deeper > depth || paths.is_some_and(|(other, here)| other != here && other.starts_with(here))
        };
        let ahead = match step {
            DebugStep::Back if row == 0 => return self.seek(self.timeline.position().saturating_sub(1)),
            DebugStep::Back => return self.halt_at(telling, Some(row - 1)),
            DebugStep::Row => (!later.is_empty()).then_some(0),
            DebugStep::Over => later.iter().position(|other| !is_within(other)),
            DebugStep::Breakpoint => self.breakpoints.first_among(&self.timeline, later),
        };
        self.halt_at(telling, ahead.map(|ahead| row + 1 + ahead));
    }

    pub(super) fn halt_at(&mut self, telling: Telling, row: Option<usize>) {
        self.truncate_log(self.latest);
        match row.and_then(|row| Some((row, self.timeline.peek(row)?))) {
            Some((row, (run, so_far))) => {
                // What earlier inputs found would pass for this one's.
                self.findings.clear();
                self.append_to_log(so_far, self.timeline.position());
                self.halt = Some(Halt { telling, row, run });
            }
            None => self.append_to_log(telling, self.timeline.position()),
        }
        self.refresh_views();
    }
}

//! The steps of a run in order, and moving along them.

use super::snapshots::Snapshots;
use crate::compile::Game;
use crate::declare::fields::EntryId;
use crate::document::Renames;
use crate::effects::Tracer;
use crate::run::history::{Edit, HistoryStep};
use crate::run::recording::Origin;
use crate::run::{Run, StateHash};

/// Every history step of a run, and the run as it stands after the first `position` of them.
#[derive(Clone, Debug)]
pub(super) struct Track {
    pub origin: Origin,
    start: StateHash,
    pub steps: Vec<PlayedStep>,
    /// Never empty. The first is at position 0.
    pub chapters: Vec<Chapter>,
    snapshots: Snapshots,
    pub run: Run,
    pub position: usize,
}

/// A step, and what it led to.
#[derive(Clone, Debug)]
pub(super) struct PlayedStep {
    pub step: HistoryStep,
    pub hash: StateHash,
    pub is_paused: bool,
}

/// A stay in one fight, room or scene, or on the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chapter {
    /// The first position at which the chapter is on show.
    pub position: usize,
    pub kind: ChapterKind,
    pub floor: u32,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChapterKind {
    Battle,
    Room,
    Scene,
    Map,
}

impl Run {
    pub(super) fn chapter_entry(&self) -> Option<EntryId> {
        self.state.world.progress.encounter.or(self.state.world.scene().map(|scene| scene.entry))
    }

    /// What differs from one chapter to the next, whatever the game's indices.
    fn chapter_key(&self) -> (ChapterKind, u32, u32) {
        let world = &self.state.world;
        let kind = match (world.is_in_real_time(), world.is_in_fight(), world.scene()) {
            (true, ..) => ChapterKind::Room,
            (_, true, _) => ChapterKind::Battle,
            (.., Some(_)) => ChapterKind::Scene,
            _ => ChapterKind::Map,
        };
        (kind, world.journey.floor, world.journey.fights_here)
    }

    fn chapter(&self, position: usize) -> Chapter {
        let (kind, floor, _) = self.chapter_key();
        let entry = self.chapter_entry();
        Chapter { position, kind, floor, name: entry.map_or("The map", |entry| &self.game.0[entry].name).into() }
    }
}

impl std::borrow::Borrow<Run> for Track {
    fn borrow(&self) -> &Run {
        &self.run
    }
}

impl Track {
    pub fn new(origin: Origin, run: Run) -> Self {
        let start = run.hash();
        let chapters = vec![run.chapter(0)];
        let snapshots = Snapshots::new(&run);
        Self { origin, start, steps: Vec::new(), chapters, snapshots, run, position: 0 }
    }

    pub fn first_game(&self) -> &Game {
        self.snapshots.first_game()
    }

    pub fn last_game(&self) -> &Game {
        self.edits_from(0).filter_map(|edit| edit.result.as_ref()).last().unwrap_or(self.first_game())
    }

    fn edits_from(&self, position: usize) -> impl Iterator<Item = &Edit> {
        let later = self.steps.iter().skip(position);
        later.filter_map(|played| if let HistoryStep::Edit(edit) = &played.step { Some(&**edit) } else { None })
    }

    /// The renames of the edits that follow a position.
    pub fn renames_from(&self, position: usize) -> Renames {
        self.edits_from(position).fold(Renames::default(), |renames, edit| renames.then(&edit.renames))
    }

    pub fn hash_at(&self, position: usize) -> StateHash {
        position.checked_sub(1).and_then(|step| self.steps.get(step)).map_or(self.start, |played| played.hash)
    }

    pub fn chapter(&self) -> &Chapter {
        self.chapter_at(self.position)
    }

    pub fn chapter_at(&self, position: usize) -> &Chapter {
        &self.chapters[self.chapters.partition_point(|chapter| chapter.position <= position) - 1]
    }

    /// Plays a new step. If it is allowed, it replaces all that followed the present position.
    pub fn push(&mut self, step: HistoryStep, trace: Option<&mut Tracer>) -> Result<(), String> {
        let chapter_key = self.run.chapter_key();
        let entry = self.run.chapter_entry();
        self.run.play(&step, trace)?;
        if self.position < self.steps.len() {
            self.steps.truncate(self.position);
            self.chapters.retain(|chapter| chapter.position <= self.position);
            self.snapshots.forget_after(self.position);
        }
        self.position += 1;
        let is_edit = matches!(step, HistoryStep::Edit(_));
        if self.run.chapter_key() != chapter_key || !is_edit && self.run.chapter_entry() != entry {
            self.chapters.push(self.run.chapter(self.position));
        }
        // An edit, or the making of a cave, is too slow to do again at each seek.
        let was_slow = is_edit || self.chapters.last().is_some_and(|last| last.position == self.position);
        self.snapshots.offer(self.position, &self.run, was_slow);
        self.steps.push(PlayedStep { step, hash: self.run.hash(), is_paused: self.run.state.is_paused() });
        Ok(())
    }

    pub fn advance(&mut self, trace: Option<&mut Tracer>) -> Option<()> {
        self.run.play(&self.steps.get(self.position)?.step, trace).ok()?;
        self.position += 1;
        Some(())
    }

    pub fn seek(&mut self, position: usize) {
        self.run = self.run_at(position);
        self.position = position.min(self.steps.len());
    }

    pub fn run_at(&self, position: usize) -> Run {
        let (from, mut run) = self.snapshots.restore(position);
        for played in self.steps.iter().take(position).skip(from) {
            // Each was allowed when it was first played, and so is again.
            run.play(&played.step, None).unwrap_or_default();
        }
        run
    }

    /// Plays what led to a position again, on a copy.
    pub fn rerun(&self, position: usize, tracer: &mut Tracer) -> Option<Run> {
        let Some(before) = position.checked_sub(1) else {
            return self.origin.start(self.first_game(), Some(tracer)).ok();
        };
        let mut run = self.run_at(before);
        run.play(&self.steps.get(before)?.step, Some(tracer)).ok().map(|()| run)
    }
}

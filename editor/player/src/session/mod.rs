//! A run with its timeline, its latest views and its log.
//!
//! Every change to the run goes through a [`Session`], which keeps the views and the log in step with the position on
//! the timeline. While it is halted at a breakpoint, it refuses inputs and tweaks. It draws nothing and has no clock.

mod breakpoints;
mod outline;

use std::collections::HashMap;

pub use breakpoints::DebugStep;
use breakpoints::{Breakpoints, Halt};
pub use outline::Outline;
use roguewright_engine::internal::document::{Path, Renames};
use roguewright_engine::internal::timeline::{Detail, EditReport, Telling, Timeline, Tweak};
use roguewright_engine::view::{ArenaView, KeyName, PlayEvent, TICKS_PER_SECOND, View};
use roguewright_engine::{Game, Happening, HappeningKind, Input, Run, Setup, SetupError};

/// Real time tells its story without end, so only the latest lines are sure to be kept.
const KEPT_LINES: usize = 4000;
const KEPT_CUES: usize = 64;

type Chooser = Box<dyn FnMut(&Run) -> Option<Input>>;

/// Who plays.
#[derive(Default)]
pub enum Driver {
    #[default]
    Player,
    /// What follows on the timeline is played again.
    Replay,
    Bot(Chooser),
}

/// An input as typed events, and the view that they start from.
#[derive(Debug)]
pub struct Played {
    pub before: View,
    pub events: Vec<PlayEvent>,
}

/// A key that the game gives to abilities, and the one that the player uses in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Rebound {
    pub from: KeyName,
    pub to: KeyName,
}

impl Rebound {
    pub(crate) fn apply(all: &[Self], key: KeyName) -> KeyName {
        all.iter().find(|rebound| rebound.from == key).map_or(key, |rebound| rebound.to)
    }
}

pub struct Session {
    /// The room's view names the keys of abilities as these have changed them.
    rebound: Vec<Rebound>,
    timeline: Timeline,
    view: View,
    arena: Option<ArenaView>,
    log: Vec<Happening>,
    /// For each line of the log, the position that it led to.
    line_positions: Vec<usize>,
    /// Where in the log the last input's lines start.
    latest: usize,
    /// Cues that real time has set off, and that the screen has not taken yet.
    cues: Vec<Happening>,
    /// The last input outside real time, until the screen takes it. Its cues are among its events.
    played: Option<Played>,
    /// The spoken lines and the stories of the last input, or of the start of the run.
    asides: Vec<PlayEvent>,
    findings: HashMap<Path, String>,
    breakpoints: Breakpoints,
    halt: Option<Halt>,
    /// Goes up whenever the run is changed other than by playing on.
    jumps: u64,
    /// Whether the log gives reasons in real time too. That is off at first, since many enemies would flood the log.
    explains_real_time: bool,
    /// A designer is told of what is hidden, and of the reasons for things. A player is not.
    is_for_designer: bool,
    pub driver: Driver,
    /// How fast real time, a bot or a replay goes, where 1 is the usual speed.
    pub speed: f64,
}

impl Session {
    pub fn start(game: &Game, setup: &Setup) -> Result<Self, SetupError> {
        Timeline::start(game, setup).map(|timeline| Self::new(timeline, &[]))
    }

    /// A session for a designer, whose log tells everything.
    pub fn new(timeline: Timeline, breakpoints: &[Path]) -> Self {
        Self::open(timeline, breakpoints, true)
    }

    /// A session whose log has only what a player may know.
    pub fn for_player(timeline: Timeline) -> Self {
        Self::open(timeline, &[], false)
    }

    fn open(mut timeline: Timeline, breakpoints: &[Path], is_for_designer: bool) -> Self {
        timeline.tells_events = true;
        let mut session = Self {
            view: timeline.run().view(),
            arena: None,
            rebound: Vec::new(),
            timeline,
            log: Vec::new(),
            line_positions: Vec::new(),
            latest: 0,
            cues: Vec::new(),
            played: None,
            asides: Vec::new(),
            findings: HashMap::new(),
            breakpoints: Breakpoints::new(breakpoints),
            halt: None,
            jumps: 0,
            explains_real_time: false,
            is_for_designer,
            driver: Driver::Player,
            speed: 1.0,
        };
        session.jump(session.timeline.position(), true);
        session
    }

    fn detail(&self) -> Detail {
        self.detail_in(self.arena.is_some())
    }

    fn detail_in(&self, is_real_time: bool) -> Detail {
        if !self.is_for_designer {
            Detail::Story
        } else if is_real_time && !self.explains_real_time {
            Detail::Working
        } else {
            Detail::Reasons
        }
    }

    /// Plays the player's own input, which takes the run back from a bot or a replay. `false` if it is refused.
    pub fn apply(&mut self, input: Input) -> bool {
        let is_played = self.play(input);
        if is_played {
            self.driver = Driver::Player;
        }
        is_played
    }

    fn play(&mut self, input: Input) -> bool {
        if self.halt.is_some() {
            return false;
        }
        let Ok(telling) = self.timeline.apply(input, self.detail()) else { return false };
        self.show_played(telling);
        true
    }

    /// Shows a history step that has just been played. Unlike a jump, this also keeps its events or its cues.
    fn show_played(&mut self, mut telling: Telling) {
        let played = telling.events.take().map(|events| Played { before: self.view.clone(), events });
        if played.is_none() {
            self.cues.extend(telling.lines.iter().filter(|line| line.kind == HappeningKind::Cue).cloned());
            self.cues.drain(..self.cues.len().saturating_sub(KEPT_CUES));
        }
        self.show_step(telling, true);
        self.played = played.filter(|_| self.halt.is_none());
    }

    pub(crate) fn take_played(&mut self) -> Option<Played> {
        self.played.take()
    }

    pub(crate) fn asides(&self) -> &[PlayEvent] {
        &self.asides
    }

    pub(crate) fn take_cues(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.cues)
    }

    pub fn tweak(&mut self, tweak: Tweak) -> Result<(), String> {
        if self.halt.is_some() {
            return Err("Go on from the breakpoint first.".into());
        }
        let telling = self.timeline.tweak(tweak, Detail::Reasons)?;
        self.show_played(telling);
        self.refresh_views();
        Ok(())
    }

    pub fn is_driven(&self) -> bool {
        !matches!(self.driver, Driver::Player) && self.halt.is_none()
    }

    /// Lets the driver play once. With nothing left to play, it hands the run back.
    pub fn drive(&mut self) -> bool {
        let is_played = match &mut self.driver {
            _ if self.halt.is_some() => return false,
            Driver::Player => false,
            Driver::Replay => self.advance(),
            Driver::Bot(choose) => choose(self.timeline.run()).is_some_and(|input| self.play(input)),
        };
        if !is_played {
            self.driver = Driver::Player;
        }
        is_played
    }

    /// Plays what comes next on the timeline. `false` at its end.
    pub fn advance(&mut self) -> bool {
        let Some(telling) = self.timeline.advance(self.detail()) else { return false };
        self.show_played(telling);
        true
    }

    pub fn seek(&mut self, position: usize) {
        self.driver = Driver::Player;
        self.jump(position, false);
    }

    /// Moves the run over to an edited game. On a failure the run stays as it is.
    pub fn edit(&mut self, game: &Game, renames: &Renames) -> Result<EditReport, String> {
        let report = self.timeline.edit(game, renames)?;
        if report.replayed.is_some() {
            self.truncate_log(0);
        }
        self.jump(self.timeline.position(), self.halt.is_some());
        Ok(report)
    }

    pub fn explains_real_time(&self) -> bool {
        self.explains_real_time
    }

    pub fn explain_real_time(&mut self, explains: bool) {
        self.explains_real_time = explains;
        self.jump(self.timeline.position(), self.halt.is_some());
    }

    fn jump(&mut self, position: usize, may_halt: bool) {
        let in_real_time = self.detail_in(true);
        let in_turns = self.detail_in(false);
        let from = self.timeline.position();
        let mut tellings =
            self.timeline.seek(position, |run| if run.is_in_real_time() { in_real_time } else { in_turns });
        let first = (self.timeline.position() + 1).saturating_sub(tellings.len());
        // The lines before those that are told again still hold, unless a stretch has been skipped.
        self.truncate_log(if first <= from + 1 {
            self.line_positions.partition_point(|told| *told < first)
        } else {
            0
        });
        self.findings = HashMap::new();
        self.halt = None;
        self.arena = None;
        self.played = None;
        self.jumps += 1;
        let last = tellings.pop().unwrap_or_default();
        for (position, telling) in (first..).zip(tellings) {
            self.append_to_log(telling, position);
        }
        self.show_step(last, may_halt);
    }

    fn truncate_log(&mut self, length: usize) {
        self.log.truncate(length);
        self.line_positions.truncate(length);
    }

    fn append_to_log(&mut self, telling: Telling, position: usize) {
        self.log.extend(telling.lines);
        self.line_positions.resize(self.log.len(), position);
        self.findings.extend(telling.findings);
    }

    /// Brings the log and the views up to date with one more history step, or halts at a breakpoint in it.
    fn show_step(&mut self, mut telling: Telling, may_halt: bool) {
        self.asides = std::mem::take(&mut telling.asides);
        if self.log.len() > 2 * KEPT_LINES {
            self.log.drain(..KEPT_LINES);
            self.line_positions.drain(..KEPT_LINES);
        }
        self.latest = self.log.len();
        if may_halt && let Some(row) = self.breakpoints.first_among(&self.timeline, &telling.rows) {
            return self.halt_at(telling, Some(row));
        }
        let (run, arena) = (self.timeline.run(), self.room_view());
        let before = std::mem::replace(&mut self.arena, arena);
        // A whole view is too slow to make for every tick, and most ticks leave it as it is.
        let is_uneventful = telling.lines.iter().all(|line| line.kind == HappeningKind::Cue)
            && self.asides.is_empty()
            && run.why_not(Input::Tick(Default::default())).is_none()
            && before
                .zip(self.arena.as_ref())
                .is_some_and(|(before, now)| before.tick < now.tick && now.tick % TICKS_PER_SECOND != 0);
        if !is_uneventful {
            self.view = run.view();
        }
        self.append_to_log(telling, self.timeline.position());
    }

    fn refresh_views(&mut self) {
        self.view = self.run().view();
        self.arena = self.room_view();
    }

    fn room_view(&self) -> Option<ArenaView> {
        let mut arena = self.run().arena()?;
        for action in &mut arena.actions {
            action.key = action.key.map(|key| Rebound::apply(&self.rebound, key));
        }
        Some(arena)
    }

    pub(crate) fn rebind(&mut self, rebound: &[Rebound]) {
        if self.rebound != rebound {
            self.rebound = rebound.to_vec();
            self.arena = self.arena.take().and_then(|_| self.room_view());
        }
    }

    pub fn arena(&self) -> Option<&ArenaView> {
        self.arena.as_ref()
    }

    /// The run on show, which at a breakpoint is in the middle of an input.
    pub fn run(&self) -> &Run {
        self.halt.as_ref().map_or(self.timeline.run(), |halt| &halt.run)
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn log(&self) -> &[Happening] {
        &self.log
    }

    /// What the last input led to.
    pub fn latest(&self) -> &[Happening] {
        &self.log[self.latest..]
    }

    /// What each value last came to, and what last became of each rule.
    pub fn findings(&self) -> &HashMap<Path, String> {
        &self.findings
    }

    pub fn jumps(&self) -> u64 {
        self.jumps
    }
}

//! A run with its timeline, its latest view and its story.

mod halt;

use std::collections::HashMap;

pub use halt::Stride;
use halt::{Breakpoints, Halt};
use roguewright_engine::internal::document::{Path, Renames};
use roguewright_engine::internal::timeline::{Detail, EditReport, Telling, Timeline, Tweak};
use roguewright_engine::view::{ArenaView, TICKS_PER_SECOND, View};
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

pub struct Session {
    timeline: Timeline,
    view: View,
    arena: Option<ArenaView>,
    log: Vec<Happening>,
    /// For each line of the log, the position that it led to.
    told_at: Vec<usize>,
    /// Where in the log the last input's lines start.
    latest: usize,
    /// Those that play has led to, and that have not been taken yet.
    cues: Vec<Happening>,
    findings: HashMap<Path, String>,
    breakpoints: Breakpoints,
    halt: Option<Halt>,
    /// Goes up whenever the run is changed other than by playing on.
    jumps: u64,
    /// Reasons for all that a crowd does not do would flood the log.
    explains_real_time: bool,
    /// A designer is told of what is hidden, and of the reasons for things. A player is not.
    is_for_designer: bool,
    pub driver: Driver,
    /// Of real time, and of whoever plays in the player's place.
    pub speed: f64,
}

impl Session {
    pub fn start(game: &Game, setup: &Setup) -> Result<Self, SetupError> {
        Timeline::start(game, setup).map(|timeline| Self::new(timeline, &[]))
    }

    /// For a designer.
    pub fn new(timeline: Timeline, breakpoints: &[Path]) -> Self {
        Self::open(timeline, breakpoints, true)
    }

    /// Its log has only what a player may know.
    pub fn for_player(timeline: Timeline) -> Self {
        Self::open(timeline, &[], false)
    }

    fn open(timeline: Timeline, breakpoints: &[Path], is_for_designer: bool) -> Self {
        let (log, findings, driver) = Default::default();
        let mut session = Self {
            view: timeline.run().view(),
            arena: None,
            timeline,
            log,
            told_at: Vec::new(),
            latest: 0,
            cues: Vec::new(),
            findings,
            breakpoints: Breakpoints::new(breakpoints),
            halt: None,
            jumps: 0,
            explains_real_time: false,
            is_for_designer,
            driver,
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

    /// The player's own input, which takes the run back from whoever was playing. `false` if it is refused.
    pub fn apply(&mut self, input: Input) -> bool {
        let is_played = self.play(input);
        if is_played {
            self.driver = Driver::Player;
        }
        is_played
    }

    fn play(&mut self, input: Input) -> bool {
        let telling = self.halt.is_none().then(|| self.timeline.apply(input, self.detail()).ok()).flatten();
        telling.map(|telling| self.witness(telling)).is_some()
    }

    /// Unlike a jump, playing on is heard.
    fn witness(&mut self, telling: Telling) {
        self.cues.extend(telling.lines.iter().filter(|line| line.kind == HappeningKind::Cue).cloned());
        self.cues.drain(..self.cues.len().saturating_sub(KEPT_CUES));
        self.take_in(telling, true);
    }

    pub(crate) fn take_cues(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.cues)
    }

    pub fn tweak(&mut self, tweak: Tweak) -> Result<(), String> {
        if self.halt.is_some() {
            return Err("Go on from the breakpoint first.".into());
        }
        let telling = self.timeline.tweak(tweak, Detail::Reasons)?;
        self.take_in(telling, true);
        self.look();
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
        self.timeline.advance(self.detail()).map(|telling| self.witness(telling)).is_some()
    }

    pub fn seek(&mut self, position: usize) {
        self.driver = Driver::Player;
        self.jump(position, false);
    }

    /// On a failure the run stays as it is.
    pub fn edit(&mut self, game: &Game, renames: &Renames) -> Result<EditReport, String> {
        let report = self.timeline.edit(game, renames)?;
        if report.replayed.is_some() {
            self.cut_log(0);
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
        let (in_real_time, in_turns) = (self.detail_in(true), self.detail_in(false));
        let from = self.timeline.position();
        let mut tellings =
            self.timeline.seek(position, |run| if run.is_in_real_time() { in_real_time } else { in_turns });
        let first = (self.timeline.position() + 1).saturating_sub(tellings.len());
        // The lines before those that are told again still hold, unless a stretch has been skipped.
        self.cut_log(if first <= from + 1 { self.told_at.partition_point(|told| *told < first) } else { 0 });
        (self.findings, self.halt, self.arena, self.jumps) = (HashMap::new(), None, None, self.jumps + 1);
        let last = tellings.pop().unwrap_or_default();
        (first..).zip(tellings).for_each(|(position, telling)| self.write_down(telling, position));
        self.take_in(last, may_halt);
    }

    fn cut_log(&mut self, length: usize) {
        self.log.truncate(length);
        self.told_at.truncate(length);
    }

    fn write_down(&mut self, telling: Telling, position: usize) {
        self.log.extend(telling.lines);
        self.told_at.resize(self.log.len(), position);
        self.findings.extend(telling.findings);
    }

    /// Shows what has come of one more beat.
    fn take_in(&mut self, telling: Telling, may_halt: bool) {
        if self.log.len() > 2 * KEPT_LINES {
            self.log.drain(..KEPT_LINES);
            self.told_at.drain(..KEPT_LINES);
        }
        self.latest = self.log.len();
        if let Some(row) = self.breakpoints.first_among(&self.timeline, &telling.rows).filter(|_| may_halt) {
            return self.halt_at(telling, Some(row));
        }
        let run = self.timeline.run();
        let before = std::mem::replace(&mut self.arena, run.arena());
        // A whole view is too slow to make for every tick, and most ticks leave it as it is.
        let is_uneventful = telling.lines.iter().all(|line| line.kind == HappeningKind::Cue)
            && run.why_not(Input::Tick(Default::default())).is_none()
            && before
                .zip(self.arena.as_ref())
                .is_some_and(|(before, now)| before.tick < now.tick && now.tick % TICKS_PER_SECOND != 0);
        if !is_uneventful {
            self.view = run.view();
        }
        self.write_down(telling, self.timeline.position());
    }

    fn look(&mut self) {
        (self.view, self.arena) = (self.run().view(), self.run().arena());
    }

    pub fn arena(&self) -> Option<&ArenaView> {
        self.arena.as_ref()
    }

    /// At a breakpoint, it is in the middle of an input.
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

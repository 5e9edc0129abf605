//! A run in the player, which is saved and recorded as it goes.

use egui::Ui;
use roguewright_engine::internal::language::Message;
use roguewright_engine::internal::timeline::Timeline;
use roguewright_engine::view::Side;
use roguewright_engine::{Outcome, Recording};

use super::causes::Cause;
use super::storage::{SaveFailure, SavedRun, Storage};
use crate::run_screen::{Exit, RunScreen};
use crate::session::Session;
use crate::words;

/// How much real time may pass unsaved, and how long it is until a save that has failed is tried again.
const UNSAVED_SECONDS: f64 = 5.0;
/// Writing a long recording takes longer than a frame, so it is done more seldom: a second later for so many ticks.
const TICKS_FOR_A_SECOND: f64 = 1000.0;

pub struct ActiveRun {
    session: Session,
    run_screen: RunScreen,
    /// The number of the run's recording, once it has one.
    number: Option<u32>,
    /// What was played before the run was last loaded.
    earlier: Option<Recording>,
    /// The position at which saving was last tried, or the run was loaded.
    tried: Option<usize>,
    /// When saving was last tried, in seconds of egui's clock.
    tried_at: f64,
    /// Why the last save has failed, in a player's words.
    failure: Option<String>,
}

impl ActiveRun {
    pub fn new(timeline: Timeline) -> Self {
        Self {
            session: Session::for_player(timeline),
            run_screen: RunScreen::default(),
            number: None,
            earlier: None,
            tried: None,
            tried_at: 0.0,
            failure: None,
        }
    }

    pub fn resume(SavedRun { run, recorded, seen }: SavedRun) -> Self {
        // A finished run is stored only if the profile could not be, so what it has earned is still to be kept.
        let is_over = run.outcome().is_some();
        let timeline = Timeline::resume(run);
        let (number, earlier) = recorded.unzip();
        let mut resumed =
            Self { number, earlier, tried: (!is_over).then(|| timeline.position()), ..Self::new(timeline) };
        *resumed.run_screen.seen() = seen;
        resumed
    }

    pub fn show(&mut self, ui: &mut Ui, storage: &mut Storage, is_covered: bool) -> Option<Exit> {
        (self.run_screen.has_menu, self.run_screen.is_covered) = (true, is_covered);
        self.run_screen.is_unsaved = self.failure.is_some();
        self.run_screen.keys.clone_from(&storage.preferences.keys);
        self.session.rebind(&storage.preferences.ability_keys);
        self.run_screen.pace = storage.preferences.pace;
        let exit = self.run_screen.show(ui, &mut self.session);
        let now = ui.input(|input| input.time);
        let ticks = f64::from(self.session.run().tally().ticks);
        let is_overdue = now - self.tried_at > UNSAVED_SECONDS + ticks / TICKS_FOR_A_SECOND;
        if is_overdue || self.has_moved() && !self.is_running() {
            self.tried_at = now;
            self.save(storage);
        }
        if self.failure.is_some() {
            ui.ctx().request_repaint_after_secs(UNSAVED_SECONDS as f32);
        }
        exit
    }

    fn recording(&self) -> Recording {
        let since = self.session.timeline().recording(self.session.run().game().document());
        let Some(mut whole) = self.earlier.clone() else { return since };
        whole.append(since);
        whole
    }

    /// Goes on in another language. The log starts afresh, as it does when a run is loaded.
    pub fn translate(&mut self, code: &str) {
        if let Ok(run) = self.session.run().in_language(code) {
            let recorded = self.number.map(|number| (number, self.recording()));
            let seen = std::mem::take(self.run_screen.seen());
            *self = Self { failure: self.failure.take(), ..Self::resume(SavedRun { run, recorded, seen }) };
        }
    }

    fn has_moved(&self) -> bool {
        self.tried != Some(self.session.timeline().position())
    }

    /// Saves what is not saved yet.
    pub fn save(&mut self, storage: &mut Storage) {
        if !self.has_moved() && self.failure.is_none() {
            return;
        }
        let timeline = self.session.timeline();
        let run = self.session.run();
        self.tried = Some(timeline.position());
        let recording = self.recording();
        let summary = self.summary();
        super::compendium::note_what_is_met(&self.session, &mut storage.preferences.met);
        let failure = match storage.save_run(run, &recording, self.run_screen.seen(), &mut self.number, summary) {
            Ok(()) | Err(SaveFailure::Outdated) => None,
            Err(SaveFailure::Storage(error)) => Some(words::about("notice-unsaved", error.message())),
        };
        // A notice that the player has closed stays closed, and one that no longer holds goes.
        if failure != self.failure && (failure.is_some() || storage.notice == self.failure) {
            storage.notice.clone_from(&failure);
        }
        self.failure = failure;
    }

    /// Whether the last try to save the run has failed.
    pub fn is_unsaved(&self) -> bool {
        self.failure.is_some()
    }

    /// Whether real time is passing.
    pub fn is_running(&self) -> bool {
        self.run_screen.is_running(&self.session)
    }

    pub fn is_over(&self) -> bool {
        self.session.view().outcome.is_some()
    }

    pub fn summary(&self) -> String {
        let view = self.session.view();
        let place = self.session.run().whereabouts();
        let heroes = view.fighters.iter().filter(|fighter| fighter.side == Side::Heroes && fighter.cards.is_some());
        let id = match view.outcome {
            None => "summary-under-way",
            Some(Outcome::Victory) => "summary-won",
            Some(Outcome::Defeat) => "summary-lost",
            Some(_) => "summary-stalled",
        };
        let message = Message::new(id).with("heroes", words::list("joint-and", heroes.map(|hero| &hero.name)));
        words::of(message.with("place", place).with("score", view.score.filter(|_| self.is_over())))
    }
}

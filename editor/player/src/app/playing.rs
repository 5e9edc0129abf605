//! A run in the player, which is saved and recorded as it goes.

use egui::Ui;
use roguewright_engine::internal::timeline::Timeline;
use roguewright_engine::view::Side;
use roguewright_engine::{Outcome, Recording};

use super::Home;
use crate::{Session, Table};

/// How much real time may pass unsaved.
const UNSAVED_SECONDS: f64 = 5.0;
/// Writing a long recording takes longer than a frame, so it is done more seldom: a second later for so many ticks.
const TICKS_FOR_A_SECOND: f64 = 1000.0;

pub struct Playing {
    session: Session,
    table: Table,
    /// What was played before the run was last loaded.
    earlier: Option<Recording>,
    /// The position that has been kept.
    kept: Option<usize>,
    kept_at: f64,
}

impl Playing {
    pub fn new(timeline: Timeline, earlier: Option<Recording>) -> Self {
        Self { session: Session::new(timeline, &[]), table: Table::default(), earlier, kept: None, kept_at: 0.0 }
    }

    /// Returns whether the player wants another run.
    pub fn show(&mut self, ui: &mut Ui, home: &mut Home) -> bool {
        self.table.keys.clone_from(&home.notes.keys);
        let again = self.table.show(ui, &mut self.session);
        let (now, ticks) = (ui.input(|input| input.time), f64::from(self.session.run().tally().ticks));
        if !self.table.is_running(&self.session) || now - self.kept_at > UNSAVED_SECONDS + ticks / TICKS_FOR_A_SECOND {
            self.kept_at = now;
            self.keep(home);
        }
        again
    }

    pub fn keep(&mut self, home: &mut Home) {
        let (timeline, run) = (self.session.timeline(), self.session.run());
        if self.kept.replace(timeline.position()) == Some(timeline.position()) {
            return;
        }
        let mut recording = timeline.recording(run.game().document());
        if let Some(earlier) = self.earlier.clone() {
            let since = std::mem::replace(&mut recording, earlier);
            recording.append(since);
        }
        home.keep_run(run, &recording, self.summary());
    }

    pub fn is_over(&self) -> bool {
        self.session.view().outcome.is_some()
    }

    pub fn summary(&self) -> String {
        let (view, place) = (self.session.view(), self.session.run().whereabouts());
        let heroes = view.fighters.iter().filter(|fighter| fighter.side == Side::Heroes && fighter.cards.is_some());
        let heroes = heroes.map(|hero| &*hero.name).collect::<Vec<_>>().join(" and ");
        let score =
            view.score.filter(|_| self.is_over()).map(|score| format!(", with {score} points")).unwrap_or_default();
        match view.outcome {
            None => format!("{heroes}, at {place}"),
            Some(Outcome::Victory) => format!("{heroes} won{score}"),
            Some(Outcome::Defeat) => format!("{heroes} fell at {place}{score}"),
            Some(_) => format!("{heroes} stalled at {place}"),
        }
    }
}

//! The screen of a room: it turns the time that passes into ticks, and draws between them.

mod effects;
mod hud;
mod keyboard;
mod messages;
mod pointer;
mod stage;

use egui::{Rect, Ui};
use roguewright_engine::view::{Keys, Square, TICKS_PER_SECOND};
use roguewright_engine::{HappeningKind, Input};

use crate::{Driver, Session, attention};
use effects::Effects;
use keyboard::Keyboard;
use roguewright_ui::controls::double_press;
use roguewright_ui::theme::palette;

/// After a frame that took longer than this, the game slows down rather than leaps ahead.
const LONGEST_FRAME_SECONDS: f64 = 0.25;
const HINT_SECONDS: f64 = 6.0;
/// How long the last blow is on show before the end of the run covers it.
const LAST_BLOW_SECONDS: f64 = 0.9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Pace {
    /// Time stands still until the player is ready.
    #[default]
    Waiting,
    Playing,
    Paused,
    /// A scene, a battle or the map has come up in the middle of play.
    Interrupted,
    /// It stands still for a designer to look at, with nothing in the way.
    Held,
}

#[derive(Debug, Default)]
pub struct ArenaScreen {
    pace: Pace,
    keyboard: Keyboard,
    pointer: pointer::Pointer,
    effects: Effects,
    /// The frame in which it was last drawn, and the time then.
    last_frame: Option<(u64, f64)>,
    /// The part of a tick that has passed since the last one.
    due: f64,
    /// With the time until which it shows.
    hint: Option<(String, f64)>,
    has_read_the_start: bool,
    ended_at: Option<f64>,
}

impl ArenaScreen {
    pub fn is_playing(&self) -> bool {
        self.pace == Pace::Playing
    }

    pub fn set_playing(&mut self, is_playing: bool) {
        self.pace = if is_playing { Pace::Playing } else { Pace::Held };
    }

    /// After a jump, nothing that was under way on the screen holds.
    pub fn start_afresh(&mut self) {
        *self = Self { pace: Pace::Held, last_frame: self.last_frame, ..Self::default() };
    }

    /// For inputs that it has not played itself.
    pub fn catch_up(&mut self, session: &Session, now: f64) {
        match (session.arena(), self.pace) {
            (Some(_), _) => self.take_hints(session, now),
            (None, Pace::Playing) => self.pace = Pace::Interrupted,
            (None, _) => {}
        }
    }

    /// Returns whether the player wants to start again.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, session: &mut Session, keys: Keys) -> bool {
        let (now, frame) = (ui.input(|input| input.time), ui.ctx().cumulative_frame_nr());
        let last = self.last_frame.replace((frame, now)).filter(|(last, _)| last + 1 >= frame);
        let presses = self.keyboard.read(ui, &keys);
        let is_attended = last.is_some() && ui.input(|input| input.focused) && !attention::is_keyboard_taken(ui);
        let (is_speaking, is_over) = (is_speaking(session), session.view().outcome.is_some());
        let was_passing = self.pace == Pace::Playing || session.is_driven();
        if presses.any && session.is_driven() {
            session.driver = Driver::Player;
        }
        let is_clicked = ui.rect_contains_pointer(rect) && ui.input(|input| input.pointer.primary_pressed());
        self.pace = match self.pace {
            _ if session.is_driven() || session.halted_at().is_some() => Pace::Held,
            // The room that was left goes on where it stopped, and another waits until the player is ready.
            Pace::Interrupted if session.arena().is_some_and(|arena| arena.tick > 0) => Pace::Playing,
            Pace::Interrupted => Pace::Waiting,
            Pace::Playing if attention::is_keyboard_lent(ui) || egui::Popup::is_any_open(ui.ctx()) => Pace::Held,
            Pace::Playing if !is_attended || presses.pause => Pace::Paused,
            Pace::Waiting | Pace::Held if presses.any => Pace::Playing,
            Pace::Paused | Pace::Held if presses.pause => Pace::Playing,
            Pace::Held if is_clicked => Pace::Playing,
            pace => pace,
        };
        let is_passing = self.pace == Pace::Playing || session.is_driven();
        if !std::mem::replace(&mut self.has_read_the_start, true) {
            self.take_hints(session, now);
        }
        if is_passing && (!is_over || session.is_driven()) && session.view().prompt.is_none() {
            self.play(session, last.filter(|_| was_passing).map_or(0.0, |(_, then)| now - then), now);
            ui.ctx().request_repaint();
        } else {
            self.keyboard.forget_taps();
        }

        let Some(arena) = session.arena() else { return false };
        let (strip, floor) = rect.split_top_bottom_at_y(rect.top() + hud::HEIGHT);
        ui.painter().rect_filled(rect, 0, palette().hole);
        let between = if is_passing && !is_over { self.due as f32 } else { 1.0 };
        let (room, view) = stage::paint(ui, floor, arena, &mut self.effects, between);
        self.pointer.read(ui, &room, view, arena, self.is_playing());
        if let Some(goal) = self.pointer.destination() {
            ui.painter_at(floor).circle_stroke(view.rect(goal).center(), view.cell * 0.3, (2.0, palette().accent));
        }
        hud::show(ui, strip, floor, arena, session.view(), &keys);
        let hint =
            self.hint.as_ref().filter(|(_, until)| now < *until || self.pace == Pace::Waiting).map(|(hint, _)| hint);
        if let Some(notice) = arena.barred.as_ref().or(hint).filter(|_| !is_speaking && !is_over) {
            // It keeps clear of the doors in the south wall.
            let south_wall = view
                .rect(Square::at(0, arena.height - 1))
                .top()
                .clamp(floor.center().y, floor.bottom().max(floor.center().y));
            messages::notice(ui, floor.with_max_y(south_wall), notice, arena.barred.is_some());
        }
        if is_over {
            self.ended_at.get_or_insert(now);
        } else if let Some(prompt) = session.view().prompt.as_ref().filter(|_| is_speaking) {
            if (messages::speech(ui, floor, prompt, &keys) || presses.interact) && session.apply(Input::Confirm) {
                self.after_input(session, now);
                ui.ctx().request_repaint();
            }
        } else if matches!(self.pace, Pace::Waiting | Pace::Paused) && session.view().prompt.is_none() {
            match messages::pause(ui, floor, &keys, arena, self.pace == Pace::Paused) {
                Some(messages::Wish::GoOn) => {
                    self.pace = Pace::Playing;
                    double_press::has_changed(ui.ctx());
                }
                Some(messages::Wish::Restart) => return true,
                None => return presses.restart,
            }
            ui.ctx().request_repaint();
        }
        presses.restart
    }

    /// Whether it shows something that the table's prompts and endings must not cover.
    pub fn is_covering(&self, ui: &Ui, session: &Session) -> bool {
        let is_ending = session.view().outcome.is_some()
            && self.ended_at.is_none_or(|then| ui.input(|input| input.time) - then < LAST_BLOW_SECONDS);
        if is_ending {
            ui.ctx().request_repaint();
        }
        is_ending || is_speaking(session)
    }

    /// Plays the ticks that are due. Each gets what the keys say, so how they fall into frames changes nothing.
    fn play(&mut self, session: &mut Session, seconds: f64, now: f64) {
        self.due += seconds.clamp(0.0, LONGEST_FRAME_SECONDS) * session.speed * f64::from(TICKS_PER_SECOND);
        while self.due >= 1.0 {
            self.due -= 1.0;
            let Some(arena) = session.arena() else { return };
            self.effects.remember(arena);
            let is_played = match self.pace {
                Pace::Playing => session.apply(Input::Tick(self.pointer.steer(arena, self.keyboard.controls(arena)))),
                _ => session.view().prompt.is_none() && session.drive(),
            };
            if !is_played {
                return self.due = 0.0;
            }
            self.after_input(session, now);
        }
    }

    fn after_input(&mut self, session: &Session, now: f64) {
        self.take_hints(session, now);
        session.arena().into_iter().for_each(|arena| self.effects.add(arena, session.latest(), now));
    }

    fn take_hints(&mut self, session: &Session, now: f64) {
        if let Some(hint) = session.latest().iter().rfind(|line| line.kind == HappeningKind::Hint) {
            self.hint = Some((hint.text.to_string(), now + HINT_SECONDS));
        }
    }
}

fn is_speaking(session: &Session) -> bool {
    session.view().prompt.as_ref().is_some_and(|prompt| prompt.options.is_empty())
}

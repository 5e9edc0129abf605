//! The screen of an arena, which is a room being played in real time.
//!
//! It turns the time that passes into ticks, gives each tick the controls from `keyboard` and `pointer`, and draws
//! between the last two ticks. Only those controls reach the run: `effects` and the frame rate change nothing in it.

mod areas;
pub mod bag;
mod effects;
mod flat_view;
mod hud;
mod keyboard;
mod lens;
mod markers;
mod solid_view;

mod pointer;
mod room_view;
mod touch;

use keyboard::Presses;

use effects::Effects;
use egui::{Rect, Ui};
use keyboard::Keyboard;
use roguewright_engine::internal::skin::Moment;
use roguewright_engine::view::{ArenaView, CELL, Goods, Keys, PickupView, TICKS_PER_SECOND};
use roguewright_engine::{HappeningKind, Input, Outcome};
use roguewright_ui::controls::{double_press, is_entered};
use roguewright_ui::theme::palette;

use crate::feedback::{Feedbacks, Occasion};
use crate::room::{in_cells, sight::Sight};
use crate::session::{Driver, Session};
use crate::subject::Setting;
use crate::{focus, gamepad};

/// After a frame that took longer than this, the game slows down rather than leaps ahead.
const LONGEST_FRAME_SECONDS: f64 = 0.25;
const HINT_SECONDS: f64 = 6.0;
/// From how far the hero reads what a ware on the floor does.
const READING_DISTANCE: i32 = CELL * 5 / 2;
/// How long the last blow is on show before the end of the run covers it.
const LAST_BLOW_SECONDS: f64 = 0.9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum PlayState {
    /// Time stands still until the player is ready.
    #[default]
    Waiting,
    Playing,
    Paused,
    /// A scene, a battle or the map has come up in the middle of play.
    Interrupted,
    /// Time stands still for a designer to look at the room, with nothing in the way.
    Held,
}

#[derive(Debug, Default)]
pub struct ArenaScreen {
    state: PlayState,
    keyboard: Keyboard,
    pointer: pointer::Pointer,
    touch: touch::Touch,
    /// The ware that lies by the hero: a JSON Pointer to its entry, and its name and text.
    ware: Option<(String, String)>,
    pub effects: Effects,
    pub sight: Sight,
    /// The keys that play has last been read with.
    keys: Option<Keys>,
    pad: gamepad::Frame,
    /// The frame in which the arena was last drawn, and the time then.
    last_frame: Option<(u64, f64)>,
    /// The part of a tick that has passed since the last one.
    due: f64,
    /// How far from the tick before to the last the room is drawn, from 0 to 1.
    between: f32,
    /// The hint on show, and the time until which it shows.
    hint: Option<(roguewright_engine::view::Text, f64)>,
    has_read_the_start: bool,
    ended_at: Option<f64>,
}

impl ArenaScreen {
    /// The screen of a room that waits for the player, who has these keys.
    pub fn with_keys(keys: Keys) -> Self {
        Self { keys: Some(keys), ..Self::default() }
    }

    pub fn is_playing(&self) -> bool {
        self.state == PlayState::Playing
    }

    pub fn set_playing(&mut self, is_playing: bool) {
        self.state = if is_playing { PlayState::Playing } else { PlayState::Held };
    }

    pub fn pause(&mut self) {
        self.state = PlayState::Paused;
    }

    /// Forgets all that was under way on the screen, after a jump on the timeline.
    pub fn start_afresh(&mut self) {
        *self = Self {
            state: PlayState::Held,
            last_frame: self.last_frame,
            sight: std::mem::take(&mut self.sight),
            ..Self::default()
        };
    }

    /// Reacts to inputs that this screen has not played itself.
    pub fn catch_up(&mut self, session: &Session, now: f64) {
        match (session.arena(), self.state) {
            (Some(_), _) => self.take_hints(session, now),
            (None, PlayState::Playing) => self.state = PlayState::Interrupted,
            (None, _) => {}
        }
    }

    /// Reads the keys, and plays the ticks that are due. Returns the presses that are the caller's to act on.
    pub fn advance(&mut self, ui: &Ui, rect: Rect, session: &mut Session, keys: Keys, is_covered: bool) -> Presses {
        let now = ui.input(|input| input.time);
        let frame = ui.ctx().cumulative_frame_nr();
        let last = self.last_frame.replace((frame, now)).filter(|(last, _)| last + 1 >= frame);
        let has_controls = is_covered
            || self.state == PlayState::Paused
            || session.view().outcome.is_some()
            || session.view().prompt.is_some() && !is_speaking(session);
        let actions = session.arena().map_or(&[][..], |arena| &arena.actions);
        let presses = self.keyboard.read(ui, &keys, actions, has_controls);
        let presses = if is_covered { Presses { bag: presses.bag, ..Presses::default() } } else { presses };
        let is_entered = !is_covered && is_entered(ui);
        (self.keys, self.pad) = (Some(keys), gamepad::frame(ui.ctx()));
        let is_attended =
            last.is_some() && !is_covered && ui.input(|input| input.focused) && !focus::is_keyboard_taken(ui);
        let is_speaking = is_speaking(session);
        let is_over = session.view().outcome.is_some();
        let was_passing = self.state == PlayState::Playing || session.is_driven();
        if presses.any && session.is_driven() {
            session.driver = Driver::Player;
        }
        let is_clicked = ui.rect_contains_pointer(rect) && ui.input(|input| input.pointer.primary_pressed());
        self.state = match self.state {
            _ if session.is_driven() || session.halted_at().is_some() => PlayState::Held,
            // The room that was left goes on where it stopped, and another waits until the player is ready.
            PlayState::Interrupted if session.arena().is_some_and(|arena| arena.tick > 0) => PlayState::Playing,
            PlayState::Interrupted => PlayState::Waiting,
            PlayState::Playing if focus::is_keyboard_lent(ui) || egui::Popup::is_any_open(ui.ctx()) => PlayState::Held,
            PlayState::Playing if !is_attended || presses.pause => PlayState::Paused,
            PlayState::Waiting | PlayState::Held if presses.any => PlayState::Playing,
            PlayState::Paused | PlayState::Held if presses.pause => PlayState::Playing,
            PlayState::Held if is_clicked => PlayState::Playing,
            PlayState::Waiting | PlayState::Paused if is_entered && session.view().prompt.is_none() => {
                double_press::note_change(ui.ctx());
                PlayState::Playing
            }
            state => state,
        };
        let is_passing = self.state == PlayState::Playing || session.is_driven();
        if !std::mem::replace(&mut self.has_read_the_start, true) {
            self.take_hints(session, now);
        }
        if is_passing && (!is_over || session.is_driven()) && session.view().prompt.is_none() {
            let seconds = if was_passing { last.map_or(0.0, |(_, then)| now - then) } else { 0.0 };
            self.play(session, seconds, now);
            ui.ctx().request_repaint();
        } else {
            self.keyboard.forget_taps();
        }

        self.between = if is_passing && !is_over { self.due as f32 } else { 1.0 };
        if let Some(outcome) = session.view().outcome.as_ref().filter(|_| self.ended_at.is_none()) {
            self.ended_at = Some(now);
            self.effects.note(Occasion::new(if *outcome == Outcome::Victory {
                Moment::Victory
            } else {
                Moment::Defeat
            }));
        }
        if is_speaking && presses.interact && session.apply(Input::Confirm) {
            self.take_hints(session, now);
            ui.ctx().request_repaint();
        }
        self.look_at_wares(session);
        presses
    }

    /// Finds the words for the relic, the weapon or the thing with a price that the hero stands next to.
    fn look_at_wares(&mut self, session: &Session) {
        let near = session.arena().and_then(|arena| {
            let hero = arena.bodies.first()?.at;
            let is_ware = |it: &PickupView| it.price.is_some() || !it.appearance.entry.starts_with("/items/");
            let wares = arena
                .pickups
                .iter()
                .enumerate()
                .filter(|(_, it)| (it.at - hero).is_within(READING_DISTANCE) && is_ware(it));
            wares.min_by_key(|(_, it)| (it.at - hero).length_squared())
        });
        if near.map(|(_, it)| &it.appearance.entry) != self.ware.as_ref().map(|(entry, _)| entry) {
            self.ware = near.and_then(|(index, it)| match session.run().pickup(index)? {
                Goods::Relic(face) | Goods::Item(face) | Goods::Weapon(face) => {
                    Some((it.appearance.entry.clone(), crate::words::named(&face.name, face.text)))
                }
                _ => None,
            });
        }
    }

    /// Paints the room into `area`, and reads the pointer there.
    pub fn paint(&mut self, ui: &Ui, area: Rect, arena: &ArenaView, feedback: &mut Feedbacks, setting: &Setting) {
        let (room, lens) =
            room_view::paint(ui, area, arena, (&self.effects, &mut self.sight, self.between), feedback, setting);
        self.effects.anchor_the_gone(&lens, feedback);
        self.touch.read(ui, area, arena, self.is_playing());
        if self.touch.is_busy() || self.pad.is_in_use {
            self.pointer = pointer::Pointer::default();
        } else {
            self.pointer.read(ui, &room, &lens, arena, self.is_playing());
        }
        if self.is_playing() {
            self.touch.paint(ui, area, arena);
        }
        if let Some(goal) = self.pointer.destination() {
            let spot = lens.bounds(in_cells(goal.center()), 0.6);
            ui.painter_at(area).circle_stroke(spot.center(), spot.width() / 2.0, (2.0, palette().accent));
        }
    }

    /// Whether the run has only just ended, so that its ending must not cover the room yet.
    pub fn shows_last_blow(&self, ui: &Ui, session: &Session) -> bool {
        let is_ending = session.view().outcome.is_some()
            && self.ended_at.is_none_or(|then| ui.input(|input| input.time) - then < LAST_BLOW_SECONDS);
        if is_ending {
            ui.ctx().request_repaint();
        }
        is_ending
    }

    /// Plays the ticks that are due. Each gets what the keys say, so how they fall into frames changes nothing.
    fn play(&mut self, session: &mut Session, seconds: f64, now: f64) {
        self.due += seconds.clamp(0.0, LONGEST_FRAME_SECONDS) * session.speed * f64::from(TICKS_PER_SECOND);
        while self.due >= 1.0 {
            self.due -= 1.0;
            let Some(arena) = session.arena() else { return };
            self.effects.remember(arena);
            let is_played = match self.state {
                PlayState::Playing => {
                    let controls = self.touch.steer(self.keyboard.controls(arena));
                    session.apply(Input::Tick(self.pointer.steer(arena, controls)))
                }
                _ => session.view().prompt.is_none() && session.drive(),
            };
            if !is_played {
                self.due = 0.0;
                return;
            }
            self.after_input(session, now);
        }
    }

    fn after_input(&mut self, session: &Session, now: f64) {
        self.take_hints(session, now);
        if let Some(arena) = session.arena() {
            self.effects.add(arena, session.latest());
        }
    }

    fn take_hints(&mut self, session: &Session, now: f64) {
        if let Some(hint) = session.latest().iter().rfind(|line| line.kind == HappeningKind::Hint) {
            self.hint = Some((hint.text.clone(), now + HINT_SECONDS));
        }
    }
}

fn is_speaking(session: &Session) -> bool {
    session.view().prompt.as_ref().is_some_and(|prompt| prompt.options.is_empty())
}

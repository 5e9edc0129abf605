//! The screen of a run: its battles and arenas, its map and its scenes.
//!
//! [`RunScreen`] draws a session's view afresh in each frame, and hands the session the player's input. It holds only
//! what the run does not: the card being aimed, the pile being browsed, animations. That is reset whenever the run
//! moves on, whoever has moved it. While an input of a battle plays out, it draws the playback's view instead. The
//! screen knows no rules: the view says what can be done.

mod aiming;
mod arena;
mod battlefield;
mod cues;
mod hand;
mod hud;
mod impacts;
mod notices;
mod overlays;
mod scene;
mod travel;
mod workbench;

use aiming::Aiming;
use egui::{Align, Event, Rect, Ui, UiBuilder};

use roguewright_engine::internal::document::Section;
use roguewright_engine::view::{FighterView, Keys, Pile, PlayEvent, View};
use roguewright_engine::{EntityId, Input};
use roguewright_ui::controls::{double_press, muted};

use crate::playback::{Pace, Playback};
use crate::session::Session;
use crate::{card, focus, skin};

/// How long whoever plays in the player's place takes over an input.
const DRIVER_SECONDS: f64 = 0.55;

/// The state of the screen, as opposed to that of the run.
#[derive(Debug, Default)]
pub struct RunScreen {
    /// The player's own keys, in place of the game's.
    pub keys: Option<Keys>,
    pub pace: Pace,
    playback: Playback,
    cues: cues::Cues,
    /// The card or ability that waits for a target.
    aiming: Option<Aiming>,
    /// The fighter under the pointer.
    hovered: Option<EntityId>,
    /// Whose hand is shown, in a party.
    hero: Option<EntityId>,
    browsing: Option<Browsing>,
    hints_are_read: bool,
    /// The player wants to leave a scene that still has something free in it, and is being asked about that.
    is_leaving: bool,
    /// The end of the run is on show.
    shows_ending: bool,
    /// In a game with no items, no empty slots are shown.
    has_items: bool,
    impacts: impacts::Impacts,
    arena: arena::ArenaScreen,
    /// Tells one run's animations from the last one's.
    id: Option<egui::Id>,
    /// The session's count of jumps and its position, when it was last drawn.
    seen: Option<(u64, usize)>,
    /// When the run last moved on, in seconds of egui's clock.
    moved_at: f64,
    /// A JSON Pointer to the entry that was right-clicked in this frame.
    asked_about: Option<String>,
}

/// All that decides which controls the screen has, and what they do.
#[derive(PartialEq)]
struct Layout {
    /// The place on the timeline. `None` in a room with nothing over it, where ticks change no control.
    position: Option<usize>,
    hero: Option<EntityId>,
    browsing: Option<Browsing>,
    hints_are_read: bool,
    is_leaving: bool,
    shows_ending: bool,
}

/// What the player is looking through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Browsing {
    Pile(Pile),
    Map,
}

impl RunScreen {
    /// Draws the session in all the room that `ui` has, and plays the player's input.
    /// Returns `true` if the run is over and the player wants another.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        let rect = ui.available_rect_before_wrap();
        self.id.get_or_insert_with(|| egui::Id::unique(("table", ui.ctx().cumulative_pass_nr())));
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect));
        ui.set_clip_rect(rect);
        self.has_items = session.run().game().entries(Section::Items.id()).next().is_some();
        self.impacts.begin_frame(ui, self.pace);
        self.drive(ui, session);
        self.catch_up(ui, session);
        self.play_on(ui, rect, session);
        // The other button also lets go of a card, and fires in a room.
        let is_free = self.aiming.is_none() && !self.is_running(session);
        focus::take_pointed(ui);
        let before = self.layout(session);
        let is_driven = session.is_driven();
        let is_in_room = session.arena().is_some() && !self.playback.is_playing();
        let again = if is_in_room { self.room(ui, rect, session) } else { self.turns(ui, rect, session) };
        let pointed = focus::take_pointed(ui);
        let is_asking = is_free && ui.input(|input| input.pointer.secondary_clicked());
        self.asked_about = if is_asking { pointed } else { None };
        self.catch_up(ui, session);
        let is_over = session.view().outcome.is_some() && !self.playback.is_playing();
        self.cues.answer(ui, rect, session, is_over, self.pace);
        let after = self.layout(session);
        let has_stopped_real_time = before.position.is_none() && after.position.is_some();
        let has_covered_the_room = session.arena().is_some() && after.shows_ending && !before.shows_ending;
        if (has_stopped_real_time || has_covered_the_room) && !is_driven {
            double_press::note_interruption(ui.ctx(), rect);
        } else if again || after != before {
            double_press::note_change(ui.ctx());
        }
        again
    }

    fn layout(&self, session: &Session) -> Layout {
        let view = session.view();
        let is_bare_room = session.arena().is_some() && view.prompt.is_none() && view.outcome.is_none();
        Layout {
            position: (!is_bare_room).then(|| session.timeline().position()),
            hero: self.hero,
            browsing: self.browsing,
            hints_are_read: self.hints_are_read,
            is_leaving: self.is_leaving,
            shows_ending: self.shows_ending,
        }
    }

    /// A JSON Pointer to the entry that was right-clicked in this frame.
    pub fn asked_about(&self) -> Option<&str> {
        self.asked_about.as_deref()
    }

    /// Whether real time is passing for the player.
    pub fn is_running(&self, session: &Session) -> bool {
        session.arena().is_some() && self.arena.is_playing() && session.view().outcome.is_none()
    }

    /// Lets real time pass, or stops it with nothing in the way of the room.
    pub fn set_running(&mut self, is_running: bool) {
        self.arena.set_playing(is_running);
    }

    /// Lets a bot or a replay play its next input when that is due. Ticks are left to the arena's own clock.
    fn drive(&mut self, ui: &Ui, session: &mut Session) {
        if session.is_driven() && (session.arena().is_none() || session.view().prompt.is_some()) {
            let wait = self.moved_at + DRIVER_SECONDS / session.speed - ui.input(|input| input.time);
            if wait <= 0.0 {
                session.drive();
            }
            ui.ctx().request_repaint_after_secs(wait.max(0.0) as f32);
        }
    }

    /// Answers whatever has moved the run since it was last drawn.
    fn catch_up(&mut self, ui: &Ui, session: &mut Session) {
        let now = ui.input(|input| input.time);
        let place = (session.jumps(), session.timeline().position());
        let Some((jumps, _)) = self.seen.replace(place).filter(|seen| *seen != place) else { return };
        let (skipped, played) = (self.playback.skip(), session.take_played());
        if jumps == place.0 {
            self.show_events(&skipped);
            self.arena.catch_up(session, now);
        } else {
            self.impacts.clear();
            self.arena.start_afresh();
        }
        match played.filter(|_| jumps == place.0) {
            // A bot or a replay keeps its own time.
            Some(played) if session.is_driven() => self.show_events(&played.events),
            Some(played) => {
                self.playback.start(played, now);
                self.show_due(ui, session);
            }
            None => {}
        }
        self.aiming = None;
        self.browsing = None;
        self.hints_are_read = false;
        self.moved_at = now;
        self.is_leaving = false;
        self.shows_ending = false;
        ui.ctx().request_repaint();
    }

    /// Lets the input that is playing go on. A click or a key hurries it.
    fn play_on(&mut self, ui: &Ui, rect: Rect, session: &Session) {
        if !self.playback.is_playing() {
            return;
        }
        let is_typing = focus::is_keyboard_taken(ui);
        let is_press = |event: &Event| match event {
            Event::PointerButton { pos, pressed: true, .. } => rect.contains(*pos),
            Event::Key { pressed: true, repeat: false, .. } => !is_typing,
            _ => false,
        };
        if ui.input(|input| input.events.iter().any(is_press)) {
            self.playback.hurry();
            if !self.playback.is_ready() {
                // Neither this press nor its double may end a turn or answer a prompt that is yet to be seen.
                ui.input_mut(|input| input.events.retain(|event| !is_press(event)));
                double_press::note_change(ui.ctx());
            }
        }
        self.show_due(ui, session);
        ui.ctx().request_repaint();
    }

    fn show_due(&mut self, ui: &Ui, session: &Session) {
        let due = self.playback.advance(ui.input(|input| input.time), self.pace, session.view());
        self.show_events(&due);
    }

    /// Starts the feedback for events.
    fn show_events(&mut self, events: &[PlayEvent]) {
        for event in events {
            self.impacts.add(event);
            self.cues.add(event);
        }
    }

    /// How long something takes to slide to a new place.
    fn slide_seconds(&self, usual: f32) -> f32 {
        if self.pace.reduced_motion { 0.0 } else { usual }
    }

    fn turns(&mut self, ui: &mut Ui, rect: Rect, session: &mut Session) -> bool {
        let playing = self.playback.view();
        let view = playing.as_deref().unwrap_or(session.view());
        skin::backdrop(ui.painter(), rect, view.background.as_deref());

        let (strip, below) = rect.split_top_bottom_at_y(rect.top() + hud::HEIGHT);
        let room = below.with_min_y(below.top() + self.relics(ui, below, view));
        let mut input = None;
        let mut asks_in = None;
        match (&view.encounter, &view.scene, &view.map) {
            (Some(_), ..) => (input, asks_in) = self.battle(ui, room, view),
            (_, Some(scene), _) => input = self.scene(ui, room, view, scene),
            (.., Some(map)) => input = travel::show(ui, room, view, map),
            _ => {}
        }
        if playing.is_none() {
            self.notices(ui, room, session);
        }
        let (answer, again) = self.overlays(ui, below, asks_in, session);
        input = input.or(answer).or(self.hud(ui, strip, view));
        if let Some(input) = input {
            session.apply(input);
        }
        again
    }

    fn room(&mut self, ui: &mut Ui, rect: Rect, session: &mut Session) -> bool {
        let keys = self.keys.as_ref().unwrap_or(session.run().game().keys()).clone();
        let restarts = self.arena.show(ui, rect, session, keys);
        if session.arena().is_none() || self.arena.is_covering(ui, session) {
            return restarts;
        }
        let (answer, again) = self.overlays(ui, rect, None, session);
        if let Some(input) = answer {
            session.apply(input);
        }
        restarts || again
    }

    /// Shows a battle. Returns the player's input, and the area for a prompt that is answered on the battlefield.
    fn battle(&mut self, ui: &mut Ui, rect: Rect, view: &View) -> (Option<Input>, Option<Rect>) {
        let scale = (rect.height() / 700.0).min(rect.width() / 860.0).clamp(0.72, 1.2);
        let (field, hand) = rect.split_top_bottom_at_y(rect.bottom() - card::SIZE.y * scale - 52.0);
        let mut input = self.field(ui, field, view);
        let is_ready = self.playback.is_ready();
        let is_free = is_ready && view.prompt.is_none() && view.outcome.is_none() && !view.fight_is_won;
        if !is_ready {
            let foot = UiBuilder::new().max_rect(hand.shrink(3.0)).layout(egui::Layout::bottom_up(Align::Center));
            ui.new_child(foot).label(muted("Click or press a key to hurry").small());
        }
        if let Some(hero) = self.shown_hero(view) {
            input = input.or(self.hand(ui, hand, view, hero, scale, is_free));
        }
        input = input.or(self.aim(ui, field));
        self.impacts.paint(ui);
        (input, battlefield::is_asked_about(view).then_some(hand))
    }

    fn shown_hero<'a>(&self, view: &'a View) -> Option<&'a FighterView> {
        let heroes = || view.fighters.iter().filter(|fighter| fighter.cards.is_some());
        let standing = || heroes().filter(|hero| !hero.fallen);
        standing().find(|hero| Some(hero.id) == self.hero).or_else(|| standing().next()).or_else(|| heroes().next())
    }
}

//! The screen of a run: its battles and arenas, its map and its scenes.
//!
//! [`RunScreen`] makes subjects of a session's view afresh in each frame, has the stage draw them, and hands the
//! session the player's input. It holds only what the run does not: the card being aimed, the pile being browsed, the
//! feedback. That is reset whenever the run moves on, whoever has moved it. While an input of a battle plays out, it
//! shows the playback's view instead. The screen knows no rules: the view says what can be done.

mod aiming;
pub(crate) mod arena;
mod battle;
mod browsing;
mod hud;
mod overlays;
pub mod scene;
mod showing;
mod still;
pub mod story;

use std::sync::Arc;

use aiming::Aiming;
use browsing::{Browsing, PileBrowser};
use egui::{Event, Key as KeyboardKey, Rect, Ui};
use hud::Hud;
use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::skin::{Collection, Command, Purpose, State};
use roguewright_engine::view::{Choosable, FighterView, Keys, Pile, View};
use roguewright_engine::{EntityId, Input};
use roguewright_ui::controls::double_press;
use roguewright_ui::theme::parse_color;
use showing::Showing;
pub use still::Still;

use crate::playback::Pace;
use crate::question::Answer;
use crate::room::sight::Seen;
use crate::session::Session;
use crate::stage::trace::AskedAbout;
use crate::stage::{self, Format, Presence, Press, Touched};
use crate::subject::{Action, Key, Setting, States, Subject};
use crate::{focus, gamepad, keys, sound};

/// How long whoever plays in the player's place takes over an input.
const DRIVER_SECONDS: f64 = 0.55;
const CARD_KEYS: [KeyboardKey; 10] = {
    use KeyboardKey::{Num0, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9};
    [Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9, Num0]
};
/// Each key presses the first of its buttons that the screen has.
const BUTTON_KEYS: [(KeyboardKey, &[Command]); 5] = [
    (KeyboardKey::E, &[Command::EndTurn, Command::NextHero]),
    (KeyboardKey::D, &[Command::ShowDeck]),
    (KeyboardKey::M, &[Command::ShowMap]),
    (KeyboardKey::L, &[Command::ShowLog]),
    (KeyboardKey::Escape, &[Command::Close, Command::Cancel]),
];

/// The state of the screen, as opposed to that of the run.
#[derive(Debug, Default)]
pub struct RunScreen {
    /// The player's own keys, in place of the game's.
    pub keys: Option<Keys>,
    pub pace: Pace,
    /// There is a title screen to go to.
    pub has_menu: bool,
    /// Something else lies over the screen, and takes all input.
    pub is_covered: bool,
    /// The run cannot be saved at the moment.
    pub is_unsaved: bool,
    showing: Showing,
    /// The card, item or ability that waits for a target.
    aiming: Option<Aiming>,
    /// What the pointer or the focus was on in the last frame.
    touched: Touched,
    open: Open,
    piles: PileBrowser,
    /// The game's unlocks as they stand at the end of the run, once that has come.
    unlocks: Arc<[Choosable]>,
    arena: arena::ArenaScreen,
    /// The session's count of jumps and its position, when it was last drawn.
    seen: Option<(u64, usize)>,
    /// When the run last moved on, in seconds of egui's clock.
    moved_at: f64,
    /// What was right-clicked in this frame.
    asked_about: Option<AskedAbout>,
}

/// What the player has opened or closed. With the run's position, it decides which controls the screen has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Open {
    /// Whose hand is shown, in a party.
    hero: Option<EntityId>,
    browsing: Option<Browsing>,
    hints_are_read: bool,
    /// The player wants to leave a scene that still has something free in it, and is being asked about that.
    is_leaving: bool,
    shows_ending: bool,
    /// An opening or an ending has taken the place of the run's own screens.
    shows_story: bool,
}

/// Where the player wants to go from a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    NewRun,
    Menu,
}

impl RunScreen {
    /// Draws the session in all the room that `ui` has, and plays the player's input.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) -> Option<Exit> {
        let rect = ui.available_rect_before_wrap();
        gamepad::set_use(ui.ctx(), gamepad::Use::Screens);
        self.showing.stage.feedback.pace = self.pace;
        self.showing.stage.setting = self.setting(session);
        self.drive(ui, session);
        self.catch_up(ui, session);
        if session.is_driven() {
            self.showing.turn_page(ui.ctx(), session, Command::Skip);
        }
        self.showing.play_on(ui, rect, session);

        // The other button also lets go of a card, and fires in a room.
        let is_free = self.aiming.is_none() && !self.is_running(session);
        focus::take_pointed(ui);
        focus::keep_arrows_within(ui, rect);
        let (before, is_driven) = (self.controls(session), session.is_driven());
        let restarts = self.is_in_room(session) && self.advance_room(ui, rect, session);
        self.open.shows_story = self.is_story_due(ui, session);
        let exit = if self.open.shows_story {
            self.read(ui, rect, session)
        } else {
            self.draw(ui, rect, session).and_then(|press| self.act(press, ui, session))
        };
        let exit = exit.or(restarts.then_some(Exit::NewRun));
        let pointed = focus::take_pointed(ui);
        let asked_at = self.touched.asked_at.filter(|_| is_free);
        self.asked_about = asked_at.map(|at| AskedAbout::at(at, pointed, &self.showing.stage.trace));

        self.catch_up(ui, session);
        self.showing.play_cues(ui.ctx(), session);
        let is_over = session.view().outcome.is_some() && !self.showing.playback.is_playing();
        if let Some(music) = session.view().music.as_ref().filter(|_| !is_over) {
            sound::keep_playing(ui.ctx(), music);
        }

        let after = self.controls(session);
        let has_stopped_real_time = before.0.is_none() && after.0.is_some();
        let is_covering = |open: Open| open.shows_ending || open.shows_story;
        let has_covered_the_room = session.arena().is_some() && is_covering(after.1) && !is_covering(before.1);
        if (has_stopped_real_time || has_covered_the_room) && !is_driven {
            double_press::note_interruption(ui.ctx(), rect);
        } else if exit.is_some() || after != before {
            double_press::note_change(ui.ctx());
        }
        exit
    }

    /// All that decides which controls the screen has. In a room with nothing over it, the position does not.
    fn controls(&self, session: &Session) -> (Option<usize>, Open) {
        let view = session.view();
        let is_bare_room = session.arena().is_some() && view.prompt.is_none() && view.outcome.is_none();
        ((!is_bare_room).then(|| session.timeline().position()), self.open)
    }

    /// What the hero has seen of each room.
    pub(crate) fn seen(&mut self) -> &mut Seen {
        &mut self.arena.sight.seen
    }

    /// What was right-clicked in this frame.
    pub fn asked_about(&mut self) -> Option<AskedAbout> {
        self.asked_about.take()
    }

    /// Whether real time is passing for the player.
    pub fn is_running(&self, session: &Session) -> bool {
        session.arena().is_some() && self.arena.is_playing() && session.view().outcome.is_none()
    }

    /// Lets real time pass, or stops it with nothing in the way of the room.
    pub fn set_running(&mut self, is_running: bool) {
        self.arena.set_playing(is_running);
    }

    fn is_in_room(&self, session: &Session) -> bool {
        session.arena().is_some() && !self.showing.playback.is_playing()
    }

    fn setting(&self, session: &Session) -> Setting {
        let setting = setting_of(session.view(), session.arena().is_some());
        Setting { states: setting.states.with(State::Aiming, self.aiming.is_some()), ..setting }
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
        let place = (session.jumps(), session.timeline().position());
        let before = self.seen.replace(place);
        if before == Some(place) {
            return;
        }
        self.moved_at = ui.input(|input| input.time);
        self.unlocks = if session.view().outcome.is_some() { session.run().unlocks().into() } else { Arc::default() };
        self.aiming = None;
        // The bag opens in a frame in which time has passed, and stays open as things are put on.
        let browsing = self.open.browsing.filter(|open| *open == Browsing::Bag && session.view().prompt.is_none());
        self.open = Open { hero: self.open.hero, browsing, ..Open::default() };
        self.showing.stage.setting = self.setting(session);
        match before {
            None => self.showing.begin(ui.ctx(), session),
            Some((jumps, _)) if jumps == place.0 => {
                self.showing.go_on(ui.ctx(), session);
                self.arena.catch_up(session, self.moved_at);
            }
            Some(_) => {
                self.showing.jump(session);
                self.arena.start_afresh();
            }
        }
        ui.ctx().request_repaint();
    }

    /// Lets time pass in the room. Returns whether the player wants to start again.
    fn advance_room(&mut self, ui: &Ui, rect: Rect, session: &mut Session) -> bool {
        let keys = self.keys.as_ref().unwrap_or(session.run().game().keys()).clone();
        let is_covered = self.is_covered || self.open.browsing.is_some() || self.showing.reading.is_due();
        let presses = self.arena.advance(ui, rect, session, keys, is_covered);
        if presses.bag && !self.is_covered && session.view().prompt.is_none() && session.view().outcome.is_none() {
            if self.open.browsing.is_none() {
                self.open.browsing = Some(Browsing::Bag);
            } else {
                self.stop_browsing();
            }
        }
        for occasion in self.arena.effects.take_occasions() {
            self.showing.stage.play(ui.ctx(), occasion, &session.view().fighters);
        }
        presses.restart
    }

    /// Closes what is being browsed, and says whether anything was. After the bag, play goes on.
    fn stop_browsing(&mut self) -> bool {
        let browsed = self.open.browsing.take();
        if browsed == Some(Browsing::Bag) {
            self.arena.set_playing(true);
        }
        browsed.is_some()
    }

    /// Whether a story waits, and all that has led to it has been seen.
    fn is_story_due(&self, ui: &Ui, session: &Session) -> bool {
        self.showing.reading.is_due()
            && !self.showing.playback.is_playing()
            && !(session.arena().is_some() && self.arena.shows_last_blow(ui, session))
    }

    /// Draws a page of the story that is due, and turns it.
    fn read(&mut self, ui: &mut Ui, rect: Rect, session: &Session) -> Option<Exit> {
        let Showing { reading, stage, .. } = &mut self.showing;
        let page = reading.subject()?.offers(Command::Menu, self.has_menu);
        let by_key = if self.is_covered { None } else { story::key_command(ui) };
        self.touched = stage.show(ui, rect, |renderer| {
            renderer.backdrop(page.entry, page.look);
            renderer.screen(&page, if self.is_covered { Presence::Covered } else { Presence::Modal });
        });
        let command = match self.touched.press.map(|press| press.action) {
            Some(Action::Command(command)) => command,
            _ => by_key?,
        };
        self.showing.turn_page(ui.ctx(), session, command);
        self.open.shows_story = self.showing.reading.is_due();
        ui.ctx().request_repaint();
        (command == Command::Menu).then_some(Exit::Menu)
    }

    /// Draws all that is on show, and returns what has been pressed, by the pointer or by a key.
    fn draw(&mut self, ui: &mut Ui, rect: Rect, session: &Session) -> Option<Press> {
        let (playing, unlocks) = (self.showing.playback.view(), self.unlocks.clone());
        let view = playing.as_deref().unwrap_or(session.view());
        if let Some(scene) = &view.scene {
            self.open.hero = scene::whose_turn(scene, shown_hero(view, self.open.hero)?.id);
        }
        let hud = Hud {
            view,
            hero: shown_hero(view, self.open.hero),
            has_items: session.run().game().entries(Section::Items.id()).next().is_some(),
            has_menu: self.has_menu,
            is_unsaved: self.is_unsaved,
        };
        let arena = session.arena().filter(|_| playing.is_none());
        let bag = (self.open.browsing == Some(Browsing::Bag)).then(|| session.run().bag());
        let base = match (arena, &view.encounter, &view.scene) {
            (Some(arena), ..) => self.arena.subject(hud, arena, ui),
            (_, Some(_), _) => self.battle(hud, ui),
            (.., Some(scene)) => scene::subject(hud, scene, session.latest()),
            _ => browsing::map(hud, session.latest()),
        };
        let question = view.scene.as_ref().filter(|_| self.open.is_leaving).map(|scene| scene::forgoing(hud, scene));
        let over = question.as_ref().map(|question| (question.subject(), Presence::Modal));
        let over = over.or_else(|| bag.as_ref().map(|bag| (arena::bag::subject(hud, bag), Presence::Modal)));
        let over = over.or_else(|| overlays::subject(self, hud, ui, session, &unlocks));
        self.open.shows_ending |= over.as_ref().is_some_and(|(over, _)| overlays::is_ending(over));

        let is_modal = over.as_ref().is_some_and(|(_, presence)| *presence == Presence::Modal);
        let screens = over.iter().map(|(over, _)| over).chain((!is_modal).then_some(&base));
        let by_key = match question {
            _ if self.is_covered || arena.is_some() && self.open.browsing.is_none() && view.prompt.is_none() => None,
            Some(_) => Answer::of_keys(ui).map(|_| Press {
                action: Action::Command(Command::Close),
                key: None,
                is_drag: false,
            }),
            None => screens.into_iter().find_map(|screen| key_press(ui, screen, arena.is_some())),
        };
        let (is_covered, aimed) = (self.is_covered, self.aiming.as_ref().map(|aiming| aiming.key));
        let mut paint_room = |ui: &Ui, area, feedback: &mut _, setting: &_| {
            arena.into_iter().for_each(|arena| self.arena.paint(ui, area, arena, feedback, setting));
        };
        let format = Format::fitting(rect.size(), ui.ctx().zoom_factor());
        self.touched = self.showing.stage.show_as(ui, rect, format, Some(&mut paint_room), |renderer| {
            renderer.aimed = aimed;
            let (entry, look) = hud.scenery().unzip();
            renderer.backdrop(entry.unwrap_or_default(), look);
            renderer.screen(&base, if is_covered || is_modal { Presence::Covered } else { Presence::Live });
            renderer.feedback();
            renderer.bubbles();
            if let Some((over, presence)) = &over {
                renderer.screen(over, if is_covered { Presence::Covered } else { *presence });
            }
        });
        let dropped = self.release(ui).map(|input| Press { action: Action::Input(input), key: None, is_drag: false });
        dropped.or(self.touched.press).or(by_key)
    }

    fn act(&mut self, press: Press, ui: &Ui, session: &mut Session) -> Option<Exit> {
        ui.ctx().request_repaint();
        let playing = self.showing.playback.view();
        let view = playing.as_deref().unwrap_or(session.view());
        let hero = shown_hero(view, self.open.hero);
        let mut browse = |what| {
            self.open.browsing = Some(what).filter(|what| self.open.browsing != Some(*what));
            self.aiming = None;
            None
        };
        let input = match press.action {
            Action::Input(input) => Some(input),
            Action::Command(Command::NewRun) => return Some(Exit::NewRun),
            Action::Command(Command::Menu) => return Some(Exit::Menu),
            Action::Command(Command::ShowMap) => browse(Browsing::Map),
            Action::Command(Command::ShowLog) => browse(Browsing::Log),
            Action::Command(Command::ShowBag) => browse(Browsing::Bag),
            Action::Command(Command::ShowDeck) => browse(Browsing::Pile(Pile::Deck)),
            Action::Command(Command::ShowSatchel) => browse(Browsing::Pile(Pile::Satchel)),
            Action::Command(Command::ShowDraw) => browse(Browsing::Pile(Pile::Draw)),
            Action::Command(Command::ShowDiscard) => browse(Browsing::Pile(Pile::Discard)),
            Action::Command(Command::ShowExhaust) => browse(Browsing::Pile(Pile::Exhaust)),
            Action::ShowPile(holder, index) => browse(Browsing::OwnPile(holder, index)),
            Action::Item(Collection::Items, slot) => browse(Browsing::Item(hero?.items.get(slot)?.id)),
            Action::Item(Collection::Hand, index) => self.pick(&hero?.cards.as_ref()?.hand.get(index)?.ways, press, ui),
            Action::Item(Collection::Abilities, index) => self.pick(&view.abilities.get(index)?.ways, press, ui),
            Action::Command(Command::Use) => {
                let (hero, browsing) = (hero?, self.open.browsing.take()?);
                let item = hero.items.iter().find(|item| Browsing::Item(item.id) == browsing)?;
                self.pick(&item.ways, Press { key: Some(Key::held(hero.id, &item.face.entry)), ..press }, ui)
            }
            Action::Command(Command::Continue) if session.arena().is_some() => {
                self.arena.set_playing(true);
                double_press::note_change(ui.ctx());
                None
            }
            Action::Command(Command::Continue) => {
                self.open.is_leaving = true;
                None
            }
            Action::Command(Command::Confirm) => Some(Input::Continue),
            other => {
                self.arrange(other);
                None
            }
        };
        let input = input.filter(|input| session.apply(*input))?;
        if input == Input::EndTurn {
            self.open.hero = None;
        }
        // The focus leaves a target that has been hit, and so goes back to the hand.
        let focused = ui.memory(|memory| memory.focused()).filter(|_| self.aiming.is_some());
        focused.into_iter().for_each(|target| ui.memory_mut(|memory| memory.surrender_focus(target)));
        None
    }

    /// Does what only changes how the run is being looked at.
    fn arrange(&mut self, action: Action) {
        match action {
            Action::ShowHero(hero) => (self.open.hero, self.aiming) = (Some(hero), None),
            Action::Command(Command::Cancel) => self.aiming = None,
            Action::Command(Command::Pause) => self.arena.pause(),
            Action::Command(Command::Close) => {
                let was_open = self.stop_browsing() | std::mem::take(&mut self.open.is_leaving);
                self.open.hints_are_read |= !was_open;
            }
            other => self.piles.act(other),
        }
    }
}

fn setting_of(view: &View, is_in_room: bool) -> Setting {
    Setting {
        states: States::default().with(State::InRoom, is_in_room),
        act_color: view.act.as_ref().and_then(|act| parse_color(&act.look.color)),
        background: view.background.clone().unwrap_or_default(),
        edited: None,
    }
}

fn shown_hero(view: &View, wanted: Option<EntityId>) -> Option<&FighterView> {
    let heroes = || view.fighters.iter().filter(|fighter| fighter.cards.is_some());
    let standing = || heroes().filter(|hero| !hero.fallen);
    standing().find(|hero| Some(hero.id) == wanted).or_else(|| standing().next()).or_else(|| heroes().next())
}

/// What a key that has just gone down presses on this screen.
fn key_press(ui: &Ui, screen: &Subject<'_>, is_in_room: bool) -> Option<Press> {
    // These letters stand for words, so the key that has one printed on it will do as well as the one at its place.
    let is_pressed = |key: KeyboardKey| {
        let is_it = |event: &mut Event| {
            let place = keys::fresh_press(event);
            place == Some(key) || place.is_some() && matches!(event, Event::Key { key: printed, .. } if *printed == key)
        };
        ui.input_mut(|input| input.events.extract_if(.., is_it).count() > 0)
    };
    let pad = gamepad::frame(ui.ctx());
    let mut shortcuts = stage::PAD_SHORTCUTS
        .into_iter()
        .filter(|(action, _)| pad.has_pressed(*action) && *action != gamepad::PadAction::Back);
    // In a room, the button for the menu pauses.
    if let Some(action) = shortcuts.find_map(|(_, command)| screen.control_for(command)?.action).filter(|_| !is_in_room)
    {
        return Some(Press { action, key: None, is_drag: false });
    }
    let is_choice_in_room = is_in_room && screen.purpose == Purpose::Prompt;
    let numbered = if is_choice_in_room { Collection::Goods } else { Collection::Hand };
    let cards = CARD_KEYS.into_iter().zip(screen.items(numbered)).map(|(key, card)| (key, card.action, card.key));
    let buttons = BUTTON_KEYS.into_iter().filter_map(|(key, commands)| {
        Some((key, commands.iter().find_map(|command| screen.control_for(*command))?.action, None))
    });
    let mut bound = cards.chain(buttons).filter(|_| !focus::is_keyboard_taken(ui));
    let (_, action, key) = bound.find(|(key, action, _)| action.is_some() && is_pressed(*key))?;
    Some(Press { action: action?, key, is_drag: false })
}

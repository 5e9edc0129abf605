//! A whole game for a player: its title screen, its runs, and what it keeps between them.
//!
//! [`Player`] shows one screen at a time and holds at most one run. The run is saved as it goes, through [`Storage`],
//! and nothing that would lose progress happens without a question. The studio uses nothing of this module.

mod active_run;
mod bindings;
mod causes;
mod compendium;
mod menu;
mod packs;
mod preferences;
mod records;
mod settings;
mod still;
mod storage;
mod stored_file;

use active_run::ActiveRun;
use causes::Cause;
use egui::{Context, Event, Rect, Ui, ViewportCommand};
use menu::Page;
use roguewright_engine::internal::skin::{Command, Fact, Purpose};
use roguewright_engine::internal::timeline::Timeline;
use roguewright_engine::view::Lobby;
use roguewright_engine::{Game, Packages, Setup};
use roguewright_files::Art;
use roguewright_ui::controls::double_press;
use roguewright_ui::theme::GameColors;
pub use still::Pages;
pub use storage::Storage;

use crate::lobby::{LobbyChoice, LobbyScreen};
use crate::question::{Answer, Question};
use crate::run_screen::Exit;
use crate::stage::{Presence, Stage};
use crate::subject::{Control, Rank, Subject};
use crate::{art, gamepad, skin, sound, words};

/// A game as its player sees it, from the title screen on.
pub struct Player {
    game: Game,
    /// The one map that is played, in place of the whole run.
    map_rule: Option<String>,
    storage: Storage,
    shelf: packs::Shelf,
    screen: Screen,
    /// The heroes, run modifiers and unlocks that the current profile gives.
    lobby: Lobby,
    choices: LobbyScreen,
    active_run: Option<ActiveRun>,
    settings: settings::SettingsPage,
    /// The action that waits for the player to confirm it.
    pending: Option<PendingAction>,
    /// The player has agreed to close the window although their progress is not saved.
    may_close: bool,
    compendium: compendium::CompendiumPage,
    /// The seed of the next run. With none, each run gets a fresh one.
    next_seed: Option<u64>,
    /// It draws the title screen and its pages.
    stage: Stage,
    /// It draws questions and notices, over whichever screen is on show.
    over: Stage,
}

/// An action that would cost the player progress, and so has to be confirmed.
enum PendingAction {
    /// A new run, which takes the place of the one that is under way.
    NewRun(Box<Setup>),
    /// Closing the window while saving fails.
    Closing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Screen {
    Menu(Option<Page>),
    Lobby,
    Run,
}

impl Player {
    pub fn new(game: Game, art: Art, mut storage: Storage, map_rule: Option<String>, ctx: &Context) -> Self {
        let shelf = packs::Shelf::new(game.clone(), art.clone());
        art::provide(ctx, move |path| art.read(path).ok());
        art::install_fonts_for(ctx, game.document());
        let game = storage.game.clone();
        skin::set(ctx, game.document(), &Packages::standard());
        settings::apply(&storage.preferences, ctx);
        let mut player = Self {
            shelf,
            active_run: storage.saved_run().map(ActiveRun::resume),
            lobby: game.lobby(Some(&storage.profile)),
            compendium: compendium::CompendiumPage::default(),
            stage: Stage::default(),
            over: Stage::default(),
            game,
            map_rule,
            storage,
            screen: Screen::Menu(None),
            choices: LobbyScreen::default(),
            settings: settings::SettingsPage::default(),
            pending: None,
            may_close: false,
            next_seed: None,
        };
        player.load_added_packs();
        player.follow_packs(ctx, true);
        player
    }

    /// Gives the runs the seeds that count up from `first`, so that the same presses lead to the same play.
    #[must_use]
    pub fn with_seeds_from(self, first: u64) -> Self {
        Self { next_seed: Some(first), ..self }
    }

    /// Draws one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        gamepad::set_use(ui.ctx(), gamepad::Use::Screens);
        self.take_dropped_packs(ui.ctx());
        if self.may_be_out_of_date(ui) {
            self.refresh(ui.ctx());
        }
        self.hold_window_open(ui.ctx());
        let before = self.layout();
        let (_colors, rect) = (GameColors::hold(), ui.available_rect_before_wrap());
        // A question that arises in this frame is not answered by the same press.
        let question = self.question();
        self.contents(ui, question.is_some());
        match question {
            Some(question) => self.ask(ui, rect, &question),
            None => self.notice(ui, rect),
        }
        if self.layout() != before {
            double_press::note_change(ui.ctx());
            ui.ctx().request_repaint();
        }
        self.follow_other_windows(ui.ctx());
        sound::end_frame(ui.ctx());
    }

    /// All that decides which controls are where, outside the run screen.
    fn layout(&self) -> impl PartialEq + use<> {
        let is_unsaved = self.has_unsaved_progress();
        (self.screen, self.pending.is_some(), self.storage.notice.is_some(), is_unsaved)
    }

    fn contents(&mut self, ui: &mut Ui, is_covered: bool) {
        match (self.screen, &mut self.active_run) {
            (Screen::Run, Some(active_run)) => match active_run.show(ui, &mut self.storage, is_covered) {
                Some(Exit::NewRun) => self.new_run(),
                Some(Exit::Menu) => self.go_to(Screen::Menu(None)),
                None => {}
            },
            (Screen::Menu(page), _) => self.menu(ui, page, is_covered),
            _ => {
                (self.choices.has_menu, self.choices.is_covered) = (true, is_covered);
                self.choices.pace = self.storage.preferences.pace;
                match self.choices.show(ui, &self.lobby) {
                    Some(LobbyChoice::Start(setup)) => self.ask_to_start(*setup),
                    Some(LobbyChoice::Back) => self.go_to(Screen::Menu(None)),
                    None => {}
                }
            }
        }
    }

    /// Writes down what has been played since that was last done.
    pub fn save_run(&mut self) {
        if let Some(active_run) = &mut self.active_run {
            active_run.save(&mut self.storage);
        }
    }

    /// Whether saving fails, so that closing the window would lose progress.
    pub fn has_unsaved_progress(&self) -> bool {
        self.active_run.as_ref().is_some_and(ActiveRun::is_unsaved)
    }

    /// Whether the player may just have come from another window. Real time stops when they leave this one.
    fn may_be_out_of_date(&self, ui: &Ui) -> bool {
        let is_arrival = |event: &Event| {
            matches!(event, Event::WindowFocused(true) | Event::Key { pressed: true, .. } | Event::PointerButton { .. })
        };
        let is_running = self.screen == Screen::Run && self.active_run.as_ref().is_some_and(ActiveRun::is_running);
        !is_running && ui.input(|input| input.events.iter().any(is_arrival))
    }

    fn refresh(&mut self, ctx: &Context) {
        let before = self.storage.preferences.clone();
        self.storage.refresh();
        if self.storage.preferences != before {
            settings::apply(&self.storage.preferences, ctx);
            self.follow_packs(ctx, false);
            self.follow_language(ctx);
        }
        if self.storage.is_outdated() {
            // What this window has earned and could not save goes into the profile.
            self.save_run();
            self.follow_other_windows(ctx);
        }
    }

    /// Goes on in the language of the settings, if that has changed.
    fn follow_language(&mut self, ctx: &Context) {
        self.storage.follow_language();
        if self.storage.game.language() != self.game.language() {
            self.take_up_game(ctx);
            self.active_run.iter_mut().for_each(|active_run| active_run.translate(self.game.language()));
        }
    }

    /// Goes on with the game as the storage has it now, in its language and with its packs.
    fn take_up_game(&mut self, ctx: &Context) {
        self.game = self.storage.game.clone();
        skin::set(ctx, self.game.document(), &Packages::standard());
        self.lobby = self.game.lobby(Some(&self.storage.profile));
        ctx.send_viewport_cmd(ViewportCommand::Title(self.game.document().title().into()));
    }

    /// Goes back to the title screen, since the run or the lobby on show belongs to other packs.
    fn leave_run_screen(&mut self) {
        if !matches!(self.screen, Screen::Menu(_)) {
            self.screen = Screen::Menu(None);
        }
        (self.pending, self.choices) = (None, LobbyScreen::default());
    }

    /// Takes up the stored run and profile, if another window has played.
    fn follow_other_windows(&mut self, ctx: &Context) {
        if !self.storage.is_outdated() {
            return;
        }
        if self.screen == Screen::Run {
            self.screen = Screen::Menu(None);
            self.storage.notice = Some(words::say("notice-other-window"));
            // The click that brings this window to the front was aimed at the run.
            double_press::note_interruption(ctx, ctx.content_rect());
        }
        ctx.request_repaint();
        self.pending = None;
        self.active_run = self.storage.saved_run().map(ActiveRun::resume);
        self.lobby = self.game.lobby(Some(&self.storage.profile));
    }

    fn go_to(&mut self, screen: Screen) {
        self.save_run();
        self.screen = screen;
        self.lobby = self.game.lobby(Some(&self.storage.profile));
    }

    /// Goes to the lobby or, if that has nothing to choose, straight on to a new run.
    fn new_run(&mut self) {
        self.go_to(self.screen);
        let Lobby { heroes, run_modifiers, tutorials, .. } = &self.lobby;
        if heroes.len() + run_modifiers.len() + tutorials.len() <= 1 {
            self.ask_to_start(Setup::default());
        } else {
            self.screen = Screen::Lobby;
        }
    }

    fn unfinished(&self) -> Option<&ActiveRun> {
        self.active_run.as_ref().filter(|active_run| !active_run.is_over())
    }

    /// Every new run starts here, so that none takes the place of another unasked.
    fn ask_to_start(&mut self, setup: Setup) {
        if self.unfinished().is_some() {
            self.pending = Some(PendingAction::NewRun(Box::new(setup)));
        } else {
            self.start(setup);
        }
    }

    fn start(&mut self, mut setup: Setup) {
        setup.seed = self.next_seed.unwrap_or_else(roguewright_files::fresh_number);
        self.next_seed = self.next_seed.map(|seed| seed.wrapping_add(1));
        setup.profile = Some(self.storage.profile.clone());
        setup.map_rule = if setup.tutorial.is_none() { self.map_rule.clone() } else { None };
        match Timeline::start(&self.game, &setup) {
            Ok(timeline) => {
                self.active_run = Some(ActiveRun::new(timeline));
                self.screen = Screen::Run;
                self.save_run();
            }
            Err(error) => self.storage.notice = Some(words::about("notice-unstarted", error.message())),
        }
    }

    /// Asks about progress that cannot be saved if the window is about to close while it is hidden.
    pub fn guard_hidden_window(&mut self, ctx: &Context) {
        let would_lose_progress = || {
            self.save_run();
            self.has_unsaved_progress() && !self.may_close
        };
        if crate::quitting::hold_hidden_window(ctx, would_lose_progress) {
            self.pending = Some(PendingAction::Closing);
        }
    }

    fn hold_window_open(&mut self, ctx: &Context) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            self.save_run();
            if self.has_unsaved_progress() {
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                self.pending = Some(PendingAction::Closing);
            }
        }
    }

    fn question(&self) -> Option<Question> {
        Some(match self.pending.as_ref()? {
            PendingAction::NewRun(_) => {
                let summary = self.unfinished().map(ActiveRun::summary).unwrap_or_default();
                let text = words::about("give-up-text", summary);
                Question { title: "give-up-title", text, stay: "give-up-stay", go_ahead: "give-up-go" }
            }
            PendingAction::Closing => {
                let text = words::say("quit-text");
                Question { title: "quit-title", text, stay: "quit-stay", go_ahead: "quit-go" }
            }
        })
    }

    fn ask(&mut self, ui: &mut Ui, rect: Rect, question: &Question) {
        let by_key = Answer::of_keys(ui);
        self.over.feedback.pace = self.storage.preferences.pace;
        let touched = self.over.show(ui, rect, |renderer| renderer.screen(&question.subject(), Presence::Modal));
        let Some(answer) = touched.press.and_then(|press| Answer::of_action(press.action)).or(by_key) else { return };
        match (answer, self.pending.take()) {
            (Answer::GoAhead, Some(PendingAction::NewRun(setup))) => self.start(*setup),
            (Answer::GoAhead, Some(PendingAction::Closing)) => {
                self.may_close = true;
                ui.ctx().send_viewport_cmd(ViewportCommand::Close);
            }
            _ => {}
        }
    }

    fn notice(&mut self, ui: &mut Ui, rect: Rect) {
        let Some(text) = &self.storage.notice else { return };
        let closing = Control { rank: Rank::Aside, ..Control::new(Command::Close) };
        let notice = Subject::new(Purpose::Notice).fact(Fact::Text, text).control(Command::Close, closing);
        let is_waved_off = gamepad::frame(ui.ctx()).has_pressed(gamepad::PadAction::Back);
        if self.over.show(ui, rect, |renderer| renderer.screen(&notice, Presence::Live)).press.is_some() || is_waved_off
        {
            self.storage.notice = None;
        }
    }
}

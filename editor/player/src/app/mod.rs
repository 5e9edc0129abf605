//! A whole game for a player: its title screen, its runs, and what it keeps between them.

mod home;
mod menu;
mod notes;
mod playing;
mod records;
mod settings;
mod stored;

use egui::{Align, CentralPanel, Context, Event, Frame, Label, Layout, Margin, Panel, RichText, Ui, ViewportCommand};
pub use home::Home;
use menu::Page;
use playing::Playing;
use roguewright_engine::internal::timeline::Timeline;
use roguewright_engine::view::Lobby;
use roguewright_engine::{Game, Setup};
use roguewright_files::Art;
use roguewright_ui::controls::question::{Answer, Question};
use roguewright_ui::controls::{Button, double_press, muted};
use roguewright_ui::theme::{self, palette};

use crate::{LobbyScreen, art, skin, sound};

pub struct Player {
    game: Game,
    /// The one map that is played, in place of the whole run.
    map_rule: Option<String>,
    home: Home,
    screen: Screen,
    /// For the profile as it stands.
    lobby: Lobby,
    choices: LobbyScreen,
    playing: Option<Playing>,
    settings: settings::SettingsPage,
    /// What waits for the player to say that they mean it.
    loss: Option<Loss>,
    /// The player has agreed to close the window although their progress is not saved.
    may_close: bool,
}

/// Something that would cost the player progress.
enum Loss {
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
    pub fn new(game: Game, art: Art, mut home: Home, map_rule: Option<String>, ctx: &Context) -> Self {
        art::provide(ctx, move |path| art.read(path).ok());
        skin::wear(ctx, game.theme().clone());
        settings::apply(&home.notes, ctx);
        Self {
            playing: home.saved_run().map(Playing::resume),
            lobby: game.lobby(Some(&home.profile)),
            game,
            map_rule,
            home,
            screen: Screen::Menu(None),
            choices: LobbyScreen::default(),
            settings: settings::SettingsPage::default(),
            loss: None,
            may_close: false,
        }
    }

    /// Draws one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        if self.may_be_out_of_date(ui) {
            self.refresh(ui.ctx());
        }
        self.hold_window_open(ui.ctx());
        let before = self.layout();
        theme::as_game(ui, |ui| {
            self.notice(ui);
            self.bar(ui);
            // A question that arises in this frame is not answered by the same press.
            let is_asking = self.loss.is_some();
            CentralPanel::no_frame().show(ui, |ui| self.contents(ui));
            if is_asking {
                self.ask(ui.ctx());
            }
        });
        if self.layout() != before {
            double_press::has_changed(ui.ctx());
            ui.ctx().request_repaint();
        }
        self.follow_other_windows(ui.ctx());
        sound::end_frame(ui.ctx());
    }

    /// All that decides which controls are where, outside the table.
    fn layout(&self) -> impl PartialEq + use<> {
        let is_unsaved = self.has_unkept_progress();
        (self.screen, self.loss.is_some(), self.home.notice.is_some(), is_unsaved)
    }

    fn contents(&mut self, ui: &mut Ui) {
        match (self.screen, &mut self.playing) {
            (Screen::Run, Some(playing)) => {
                if playing.show(ui, &mut self.home) {
                    self.new_run();
                }
            }
            (Screen::Menu(page), _) => self.menu(ui, page),
            _ => {
                if let Some(setup) = self.choices.show(ui, &self.lobby) {
                    self.ask_to_start(setup);
                }
            }
        }
    }

    /// Writes down what has been played since that was last done.
    pub fn keep_run(&mut self) {
        if let Some(playing) = &mut self.playing {
            playing.keep(&mut self.home);
        }
    }

    /// Whether saving fails, so that closing the window would lose progress.
    pub fn has_unkept_progress(&self) -> bool {
        self.playing.as_ref().is_some_and(Playing::is_unsaved)
    }

    /// Whether the player may just have come from another window. Real time stops when they leave this one.
    fn may_be_out_of_date(&self, ui: &Ui) -> bool {
        let is_arrival = |event: &Event| {
            matches!(event, Event::WindowFocused(true) | Event::Key { pressed: true, .. } | Event::PointerButton { .. })
        };
        let is_running = self.screen == Screen::Run && self.playing.as_ref().is_some_and(Playing::is_running);
        !is_running && ui.input(|input| input.events.iter().any(is_arrival))
    }

    fn refresh(&mut self, ctx: &Context) {
        let before = self.home.notes.clone();
        self.home.refresh();
        if self.home.notes != before {
            settings::apply(&self.home.notes, ctx);
        }
        if self.home.is_overtaken() {
            // What this window has earned and could not save goes into the profile.
            self.keep_run();
            self.follow_other_windows(ctx);
        }
    }

    /// Takes up the stored run and profile, if another window has played.
    fn follow_other_windows(&mut self, ctx: &Context) {
        if !self.home.is_overtaken() {
            return;
        }
        if self.screen == Screen::Run {
            self.screen = Screen::Menu(None);
            self.home.notice = Some("You have played on in another window, and this one has caught up with it.".into());
            // The click that brings this window to the front was aimed at the run.
            double_press::is_interrupted(ctx, ctx.content_rect());
        }
        ctx.request_repaint();
        self.loss = None;
        self.playing = self.home.saved_run().map(Playing::resume);
        self.lobby = self.game.lobby(Some(&self.home.profile));
    }

    fn go_to(&mut self, screen: Screen) {
        self.keep_run();
        self.screen = screen;
        self.lobby = self.game.lobby(Some(&self.home.profile));
    }

    /// With nothing to choose, the lobby is left out.
    fn new_run(&mut self) {
        self.go_to(self.screen);
        let Lobby { heroes, run_modifiers, tutorials, .. } = &self.lobby;
        if heroes.len() + run_modifiers.len() + tutorials.len() <= 1 {
            self.ask_to_start(Setup::default());
        } else {
            self.screen = Screen::Lobby;
        }
    }

    fn unfinished(&self) -> Option<&Playing> {
        self.playing.as_ref().filter(|playing| !playing.is_over())
    }

    /// Every new run starts here, so that none takes the place of another unasked.
    fn ask_to_start(&mut self, setup: Setup) {
        if self.unfinished().is_some() {
            self.loss = Some(Loss::NewRun(Box::new(setup)));
        } else {
            self.start(setup);
        }
    }

    fn start(&mut self, mut setup: Setup) {
        setup.seed = roguewright_files::fresh_number();
        setup.profile = Some(self.home.profile.clone());
        setup.map_rule = self.map_rule.clone().filter(|_| setup.tutorial.is_none());
        match Timeline::start(&self.game, &setup) {
            Ok(timeline) => {
                self.playing = Some(Playing::new(timeline));
                self.screen = Screen::Run;
                self.keep_run();
            }
            Err(error) => self.home.notice = Some(error.to_string()),
        }
    }

    /// Asks about progress that cannot be saved if the window is about to close while it is hidden.
    pub fn tend_hidden_window(&mut self, ctx: &Context) {
        let would_lose_progress = || {
            self.keep_run();
            self.has_unkept_progress() && !self.may_close
        };
        if crate::quitting::hold_hidden_window(ctx, would_lose_progress) {
            self.loss = Some(Loss::Closing);
        }
    }

    fn hold_window_open(&mut self, ctx: &Context) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            self.keep_run();
            if self.has_unkept_progress() {
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                self.loss = Some(Loss::Closing);
            }
        }
    }

    fn ask(&mut self, ctx: &Context) {
        let answer = match &self.loss {
            None => return,
            Some(Loss::NewRun(_)) => {
                let summary = self.unfinished().map(Playing::summary).unwrap_or_default();
                let text = format!("A new run takes the place of the one that is under way: {summary}.");
                Question { title: "Give up this run?", text: &text, stay: "Keep it", go_ahead: "Give it up" }.ask(ctx)
            }
            Some(Loss::Closing) => {
                let text = "Your progress cannot be saved at the moment. If you quit now, it is lost.";
                Question { title: "Quit without saving?", text, stay: "Stay", go_ahead: "Quit anyway" }.ask(ctx)
            }
        };
        match (answer, self.loss.take_if(|_| answer.is_some())) {
            (Some(Answer::GoAhead), Some(Loss::NewRun(setup))) => self.start(*setup),
            (Some(Answer::GoAhead), Some(Loss::Closing)) => {
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            _ => {}
        }
    }

    /// The way back to the title screen, and whether the run is saved.
    fn bar(&mut self, ui: &mut Ui) {
        let note = match self.screen {
            Screen::Menu(_) => return,
            _ if self.has_unkept_progress() => {
                RichText::new("Your progress is not saved.").color(palette().warning.ink)
            }
            Screen::Run if self.unfinished().is_some() => muted("The run is saved as you play."),
            _ => muted(""),
        };
        let frame = Frame::new().fill(palette().sunken).inner_margin(Margin::symmetric(8, 2));
        Panel::top("bar").frame(frame).resizable(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                if ui.add(Button::new("menu", "Menu").quiet().small()).clicked() {
                    self.go_to(Screen::Menu(None));
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(note.small()));
            });
        });
    }

    fn notice(&mut self, ui: &mut Ui) {
        let (Some(notice), tint) = (self.home.notice.clone(), palette().warning) else { return };
        let frame = Frame::new().fill(tint.fill).inner_margin(Margin::symmetric(14, 8));
        Panel::bottom("notice").frame(frame).resizable(false).show(ui, |ui| {
            let sides = egui::Sides::new().shrink_left().wrap();
            let words = |ui: &mut Ui| ui.add(Label::new(RichText::new(notice).color(tint.ink)));
            if sides.show(ui, words, |ui| ui.add(Button::new("", "Close").small()).clicked()).1 {
                self.home.notice = None;
            }
        });
    }
}

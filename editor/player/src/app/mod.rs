//! A whole game for a player: its title screen, its runs, and what it keeps between them.

mod home;
mod menu;
mod playing;
mod records;
mod settings;

use egui::{Align, CentralPanel, Context, Frame, Label, Layout, Margin, Panel, Ui};
pub use home::Home;
use menu::Page;
use playing::Playing;
use roguewright_engine::internal::timeline::Timeline;
use roguewright_engine::view::Lobby;
use roguewright_engine::{Game, Setup};
use roguewright_files::Art;

use crate::controls::{Button, muted};
use crate::theme::{self, palette};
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
        let playing = home.saved_run().map(|(run, earlier)| {
            if earlier.is_none() {
                home.begin_run();
            }
            Playing::new(Timeline::resume(run), earlier)
        });
        let (lobby, screen, (choices, settings)) =
            (game.lobby(Some(&home.profile)), Screen::Menu(None), Default::default());
        Self { game, map_rule, home, screen, lobby, choices, playing, settings }
    }

    /// Draws one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let before = self.screen;
        theme::as_game(ui, |ui| {
            self.notice(ui);
            self.bar(ui);
            CentralPanel::no_frame().show(ui, |ui| match (self.screen, &mut self.playing) {
                (Screen::Run, Some(playing)) => {
                    if playing.show(ui, &mut self.home) {
                        self.new_run();
                    }
                }
                (Screen::Menu(page), _) => self.menu(ui, page),
                _ => self.choices.show(ui, &self.lobby).into_iter().for_each(|setup| self.start(setup)),
            });
        });
        sound::end_frame(ui.ctx());
        if self.screen != before {
            ui.ctx().request_repaint();
        }
    }

    /// Writes down what has been played since that was last done.
    pub fn keep_run(&mut self) {
        self.playing.iter_mut().for_each(|playing| playing.keep(&mut self.home));
    }

    fn go_to(&mut self, screen: Screen) {
        self.keep_run();
        (self.screen, self.lobby) = (screen, self.game.lobby(Some(&self.home.profile)));
    }

    /// With nothing to choose, it starts at once, unless that would give up a run unasked.
    fn new_run(&mut self) {
        let is_unasked = self.screen != Screen::Run && self.unfinished().is_some();
        self.go_to(Screen::Lobby);
        let Lobby { heroes, run_modifiers, tutorials, .. } = &self.lobby;
        if heroes.len() + run_modifiers.len() + tutorials.len() <= 1 && !is_unasked {
            self.start(Setup::default());
        }
    }

    fn unfinished(&self) -> Option<&Playing> {
        self.playing.as_ref().filter(|playing| !playing.is_over())
    }

    fn start(&mut self, mut setup: Setup) {
        (setup.seed, setup.profile) = (roguewright_files::fresh_number(), Some(self.home.profile.clone()));
        setup.map_rule = self.map_rule.clone().filter(|_| setup.tutorial.is_none());
        match Timeline::start(&self.game, &setup) {
            Ok(timeline) => {
                self.home.begin_run();
                (self.playing, self.screen) = (Some(Playing::new(timeline, None)), Screen::Run);
            }
            Err(error) => self.home.notice = Some(error.to_string()),
        }
    }

    /// The way back to the title screen.
    fn bar(&mut self, ui: &mut Ui) {
        let note = match self.screen {
            Screen::Menu(_) => return,
            Screen::Lobby if self.unfinished().is_some() => "Starting a run gives up the one that is under way.",
            Screen::Run if self.unfinished().is_some() => "The run is saved as you play.",
            _ => "",
        };
        let frame = Frame::new().fill(palette().sunken).inner_margin(Margin::symmetric(8, 2));
        Panel::top("bar").frame(frame).resizable(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                if ui.add(Button::new("menu", "Menu").quiet().small()).clicked() {
                    self.go_to(Screen::Menu(None));
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(muted(note).small()));
            });
        });
    }

    fn notice(&mut self, ui: &mut Ui) {
        let (Some(notice), tint) = (self.home.notice.clone(), palette().warning) else { return };
        let frame = Frame::new().fill(tint.fill).inner_margin(Margin::symmetric(14, 8));
        Panel::bottom("notice").frame(frame).resizable(false).show(ui, |ui| {
            let sides = egui::Sides::new().shrink_left().wrap();
            let words = |ui: &mut Ui| ui.add(Label::new(egui::RichText::new(notice).color(tint.ink)));
            if sides.show(ui, words, |ui| ui.add(Button::new("", "Close").small()).clicked()).1 {
                self.home.notice = None;
            }
        });
    }
}

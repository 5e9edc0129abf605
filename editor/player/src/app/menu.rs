//! The title screen, and the pages that it leads to.

use egui::{Key, Ui};
use roguewright_engine::internal::language::Message;
use roguewright_engine::internal::skin::{Collection, Command, Fact, Purpose, State};
use roguewright_files::icons;
use roguewright_ui::controls::is_entered;

use super::compendium::CompendiumPage;
use super::{Player, Screen, records, settings};
use crate::stage::Presence;
use crate::subject::{Action, Control, Rank, Setting, Subject};
use crate::{sound, words};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Compendium,
    Profile,
    Recordings,
    Settings,
    Credits,
}

const PAGES: [(Command, Page); 5] = [
    (Command::Compendium, Page::Compendium),
    (Command::Profile, Page::Profile),
    (Command::Recordings, Page::Recordings),
    (Command::Settings, Page::Settings),
    (Command::Credits, Page::Credits),
];

impl Player {
    pub(super) fn menu(&mut self, ui: &mut Ui, page: Option<Page>, is_covered: bool) {
        let theme = self.game.theme();
        sound::keep_playing(ui.ctx(), &theme.title_music);
        (self.stage.setting, self.stage.feedback.pace) = (Setting::of_title(theme), self.storage.preferences.pace);
        if page == Some(Page::Settings) {
            self.settings.listen(ui, &mut self.storage, &self.game);
        }
        let summary = self.unfinished().map(|active_run| active_run.summary());
        let by_key = match page {
            None => is_entered(ui).then_some(if summary.is_some() { Command::Continue } else { Command::NewRun }),
            Some(_) => ui.input(|input| input.key_pressed(Key::Escape)).then_some(Command::Close),
        };
        let subject = match page {
            None => title(&self.lobby.description, &self.shelf.in_play, summary),
            Some(Page::Compendium) => self.compendium.subject(),
            Some(Page::Profile) => records::profile(&self.lobby),
            Some(Page::Recordings) => records::recordings(&self.storage.preferences.runs),
            Some(Page::Settings) => self.settings.subject(ui, &self.storage.preferences, &self.game, &self.shelf.packs),
            Some(Page::Credits) => credits(&theme.credits, self.game.release()),
        };
        let subject = (subject.fact(Fact::Game, &self.lobby.title).offers(Command::Close, page.is_some()))
            .maybe(Fact::BestScore, Some(self.lobby.best_score).filter(|best| *best > 0));
        let touched = self.stage.show(ui, ui.available_rect_before_wrap(), |renderer| {
            renderer.backdrop("", None);
            renderer.screen(&subject, if is_covered { Presence::Covered } else { Presence::Live });
        });
        if let Some(action) =
            touched.press.map(|press| press.action).or(by_key.filter(|_| !is_covered).map(Action::Command))
        {
            self.act(action, page, ui);
            ui.ctx().request_repaint();
        }
    }

    fn act(&mut self, action: Action, page: Option<Page>, ui: &Ui) {
        match (action, page) {
            (Action::Command(Command::Continue), _) => self.screen = Screen::Run,
            (Action::Command(Command::NewRun), _) => self.new_run(),
            (Action::Command(Command::Quit), _) => ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close),
            (Action::Command(Command::Close), _) => {
                self.settings = Default::default();
                self.go_to(Screen::Menu(None));
            }
            (Action::Command(command), None) => {
                self.go_to(Screen::Menu(PAGES.into_iter().find(|(leads, _)| *leads == command).map(|(_, page)| page)));
                if command == Command::Compendium {
                    self.compendium = CompendiumPage::of(&self.game, &self.storage.preferences.met);
                }
            }
            (Action::Item(Collection::Tabs, tab), Some(Page::Compendium)) => self.compendium.tab = tab,
            (Action::Item(Collection::Options, run), Some(Page::Recordings)) => {
                self.storage.export_recording(run as u32)
            }
            (settings::ADD_PACK, Some(Page::Settings)) => self.ask_for_pack(ui.ctx()),
            (action, Some(Page::Settings)) => {
                self.settings.act(action, ui, &mut self.storage, &self.shelf.packs);
                self.follow_packs(ui.ctx(), false);
                self.follow_language(ui.ctx());
            }
            _ => {}
        }
    }
}

/// `summary` says where the run is that is under way, if one is.
pub(super) fn title<'a>(description: &str, packs: &[String], summary: Option<String>) -> Subject<'a> {
    let packs = packs.iter().map(|name| format!("\n{}", words::about("title-pack", name)));
    let description = packs.fold(description.to_owned(), |text, line| text + &line);
    let is_begun = summary.is_some();
    let screen = Subject::new(Purpose::Title)
        .fact(Fact::Text, description.trim().to_owned())
        .maybe(Fact::Note, summary)
        .state(State::Begun, is_begun);
    let rank = if is_begun { Rank::Aside } else { Rank::WayOn };
    let screen = PAGES.into_iter().fold(screen, |screen, (command, _)| screen.offers(command, true));
    screen
        .offers(Command::Continue, is_begun)
        .control(Command::NewRun, Control { rank, ..Control::new(Command::NewRun) })
        .offers(Command::Quit, cfg!(not(target_arch = "wasm32")))
}

/// The default theme has icons of game-icons.net, so every game credits them.
pub(super) fn credits(own: &str, release: u32) -> Subject<'_> {
    let others = [
        Message::new("credits-icons").with("source", icons::SOURCE).with("licence", icons::LICENCE),
        Message::of("credits-artists", words::list("joint-commas", icons::ARTISTS.split(", "))),
        Message::of("credits-release", release),
    ];
    let lines = others.map(words::of).into_iter().map(|paragraph| Subject::default().fact(Fact::Text, paragraph));
    Subject::new(Purpose::Credits).fact(Fact::Text, own).list(Collection::Lines, lines)
}

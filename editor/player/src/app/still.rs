//! The title screen and its pages as pictures, in which nothing can be pressed. Editors show layouts with them.

use egui::Ui;
use roguewright_engine::Game;
use roguewright_engine::internal::skin::{Command, Fact, Purpose};
use roguewright_engine::view::Lobby;

use super::compendium::CompendiumPage;
use super::preferences::{Preferences, RunEntry};
use super::settings::SettingsPage;
use super::{menu, records};
use crate::lobby::LobbyScreen;
use crate::subject::Subject;

pub struct Pages {
    game: Game,
    lobby: Lobby,
    compendium: CompendiumPage,
    runs: Vec<RunEntry>,
}

impl Pages {
    pub const PURPOSES: [Purpose; 7] = {
        use Purpose::{Compendium, Credits, Lobby, Profile, Recordings, Settings, Title};
        [Title, Lobby, Compendium, Profile, Recordings, Settings, Credits]
    };

    pub fn new(game: Game, lobby: Lobby) -> Self {
        let runs = (1..=3).map(|number| RunEntry { number, summary: format!("The hero fell at floor {}", 4 * number) });
        Self { compendium: CompendiumPage::with_all_cards(&game), runs: runs.collect(), game, lobby }
    }

    pub fn subject(&self, purpose: Purpose, ui: &Ui) -> Subject<'_> {
        let subject = match purpose {
            Purpose::Lobby => LobbyScreen::opening(&self.lobby),
            Purpose::Compendium => self.compendium.subject(),
            Purpose::Profile => records::profile(&self.lobby),
            Purpose::Recordings => records::recordings(&self.runs),
            Purpose::Settings => SettingsPage::default().subject(ui, &Preferences::default(), &self.game, &[]),
            Purpose::Credits => menu::credits(&self.game.theme().credits, self.game.release()),
            _ => menu::title(&self.lobby.description, &[], Some("The run so far".into())),
        };
        subject.fact(Fact::Game, &self.lobby.title).offers(Command::Close, purpose != Purpose::Title)
    }
}

//! The screen before a run: choosing heroes and run modifiers, or a tutorial.
//!
//! It holds the choices by id, drops those that the lobby no longer offers, and returns a setup. It starts no run.

use egui::{Key, Role, Ui};
use roguewright_engine::Setup;
use roguewright_engine::internal::language::Message;
use roguewright_engine::internal::skin::{Collection, Command, Fact, Purpose, State};
use roguewright_engine::view::{Choosable, Lobby};
use roguewright_ui::controls::{double_press, is_entered};

use crate::playback::Pace;
use crate::stage::trace::AskedAbout;
use crate::stage::{Presence, Stage};
use crate::subject::{Action, Control, Rank, Setting, Subject, Tip};
use crate::{presenting, skin, sound, words};

/// What has been chosen so far, by id.
#[derive(Debug, Default)]
pub struct LobbyScreen {
    pub pace: Pace,
    /// There is a title screen to go back to.
    pub has_menu: bool,
    /// Something else lies over the screen, and takes all input.
    pub is_covered: bool,
    party: Vec<String>,
    run_modifiers: Vec<String>,
    is_party: bool,
    stage: Stage,
    asked_about: Option<AskedAbout>,
}

pub enum LobbyChoice {
    /// Its seed and its profile are the caller's to add.
    Start(Box<Setup>),
    Back,
}

fn toggle(chosen: &mut Vec<String>, id: &str) {
    match chosen.iter().position(|other| other == id) {
        Some(place) => drop(chosen.remove(place)),
        None => chosen.push(id.into()),
    }
}

/// A hero, a run modifier or a tutorial, at this index of this list.
fn choosable(each: &Choosable, list: Collection, index: usize) -> Subject<'_> {
    let mut subject = presenting::badge(&each.face)
        .maybe(
            Fact::Note,
            each.locked_by.as_ref().map(|unlock| words::about("lobby-locked", presenting::unlock_hint(unlock))),
        )
        .state(State::Locked, each.locked_by.is_some())
        .choice(each.locked_by.is_none().then_some(Action::Item(list, index)));
    // Something is chosen already, so the focus starts on the way on.
    subject.rank = Rank::Aside;
    subject
}

impl LobbyScreen {
    pub fn show(&mut self, ui: &mut Ui, lobby: &Lobby) -> Option<LobbyChoice> {
        let is_open =
            |all: &[Choosable], id: &String| all.iter().any(|each| each.id == *id && each.locked_by.is_none());
        let most = if self.is_party { lobby.party_size } else { 1 };
        self.party.retain(|id| is_open(&lobby.heroes, id));
        self.party.drain(..self.party.len().saturating_sub(most));
        self.run_modifiers.retain(|id| is_open(&lobby.run_modifiers, id));
        if self.party.is_empty() {
            self.party.extend(lobby.heroes.iter().find(|hero| hero.locked_by.is_none()).map(|hero| hero.id.clone()));
        }

        let theme = &skin::current(ui.ctx()).theme;
        sound::keep_playing(ui.ctx(), &theme.title_music);
        (self.stage.setting, self.stage.feedback.pace) = (Setting::of_title(theme), self.pace);
        crate::gamepad::set_use(ui.ctx(), crate::gamepad::Use::Screens);
        let is_escaped = self.has_menu && ui.input(|input| input.key_pressed(Key::Escape));
        let by_key = is_entered(ui).then_some(Command::Start).or(is_escaped.then_some(Command::Close));
        let (subject, presence) =
            (self.subject(lobby), if self.is_covered { Presence::Covered } else { Presence::Live });
        let touched = self.stage.show(ui, ui.available_rect_before_wrap(), |renderer| {
            renderer.backdrop("", None);
            renderer.screen(&subject, presence);
        });
        self.asked_about = touched.asked_at.map(|at| AskedAbout::at(at, None, &self.stage.trace));
        let action =
            touched.press.map(|press| press.action).or(by_key.filter(|_| !self.is_covered).map(Action::Command))?;
        ui.ctx().request_repaint();
        let choice = self.act(action, lobby)?;
        double_press::note_change(ui.ctx());
        Some(choice)
    }

    /// What was right-clicked in this frame.
    pub fn asked_about(&mut self) -> Option<AskedAbout> {
        self.asked_about.take()
    }

    /// The screen as it is when it opens.
    pub(crate) fn opening(lobby: &Lobby) -> Subject<'_> {
        let party = lobby.heroes.iter().take(1).map(|hero| hero.id.clone()).collect();
        Self { has_menu: true, party, ..Self::default() }.subject(lobby)
    }

    fn act(&mut self, action: Action, lobby: &Lobby) -> Option<LobbyChoice> {
        match action {
            Action::Item(Collection::Heroes, index) => toggle(&mut self.party, &lobby.heroes.get(index)?.id),
            Action::Item(Collection::Modifiers, index) => {
                toggle(&mut self.run_modifiers, &lobby.run_modifiers.get(index)?.id)
            }
            Action::Item(Collection::Tutorials, index) => {
                return Some(LobbyChoice::Start(
                    Setup::default().with_tutorial(&lobby.tutorials.get(index)?.id).into(),
                ));
            }
            Action::Command(Command::Party) => self.is_party ^= true,
            Action::Command(Command::Start) => {
                let party = self.party.iter().fold(Setup::default(), Setup::with_hero);
                return Some(LobbyChoice::Start(
                    self.run_modifiers.iter().fold(party, Setup::with_run_modifier).into(),
                ));
            }
            Action::Command(Command::Close) => return Some(LobbyChoice::Back),
            _ => {}
        }
        None
    }

    fn subject<'a>(&self, lobby: &'a Lobby) -> Subject<'a> {
        let heroes = lobby.heroes.iter().enumerate().map(|(index, hero)| {
            let (name, place) = (&hero.face.name, self.party.iter().position(|id| *id == hero.id));
            let belongings = hero.belongings.iter().map(|each| presenting::badge(each).explained(Tip::None));
            choosable(hero, Collection::Heroes, index)
                .labelled(
                    Role::Button,
                    words::of(Message::of("lobby-hero", name).with("locked", hero.locked_by.is_some())),
                )
                .explained(if hero.face.text.is_empty() { Tip::None } else { Tip::Whole })
                .maybe(Fact::Key, place.filter(|_| self.is_party).map(|place| place + 1))
                .state(State::Selected, place.is_some())
                .state(State::Friendly, true)
                .list(Collection::Relics, belongings)
        });
        let modifiers = lobby.run_modifiers.iter().enumerate().map(|(index, each)| {
            let modifier = choosable(each, Collection::Modifiers, index).labelled(Role::CheckBox, &each.face.name);
            modifier.state(State::Selected, self.run_modifiers.contains(&each.id))
        });
        let tutorials = lobby.tutorials.iter().enumerate().map(|(index, each)| {
            let tutorial = choosable(each, Collection::Tutorials, index).explained(Tip::None);
            tutorial.labelled(Role::Button, words::about("lobby-tutorial", &each.face.name))
        });
        let mut subject = Subject::new(Purpose::Lobby)
            .fact(Fact::Game, &lobby.title)
            .fact(Fact::Text, &lobby.description)
            .fact(Fact::Max, lobby.party_size)
            .maybe(Fact::BestScore, Some(lobby.best_score).filter(|best| *best > 0))
            .list(Collection::Heroes, heroes)
            .list(Collection::Modifiers, modifiers)
            .list(Collection::Tutorials, tutorials)
            .control(Command::Start, Control { rank: Rank::Choice, ..Control::new(Command::Start) })
            .offers(Command::Close, self.has_menu);
        if lobby.party_size > 1 {
            subject = subject.control(Command::Party, Control { is_on: self.is_party, ..Control::new(Command::Party) });
        }
        subject
    }
}

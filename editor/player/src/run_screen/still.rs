//! One moment of a run as a picture, in which nothing can be pressed. Editors show layouts with it.

use egui::{Rect, Ui};
use roguewright_engine::internal::skin::{Collection, Command, Fact, Purpose, State};
use roguewright_engine::view::{ArenaView, BagView, Choosable, Pile, StoryView, View};
use roguewright_engine::{Happening, Input, Outcome, Run};

use super::arena::ArenaScreen;
use super::browsing::{self, PileBrowser};
use super::hud::Hud;
use super::{RunScreen, overlays, scene, setting_of, shown_hero, story};
use crate::question::Question;
use crate::stage::{Format, Presence, Stage};
use crate::subject::{Action, Control, Setting, Subject};
use crate::{presenting, skin};

/// What the screens say that no moment of the run has words for.
const SOME_WORDS: &str = "This is where the words go. There can be a sentence or two of them, as there are here.";

#[derive(Clone, Debug)]
pub struct Still {
    pub view: View,
    /// The story that covers the run, and the index of its page.
    story: Option<(StoryView, usize)>,
    run: Run,
    arena: Option<ArenaView>,
    bag: BagView,
    log: Vec<Happening>,
    unlocks: Vec<Choosable>,
}

impl Still {
    pub fn new(run: Run, log: Vec<Happening>) -> Self {
        Self { view: run.view(), story: None, arena: run.arena(), bag: run.bag(), unlocks: run.unlocks(), run, log }
    }

    /// The same moment, covered by one page of a story.
    pub fn under(&self, story: &StoryView, page: usize) -> Self {
        Self { story: Some((story.clone(), page)), ..self.clone() }
    }

    /// The screen that the run is at.
    pub fn purpose(&self) -> Purpose {
        match (&self.arena, &self.view.encounter, &self.view.scene) {
            _ if self.story.is_some() => Purpose::Story,
            (Some(_), ..) => Purpose::Room,
            (_, Some(_), _) => Purpose::Battle,
            (.., Some(scene)) => scene::purpose(scene),
            _ => Purpose::Map,
        }
    }

    pub fn setting(&self) -> Setting {
        setting_of(&self.view, self.arena.is_some())
    }

    /// Draws the backdrop and the screen for `purpose`, over the run's own if it is one that lies over others.
    pub fn show(&self, stage: &mut Stage, ui: &mut Ui, rect: Rect, format: Format, purpose: Purpose) {
        let view = &self.view;
        let hero = shown_hero(view, None);
        let has_items = self.run.game().entries("items").next().is_some();
        let hud = Hud { view, hero, has_items, has_menu: true, is_unsaved: false };
        let mut room = ArenaScreen::with_keys(self.run.game().keys().clone());
        let page = self.story.as_ref().and_then(|(story, page)| story::subject(story, *page));
        let scenery = page.as_ref().map_or(hud.scenery(), |page| Some((page.entry, page.look?)));
        let own = match (&self.arena, &view.encounter, &view.scene) {
            _ if let Some(page) = page => page,
            (Some(arena), ..) => room.subject(hud, arena, ui),
            (_, Some(_), _) => RunScreen::default().battle(hud, ui),
            (.., Some(scene)) => scene::subject(hud, scene, &[]),
            _ => browsing::map(hud, &[]),
        };
        let screens = match self.over(hud, &room, purpose, ui) {
            Some(over) => vec![own, over],
            None if purpose == Purpose::Backdrop => Vec::new(),
            None if purpose == own.purpose || purpose == Purpose::Fighter => vec![own],
            // The game has no such screen yet, so it is shown with nothing on it.
            None => vec![
                hud.screen(purpose)
                    .fact(Fact::Name, "Name")
                    .fact(Fact::Text, SOME_WORDS)
                    .offers(Command::Continue, true),
            ],
        };
        let mut paint_room = |ui: &Ui, area, feedback: &mut _, setting: &_| {
            self.arena.iter().for_each(|arena| room.paint(ui, area, arena, feedback, setting));
        };
        stage.show_as(ui, rect, format, Some(&mut paint_room), |renderer| {
            let (entry, look) = scenery.unzip();
            renderer.backdrop(entry.unwrap_or_default(), look);
            for screen in &screens {
                renderer.screen(screen, Presence::Pictured);
            }
            renderer.feedback();
            renderer.bubbles();
        });
    }

    /// The subject of a screen that lies over others. `None` for any other.
    fn over<'a>(&'a self, hud: Hud<'a>, room: &ArenaScreen, purpose: Purpose, ui: &Ui) -> Option<Subject<'a>> {
        let deck = hud.hero.into_iter().flat_map(|hero| &hero.cards).flat_map(|cards| &cards.deck);
        let cards = deck.map(|card| presenting::card(&card.face).choice(Some(Action::Input(Input::Confirm))));
        let worded = |name: &'a str| hud.bare(purpose).fact(Fact::Name, name).fact(Fact::Text, SOME_WORDS);
        let offering = |subject: Subject<'a>, commands: &[Command]| {
            commands.iter().fold(subject, |subject, it| subject.offers(*it, true))
        };
        Some(match purpose {
            Purpose::Pile => PileBrowser::default().built_in(hud, Pile::Deck, &skin::current(ui.ctx()))?,
            Purpose::Log => browsing::log(hud, &self.log),
            Purpose::Ending => overlays::ending(hud, &Outcome::Victory, &self.run, self.arena.as_ref(), &self.unlocks),
            Purpose::FightWon => offering(hud.screen(purpose), &[Command::Continue]),
            Purpose::Bag => super::arena::bag::subject(hud, &self.bag),
            Purpose::Pause => room.overlay(hud, self.arena.as_ref()?)?,
            Purpose::Speech => offering(worded("Someone"), &[Command::Continue]),
            Purpose::Hint | Purpose::Notice => offering(worded(""), &[Command::Close]),
            Purpose::Item => offering(worded("An item"), &[Command::Use, Command::Drop, Command::Close]),
            Purpose::Question => {
                let [stay, go_ahead] = Question::controls("Go back", "Go ahead");
                worded("Are you sure?").control(Command::Close, stay).control(Command::Confirm, go_ahead)
            }
            Purpose::Prompt => (hud.screen(purpose).fact(Fact::Text, "Choose a card."))
                .list(
                    Collection::Cards,
                    cards.take(4).enumerate().map(|(index, card)| card.state(State::Selected, index == 1)),
                )
                .control(Command::Confirm, Control::new(Command::Confirm))
                .offers(Command::Cancel, true),
            _ => return None,
        })
    }
}

//! What every screen of a run has: the heroes' health and belongings, how far the run has come, and the ways to look
//! around.

use egui::Role;
use roguewright_engine::internal::language::Message;
use roguewright_engine::internal::skin::{Collection, Command, Fact, Purpose, State};
use roguewright_engine::view::{FighterView, Look, View};
use roguewright_engine::{Happening, HappeningKind};

use crate::subject::{Action, Control, Key, Subject};
use crate::{presenting, words};

#[derive(Clone, Copy)]
pub struct Hud<'a> {
    pub view: &'a View,
    /// The hero on show.
    pub hero: Option<&'a FighterView>,
    /// In a game with no items, no empty slots are shown.
    pub has_items: bool,
    pub has_menu: bool,
    pub is_unsaved: bool,
}

/// The lines of some kinds that the last input has led to. Variables are the designer's bookkeeping, and are left out.
pub fn said(latest: &[Happening], kinds: &[HappeningKind]) -> Vec<String> {
    let lines = latest.iter().filter(|line| kinds.contains(&line.kind) && line.event != Some("variable_changed"));
    lines.map(|line| line.text.to_string()).collect()
}

/// What the last choice outside a fight has led to, as sentences.
pub fn news(latest: &[Happening]) -> String {
    let lines = said(latest, &[HappeningKind::Effect, HappeningKind::Prevented]).into_iter().map(Into::into);
    words::with_language(|language| language.sentences(lines).to_string())
}

impl<'a> Hud<'a> {
    pub fn heroes(self) -> impl Iterator<Item = &'a FighterView> + Clone {
        self.view.fighters.iter().filter(|fighter| fighter.cards.is_some())
    }

    /// The entry and the look of the nearest place that names a layout, or else those of the act.
    pub fn scenery(self) -> Option<(&'a str, &'a Look)> {
        let view = self.view;
        let scene = view.scene.iter().map(|scene| (&*scene.entry, &scene.look));
        let places = scene.chain(view.place.iter().map(|place| (&*place.entry, &place.look)));
        places
            .into_iter()
            .find(|(_, look)| look.layout.is_some())
            .or(view.act.as_ref().map(|act| (&*act.entry, &act.look)))
    }

    /// A screen with the facts of the run, and nothing else.
    pub fn bare(self, purpose: Purpose) -> Subject<'a> {
        let view = self.view;
        let mut screen = Subject::new(purpose)
            .maybe(Fact::Hero, self.hero.map(|hero| &hero.name))
            .maybe(Fact::Act, view.act.as_ref().map(|act| &act.name))
            .maybe(Fact::ActNumber, view.act.as_ref().and_then(|act| act.amount))
            .maybe(Fact::Floor, Some(view.floor).filter(|floor| *floor > 0))
            .maybe(Fact::Place, view.encounter.as_ref())
            .maybe(Fact::Turn, view.encounter.as_ref().map(|_| view.turn))
            .maybe(Fact::Score, view.score)
            .maybe(Fact::BestScore, Some(view.best_score).filter(|best| *best > 0))
            .state(State::Warning, self.is_unsaved);
        screen.fighter = self.hero;
        screen
    }

    pub fn screen(self, purpose: Purpose) -> Subject<'a> {
        let (view, screen) = (self.view, self.bare(purpose).offers(Command::Menu, self.has_menu));
        let Some((hero, cards)) = self.hero.and_then(|hero| Some((hero, hero.cards.as_ref()?))) else { return screen };
        let is_party = self.heroes().count() > 1;
        let party = self.heroes().map(|each| {
            let member = presenting::health(each)
                .keyed(Key::Health(each.id))
                .state(State::Selected, is_party && each.id == hero.id);
            match (is_party, each.fallen) {
                (true, false) => member
                    .labelled(Role::Button, words::about("show-hero", &each.name))
                    .pressable(Action::ShowHero(each.id)),
                _ => member.labelled(
                    Role::Label,
                    words::of(Message::new("health-of").with("amount", each.health).with("max", each.max_health)),
                ),
            }
        });
        let purse = hero.resources.iter().filter(|each| each.lasting).map(|each| presenting::resource(hero, each));
        let items = (0..hero.items.len().max(if self.has_items { hero.item_slots } else { 0 })).map(|slot| {
            let Some(item) = hero.items.get(slot) else { return Subject::default().state(State::Empty, true) };
            let held = presenting::badge(&item.face).labelled(Role::Button, &item.face.name);
            let is_first = hero.items[..slot].iter().all(|other| other.face.entry != item.face.entry);
            let held = if is_first { held.keyed(Key::held(hero.id, &item.face.entry)) } else { held };
            held.pressable(Action::Item(Collection::Items, slot))
        });
        let relics = hero.relics.iter().map(|relic| {
            presenting::badge(relic).labelled(Role::Label, &relic.name).keyed(Key::held(hero.id, &relic.entry))
        });
        // Outside a fight the hero is not on the field to show their own badges.
        let own = hero.badges.iter().filter(|_| view.encounter.is_none());
        let piles = presenting::piles(hero).filter(|_| view.encounter.is_none());
        let rules = view.badges.iter().chain(own).map(presenting::badge).chain(piles);
        let mut screen = screen
            .list(Collection::Party, party)
            .list(Collection::Purse, purse)
            .list(Collection::Items, items)
            .list(Collection::Relics, relics)
            .list(Collection::Rules, rules)
            .offers(Command::ShowMap, view.map.is_some() && purpose != Purpose::Map)
            .offers(Command::ShowLog, true);
        for (command, pile) in [(Command::ShowDeck, &cards.deck), (Command::ShowSatchel, &cards.satchel)] {
            if !pile.is_empty() {
                screen = screen.control(command, Control { amount: Some(pile.len()), ..Control::new(command) });
            }
        }
        screen
    }
}

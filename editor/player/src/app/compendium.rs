//! The compendium: the cards, relics, items, enemies and statuses of a game, of which a player sees those they have
//! met.

use std::collections::{BTreeSet, HashSet};

use egui::Role;
use roguewright_engine::Game;
use roguewright_engine::internal::skin::{Collection, Fact, Purpose, State};
use roguewright_engine::view::{Badge, Compendium, Goods};

use crate::session::Session;
use crate::subject::{Action, Subject};
use crate::{presenting, words};

#[derive(Debug, Default)]
pub struct CompendiumPage {
    all: Option<Compendium>,
    /// JSON Pointers to the entries that have been met, as they are called today.
    met: HashSet<String>,
    /// The index of the tab on show, among those that the game has anything for.
    pub tab: usize,
}

/// Adds a JSON Pointer for each entry that the player has before them.
pub fn note_what_is_met(session: &Session, met: &mut BTreeSet<String>) {
    let view = session.view();
    let mut seen: Vec<&String> = Vec::new();
    for fighter in &view.fighters {
        let piles = fighter
            .cards
            .iter()
            .flat_map(|cards| [&cards.hand, &cards.draw, &cards.discard, &cards.deck, &cards.satchel]);
        let badges = fighter.badges.iter().chain(&fighter.relics).chain(fighter.items.iter().map(|item| &item.face));
        seen.extend(
            piles
                .flatten()
                .map(|card| &card.face.entry)
                .chain(badges.map(|badge| &badge.entry))
                .chain([&fighter.entry]),
        );
    }
    let offered = view.scene.iter().flat_map(|scene| &scene.offers).map(|offer| &offer.goods);
    let asked = view.prompt.iter().flat_map(|prompt| &prompt.options).filter_map(|option| option.goods.as_ref());
    seen.extend(offered.chain(asked).filter_map(|goods| match goods {
        Goods::Card(face) => Some(&face.entry),
        Goods::Relic(badge) | Goods::Item(badge) => Some(&badge.entry),
        _ => None,
    }));
    seen.extend(session.arena().iter().flat_map(|arena| &arena.bodies).map(|body| &body.appearance.entry));
    for entry in seen {
        if !met.contains(entry) {
            met.insert(entry.clone());
        }
    }
}

impl CompendiumPage {
    pub fn of(game: &Game, met: &BTreeSet<String>) -> Self {
        Self {
            all: Some(game.compendium()),
            met: met.iter().filter_map(|entry| game.current_entry(entry)).collect(),
            tab: 0,
        }
    }

    /// The page of a player who has met all the cards.
    pub fn with_all_cards(game: &Game) -> Self {
        let all = game.compendium();
        Self { met: all.cards.iter().map(|card| card.entry.clone()).collect(), all: Some(all), tab: 0 }
    }

    pub fn subject(&self) -> Subject<'_> {
        let screen = Subject::new(Purpose::Compendium);
        let Some(all) = &self.all else { return screen };
        let kinds: [(&str, Option<&[Badge]>); 5] = [
            ("tab-cards", None),
            ("tab-relics", Some(&all.relics)),
            ("tab-items", Some(&all.items)),
            ("tab-enemies", Some(&all.enemies)),
            ("tab-statuses", Some(&all.statuses)),
        ];
        let kinds: Vec<_> =
            kinds.into_iter().filter(|(_, badges)| badges.map_or(all.cards.len(), <[_]>::len) > 0).collect();
        let Some((_, badges)) = kinds.get(self.tab) else { return screen };
        // Those that have been met come first, and each of the others is only a gap.
        let (list, total, mut items): (_, _, Vec<_>) = match badges {
            None => (
                Collection::Cards,
                all.cards.len(),
                all.cards.iter().filter(|it| self.met.contains(&it.entry)).map(presenting::card).collect(),
            ),
            Some(badges) => {
                let met = badges.iter().filter(|it| self.met.contains(&it.entry));
                (
                    Collection::Goods,
                    badges.len(),
                    met.map(|it| presenting::badge(it).labelled(Role::ListBoxOption, &it.name)).collect(),
                )
            }
        };
        let tabs = kinds.iter().enumerate().map(|(index, (name, _))| {
            presenting::tab(words::say(name), index == self.tab, Action::Item(Collection::Tabs, index))
        });
        let screen = screen.fact(Fact::Amount, items.len()).fact(Fact::Max, total).list(Collection::Tabs, tabs);
        items.resize(total, Subject::default().state(State::Locked, true));
        screen.list(list, items)
    }
}

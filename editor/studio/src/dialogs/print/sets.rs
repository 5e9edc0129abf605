//! The sets of cards that can be printed.

use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::document::{Path, Section};
use roguewright_files::export::print::Face;

use crate::workspace::Workspace;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Set {
    Selected,
    Listed,
    All,
    /// The starting deck of the hero who has been picked.
    Deck,
}

pub struct Card {
    id: String,
    has_upgrade: bool,
    /// How often it is in its set.
    count: usize,
}

/// The sets as they were when the dialog opened. One that there is none of is empty.
pub struct Sets {
    selected: Vec<Card>,
    listed: Vec<Card>,
    all: Vec<Card>,
    /// By the hero's name.
    pub decks: Vec<(String, Vec<Card>)>,
    /// The place in `decks` of the hero who has been picked.
    pub hero: usize,
}

fn card(site: &Site<'_>, count: usize) -> Option<Card> {
    let has_upgrade = site.field("upgrade").is_some_and(|upgrade| upgrade.value.is_some());
    site.value.is_some().then_some(Card { id: site.path.field()?.into(), has_upgrade, count })
}

impl Sets {
    pub fn of(workspace: &Workspace) -> Self {
        let root = workspace.root();
        let entries = |section: Section| root.field(section.id()).into_iter().flat_map(|section| section.children());
        let named = |id: &str, count| card(&root.at(&Path::entry(Section::Cards, id))?, count);
        let shows_cards = workspace.section() == Some(Section::Cards);
        let selection = if shows_cards { workspace.selection() } else { Vec::new() };
        let listing = &workspace.editor.listing;
        let listed = if shows_cards && listing.filter != Default::default() { &listing.ids[..] } else { &[] };

        let shown_hero = workspace.entry().filter(|entry| entry.section() == Some(Section::Heroes));
        let (mut decks, mut hero) = (Vec::new(), 0);
        for entry in entries(Section::Heroes) {
            let counts = entry.json().get("deck").into_iter().flat_map(|deck| deck.fields());
            let deck: Vec<_> = counts
                .filter_map(|(id, count)| {
                    named(id, usize::try_from(count.as_number()?.as_whole()?).ok().filter(|it| *it > 0)?)
                })
                .collect();
            if !deck.is_empty() {
                hero = if shown_hero == Some(&entry.path) { decks.len() } else { hero };
                decks.push((entry_name(entry.json(), entry.path.field().unwrap_or_default()), deck));
            }
        }
        Self {
            selected: selection.iter().filter_map(|path| named(path.field()?, 1)).collect(),
            listed: listed.iter().filter_map(|id| named(id, 1)).collect(),
            all: entries(Section::Cards).filter(|it| !it.is_left_out()).filter_map(|it| card(&it, 1)).collect(),
            decks,
            hero,
        }
    }

    fn cards(&self, set: Set) -> &[Card] {
        match set {
            Set::Selected => &self.selected,
            Set::Listed => &self.listed,
            Set::All => &self.all,
            Set::Deck => self.decks.get(self.hero).map_or(&[], |(_, deck)| deck),
        }
    }

    /// How many cards a set has, with a deck's counts.
    pub fn size(&self, set: Set) -> usize {
        self.cards(set).iter().fold(0, |sum, card| sum.saturating_add(card.count))
    }

    /// Each card of a set, followed by its upgrade if that is wanted.
    pub fn faces(&self, set: Set, with_upgrades: bool, copies: usize) -> Vec<Face> {
        let faces = self.cards(set).iter().flat_map(|card| {
            let face = |is_upgrade| Face { id: card.id.clone(), is_upgrade, copies: card.count.saturating_mul(copies) };
            [face(false)].into_iter().chain((with_upgrades && card.has_upgrade).then(|| face(true)))
        });
        faces.collect()
    }
}

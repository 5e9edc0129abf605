//! The subjects of what a player can look through: the map, a pile, the log, and an item's menu.

use egui::{Id, Role};
use roguewright_engine::internal::analysis::text;
use roguewright_engine::internal::skin::{Collection, Command, Fact, Purpose, State};
use roguewright_engine::view::{CardView, ItemView, Pile};
use roguewright_engine::{EntityId, Happening, HappeningKind, Input};

use super::hud::{self, Hud};
use crate::session::Outline;
use crate::skin::GameSkin;
use crate::subject::{Action, Control, Rank, Subject};
use crate::{presenting, words};

/// How large cards can be made, against their layout.
const ZOOMS: [f32; 5] = [0.6, 0.8, 1.0, 1.35, 1.8];
const USUAL_ZOOM: isize = 2;
/// Only so many of the latest lines of the log are shown.
const MOST_LINES: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Browsing {
    Bag,
    Pile(Pile),
    /// The pile at this index of a fighter's own piles.
    OwnPile(EntityId, usize),
    Map,
    Log,
    Item(EntityId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Order {
    /// As the view has them.
    #[default]
    Age,
    Name,
    Cost,
    Type,
    Rarity,
}

const ORDERS: [(Order, &str); 5] = [
    (Order::Age, "sort-age"),
    (Order::Name, "sort-name"),
    (Order::Cost, "sort-cost"),
    (Order::Type, "sort-type"),
    (Order::Rarity, "sort-rarity"),
];

/// How the player likes piles to be shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct PileBrowser {
    order: Order,
    /// How many steps larger than usual the cards are.
    zoom: isize,
}

impl PileBrowser {
    pub fn act(&mut self, action: Action) {
        match action {
            Action::Item(Collection::Tabs, index) => {
                self.order = ORDERS.get(index).map_or(self.order, |(order, _)| *order)
            }
            Action::Command(Command::Less) => self.zoom -= 1,
            Action::Command(Command::More) => self.zoom += 1,
            _ => {}
        }
    }

    fn zoom_by(self, steps: isize) -> Option<f32> {
        ZOOMS.get(usize::try_from(USUAL_ZOOM + self.zoom + steps).ok()?).copied()
    }

    /// One of the piles that every hero has.
    pub fn built_in<'a>(self, hud: Hud<'a>, pile: Pile, skin: &GameSkin) -> Option<Subject<'a>> {
        let piles = hud.hero?.cards.as_ref()?;
        let cards = match pile {
            Pile::Draw => &piles.draw,
            Pile::Discard => &piles.discard,
            Pile::Exhaust => &piles.exhaust,
            Pile::Satchel => &piles.satchel,
            _ => &piles.deck,
        };
        self.subject(hud, words::about("your-pile", text::pile_term(pile)), cards, pile == Pile::Draw, skin)
    }

    /// One of the game's own piles.
    pub fn own<'a>(self, hud: Hud<'a>, holder: EntityId, index: usize, skin: &GameSkin) -> Option<Subject<'a>> {
        let pile = hud.view.fighters.iter().find(|fighter| fighter.id == holder)?.piles.get(index)?;
        self.subject(hud, pile.name.clone(), &pile.cards, false, skin)
    }

    fn subject<'a>(
        self,
        hud: Hud<'a>,
        name: String,
        cards: &'a [CardView],
        is_draw_pile: bool,
        skin: &GameSkin,
    ) -> Option<Subject<'a>> {
        let (mut cards, salt): (Vec<_>, _) = (cards.iter().collect(), Id::unique(&name));
        // The draw pile has no age to tell, and comes sorted by name.
        let order = if is_draw_pile && self.order == Order::Age { Order::Name } else { self.order };
        if order != Order::Age {
            cards.sort_by_key(|card| &card.face.name);
        }
        let cost = |card: &&CardView| {
            card.face
                .costs
                .iter()
                .map(|cost| cost.label.parse::<i64>().unwrap_or(i64::MAX))
                .fold(0, i64::saturating_add)
        };
        match order {
            Order::Cost => cards.sort_by_key(cost),
            Order::Type => cards.sort_by_key(|card| &card.face.card_type),
            Order::Rarity => cards.sort_by_key(|card| std::cmp::Reverse(skin.traits(&card.face.entry).rarity_rank)),
            Order::Age | Order::Name => {}
        }
        let tabs = ORDERS.into_iter().enumerate().filter(|(_, (each, _))| !is_draw_pile || *each != Order::Age);
        let tabs = tabs.map(|(index, (each, name))| {
            presenting::tab(words::say(name), each == order, Action::Item(Collection::Tabs, index))
        });
        let zooming = |command, steps| Control {
            action: self.zoom_by(steps).map(|_| Action::Command(command)),
            ..Control::new(command)
        };
        let mut subject = hud
            .bare(Purpose::Pile)
            .fact(Fact::Name, name)
            .fact(Fact::Amount, cards.len())
            .fact(Fact::Note, if is_draw_pile { words::say("pile-unordered") } else { String::new() })
            .list(Collection::Cards, cards.into_iter().map(|card| presenting::card(&card.face)))
            .list(Collection::Tabs, tabs)
            .control(Command::Less, zooming(Command::Less, -1))
            .control(Command::More, zooming(Command::More, 1))
            .offers(Command::Close, true);
        (subject.zoom, subject.salt) = (self.zoom_by(0)?, salt);
        Some(subject)
    }
}

pub fn map<'a>(hud: Hud<'a>, latest: &[Happening]) -> Subject<'a> {
    let screen = hud.screen(Purpose::Map).fact(Fact::Note, hud::news(latest));
    let mut screen = hud.view.act.iter().fold(screen, |screen, act| screen.of_entry(&act.entry, &act.look));
    screen.salt = Id::unique(screen.entry);
    let Some(map) = &hud.view.map else { return screen };
    screen
        .state(State::Playable, map.stops.iter().any(|stop| stop.input.is_some()))
        .list(Collection::Stops, presenting::stops(map))
        .list(Collection::Legend, presenting::legend(map))
}

/// The log, with the latest line as the current one, which a layout scrolls to.
pub fn log<'a>(hud: Hud<'a>, log: &'a [Happening]) -> Subject<'a> {
    use HappeningKind::{Action, Effect, Heading, Prevented, Speech};
    let is_told = |line: &&Happening| {
        matches!(line.kind, Heading | Action | Effect | Prevented | Speech) && line.event != Some("variable_changed")
    };
    let (latest, mut outline): (Vec<_>, _) =
        (log.iter().rev().filter(is_told).take(MOST_LINES).collect(), Outline::default());
    let lines: Vec<_> = (latest.into_iter().enumerate().rev())
        .map(|(age, line)| {
            Subject::default()
                .fact(Fact::Text, &line.text)
                .fact(Fact::Amount, u32::from(outline.level(line)))
                .state(State::Heading, line.kind == Heading)
                .state(State::Selected, line.kind == Action)
                .state(State::Current, age == 0)
        })
        .collect();
    hud.bare(Purpose::Log).list(Collection::Lines, lines).offers(Command::Close, true)
}

pub fn item<'a>(hud: Hud<'a>, item: &'a ItemView) -> Subject<'a> {
    // In a battle the target is picked on the field. Elsewhere each has a button.
    let is_aimed_here = item.ways.len() > 1 && hud.view.encounter.is_none();
    let targets = item.ways.iter().filter(|_| is_aimed_here).filter_map(|way| {
        let name = words::about("use-on", &hud.view.fighters.iter().find(|each| Some(each.id) == way.target)?.name);
        Some(Subject::named(name.clone()).labelled(Role::Button, name).choice(Some(Action::Input(way.input))))
    });
    let mut subject = hud
        .bare(Purpose::Item)
        .of_entry(&item.face.entry, &item.face.look)
        .fact(Fact::Name, &item.face.name)
        .fact(Fact::Text, &item.face.text)
        .maybe(Fact::Note, item.why_not.as_ref())
        .list(Collection::Options, targets)
        .offers(Command::Close, true);
    if !is_aimed_here {
        let action = match &item.ways[..] {
            [] => None,
            [only] => Some(Action::Input(only.input)),
            _ => Some(Action::Command(Command::Use)),
        };
        subject = subject.control(Command::Use, Control { action, rank: Rank::Choice, ..Control::new(Command::Use) });
    }
    if item.can_drop {
        subject = subject.control(Command::Drop, Control::giving(Command::Drop, Some(Input::Drop { item: item.id })));
    }
    subject
}

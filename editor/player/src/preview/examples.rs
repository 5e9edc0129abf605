//! The real content that layouts are shown with: a game's own cards, fights, rooms and scenes.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};

use roguewright_engine::internal::analysis::{Site, entry_name, text::Live};
use roguewright_engine::internal::check::rough_game;
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::internal::skin::Purpose;
use roguewright_engine::internal::timeline::{Detail, Timeline};
use roguewright_engine::view::{CardFace, StoryView};
use roguewright_engine::{Document, Game, Packages, Problem, Setup};

use super::pages::page_name;
use crate::app::Pages;
use crate::run_screen::Still;

/// Only so many entries of a section are set up, so that a large game takes no longer.
const MOST_OF_A_SECTION: usize = 60;
/// A battle is played for at most this many inputs, to show it with statuses and piles.
const MOST_INPUTS: usize = 12;
/// The start of the ids of the run modifiers that open a scene.
const OPENER: &str = "example_opener_";
/// Each section of scenes, with the step that opens one and that step's field.
const SCENES: [(Section, &str, &str); 4] = [
    (Section::Events, "start_event", "event"),
    (Section::Rewards, "offer_reward", "reward"),
    (Section::Shops, "open_shop", "shop"),
    (Section::Workbenches, "open_workbench", "workbench"),
];

pub struct Examples {
    edition: u64,
    pub(super) cards: Vec<CardFace>,
    /// Each with a JSON Pointer to what it shows, and the name of that.
    pub(super) stills: Vec<(String, String, Still)>,
    pub(super) pages: Pages,
}

/// One thing that a layout can be shown with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    pub purpose: Purpose,
    pub name: String,
    /// A JSON Pointer to the card, the fighter, the fight or the scene, or nothing.
    pub entry: String,
    pub(super) source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Card(usize),
    Still(usize),
    Page,
    /// The layout is drawn by itself, with made-up facts.
    Nothing,
}

/// A copy of the game with a run modifier for each scene, which opens it as the run starts.
fn staged(document: &Document) -> Document {
    let root = document.root().clone();
    let mut modifiers = root.section(Section::RunModifiers).cloned().unwrap_or_else(Json::empty_object);
    for (section, step, field) in SCENES {
        for (id, _) in in_play(document, section) {
            let program = Json::array([Json::node(step, [(field, id.into())])]);
            let rule = Json::node("trigger", [("event", "run_start".into()), ("program", program)]);
            modifiers =
                modifiers.with(&format!("{OPENER}{field}_{id}"), Json::object([("rules", Json::array([rule]))]));
        }
    }
    Document::from_root(root.with(Section::RunModifiers.id(), modifiers))
}

fn in_play(document: &Document, section: Section) -> impl Iterator<Item = (&str, &Json)> {
    let entries = document.root().section(section).into_iter().flat_map(Json::fields);
    entries.filter(|(_, entry)| !entry.flag("draft")).map(|(id, entry)| (&**id, entry)).take(MOST_OF_A_SECTION)
}

/// The face of each card and of each upgrade.
pub fn card_faces<'a>(root: &Site<'a>) -> impl Iterator<Item = CardFace> + use<'a> {
    let cards = root.field(Section::Cards.id()).into_iter().flat_map(|cards| cards.children());
    cards.filter(|card| !card.is_left_out()).flat_map(|card| {
        let upgrade = card.field("upgrade").filter(|upgrade| upgrade.value.is_some());
        [card].into_iter().chain(upgrade).map(|card| CardFace::of(&card, &Live::default(), None))
    })
}

/// The run as it starts or, in a battle that lasts, as its second turn does.
fn still_of(game: &Game, setup: &Setup) -> Option<Still> {
    let mut timeline = Timeline::start(game, setup).ok()?;
    let (mut still, mut log, mut inputs) = (Still::new(timeline.run().clone(), Vec::new()), Vec::new(), Vec::new());
    for _ in 0..if still.purpose() == Purpose::Battle { MOST_INPUTS } else { 0 } {
        timeline.run().inputs(&mut inputs);
        let Some(telling) = inputs.first().and_then(|input| timeline.apply(*input, Detail::Story).ok()) else { break };
        log.extend(telling.lines);
        let view = timeline.run().view();
        if view.turn > 1 {
            if view.outcome.is_none() && view.prompt.is_none() && view.fighters.iter().all(|it| !it.fallen) {
                still = Still::new(timeline.run().clone(), log);
            }
            break;
        }
    }
    still.view.badges.retain(|badge| !badge.entry.contains(OPENER));
    Some(still)
}

/// The pages of the game's openings and endings and of those of its acts, each over the start of a run.
fn story_pages(root: &Site<'_>, start: &Still) -> Vec<(String, String, Still)> {
    let acts = root.field(Section::Acts.id()).into_iter().flat_map(|acts| acts.children());
    let holders = [root.clone()].into_iter().chain(acts.filter(|act| !act.is_left_out()));
    let stories: Vec<_> = holders.flat_map(|holder| StoryView::all_of(&holder)).collect();
    let pages = stories.iter().flat_map(|story| (0..story.pages.len()).map(move |page| (story, page)));
    let example = |(story, page): (&StoryView, usize)| {
        (story.entry.clone(), format!("{}: {}", story.name, page_name(story, page)), start.under(story, page))
    };
    pages.take(MOST_OF_A_SECTION).map(example).collect()
}

impl Examples {
    /// `errors` are those of the game. With any that is not in its skin, there are no examples.
    pub fn of(document: &Document, packages: &Packages, errors: &[Problem]) -> Option<Self> {
        let of_rules = errors.iter().filter(|error| !error.path.section().is_some_and(Section::is_skin));
        let game = rough_game(&staged(document), packages, &of_rules.cloned().collect::<Vec<_>>())?;
        let cards = card_faces(&Site::root(document, packages)).collect();

        let mut setups = vec![(String::new(), "The start of a run".to_owned(), Setup::new(1))];
        let mut add = |section: Section, setup: &dyn Fn(&str) -> Setup| {
            let described = |(id, entry)| (Path::entry(section, id).to_string(), entry_name(entry, id), setup(id));
            setups.extend(in_play(document, section).map(described));
        };
        add(Section::Encounters, &|id| Setup::new(1).with_encounter(id));
        add(Section::Rooms, &|id| Setup::new(1).with_room(id));
        for (section, _, field) in SCENES {
            add(section, &|id| Setup::new(1).with_run_modifier(format!("{OPENER}{field}_{id}")));
        }
        let first_fight = in_play(document, Section::Encounters).next().map(|(id, _)| id);
        add(Section::Heroes, &|id| first_fight.into_iter().fold(Setup::new(1).with_hero(id), Setup::with_encounter));
        // The start of a run comes last, since in a game with no map it is only the first fight again.
        setups.rotate_left(1);
        let mut stills: Vec<_> = setups
            .into_iter()
            .filter_map(|(entry, name, setup)| Some((entry, name, still_of(&game, &setup)?)))
            .collect();
        let pages = stills.last().map(|(.., start)| story_pages(&Site::root(document, packages), start));
        // A fight that is played by itself is in no act, and borrows the scenery of the first.
        let first_act = stills.iter().find_map(|(.., still)| still.view.act.clone());
        for (.., still) in stills.iter_mut().filter(|(.., still)| still.view.act.is_none()) {
            still.view.act.clone_from(&first_act);
        }
        stills.extend(pages.into_iter().flatten());

        let mut lobby = game.lobby(None);
        lobby.run_modifiers.retain(|modifier| !modifier.id.starts_with(OPENER));
        static MADE: AtomicU64 = AtomicU64::new(0);
        Some(Self { edition: MADE.fetch_add(1, Ordering::Relaxed), cards, stills, pages: Pages::new(game, lobby) })
    }

    /// A number that no other examples have. An [`Example`] means something only to the edition that it is from.
    pub fn edition(&self) -> u64 {
        self.edition
    }

    /// What a layout for this purpose can be shown with. There is always something.
    pub fn for_purpose(&self, purpose: Purpose) -> Vec<Example> {
        let example =
            |name: &str, entry: &str, source| Example { purpose, name: name.into(), entry: entry.into(), source };
        let at = |screens: &'static [Purpose]| {
            self.stills.iter().enumerate().filter(move |(_, (.., still))| screens.contains(&still.purpose()))
        };
        let whole =
            |(index, (entry, name, _)): (usize, &(String, String, Still))| example(name, entry, Source::Still(index));
        let mut found: Vec<_> = match purpose {
            Purpose::Card => self
                .cards
                .iter()
                .enumerate()
                .map(|(index, card)| example(&card.name, &card.entry, Source::Card(index)))
                .collect(),
            Purpose::Fighter => {
                let mut seen = HashSet::new();
                let fighters = at(&[Purpose::Battle])
                    .flat_map(|(index, (.., still))| still.view.fighters.iter().map(move |it| (index, it)));
                fighters
                    .filter(|(_, it)| seen.insert(&it.entry))
                    .map(|(index, it)| example(&it.name, &it.entry, Source::Still(index)))
                    .collect()
            }
            _ if Pages::PURPOSES.contains(&purpose) => vec![example("The game", "", Source::Page)],
            Purpose::Part | Purpose::Tooltip | Purpose::Focus => Vec::new(),
            Purpose::Pause | Purpose::Speech | Purpose::Bag => at(&[Purpose::Room]).map(whole).collect(),
            Purpose::Battle
            | Purpose::Room
            | Purpose::Map
            | Purpose::Event
            | Purpose::Story
            | Purpose::Reward
            | Purpose::Shop
            | Purpose::Workbench => self
                .stills
                .iter()
                .enumerate()
                .filter(|(_, (.., still))| still.purpose() == purpose)
                .map(whole)
                .collect(),
            _ => at(&[Purpose::Battle, Purpose::Room]).take(1).map(whole).collect(),
        };
        if found.is_empty() {
            let is_screen = !self.stills.is_empty()
                && !matches!(
                    purpose,
                    Purpose::Part | Purpose::Tooltip | Purpose::Focus | Purpose::Card | Purpose::Fighter
                );
            found.push(example(Example::MADE_UP, "", if is_screen { Source::Still(0) } else { Source::Nothing }));
        }
        found
    }

    /// The cards with the longest rules text and with the longest name.
    pub fn hardest_cards(&self) -> Vec<Example> {
        let longest =
            |length: fn(&CardFace) -> usize| (0..self.cards.len()).max_by_key(|index| length(&self.cards[*index]));
        let mut hardest: Vec<_> = [longest(|card| card.text.to_string().len()), longest(|card| card.name.len())]
            .into_iter()
            .flatten()
            .collect();
        hardest.dedup();
        let all = self.for_purpose(Purpose::Card);
        hardest.into_iter().map(|index| all[index].clone()).collect()
    }
}

impl Example {
    const MADE_UP: &str = "Made-up content";

    pub fn is_made_up(&self) -> bool {
        self.name == Self::MADE_UP
    }
}

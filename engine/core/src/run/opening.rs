//! The state that a run starts in.

use smallvec::SmallVec;

use super::state::State;
use super::{Setup, SetupError};
use crate::content::TutorialEntry;
use crate::declare::fields::{EntryId, ids};
use crate::document::Section;
use crate::effects::Compiled;
use crate::genres::realtime::dungeons;
use crate::kernel::relics;
use crate::number::Number;
use crate::world::{Class, Dice, Entity, EntityId, Piles, Scene, SceneKind, World};

/// A [`Setup`] that has been checked against its game. It is far cheaper to keep than the state that it gives.
#[derive(Clone, Debug)]
pub struct Opening {
    seed: u64,
    party: SmallVec<[EntryId; 4]>,
    course: Course,
    tutorial: Option<EntryId>,
    run_modifiers: Vec<EntryId>,
    /// The unlocks that have yet to be earned.
    locked: Vec<EntryId>,
    /// The values that the profile brings along.
    variables: Vec<(EntryId, Number)>,
    best_score: i64,
}

/// What a run plays through.
#[derive(Clone, Copy, Debug)]
pub enum Course {
    Encounter(EntryId),
    Room(EntryId),
    Map(EntryId),
    /// Every act in order or, in a game with none, every encounter and then every room.
    Whole,
}

fn find(game: &Compiled, section: Section, noun: &'static str, id: &str) -> Result<EntryId, SetupError> {
    let known = || game.section(section).map(|entry| game[entry].id().to_owned()).collect();
    let found = game.find(section, id).or_else(|| game.find_renamed(section, id));
    found.ok_or_else(|| SetupError::Unknown { noun, id: id.into(), known: known() })
}

impl Opening {
    pub fn new(game: &Compiled, setup: &Setup) -> Result<Self, SetupError> {
        let locked = setup.profile.as_ref().map(|profile| profile.locked(game)).unwrap_or_default();
        let find_open = |section, noun, id: &String| match find(game, section, noun, id)? {
            entry if game[entry].is_available(&locked) => Ok(entry),
            entry => Err(SetupError::Locked { name: game[entry].name.clone() }),
        };
        let tutorial = setup.tutorial.as_ref().map(|id| find(game, Section::Tutorials, "tutorial", id)).transpose()?;
        let lesson = tutorial.and_then(|tutorial| game.tutorial(tutorial));
        let party: SmallVec<_> = match lesson {
            Some(lesson) => smallvec::smallvec![lesson.hero.id()],
            None if setup.party.is_empty() => {
                let first = game.section(Section::Heroes).find(|hero| game[*hero].is_available(&locked));
                smallvec::smallvec![first.ok_or(SetupError::NothingToPlay { noun: "hero" })?]
            }
            None => setup.party.iter().map(|id| find_open(Section::Heroes, "hero", id)).collect::<Result<_, _>>()?,
        };
        check_party(game, &party, lesson)?;
        let chosen = setup.run_modifiers.iter().map(|id| find_open(Section::RunModifiers, "run modifier", id));
        Ok(Self {
            seed: lesson.map_or(setup.seed, |lesson| lesson.seed.into()),
            party,
            course: Course::of(game, setup, lesson)?,
            tutorial,
            run_modifiers: with_included(game, chosen.collect::<Result<_, _>>()?),
            variables: setup.profile.as_ref().map(|profile| profile.values(game)).unwrap_or_default(),
            best_score: setup.profile.as_ref().map_or(0, |profile| profile.best_score),
            locked,
        })
    }

    /// This opening with another seed. A tutorial keeps its own seed.
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed: if self.tutorial.is_some() { self.seed } else { seed }, ..self.clone() }
    }

    pub fn dice(&self) -> Dice {
        Dice::new(self.seed, 0)
    }

    #[inline]
    pub fn state(&self, game: &Compiled) -> State {
        let mut state = State::at_rest(World::default(), self.dice());
        self.populate(game, &mut state.world);
        state
    }

    fn populate(&self, game: &Compiled, world: &mut World) {
        world.begin(game);
        self.course.lay(game, world);
        world.journey.locked.clone_from(&self.locked);
        world.journey.best_score = self.best_score;
        let lesson = self.tutorial.and_then(|tutorial| game.tutorial(tutorial));
        for &entry in &self.party {
            let piles = Piles::for_deck(deck(game, entry, lesson).map(|(_, copies)| copies).sum());
            let hero = world.spawn_hero(game, entry, piles);
            for (entry, copies) in deck(game, entry, lesson) {
                for _ in 0..copies {
                    let card = world.spawn(game, Entity { entry, owner: Some(hero), ..Entity::default() });
                    world.put(card, game.home_of(entry));
                }
            }
            for relic in lesson.iter().flat_map(|lesson| ids(&lesson.relics)) {
                relics::give(world, game, hero, relic);
            }
            for item in lesson.iter().flat_map(|lesson| ids(&lesson.items)) {
                world.equip(game, hero, item, Class::Item);
            }
        }
        for entry in self.run_modifiers.iter().chain(&self.tutorial) {
            world.spawn_setting(game, *entry);
        }
        for &(variable, value) in &self.variables {
            world.set_variable(game, EntityId::GAME, variable, value);
        }
    }
}

impl Course {
    fn of(game: &Compiled, setup: &Setup, lesson: Option<&TutorialEntry>) -> Result<Self, SetupError> {
        if [&setup.tutorial, &setup.encounter, &setup.room, &setup.map_rule].into_iter().flatten().count() > 1 {
            return Err(SetupError::SeveralPlaces);
        }
        match (lesson, &setup.encounter, &setup.room, &setup.map_rule) {
            (Some(lesson), ..) => Ok(Self::Map(lesson.map.id())),
            (_, Some(id), ..) => find(game, Section::Encounters, "encounter", id).map(Self::Encounter),
            (.., Some(id), _) => find(game, Section::Rooms, "room", id).map(Self::Room),
            (.., Some(id)) => {
                let rule = find(game, Section::MapRules, "map rule", id)?;
                let objection =
                    game.blueprint(rule).map_or_else(|| dungeons::objection(game, rule), |rule| rule.objection());
                objection.map_or(Ok(Self::Map(rule)), |cause| Err(SetupError::ImpossibleMap { reason: cause.reason }))
            }
            _ if game
                .section(Section::Acts)
                .chain(game.section(Section::Encounters))
                .chain(game.section(Section::Rooms))
                .next()
                .is_some() =>
            {
                Ok(Self::Whole)
            }
            _ => Err(SetupError::NothingToPlay { noun: "encounter" }),
        }
    }

    /// Queues the course in a world that has not started yet.
    pub fn lay(self, game: &Compiled, world: &mut World) {
        let journey = &mut world.journey;
        match self {
            Self::Encounter(encounter) => world.progress.encounter = Some(encounter),
            Self::Room(room) => journey.scenes.push(Scene::of_dungeon(dungeons::of_room(game, room))),
            Self::Map(rule) => {
                let uses_it =
                    |act: &EntryId| game.act(*act).is_some_and(|act| ids(&act.maps).any(|listed| listed == rule));
                let act = game.section(Section::Acts).find(uses_it).or(game.section(Section::Acts).next());
                journey.later_acts = vec![act.unwrap_or_default()];
                journey.map_rule = Some(rule);
            }
            Self::Whole => {
                journey.later_acts = game.section(Section::Acts).collect();
                if journey.later_acts.is_empty() {
                    let fights =
                        game.section(Section::Encounters).map(|encounter| Scene::new(SceneKind::Fight, encounter));
                    journey.called = fights
                        .chain(
                            game.section(Section::Rooms).map(|room| Scene::of_dungeon(dungeons::of_room(game, room))),
                        )
                        .collect();
                }
            }
        }
    }
}

fn check_party(game: &Compiled, party: &[EntryId], lesson: Option<&TutorialEntry>) -> Result<(), SetupError> {
    let most = game.settings.run.party_size;
    let limit = game.settings.limits.entities;
    let cards: usize = party.iter().flat_map(|hero| deck(game, *hero, lesson)).map(|(_, copies)| copies).sum();
    match party.len() {
        heroes if heroes > most as usize => Err(SetupError::PartyTooLarge { limit: most }),
        // The game itself is in play too, and each card gets a copy for the fight.
        heroes if 2 * (1 + heroes + cards) > limit as usize => Err(SetupError::DeckTooLarge { limit }),
        _ => Ok(()),
    }
}

/// These run modifiers and all that they include, each once, in the order of the game.
pub fn with_included(game: &Compiled, mut modifiers: Vec<EntryId>) -> Vec<EntryId> {
    let mut next = 0;
    while let Some(modifier) = modifiers.get(next).and_then(|id| game.run_modifier(*id)) {
        next += 1;
        for included in ids(&modifier.includes) {
            if !modifiers.contains(&included) {
                modifiers.push(included);
            }
        }
    }
    modifiers.sort_by_key(|id| id.0);
    modifiers.dedup();
    modifiers
}

/// The cards that a hero starts with, and how many of each.
fn deck<'a>(
    game: &'a Compiled,
    hero: EntryId,
    lesson: Option<&'a TutorialEntry>,
) -> impl Iterator<Item = (EntryId, usize)> {
    let fixed = lesson.map(|lesson| &lesson.deck.0).filter(|deck| !deck.is_empty());
    let cards = fixed.or(game.hero(hero).map(|hero| &hero.deck.0)).into_iter().flatten();
    cards.map(|(card, copies)| (card.id(), copies.0 as usize))
}

//! Playing a designer's scenarios.

mod actions;
mod builder;
mod expectations;
mod real_time;
mod scene_steps;
mod setting_up;

pub use builder::Scenario;

use crate::analysis::Site;
use crate::analysis::text::{self, Live};
use crate::choices::{Choice, Source};
use crate::compile::Game;
use crate::content::{Pile, ScenarioEntry};
use crate::declare::Family;
use crate::declare::fields::{Actor, EntryId, ids};
use crate::document::Section;
use crate::effects::{Compiled, Detail, Env, Exec, Meter, Package, Reader, Tracer};
use crate::journey;
use crate::kernel::relics;
use crate::run::opening::{Course, with_included};
use crate::run::state::State;
use crate::run::{Happening, Input, Outcome, Run, log};
use crate::tables::Data;
use crate::world::{Class, Dice, Entity, EntityId, Piles, Side, World};

pub fn register(package: Package) -> Package {
    expectations::register(real_time::register(scene_steps::register(setting_up::register(actions::register(package)))))
}

/// How a scenario went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScenarioReport {
    /// The rows that were reached, in order. One that cannot be done ends the scenario.
    pub rows: Vec<RowReport>,
    /// Why it could not be judged, if so.
    pub fault: Option<String>,
    pub story: Vec<Happening>,
}

/// How one line of a scenario went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RowReport {
    /// A JSON Pointer to the row.
    pub pointer: String,
    pub text: String,
    pub mismatch: Option<Mismatch>,
}

/// What was expected, beside what was so.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    pub expected: String,
    pub actual: String,
}

impl std::fmt::Display for Mismatch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Expected:\u{a0}{}. Actual:\u{a0}{}.", self.expected, self.actual.trim_end_matches('.'))
    }
}

impl ScenarioReport {
    pub fn passed(&self) -> bool {
        self.fault.is_none() && self.rows.iter().all(|row| row.mismatch.is_none())
    }
}

/// What came of one row.
pub enum Verdict {
    Done,
    /// An expectation, met or not.
    Checked(Option<Mismatch>),
    /// The row cannot be done, for this reason.
    Stuck(String),
}

impl Verdict {
    fn comparing(expected: impl ToString, actual: impl ToString) -> Self {
        let (expected, actual) = (expected.to_string(), actual.to_string());
        Self::Checked((expected != actual).then_some(Mismatch { expected, actual }))
    }
}

/// A row of a scenario's script.
pub trait ScriptNode: Send + Sync + 'static {
    fn run(&self, stage: &mut Stage<'_>) -> Verdict;
}

/// A scenario under way.
pub struct Stage<'a> {
    game: &'a Compiled,
    entry: EntryId,
    run: Run,
    story: Vec<Happening>,
    /// The next input is expected to be refused.
    expects_refusal: bool,
}

impl Game {
    /// Plays the scenario with this id. `None` if the game has none such.
    pub fn run_scenario(&self, id: &str) -> Option<ScenarioReport> {
        let (game, entry) = (&*self.0, self.0.find(Section::Scenarios, id)?);
        let Data::Scenario(scenario) = &game[entry].data else { return None };
        let Some(mut stage) = Stage::set(self, entry, &scenario.situation) else {
            return Some(ScenarioReport { rows: Vec::new(), fault: Some("It has no hero.".into()), story: Vec::new() });
        };
        let (root, mut rows, mut fault) =
            (Site::root(&game.document, &game.packages), Vec::new(), Some("It expects nothing.".to_owned()));
        for row in &scenario.script.script {
            let Some((node, path)) = game.outside_node::<dyn ScriptNode>(row.0) else { continue };
            let text =
                root.at(path).map(|site| text::sentences(&site, &Live::default()).to_string()).unwrap_or_default();
            let verdict = node.run(&mut stage);
            let is_stuck = matches!(verdict, Verdict::Stuck(_));
            let mismatch = match verdict {
                Verdict::Done => None,
                Verdict::Checked(mismatch) => {
                    fault = None;
                    mismatch
                }
                Verdict::Stuck(actual) => {
                    fault = None;
                    Some(Mismatch { expected: "that it can be done".into(), actual })
                }
            };
            rows.push(RowReport { pointer: path.to_string(), text, mismatch });
            if is_stuck {
                break;
            }
        }
        if stage.expects_refusal {
            fault = Some("Nothing follows the line that expects a refusal.".into());
        }
        if let Some(Outcome::Stalled(stall)) = stage.run.outcome() {
            fault = Some(stall.to_string());
        }
        Some(ScenarioReport { rows, fault, story: stage.story })
    }
}

impl<'a> Stage<'a> {
    /// Starts the fight with empty decks, so that nothing is drawn, and then hands out the cards.
    fn set(game: &'a Game, entry: EntryId, situation: &ScenarioEntry) -> Option<Self> {
        let (compiled, mut world) = (&*game.0, World::default());
        world.listeners.is_in_scenario = true;
        world.begin(compiled);
        let is_in_rooms =
            situation.room.is_some() || situation.map.is_some_and(|rule| compiled.dungeon(rule.id()).is_some());
        world.progress.encounter = Some(entry).filter(|_| !situation.between_fights && !is_in_rooms);
        let is_locked = |unlock: &&EntryId| situation.unlocked.iter().all(|earned| earned.id() != **unlock);
        world.journey.locked = compiled.unlocks.iter().filter(is_locked).copied().collect();
        world.journey.is_open_ended = situation.map.is_none();
        situation.map.into_iter().for_each(|rule| Course::Map(rule.id()).lay(compiled, &mut world));
        situation.room.into_iter().for_each(|room| Course::Room(room.id()).lay(compiled, &mut world));
        world.progress.skips_draws = !situation.draws;
        with_included(compiled, ids(&situation.run_modifiers).collect())
            .into_iter()
            .for_each(|modifier| world.spawn_setting(compiled, modifier));
        (world.journey.floor, world.journey.floors_cleared) = (situation.floor, situation.floor.saturating_sub(1));
        if let Some(act) = situation.act.map(|act| act.id()) {
            let number = compiled.section(Section::Acts).take_while(|other| *other != act).count() as u32 + 1;
            (world.journey.act, world.journey.act_number) = (Some(act), number);
            world.spawn_setting(compiled, act);
        }
        let first_hero = compiled.section(Section::Heroes).next();
        let party = situation.party.iter().map(|seat| seat.hero.map(|hero| hero.id()).or(first_hero));
        let mut heroes = Vec::new();
        for hero in party.chain(situation.party.is_empty().then_some(first_hero)) {
            heroes.push(world.spawn_hero(compiled, hero?, Piles::default()));
        }
        let mut stage = Self {
            game: compiled,
            run: Run::at_rest(game, State::at_rest(world, Dice::new(1, 0))),
            story: Vec::new(),
            entry,
            expects_refusal: false,
        };
        stage.act(|cx| {
            if situation.under_way {
                journey::outfit(cx)
            } else {
                journey::start(cx)
            }
            for (&hero, seat) in heroes.iter().zip(&situation.party) {
                crate::kernel::fighters::set_health(cx, hero, seat.health.map(i64::from));
                let own = cx
                    .world
                    .fighter(hero)
                    .iter()
                    .flat_map(|hero| hero.relics.iter().chain(&hero.belongings))
                    .copied()
                    .collect::<Vec<_>>();
                own.into_iter().filter(|_| seat.bare).for_each(|thing| cx.world.remove(thing));
                cx.world.drop_stale_listeners();
                for relic in &seat.relics {
                    relics::give(cx.world, compiled, hero, relic.id());
                }
                for weapon in &seat.weapons {
                    cx.world.equip(compiled, hero, weapon.id(), Class::Weapon);
                }
                for item in &seat.items {
                    cx.world.equip(compiled, hero, item.id(), Class::Item);
                }
            }
        });
        stage.act(|cx| {
            for (&hero, seat) in heroes.iter().zip(&situation.party) {
                let draw = seat.draw.iter().rev().map(|card| (card, Pile::Draw));
                for (card, pile) in seat
                    .hand
                    .iter()
                    .map(|card| (card, Pile::Hand))
                    .chain(draw)
                    .chain(seat.discard.iter().map(|card| (card, Pile::Discard)))
                {
                    let card = Entity { entry: card.id(), owner: Some(hero), ..Entity::default() };
                    let in_deck = cx.world.spawn(compiled, card);
                    let in_fight = cx.world.spawn(compiled, Entity { origin: Some(in_deck), ..card });
                    cx.world.put(in_deck, Pile::Deck);
                    cx.world.put(in_fight, pile);
                }
                for card in &seat.deck {
                    let kept =
                        cx.world.spawn(compiled, Entity { entry: card.id(), owner: Some(hero), ..Entity::default() });
                    cx.world.put(kept, compiled.home_of(card.id()));
                }
            }
        });
        Some(stage)
    }

    /// Whether a thing is this card, upgraded or not.
    fn is_form_of(&self, card: EntryId, thing: EntityId) -> bool {
        self.game[self.world()[thing].entry].path.starts_with(&self.game[card].path)
    }

    fn world(&self) -> &World {
        &self.run.state.world
    }

    fn env(&self) -> Env {
        let first =
            |side| self.world().fighters.iter().find(|fighter| fighter.side == side).map(|fighter| fighter.entity);
        Env { target: first(Side::Enemies), ..Env::of(EntityId::GAME, first(Side::Heroes)) }
    }

    fn read<T>(&self, read: impl FnOnce(&mut Reader<'_>) -> T) -> T {
        read(&mut Reader::new(
            self.game,
            self.world(),
            &mut Meter::new(self.game.settings.limits.steps_per_action),
            self.env(),
        ))
    }

    fn fighter(&self, fighter: Actor) -> Option<EntityId> {
        self.read(|reader| reader.first(fighter))
    }

    /// Changes the run from outside, as one action, and plays on until the player is needed.
    fn act(&mut self, act: impl FnOnce(&mut Exec<'_>)) {
        let mut trace = Tracer::new(Detail::Working);
        self.run.state.machine.refill_meter(self.game);
        let mut cx = self.run.state.exec(self.game, Some(&mut trace));
        act(&mut cx);
        journey::advance(&mut cx);
        log::tell(&self.run, &trace, &mut self.story);
        self.forget_history();
    }

    /// What is changed from outside cannot be replayed, so the run's past starts here.
    fn forget_history(&mut self) {
        self.run = Run::at_rest(&self.run.game, self.run.state.clone());
    }

    fn expect_refused(&self, input: Input) -> Verdict {
        Verdict::comparing("refused", if self.run.why_not(input).is_some() { "refused" } else { "allowed" })
    }

    fn apply(&mut self, input: Input) -> Verdict {
        if std::mem::take(&mut self.expects_refusal) {
            return self.expect_refused(input);
        }
        let mut trace = Tracer::new(Detail::Working);
        if let Err(refused) = self.run.apply_traced(input, Some(&mut trace)) {
            return Verdict::Stuck(refused.reason);
        }
        log::tell(&self.run, &trace, &mut self.story);
        Verdict::Done
    }

    /// The input that plays the `copy`th of the heroes' cards of this entry, counted from 1 in the order they were made.
    /// With no `copy`, it is the first that is in hand.
    fn playing(&self, card: EntryId, copy: Option<u32>, target: Option<Actor>) -> Result<Input, String> {
        let world = self.world();
        let cards = copies(self.game, world, card);
        let found = match copy {
            Some(copy) => cards.get(copy.saturating_sub(1) as usize),
            None => cards.iter().find(|id| world[**id].pile == Some(Pile::Hand)),
        };
        let &id = found.ok_or_else(|| format!("{} is not in hand.", self.game[card].name))?;
        Ok(Input::Play { card: id, target: self.target(Source::Card(id), target) })
    }

    /// The target given, or else the first there is, for a choice that takes one.
    fn target(&self, source: Source, given: Option<Actor>) -> Option<EntityId> {
        let choice = Choice::of(self.game, self.world(), source)?;
        let first = crate::kernel::play::targets(self.world(), Some(choice.me), choice.aim?).next();
        given.map_or(first, |given| self.fighter(given))
    }
}

/// The cards of the fight that are this card or an upgrade of it, in the order in which they were made.
pub(super) fn copies(game: &Compiled, world: &World, card: EntryId) -> Vec<EntityId> {
    let is_copy = |id: &EntityId| {
        world[*id].pile.is_some_and(|pile| !pile.is_kept()) && game[world[*id].entry].path.starts_with(&game[card].path)
    };
    let mut cards: Vec<_> = (0..world.entities.len()).map(EntityId::at).filter(is_copy).collect();
    cards.sort_by_key(|id| (world[*id].origin.is_none(), world[world[*id].origin.unwrap_or(*id)].acquired));
    cards
}

impl Package {
    /// Adds a kind of line for scenarios.
    fn script<T: ScriptNode + schemars::JsonSchema + serde::de::DeserializeOwned>(self) -> Self {
        self.outside::<T>(Family::Script, |fields| {
            Ok(Box::new(Box::new(T::deserialize(fields)?) as Box<dyn ScriptNode>))
        })
    }
}

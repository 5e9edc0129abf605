//! Which inputs are allowed now, and why the others are not.

use std::hint::cold_path;

use super::Input;
use super::state::State;
use crate::choices::{Choice, Obstacle, PlainHand, Source, abilities, each_play};
use crate::content::Pile;
use crate::effects::{Compiled, Prompt};
use crate::journey::{bench, trade, travel};
use crate::language::Message;
use crate::tables::ABILITY_HOOK;
use crate::world::{Class, EntityId, Phase, Presence, Scene, SceneKind};

/// An input that was not allowed. The run is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
#[non_exhaustive]
pub struct Refused {
    /// In a player's words.
    pub reason: String,
}

/// Why an input is not allowed, before words are put to it.
#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    NotNow,
    NoSuchThing,
    Blocked(Obstacle),
    AlreadyPicked,
    TooFewPicks(usize),
    TooManyPicks(usize),
}

impl Refusal {
    #[cold]
    pub fn worded(self, game: &Compiled) -> Refused {
        let message = match self {
            Self::NotNow => Message::new("refusal-not-now"),
            Self::NoSuchThing => Message::new("refusal-no-such-thing"),
            Self::AlreadyPicked => Message::new("refusal-already-picked"),
            Self::TooFewPicks(least) => Message::of("refusal-too-few", least),
            Self::TooManyPicks(most) => Message::of("refusal-too-many", most),
            Self::Blocked(Obstacle::TooCostly(resource)) => Message::of("refusal-too-costly", game.noun(resource)),
            Self::Blocked(Obstacle::NotInHand) => Message::new("refusal-not-in-hand"),
            Self::Blocked(Obstacle::Fallen) => Message::new("refusal-fallen"),
            Self::Blocked(Obstacle::Unplayable) => Message::new("refusal-unplayable"),
            Self::Blocked(Obstacle::UsedUp) => Message::new("refusal-used-up"),
            Self::Blocked(Obstacle::Requirement) => Message::new("refusal-requirement"),
            Self::Blocked(Obstacle::NeedsTarget) => Message::new("refusal-needs-target"),
            Self::Blocked(Obstacle::WrongTarget) => Message::new("refusal-wrong-target"),
            Self::Blocked(Obstacle::OnlyInFights) => Message::new("refusal-only-in-fights"),
            Self::Blocked(Obstacle::Passive) => Message::new("refusal-passive"),
            Self::Blocked(Obstacle::Gone) => Message::new("refusal-gone"),
            Self::Blocked(Obstacle::NoSlot) => Message::new("refusal-no-slot"),
            Self::Blocked(Obstacle::NoPath) => Message::new("refusal-no-path"),
            Self::Blocked(Obstacle::BenchFull) => Message::new("refusal-bench-full"),
            Self::Blocked(Obstacle::AnothersPart) => Message::new("refusal-anothers-part"),
            Self::Blocked(Obstacle::NoProduct) => Message::new("refusal-no-product"),
            Self::Blocked(Obstacle::NothingToChoose) => Message::new("refusal-nothing-to-choose"),
            Self::Blocked(Obstacle::Forbidden) => Message::new("refusal-forbidden"),
            Self::Blocked(Obstacle::NoEffect) => Message::new("refusal-no-effect"),
        };
        Refused { reason: game.language().words(message) }
    }
}

impl Source {
    /// `ability` is the number of an ability among those of its holder.
    pub(super) fn input(self, ability: u32, target: Option<EntityId>) -> Input {
        match self {
            Self::Card(card) => Input::Play { card, target },
            Self::Ability(listener) => Input::Use { holder: listener.holder, ability, target },
            Self::Item(item) => Input::Consume { item, target },
            Self::MenuOption { index, hero } => Input::Choose { option: index, hero },
        }
    }
}

type Checked<'a> = Result<Option<Choice<'a>>, Refusal>;

fn refuse_for<'a>(obstacle: Option<Obstacle>) -> Checked<'a> {
    obstacle.map_or(Ok(None), |obstacle| Err(Refusal::Blocked(obstacle)))
}

impl State {
    #[inline]
    pub fn inputs(&self, game: &Compiled, out: &mut Vec<Input>) {
        if self.plain_inputs(game, out).is_none() {
            cold_path();
            self.any_inputs(game, out);
        }
    }

    fn has_more_than_cards(&self) -> bool {
        self.world.listeners.may_hear(ABILITY_HOOK) || self.world.heroes().any(|hero| !hero.belongings.is_empty())
    }

    /// The hand, if all that can be done is to play its cards or to end the turn.
    #[inline(always)]
    pub fn plain_hand(&self) -> Option<PlainHand<'_>> {
        let is_turn = !self.is_paused() && self.world.progress.phase == Phase::HeroesAct;
        let has_abilities = self.world.listeners.may_hear(ABILITY_HOOK);
        PlainHand::of(&self.world).filter(|hand| is_turn && !has_abilities && !hand.has_belongings())
    }

    #[inline(always)]
    fn plain_inputs(&self, game: &Compiled, out: &mut Vec<Input>) -> Option<()> {
        let hand = self.plain_hand()?;
        // The list grows in strides, so that how long this takes seldom depends on the hand.
        out.clear();
        while out.len() <= hand.room() {
            out.extend([Input::EndTurn; 8]);
        }
        let plays = hand.fill((game, &self.world), out, |card, target| Input::Play { card, target })?;
        out.truncate(plays);
        out.push(Input::EndTurn);
        Some(())
    }

    #[inline(never)]
    fn any_inputs(&self, game: &Compiled, out: &mut Vec<Input>) {
        out.clear();
        match (&self.machine.prompt, self.world.progress.phase) {
            (None, Phase::HeroesAct) => {
                each_play(game, &self.world, |card, target| out.push(Input::Play { card, target }));
                if self.has_more_than_cards() {
                    let abilities =
                        abilities(game, &self.world).map(|(number, listener)| (number, Source::Ability(listener)));
                    self.add_ways(game, abilities.chain(self.items().map(|item| (0, Source::Item(item)))), out);
                }
                out.push(Input::EndTurn);
            }
            (Some(prompt), _) => self.add_answers(game, prompt, out),
            (None, Phase::Arena) => {
                out.push(Input::Tick(Default::default()));
                out.extend(self.bag().map(|relic| Input::Wear { relic }));
            }
            (None, Phase::Between) => out.push(Input::Continue),
            (None, Phase::OutOfFight) => self.add_scene_inputs(game, out),
            (None, _) => {}
        }
    }

    /// The equipment that the heroes have and do not wear.
    fn bag(&self) -> impl Iterator<Item = EntityId> {
        self.world.heroes().flat_map(|hero| &hero.relics).copied().filter(|relic| self.world[*relic].is_stowed)
    }

    fn items(&self) -> impl Iterator<Item = EntityId> {
        self.world.heroes().flat_map(|hero| self.world.belongings(hero.entity, Class::Item))
    }

    #[inline(never)]
    fn add_ways(&self, game: &Compiled, sources: impl Iterator<Item = (u32, Source)>, out: &mut Vec<Input>) {
        for (number, source) in sources {
            if let Some(choice) = Choice::of(game, &self.world, source) {
                choice.each_way(&self.world, |target| out.push(source.input(number, target)));
            }
        }
    }

    #[inline(never)]
    fn add_answers(&self, game: &Compiled, prompt: &Prompt, out: &mut Vec<Input>) {
        let picks = (0..prompt.question.options.len() as u32).map(|option| Input::Pick { option });
        let unpicks = prompt.picked.iter().map(|option| Input::Unpick { option: *option as u32 });
        let answers = picks.chain([Input::Confirm]).chain(unpicks).chain([Input::Cancel]);
        out.extend(answers.filter(|input| self.check(game, *input).is_ok()));
    }

    /// All that can be done on the map or in a scene.
    #[inline(never)]
    fn add_scene_inputs(&self, game: &Compiled, out: &mut Vec<Input>) {
        let world = &self.world;
        out.extend(world.journey.next_stops().map(|(stop, _)| Input::Travel { stop }));
        if let Some(scene) = world.open_scene() {
            let satchels = world.heroes().flat_map(|hero| world.pile(hero.entity, Pile::Satchel));
            out.extend((0..scene.offers.len() as u32).map(|offer| Input::Take { offer }));
            out.extend(self.options(game, scene));
            out.extend(
                [Input::Craft].into_iter().chain(satchels.map(|&part| Input::Fit { part })).chain([Input::Continue]),
            );
        }
        out.retain(|input| self.check(game, *input).is_ok());
        self.add_ways(game, self.items().map(|item| (0, Source::Item(item))), out);
        out.extend(world.open_scene().iter().flat_map(|scene| &scene.bench).map(|&part| Input::Unfit { part }));
        out.extend(self.items().map(|item| Input::Drop { item }));
        out.extend(self.bag().map(|relic| Input::Wear { relic }));
    }

    fn options(&self, game: &Compiled, scene: &Scene) -> impl Iterator<Item = Input> {
        let count = scene.options(game).count() as u32;
        (0..count).flat_map(|option| self.world.heroes().map(move |hero| Input::Choose { option, hero: hero.entity }))
    }

    /// Calls `act` with this state and the input. The two inputs that fights are made of each get a copy of its code,
    /// from which all that concerns other inputs drops out.
    #[inline(always)]
    pub fn by_kind<T>(&mut self, input: Input, act: impl FnOnce(&mut Self, Input) -> T) -> T {
        #[inline(never)]
        fn other<T>(state: &mut State, input: Input, act: impl FnOnce(&mut State, Input) -> T) -> T {
            act(state, input)
        }
        match (input, &self.machine.prompt, self.world.progress.phase) {
            (Input::Play { card, target }, None, Phase::HeroesAct) => act(self, Input::Play { card, target }),
            (Input::EndTurn, None, Phase::HeroesAct) => act(self, Input::EndTurn),
            _ => {
                cold_path();
                other(self, input, act)
            }
        }
    }

    /// Whether an input is allowed, and the card, ability, item or option that it chooses.
    #[inline(always)]
    pub fn check<'a>(&self, game: &'a Compiled, input: Input) -> Checked<'a> {
        match (input, &self.machine.prompt, self.world.progress.phase) {
            (Input::Play { card, target }, None, Phase::HeroesAct) => {
                self.check_choice(game, self.is_heroes(card, Class::Card).then_some(Source::Card(card)), target)
            }
            (Input::EndTurn, None, Phase::HeroesAct) => Ok(None),
            (_, Some(prompt), _) => self.check_answer(prompt, input),
            (_, None, _) => self.check_other(game, input),
        }
    }

    /// Whether an id from outside names something of this class that a hero has.
    #[inline(always)]
    fn is_heroes(&self, id: EntityId, class: Class) -> bool {
        let is_such = |thing: &crate::world::Entity| thing.class == class && thing.presence == Presence::Here;
        self.world.entities.get(id.index()).is_some_and(is_such) && self.world.is_hero(id)
    }

    #[inline(always)]
    fn check_choice<'a>(&self, game: &'a Compiled, source: Option<Source>, target: Option<EntityId>) -> Checked<'a> {
        let choice = source.and_then(|source| Choice::of(game, &self.world, source)).ok_or(Refusal::NoSuchThing)?;
        choice.obstacle_at(&self.world, target).map_or(Ok(Some(choice)), |obstacle| Err(Refusal::Blocked(obstacle)))
    }

    #[inline(never)]
    fn check_answer<'a>(&self, prompt: &Prompt, input: Input) -> Checked<'a> {
        let (question, picked) = (&prompt.question, &prompt.picked);
        match input {
            Input::Pick { option } if option as usize >= question.options.len() => Err(Refusal::NoSuchThing),
            Input::Pick { option } if picked.contains(&(option as usize)) => Err(Refusal::AlreadyPicked),
            Input::Pick { .. } if picked.len() >= question.most => Err(Refusal::TooManyPicks(question.most)),
            Input::Unpick { option } if !picked.contains(&(option as usize)) => Err(Refusal::NoSuchThing),
            Input::Confirm if picked.len() < question.least => Err(Refusal::TooFewPicks(question.least)),
            Input::Pick { .. } | Input::Unpick { .. } | Input::Confirm => Ok(None),
            Input::Cancel if prompt.is_refundable || self.unpaid.is_some() && !self.machine.has_revealed => Ok(None),
            _ => Err(Refusal::NotNow),
        }
    }

    #[inline(never)]
    fn check_other<'a>(&self, game: &'a Compiled, input: Input) -> Checked<'a> {
        let world = &self.world;
        match (input, world.progress.phase, world.open_scene()) {
            (Input::Use { holder, ability, target }, Phase::HeroesAct, _) => {
                let found =
                    abilities(game, world).find(|(number, listener)| listener.holder == holder && *number == ability);
                self.check_choice(game, found.map(|(_, listener)| Source::Ability(listener)), target)
            }
            (Input::Consume { item, target }, Phase::HeroesAct | Phase::OutOfFight, _) => {
                self.check_choice(game, self.is_heroes(item, Class::Item).then_some(Source::Item(item)), target)
            }
            (Input::Continue, Phase::Between, _) | (Input::Tick(_), Phase::Arena, _) => Ok(None),
            (Input::Drop { item }, Phase::OutOfFight, _) if self.is_heroes(item, Class::Item) => Ok(None),
            (Input::Wear { relic }, Phase::Arena | Phase::OutOfFight, _) if self.bag().any(|it| it == relic) => {
                Ok(None)
            }
            (Input::Travel { stop }, Phase::OutOfFight, None) => refuse_for(travel::obstacle(game, world, stop)),
            (_, _, Some(scene)) => self.check_in_scene(game, scene, input),
            _ => Err(Refusal::NotNow),
        }
    }

    fn check_in_scene<'a>(&self, game: &'a Compiled, scene: &Scene, input: Input) -> Checked<'a> {
        let world = &self.world;
        match (input, scene.kind) {
            (Input::Choose { option, hero }, _) => {
                let source = self.is_heroes(hero, Class::Fighter).then_some(Source::MenuOption { index: option, hero });
                self.check_choice(game, source, None)
            }
            (Input::Take { offer }, _) => refuse_for(trade::obstacle(
                game,
                world,
                scene,
                scene.offers.get(offer as usize).ok_or(Refusal::NoSuchThing)?,
            )),
            (Input::Fit { part }, SceneKind::Workbench) if self.is_heroes(part, Class::Card) => {
                refuse_for(bench::obstacle(game, world, scene, part))
            }
            (Input::Unfit { part }, _) if scene.bench.contains(&part) => Ok(None),
            (Input::Craft, SceneKind::Workbench) => {
                refuse_for(bench::product(game, world, scene).is_none().then_some(Obstacle::NoProduct))
            }
            // A page can be walked away from only if none of its options would lead off it.
            (Input::Continue, SceneKind::Page) => {
                let leads_off = |input: Input| {
                    let Input::Choose { option, .. } = input else { return false };
                    scene.options(game).nth(option as usize).is_some_and(|option| !option.declared.stays)
                        && self.check(game, input).is_ok()
                };
                if self.options(game, scene).any(leads_off) { Err(Refusal::NotNow) } else { Ok(None) }
            }
            (Input::Continue, _) => Ok(None),
            _ => Err(Refusal::NotNow),
        }
    }
}

//! Playing a card or using an ability: whether it is allowed, and doing it.

use crate::content::{Aim, Pile};
use crate::declare::fields::{Condition, EntryId};
use crate::effects::{Env, Event, Exec, Meter, Reader, Traced};
use crate::game::{ABILITY_HOOK, Compiled, RuleKind, Usable};
use crate::nodes::play::{self, COST, PLAYABLE, PLAYED};
use crate::nodes::turns::{ACTED, ACTION_END};
use crate::world::{EntityId, Listener, World};

/// Why a card or an ability cannot be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    NotInHand,
    Fallen,
    Unplayable,
    UsedUp,
    TooCostly(EntryId),
    Requirement,
    NeedsTarget,
    WrongTarget,
}

/// A card in hand, or an ability in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Card(EntityId),
    Ability(Listener),
}

/// One of them, as something that the player might choose.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    game: &'a Compiled,
    pub usable: &'a Usable,
    pub this: EntityId,
    pub me: EntityId,
    ability: Option<Listener>,
}

/// The abilities that the heroes have now, each with its number among those of its holder.
pub fn abilities<'a>(game: &'a Compiled, world: &'a World) -> impl Iterator<Item = (u32, Listener)> + 'a {
    let all = || world.listeners.of(ABILITY_HOOK);
    let in_force = move |listener: &Listener| {
        let rule = &game[listener.rule];
        world[listener.holder].owner.is_none_or(|owner| world.is_hero(owner))
            && rule.is_standing(world, *listener)
            && rule.is_placed(world, *listener)
    };
    all().filter(in_force).map(move |listener| {
        (
            all().take_while(|other| *other != listener).filter(|other| other.holder == listener.holder).count() as u32,
            listener,
        )
    })
}

/// Whether some rule may change what cards cost, or whether they can be played.
#[inline(always)]
fn are_cards_modified(world: &World) -> bool {
    world.listeners.may_hear(PLAYABLE.key) || world.listeners.may_hear(COST.key)
}

/// Calls `offer` with each card that can be played now, once for each target that it can have.
#[inline(always)]
pub fn each_play(game: &Compiled, world: &World, mut offer: impl FnMut(EntityId, Option<EntityId>)) {
    let is_modified = are_cards_modified(world);
    for (hero, piles) in world.actors.iter().zip(&world.piles).filter(|(hero, _)| !hero.fallen) {
        let enemies = || play::targets_from(world, hero.side, Some(hero.entity), Aim::Enemy);
        for &card in &piles[Pile::Hand] {
            let Some(usable) = &game[world[card].entry].usable else { continue };
            // What is printed on most cards settles the matter, with no formula read.
            match usable.plain_cost {
                _ if usable.unplayable && !is_modified => {}
                Some((resource, price)) if !is_modified && usable.requires.is_none() => match usable.aim {
                    _ if !hero.affords(game.resource_index(resource), price) => {}
                    None => offer(card, None),
                    Some(Aim::Enemy) => enemies().for_each(|target| offer(card, Some(target))),
                    Some(_) => each_play_by_rules(game, world, card, &mut offer),
                },
                _ => each_play_by_rules(game, world, card, &mut offer),
            }
        }
    }
}

#[inline(never)]
fn each_play_by_rules(
    game: &Compiled,
    world: &World,
    card: EntityId,
    offer: &mut impl FnMut(EntityId, Option<EntityId>),
) {
    if let Some(choice) = Choice::of(game, world, Source::Card(card)) {
        choice.each_way(world, |target| offer(card, target));
    }
}

impl<'a> Choice<'a> {
    #[inline(always)]
    pub fn of(game: &'a Compiled, world: &World, source: Source) -> Option<Self> {
        match source {
            Source::Card(card) => Some(Self {
                game,
                usable: game[world[card].entry].usable.as_ref()?,
                this: card,
                me: world[card].owner?,
                ability: None,
            }),
            Source::Ability(listener) => {
                let rule = &game[listener.rule];
                let RuleKind::Ability { usable, .. } = &rule.kind else { return None };
                Some(Self {
                    game,
                    usable,
                    this: listener.holder,
                    me: rule.env(world, listener, None).me?,
                    ability: Some(listener),
                })
            }
        }
    }

    pub fn source(&self) -> Source {
        self.ability.map_or(Source::Card(self.this), Source::Ability)
    }

    fn read<T>(&self, world: &World, target: Option<EntityId>, read: impl FnOnce(&mut Reader<'_>) -> T) -> T {
        let (mut meter, env) =
            (Meter::new(self.game.settings.limits.steps_per_action), Env::action(self.this, Some(self.me), target));
        let mut reader = Reader::new(self.game, world, &mut meter, env);
        match self.ability {
            None => read(&mut reader),
            Some(listener) => read(&mut reader.as_rule(listener, env)),
        }
    }

    /// What it costs now, of each resource.
    pub fn prices(&self, world: &World) -> Vec<i64> {
        let costs = self.usable.costs.0.iter();
        self.read(world, None, |reader| costs.map(|cost| play::price(reader, *cost, self.ability.is_none())).collect())
    }

    /// What stands in its way whatever its target.
    #[inline(always)]
    pub fn obstacle(&self, world: &World) -> Option<Obstacle> {
        let Some(actor) = world.actor(self.me).filter(|actor| !actor.fallen) else { return Some(Obstacle::Fallen) };
        let is_modified = are_cards_modified(world);
        match (self.ability, self.usable.plain_cost) {
            (None, _) if world[self.this].pile != Some(Pile::Hand) => Some(Obstacle::NotInHand),
            (None, _) if self.usable.unplayable && !is_modified => Some(Obstacle::Unplayable),
            (None, Some((resource, price))) if !is_modified => {
                (!actor.affords(self.game.resource_index(resource), price)).then_some(Obstacle::TooCostly(resource))
            }
            _ => self.obstacle_in_rules(world),
        }
    }

    #[inline(never)]
    fn obstacle_in_rules(&self, world: &World) -> Option<Obstacle> {
        self.read(world, None, |reader| match self.ability {
            Some(listener) if !self.game[listener.rule].remains(world, listener) => Some(Obstacle::UsedUp),
            None if !self.is_playable(reader) => Some(Obstacle::Unplayable),
            _ => {
                let mut costs = self.usable.costs.0.iter();
                let lacking = costs.find(|cost| {
                    play::price(reader, **cost, self.ability.is_none()) > reader.resource(self.me, cost.0.id())
                });
                lacking.map(|(resource, _)| Obstacle::TooCostly(resource.id()))
            }
        })
    }

    fn is_playable(&self, reader: &mut Reader<'_>) -> bool {
        let about = Event::new(&PLAYED, self.me).with_thing(self.this);
        reader.modified(i64::from(!self.usable.unplayable).into(), &[&PLAYABLE], &about).floor() > 0
    }

    #[inline(always)]
    fn allows(&self, world: &World, target: Option<EntityId>) -> bool {
        self.usable.requires.is_none_or(|condition| self.holds(world, target, condition))
    }

    #[inline(never)]
    fn holds(&self, world: &World, target: Option<EntityId>, condition: Condition) -> bool {
        self.read(world, target, |reader| reader.holds(condition))
    }

    /// Calls `offer` with each way in which it can be chosen now.
    #[inline(always)]
    pub fn each_way(&self, world: &World, mut offer: impl FnMut(Option<EntityId>)) {
        match self.usable.aim {
            _ if self.obstacle(world).is_some() => {}
            None if self.allows(world, None) => offer(None),
            None => {}
            Some(aim) => {
                for target in play::targets(world, Some(self.me), aim) {
                    if self.allows(world, Some(target)) {
                        offer(Some(target));
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub fn obstacle_at(&self, world: &World, target: Option<EntityId>) -> Option<Obstacle> {
        if let Some(obstacle) = self.obstacle(world) {
            return Some(obstacle);
        }
        match (self.usable.aim, target) {
            (Some(_), None) => Some(Obstacle::NeedsTarget),
            (None, Some(_)) => Some(Obstacle::WrongTarget),
            (Some(aim), Some(target)) if !play::targets(world, Some(self.me), aim).any(|legal| legal == target) => {
                Some(Obstacle::WrongTarget)
            }
            _ => (!self.allows(world, target)).then_some(Obstacle::Requirement),
        }
    }

    /// Starts the questions at the top of its program. `false` if there are none.
    #[inline(always)]
    pub fn ask_first(&self, cx: &mut Exec<'_>, target: Option<EntityId>) -> bool {
        let program = &self.game[self.usable.program];
        if let Some(grant) = self.ability.and_then(|listener| cx.world.grant_of(listener)) {
            cx.machine.set_locals(grant.capture.locals.clone());
        }
        if program.choices > 0 {
            let x = self.prices(cx.world).first().copied().unwrap_or_default();
            let env = Env { x, ..Env::action(self.this, Some(self.me), target) };
            cx.run_in(program.steps.start..program.steps.start + program.choices, env);
        }
        program.choices > 0
    }

    /// Pays, and runs the rest of its program.
    pub fn commit(&self, cx: &mut Exec<'_>, target: Option<EntityId>) {
        let program = &self.game[self.usable.program];
        let mut env = Env { depth: 1, ..Env::action(self.this, Some(self.me), target) };
        env.x = play::pay(cx, self.usable, env, self.ability.is_none());
        let run = |cx: &mut Exec<'_>| cx.run_in(program.steps.start + program.choices..program.steps.end, env);
        let Some(listener) = self.ability else {
            cx.world.lift(self.this);
            return play::resolve(cx, env, self.usable.after_play, run);
        };
        cx.world.count_use(self.game, listener);
        if let RuleKind::Ability { name, .. } = &self.game[listener.rule].kind {
            cx.note(|| Traced::Label(name.clone()));
        }
        cx.raise(Event::new(&ACTED, self.me).by(target));
        run(cx);
        cx.raise(Event::new(&ACTION_END, self.me));
    }
}

//! Playing a card or using an ability: whether it is allowed, and doing it.

use crate::content::{Aim, CardEntry, Pile};
use crate::declare::fields::{Condition, EntryId, Steps};
use crate::effects::{Env, Event, Exec, Meter, Reader, Traced};
use crate::game::{ABILITY_HOOK, Compiled, RuleKind};
use crate::nodes::play::{self, Costs, PLAYABLE, PLAYED};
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

/// What is common to the two.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    game: &'a Compiled,
    pub source: Source,
    pub env: Env,
    pub costs: &'a Costs,
    /// `None` if it takes no target.
    pub aim: Option<Aim>,
    requires: Option<Condition>,
    pub program: Steps,
    card: Option<&'a CardEntry>,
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

impl<'a> Choice<'a> {
    #[inline]
    pub fn of(game: &'a Compiled, world: &World, source: Source) -> Option<Self> {
        let (env, costs, aim, requires, program, card) = match source {
            Source::Card(id) => {
                let card = game.card(world[id].entry)?;
                (
                    Env::action(id, world[id].owner, None),
                    &card.cost,
                    card.target,
                    card.requires,
                    card.program,
                    Some(card),
                )
            }
            Source::Ability(listener) => {
                let rule = &game[listener.rule];
                let RuleKind::Ability(ability) = &rule.kind else { return None };
                let env = Env::action(listener.holder, rule.env(world, listener, None).me, None);
                (env, &ability.cost, ability.target, rule.terms.condition, ability.program, None)
            }
        };
        Some(Self { game, source, env, costs, aim: game[program].targeted.then_some(aim), requires, program, card })
    }

    #[inline]
    fn read<T>(&self, world: &World, target: Option<EntityId>, read: impl FnOnce(&mut Reader<'_>) -> T) -> T {
        let (mut meter, mut env) = (Meter::new(self.game.settings.limits.steps_per_action), self.env);
        env.target = target;
        let mut reader = Reader::new(self.game, world, &mut meter, env);
        match self.source {
            Source::Card(_) => read(&mut reader),
            Source::Ability(listener) => read(&mut reader.as_rule(listener, env)),
        }
    }

    /// What it costs now, of each resource.
    pub fn prices(&self, world: &World) -> Vec<i64> {
        self.read(world, None, |reader| {
            self.costs.0.iter().map(|cost| play::price(reader, *cost, self.card.is_some())).collect()
        })
    }

    /// What stands in its way whatever its target.
    #[inline]
    pub fn obstacle(&self, world: &World) -> Option<Obstacle> {
        let me = self.env.me?;
        match self.source {
            _ if world.is_fallen(me) => return Some(Obstacle::Fallen),
            Source::Card(card) if world[card].pile != Some(Pile::Hand) => return Some(Obstacle::NotInHand),
            Source::Ability(listener) if !self.game[listener.rule].remains(world, listener) => {
                return Some(Obstacle::UsedUp);
            }
            _ => {}
        }
        self.read(world, None, |reader| {
            if let Some(card) = self.card {
                let mut playable = !card.unplayable;
                if reader.is_modified(&[&PLAYABLE]) {
                    let about = Event::new(&PLAYED, me).with_thing(self.env.this);
                    playable = reader.modified(i64::from(playable).into(), &[&PLAYABLE], &about).floor() > 0;
                }
                if !playable {
                    return Some(Obstacle::Unplayable);
                }
            }
            let lacking = self
                .costs
                .0
                .iter()
                .find(|cost| play::price(reader, **cost, self.card.is_some()) > reader.resource(me, cost.0.id()));
            lacking.map(|(resource, _)| Obstacle::TooCostly(resource.id()))
        })
    }

    #[inline]
    fn allows(&self, world: &World, target: Option<EntityId>) -> bool {
        self.requires.is_none_or(|condition| self.read(world, target, |reader| reader.holds(condition)))
    }

    /// Calls `offer` with each way in which it can be chosen now.
    #[inline]
    pub fn each_way(&self, world: &World, mut offer: impl FnMut(Option<EntityId>)) {
        match self.aim {
            _ if self.obstacle(world).is_some() => {}
            None if self.allows(world, None) => offer(None),
            None => {}
            Some(aim) => play::targets(world, self.env.me, aim)
                .map(Some)
                .filter(|target| self.allows(world, *target))
                .for_each(offer),
        }
    }

    #[inline]
    pub fn obstacle_at(&self, world: &World, target: Option<EntityId>) -> Option<Obstacle> {
        self.obstacle(world).or_else(|| match (self.aim, target) {
            (Some(_), None) => Some(Obstacle::NeedsTarget),
            (None, Some(_)) => Some(Obstacle::WrongTarget),
            (Some(aim), Some(target)) if !play::targets(world, self.env.me, aim).any(|legal| legal == target) => {
                Some(Obstacle::WrongTarget)
            }
            _ => (!self.allows(world, target)).then_some(Obstacle::Requirement),
        })
    }

    /// Starts the questions at the top of its program. `false` if there are none.
    #[inline]
    pub fn ask_first(&self, cx: &mut Exec<'_>, target: Option<EntityId>) -> bool {
        let program = &self.game[self.program];
        if let Source::Ability(listener) = self.source {
            let captured = cx.world.grant_of(listener).map(|grant| grant.capture.locals.clone());
            cx.machine.set_locals(captured.unwrap_or_default());
        }
        if program.choices > 0 {
            let mut env = self.env;
            (env.target, env.x) = (target, self.prices(cx.world).first().copied().unwrap_or_default());
            cx.run_in(program.steps.start..program.steps.start + program.choices, env);
        }
        program.choices > 0
    }

    /// Pays, and runs the rest of its program.
    #[inline]
    pub fn commit(&self, cx: &mut Exec<'_>, target: Option<EntityId>) {
        let (program, mut env) = (&self.game[self.program], self.env);
        (env.target, env.depth) = (target, 1);
        env.x = play::pay(cx, self.costs, env, self.card.is_some());
        let run = |cx: &mut Exec<'_>| cx.run_in(program.steps.start + program.choices..program.steps.end, env);
        match (self.source, self.card) {
            (Source::Ability(listener), _) => {
                cx.world.count_use(self.game, listener);
                if let RuleKind::Ability(ability) = &self.game[listener.rule].kind {
                    cx.note(|| Traced::Label(ability.name.clone()));
                }
                cx.raise(Event::new(&ACTED, env.me).by(target));
                run(cx);
                cx.raise(Event::new(&ACTION_END, env.me));
            }
            (Source::Card(id), card) => {
                cx.world.lift(id);
                card.into_iter().for_each(|card| play::resolve(cx, env, card.after_play, run));
            }
        }
    }
}

//! Playing a card, using an ability or an item, or choosing an option: whether it is allowed, and doing it.
//!
//! All four are a [`Choice`], which goes through the same three stages. [`Choice::obstacle_at`] says what forbids it,
//! and changes nothing. [`Choice::ask_first`] runs the questions at the top of its program, before anything is paid.
//! [`Choice::commit`] pays, and runs the rest. Nothing here knows whose turn it is, or which genre is being played.

mod plays;

use std::hint::cold_path;

pub use plays::{PlainHand, each_play};

use crate::content::{Aim, Occasion, Pile};
use crate::declare::fields::{Condition, EntryId};
use crate::effects::{Compiled, Env, Event, Exec, Meter, Reader, Supposition, Traced};
use crate::kernel::offers::PRICE;
use crate::kernel::play::{self, COST, PLAYABLE, PLAYED, Repricing};
use crate::kernel::resources::{CREDIT, can_pay};
use crate::kernel::turns::{ACTED, ACTION_END};
use crate::kernel::{items, runs};
use crate::number::Number;
use crate::tables::{ABILITY_HOOK, RuleKind, Usable};
use crate::world::{EntityId, Listener, Local, SceneKind, SceneOption, SceneStage, World};

/// Why something cannot be chosen.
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
    OnlyInFights,
    Passive,
    Gone,
    NoSlot,
    NoPath,
    BenchFull,
    AnothersPart,
    NoProduct,
    NothingToChoose,
    NoEffect,
    Forbidden,
}

/// A card in hand, an ability in play, an item that is held, or an option of the scene on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// With a tag of a whole word, an `Option` or a `Result` of a `Choice` keeps its own tag there. In an odd byte, that would
// have each choice copied in uneven pieces, which stalls the processor at every card that is played.
#[repr(u32)]
pub enum Source {
    Card(EntityId),
    Ability(Listener),
    Item(EntityId),
    MenuOption { index: u32, hero: EntityId },
}

/// A [`Source`], with all that is needed to judge it and to carry it out.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    game: &'a Compiled,
    pub usable: &'a Usable,
    /// The thing whose program runs.
    pub this: EntityId,
    /// The hero who chooses, and pays.
    pub me: EntityId,
    pub source: Source,
    /// Whom it may be aimed at. `None` if it takes no target.
    pub aim: Option<Aim>,
}

/// Reads as the game does on behalf of a hero, changing nothing.
pub fn reading<T>(game: &Compiled, world: &World, hero: EntityId, read: impl FnOnce(&mut Reader<'_>) -> T) -> T {
    let mut meter = Meter::new(game.settings.limits.steps_per_action);
    read(&mut Reader::new(game, world, &mut meter, Env::of(EntityId::GAME, Some(hero))))
}

/// The abilities that the heroes have now, each with its number among those of its holder.
pub fn abilities<'a>(game: &'a Compiled, world: &'a World) -> impl Iterator<Item = (u32, Listener)> + 'a {
    let all = || world.listeners.of(ABILITY_HOOK).copied();
    let in_force = move |listener: &Listener| {
        let rule = &game[listener.rule];
        world[listener.holder].owner.is_none_or(|owner| world.is_hero(owner))
            && rule.is_standing(world, *listener)
            && rule.is_placed(world, *listener)
    };
    all().filter(in_force).map(move |listener| {
        let earlier = all().take_while(|other| *other != listener);
        let number = earlier.filter(|other| other.holder == listener.holder).count() as u32;
        (number, listener)
    })
}

/// Whether some rule may change what cards cost, or whether they can be played.
#[inline(always)]
fn are_cards_modified(world: &World) -> bool {
    world.listeners.may_hear(PLAYABLE.key) | world.listeners.may_hear(COST.key) | world.listeners.may_hear(CREDIT.key)
}

impl<'a> Choice<'a> {
    #[inline(always)]
    pub fn of(game: &'a Compiled, world: &World, source: Source) -> Option<Self> {
        let Source::Card(card) = source else { return Self::of_other(game, world, source) };
        let usable = game[world[card].entry].usable.as_ref()?;
        let (aim, _) = play::aim_and_after_play(game, world, card, usable);
        Some(Self { game, usable, this: card, me: world[card].owner?, source, aim })
    }

    #[inline(never)]
    fn of_other(game: &'a Compiled, world: &World, source: Source) -> Option<Self> {
        let (usable, this, me) = match source {
            Source::Card(thing) | Source::Item(thing) => {
                (game[world[thing].entry].usable.as_ref()?, thing, world[thing].owner?)
            }
            Source::Ability(listener) => {
                let rule = &game[listener.rule];
                let RuleKind::Ability { usable, .. } = &rule.kind else { return None };
                (usable, listener.holder, rule.env(world, listener, None).me?)
            }
            Source::MenuOption { index, hero } => {
                let scene = world.scene().filter(|scene| scene.capture.me.is_none_or(|me| me == hero))?;
                let option = scene.options(game).nth(index as usize)?;
                (option.usable, option.capture.this, hero)
            }
        };
        Some(Self { game, usable, this, me, source, aim: usable.aim })
    }

    /// Only a card or an ability is its owner's own action, whose damage is an attack.
    #[inline(always)]
    fn env(&self, world: &World, target: Option<EntityId>) -> Env {
        match self.source {
            Source::Card(_) | Source::Ability(_) => Env::action(self.this, Some(self.me), target),
            Source::Item(_) => Env { target, ..Env::of(self.this, Some(self.me)) },
            Source::MenuOption { index, .. } => {
                let captured = self.option(world, index).map(|option| Env::captured(option.capture));
                Env { me: Some(self.me), ..captured.unwrap_or(Env::of(self.this, None)) }
            }
        }
    }

    /// The names that were given before it was granted or shown.
    #[inline(always)]
    fn locals<'w>(&self, world: &'w World) -> &'w [Local] {
        match self.source {
            Source::Card(_) | Source::Item(_) => &[],
            Source::Ability(listener) => world.grant_of(listener).map_or(&[], |grant| &grant.capture.locals),
            Source::MenuOption { index, .. } => self.option(world, index).map_or(&[], |option| &option.capture.locals),
        }
    }

    /// The value through which rules change what it costs.
    #[inline(always)]
    fn repricing(&self, world: &World) -> Option<Repricing> {
        match self.source {
            Source::Card(_) => Repricing::OF_CARD,
            Source::MenuOption { .. } if world.scene().is_some_and(|scene| scene.kind == SceneKind::Shop) => {
                Some(Repricing { value: &PRICE, tag: self.usable.tag })
            }
            _ => None,
        }
    }

    fn read<T>(&self, world: &World, target: Option<EntityId>, read: impl FnOnce(&mut Reader<'_>) -> T) -> T {
        let mut meter = Meter::new(self.game.settings.limits.steps_per_action);
        read(&mut Reader::new(self.game, world, &mut meter, self.env(world, target)).with_locals(self.locals(world)))
    }

    /// What it costs now, of each resource.
    pub fn prices(&self, world: &World) -> Vec<i64> {
        let costs = self.usable.costs.0.iter();
        self.read(world, None, |reader| costs.map(|cost| play::price(reader, *cost, self.repricing(world))).collect())
    }

    /// What stands in its way whatever its target.
    #[inline(always)]
    pub fn obstacle(&self, world: &World) -> Option<Obstacle> {
        let Some(fighter) = world.fighter(self.me).filter(|fighter| !fighter.fallen) else {
            return Some(Obstacle::Fallen);
        };
        let is_modified = are_cards_modified(world);
        match (self.source, self.usable.plain_cost) {
            (Source::Card(_), _) if world[self.this].pile != Some(Pile::Hand) => Some(Obstacle::NotInHand),
            (Source::Card(_), _) if self.usable.unplayable && !is_modified => Some(Obstacle::Unplayable),
            (Source::Card(_), Some((resource, price))) if !is_modified => {
                (!fighter.affords(self.game.resource_index(resource), price)).then_some(Obstacle::TooCostly(resource))
            }
            _ => {
                cold_path();
                self.obstacle_in_rules(world)
            }
        }
    }

    #[inline(never)]
    fn obstacle_in_rules(self, world: &World) -> Option<Obstacle> {
        let occasion = self.game.item(world[self.this].entry).map(|item| item.usable);
        self.read(world, None, |reader| match self.source {
            Source::Ability(listener) if !self.game[listener.rule].remains(world, listener) => Some(Obstacle::UsedUp),
            Source::Card(_) if !self.is_playable(reader) => Some(Obstacle::Unplayable),
            Source::Item(_) if matches!(occasion, Some(Occasion::Never | Occasion::Key)) => Some(Obstacle::Passive),
            Source::Item(_) if occasion == Some(Occasion::InFights) && !world.is_in_fight() => {
                Some(Obstacle::OnlyInFights)
            }
            Source::MenuOption { index, .. } if self.is_spent(world, index) => Some(Obstacle::UsedUp),
            Source::MenuOption { .. } if !self.is_allowed(reader) => Some(Obstacle::Forbidden),
            _ => self.lacking(reader).map(Obstacle::TooCostly).or_else(|| self.no_effect_obstacle(reader)),
        })
    }

    /// The first resource that there is too little of.
    fn lacking(&self, reader: &mut Reader<'_>) -> Option<EntryId> {
        let lacking = self.usable.costs.0.iter().find(|cost| {
            let price = play::price(reader, **cost, self.repricing(reader.world));
            !can_pay(reader, self.me, cost.0.id(), price)
        });
        lacking.map(|(resource, _)| resource.id())
    }

    /// Whether a card could be paid for and played now, if it were in hand. Unlike [`Choice::obstacle`], it is read as a
    /// part of a formula.
    pub fn could_be_played(&self, cx: &mut Reader<'_>) -> bool {
        let world = cx.world;
        let is_open = |target| {
            let could = |reader: &mut Reader<'_>| {
                self.is_playable(reader)
                    && self.lacking(reader).is_none()
                    && self.usable.requires.is_none_or(|it| reader.holds(it))
            };
            cx.supposing(Supposition::Play, self.env(world, target), could) == Some(true)
        };
        match self.aim {
            Some(aim) => play::targets(world, Some(self.me), aim).map(Some).any(is_open),
            None => [None].into_iter().any(is_open),
        }
    }

    fn is_allowed(&self, reader: &mut Reader<'_>) -> bool {
        let topic = reader.world.scene().map(|scene| scene.entry);
        let about = Event { topic, tag: self.usable.tag, ..Event::new(&runs::CHOSE, self.me) };
        reader.modified(Number::ONE, &[&runs::OPTION_ALLOWED], &about) >= Number::ONE
    }

    /// Keeps the player from paying for nothing. A card is exempt, since rules answer the playing of it.
    fn no_effect_obstacle(&self, reader: &mut Reader<'_>) -> Option<Obstacle> {
        let program = &self.game[self.usable.program];
        // The steps of what takes a target cannot be judged without one.
        if matches!(self.source, Source::Card(_)) || self.aim.is_some() {
            return None;
        }
        let (first, rest) = self.game.steps[program.steps.start as usize..program.steps.end as usize].split_first()?;
        if !reader.is_futile(&*first.node) {
            return None;
        }
        let is_option = matches!(self.source, Source::MenuOption { .. });
        let is_sold = is_option && !self.usable.costs.0.is_empty();
        let is_all_futile = rest.iter().all(|step| reader.is_futile(&*step.node));
        if program.choices > 0 {
            (is_sold || is_all_futile).then_some(Obstacle::NothingToChoose)
        } else {
            (is_sold && is_all_futile).then_some(Obstacle::NoEffect)
        }
    }

    // A call that took the choice's address would keep all of it out of registers, even where it is for a card.
    #[inline(always)]
    fn option<'w>(&self, world: &'w World, index: u32) -> Option<SceneOption<'a, 'w>> {
        world.scene()?.options(self.game).nth(index as usize)
    }

    fn is_spent(&self, world: &World, index: u32) -> bool {
        self.option(world, index).is_some_and(|option| option.declared.once)
            && world.scene().is_some_and(|scene| scene.chosen.contains(&index))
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
    fn holds(self, world: &World, target: Option<EntityId>, condition: Condition) -> bool {
        self.read(world, target, |reader| reader.holds(condition))
    }

    /// Calls `offer` with each way in which it can be chosen now.
    #[inline(always)]
    pub fn each_way(&self, world: &World, mut offer: impl FnMut(Option<EntityId>)) {
        match self.aim {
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
        match (self.aim, target) {
            (Some(_), None) => Some(Obstacle::NeedsTarget),
            (None, Some(_)) => Some(Obstacle::WrongTarget),
            (Some(aim), Some(target)) if !play::is_target(world, self.me, aim, target) => Some(Obstacle::WrongTarget),
            _ => (!self.allows(world, target)).then_some(Obstacle::Requirement),
        }
    }

    /// Starts the questions at the top of its program. `false` if there are none.
    #[inline(always)]
    pub fn ask_first(&self, cx: &mut Exec<'_>, target: Option<EntityId>) -> bool {
        let program = &self.game[self.usable.program];
        if !matches!(self.source, Source::Card(_)) {
            cx.machine.set_locals(self.locals(cx.world).to_vec());
        }
        if program.choices > 0 {
            cold_path();
            self.ask(cx, target, program.steps.start..program.steps.start + program.choices);
        }
        program.choices > 0
    }

    #[inline(never)]
    fn ask(self, cx: &mut Exec<'_>, target: Option<EntityId>, questions: std::ops::Range<u32>) {
        cx.machine.confirms = matches!(self.source, Source::MenuOption { .. });
        cx.machine.has_revealed = false;
        let x = self.prices(cx.world).get(play::place_of_x(self.game, self.usable)).copied().unwrap_or_default();
        cx.run_in(questions, Env { x, ..self.env(cx.world, target) });
    }

    /// Pays, and runs the rest of its program.
    #[inline(never)]
    pub fn commit(self, cx: &mut Exec<'_>, target: Option<EntityId>) {
        self.commit_in_line(cx, target);
    }

    /// [`Choice::commit`], inlined into a caller that knows what kind of choice it is.
    #[inline(always)]
    pub fn commit_in_line(self, cx: &mut Exec<'_>, target: Option<EntityId>) {
        let program = &self.game[self.usable.program];
        let mut env = Env { depth: 1, ..self.env(cx.world, target) };
        env.x = play::pay(cx, self.usable, env, self.repricing(cx.world));
        let run = |cx: &mut Exec<'_>| cx.run_outermost(program.steps.start + program.choices..program.steps.end, env);
        if matches!(self.source, Source::Card(_)) {
            if self.usable.unplayable {
                // Only a modifier can have allowed it.
                cold_path();
                cx.count_uses(&PLAYABLE, &Event::new(&PLAYED, self.me).with_thing(self.this));
            }
            let (_, after_play) = play::aim_and_after_play(self.game, cx.world, self.this, self.usable);
            cx.world.lift_from_hand(self.this);
            return play::resolve(cx, env, after_play, run);
        }
        self.begin(cx, target);
        run(cx);
        if cx.world.is_in_fight() {
            cx.raise(Event::new(&ACTION_END, self.me));
        }
    }

    /// Uses up an ability, an item or an option, and says so.
    #[inline(never)]
    fn begin(self, cx: &mut Exec<'_>, target: Option<EntityId>) {
        match self.source {
            Source::Card(_) => {}
            Source::Ability(listener) => {
                cx.world.count_use(self.game, listener);
                if let RuleKind::Ability { name, .. } = &self.game[listener.rule].kind {
                    cx.note(|| Traced::Label(name.clone()));
                }
                cx.raise(Event::new(&ACTED, self.me).by(target));
            }
            Source::Item(item) => {
                cx.world.remove(item);
                cx.raise(Event::new(&items::USED, self.me).by(target).with_thing(item));
            }
            Source::MenuOption { index, .. } => {
                cx.machine.confirms = false;
                let option = self.option(cx.world, index).map(|option| option.declared);
                let Some((option, scene)) = option.zip(cx.world.scene_mut()) else { return };
                if !scene.chosen.contains(&index) {
                    scene.chosen.push(index);
                }
                if scene.kind == SceneKind::Page && !option.stays {
                    scene.stage = SceneStage::Over;
                }
                let entry = scene.entry;
                cx.note(|| Traced::Label(option.label.clone()));
                cx.raise(Event { tag: self.usable.tag, ..Event::new(&runs::CHOSE, self.me).with_topic(entry) });
            }
        }
    }
}

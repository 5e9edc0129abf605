//! Changes that a designer makes to a run by hand. They are recorded like inputs, so the run still replays.

use super::history::HistoryStep;
use super::state::State;
use super::{Recording, Run};
use crate::content::{Pile, PileName};
use crate::declare::fields::EntryId;
use crate::document::{Json, Path};
use crate::effects::{Compiled, Event, Exec, Traced, Tracer};
use crate::hash::key_of;
use crate::journey;
use crate::kernel::offers::hand_over;
use crate::kernel::{damage, mutations, statuses};
use crate::number::Number;
use crate::tables::{Data, Tables};
use crate::world::{Class, Damaged, EntityId, Loader, Phase, Presence, Stored, World, expected};

/// A change by hand. `E` is how it names an entry: by its index in one game, or by its [`Path`] in any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tweak<E = EntryId> {
    /// Sets a resource, the stacks of a status or a variable. No rule answers it, unless someone falls.
    Set { of: EntityId, what: E, to: Number },
    /// Gives a card, relic, item, weapon or mutation as a step would. `pile` counts only for a card.
    Give { to: EntityId, what: E, pile: Pile },
    /// Puts a card of the fight on top of a pile, with no event.
    Move { card: EntityId, pile: Pile },
    /// Takes a card, relic, item, weapon or mutation away, with no event.
    Remove { thing: EntityId },
}

impl<E> Tweak<E> {
    /// The entity that the tweak changes.
    pub fn subject(&self) -> EntityId {
        let (Self::Set { of: thing, .. }
        | Self::Give { to: thing, .. }
        | Self::Move { card: thing, .. }
        | Self::Remove { thing }) = *self;
        thing
    }

    /// This tweak with another subject and entry. `None` if either is not to be had.
    pub(crate) fn with<F>(
        &self,
        thing: impl FnOnce(EntityId) -> Option<EntityId>,
        entry: impl FnOnce(&E) -> Option<F>,
    ) -> Option<Tweak<F>> {
        let subject = thing(self.subject())?;
        Some(match self {
            Self::Set { what, to, .. } => Tweak::Set { of: subject, what: entry(what)?, to: *to },
            Self::Give { what, pile, .. } => Tweak::Give { to: subject, what: entry(what)?, pile: *pile },
            Self::Move { pile, .. } => Tweak::Move { card: subject, pile: *pile },
            Self::Remove { .. } => Tweak::Remove { thing: subject },
        })
    }
}

impl Tweak<Path> {
    /// `None` if the game has no such entry.
    pub(crate) fn in_game(&self, game: &Tables) -> Option<Tweak> {
        self.with(Some, |path| game.entry_saved_as(path))
    }
}

impl Tweak {
    /// `None` if its entry is not one of this game.
    pub(crate) fn by_path(self, game: &Tables) -> Option<Tweak<Path>> {
        self.with(Some, |entry| Some(game.entries.get(entry.0 as usize)?.saved_name.path.clone()))
    }

    fn fits(self, game: &Compiled, world: &World) -> Option<bool> {
        let subject = world.entities.get(self.subject().index()).filter(|thing| thing.presence == Presence::Here)?;
        let is_fighter = subject.class == Class::Fighter;
        let is_fight_pile = |pile: Pile| !pile.is_kept();
        if matches!(self, Self::Give { pile, .. } | Self::Move { pile, .. } if pile.is_own()) {
            return None;
        }
        Some(match self {
            Self::Set { what, .. } => match game.entries.get(what.0 as usize)?.data {
                Data::Variable(_) => true,
                Data::Status(_) => is_fighter,
                _ => is_fighter && game.resource(what).is_some(),
            },
            Self::Give { to, what, pile } => match game.entries.get(what.0 as usize)?.data {
                Data::Mutation(_) => is_fighter,
                Data::Card(_) => is_fighter && world.is_hero(to) && (pile.is_kept() || world.is_in_fight()),
                Data::Relic(_) | Data::Item(_) | Data::Weapon(_) => is_fighter && world.is_hero(to),
                _ => false,
            },
            Self::Move { pile, .. } => subject.pile.is_some_and(is_fight_pile) && is_fight_pile(pile),
            Self::Remove { .. } => {
                !matches!(subject.class, Class::Fighter | Class::Setting | Class::Projectile | Class::Offer)
            }
        })
    }

    /// The tweak in words, as in "set the Health of Rat to 5".
    pub(super) fn describe(self, game: &Compiled, world: &World) -> String {
        let name = |entry: EntryId| game.entries.get(entry.0 as usize).map_or("something", |entry| &entry.name);
        let subject = match world.entities.get(self.subject().index()) {
            Some(thing) if thing.class == Class::Fighter => world.name_of(game, self.subject()),
            thing => thing.map_or("something", |thing| name(thing.entry)).into(),
        };
        match self {
            Self::Set { of: EntityId::GAME, what, to } => format!("set {} to {to}", name(what)),
            Self::Set { what, to, .. } => format!("set the {} of {subject} to {to}", name(what)),
            Self::Give { what, .. } => format!("give {} to {subject}", name(what)),
            Self::Move { pile, .. } => format!("put {subject} in the {}", pile.label()),
            Self::Remove { .. } => format!("take {subject} away"),
        }
    }

    pub(crate) fn carry_out(self, cx: &mut Exec<'_>) {
        let game = cx.game;
        match self {
            Self::Set { of, what, to } => match game[what].data {
                Data::Variable(_) => cx.world.set_variable(game, of, what, to),
                Data::Status(_) => {
                    for old in cx.world.statuses(of, what).collect::<Vec<_>>() {
                        cx.world.remove(old);
                    }
                    statuses::add_stacks(cx, of, what, to.floor(), Some(of));
                }
                _ => set_resource(cx, of, what, to.floor().max(0)),
            },
            Self::Give { to, what, .. } if game.mutation(what).is_some() => {
                cx.raise(Event::new(&mutations::MUTATED, to).with_topic(what))
            }
            Self::Give { to, what, pile } => hand_over(cx, to, what, 1, PileName::BuiltIn(pile)),
            Self::Move { card, pile } => cx.world.put(card, pile),
            Self::Remove { thing } if cx.world[thing].class == Class::Mutation => cx.world.remove_mutation(game, thing),
            Self::Remove { thing } => {
                cx.world.remove(thing);
                cx.world.take_off_benches(thing);
            }
        }
        cx.world.may_be_decided = true;
    }
}

fn set_resource(cx: &mut Exec<'_>, fighter: EntityId, resource: EntryId, amount: i64) {
    let is_health = cx.game.health == Some(resource);
    let is_fallen = cx.world.is_fallen(fighter);
    let Some(pool) = cx.world.pool_mut(cx.game, fighter, resource) else { return };
    if is_health && amount == 0 {
        let all = pool.now;
        cx.raise(Event::new(&damage::HEALTH_LOST, fighter).with_amount(all));
        return;
    }
    pool.now = amount;
    if is_health {
        pool.max = pool.max.max(amount);
        if is_fallen {
            cx.world.set_fallen(fighter, false);
        }
    }
}

impl State {
    pub(crate) fn why_not_tweak(&self, game: &Compiled, tweak: Tweak) -> Option<&'static str> {
        match self.world.progress.phase {
            _ if self.is_paused() => Some("Answer the prompt first."),
            Phase::Won | Phase::Lost | Phase::Stalled => Some("The run is over. Step back first."),
            _ => (tweak.fits(game, &self.world) != Some(true)).then_some("That cannot be done to it."),
        }
    }

    /// Makes a change if it is allowed, and plays on up to the next input.
    pub(super) fn tweak(&mut self, game: &Compiled, tweak: Tweak, trace: Option<&mut Tracer>) {
        if self.why_not_tweak(game, tweak).is_some() {
            return;
        }
        let description = format!("By hand: {}", tweak.describe(game, &self.world));
        self.machine.clear_locals();
        self.machine.refill_meter(game);
        let mut cx = self.exec(game, trace);
        cx.note(|| Traced::Tweaked(description));
        tweak.carry_out(&mut cx);
        journey::advance(&mut cx);
    }
}

impl Run {
    /// Changes the run by hand, and notes that in a recording of it. `false` if it cannot be done now.
    #[doc(hidden)]
    pub fn tweak(&mut self, tweak: Tweak, recording: Option<&mut Recording>) -> bool {
        let played = HistoryStep::tweak(&self.game.0, tweak).filter(|step| self.play(step, None).is_ok());
        let Some(step) = played else { return false };
        if let Some(recording) = recording {
            recording.note(step, self.hash());
        }
        true
    }
}

impl Stored for Tweak<Path> {
    fn save(&self, game: &Tables) -> Json {
        let (kind, fields) = match self {
            Self::Set { what, to, .. } => ("set", vec![("what", what.save(game)), ("to", to.save(game))]),
            Self::Give { what, pile, .. } => ("give", vec![("what", what.save(game)), ("pile", pile.save(game))]),
            Self::Move { pile, .. } => ("move", vec![("pile", pile.save(game))]),
            Self::Remove { .. } => ("remove", Vec::new()),
        };
        Json::node(kind, [("thing", self.subject().save(game))].into_iter().chain(fields))
    }

    fn load(json: &Json, loader: &mut Loader<'_>) -> Result<Self, Damaged> {
        let field = |name| json.get(name).unwrap_or(&Json::Null);
        let thing = EntityId::load(field("thing"), loader)?;
        Ok(match json.kind() {
            Some("set") => Self::Set {
                of: thing,
                what: Stored::load(field("what"), loader)?,
                to: Stored::load(field("to"), loader)?,
            },
            Some("give") => Self::Give {
                to: thing,
                what: Stored::load(field("what"), loader)?,
                pile: Stored::load(field("pile"), loader)?,
            },
            Some("move") => Self::Move { card: thing, pile: Stored::load(field("pile"), loader)? },
            Some("remove") => Self::Remove { thing },
            _ => return expected("a change by hand", json),
        })
    }

    fn fingerprint(&self, game: &Tables) -> u64 {
        key_of(&self.save(game).to_string())
    }

    fn is_blank(&self) -> bool {
        false
    }
}

//! Changes that a designer makes to a run by hand. They are recorded like inputs, so the run still replays.

use super::journal::Deed;
use super::state::State;
use super::{Refused, Run};
use crate::content::Pile;
use crate::declare::fields::EntryId;
use crate::document::Json;
use crate::effects::{Event, Exec, Traced, Tracer};
use crate::game::{Compiled, Data};
use crate::nodes::offers::hand_over;
use crate::nodes::{health, mutations, statuses};
use crate::world::{Class, Damaged, EntityId, Loader, Phase, Presence, Stored, World, expected, key_of};
use crate::{Number, journey};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tweak {
    /// Sets a resource, the stacks of a status or a variable. No rule answers it, unless someone falls.
    Set { of: EntityId, what: EntryId, to: Number },
    /// Gives a card, relic, item, weapon or mutation as a step would. `pile` counts only for a card.
    Give { to: EntityId, what: EntryId, pile: Pile },
    /// Puts a card of the fight on top of a pile, with no event.
    Move { card: EntityId, pile: Pile },
    /// Takes a card, relic, item, weapon or mutation away, with no event.
    Remove { thing: EntityId },
}

impl Tweak {
    /// What it is done to.
    pub fn subject(self) -> EntityId {
        let (Self::Set { of: thing, .. }
        | Self::Give { to: thing, .. }
        | Self::Move { card: thing, .. }
        | Self::Remove { thing }) = self;
        thing
    }

    /// The same, with another subject and entry. `None` if either is not to be had.
    pub(super) fn with(
        mut self,
        thing: impl FnOnce(EntityId) -> Option<EntityId>,
        entry: impl FnOnce(EntryId) -> Option<EntryId>,
    ) -> Option<Self> {
        match &mut self {
            Self::Set { of: subject, what, .. } | Self::Give { to: subject, what, .. } => {
                (*subject, *what) = (thing(*subject)?, entry(*what)?)
            }
            Self::Move { card: subject, .. } | Self::Remove { thing: subject } => *subject = thing(*subject)?,
        }
        Some(self)
    }

    fn fits(self, game: &Compiled, world: &World) -> Option<bool> {
        let subject = world.entities.get(self.subject().index()).filter(|thing| thing.presence == Presence::Here)?;
        let (is_actor, is_fight_pile) = (subject.class == Class::Actor, |pile: Pile| !pile.is_kept());
        Some(match self {
            Self::Set { what, .. } => match game.entries.get(what.0 as usize)?.data {
                Data::Variable(_) => true,
                Data::Status(_) => is_actor,
                _ => is_actor && game.resource(what).is_some(),
            },
            Self::Give { to, what, pile } => match game.entries.get(what.0 as usize)?.data {
                Data::Mutation(_) => is_actor,
                Data::Card(_) => is_actor && world.is_hero(to) && (pile.is_kept() || world.is_in_fight()),
                Data::Relic | Data::Item(_) | Data::Weapon(_) => is_actor && world.is_hero(to),
                _ => false,
            },
            Self::Move { pile, .. } => subject.pile.is_some_and(is_fight_pile) && is_fight_pile(pile),
            Self::Remove { .. } => !matches!(subject.class, Class::Actor | Class::Setting | Class::Projectile),
        })
    }

    /// As in "set the Health of Rat to 5".
    pub(super) fn describe(self, game: &Compiled, world: &World) -> String {
        let name = |entry: EntryId| game.entries.get(entry.0 as usize).map_or("something", |entry| &entry.name);
        let subject = match world.entities.get(self.subject().index()) {
            Some(thing) if thing.class == Class::Actor => world.name_of(game, self.subject()),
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

    pub(super) fn carry_out(self, cx: &mut Exec<'_>) {
        let game = cx.game;
        match self {
            Self::Set { of, what, to } => match game[what].data {
                Data::Variable(_) => cx.world.set_variable(game, of, what, to),
                Data::Status(_) => {
                    cx.world.statuses(of, what).collect::<Vec<_>>().into_iter().for_each(|old| cx.world.remove(old));
                    statuses::add_stacks(cx, of, what, to.floor(), Some(of));
                }
                _ => set_resource(cx, of, what, to.floor().max(0)),
            },
            Self::Give { to, what, .. } if game.mutation(what).is_some() => {
                cx.raise(Event::new(&mutations::MUTATED, to).with_topic(what))
            }
            Self::Give { to, what, pile } => hand_over(cx, to, what, 1, pile),
            Self::Move { card, pile } => cx.world.put(card, pile),
            Self::Remove { thing } if cx.world[thing].class == Class::Mutation => cx.world.shed(game, thing),
            Self::Remove { thing } => {
                cx.world.remove(thing);
                cx.world.take_off_benches(thing);
            }
        }
        cx.world.may_be_decided = true;
    }
}

fn set_resource(cx: &mut Exec<'_>, actor: EntityId, resource: EntryId, amount: i64) {
    let (is_health, is_fallen) = (cx.game.health == Some(resource), cx.world.is_fallen(actor));
    let Some(pool) = cx.world.pool_mut(cx.game, actor, resource) else { return };
    if is_health && amount == 0 {
        let all = pool.now;
        return cx.raise(Event::new(&health::HEALTH_LOST, actor).with_amount(all));
    }
    pool.now = amount;
    if is_health {
        pool.max = pool.max.max(amount);
        if is_fallen {
            cx.world.set_fallen(actor, false);
        }
    }
}

impl State {
    pub(super) fn why_not_tweak(&self, game: &Compiled, tweak: Tweak) -> Option<&'static str> {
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
        let deed = format!("By hand: {}", tweak.describe(game, &self.world));
        self.machine.clear_locals();
        self.machine.refill_meter(game);
        let mut cx = self.exec(game, trace);
        cx.note(|| Traced::Tweaked(deed));
        tweak.carry_out(&mut cx);
        journey::advance(&mut cx);
    }
}

impl Run {
    pub(super) fn tweak(&mut self, tweak: Tweak, trace: Option<&mut Tracer>) -> Result<(), Refused> {
        if let Some(reason) = self.state.why_not_tweak(&self.game.0, tweak) {
            return Err(Refused { reason: reason.into() });
        }
        self.redo(Deed::Tweak(tweak), trace);
        Ok(())
    }
}

impl Stored for Tweak {
    fn save(&self, game: &Compiled) -> Json {
        let (kind, fields) = match *self {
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

    fn fingerprint(&self, game: &Compiled) -> u64 {
        key_of(&self.save(game).to_string())
    }

    fn is_blank(&self) -> bool {
        false
    }
}

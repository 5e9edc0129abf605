//! Whether one instance of a rule answers an event, why it does not, and in which order several do.

use std::hint::cold_path;

use super::{Compiled, Env, Event};
use crate::content::{Filter, Pile, PileName, Relation};
use crate::declare::fields::EntryId;
use crate::declare::{Kinds, Role};
use crate::tables::{Rule, RuleKind};
use crate::world::{Class, Entity, EntityId, Listener, Presence, World};

/// Why a rule does not answer an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkipReason {
    Who,
    NotThis,
    NotOf(EntryId),
    NoTag(EntryId),
    Fallen,
    Misplaced,
    UsedUp,
    OwnChain,
    Condition,
}

impl Filter {
    /// Whether an event is one of those meant, as seen by `me` and the thing `this`.
    #[inline(always)]
    pub(crate) fn matches(
        &self,
        game: &Compiled,
        world: &World,
        viewer: (EntityId, Option<EntityId>),
        role: Role,
        event: &Event,
    ) -> bool {
        self.skip_reason(game, world, viewer, role, event).is_none()
    }

    #[inline(always)]
    fn skip_reason(
        &self,
        game: &Compiled,
        world: &World,
        (this, me): (EntityId, Option<EntityId>),
        role: Role,
        event: &Event,
    ) -> Option<SkipReason> {
        let related = match (self.who, event.party(role)) {
            (Relation::Anyone, _) => true,
            (_, None) => !event.kind.has.subject,
            (Relation::Me, Some(party)) => me.map_or_else(|| world.is_hero(party), |me| me == party),
            (Relation::Ally, party) => party != me && world.side(party) == world.side(me),
            (Relation::Side, party) => world.side(party) == world.side(me),
            (Relation::Enemy, party) => world.side(party) != world.side(me),
        };
        let is_of = |entry| {
            let is_it = |thing: EntityId| game.is_form_of(world[thing].entry, entry);
            // A card that takes health with no damage is only the origin of that.
            event.topic.is_some_and(|topic| game.is_form_of(topic, entry))
                || event.thing.is_some_and(is_it)
                || event.kind.has.is_damage && event.origin.is_some_and(is_it)
        };
        match (&self.of, self.tag) {
            _ if !related => Some(SkipReason::Who),
            _ if self.only_this && !is_about(world, event, this) => Some(SkipReason::NotThis),
            (Some(of), _) if !is_of(of.0) => Some(SkipReason::NotOf(of.0)),
            (_, Some(tag)) if !self.admits_tags(game, world, event) => Some(SkipReason::NoTag(tag.id())),
            _ => None,
        }
    }

    #[inline(always)]
    fn admits_tags(&self, game: &Compiled, world: &World, event: &Event) -> bool {
        let Some(tag) = self.tag.map(|tag| tag.id()) else { return true };
        let carries = |entry: EntryId| game[entry].tags.contains(&tag);
        event.tag == Some(tag)
            || event.topic.is_some_and(carries)
            || event.thing.is_some_and(|thing| carries(world[thing].entry))
            || event.kind.has.has_tags_of_origin() && origins(world, event).any(|origin| carries(world[origin].entry))
    }
}

/// The things whose steps have brought an event about, as far as its kind tells them.
fn origins<'a>(world: &'a World, event: &Event) -> impl Iterator<Item = EntityId> + use<'a> {
    let kinds = event.kind.has.origins | Kinds::PROJECTILE;
    let all = event.origin.into_iter().flat_map(|origin| world.origins(origin));
    all.filter(move |origin| world[*origin].class.is_among(kinds))
}

/// Whether an event is about this very thing, or has come from it.
fn is_about(world: &World, event: &Event, this: EntityId) -> bool {
    let Entity { class, entry, owner, .. } = world[this];
    // Before stacks have landed, the status that they will join is known only by its entry and its bearer.
    let is_awaited = class == Class::Status && (event.thing, event.topic, event.subject) == (None, Some(entry), owner);
    event.thing == Some(this) || is_awaited || origins(world, event).any(|origin| origin == this)
}

impl Rule {
    /// Whether the rule is a modifier whose uses have to be counted or answered.
    pub fn tracks_uses(&self, game: &Compiled, granted: bool) -> bool {
        matches!(self.kind, RuleKind::Modifier(_))
            && (granted || self.terms.limit.is_some() || !game[self.program].steps.is_empty())
    }

    /// Whether this instance is in force and the event is one of those that it means.
    #[inline(always)]
    pub fn answers(&self, game: &Compiled, world: &World, listener: Listener, event: &Event) -> bool {
        self.answers_quickly(world, &listener, event.party(self.role)).unwrap_or_else(|| {
            cold_path();
            self.answers_in_full(game, world, listener, event)
        })
    }

    /// A quicker test than [`Rule::answers`]. It is `false` for most of the events that the rule does not answer.
    #[inline(always)]
    pub fn may_answer(&self, game: &Compiled, world: &World, listener: &Listener, event: &Event) -> bool {
        match self.answers_quickly(world, listener, event.party(self.role)) {
            Some(answers) => answers,
            None => self.filter.admits_tags(game, world, event),
        }
    }

    /// Whether the rule answers, if the party in its role is enough to tell. Otherwise `None`.
    #[inline(always)]
    pub fn answers_quickly(&self, world: &World, listener: &Listener, party: Option<EntityId>) -> Option<bool> {
        let holder = &world[listener.holder];
        if !self.is_personal || holder.owner.is_none() || party.is_none() {
            return None;
        }
        if holder.owner != party {
            return Some(false);
        }
        (holder.class != Class::Card && !listener.granted && !world.is_fallen(listener.holder))
            .then_some(holder.presence == Presence::Here)
    }

    #[inline(never)]
    pub fn answers_in_full(&self, game: &Compiled, world: &World, listener: Listener, event: &Event) -> bool {
        self.skip_reason(game, world, listener, event).is_none()
    }

    #[inline(always)]
    pub fn skip_reason(&self, game: &Compiled, world: &World, listener: Listener, event: &Event) -> Option<SkipReason> {
        let owner = world[listener.holder].owner;
        match self.filter.skip_reason(game, world, (listener.holder, owner), self.role, event) {
            None if !(self.is_standing(world, listener)
                || event.kind.has.is_heard_by_fallen && event.subject == owner) =>
            {
                Some(SkipReason::Fallen)
            }
            None if !self.is_placed(world, listener) => Some(SkipReason::Misplaced),
            None if !self.remains(world, listener) => Some(SkipReason::UsedUp),
            skip_reason => skip_reason,
        }
    }

    #[inline]
    pub fn is_standing(&self, world: &World, listener: Listener) -> bool {
        self.terms.while_fallen || !world.is_fallen(listener.holder)
    }

    /// Whether a card that has the rule is where the rule works.
    #[inline]
    pub fn is_placed(&self, world: &World, listener: Listener) -> bool {
        let holder = &world[listener.holder];
        // A rule about its own card follows that card wherever it goes.
        holder.class != Class::Card
            || self.filter.only_this
            || self.terms.piles.contains(&world.pile_of(listener.holder).unwrap_or(PileName::BuiltIn(Pile::Hand)))
    }

    /// Whether it has neither been removed nor used up.
    #[inline]
    pub fn remains(&self, world: &World, listener: Listener) -> bool {
        // What has left play still answers that. A fighter who has left counts as fallen, and so answers nothing else.
        let holder = &world[listener.holder];
        (holder.presence == Presence::Here || self.filter.only_this || holder.class == Class::Fighter)
            && (!listener.granted || world.grant_of(listener).is_some())
            && self.terms.limit.is_none_or(|limit| world.times_used(listener) < limit)
    }

    /// The key by which rules take turns, lowest first: priority, then the active side, then the owner's place, then
    /// age. Relics come after an owner's other rules, by slot.
    pub fn order(&self, world: &World, listener: Listener) -> (i64, bool, usize, Option<usize>, u32) {
        let owner = world[listener.holder].owner;
        let place = owner.and_then(|owner| world.line.iter().position(|id| *id == owner)).map_or(0, |place| place + 1);
        let waits = owner.is_some() && world.side(owner) != world.progress.active_side;
        let slot = world
            .fighter(listener.holder)
            .and_then(|fighter| fighter.relics.iter().position(|relic| *relic == listener.holder));
        (-i64::from(self.terms.priority), waits, place, slot, listener.acquired)
    }

    #[inline]
    pub fn env(&self, world: &World, listener: Listener, event: Option<&Event>) -> Env {
        // The game's own rules speak for the hero whom the event is about.
        let me = world[listener.holder].owner.or_else(|| {
            let party = event.and_then(|event| event.party(self.role)).filter(|party| world.is_hero(*party));
            party.or_else(|| world.heroes().next().map(|hero| hero.entity))
        });
        let env = Env::of(listener.holder, me);
        world.grant_of(listener).map_or(env, |grant| Env { target: grant.capture.target, x: grant.capture.x, ..env })
    }
}

impl Compiled {
    /// Whether some rule or count could tell events that come from this thing from others.
    pub fn is_sought(&self, world: &World, origin: EntityId) -> bool {
        self.sought_by_rules.includes(self, world[origin].entry) || self.is_sought_by_history(world, origin)
    }

    /// Like [`Compiled::is_sought`], for counts of past events alone. A scenario's own lines may count anything.
    pub fn is_sought_by_history(&self, world: &World, origin: EntityId) -> bool {
        world.listeners.is_in_scenario
            || world.origins(origin).any(|origin| self.sought_by_history.includes(self, world[origin].entry))
    }
}

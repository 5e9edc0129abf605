//! Tells of the relics and statuses whose modifiers change a number.
//!
//! A number is worked out before its event lands, and the event may yet be cancelled. So the modifiers wait here until
//! it has visibly landed. Each thing is then told of once for each card or move, however many hits that has.

use super::PlayEvent;
use crate::analysis::Site;
use crate::declare::fields::{EntryId, RuleId};
use crate::effects::{Compiled, Event, Trace, Working};
use crate::number::Number;
use crate::run::view::secrets;
use crate::world::{Class, EntityId, World};

/// A number whose event comes to nothing is never asked for again, so only the latest modifiers are kept.
const MOST_WAITING: usize = 32;

/// What the stages of one event have in common: its step, its subject and its topic.
type EventKey = (u32, Option<EntityId>, Option<EntryId>);

fn key(trace: &Trace, event: &Event) -> EventKey {
    (trace.step, event.subject, event.topic)
}

/// A relic, a status or a mutation, and the fighter who has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Belonging {
    pub owner: EntityId,
    entry: EntryId,
}

impl Belonging {
    pub fn of(world: &World, thing: EntityId) -> Option<Self> {
        let thing = world.entities.get(thing.index())?;
        let has_badge = matches!(thing.class, Class::Relic | Class::Status | Class::Mutation);
        has_badge.then_some(Self { owner: thing.owner?, entry: thing.entry })
    }

    pub fn fired(self, game: &Compiled) -> PlayEvent {
        let entry = &game[self.entry];
        PlayEvent::Fired { fighter: self.owner, entry: entry.path.to_string(), name: entry.name.clone() }
    }
}

#[derive(Debug, Default)]
pub struct UsedModifiers {
    waiting: Vec<(EventKey, Belonging, RuleId)>,
    /// Those that have been told of during the present card or move.
    told: Vec<(Belonging, RuleId)>,
}

impl UsedModifiers {
    /// Notes the modifiers that have made a difference to the amount of an event.
    pub fn note(&mut self, world: &World, trace: &Trace, event: &Event, base: Number, working: &[Working]) {
        let key = key(trace, event);
        self.waiting.retain(|(waiting, ..)| *waiting != key);
        if working.last().is_none_or(|last| last.result.floor().max(0) == base.floor().max(0)) {
            return;
        }
        let mut before = base;
        for modifier in working.iter().filter(|it| std::mem::replace(&mut before, it.result) != it.result) {
            self.waiting.extend(Belonging::of(world, modifier.holder).map(|thing| (key, thing, modifier.rule)));
        }
        self.waiting.drain(..self.waiting.len().saturating_sub(MOST_WAITING));
    }

    /// Forgets the modifiers of an event that has been cancelled.
    pub fn forget(&mut self, trace: &Trace, event: &Event) {
        self.waiting.retain(|(waiting, ..)| *waiting != key(trace, event));
    }

    /// The things to tell of, now that an event has visibly landed.
    pub fn take(&mut self, game: &Compiled, trace: &Trace, event: &Event) -> Vec<Belonging> {
        let first = self.told.len();
        for (_, thing, rule) in self.waiting.extract_if(.., |(waiting, ..)| *waiting == key(trace, event)) {
            if self.told.iter().all(|(told, _)| *told != thing) && !is_secret(game, rule) {
                self.told.push((thing, rule));
            }
        }
        self.told[first..].iter().map(|(thing, _)| *thing).collect()
    }

    /// Whether this is one of the steps that follow the use of a modifier which has been told of.
    pub fn has_told_of(&self, game: &Compiled, thing: Belonging, step: u32) -> bool {
        let is_in =
            |rule: RuleId| game.steps.get(step as usize).is_some_and(|it| it.path.starts_with(&game[rule].path));
        self.told.iter().any(|(told, rule)| *told == thing && is_in(*rule))
    }

    /// Starts afresh, between two cards or moves.
    pub fn clear(&mut self) {
        self.waiting.clear();
        self.told.clear();
    }
}

/// Whether telling of a modifier could give away a hidden variable, or what a secret move has granted.
fn is_secret(game: &Compiled, rule: RuleId) -> bool {
    let (root, path) = (Site::root(&game.document, &game.packages), &game[rule].path);
    secrets::is_kept_secret(&root, path) || root.at(path).is_some_and(|rule| secrets::may_come_from_hidden(game, &rule))
}

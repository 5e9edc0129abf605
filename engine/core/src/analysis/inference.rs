//! Works out what a node gives: the type of its things, the words for them, and the name that a step declares.

use std::sync::Arc;

use super::{Named, Origin, Site};
use crate::declare::{Among, Gives, Kinds, NameKind, Shape, ThingsType};
use crate::limits::PROGRAM_DEPTH;
use crate::number::Number;

impl Site<'_> {
    /// The type of the things that the node or name here gives, or that the step here names.
    pub fn things_type(&self) -> Option<ThingsType> {
        if let Shape::Name(_) = self.shape {
            return self.scope.named(self.json().as_str()?).map(|(_, named)| named.things);
        }
        let record = self.record()?;
        let mut things = match record.gives.as_ref()? {
            Gives::Number => return None,
            Gives::Things(things) | Gives::Result(things) => *things,
            Gives::Like(field) => self.field(field)?.things_type()?,
            Gives::This => ThingsType::one(self.scope.this),
            Gives::Item => ThingsType::one(self.scope.item?),
            Gives::EventThing => ThingsType::one(self.scope.hook?.thing()),
        };
        if let Some(size) = record.size.as_ref().and_then(|size| self.field(size)) {
            things.many &= self.json().flag("all") || size.json().as_number() != Some(Number::ONE);
        }
        Some(things)
    }

    /// The kinds of thing that the node here can give.
    pub fn kinds(&self) -> Kinds {
        let Some(record) = self.record() else { return Kinds::all() };
        let scope = &self.scope;
        let source = |field: &str| self.field(field).filter(|source| matches!(source.shape, Shape::Node(_)));
        match (record.among, &record.gives) {
            (Some(Among::Me), _) => scope.me,
            (Some(Among::Target), _) => scope.targets & Kinds::FIGHTERS,
            (Some(Among::OwnSide), _) => scope.me.side(),
            (Some(Among::Opponents), _) => scope.me.opponents(),
            (Some(Among::Heroes), _) => Kinds::HERO,
            (Some(Among::Foes), _) => Kinds::FOE,
            (_, Some(Gives::This)) => scope.holder,
            (_, Some(Gives::EventThing)) if let Some(hook) = scope.hook => hook.has.things,
            (_, Some(Gives::Like(field)))
                if self.depth < PROGRAM_DEPTH
                    && let Some(source) = source(field) =>
            {
                source.kinds()
            }
            _ => Kinds::of_class(self.things_type().unwrap_or_default().class),
        }
    }

    /// The term for one of the things here, if it is closer than that of their class.
    pub(super) fn noun(&self) -> Option<Arc<str>> {
        if let Some(name) = self.json().text("name").filter(|_| self.json().kind() == Some("named_things")) {
            return self.scope.named(name)?.1.noun.clone();
        }
        let record = self.record()?;
        if let Some(Gives::Like(field)) = &record.gives { self.field(field)?.noun() } else { record.noun.clone() }
    }

    /// The name that the step here gives to its result.
    pub(super) fn declared_name(&self) -> Option<Named> {
        let name = self.json().text("as")?;
        if self.json().flag("off") {
            return None;
        }
        let name = name.to_owned();
        let kind = match self.record()?.gives.as_ref()? {
            Gives::Number => NameKind::Number,
            Gives::Result(_) => NameKind::Result,
            _ => NameKind::Things,
        };
        let origin = if self.record()?.asks { Origin::Chosen } else { Origin::Step };
        Some(Named {
            name,
            kind,
            things: self.things_type().unwrap_or_default(),
            origin,
            section: None,
            noun: self.noun(),
        })
    }
}

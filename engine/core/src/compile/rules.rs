//! What is worked out about a rule ahead of play, so that the interpreter need not.

use crate::content::{Change, Filter, Modifier, Relation, Terms};
use crate::declare::fields::{Computed, EntryId};
use crate::effects::{Has, NumberNode};
use crate::tables::{PlainChange, Program, Rule, RuleKind, Sought};

impl Rule {
    /// Fills in `is_personal` and `plain_change`, which let the interpreter take short cuts.
    pub(super) fn precompute(&mut self, programs: &[Program], numbers: &[Box<dyn NumberNode>]) {
        let Filter { who, of, tag, only_this } = &self.filter;
        let Terms { condition, limit, while_fallen, .. } = &self.terms;
        self.is_personal =
            *who == Relation::Me && of.is_none() && tag.is_none() && !only_this && limit.is_none() && !while_fallen;
        let is_bare = condition.is_none() && limit.is_none() && programs[self.program.0 as usize].steps.is_empty();
        self.plain_change = match &self.kind {
            RuleKind::Modifier(modifier) if is_bare => PlainChange::of(modifier, numbers),
            _ => None,
        };
    }
}

impl PlainChange {
    fn of(modifier: &Modifier, numbers: &[Box<dyn NumberNode>]) -> Option<Self> {
        let none = Self { added: 0, per_stack: 0, factor: (1, 1) };
        let sign = if modifier.change == Change::Subtract { -1 } else { 1 };
        match (modifier.change, modifier.amount.0) {
            _ if modifier.in_order.is_some() => None,
            (Change::Add | Change::Subtract, Computed::Fixed(amount)) => {
                Some(Self { added: i32::try_from(amount.as_whole()?).ok()?.checked_mul(sign)?, ..none })
            }
            (Change::Add | Change::Subtract, Computed::Node(node)) => {
                numbers.get(node as usize)?.is_own_stacks().then_some(Self { per_stack: sign, ..none })
            }
            (Change::Multiply, Computed::Fixed(factor)) => {
                let (top, bottom): (i64, i64) = factor.into();
                Some(Self { factor: (top.try_into().ok()?, bottom.try_into().ok()?), ..none })
            }
            _ => None,
        }
    }
}

impl Sought {
    /// Notes the origins that a filter could recognise. The filter is written in `entry`, on an event that has these
    /// parts.
    pub(super) fn note(&mut self, filter: &Filter, entry: EntryId, has: &Has) {
        if has.has_tags_of_origin()
            && let Some(tag) = filter.tag
        {
            self.add_tag(tag.id());
        }
        if has.is_damage
            && let Some(of) = &filter.of
        {
            self.add_entry(of.0);
        }
        if filter.only_this && !has.origins.is_empty() {
            self.add_entry(entry);
        }
    }
}

//! Which keys are used up by the doors that they open.
//!
//! No field says so: a designer answers “a door is unlocked” with a step that takes an item away. The solver has to be
//! right in every run, so it takes any such rule to be in play, and the item that is lost to be the key.

use crate::analysis::Site;
use crate::declare::fields::EntryId;
use crate::document::{Path, Section};
use crate::kernel::rooms::OPENED;
use crate::tables::{Entry, Rule};

/// The items that a rule may take away when they unlock a door.
pub fn spent_keys(
    root: &Site<'_>,
    rules: &[Rule],
    entries: &[Entry],
    items: impl Iterator<Item = EntryId>,
) -> Vec<EntryId> {
    let takers: Vec<_> = rules.iter().filter(|rule| rule.hook == OPENED.key && takes_items(root, &rule.path)).collect();
    let answers = |rule: &Rule, item: EntryId| {
        rule.filter.of.as_ref().is_none_or(|of| of.0 == item)
            && rule.filter.tag.is_none_or(|tag| entries[item.0 as usize].tags.contains(&tag.id()))
    };
    items.filter(|item| takers.iter().any(|rule| answers(rule, *item))).collect()
}

/// Whether a rule, or a procedure that it runs, has a step that takes items away.
fn takes_items(root: &Site<'_>, rule: &Path) -> bool {
    let mut programs = vec![rule.clone()];
    let mut searched = 0;
    let mut is_found = false;
    while let Some(program) = programs.get(searched).and_then(|path| root.at(path)) {
        searched += 1;
        program.walk(&mut |site| {
            if site.is_left_out() {
                return false;
            }
            is_found |= site.record().is_some_and(|record| record.takes_items);
            let called = site.procedure().map(|(id, _)| Path::entry(Section::Procedures, id));
            programs.extend(called.filter(|procedure| !programs.contains(procedure)));
            true
        });
    }
    is_found
}

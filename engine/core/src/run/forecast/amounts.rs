//! What the amounts of steps would come to, read from a preview.
//!
//! A preview is one of the ways that things could go. Once it has rolled dice, picked for the player or looked at which
//! cards come next, a formula might come to something else in play, so from there on formulas have no total.

use std::collections::HashMap;

use super::Preview;
use super::losses::depends_on_draw_order;
use crate::analysis::Site;
use crate::analysis::text::{self, Foreseen};
use crate::document::Path;
use crate::effects::{Compiled, Trace, Traced};
use crate::kernel::damage;
use crate::world::{EntityId, World};

/// More hits than this are given as their least and their most.
const MOST_HITS_LISTED: usize = 6;

/// One amount of a step, and whom it is for.
type Outcome = (Option<EntityId>, i64);

fn outcome(trace: &Trace) -> Option<Outcome> {
    match &trace.what {
        Traced::Happened(event) if std::ptr::eq(event.kind, &damage::DAMAGED) => Some((event.subject, event.amount)),
        Traced::Worked { event, base, working } if !event.kind.has.is_damage => {
            Some((event.subject, working.last().map_or(*base, |last| last.result).floor().max(0)))
        }
        _ => None,
    }
}

impl Preview {
    /// The amount of each of this thing's steps, after modifiers. `world` is as it was before.
    pub(super) fn amounts(&self, game: &Compiled, world: &World, this: EntityId) -> HashMap<Path, Foreseen> {
        let first_draw = self.traces.iter().position(|trace| depends_on_draw_order(game, world, trace));
        let first_guess = [self.first_roll, self.first_pick, first_draw].into_iter().flatten().min();
        // For each step: its outcomes, what its formula has come to, and the place of its last trace.
        let mut steps = HashMap::<u32, (Vec<Outcome>, Option<i64>, usize)>::new();
        for (place, trace) in self.traces.iter().enumerate().filter(|(_, trace)| trace.this == this) {
            // An amount that no event reads through modifiers, such as a number of cards, may have been changed all the same.
            let changed = if let Traced::Amount(amount) = trace.what { Some(amount) } else { None };
            if changed.is_some() || outcome(trace).is_some() {
                let (outcomes, amount, last) = steps.entry(trace.step).or_default();
                outcomes.extend(outcome(trace));
                (*amount, *last) = (amount.or(changed), place);
            }
        }
        let root = Site::root(&game.document, &game.packages);
        let foreseen = |(step, (outcomes, amount, last)): (u32, (Vec<Outcome>, Option<i64>, usize))| {
            let path = &game.steps.get(step as usize)?.path;
            let is_guess = first_guess.is_some_and(|first| first <= last);
            if is_guess && root.at(&path.join("amount")).is_none_or(|amount| !is_certain(&amount)) {
                return None;
            }
            let is_hit = game.document.root().at(path).and_then(|step| step.kind()) == Some("damage");
            Some((path.clone(), summed_up(&outcomes, is_hit && !is_guess).or(amount.map(Foreseen::Same))?))
        };
        steps.into_iter().filter_map(foreseen).collect()
    }
}

/// Whether a number is the same whichever cards are drawn and whatever is rolled.
fn is_certain(number: &Site<'_>) -> bool {
    text::fixed_number(number).is_some()
        || match number.json().kind() {
            Some("add" | "subtract" | "multiply" | "divide" | "min" | "max") => {
                number.children().iter().all(is_certain)
            }
            kind => matches!(kind, Some("x" | "upgrades" | "floor" | "turn")),
        }
}

fn summed_up(outcomes: &[Outcome], may_be_listed: bool) -> Option<Foreseen> {
    let amounts = || outcomes.iter().map(|(_, amount)| *amount);
    let (least, most) = (amounts().min()?, amounts().max()?);
    let is_for_one = outcomes.iter().all(|(fighter, _)| *fighter == outcomes[0].0);
    Some(if least == most {
        Foreseen::Same(least)
    } else if may_be_listed && is_for_one && outcomes.len() <= MOST_HITS_LISTED {
        Foreseen::Hits(amounts().collect())
    } else {
        Foreseen::Between(least, most)
    })
}

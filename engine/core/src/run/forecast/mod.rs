//! Previews. Each plays the real rules on a throwaway copy, so it can neither lie nor change the run.
//!
//! The copy knows no more than the player does: it has other dice, and its hidden variables are as they started. What
//! it does once it has read one of those would be a guess, so a preview ends there, and the text keeps its formula.

mod amounts;
mod losses;

use std::collections::HashMap;

use super::state::State;
use super::view::{IntentKind, IntentPart, Loss, secrets};
use crate::analysis::Site;
use crate::analysis::text::{Foreseen, Live, STAND_IN_HEALTH};
use crate::choices::Choice;
use crate::content::Period;
use crate::document::Path;
use crate::effects::{Compiled, Detail, Event, Exec, ProgramRow, Prompt, Reading, Trace, Traced, Tracer};
use crate::kernel::{damage, moves, resources, statuses};
use crate::world::{EntityId, Pool, Side};

/// What can be foretold of a choice or a move.
struct Preview {
    traces: Vec<Trace>,
    /// The preview ends early, because what follows depends on a hidden variable.
    is_cut_short: bool,
    /// See [`Tracer::first_roll`].
    first_roll: Option<usize>,
    /// See [`Tracer::first_pick`].
    first_pick: Option<usize>,
}

/// Only a trace at this detail says which values are read.
fn tracer() -> Tracer {
    Tracer::new(Detail::Working)
}

impl State {
    /// This state without the action that is under way, if one is.
    fn copy_at_rest(&self) -> Self {
        Self::at_rest(self.world.clone(), self.dice.clone())
    }

    /// Uses up a copy of the state on a preview of what `this` does.
    fn preview(
        mut self,
        game: &Compiled,
        this: EntityId,
        mut trace: Tracer,
        act: impl FnOnce(&mut Exec<'_>),
    ) -> Preview {
        let previewed = &game[self.world[this].entry].path;
        self.world.variables.retain(|set| !secrets::is_hidden_variable(game, set.variable));
        // The true dice would give away what is coming.
        self.reimagine(game, 0);
        self.machine.refill_meter(game);
        let mut cx = self.exec(game, Some(&mut trace));
        cx.forecast = true;
        act(&mut cx);
        cx.settle();
        let Tracer { mut traces, first_roll, first_pick, .. } = trace;
        let searched = if secrets::has_hidden_variables(game) { &traces[..] } else { &[] };
        let first_guess = searched.iter().position(|trace| is_guess(game, trace, previewed));
        traces.truncate(first_guess.unwrap_or(usize::MAX));
        Preview { traces, is_cut_short: first_guess.is_some(), first_roll, first_pick }
    }

    fn preview_choice(&self, game: &Compiled, choice: &Choice<'_>, target: Option<EntityId>, trace: Tracer) -> Preview {
        self.copy_at_rest().preview(game, choice.this, trace, |cx| {
            let target = target.or_else(|| choice.aim.map(|_| stand_in(cx)));
            choice.ask_first(cx, target);
            cx.settle();
            choice.commit(cx, target);
        })
    }

    /// What the amounts of a card or ability would come to before it is aimed. If it takes a target, it is tried on a
    /// stand-in who has no statuses, so that only its owner's modifiers show.
    pub fn forecast_choice(&self, game: &Compiled, choice: &Choice<'_>) -> Live {
        let preview = self.preview_choice(game, choice, None, tracer());
        let amounts = preview.amounts(game, &self.world, choice.this);
        Live { amounts, is_unaimed: choice.aim.is_some(), ..Live::default() }
    }

    /// What the amounts of a choice would come to if it were taken in one of its ways, and what it would cost whom.
    pub fn forecast_way(&self, game: &Compiled, choice: &Choice<'_>, target: Option<EntityId>) -> (Live, Vec<Loss>) {
        let mut preview = self.preview_choice(game, choice, target, tracer());
        let live = Live { amounts: preview.amounts(game, &self.world, choice.this), ..Live::default() };
        if preview.may_be_fatal(game, &self.world) {
            // A fall ends some things and sets off others, so it has to be played out.
            let mut trace = tracer();
            trace.allows_deaths = true;
            preview = self.preview_choice(game, choice, target, trace);
        }
        (live, preview.losses(game, &self.world, choice))
    }

    /// What the amounts of the asking thing would come to if this option of the waiting prompt were picked.
    pub fn forecast_pick(&self, game: &Compiled, option: usize) -> Live {
        let Some(this) = self.machine.prompt.as_ref().map(|prompt| prompt.this) else { return Live::default() };
        let preview = self.clone().preview(game, this, tracer(), |cx| {
            cx.machine.answer = cx.machine.prompt.take().map(|prompt| Prompt { picked: vec![option], ..prompt }.into());
        });
        Live { amounts: preview.amounts(game, &self.world, this), ..Live::default() }
    }

    /// What an enemy's shown move would do, and what its amounts would come to.
    pub fn forecast_move(&self, game: &Compiled, fighter: EntityId) -> (Vec<IntentPart>, HashMap<Path, Foreseen>) {
        let make_move = |cx: &mut Exec<'_>| {
            cx.raise(moves::about(fighter, moves::intent(cx, fighter).map(|(_, declared)| declared)))
        };
        let preview = self.copy_at_rest().preview(game, fighter, tracer(), make_move);
        let (trace, is_cut_short) = (&preview.traces, preview.is_cut_short);
        let mut parts: Vec<(IntentPart, Option<EntityId>)> = Vec::new();
        for each in trace.iter().filter(|each| each.this == fighter) {
            let (Traced::Happened(event) | Traced::Cancelled(event)) = &each.what else { continue };
            let Some(part) = self.intent_part(game, each, event) else { continue };
            match parts
                .iter_mut()
                .find(|(known, _)| (known.kind, &known.icon, known.amount) == (part.kind, &part.icon, part.amount))
            {
                Some((known, subject)) => {
                    known.times += u32::from(part.kind == IntentKind::Attack && *subject == event.subject)
                }
                None => parts.push((part, event.subject)),
            }
        }
        let rest = is_cut_short.then(|| unknown_rest(game, trace, fighter));
        (parts.into_iter().map(|(part, _)| part).chain(rest).collect(), preview.amounts(game, &self.world, fighter))
    }

    fn intent_part(&self, game: &Compiled, trace: &Trace, event: &Event) -> Option<IntentPart> {
        let site = Site::root(&game.document, &game.packages).at(&game.steps.get(trace.step as usize)?.path)?;
        let step = site.json();
        let is_rolled = site.field("amount").is_some_and(|amount| amount.is_rolled());
        let step_icon = &game.packages.node(step.kind()?)?.icon;
        let is = |kind| std::ptr::eq(event.kind, kind);
        let is_known = |id: &EntityId| id.index() < self.world.entities.len();
        let on_own_side = event
            .subject
            .filter(is_known)
            .is_none_or(|subject| self.world.side(Some(subject)) == self.world.side(Some(trace.this)));
        let (kind, icon, amount) = if is(&damage::DAMAGED) && !on_own_side {
            (IntentKind::Attack, step_icon.as_str(), Some(event.amount))
        } else if is(&resources::GAINED) && on_own_side {
            (IntentKind::Defend, event.topic.map_or("", |resource| &game[resource].look.icon), Some(event.amount))
        } else if is(&statuses::APPLIED) {
            if on_own_side {
                (IntentKind::Help, "chevrons-up", None)
            } else {
                (IntentKind::Hinder, "chevrons-down", None)
            }
        } else if matches!(step.kind(), Some("damage" | "call")) {
            return None;
        } else {
            (if on_own_side { IntentKind::Help } else { IntentKind::Hinder }, step_icon.as_str(), None)
        };
        let amount = amount.filter(|_| !is_rolled);
        Some(IntentPart { kind, icon: if icon.is_empty() { step_icon.clone() } else { icon.into() }, amount, times: 1 })
    }
}

/// Whether this is the reading of a hidden variable on which the steps of the `previewed` entry may depend. Another
/// entry's trigger is a matter of its own, and a variable that lasts for one action starts afresh in play as well.
fn is_guess(game: &Compiled, trace: &Trace, previewed: &Path) -> bool {
    let Traced::Read(Reading::Number(node, _)) = trace.what else { return false };
    let Some(path) = game.value_paths.numbers.get(node as usize) else { return false };
    let root = Site::root(&game.document, &game.packages);
    let variable = root.at(path).and_then(|node| secrets::hidden_variable_at(game, &node));
    let is_in_trigger = || secrets::enclosing(&root, path).any(|site| site.json().kind() == Some("trigger"));
    variable.and_then(|variable| game.variable(variable)).is_some_and(|variable| variable.lasts != Period::Action)
        && (path.starts_with(previewed) || !is_in_trigger())
}

/// Stands for the rest of a move that cannot be foretold. A hit whose strength is unknown is still an attack.
fn unknown_rest(game: &Compiled, known: &[Trace], fighter: EntityId) -> IntentPart {
    let last_step = known.iter().rev().find_map(|trace| match trace.what {
        Traced::Reached(ProgramRow::Step(step)) if trace.this == fighter => game.steps.get(step as usize),
        _ => None,
    });
    let site = last_step.and_then(|step| Site::root(&game.document, &game.packages).at(&step.path));
    match game.packages.node("damage").filter(|_| site.is_some_and(|site| site.json().kind() == Some("damage"))) {
        Some(damage) => IntentPart { kind: IntentKind::Attack, icon: damage.icon.clone(), amount: None, times: 1 },
        None => IntentPart::unknown(),
    }
}

fn stand_in(cx: &mut Exec<'_>) -> EntityId {
    let fighter = cx.world.spawn_fighter(cx.game, Default::default(), Side::Enemies, None);
    cx.world.listeners.retain(|listener| listener.holder != fighter);
    if let Some(health) = cx.game.health.and_then(|health| cx.world.pool_mut(cx.game, fighter, health)) {
        *health = Pool { now: STAND_IN_HEALTH, max: STAND_IN_HEALTH, ..*health };
    }
    fighter
}

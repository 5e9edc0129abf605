//! What each fighter is sure to lose to a choice, read from its preview.
//!
//! A preview is one of the ways that things could go, so its losses count only for as long as every way goes alike:
//!
//! - A roll, the reading of a hidden variable, or a step of something secret ends the count.
//! - A draw, a look into the draw pile or a pick by the player leaves it open which cards are where. The count goes on
//!   through the choice's own plain steps, such as "Deal 6 damage", and ends at any other.

use super::{Preview, is_guess};
use crate::analysis::{Site, text};
use crate::choices::Choice;
use crate::content::Pile;
use crate::declare::{Shape, ThingClass};
use crate::document::Path;
use crate::effects::{Compiled, Event, EventKind, ProgramRow, Reading, Trace, Traced};
use crate::kernel::{damage, piles};
use crate::run::view::{Loss, secrets};
use crate::world::{EntityId, World};

impl Preview {
    /// Whether the losses of health in it could fell someone. `world` is as it was before.
    pub(super) fn may_be_fatal(&self, game: &Compiled, world: &World) -> bool {
        let is_fatal =
            |loss: &Loss| game.health.is_some_and(|health| loss.health >= world.pool(game, loss.fighter, health).now);
        add_up(world, &self.traces).iter().any(is_fatal)
    }

    /// In the order of the fighters. `world` is as it was before.
    pub(super) fn losses(&self, game: &Compiled, world: &World, choice: &Choice<'_>) -> Vec<Loss> {
        let traces = &self.traces[..self.traces.len().min(self.first_roll.unwrap_or(usize::MAX))];
        let Some(last_loss) = traces.iter().rposition(|trace| loss(trace).is_some()) else { return Vec::new() };
        let root = Site::root(&game.document, &game.packages);
        let path = |step: u32| game.steps.get(step as usize).map(|step| &step.path);
        let is_plain = |step: u32| path(step).and_then(|path| root.at(path)).is_some_and(|step| is_plain(&step));
        let is_own = |step: u32| game[choice.usable.program].steps.contains(&step);
        let has_hidden_variables = secrets::has_hidden_variables(game);

        let (mut running, mut are_cards_open) = (None, false);
        let end = traces[..=last_loss].iter().enumerate().position(|(index, trace)| {
            if !are_cards_open && (self.first_pick == Some(index) || depends_on_draw_order(game, world, trace)) {
                are_cards_open = true;
                if !running.is_some_and(is_plain) {
                    return true;
                }
            }
            match trace.what {
                Traced::Reached(ProgramRow::Step(step)) => {
                    running = Some(step);
                    are_cards_open && !(is_own(step) && is_plain(step))
                        || !is_own(step) && path(step).is_some_and(|path| secrets::is_kept_secret(&root, path))
                }
                // With the game itself as what is previewed, the triggers of every entry count.
                _ => has_hidden_variables && is_guess(game, trace, &Path::default()),
            }
        });
        add_up(world, &traces[..end.unwrap_or(traces.len())])
    }
}

fn is(event: &Event, kind: &EventKind) -> bool {
    std::ptr::eq(event.kind, kind)
}

fn loss(trace: &Trace) -> Option<Loss> {
    let Traced::Happened(event) = &trace.what else { return None };
    let health = if is(event, &damage::HEALTH_LOST) { event.amount } else { 0 };
    let absorbed = if is(event, &damage::DAMAGED) { event.absorbed } else { 0 };
    (health > 0 || absorbed > 0).then_some(Loss { fighter: event.subject?, health, absorbed })
}

/// One sum for each fighter of `world` who loses anything.
fn add_up(world: &World, traces: &[Trace]) -> Vec<Loss> {
    let losses: Vec<_> = traces.iter().filter_map(loss).collect();
    let sum = |fighter: &EntityId| {
        losses.iter().filter(|loss| loss.fighter == *fighter).copied().reduce(|sum, loss| Loss {
            health: sum.health.saturating_add(loss.health),
            absorbed: sum.absorbed.saturating_add(loss.absorbed),
            ..sum
        })
    };
    world.line.iter().filter_map(sum).collect()
}

/// Whether a card is drawn or shuffled, or some of the draw pile is picked out by where it lies.
pub(super) fn depends_on_draw_order(game: &Compiled, world: &World, trace: &Trace) -> bool {
    let is_undrawn = |card: &EntityId| world.entities.get(card.index()).is_some_and(|it| it.pile == Some(Pile::Draw));
    match &trace.what {
        Traced::Happened(event) => is(event, &piles::DRAWN) || is(event, &piles::SHUFFLED),
        Traced::Read(Reading::Things(node, things)) if things.iter().any(is_undrawn) => {
            let path = game.value_paths.things.get(*node as usize);
            let node = path.and_then(|path| Site::root(&game.document, &game.packages).at(path));
            node.is_none_or(|node| !matches!(node.json().kind(), Some("pile" | "this")))
        }
        _ => false,
    }
}

/// Whether a step does the same to fighters whichever cards are where: it has no steps inside it, its numbers are
/// printed, and it names its fighters outright.
fn is_plain(step: &Site<'_>) -> bool {
    step.children().iter().all(|field| match field.shape {
        Shape::Node(_) => {
            field.is_default()
                || text::fixed_number(field).is_some()
                || matches!(field.json().kind(), Some("chosen" | "me" | "enemies" | "allies" | "own_side" | "x"))
                || field.things_type().is_some_and(|things| things.class == ThingClass::Card)
        }
        _ => !field.shape.is_tree(),
    })
}

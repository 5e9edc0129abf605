//! Whether the move that an enemy has picked is shown, and what it would do.

use smallvec::SmallVec;

use super::{damage, moves, resources};
use crate::content::{Move, Timing};
use crate::effects::{Compiled, Env, Event, Meter, Reader, Traced, ValueKind};
use crate::number::Number;
use crate::world::{EntityId, Generator, World};

pub static SHOWN: ValueKind = ValueKind::standard(
    "intent_shown",
    "whether an intent is shown",
    "1 if the player sees an enemy's next move, and 0 if it is kept secret. Set it to hide intents, or to reveal them.",
)
.of_move();

fn is_shown_to(cx: &mut Reader<'_>, fighter: EntityId, declared: &Move) -> bool {
    cx.modified(i64::from(!declared.secret).into(), &[&SHOWN], &moves::about(fighter, Some(declared))) >= Number::ONE
}

/// Whether the player would see this move of a fighter's.
#[inline]
pub fn is_shown(game: &Compiled, world: &World, fighter: EntityId, declared: &Move) -> bool {
    if !world.listeners.may_hear(SHOWN.key) {
        return !declared.secret;
    }
    let mut meter = Meter::new(game.settings.limits.steps_per_action);
    is_shown_to(&mut Reader::new(game, world, &mut meter, Env::of(fighter, Some(fighter))), fighter, declared)
}

/// The move that a standing fighter has picked, and its place among their moves.
#[inline]
pub fn picked<'a>(game: &'a Compiled, world: &World, fighter: EntityId) -> Option<(u32, &'a Move)> {
    let index = world.fighter(fighter).filter(|fighter| !fighter.fallen)?.move_state.intent?;
    Some((index, game.enemy(world[fighter].entry)?.moves.get(index as usize)?))
}

/// Puts any of its unseen moves that an enemy could have picked in the place of the one that it has.
pub fn guess_secrets(game: &Compiled, world: &mut World, generator: &mut Generator) {
    for row in world.hero_count()..world.fighters.len() {
        let (fighter, state) = (world.fighters[row].entity, &world.fighters[row].move_state);
        let is_unseen = |declared: &Move| !is_shown(game, world, fighter, declared);
        if picked(game, world, fighter).is_some_and(|(_, declared)| is_unseen(declared))
            && let Some((all, _)) = moves::repertoire(game, world, fighter)
        {
            let all = all.filter(|(_, other)| other.timing != Timing::Called);
            let unseen = all.filter(|(index, other)| is_unseen(other) && state.may_pick(*index, other));
            let unseen: SmallVec<[u32; 8]> = unseen.map(|(index, _)| index).collect();
            let state = &mut world.fighters[row].move_state;
            state.intent = unseen.get(generator.index(unseen.len())).copied().or(state.intent);
            state.aim = None;
        }
    }
}

/// What a move would do if it were made now.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlook {
    /// The damage that it would deal to one fighter, after modifiers and before block.
    pub damage: i64,
    pub hits: i64,
    /// What it would give its own side of resources, such as block.
    pub gain: i64,
    pub helps: bool,
    pub hinders: bool,
}

/// The move that a fighter shows. `None` if it is kept secret.
pub fn shown<'a>(cx: &mut Reader<'a>, fighter: EntityId) -> Option<&'a Move> {
    let (_, declared) = picked(cx.game, cx.world, fighter)?;
    is_shown_to(cx, fighter, declared).then_some(declared)
}

/// What the move that a fighter shows would do. Its damage is that to whoever asks or, if they would not be hit, to
/// the first who would.
pub fn outlook(cx: &mut Reader<'_>, fighter: EntityId) -> Option<Outlook> {
    let declared = shown(cx, fighter)?;
    let traces = cx.rehearse(|cx| {
        let target = moves::present_aim(cx, fighter, declared);
        cx.call(declared.program, Env::action(fighter, Some(fighter), target), Vec::new());
    })?;
    let events = traces.iter().filter(|trace| trace.this == fighter).filter_map(|trace| match &trace.what {
        Traced::Happened(event) | Traced::Cancelled(event) => Some(event),
        _ => None,
    });
    let world = cx.world;
    let is_on_opponent = |event: &Event| {
        event.subject.is_some_and(|subject| {
            subject.index() < world.entities.len() && world.side(Some(subject)) != world.side(Some(fighter))
        })
    };
    let is_hit = |event: &&Event| event.kind.key == damage::DAMAGED.key && is_on_opponent(event);
    let hits: Vec<_> = events.clone().filter(is_hit).collect();
    let victim = hits.iter().find(|hit| hit.subject == cx.me()).or(hits.first()).map(|hit| hit.subject);
    let mut outlook = Outlook::default();
    for hit in hits.iter().filter(|hit| Some(hit.subject) == victim) {
        outlook.damage = outlook.damage.saturating_add(hit.amount);
        outlook.hits += 1;
    }
    let mut hitting: Vec<_> = hits.iter().map(|hit| hit.cause.step).collect();
    hitting.sort_unstable();
    for event in events.filter(|event| hitting.binary_search(&event.cause.step).is_err()) {
        match is_on_opponent(event) {
            true => outlook.hinders = true,
            false if event.kind.key == resources::GAINED.key => {
                outlook.gain = outlook.gain.saturating_add(event.amount)
            }
            false => outlook.helps = true,
        }
    }
    Some(outlook)
}

//! How fighters who act by themselves pick and make their moves.

use smallvec::SmallVec;

use super::play::likeliest_target;
use super::speech;
use super::turns::{ACTED, ACTION_END};
use crate::content::{Move, Pattern, Timing};
use crate::declare::fields::{Amount, Computed, EntryId, Ref};
use crate::declare::{Kinds, RunParts, Tracked};
use crate::effects::{Compiled, Env, Event, EventKind, Exec, Landing, Reader, Traced, ValueKind};
use crate::number::Number;
use crate::world::{EntityId, MoveState, Stream, Weight, World};

pub static MAKING_MOVE: EventKind = EventKind::new(
    "making_move",
    "make a move",
    "An enemy is about to make the move that it showed. Cancel this to stun it.",
)
.only_to(Kinds::SELF_ACTING)
.during(RunParts::BATTLE.union(RunParts::ROOM))
.tagged("move")
.only_interceptors()
.lands(make_shown_move);

#[inline(always)]
fn make_shown_move(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    let Some(fighter) = event.subject else { return Landing::Nothing };
    let Some((index, chosen)) = intent(cx, fighter) else { return Landing::Nothing };
    let target = present_aim(cx, fighter, chosen);
    if let Some(fighter) = cx.world.fighter_mut(fighter) {
        fighter.move_state.making = Some(index);
    }
    if !chosen.line.is_empty() && cx.world.fighter(fighter).is_some_and(|it| !it.move_state.has_made(index)) {
        speech::say(cx, fighter, &chosen.line);
    }
    cx.note(|| Traced::Label(chosen.name.clone()));
    cx.raise(Event { tag: chosen.tag.map(Ref::id), ..Event::new(&ACTED, fighter).by(target) });
    cx.call(chosen.program, Env::action(fighter, Some(fighter), target), Vec::new());
    cx.raise(Event::new(&ACTION_END, fighter));
    Landing::Happened
}

pub static WEIGHT: ValueKind = ValueKind::standard(
    "move_weight",
    "the odds of a move",
    "The weight of a move, as an enemy picks its next. At 0 it is not picked, even by one that goes in order.",
)
.of_move();

pub static REPEATS: ValueKind = ValueKind::standard(
    "move_repeats",
    "how often a move comes in a row",
    "The most times running that an enemy makes one move. Make it at most 1 to forbid repeating a move.",
)
.of_move();

/// So many of an enemy's last moves are remembered, and so many can be called for ahead.
pub const MOST_REMEMBERED: usize = 16;

/// The event or the reading that is about one of a fighter's moves.
#[inline]
pub fn about(fighter: EntityId, declared: Option<&Move>) -> Event {
    Event { tag: declared.and_then(|declared| declared.tag).map(Ref::id), ..Event::new(&MAKING_MOVE, fighter) }
}

/// Closes a fighter's turn, as far as their moves go.
#[inline(always)]
pub fn end_turn(cx: &mut Exec<'_>, fighter: EntityId) {
    let is_tracked = cx.world.tracks(cx.game, Tracked::MOVES);
    let Some(move_state) = cx.world.fighter_mut(fighter).map(|fighter| &mut fighter.move_state) else { return };
    if let Some(made) = move_state.making.filter(|_| is_tracked) {
        if move_state.recent.len() >= MOST_REMEMBERED {
            move_state.recent.remove(0);
        }
        move_state.recent.push(made);
    }
    move_state.end_turn();
}

impl MoveState {
    #[inline]
    fn end_turn(&mut self) {
        self.intent = None;
        self.aim = None;
        let Some(index) = self.making.take() else { return };
        self.streak = if self.last == Some(index) { self.streak.saturating_add(1) } else { 1 };
        self.last = Some(index);
        while self.used_on.len() <= index as usize {
            self.used_on.push(0);
        }
        self.used_on[index as usize] = self.turns;
    }

    fn has_made(&self, index: u32) -> bool {
        self.used_on.get(index as usize).is_some_and(|turn| *turn > 0)
    }

    /// Whether this move may be made again so soon.
    fn is_rested(&self, index: u32, declared: &Move) -> bool {
        let is_repeatable = !declared.once && declared.timing != Timing::Opening;
        if is_repeatable && declared.cooldown == 0 {
            return true;
        }
        let used_on = self.used_on.get(index as usize).copied().unwrap_or_default();
        used_on == 0 || is_repeatable && self.turns.saturating_sub(used_on) >= declared.cooldown
    }

    /// Whether its limits let this move be picked for the next turn.
    pub(super) fn may_pick(&self, index: u32, declared: &Move) -> bool {
        self.is_rested(index, declared)
            && declared.max_in_a_row.is_none_or(|most| self.last != Some(index) || self.streak < most)
    }
}

/// The moves that a fighter picks from in their present phase, by their places among all that they have, and how
/// they pick.
#[inline]
pub fn repertoire<'a>(
    game: &'a Compiled,
    world: &World,
    fighter: EntityId,
) -> Option<(impl Iterator<Item = (u32, &'a Move)> + use<'a>, Pattern)> {
    let enemy = game.enemy(world[fighter].entry)?;
    let (places, pattern) = match world.form(game, fighter) {
        Some(form) => (form.moves.clone(), form.pattern),
        None => (0..enemy.moves.len() as u32, enemy.pattern),
    };
    Some((places.clone().zip(&enemy.moves[places.start as usize..]), pattern))
}

/// The move that a fighter shows, and its place in their list.
pub fn intent<'a>(cx: &Exec<'a>, fighter: EntityId) -> Option<(u32, &'a Move)> {
    let index = cx.world.fighter(fighter)?.move_state.intent?;
    Some((index, cx.game.enemy(cx.world[fighter].entry)?.moves.get(index as usize)?))
}

/// The target of the move that a fighter shows. If the one that it showed has fallen since, it aims again.
#[inline(always)]
pub(super) fn present_aim(cx: &mut Exec<'_>, fighter: EntityId, chosen: &Move) -> Option<EntityId> {
    let aimed = cx.world.fighter(fighter).and_then(|fighter| fighter.move_state.aim);
    match aimed {
        Some(target) if !cx.world.is_fallen(target) => aimed,
        _ => aim(cx, fighter, chosen),
    }
}

#[inline(always)]
fn aim(cx: &mut Exec<'_>, fighter: EntityId, chosen: &Move) -> Option<EntityId> {
    match chosen.aim.and_then(|aim| read(cx, fighter, |reader| reader.first(aim))) {
        None => likeliest_target(cx.world, fighter),
        named => named,
    }
}

/// Reads as a fighter who is making up their mind.
#[inline(never)]
fn read<T>(cx: &mut Exec<'_>, fighter: EntityId, read: impl FnOnce(&mut Reader<'_>) -> T) -> T {
    read(&mut cx.read_as(Env::of(fighter, Some(fighter)), Stream::Moves))
}

/// The order in which moves that are not left to chance come up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Urgent,
    Opening,
    ThisCycle,
    NextCycle,
}

/// Picks a fighter's next move, unless a step has called for one.
pub fn plan(cx: &mut Exec<'_>, fighter: EntityId) {
    let row = cx.world[fighter].row as usize;
    let Some(((moves, pattern), state)) = repertoire(cx.game, cx.world, fighter).zip(cx.world.fighters.get_mut(row))
    else {
        return;
    };
    if !state.move_state.queued.is_empty() {
        let called = state.move_state.queued.remove(0);
        return show_at(cx, fighter, called);
    }
    let cursor = state.move_state.cursor;
    let is_modified = cx.world.listeners.may_hear(WEIGHT.key) || cx.world.listeners.may_hear(REPEATS.key);
    let mut best: Option<(Rank, u32, &Move)> = None;
    let mut weighted = SmallVec::<[(u32, &Move); 8]>::new();
    for (index, declared) in moves {
        let is_open = if is_modified {
            may_pick_by_rules(cx, fighter, index, declared)
        } else {
            cx.world.fighters[row].move_state.may_pick(index, declared)
        };
        if is_open && declared.condition.is_none_or(|condition| read(cx, fighter, |reader| reader.holds(condition))) {
            let rank = match (declared.timing, pattern) {
                (Timing::Called, _) => continue,
                (Timing::Urgent, _) => Rank::Urgent,
                (Timing::Opening, _) => Rank::Opening,
                (Timing::Usual, Pattern::Cycle) if index >= cursor => Rank::ThisCycle,
                (Timing::Usual, Pattern::Cycle) => Rank::NextCycle,
                (Timing::Usual, Pattern::Weighted) => {
                    weighted.push((index, declared));
                    continue;
                }
            };
            if best.is_none_or(|(best, ..)| rank < best) {
                best = Some((rank, index, declared));
            }
        }
    }
    let picked = best.map(|(_, index, declared)| (index, declared)).or_else(|| pick_by_weight(cx, fighter, &weighted));
    show(cx, fighter, picked);
    if let Some((Rank::ThisCycle | Rank::NextCycle, index, _)) = best {
        cx.world.fighters[row].move_state.cursor = index + 1;
    }
}

/// Makes this the move that a fighter shows, and aims it.
#[inline(always)]
fn show(cx: &mut Exec<'_>, fighter: EntityId, picked: Option<(u32, &Move)>) {
    let target = match picked {
        Some((_, declared)) => aim(cx, fighter, declared),
        None => None,
    };
    if let Some(fighter) = cx.world.fighter_mut(fighter) {
        fighter.move_state.intent = picked.map(|(index, _)| index);
        fighter.move_state.aim = target;
    }
}

/// Like [`show`], for the move at a place in the fighter's list.
#[inline(never)]
fn show_at(cx: &mut Exec<'_>, fighter: EntityId, index: u32) {
    let declared = cx.game.enemy(cx.world[fighter].entry).and_then(|enemy| enemy.moves.get(index as usize));
    show(cx, fighter, declared.map(|declared| (index, declared)));
}

/// Like [`MoveState::may_pick`], with the modifiers on moves.
#[inline(never)]
fn may_pick_by_rules(cx: &mut Exec<'_>, fighter: EntityId, index: u32, declared: &Move) -> bool {
    let Some(state) = cx.world.fighter(fighter).map(|fighter| &fighter.move_state) else { return false };
    let streak = if state.last == Some(index) { state.streak } else { 0 };
    let most = i64::from(declared.max_in_a_row.unwrap_or(u32::MAX));
    let about = about(fighter, Some(declared));
    state.is_rested(index, declared)
        && read(cx, fighter, |reader| {
            reader.modified(Number::ONE, &[&WEIGHT], &about) > Number::ZERO
                && i64::from(streak) < reader.modified(most.into(), &[&REPEATS], &about).floor()
        })
}

#[inline(never)]
fn pick_by_weight<'a>(cx: &mut Exec<'_>, fighter: EntityId, open: &[(u32, &'a Move)]) -> Option<(u32, &'a Move)> {
    let mut weights = SmallVec::<[Weight; 8]>::new();
    for (_, declared) in open {
        weights.push(Weight::of(match declared.weight {
            Amount(Computed::Fixed(weight)) if !cx.world.listeners.may_hear(WEIGHT.key) => weight,
            formula => read(cx, fighter, |reader| {
                let weight = reader.number(formula);
                reader.modified(weight, &[&WEIGHT], &about(fighter, Some(declared)))
            }),
        }));
    }
    cx.dice.pick_by(Stream::Moves, &weights).map(|place| open[place])
}

/// In a room a move is picked as it is made, so picking again means cutting the wait short. `false` in a battle.
fn hurry(cx: &mut Exec<'_>, fighter: EntityId) -> bool {
    let is_own_move = cx.env().own_action && cx.me() == Some(fighter);
    let Some(now) = cx.world.arena.as_ref().map(|arena| arena.tick) else { return false };
    if !is_own_move && let Some(timers) = cx.world.timers_mut(fighter) {
        timers.ready_at = timers.ready_at.min(now);
    }
    true
}

/// Gives up the move that a fighter shows. `false` if it is too late for that: whoever has made this turn's move
/// picks afresh for the next in any case.
fn withdraw(cx: &mut Exec<'_>, fighter: EntityId) -> bool {
    let shown = intent(cx, fighter);
    let pattern = repertoire(cx.game, cx.world, fighter).map(|(_, pattern)| pattern);
    let Some(state) = cx.world.fighter_mut(fighter).map(|fighter| &mut fighter.move_state) else { return false };
    // A move of the cycle that was shown but never made is still to come.
    if let Some((index, shown)) = shown
        && state.making.is_none()
        && (shown.timing, pattern) == (Timing::Usual, Some(Pattern::Cycle))
        && state.cursor == index + 1
    {
        state.cursor = index;
    }
    pattern.is_some() && state.making.is_none()
}

/// Has a fighter pick their next move again.
pub fn rethink(cx: &mut Exec<'_>, fighter: EntityId) {
    if cx.game.enemy(cx.world[fighter].entry).is_some() && !hurry(cx, fighter) && withdraw(cx, fighter) {
        plan(cx, fighter);
    }
}

/// Has a fighter make their first move with this tag, whatever its limits: as their next, or after all that is shown
/// or called for already.
pub fn call_for(cx: &mut Exec<'_>, fighter: EntityId, tag: EntryId, is_next: bool) {
    let Some((index, _)) = tagged(cx.game, cx.world, fighter, tag) else { return };
    if is_next && cx.world.arena.is_none() && withdraw(cx, fighter) {
        return show_at(cx, fighter, index);
    }
    if let Some(queued) = cx.world.fighter_mut(fighter).map(|fighter| &mut fighter.move_state.queued) {
        queued.insert(if is_next { 0 } else { queued.len() }, index);
        queued.truncate(MOST_REMEMBERED);
    }
}

/// The first move with this tag that a standing fighter has in their present phase.
pub fn tagged<'a>(game: &'a Compiled, world: &World, fighter: EntityId, tag: EntryId) -> Option<(u32, &'a Move)> {
    let (mut moves, _) = repertoire(game, world, fighter).filter(|_| !world.is_fallen(fighter))?;
    moves.find(|(_, declared)| declared.tag.map(Ref::id) == Some(tag))
}

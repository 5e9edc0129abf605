//! How fighters who act by themselves pick and make their moves.

use smallvec::SmallVec;

use super::play::likeliest_target;
use super::speech;
use super::turns::{ACTED, ACTION_END};
use crate::content::{Move, Pattern, Timing};
use crate::declare::fields::{Amount, Computed};
use crate::declare::{Kinds, RunParts};
use crate::effects::{Compiled, Env, Event, EventKind, Exec, Landing, Reader, Traced};
use crate::world::{Entity, EntityId, Generator, MoveState, Stream, Weight, World};

pub static MAKING_MOVE: EventKind = EventKind::new(
    "making_move",
    "make a move",
    "An enemy is about to make the move that it showed. Cancel this to stun it.",
)
.only_to(Kinds::SELF_ACTING)
.during(RunParts::BATTLE.union(RunParts::ROOM))
.only_interceptors()
.lands(|cx, event| {
    let Some(fighter) = event.subject else { return Landing::Nothing };
    let Some((index, chosen)) = intent(cx, fighter) else { return Landing::Nothing };
    // If its target has fallen since it showed the move, it aims again.
    let aimed = cx
        .world
        .fighter(fighter)
        .and_then(|fighter| fighter.move_state.aim)
        .filter(|target| !cx.world.is_fallen(*target));
    let target = aimed.or_else(|| aim(cx, fighter, chosen));
    if let Some(fighter) = cx.world.fighter_mut(fighter) {
        fighter.move_state.making = Some(index);
    }
    if !chosen.line.is_empty() && cx.world.fighter(fighter).is_some_and(|it| !it.move_state.has_made(index)) {
        speech::say(cx, fighter, &chosen.line);
    }
    cx.note(|| Traced::Label(chosen.name.clone()));
    cx.raise(Event::new(&ACTED, fighter).by(target));
    cx.call(chosen.program, Env::action(fighter, Some(fighter), target), Vec::new());
    cx.raise(Event::new(&ACTION_END, fighter));
    Landing::Happened
});

impl MoveState {
    #[inline]
    pub fn end_turn(&mut self) {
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

    /// Whether its limits let this move be picked for the next turn.
    fn may_pick(&self, index: u32, declared: &Move) -> bool {
        let used_on = self.used_on.get(index as usize).copied().unwrap_or_default();
        let rested = used_on == 0
            || !declared.once
                && declared.timing != Timing::Opening
                && self.turns.saturating_sub(used_on) >= declared.cooldown;
        rested && declared.max_in_a_row.is_none_or(|most| self.last != Some(index) || self.streak < most)
    }
}

/// Puts any of its secret moves that an enemy could have picked in the place of the one that it has.
pub fn guess_secrets(game: &Compiled, world: &mut World, generator: &mut Generator) {
    for fighter in &mut world.fighters {
        let move_state = &mut fighter.move_state;
        let enemy = game.enemy(world.entities[fighter.entity.index()].entry);
        let moves = enemy.map_or(&[][..], |enemy| &enemy.moves);
        if move_state.intent.and_then(|index| moves.get(index as usize)).is_some_and(|picked| picked.secret) {
            let secrets = (0..).zip(moves).filter(|(index, other)| other.secret && move_state.may_pick(*index, other));
            let secrets: SmallVec<[u32; 8]> = secrets.map(|(index, _)| index).collect();
            move_state.intent = secrets.get(generator.index(secrets.len())).copied().or(move_state.intent);
            move_state.aim = None;
        }
    }
}

/// The move that a fighter shows, and its place in their list.
pub fn intent<'a>(cx: &Exec<'a>, fighter: EntityId) -> Option<(u32, &'a Move)> {
    let index = cx.world.fighter(fighter)?.move_state.intent?;
    Some((index, cx.game.enemy(cx.world[fighter].entry)?.moves.get(index as usize)?))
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

/// Picks a fighter's next move.
pub fn plan(cx: &mut Exec<'_>, fighter: EntityId) {
    let Entity { entry, row, .. } = cx.world[fighter];
    let row = row as usize;
    let Some((enemy, cursor)) =
        cx.game.enemy(entry).zip(cx.world.fighters.get(row).map(|fighter| fighter.move_state.cursor))
    else {
        return;
    };
    let mut best: Option<(Rank, u32)> = None;
    let mut weighted = SmallVec::<[u32; 8]>::new();
    for (index, declared) in (0..).zip(&enemy.moves) {
        if cx.world.fighters[row].move_state.may_pick(index, declared)
            && declared.condition.is_none_or(|condition| read(cx, fighter, |reader| reader.holds(condition)))
        {
            let rank = match (declared.timing, enemy.pattern) {
                (Timing::Urgent, _) => Rank::Urgent,
                (Timing::Opening, _) => Rank::Opening,
                (Timing::Usual, Pattern::Cycle) if index >= cursor => Rank::ThisCycle,
                (Timing::Usual, Pattern::Cycle) => Rank::NextCycle,
                (Timing::Usual, Pattern::Weighted) => {
                    weighted.push(index);
                    continue;
                }
            };
            if best.is_none_or(|(best, _)| rank < best) {
                best = Some((rank, index));
            }
        }
    }
    let picked = best.map(|(_, index)| index).or_else(|| pick_by_weight(cx, fighter, &enemy.moves, &weighted));
    let target = picked.and_then(|index| aim(cx, fighter, &enemy.moves[index as usize]));
    let move_state = &mut cx.world.fighters[row].move_state;
    move_state.intent = picked;
    move_state.aim = target;
    if let Some((Rank::ThisCycle | Rank::NextCycle, index)) = best {
        move_state.cursor = index + 1;
    }
}

#[inline(never)]
fn pick_by_weight(cx: &mut Exec<'_>, fighter: EntityId, moves: &[Move], open: &[u32]) -> Option<u32> {
    let mut weights = SmallVec::<[Weight; 8]>::new();
    for index in open {
        weights.push(Weight::of(match moves[*index as usize].weight {
            Amount(Computed::Fixed(weight)) => weight,
            formula => read(cx, fighter, |reader| reader.number(formula)),
        }));
    }
    cx.dice.pick_by(Stream::Moves, &weights).map(|place| open[place])
}

//! How fighters who act by themselves pick and make their moves.

use smallvec::SmallVec;

use super::play::likeliest_target;
use super::prelude::*;
use super::turns::{ACTED, ACTION_END};
use crate::content::{Move, Pattern, Timing};
use crate::game::Compiled;
use crate::world::{Entity, Generator, Mind, Stream, Weight, World};

pub fn register(package: Package) -> Package {
    package.event(&MAKING_MOVE).step::<Rethink>()
}

pub static MAKING_MOVE: EventKind = EventKind::new(
    "making_move",
    "make a move",
    "An enemy is about to make the move that it showed. Cancel this to stun it.",
)
.only_to(Kinds::SELF_ACTING)
.during(RunParts::BATTLE.union(RunParts::ROOM))
.only_interceptors()
.lands(|cx, event| {
    let Some(actor) = event.subject else { return Landing::Nothing };
    let Some((index, chosen)) = intent(cx, actor) else { return Landing::Nothing };
    // If its target has fallen since it showed the move, it aims again.
    let aimed = cx.world.actor(actor).and_then(|actor| actor.mind.aim).filter(|target| !cx.world.is_fallen(*target));
    let target = aimed.or_else(|| aim(cx, actor, chosen));
    if let Some(actor) = cx.world.actor_mut(actor) {
        actor.mind.making = Some(index);
    }
    cx.note(|| Traced::Label(chosen.name.clone()));
    cx.raise(Event::new(&ACTED, actor).by(target));
    cx.call(chosen.program, Env::action(actor, Some(actor), target), Vec::new());
    cx.raise(Event::new(&ACTION_END, actor));
    Landing::Happened
});

impl Mind {
    #[inline]
    pub fn end_turn(&mut self) {
        (self.intent, self.aim) = (None, None);
        let Some(index) = self.making.take() else { return };
        self.streak = if self.last == Some(index) { self.streak.saturating_add(1) } else { 1 };
        self.last = Some(index);
        while self.used_on.len() <= index as usize {
            self.used_on.push(0);
        }
        self.used_on[index as usize] = self.turns;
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
    for actor in &mut world.actors {
        let (mind, enemy) = (&mut actor.mind, game.enemy(world.entities[actor.entity.index()].entry));
        let moves = enemy.map_or(&[][..], |enemy| &enemy.moves);
        if mind.intent.and_then(|index| moves.get(index as usize)).is_some_and(|picked| picked.secret) {
            let secrets = (0..).zip(moves).filter(|(index, other)| other.secret && mind.may_pick(*index, other));
            let secrets: SmallVec<[u32; 8]> = secrets.map(|(index, _)| index).collect();
            (mind.intent, mind.aim) = (secrets.get(generator.index(secrets.len())).copied().or(mind.intent), None);
        }
    }
}

/// The move that an actor shows, and its place in their list.
pub fn intent<'a>(cx: &Exec<'a>, actor: EntityId) -> Option<(u32, &'a Move)> {
    let index = cx.world.actor(actor)?.mind.intent?;
    Some((index, cx.game.enemy(cx.world[actor].entry)?.moves.get(index as usize)?))
}

#[inline(always)]
fn aim(cx: &mut Exec<'_>, actor: EntityId, chosen: &Move) -> Option<EntityId> {
    match chosen.aim.and_then(|aim| read(cx, actor, |reader| reader.first(aim))) {
        None => likeliest_target(cx.world, actor),
        named => named,
    }
}

/// Reads as an actor who is making up their mind.
#[inline(never)]
fn read<T>(cx: &mut Exec<'_>, actor: EntityId, read: impl FnOnce(&mut Reader<'_>) -> T) -> T {
    read(&mut cx.read_as(Env::of(actor, Some(actor)), Stream::Moves))
}

/// The order in which moves that are not left to chance come up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Urgent,
    Opening,
    ThisCycle,
    NextCycle,
}

/// Picks an actor's next move.
pub fn plan(cx: &mut Exec<'_>, actor: EntityId) {
    let Entity { entry, row, .. } = cx.world[actor];
    let row = row as usize;
    let Some((enemy, cursor)) = cx.game.enemy(entry).zip(cx.world.actors.get(row).map(|actor| actor.mind.cursor))
    else {
        return;
    };
    let mut best: Option<(Rank, u32)> = None;
    let mut weighted = SmallVec::<[u32; 8]>::new();
    for (index, declared) in (0..).zip(&enemy.moves) {
        if cx.world.actors[row].mind.may_pick(index, declared)
            && declared.condition.is_none_or(|condition| read(cx, actor, |reader| reader.holds(condition)))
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
    let picked = best.map(|(_, index)| index).or_else(|| pick_by_weight(cx, actor, &enemy.moves, &weighted));
    let target = picked.and_then(|index| aim(cx, actor, &enemy.moves[index as usize]));
    let mind = &mut cx.world.actors[row].mind;
    (mind.intent, mind.aim) = (picked, target);
    if let Some((Rank::ThisCycle | Rank::NextCycle, index)) = best {
        mind.cursor = index + 1;
    }
}

#[inline(never)]
fn pick_by_weight(cx: &mut Exec<'_>, actor: EntityId, moves: &[Move], open: &[u32]) -> Option<u32> {
    let mut weights = SmallVec::<[Weight; 8]>::new();
    for index in open {
        weights.push(Weight::of(match moves[*index as usize].weight {
            Amount(Computed::Fixed(weight)) => weight,
            formula => read(cx, actor, |reader| reader.number(formula)),
        }));
    }
    cx.dice.pick_by(Stream::Moves, &weights).map(|place| open[place])
}

/// Makes enemies pick their next move again, so that one whose condition now holds can take over. In a room, they make it at once.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Pick a new move", extend("kind" = "rethink", "category" = "Fighters", "icon" = "brain", "synonyms" = "intent phase interrupt"))]
#[schemars(extend("sentence" = "{target} {target|picks|pick} a new move"))]
struct Rethink {
    /// Who picks again.
    #[schemars(extend("acts_on" = "self_acting", "default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for Rethink {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &actor in cx.things(self.target).iter() {
            rethink(cx, actor);
        }
        Flow::Done
    }
}

fn rethink(cx: &mut Exec<'_>, actor: EntityId) {
    let Some(enemy) = cx.game.enemy(cx.world[actor].entry) else { return };
    let is_own_move = cx.env().own_action && cx.me() == Some(actor);
    if let Some(now) = cx.world.arena.as_ref().map(|arena| arena.tick) {
        // In a room a move is picked as it is made, so picking again means cutting the wait short.
        if let Some(body) = cx.world.body_mut(actor).filter(|_| !is_own_move) {
            body.ready_at = body.ready_at.min(now);
        }
        return;
    }
    let shown = intent(cx, actor);
    // Whoever has made this turn's move picks afresh for the next in any case.
    let Some(mind) = cx.world.actor_mut(actor).map(|actor| &mut actor.mind).filter(|mind| mind.making.is_none()) else {
        return;
    };
    // A move of the cycle that was shown but never made is still to come.
    if let Some((index, _)) =
        shown.filter(|(_, shown)| (shown.timing, enemy.pattern) == (Timing::Usual, Pattern::Cycle))
    {
        mind.cursor = index;
    }
    plan(cx, actor);
}

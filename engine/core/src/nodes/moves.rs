//! How fighters who act by themselves pick and make their moves.

use smallvec::SmallVec;

use super::control::weight;
use super::play::targets;
use super::prelude::*;
use super::turns::{ACTED, ACTION_END};
use crate::content::{Aim, Move, Pattern, Timing};
use crate::world::{Mind, Stream};

pub fn register(package: Package) -> Package {
    package.event(&MOVING).step::<Rethink>()
}

pub static MOVING: EventKind = EventKind::new(
    "moving",
    "make a move",
    "An enemy is about to make the move that it showed. Cancel this to stun it.",
)
.only_interceptors()
.lands(|cx, event| {
    let Some(actor) = event.subject else { return Landing::Nothing };
    let Some((index, chosen)) = intent(cx, actor) else { return Landing::Nothing };
    // If its target has fallen since it showed the move, it aims again.
    let aimed = cx.world.actor(actor).and_then(|actor| actor.mind.aim).filter(|target| !cx.world.is_fallen(*target));
    let target = aimed.or_else(|| aim(cx, actor, chosen));
    cx.note(|| Traced::Label(chosen.name.clone()));
    cx.raise(Event::new(&ACTED, actor).by(target));
    cx.call(chosen.program, Env::action(actor, Some(actor), target), Vec::new());
    cx.raise(Event::new(&ACTION_END, actor));
    if let Some(actor) = cx.world.actor_mut(actor) {
        actor.mind.remember(index);
    }
    Landing::Happened
});

impl Mind {
    fn remember(&mut self, index: u32) {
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

/// The move that an actor shows, and its place in their list.
pub fn intent<'a>(cx: &Exec<'a>, actor: EntityId) -> Option<(u32, &'a Move)> {
    let index = cx.world.actor(actor)?.mind.intent?;
    Some((index, cx.game.enemy(cx.world[actor].entry)?.moves.get(index as usize)?))
}

fn aim(cx: &mut Exec<'_>, actor: EntityId, chosen: &Move) -> Option<EntityId> {
    let named = chosen.aim.and_then(|aim| cx.read_as(Env::of(actor, Some(actor)), Stream::Moves).first(aim));
    named.or_else(|| targets(cx.world, Some(actor), Aim::Enemy).next())
}

/// Picks an actor's next move.
pub fn plan(cx: &mut Exec<'_>, actor: EntityId) {
    let Some(enemy) = cx.game.enemy(cx.world[actor].entry) else { return };
    let mut reader = cx.read_as(Env::of(actor, Some(actor)), Stream::Moves);
    let Some(mind) = reader.world.actor(actor).map(|actor| &actor.mind) else { return };
    let (mut urgent, mut opening, mut usual) = (None, None, SmallVec::<[(u32, &Move); 8]>::new());
    for (index, declared) in (0..).zip(&enemy.moves) {
        if mind.may_pick(index, declared) && declared.condition.is_none_or(|condition| reader.holds(condition)) {
            match declared.timing {
                Timing::Urgent => urgent = urgent.or(Some((index, declared))),
                Timing::Opening => opening = opening.or(Some((index, declared))),
                Timing::Usual => usual.push((index, declared)),
            }
        }
    }
    let picked = match (urgent.or(opening), enemy.pattern) {
        (Some(first), _) => Some(first),
        (None, Pattern::Cycle) => usual.iter().find(|(index, _)| *index >= mind.cursor).or(usual.first()).copied(),
        (None, Pattern::Weighted) => {
            let mut weights = SmallVec::<[i64; 8]>::new();
            usual.iter().for_each(|(_, declared)| weights.push(weight(reader.number(declared.weight))));
            cx.dice.stream(Stream::Moves).weighted(&weights).map(|place| usual[place])
        }
    };
    let target = picked.and_then(|(_, chosen)| aim(cx, actor, chosen));
    if let Some(mind) = cx.world.actor_mut(actor).map(|actor| &mut actor.mind) {
        (mind.intent, mind.aim) = (picked.map(|(index, _)| index), target);
        if let Some((index, _)) =
            picked.filter(|(_, chosen)| chosen.timing == Timing::Usual && enemy.pattern == Pattern::Cycle)
        {
            mind.cursor = index + 1;
        }
    }
}

/// Makes enemies pick their next move again, so that one whose condition now holds can take over.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Pick a new move", extend("kind" = "rethink", "category" = "Fighters", "icon" = "brain", "synonyms" = "intent phase interrupt"))]
#[schemars(extend("sentence" = "{target} {target|picks|pick} a new move"))]
struct Rethink {
    /// Who picks again.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for Rethink {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        cx.things(self.target).iter().for_each(|&actor| plan(cx, actor));
        Flow::Done
    }
}

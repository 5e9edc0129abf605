//! An enemy going from one of its phases to another.

use super::speech;
use crate::content::EnemyPhase;
use crate::declare::{Kinds, RunParts};
use crate::effects::{Env, Event, EventKind, Exec, Landing, Traced};
use crate::world::{EntityId, Phase, Stream};

pub static CHANGED: EventKind = EventKind::new(
    "phase_changed",
    "enter a new phase",
    "An enemy has gone into another of its phases. The amount is the number of that phase.",
)
.with_amount()
.only_to(Kinds::SELF_ACTING)
.during(RunParts::BATTLE.union(RunParts::ROOM))
.only_triggers()
.lands(land);

fn land(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    let game = cx.game;
    let Some(id) = event.subject else { return Landing::Nothing };
    let entry = cx.world[id].entry;
    let phase = u32::try_from(event.amount.saturating_sub(1)).unwrap_or(u32::MAX);
    // Once the heroes' turn is over, the player can no longer answer a new intent, so the one that they saw stands.
    let can_be_answered = !matches!(cx.world.progress.phase, Phase::HeroesEnd | Phase::OthersAct);
    let now = cx.world.arena.as_ref().map(|arena| arena.tick);
    let fighter = cx.world.fighter_mut(id).filter(|fighter| !fighter.fallen && fighter.move_state.phase != phase);
    let Some((fighter, form)) = fighter.zip(game[entry].forms.get(phase as usize)) else { return Landing::Nothing };
    let state = &mut fighter.move_state;
    let former = game[entry].forms.get(std::mem::replace(&mut state.phase, phase) as usize);
    state.latest_phase = state.latest_phase.max(phase);
    if former.is_none_or(|former| (&former.moves, former.pattern) != (&form.moves, form.pattern)) {
        state.cursor = form.moves.start;
        state.queued.clear();
        if can_be_answered && state.making.is_none() {
            (state.intent, state.aim) = (None, None);
        }
        if let Some((now, timers)) = now.zip(cx.world.timers_mut(id)) {
            timers.ready_at = timers.ready_at.min(now);
        }
    }
    if let Some(declared) = game.enemy(entry).and_then(|enemy| enemy.phases.get((phase as usize).checked_sub(1)?)) {
        cx.note(|| Traced::Landing(&CHANGED));
        speech::say(cx, id, &declared.line);
        cx.call(declared.program, Env::of(id, Some(id)), Vec::new());
    }
    Landing::Happened
}

/// Puts an enemy in a phase, counted from 1.
pub fn enter(cx: &mut Exec<'_>, fighter: EntityId, number: i64) {
    cx.raise_regardless(Event::new(&CHANGED, fighter).with_amount(number));
}

/// Whether some phase can still begin by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    None,
    Later,
    Begun,
}

/// Begins the first phase whose time has come, if there is one. Call it once an action has settled.
pub fn begin_due(cx: &mut Exec<'_>) -> Prospect {
    let game = cx.game;
    let mut prospect = Prospect::None;
    if !game.has_phases {
        return prospect;
    }
    for row in cx.world.hero_count()..cx.world.fighters.len() {
        let fighter = &cx.world.fighters[row];
        let Some(enemy) = game.enemy(cx.world[fighter.entity].entry).filter(|_| !fighter.fallen) else { continue };
        let (id, latest) = (fighter.entity, fighter.move_state.latest_phase);
        let later = (2..).zip(&enemy.phases).skip(latest as usize);
        for (number, phase) in later.filter(|(_, phase)| phase.at_health.is_some() || phase.condition.is_some()) {
            if is_due(cx, id, phase) {
                enter(cx, id, number);
                return Prospect::Begun;
            }
            prospect = Prospect::Later;
        }
    }
    prospect
}

fn is_due(cx: &mut Exec<'_>, fighter: EntityId, phase: &EnemyPhase) -> bool {
    let health = cx.game.health.map(|health| cx.world.pool(cx.game, fighter, health)).unwrap_or_default();
    let is_low = |percent: u32| i128::from(health.now) * 100 <= i128::from(health.max) * i128::from(percent);
    phase.at_health.is_none_or(is_low)
        && phase.condition.is_none_or(|it| cx.read_as(Env::of(fighter, Some(fighter)), Stream::Effects).holds(it))
}

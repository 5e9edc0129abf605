//! Clearing and refilling resources as a turn starts.
//!
//! A renewal takes away only what its owner has had the chance to use. What they get too early for that is noted in
//! [`Pool::early`], and is left in place: Block from a relic as the fight starts, or from an ally who acts before them.

use super::resources::{REFILL, RENEWED};
use crate::content::{Renewal, ResourceRole};
use crate::declare::fields::EntryId;
use crate::effects::{Event, Exec};
use crate::world::{EntityId, Fighter, Phase, Pool, Side, TurnStage};

/// Clears and refills a fighter's resources, as their turn starts.
#[inline(always)]
pub fn renew(cx: &mut Exec<'_>, fighter: EntityId) {
    let game = cx.game;
    if cx.goes_unnoticed(&RENEWED) && !cx.world.listeners.may_hear(REFILL.key) {
        let pools = cx.world.fighter_mut(fighter).map_or(&mut [][..], |fighter| &mut fighter.pools);
        let mut changes = 0;
        for &(resource, renewal, ceiling) in &game.renewals {
            let Some(pool) = pools.get_mut(game.resource_index(resource)) else { continue };
            let renewed = renewal.of(*pool, || pool.max.max(0)).min(ceiling);
            pool.early = 0;
            changes += usize::from(std::mem::replace(&mut pool.now, renewed) != renewed);
        }
        cx.machine.meter.spend(changes);
    } else {
        renew_by_events(cx, fighter);
    }
}

impl Renewal {
    /// What a resource comes to, given what it refills to or builds up by.
    #[inline(always)]
    fn of(self, pool: Pool, share: impl FnOnce() -> i64) -> i64 {
        match self {
            Self::Keep => pool.now,
            Self::Clear => pool.now.min(pool.early.into()).max(0),
            Self::Refill => share().saturating_add(pool.early.into()).max(0),
            Self::Add => pool.now.saturating_add(share()),
        }
    }
}

#[inline(never)]
fn renew_by_events(cx: &mut Exec<'_>, fighter: EntityId) {
    let game = cx.game;
    for &(resource, renewal, ceiling) in &game.renewals {
        let Some(pool) = cx.world.pool_mut(game, fighter, resource) else { continue };
        let before = *pool;
        pool.early = 0;
        let event = |amount| Event::new(&RENEWED, fighter).by(fighter).with_topic(resource).with_amount(amount);
        let renewed =
            renewal.of(before, || cx.modify_for(before.max.into(), &[&REFILL], || event(before.max))).min(ceiling);
        if renewed != before.now {
            cx.raise(event(renewed));
        }
        cx.use_modifiers();
    }
}

/// How a step has changed a resource.
#[derive(Clone, Copy)]
pub enum Shift {
    /// The resource has gone up by this much or, if that is negative, down.
    By(i64),
    /// The resource has been set outright.
    Set,
}

/// Notes a change to a resource, so that one which comes too early to be used outlasts the next renewal. Call it after
/// each change.
#[inline(always)]
pub fn note_shift(cx: &mut Exec<'_>, fighter: EntityId, resource: EntryId, shift: Shift) {
    if is_too_early(cx, fighter, resource) {
        keep_shift(cx, fighter, resource, shift);
    }
}

/// Whether the fighter's next renewal comes before they could use any of this resource.
#[inline(always)]
fn is_too_early(cx: &Exec<'_>, id: EntityId, resource: EntryId) -> bool {
    let Some(fighter) = cx.world.fighter(id) else { return false };
    match cx.world.progress.phase {
        Phase::Plan | Phase::HeroesStart | Phase::HeroesAct | Phase::HeroesEnd | Phase::OthersAct => {
            fighter.stage == TurnStage::Renew && fighter.side == cx.world.progress.active_side
        }
        _ => is_too_early_outside_turns(cx, fighter, resource),
    }
}

#[inline(never)]
fn is_too_early_outside_turns(cx: &Exec<'_>, fighter: &Fighter, resource: EntryId) -> bool {
    match cx.world.progress.phase {
        // Between rounds, an enemy's Block is in good time for the heroes' turn.
        Phase::Arrive
        | Phase::FightStart
        | Phase::RoundStart
        | Phase::RoundEnd
        | Phase::RoundDecay
        | Phase::RoundOver => {
            fighter.side == Side::Heroes || cx.game.resource(resource).is_some_and(|it| it.role != ResourceRole::Pool)
        }
        Phase::Arena => cx.world.timers(fighter.entity).is_some_and(|timers| timers.awaits_turn),
        _ => false,
    }
}

#[cold]
fn keep_shift(cx: &mut Exec<'_>, fighter: EntityId, resource: EntryId, shift: Shift) {
    let Some(declared) = cx.game.resource(resource) else { return };
    // In any later round, a loss comes out of what the last turn left over, and is no debt for the next.
    let is_opening = cx.world.progress.round == 0;
    let Some(pool) = cx.world.pool_mut(cx.game, fighter, resource) else { return };
    let early = match (declared.each_turn, shift) {
        (Renewal::Keep | Renewal::Add, _) => return,
        (Renewal::Clear, Shift::Set) => pool.now,
        (Renewal::Refill, Shift::Set) if is_opening => pool.now.saturating_sub(pool.max),
        (Renewal::Refill, Shift::By(change)) if is_opening => change.saturating_add(pool.early.into()),
        (Renewal::Refill, Shift::Set) => return,
        (Renewal::Refill, Shift::By(_)) if declared.capped => return,
        (Renewal::Clear | Renewal::Refill, Shift::By(change)) => change.saturating_add(pool.early.into()).max(0),
    };
    pool.early = saturated(early);
}

/// An amount as [`Pool::early`] holds it.
pub(super) fn saturated(amount: i64) -> i32 {
    amount.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

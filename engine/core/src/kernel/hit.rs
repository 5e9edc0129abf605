//! One hit of damage.
//!
//! The events in `damage` are the definition. Most hits concern no rule but plain modifiers, and for those a shortcut
//! does all the stages in one go. It is kept for its speed, which `docs/performance.md` has.

use super::damage::{
    ATTACK_DEALT, ATTACK_TAKEN, ATTACKED, DAMAGE_DEALT, DAMAGE_TAKEN, DAMAGED, HEALTH_LOST, LOSING_HEALTH,
    SHIELD_BROKEN, TARGETED, UNBLOCKED, absorb_damage,
};
use crate::declare::fields::EntryId;
use crate::effects::{Event, Exec, PlainChain};
use crate::world::{Class, EntityId};

#[derive(Clone, Copy)]
pub struct Hit {
    pub amount: i64,
    pub attack: bool,
    pub tag: Option<EntryId>,
}

impl Hit {
    #[inline(never)]
    pub fn deal(&self, cx: &mut Exec<'_>, target: EntityId) {
        if self.land_unnoticed(cx, target).is_none() {
            self.raise(cx, target);
        }
    }

    #[inline(never)]
    fn raise(&self, cx: &mut Exec<'_>, target: EntityId) {
        cx.raise(self.event(cx, target));
    }

    #[inline(always)]
    fn event(&self, cx: &Exec<'_>, target: EntityId) -> Event {
        let Self { amount, attack, tag } = *self;
        let thing = Some(cx.this()).filter(|this| cx.world[*this].class == Class::Card);
        Event { attack, thing, tag, ..cx.caused(Event::new(&TARGETED, target)).with_amount(amount) }
    }

    /// Does what the events would, for as many steps. `None`, with nothing changed, if they have to be raised.
    #[inline(always)]
    fn land_unnoticed(&self, cx: &mut Exec<'_>, target: EntityId) -> Option<()> {
        let stages = [&TARGETED, &ATTACKED, &DAMAGED, &UNBLOCKED, &LOSING_HEALTH, &HEALTH_LOST];
        if !cx.all_go_unnoticed(stages) | cx.world.listeners.may_hear(SHIELD_BROKEN.key) {
            return None;
        }
        let game = cx.game;
        let mut chain = PlainChain::new(self.amount)?;
        let about = || self.event(cx, target);
        if self.attack {
            chain.pass((game, cx.world), (&ATTACK_DEALT, cx.me()), about)?;
            chain.pass((game, cx.world), (&ATTACK_TAKEN, Some(target)), about)?;
        }
        chain.pass((game, cx.world), (&DAMAGE_DEALT, cx.me()), about)?;
        chain.pass((game, cx.world), (&DAMAGE_TAKEN, Some(target)), about)?;
        let amount = chain.amount()?;
        let health = game.resource_index(game.health?);
        let pools = &mut cx.world.fighter_mut(target).filter(|fighter| !fighter.fallen)?.pools[..];
        // Only a hit that could not be fatal even with nothing to absorb it is sure to end here.
        if amount >= pools.get(health)?.now || !cx.machine.meter.affords(chain.work + stages.len()) {
            return None;
        }
        let left = absorb_damage(game, pools, amount);
        pools[health].now -= left;
        // A hit that is absorbed whole ends before its last stages.
        const STAGES_IF_UNBLOCKED: usize = 3;
        let skipped = usize::from(!self.attack) + if left > 0 { 0 } else { STAGES_IF_UNBLOCKED };
        cx.machine.meter.spend(chain.work + stages.len() - skipped);
        Some(())
    }
}

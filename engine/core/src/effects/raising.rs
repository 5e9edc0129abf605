//! Raising an event, and the fast path: landing it on the spot for as long as no rule or observer could notice.
//!
//! As soon as one could, the event is handed to the slow path in `dispatch`.

use std::hint::cold_path;

use super::dispatch::Reached;
use super::events::Route;
use super::{Event, EventKind, Exec, Landing};

impl Exec<'_> {
    /// Makes something happen: interceptors may change or cancel it, it lands, and triggers answer it.
    #[inline(always)]
    pub fn raise(&mut self, event: Event) {
        self.send(event, Route::Whole);
    }

    /// Raises an event that goes ahead even if its source falls first.
    #[inline(always)]
    pub(crate) fn raise_regardless(&mut self, event: Event) {
        let own_action = std::mem::take(&mut self.block.env.own_action);
        self.raise(event);
        self.block.env.own_action = own_action;
    }

    /// Lets triggers answer something that has happened already.
    #[inline]
    pub fn announce(&mut self, event: Event) {
        self.send(event, Route::TriggersOnly);
    }

    /// Lets interceptors change or cancel something that this step will do itself.
    /// When the step runs [again](super::Flow::Again), [`Exec::proposal`] has what they made of it.
    pub fn propose(&mut self, event: Event) {
        self.machine.proposal = Some(event);
        self.send(event, Route::InterceptorsOnly);
    }

    /// The event last proposed, as the interceptors left it. `None` if they cancelled it.
    pub fn proposal(&mut self) -> Option<Event> {
        self.machine.proposal.take().filter(|event| !event.cancelled)
    }

    /// Lands an event here, with none of the bookkeeping, if it concerns no rule. Most do not.
    #[inline(always)]
    fn send(&mut self, mut event: Event, route: Route) {
        // The slow paths get copies, so that the fast one can keep the event in registers.
        let kind = event.kind;
        if !self.goes_unnoticed(kind) {
            cold_path();
            if kind.land.is_none() && !self.takes_slow_path {
                return self.notify(&mut { event }, route);
            }
            return self.dispatch(&mut { event }, route, None);
        }
        let (true, Some(land), Route::Whole) = (self.count_step(), kind.land, route) else { return };
        let landing = land(self, &mut event);
        if matches!(landing, Landing::Then(_) | Landing::Continues(..)) || !self.goes_unnoticed(event.kind) {
            cold_path();
            self.follow(&mut { event }, landing);
        }
    }

    /// Whether an event of this kind would only land, so that a step may as well do what it does.
    #[inline(always)]
    pub(crate) fn goes_unnoticed(&self, kind: &EventKind) -> bool {
        !(self.takes_slow_path || self.may_be_heard(kind))
    }

    /// Like [`Exec::goes_unnoticed`] for several kinds, with one branch for them all.
    #[inline(always)]
    pub(crate) fn all_go_unnoticed<const N: usize>(&self, kinds: [&EventKind; N]) -> bool {
        !kinds.into_iter().fold(self.takes_slow_path, |is_noticed, kind| is_noticed | self.may_be_heard(kind))
    }

    #[inline(always)]
    pub(super) fn may_be_heard(&self, kind: &EventKind) -> bool {
        self.world.listeners.may_hear(kind.key)
    }

    /// Takes `amount` on from the stage `now` to the stage `next`, whose landing is `land`. The landing of `now`
    /// returns the result. If no one would notice, `next` lands on the spot, so that a long chain of stages compiles to
    /// straight code.
    #[inline(always)]
    pub(crate) fn continue_inline(
        &mut self,
        event: &mut Event,
        [now, next]: [&'static EventKind; 2],
        amount: i64,
        land: fn(&mut Exec<'_>, &mut Event) -> Landing,
    ) -> Landing {
        if !self.goes_unnoticed(now) || self.may_be_heard(next) {
            cold_path();
            return Landing::Continues(next, amount);
        }
        event.kind = next;
        event.amount = amount;
        if self.count_step() { land(self, event) } else { Landing::Nothing }
    }

    /// Takes an event that has landed unheard through its later stages, for as long as they are unheard too.
    #[inline(never)]
    fn follow(&mut self, event: &mut Event, mut landing: Landing) {
        // The landing itself may have brought a listener into play, or used a modifier that counts its uses.
        while !self.may_be_heard(event.kind) && self.machine.used_modifiers.is_empty() {
            let kind = match landing {
                Landing::Then(next) => next,
                Landing::Continues(next, amount) => {
                    event.amount = amount;
                    next
                }
                Landing::Happened | Landing::Nothing => return,
            };
            event.kind = kind;
            if self.may_be_heard(kind) {
                return self.dispatch(event, Route::Whole, Some(Reached::Start));
            }
            let (true, Some(land)) = (self.count_step(), kind.land) else { return };
            landing = land(self, event);
        }
        self.dispatch(event, Route::Whole, Some(Reached::Landed(landing)));
    }

    /// Sends an event that has no landing. The rules that listen for it are mostly someone else's, so it looks for one
    /// that may answer before it does any bookkeeping.
    #[inline(never)]
    fn notify(&mut self, event: &mut Event, route: Route) {
        let kind = event.kind;
        let may_be_changed = route == Route::InterceptorsOnly
            || kind.interceptable && self.world.listeners.of(kind.interceptor_key()).next().is_some();
        if may_be_changed || self.is_recorded(kind) {
            cold_path();
            return self.dispatch(event, route, None);
        }
        if !(self.count_step() && kind.triggers) {
            return;
        }
        let game = self.game;
        let world = &*self.world;
        for listener in world.listeners.of(kind.key) {
            if game[listener.rule].may_answer(game, world, listener, event) {
                return self.queue_triggers(event, route);
            }
        }
    }
}

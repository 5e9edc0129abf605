//! The rules that are in play, indexed by the event or value that they answer.

use super::{EntityId, Grant};
use crate::declare::fields::RuleId;
use crate::game::Compiled;

/// One instance of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listener {
    pub hook: u64,
    pub rule: RuleId,
    pub holder: EntityId,
    /// That of its holder, or of its grant. With `rule`, it identifies the instance.
    pub acquired: u32,
    pub granted: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Listeners {
    /// Sorted by hook.
    all: Vec<Listener>,
    /// A bit for each hook's low byte, so that most events learn in one test that no one listens.
    filter: [u64; 4],
    /// The bits of the events whose history is kept.
    always: [u64; 4],
    /// Some modifier that counts or answers its uses has been in play.
    pub may_charge: bool,
}

impl Listeners {
    pub fn new(game: &Compiled) -> Self {
        let mut always = [0; 4];
        game.recorded.iter().for_each(|key| mark(&mut always, *key));
        Self { filter: always, always, ..Self::default() }
    }

    #[inline(always)]
    pub fn may_hear(&self, hook: u64) -> bool {
        self.filter[(hook >> 6) as usize & 3] >> (hook & 63) & 1 != 0
    }

    #[inline]
    pub fn of(&self, hook: u64) -> impl Iterator<Item = Listener> {
        let start =
            if self.may_hear(hook) { self.all.partition_point(|other| other.hook < hook) } else { self.all.len() };
        self.all[start..].iter().take_while(move |listener| listener.hook == hook).copied()
    }

    pub fn add(&mut self, game: &Compiled, rules: &[RuleId], holder: EntityId, acquired: u32, granted: bool) {
        for &rule in rules {
            let hook = game[rule].hook;
            let place = self.all.partition_point(|other| (other.hook, other.acquired) <= (hook, acquired));
            self.all.insert(place, Listener { hook, rule, holder, acquired, granted });
            mark(&mut self.filter, hook);
            self.may_charge |= game[rule].is_charged(game, granted);
        }
    }

    pub fn add_grant(&mut self, game: &Compiled, grant: &Grant, holder: EntityId) {
        self.add(game, &grant.rules, holder, grant.acquired, true);
    }

    pub fn retain(&mut self, keep: impl Fn(&Listener) -> bool) {
        self.all.retain(keep);
        self.filter = self.always;
        self.all.iter().for_each(|listener| mark(&mut self.filter, listener.hook));
    }
}

fn mark(filter: &mut [u64; 4], hook: u64) {
    filter[(hook >> 6) as usize & 3] |= 1 << (hook & 63);
}

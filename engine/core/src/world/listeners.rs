//! The rules that are in play, indexed by the event or value that they answer.

use super::{EntityId, Grant, reusing_clone};
use crate::declare::fields::RuleId;
use crate::tables::Tables;

/// One instance of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listener {
    pub rule: RuleId,
    /// The thing that has the rule.
    pub holder: EntityId,
    /// The `acquired` of its holder, or of its grant. With `rule`, it identifies the instance.
    pub acquired: u32,
    /// The rule comes from a [`Grant`], and not from the holder's entry.
    pub granted: bool,
}

/// Hooks that share a bucket slow each other down, and there are about a hundred of them.
pub const BUCKETS: usize = 512;

/// In the table of starts: no rule has a hook in this bucket.
const SILENT: u8 = 0;
/// In the table of starts, for a bucket that is heard but empty. Any place will do: it ends at the first rule not of
/// it.
const ANYWHERE: u8 = 1;
/// In the table of starts: the bucket starts further on than a byte can say.
const FAR: u8 = u8::MAX;

/// The rules in play, in buckets by the low bits of their hooks.
#[derive(Debug)]
pub struct Listeners {
    /// Each listener with its hook, sorted by bucket and then by age.
    all: Vec<(u64, Listener)>,
    /// Where each bucket starts in `all`, counting from 1. Most events learn here that no one listens.
    starts: [u8; BUCKETS],
    /// A bit for each bucket that has an event whose history is kept.
    recorded: [u64; BUCKETS / 64],
    /// A scenario is running, so the events that scenarios count are recorded too.
    pub is_in_scenario: bool,
}
reusing_clone!(Listeners { starts, recorded, is_in_scenario } lists { all });

impl Default for Listeners {
    fn default() -> Self {
        Self { all: Vec::new(), starts: [SILENT; _], recorded: [0; _], is_in_scenario: false }
    }
}

impl Listeners {
    /// The keys of the events whose history is kept.
    pub fn recorded_events<'a>(&self, game: &'a Tables) -> impl Iterator<Item = u64> + use<'a> {
        game.recorded.iter().chain(if self.is_in_scenario { &game.recorded_for_scenarios[..] } else { &[] }).copied()
    }

    /// Makes the events whose history the game keeps count as heard.
    pub fn hear_recorded(&mut self, game: &Tables) {
        self.recorded = [0; _];
        for bucket in self.recorded_events(game).map(bucket) {
            self.recorded[bucket / 64] |= 1 << (bucket % 64);
            self.starts[bucket] = self.starts[bucket].max(ANYWHERE);
        }
    }

    /// `false` if the history of this event is certainly not kept.
    #[inline(always)]
    pub fn may_record(&self, hook: u64) -> bool {
        let bucket = bucket(hook);
        self.recorded[bucket / 64] >> (bucket % 64) & 1 == 1
    }

    /// `false` if certainly no rule answers this hook, and no history is kept of it.
    #[inline(always)]
    pub fn may_hear(&self, hook: u64) -> bool {
        self.starts[bucket(hook)] != SILENT
    }

    /// The listeners of one hook, oldest first.
    #[inline(always)]
    pub fn of(&self, hook: u64) -> HookListeners<'_> {
        let start = match self.starts[bucket(hook)] {
            FAR => self.find(bucket(hook)),
            start => usize::from(start).wrapping_sub(1),
        };
        HookListeners { rest: self.all.get(start..).unwrap_or_default().iter(), hook }
    }

    #[cold]
    fn find(&self, wanted: usize) -> usize {
        self.all.partition_point(|(hook, _)| bucket(*hook) < wanted)
    }

    pub fn add(&mut self, game: &Tables, rules: &[RuleId], holder: EntityId, acquired: u32, granted: bool) {
        if rules.is_empty() {
            return;
        }
        for &rule in rules {
            let hook = game[rule].hook;
            let place = self
                .all
                .partition_point(|(other, listener)| (bucket(*other), listener.acquired) <= (bucket(hook), acquired));
            self.all.insert(place, (hook, Listener { rule, holder, acquired, granted }));
        }
        self.index();
    }

    pub fn add_grant(&mut self, game: &Tables, grant: &Grant, holder: EntityId) {
        self.add(game, &grant.rules, holder, grant.acquired, true);
    }

    pub fn retain(&mut self, keep: impl Fn(&Listener) -> bool) {
        if self.all.iter().all(|(_, listener)| keep(listener)) {
            return;
        }
        for (hook, _) in &self.all {
            self.starts[bucket(*hook)] = if self.may_record(*hook) { ANYWHERE } else { SILENT };
        }
        self.all.retain(|(_, listener)| keep(listener));
        self.index();
    }

    /// Notes where each bucket in use starts.
    fn index(&mut self) {
        for (place, (hook, _)) in self.all.iter().enumerate().rev() {
            self.starts[bucket(*hook)] = (place + 1).min(FAR.into()) as u8;
        }
    }
}

/// The listeners of one hook, oldest first.
pub struct HookListeners<'a> {
    rest: std::slice::Iter<'a, (u64, Listener)>,
    hook: u64,
}

impl<'a> Iterator for HookListeners<'a> {
    type Item = &'a Listener;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (hook, listener) = self.rest.next()?;
            if *hook == self.hook {
                return Some(listener);
            }
            if bucket(*hook ^ self.hook) != 0 {
                return None;
            }
        }
    }
}

#[inline(always)]
fn bucket(hook: u64) -> usize {
    hook as usize % BUCKETS
}

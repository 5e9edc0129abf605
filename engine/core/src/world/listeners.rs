//! The rules that are in play, indexed by the event or value that they answer.

use smallvec::SmallVec;

use super::{EntityId, Grant, reusing_clone};
use crate::declare::fields::RuleId;
use crate::game::Compiled;

/// One instance of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listener {
    pub rule: RuleId,
    pub holder: EntityId,
    /// That of its holder, or of its grant. With `rule`, it identifies the instance.
    pub acquired: u32,
    pub granted: bool,
}

/// In the table of starts: no rule has a hook in this bucket.
const SILENT: u8 = 0;
/// In the table of starts: the bucket starts further on than a byte can say.
const FAR: u8 = u8::MAX;

#[derive(Debug)]
pub struct Listeners {
    /// Each with its hook. Sorted by bucket, then by age.
    all: Vec<(u64, Listener)>,
    /// Where each bucket starts in `all`, counting from 1. Most events learn here that no one listens.
    starts: [u8; 256],
    /// The buckets of the events whose history is kept.
    recorded: SmallVec<[u8; 16]>,
}
reusing_clone!(Listeners { starts } lists { all, recorded });

impl Default for Listeners {
    fn default() -> Self {
        Self { all: Vec::new(), starts: [SILENT; 256], recorded: SmallVec::new() }
    }
}

impl Listeners {
    /// Makes the events whose history the game keeps count as heard.
    pub fn hear_recorded(&mut self, game: &Compiled) {
        self.recorded = game.recorded.iter().map(|key| bucket(*key)).collect();
        self.index();
    }

    #[inline(always)]
    pub fn may_hear(&self, hook: u64) -> bool {
        self.starts[usize::from(bucket(hook))] != SILENT
    }

    #[inline(always)]
    pub fn of(&self, hook: u64) -> impl Iterator<Item = Listener> {
        self.bucket_with(hook, u64::MAX)
    }

    /// Those of both hooks of an event, and perhaps others.
    #[inline(always)]
    pub fn near(&self, hook: u64) -> impl Iterator<Item = Listener> {
        self.bucket_with(hook, 0)
    }

    /// Those in a hook's bucket whose own hook agrees with it in these bits.
    #[inline(always)]
    fn bucket_with(&self, hook: u64, bits: u64) -> impl Iterator<Item = Listener> {
        let mut place = match self.starts[usize::from(bucket(hook))] {
            FAR => self.find(bucket(hook)),
            start => usize::from(start).wrapping_sub(1),
        };
        std::iter::from_fn(move || {
            loop {
                let &(other, listener) = self.all.get(place).filter(|(other, _)| bucket(*other) == bucket(hook))?;
                place += 1;
                if (other ^ hook) & bits == 0 {
                    return Some(listener);
                }
            }
        })
    }

    #[cold]
    fn find(&self, wanted: u8) -> usize {
        self.all.partition_point(|(hook, _)| bucket(*hook) < wanted)
    }

    pub fn add(&mut self, game: &Compiled, rules: &[RuleId], holder: EntityId, acquired: u32, granted: bool) {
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

    pub fn add_grant(&mut self, game: &Compiled, grant: &Grant, holder: EntityId) {
        self.add(game, &grant.rules, holder, grant.acquired, true);
    }

    pub fn retain(&mut self, keep: impl Fn(&Listener) -> bool) {
        self.all.retain(|(hook, listener)| {
            self.starts[usize::from(bucket(*hook))] = SILENT;
            keep(listener)
        });
        self.index();
    }

    /// Notes where each bucket in use starts.
    fn index(&mut self) {
        for &bucket in &self.recorded {
            // Any place will do, since a bucket ends at the first rule that is not of it.
            self.starts[usize::from(bucket)] = 1;
        }
        for (place, (hook, _)) in self.all.iter().enumerate().rev() {
            self.starts[usize::from(bucket(*hook))] = (place + 1).min(FAR.into()) as u8;
        }
    }
}

#[inline(always)]
fn bucket(hook: u64) -> u8 {
    hook as u8
}

//! Values that are worked out from the game in the background, and again whenever that has changed.
//!
//! A [`Derived`] caches one value under the key that it was made for, and runs at most one job at a time. Its owner
//! says what the key and the work are.

use std::task::Poll;
use std::time::Duration;

use egui::{Context, Id};

use crate::job::{Job, Portable, Progress};

/// Work that is done this soon shows in the frame that asked for it, so a small game never flickers.
const GRACE: Duration = Duration::from_millis(6);

/// A value `V`, which is current for as long as its key `K` stays the same.
pub struct Derived<K, V> {
    made: Option<(K, V)>,
    making: Option<(K, Job<V>)>,
}

impl<K, V> Default for Derived<K, V> {
    fn default() -> Self {
        Self { made: None, making: None }
    }
}

impl<K: PartialEq, V: Default + Portable> Derived<K, V> {
    /// The value for `key`, once it is there. Ask in each frame until then. `prepare` gives the work that makes it.
    pub fn get<W>(&mut self, ctx: &Context, key: K, prepare: impl FnOnce() -> W) -> Option<&V>
    where
        W: FnOnce() -> V + Portable,
    {
        self.take_result(ctx, Duration::ZERO);
        let is_current = self.made.as_ref().is_some_and(|(of, _)| *of == key);
        // The work cannot be cut short, so what is outdated is waited for, or quick edits would pile it up.
        let has_caught_up = !is_current && self.making.is_none() && {
            let work = prepare();
            self.making = Some((key, Job::start(ctx, async move |_: &Progress| Some(work()))));
            self.take_result(ctx, GRACE)
        };
        if !(is_current || has_caught_up) {
            ctx.data_mut(|data| data.insert_temp(awaited(), true));
            return None;
        }
        self.latest().map(|(_, value)| value)
    }

    /// The last value that was made, with its key. The value may be outdated.
    pub fn latest(&self) -> Option<&(K, V)> {
        self.made.as_ref()
    }

    /// Whether the work has taken long enough to be worth showing.
    pub fn is_slow(&self) -> bool {
        self.making.as_ref().is_some_and(|(_, job)| job.is_slow())
    }

    fn take_result(&mut self, ctx: &Context, patience: Duration) -> bool {
        let Some(Poll::Ready(value)) = self.making.as_ref().map(|(_, job)| job.wait(ctx, patience)) else {
            return false;
        };
        self.made = self.making.take().map(|(key, _)| (key, value.unwrap_or_default()));
        true
    }
}

fn awaited() -> Id {
    Id::unique("a derived value is awaited")
}

/// Whether some value has been asked for in vain since this was last called.
pub fn was_awaited(ctx: &Context) -> bool {
    ctx.data_mut(|data| data.remove_temp(awaited())).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn slow_work_holds_up_no_frame_and_only_the_last_key_is_made_after_it() {
        let (ctx, (release, released)) = (Context::default(), mpsc::channel::<()>());
        let (mut derived, mut started) = (Derived::<u32, u32>::default(), Vec::new());
        assert_eq!(derived.get(&ctx, 1, || move || released.recv().map_or(0, |()| 10)), None);
        let mut ask = |derived: &mut Derived<u32, u32>, key| {
            let prepare = || (started.push(key), move || key * 10).1;
            derived.get(&ctx, key, prepare).copied()
        };
        assert_eq!([2, 3].map(|key| ask(&mut derived, key)), [None; 2]);
        assert!(was_awaited(&ctx) && !was_awaited(&ctx));
        release.send(()).unwrap();
        assert_eq!(std::iter::repeat_with(|| ask(&mut derived, 3)).flatten().next(), Some(30));
        assert_eq!(ask(&mut derived, 3), Some(30));
        assert_eq!(started, [3]);
    }
}

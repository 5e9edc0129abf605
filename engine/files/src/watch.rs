//! Noticing that another program has written to a file.

use std::path::Path;
use std::time::Duration;

use notify_debouncer_mini::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer};

/// A program may write a file in several goes, so the file is read only once it has been left alone this long.
const QUIET: Duration = Duration::from_millis(200);

/// Watches a file until it is dropped. Reading the file does not count as a change.
pub struct Watch {
    _debouncer: Debouncer<RecommendedWatcher>,
}

impl Watch {
    /// `on_change` is called on another thread. `None` where the system cannot watch that folder.
    pub fn new(file: &Path, on_change: impl Fn() + Send + 'static) -> Option<Self> {
        let file = file.canonicalize().ok()?;
        let name = file.file_name()?.to_owned();
        let on_events = move |batch: DebounceEventResult| {
            let has_changed = match batch {
                // The other kind of event says that the file is still being written.
                Ok(DebouncedEventBatch::Events(events)) => events
                    .iter()
                    .any(|event| event.kind == DebouncedEventKind::Any && event.path.file_name() == Some(&name)),
                // The system has lost events, and one of them may have been about the file.
                Ok(_) => true,
                Err(_) => false,
            };
            if has_changed {
                on_change();
            }
        };
        let mut debouncer = new_debouncer(QUIET, on_events).ok()?;
        // Most programs save by renaming another file over this one, which only its folder hears of.
        debouncer.watcher().watch(file.parent()?, RecursiveMode::NonRecursive).ok()?;
        Some(Self { _debouncer: debouncer })
    }
}

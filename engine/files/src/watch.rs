//! Noticing that another program has written to a file.

use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// A program may write a file in several goes, so it is read only once it has been left alone this long.
const QUIET: Duration = Duration::from_millis(200);

/// It watches until it is dropped.
pub struct Watch {
    _watcher: RecommendedWatcher,
}

impl Watch {
    /// `on_change` is called on another thread. `None` where the system cannot watch that folder.
    pub fn new(file: &Path, on_change: impl Fn() + Send + 'static) -> Option<Self> {
        let file = file.canonicalize().ok()?;
        let (name, (sender, changes)) = (file.file_name()?.to_owned(), mpsc::channel());
        let hear = move |event: notify::Result<Event>| {
            let is_of_file = |event: Event| event.paths.iter().any(|path| path.file_name() == Some(&name));
            // Reading the file is an event too, and would set the next reading off.
            if event.is_ok_and(|event| !event.kind.is_access() && is_of_file(event)) {
                sender.send(()).ok();
            }
        };
        // Most programs save by renaming another file over it, which only its folder hears of.
        let mut watcher = notify::recommended_watcher(hear).ok()?;
        watcher.watch(file.parent()?, RecursiveMode::NonRecursive).ok()?;
        let wait = move || {
            while changes.recv().is_ok() {
                while changes.recv_timeout(QUIET).is_ok() {}
                on_change();
            }
        };
        std::thread::Builder::new().name("watch".into()).spawn(wait).ok()?;
        Some(Self { _watcher: watcher })
    }
}

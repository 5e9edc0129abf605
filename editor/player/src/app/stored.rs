//! One of the texts that a game keeps for its player, which other windows of the game read and write too.

use roguewright_files::{FileError, KeyValueStore};

pub(super) struct Stored {
    pub name: &'static str,
    /// What was there when this window last read or wrote it. `None` for no text at all.
    seen: Option<String>,
    /// The game cannot make sense of what is there, so it is moved aside before anything takes its place.
    is_unreadable: bool,
}

impl Stored {
    pub fn named(name: &'static str) -> Self {
        Self { name, seen: None, is_unreadable: false }
    }

    /// Reads it again, and returns whether it has changed since this window last read or wrote it.
    pub fn look(&mut self, locker: &KeyValueStore) -> Result<bool, FileError> {
        let text = locker.read(self.name)?;
        let has_changed = text != self.seen;
        if has_changed {
            self.seen = text;
            self.is_unreadable = false;
        }
        Ok(has_changed)
    }

    /// What `read` makes of the text that was last seen. `None` if there was none.
    pub fn parse<T, E>(&mut self, read: impl FnOnce(&str) -> Result<T, E>) -> Option<Result<T, E>> {
        let parsed = read(self.seen.as_deref()?);
        self.is_unreadable = parsed.is_err();
        Some(parsed)
    }

    /// Replaces the text, or with `None` removes it. The caller holds the locker's lock, and has just looked.
    pub fn replace(&mut self, locker: &KeyValueStore, text: Option<&str>) -> Result<(), FileError> {
        if self.is_unreadable {
            let mut names = (1..).map(|number| format!("{}.unreadable-{number}", self.name));
            let free = names.find(|name| !matches!(locker.read(name), Ok(Some(_)))).unwrap_or_default();
            locker.rename(self.name, &free)?;
            self.seen = None;
            self.is_unreadable = false;
        }
        match text {
            _ if text == self.seen.as_deref() => {}
            Some(text) => locker.write(self.name, text)?,
            None => locker.remove(self.name)?,
        }
        self.seen = text.map(str::to_owned);
        Ok(())
    }
}

//! One of the texts that a game keeps for its player, which other windows of the game read and write too.

use roguewright_files::{FileError, KeyValueStore};

pub(super) struct StoredFile {
    pub name: String,
    /// What was there when this window last read or wrote it. `None` for no text at all.
    seen: Option<String>,
    /// The game cannot make sense of what is there, so it is moved aside before anything takes its place.
    is_unreadable: bool,
}

impl StoredFile {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), seen: None, is_unreadable: false }
    }

    /// Reads the file again, and returns whether it has changed since this window last read or wrote it.
    pub fn reload(&mut self, store: &KeyValueStore) -> Result<bool, FileError> {
        let text = store.read(&self.name)?;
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

    /// Replaces the text, or with `None` removes it. The caller holds the store's lock, and has just reloaded the file.
    pub fn replace(&mut self, store: &KeyValueStore, text: Option<&str>) -> Result<(), FileError> {
        if self.is_unreadable {
            let mut names = (1..).map(|number| format!("{}.unreadable-{number}", self.name));
            let free = names.find(|name| !matches!(store.read(name), Ok(Some(_)))).unwrap_or_default();
            store.rename(&self.name, &free)?;
            self.seen = None;
            self.is_unreadable = false;
        }
        match text {
            _ if text == self.seen.as_deref() => {}
            Some(text) => store.write(&self.name, text)?,
            None => store.remove(&self.name)?,
        }
        self.seen = text.map(str::to_owned);
        Ok(())
    }
}

//! Named texts that a program keeps for itself: files in a folder, or entries in a browser's storage.

use std::io;
use std::path::{Path, PathBuf};

use crate::FileError;

#[derive(Clone, Debug)]
pub struct Locker {
    place: PathBuf,
}

impl Locker {
    pub fn at(place: &Path) -> Self {
        Self { place: place.into() }
    }

    /// `None` if there is no such text.
    pub fn read(&self, name: &str) -> Result<Option<String>, FileError> {
        let path = self.place.join(name);
        match store::read(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            text => text.map(Some).map_err(|cause| FileError::Read { path, cause }),
        }
    }

    pub fn write(&self, name: &str, text: &str) -> Result<(), FileError> {
        store::write(&self.place.join(name), text)
    }

    pub fn remove(&self, name: &str) {
        store::remove(&self.place.join(name));
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod store {
    use super::{FileError, Path};
    pub use crate::read_text as read;

    pub fn write(path: &Path, text: &str) -> Result<(), FileError> {
        crate::write::save_below(path, text.as_bytes())
    }

    pub fn remove(path: &Path) {
        std::fs::remove_file(path).ok();
    }
}

#[cfg(target_arch = "wasm32")]
mod store {
    use super::{FileError, Locker, Path, io};

    fn storage() -> io::Result<web_sys::Storage> {
        let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
        storage.ok_or_else(|| io::Error::other("the browser allows this page no storage"))
    }

    pub fn read(path: &Path) -> io::Result<String> {
        storage()?.get_item(&path.to_string_lossy()).ok().flatten().ok_or(io::ErrorKind::NotFound.into())
    }

    pub fn write(path: &Path, text: &str) -> Result<(), FileError> {
        let full = |_| io::Error::new(io::ErrorKind::StorageFull, "the browser's storage is full");
        let written = storage().and_then(|storage| storage.set_item(&path.to_string_lossy(), text).map_err(full));
        written.map_err(|cause| FileError::Write { path: path.into(), cause })
    }

    pub fn remove(path: &Path) {
        storage().map(|storage| storage.remove_item(&path.to_string_lossy())).ok();
    }

    impl Locker {
        /// In order.
        pub(crate) fn names(&self) -> Vec<String> {
            let Ok(storage) = storage() else { return Vec::new() };
            let keys = (0..storage.length().unwrap_or_default()).filter_map(|index| storage.key(index).ok()?);
            let name = |key: String| Some(Path::new(&key).strip_prefix(&self.place).ok()?.to_str()?.to_owned());
            let mut names: Vec<_> = keys.filter_map(name).collect();
            names.sort();
            names
        }
    }
}

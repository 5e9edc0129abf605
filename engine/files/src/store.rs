//! Named texts that a program keeps for itself: files in a folder, or entries in a browser's storage.

use std::io;
use std::path::{Path, PathBuf};

use crate::error::FileError;
use crate::lock::FolderLock;

#[derive(Clone, Debug)]
pub struct KeyValueStore {
    place: PathBuf,
}

impl KeyValueStore {
    pub fn at(place: &Path) -> Self {
        Self { place: place.into() }
    }

    /// `None` if there is no such text.
    pub fn read(&self, name: &str) -> Result<Option<String>, FileError> {
        let path = self.place.join(name);
        match platform::read(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            text => text.map(Some).map_err(|cause| FileError::Read { path, cause }),
        }
    }

    /// The text is JSON. One that could not be read again is refused, so that it does not take the place of a good one.
    pub fn write(&self, name: &str, text: &str) -> Result<(), FileError> {
        let path = self.place.join(name);
        crate::write::check_readable(&path, text)?;
        platform::write(&path, text)
    }

    /// Removing a text that is not there is no error.
    pub fn remove(&self, name: &str) -> Result<(), FileError> {
        let path = self.place.join(name);
        match platform::remove(&path) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(FileError::Write { path, cause }),
            _ => Ok(()),
        }
    }

    pub fn rename(&self, name: &str, new_name: &str) -> Result<(), FileError> {
        let path = self.place.join(name);
        let new_path = self.place.join(new_name);
        platform::rename(&path, &new_path).map_err(|cause| FileError::Write { path, cause })
    }

    /// Keeps other windows from writing here until what is returned has been dropped. A browser's storage has no lock,
    /// but there only the tab that the player is using has anything to write.
    pub fn lock(&self) -> Result<impl Sized + use<>, FileError> {
        let held = crate::disk::make_folder(&self.place).and_then(|()| FolderLock::beside(&self.place.join("any")));
        held.map_err(|cause| FileError::Write { path: self.place.clone(), cause })
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod platform {
    pub use std::fs::{remove_file as remove, rename};

    use roguewright_engine::internal::limits::DOCUMENT_BYTES;

    use super::{FileError, Path, io};

    /// A byte that is not text is damage like any other, which whoever parses the text will find.
    pub fn read(path: &Path) -> io::Result<String> {
        let bytes = crate::disk::read(path, DOCUMENT_BYTES + 1)?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    pub fn write(path: &Path, text: &str) -> Result<(), FileError> {
        crate::write::save_below(path, text.as_bytes())
    }
}

#[cfg(target_arch = "wasm32")]
mod platform {
    use super::{FileError, Path, io};

    fn storage() -> io::Result<web_sys::Storage> {
        let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
        storage
            .ok_or_else(|| io::Error::new(io::ErrorKind::PermissionDenied, "the browser allows this page no storage"))
    }

    pub fn read(path: &Path) -> io::Result<String> {
        storage()?.get_item(&path.to_string_lossy()).ok().flatten().ok_or(io::ErrorKind::NotFound.into())
    }

    fn set(path: &Path, text: &str) -> io::Result<()> {
        let full = |_| io::Error::new(io::ErrorKind::StorageFull, "the browser's storage is full");
        storage()?.set_item(&path.to_string_lossy(), text).map_err(full)
    }

    pub fn write(path: &Path, text: &str) -> Result<(), FileError> {
        set(path, text).map_err(|cause| FileError::Write { path: path.into(), cause })
    }

    pub fn remove(path: &Path) -> io::Result<()> {
        storage()?.remove_item(&path.to_string_lossy()).map_err(|_| io::Error::other("the browser refuses"))
    }

    pub fn rename(path: &Path, new_path: &Path) -> io::Result<()> {
        set(new_path, &read(path)?)?;
        remove(path)
    }
}

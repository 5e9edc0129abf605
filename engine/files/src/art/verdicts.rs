//! Remembering whether each file decodes, so that it is decoded once for each change to it and not for each edit.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use roguewright_engine::internal::declare::ArtKind;

use super::formats;
use crate::picture::Size;

/// Tells one content of a file from the next without reading it.
#[derive(Clone, Debug)]
pub enum Version {
    /// A file's place, its length, and when it was written.
    Stored(PathBuf, (u64, Option<SystemTime>)),
    Held(Arc<[u8]>),
}

impl Version {
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Stored(file, stamp), Self::Stored(other, other_stamp)) => (file, stamp) == (other, other_stamp),
            (Self::Held(bytes), Self::Held(other)) => Arc::ptr_eq(bytes, other),
            _ => false,
        }
    }
}

/// The size of a picture, or why a file does not decode.
type Verdict = Result<Option<Size>, String>;

/// The latest verdict for each path. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Verdicts(Arc<Mutex<HashMap<String, (Version, Verdict)>>>);

impl Verdicts {
    /// Remembers that a version has been decoded elsewhere.
    pub fn note(&self, path: &str, version: Version, size: Option<Size>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into(), (version, Ok(size)));
    }

    /// Calls `read` and decodes only if this version has no verdict yet. A failure to read is not remembered.
    pub fn of(
        &self,
        path: &str,
        version: Version,
        read: impl FnOnce() -> io::Result<Arc<[u8]>>,
    ) -> io::Result<Option<Size>> {
        let kind = ArtKind::of_path(path).ok_or(io::ErrorKind::NotFound)?;
        let all = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = all().get(path).filter(|(known, _)| known.is(&version)).map(|(_, verdict)| verdict.clone());
        if let Some(verdict) = known {
            return verdict.map_err(io::Error::other);
        }
        let verdict = formats::verify(kind, &read()?).map_err(|cause| cause.to_string());
        all().insert(path.into(), (version, verdict.clone()));
        verdict.map_err(io::Error::other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_read_once_for_each_version() {
        let (verdicts, mut reads) = (Verdicts::default(), 0);
        for length in [5, 5, 5, 6, 6] {
            let read = || {
                reads += 1;
                Ok(b"hello"[..].into())
            };
            assert!(verdicts.clone().of("a.png", Version::Stored("a.png".into(), (length, None)), read).is_err());
        }
        assert_eq!(reads, 2);
    }
}

//! Taking turns with other Roguewright processes, so that none writes between another's look at a file and its write.
//!
//! A save renames a new file over the old one, so a lock on the file itself would go with it. The lock is on an empty
//! file in the same folder, which is there only while someone holds it. The system frees it if the holder dies.

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::FolderLock;

/// A page has its files to itself.
#[cfg(target_arch = "wasm32")]
pub struct FolderLock;

#[cfg(target_arch = "wasm32")]
impl FolderLock {
    pub fn beside(_: &std::path::Path) -> std::io::Result<Self> {
        Ok(Self)
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod desktop {
    use std::fs::{self, File, TryLockError};
    use std::io;
    use std::path::{Path, PathBuf};
    use std::time::{Duration, Instant};

    use same_file::Handle;

    const NAME: &str = ".roguewright-lock";
    /// Far longer than the largest game takes to write.
    const PATIENCE: Duration = Duration::from_secs(30);
    const PAUSE: Duration = Duration::from_millis(5);

    /// The lock is held until this is dropped. A thread that holds one must not ask for another in the same folder.
    pub struct FolderLock {
        path: PathBuf,
        _held: Handle,
    }

    impl FolderLock {
        /// Waits for its turn in the folder that really holds `file`, which need not exist yet.
        pub fn beside(file: &Path) -> io::Result<Self> {
            let path = file.canonicalize().unwrap_or_else(|_| file.into()).with_file_name(NAME);
            let start = Instant::now();
            while start.elapsed() < PATIENCE {
                if let Some(held) = try_to_take(&path)? {
                    return Ok(Self { path, _held: held });
                }
                std::thread::sleep(PAUSE);
            }
            Err(io::Error::new(io::ErrorKind::TimedOut, "another Roguewright is still writing in its folder"))
        }
    }

    /// `None` if it is someone else's turn.
    fn try_to_take(path: &Path) -> io::Result<Option<Handle>> {
        let file = match File::options().read(true).write(true).create(true).truncate(false).open(path) {
            // Windows denies access to a file in the moment of its removal.
            Err(_) if cfg!(windows) && path.try_exists().is_err() => return Ok(None),
            opened => opened?,
        };
        // Any other error is that of a file system without locks, on which games must still be saved.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Ok(None);
        }
        // The last holder may have removed the file since it was opened, and a lock on that one keeps no one out.
        let held = Handle::from_file(file)?;
        Ok(Handle::from_path(path).is_ok_and(|present| present == held).then_some(held))
    }

    impl Drop for FolderLock {
        fn drop(&mut self) {
            // This comes before the handle closes, and so while the lock is still held.
            fs::remove_file(&self.path).ok();
        }
    }
}

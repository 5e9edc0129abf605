//! Drafts on a desktop. Each is a folder with a file for each part, and its claim is a lock on one more file there.
//!
//! The store's functions are `async` only because a browser's have to be.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::keeper::{Order, Writer};
use super::parts::{GAME, Parts};
use crate::disk;

const LOCK: &str = "lock";
/// Edits that come this soon after a write go into the next one together.
const REST: Duration = Duration::from_millis(400);

#[derive(Debug)]
pub struct Claim {
    _lock: File,
}

pub struct Store {
    home: PathBuf,
}

impl Store {
    pub fn at(home: &Path) -> Self {
        Self { home: home.into() }
    }

    /// The draft that was written last comes last.
    pub async fn names(&self) -> Vec<String> {
        let dated = |folder: fs::DirEntry| {
            let written = folder.path().join(GAME).metadata().and_then(|game| game.modified()).ok()?;
            Some((written, folder.file_name().into_string().ok()?))
        };
        let mut names: Vec<_> = self.home.read_dir().into_iter().flatten().flatten().filter_map(dated).collect();
        names.sort();
        names.into_iter().map(|(_, name)| name).collect()
    }

    pub async fn create(&self, name: &str) -> io::Result<Claim> {
        fs::create_dir_all(self.home.join(name))?;
        self.claim(name).await
    }

    /// Claiming fails while another studio has the draft.
    pub async fn claim(&self, name: &str) -> io::Result<Claim> {
        let lock = File::options().create(true).append(true).read(true).open(self.home.join(name).join(LOCK))?;
        lock.try_lock()?;
        Ok(Claim { _lock: lock })
    }

    pub async fn read(&self, name: &str, part: &str) -> Option<Arc<[u8]>> {
        let file = Some(self.home.join(name).join(part)).filter(|file| disk::is_ordinary(file))?;
        fs::read(file).ok().map(Arc::from)
    }

    /// The game is written last, so that it never names art that is not there yet.
    pub async fn write(&mut self, name: &str, parts: &Parts) -> io::Result<()> {
        let others = parts.iter().filter(|(part, _)| *part != GAME);
        for (part, bytes) in others.chain(parts.get_key_value(GAME)) {
            let file = self.home.join(name).join(part);
            if let Some(folder) = file.parent() {
                fs::create_dir_all(folder)?;
            }
            disk::write(&file, bytes, &|_| Ok(()))?;
        }
        Ok(())
    }

    pub async fn remove(&mut self, name: &str, claim: Claim) {
        let folder = self.home.join(name);
        // Without its game it is no draft, so the lock can go. Some systems do not remove a file that is open.
        fs::remove_file(folder.join(GAME)).ok();
        drop(claim);
        fs::remove_dir_all(folder).ok();
    }
}

/// Passes orders to a writer on a thread of its own.
pub struct Queue {
    orders: Option<Sender<Order>>,
    thread: Option<JoinHandle<()>>,
}

impl Queue {
    pub fn start(mut writer: Writer) -> io::Result<Self> {
        let (orders, waiting) = mpsc::channel();
        let work = move || {
            while let Ok(first) = waiting.recv() {
                pollster::block_on(writer.carry_out([first].into_iter().chain(waiting.try_iter()).collect()));
                thread::sleep(REST);
            }
        };
        Ok(Self { orders: Some(orders), thread: Some(thread::Builder::new().name("drafts".into()).spawn(work)?) })
    }

    pub fn push(&self, order: Order) {
        if let Some(orders) = &self.orders {
            orders.send(order).ok();
        }
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        self.orders = None;
        self.thread.take().map(JoinHandle::join);
    }
}

//! Keeping one studio's drafts. The studio gives orders, and a [`Writer`] carries them out in the background, in the
//! order in which they were given.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use roguewright_engine::Packages;

use super::parts::{self, Parts};
use super::platform::{Claim, Queue, Store};
use super::{Draft, LastSave};

/// The place of one draft in the store, which is ours until this is dropped.
#[derive(Debug)]
pub(super) struct Slot {
    name: String,
    claim: Claim,
    /// What the store has of it. Only parts that differ from these are written.
    stored: Parts,
}

/// A draft that no other running studio has. It stays in the store until it is discarded.
#[derive(Debug)]
pub struct LeftDraft {
    pub draft: Draft,
    slot: Slot,
}

impl LeftDraft {
    /// The latest comes last. One that cannot be read is left where it is.
    pub async fn all_in(home: &Path, packages: &Packages) -> Vec<Self> {
        Self::all_of(&Store::at(home), packages).await
    }

    async fn all_of(store: &Store, packages: &Packages) -> Vec<Self> {
        let mut drafts = Vec::new();
        for name in store.names().await {
            if let Ok(claim) = store.claim(&name).await
                && let Some((draft, stored)) = parts::read(store, &name, packages).await
            {
                drafts.push(Self { draft, slot: Slot { name, claim, stored } });
            }
        }
        drafts
    }
}

pub(super) enum Order {
    Keep(Draft),
    Forget,
    Leave,
    TakeOver(Slot),
    Discard(Slot),
    ConfirmDownload(Draft),
}

/// Keeps the draft of the game that is open. On a desktop, dropping it waits for the last write.
pub struct DraftKeeper {
    queue: Queue,
    outcomes: Receiver<io::Result<()>>,
}

impl DraftKeeper {
    /// `wake` is called whenever there is [news](Self::news).
    pub fn new(home: &Path, packages: Packages, wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        let (report, outcomes) = mpsc::channel();
        let store = Store::at(home);
        let writer = Writer { store, packages, slot: None, is_failing: false, report, wake: Box::new(wake) };
        Ok(Self { queue: Queue::start(writer)?, outcomes })
    }

    /// Writes the open game's draft.
    pub fn keep(&self, draft: Draft) {
        self.queue.push(Order::Keep(draft));
    }

    /// Removes the open game's draft.
    pub fn forget(&self) {
        self.queue.push(Order::Forget);
    }

    /// Leaves the open game's draft in the store, for a later start to offer. The next that is kept is another.
    pub fn leave(&self) {
        self.queue.push(Order::Leave);
    }

    /// Makes this the open game's draft.
    pub fn take_over(&self, left: LeftDraft) {
        self.queue.push(Order::TakeOver(left.slot));
    }

    pub fn discard(&self, left: LeftDraft) {
        self.queue.push(Order::Discard(left.slot));
    }

    /// `opened` has been read from a file. A draft of a download that holds the same game and art is needed no more.
    pub fn confirm_download(&self, opened: Draft) {
        self.queue.push(Order::ConfirmDownload(opened));
    }

    /// An error when writing has begun to fail, and `Ok` when it works again. Each is told once.
    pub fn news(&self) -> Option<io::Result<()>> {
        self.outcomes.try_iter().last()
    }
}

pub(super) struct Writer {
    store: Store,
    packages: Packages,
    /// The open game's slot, once the game has a draft.
    slot: Option<Slot>,
    is_failing: bool,
    report: Sender<io::Result<()>>,
    wake: Box<dyn Fn() + Send>,
}

impl Writer {
    pub async fn carry_out(&mut self, orders: Vec<Order>) {
        let mut orders = orders.into_iter().peekable();
        while let Some(order) = orders.next() {
            match order {
                Order::Keep(_) if matches!(orders.peek(), Some(Order::Keep(_) | Order::Forget)) => {}
                Order::Keep(draft) => {
                    let outcome = self.write(&draft).await;
                    self.tell(outcome);
                }
                Order::Forget => {
                    if let Some(slot) = self.slot.take() {
                        self.remove(slot).await;
                    }
                }
                Order::Leave => self.slot = None,
                Order::TakeOver(slot) => self.slot = Some(slot),
                Order::Discard(slot) => self.remove(slot).await,
                Order::ConfirmDownload(opened) => self.remove_copies_of(&opened).await,
            }
        }
    }

    async fn write(&mut self, draft: &Draft) -> io::Result<()> {
        let slot = match &mut self.slot {
            Some(slot) => slot,
            none => {
                let name = format!("{:016x}", crate::random::fresh_number());
                let claim = self.store.create(&name).await?;
                none.insert(Slot { name, claim, stored: Parts::new() })
            }
        };
        // Should the write fail, nothing is known of what the store has, and the next one writes everything.
        let mut stored = std::mem::take(&mut slot.stored);
        let mut changed = parts::of(draft, &self.packages);
        changed.retain(|part, bytes| !stored.get(part).is_some_and(|old| Arc::ptr_eq(old, bytes) || old == bytes));
        self.store.write(&slot.name, &changed).await?;
        stored.extend(changed);
        slot.stored = stored;
        Ok(())
    }

    fn tell(&mut self, outcome: io::Result<()>) {
        if outcome.is_err() != self.is_failing {
            self.is_failing = outcome.is_err();
            self.report.send(outcome).ok();
            (self.wake)();
        }
    }

    async fn remove(&mut self, slot: Slot) {
        self.store.remove(&slot.name, slot.claim).await;
    }

    async fn remove_copies_of(&mut self, opened: &Draft) {
        let art_of = |draft: &Draft, packages: &Packages| draft.art.gather(&draft.document, packages);
        for LeftDraft { draft, slot } in LeftDraft::all_of(&self.store, &self.packages).await {
            if matches!(draft.last_save, LastSave::Downloaded(_))
                && draft.document.root().is_identical(opened.document.root())
                && art_of(&draft, &self.packages) == art_of(opened, &self.packages)
            {
                self.remove(slot).await;
            }
        }
    }
}

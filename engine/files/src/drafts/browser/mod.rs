//! Drafts in a browser. They are kept in IndexedDB, which takes bytes and has room for a game's art.
//!
//! The database has two tables: the bytes of each part under `DRAFT/PART`, and the time of each draft's last write
//! under its name. A write is one transaction, so a draft is always whole.

mod claims;
mod release_1;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

pub use claims::Claim;
use idb::builder::ObjectStoreBuilder;
use idb::{Database, KeyRange, Transaction, TransactionMode};
use js_sys::{Date, Uint8Array};
use wasm_bindgen::JsValue;

use super::keeper::{Order, Writer};
use super::parts::Parts;

const PARTS: &str = "parts";
const TIMES: &str = "times";
const LAYOUT_VERSION: u32 = 1;

pub struct Store {
    /// The name of the database.
    home: String,
    /// The database is opened when it is first needed, and again after a write has failed.
    database: RefCell<Option<Database>>,
}

impl Store {
    pub fn at(home: &Path) -> Self {
        Self { home: home.display().to_string(), database: RefCell::default() }
    }

    /// What tells this draft from all else that a site stores or locks.
    fn full_name(&self, name: &str) -> String {
        format!("{}/{name}", self.home)
    }

    async fn begin(&self, mode: TransactionMode) -> Result<Transaction, idb::Error> {
        let database = match self.database.take() {
            Some(database) => database,
            None => {
                let builder = Database::builder(&self.home).version(LAYOUT_VERSION);
                let builder = builder.add_object_store(ObjectStoreBuilder::new(PARTS));
                builder.add_object_store(ObjectStoreBuilder::new(TIMES)).build().await?
            }
        };
        let transaction = database.transaction(&[PARTS, TIMES], mode)?;
        self.database.replace(Some(database));
        Ok(transaction)
    }

    /// The draft that was written last comes last.
    pub async fn names(&self) -> Vec<String> {
        let mut times = release_1::times(&self.home);
        times.extend(self.times().await.unwrap_or_default());
        let mut names: Vec<_> = times.into_iter().collect();
        names.sort_by(|(_, a), (_, b)| a.total_cmp(b));
        names.into_iter().map(|(name, _)| name).collect()
    }

    /// The time of each draft's last write, in milliseconds since 1970.
    async fn times(&self) -> Result<BTreeMap<String, f64>, idb::Error> {
        let table = self.begin(TransactionMode::ReadOnly).await?.object_store(TIMES)?;
        let names = table.get_all_keys(None, None)?.into_future();
        let times = table.get_all(None, None)?.into_future();
        let pairs = names.await?.into_iter().zip(times.await?);
        Ok(pairs.filter_map(|(name, time)| name.as_string().zip(time.as_f64())).collect())
    }

    pub async fn create(&self, name: &str) -> io::Result<Claim> {
        Claim::of_new(&self.full_name(name)).await
    }

    /// Claiming fails while another page has the draft.
    pub async fn claim(&self, name: &str) -> io::Result<Claim> {
        Claim::of_existing(&self.full_name(name)).await
    }

    pub async fn read(&self, name: &str, part: &str) -> Option<Arc<[u8]>> {
        let stored = async {
            let table = self.begin(TransactionMode::ReadOnly).await?.object_store(PARTS)?;
            table.get(key(name, part))?.await
        };
        match stored.await {
            Ok(Some(bytes)) => Some(Uint8Array::new(&bytes).to_vec().into()),
            _ => release_1::read(&self.full_name(name), part),
        }
    }

    /// A draft of release 1 moves into the database with its first write.
    pub async fn write(&mut self, name: &str, parts: &Parts) -> io::Result<()> {
        let mut all = release_1::parts(&self.full_name(name));
        all.extend(parts.clone());
        let transaction = self.begin(TransactionMode::ReadWrite).await;
        let transaction = transaction.map_err(|_| io::Error::other("the browser allows this page no storage"))?;
        if !matches!(put(transaction, name, &all).await, Ok(true)) {
            self.database.take();
            return Err(io::Error::new(io::ErrorKind::StorageFull, "the browser's storage is full"));
        }
        release_1::remove(&self.full_name(name));
        Ok(())
    }

    pub async fn remove(&mut self, name: &str, _claim: Claim) {
        release_1::remove(&self.full_name(name));
        let removal = async {
            let transaction = self.begin(TransactionMode::ReadWrite).await?;
            let all_parts = KeyRange::bound(&key(name, ""), &key(name, "\u{ffff}"), None, None)?;
            transaction.object_store(PARTS)?.delete(all_parts)?;
            transaction.object_store(TIMES)?.delete(JsValue::from(name))?;
            transaction.commit()?.await
        };
        removal.await.ok();
    }
}

fn key(name: &str, part: &str) -> JsValue {
    format!("{name}/{part}").into()
}

/// Returns whether the browser has stored them.
async fn put(transaction: Transaction, name: &str, parts: &Parts) -> Result<bool, idb::Error> {
    let request_all = || {
        for (part, bytes) in parts {
            transaction.object_store(PARTS)?.put(&Uint8Array::from(&bytes[..]), Some(&key(name, part)))?;
        }
        transaction.object_store(TIMES)?.put(&Date::now().into(), Some(&name.into()))
    };
    if let Err(error) = request_all() {
        transaction.abort()?;
        return Err(error);
    }
    Ok(transaction.commit()?.await?.is_committed())
}

/// Passes orders to a writer, which works between frames. It does not rest, since a page may be closed at any moment.
pub struct Queue(Rc<RefCell<Waiting>>);

struct Waiting {
    orders: Vec<Order>,
    /// `None` while it is at work.
    writer: Option<Writer>,
}

impl Queue {
    pub fn start(writer: Writer) -> io::Result<Self> {
        Ok(Self(Rc::new(RefCell::new(Waiting { orders: Vec::new(), writer: Some(writer) }))))
    }

    pub fn push(&self, order: Order) {
        let waiting = self.0.clone();
        waiting.borrow_mut().orders.push(order);
        let Some(mut writer) = waiting.borrow_mut().writer.take() else { return };
        wasm_bindgen_futures::spawn_local(async move {
            loop {
                let orders = std::mem::take(&mut waiting.borrow_mut().orders);
                if orders.is_empty() {
                    break;
                }
                writer.carry_out(orders).await;
            }
            waiting.borrow_mut().writer = Some(writer);
        });
    }
}

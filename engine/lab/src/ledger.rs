//! Counts that are exact, so that the way in which runs were shared out cannot show in them.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

/// Adding up, in any order.
pub trait Join {
    fn join(&mut self, other: Self);
}

/// Implements [`Join`] for a struct, field by field.
macro_rules! joined {
    ($type:ident { $($field:ident),* $(,)? }) => {
        impl $crate::ledger::Join for $type {
            fn join(&mut self, Self { $($field),* }: Self) {
                $($crate::ledger::Join::join(&mut self.$field, $field);)*
            }
        }
    };
}
pub(crate) use joined;

impl Join for u64 {
    fn join(&mut self, other: Self) {
        *self = self.saturating_add(other);
    }
}

impl Join for i128 {
    fn join(&mut self, other: Self) {
        *self = self.saturating_add(other);
    }
}

impl<T: Join> Join for [T; 2] {
    fn join(&mut self, other: Self) {
        self.iter_mut().zip(other).for_each(|(own, other)| own.join(other));
    }
}

/// The least of the examples that have been seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct First<T>(pub Option<T>);

impl<T> Default for First<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Ord> First<T> {
    pub fn see(&mut self, example: T) {
        self.0 = self.0.take().into_iter().chain([example]).min();
    }
}

impl<T: Ord> Join for First<T> {
    fn join(&mut self, other: Self) {
        other.0.into_iter().for_each(|example| self.see(example));
    }
}

/// Counts by key. It is stored as a list of pairs, since a key in JSON can only be text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(K, V)>", into = "Vec<(K, V)>")]
pub struct Ledger<K: Ord + Clone, V: Clone>(BTreeMap<K, V>);

impl<K: Ord + Clone, V: Clone + Default> Ledger<K, V> {
    pub fn at(&mut self, key: K) -> &mut V {
        self.0.entry(key).or_default()
    }
}

impl<K: Ord + Clone, V: Clone + Default + Join> Ledger<K, V> {
    /// The same counts, by a coarser key. Those with none are left out.
    pub fn by<C: Ord + Clone>(&self, coarser: impl Fn(&K) -> Option<C>) -> Ledger<C, V> {
        let mut joined = Ledger::<C, V>::default();
        for (key, value) in self.iter().filter_map(|(key, value)| Some((coarser(key)?, value))) {
            joined.at(key).join(value.clone());
        }
        joined
    }
}

impl<K: Ord + Clone, V: Clone + Default + Join> Join for Ledger<K, V> {
    fn join(&mut self, other: Self) {
        other.0.into_iter().for_each(|(key, value)| self.at(key).join(value));
    }
}

impl<K: Ord + Clone, V: Clone> Default for Ledger<K, V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord + Clone, V: Clone> Deref for Ledger<K, V> {
    type Target = BTreeMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K: Ord + Clone, V: Clone> DerefMut for Ledger<K, V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<K: Ord + Clone, V: Clone> From<Vec<(K, V)>> for Ledger<K, V> {
    fn from(pairs: Vec<(K, V)>) -> Self {
        Self(pairs.into_iter().collect())
    }
}

impl<K: Ord + Clone, V: Clone> From<Ledger<K, V>> for Vec<(K, V)> {
    fn from(ledger: Ledger<K, V>) -> Self {
        ledger.0.into_iter().collect()
    }
}

//! Counts that can be joined in any order.
//!
//! They are all exact integers, so the way in which runs were shared out among threads and shards cannot show in them.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

/// A count to which another can be added. The order of joining makes no difference.
pub trait Join {
    fn join(&mut self, other: Self);
}

/// Implements [`Join`] for a struct, field by field.
macro_rules! joined {
    ($type:ident { $($field:ident),* $(,)? }) => {
        impl $crate::count_map::Join for $type {
            fn join(&mut self, Self { $($field),* }: Self) {
                $($crate::count_map::Join::join(&mut self.$field, $field);)*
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
        for (own, other) in self.iter_mut().zip(other) {
            own.join(other);
        }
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
        if self.0.as_ref().is_none_or(|least| example < *least) {
            self.0 = Some(example);
        }
    }
}

impl<T: Ord> Join for First<T> {
    fn join(&mut self, other: Self) {
        if let Some(example) = other.0 {
            self.see(example);
        }
    }
}

/// Counts by key. It is stored as a list of pairs, since a key in JSON can only be text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(K, V)>", into = "Vec<(K, V)>")]
pub struct CountMap<K: Ord + Clone, V: Clone>(BTreeMap<K, V>);

impl<K: Ord + Clone, V: Clone + Default> CountMap<K, V> {
    pub fn at(&mut self, key: K) -> &mut V {
        self.0.entry(key).or_default()
    }
}

impl<K: Ord + Clone, V: Clone + Default + Join> CountMap<K, V> {
    /// Regroups the counts by a coarser key. Counts for which `coarser` gives no key are left out.
    pub fn by<C: Ord + Clone>(&self, coarser: impl Fn(&K) -> Option<C>) -> CountMap<C, V> {
        let mut joined = CountMap::<C, V>::default();
        for (key, value) in self.iter().filter_map(|(key, value)| Some((coarser(key)?, value))) {
            joined.at(key).join(value.clone());
        }
        joined
    }
}

impl<K: Ord + Clone, V: Clone + Default + Join> Join for CountMap<K, V> {
    fn join(&mut self, other: Self) {
        for (key, value) in other.0 {
            self.at(key).join(value);
        }
    }
}

impl<K: Ord + Clone, V: Clone> Default for CountMap<K, V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord + Clone, V: Clone> Deref for CountMap<K, V> {
    type Target = BTreeMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K: Ord + Clone, V: Clone> DerefMut for CountMap<K, V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<K: Ord + Clone, V: Clone> From<Vec<(K, V)>> for CountMap<K, V> {
    fn from(pairs: Vec<(K, V)>) -> Self {
        Self(pairs.into_iter().collect())
    }
}

impl<K: Ord + Clone, V: Clone> From<CountMap<K, V>> for Vec<(K, V)> {
    fn from(count_map: CountMap<K, V>) -> Self {
        count_map.0.into_iter().collect()
    }
}

//! The address of a value in a document.

use std::fmt;
use std::sync::Arc;

use super::Section;

/// One step of a [`Path`]: into a field of an object, or to an item of an array.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    Field(Arc<str>),
    Index(usize),
}

impl From<&str> for Key {
    fn from(field: &str) -> Self {
        Self::Field(field.into())
    }
}

impl From<&Arc<str>> for Key {
    fn from(field: &Arc<str>) -> Self {
        Self::Field(field.clone())
    }
}

impl From<&String> for Key {
    fn from(field: &String) -> Self {
        field.as_str().into()
    }
}

impl From<usize> for Key {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// The keys from the root down to a value. A path displays as a JSON Pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Path(Vec<Key>);

impl Path {
    pub fn entry(section: impl Into<Key>, id: &str) -> Self {
        Self(vec![section.into(), id.into()])
    }

    /// Reads a JSON Pointer. Ids start with a letter, so a run of digits is an index.
    pub fn parse(pointer: &str) -> Self {
        let key =
            |part: &str| part.parse().map_or_else(|_| (*part.replace("~1", "/").replace("~0", "~")).into(), Key::Index);
        Self(pointer.split('/').skip(1).map(key).collect())
    }

    /// The section that the path leads to or into. `None` for the root and for the game's own settings.
    pub fn section(&self) -> Option<Section> {
        Section::from_id(self.field_at(0)?)
    }

    pub fn keys(&self) -> &[Key] {
        &self.0
    }

    pub fn join(&self, key: impl Into<Key>) -> Self {
        let mut keys = Vec::with_capacity(self.0.len() + 1);
        keys.extend_from_slice(&self.0);
        keys.push(key.into());
        Self(keys)
    }

    /// The root is its own parent.
    pub fn parent(&self) -> Self {
        self.first(self.0.len().saturating_sub(1))
    }

    /// The path made of the first `count` keys.
    pub fn first(&self, count: usize) -> Self {
        self.0.iter().take(count).cloned().collect()
    }

    pub fn starts_with(&self, ancestor: &Self) -> bool {
        self.0.starts_with(&ancestor.0)
    }

    /// The last key, if it is a position in a list.
    pub fn index(&self) -> Option<usize> {
        if let Some(Key::Index(index)) = self.0.last() { Some(*index) } else { None }
    }

    /// The key at `depth`, if it is a field's name.
    pub fn field_at(&self, depth: usize) -> Option<&str> {
        if let Some(Key::Field(field)) = self.0.get(depth) { Some(field) } else { None }
    }

    /// The last key, if it is a field's name.
    pub fn field(&self) -> Option<&str> {
        self.field_at(self.0.len().checked_sub(1)?)
    }
}

impl FromIterator<Key> for Path {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        Self(keys.into_iter().collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|key| match key {
            Key::Field(field) => write!(f, "/{}", field.replace('~', "~0").replace('/', "~1")),
            Key::Index(index) => write!(f, "/{index}"),
        })
    }
}

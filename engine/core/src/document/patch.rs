//! Reversible changes to a document.

use std::sync::Arc;

use super::{Json, Key, Path};

/// One change. Applying it yields the patch that takes it back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Patch {
    /// Replaces a value that is there.
    Replace {
        path: Path,
        value: Json,
    },
    /// Adds an item to a list, or a field to an object. `position` orders a field; `None` is last.
    Insert {
        path: Path,
        value: Json,
        position: Option<usize>,
    },
    Remove {
        path: Path,
    },
    /// Gives a field another name, in the same place.
    Rename {
        path: Path,
        to: Arc<str>,
    },
}

impl Patch {
    pub fn path(&self) -> &Path {
        let (Self::Replace { path, .. }
        | Self::Insert { path, .. }
        | Self::Remove { path }
        | Self::Rename { path, .. }) = self;
        path
    }

    /// `None`, with nothing changed, if the patch does not fit the tree.
    pub(super) fn apply(self, root: &mut Json) -> Option<Self> {
        if let Self::Replace { path, value } = self {
            let value = std::mem::replace(root.at_mut(path.keys())?, value);
            return Some(Self::Replace { path, value });
        }
        let (key, ancestors) = self.path().keys().split_last()?;
        let key = key.clone();
        match (root.at_mut(ancestors)?, key, self) {
            (Json::Array(items), Key::Index(index), Self::Insert { path, value, .. }) if index <= items.len() => {
                Arc::make_mut(items).insert(index, value);
                Some(Self::Remove { path })
            }
            (Json::Array(items), Key::Index(index), Self::Remove { path }) if index < items.len() => {
                Some(Self::Insert { path, value: Arc::make_mut(items).remove(index), position: None })
            }
            (Json::Object(fields), Key::Field(key), Self::Insert { path, value, position })
                if !fields.contains_key(&key) =>
            {
                let position = position.unwrap_or(usize::MAX).min(fields.len());
                Arc::make_mut(fields).shift_insert(position, key, value);
                Some(Self::Remove { path })
            }
            (Json::Object(fields), Key::Field(key), Self::Remove { path }) => {
                let (position, _, value) = Arc::make_mut(fields).shift_remove_full(&key)?;
                Some(Self::Insert { path, value, position: Some(position) })
            }
            (Json::Object(fields), Key::Field(key), Self::Rename { path, to }) => {
                let position = fields.get_index_of(&key)?;
                Arc::make_mut(fields).replace_index(position, to.clone()).ok()?;
                Some(Self::Rename { path: path.parent().join(&to), to: key })
            }
            _ => None,
        }
    }
}

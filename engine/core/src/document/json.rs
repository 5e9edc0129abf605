//! The ordered, untyped tree that a document is in memory.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{Key, Path};
use crate::number::Number;

/// An object with more fields than this is searched by hash.
const MOST_FIELDS_TO_SCAN: usize = 16;
/// How much of a text a message quotes.
const QUOTED_CHARACTERS: usize = 40;

pub type Object = IndexMap<Arc<str>, Json, foldhash::fast::RandomState>;

/// A JSON value that keeps key order and numbers as written. Clones share their contents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Json {
    #[default]
    Null,
    Bool(bool),
    Number(Arc<str>),
    String(Arc<str>),
    Array(Arc<Vec<Json>>),
    Object(Arc<Object>),
}

impl Json {
    pub fn object<K: Into<Arc<str>>>(fields: impl IntoIterator<Item = (K, Json)>) -> Self {
        Self::Object(Arc::new(fields.into_iter().map(|(key, value)| (key.into(), value)).collect()))
    }

    pub fn empty_object() -> Self {
        Self::Object(Arc::default())
    }

    pub fn array(items: impl IntoIterator<Item = Json>) -> Self {
        Self::Array(Arc::new(items.into_iter().collect()))
    }

    /// A node of the given kind.
    pub fn node<'a>(kind: &str, fields: impl IntoIterator<Item = (&'a str, Json)>) -> Self {
        Self::object([("kind", kind.into())].into_iter().chain(fields))
    }

    pub fn get(&self, field: &str) -> Option<&Json> {
        match self.as_object()? {
            // Most objects are so small that looking at each key is quicker than hashing one.
            fields if fields.len() <= MOST_FIELDS_TO_SCAN => {
                fields.iter().find(|(key, _)| ***key == *field).map(|(_, value)| value)
            }
            fields => fields.get(field),
        }
    }

    pub fn child(&self, key: &Key) -> Option<&Json> {
        match key {
            Key::Field(field) => self.get(field),
            Key::Index(index) => self.items().get(*index),
        }
    }

    pub fn at(&self, path: &Path) -> Option<&Json> {
        path.keys().iter().try_fold(self, Self::child)
    }

    pub(super) fn at_mut(&mut self, keys: &[Key]) -> Option<&mut Json> {
        keys.iter().try_fold(self, |value, key| match (value, key) {
            (Self::Object(fields), Key::Field(field)) => Arc::make_mut(fields).get_mut(field),
            (Self::Array(items), Key::Index(index)) => Arc::make_mut(items).get_mut(*index),
            _ => None,
        })
    }

    /// This object with one field set; anything else is returned as it is.
    pub fn with(mut self, field: &str, value: Json) -> Self {
        if let Self::Object(fields) = &mut self {
            Arc::make_mut(fields).insert(field.into(), value);
        }
        self
    }

    /// This object without one field.
    pub fn without(mut self, field: &str) -> Self {
        if let Self::Object(fields) = &mut self {
            Arc::make_mut(fields).shift_remove(field);
        }
        self
    }

    pub fn as_object(&self) -> Option<&Object> {
        if let Self::Object(fields) = self { Some(fields) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub fn as_number(&self) -> Option<Number> {
        if let Self::Number(text) = self { text.parse().ok() } else { None }
    }

    /// The items of an array, and none of anything else.
    pub fn items(&self) -> &[Json] {
        if let Self::Array(items) = self { items } else { &[] }
    }

    /// The fields of an object, and none of anything else.
    pub fn fields(&self) -> impl Iterator<Item = (&Arc<str>, &Json)> {
        self.as_object().into_iter().flatten()
    }

    /// The entries of a section by their ids, if this is the root of a game that has any.
    pub fn section(&self, section: super::Section) -> Option<&Self> {
        self.get(section.id())
    }

    pub fn text(&self, field: &str) -> Option<&str> {
        self.get(field)?.as_str()
    }

    pub fn flag(&self, field: &str) -> bool {
        self.get(field) == Some(&Self::Bool(true))
    }

    pub fn kind(&self) -> Option<&str> {
        self.text("kind")
    }

    /// Whether both values would be written the same, which unlike `==` depends on the order of fields.
    pub fn is_identical(&self, other: &Json) -> bool {
        match (self, other) {
            (Self::Object(a), Self::Object(b)) => {
                Arc::ptr_eq(a, b)
                    || a.len() == b.len() && a.iter().zip(&**b).all(|(a, b)| a.0 == b.0 && a.1.is_identical(b.1))
            }
            (Self::Array(a), Self::Array(b)) => {
                Arc::ptr_eq(a, b) || a.len() == b.len() && a.iter().zip(&**b).all(|(a, b)| a.is_identical(b))
            }
            _ => self == other,
        }
    }

    /// What this is, for a message that says what was found in place of something else.
    pub fn describe(&self) -> String {
        match self {
            Self::Null => "nothing".into(),
            Self::Bool(flag) => format!("“{flag}”"),
            Self::Number(text) => format!("the number {text}"),
            Self::String(text) => format!("the text “{}”", text.chars().take(QUOTED_CHARACTERS).collect::<String>()),
            Self::Array(_) => "a list".into(),
            Self::Object(_) => "a group of fields".into(),
        }
    }
}

impl From<bool> for Json {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<i64> for Json {
    fn from(value: i64) -> Self {
        Self::Number(value.to_string().into())
    }
}

impl From<Number> for Json {
    fn from(value: Number) -> Self {
        Self::Number(value.to_string().into())
    }
}

impl From<&serde_json::Value> for Json {
    fn from(value: &serde_json::Value) -> Self {
        use serde_json::Value;
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Number(number) => Self::Number(number.to_string().into()),
            Value::String(text) => text.as_str().into(),
            Value::Array(items) => Self::array(items.iter().map(Self::from)),
            Value::Object(fields) => Self::object(fields.iter().map(|(key, value)| (key.as_str(), value.into()))),
        }
    }
}

//! One description of each piece of state, from which both its save and its hash come.
//!
//! Each field has a key, and each variant a word and a number, that are written out in [`stored_struct!`] and
//! [`stored_enum!`]. Players' saves and recordings depend on those, and on the order of a struct's keys, so they never
//! change. The Rust names, and the order of variants, may change freely.
//!
//! A field at its blank value is left out of both the save and the hash, so a field can be added later without changing
//! any existing save or hash. Content is named by id and code by path, never by index.

use std::collections::BTreeSet;
use std::sync::Arc;

use smallvec::SmallVec;

use super::EntityId;
use crate::declare::fields::{EntryId, MenuId, RuleId, Steps};
use crate::document::{Json, Path, Renames};
use crate::hash::key_of;
use crate::number::Number;
use crate::tables::Tables;

/// Stands for content or code that the game no longer has, until the loaded world is repaired.
pub const MISSING: u32 = u32::MAX;

/// What a save should have held, and where.
#[derive(Debug)]
pub struct Damaged(pub String);

/// What is needed, and what is learned, while a save is read.
pub struct Loader<'a> {
    pub game: &'a Tables,
    /// The renames that the game itself does not remember.
    pub renames: &'a Renames,
    /// How many entities the save holds.
    pub entities: usize,
    /// What the save names and the game lacks.
    pub gone: BTreeSet<String>,
}

/// A piece of state that can be saved, loaded and hashed.
pub trait Stored: Sized {
    fn save(&self, game: &Tables) -> Json;
    fn load(json: &Json, loader: &mut Loader<'_>) -> Result<Self, Damaged>;
    /// Sums the value up in one word, which [`mix`] works into the fingerprint of what holds it.
    fn fingerprint(&self, game: &Tables) -> u64;
    /// Whether the value is left out of saves and hashes.
    fn is_blank(&self) -> bool;
}

pub fn expected<T>(what: &str, found: &Json) -> Result<T, Damaged> {
    Err(Damaged(format!(": expected {what}, but found {}", found.describe())))
}

/// The fingerprint of a struct or a list before anything is mixed in: the first digits of pi.
pub const UNMIXED: u64 = 0x243f_6a88_85a3_08d3;

/// Works a word into a fingerprint by a folded multiplication. `key` says what the word stands for.
#[inline]
pub fn mix(fingerprint: u64, key: u64, word: u64) -> u64 {
    let product = u128::from(fingerprint ^ word) * u128::from(key | 1);
    product as u64 ^ (product >> 64) as u64
}

/// The key of the items of a list, and of the halves of a fraction.
const ITEM: u64 = key_of("item");

/// Implements [`Stored`] for a struct, from a list of `"key": place`. Fields that are not listed are derived after
/// loading. A place is a field, a path such as `(clock.tick)`, an index such as `{ Pile::Hand }`, or a pair of
/// methods such as `[getter, setter]`.
///
/// A struct of which there are very many may give a quicker way to its fingerprint.
macro_rules! stored_struct {
    (@get $value:expr, $field:ident) => { &$value.$field };
    (@get $value:expr, ($($field:ident).+)) => { &$value.$($field).+ };
    (@get $value:expr, [$get:ident, $set:ident]) => { &$value.$get() };
    (@get $value:expr, { $index:expr }) => { &$value[$index] };
    (@set $value:expr, { $index:expr }, $loaded:expr) => { $value[$index] = $loaded };
    (@set $value:expr, $field:ident, $loaded:expr) => { $value.$field = $loaded };
    (@set $value:expr, ($($field:ident).+), $loaded:expr) => { $value.$($field).+ = $loaded };
    (@set $value:expr, [$get:ident, $set:ident], $loaded:expr) => { $value.$set($loaded) };
    ($type:ty { $($key:literal: $place:tt),* $(,)? }) => {
        stored_struct!($type { $($key: $place),* } fingerprint |value, game| {
            let mut fingerprint = $crate::world::UNMIXED;
            $(
                let field = stored_struct!(@get value, $place);
                if !field.is_blank() {
                    let key = const { $crate::hash::key_of($key) };
                    fingerprint = $crate::world::mix(fingerprint, key, field.fingerprint(game));
                }
            )*
            fingerprint
        });
    };
    ($type:ty { $($key:literal: $place:tt),* $(,)? } fingerprint |$value:ident, $game:ident| $fingerprint:expr) => {
        impl $crate::world::Stored for $type {
            fn save(&self, game: &$crate::tables::Tables) -> $crate::document::Json {
                let fields = [$({
                    let field = stored_struct!(@get self, $place);
                    (!field.is_blank()).then(|| ($key, field.save(game)))
                }),*];
                $crate::document::Json::object(fields.into_iter().flatten())
            }

            fn load(
                json: &$crate::document::Json,
                loader: &mut $crate::world::Loader<'_>,
            ) -> Result<Self, $crate::world::Damaged> {
                use $crate::world::{Damaged, Stored};
                if json.as_object().is_none() {
                    return $crate::world::expected("a group of fields", json);
                }
                let mut value = Self::default();
                $(if let Some(field) = json.get($key) {
                    let within = |Damaged(rest)| Damaged(format!("/{}{rest}", $key));
                    stored_struct!(@set value, $place, Stored::load(field, loader).map_err(within)?);
                })*
                Ok(value)
            }

            #[inline]
            fn fingerprint(&self, $game: &$crate::tables::Tables) -> u64 {
                let $value = self;
                $fingerprint
            }

            fn is_blank(&self) -> bool {
                $(stored_struct!(@get self, $place).is_blank())&&*
            }
        }
    };
}
pub(crate) use stored_struct;

/// Implements [`Stored`] for a plain enum, from a list of `Variant: ("word in a save", number in a hash)`.
macro_rules! stored_enum {
    ($type:ty { $($variant:ident: ($word:literal, $number:literal)),* $(,)? }) => {
        impl $crate::world::Stored for $type {
            fn save(&self, _: &$crate::tables::Tables) -> $crate::document::Json {
                match self {
                    $(Self::$variant => $word.into()),*
                }
            }

            fn load(
                json: &$crate::document::Json,
                _: &mut $crate::world::Loader<'_>,
            ) -> Result<Self, $crate::world::Damaged> {
                match json.as_str() {
                    $(Some($word) => Ok(Self::$variant),)*
                    _ => $crate::world::expected("a known word", json),
                }
            }

            #[inline]
            fn fingerprint(&self, _: &$crate::tables::Tables) -> u64 {
                match self {
                    $(Self::$variant => $number),*
                }
            }

            fn is_blank(&self) -> bool {
                *self == Self::default()
            }
        }
    };
}
pub(crate) use stored_enum;

/// Implements [`Stored`] for a value that is written as one JSON scalar and hashed as one word.
macro_rules! stored_scalar {
    (
        $type:ty, $noun:literal,
        |$value:ident, $game:pat_param| $save:expr, $word:expr,
        |$json:ident, $loader:pat_param| $load:expr
    ) => {
        impl Stored for $type {
            fn save(&self, $game: &Tables) -> Json {
                let $value = *self;
                $save
            }

            fn load($json: &Json, $loader: &mut Loader<'_>) -> Result<Self, Damaged> {
                $load.map_or_else(|| expected($noun, $json), Ok)
            }

            #[inline]
            fn fingerprint(&self, $game: &Tables) -> u64 {
                let $value = *self;
                $word
            }

            fn is_blank(&self) -> bool {
                *self == Self::default()
            }
        }
    };
}

fn whole(json: &Json) -> Option<i64> {
    if let Json::Number(text) = json { text.parse().ok().or_else(|| json.as_number()?.as_whole()) } else { None }
}

stored_scalar!(bool, "true or false", |flag, _| flag.into(), flag.into(), |json, _| {
    if let Json::Bool(flag) = json { Some(*flag) } else { None }
});
stored_scalar!(i64, "a whole number", |value, _| value.into(), value as u64, |json, _| whole(json));
stored_scalar!(u32, "a count", |value, _| i64::from(value).into(), value.into(), |json, _| {
    whole(json).and_then(|value| u32::try_from(value).ok())
});
stored_scalar!(i32, "a whole number", |value, _| i64::from(value).into(), value as u64, |json, _| {
    whole(json).and_then(|value| i32::try_from(value).ok())
});
// Many JSON readers round large integers, so seeds are text.
stored_scalar!(u64, "a number in quotes", |value, _| (*value.to_string()).into(), value, |json, _| {
    json.as_str().and_then(|text| text.parse().ok())
});
stored_scalar!(
    Number,
    "a whole number or a fraction",
    |value, _| match value.into() {
        (top, 1) => Json::from(top),
        (top, bottom) => (*format!("{top}/{bottom}")).into(),
    },
    {
        let (top, bottom): (i64, i64) = value.into();
        mix(mix(UNMIXED, ITEM, top as u64), ITEM, bottom as u64)
    },
    |json, _| whole(json).map(Number::whole).or_else(|| {
        let (top, bottom) = json.as_str()?.split_once('/')?;
        Some((top.parse().ok()?, bottom.parse().ok()?).into())
    })
);
stored_scalar!(
    EntityId,
    "the number of a thing in this save",
    |id, _| i64::from(id.number()).into(),
    id.number().into(),
    |json, loader| whole(json)
        .filter(|number| (1..=loader.entities as i64).contains(number))
        .map(|number| EntityId::at(number as usize - 1))
);

/// Implements [`Stored`] for an index into one of the game's tables, whose rows have a saved name.
macro_rules! stored_by_path {
    ($($type:ident in $table:ident),*) => {$(
        impl Stored for $type {
            fn save(&self, game: &Tables) -> Json {
                (*game.$table[self.0 as usize].saved_name.path.to_string()).into()
            }

            fn load(json: &Json, loader: &mut Loader<'_>) -> Result<Self, Damaged> {
                let Some(pointer) = json.as_str() else { return expected("a path", json) };
                let index = loader.game.after_renames(&loader.renames.follow(&Path::parse(pointer))).and_then(|path| {
                    loader.game.$table.iter().position(|row| row.saved_name.path == path)
                });
                if index.is_none() {
                    loader.gone.insert(pointer.into());
                }
                Ok(Self(index.map_or(MISSING, |index| index as u32)))
            }

            #[inline]
            fn fingerprint(&self, game: &Tables) -> u64 {
                game.$table[self.0 as usize].saved_name.key
            }

            // The first row of a table is not the same code in an edited game.
            fn is_blank(&self) -> bool {
                false
            }
        }
    )*};
}
stored_by_path!(EntryId in entries, RuleId in rules, Steps in programs, MenuId in menus);

/// The path of an entry, which the game may no longer have.
impl Stored for Path {
    fn save(&self, _: &Tables) -> Json {
        (*self.to_string()).into()
    }

    fn load(json: &Json, loader: &mut Loader<'_>) -> Result<Self, Damaged> {
        json.as_str()
            .map_or_else(|| expected("a path", json), |pointer| Ok(loader.renames.follow(&Self::parse(pointer))))
    }

    fn fingerprint(&self, _: &Tables) -> u64 {
        key_of(&self.to_string())
    }

    fn is_blank(&self) -> bool {
        false
    }
}

impl<T: Stored> Stored for Option<T> {
    fn save(&self, game: &Tables) -> Json {
        self.as_ref().map_or(Json::Null, |value| value.save(game))
    }

    fn load(json: &Json, loader: &mut Loader<'_>) -> Result<Self, Damaged> {
        if *json == Json::Null { Ok(None) } else { T::load(json, loader).map(Some) }
    }

    #[inline]
    fn fingerprint(&self, game: &Tables) -> u64 {
        self.as_ref().map_or(UNMIXED, |value| value.fingerprint(game))
    }

    fn is_blank(&self) -> bool {
        self.is_none()
    }
}

macro_rules! stored_pointer {
    ($($pointer:ident),*) => {$(
        impl<T: Stored> Stored for $pointer<T> {
            fn save(&self, game: &Tables) -> Json {
                T::save(self, game)
            }

            fn load(json: &Json, loader: &mut Loader<'_>) -> Result<Self, Damaged> {
                T::load(json, loader).map(Self::new)
            }

            fn fingerprint(&self, game: &Tables) -> u64 {
                T::fingerprint(self, game)
            }

            fn is_blank(&self) -> bool {
                T::is_blank(self)
            }
        }
    )*};
}

stored_pointer!(Arc, Box);

macro_rules! stored_list {
    ($type:ty, $($generics:tt)*) => {
        impl<$($generics)*> Stored for $type {
            fn save(&self, game: &Tables) -> Json {
                Json::array(self.iter().map(|item| item.save(game)))
            }

            fn load(json: &Json, loader: &mut Loader<'_>) -> Result<Self, Damaged> {
                let Json::Array(items) = json else { return expected("a list", json) };
                let load = |(index, item)| {
                    T::load(item, loader).map_err(|Damaged(rest)| Damaged(format!("/{index}{rest}")))
                };
                items.iter().enumerate().map(load).collect()
            }

            fn fingerprint(&self, game: &Tables) -> u64 {
                self.iter().fold(UNMIXED, |fingerprint, item| mix(fingerprint, ITEM, item.fingerprint(game)))
            }

            fn is_blank(&self) -> bool {
                self.is_empty()
            }
        }
    };
}
stored_list!(Vec<T>, T: Stored);
stored_list!(SmallVec<[T; N]>, T: Stored, const N: usize);

//! The types of a declaration's fields.
//!
//! Each type has two sides. Its schema says what a designer writes: an id, a formula, a list of steps.
//! Its value is what the compiler made of that: an index into the game's tables.

use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::document::Section;
use crate::number::Number;

macro_rules! schema {
    ($type:ty $(where [$($generics:tt)*])?, |$generator:pat_param| $schema:tt) => {
        impl $(<$($generics)*>)? JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}
pub(crate) use schema;

schema!(Number, |_| { "shape": "decimal" });

/// A number, or a formula that gives one.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Amount(pub(crate) Computed<Number>);
schema!(Amount, |_| { "node": "number" });

/// A question with the answer yes or no.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Condition(pub(crate) Computed<bool>);
schema!(Condition, |_| { "node": "condition" });

/// A compiled value: a constant, or the index of the node that computes it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Computed<T> {
    Fixed(T),
    Node(u32),
}

/// Any number of things of any type.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Things(pub(crate) u32);
schema!(Things, |_| { "node": "things" });

macro_rules! things {
    ($(#[$doc:meta] $name:ident $word:literal,)*) => {$(
        #[$doc]
        #[derive(Clone, Copy, Debug, Deserialize)]
        pub struct $name(Things);
        schema!($name, |_| { "node": "things", "of": $word });

        impl From<$name> for Things {
            fn from(slot: $name) -> Self {
                slot.0
            }
        }
    )*};
}

things! {
    /// One thing of any type.
    Thing "thing",
    /// One hero, ally or enemy.
    Actor "actor",
    /// Any number of heroes, allies and enemies.
    Actors "actors",
    /// One card.
    Card "card",
    /// Any number of cards.
    Cards "cards",
    /// Any number of statuses that someone has.
    Statuses "statuses",
    /// One relic that someone has.
    Relic "relic",
    /// Any number of relics that someone has.
    Relics "relics",
    /// Any number of items that someone holds.
    Consumables "consumables",
    /// One thing that a reward or a shop offers.
    OneOffer "offer",
    /// Any number of things that a reward or a shop offers.
    Offers "offers",
}

/// A place in a room.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Location(pub(crate) u32);
schema!(Location, |_| { "node": "location" });

/// A program: steps that run in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Steps(pub(crate) u32);
schema!(Steps, |_| { "type": "array", "items": { "node": "step" } });

/// The options of a page, or the services of a shop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct MenuId(pub(crate) u32);

/// A rule in a compiled game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct RuleId(pub(crate) u32);
schema!(RuleId, |_| { "node": "rule" });

/// A row of a scenario in a compiled game.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct ScriptRow(pub(crate) u32);
schema!(ScriptRow, |_| { "node": "script" });

/// A step in the making of a cave, in a compiled game.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct CaveStepId(pub(crate) u32);
schema!(CaveStepId, |_| { "node": "carving" });

/// An entry of any section in a compiled game. The default stands for the game itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct EntryId(pub(crate) u32);

/// A section that references can point into.
pub trait SectionMarker {
    const SECTION: Section;
    /// Narrows the reference to the entries with this `role`.
    const ROLE: Option<&'static str> = None;
}

/// The sections that a [`Ref`] can point into.
pub mod section {
    macro_rules! sections {
        ($($name:ident $section:ident $role:expr,)*) => {$(
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub enum $name {}

            impl super::SectionMarker for $name {
                const SECTION: super::Section = super::Section::$section;
                const ROLE: Option<&'static str> = $role;
            }
        )*};
    }

    sections! {
        Cards Cards None,
        Acts Acts None,
        Constants Constants None,
        Events Events None,
        Items Items None,
        MapRules MapRules None,
        Mutations Mutations None,
        Places Places None,
        Piles Piles None,
        Pools Pools None,
        Rewards Rewards None,
        RunModifiers RunModifiers None,
        Shops Shops None,
        Unlocks Progression None,
        Workbenches Workbenches None,
        Encounters Encounters None,
        Enemies Enemies None,
        Heroes Heroes None,
        Procedures Procedures None,
        Relics Relics None,
        Resources Resources None,
        Statuses Statuses None,
        Tags Tags None,
        Rooms Rooms None,
        DropTables DropTables None,
        Tiles Tiles None,
        Weapons Weapons None,
        Projectiles Projectiles None,
        CardTypes Tags Some("card_type"),
        Rarities Tags Some("rarity"),
        Variables Variables None,
    }
}

/// An entry of the section `S`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Ref<S> {
    id: EntryId,
    #[serde(skip)]
    section: PhantomData<S>,
}
schema!(Ref<S> where [S: SectionMarker], |_| { "shape": "reference", "section": S::SECTION.id(), "role": S::ROLE });

impl<S> Ref<S> {
    pub fn id(self) -> EntryId {
        self.id
    }
}

/// An entry of any section, which is either named outright or worked out in play.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct AnyEntry {
    pub(crate) entry: Computed<EntryId>,
}

/// An entry of the section `S`, which is either named outright or worked out in play, as “that status” is.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Which<S> {
    pub(crate) any: AnyEntry,
    #[serde(skip)]
    section: PhantomData<S>,
}
schema!(Which<S> where [S: SectionMarker], |_| {
    "shape": "reference", "section": S::SECTION.id(), "computable": true,
});

/// The entries that some references point at.
pub fn ids<S: Copy>(references: &[Ref<S>]) -> impl Iterator<Item = EntryId> + Clone {
    references.iter().map(|reference| reference.id)
}

/// A value for each of some entries of the section `S`, in the order of that section.
#[derive(Clone, Debug, Deserialize)]
#[serde(bound = "T: Deserialize<'de>")]
pub struct Per<S, T>(pub Vec<(Ref<S>, T)>);
schema!(Per<S, T> where [S: SectionMarker, T: JsonSchema], |generator| {
    "shape": "map",
    "keys": generator.subschema_for::<Ref<S>>(),
    "values": generator.subschema_for::<T>(),
});

/// Numbers under names of the designer's choice.
#[derive(Clone, Debug, Deserialize)]
#[expect(dead_code, reason = "the compiler puts each number where it is used, so only the schema matters")]
pub struct NamedNumbers(Vec<(String, Number)>);
schema!(NamedNumbers, |_| { "shape": "map", "values": { "shape": "decimal" } });

/// How many copies of something there are.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Copies(pub u32);
schema!(Copies, |_| { "type": "integer", "minimum": 1, "maximum": 1000 });

/// What a name stands for.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Binding {
    /// One of the entry's own numbers.
    Fixed(Number),
    /// A place among the running program's values.
    Local(u32),
}

macro_rules! wrappers {
    ($($(#[$attribute:meta])+ $name:ident($inner:ty) $schema:tt,)*) => {$(
        $(#[$attribute])+
        #[derive(Clone, Debug, Deserialize)]
        pub struct $name(pub $inner);
        schema!($name, |_| $schema);
    )*};
}

wrappers! {
    /// The name of a number.
    NumberName(Binding) { "name": "number" },
    /// The name of some things.
    ThingsName(Binding) { "name": "things" },
    /// The name of a parameter that stands for an entry.
    EntryName(Binding) { "name": "entry" },
    /// The name of a step's result.
    ResultName(Binding) { "name": "result" },
    /// An event to react to, as its place among the packages' events.
    TriggerHook(usize) { "hook": "trigger" },
    /// An event to intercept, as its place among the packages' events.
    #[expect(dead_code, reason = "a field of this type is declared only for its schema")]
    InterceptorHook(usize) { "hook": "interceptor" },
    /// A value to modify, as its place among the packages' values.
    ValueHook(usize) { "hook": "value" },
    /// The one status, resource or other entry that a rule is about.
    Topic(EntryId) { "shape": "topic" },
    /// A value for each parameter of a procedure.
    Arguments(Vec<Argument>) { "shape": "arguments" },
    /// Anything at all, which the engine does not read.
    #[expect(dead_code, reason = "a field of this type is declared only for its schema")]
    Free(serde_json::Value) { "shape": "free" },
}

/// The compiled value of one parameter in a call of a procedure.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged)]
pub enum Argument {
    Number(Amount),
    Things(Things),
    Entry(AnyEntry),
}

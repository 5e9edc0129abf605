//! What may stand at a place in a document.

use std::sync::Arc;

use serde::Deserialize;

use super::{ArtKind, Record};
use crate::document::Section;

/// The type of a value in a document.
#[derive(Clone, Debug)]
pub enum Shape {
    Flag,
    Whole {
        least: i64,
        most: i64,
    },
    Decimal,
    Text(TextStyle),
    Choice(Arc<[Choice]>),
    /// The id of an entry.
    Reference(Target),
    /// The id of an entry, in the section that the sibling event or value is about.
    Topic,
    /// The id of an event, or of a modifiable value.
    Hook(HookKind),
    /// A name that the designer gives to a step's result.
    NewName,
    /// A use of such a name.
    Name(NameKind),
    Node(Slot),
    List(Arc<Shape>),
    /// Values under the ids of entries, or under free names.
    Map {
        keys: Option<Target>,
        values: Arc<Shape>,
    },
    Record(Arc<Record>),
    /// Entries under their ids.
    Section(Arc<Record>),
    /// Values for the parameters of the sibling procedure, once it is known which that is.
    Arguments(Option<Arc<Record>>),
    /// What differs in the upgraded form of the entry that it is in.
    Upgrade,
    /// Anything: the engine does not read it.
    Free,
}

/// What a text is for, which decides how it is edited and checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TextStyle {
    Line,
    Paragraph,
    /// What a scene says to the player.
    Story,
    Icon,
    Color,
    /// Custom rules text, with placeholders.
    Wording,
    /// A name that formulas can use.
    Identifier,
    /// A procedure's sentence, with its parameters in braces.
    Sentence,
    /// The words of a layer, with facts in braces.
    Caption,
    /// The path of a picture, a sound or a font, within the game's folder.
    #[serde(untagged)]
    Art(ArtKind),
}

/// One of the values that a [`Shape::Choice`] may have.
#[derive(Clone, Debug)]
pub struct Choice {
    pub id: String,
    pub label: String,
    pub help: String,
}

/// The entries that a reference may name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub section: Section,
    /// If set, only entries whose `role` is this one.
    pub role: Option<Arc<str>>,
}

/// How a rule takes part: after an event, before an event, or by changing a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HookKind {
    Trigger,
    Interceptor,
    Value,
}

/// What a name in a program stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NameKind {
    Number,
    Things,
    Result,
    Entry,
}

/// The sort of a node, which decides the slots that it fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    Step,
    Rule,
    Number,
    Condition,
    Things,
    /// A value that says which status, resource, card or other entry is meant.
    Entry,
    /// A value that says where in a room something is.
    Location,
    /// A row of a scenario.
    Script,
    /// A step in the making of a cave.
    #[serde(rename = "carving")]
    CaveStep,
    /// A part of a layout.
    Layer,
    /// A row of a feedback's timeline.
    Beat,
}

impl Family {
    pub const ALL: [Self; 11] = [
        Self::Step,
        Self::Rule,
        Self::Number,
        Self::Condition,
        Self::Things,
        Self::Entry,
        Self::Location,
        Self::Script,
        Self::CaveStep,
        Self::Layer,
        Self::Beat,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::Rule => "rule",
            Self::Number => "number",
            Self::Condition => "condition",
            Self::Things => "things",
            Self::Entry => "entry",
            Self::Location => "location",
            Self::Script => "script",
            Self::CaveStep => "carving",
            Self::Layer => "layer",
            Self::Beat => "beat",
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Step => "a step",
            Self::Rule => "a rule",
            Self::Number => "a number",
            Self::Condition => "a condition",
            Self::Things => "a target",
            Self::Entry => "an entry",
            Self::Location => "a place",
            Self::Script => "a line",
            Self::CaveStep => "a cave step",
            Self::Layer => "a layer",
            Self::Beat => "a beat",
        }
    }

    /// Steps and rules are rows of a tree; the rest are values within a row.
    pub fn is_row(self) -> bool {
        !matches!(self, Self::Number | Self::Condition | Self::Things | Self::Entry | Self::Location)
    }
}

/// A place for a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub family: Family,
    /// What a slot of the things family accepts.
    pub things: ThingsType,
}

/// The type of a value that picks things in play: their class, and whether there may be several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ThingsType {
    pub class: ThingClass,
    pub many: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ThingClass {
    #[default]
    Any,
    Fighter,
    Card,
    Status,
    Relic,
    Consumable,
    Offer,
}

impl ThingsType {
    pub const fn one(class: ThingClass) -> Self {
        Self { class, many: false }
    }

    pub fn from_word(word: &str) -> Option<Self> {
        use ThingClass::{Any, Card, Consumable, Fighter, Offer, Relic, Status};
        let words = [
            (Any, "thing", "things"),
            (Fighter, "actor", "actors"),
            (Card, "card", "cards"),
            (Status, "status", "statuses"),
            (Relic, "relic", "relics"),
            (Consumable, "consumable", "consumables"),
            (Offer, "offer", "offers"),
        ];
        let (class, _, plural) = words.into_iter().find(|(_, one, many)| word == *one || word == *many)?;
        Some(Self { class, many: word == plural })
    }

    /// Whether a slot of this type can take a value of the type `given`.
    pub fn accepts(self, given: Self) -> bool {
        let same = self.class == given.class || self.class == ThingClass::Any || given.class == ThingClass::Any;
        same && (self.many || !given.many)
    }

    pub fn noun(self) -> &'static str {
        let (one, many) = match self.class {
            ThingClass::Any => ("one thing", "several things"),
            ThingClass::Fighter => ("one fighter", "fighters"),
            ThingClass::Card => ("one card", "cards"),
            ThingClass::Status => ("one status", "statuses"),
            ThingClass::Relic => ("one relic", "relics"),
            ThingClass::Consumable => ("one item", "items"),
            ThingClass::Offer => ("one offer", "offers"),
        };
        if self.many { many } else { one }
    }
}

impl ThingClass {
    /// The class of the things that are made from a section's entries, if formulas have one for them.
    pub fn of_section(section: Section) -> Option<Self> {
        match section {
            Section::Heroes | Section::Enemies => Some(Self::Fighter),
            Section::Cards => Some(Self::Card),
            Section::Statuses => Some(Self::Status),
            Section::Relics => Some(Self::Relic),
            Section::Items => Some(Self::Consumable),
            _ => None,
        }
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Any => "thing",
            Self::Fighter => "actor",
            Self::Card => "card",
            Self::Status => "status",
            Self::Relic => "relic",
            Self::Consumable => "consumable",
            Self::Offer => "offer",
        }
    }
}

impl Shape {
    /// The family of the rows that this list holds, if it is a program or a list of rules.
    pub fn row_family(&self) -> Option<Family> {
        let Self::List(item) = self else { return None };
        if let Self::Node(slot) = **item { Some(slot.family).filter(|family| family.is_row()) } else { None }
    }

    /// Whether the value is edited as rows: steps, rules, or a list of records.
    pub fn is_tree(&self) -> bool {
        self.row_family().is_some() || matches!(self, Self::List(item) if matches!(**item, Self::Record(_)))
    }
}

/// `when_played` as "When played".
pub fn humanize(id: &str) -> String {
    capitalize(&id.replace('_', " "))
}

pub fn capitalize(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

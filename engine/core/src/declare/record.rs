//! Records and their fields, with the attributes that a declaration can give them.

use std::sync::Arc;

use serde::Deserialize;

use super::{ActsOn, Among, Family, Shape, Sway, Template, ThingsType, Wording};
use crate::declare::{Tracked, Variant};
use crate::document::{Json, Path, Section};

/// Something that only some places in a program have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Need {
    Target,
    Item,
    Dice,
    Event,
    EventAmount,
    EventSubject,
    EventSource,
    EventThing,
    /// The event is about an entry of the section that is sought.
    EventTopic,
    Interception,
    /// "This" is a status.
    Status,
    /// "You" can be a hero.
    Hero,
    /// The event is a stage of damage.
    Damage,
    /// The event could as well happen to someone else.
    Redirection,
    /// The place is in a layout or in feedback.
    Skin,
}

/// How a field changes the scope for what is inside it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opens {
    Target,
    Dice,
    /// The sibling event or value can be read.
    Event,
    /// "It" is one of the things in this sibling field.
    Item(String),
    /// "This" is what this sibling field names.
    Holder(String),
    /// The steps are meant for whoever runs them, as with a trap.
    Victim,
    /// As `Victim`, and with no target, while this sibling field has this value.
    VictimIf(String, String),
    /// The steps run after the present event and loop are over.
    Later,
}

/// The type of what a node gives, or of the result that a step names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gives {
    Number,
    Things(ThingsType),
    /// A step's result, with the things that it made or moved.
    Result(ThingsType),
    /// The type of this field of the node.
    Like(String),
    This,
    Item,
    EventThing,
}

/// How much of a form a field deserves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prominence {
    #[default]
    Usual,
    /// A list that grows long, and has a panel to itself.
    Wide,
    /// Folded away until it is used.
    Rare,
    /// The field matters only in real time, so it is folded away in a game with no rooms.
    Arena,
    /// The field matters only in battles, so it is folded away in a game that has rooms and no encounters.
    Battle,
    /// Kept by the tools, not typed by the designer.
    Managed,
}

impl Prominence {
    /// Whether the field is for a kind of fight that this game does not have.
    pub fn is_foreign_to(self, game: &Json) -> bool {
        let has = |section| game.section(section).is_some();
        self == Self::Arena && !has(Section::Rooms)
            || self == Self::Battle && has(Section::Rooms) && !has(Section::Encounters)
    }
}

/// The declaration of one field of a [`Record`].
#[derive(Clone, Debug)]
pub struct Field {
    pub name: Arc<str>,
    pub label: String,
    pub help: String,
    pub shape: Shape,
    /// What leaving the field out means.
    pub default: Option<Json>,
    /// The field may be left out although it has no default.
    pub optional: bool,
    /// The field's value in a new node or entry.
    pub start: Option<Json>,
    /// What a number counts, such as "seconds".
    pub unit: Option<String>,
    /// What an optional field means when it is left out.
    pub unset: Option<String>,
    pub prominence: Prominence,
    pub opens: Vec<Opens>,
    /// The field adds to an entry's rules text: its rows, or else the message `says-` and its name.
    pub is_said: bool,
    /// Its text is for the designer or for a frontend, and so is not translated.
    pub is_verbatim: bool,
    /// Left out of exports.
    pub private: bool,
    /// The field means something only while this sibling choice has one of these values or, if none is listed, while
    /// the sibling is set.
    pub only_with: Option<(String, Vec<String>)>,
    /// The field means something only in these sections. With none listed, in any.
    pub only_in: Vec<Section>,
    /// The field's step does nothing to any other kind of thing.
    pub acts_on: Option<ActsOn>,
    pub sway: Option<Sway>,
    /// In place of an id, the reference may hold a node that works out which entry is meant.
    pub is_computable: bool,
}

impl Field {
    pub fn new(name: &str, label: &str, shape: Shape) -> Self {
        Self {
            name: name.into(),
            label: label.into(),
            help: String::new(),
            shape,
            default: None,
            optional: false,
            start: None,
            unit: None,
            unset: None,
            prominence: Prominence::Usual,
            opens: Vec::new(),
            is_said: false,
            is_verbatim: false,
            private: false,
            only_with: None,
            only_in: Vec::new(),
            acts_on: None,
            sway: None,
            is_computable: false,
        }
    }

    /// Whether the field means anything at this place.
    pub fn belongs_at(&self, path: &Path) -> bool {
        self.only_in.is_empty() || path.section().is_some_and(|section| self.only_in.contains(&section))
    }

    pub fn is_required(&self) -> bool {
        !self.optional && self.default.is_none()
    }
}

/// A node kind, an entry type or a plain group of fields.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// A node's kind, or an entry type's section.
    pub id: String,
    /// The section whose entries the record describes. `None` for a node or a plain group.
    pub section: Option<Section>,
    pub label: String,
    pub plural: String,
    pub help: String,
    pub icon: String,
    pub category: String,
    /// `None` unless the record declares a node.
    pub family: Option<Family>,
    pub fields: Vec<Arc<Field>>,
    /// The row in the tree editor.
    pub sentence: Template,
    /// The messages that it has besides the one of its own id. The first that applies is used.
    pub variants: Vec<Variant>,
    /// Further ways in which a designer can type it.
    pub typed: Vec<Wording>,
    /// For what has no message: its rules text, where that should differ from the sentence.
    pub wordings: Vec<Wording>,
    /// The term for one of the things that it gives, such as `enemy`.
    pub noun: Option<Arc<str>>,
    /// For what has no message: how it reads after "for each".
    pub each: Option<Template>,
    /// More words that the picker finds the node by.
    pub synonyms: String,
    /// What the scope must have for the node to be used there.
    pub needs: Vec<Need>,
    pub gives: Option<Gives>,
    pub among: Option<Among>,
    /// The field that says how many things the node gives.
    pub size: Option<String>,
    /// The step asks the player. At the top of a card's program, it does so before the card is paid for.
    pub asks: bool,
    /// The step starts a scene, and the steps below it wait until that is over.
    pub starts_scene: bool,
    /// The step takes items away, which the solver of dungeons has to know.
    pub takes_items: bool,
    /// The step is no rule of the game, so rules text leaves out both it and any row that does nothing else.
    pub is_aside: bool,
    /// What a run has to keep track of for the node to read.
    pub tracks: Tracked,
}

impl Record {
    pub fn field(&self, name: &str) -> Option<&Arc<Field>> {
        self.fields.iter().find(|field| &*field.name == name)
    }
}

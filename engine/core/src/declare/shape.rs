//! What may stand at a place in a document.

use std::sync::Arc;

use serde::Deserialize;

use super::{ActsOn, Among, ArtKind, Sway, Template, Wording};
use crate::document::{Json, Path, Section};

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
    /// The path of a picture, a sound or a font, within the game's folder.
    #[serde(untagged)]
    Art(ArtKind),
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub id: String,
    pub label: String,
    pub help: String,
    /// What picking this adds to an entry's rules text.
    pub says: Option<Template>,
}

/// The entries that a reference may name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub section: Section,
    /// If set, only entries whose `role` is this one.
    pub role: Option<Arc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HookKind {
    Trigger,
    Interceptor,
    Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NameKind {
    Number,
    Things,
    Result,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    Step,
    Rule,
    Number,
    Condition,
    Things,
    /// A row of a scenario.
    Script,
    /// A step in the making of a cave.
    #[serde(rename = "carving")]
    CaveStep,
}

impl Family {
    pub const ALL: [Self; 7] =
        [Self::Step, Self::Rule, Self::Number, Self::Condition, Self::Things, Self::Script, Self::CaveStep];

    pub fn id(self) -> &'static str {
        ["step", "rule", "number", "condition", "things", "script", "carving"][self as usize]
    }

    pub fn noun(self) -> &'static str {
        ["a step", "a rule", "a number", "a condition", "a target", "a line", "a cave step"][self as usize]
    }

    /// Steps and rules are rows of a tree; the rest are values within a row.
    pub fn is_row(self) -> bool {
        matches!(self, Self::Step | Self::Rule | Self::Script | Self::CaveStep)
    }
}

/// A place for a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub family: Family,
    /// What a slot of the things family accepts.
    pub things: ThingsType,
}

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
}

impl ThingsType {
    pub const fn one(class: ThingClass) -> Self {
        Self { class, many: false }
    }

    pub fn from_word(word: &str) -> Option<Self> {
        use ThingClass::{Any, Card, Consumable, Fighter, Relic, Status};
        let words = [
            (Any, "thing", "things"),
            (Fighter, "actor", "actors"),
            (Card, "card", "cards"),
            (Status, "status", "statuses"),
            (Relic, "relic", "relics"),
            (Consumable, "consumable", "consumables"),
        ];
        let (class, _, plural) = words.into_iter().find(|(_, one, many)| word == *one || word == *many)?;
        Some(Self { class, many: word == plural })
    }

    pub fn accepts(self, given: Self) -> bool {
        let same = self.class == given.class || self.class == ThingClass::Any || given.class == ThingClass::Any;
        same && (self.many || !given.many)
    }

    pub fn noun(self) -> &'static str {
        let one = ["one thing", "one fighter", "one card", "one status", "one relic", "one item"];
        let many = ["several things", "fighters", "cards", "statuses", "relics", "items"];
        (if self.many { many } else { one })[self.class as usize]
    }
}

impl ThingClass {
    pub fn id(self) -> &'static str {
        ["thing", "actor", "card", "status", "relic", "consumable"][self as usize]
    }
}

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
    Interception,
    /// "This" is a status.
    Status,
    /// "You" can be a hero.
    Hero,
    /// The event is a stage of damage.
    Damage,
    /// The event could as well happen to someone else.
    Redirection,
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
    /// Whoever runs it is the one that it is meant for, as with a trap.
    Victim,
    /// Likewise, and with no target, while this sibling field has this value.
    VictimIf(String, String),
    /// It runs after the present event and loop are over.
    Later,
}

/// The type of what a node gives, or of the result that a step names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gives {
    Number,
    Things(ThingsType),
    /// A step's result, with the things that it made or moved.
    Result(ThingsType),
    /// The same as this field of the node.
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
    /// It matters only in real time, so it is folded away in a game with no rooms.
    Arena,
    /// It matters only in battles, so it is folded away in a game that has rooms and no encounters.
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

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Arc<str>,
    pub label: String,
    pub help: String,
    pub shape: Shape,
    /// What leaving the field out means.
    pub default: Option<Json>,
    /// It may be left out although it has no default.
    pub optional: bool,
    /// Its value in a new node or entry.
    pub start: Option<Json>,
    pub unit: Option<String>,
    /// What an optional field means when it is left out.
    pub unset: Option<String>,
    pub prominence: Prominence,
    pub opens: Vec<Opens>,
    /// What the field adds to an entry's rules text.
    pub says: Option<Template>,
    /// Left out of exports.
    pub private: bool,
    /// It means something only while this sibling choice has one of these values or, if none is listed, while the sibling is set.
    pub only_with: Option<(String, Vec<String>)>,
    /// It means something only in these sections. With none listed, in any.
    pub only_in: Vec<Section>,
    /// Its step does nothing to any other kind of thing.
    pub acts_on: Option<ActsOn>,
    pub sway: Option<Sway>,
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
            says: None,
            private: false,
            only_with: None,
            only_in: Vec::new(),
            acts_on: None,
            sway: None,
        }
    }

    /// Whether it means anything at this place.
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
    pub family: Option<Family>,
    pub fields: Vec<Arc<Field>>,
    /// The row in the tree editor.
    pub sentence: Template,
    /// Rules text, where it should differ from the sentence. The first that applies is used.
    pub wordings: Vec<Wording>,
    /// How a number reads after "for each".
    pub each: Option<Template>,
    /// More words that the picker finds it by.
    pub synonyms: String,
    pub needs: Vec<Need>,
    pub gives: Option<Gives>,
    pub among: Option<Among>,
    /// The field that says how many things it gives.
    pub size: Option<String>,
    /// It asks the player. At the top of a card's program, it does so before the card is paid for.
    pub asks: bool,
    /// It starts a scene, and the steps below it wait until that is over.
    pub starts_scene: bool,
    /// It takes items away, which the solver of dungeons has to know.
    pub takes_items: bool,
}

impl Record {
    pub fn field(&self, name: &str) -> Option<&Arc<Field>> {
        self.fields.iter().find(|field| &*field.name == name)
    }
}

impl Shape {
    /// The family of the rows that this list holds, if it is a program or a list of rules.
    pub fn row_family(&self) -> Option<Family> {
        let Self::List(item) = self else { return None };
        if let Self::Node(slot) = **item { Some(slot.family).filter(|family| family.is_row()) } else { None }
    }

    /// Whether it is edited as rows: steps, rules, or a list of records.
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

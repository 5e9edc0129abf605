//! The registry of nodes, events and modifiable values that a game may use.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{ConditionNode, EntryNode, EventKind, LocationNode, NumberNode, Perspective, Step, ThingsNode, ValueKind};
use crate::declare::{DeclarationError, Family, Field, Gives, HookKind, Prominence, Record, Shape, TextStyle, reflect};
use crate::document::Section;

type Result<T> = std::result::Result<T, DeclarationError>;

/// The field by which a row keeps its place in saves although a row above it has left play.
pub(crate) const SAVED_PLACE: &str = "saved_place";

pub(crate) type OutsideNode = Box<dyn std::any::Any + Send + Sync>;

/// Builds a compiled node from its lowered fields.
#[derive(Clone, Copy)]
pub(crate) enum Builder {
    Step(fn(Value) -> serde_json::Result<Box<dyn Step>>),
    Number(fn(Value) -> serde_json::Result<Box<dyn NumberNode>>),
    Condition(fn(Value) -> serde_json::Result<Box<dyn ConditionNode>>),
    Things(fn(Value) -> serde_json::Result<Box<dyn ThingsNode>>),
    Entry(fn(Value) -> serde_json::Result<Box<dyn EntryNode>>),
    Location(fn(Value) -> serde_json::Result<Box<dyn LocationNode>>),
    /// A node that the interpreter never runs, such as a line of a scenario or a step of a cave. Whoever does run it
    /// knows its type, and asks for it with [`Compiled::outside_node`](super::Compiled::outside_node).
    Outside(fn(Value) -> serde_json::Result<OutsideNode>),
    Rule,
    /// A node of a skin, which is read by `skin` and never compiled.
    Skin,
}

/// Nodes, events and values that belong together.
///
/// Each kind in a host's package is named `package.kind`, so that it can never clash with one
/// that a later engine adds.
#[must_use]
pub struct Package {
    prefix: String,
    nodes: Vec<Result<(Record, Builder)>>,
    events: Vec<&'static EventKind>,
    values: Vec<&'static ValueKind>,
}

impl Package {
    pub fn new(name: &str) -> Self {
        Self { prefix: format!("{name}."), ..Self::standard() }
    }

    pub(crate) fn standard() -> Self {
        Self { prefix: String::new(), nodes: Vec::new(), events: Vec::new(), values: Vec::new() }
    }

    /// Adds a kind of step.
    pub fn step<T: Step + JsonSchema + DeserializeOwned>(self) -> Self {
        self.node(Family::Step, reflect::<T>(), Builder::Step(|fields| Ok(Box::new(T::deserialize(fields)?))))
    }

    /// Adds a kind of node that gives a number.
    pub fn number<T: NumberNode + JsonSchema + DeserializeOwned>(self) -> Self {
        self.node(Family::Number, reflect::<T>(), Builder::Number(|fields| Ok(Box::new(T::deserialize(fields)?))))
    }

    /// Adds a kind of node that answers yes or no.
    pub fn condition<T: ConditionNode + JsonSchema + DeserializeOwned>(self) -> Self {
        self.node(Family::Condition, reflect::<T>(), Builder::Condition(|fields| Ok(Box::new(T::deserialize(fields)?))))
    }

    /// Adds a kind of node that picks out fighters, cards or statuses.
    pub fn things<T: ThingsNode + JsonSchema + DeserializeOwned>(self) -> Self {
        self.node(Family::Things, reflect::<T>(), Builder::Things(|fields| Ok(Box::new(T::deserialize(fields)?))))
    }

    pub(crate) fn entry<T: EntryNode + JsonSchema + DeserializeOwned>(self) -> Self {
        self.node(Family::Entry, reflect::<T>(), Builder::Entry(|fields| Ok(Box::new(T::deserialize(fields)?))))
    }

    pub(crate) fn location<T: LocationNode + JsonSchema + DeserializeOwned>(self) -> Self {
        self.node(Family::Location, reflect::<T>(), Builder::Location(|fields| Ok(Box::new(T::deserialize(fields)?))))
    }

    /// Adds an event that rules can intercept and react to.
    pub fn event(mut self, event: &'static EventKind) -> Self {
        self.events.push(event);
        self
    }

    /// Adds a value that modifiers can change.
    pub fn value(mut self, value: &'static ValueKind) -> Self {
        self.values.push(value);
        self
    }

    /// Adds a kind of node of a family that is run outside the interpreter.
    pub(crate) fn outside<T: JsonSchema>(
        self,
        family: Family,
        build: fn(Value) -> serde_json::Result<OutsideNode>,
    ) -> Self {
        self.node(family, reflect::<T>(), Builder::Outside(build))
    }

    pub(crate) fn skin(self, family: Family, record: Result<Record>) -> Self {
        self.node(family, record, Builder::Skin)
    }

    pub(crate) fn rule(self, record: Result<Record>) -> Self {
        self.node(Family::Rule, record, Builder::Rule)
    }

    fn node(mut self, family: Family, record: Result<Record>, builder: Builder) -> Self {
        self.nodes.push(record.map(|record| (with_common_fields(record, family), builder)));
        self
    }
}

/// Everything that documents may use: the engine's own packages, and any that a host adds.
#[derive(Clone)]
pub struct Packages(Arc<Catalog>);

#[derive(Clone, Default)]
struct Catalog {
    root: Arc<Record>,
    nodes: IndexMap<String, (Arc<Record>, Builder)>,
    events: Vec<Perspective>,
    values: Vec<&'static ValueKind>,
}

impl Packages {
    /// A registry with no nodes yet, for documents whose root is this record.
    pub(crate) fn empty(root: Record) -> Self {
        Self(Arc::new(Catalog { root: Arc::new(root), ..Catalog::default() }))
    }

    /// These packages and one more.
    pub fn with(mut self, package: Package) -> Result<Self> {
        let catalog = Arc::make_mut(&mut self.0);
        let check_id = |id: &str, taken: bool| match id.strip_prefix(&package.prefix) {
            _ if taken => Err(DeclarationError(format!("`{id}` is declared twice"))),
            Some(rest) if !rest.is_empty() => Ok(()),
            _ => Err(DeclarationError(format!("`{id}` should be named `{}something`", package.prefix))),
        };
        for node in package.nodes {
            let (record, builder) = node?;
            check_id(&record.id, catalog.nodes.contains_key(&record.id))?;
            check_description(&record)?;
            catalog.nodes.insert(record.id.clone(), (Arc::new(record), builder));
        }
        for perspective in package.events.iter().flat_map(|event| event.perspectives()) {
            check_id(perspective.id, catalog.events.iter().any(|other| other.id == perspective.id))?;
            catalog.events.push(perspective);
        }
        for value in package.values {
            check_id(value.id, catalog.values.iter().any(|other| other.id == value.id))?;
            catalog.values.push(value);
        }
        Ok(self)
    }

    pub(crate) fn builder(&self, kind: &str) -> Option<Builder> {
        self.0.nodes.get(kind).map(|(_, builder)| *builder)
    }
}

#[doc(hidden)]
impl Packages {
    /// The document itself: the game's settings, then a field for each section.
    pub fn root(&self) -> &Arc<Record> {
        &self.0.root
    }

    pub fn sections(&self) -> impl Iterator<Item = &Arc<Record>> {
        let fields = self.0.root.fields.iter();
        fields.filter_map(|field| if let Shape::Section(record) = &field.shape { Some(record) } else { None })
    }

    /// The declaration of a section's entries.
    pub fn section(&self, section: Section) -> Option<&Arc<Record>> {
        self.sections().find(|record| record.section == Some(section))
    }

    pub fn node(&self, kind: &str) -> Option<&Arc<Record>> {
        self.0.nodes.get(kind).map(|(record, _)| record)
    }

    pub fn nodes(&self, family: Family) -> impl Iterator<Item = &Arc<Record>> {
        self.0.nodes.values().map(|(record, _)| record).filter(move |record| record.family == Some(family))
    }

    pub fn events(&self) -> &[Perspective] {
        &self.0.events
    }

    pub fn values(&self) -> &[&'static ValueKind] {
        &self.0.values
    }

    /// The ids that a hook of this kind may name, each with its place in `events` or `values`.
    pub fn hooks(&self, kind: HookKind) -> Vec<(usize, &'static str)> {
        if kind == HookKind::Value {
            return self.values().iter().map(|value| value.id).enumerate().collect();
        }
        let events = self.events().iter().enumerate();
        events.filter(|(_, event)| event.kind.allows(kind)).map(|(index, event)| (index, event.id)).collect()
    }
}

impl fmt::Debug for Packages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.nodes.keys()).finish()
    }
}

/// Adds what every row has: a name for its result, a note, and a switch.
fn with_common_fields(mut record: Record, family: Family) -> Record {
    let field = |name, label, help: &str, shape| Field { help: help.into(), ..Field::new(name, label, shape) };
    if let (Family::Step, Some(gives)) = (family, &record.gives) {
        let help = "A name by which the steps below can use what this one gave or did.";
        let optional = matches!(gives, Gives::Result(_));
        let start = (!optional).then(|| if record.asks { "picked" } else { "kept" }.into());
        record.fields.push(Arc::new(Field { optional, start, ..field("as", "Name the result", help, Shape::NewName) }));
    }
    if family.is_row() {
        let remarks = [
            (
                field("note", "Note", "For you alone: notes are left out of exports.", Shape::Text(TextStyle::Line)),
                "".into(),
            ),
            (field("off", "Switched off", "It stays in the tree, but is left out of play.", Shape::Flag), false.into()),
        ];
        record.fields.extend(remarks.map(|(field, default)| {
            Arc::new(Field { default: Some(default), prominence: Prominence::Managed, private: true, ..field })
        }));
    }
    if matches!(family, Family::Step | Family::Rule) {
        let help = "The least place in its list, counted from 0, by which saves know it. A migration sets it.";
        let place = field(SAVED_PLACE, "Place in saves", help, Shape::Whole { least: 0, most: i32::MAX.into() });
        record.fields.push(Arc::new(Field { optional: true, prominence: Prominence::Managed, ..place }));
    }
    Record { family: Some(family), ..record }
}

fn check_description(record: &Record) -> Result<()> {
    let unknown_field = record.sentence.fields().into_iter().find(|name| record.field(name).is_none());
    let fault = if record.help.is_empty() {
        "has no doc comment to serve as its help".into()
    } else if record.sentence.0.is_empty() {
        "has no `sentence`".into()
    } else if let Some(name) = unknown_field {
        format!("has no field `{name}` for its sentence")
    } else if let Some(field) = record.fields.iter().find(|field| field.help.is_empty()) {
        format!("has no doc comment on its field `{}`", field.name)
    } else if let Some(field) = record.fields.iter().find(|field| {
        &*field.name == "kind" || record.fields.iter().filter(|other| other.name == field.name).count() > 1
    }) {
        format!("has a field `{}`, which is a name that all nodes use", field.name)
    } else if record.family == Some(Family::Things) && record.gives.is_none() {
        "does not say what it `gives`".into()
    } else {
        return Ok(());
    };
    Err(DeclarationError(format!("`{}` {fault}", record.id)))
}

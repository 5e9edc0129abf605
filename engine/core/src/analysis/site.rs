//! A cursor over a document that knows, at each place, what may stand there and what is in scope.
//! Checking, compiling, renaming, rules text and the editor all walk a document through it.

use std::sync::Arc;

use super::{Hook, Named, Scope, Voice, variants};
use crate::content::built_in_piles;
use crate::content::skin::{Purpose, default_theme};
use crate::declare::{
    Family, Field, HookKind, Kinds, NameKind, Need, Opens, Record, Role, RunParts, Shape, Slot, Target, ThingClass,
    ThingsType, humanize,
};
use crate::document::{Document, Json, Key, Path, Section};
use crate::effects::Packages;

/// A label that has no other words than these means nothing by itself.
const JOINING_WORDS: [&str; 22] = [
    "to", "of", "from", "at", "by", "is", "it", "in", "on", "as", "with", "for", "and", "or", "up", "into", "per",
    "who", "where", "when", "then", "which",
];

/// One place in a document, which need not hold a value yet.
#[derive(Clone)]
pub struct Site<'a> {
    /// The whole document.
    pub root: &'a Json,
    pub packages: &'a Packages,
    pub path: Path,
    pub shape: Shape,
    /// The declaration, if this is a field of a record.
    pub field: Option<Arc<Field>>,
    /// What stands here, not counting the field's default.
    pub value: Option<Json>,
    pub scope: Scope,
    /// How many nodes enclose the value.
    pub depth: usize,
}

/// What an entry is called: its name, or else its id.
pub fn entry_name(entry: &Json, id: &str) -> String {
    entry.text("name").filter(|name| !name.trim().is_empty()).map_or_else(|| humanize(id), str::to_owned)
}

const ENTRY_SLOT: Slot = Slot { family: Family::Entry, things: ThingsType::one(ThingClass::Any) };

/// The shape of a field that holds this value. A computable reference that holds a node is a place for nodes.
fn shape_for(field: &Field, value: Option<&Json>) -> Shape {
    if field.is_computable && value.is_some_and(|value| value.as_object().is_some()) {
        Shape::Node(ENTRY_SLOT)
    } else {
        field.shape.clone()
    }
}

fn default_entries(section: Section) -> Option<&'static Json> {
    if section == Section::Piles {
        Some(built_in_piles())
    } else {
        section.is_skin().then(default_theme)?.section(section)
    }
}

/// Whether an entry of a skin is of the sort that the reference at `path` is meant for. Any other entry is.
fn suits_in_a_skin(section: Section, entry: &Json, path: &Path) -> bool {
    let is_in_look = || path.parent().field() == Some("look");
    match section {
        Section::Styles => (entry.text("role") == Some("font")) == matches!(path.field(), Some("font" | "bold")),
        Section::Feedback if is_in_look() => entry.flag("only_named"),
        Section::Layouts if is_in_look() => {
            path.section().is_some_and(|of| Purpose::open_to(of).contains(&Purpose::of(entry)))
        }
        Section::Layouts => {
            matches!(Purpose::of(entry), Purpose::Part | Purpose::Card | Purpose::Fighter | Purpose::Backdrop)
        }
        _ => true,
    }
}

impl<'a> Site<'a> {
    pub fn root(document: &'a Document, packages: &'a Packages) -> Self {
        Self::of_tree(document.root(), packages)
    }

    /// The root of the document that this site is in.
    pub fn document_root(&self) -> Self {
        Self::of_tree(self.root, self.packages)
    }

    pub(crate) fn of_tree(root: &'a Json, packages: &'a Packages) -> Self {
        let shape = Shape::Record(packages.root().clone());
        Self {
            root,
            packages,
            path: Path::default(),
            shape,
            field: None,
            value: Some(root.clone()),
            scope: Scope::of_game(),
            depth: 0,
        }
    }

    /// The value in force: what is written, or else the default, or else null.
    pub fn json(&self) -> &Json {
        self.value.as_ref().or_else(|| self.field.as_ref()?.default.as_ref()).unwrap_or(&Json::Null)
    }

    pub fn is_default(&self) -> bool {
        // An export spells out the parts of a default node too.
        let is_spelled_out = |default: &Json| {
            default.kind().is_some()
                && default.kind() == self.json().kind()
                && default.fields().count() == 1
                && self.children().iter().all(Self::is_default)
        };
        let default = self.field.as_ref().and_then(|field| field.default.as_ref());
        *self.json() == Json::Null || default.is_some_and(|default| default == self.json() || is_spelled_out(default))
    }

    /// Whether dice have a part in this value. A preview rolls other dice than play will, and so cannot tell it.
    pub(crate) fn is_rolled(&self) -> bool {
        let mut is_rolled = false;
        self.walk(&mut |inner| {
            is_rolled |= inner.record().is_some_and(|record| record.needs.contains(&Need::Dice));
            !is_rolled
        });
        is_rolled
    }

    /// Whether this is a draft, or a row that is switched off.
    pub fn is_left_out(&self) -> bool {
        let flag = |name| self.json().flag(name) && self.record().is_some_and(|record| record.field(name).is_some());
        flag("draft") || flag("off")
    }

    /// What the field is called beside its value. Away from there, use [`Site::name`].
    pub fn label(&self) -> &str {
        self.field.as_ref().map_or("Value", |field| &field.label)
    }

    /// What the place is called where it has to be understood by itself, as in a message. A field whose label only
    /// joins it to its neighbours, as “to” does, is called by the start of its help.
    pub fn name(&self) -> String {
        let holder = || self.path.parent().field().map_or("the list".into(), humanize);
        match (&self.field, self.path.keys().last()) {
            (Some(field), _) => {
                let is_vague = field.label.split(' ').all(|word| JOINING_WORDS.contains(&&*word.to_lowercase()));
                let help = field.help.split(['.', ',', ':', ';']).next().filter(|help| is_vague && !help.is_empty());
                help.unwrap_or(&field.label).into()
            }
            (None, Some(Key::Index(index))) => {
                let is_row = matches!(self.shape, Shape::Node(_) | Shape::Record(_));
                format!("{} {} of {}", if is_row { "Row" } else { "Item" }, index + 1, holder())
            }
            (None, Some(Key::Field(key))) => format!("{} in {}", humanize(key), holder()),
            (None, None) => "The game".into(),
        }
    }

    /// The [name](Site::name) as the subject of a sentence, in quotes if it is a field's and has several words.
    pub(super) fn subject(&self) -> String {
        let name = self.name();
        if self.field.is_some() && name.contains(' ') { format!("“{name}”") } else { name }
    }

    pub fn parent(&self) -> Option<Self> {
        self.document_root().at(&self.path.parent())
    }

    /// This site with another value in it.
    pub fn with_value(&self, value: Json) -> Self {
        let shape = self.field.as_ref().filter(|field| field.is_computable).map(|field| shape_for(field, Some(&value)));
        Self { value: Some(value), shape: shape.unwrap_or_else(|| self.shape.clone()), ..self.clone() }
    }

    /// Whether this field takes either an entry's id or a node that works out which entry is meant.
    pub fn is_computable(&self) -> bool {
        self.field.as_ref().is_some_and(|field| field.is_computable)
    }

    /// A computable field as a place for a node, whatever it holds now.
    pub fn as_node_slot(&self) -> Option<Self> {
        let value = self.value.clone().filter(|value| value.as_object().is_some());
        self.is_computable().then(|| Self { shape: Shape::Node(ENTRY_SLOT), value, ..self.clone() })
    }

    /// A computable field as a place for an id, whatever it holds now. Any other site is returned as it is.
    pub fn as_reference(&self) -> Self {
        match self.field.as_ref().filter(|field| field.is_computable) {
            Some(field) => Self {
                shape: field.shape.clone(),
                value: self.value.clone().filter(|it| it.as_object().is_none()),
                ..self.clone()
            },
            None => self.clone(),
        }
    }

    /// The declaration of the node, entry or group that stands here.
    pub fn record(&self) -> Option<Arc<Record>> {
        match &self.shape {
            Shape::Record(record) | Shape::Arguments(Some(record)) => Some(record.clone()),
            Shape::Node(slot) => {
                self.packages.node(self.json().kind()?).filter(|record| record.family == Some(slot.family)).cloned()
            }
            _ => None,
        }
    }

    pub fn field(&self, name: &str) -> Option<Self> {
        let record = self.record()?;
        Some(self.field_site(&record, record.field(name)?))
    }

    /// A field of a field, as in `left.of`.
    pub fn nested_field(&self, names: &str) -> Option<Self> {
        match names.split_once('.') {
            Some((first, rest)) => self.field(first)?.nested_field(rest),
            None => self.field(names),
        }
    }

    /// The declared fields of a record, the items of a list, or the values of a map or section.
    pub fn children(&self) -> Vec<Self> {
        match &self.shape {
            Shape::List(item) => {
                let mut scope = self.scope.clone();
                let items = self.json().items().iter().enumerate().map(|(index, value)| {
                    let site = self.child_site(index.into(), (**item).clone(), Some(value.clone()), scope.clone());
                    if let Some(named) = site.declared_name() {
                        Arc::make_mut(&mut scope.names).push(named);
                    }
                    site
                });
                items.collect()
            }
            // The order of a record's fields means nothing, and neither does that of these keys.
            Shape::Map { keys: Some(target), .. } => {
                let place = |id: &str| self.root.section(target.section)?.as_object()?.get_index_of(id);
                let mut ids: Vec<_> = self.json().fields().map(|(id, _)| id).collect();
                ids.sort_by_key(|id| place(id).unwrap_or(usize::MAX));
                ids.into_iter().filter_map(|id| self.child(&id.into())).collect()
            }
            Shape::Map { .. } | Shape::Section(_) => {
                self.json().fields().filter_map(|(key, _)| self.child(&key.into())).collect()
            }
            _ => self.record().map_or_else(Vec::new, |record| {
                record.fields.iter().map(|field| self.field_site(&record, field)).collect()
            }),
        }
    }

    /// The children, without the fields that are left at a default which cannot be wrong anywhere. Those are most.
    pub fn significant_children(&self) -> Vec<Self> {
        let Some(record) = self.record() else { return self.children() };
        let is_significant = |field: &&Arc<Field>| {
            self.json().get(&field.name).is_some()
                || field.is_required()
                || match (&field.shape, &field.default) {
                    (Shape::Node(_), Some(Json::Object(_))) | (Shape::Arguments(_), _) => true,
                    (Shape::Reference(_) | Shape::Hook(_) | Shape::Name(_), Some(Json::String(_))) => true,
                    (_, default) => default.as_ref().is_some_and(|it| it.fields().count() + it.items().len() > 0),
                }
        };
        record.fields.iter().filter(is_significant).map(|field| self.field_site(&record, field)).collect()
    }

    /// One child. A key that a map lacks gives a site with no value, and so does the index past a list's end.
    pub fn child(&self, key: &Key) -> Option<Self> {
        let value = self.json().child(key).cloned();
        match (&self.shape, key) {
            (Shape::List(_), Key::Index(index)) => self.new_item(*index).map(|site| Self { value, ..site }),
            (Shape::Map { values, .. }, Key::Field(_)) => {
                Some(self.child_site(key.clone(), (**values).clone(), value, self.scope.clone()))
            }
            (Shape::Section(record), Key::Field(_)) => {
                let value = value.map(|entry| variants::whole_entry(self.json(), &entry));
                let scope = Scope::of_entry(record.section?, value.as_ref().unwrap_or(&Json::Null));
                Some(self.child_site(key.clone(), Shape::Record(record.clone()), value, scope))
            }
            (_, Key::Field(name)) => self.field(name),
            _ => None,
        }
    }

    /// The empty place that an item inserted into this list at `index` would take.
    pub fn new_item(&self, index: usize) -> Option<Self> {
        let Shape::List(item) = &self.shape else { return None };
        let before = self.json().items().get(..index)?;
        let mut scope = self.scope.clone();
        for (index, value) in before.iter().enumerate().filter(|(_, value)| value.get("as").is_some()) {
            let named =
                self.child_site(index.into(), (**item).clone(), Some(value.clone()), scope.clone()).declared_name();
            Arc::make_mut(&mut scope.names).extend(named);
        }
        Some(self.child_site(index.into(), (**item).clone(), None, scope))
    }

    /// The site at a path from the document's root.
    pub fn at(&self, path: &Path) -> Option<Self> {
        path.keys().strip_prefix(self.path.keys())?.iter().try_fold(self.clone(), |site, key| site.child(key))
    }

    /// Visits this site and all below it, parents first. `visit` says whether to go on below a site.
    pub fn walk(&self, visit: &mut impl FnMut(&Self) -> bool) {
        if visit(self) {
            for child in &self.children() {
                child.walk(visit);
            }
        }
    }

    /// An entry of the game, or one that every game has: a built-in pile, or a part of the default theme.
    pub fn entry(&self, section: Section, id: &str) -> Option<&'a Json> {
        let own = self.root.section(section).and_then(|entries| entries.get(id));
        own.or_else(|| default_entries(section)?.get(id))
    }

    /// The entry that the reference here names.
    pub(super) fn entry_named(&self) -> Option<&'a Json> {
        let Shape::Reference(target) = &self.shape else { return None };
        self.entry(target.section, self.json().as_str()?)
    }

    /// The entries that a reference may name.
    pub fn candidates(&self, target: &Target) -> impl Iterator<Item = (&'a Arc<str>, &'a Json)> + use<'a> {
        let role = target.role.clone();
        let own = self.root.section(target.section).unwrap_or(&Json::Null);
        let defaults = default_entries(target.section).into_iter().flat_map(Json::fields);
        let defaults = defaults.filter(|(id, _)| own.get(id).is_none());
        // The piles that every game has come first, and a skin's own entries come before those that they may replace.
        let (before, after) =
            if target.section == Section::Piles { (Some(defaults), None) } else { (None, Some(defaults)) };
        let entries = before.into_iter().flatten().chain(own.fields()).chain(after.into_iter().flatten());
        let (section, path) = (target.section, self.path.clone());
        entries.filter(move |(_, entry)| {
            role.as_deref().is_none_or(|role| entry.text("role") == Some(role))
                && suits_in_a_skin(section, entry, &path)
        })
    }

    /// The event or value that the record here names.
    pub fn scope_hook(&self) -> Option<Hook> {
        self.hook_of(&*self.record()?)
    }

    fn hook_of(&self, record: &Record) -> Option<Hook> {
        let (name, kind) = record.fields.iter().find_map(|field| match field.shape {
            Shape::Hook(kind) => Some((&field.name, kind)),
            _ => None,
        })?;
        self.find_hook(kind, self.json().text(name)?)
    }

    pub fn find_hook(&self, kind: HookKind, id: &str) -> Option<Hook> {
        if kind == HookKind::Value {
            return self.packages.values().iter().find(|value| value.id == id).map(|value| Hook::of_value(value));
        }
        let event = self.packages.events().iter().find(|event| event.id == id && event.kind.allows(kind))?;
        Some(Hook::of_event(kind, *event))
    }

    fn child_site(&self, key: Key, shape: Shape, value: Option<Json>, scope: Scope) -> Self {
        let depth = self.depth + usize::from(matches!(self.shape, Shape::Node(_)));
        Self {
            root: self.root,
            packages: self.packages,
            path: self.path.join(key),
            shape,
            field: None,
            value,
            scope,
            depth,
        }
    }

    /// The scope inside a field of the record here.
    fn scope_inside(&self, record: &Record, field: &Field) -> Scope {
        let mut scope = self.scope.clone();
        match field.shape.row_family() {
            Some(Family::Step) => scope.dice = true,
            Some(_) => {
                scope.dice = false;
                scope.hook = None;
                scope.item = None;
            }
            None => {}
        }
        let class_of = |name| self.field(name).and_then(|site| site.things_type()).unwrap_or_default().class;
        for opens in &field.opens {
            match opens {
                Opens::Target => {
                    scope.target = true;
                    let aim = record.field("target").and_then(|aim| self.json().get("target").or(aim.default.as_ref()));
                    scope.targets = match aim.and_then(Json::as_str) {
                        Some("enemy") => scope.me.opponents(),
                        Some("ally" | "side") => scope.me.side(),
                        _ => Kinds::FIGHTERS,
                    };
                }
                Opens::Dice => scope.dice = true,
                Opens::Victim => scope.is_victim = true,
                Opens::VictimIf(name, value) if self.json().text(name) == Some(value) => {
                    scope.is_victim = true;
                    scope.target = false;
                }
                Opens::VictimIf(..) => {}
                Opens::Event => {
                    scope.hook = self.hook_of(record);
                    let who = self.json().text("who").unwrap_or("me");
                    scope.affected = scope.hook.filter(|hook| hook.role == Role::Subject).map(|_| who.into());
                    scope.who = Some(who.into());
                }
                Opens::Item(name) => {
                    scope.item = Some(class_of(name));
                    scope.item_noun = self.field(name).and_then(|list| list.noun());
                }
                Opens::Later => {
                    scope.hook = None;
                    scope.item = None;
                }
                Opens::Holder(name) => {
                    scope.this = class_of(name);
                    scope.holder = self.field(name).map_or(Kinds::all(), |holder| holder.kinds());
                    scope.me = scope.holder.owners();
                    // Steps run only once the run has started, and what they grant may outlast the entry that they are
                    // in.
                    scope.present = RunParts::all().difference(RunParts::START);
                    let to_me = self.field(name).is_some_and(|holder| holder.json().kind() == Some("me"));
                    scope.is_granted = self.field(name).is_some_and(|holder| holder.json().kind() != Some("this"));
                    if scope.this == ThingClass::Card {
                        scope.voice = Voice::Player;
                    } else if !to_me {
                        scope.voice = Voice::Bearer;
                    }
                }
            }
        }
        scope
    }

    fn field_site(&self, record: &Record, field: &Arc<Field>) -> Self {
        let mut scope = self.scope_inside(record, field);
        let shape = match &field.shape {
            Shape::Topic => match self.hook_of(record).and_then(|hook| hook.has.topic) {
                Some(section) => Shape::Reference(Target { section, role: None }),
                None => Shape::Topic,
            },
            Shape::Arguments(_) => Shape::Arguments(self.procedure().map(|(_, entry)| Arc::new(parameters(entry)))),
            Shape::Reference(target) if field.is_computable => {
                scope.sought = Some(target.section);
                shape_for(field, self.json().get(&field.name))
            }
            shape => shape.clone(),
        };
        let mut value = self.json().get(&field.name).filter(|value| **value != Json::Null).cloned();
        let shape = match (shape, &self.shape) {
            (Shape::Upgrade, entry @ Shape::Record(_))
                if value.is_some()
                    && let Some(section) = record.section =>
            {
                value = value.map(|own| variants::whole_upgrade(self, own));
                scope = Scope::of_entry(section, value.as_ref().unwrap_or(&Json::Null));
                entry.clone()
            }
            (shape, _) => shape,
        };
        Self { field: Some(field.clone()), ..self.child_site((&field.name).into(), shape, value, scope) }
    }

    /// The procedure that the step here calls.
    pub fn procedure(&self) -> Option<(&str, &'a Json)> {
        let id = self.json().text("procedure")?;
        Some((id, self.entry(Section::Procedures, id)?))
    }
}

/// A procedure's parameters, as the fields that a call fills in.
fn parameters(procedure: &Json) -> Record {
    let scope = Scope::of_entry(Section::Procedures, procedure);
    let fields = scope.names.iter().map(|Named { name, kind, things, section, .. }| {
        if let Some(section) = *section {
            let shape = Shape::Reference(Target { section, role: None });
            return Arc::new(Field { is_computable: true, ..Field::new(name, &humanize(name), shape) });
        }
        let family = if *kind == NameKind::Number { Family::Number } else { Family::Things };
        Arc::new(Field::new(name, &humanize(name), Shape::Node(Slot { family, things: *things })))
    });
    Record { label: "call".into(), fields: fields.collect(), ..Record::default() }
}

//! Making and setting values as an editor does: new ones work at once, and defaults are not written.

use std::sync::Arc;

use super::{Origin, Site, formula};
use crate::declare::{Family, Field, Gives, NameKind, Record, Role, Shape, ThingClass};
use crate::document::{Json, Key, Patch, Path};

/// Whether the text can be an id, or a name in a formula.
pub fn is_identifier(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

/// The id that a name suggests, with a number added while `taken` says that it is in use.
pub fn id_from_name(name: &str, taken: impl Fn(&str) -> bool) -> String {
    let lower = name.to_lowercase().replace(['\'', '’'], "");
    let words: Vec<_> = lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = words.join("_");
    let stem = if is_identifier(&stem) { stem } else { format!("entry_{stem}").trim_end_matches('_').to_owned() };
    let mut id = stem.clone();
    for number in 2.. {
        if !taken(&id) {
            break;
        }
        id = format!("{stem}_{number}");
    }
    id
}

/// What an empty slot for things is filled with: the first of these that fits.
const LIKELY_THINGS: [&str; 13] = [
    "it",
    "chosen",
    "event_source",
    "event_thing",
    "random_enemy",
    "this",
    "me",
    "pile",
    "enemies",
    "statuses",
    "relics",
    "items",
    "offers",
];

impl<'a> Site<'a> {
    /// The entry, or the upgrade of one, that this site is in.
    pub fn enclosing_entry(&self) -> Option<Self> {
        self.variant_at(&self.path)
    }

    /// The patches that put `value` at `path`, or with `None` take away what is there.
    /// A field that ends up at its default is dropped.
    pub fn assign(&self, path: &Path, value: Option<Json>) -> Vec<Patch> {
        if let Some(patches) = self.edit_variant(path, |root, path| root.assign(path, value.clone())) {
            return patches;
        }
        let Some(parent) = self.at(&path.parent()) else { return Vec::new() };
        let Some(key) = path.keys().last() else { return Vec::new() };
        let default = parent.child(key).and_then(|site| site.field?.default.clone());
        let value = value.filter(|value| Some(value) != default.as_ref());
        if self.root.at(path) == value.as_ref() && self.root.at(&parent.path).is_some() {
            return Vec::new();
        }
        let parent_after = match (parent.json().clone(), key, value.clone()) {
            (Json::Array(mut items), Key::Index(index), value) if *index <= items.len() => {
                let end = (index + 1).min(items.len());
                Arc::make_mut(&mut items).splice(*index..end, value);
                Json::Array(items)
            }
            (group @ Json::Object(_), Key::Field(name), Some(value)) => group.with(name, value),
            (group @ Json::Object(_), Key::Field(name), None) => group.without(name),
            // What stood there had the wrong type, and the designer has now filled in a part of it.
            (_, Key::Field(name), Some(value)) => {
                return self.assign(&parent.path, Some(Json::object([(name.clone(), value)])));
            }
            (_, Key::Index(_), Some(value)) => return self.assign(&parent.path, Some(Json::array([value]))),
            _ => return Vec::new(),
        };
        if self.root.at(&parent.path).is_none_or(|json| *json == Json::Null)
            || parent.with_value(parent_after.clone()).is_default()
        {
            return self.assign(&parent.path, Some(parent_after));
        }
        let path = path.clone();
        vec![match value {
            None => Patch::Remove { path },
            Some(value) if self.root.at(&path).is_some() => Patch::Replace { path, value },
            Some(value) => Patch::Insert { position: parent.position_for(key), path, value },
        }]
    }

    /// The patches that insert an item into a list, ahead of the one now at `path`.
    pub fn insert(&self, path: &Path, value: Json) -> Vec<Patch> {
        if let Some(patches) = self.edit_variant(path, |root, path| root.insert(path, value.clone())) {
            return patches;
        }
        match (self.root.at(&path.parent()), self.at(&path.parent())) {
            (Some(Json::Array(_)), _) => vec![Patch::Insert { path: path.clone(), value, position: None }],
            (_, Some(list)) => {
                let mut items = list.json().items().to_vec();
                items.insert(path.index().unwrap_or_default().min(items.len()), value);
                self.assign(&list.path, Some(Json::array(items)))
            }
            _ => Vec::new(),
        }
    }

    /// Where a new field goes: ahead of the first that is declared after it.
    fn position_for(&self, key: &Key) -> Option<usize> {
        let Key::Field(name) = key else { return None };
        let record = self.record()?;
        let later: Vec<_> = record.fields.iter().map(|field| &field.name).skip_while(|field| *field != name).collect();
        self.json().fields().position(|(present, _)| later.contains(&present))
    }

    /// Whether a node of this kind could work in this slot.
    pub fn admits(&self, record: &Record) -> bool {
        let Shape::Node(slot) = self.shape else { return false };
        let has_names =
            |field: &Arc<Field>| !matches!(field.shape, Shape::Name(kind) if self.scope.names_for(kind).is_empty());
        record.family == Some(slot.family)
            && self.scope.allows(record)
            && record.fields.iter().all(has_names)
            && (slot.family != Family::Things
                || self
                    .with_value(self.new_node(&record.id))
                    .things_type()
                    .is_none_or(|given| slot.things.accepts(given)))
            && self.can_work(record)
    }

    /// Whether a new node of this kind would make no dead pair here.
    fn can_work(&self, record: &Record) -> bool {
        let is_narrow =
            record.family == Some(Family::Rule) || record.fields.iter().any(|field| field.acts_on.is_some());
        let new_node = || self.with_value(self.new_node(&record.id));
        if record.family == Some(Family::Things)
            && let Some(acts_on) = self.field.as_ref().and_then(|field| field.acts_on)
            && !new_node().kinds().intersects(acts_on.kinds())
        {
            return false;
        }
        if record.family == Some(Family::Entry) {
            return new_node().problems().is_empty();
        }
        !is_narrow || new_node().dead_pairs().is_empty()
    }

    /// A node of this kind for this slot, with working values.
    pub fn new_node(&self, kind: &str) -> Json {
        self.completed(Json::node(kind, []))
    }

    /// The node here as another kind, keeping each value that has a fitting place there.
    pub fn changed_kind(&self, mut node: Json) -> Json {
        for old in self.children().into_iter().filter(|old| old.value.is_some()) {
            let fields = self.with_value(node.clone()).children();
            let is_successor = |new: &&Self| {
                new.path == old.path
                    || old.shape.row_family().is_some() && new.shape.row_family() == old.shape.row_family()
            };
            let successor = fields
                .iter()
                .filter(|new| new.value.is_none())
                .filter(is_successor)
                .min_by_key(|new| new.path != old.path);
            // Rows are kept even if they need mending afterwards.
            let successor = successor.filter(|new| {
                old.shape.is_tree() && new.shape.is_tree() || new.with_value(old.json().clone()).problems().is_empty()
            });
            if let Some(name) = successor.and_then(|new| new.path.field()) {
                node = node.with(name, old.json().clone());
            }
        }
        self.completed(node)
    }

    /// `record` with a working value for each field that it lacks and needs.
    pub fn completed(&self, mut record: Json) -> Json {
        let wanted = if let Shape::Node(slot) = self.shape { Some(slot.things) } else { None };
        let Some(declared) = self.with_value(record.clone()).record() else { return record };
        for field in &declared.fields {
            let Some(mut site) = self.with_value(record.clone()).field(&field.name).filter(|site| site.value.is_none())
            else {
                continue;
            };
            // What passes its input on must start from things of the type that its own slot wants.
            if let (Shape::Node(slot), Some(wanted), Some(Gives::Like(name))) =
                (&mut site.shape, wanted, &declared.gives)
                && **name == *field.name
                && wanted.class != ThingClass::Any
            {
                slot.things.class = wanted.class;
            }
            // What works out an entry starts from a thing that can be one.
            if let (Shape::Node(slot), Some(class)) =
                (&mut site.shape, self.scope.sought.and_then(ThingClass::of_section))
                && declared.family == Some(Family::Entry)
            {
                slot.things.class = class;
            }
            let first_of_them = || (declared.family == Some(Family::Entry)).then(|| site.new_node("first"));
            let unfit_default =
                matches!(site.shape, Shape::Node(_) | Shape::Arguments(_)) && !site.problems().is_empty();
            if (field.is_required() || unfit_default || field.start.is_some())
                && let Some(value) = site.starting_value().or_else(first_of_them)
            {
                record = record.with(&field.name, value);
            }
        }
        if wanted.is_some_and(|wanted| !wanted.many)
            && let Some(size) = &declared.size
        {
            record = record.with(size, 1.into());
        }
        self.with_value(record).remedied()
    }

    /// The kinds to fill an empty slot for things with, likeliest first. A step that a card would aim at its target is
    /// meant for an opponent, so in a rule it is aimed at no party of the event who may be on its own side.
    fn likely_things(&self) -> impl Iterator<Item = &'static str> {
        let default = self.field.as_ref().and_then(|field| field.default.as_ref());
        let is_aimed = default.and_then(Json::kind) == Some("chosen");
        let opponent = self.opponent_in_event();
        LIKELY_THINGS.into_iter().filter_map(move |kind| match kind {
            "event_source" if is_aimed => opponent,
            kind => Some(kind),
        })
    }

    /// The kind of node that gives the opponent in the event which the rule here answers, if one is standing in it.
    fn opponent_in_event(&self) -> Option<&'static str> {
        let hook = self.scope.hook?;
        let is_subject = match self.scope.who.as_deref()? {
            "enemy" => hook.role == Role::Subject,
            "me" | "ally" | "side" if hook.has.is_hostile => hook.role == Role::Source,
            _ => return None,
        };
        if is_subject { (!hook.has.is_heard_by_fallen).then_some("event_subject") } else { Some("event_source") }
    }

    /// A value that works here. `None` for a reference with nothing to point at.
    pub fn starting_value(&self) -> Option<Json> {
        let start = self.field.as_ref().and_then(|field| field.start.clone());
        match &self.shape {
            Shape::Reference(target) => {
                // A reference's `start` is the role that it would rather have.
                let usable = || self.candidates(target).filter(|(_, entry)| !entry.flag("draft"));
                let role = start.as_ref().and_then(Json::as_str);
                let preferred = usable().find(|(_, entry)| {
                    let own = if entry.flag("lasting") && role == Some("lasting") { role } else { entry.text("role") };
                    Some(own.unwrap_or("plain")) == role
                });
                preferred.or_else(|| usable().next()).map(|(id, _)| Json::String(id.clone()))
            }
            Shape::Node(slot) => {
                // A `start` that is text is a formula, and counts only if the game has its words.
                let start = start.and_then(|start| {
                    start
                        .as_str()
                        .map_or_else(|| Some(self.completed(start.clone())), |typed| formula::parse(typed, self).ok())
                });
                let works = |value: &Json| {
                    let site = self.with_value(value.clone());
                    site.record().is_none_or(|record| self.scope.allows(&record))
                        && site.things_type().is_none_or(|given| slot.things.accepts(given))
                };
                // What the player has just chosen is likeliest to be meant.
                let chosen = self.scope.names.iter().rfind(|named| {
                    named.origin == Origin::Chosen
                        && named.kind == NameKind::Things
                        && slot.family == Family::Things
                        && named.things.class == slot.things.class
                });
                let chosen = chosen.map(|named| Json::node("named_things", [("name", (*named.name).into())]));
                let victim = (self.scope.is_victim && slot.family == Family::Things).then(|| Json::node("me", []));
                chosen.into_iter().chain(start).chain(victim).find(works).or_else(|| match slot.family {
                    Family::Number => Some(1.into()),
                    Family::Condition => Some(true.into()),
                    Family::Things => self.likely_things().map(|kind| Json::node(kind, [])).find(works),
                    Family::Entry => self.as_reference().starting_value(),
                    Family::Location => Some(Json::node(formula::PLACE_OF, [])),
                    Family::Step | Family::Rule | Family::Script | Family::CaveStep | Family::Layer | Family::Beat => {
                        None
                    }
                })
            }
            Shape::NewName => {
                let stem = start.as_ref().and_then(Json::as_str).unwrap_or("result");
                Some((*id_from_name(stem, |name| self.scope.binding(name).is_some())).into())
            }
            Shape::List(item) if start.is_some() && !matches!(**item, Shape::Reference(_)) => {
                let items = self.with_value(start?).children();
                Some(Json::array(items.iter().map(|item| item.completed(item.json().clone()))))
            }
            _ if start.is_some() => start,
            Shape::Flag => Some(true.into()),
            Shape::Whole { least, .. } => Some((*least).max(1).into()),
            Shape::Decimal => Some(1.into()),
            Shape::Text(_) => Some("".into()),
            Shape::Choice(choices) => {
                let other = choices.iter().find(|choice| self.json().as_str() != Some(&choice.id));
                other.map(|choice| (*choice.id).into())
            }
            Shape::Name(kind) => self.scope.names_for(*kind).last().map(|name| (*name).into()),
            Shape::Hook(kind) => self.packages.hooks(*kind).first().map(|(_, id)| (*id).into()),
            Shape::List(_) => Some(Json::array([])),
            Shape::Record(_) | Shape::Arguments(_) => Some(self.completed(Json::empty_object())),
            Shape::Map { .. } | Shape::Section(_) | Shape::Upgrade => Some(Json::empty_object()),
            Shape::Topic | Shape::Free => None,
        }
    }
}

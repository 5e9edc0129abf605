//! What the dropdown offers: only what fits the slot, the event and the names in scope.

use roguewright_engine::internal::analysis::{Site, formula, is_identifier, text};
use roguewright_engine::internal::declare::{
    ArtKind, Choice, Family, HookKind, NameKind, Record, Shape, Target, TextStyle, capitalize,
};
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_ui::theme::{SWATCHES, color_or, palette};

use super::sentences::{self, Sentence};
use super::typing::{Typed, files_called, is_formula};
use super::{Subject, art};
use crate::project::{Project, new_entry};
use crate::requests::Request;
use crate::search::rank;
use crate::widgets::dropdown::{Item, entry_item};

#[derive(Clone, Debug)]
pub enum Offer {
    Value(Json),
    /// A node that still has to be given working values.
    Node(Json),
    Sentence(Sentence),
    /// A longer text for the box.
    Text(String),
    NewEntry(Path, Json),
    /// Something to do, which sets no value by itself.
    Request(Request),
    Clear,
}

pub type Items = Vec<Item<Offer>>;

/// In a list longer than this, an action such as “Clear it” goes first, where it is seen without scrolling.
const SHORT_LIST: usize = 8;

pub fn matching(query: &str, items: Items) -> Items {
    rank(query, items, |item| (&item.label, &item.synonyms))
}

pub fn offers(subject: &Subject, site: &Site<'_>, query: &str, typed: &Typed, project: &Project) -> Items {
    let mut items = match &site.shape {
        _ if site.is_computable() => entries_or_nodes(subject, site, query, typed),
        Shape::Node(slot) if slot.family.is_row() => {
            // Words that say no more than a kind of row find it by as many of the first of them as fit one.
            let words: Vec<_> = query.split_whitespace().collect();
            let found = |count: usize| matching(&words[..count].join(" "), rows(site, slot.family));
            let counts = (words.len().min(1)..=words.len().min(6)).rev();
            let kinds = counts.map(found).find(|it| !it.is_empty()).unwrap_or_default();
            followed_by(sentences::readings(site, query), kinds)
        }
        Shape::Node(slot) if typed.is_valid => values(site, slot.family, query, typed),
        Shape::Node(slot) => followed_by(sentences::readings(site, query), values(site, slot.family, query, typed)),
        Shape::Reference(target) | Shape::Map { keys: Some(target), .. } => entries(subject, site, target, query),
        Shape::Map { .. } => {
            let is_free = is_identifier(query.trim()) && site.json().get(query.trim()).is_none();
            is_free
                .then(|| Item::new("check", &format!("Call it {}", query.trim()), Offer::Value(query.trim().into())))
                .into_iter()
                .collect()
        }
        Shape::Choice(choices) => {
            let item = |choice: &Choice| {
                let icon = if site.json().as_str() == Some(&choice.id) { "check" } else { "" };
                Item::new(icon, &capitalize(&choice.label), Offer::Value((*choice.id).into())).with_help(&choice.help)
            };
            matching(query, choices.iter().map(item).collect())
        }
        Shape::Hook(kind) => matching(
            query,
            hooks(site, *kind)
                .map(|(id, label, help)| Item::new("zap", &capitalize(&label), Offer::Value(id.into())).with_help(help))
                .collect(),
        ),
        Shape::Name(kind) => matching(
            query,
            site.scope
                .names_for(*kind)
                .into_iter()
                .map(|name| Item::new("bookmark", name, Offer::Value(name.into())))
                .collect(),
        ),
        Shape::Text(TextStyle::Icon) => matching(query, art::icons()),
        Shape::Text(TextStyle::Caption) => facts(site, query),
        Shape::Text(TextStyle::Color) => {
            let item = |(name, hex): (&str, &str)| Item {
                color: color_or(hex, palette().text),
                detail: hex.into(),
                ..Item::new("palette", name, Offer::Value(hex.into()))
            };
            matching(query, SWATCHES.map(item).into())
        }
        Shape::Text(TextStyle::Art(kind)) => files(site, *kind, query, project),
        _ => Vec::new(),
    };
    let clear = match (subject, &site.field) {
        (Subject::Key(_), _) => Some("Remove it".to_owned()),
        (Subject::Value(path), None) if path.index().is_some() && site.record().is_none() => Some("Remove it".into()),
        (Subject::Value(_), Some(field))
            if !field.is_required()
                && !site.is_default()
                && (field.optional || !matches!(site.shape, Shape::Choice(_))) =>
        {
            let default =
                field.default.clone().map(|default| text::phrase(&site.with_value(default))).or(field.unset.clone());
            Some(
                default
                    .filter(|default| !default.is_empty())
                    .map_or("Clear it".into(), |default| format!("Back to “{default}”")),
            )
        }
        _ => None,
    };
    if query.is_empty()
        && let Some(clear) = clear
    {
        items.insert(if items.len() > SHORT_LIST { 0 } else { items.len() }, Item::new("eraser", &clear, Offer::Clear));
    }
    items
}

/// Both lists, without the items of the second that read like one of the first.
fn followed_by(mut first: Items, mut rest: Items) -> Items {
    rest.retain(|item| first.iter().all(|known| known.label != item.label));
    first.append(&mut rest);
    first
}

/// The files that go by the typed name, and then others like it. If there are none, a way to import one.
fn files(site: &Site<'_>, kind: ArtKind, query: &str, project: &Project) -> Items {
    let called = files_called(query.trim(), kind, project);
    let is_called = |item: &Item<Offer>| match &item.value {
        Offer::Value(Json::String(path)) => called.iter().any(|own| **own == **path),
        _ => false,
    };
    let mut others = art::files(site, kind, query, project);
    others.retain(|item| !is_called(item));
    let items = called.iter().map(|path| Item::new("file", path, Offer::Value((**path).into())));
    let mut items: Items = items.chain(others).collect();
    if items.is_empty() {
        let import = Offer::Request(Request::ImportArt(site.path.clone(), kind));
        items.push(Item::new("file-input", &format!("Import a {}…", kind.noun()), import));
    }
    items
}

/// The facts that the words of a layer can show: as all of its words, or after a brace that has just been typed.
fn facts(site: &Site<'_>, typed: &str) -> Items {
    let Some(Shape::Choice(facts)) =
        site.packages.node("shown").and_then(|node| node.field("fact")).map(|it| &it.shape)
    else {
        return Vec::new();
    };
    let opened = typed.rsplit_once('{').filter(|(_, begun)| !begun.contains('}'));
    let Some((before, begun)) = opened.or(typed.is_empty().then_some(("", ""))) else { return Vec::new() };
    let item = |fact: &Choice| {
        let words = format!("{before}{{{}}}", fact.id);
        let offer = if typed.is_empty() { Offer::Value((*words).into()) } else { Offer::Text(words) };
        let item = Item::new("braces", &capitalize(&fact.label), offer).with_help(&fact.help);
        Item { detail: format!("{{{}}}", fact.id), synonyms: fact.id.clone(), ..item }
    };
    matching(begun, facts.iter().map(item).collect())
}

fn node_item(record: &Record) -> Item<Offer> {
    let item = Item::new(&record.icon, &record.label, Offer::Node(Json::node(&record.id, []))).with_help(&record.help);
    Item { detail: record.category.clone(), synonyms: format!("{} {}", record.synonyms, record.category), ..item }
}

fn hooks<'a>(site: &'a Site<'_>, kind: HookKind) -> impl Iterator<Item = (&'static str, String, &'static str)> + 'a {
    let known = site.packages.hooks(kind).into_iter().filter_map(move |(_, id)| Some((id, site.find_hook(kind, id)?)));
    known.map(|(id, hook)| (id, text::hook_label(site, &hook, false), hook.help()))
}

/// Steps with the game's own procedures, or rules with a ready-made one for each event and value.
fn rows(site: &Site<'_>, family: Family) -> Items {
    let mut items = Vec::new();
    let mut ready_made = Vec::new();
    for record in site.packages.nodes(family).filter(|record| site.admits(record)) {
        if record.field("with").is_some()
            && let Some(field) = record.field("procedure")
        {
            let call = |id: &str| Offer::Node(Json::node(&record.id, [(&*field.name, id.into())]));
            let procedures = site.root.section(Section::Procedures).into_iter().flat_map(Json::fields);
            items.extend(procedures.map(|(id, _)| Item {
                detail: record.category.clone(),
                ..entry_item(site, Section::Procedures, id, call(id)).with_help(&record.help)
            }));
            continue;
        }
        items.push(node_item(record));
        if family == Family::Rule {
            ready_made.extend(ready_made_rules(site, record));
        }
    }
    if matches!(site.path.section(), Some(Section::Rewards | Section::Shops)) {
        items.sort_by_key(|item| item.detail != "Offers");
    }
    items.into_iter().chain(ready_made).collect()
}

/// A rule of this kind for each event or value that it can work with at `site`, labelled as its row will read.
fn ready_made_rules(site: &Site<'_>, record: &Record) -> Items {
    let lead = record.label.split(' ').next().unwrap_or_default();
    let mut items = Vec::new();
    for field in &record.fields {
        let Shape::Hook(kind) = field.shape else { continue };
        for (id, hook_label, help) in hooks(site, kind) {
            let seed = Json::node(&record.id, [(&*field.name, id.into())]);
            let rule = site.with_value(site.completed(seed.clone()));
            if !rule.dead_pairs().is_empty() {
                continue;
            }
            let mut label = format!("{lead} {hook_label}");
            let mut synonyms = id.to_owned();
            if kind != HookKind::Value && site.find_hook(kind, id).is_some_and(|hook| hook.has.subject) {
                // Who the rule is about depends on its owner, but a designer may still search with “you”.
                let with_you = format!("{lead} you {hook_label}");
                label = match slot_label(&rule, "who").zip(slot_label(&rule, &field.name)) {
                    Some((who, event)) => format!("{lead} {who} {event}"),
                    None => with_you.clone(),
                };
                if label != with_you {
                    synonyms = format!("{with_you} {id}");
                }
            }
            let item = Item::new(&record.icon, &label, Offer::Node(seed)).with_help(help);
            items.push(Item { detail: record.category.clone(), synonyms, ..item });
        }
    }
    items
}

/// The words of the chip that a row shows for one of its fields.
fn slot_label(row: &Site<'_>, field: &str) -> Option<String> {
    text::row(row).into_iter().find_map(|piece| match piece {
        text::RowPiece::Slot(slot, label) if slot.path.field() == Some(field) => Some(label),
        _ => None,
    })
}

fn values(site: &Site<'_>, family: Family, query: &str, typed: &Typed) -> Items {
    let completions = || {
        let unfinished = formula::complete(query, site).into_iter().filter(|completion| completion.text != query);
        unfinished.map(|completion| Item {
            color: palette().value.ink,
            ..Item::new("square-function", &completion.word, Offer::Text(completion.text)).with_help(&completion.help)
        })
    };
    if is_formula(query) {
        let is_finished = typed.is_valid && !query.ends_with(char::is_alphabetic);
        return if is_finished { Vec::new() } else { completions().collect() };
    }
    let kind = match family {
        Family::Number => NameKind::Number,
        Family::Entry => NameKind::Entry,
        _ => NameKind::Things,
    };
    let names = site
        .scope
        .names_for(kind)
        .into_iter()
        .filter_map(|name| Some(Item::new("bookmark", name, Offer::Value(formula::parse(name, site).ok()?))));
    let nodes = site.packages.nodes(family).filter(|record| site.admits(record)).map(|record| node_item(record));
    let mut items = matching(query, names.chain(nodes).collect());
    if family == Family::Condition && !query.is_empty() {
        // A status is asked about so often that its name alone finds the question.
        let question = |id: &str| Offer::Node(Json::node("has_status", [("status", id.into())]));
        let statuses = site
            .root
            .section(Section::Statuses)
            .into_iter()
            .flat_map(Json::fields)
            .map(|(id, _)| entry_item(site, Section::Statuses, id, question(id)));
        items.splice(
            ..0,
            matching(query, statuses.map(|item| Item { label: format!("Has {}", item.label), ..item }).collect()),
        );
    }
    if !matches!(family, Family::Things | Family::Entry | Family::Location)
        && !query.is_empty()
        && (family == Family::Number || items.is_empty())
    {
        // A word that starts a formula, such as "target", is likelier than a loose match of a node's name.
        let (starting, others): (Items, Items) =
            completions().filter(|item| !item.label.ends_with('(')).partition(|item| item.label.starts_with(query));
        items = starting.into_iter().chain(items).chain(others).collect();
    }
    items
}

/// For a place that takes an entry or a way to work one out: the entries, and then those ways.
fn entries_or_nodes(subject: &Subject, site: &Site<'_>, query: &str, typed: &Typed) -> Items {
    let reference = site.as_reference();
    let (Shape::Reference(target), Some(slot)) = (&reference.shape, site.as_node_slot()) else { return Vec::new() };
    let nodes = values(&slot, Family::Entry, query, typed).into_iter().map(|item| match item.value {
        Offer::Node(seed) => Item { value: Offer::Value(slot.completed(seed)), ..item },
        _ => item,
    });
    if is_formula(query) {
        return nodes.collect();
    }
    let mut items = entries(subject, &reference, target, query);
    let new_entry = items.iter().position(|item| matches!(item.value, Offer::NewEntry(..))).unwrap_or(items.len());
    items.splice(new_entry..new_entry, nodes);
    items
}

fn entries(subject: &Subject, site: &Site<'_>, target: &Target, query: &str) -> Items {
    let is_taken = |id: &str| matches!(subject, Subject::Key(_)) && site.json().get(id).is_some();
    let item = |id: &str| {
        let entry = site.entry(target.section, id);
        Item {
            detail: if entry.is_some_and(|entry| entry.flag("draft")) { "Draft" } else { "" }.into(),
            ..entry_item(site, target.section, id, Offer::Value(id.into()))
        }
    };
    let mut items =
        matching(query, site.candidates(target).filter(|(id, _)| !is_taken(id)).map(|(id, _)| item(id)).collect());

    if query.is_empty() {
        items.sort_by_key(|item| matches!(&item.value, Offer::Value(id) if !is_for_spending(site, target, id)));
    }
    let noun = sentences::noun(site, target);
    let (name, label) = match query.trim() {
        "" => (format!("New {noun}"), format!("New {noun}…")),
        name => (capitalize(name), format!("New {noun} “{}”", capitalize(name))),
    };
    let root = site.document_root();
    if let Some((path, entry)) = new_entry(&root, target.section, &name, target.role.as_deref())
        && !items.iter().any(|item| item.label.eq_ignore_ascii_case(query))
    {
        items.push(Item::new("plus", &label, Offer::NewEntry(path, entry)));
    }
    let has_page = |id: &str| {
        site.entry(target.section, id).is_some()
            && (target.section != Section::Piles || site.root.at(&Path::entry(target.section, id)).is_some())
    };
    let present = if let Subject::Key(path) = subject { path.field() } else { site.json().as_str() };
    if let Some(id) = present.filter(|id| query.is_empty() && has_page(id)) {
        items.insert(
            if items.len() > SHORT_LIST { 0 } else { items.len() },
            Item::new(
                "arrow-up-right",
                &format!("Go to {}", item(id).label),
                Offer::Request(Request::Show(Path::entry(target.section, id))),
            ),
        );
    }
    items
}

/// Whether a resource is a likely key of a cost or a supply. Health and block are not, and between fights only
/// resources that last are.
fn is_for_spending(site: &Site<'_>, target: &Target, id: &Json) -> bool {
    let entry = id.as_str().and_then(|id| site.entry(target.section, id));
    let is_between_fights = matches!(site.path.section(), Some(Section::Events | Section::Shops));
    !matches!(site.shape, Shape::Map { .. })
        || entry.is_none_or(|entry| entry.get("role").is_none() && (!is_between_fights || entry.flag("lasting")))
}

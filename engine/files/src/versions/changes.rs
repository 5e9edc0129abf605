//! What has changed from one version of a game to another, in a designer's words.

use std::collections::HashSet;

use roguewright_engine::internal::analysis::text::{self, RowPiece};
use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::declare::{Prominence, Shape, capitalize, humanize};
use roguewright_engine::internal::document::{Json, Key, Path};
use roguewright_engine::{Document, Packages};

use super::merge::alignment;

/// So many lines of a value are put in words.
const MOST_LINES: usize = 24;

/// One difference. What is new has nothing `before`, and what is gone has nothing `after`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// Where to look in the later version.
    pub path: Path,
    /// The entry or the group of settings, as in “Card: Strike”.
    pub subject: String,
    /// The way from there to what has changed. It is empty if that is the subject as a whole.
    pub place: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

/// A value that is written out counts as the same as the default that it equals, so an export differs from its game only
/// by what it leaves out.
pub fn changes(before: &Document, after: &Document, packages: &Packages) -> Vec<Change> {
    let mut found = Vec::new();
    compare(&Site::root(before, packages), &Site::root(after, packages), &mut found);
    found
}

fn note(before: Option<&Site<'_>>, after: Option<&Site<'_>>, found: &mut Vec<Change>) {
    let Some(site) = after.or(before) else { return };
    // A row that is new or gone is its own description, so its place is its list.
    let is_row = site.path.index().is_some();
    let [subject, place] =
        place_in_words(&site.document_root(), &if is_row { site.path.parent() } else { site.path.clone() });
    let path = if after.is_some() { site.path.clone() } else { site.path.parent() };
    found.push(Change { path, subject, place, before: before.map(value_in_words), after: after.map(value_in_words) });
}

/// Whether a field is the tools' own bookkeeping, which means nothing to a designer.
fn is_bookkeeping(site: &Site<'_>) -> bool {
    site.field.as_ref().is_some_and(|it| it.prominence == Prominence::Managed && !matches!(&*it.name, "draft" | "off"))
}

fn compare(before: &Site<'_>, after: &Site<'_>, found: &mut Vec<Change>) {
    let (old, new) = (before.json(), after.json());
    if old.is_identical(new) || is_bookkeeping(after) || old.as_number().is_some_and(|it| Some(it) == new.as_number()) {
        return;
    }
    let are_alike = old.as_object().is_some() && new.as_object().is_some() && old.kind() == new.kind();
    match &after.shape {
        Shape::List(_) => compare_rows(before, after, found),
        Shape::Section(_) | Shape::Map { .. } => compare_keyed(before, after, found),
        Shape::Free if are_alike => compare_texts(after, &[], [old, new], found),
        _ if are_alike && after.record().is_some() => {
            for field in after.children() {
                let earlier = field.path.field().and_then(|name| before.field(name));
                earlier.inspect(|earlier| compare(earlier, &field, found));
            }
        }
        _ => note(Some(before), Some(after), found),
    }
}

fn compare_keyed(before: &Site<'_>, after: &Site<'_>, found: &mut Vec<Change>) {
    let has = |site: &Site<'_>, other: &Site<'_>| other.path.field().is_some_and(|key| site.json().get(key).is_some());
    let mut renamed = HashSet::new();
    for new in after.children() {
        let former = new.json().get("was").map_or(&[][..], Json::items).iter().filter_map(Json::as_str);
        let mut ids = new.path.field().into_iter().chain(former.filter(|id| after.json().get(id).is_none()));
        match ids.find(|id| before.json().get(id).is_some()).and_then(|id| before.child(&id.into())) {
            Some(old) => {
                compare(&old, &new, found);
                renamed.insert(old.path);
            }
            None => note(None, Some(&new), found),
        }
    }
    for old in before.children().iter().filter(|old| !has(after, old) && !renamed.contains(&old.path)) {
        note(Some(old), None, found);
    }
    let kept = |site: &Site<'_>, other: &Site<'_>| -> Vec<String> {
        site.json().fields().filter(|(id, _)| other.json().get(id).is_some()).map(|(id, _)| id.to_string()).collect()
    };
    if matches!(after.shape, Shape::Section(_)) && kept(before, after) != kept(after, before) {
        let [before, now] = ["", "In another order"].map(|words| Some(words.into()));
        found.push(Change {
            path: after.path.clone(),
            subject: after.name(),
            place: "Order".into(),
            before,
            after: now,
        });
    }
}

fn compare_rows(before: &Site<'_>, after: &Site<'_>, found: &mut Vec<Change>) {
    let (old, new) = (before.children(), after.children());
    let places = alignment(before.json().items(), after.json().items()).into_iter().enumerate();
    let mut from = [0, 0];
    for to in places.filter_map(|(old, new)| Some([old, new?])).chain([[old.len(), new.len()]]) {
        let (mut old, mut new) = (old[from[0]..to[0]].iter().peekable(), new[from[1]..to[1]].iter().peekable());
        // Rows of one kind in the same place are taken for one row that has been edited.
        while let Some((earlier, later)) =
            old.peek().zip(new.peek()).filter(|(a, b)| a.json().kind() == b.json().kind())
        {
            compare(earlier, later, found);
            old.next();
            new.next();
        }
        old.for_each(|row| note(Some(row), None, found));
        new.for_each(|row| note(None, Some(row), found));
        from = to.map(|place| place + 1);
    }
}

/// Compares what has no declaration to go by, such as the texts of a language. `keys` lead from `site` to the values.
fn compare_texts(site: &Site<'_>, keys: &[&str], [old, new]: [&Json; 2], found: &mut Vec<Change>) {
    let gone = old.fields().filter(|(key, _)| new.get(key).is_none());
    for (key, _) in new.fields().chain(gone) {
        let keys = [keys, &[key]].concat();
        match [old.get(key), new.get(key)] {
            [old, new] if old == new => {}
            [Some(old @ Json::Object(_)), Some(new @ Json::Object(_))] => compare_texts(site, &keys, [old, new], found),
            sides => {
                let [subject, place] = place_in_words(&site.document_root(), &site.path);
                let [before, after] = sides.map(|side| side.map(plain));
                let place = format!("{place} › {}", keys.join(" › "));
                found.push(Change { path: site.path.clone(), subject, place, before, after });
            }
        }
    }
}

fn plain(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// What a path leads to: its entry or group of settings, and the way from there.
pub fn place_in_words(root: &Site<'_>, path: &Path) -> [String; 2] {
    let name = |depth: usize| {
        let site = root.at(&path.first(depth));
        match (site.as_ref(), &path.keys()[depth - 1]) {
            (Some(site), _) if site.field.is_some() => capitalize(&site.name()),
            (Some(row), Key::Index(_)) if row.json().kind().is_some() => sentence(row),
            (Some(row), Key::Index(_)) if let Some(name) = row.json().text("name") => name.into(),
            (_, Key::Index(index)) => format!("Row {}", index + 1),
            (_, Key::Field(key)) => humanize(key),
        }
    };
    // The steps inside a row need no name, since the row stands before them.
    let says_something =
        |depth: &usize| path.field_at(depth - 1) != Some("program") || path.first(depth - 1).index().is_none();
    let entry = path.section().zip(path.field_at(1)).and_then(|(section, id)| {
        let Shape::Section(record) = root.field(section.id())?.shape else { return None };
        Some(format!("{}: {}", record.label, entry_name(root.root.at(&path.first(2)).unwrap_or(&Json::Null), id)))
    });
    let depths = if entry.is_some() { 3 } else { 1 }..=path.keys().len();
    [
        entry.unwrap_or_else(|| "The game".into()),
        depths.filter(says_something).map(name).collect::<Vec<_>>().join(" › "),
    ]
}

/// A step or a rule as its row in the editor reads.
fn sentence(row: &Site<'_>) -> String {
    let pieces = text::row(row).into_iter().map(|(RowPiece::Words(words) | RowPiece::Slot(_, words))| words);
    capitalize(
        &pieces.collect::<Vec<_>>().join(" ").split_whitespace().collect::<Vec<_>>().join(" ").replace(" ,", ","),
    )
}

/// A value in a few lines, of which the inner ones are indented.
pub fn value_in_words(site: &Site<'_>) -> String {
    let mut lines = Vec::new();
    describe(site, "", 0, &mut lines);
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES.., ["…".into()]);
    }
    if lines.concat().is_empty() { "Nothing".into() } else { lines.join("\n") }
}

fn describe(site: &Site<'_>, label: &str, depth: usize, lines: &mut Vec<String>) {
    if lines.len() > MOST_LINES {
        return;
    }
    let mut say = |words: &str| lines.push(format!("{}{label}{words}", "    ".repeat(depth)).trim_end().into());
    let is_row = site.path.index().is_some() && site.json().kind().is_some();
    let is_group = matches!(site.shape, Shape::Record(_) | Shape::Upgrade) && site.json().as_object().is_some();
    let is_list = matches!(site.shape, Shape::List(_)) && site.json().items().iter().any(|it| it.as_object().is_some());
    match (&site.shape, site.json()) {
        _ if is_row => say(&sentence(site)),
        _ if (is_group || is_list) && label.is_empty() => {}
        _ if is_group || is_list => say(""),
        (_, Json::Bool(is_on)) => return say(if *is_on { "Yes" } else { "No" }),
        (Shape::Text(_) | Shape::Free, value) if *value != Json::Null => return say(&plain(value)),
        _ => return say(&text::phrase(site)),
    }
    let depth = depth + usize::from(is_row || !label.is_empty());
    for part in site.children() {
        if is_list {
            describe(&part, "", depth, lines);
        } else if !part.is_default() && !is_bookkeeping(&part) && (is_group || part.shape.is_tree()) {
            describe(
                &part,
                &if is_row { String::new() } else { format!("{}: ", capitalize(&part.name())) },
                depth,
                lines,
            );
        }
    }
}

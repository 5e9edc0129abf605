//! What a header says: its label in words, and the step or the row that an entry needs to have a cell under it.

use std::sync::Arc;

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::{Family, Prominence, Record, Shape, TextStyle, humanize};
use roguewright_engine::internal::document::{Json, Path};

use super::Column;
use super::places::{self, UPGRADE};

/// The move, option or rule that a header such as `moves.2.damage` or `rules.trigger.fight_start.heal` is in.
pub struct Group<'a> {
    /// The header up to the end of the group's name, with any `upgrade.` before it.
    prefix: &'a str,
    list: &'a str,
    record: Arc<Record>,
    key: GroupKey<'a>,
    /// The rest of the header.
    within: &'a str,
}

#[derive(Clone, Copy)]
enum GroupKey<'a> {
    /// Among the list's rows that have a name, from 1.
    Number(usize),
    Hook(&'a str),
}

impl<'a> Group<'a> {
    pub fn of(blank: &Site<'_>, header: &'a str) -> Option<Self> {
        let (list, rest) = header.trim_start_matches(UPGRADE).split_once('.')?;
        let Shape::List(item) = blank.field(list)?.shape else { return None };
        let (record, rest) = match &*item {
            Shape::Record(record) => (record.clone(), rest),
            Shape::Node(slot) if slot.family == Family::Rule => {
                let (kind, rest) = rest.split_once('.')?;
                (blank.packages.node(kind)?.clone(), rest)
            }
            _ => return None,
        };
        let (key, within) = rest.split_once('.')?;
        let is_hook = record.fields.iter().any(|field| match field.shape {
            Shape::Hook(kind) => blank.find_hook(kind, key).is_some(),
            _ => false,
        });
        let key = if is_hook { GroupKey::Hook(key) } else { GroupKey::Number(key.parse().ok()?) };
        Some(Self { prefix: &header[..header.len() - within.len()], list, record, key, within })
    }

    /// Groups are sorted by this. The name of each comes before its numbers.
    pub fn order(&self) -> (bool, String, usize, String, bool) {
        let number = if let GroupKey::Number(number) = self.key { number } else { usize::MAX };
        let is_number = places::name_field(&self.record) != Some(self.within);
        (self.prefix.starts_with(UPGRADE), self.list.into(), number, self.prefix.into(), is_number)
    }

    fn label(&self) -> String {
        let noun = if self.record.family.is_some() { &self.record.category } else { &self.record.label };
        match self.key {
            GroupKey::Number(number) => format!("{noun} {number}: {}", words(self.within)),
            GroupKey::Hook(hook) => format!("{noun} ({}): {}", words(hook), words(self.within)),
        }
    }

    fn row<'s>(&self, list: &Site<'s>) -> Option<Site<'s>> {
        let mut rows = list.children().into_iter().filter(|row| row.record().is_some_and(|it| it.id == self.record.id));
        match self.key {
            GroupKey::Number(number) => rows.nth(number.checked_sub(1)?),
            GroupKey::Hook(hook) => {
                rows.find(|row| places::hook_field(&self.record).and_then(|it| row.json().text(it)) == Some(hook))
            }
        }
    }

    /// An empty row for the end of the list.
    fn new_row(&self, list: &Site<'_>) -> Option<(Path, Json)> {
        let place = list.new_item(list.json().items().len())?;
        let row = match (self.record.family, self.key) {
            (None, _) => Json::empty_object(),
            (Some(_), GroupKey::Number(_)) => Json::node(&self.record.id, []),
            (Some(_), GroupKey::Hook(hook)) => {
                Json::node(&self.record.id, [(places::hook_field(&self.record)?, hook.into())])
            }
        };
        Some((place.path.clone(), place.completed(row).without("program")))
    }

    pub fn list(&self) -> &'a str {
        self.list
    }
}

fn words(header: &str) -> String {
    header.replace(['.', '_', '#'], " ")
}

/// "Move 1: damage" as "Move 1 (Bite): damage".
pub fn with_row_name(label: &str, name: &str) -> String {
    label.replacen(':', &format!(" ({}):", name.replace(['\n', '\r'], " ")), 1)
}

/// The reverse of [`with_row_name`].
pub fn without_row_name(label: &str) -> Option<String> {
    let (row, within) = label.rsplit_once("):")?;
    Some(format!("{}:{within}", row.split_once(" (")?.0))
}

/// Whether the header could be that of a number in a program.
pub fn is_of_program(blank: &Site<'_>, header: &str) -> bool {
    let list = header.trim_start_matches(UPGRADE).split_once('.').and_then(|(list, _)| blank.field(list));
    list.is_some_and(|list| list.shape.is_tree())
}

/// The next thing that an entry needs in order to have a cell under this header, and where in a list it goes: a move or
/// a rule, and after that a step.
pub fn next_missing_row(entry: &Site<'_>, header: &str) -> Option<(Path, Json)> {
    let Some(group) = Group::of(entry, header) else {
        let (list, step) = header.split_once('.')?;
        return new_step(&entry.field(list)?, step);
    };
    let list = entry.field(group.list)?;
    match group.row(&list) {
        Some(row) => new_step(&row.field("program")?, group.within),
        None => group.new_row(&list),
    }
}

/// `step` is a header from the step's kind on.
fn new_step(list: &Site<'_>, step: &str) -> Option<(Path, Json)> {
    if list.shape.row_family() != Some(Family::Step) {
        return None;
    }
    let mut parts = step.split(['.', '#']);
    let (place, record) = (list.new_item(list.json().items().len())?, list.packages.node(parts.next()?)?);
    let about = places::subject(record).and_then(|name| Some((name, parts.next()?.into())));
    let step = place.with_value(place.completed(Json::node(&record.id, about)));
    (place.admits(record) && step.problems().is_empty()).then(|| (place.path, step.json().clone()))
}

/// A header's column, with its place among the entry's fields unless it is a number that only some entries have.
pub fn describe(blank: &Site<'_>, header: Arc<str>) -> (Column, Option<usize>) {
    let plain = header.trim_start_matches(UPGRADE);
    let (first, rest) = plain.split_once('.').unwrap_or((plain, ""));
    let (top, words) = (blank.field(first), words(rest));
    let top_label = top.as_ref().map_or(first, Site::label);
    let is_number = first == "numbers" || is_of_program(blank, plain);
    let label = match (first, places::field(blank, plain).and_then(|site| site.field)) {
        _ if let Some(group) = Group::of(blank, plain) => group.label(),
        ("program", _) => humanize(&words),
        ("numbers", _) => format!("Named: {words}"),
        (_, Some(own)) if rest.is_empty() || first == "look" => own.label.clone(),
        (_, Some(own)) => format!("{top_label}: {}", own.label.to_lowercase()),
        (_, None) => format!("{top_label}: {words}"),
    };
    let is_folded = |site: &Site<'_>| {
        let prominence = site.field.as_ref().map(|field| field.prominence);
        matches!(site.shape, Shape::Text(TextStyle::Paragraph | TextStyle::Story))
            || prominence == Some(Prominence::Rare)
            || prominence.is_some_and(|it| it.is_foreign_to(site.root))
    };
    let is_rare = !is_number && (first == "look" || top.iter().chain(&places::field(blank, plain)).any(is_folded));
    let is_rare = is_rare || places::stem(plain).ends_with(".story");
    let is_upgraded = plain.len() < header.len();
    let position = blank.record().and_then(|record| record.fields.iter().position(|field| *field.name == *first));
    let label = if is_upgraded { format!("{label} (upgraded)") } else { label };
    (Column { label, is_rare, header }, position.filter(|_| !is_number && !is_upgraded))
}

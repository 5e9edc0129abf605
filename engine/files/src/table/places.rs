//! Which value of an entry stands in which column.
//!
//! A field's header is its path, as in `look.icon`. A number in a program is called after its list, its row's kind,
//! what that row is about, and its field unless that is the first: `program.apply_status.burn`. A second such
//! number ends in `#2`, so the same step of different cards falls into one column wherever it stands.
//!
//! The numbers of a move, an option or a rule form a *group*, whose name follows that of the list. Rows that have a
//! name are counted, as in `moves.2.damage`, and the name is a column too. A rule is called after its event or value,
//! as in `rules.trigger.fight_start.heal`. Each such number also has a *flat* header, which counts through the whole
//! list as if there were no groups: `moves.damage#2`.
//!
//! The story of a page is found and named like a number: `options.2.page.story`, or `opening.story#2`.

use std::sync::Arc;

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::{Family, Prominence, Record, Shape, TextStyle};
use roguewright_engine::internal::document::{Json, Path};

use super::numbers::range_text;

pub const UPGRADE: &str = "upgrade.";

#[derive(Clone, Debug)]
pub struct Place {
    pub header: Arc<str>,
    /// Only a number in a program has one.
    pub flat_header: Option<Arc<str>>,
    /// The name of the move, the option or the ability that it is in.
    pub row_name: Option<Arc<str>>,
    pub path: Path,
    /// Whether the value is the entry's own, which is reason enough for its column to be there.
    pub is_own: bool,
}

impl Place {
    /// Whether it is anywhere in a list of steps, rules or moves.
    pub fn is_in_a_step(&self) -> bool {
        self.flat_header.is_some() || self.row_name.is_some()
    }

    fn field(header: String, path: Path) -> Self {
        Self { header: header.into(), flat_header: None, row_name: None, path, is_own: true }
    }
}

/// A header without its `#2`.
pub fn stem(header: &str) -> &str {
    header.split('#').next().unwrap_or_default()
}

pub fn is_number(shape: &Shape) -> bool {
    matches!(shape, Shape::Whole { .. } | Shape::Decimal)
        || matches!(shape, Shape::Node(slot) if slot.family == Family::Number)
}

fn is_story(site: &Site<'_>) -> bool {
    matches!(site.shape, Shape::Text(TextStyle::Story))
}

fn fits_a_cell(shape: &Shape) -> bool {
    match shape {
        Shape::Node(slot) => !slot.family.is_row(),
        Shape::List(item) => matches!(**item, Shape::Reference(_) | Shape::Choice(_)),
        Shape::Flag | Shape::Text(_) | Shape::Choice(_) | Shape::Reference(_) => true,
        other => is_number(other),
    }
}

fn is_typed(site: &Site<'_>) -> bool {
    site.field.as_ref().is_none_or(|field| field.prominence != Prominence::Managed && field.belongs_at(&site.path))
}

/// An entry of the section with nothing in it.
pub fn blank<'a>(section: &Site<'a>) -> Option<Site<'a>> {
    Some(section.child(&"".into())?.with_value(Json::empty_object()))
}

fn header_below(above: &str, site: &Site<'_>) -> String {
    let name = site.path.field().unwrap_or_default();
    if above.is_empty() { name.into() } else { format!("{above}.{name}") }
}

/// The headers that every table of this entry's section has.
pub fn declared(blank: &Site<'_>) -> Vec<Arc<str>> {
    fn below(site: &Site<'_>, above: &str, found: &mut Vec<Arc<str>>) {
        for field in site.children().iter().filter(|field| is_typed(field)) {
            match &field.shape {
                Shape::Record(_) => below(field, &header_below(above, field), found),
                shape if fits_a_cell(shape) => found.push(header_below(above, field).into()),
                _ => {}
            }
        }
    }
    let mut found = Vec::new();
    below(blank, "", &mut found);
    found
}

/// The place of a column that is not inside a program.
pub fn field<'a>(entry: &Site<'a>, header: &str) -> Option<Site<'a>> {
    let step = |site: Site<'a>, key: &str| site.child(&key.into()).filter(|site| key == "upgrade" || is_typed(site));
    header.split('.').try_fold(entry.clone(), step).filter(|site| fits_a_cell(&site.shape))
}

pub fn of(entry: &Site<'_>) -> Vec<Place> {
    let mut found = Vec::new();
    fields(entry, entry, "", &mut found);
    if let Some(upgrade) = entry.field("upgrade").filter(|upgrade| upgrade.record().is_some()) {
        let plain = found.len();
        fields(&upgrade, &upgrade, "upgrade", &mut found);
        for place in &mut found[plain..] {
            place.is_own &= entry.root.at(&place.path).is_some();
        }
    }
    found
}

fn fields(entry: &Site<'_>, group: &Site<'_>, above: &str, found: &mut Vec<Place>) {
    for field in group.children().into_iter().filter(|field| field.value.is_some() && is_typed(field)) {
        let header = header_below(above, &field);
        match &field.shape {
            shape if fits_a_cell(shape) => found.push(Place::field(header, field.path)),
            shape if shape.is_tree() => list(entry, &field, &header, found),
            Shape::Record(_) | Shape::Map { .. } => fields(entry, &field, &header, found),
            _ => {}
        }
    }
}

/// The field that says what a row is about, as a status is for “Apply a status”.
pub fn subject(record: &Record) -> Option<&str> {
    let field = record.fields.iter().find(|field| field.is_required() && matches!(field.shape, Shape::Reference(_)))?;
    Some(&field.name)
}

/// The field that holds the name of a move, an option or an ability.
pub fn name_field(record: &Record) -> Option<&str> {
    ["name", "label"].into_iter().find(|name| record.field(name).is_some_and(|it| matches!(it.shape, Shape::Text(_))))
}

/// The field that holds a rule's event or value.
pub fn hook_field(record: &Record) -> Option<&str> {
    record.fields.iter().find(|field| matches!(field.shape, Shape::Hook(_))).map(|field| &*field.name)
}

/// What the headers within one row of an entry's list start with.
struct Prefix<'a> {
    flat: &'a str,
    /// This equals `flat`, unless the row is a group.
    grouped: String,
    row_name: Option<Arc<str>>,
}

fn list(entry: &Site<'_>, list: &Site<'_>, header: &str, found: &mut Vec<Place>) {
    let mut named_rows = 0;
    for row in list.children() {
        let Some(record) = row.record() else { continue };
        let may_be_group = matches!(record.family, None | Some(Family::Rule));
        let kind = record.family.map_or(String::new(), |_| format!(".{}", record.id));
        let mut prefix = Prefix { flat: header, grouped: header.into(), row_name: None };
        if let Some(name) = name_field(&record).filter(|_| may_be_group).and_then(|name| row.field(name)) {
            named_rows += 1;
            prefix.grouped = format!("{header}{kind}.{named_rows}");
            prefix.row_name = Some(name.json().as_str().unwrap_or_default().into());
            let place = Place::field(header_below(&prefix.grouped, &name), name.path);
            found.push(Place { row_name: prefix.row_name.clone(), ..place });
        } else if let Some(hook) = hook_field(&record).filter(|_| may_be_group).and_then(|name| row.json().text(name)) {
            prefix.grouped = format!("{header}{kind}.{hook}");
        }
        numbers(entry, &row, &prefix, prefix.grouped != header, found);
    }
}

/// Finds the numbers and stories of a row and of the rows in it. A group's own need no more than their field's name.
fn numbers(entry: &Site<'_>, row: &Site<'_>, prefix: &Prefix<'_>, is_group: bool, found: &mut Vec<Place>) {
    let Some(record) = row.record() else { return };
    let kind = record.family.map(|_| &*record.id);
    let about = subject(&record).and_then(|name| row.json().text(name));
    let step: String = [kind, about].into_iter().flatten().map(|part| format!(".{part}")).collect();
    let add = |site: &Site<'_>, field: &str, is_first: bool, found: &mut Vec<Place>| {
        let flat = if is_first { step.clone() } else { format!("{step}.{field}") };
        let grouped = if is_group { format!(".{field}") } else { flat.clone() };
        let header = counted(prefix.grouped.clone() + &grouped, found.iter().map(|place| &place.header));
        let flat_header = counted(prefix.flat.to_owned() + &flat, found.iter().flat_map(|place| &place.flat_header));
        found.push(Place {
            header,
            flat_header: Some(flat_header),
            row_name: prefix.row_name.clone(),
            path: number_path(entry, site),
            is_own: matches!(site.value, Some(Json::Number(_))) || range_text(site.json()).is_some() || is_story(site),
        });
    };
    let mut is_first = kind.is_some();
    for field in row.children().into_iter().filter(is_typed) {
        let name = field.path.field().unwrap_or_default();
        match &field.shape {
            shape if is_number(shape) => add(&field, name, std::mem::take(&mut is_first), found),
            _ if is_story(&field) => add(&field, name, false, found),
            shape if shape.is_tree() => {
                for inner in field.children() {
                    numbers(entry, &inner, prefix, false, found);
                }
            }
            Shape::Map { .. } | Shape::Arguments(_) => {
                for part in field.children().iter().filter(|part| is_number(&part.shape)) {
                    add(part, &header_below(name, part), false, found);
                }
            }
            _ => {}
        }
    }
}

/// The header, with a number after it if there are earlier ones like it.
fn counted<'a>(header: String, earlier: impl Iterator<Item = &'a Arc<str>>) -> Arc<str> {
    match earlier.filter(|other| stem(other) == header).count() {
        0 => header.into(),
        count => format!("{header}#{}", count + 1).into(),
    }
}

/// A named number is changed where it is named, so that its wording and its upgrade follow.
fn number_path(entry: &Site<'_>, site: &Site<'_>) -> Path {
    let is_named = |name: &&str| site.json().kind() == Some("named") && entry.scope.numbers.get(name).is_some();
    match site.json().text("name").filter(is_named) {
        Some(name) => entry.path.join("numbers").join(name),
        None => site.path.clone(),
    }
}

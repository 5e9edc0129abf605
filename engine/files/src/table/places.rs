//! Which value of an entry stands in which column.
//!
//! A field's header is its path, as in `look.icon`. A number in a program is called after its list, its row's kind,
//! what that row is about, and its field unless that is the first: `program.apply_status.burn`. A second such
//! number ends in `#2`, so the same step of different cards falls into one column wherever it stands.

use std::sync::Arc;

use roguewright_engine::internal::{Family, Json, Path, Prominence, Record, Shape, Site, TextStyle, humanize};

use super::Column;

pub const UPGRADE: &str = "upgrade.";

#[derive(Clone, Debug)]
pub struct Place {
    pub header: Arc<str>,
    pub path: Path,
    /// It is reason enough for its column to be there.
    pub is_own: bool,
}

pub fn is_number(shape: &Shape) -> bool {
    matches!(shape, Shape::Whole { .. } | Shape::Decimal)
        || matches!(shape, Shape::Node(slot) if slot.family == Family::Number)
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
        found[plain..].iter_mut().for_each(|place| place.is_own &= entry.root.at(&place.path).is_some());
    }
    found
}

fn fields(entry: &Site<'_>, group: &Site<'_>, above: &str, found: &mut Vec<Place>) {
    for field in group.children().into_iter().filter(|field| field.value.is_some() && is_typed(field)) {
        let header = header_below(above, &field);
        match &field.shape {
            shape if fits_a_cell(shape) => found.push(Place { header: header.into(), path: field.path, is_own: true }),
            shape if shape.is_tree() => rows(entry, &field, &header, found),
            Shape::Record(_) | Shape::Map { .. } => fields(entry, &field, &header, found),
            _ => {}
        }
    }
}

/// The field that says what a row is about, as a status is for “Apply a status”.
fn subject(record: &Record) -> Option<&str> {
    let field = record.fields.iter().find(|field| field.is_required() && matches!(field.shape, Shape::Reference(_)))?;
    Some(&field.name)
}

fn rows(entry: &Site<'_>, list: &Site<'_>, tree: &str, found: &mut Vec<Place>) {
    for row in list.children() {
        let Some(record) = row.record() else { continue };
        let kind = record.family.map(|_| &*record.id);
        let stem = [Some(tree), kind, subject(&record).and_then(|name| row.json().text(name))];
        let stem = stem.into_iter().flatten().collect::<Vec<_>>().join(".");
        let mut is_first = kind.is_some();
        for field in row.children().into_iter().filter(is_typed) {
            let header = header_below(&stem, &field);
            match &field.shape {
                shape if is_number(shape) => {
                    number(entry, &field, if std::mem::take(&mut is_first) { &stem } else { &header }, found)
                }
                shape if shape.is_tree() => rows(entry, &field, tree, found),
                Shape::Map { .. } | Shape::Arguments(_) => {
                    for part in field.children().iter().filter(|part| is_number(&part.shape)) {
                        number(entry, part, &header_below(&header, part), found);
                    }
                }
                _ => {}
            }
        }
    }
}

fn number(entry: &Site<'_>, site: &Site<'_>, stem: &str, found: &mut Vec<Place>) {
    let earlier = found.iter().filter(|place| place.header.split('#').next() == Some(stem)).count();
    let header = if earlier == 0 { stem.into() } else { format!("{stem}#{}", earlier + 1).into() };
    // A named number is changed where it is named, so that its wording and its upgrade follow.
    let name = site
        .json()
        .text("name")
        .filter(|name| site.json().kind() == Some("named") && entry.scope.numbers.get(name).is_some());
    let path = name.map_or_else(|| site.path.clone(), |name| entry.path.join("numbers").join(name));
    found.push(Place { header, path, is_own: matches!(site.value, Some(Json::Number(_))) });
}

/// Whether the header could be that of a number in a program.
pub fn is_of_program(blank: &Site<'_>, header: &str) -> bool {
    let list = header.trim_start_matches(UPGRADE).split_once('.').and_then(|(list, _)| blank.field(list));
    list.is_some_and(|list| list.shape.is_tree())
}

/// A step that would give an entry this column, and where it goes.
pub fn new_step(entry: &Site<'_>, header: &str) -> Option<(Path, Json)> {
    let mut parts = header.split(['.', '#']);
    let list = entry.field(parts.next()?).filter(|list| list.shape.row_family() == Some(Family::Step))?;
    let (place, record) = (list.new_item(list.json().items().len())?, entry.packages.node(parts.next()?)?);
    let about = subject(record).and_then(|name| Some((name, parts.next()?.into())));
    let step = place.with_value(place.completed(Json::node(&record.id, about)));
    (place.admits(record) && step.problems().is_empty()).then(|| (place.path, step.json().clone()))
}

/// With its place among the entry's fields, unless it is a number that only some entries have.
pub fn describe(blank: &Site<'_>, header: Arc<str>) -> (Column, Option<usize>) {
    let plain = header.trim_start_matches(UPGRADE);
    let (first, rest) = plain.split_once('.').unwrap_or((plain, ""));
    let (top, words) = (blank.field(first), rest.replace(['.', '_', '#'], " "));
    let top_label = top.as_ref().map_or(first, Site::label);
    let is_number = first == "numbers" || is_of_program(blank, plain);
    let label = match (first, field(blank, plain).and_then(|site| site.field)) {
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
    let is_rare = !is_number && (first == "look" || top.iter().chain(&field(blank, plain)).any(is_folded));
    let is_upgraded = plain.len() < header.len();
    let position = blank.record().and_then(|record| record.fields.iter().position(|field| *field.name == *first));
    let label = if is_upgraded { format!("{label} (upgraded)") } else { label };
    (Column { label, is_rare, header }, position.filter(|_| !is_number && !is_upgraded))
}

//! Reshaping rows without building them again.

use roguewright_engine::internal::analysis::{Site, id_from_name};
use roguewright_engine::internal::declare::{Family, Shape, ThingClass};
use roguewright_engine::internal::document::{Json, Path, Section};

use super::actions::takes;
use super::bodies;
use crate::project::{Change, Edit, new_entry};

/// The changes that put `others` where `rows` are.
pub fn replace(rows: &[Site<'_>], others: Vec<Json>) -> Vec<Change> {
    let removals = rows.iter().rev().map(|row| Change::Set(row.path.clone(), None));
    let insertions = rows
        .first()
        .into_iter()
        .flat_map(|first| others.iter().rev().map(|other| Change::Insert(first.path.clone(), other.clone())));
    removals.chain(insertions).collect()
}

fn program(rows: &[Site<'_>]) -> Option<Json> {
    let are_steps = matches!(rows.first()?.shape, Shape::Node(slot) if slot.family == Family::Step);
    are_steps.then(|| Json::array(rows.iter().map(|row| row.json().clone())))
}

pub fn wrap(rows: &[Site<'_>], kind: &str) -> Option<Edit> {
    let program = program(rows)?;
    let first = rows.first()?;
    let wrapper = first.with_value(first.new_node(kind));
    let wrapped = wrapper.json().clone().with(bodies(&wrapper).first()?.path.field()?, program);
    Some(Edit::new("wrap steps", replace(rows, vec![wrapped])).showing(first.path.clone()))
}

/// Puts the rows inside a row in its place. The rows of all its branches are kept.
pub fn unwrap(list: &Site<'_>, rows: &[Site<'_>]) -> Option<Edit> {
    let [row] = rows else { return None };
    let mut inside = Vec::new();
    row.walk(&mut |site| {
        let is_inner_row = site.path != row.path && site.path.index().is_some() && takes(list, site);
        inside.extend(is_inner_row.then(|| site.json().clone()));
        !is_inner_row
    });
    (!inside.is_empty()).then(|| Edit::new("unwrap steps", replace(rows, inside)).showing(row.path.clone()))
}

pub fn paste(list: &Site<'_>, index: usize, rows: &[Json]) -> Option<Edit> {
    let place = list.new_item(index)?;
    let fits = |row: &Json| {
        place
            .with_value(row.clone())
            .record()
            .is_some_and(|record| row.fields().all(|(name, _)| record.family.is_some() || record.field(name).is_some()))
    };
    let changes = rows.iter().rev().map(|row| Change::Insert(place.path.clone(), row.clone()));
    (!rows.is_empty() && rows.iter().all(|row| row.as_object().is_some() && fits(row))).then(|| Edit {
        through: Some(list.path.join(index + rows.len() - 1)),
        ..Edit::new("paste rows", changes).showing(place.path.clone())
    })
}

/// Moves steps into a new procedure. Whatever they took from their surroundings becomes a parameter.
pub fn extract(root: &Site<'_>, rows: &[Site<'_>]) -> Option<Edit> {
    let (path, entry) = new_entry(root, Section::Procedures, "New procedure", None)?;
    let entry = entry.with("program", program(rows)?);
    let steps = root.at(&path)?.with_value(entry.clone()).field("program")?;
    let mut arguments = Vec::<(String, Json)>::new();
    let mut parameters = Vec::new();
    let mut substitutions = Vec::new();
    for (moved, original) in steps.children().iter().zip(rows) {
        for problem in
            moved.problems().into_iter().filter(|problem| matches!(problem.code, "out_of_scope" | "unknown_name"))
        {
            let inner = &problem.path.keys()[moved.path.keys().len()..];
            let value = (1..=inner.len())
                .rev()
                .filter_map(|depth| root.at(&original.path.keys().iter().chain(&inner[..depth]).cloned().collect()));
            let Some((value, kind, stem, parameter_type)) = value.into_iter().find_map(parameter_for) else { continue };
            let name =
                arguments.iter().find(|(_, known)| known == value.json()).map(|(name, _)| name.clone()).unwrap_or_else(
                    || {
                        let name = id_from_name(stem, |name| arguments.iter().any(|(taken, _)| taken == name));
                        parameters.push(Json::object(
                            [("name", (*name).into())].into_iter().chain(parameter_type.map(|id| ("type", id.into()))),
                        ));
                        arguments.push((name.clone(), value.json().clone()));
                        name
                    },
                );
            let place: Path =
                moved.path.keys().iter().chain(&value.path.keys()[original.path.keys().len()..]).cloned().collect();
            substitutions.push(Change::Set(place, Some(Json::node(kind, [("name", (*name).into())]))));
        }
    }
    let with = (!parameters.is_empty()).then(|| ("with", Json::object(arguments)));
    let call = Json::node("call", [("procedure", path.field()?.into())].into_iter().chain(with));
    let declare =
        [Change::Set(path.clone(), Some(entry)), Change::Set(path.join("parameters"), Some(Json::array(parameters)))];
    Some(
        Edit::new("make a procedure", declare.into_iter().chain(substitutions).chain(replace(rows, vec![call])))
            .showing(path),
    )
}

/// For a value that a parameter can stand for: the node that reads it, a name for it, and its type unless
/// that is a number.
fn parameter_for(value: Site<'_>) -> Option<(Site<'_>, &'static str, &'static str, Option<&'static str>)> {
    let Shape::Node(slot) = value.shape else { return None };
    let (kind, stem, parameter_type) =
        match (slot.family, value.things_type().map(|things| (things.class, things.many))) {
            (Family::Number, _) => ("named", "amount", None),
            (Family::Things, Some((ThingClass::Fighter, many))) => {
                ("named_things", "subject", Some(if many { "actors" } else { "actor" }))
            }
            (Family::Things, Some((ThingClass::Card, many))) => {
                ("named_things", "card", Some(if many { "cards" } else { "card" }))
            }
            _ => return None,
        };
    Some((value, kind, stem, parameter_type))
}

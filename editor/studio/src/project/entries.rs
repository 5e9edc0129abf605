//! Naming new entries, filling them with working defaults, and listing the entries that are in play.

use std::collections::HashMap;

use roguewright_engine::internal::analysis::{Site, id_from_name, whole_entry};
use roguewright_engine::internal::document::{Json, Path, Section};

/// The ids of a section's entries that are not drafts.
pub fn playable<'a>(root: &Site<'a>, section: Section) -> impl Iterator<Item = String> + use<'a> {
    let entries = root.root.section(section).into_iter().flat_map(Json::fields);
    entries.filter(|(_, entry)| !entry.flag("draft")).map(|(id, _)| id.to_string())
}

/// An id that is not taken, and the name to go with it: a second "New card" takes the number that its id has had to.
pub fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> (String, String) {
    let id = id_from_name(name, is_taken);
    let number = id.strip_prefix(&id_from_name(name, |_| false)).unwrap_or_default().replace('_', " ");
    (id, name.to_owned() + &number)
}

/// The path and the working contents of a new entry with this name.
pub fn new_entry(root: &Site<'_>, section: Section, name: &str, role: Option<&str>) -> Option<(Path, Json)> {
    let (id, name) = free_name(name, |id| root.entry(section, id).is_some());
    let path = Path::entry(section, &id);
    let fields = [("name", (*name).into())].into_iter().chain(role.map(|role| ("role", role.into())));
    let site = root.at(&path)?;
    let entry = suited(&site, section, site.completed(Json::object(fields)));
    Some((path, entry))
}

/// What the first hero of a game starts with, of each resource that refills and of each of the first few cards.
const FIRST_SUPPLY: i64 = 3;
const FIRST_COPIES: i64 = 5;
const FIRST_CARDS: usize = 2;

/// Fits a new entry to the game so far, so that it can be played at once. `site` is its place.
fn suited(site: &Site<'_>, section: Section, entry: Json) -> Json {
    let all = |section| {
        let entries = site.root.section(section).unwrap_or(&Json::Null);
        entries.fields().filter(|(_, it)| !it.flag("draft")).map(move |(id, it)| (id, whole_entry(entries, it)))
    };
    let first_id = |section| all(section).next().map(|(id, _)| Json::String(id.clone()));
    let refilling = || all(Section::Resources).filter(|(_, it)| it.text("each_turn") == Some("refill"));
    let like =
        |model: Json, fields: &[&'static str]| fields.iter().map(|name| (*name, model.get(name).cloned())).collect();
    let fields: Vec<(&str, Option<Json>)> = match section {
        Section::Cards => {
            let usual = |field| commonest(all(section).filter_map(|(_, card)| card.get(field).cloned()));
            let one_of_each = Json::object(refilling().take(1).map(|(id, _)| (id.clone(), 1.into())));
            let first_type = all(Section::Tags).find(|(_, tag)| tag.text("role") == Some("card_type"));
            let first_type = first_type.map(|(id, _)| Json::String(id.clone()));
            vec![("cost", usual("cost").or(Some(one_of_each))), ("type", usual("type").or(first_type))]
        }
        Section::Heroes => match all(section).next() {
            Some((_, hero)) => like(hero, &["health", "resources", "build", "deck", "weapons"]),
            None => {
                let cards = all(Section::Cards).filter(|(_, card)| !card.flag("part")).take(FIRST_CARDS);
                vec![
                    ("resources", Some(Json::object(refilling().map(|(id, _)| (id.clone(), FIRST_SUPPLY.into()))))),
                    ("deck", Some(Json::object(cards.map(|(id, _)| (id.clone(), FIRST_COPIES.into()))))),
                    ("weapons", Some(Json::array(first_id(Section::Weapons)))),
                ]
            }
        },
        Section::Enemies if all(Section::Rooms).count() >= all(Section::Encounters).count().max(1) => {
            return entry
                .without("moves")
                .with("health", 3.into())
                .with("build", Json::object([("contact", 1.into())]));
        }
        Section::Encounters => {
            vec![("enemies", first_id(Section::Enemies).map(|id| Json::array([Json::object([("enemy", id)])])))]
        }
        Section::Acts => match all(section).last() {
            Some((_, act)) => like(act, &["maps", "ordinary", "elite", "boss", "events"]),
            None => vec![("maps", Some(Json::array(first_id(Section::MapRules))))],
        },
        // A projectile that nothing shoots yet has been made for this weapon.
        Section::Weapons => {
            let shots = all(section).flat_map(|(_, it)| it.get("program").map_or(&[][..], Json::items).to_vec());
            let shot: Vec<_> = shots.filter_map(|step| step.text("projectile").map(str::to_owned)).collect();
            let spare = all(Section::Projectiles).filter(|(id, _)| !shot.iter().any(|it| **it == ***id)).last();
            let step = spare.map(|(id, _)| Json::node("shoot", [("projectile", Json::String(id.clone()))]));
            vec![("program", step.map(|step| Json::array([step])))]
        }
        _ => Vec::new(),
    };
    fields.into_iter().fold(entry, |entry, (name, value)| {
        let fuller = value.map(|value| entry.clone().with(name, value));
        // What is taken from another entry may lean on that one's own numbers.
        let works = |fuller: &Json| {
            let field = site.with_value(fuller.clone()).field(name);
            field.is_some_and(|field| !field.is_default() && field.problems().is_empty())
        };
        fuller.filter(works).unwrap_or(entry)
    })
}

/// The value that comes most often or, of several that do, first.
fn commonest(values: impl Iterator<Item = Json>) -> Option<Json> {
    let mut counts = HashMap::new();
    for (place, value) in values.enumerate() {
        counts.entry(value.to_string()).or_insert((0, place, value)).0 += 1;
    }
    counts.into_values().max_by_key(|(count, place, _)| (*count, std::cmp::Reverse(*place))).map(|(.., value)| value)
}

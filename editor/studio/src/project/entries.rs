//! Naming new entries, filling them with working defaults, and listing the entries that are in play.

use roguewright_engine::internal::analysis::{Site, id_from_name};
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
    let entry = root.at(&path)?.completed(Json::object(fields));
    Some((path, suited(root, section, entry)))
}

/// Fits a new entry to the game so far: an enemy to a real-time game, and the first act to the first map rule.
fn suited(root: &Site<'_>, section: Section, entry: Json) -> Json {
    let all = |section| root.root.section(section).into_iter().flat_map(Json::fields);
    match section {
        Section::Enemies if all(Section::Rooms).count() >= all(Section::Encounters).count().max(1) => {
            entry.without("moves").with("health", 3.into()).with("build", Json::object([("contact", 1.into())]))
        }
        Section::Acts if all(Section::Acts).next().is_none() => match all(Section::MapRules).next() {
            Some((rule, _)) => entry.with("maps", Json::array([Json::String(rule.clone())])),
            None => entry,
        },
        _ => entry,
    }
}

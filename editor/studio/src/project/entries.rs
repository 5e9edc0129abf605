//! Naming new entries, filling them with working defaults, and listing the entries that are in play.

use roguewright_engine::internal::analysis::{Site, id_from_name};
use roguewright_engine::internal::document::{Json, Path};

/// The ids of a section's entries that are not drafts.
pub fn playable<'a>(root: &Site<'a>, section: &str) -> impl Iterator<Item = String> + use<'a> {
    let entries = root.root.get(section).into_iter().flat_map(Json::fields);
    entries.filter(|(_, entry)| !entry.flag("draft")).map(|(id, _)| id.to_string())
}

/// An id that is not taken, and the name to go with it: a second "New card" takes the number that its id has had to.
pub fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> (String, String) {
    let id = id_from_name(name, is_taken);
    let number = id.strip_prefix(&id_from_name(name, |_| false)).unwrap_or_default().replace('_', " ");
    (id, name.to_owned() + &number)
}

/// The path and the working contents of a new entry with this name.
pub fn new_entry(root: &Site<'_>, section: &str, name: &str, role: Option<&str>) -> Option<(Path, Json)> {
    let (id, name) = free_name(name, |id| root.root.at(&Path::entry(section, id)).is_some());
    let path = Path::entry(section, &id);
    let fields = [("name", (*name).into())].into_iter().chain(role.map(|role| ("role", role.into())));
    let entry = root.at(&path)?.completed(Json::object(fields));
    Some((path, suited(root, section, entry)))
}

/// A new entry, as it suits what the game has so far.
fn suited(root: &Site<'_>, section: &str, entry: Json) -> Json {
    let all = |section| root.root.get(section).into_iter().flat_map(Json::fields);
    match section {
        "enemies" if all("rooms").count() >= all("encounters").count().max(1) => {
            entry.without("moves").with("health", 3.into()).with("build", Json::object([("contact", 1.into())]))
        }
        "acts" if all("acts").next().is_none() => match all("map_rules").next() {
            Some((rule, _)) => entry.with("maps", Json::array([Json::String(rule.clone())])),
            None => entry,
        },
        _ => entry,
    }
}

//! What a skin needs to know of an entry beyond what a view says.

use crate::analysis::{Site, entry_name};
use crate::content::Look;
use crate::document::{Json, Path, Section};

/// What layouts and feedback are chosen by, and what styles follow.
#[derive(Clone, Debug, Default)]
pub struct Traits {
    pub name: String,
    pub look: Look,
    /// The ids of its tags, with its type and its rarity.
    pub tags: Vec<String>,
    /// The ids of the heroes that it is, or that it is offered to.
    pub heroes: Vec<String>,
    pub type_color: String,
    pub rarity_color: String,
    /// The place of its rarity among the game's tags, by which cards are sorted.
    pub rarity_rank: Option<usize>,
    /// It is the resource that is health.
    pub is_health: bool,
}

impl Traits {
    /// Those of the entry at a JSON Pointer. Anything else has none.
    pub fn of(root: &Site<'_>, pointer: &str) -> Self {
        let path = Path::parse(pointer);
        let Some((site, id)) = root.at(&path).zip(path.field_at(1)) else { return Self::default() };
        let entry = site.json();
        let ids = |field| {
            let values = entry.get(field).into_iter().flat_map(|value| value.items().iter().chain([value]));
            values.filter_map(Json::as_str).map(String::from)
        };
        let color =
            |field| entry.text(field).and_then(|tag| root.entry(Section::Tags, tag)).map(|tag| Look::of(tag).color);
        let tags = root.root.section(Section::Tags).and_then(Json::as_object);
        let itself = (path.section() == Some(Section::Heroes)).then(|| id.to_owned());
        Self {
            name: entry_name(entry, id),
            look: Look::of(entry),
            tags: ids("tags").chain(ids("type")).chain(ids("rarity")).collect(),
            heroes: ids("hero").chain(itself).collect(),
            type_color: color("type").unwrap_or_default(),
            rarity_color: color("rarity").unwrap_or_default(),
            rarity_rank: entry.text("rarity").and_then(|rarity| tags?.get_index_of(rarity)),
            is_health: entry.text("role") == Some("health"),
        }
    }
}

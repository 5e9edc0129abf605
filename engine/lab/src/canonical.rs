//! A game as the compiler sees it, so that two games are compared by what they do and not by how they are written.
//!
//! In this form variants are whole and defaults are filled in. Drafts, switched-off rows, notes, scenarios and
//! generated rules text are gone, and a number has one spelling. So a game and its export have the same form.

use std::collections::{HashMap, HashSet};

use roguewright_engine::Game;
use roguewright_engine::internal::analysis::{Site, named_at};
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::internal::sim;
use xxhash_rust::xxh3::xxh3_64;

/// The fields of an entry that the rules never read.
const FOR_PLAYERS: [&str; 4] = ["name", "text", "look", "was"];
/// A change to an entry of these sections changes what the cards, relics and statuses that name it do.
const DEFINING_SECTIONS: [Section; 5] =
    [Section::Cards, Section::Relics, Section::Statuses, Section::Constants, Section::Procedures];

#[derive(Debug)]
pub struct CanonicalForm {
    /// A hash of the whole game, with its words, its looks and the order of its entries.
    pub fingerprint: u64,
    definitions: HashMap<Path, Definition>,
}

#[derive(Debug)]
struct Definition {
    /// A hash of what the entry does, and what its upgrade does.
    fingerprint: u64,
    names: Vec<Path>,
}

impl CanonicalForm {
    pub fn of(game: &Game) -> Self {
        let root = Site::root(game.document(), sim::packages(game));
        let mut definitions = HashMap::new();
        for section in DEFINING_SECTIONS.iter().filter_map(|section| root.field(section.id())) {
            for entry in parts(&section) {
                let mut names = Vec::new();
                let fingerprint = fingerprint(&behaviour(compiled(&entry, &mut names)));
                definitions.insert(entry.path.clone(), Definition { fingerprint, names });
            }
        }
        Self { fingerprint: fingerprint(&compiled(&root, &mut Vec::new())), definitions }
    }

    /// The entries that a card, a relic or a status names.
    pub fn named_by(&self, entry: &Path) -> &[Path] {
        self.definitions.get(entry).map_or(&[], |definition| &definition.names)
    }

    /// The cards, relics, statuses, constants and procedures that do something else than in `other`, be it only
    /// through one that they name.
    pub fn changed_from(&self, other: &Self) -> HashSet<&Path> {
        let mut users = HashMap::<&Path, Vec<&Path>>::new();
        let mut due = Vec::new();
        for (path, definition) in &self.definitions {
            for named in &definition.names {
                users.entry(named).or_default().push(path);
            }
            if other.definitions.get(path).is_none_or(|theirs| theirs.fingerprint != definition.fingerprint) {
                due.push(path);
            }
        }
        let mut changed = HashSet::new();
        while let Some(path) = due.pop() {
            if changed.insert(path) {
                due.extend(users.remove(path).unwrap_or_default());
            }
        }
        changed
    }
}

fn fingerprint(form: &Json) -> u64 {
    xxh3_64(form.to_string().as_bytes())
}

/// The children that are compiled.
fn parts<'a>(site: &Site<'a>) -> impl Iterator<Item = Site<'a>> + use<'a> {
    let is_compiled = |child: &Site<'_>| {
        !child.is_left_out() && child.field.as_ref().is_none_or(|field| !field.private && &*field.name != "rules_text")
    };
    site.children().into_iter().filter(is_compiled)
}

/// The canonical form of a site. The entries that it names are added to `names`.
fn compiled(site: &Site<'_>, names: &mut Vec<Path>) -> Json {
    names.extend(named_at(site).into_iter().map(|(section, id, _)| Path::entry(section, &id)));
    match (&site.shape, site.json()) {
        (Shape::List(_), _) => Json::array(parts(site).map(|item| compiled(&item, names))),
        (Shape::Free, value) => value.clone(),
        (_, written @ Json::Object(_)) => {
            let kind = written.get("kind").filter(|_| matches!(site.shape, Shape::Node(_)));
            let kind = kind.map(|kind| ("kind".to_owned(), kind.clone()));
            let fields =
                parts(site).filter_map(|field| Some((field.path.field()?.to_owned(), compiled(&field, names))));
            Json::object(kind.into_iter().chain(fields))
        }
        (_, value) => value.as_number().map_or_else(|| value.clone(), Json::from),
    }
}

fn behaviour(entry: Json) -> Json {
    let upgrade = entry.get("upgrade").filter(|upgrade| **upgrade != Json::Null).cloned();
    let entry = FOR_PLAYERS.into_iter().fold(entry, Json::without);
    match upgrade {
        Some(upgrade) => entry.with("upgrade", behaviour(upgrade)),
        None => entry,
    }
}

#[cfg(test)]
mod tests {
    use roguewright_engine::{Document, Packages};
    use serde_json::{Value, json};

    use super::*;

    fn form(document: &Document) -> CanonicalForm {
        CanonicalForm::of(&Game::compile(document, &Packages::standard()).unwrap())
    }

    #[test]
    fn every_sample_has_the_form_of_its_export() {
        for sample in ["deckbuilder", "crawler", "survival", "hybrid"] {
            let file = format!("{}/../../samples/{sample}.rogue.json", env!("CARGO_MANIFEST_DIR"));
            let document = Document::parse(&std::fs::read_to_string(file).unwrap()).unwrap();
            let export = document.export(&Packages::standard()).unwrap();
            assert_eq!(form(&document).fingerprint, form(&export).fingerprint, "{sample}");
        }
    }

    #[test]
    fn a_card_changes_with_what_it_does_and_not_with_how_it_is_written() {
        let edited = |pointer: &str, value: Value| {
            let mut game: Value = include_str!("../../../samples/templates/blank.rogue.json").parse().unwrap();
            game["constants"] = json!({ "might": { "value": 6 } });
            game["cards"]["heavy"] = json!({ "extends": "strike", "name": "Heavy" });
            game["cards"]["smite"] =
                json!({ "program": [{ "kind": "damage", "amount": { "kind": "constant", "constant": "might" } }] });
            *game.pointer_mut(pointer).unwrap() = value;
            form(&Document::parse(&game.to_string()).unwrap())
        };
        let original = edited("/title", "Original".into());
        let changed = |pointer, value| {
            let mut paths: Vec<_> =
                edited(pointer, value).changed_from(&original).iter().map(|it| it.to_string()).collect();
            paths.sort();
            paths.join(" ")
        };
        assert_eq!(changed("/cards/heavy/name", json!("Weighty")), "");
        assert_eq!(changed("/constants/might/value", json!(6.0)), "");
        assert_eq!(changed("/constants/might/value", json!(7)), "/cards/smite /constants/might");
        assert_eq!(changed("/cards/strike/cost/energy", json!(2)), "/cards/heavy /cards/strike");
    }
}

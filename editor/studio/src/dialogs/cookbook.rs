//! Bringing an example from the cookbook or a sample into the game, with all that it needs.

use std::sync::{Arc, LazyLock};

use egui::Ui;
use roguewright_engine::Document;
use roguewright_engine::internal::analysis::{Site, id_from_name, needs};
use roguewright_engine::internal::document::{Json, Path, Section};

use super::{Answer, DialogResult};
use crate::project::{Change, Edit};

use crate::widgets::dropdown::{Item, Query, entry_item};
use crate::workspace::Workspace;

static COOKBOOK: LazyLock<Option<Document>> = LazyLock::new(|| roguewright_files::COOKBOOK.document().ok());

/// A game's own words are used as they are, so that an example speaks of its block and its attacks.
const SHARED_SECTIONS: [Section; 2] = [Section::Resources, Section::Tags];

pub fn show(ui: &mut Ui, game: &Site<'_>, query: &mut Query) -> DialogResult {
    let keys = query.keys(ui);
    query.text_box(ui, "Search the cookbook", "Find a mechanic: poison, thorns, summon, lanes…", ui.available_width());
    let items = query.filter(examples(game));
    match query.list(ui, &items, keys) {
        Some(index) => added(game, &items[index].value),
        None if keys.escape => DialogResult::Cancelled,
        None => DialogResult::Open,
    }
}

/// The cookbook's examples, each with the path of its scenario. An example is a scenario that says what it shows, and
/// the others are further cases of one.
pub fn examples(game: &Site<'_>) -> Vec<Item<Path>> {
    let Some(cookbook) = COOKBOOK.as_ref() else { return Vec::new() };
    let recipes = Site::root(cookbook, game.packages);
    let scenarios = cookbook.root().section(Section::Scenarios).into_iter().flat_map(Json::fields);
    let item = |(id, scenario): (&Arc<str>, &Json)| {
        let notes = scenario.text("notes")?;
        let item = entry_item(&recipes, Section::Scenarios, id, Path::entry(Section::Scenarios, id));
        Some(Item { icon: "book-open".into(), synonyms: notes.to_lowercase(), ..item.with_help(notes) })
    };
    scenarios.filter_map(item).collect()
}

/// Adds an example to the game, and says what has come with it.
pub fn added(game: &Site<'_>, example: &Path) -> DialogResult {
    let edit = COOKBOOK.clone().and_then(|cookbook| insertion(game, cookbook, example));
    let added = edit
        .iter()
        .flat_map(|edit| &edit.changes)
        .filter_map(|change| if let Change::Set(_, entry) = change { entry.as_ref()?.text("name") } else { None });
    let added = added.collect::<Vec<_>>().join(", ");
    let message =
        if added.is_empty() { "The game has this example already.".into() } else { format!("Added: {added}") };
    Answer::Announce(edit, message).into()
}

/// An example for the section on show, with all that it needs.
pub fn example(workspace: &Workspace) -> Option<Edit> {
    example_of(&workspace.root(), workspace.section()?)
}

/// Inserts the entry that needs the fewest others, from the first bundled game that has one which `game` lacks.
fn example_of(game: &Site<'_>, section: Section) -> Option<Edit> {
    let bundled =
        roguewright_files::TEMPLATES.into_iter().chain([roguewright_files::COOKBOOK]).chain(roguewright_files::SAMPLES);
    bundled.filter_map(|bundled| bundled.document().ok()).find_map(|source| {
        let root = Site::root(&source, game.packages);
        let entries = root.root.section(section)?.fields().map(|(id, _)| Path::entry(section, id));
        let is_new = |entry: &Path| {
            game.root.at(entry).is_none() && root.root.at(entry).is_some_and(|it| it.text("role") != Some("health"))
        };
        let smallest = entries.filter(is_new).min_by_key(|entry| needs(&root, entry).len())?;
        insertion(game, source.clone(), &smallest)
    })
}

fn insertion(game: &Site<'_>, mut cookbook: Document, example: &Path) -> Option<Edit> {
    let packages = game.packages;
    let is_health = |entry: &Json| entry.text("role") == Some("health");
    let health = game
        .root
        .section(Section::Resources)
        .into_iter()
        .flat_map(Json::fields)
        .find(|(_, entry)| is_health(entry))
        .map(|(id, _)| id.to_string());
    let mut entries = needs(&Site::root(&cookbook, packages), example);
    // An example that gains experience needs the settings that make levels of it.
    let levels = Path::parse("/levels");
    let experience = cookbook.root().at(&levels).and_then(|levels| levels.text("experience"));
    let brings_levels = game.root.at(&levels).is_none()
        && experience.is_some_and(|id| entries.contains(&Path::entry(Section::Resources, id)));
    if brings_levels {
        let more = needs(&Site::root(&cookbook, packages), &levels).split_off(1);
        entries.extend(more.into_iter().filter(|path| !entries.contains(path)).collect::<Vec<_>>());
    }
    // Every game has the entries of the default theme.
    entries.retain(|path| cookbook.root().at(path).is_some());
    // What is needed last is renamed first, so that what needs it is compared with its references in their final form.
    for path in entries.iter_mut().rev() {
        let section = path.section()?;
        let id = path.field()?;
        let entry = cookbook.root().at(path)?;
        let clashes = !SHARED_SECTIONS.contains(&section) && game.root.at(path).is_some_and(|own| own != entry);
        let free_id = || {
            id_from_name(id, |id| {
                game.root.at(&Path::entry(section, id)).or(cookbook.root().at(&Path::entry(section, id))).is_some()
            })
        };
        if let Some(to) = if is_health(entry) { health.clone().filter(|own| own != id) } else { clashes.then(free_id) }
        {
            Change::RenameEntry { entry: path.clone(), to: to.clone(), remember: false }
                .apply(&mut cookbook, packages)?;
            *path = path.parent().join(&*to);
        }
    }
    let new = entries.iter().filter(|path| game.root.at(path).is_none()).chain(brings_levels.then_some(&levels));
    let changes: Vec<_> = new.map(|path| Change::Set(path.clone(), cookbook.root().at(path).cloned())).collect();
    Some(Edit::new("insert an example", changes).showing(entries.first()?.clone()))
}

#[cfg(test)]
mod tests {
    use roguewright_engine::{Game, Packages};
    use roguewright_files::TEMPLATES;

    use super::*;

    #[test]
    fn every_section_has_an_example_that_works_in_a_blank_game() {
        let packages = Packages::standard();
        for section in Section::ALL {
            let mut game = TEMPLATES[0].document().unwrap();
            let edit = example_of(&Site::root(&game, &packages), section).ok_or(section).unwrap();
            for change in &edit.changes {
                change.apply(&mut game, &packages).unwrap();
            }
            assert!(game.root().at(&edit.show.unwrap()).is_some(), "{section}");
            assert_eq!(Game::compile(&game, &packages).err(), None, "{section}");
        }
    }

    #[test]
    fn every_example_passes_in_another_game_and_leaves_what_was_there() {
        let (packages, cookbook) = (Packages::standard(), COOKBOOK.clone().unwrap());
        for original in [TEMPLATES[0], TEMPLATES[1]].map(|bundled| bundled.document().unwrap()) {
            for (id, _) in cookbook.root().section(Section::Scenarios).unwrap().fields() {
                let mut game = original.clone();
                let edit =
                    insertion(&Site::root(&game, &packages), cookbook.clone(), &Path::entry(Section::Scenarios, id))
                        .unwrap();
                for change in &edit.changes {
                    change.apply(&mut game, &packages).unwrap();
                }
                let report =
                    Game::compile(&game, &packages).unwrap().run_scenario(edit.show.unwrap().field().unwrap()).unwrap();
                assert!(report.passed(), "{id}: {:?}", report.rows);
                for (id, card) in original.root().section(Section::Cards).unwrap().fields() {
                    assert_eq!(game.root().at(&Path::entry(Section::Cards, id)), Some(card));
                }
            }
        }
    }
}

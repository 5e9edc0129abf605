//! Checks of what a run is made of: maps, acts, shops and workbenches.

use crate::analysis::{Site, entry_name};
use crate::document::{Json, Path, Section};
use crate::problem::Problem;

/// The entries of a section, without its drafts.
pub(super) fn entries<'a>(root: &Site<'a>, section: Section) -> Vec<Site<'a>> {
    root.field(section.id()).iter().flat_map(Site::children).filter(|entry| !entry.is_left_out()).collect()
}

fn list<'a>(entry: &'a Site<'_>, field: &str) -> &'a [Json] {
    entry.json().get(field).map_or(&[], Json::items)
}

pub fn check(root: &Site<'_>, problems: &mut Vec<Problem>) {
    maps(root, problems);
    for act in entries(root, Section::Acts).iter().filter(|act| list(act, "maps").is_empty()) {
        problems.push(Problem::error("no_map", &act.path.join("maps"), "An act needs a map rule."));
    }
    let mut pay = |path: Path, id: &str| {
        if let Some(resource) = root
            .entry(Section::Resources, id)
            .filter(|entry| !entry.flag("lasting") && entry.text("role") != Some("health"))
        {
            let message =
                format!("{} does not outlast the fight, so there is none to pay with here.", entry_name(resource, id));
            problems.push(Problem::warning("fleeting_currency", &path, message));
        }
    };
    for scene in entries(root, Section::Shops).into_iter().chain(entries(root, Section::Events)) {
        if let Some(id) = scene.json().text("currency") {
            pay(scene.path.join("currency"), id);
        }
        for list in ["options", "services"] {
            for (row, option) in self::list(&scene, list).iter().enumerate() {
                for (id, _) in option.get("cost").into_iter().flat_map(Json::fields) {
                    pay(scene.path.join(list).join(row).join("cost").join(id), id);
                }
            }
        }
    }
    for recipe in entries(root, Section::Workbenches)
        .iter()
        .filter_map(|bench| bench.field("recipes"))
        .flat_map(|all| all.children())
    {
        for (id, _) in recipe.json().get("parts").into_iter().flat_map(Json::fields) {
            let card = root
                .at(&Path::entry(Section::Cards, id))
                .filter(|card| card.value.is_some() && !card.json().flag("part"));
            problems.extend(card.map(|card| {
                let message = format!(
                    "{} is not marked as a part, so it never reaches a workbench.",
                    entry_name(card.json(), id)
                );
                Problem::warning("not_a_part", &recipe.path.join("parts").join(id), message)
            }));
        }
    }
}

/// The map rules that are played. One that nothing plays may be unfinished, or may be there for a scenario to find
/// fault with.
pub(super) fn played_rules<'a>(root: &Site<'a>) -> Vec<Site<'a>> {
    let [acts, tutorials, scenarios] =
        [Section::Acts, Section::Tutorials, Section::Scenarios].map(|section| entries(root, section));
    let played = acts
        .iter()
        .flat_map(|act| list(act, "maps"))
        .chain(tutorials.iter().chain(&scenarios).filter_map(|each| each.json().get("map")));
    let played: Vec<_> = played.filter_map(Json::as_str).collect();
    entries(root, Section::MapRules)
        .into_iter()
        .filter(|rule| rule.path.field().is_some_and(|id| played.contains(&id)))
        .collect()
}

pub(super) fn impossible_map(rule: &Path, objection: crate::genres::Impossible) -> Problem {
    let field = rule.join(objection.field);
    Problem::error("impossible_map", &objection.row.map_or(field.clone(), |row| field.join(row)), objection.reason)
}

fn maps(root: &Site<'_>, problems: &mut Vec<Problem>) {
    for rule in &played_rules(root) {
        if let Some(objection) = crate::compile::blueprint(rule).and_then(|blueprint| blueprint.objection()) {
            problems.push(impossible_map(&rule.path, objection));
        }
    }
}

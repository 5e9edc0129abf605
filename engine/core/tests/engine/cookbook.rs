//! The samples' scenarios pass, and the cookbook's can fail.

use std::collections::BTreeSet;

use roguewright_engine::internal::analysis::{Site, needs};
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::internal::scenario::hashes_traced_and_not;
use roguewright_engine::{Document, Game, Number, Packages};

use crate::fixture::{COOKBOOK, SAMPLES, compile};

#[test]
fn every_scenario_passes() {
    for game in SAMPLES.map(|text| compile(&Document::parse(text).unwrap())) {
        for (id, _) in game.entries(Section::Scenarios.id()) {
            let report = game.run_scenario(id).unwrap();
            assert!(report.passed(), "{id}: {:?} {:?}", report.fault, report.rows);
        }
    }
}

#[test]
fn every_scenario_ends_alike_when_nobody_watches() {
    for game in SAMPLES.map(|text| compile(&Document::parse(text).unwrap())) {
        for (id, _) in game.entries(Section::Scenarios.id()) {
            let [traced, untraced] = hashes_traced_and_not(&game, id).unwrap();
            assert_eq!(traced, untraced, "{id}: a shortcut, such as that in kernel/hit.rs, leaves something out");
        }
    }
}

/// A copy of the cookbook with only this scenario and what it refers to, which is quick to compile.
fn excerpt(cookbook: &Site<'_>, scenario: &Path) -> (Document, Vec<Path>) {
    let mut entries = needs(cookbook, scenario);
    if entries.contains(&Path::entry(Section::Resources, "experience")) {
        entries.extend(needs(cookbook, &Path::parse("/levels")));
    }
    entries
        .extend(cookbook.field(Section::Resources.id()).unwrap().children().into_iter().map(|resource| resource.path));
    let sections = cookbook.json().fields().map(|(name, value)| {
        let kept = value.fields().filter(|(id, _)| entries.contains(&Path::entry(name, id)));
        (
            name.clone(),
            if value.as_object().is_some() && !entries.contains(&Path::parse(&format!("/{name}"))) {
                Json::object(kept.map(|(id, entry)| (id.clone(), entry.clone())))
            } else {
                value.clone()
            },
        )
    });
    let excerpt = Document::parse(&Json::object(sections).to_string()).unwrap();
    entries.retain(|entry| entry.section().is_some_and(|section| section != Section::Scenarios));
    (excerpt, entries)
}

/// The numbers that are written in an entry's costs, programs and rules.
fn numbers(entry: &Site<'_>) -> Vec<(Path, Number)> {
    let mut numbers = Vec::new();
    for field in ["cost", "program", "rules", "moves", "numbers", "stats", "options", "stock", "services"]
        .into_iter()
        .filter_map(|field| entry.field(field))
    {
        field.walk(&mut |site| {
            numbers.extend(site.value.as_ref().and_then(Json::as_number).map(|number| (site.path.clone(), number)));
            true
        });
    }
    numbers
}

fn passes(document: &Document) -> bool {
    let game = Game::compile(document, &Packages::standard());
    // A change that does not compile proves nothing of the scenario.
    game.ok()
        .is_none_or(|game| game.entries(Section::Scenarios.id()).all(|(id, _)| game.run_scenario(id).unwrap().passed()))
}

#[test]
fn changing_any_number_of_an_example_fails_a_scenario() {
    let (document, packages) = (Document::parse(COOKBOOK).unwrap(), Packages::standard());
    let cookbook = Site::root(&document, &packages);
    let (mut all, mut pinned) = (BTreeSet::new(), BTreeSet::new());
    for scenario in cookbook.field(Section::Scenarios.id()).unwrap().children() {
        let (excerpt, content) = excerpt(&cookbook, &scenario.path);
        assert!(compile(&excerpt).run_scenario(scenario.path.field().unwrap()).unwrap().passed(), "{}", scenario.path);
        let root = Site::root(&excerpt, &packages);
        for (path, number) in content.iter().flat_map(|entry| numbers(&root.at(entry).unwrap())) {
            let fails = |changed: Number| {
                let mut document = excerpt.clone();
                document.apply(root.assign(&path, Some(changed.into()))).unwrap();
                !passes(&document)
            };
            let pointer = path.to_string();
            if !pinned.contains(&pointer)
                && [number + Number::ONE, number - Number::ONE, number * 2.into(), Number::ZERO].into_iter().any(fails)
            {
                pinned.insert(pointer.clone());
            }
            all.insert(pointer);
        }
    }
    assert!(all.len() > 100, "{}", all.len());
    assert_eq!(all.difference(&pinned).collect::<Vec<_>>(), [""; 0]);
}

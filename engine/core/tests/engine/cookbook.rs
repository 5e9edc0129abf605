//! The cookbook's scenarios pass, and they can fail.

use std::collections::BTreeSet;

use roguewright_engine::internal::{Family, Json, Path, Shape, Site, needs};
use roguewright_engine::{Document, Game, Number, Packages};

use crate::fixture::{COOKBOOK, compile};

#[test]
fn every_scenario_passes() {
    let game = compile(&Document::parse(COOKBOOK).unwrap());
    for (id, _) in game.entries("scenarios") {
        let report = game.run_scenario(id).unwrap();
        assert!(report.passed(), "{id}: {:?} {:?}", report.fault, report.rows);
    }
}

/// A copy of the cookbook with only these scenarios and what they refer to, which is quick to compile.
fn excerpt(cookbook: &Site<'_>, scenarios: &[Path]) -> (Document, Vec<Path>) {
    let mut entries: Vec<_> = scenarios.iter().flat_map(|scenario| needs(cookbook, scenario)).collect();
    entries.extend(cookbook.field("resources").unwrap().children().into_iter().map(|resource| resource.path));
    let sections = cookbook.json().fields().map(|(name, value)| {
        let kept = value.fields().filter(|(id, _)| entries.contains(&Path::entry(name, id)));
        (
            name.clone(),
            if value.as_object().is_some() {
                Json::object(kept.map(|(id, entry)| (id.clone(), entry.clone())))
            } else {
                value.clone()
            },
        )
    });
    let excerpt = Document::parse(&Json::object(sections).without("route").to_string()).unwrap();
    entries.retain(|entry| entry.field_at(0) != Some("scenarios"));
    (excerpt, entries.into_iter().collect::<BTreeSet<_>>().into_iter().collect())
}

#[test]
fn changing_a_number_of_an_example_fails_its_scenario() {
    let (document, packages) = (Document::parse(COOKBOOK).unwrap(), Packages::standard());
    let cookbook = Site::root(&document, &packages);
    let scenarios = cookbook.field("scenarios").unwrap().children();
    let mut insensitive = Vec::new();
    // An example is a scenario with notes, and the further cases that follow it.
    for example in scenarios.chunk_by(|_, next| next.json().get("notes").is_none()) {
        let (excerpt, content) = excerpt(&cookbook, &example.iter().map(|case| case.path.clone()).collect::<Vec<_>>());
        let (root, mut numbers) = (Site::root(&excerpt, &packages), Vec::new());
        for entry in content.iter().filter_map(|entry| root.at(entry)) {
            entry.walk(&mut |site| {
                let is_number = matches!(site.shape, Shape::Node(slot) if slot.family == Family::Number)
                    || matches!(site.shape, Shape::Whole { .. } | Shape::Decimal);
                numbers.extend(site.json().as_number().filter(|_| is_number).map(|number| (site.path.clone(), number)));
                true
            });
        }
        let fails = |(path, number): &(Path, Number)| {
            [*number + Number::ONE, *number - Number::ONE].into_iter().any(|changed| {
                let mut changed_game = excerpt.clone();
                changed_game.apply(root.assign(path, Some(changed.into()))).unwrap();
                Game::compile(&changed_game, &packages)
                    .is_ok_and(|game| game.entries("scenarios").any(|(id, _)| !game.run_scenario(id).unwrap().passed()))
            })
        };
        insensitive.extend((!numbers.iter().any(fails)).then(|| example[0].path.to_string()));
    }
    assert_eq!(insensitive, [""; 0]);
}

//! Upgrades, and entries that extend another.

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Path};
use roguewright_engine::{Input, Packages, Run, Setup};
use serde_json::{Value, json};

use crate::fixture::{Fight, compile, document, the};

fn cards() -> Value {
    let program = json!([{ "kind": "damage", "amount": { "kind": "named", "name": "power" } }]);
    json!({
        "cut": { "numbers": { "power": 6, "spare": 1 }, "program": program, "upgrade": { "numbers": { "power": 9 } } },
        "great_cut": { "extends": "cut", "name": "Great cut", "numbers": { "power": 11 }, "after_play": "exhaust" },
        "forge": { "program": [{ "kind": "upgrade", "cards": the("pile"), "lasting": true }] },
    })
}

#[test]
fn a_variant_is_its_base_with_its_differences() {
    let mut fight =
        Fight::new(json!({ "encounters": { "again": { "enemies": [{ "enemy": "foe" }] } }, "cards": cards() }));
    assert_eq!(fight.card("Great cut").face.text.to_string(), "Deal 11 damage. Exhaust.");
    assert_eq!(fight.play("Forge").save_and_load().play("Cut+").play("Great cut").healths()[1], 0);
    assert_eq!(fight.apply(Input::Continue).hand(), ["Cut+", "Forge", "Great cut"]);
}

#[test]
fn an_edit_to_a_variant_stores_only_what_differs() {
    let (mut document, packages) = (document(json!({ "cards": cards() })), Packages::standard());
    let mut set = |path: &str, value: Json, stored: &str| {
        let patches = Site::root(&document, &packages).assign(&Path::parse(path), Some(value));
        document.apply(patches).unwrap();
        assert_eq!(document.check(&packages), []);
        document.root().at(&Path::parse(stored)).unwrap().to_string().parse::<Value>().unwrap()
    };
    assert_eq!(
        set("/cards/cut/upgrade/innate", true.into(), "/cards/cut/upgrade"),
        json!({ "numbers": { "power": 9 }, "innate": true })
    );
    assert_eq!(set("/cards/cut/upgrade/numbers/power", 6.into(), "/cards/cut/upgrade"), json!({ "innate": true }));
    assert_eq!(set("/cards/great_cut/program/0/times", 2.into(), "/cards/great_cut/program/0")["times"], 2);
    assert_eq!(set("/cards/cut/innate", true.into(), "/cards/cut/program/0").get("times"), None);
    assert_eq!(set("/cards/great_cut/innate", false.into(), "/cards/great_cut/innate"), false);
}

#[test]
fn a_mistake_is_listed_once_and_a_circle_is_refused() {
    let codes = |cards| {
        document(json!({ "cards": cards }))
            .check(&Packages::standard())
            .iter()
            .map(|problem| (problem.code, problem.pointer()))
            .collect::<Vec<_>>()
    };
    let broken = json!({ "a": { "program": [the("damage")], "upgrade": {} }, "b": { "extends": "a" } });
    assert_eq!(codes(broken), [("missing_value", "/cards/a/program/0/amount".to_owned())]);
    assert_eq!(codes(json!({ "a": { "extends": "a" } })), [("extends_itself", "/cards/a/extends".to_owned())]);
}

#[test]
fn a_variant_can_clear_a_part_of_the_look_that_it_inherits() {
    let cards = json!({ "a": { "look": { "color": "#ff0000", "icon": "flame" } }, "b": { "extends": "a" } });
    let (mut document, packages) = (document(json!({ "cards": cards })), Packages::standard());
    let color = Path::parse("/cards/b/look/color");
    document.apply(Site::root(&document, &packages).assign(&color, None)).unwrap();
    let look = document.root().at(&color.parent()).unwrap().to_string();
    assert_eq!(look.parse::<Value>().unwrap(), json!({ "color": "" }));
}

#[test]
fn what_an_upgrade_clears_stays_cleared_in_an_export() {
    let cards = json!({ "a": { "requires": false, "upgrade": { "requires": null } }, "forge": cards()["forge"] });
    let document = document(json!({ "cards": cards }));
    for game in [&document, &document.export(&Packages::standard()).unwrap()].map(compile) {
        let mut fight = Fight(Run::new(&game, &Setup::new(1)).unwrap());
        assert_eq!(fight.play("Forge").card("A+").why_not, None);
    }
}

#[test]
fn an_encounter_has_the_enemies_that_it_inherits() {
    let document = document(json!({ "encounters": { "again": { "extends": "fight" } } }));
    assert_eq!(document.check(&Packages::standard()), []);
}

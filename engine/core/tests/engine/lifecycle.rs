//! Battles and rooms share one turn lifecycle, so the cookbook's status scenarios give the same numbers in both.

use roguewright_engine::internal::analysis::{Site, needs};
use roguewright_engine::internal::document::Section;
use roguewright_engine::{Document, Packages};
use serde_json::{Value, json};

use crate::effects::row;
use crate::fixture::{COOKBOOK, compile, the};

/// The status scenarios that cannot hold in a room, and why, in the cookbook's order.
const BATTLE_ONLY: [(&str, &str); 11] = [
    ("fickle_mind", "An enemy's next turn starts with the hero's, so the Block of its move is cleared by then."),
    ("fickle_mind_2", "It expects only intents, and in a room enemies show none."),
    ("personal_debts", "A Debt falls due as its giver's next turn starts, which in a room is a move earlier."),
    ("echo_cast", "A card that is played for free spends no Energy, so its X is 0."),
    ("cut_short", "A room is won by leaving it, and not when its last enemy falls."),
    ("half_replay", "An enemy's next turn starts with the hero's, so the Block of its move is cleared by then."),
    ("part_bench", "It starts between fights, at a workbench."),
    ("part_bench_2", "It starts between fights, at a workbench."),
    ("spiteful_mirror", "The round ends, and the status wears off, with the very tick in which the enemy moves."),
    ("read_the_blow", "It reads an intent, and in a room enemies show none."),
    ("molten_phase", "It expects words on a fighter of the view, which in a room has only the heroes."),
];

/// The row that does in a room what this one does in a battle. `None` for an intent, which no room shows.
fn row_in_a_room(line: &Value) -> Option<Value> {
    Some(match line["kind"].as_str().unwrap() {
        "expect_intent" => return None,
        // A turn lasts one second, and so does each enemy's move.
        "end_turn" => row("wait", json!({ "seconds": 1 })),
        // The scenarios play their hands from left to right.
        "play" => {
            let card = row("first", json!({ "from": the("pile") }));
            let target = line.get("target").cloned().unwrap_or_else(|| the("chosen"));
            row("arrange", json!({ "program": [row("play_cards", json!({ "cards": card, "target": target }))] }))
        }
        _ => line.clone(),
    })
}

/// Moves a scenario from its battle to a plain room, in which the same enemies stand in a row.
fn move_to_a_room(scenario: &mut Value) {
    let enemies = scenario.as_object_mut().unwrap().remove("enemies").unwrap_or_default();
    let mut script = Vec::new();
    for (number, enemy) in (1..).zip(enemies.as_array().into_iter().flatten()) {
        script.push(row("put_enemy", json!({ "enemy": enemy["enemy"], "x": number + 1, "y": 2 })));
        if let Some(health) = enemy.get("health") {
            let of = row("enemy", json!({ "number": number }));
            script.push(row("put_resource", json!({ "resource": "health", "to": health, "of": of })));
        }
    }
    script.extend(scenario["script"].as_array().unwrap().iter().filter_map(row_in_a_room));
    scenario["script"] = script.into();
    scenario["room"] = "bare_room".into();
}

#[test]
fn the_cookbooks_status_scenarios_hold_in_a_room_as_in_a_battle() {
    let document = Document::parse(COOKBOOK).unwrap();
    let packages = Packages::standard();
    let root = Site::root(&document, &packages);
    let mut scenarios = root.field(Section::Scenarios.id()).unwrap().children();
    scenarios.retain(|it| needs(&root, &it.path).iter().any(|entry| entry.section() == Some(Section::Statuses)));
    let ids: Vec<_> = scenarios.iter().map(|scenario| scenario.path.field().unwrap()).collect();

    let mut cookbook: Value = COOKBOOK.parse().unwrap();
    for enemy in cookbook[Section::Enemies.id()].as_object_mut().unwrap().values_mut() {
        enemy["wits"] = json!({ "gait": "still" });
    }
    for id in &ids {
        move_to_a_room(&mut cookbook[Section::Scenarios.id()][id]);
    }
    let in_battles = compile(&document);
    let in_rooms = compile(&Document::parse(&cookbook.to_string()).unwrap());

    let mut differing = Vec::new();
    for id in &ids {
        assert!(in_battles.run_scenario(id).unwrap().passed(), "{id}");
        if !in_rooms.run_scenario(id).unwrap().passed() {
            differing.push(*id);
        }
    }
    assert_eq!(differing, BATTLE_ONLY.map(|(id, _)| id));
    assert!(ids.len() - differing.len() >= 16, "{ids:?}");
}

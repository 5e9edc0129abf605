//! A way says what each fighter would lose to it.

use std::collections::BTreeMap;

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::view::{Pile, PlayEvent, ResourceRole, Way};
use roguewright_engine::{Document, EntityId, Input, Run, Setup, Story};
use serde_json::{Value, json};

use crate::fixture::{Fight, SAMPLES, TEMPLATE, compile, hit, the, when, with_formulas};

/// The health and the absorbed damage of each fighter who loses any.
type Losses = BTreeMap<EntityId, [i64; 2]>;

fn foretold(way: &Way) -> Losses {
    way.losses.iter().map(|loss| (loss.fighter, [loss.health, loss.absorbed])).collect()
}

/// What an input really costs up to the end of the fight, and whether it draws a card or asks.
fn played(run: &Run, input: Input) -> (Losses, bool) {
    let (mut run, mut story, mut losses) = (run.clone(), Story::default(), Losses::new());
    run.apply_observed(input, &mut story).unwrap();
    let mut is_open = run.is_asking();
    for event in story.events.iter().take_while(|event| !matches!(event, PlayEvent::FightWon)) {
        match event {
            PlayEvent::CardMoved { from: Some(Pile::Draw), .. } => is_open = true,
            PlayEvent::ResourceChanged { fighter, role, before, after, cause: Some(cause), .. }
                if after < before && matches!(cause.event, "health_lost" | "damaged") =>
            {
                losses.entry(*fighter).or_default()[usize::from(*role == ResourceRole::Pool)] += before - after;
            }
            _ => {}
        }
    }
    (losses, is_open)
}

#[test]
fn over_seeded_play_of_the_samples_the_losses_are_what_then_happens() {
    let (mut exact, mut falls) = (0, 0);
    for (sample, seeds) in [(SAMPLES[0], 0..10), (SAMPLES[1], 0..1), (TEMPLATE, 0..2)] {
        let game = compile(&Document::parse(sample).unwrap());
        let [heroes, encounters] =
            ["heroes", "encounters"].map(|it| game.entries(it).map(|(id, _)| id).collect::<Vec<_>>());
        for seed in seeds {
            let (mut setup, mut dice) = (Setup::new(seed), Generator::new(seed, 0, "inputs"));
            setup.party = vec![heroes[dice.index(heroes.len())].into()];
            setup.encounter = Some(encounters[dice.index(encounters.len())].into());
            let (mut run, mut inputs) = (Run::new(&game, &setup).unwrap(), Vec::new());
            for _ in 0..16 {
                let view = run.view();
                let hand = view.fighters.iter().flat_map(|fighter| &fighter.cards).flat_map(|cards| &cards.hand);
                let ways: Vec<_> = hand.flat_map(|card| &card.ways).collect();
                run.inputs(&mut inputs);
                let way = ways.get(dice.index(ways.len()));
                if let Some(way) = way {
                    let (told, (real, is_open)) = (foretold(way), played(&run, way.input));
                    if told == real {
                        exact += usize::from(!real.is_empty());
                        falls += view
                            .fighters
                            .iter()
                            .filter(|it| real.get(&it.id).is_some_and(|lost| lost[0] == it.health))
                            .count();
                    } else {
                        let is_rolled = (0..8).any(|seed| played(&run.imagine(seed), way.input).0 != real);
                        assert!(
                            is_open || is_rolled || way.text.to_string().contains("random"),
                            "{}: {told:?} {real:?}",
                            way.text
                        );
                    }
                }
                let Some(input) = way.map(|way| way.input).or(inputs.first().copied()) else { break };
                run.apply(input).unwrap();
            }
        }
    }
    assert!(exact > 40 && falls > 0, "{exact} were exact, with {falls} falls");
}

/// The losses of a card with these steps, by the fighters' places. Two foes have 20 health and 2 Block.
fn losses(program: Value, foe_rules: Value) -> Vec<(usize, i64, i64)> {
    let game = compile(&with_formulas(json!({
        "battle": { "cards_per_turn": 3 },
        "variables": { "code": { "starts_at": 3 } },
        "statuses": { "frail": { "rules": [{ "kind": "modifier", "value": "attack_taken", "amount": 5 }] } },
        "cards": { "a": { "innate": true, "program": program }, "b": {}, "c": {}, "d": {}, "e": {}, "f": {} },
        "enemies": { "foe": { "resources": { "block": 2 }, "rules": foe_rules } },
        "encounters": { "fight": { "enemies": [{ "enemy": "foe" }, { "enemy": "foe" }] } },
    })));
    let fight = Fight(Run::new(&game, &Setup::new(1)).unwrap());
    let place = |id| fight.0.view().fighters.iter().position(|fighter| fighter.id == id).unwrap();
    fight.card("A").ways[0].losses.iter().map(|loss| (place(loss.fighter), loss.health, loss.absorbed)).collect()
}

#[test]
fn a_fall_ends_the_hits_on_the_fallen_and_sets_off_their_last_rule() {
    let burst = json!([when("death", json!([{ "kind": "damage", "amount": 4, "target": the("enemies") }]))]);
    let sweep = json!({ "kind": "damage", "amount": 3, "target": the("enemies") });
    assert_eq!(losses(json!([hit(30), hit(5), sweep]), burst), [(0, 4, 0), (1, 20, 2), (2, 1, 2)]);
}

#[test]
fn what_depends_on_a_roll_a_pick_the_draw_pile_or_a_hidden_variable_is_left_out() {
    let dealing = |amount: Value| json!({ "kind": "damage", "amount": amount });
    let frail = json!({ "kind": "apply_status", "status": "frail", "amount": 1 });
    let frail_if = |condition: Value| json!({ "kind": "if", "condition": condition, "then": [frail] });
    let draw = json!({ "kind": "draw", "amount": 1 });
    let choose = json!({ "kind": "choose", "from": the("pile"), "as": "picked" });
    let top = json!({ "kind": "first", "from": { "kind": "pile", "pile": "draw" } });
    let offer = json!({ "kind": "offer", "options": [{ "label": "Spare" }, { "label": "Hit", "program": [hit(9)] }] });
    let cases = [
        (json!([hit(6), { "kind": "damage", "amount": 3, "target": the("random_enemy") }]), 4),
        (json!([hit(6), dealing(json!({ "kind": "random", "from": 1, "to": 9 }))]), 4),
        (json!([hit(6), frail_if(json!({ "kind": "chance", "percent": 1 })), hit(1)]), 4),
        (json!([hit(6), dealing(json!("me.code"))]), 4),
        (json!([hit(6), draw, dealing(json!({ "kind": "count", "of": the("pile") }))]), 4),
        (json!([hit(6), frail_if(json!({ "kind": "in_pile", "of": top, "pile": "hand" })), hit(1)]), 4),
        (json!([hit(6), offer, hit(1)]), 4),
        // Plain steps do the same whichever card has been drawn or picked.
        (json!([hit(6), draw, hit(1)]), 5),
        (json!([choose, { "kind": "discard", "cards": { "kind": "named_things", "name": "picked" } }, hit(7)]), 5),
    ];
    for (program, health) in cases {
        assert_eq!(losses(program.clone(), json!([])), [(1, health, 2)], "{program}");
    }
    let mut thorns = when("attacked", json!([{ "kind": "damage", "amount": 4, "target": the("enemies") }]));
    thorns["if"] = json!("me.code >= 3");
    assert_eq!(losses(json!([hit(6)]), json!([thorns])), [(1, 4, 2)]);
}

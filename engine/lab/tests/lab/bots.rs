//! The bots, on whole samples.

use std::collections::BTreeSet;

use pollster::FutureExt;
use roguewright_engine::{Input, Outcome, Recording, Run, Setup};
use roguewright_lab::{Bot, BotKind, RandomBot, ThinkingBot, Version, play, simulate, simulate_recorded};
use serde_json::json;

use crate::{SMALL, edited, game, series, workers};

#[test]
fn a_party_of_the_sample_both_wins_and_loses_and_no_run_stalls() {
    let (version, party) = (Version::new(game("deckbuilder")), ["warden", "tinker"].map(String::from));
    let setup = |seed| party.iter().fold(Setup::new(seed), Setup::with_hero);
    let ratings = version.ratings(&setup(0), 0, &workers()).block_on().unwrap();
    let outcome = |seed| {
        let mut run = Run::new(version.game(), &setup(seed)).unwrap();
        play(&mut run, &mut ThinkingBot::greedy(seed).with_ratings(ratings.clone()), &mut Vec::new(), |_, _| {});
        run.outcome().unwrap()
    };
    let outcomes: Vec<_> = (1..=30).map(outcome).collect();
    let count = |outcome: Outcome| outcomes.iter().filter(|it| **it == outcome).count();
    let [wins, losses] = [Outcome::Victory, Outcome::Defeat].map(count);
    assert!(wins > 0 && losses > 0 && wins + losses == outcomes.len(), "{outcomes:?}");
}

#[test]
fn each_player_wins_clearly_more_than_the_one_below() {
    // It takes planning to see when this card pays.
    let version = Version::new(edited(SMALL, |game| {
        game["cards"]["wind_up"] = json!({ "cost": { "energy": 2 }, "program": [
            { "kind": "gain", "amount": 3, "resource": "energy" },
            { "kind": "lose_health", "amount": 1, "target": { "kind": "me" } },
        ] });
        game["heroes"]["wanderer"]["deck"]["wind_up"] = 2.into();
        game["enemies"]["barrow_king"]["health"] = 150.into();
    }));
    let rates = BotKind::ALL.map(|bot| {
        simulate(&version, &series(bot, 600), &workers())
            .block_on()
            .unwrap()
            .estimate(roguewright_lab::Measure::WinRate)
    });
    assert!(rates.windows(2).all(|pair| pair[0].high < pair[1].low), "{rates:?}");
}

#[test]
fn a_card_that_only_sets_something_up_is_played_if_that_is_good_and_not_if_it_is_bad() {
    // Nothing comes of it in the turn in which it is played, so only what the bots have learnt can tell the two apart.
    for (victim, is_good) in [("enemies", true), ("me", false)] {
        let version = Version::new(edited(SMALL, |game| {
            game["statuses"]["storm"] = json!({ "rules": [{ "kind": "trigger", "event": "card_played",
                "if": { "kind": "compare", "left": { "kind": "turn" }, "is": "more_than", "right": 1 },
                "program": [{ "kind": "lose_health", "amount": 15, "target": { "kind": victim } }] }] });
            game["cards"]["brew"] = json!({ "cost": { "energy": 2 }, "innate": true, "after_play": "exhaust",
                "program": [{ "kind": "apply_status", "amount": 1, "status": "storm", "target": { "kind": "me" } }] });
            game["heroes"]["wanderer"]["deck"]["brew"] = 1.into();
        }));
        let ratings = version.ratings(&Setup::new(0), 0, &workers()).block_on().unwrap();
        for bot in [ThinkingBot::greedy, ThinkingBot::search] {
            let brews = |seed: &u64| {
                let mut run = Run::new(version.game(), &Setup::new(*seed).with_encounter("ruined_throne")).unwrap();
                let mut has_brewed = false;
                play(&mut run, &mut bot(*seed).with_ratings(ratings.clone()), &mut Vec::new(), |_, run| {
                    has_brewed |= run.tally().turns == 1 && !run.view().fighters[0].badges.is_empty();
                });
                has_brewed
            };
            let brewed = (0..20).filter(brews).count();
            assert!(if is_good { brewed >= 18 } else { brewed <= 2 }, "against {victim}, in {brewed} of 20 fights");
        }
    }
}

#[test]
fn a_card_that_pays_off_another_is_not_drafted_without_it() {
    let bogfall = |per_stack: u32, queen: u32| {
        edited("templates/blank", |game| {
            let venom = json!({ "kind": "status_stacks", "status": "venom", "of": { "kind": "chosen" } });
            let bite =
                json!({ "kind": "add", "left": 4, "right": { "kind": "multiply", "left": per_stack, "right": venom } });
            let card = |step| json!({ "cost": { "energy": 1 }, "rarity": "common", "program": [step] });
            let poison = json!({ "kind": "apply_status", "amount": 4, "status": "venom" });
            game["cards"]["fang"] = card(poison.clone());
            game["cards"]["bite"] = card(json!({ "kind": "damage", "amount": bite }));
            game["statuses"] = json!({ "venom": { "decay": "turn_start", "rules": [{ "kind": "trigger",
                "event": "turn_start", "program": [{ "kind": "lose_health", "amount": { "kind": "stacks" } }] }] } });
            game["tags"]["common"] = json!({ "role": "rarity" });
            game["pools"] = json!({ "cards": { "rarities": { "common": 1 } } });
            game["rewards"] = json!({ "spoils": { "program": [
                { "kind": "offer_from", "amount": 3, "pool": "cards", "take": "one" }] } });
            game["relics"] = json!({ "ring": { "rules": [{ "kind": "trigger", "event": "fight_start", "program": [
                { "kind": "apply_status", "amount": 1, "status": "venom",
                    "target": { "kind": "random_enemy" } }] }] } });
            game["heroes"]["hero"]["relics"] = json!(["ring"]);
            game["enemies"]["queen"] = json!({ "health": queen, "moves": [
                { "program": [{ "kind": "damage", "amount": 12 }] }, { "program": [poison] }] });
            game["encounters"]["throne"] = json!({ "enemies": [{ "enemy": "queen" }] });
            game["places"] = json!({ "boss": { "program": [{ "kind": "fight", "tier": "boss" }] },
                "fight": { "program": [{ "kind": "fight" }, { "kind": "offer_reward", "reward": "spoils" }] } });
            game["map_rules"] = json!({ "paths": { "floors": 5, "goal": "boss", "places": [{ "place": "fight" }] } });
            game["acts"] = json!({ "bog": { "maps": ["paths"], "ordinary": ["first_fight"], "boss": ["throne"] } });
        })
    };
    // Each is rated afresh. With Bites alone, or with neither card, next to none are won.
    for (per_stack, queen) in [(2, 90), (2, 100), (3, 110), (4, 100)] {
        let summary =
            simulate(&Version::new(bogfall(per_stack, queen)), &series(BotKind::Greedy, 100), &workers()).block_on();
        let wins = summary.unwrap().wins;
        assert!(wins > 40, "{wins} wins at {per_stack} a stack, against {queen} health");
    }
}

#[test]
fn a_bot_does_not_know_a_hidden_variable_that_was_rolled() {
    let wins = |is_visible: bool| {
        let coin = json!({ "kind": "variable", "variable": "coin", "of": { "kind": "me" } });
        let call = |side: u32| {
            json!({ "cost": { "energy": 3 }, "program": [{ "kind": "if",
                "condition": { "kind": "compare", "left": coin, "is": "exactly", "right": side },
                "then": [{ "kind": "damage", "amount": 99, "target": { "kind": "enemies" } }] }] })
        };
        let game = edited("templates/blank", |game| {
            game["variables"] = json!({ "coin": { "shared": true, "visible": is_visible } });
            game["heroes"]["hero"]["rules"] = json!([{ "kind": "trigger", "event": "fight_start", "program": [
                { "kind": "change_variable", "variable": "coin", "by": { "kind": "random", "from": 0, "to": 1 } }] }]);
            game["cards"] = json!({ "heads": call(0), "tails": call(1) });
            game["heroes"]["hero"]["deck"] = json!({ "heads": 1, "tails": 1 });
            game["enemies"]["rat"]["moves"][0]["program"][0]["amount"] = 99.into();
        });
        let version = Version::new(game);
        [BotKind::Greedy, BotKind::Search]
            .map(|bot| simulate(&version, &series(bot, 100), &workers()).block_on().unwrap().wins)
    };
    assert_eq!(wins(true), [100; 2]);
    assert!(wins(false).iter().all(|wins| (35..65).contains(wins)), "{:?}", wins(false));
}

#[test]
fn it_makes_every_kind_of_run_decision() {
    let (game, mut kinds) = (game("deckbuilder"), BTreeSet::new());
    for seed in 1..=12 {
        play(
            &mut Run::new(&game, &Setup::new(seed)).unwrap(),
            &mut ThinkingBot::greedy(seed),
            &mut Vec::new(),
            |input, _| {
                kinds.insert(input.to_string().split(' ').next().unwrap().to_owned());
            },
        );
    }
    for kind in ["play", "consume", "end_turn", "pick", "continue", "travel", "choose", "take", "fit", "craft"] {
        assert!(kinds.contains(kind), "{kind}");
    }
}

#[test]
fn the_order_of_the_draw_pile_changes_no_choice() {
    let (mut run, mut inputs, mut reordered) = (Run::new(&game("deckbuilder"), &Setup::new(3)).unwrap(), Vec::new(), 0);
    for step in 0..400 {
        run.inputs(&mut inputs);
        let Some(choice) = (!inputs.is_empty()).then(|| ThinkingBot::greedy(step).choose(&run, &inputs)) else { break };
        // An imagined copy is the same run with its draw pile in another order, and other dice.
        let other = run.imagine(step);
        assert_eq!(ThinkingBot::greedy(step).choose(&other, &inputs), choice, "at input {step}");
        let [plan, other_plan] = [&run, &other].map(|run| ThinkingBot::search(step).choose(run, &inputs));
        assert_eq!(plan, other_plan, "at input {step}");
        let next_hand =
            |mut run: Run| run.apply(Input::EndTurn).ok().and_then(|()| run.view().fighters.swap_remove(0).cards);
        reordered += usize::from(choice == Input::EndTurn && next_hand(other) != next_hand(run.clone()));
        run.apply(choice).unwrap();
    }
    assert!(reordered > 10, "{reordered}");
}

#[test]
fn a_run_that_is_saved_and_loaded_at_every_input_ends_as_one_played_straight_through() {
    let (game, setup) = (game("deckbuilder"), Setup::new(2).with_hero("warden"));
    let mut straight = Run::new(&game, &setup).unwrap();
    let (mut recording, mut reloaded) = (Recording::new(&setup, &straight), straight.clone());
    play(&mut straight, &mut ThinkingBot::greedy(2), &mut Vec::new(), |input, run| recording.push(input, run));
    for input in recording.inputs() {
        reloaded.apply(input).unwrap();
        reloaded = Run::load(&game, &reloaded.save()).unwrap().run;
    }
    assert!(straight.tally().floors > 12);
    assert_eq!([reloaded.hash(), recording.replay(&game).unwrap().hash()], [straight.hash(); 2]);
}

#[test]
fn in_rooms_it_beats_chance_and_stalls_in_none_and_its_recordings_reproduce() {
    // The crawler template is so easy that it takes more runs for chance to lose one.
    let games = [("crawler", 8), ("templates/crawler", 60), ("survival", 8), ("templates/survival", 8), ("hybrid", 8)];
    for (game, runs) in games.map(|(name, runs)| (game(name), runs)) {
        let replay = |_, recording: &Recording| {
            Recording::load(&game, &recording.save(&game))
                .unwrap()
                .replay(&game)
                .map(drop)
                .map_err(|parting| parting.to_string())
        };
        let (version, workers) = (Version::new(game.clone()), workers());
        let [greedy, random] = [BotKind::Greedy, BotKind::Random]
            .map(|bot| simulate_recorded(&version, &series(bot, runs), &workers, replay).block_on().unwrap());
        assert_eq!((greedy.stalled, random.stalled), (0, 0));
        assert!((greedy.wins, greedy.mean_score()) > (random.wins, random.mean_score()), "{greedy:?} and {random:?}");
    }
}

#[test]
fn it_walks_up_to_an_enemy_that_its_weapon_cannot_reach() {
    let game = crate::compile(
        &json!({
            "format": "roguewright", "version": 1, "title": "Reach", "arena": { "movement": "free" },
            "resources": { "health": { "role": "health" } },
            "heroes": { "hero": { "health": 5, "weapons": ["dagger"] } },
            "enemies": { "post": { "health": 3, "wits": { "gait": "still" } } },
            "weapons": { "dagger": { "program": [{ "kind": "shoot", "projectile": "stab" }] } },
            "projectiles": { "stab": { "range": 2, "program": [{ "kind": "damage", "amount": 1 }] } },
            "tiles": { "floor": {}, "wall": { "passage": "wall" } },
            "rooms": { "hall": { "start_x": 1, "start_y": 1, "legend": ["floor", "wall"],
                "grid": ["##########", "#........#", "##########"],
                    "enemies": [{ "enemy": "post", "x": 8, "y": 1 }] } },
        })
        .to_string(),
    );
    let mut run = Run::new(&game, &Setup::new(1)).unwrap();
    play(&mut run, &mut ThinkingBot::greedy(1), &mut Vec::new(), |_, _| {});
    assert!(run.outcome() == Some(Outcome::Victory) && run.tally().ticks < 600, "{:?}", run.tally());
}

#[test]
fn it_makes_the_recipe_that_it_has_the_parts_of() {
    let part = json!({ "part": true });
    let game = crate::compile(
        &json!({
            "format": "roguewright", "version": 1, "title": "Bench",
            "resources": { "health": { "role": "health" } },
            "heroes": { "hero": { "health": 5, "deck": { "nail": 1, "cog": 2, "rod": 1 } } },
            "places": { "stop": { "program": [{ "kind": "open_workbench", "workbench": "bench" },
                { "kind": "fight", "encounter": "fight" }] } },
            "map_rules": { "way": { "floors": 2, "places": [{ "place": "stop" }] } },
                "acts": { "one": { "maps": ["way"] } },
            "cards": { "nail": part, "cog": part, "rod": part, "clock": {}, "junk": {} },
            "workbenches": { "bench": { "makes": "junk",
                "recipes": [{ "makes": "clock", "parts": { "cog": 2, "rod": 1 } }] } },
            "enemies": { "foe": { "health": 1 } }, "encounters": { "fight": { "enemies": [{ "enemy": "foe" }] } },
        })
        .to_string(),
    );
    let (mut run, mut bot, mut inputs) = (Run::new(&game, &Setup::new(1)).unwrap(), ThinkingBot::greedy(1), Vec::new());
    while run.view().encounter.is_none() {
        run.inputs(&mut inputs);
        run.apply(bot.choose(&run, &inputs)).unwrap();
    }
    let hand = run.view().fighters.swap_remove(0).cards.unwrap().hand;
    assert_eq!(hand.into_iter().map(|card| card.face.name).collect::<Vec<_>>(), ["Clock"]);
}

#[test]
fn the_random_bots_shortcut_plays_what_it_would_choose_from_the_list() {
    let fights = ["brawler", "pylons"].map(|it| ("reference", Setup::new(0).with_hero("seasoned").with_encounter(it)));
    for (sample, mut setup) in fights.into_iter().chain([("deckbuilder", Setup::new(0))]) {
        let (game, mut inputs, mut shortcuts) = (game(sample), Vec::new(), 0);
        for seed in 0..30 {
            setup.seed = seed;
            let mut run = Run::new(&game, &setup).unwrap();
            let (mut twin, [mut bot, mut chooser]) = (run.clone(), [seed; 2].map(RandomBot::new));
            while twin.outcome().is_none() {
                twin.inputs(&mut inputs);
                let chosen = chooser.choose(&twin, &inputs);
                twin.apply(chosen).unwrap();
                if let Some(input) = bot.take_shortcut(&mut run) {
                    assert_eq!(input, chosen);
                    shortcuts += 1;
                } else {
                    run.apply(bot.choose(&run, &inputs)).unwrap();
                }
                assert_eq!(run.hash(), twin.hash());
            }
        }
        assert!(shortcuts > 100, "{sample}: only {shortcuts} shortcuts");
    }
}

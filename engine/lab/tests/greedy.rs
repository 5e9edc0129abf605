//! The greedy bot, on whole samples.
#![expect(clippy::unwrap_used, reason = "a fixture that fails should fail its test")]

use std::collections::BTreeSet;

use roguewright_engine::{Document, Game, Input, Packages, Recording, Run, Setup};
use roguewright_lab::{Bot, BotKind, Crew, Series, ThinkingBot, Version, play, simulate, simulate_recorded};

fn game() -> Game {
    Game::compile(
        &Document::parse(include_str!("../../../samples/deckbuilder.rogue.json")).unwrap(),
        &Packages::standard(),
    )
    .unwrap()
}

#[test]
fn each_hero_both_wins_and_loses_and_no_run_stalls() {
    let (version, crew) = (Version::new(game()), Crew::new(None, &()).unwrap());
    for party in [&["pyromancer"][..], &["warden"], &["tinker"], &["warden", "tinker"]] {
        let setup = party.iter().copied().fold(Setup::new(1), Setup::with_hero);
        let summary = simulate(&version, &Series { setup, runs: 30, bot: BotKind::Greedy }, &crew).unwrap();
        assert!(summary.wins > 0 && summary.losses > 0 && summary.stalled == 0, "{party:?}: {summary:?}");
    }
}

#[test]
fn it_makes_every_kind_of_run_decision() {
    let (game, mut kinds) = (game(), BTreeSet::new());
    for seed in 1..=5 {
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
fn the_order_of_the_draw_pile_does_not_change_its_choice() {
    let (mut run, mut inputs, mut reordered) = (Run::new(&game(), &Setup::new(3)).unwrap(), Vec::new(), 0);
    for step in 0..400 {
        run.inputs(&mut inputs);
        let Some(choice) = (!inputs.is_empty()).then(|| ThinkingBot::greedy(step).choose(&run, &inputs)) else { break };
        // An imagined copy is the same run with its draw pile in another order, and other dice.
        let other = run.imagine(step);
        assert_eq!(ThinkingBot::greedy(step).choose(&other, &inputs), choice, "at input {step}");
        let next_hand =
            |mut run: Run| run.apply(Input::EndTurn).ok().and_then(|()| run.view().fighters.swap_remove(0).cards);
        reordered += usize::from(choice == Input::EndTurn && next_hand(other) != next_hand(run.clone()));
        run.apply(choice).unwrap();
    }
    assert!(reordered > 10, "{reordered}");
}

#[test]
fn a_run_that_is_saved_and_loaded_at_every_input_ends_as_one_played_straight_through() {
    let (game, setup) = (game(), Setup::new(2).with_hero("warden"));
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
    let samples = [
        include_str!("../../../samples/crawler.rogue.json"),
        include_str!("../../../samples/templates/crawler.rogue.json"),
        include_str!("../../../samples/survival.rogue.json"),
        include_str!("../../../samples/templates/survival.rogue.json"),
        include_str!("../../../samples/hybrid.rogue.json"),
    ];
    for game in samples.map(|text| Game::compile(&Document::parse(text).unwrap(), &Packages::standard()).unwrap()) {
        let replay = |_, recording: &Recording| {
            Recording::load(&game, &recording.save(&game))
                .unwrap()
                .replay(&game)
                .map(drop)
                .map_err(|parting| parting.to_string())
        };
        let (version, crew) = (Version::new(game.clone()), Crew::new(None, &()).unwrap());
        let [greedy, random] = [BotKind::Greedy, BotKind::Random].map(|bot| {
            simulate_recorded(&version, &Series { setup: Setup::new(1), runs: 8, bot }, &crew, replay).unwrap()
        });
        assert_eq!((greedy.stalled, random.stalled), (0, 0));
        assert!((greedy.wins, greedy.mean_score()) > (random.wins, random.mean_score()), "{greedy:?} and {random:?}");
    }
}

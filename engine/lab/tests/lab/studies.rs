//! What studies find, and what they do not claim.

use std::pin::pin;
use std::task::{Context, Waker};

use pollster::FutureExt;
use roguewright_engine::{Outcome, Packages, Setup};
use roguewright_lab::{
    BotKind, FindingKind, Measure, Plan, Players, Report, Study, USUAL_MARGIN, Version, WorkerPool, simulate,
};
use serde_json::json;

use crate::planted::{BLANKS, FAULTS, blanks_called_strong, finding_of, plant};
use crate::{SMALL, compile, edited, game, kinds, report, series, small, study, text_of, workers};

#[test]
fn five_planted_faults_are_found_and_shown_and_no_card_that_does_nothing_is_called_strong() {
    let is_late = json!({ "kind": "compare", "left": { "kind": "act_floor" }, "is": "more_than", "right": 3 });
    let study = study(edited(SMALL, |game| plant(game, &is_late)), 3000);
    // So few runs can place a card only within a wide margin.
    let report = report(&study, 8.0);
    let sentences: Vec<_> = report.findings.iter().map(|finding| finding.sentence()).collect();
    let [.., combo, _, spike] =
        FAULTS.map(|fault| finding_of(&report, fault).unwrap_or_else(|| panic!("{fault:?} in {sentences:#?}")));
    assert_eq!(blanks_called_strong(&report), [false; BLANKS]);
    let proposals = FAULTS.map(|fault| finding_of(&report, fault).unwrap().proposal().unwrap().sentence());
    let expected = [
        "Try Doom at cost 1.",
        "Try Dud at cost 1.",
        "Try Ping at cost 1.",
        "Try Lost ring with the rarity Common.",
        "Try Tyrant hall with 765 health for Tyrant in place of 900.",
    ];
    assert_eq!(proposals, expected);

    let shown = |replay_point| {
        study.record(replay_point, &workers()).block_on().unwrap().replay(study.version().game()).unwrap()
    };
    assert!(combo.sentence().starts_with("Ping + Pong can loop"), "{}", combo.sentence());
    assert!(matches!(shown(combo.replay_point.unwrap()).outcome(), Some(Outcome::Stalled(_))));
    let lost = shown(spike.replay_point.unwrap());
    assert_eq!(lost.outcome(), Some(Outcome::Defeat));
    assert!(lost.view().fighters.iter().any(|fighter| fighter.name.contains("Tyrant")));
}

#[test]
fn useless_needs_an_interval_inside_the_margin_and_few_runs_settle_nothing() {
    // It replaces itself and is gone, so it changes next to nothing.
    let game = edited(SMALL, |game| {
        game["cards"]["shrug"] = json!({ "cost": { "energy": 0 }, "rarity": "common", "weight": 20,
            "after_play": "exhaust", "program": [{ "kind": "draw", "amount": 1 }] });
    });
    let (shrug, many) = (("shrug", &[FindingKind::Useless][..]), study(game, 300));
    assert!(finding_of(&report(&many, 30.0), shrug).is_some());
    assert!(finding_of(&Report::of(&many.results(), USUAL_MARGIN), shrug).is_none());
    let few = Study::new(many.version(), Plan::new(many.version(), series(BotKind::Greedy, 20))).unwrap();
    let few = kinds(&report(&few.with_experiments(), USUAL_MARGIN));
    assert!(!few.is_empty() && few.iter().all(|kind| *kind == FindingKind::NotEnoughRuns), "{few:?}");
}

#[test]
fn a_fight_that_nobody_can_end_is_a_stall_of_its_encounter() {
    let game = edited(SMALL, |game| {
        game["enemies"]["wolf"] = json!({ "health": 1_000_000, "moves": [{ "name": "Doze", "program": [] }] });
        game["limits"] = json!({ "turns_per_encounter": 12 });
    });
    assert!(finding_of(&report(&study(game, 4), USUAL_MARGIN), ("lone_wolf", &[FindingKind::Stall])).is_some());
}

#[test]
fn a_comparison_names_a_real_change_and_no_other() {
    let version = small();
    // The edit makes the earlier version.
    let change = |pointer: &str, value: serde_json::Value| {
        let earlier = version.variant(edited(SMALL, |game| *game.pointer_mut(pointer).unwrap() = value));
        let study = Study::new(&version, Plan::new(&version, series(BotKind::Greedy, 200))).unwrap();
        report(&study.with_baseline(earlier), USUAL_MARGIN).standings[0].change.unwrap()
    };
    assert_eq!(change("/enemies/barrow_king/health", 170.into()).is_increase(), Some(true));
    assert_eq!(change("/enemies/barrow_king/health", 70.into()).is_increase(), Some(false));
    // The same cards in another order are dealt differently, and are no better or worse.
    let sample: serde_json::Value = text_of(SMALL).parse().unwrap();
    let reordered = change("/cards", sample["cards"].as_object().unwrap().clone().into_iter().rev().collect());
    assert!(reordered.is_increase().is_none() && reordered.usual.margin() > 0.03, "{reordered:?}");
    let renamed = change("/cards/slash/name", "Slice".into());
    assert_eq!((renamed.is_increase(), renamed.usual.value), (None, 0.0));
}

#[test]
fn an_edit_that_helps_only_those_who_plan_is_named() {
    // Two of the cards win at once if they are played in the right order, and either alone does nothing.
    let duel = |bonus: u32| {
        edited("templates/blank", |game| {
            let is_second = json!({ "kind": "compare", "left": { "kind": "resource", "resource": "energy", "of": { "kind": "me" } },
                "is": "exactly", "right": 0 });
            let wince = json!({ "kind": "lose_health", "amount": 1, "target": { "kind": "me" } });
            game["cards"]["pause"] = json!({ "cost": { "energy": 2 }, "innate": true, "program": [wince] });
            game["cards"]["finish"] = json!({ "cost": { "energy": 1 }, "innate": true, "program": [wince,
                { "kind": "if", "condition": is_second, "then": [{ "kind": "damage", "amount": bonus }] }] });
            game["heroes"]["hero"]["deck"] = json!({ "pause": 1, "finish": 1 });
            game["enemies"]["rat"]["moves"][0]["program"][0]["amount"] = 99.into();
        })
    };
    let version = Version::new(duel(30));
    let plan = Plan { players: Players::All, ..Plan::new(&version, series(BotKind::Greedy, 60)) };
    let report = report(&Study::new(&version, plan).unwrap().with_baseline(version.variant(duel(1))), USUAL_MARGIN);
    let rates: Vec<_> = report.standings[0].players.iter().map(|player| (player.bot, player.figure.value)).collect();
    assert!(rates[1].1 < 0.7 && rates[2] == (BotKind::Search, 1.0), "{rates:?}");
    let finding = report.findings.iter().find(|finding| finding.kind == FindingKind::UnevenChange).unwrap();
    assert!(
        finding.sentence().starts_with("For Hero, the edits change the win rate of the expert by +100.0"),
        "{finding:?}"
    );
}

#[test]
fn a_game_and_its_export_are_rated_and_played_alike() {
    // Only the export writes out that this card has a rarity, and no sample run is likely to see it.
    let game = edited(SMALL, |game| {
        game["cards"]["giants_twin"] = json!({ "extends": "giants_blow", "drawn_if": false });
    });
    let export = compile(&game.document().export(&Packages::standard()).unwrap().to_text());
    let (original, series) = (Version::new(game), series(BotKind::Greedy, 2));
    let versions = [Version::new(export.clone()), original.variant(export), original];
    let summaries = versions.map(|version| simulate(&version, &series, &workers()).block_on().unwrap());
    assert!(summaries.iter().all(|summary| *summary == summaries[0] && summary.ratings() == 2));
}

#[test]
fn the_luck_of_ratings_is_in_the_interval() {
    let version = small();
    let [first, second] = [0, 1].map(|number| version.ratings(&Setup::new(0), number, &workers()).block_on().unwrap());
    assert_ne!(first, second);
    let summary = simulate(&version, &series(BotKind::Greedy, 400), &workers()).block_on().unwrap();
    let estimate = summary.estimate(Measure::WinRate);
    let of_the_runs_alone = 1.96 * (estimate.value * (1.0 - estimate.value) / 400.0).sqrt();
    assert!(summary.ratings() == 8 && estimate.margin() > of_the_runs_alone, "{estimate:?}");
}

#[test]
fn a_study_plays_the_runs_of_a_simulation_and_no_sample_has_a_combo_or_unreachable_content() {
    for sample in [SMALL, "crawler", "survival", "hybrid"] {
        let study = study(game(sample), 3);
        let report = report(&study, USUAL_MARGIN);
        let plain = simulate(study.version(), &study.plan().series, &workers()).block_on().unwrap();
        assert_eq!(report.standings[0].summary, plain, "{sample}");
        let faults = [FindingKind::EndlessCombo, FindingKind::Stall, FindingKind::Unreachable];
        assert!(!kinds(&report).iter().any(|kind| faults.contains(kind)), "{sample}: {:?}", report.findings);
    }
    let version = Version::new(game("deckbuilder"));
    let study = Study::new(&version, Plan::new(&version, series(BotKind::Random, 20))).unwrap();
    assert!(!kinds(&report(&study, USUAL_MARGIN)).contains(&FindingKind::Unreachable));
}

#[test]
fn the_html_report_needs_no_other_file_and_keeps_names_as_text() {
    let game = edited(SMALL, |game| {
        game["title"] = "</title><script>1</script>".into();
        game["heroes"]["wanderer"]["name"] = "<b>\"Me\" & I".into();
    });
    let version = Version::new(game);
    let study = Study::new(&version, Plan::new(&version, series(BotKind::Random, 20))).unwrap();
    let page = report(&study, USUAL_MARGIN).to_html();
    assert!(page.contains("<svg") && page.contains("&lt;/title&gt;&lt;script&gt;1") && page.contains("&amp; I"));
    for foreign in ["<script>1", "<b>\"Me", "src=", "<link", "url("] {
        assert!(!page.contains(foreign), "{foreign}");
    }
}

#[test]
fn a_study_in_slices_pauses_often_and_finds_what_threads_find() {
    let [threaded, sliced] = [(); 2].map(|()| study(game(SMALL), 3));
    threaded.conduct(&workers()).block_on().unwrap();
    let (workers, mut context) = (WorkerPool::in_slices(&()), Context::from_waker(Waker::noop()));
    let mut work = pin!(sliced.conduct(&workers));
    let slices = (0..).take_while(|_| work.as_mut().poll(&mut context).is_pending()).count();
    assert!(slices > 2000 && sliced.results() == threaded.results(), "{slices}");
}

#[test]
fn the_greatest_health_overflows_nothing() {
    for template in [SMALL, "templates/crawler", "templates/survival"] {
        for section in ["heroes", "enemies"] {
            let game = edited(template, |game| {
                for entry in game[section].as_object_mut().unwrap().values_mut() {
                    entry["health"] = i64::MAX.into();
                }
                game["limits"] = json!({ "turns_per_encounter": 10, "seconds_per_level": 5 });
            });
            assert_eq!(report(&study(game, 1), USUAL_MARGIN).runs, 1);
        }
    }
}

#[test]
fn a_game_that_is_always_won_is_called_no_challenge() {
    let has_walkover = |game| kinds(&report(&study(game, 100), USUAL_MARGIN)).contains(&FindingKind::Walkover);
    assert_eq!([game("templates/blank"), game(SMALL)].map(has_walkover), [true, false]);
}

#[test]
fn a_game_with_a_score_can_be_judged_by_its_win_rate() {
    let version = Version::new(game("templates/survival"));
    let plan = Plan { measure: Measure::WinRate, ..Plan::new(&version, series(BotKind::Random, 2)) };
    let report = report(&Study::new(&version, plan).unwrap(), USUAL_MARGIN);
    assert!(report.standings[0].figure.high <= 1.0 && Measure::of(version.game()) == Measure::Score);
}

#[test]
fn a_death_by_poison_is_put_down_to_the_enemy_who_applied_it() {
    let game = edited("templates/blank", |game| {
        game["statuses"] = json!({ "venom": { "rules": [{ "kind": "trigger", "event": "turn_start",
            "program": [{ "kind": "lose_health", "amount": 99 }] }] } });
        game["enemies"]["rat"]["moves"] =
            json!([{ "program": [{ "kind": "apply_status", "amount": 1, "status": "venom" }] }]);
    });
    let report = report(&study(game, 10), USUAL_MARGIN);
    let enemies = report.tables.iter().find(|table| table.id == "enemies").unwrap();
    assert_eq!(enemies.rows[0].cells.last().unwrap().to_string(), "10");
}

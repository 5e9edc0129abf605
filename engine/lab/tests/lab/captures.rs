//! What a bot has played, saved as scenarios.

use roguewright_engine::internal::document::{Json, Patch, Path, Section};
use roguewright_engine::internal::timeline::{ChapterKind, Detail, Timeline, Tweak};
use roguewright_engine::view::Pile;
use roguewright_engine::{Game, Packages, Setup};
use roguewright_lab::{Bot, ThinkingBot};

use crate::{edited, game};

fn play(timeline: &mut Timeline, most_inputs: usize) {
    let (mut bot, mut inputs) = (ThinkingBot::greedy(1), Vec::new());
    for _ in 0..most_inputs {
        timeline.run().inputs(&mut inputs);
        if !inputs.is_empty() {
            timeline.apply(bot.choose(timeline.run(), &inputs), Detail::Story).unwrap();
        }
    }
}

/// The names of those that fail, each with its first mismatch.
fn failures(game: &Game, scenarios: Vec<Json>) -> Vec<String> {
    let (mut document, path) = (game.document().clone(), Path::parse("/scenarios"));
    let value = Json::object(scenarios.into_iter().enumerate().map(|(place, each)| (format!("s{place}"), each)));
    document.apply([Patch::Remove { path: path.clone() }]);
    document.apply([Patch::Insert { path, value, position: None }]).unwrap();
    let game = Game::compile(&document, &Packages::standard()).unwrap();
    let reports = game.entries("scenarios").map(|(id, name)| (name, game.run_scenario(id).unwrap()));
    let failed = reports.filter(|(_, report)| !report.passed());
    failed
        .map(|(name, report)| format!("{name}: {:?}", report.rows.iter().find(|row| row.mismatch.is_some())))
        .collect()
}

#[test]
fn each_fight_scene_and_room_of_a_run_makes_a_scenario_that_passes() {
    for (sample, hero, inputs, least) in [
        ("deckbuilder", "pyromancer", 900, 30),
        ("deckbuilder", "tinker", 900, 30),
        ("crawler", "", 2500, 3),
        ("survival", "", 300, 1),
    ] {
        // With health to spare, how far the run gets does not hang on the sample's balance.
        let game = edited(sample, |game| {
            if let Some(entry) = game["heroes"].get_mut(hero) {
                entry["health"] = 150.into();
            }
        });
        let mut setup = Setup::new(1001);
        setup.party.extend((!hero.is_empty()).then(|| hero.into()));
        let mut timeline = Timeline::start(&game, &setup).unwrap();
        play(&mut timeline, inputs);
        let chapters = timeline.chapters().to_vec();
        let ends = chapters.iter().skip(1).map(|next| next.position - 1).chain([timeline.end()]);
        let mut seen = std::collections::BTreeSet::new();
        // A scenario cannot say what a room remembers from an earlier visit.
        let mut is_new = |name: &str| !hero.is_empty() || seen.insert(name.to_owned());
        let places = chapters.iter().zip(ends).filter(|(it, _)| it.kind != ChapterKind::Map && is_new(&it.name));
        let scenarios: Vec<_> = places
            .filter_map(|(_, end)| {
                timeline.seek(end, |_| Detail::Story);
                timeline.scenario(game.document()).ok()
            })
            .collect();
        assert!(scenarios.len() >= least, "{sample}: {}", scenarios.len());
        assert_eq!(failures(&game, scenarios), [""; 0], "{sample}");
    }
}

#[test]
fn changes_by_hand_become_rows() {
    let game = game("deckbuilder");
    let (first, _) = game.entries("encounters").next().unwrap();
    let mut timeline = Timeline::start(&game, &Setup::new(1).with_encounter(first)).unwrap();
    let (sheet, entry) = (Timeline::sheet(timeline.run()), |section, id| timeline.entry(section, id).unwrap());
    let (hero, enemy, hand) = (sheet[0].thing.id, sheet[1].thing.id, &sheet[0].piles[0].1);
    for tweak in [
        Tweak::Set { of: enemy, what: entry(Section::Resources, "health"), to: 90.into() },
        Tweak::Set { of: enemy, what: entry(Section::Statuses, "burn"), to: 4.into() },
        Tweak::Set { of: hero, what: entry(Section::Variables, "flask_luck"), to: 7.into() },
        Tweak::Give { to: hero, what: entry(Section::Cards, "cinder_lash"), pile: Pile::Hand },
        Tweak::Move { card: hand[0].id, pile: Pile::Draw },
        Tweak::Remove { thing: sheet[0].belongings[0].id },
    ] {
        timeline.tweak(tweak, Detail::Story).unwrap();
    }
    play(&mut timeline, 8);
    let scenario = timeline.scenario(game.document()).unwrap();
    let kinds: Vec<_> = scenario.get("script").unwrap().items().iter().filter_map(Json::kind).collect();
    assert_eq!(kinds[2..8], ["put_resource", "put_status", "put_variable", "arrange", "put_card", "take_away"]);
    assert_eq!(failures(&game, vec![scenario]), [""; 0]);
}

//! Rewinding, changing a run by hand, and editing its game while it is played.

use proptest::prelude::*;
use roguewright_engine::internal::analysis::{Site, redirect, rename_entry, usages};
use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::document::{Patch, Path, Renames, Section};
use roguewright_engine::internal::timeline::{Detail, Timeline, Tweak};
use roguewright_engine::view::Pile;
use roguewright_engine::{Controls, Document, Game, Input, Packages, Recording, Run, Setup};
use serde_json::{Value, json};

use crate::fixture::{HYBRID, SAMPLES, TEMPLATE, compile, document, hit, merge};
use crate::saves::seeded;

fn any_input(run: &Run, generator: &mut Generator) -> Option<Input> {
    let mut inputs = Vec::new();
    run.inputs(&mut inputs);
    let mut controls = Controls::default().walking([(); 2].map(|()| generator.index(3) as i8 - 1));
    controls.fire = generator.index(2) == 0;
    inputs
        .get(generator.index(inputs.len()))
        .map(|input| if let Input::Tick(_) = input { Input::Tick(controls) } else { *input })
}

fn any_tweak(timeline: &Timeline, generator: &mut Generator) -> Option<Tweak> {
    let sheet = Timeline::sheet(timeline.run());
    let holder = sheet.get(generator.index(sheet.len()))?;
    let things: Vec<_> = holder.piles.iter().flat_map(|(_, cards)| cards).chain(&holder.belongings).collect();
    let givable =
        [Section::Cards, Section::Relics, Section::Items, Section::Weapons, Section::Mutations, Section::Statuses];
    let section = givable[generator.index(givable.len())];
    let ids: Vec<_> = timeline.run().game().entries(section.id()).map(|(id, _)| id).collect();
    let what = ids.get(generator.index(ids.len())).and_then(|id| timeline.entry(section, id));
    let (thing, to) =
        (things.get(generator.index(things.len())).map(|thing| thing.id), (generator.index(30) as i64).into());
    Some(match generator.index(5) {
        0 => holder.figures.get(generator.index(holder.figures.len())).map(|each| Tweak::Set {
            of: each.of,
            what: each.what,
            to,
        })?,
        1 => Tweak::Set { of: holder.thing.id, what: what?, to },
        2 => Tweak::Give { to: holder.thing.id, what: what?, pile: [Pile::Hand, Pile::Deck][generator.index(2)] },
        3 => Tweak::Move { card: thing?, pile: Pile::Draw },
        _ => Tweak::Remove { thing: thing? },
    })
}

fn play(timeline: &mut Timeline, generator: &mut Generator, inputs: usize) {
    for _ in 0..inputs {
        let Some(input) = any_input(timeline.run(), generator) else { return };
        timeline.apply(input, Detail::Reasons).unwrap();
    }
}

/// Every position gives its hash again, and so does a recording that has been through its file.
fn check_replays(timeline: &mut Timeline, generator: &mut Generator) {
    let (end, game) = (timeline.end(), timeline.rules().clone());
    for _ in 0..6 {
        let position = generator.index(end + 1);
        timeline.seek(position, |_| Detail::Reasons);
        assert_eq!(timeline.run().hash(), timeline.hash_at(position), "at {position}");
    }
    while timeline.advance(Detail::Working).is_some() {
        assert_eq!(timeline.run().hash(), timeline.hash_at(timeline.position()));
    }
    assert_eq!(timeline.position(), end);
    let recording = Recording::load(&game, &timeline.recording(game.document()).save(&game)).unwrap();
    assert_eq!(recording.replay(&game).unwrap().hash(), timeline.hash_at(end));
}

fn games() -> &'static [Game] {
    static GAMES: std::sync::OnceLock<Vec<Game>> = std::sync::OnceLock::new();
    GAMES.get_or_init(|| SAMPLES.iter().map(|text| compile(&Document::parse(text).unwrap())).collect())
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn tracing_breakpoints_previews_and_rewinding_change_no_hash(seed: u64) {
        for game in games() {
            let (setup, mut generator) = (Setup::new(seed), Generator::new(seed, 0, "timeline"));
            let (mut plain, mut timeline) = (Run::new(game, &setup).unwrap(), Timeline::start(game, &setup).unwrap());
            for _ in 0..if plain.is_in_real_time() { 500 } else { 90 } {
                let Some(input) = any_input(&plain, &mut generator) else { break };
                plain.apply(input).unwrap();
                let rows = timeline.apply(input, Detail::Reasons).unwrap().rows.len();
                if rows > 0 {
                    let (halted, _) = timeline.peek(generator.index(rows)).unwrap();
                    prop_assert!(!halted.view().fighters.is_empty() && !Timeline::sheet(&halted).is_empty());
                    prop_assert_eq!(timeline.run().view(), plain.view());
                }
                prop_assert_eq!(timeline.run().hash(), plain.hash());
            }
            check_replays(&mut timeline, &mut generator);
        }
    }

    #[test]
    fn a_run_with_changes_by_hand_and_branches_still_replays(seed: u64) {
        for game in games() {
            let (mut timeline, mut generator) = (
                Timeline::start(game, &Setup::new(seed)).unwrap(), Generator::new(seed, 0, "tweaks")
            );
            let mut made = 0;
            for round in 0..40 {
                let hash = timeline.run().hash();
                match any_tweak(&timeline, &mut generator).map(|tweak| timeline.tweak(tweak, Detail::Reasons)) {
                    Some(Ok(_)) => made += 1,
                    _ => prop_assert_eq!(timeline.run().hash(), hash),
                }
                prop_assert_eq!(Run::load(game, &timeline.run().save()).unwrap().run.hash(), timeline.run().hash());
                play(&mut timeline, &mut generator, 3);
                if round % 10 == 9 || timeline.run().outcome().is_some() {
                    timeline.seek(generator.index(timeline.end()), |_| Detail::Story);
                }
            }
            prop_assert!(made > 0);
            check_replays(&mut timeline, &mut generator);
        }
    }
}

#[test]
fn deleting_or_renaming_any_entry_keeps_the_run_or_says_what_is_lost() {
    let (packages, mut generator) = (Packages::standard(), Generator::new(1, 0, "edits"));
    let (mut deleted, mut lossy) = (0, 0);
    for (sample, inputs) in [(TEMPLATE, 5), (TEMPLATE, 30), (HYBRID, 200), (SAMPLES[9], 400)] {
        let mut document = Document::parse(sample).unwrap();
        document.apply([Patch::Remove { path: Path::parse("/scenarios") }]);
        let (game, root) = (compile(&document), Site::root(&document, &packages));
        let mut timeline = Timeline::start(&game, &Setup::new(3)).unwrap();
        play(&mut timeline, &mut generator, inputs);
        let (hash, tally) = (timeline.run().hash(), timeline.run().tally());
        for (section, id) in
            packages.sections().flat_map(|each| game.entries(&each.id).map(|(id, _)| (each.section.unwrap(), id)))
        {
            let (mut renamed, mut there, mut back) = (document.clone(), Renames::default(), Renames::default());
            renamed.apply(rename_entry(&root, section, id, "renamed", false)).unwrap();
            there.notice(&document, &renamed);
            back.notice(&renamed, &document);
            let report = timeline.edit(&compile(&renamed), &there).unwrap();
            assert!(!report.has_losses() && report.differences.is_empty(), "{id}: {report}");
            assert_eq!(timeline.run().tally(), tally, "{id}");
            timeline.edit(&game, &back).unwrap();

            let mut without = document.clone();
            for usage in usages(&root, section, id).iter().rev() {
                let patches = redirect(&Site::root(&without, &packages), usage, id, None);
                without.apply(patches);
            }
            without.apply([Patch::Remove { path: Path::entry(section, id) }]).unwrap();
            let Ok(without) = Game::compile(&without, &packages) else { continue };
            let end = timeline.end();
            match timeline.edit(&without, &Renames::default()) {
                Ok(report) => {
                    assert_eq!(report.deleted.len(), 1, "{id}");
                    assert!(timeline.end() >= end || report.dropped > 0, "{id}: {report}");
                    assert!(!timeline.run().view().fighters.is_empty());
                    let mut goes_on = timeline.run().clone();
                    for _ in 0..20 {
                        let Some(input) = any_input(&goes_on, &mut generator) else { break };
                        goes_on.apply(input).unwrap();
                    }
                    deleted += 1;
                    lossy += usize::from(report.has_losses());
                }
                Err(cause) => assert!(!cause.is_empty() && timeline.run().hash() == hash, "{id}"),
            }
            timeline.edit(&game, &Renames::default()).unwrap();
            assert_eq!((timeline.run().hash(), timeline.end()), (hash, end), "{id} does not come back");
        }
    }
    assert!(deleted > 60 && lossy > 5, "{deleted} and {lossy}");
}

/// Two fights, and three copies of a card that deals 6.
fn duel(changes: Value) -> Game {
    let mut game = json!({
        "heroes": { "hero": { "deck": { "cut": 3 } } },
        "enemies": { "foe": { "name": "Foe", "health": 15 } },
        "encounters": { "second": { "enemies": [{ "enemy": "foe", "health": 40 }] } },
        "cards": { "cut": { "name": "Cut", "cost": { "energy": 1 }, "program": [hit(6)] } },
    });
    merge(&mut game, changes);
    compile(&document(game))
}

fn cut(changes: Value) -> Game {
    duel(json!({ "cards": { "cut": changes } }))
}

fn play_first(timeline: &mut Timeline, times: usize) {
    let mut inputs = Vec::new();
    for _ in 0..times {
        timeline.run().inputs(&mut inputs);
        timeline.apply(inputs[0], Detail::Story).unwrap();
    }
}

fn edit(timeline: &mut Timeline, game: &Game) -> String {
    timeline.edit(game, &Renames::default()).unwrap().to_string()
}

fn foe_health(timeline: &Timeline) -> i64 {
    timeline.run().view().fighters[1].health
}

#[test]
fn only_the_present_battle_is_replayed_and_it_stops_at_the_first_illegal_input() {
    let mut timeline = Timeline::start(&duel(json!({})), &Setup::new(1)).unwrap();
    play_first(&mut timeline, 6);
    assert_eq!(
        edit(&mut timeline, &cut(json!({ "program": [hit(1)] }))),
        "Cut changed. Replayed 3 actions with the new rules: Foe is now at 38, was 28."
    );
    assert_eq!(
        edit(&mut timeline, &cut(json!({ "cost": { "energy": 2 } }))),
        "Cut changed. Replayed 2 actions with the new rules: Hero holds other cards; Foe is now at 34, was 28. \
         It stops at “play Cut on Foe”: Not enough Energy. That drops 1 action from the end of the timeline. \
         Undo brings it all back, until you play on."
    );
    edit(&mut timeline, &cut(json!({ "program": [hit(9)] })));
    assert_eq!(foe_health(&timeline), 22);
    check_replays(&mut timeline, &mut Generator::new(1, 0, "test"));

    // The first fight keeps the rules that it was played under, until it is played on from.
    timeline.seek(1, |_| Detail::Story);
    assert_eq!(foe_health(&timeline), 9);
    play_first(&mut timeline, 1);
    assert_eq!((foe_health(&timeline), timeline.position()), (0, timeline.end()));
    check_replays(&mut timeline, &mut Generator::new(1, 0, "test"));
}

#[test]
fn a_replay_finds_the_same_cards_under_other_ids_and_keeps_what_lies_ahead() {
    let mut timeline = Timeline::start(&duel(json!({})), &Setup::new(1)).unwrap();
    play_first(&mut timeline, 2);
    timeline.seek(1, |_| Detail::Story);
    let crowded = json!({
        "heroes": { "hero": { "deck": { "junk": 4 } } }, "cards": { "junk": {}, "cut": { "program": [hit(2)] } }
    });
    edit(&mut timeline, &duel(crowded));
    assert_eq!((foe_health(&timeline), timeline.position(), timeline.end()), (13, 1, 2));
    timeline.advance(Detail::Story).unwrap();
    assert_eq!(foe_health(&timeline), 11);
}

#[test]
fn a_room_carries_on_in_place_and_its_recording_keeps_the_edit() {
    let game = |speed: i64| {
        duel(json!({
            "heroes": { "hero": { "build": { "speed": speed } } }, "arena": { "movement": "free" },
            "rooms": { "hall": { "challenge": false, "start_x": 1 } },
        }))
    };
    let mut timeline = Timeline::start(&game(1), &Setup::new(1).with_room("hall")).unwrap();
    let walk = |timeline: &mut Timeline| {
        let x = |timeline: &Timeline| timeline.run().arena().unwrap().bodies[0].at.x;
        let from = x(timeline);
        for _ in 0..60 {
            timeline.apply(Input::Tick(Controls::default().walking([1, 0])), Detail::Story).unwrap();
        }
        (from, x(timeline))
    };
    let slow = walk(&mut timeline);
    assert_eq!(edit(&mut timeline, &game(6)), "Hero changed. Play goes on in place with the new rules.");
    let fast = walk(&mut timeline);
    assert!(fast.0 == slow.1 && fast.1 - fast.0 > 5 * (slow.1 - slow.0), "{slow:?} {fast:?}");
    check_replays(&mut timeline, &mut Generator::new(1, 0, "test"));
}

//! Determinism, saving, and loading into an edited game.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use roguewright_engine::internal::analysis::{Site, rename_entry};
use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::document::{Json, Patch, Path, Section};
use roguewright_engine::{Document, Input, LoadError, Outcome, Packages, Run, Setup};
use serde_json::{Value, json};

use crate::fixture::{Fight, SAMPLES, compile, document, hit};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Plays at random. A twin that is watched, and saved and loaded at every input, must keep step.
pub fn play_twins(mut plain: Run, seed: u64, most_inputs: usize) {
    let (mut twin, mut generator, mut inputs) = (plain.clone(), Generator::new(seed, 0, "test"), Vec::new());
    let (mut fight, mut seen, mut log) = (None, BTreeSet::new(), Vec::new());
    for _ in 0..most_inputs {
        plain.inputs(&mut inputs);
        assert_eq!(inputs.is_empty(), plain.outcome().is_some());
        let Some(&input) = inputs.get(generator.index(inputs.len())) else { return };
        plain.apply(input).unwrap();
        log.clear();
        twin.apply_observed(input, &mut log).unwrap();
        // Every card is in just one pile, unless it is being played.
        let view = plain.view();
        for cards in view.fighters.iter().filter_map(|fighter| fighter.cards.as_ref()) {
            let ids: Vec<_> =
                [&cards.hand, &cards.draw, &cards.discard, &cards.exhaust, &cards.banish, &cards.deck, &cards.satchel]
                    .into_iter()
                    .flatten()
                    .map(|card| card.id)
                    .collect();
            assert_eq!(ids.iter().collect::<BTreeSet<_>>().len(), ids.len(), "a card is in two places");
            // Cards leave only with their fight, or when a step removes them for good.
            let now = view.encounter.as_ref().map(|_| plain.tally().fights);
            if now != fight || now.is_none() || log.iter().any(|line| line.event == Some("card_destroyed")) {
                (fight, seen) = (now, BTreeSet::new());
            }
            let is_settled = view.prompt.is_none() && !matches!(view.outcome, Some(Outcome::Stalled(_)));
            assert!(!is_settled || seen.iter().all(|id| ids.contains(id)), "a card is lost");
            seen.extend(ids);
        }
        twin = Run::load(twin.game(), &twin.save()).unwrap().run;
        assert_eq!(twin.hash(), plain.hash(), "after {input:?}");
    }
    assert_eq!(twin.view(), plain.view());
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn watching_saving_and_loading_change_nothing(
        seed: u64, hero in prop::sample::select(&["pyromancer", "warden", "tinker"])
    ) {
        let game = compile(&Document::parse(SAMPLES[0]).unwrap());
        play_twins(Run::new(&game, &Setup::new(seed).with_hero(hero)).unwrap(), seed, 120);
    }
}

/// Recordings depend on this value. It changes only with the format of saves.
#[test]
fn the_hash_is_pinned() {
    let game = compile(&Document::parse(SAMPLES[1]).unwrap());
    let (mut run, mut inputs) = (Run::new(&game, &Setup::new(42).with_hero("seasoned")).unwrap(), Vec::new());
    while run.outcome().is_none() {
        run.inputs(&mut inputs);
        run.apply(inputs[0]).unwrap();
    }
    assert_eq!(run.hash().to_string(), "1d30d833fe769fde");
}

#[test]
fn the_hash_ignores_looks_and_the_places_of_entries() {
    let hash =
        |cards: Value| Fight::new(json!({ "heroes": { "hero": { "deck": { "a": 3 } } }, "cards": cards })).0.hash();
    assert_eq!(
        hash(json!({ "a": {} })),
        hash(json!({ "unused": { "program": [hit(1)] }, "a": { "name": "B", "look": { "icon": "x" } } }))
    );
    assert_ne!(hash(json!({ "a": {} })), Fight::new(json!({ "cards": { "a": {} } })).0.hash());
}

#[test]
fn an_imagined_copy_keeps_what_is_seen_and_forgets_what_is_hidden() {
    let game = compile(&Document::parse(SAMPLES[1]).unwrap());
    let run = Run::new(&game, &Setup::new(3).with_hero("seasoned")).unwrap();
    let next_hand = |mut run: Run| run.apply(Input::EndTurn).map(|()| Fight(run).hand()).unwrap();
    assert_eq!(run.imagine(1).view(), run.view());
    assert_ne!(next_hand(run.imagine(1)), next_hand(run.clone()));
    assert_eq!(run.imagine(1).imagine(2).hash(), run.imagine(2).hash());
}

#[test]
fn a_save_follows_a_rename_and_says_what_is_gone() {
    let mut edited = document(json!({ "cards": { "old": { "name": "Kept", "program": [hit(2)] }, "cut": {} } }));
    let save = Run::new(&compile(&edited), &Setup::new(1)).unwrap().save();
    let packages = Packages::standard();
    let rename = rename_entry(&Site::root(&edited, &packages), Section::Cards, "old", "new", true);
    let removals = ["/cards/cut", "/heroes/hero/deck/cut"].map(|path| Patch::Remove { path: Path::parse(path) });
    let stronger = Patch::Replace { path: Path::parse("/cards/new/program/0/amount"), value: Json::from(5) };
    edited.apply(rename.into_iter().chain(removals).chain([stronger])).unwrap();

    let loaded = Run::load(&compile(&edited), &save).unwrap();
    assert_eq!(loaded.gone, ["/cards/cut"]);
    let mut fight = Fight(loaded.run);
    assert_eq!(fight.hand(), ["Kept"]);
    assert_eq!(fight.play("Kept").healths()[1], 15);
}

#[test]
fn a_paused_program_that_has_changed_resumes_from_before_its_input() {
    let offer = json!({ "kind": "offer", "options": [{ "label": "Yes" }, { "label": "No" }] });
    let game = |damage| json!({ "cards": { "ask": { "program": [hit(damage), offer] } } });
    let mut fight = Fight::new(game(2));
    let save = fight.play("Ask").0.save();
    let loaded = Run::load(&compile(&document(game(3))), &save).unwrap();
    assert!(loaded.rewound);
    let fight = Fight(loaded.run);
    assert_eq!((fight.hand(), fight.healths()[1]), (vec!["Ask".to_owned()], 20));
}

#[test]
fn a_damaged_or_foreign_save_is_refused() {
    let run = Fight::new(json!({ "id": "one" })).0;
    let (save, load) = (run.save(), |text: &str| Run::load(run.game(), text).unwrap_err());
    assert_eq!(
        load(&save.replacen("\"now\": 20", "\"now\": 99", 1)).to_string(),
        "The save is damaged: it does not match its checksum."
    );
    assert!(matches!(load(&save[..save.len() / 2]), LoadError::Unreadable(error) if error.code == "truncated"));
    assert!(matches!(
        load(&save.replace("\"version\": 1", "\"version\": 9")),
        LoadError::Unreadable(error) if error.code == "newer_version"
    ));
    assert_eq!(
        Run::load(Fight::new(json!({ "id": "two" })).0.game(), &save).unwrap_err().to_string(),
        "The save belongs to another game, “Test”."
    );
}

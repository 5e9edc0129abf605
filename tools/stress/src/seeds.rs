//! Sound inputs of each reader, for mutation to start from.

use std::sync::LazyLock;

use roguewright_engine::internal::document::Section;
use roguewright_engine::{Game, Recording, Run, Setup};
use roguewright_files::table::{to_csv, to_workbook};
use roguewright_files::{SAMPLES, TEMPLATES, translation};
use roguewright_lab::{Bot, ThinkingBot};
use serde_json::{Value, json};

use crate::soak::PACKAGES;

/// What saves, recordings, tables and formulas are read for. Between them they have every kind of place.
pub static GAMES: LazyLock<[Game; 3]> = LazyLock::new(|| {
    [TEMPLATES[1], SAMPLES[3], SAMPLES[2]].map(|it| Game::compile(&it.document().unwrap(), &PACKAGES).unwrap())
});

/// The sections whose tables are exported as seeds, and imported by the table reader.
pub(crate) const TABLES: [Section; 3] = [Section::Cards, Section::Enemies, Section::Heroes];

pub fn small_games() -> Vec<Value> {
    TEMPLATES.iter().map(|template| template.text.parse().unwrap()).collect()
}

pub fn all_games() -> Vec<Value> {
    SAMPLES.iter().chain(&TEMPLATES).map(|bundled| bundled.text.parse().unwrap()).collect()
}

/// Games that are quick to compile, without their scenarios.
pub fn documents() -> Vec<Vec<u8>> {
    let strip =
        |mut game: Value| game.as_object_mut().map(|game| game.shift_remove(Section::Scenarios.id())).map(|_| game);
    let games = all_games().into_iter().filter_map(strip).map(|game| game.to_string().into_bytes());
    games.filter(|text| text.len() < 40_000).collect()
}

/// Calls `look` after each input of a run of each game.
fn watch(inputs: usize, mut look: impl FnMut(usize, &Run, &Recording)) {
    for game in &*GAMES {
        let setup = Setup::new(1);
        let mut bot = ThinkingBot::greedy(1);
        let mut allowed = Vec::new();
        let mut run = Run::new(game, &setup).unwrap();
        let mut recording = Recording::new(&setup, &run);
        for played in 1..=inputs {
            run.inputs(&mut allowed);
            let Some(input) = (!allowed.is_empty()).then(|| bot.choose(&run, &allowed)) else { break };
            run.apply(input).unwrap();
            recording.push(input, &run);
            look(played, &run, &recording);
        }
    }
}

/// Saves that are made at each change of place, and now and then.
pub fn saves() -> Vec<Vec<u8>> {
    let mut saves = Vec::new();
    let mut last = String::new();
    watch(3000, |played, run, _| {
        let has_moved = std::mem::replace(&mut last, run.whereabouts()) != last;
        saves.extend((has_moved || played.is_power_of_two()).then(|| run.save().into_bytes()));
    });
    saves
}

pub fn recordings() -> Vec<Vec<u8>> {
    let mut recordings = Vec::new();
    watch(30, |played, run, recording| {
        let both = || [recording, &Recording::resuming(run)].map(|it| it.save(run.game()).into_bytes());
        recordings.extend((played % 10 == 0).then(both).into_iter().flatten());
    });
    recordings
}

pub fn tables() -> Vec<Vec<u8>> {
    let game = (GAMES[0].document(), &*PACKAGES);
    TABLES
        .into_iter()
        .map(|section| to_csv(game, section))
        .chain([to_workbook(game, &TABLES, None)])
        .flatten()
        .collect()
}

/// The first of [`GAMES`], with this much health for each enemy and a card more.
fn variant(health: u32) -> Value {
    let mut game: Value = GAMES[0].document().to_text().parse().unwrap();
    game["enemies"].as_object_mut().unwrap().values_mut().for_each(|enemy| enemy["health"] = health.into());
    game["cards"][format!("new_{health}")] = game["cards"]["slash"].clone();
    game
}

pub fn packs() -> Vec<Vec<u8>> {
    let (before, after) = (GAMES[0].document().to_text().parse::<Value>().unwrap(), variant(5));
    let pack = |section: &str| {
        json!({ "format": "roguewright-pack", "version": 1, "name": "Frail", "game": { "version": 2 },
            "before": { section: before[section] }, "after": { section: after[section] }, "files": { "a.png": "AAAA" } })
    };
    ["cards", "enemies"].map(|section| pack(section).to_string().into()).into()
}

pub fn merges() -> Vec<Vec<u8>> {
    vec![json!([variant(5), variant(7)]).to_string().into()]
}

pub fn translations() -> Vec<Vec<u8>> {
    let po = translation::export(GAMES[0].document(), &PACKAGES, "de", translation::Format::Po, true).unwrap();
    let entries: Vec<_> = String::from_utf8(po).unwrap().split("\n\n").map(str::to_owned).collect();
    entries
        .chunks(12)
        .step_by(8)
        .map(|some| some.join("\n\n").replace("msgstr \"\"", "msgstr \"Wort\"").into())
        .collect()
}

pub fn formulas() -> Vec<Vec<u8>> {
    ["6 + 2 * target.health", "max(1, -(you.block / 3)) % 2", "not (power >= 1.5 or turn != 2)", "count(of: enemies)"]
        .map(Vec::from)
        .into()
}

pub fn xml() -> Vec<Vec<u8>> {
    let numbers = "<Speed>3.5</Speed><HitPoints>9</HitPoints><Score>40</Score><Attack>+2</Attack><Mesh>2</Mesh>";
    let rest = "<MinPlayerScore>70</MinPlayerScore><SpawnRate>4</SpawnRate><Color>Red</Color>";
    let file = |root| format!("<{root}><{root}Name>Bat</{root}Name><Attributes>{numbers}{rest}</Attributes></{root}>");
    ["Enemy", "Modifier"].map(|root| file(root).into()).into()
}

/// Lists of requests of the protocol.
pub fn conversations() -> Vec<Vec<u8>> {
    let looks = ["about", "lobby", "view", "arena", "inputs", "save", "hash", "profile", "recording"];
    let plays = [
        json!({ "method": "start", "seed": "7", "party": [], "run_modifiers": [], "room": null,
            "id": 1, "protocol": 1 }),
        json!({ "method": "tick", "walk": [1, -128], "aim": [0, 1], "fire": true, "interact": true, "times": 20 }),
        json!({ "method": "apply", "input": "play 12 3" }),
        json!({ "method": "apply", "input": "end_turn" }),
        json!({ "method": "load", "save": "{}" }),
    ];
    looks.map(|method| json!([&plays[..], &[json!({ "method": method })]].concat()).to_string().into()).into()
}

//! What has been released goes on working. `tests/frozen` holds each version's files, which are never changed.

#[path = "../../../frozen/v1/api.rs"]
mod api_v1;
mod compatibility;

use std::fs;
use std::path::{Path, PathBuf};

use compatibility::{Side, breaks};
use roguewright_engine::{Game, Packages, Profile, Recording, Run};
use roguewright_files::pack::{self, Pack};
use serde_json::Value;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let folders: Vec<_> = folder.read_dir().unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_dir()).collect();
    assert!(!folders.is_empty(), "{} is empty", folder.display());
    folders
}

fn versions() -> Vec<PathBuf> {
    let mut versions = folders_in(&repository().join("tests/frozen"));
    versions.sort();
    versions
}

fn text(file: PathBuf) -> String {
    fs::read_to_string(file).unwrap()
}

fn json(file: PathBuf) -> Value {
    text(file).parse().unwrap()
}

fn compiled(file: PathBuf) -> Game {
    Game::compile(&roguewright_files::open(&file).unwrap().document, &Packages::standard()).unwrap()
}

/// The recordings that met a rule which has since been corrected: the game's folder, the input at which the replay
/// parts, and that rule. All others reproduce.
const PARTINGS: [(&str, usize, &str); 1] =
    [("v1/games/hybrid", 636, "A scene in the middle of a room leaves the room as it was.")];

#[test]
fn each_game_and_its_export_open_its_save_recording_and_profile_whole() {
    for folder in versions().iter().flat_map(|version| folders_in(&version.join("games"))) {
        let (file, expected) = (|name| folder.join(name), json(folder.join("expected.json")));
        for game in ["game.rogue.json", "game.json"].map(file).map(compiled) {
            let loaded = Run::load(&game, &text(file("save.json"))).unwrap();
            assert!(loaded.gone.is_empty() && !loaded.rewound, "{folder:?}");
            assert_eq!(loaded.run.hash().to_string(), expected["saved_hash"], "{folder:?}");

            let profile = Profile::load(&game, &text(file("profile.json"))).unwrap();
            let replayed = Recording::load(&game, &text(file("recording.json"))).unwrap().replay(&game);
            if let Some((_, input, rule)) = PARTINGS.iter().find(|(game, ..)| folder.ends_with(game)) {
                assert_eq!(replayed.err().map(|parting| parting.input), Some(*input), "{folder:?}: {rule}");
                assert_eq!(profile.save(&game).parse::<Value>().unwrap(), json(file("profile.json")), "{folder:?}");
                continue;
            }
            let run = replayed.unwrap();
            assert_eq!(run.hash().to_string(), expected["final_hash"], "{folder:?}");

            let mut earned = Profile::default();
            earned.absorb(&run);
            assert_eq!(profile, earned, "{folder:?}");
        }
    }
}

#[test]
fn each_pack_still_fits_its_game_and_each_open_conflict_can_be_settled() {
    for version in &versions()[1..] {
        let pack = Pack::parse(&text(version.join("pack.json"))).unwrap();
        let applied = pack::apply(&compiled(version.join("games/hybrid/game.json")), &[&pack], &Packages::standard());
        assert!(applied.clashes.is_empty() && applied.refused.is_empty(), "{version:?}");
        let run = Run::load(&applied.game, &text(version.join("pack.save.json"))).unwrap();
        assert!(run.gone.is_empty(), "{version:?}");

        let merged = roguewright_files::open(&version.join("conflicts.rogue.json")).unwrap().document;
        let settled = roguewright_files::versions::settle(&merged, &[Some(true)]);
        assert!(
            Game::compile(&merged, &Packages::standard()).is_err()
                && Game::compile(&settled, &Packages::standard()).is_ok()
        );
    }
}

#[test]
fn each_mechanic_of_each_cookbook_works_as_it_did() {
    for game in versions().iter().map(|version| compiled(version.join("cookbook.rogue.json"))) {
        let failed = game.entries("scenarios").filter(|(id, _)| !game.run_scenario(id).unwrap().passed());
        assert_eq!((failed.collect::<Vec<_>>(), game.entries("scenarios").count() >= 90), (vec![], true));
    }
}

#[test]
fn the_schema_of_games_changes_incompatibly_only_with_a_new_version() {
    // A format's version counts its migrations, so there is no new version without one.
    let now: Value = Packages::standard().json_schema().parse().unwrap();
    let version = now["properties"]["version"]["const"].as_u64().unwrap();
    // A version that has not been released yet is held to the one before, apart from its number.
    let released = versions().len() as u64;
    assert!((released..=released + 1).contains(&version));
    let mut frozen = json(repository().join(format!("tests/frozen/v{released}/game.schema.json")));
    frozen["properties"]["version"]["const"] = version.into();
    assert_eq!(breaks(&frozen, &now, Side::Read), [""; 0]);
}

#[test]
fn the_protocol_and_the_c_header_only_grow() {
    let header = text(repository().join("engine/ffi/include/roguewright.h"));
    for version in versions() {
        for (file, side) in [("request.schema.json", Side::Read), ("response.schema.json", Side::Written)] {
            assert_eq!(
                breaks(&json(version.join(file)), &json(repository().join("schemas").join(file)), side),
                [""; 0]
            );
        }
        let frozen = text(version.join("roguewright.h"));
        assert_eq!(frozen.lines().find(|line| line.ends_with(");") && !header.contains(line)), None);
    }
}

//! `host`, exports, and the example frontends. Those that need more than Rust are ignored unless asked for.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{run, samples};

const PROGRAM: &str = env!("CARGO_BIN_EXE_roguewright");

fn frontend(file: &str) -> PathBuf {
    samples().join("frontends").join(file)
}

/// What it prints, once it has succeeded.
fn output(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

fn exported(sample: &str) -> TempDir {
    let (folder, game) = (tempfile::tempdir().unwrap(), samples().join(format!("{sample}.rogue.json")));
    output(Command::new(PROGRAM).arg("export").arg(game).args(["--out", "game.json"]).current_dir(&folder));
    folder
}

/// `replay` is given a folder with `game.json` and `1.recording.json`, and returns the hash that it ends at.
fn check_hashes(replay: impl Fn(&Path) -> String) {
    // The random bot would stand about in the crawler's first room until its time was up.
    for (sample, bot) in
        [("deckbuilder", "random"), ("crawler", "greedy"), ("survival", "random"), ("hybrid", "greedy")]
    {
        let folder = exported(sample);
        run(folder.path(), &format!("simulate game.json --runs 1 --bot {bot} --record ."), 0);
        let native = String::from_utf8(run(folder.path(), "replay game.json 1.recording.json", 0).stderr).unwrap();
        let hash = replay(folder.path());
        assert!(native.ends_with(&format!("with the hash {}.\n", hash.trim())), "{sample}: {hash} is not in: {native}");
    }
}

#[test]
fn the_host_answers_each_line_and_a_bad_one_leaves_the_run_as_it_was() {
    let lines = [r#"{"method": "start", "seed": 1, "id": 7}"#, "", "nonsense\r", r#"{"method": "hash"}"#].join("\n");
    let said = output(Command::new(PROGRAM).arg("host").arg(samples().join("hybrid.rogue.json")).write_stdin(lines));
    let answers: Vec<Value> = said.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!([&answers[0]["id"], &answers[1]["error"]["code"]], [&json!(7), &json!("bad_json")]);
    assert!(answers.len() == 3 && answers[2]["result"].is_string());
    assert_eq!(answers[2]["result"], answers[0]["result"]["hash"]);
}

#[test]
fn an_export_replaces_a_strangers_file_only_when_told_to() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, out) = (folder.path(), folder.path().join("game.json"));
    run(folder, "new a.rogue.json", 0);
    fs::write(&out, "mine").unwrap();
    let refusal = String::from_utf8(run(folder, "export a.rogue.json --out game.json", 1).stderr).unwrap();
    assert!(refusal.contains("--overwrite") && fs::read(&out).unwrap() == b"mine", "{refusal}");
    run(folder, "export a.rogue.json --out game.json --overwrite", 0);
    run(folder, "check game.json", 0);
}

#[test]
#[ignore = "needs Python 3"]
fn python_plays_over_the_host() {
    let python = |folder: &Path| {
        let mut command = Command::new("python3");
        command.arg(frontend("python/play.py")).arg("game.json").env("ROGUEWRIGHT", PROGRAM).current_dir(folder);
        command
    };
    check_hashes(|folder| output(python(folder).args(["--replay", "1.recording.json"])));
    for (sample, typed, seen) in [("deckbuilder", "1\n".repeat(12), "You play "), ("crawler", "dd\nf\n".into(), "@")] {
        let folder = exported(sample);
        let said = output(python(folder.path()).args(["--seed", "1", "--save", "save.json"]).write_stdin(typed));
        assert!(said.contains(seen) && said.ends_with("Saved to save.json.\n"), "{said}");
        output(python(folder.path()).args(["--save", "save.json"]).write_stdin(""));
    }
}

/// Builds a C# project outside the checkout, and returns what runs it on the game in a folder.
fn dotnet_program(project: &Path) -> impl Fn(&Path) -> Command + use<> {
    let (built, name) = (tempfile::tempdir().unwrap(), project.file_stem().unwrap().to_owned());
    let mut build = Command::new("dotnet");
    build.arg("build").arg(project).arg("--artifacts-path").arg(built.path());
    // The projects use no package, so an empty folder will do as their source.
    output(build.arg("--source").arg(built.path()).arg("--disable-build-servers"));
    move |folder| {
        let (mut command, library) = (Command::new("dotnet"), std::env::current_exe().unwrap().with_file_name(""));
        let program = built.path().join("bin").join(&name).join("debug").join(&name).with_extension("dll");
        command.arg(program).arg("game.json").env("LD_LIBRARY_PATH", library).current_dir(folder);
        command
    }
}

#[test]
#[ignore = "needs the SDK of .NET 8, and the C library that `cargo test --workspace` builds"]
fn csharp_plays_over_the_c_abi() {
    let play = dotnet_program(&frontend("csharp/Play.csproj"));
    check_hashes(|folder| output(play(folder).arg("1.recording.json")));
    assert!(output(&mut play(exported("deckbuilder").path())).contains("\n> play "));
}

#[test]
#[ignore = "needs the SDK of .NET 8, and the C library that `cargo test --workspace` builds"]
fn the_csharp_types_hold_all_that_the_engine_says() {
    let round_trip = dotnet_program(&samples().join("../engine/ffi/csharp/RoundTrip/RoundTrip.csproj"));
    for sample in ["deckbuilder", "crawler", "survival"] {
        assert!(output(&mut round_trip(exported(sample).path())).ends_with(" results are the same.\n"));
    }
}

#[test]
#[ignore = "needs Node.js, and the path of roguewright_ffi.wasm in ROGUEWRIGHT_WASM"]
fn javascript_plays_over_webassembly() {
    let node = |folder: &Path| {
        let (mut command, wasm) = (Command::new("node"), std::env::var_os("ROGUEWRIGHT_WASM").unwrap());
        command.arg(frontend("javascript/play.mjs")).arg(wasm).arg("game.json").current_dir(folder);
        command
    };
    check_hashes(|folder| output(node(folder).arg("1.recording.json")));
    assert!(output(&mut node(exported("deckbuilder").path())).contains("\n> play "));
}

//! The commands of the balance lab.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::{json, run, samples};

/// It holds `game.rogue.json`, a deckbuilder of one act.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(samples().join("templates/deckbuilder.rogue.json"), folder.path().join("game.rogue.json")).unwrap();
    folder
}

fn read(folder: &Path, file: &str) -> String {
    fs::read_to_string(folder.join(file)).unwrap()
}

fn refusal(folder: &Path, arguments: &str) -> String {
    String::from_utf8(run(folder, arguments, 1).stderr).unwrap()
}

fn with_boss_health(folder: &Path, file: &str, health: u32) {
    let text = read(folder, "game.rogue.json").replace("\"health\": 122", &format!("\"health\": {health}"));
    fs::write(folder.join(file), text).unwrap();
}

#[test]
fn merged_shards_equal_one_long_simulation_or_study_exactly() {
    let folder = folder();
    let folder = folder.path();
    // Both parts use some of the same ratings, and the later one goes on into the next block of seeds.
    for command in ["simulate game.rogue.json", "balance game.rogue.json"] {
        run(folder, &format!("{command} --seed 991 --runs 12 --shard whole"), 0);
        run(folder, &format!("{command} --seed 991 --runs 2 --threads 1 --shard early"), 0);
        run(folder, &format!("{command} --seed 993 --runs 10 --shard late"), 0);
        run(folder, "merge late early --shard joined", 0);
        assert_eq!(read(folder, "joined"), read(folder, "whole"));
        let [mut direct, merged] = [&format!("{command} --seed 991 --runs 12 --json"), "merge late early --json"]
            .map(|arguments| json(&run(folder, arguments, 0)));
        direct.get_mut("runs_per_second").map(Value::take);
        assert_eq!((&direct["runs"], &direct), (&12.into(), &merged));
    }
}

#[test]
fn shards_that_do_not_belong_together_or_are_damaged_are_refused_by_name() {
    let folder = folder();
    let folder = folder.path();
    with_boss_health(folder, "other.rogue.json", 100);
    for arguments in [
        "simulate game.rogue.json --seed 1 --shard first",
        "simulate game.rogue.json --seed 10 --shard overlapping",
        "simulate game.rogue.json --seed 21 --shard distant",
        "simulate other.rogue.json --seed 11 --shard edited",
        "simulate game.rogue.json --seed 11 --encounter lone_wolf --shard fight",
        "balance game.rogue.json --seed 11 --bot random --shard study",
    ] {
        run(folder, &format!("{arguments} --runs 10"), 0);
    }
    let distant = read(folder, "distant");
    fs::write(folder.join("forged"), distant.replace("\"runs\":10", "\"runs\":11")).unwrap();
    fs::write(folder.join("cut"), &distant[..distant.len() / 2]).unwrap();
    fs::write(folder.join("newer"), distant.replace("\"version\":2", "\"version\":3")).unwrap();
    for (file, cause) in [
        ("overlapping", "Seed 10 is also in a shard before it"),
        ("edited", "from another game"),
        ("fight", "another start"),
        ("study", "by another command"),
        ("forged", "does not match its checksum"),
        ("cut", "damaged"),
        ("newer", "version 3"),
        ("game.rogue.json", "not a shard"),
    ] {
        let message = refusal(folder, &format!("merge first {file}"));
        assert!(message.contains(&format!("Cannot merge {file}.")) && message.contains(cause), "{message}");
    }
    let warning = String::from_utf8(run(folder, "merge first distant", 0).stderr).unwrap();
    assert!(warning.contains("seeds 11 to 20 are in none"), "{warning}");
}

/// Release 1 wrote them, of the deckbuilder template with the greedy bot, and the figures are those that it printed.
#[test]
fn the_frozen_shards_of_version_2_still_merge() {
    let folder = crate::samples().join("../tests/frozen/v2/shards");
    assert_eq!(json(&run(&folder, "merge simulation-1.shard simulation-7.shard --json", 0))["runs"], 12);
    assert!(String::from_utf8(run(&folder, "merge study-1.shard study-7.shard", 0).stdout).unwrap().contains("% ± "));
}

#[test]
fn shards_of_the_first_format_still_merge_and_say_that_they_have_one_rating() {
    let folder = folder();
    let folder = folder.path();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/commands/first-shards")).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), folder.join(file.file_name())).unwrap();
    }
    let simulation = run(folder, "merge simulation-7.shard simulation-1.shard --json", 0);
    assert_eq!(
        [&json(&simulation)["wins"], &json(&simulation)["digest"]],
        [&10.into(), &Value::from("1459e2a4bfef846e")]
    );
    assert!(String::from_utf8(simulation.stderr).unwrap().contains("one rating"));
    run(folder, "merge study-7.shard study-1.shard --shard joined", 0);
    let study = String::from_utf8(run(folder, "merge joined", 0).stdout).unwrap();
    assert!(study.contains("83.3% ± 20.1") && study.contains("one rating") && !study.contains("95%"), "{study}");
    run(folder, "simulate game.rogue.json --bot greedy --seed 13 --runs 1 --shard today", 0);
    assert!(refusal(folder, "merge simulation-7.shard today").contains("another version of Roguewright"));
}

#[test]
fn shards_of_a_game_and_of_its_export_merge() {
    let folder = folder();
    let folder = folder.path();
    run(folder, "export game.rogue.json --out game.json", 0);
    run(folder, "simulate game.rogue.json --runs 5 --shard early", 0);
    run(folder, "simulate game.json --seed 6 --runs 5 --shard late", 0);
    let whole = json(&run(folder, "simulate game.rogue.json --runs 10 --json", 0));
    assert_eq!(json(&run(folder, "merge early late --json", 0))["digest"], whole["digest"]);
}

#[test]
#[ignore = "needs GNU Parallel"]
fn the_manuals_recipe_for_gnu_parallel_gives_the_report_of_one_long_study() {
    let (folder, manual) = (folder(), read(&samples(), "../docs/balance.md"));
    let recipe = manual.split("```").find_map(|block| block.strip_prefix("sh\nseq ")).unwrap();
    // The same recipe, with a hundredth of the runs.
    let recipe = format!("seq {}", recipe.replace("000", "0"));
    let program = Path::new(env!("CARGO_BIN_EXE_roguewright")).parent().unwrap().to_owned();
    let path = std::env::var_os("PATH").unwrap();
    let path = std::env::join_paths([program].into_iter().chain(std::env::split_paths(&path))).unwrap();
    let mut shell = assert_cmd::Command::new("sh");
    shell.current_dir(&folder).env("PATH", path).env("PARALLEL_HOME", folder.path()).args(["-ec", &recipe]);
    shell.assert().success();
    run(folder.path(), "balance game.rogue.json --runs 40 --html whole.html", 0);
    assert_eq!(read(folder.path(), "report.html"), read(folder.path(), "whole.html"));
}

#[test]
fn a_study_writes_its_tables_and_a_recording_of_each_finding() {
    let folder = folder();
    let folder = folder.path();
    with_boss_health(folder, "hard.rogue.json", 900);
    let report = json(&run(folder, "balance hard.rogue.json --runs 60 --json --csv tables --record runs", 0));
    let finding = &report["findings"][0];
    assert_eq!([&finding["kind"], &finding["entries"][0]], ["spike", "/encounters/ruined_throne"]);
    assert_eq!(run(folder, "replay hard.rogue.json runs/finding-1.recording.json", 0).stdout, b"REPRODUCED\n");
    let encounters = read(folder, "tables/encounters.csv");
    let lines: Vec<_> = encounters.lines().collect();
    assert!(
        lines[0].ends_with("id,name,played,health_lost,health_lost_margin,ends_the_run,turns,share_of_deaths"),
        "{encounters}"
    );
    assert!(lines[1].starts_with("ruined_throne,Ruined Throne,") && lines.len() == 5, "{encounters}");
}

#[test]
fn a_comparison_gives_a_change_or_says_that_there_is_no_clear_one() {
    let folder = folder();
    let folder = folder.path();
    with_boss_health(folder, "hard.rogue.json", 200);
    let change = &json(&run(folder, "compare hard.rogue.json game.rogue.json --runs 80 --json", 0))["parties"][0];
    assert!(change["change"]["is_clear"] == true && change["change"]["estimate"]["high"].as_f64().unwrap() < 0.0);
    let text = run(folder, "compare game.rogue.json game.rogue.json --runs 20 --bot random", 0).stdout;
    assert!(String::from_utf8(text).unwrap().contains("no clear change"));
}

#[test]
fn a_tuned_value_changes_one_line_and_only_if_it_is_confirmed() {
    let folder = folder();
    let (folder, tune) = (folder.path(), "tune game.rogue.json enemies/barrow_king/health --runs 80 --apply");
    let before = read(folder, "game.rogue.json");
    assert!(refusal(folder, &format!("{tune} --target 5 --from 50 --to 60 --bot random")).contains("left as it is"));
    assert_eq!(read(folder, "game.rogue.json"), before);
    let value = json(&run(folder, &format!("{tune} --target 35 --json"), 0))["tuning"]["value"].as_f64().unwrap();
    assert!(value > 122.0);
    assert_eq!(read(folder, "game.rogue.json"), before.replace("\"health\": 122", &format!("\"health\": {value}")));
}

#[test]
fn expecting_the_targets_fails_once_an_edit_breaks_one_and_a_proposal_can_be_tried() {
    let folder = folder();
    let (folder, options) = (folder.path(), "--runs 60 --no-experiments --players one --expect");
    assert!(refusal(folder, &format!("balance game.rogue.json {options}")).contains("has no targets"));
    let mut game: Value = read(folder, "game.rogue.json").parse().unwrap();
    game["targets"] = serde_json::json!({ "winnable": { "least": 30 } });
    fs::write(folder.join("game.rogue.json"), game.to_string()).unwrap();
    run(folder, &format!("balance game.rogue.json {options} --save-ratings learnt"), 0);

    game["enemies"]["barrow_king"]["health"] = 400.into();
    fs::write(folder.join("hard.rogue.json"), game.to_string()).unwrap();
    let failure = run(folder, &format!("balance hard.rogue.json {options} --ratings learnt --try 1 --json"), 1);
    let report = json(&failure);
    assert_eq!(report["targets"][0]["verdict"], "broken");
    assert_eq!(report["findings"][0]["proposal"]["changes"], serde_json::json!({ "/heroes/wanderer/health": 52 }));
    assert!(report["trials"][0]["text"].as_str().unwrap().starts_with("With 52 health in place of 45, Wanderer wins "));
    let message = String::from_utf8(failure.stderr).unwrap();
    assert!(message.contains("1 target is not met.\n  Winnable: for Wanderer, the win rate is "), "{message}");
}

#[test]
fn ratings_from_a_file_play_as_those_that_were_saved_and_other_files_are_refused() {
    let folder = folder();
    let (folder, study) = (folder.path(), "balance game.rogue.json --runs 2 --json");
    let afresh = json(&run(folder, &format!("{study} --save-ratings learnt"), 0));
    assert_eq!(json(&run(folder, &format!("{study} --ratings learnt"), 0)), afresh);
    let text = read(folder, "learnt");
    let mut blank: Value = text.parse().unwrap();
    blank["ratings"][0][1]["fight"] = serde_json::json!([[4_000_000_000_u64, 1.0]]);
    for (file, text) in [
        ("blank", blank.to_string()),
        ("cut", text[..text.len() / 2].into()),
        ("newer", text.replacen("\"version\":1", "\"version\":9", 1)),
    ] {
        fs::write(folder.join(file), text).unwrap();
    }
    assert_ne!(json(&run(folder, &format!("{study} --ratings blank"), 0)), afresh);
    for (file, cause) in
        [("cut", "damaged"), ("newer", "Another version"), ("game.rogue.json", "not a file of ratings")]
    {
        let message = refusal(folder, &format!("{study} --ratings {file}"));
        assert!(message.contains(&format!("Cannot use {file}.")) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_sweep_lists_the_numbers_that_could_have_been_meant() {
    let folder = folder();
    let message = refusal(folder.path(), "sweep game.rogue.json enemies/troll/helth");
    assert!(message.contains("enemies/troll/health = 55"), "{message}");
    let sweep = "sweep game.rogue.json cards/slash/numbers/power --bot random --runs 20 --steps 3 --csv sweep.csv";
    run(folder.path(), sweep, 0);
    let table = read(folder.path(), "sweep.csv");
    assert_eq!(
        table.lines().map(|line| line.split(',').nth(1).unwrap()).collect::<Vec<_>>(),
        ["value", "3", "8", "12"]
    );
}

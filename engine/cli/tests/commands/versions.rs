//! `merge-games` as git's merge driver, `changes` and `packs`.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};

use crate::run;

fn edit(file: &Path, edit: impl FnOnce(&mut Value)) {
    let mut game: Value = fs::read_to_string(file).unwrap().parse().unwrap();
    edit(&mut game);
    fs::write(file, format!("{game:#}")).unwrap();
}

#[test]
#[ignore = "needs git"]
fn git_merges_two_new_cards_and_stops_at_a_real_conflict() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("game.rogue.json"));
    let driver = format!("merge.roguewright.driver='{}' merge-games %O %A %B", env!("CARGO_BIN_EXE_roguewright"));
    let git = |arguments: &str, code: i32| {
        let mut git = Command::new("git");
        git.current_dir(folder).args(["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", &driver]);
        git.args(arguments.split(' ')).assert().code(code);
    };
    run(folder, "new game.rogue.json", 0);
    fs::write(folder.join(".gitattributes"), "*.rogue.json merge=roguewright\n").unwrap();
    ["init -b main", "add .", "commit -m base"].into_iter().for_each(|command| git(command, 0));
    for (branch, health) in [("jab", 30), ("hook", 7), ("kick", 9)] {
        git(&format!("checkout -b {branch} main"), 0);
        edit(&file, |game| (game["cards"][branch], game["enemies"]["rat"]["health"]) = (json!({}), health.into()));
        git("commit -am card", 0);
    }
    git("merge --no-edit jab", 0);
    run(folder, "check game.rogue.json", 0);
    git("merge --no-edit hook", 1);
    let game: Value = fs::read_to_string(&file).unwrap().parse().unwrap();
    assert_eq!(game["cards"].as_object().unwrap().len(), 5);
    assert_eq!(game["conflicts"], json!([{ "path": "/enemies/rat/health", "theirs": 7 }]));
}

#[test]
fn a_merge_that_gives_the_game_a_new_error_says_so_and_one_that_cannot_read_a_side_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, at) = (folder.path(), |name: &str| folder.path().join(name));
    run(folder, "new base", 0);
    edit(&at("base"), |game| game["statuses"] = json!({ "burn": {} }));
    for side in ["ours", "theirs"] {
        fs::copy(at("base"), at(side)).unwrap();
    }
    edit(&at("ours"), |game| {
        game["cards"]["strike"]["program"][0] = json!({ "kind": "apply_status", "status": "burn" })
    });
    edit(&at("theirs"), |game| game["statuses"] = json!({}));
    assert!(
        String::from_utf8(run(folder, "changes base theirs", 0).stdout)
            .unwrap()
            .starts_with("Status: Burn\n  Deleted\n")
    );

    fs::write(at("broken"), "<<<<<<< HEAD").unwrap();
    let before = fs::read(at("ours")).unwrap();
    run(folder, "merge-games base ours broken", 1);
    assert_eq!(fs::read(at("ours")).unwrap(), before);
    let said = String::from_utf8(run(folder, "merge-games base ours theirs", 1).stderr).unwrap();
    assert!(said.starts_with("error: Card: Strike › ") && said.contains("burn"), "{said}");
}

#[test]
fn packs_are_exported_checked_and_written_out_with_their_game() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, "new game.rogue.json", 0);
    run(folder, "export game.rogue.json --as pack --out none.pack.json", 1);
    for (name, health) in [("small", 5), ("large", 50)] {
        fs::copy(folder.join("game.rogue.json"), folder.join(name)).unwrap();
        edit(&folder.join(name), |game| {
            game["pack"] = json!({ "name": name, "base": game });
            game["enemies"]["rat"]["health"] = health.into();
        });
        run(folder, &format!("export {name} --as pack --out {name}.pack.json"), 0);
    }
    let said = run(folder, "packs game.rogue.json small.pack.json large.pack.json --out modded.json", 0).stdout;
    assert_eq!(
        String::from_utf8(said).unwrap(),
        "clash: “large” and “small” both change Enemy: Rat › Health. “large” wins.\n"
    );
    assert!(
        String::from_utf8(run(folder, "changes game.rogue.json modded.json", 0).stdout).unwrap().contains("30 → 50")
    );
}

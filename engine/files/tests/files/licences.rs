//! The licences that are built in for exports are those of the player as it is now.

use std::collections::HashSet;
use std::process::Command;

const BUILT_IN: &str = include_str!("../../src/export/third-party-licences.txt");
const REMEDY: &str = "Run `cargo licences`.";

/// Each as “name v1.2.3”.
fn listed() -> HashSet<&'static str> {
    let rule = "=".repeat(80);
    let headings = BUILT_IN.split(&rule).filter_map(|part| part.trim_start().split("\n\n").next());
    headings.flat_map(str::lines).filter_map(|line| Some(line.split_once(" (")?.0)).collect()
}

#[test]
fn every_crate_in_this_platforms_player_is_listed() {
    let arguments = "tree --offline --locked -p roguewright-player --edges normal,no-proc-macro --prefix none";
    let tree = Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap();
    assert!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));
    let (tree, listed) = (String::from_utf8(tree.stdout).unwrap(), listed());
    // Our own crates, and those that have been named already, have something in brackets after their version.
    let crates: Vec<_> = tree.lines().filter(|line| !line.contains('(')).collect();
    let unlisted: Vec<_> = crates.iter().filter(|name| !listed.contains(*name)).collect();
    assert!(crates.len() > 100 && unlisted.is_empty(), "{unlisted:?} are not listed. {REMEDY}");
}

#[test]
fn every_listed_crate_of_any_platform_is_still_in_use_in_that_version() {
    let lock = include_str!("../../../../Cargo.lock").replace('\r', "");
    for name in listed() {
        let (package, version) = name.split_once(" v").unwrap();
        assert!(lock.contains(&format!("name = \"{package}\"\nversion = \"{version}\"")), "{name} is gone. {REMEDY}");
    }
}

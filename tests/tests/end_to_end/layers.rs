//! The top-level modules of each crate import each other in one direction: the one that the architecture's map shows.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const MAP: &str = include_str!("../../../docs/architecture.md");

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The modules that the map lists under the heading that names a crate's folder, from the lowest up.
fn layers(folder: &str) -> Vec<&'static str> {
    let lines = MAP.lines().skip_while(|line| !(line.starts_with('#') && line.contains(&format!("`{folder}`"))));
    let rows = lines.skip(1).take_while(|line| !line.starts_with('#')).filter(|line| line.starts_with("| `"));
    rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(files) => files.flat_map(|file| sources(&file.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// What a file names at the root of its crate, outside its comments and its tests. The file is `depth` modules below
/// that root.
fn names_at_root(source: &str, depth: usize) -> BTreeSet<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let mut is_in_inline_module = false;
    let with_root_named = |line: &str| {
        let opens = line.ends_with('{') && ["mod ", "pub mod "].iter().any(|start| line.starts_with(start));
        is_in_inline_module = opens || is_in_inline_module && line != "}";
        line.replace(&"super::".repeat(depth + usize::from(is_in_inline_module)), "crate::")
    };
    let code = code
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .map(with_root_named)
        .collect::<Vec<_>>()
        .join(" ");
    let first_word =
        |path: &str| path.trim_start().chars().take_while(|it| it.is_alphanumeric() || "_*".contains(*it)).collect();
    let mut names = BTreeSet::new();
    for path in code.split("crate::").skip(1) {
        let Some(group) = path.strip_prefix('{') else {
            names.insert(first_word(path));
            continue;
        };
        let mut nesting = 0;
        let starts_path = |letter: char| {
            nesting += i32::from(letter == '{') - i32::from(letter == '}');
            letter == ',' && nesting == 0
        };
        names.extend(group.split(';').next().unwrap().split(starts_path).map(first_word));
    }
    names.remove("");
    names
}

/// Each import that does not lead to a lower layer, and each module that the map and the crate do not agree on.
fn faults(folder: &str) -> Vec<String> {
    let (layers, root) = (layers(folder), repository().join(folder).join("src"));
    let (mut faults, mut modules) = (Vec::new(), BTreeSet::new());
    for file in sources(&root).iter().filter(|file| file.extension().is_some_and(|ending| ending == "rs")) {
        let inner = file.strip_prefix(&root).unwrap().with_extension("");
        let parts: Vec<_> = inner.iter().map(|part| part.to_str().unwrap()).filter(|part| *part != "mod").collect();
        if ["lib", "main"].contains(&parts[0]) || parts.contains(&"tests") {
            continue;
        }
        modules.insert(parts[0].to_owned());
        let Some(place) = layers.iter().position(|layer| *layer == parts[0]) else { continue };
        for name in names_at_root(&fs::read_to_string(file).unwrap(), parts.len()) {
            if !layers[..=place].contains(&name.as_str()) {
                faults.push(format!("{folder}/src/{}.rs uses `{name}`, which is no module below it", inner.display()));
            }
        }
    }
    let listed = layers.iter().map(|layer| layer.to_string()).collect();
    faults.extend(modules.symmetric_difference(&listed).map(|name| format!("{folder} and its map differ in `{name}`")));
    faults
}

#[test]
fn every_module_uses_only_those_below_it_on_the_map() {
    let mut wrong = Vec::new();
    for group in ["engine", "editor"] {
        for member in repository().join(group).read_dir().unwrap() {
            wrong.extend(faults(&format!("{group}/{}", member.unwrap().file_name().display())));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_way_of_naming_a_module_is_seen() {
    let source =
        "use crate::{a::{b, c}, D};\nuse super::super::e::F;\nuse super::g;\n// crate::h\nfn i() { crate::j::k() }";
    assert!(names_at_root(source, 2).iter().eq(["D", "a", "e", "j"]));
    assert!(names_at_root("mod a {\n    use super::B;\n}\nuse super::c;", 1).iter().eq(["c"]));
}

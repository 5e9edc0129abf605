//! The licences of the crates that a program is built from, which have to go wherever it goes.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::Checkout;

pub const FILE: &str = "third-party-licences.txt";
const WITHOUT_TEXT: &str = "These crates name their licence, and come without its text. Their sources have it.";

/// The copy that is built into the studio and the command line, for a player that has none beside it.
const BUILT_IN: &str = "engine/files/src/export/third-party-licences.txt";
/// One of each kind of platform that the player is built for.
const TARGETS: [&str; 7] = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "wasm32-unknown-unknown",
];

/// `cargo licences`.
pub fn write_built_in(checkout: &Checkout) -> Result<()> {
    let targets = TARGETS.map(|target| format!("--target {target}")).join(" ");
    let file = checkout.root.join(BUILT_IN);
    fs::write(&file, of(checkout, &format!("{targets} -p roguewright-player"))?)?;
    eprintln!("The licences: {}", file.display());
    Ok(())
}

fn output(checkout: &Checkout, arguments: &str) -> Result<String> {
    let output = checkout.cargo(arguments).output()?;
    ensure!(output.status.success(), "`cargo {arguments}` has failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// A crate's own, and those of the fonts that it holds.
fn licence_files(folder: &Path) -> Vec<PathBuf> {
    let files = |folder: PathBuf| folder.read_dir().into_iter().flatten().flatten().map(|file| file.path());
    let is_licence = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        ["licen", "copying", "notice"].iter().any(|start| name.starts_with(start))
    };
    let of_fonts = files(folder.join("fonts")).filter(|file| file.extension().is_some_and(|it| it == "txt"));
    files(folder.into()).filter(is_licence).chain(of_fonts).collect()
}

/// `selection` names packages and a target as it would to `cargo build`. A text that several crates share stands once.
pub fn of(checkout: &Checkout, selection: &str) -> Result<String> {
    let tree = output(checkout, &format!("tree --edges normal,no-proc-macro --prefix none --no-dedupe {selection}"))?;
    let used: HashSet<_> = tree.lines().collect();
    let metadata: Value = output(checkout, "metadata --format-version 1")?.parse()?;
    let mut texts: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if !used.contains(name.as_str()) {
            continue;
        }
        let files = licence_files(&Path::new(field("manifest_path")).with_file_name(""));
        let mut own: Vec<_> = files.iter().filter_map(|file| fs::read_to_string(file).ok()).collect();
        if own.is_empty() {
            own.push(WITHOUT_TEXT.into());
        }
        let authors: Vec<_> = package["authors"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        let mut heading = format!("{name} ({})", field("license"));
        if files.is_empty() {
            let credits = authors.into_iter().chain([field("repository")]).filter(|credit| !credit.is_empty());
            heading.extend(credits.map(|credit| format!(", {credit}")));
        }
        for text in own {
            texts.entry(text.replace('\r', "").trim().into()).or_default().push(heading.clone());
        }
    }
    let parts = texts.iter().map(|(text, crates)| format!("{}\n{}\n\n{text}\n\n", "=".repeat(80), crates.join("\n")));
    Ok(parts.collect())
}

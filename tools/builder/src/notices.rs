//! The licences of the crates that a program is built from, which have to go wherever it goes.
//!
//! `cargo tree` says which crates are in a program, and cargo-bundle-licenses finds the text of each one's licences.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;

use anyhow::{Result, ensure};
use bundle_licenses_lib::finalized_license::LICENSE_NOT_FOUNT_TEXT as NOT_FOUND;
use bundle_licenses_lib::found_license::FoundLicense;
use cargo_metadata::{MetadataCommand, Package};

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
    fs::write(&file, of(checkout, &format!("{targets} -p roguewright-player -p roguewright-studio"))?)?;
    eprintln!("The licences: {}", file.display());
    Ok(())
}

fn output(checkout: &Checkout, arguments: &str) -> Result<String> {
    let output = checkout.cargo(arguments).output()?;
    ensure!(output.status.success(), "`cargo {arguments}` has failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// The collector finds the licences that a crate names. These are the files that it may pass over: notices, and the
/// licences of others' code and fonts that the crate holds.
fn other_texts(package: &Package) -> impl Iterator<Item = String> {
    let files =
        |folder: &str| package.manifest_path.with_file_name(folder).read_dir_utf8().into_iter().flatten().flatten();
    let is_notice = |name: &str| ["licen", "notice"].iter().any(|start| name.to_lowercase().starts_with(start));
    let notices = files("").filter(move |file| is_notice(file.file_name()));
    let of_fonts = files("fonts").filter(|file| file.path().extension() == Some("txt"));
    notices.chain(of_fonts).filter_map(|file| fs::read_to_string(file.path()).ok())
}

/// `selection` names packages and a target as it would to `cargo build`. A text that several crates share stands once.
pub fn of(checkout: &Checkout, selection: &str) -> Result<String> {
    let tree = output(checkout, &format!("tree --edges normal,no-proc-macro --prefix none --no-dedupe {selection}"))?;
    let used: HashSet<_> = tree.lines().collect();
    let metadata = MetadataCommand::parse(output(checkout, "metadata --format-version 1")?)?;
    let mut crates_by_text: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for package in &metadata.packages {
        let name = format!("{} v{}", package.name, package.version);
        if !used.contains(name.as_str()) {
            continue;
        }
        let found = FoundLicense::new(package)?.finalize();
        let mut heading = format!("{name} ({})", found.license);
        let licences = found.licenses.into_iter().map(|licence| licence.text).filter(|text| text != NOT_FOUND);
        let mut texts: Vec<_> = licences.collect();
        if texts.is_empty() {
            texts.push(WITHOUT_TEXT.into());
            heading.extend(package.authors.iter().chain(&package.repository).map(|credit| format!(", {credit}")));
        }
        for text in texts.into_iter().chain(other_texts(package)) {
            crates_by_text.entry(text.replace('\r', "").trim().into()).or_default().insert(heading.clone());
        }
    }
    let part = |(text, crates): (String, BTreeSet<String>)| {
        format!("{}\n{}\n\n{text}\n\n", "=".repeat(80), Vec::from_iter(crates).join("\n"))
    };
    Ok(crates_by_text.into_iter().map(part).collect())
}

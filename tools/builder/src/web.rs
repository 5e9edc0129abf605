//! Builds the web player, the web studio and the engine as WebAssembly.
//!
//! wasm-bindgen is held as a library, so that there is no tool to install, and its version is that of `Cargo.lock`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::{Checkout, notices};

const TARGET: &str = "wasm32-unknown-unknown";
const PAGE: &str = include_str!("../../../engine/files/src/export/page.html");
const PLAYER: &str = "players/web";

/// Has rustup add Rust's library for WebAssembly, if that is missing.
fn add_target() -> Result<()> {
    let folder = Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output()?.stdout;
    let is_there = Path::new(String::from_utf8(folder)?.trim()).is_dir()
        || Command::new("rustup").args(["target", "add", TARGET]).status().is_ok_and(|status| status.success());
    ensure!(
        is_there,
        "The Rust on this computer cannot build for browsers, and the part that it lacks could not be downloaded. \
         With a network and rustup, `rustup target add {TARGET}` adds it."
    );
    Ok(())
}

/// Builds the packages of these names, each of which is then in `roguewright-NAME.wasm` in the folder that is returned.
fn compile(checkout: &Checkout, names: &[&str]) -> Result<PathBuf> {
    add_target()?;
    let packages: String = names.iter().map(|name| format!(" -p roguewright-{name}")).collect();
    checkout.build(&format!("--profile web --target {TARGET}{packages}"))?;
    Ok(checkout.target.join(TARGET).join("web"))
}

fn add_notices(checkout: &Checkout, name: &str, folder: &Path) -> Result<()> {
    fs::write(folder.join(notices::FILE), notices::of(checkout, &format!("--target {TARGET} -p roguewright-{name}"))?)?;
    eprintln!("Built {}", folder.display());
    Ok(())
}

/// Writes a program's script and its module into a folder of the target folder, and returns that.
fn bind(checkout: &Checkout, built: &Path, name: &str, folder: &str) -> Result<PathBuf> {
    let folder = checkout.target.join(folder);
    let mut bindgen = Bindgen::new();
    bindgen.input_path(built.join(format!("roguewright-{name}.wasm"))).out_name(name).web(true)?;
    bindgen.typescript(false).omit_default_module_path(false).remove_name_section(true).generate(&folder)?;
    add_notices(checkout, name, &folder)?;
    Ok(folder)
}

fn copy_files(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for file in from.read_dir()? {
        let file = file?;
        fs::copy(file.path(), to.join(file.file_name()))?;
    }
    Ok(())
}

const STUDIO_WORDS: &str = r#"<noscript>The studio needs JavaScript.</noscript>
<template lang="en" data-loading="Loading Roguewright…" data-unserved="The studio runs only from a web server."
  data-failed="The studio cannot start." data-stopped="The studio has stopped. Reload the page to go on."></template>
"#;

pub fn build_player(checkout: &Checkout) -> Result<()> {
    bind(checkout, &compile(checkout, &["player"])?, "player", PLAYER).map(drop)
}

pub fn build(checkout: &Checkout) -> Result<()> {
    let built = compile(checkout, &["player", "studio", "ffi"])?;
    let player = bind(checkout, &built, "player", PLAYER)?;
    let studio = bind(checkout, &built, "studio", "web-studio")?;
    let start = r#"import("./studio.js").then((module) => module.default())"#;
    let page = PAGE.replace("{head}", "<link rel=\"icon\" href=\"data:,\">\n").replace("{start}", start);
    fs::write(studio.join("index.html"), page.replace("{title}", "Roguewright").replace("{words}", STUDIO_WORDS))?;
    // The studio fetches the player when it exports a game.
    copy_files(&player, &studio.join(PLAYER))?;
    let engine = checkout.target.join("web-engine");
    copy_files(&checkout.root.join("engine/ffi/js"), &engine)?;
    fs::copy(built.join("roguewright_ffi.wasm"), engine.join("roguewright_ffi.wasm"))?;
    add_notices(checkout, "ffi", &engine)
}

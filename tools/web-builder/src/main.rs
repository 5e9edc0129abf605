//! `cargo web`: builds the web player, the web studio and the engine as WebAssembly.
//!
//! It holds wasm-bindgen as a library, so that there is no tool to install, and its version is that of `Cargo.lock`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const PAGE: &str = include_str!("../../../engine/files/src/export/page.html");

fn main() -> Result<()> {
    ensure!(env::args().len() == 1, "`cargo web` takes no arguments");
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).context("there is no workspace")?;
    let target = env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), PathBuf::from);
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--locked", "--profile", "web", "--target", TARGET]);
    cargo.args(["-p", "roguewright-player", "-p", "roguewright-studio", "-p", "roguewright-ffi"]);
    ensure!(
        cargo.status()?.success(),
        "The build has failed. It needs a target that `rustup target add {TARGET}` adds."
    );

    let built = target.join(TARGET).join("web");
    let [player, studio, engine] = ["players/web", "web-studio", "web-engine"].map(|folder| target.join(folder));
    for (name, folder) in [("player", &player), ("studio", &studio)] {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(built.join(format!("roguewright-{name}.wasm"))).out_name(name).web(true)?;
        bindgen.typescript(false).omit_default_module_path(false).generate(folder)?;
    }
    fs::write(studio.join("index.html"), PAGE.replace("{module}", "studio").replace("{title}", "Roguewright"))?;
    fs::create_dir_all(&engine)?;
    fs::copy(built.join("roguewright_ffi.wasm"), engine.join("roguewright_ffi.wasm"))?;
    for file in root.join("engine/ffi/js").read_dir()? {
        let file = file?;
        fs::copy(file.path(), engine.join(file.file_name()))?;
    }
    for (what, folder) in [("The player, for exports", player), ("The studio", studio), ("The engine", engine)] {
        eprintln!("{what}: {}", folder.display());
    }
    Ok(())
}

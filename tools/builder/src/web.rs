//! Builds the web player, the web studio and the engine as WebAssembly.
//!
//! wasm-bindgen is held as a library, so that there is no tool to install, and its version is that of `Cargo.lock`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::{Checkout, notices};

const TARGET: &str = "wasm32-unknown-unknown";
const PAGE: &str = include_str!("../../../engine/files/src/export/page.html");
const FOLDERS: [&str; 3] = ["players/web", "web-studio", "web-engine"];

/// Returns the folders that it has written, each with its path from the target folder.
pub fn build(checkout: &Checkout) -> Result<[(&'static str, PathBuf); 3]> {
    let packages = "-p roguewright-player -p roguewright-studio -p roguewright-ffi";
    let status = checkout.cargo(&format!("build --profile web --target {TARGET} {packages}")).status()?;
    ensure!(status.success(), "The build has failed. If it lacks its target, run `rustup target add {TARGET}`.");

    let built = checkout.target.join(TARGET).join("web");
    let [player, studio, engine] = FOLDERS.map(|folder| checkout.target.join(folder));
    for (name, folder) in [("player", &player), ("studio", &studio)] {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(built.join(format!("roguewright-{name}.wasm"))).out_name(name).web(true)?;
        bindgen.typescript(false).omit_default_module_path(false).remove_name_section(true).generate(folder)?;
    }
    fs::write(studio.join("index.html"), PAGE.replace("{module}", "studio").replace("{title}", "Roguewright"))?;
    fs::create_dir_all(&engine)?;
    fs::copy(built.join("roguewright_ffi.wasm"), engine.join("roguewright_ffi.wasm"))?;
    for file in checkout.root.join("engine/ffi/js").read_dir()? {
        let file = file?;
        fs::copy(file.path(), engine.join(file.file_name()))?;
    }
    for (what, package, folder) in
        [("player", "player", player), ("studio", "studio", studio), ("engine", "ffi", engine)]
    {
        let notices = notices::of(checkout, &format!("--target {TARGET} -p roguewright-{package}"))?;
        fs::write(folder.join(notices::FILE), notices)?;
        eprintln!("The {what}: {}", folder.display());
    }
    Ok(FOLDERS.map(|folder| (folder, checkout.target.join(folder))))
}

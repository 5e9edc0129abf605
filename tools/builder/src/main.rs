//! `cargo player`, `cargo web-player`, `cargo web`, `cargo archive` and `cargo licences`.

mod archive;
mod notices;
mod packing;
mod player;
mod web;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

struct Checkout {
    root: &'static Path,
    target: PathBuf,
}

impl Checkout {
    fn cargo(&self, arguments: &str) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(self.root).env("CARGO_TARGET_DIR", &self.target).args(arguments.split(' ')).arg("--locked");
        cargo
    }

    fn build(&self, arguments: &str) -> Result<()> {
        ensure!(self.cargo(&format!("build {arguments}")).status()?.success(), "The build has failed.");
        Ok(())
    }
}

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).context("there is no workspace")?;
    let target = env::var_os("CARGO_TARGET_DIR").map_or(Ok(root.join("target")), std::path::absolute)?;
    let checkout = Checkout { root, target };
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [task] if task == "player" => player::build(&checkout),
        [task] if task == "web-player" => web::build_player(&checkout),
        [task] if task == "web" => web::build(&checkout),
        [task] if task == "archive" => archive::build(&checkout),
        [task] if task == "licences" => notices::write_built_in(&checkout),
        _ => bail!("Run `cargo` with one of player, web-player, web, archive and licences, and nothing after it."),
    }
}

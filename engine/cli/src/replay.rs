//! The `replay` command.

use std::path::Path;

use anyhow::Result;
use roguewright_engine::{Game, Recording};
use roguewright_files as files;

use crate::terminal::{Reported, print};

pub fn run(game: &Game, path: &Path) -> Result<()> {
    let recording = files::open_with(path, |text| Recording::load(game, text))?;
    match recording.replay(game) {
        Ok(run) => {
            eprintln!(
                "{} inputs, ending at {}, with the hash {}.",
                recording.inputs().count(),
                run.whereabouts(),
                run.hash()
            );
            print("REPRODUCED\n")
        }
        Err(divergence) => print(&format!("{divergence}\n")).and(Err(Reported.into())),
    }
}

//! Opening and compiling the game that a command is given.

use std::path::Path;

use anyhow::Result;
use roguewright_engine::{Game, Packages};
use roguewright_files as files;

use crate::report::Report;
use crate::terminal::Reported;

/// Opens a game that has to be free of errors.
pub fn compile(path: &Path, packages: &Packages) -> Result<Game> {
    let opened = files::open(path)?;
    Game::compile(&opened.document, packages).map_err(|invalid| {
        eprint!("{}", Report::of_problems(path, &opened.text, &invalid.errors).to_text());
        Reported.into()
    })
}

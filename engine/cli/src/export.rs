//! `roguewright export`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::ValueEnum;
use roguewright_engine::Packages;
use roguewright_files::export::{Export, Form, Players};
use roguewright_files::{self as files, Art, FileError};

use crate::report::Report;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .rogue.json file
    game: PathBuf,
    /// The file to write or, for a player, the folder
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Who it is for
    #[arg(long = "as", value_name = "FORM", default_value = "json")]
    form: Kind,
    /// The desktop player's program, which may be for another platform, or the web player's folder
    #[arg(long, value_name = "PATH")]
    player: Option<PathBuf>,
    /// Replace files that no export has written, without asking
    #[arg(long)]
    overwrite: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// game.json with its art, for a frontend of your own
    Json,
    /// A folder with a program that plays the game
    Desktop,
    /// A folder, and a zip of it, that plays in a browser
    Web,
}

pub fn run(Arguments { game, out, form, player, overwrite }: Arguments, packages: &Packages) -> Result<()> {
    let form = match (form, player) {
        (Kind::Json, None) => Form::Json,
        (Kind::Json, Some(_)) => bail!("--player goes with --as desktop or --as web."),
        (Kind::Desktop, player) => Form::Desktop(player.map_or_else(|| Players::installed().desktop(), Ok)?),
        (Kind::Web, player) => Form::Web(player.map_or_else(|| Players::installed().web(), Ok)?),
    };
    let opened = files::open(&game)?;
    let art = Art::beside(&game);
    let report = |problems: &[_]| eprint!("{}", Report::of_problems(&game, &opened.text, problems).to_text());
    let export = Export::new(&opened.document, packages, &art, &form, &out).inspect_err(|error| {
        if let FileError::Invalid(invalid) = error {
            report(&invalid.errors);
        }
    })?;
    let missing = art.problems(&opened.document, packages);
    if !missing.is_empty() {
        report(&missing);
    }
    match export.write(Some(&game), overwrite) {
        Err(foreign @ FileError::Foreign { .. }) if is_allowed(&foreign)? => export.write(Some(&game), true)?,
        Err(foreign @ FileError::Foreign { .. }) => {
            bail!("{foreign}\nNothing was exported. --overwrite replaces them.")
        }
        written => written?,
    }
    eprintln!("Exported {} to {}.", opened.document.title(), out.display());
    Ok(())
}

/// Asks, if there is someone to ask.
fn is_allowed(foreign: &FileError) -> io::Result<bool> {
    let mut answer = String::new();
    if io::stdin().is_terminal() && io::stderr().is_terminal() {
        eprint!("{foreign}\nReplace them? [y/N] ");
        io::stdin().read_line(&mut answer)?;
    }
    Ok(matches!(&*answer.trim().to_lowercase(), "y" | "yes"))
}

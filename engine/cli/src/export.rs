//! `roguewright export`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use roguewright_engine::Packages;
use roguewright_files::export::{Export, Form, Platform, Players};
use roguewright_files::{self as files, Art, FileError};

use crate::report::Report;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .rogue.json file
    game: PathBuf,
    /// The file to write or, for the forms desktop and web, the folder
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Who it is for
    #[arg(long = "as", value_name = "FORM", default_value = "json")]
    form: Kind,
    /// The system that a desktop game is for [default: this one]
    #[arg(long = "for", value_name = "SYSTEM", value_parser = platform_parser(), conflicts_with = "player")]
    platform: Option<Platform>,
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
    /// A folder, and a zip of it, with a program that plays the game
    Desktop,
    /// A folder, and a zip of it, that plays in a browser
    Web,
    /// One HTML file that plays when it is double-clicked
    Html,
    /// The file of a content pack, which players add to the game
    Pack,
}

fn platform_parser() -> impl TypedValueParser<Value = Platform> {
    PossibleValuesParser::new(Platform::ALL.map(Platform::folder))
        .map(|name| Platform::ALL.into_iter().find(|platform| platform.folder() == name).unwrap_or_default())
}

pub fn run(Arguments { game, out, form, platform, player, overwrite }: Arguments, packages: &Packages) -> Result<()> {
    let players = Players::installed();
    let form = match (form, player) {
        (Kind::Desktop, Some(player)) => Form::Desktop(player),
        (Kind::Desktop, None) => Form::Desktop(players.desktop(platform.unwrap_or_default())?),
        _ if platform.is_some() => bail!("--for goes with --as desktop."),
        (Kind::Json, None) => Form::Json,
        (Kind::Pack, None) => Form::Pack,
        (Kind::Json | Kind::Pack, Some(_)) => bail!("--player goes with --as desktop, --as web or --as html."),
        (Kind::Web, player) => Form::Web(player.map_or_else(|| players.web(), Ok)?),
        (Kind::Html, player) => Form::Page(player.map_or_else(|| players.web(), Ok)?),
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
    let pack = files::pack::name_of(&opened.document).filter(|_| matches!(form, Form::Pack));
    eprintln!("Exported {} to {}.", pack.unwrap_or(opened.document.title()), out.display());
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

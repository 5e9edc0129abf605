//! The `roguewright` command. It exits with 0 on success, 1 when the game or file is at fault, and 2 on wrong usage.

mod edit;
mod export;
mod host;
mod lab;
mod load;
mod map;
mod overwrite;
mod picture;
mod reference;
mod replay;
mod report;
mod table;
mod terminal;
mod test;
mod text;
mod translation;
mod versions;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Parser, Subcommand};
use roguewright_engine::Packages;
use roguewright_ffi::Host;
use roguewright_files::{self as files, Encoding, FileError, TEMPLATES};

use load::compile;
use report::Report;
use terminal::{Reported, print};

/// Checks, exports, plays and balances games made with Roguewright.
#[derive(Parser)]
#[command(name = "roguewright", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Start a small playable game. An existing file is never overwritten.
    New {
        /// The file to make, such as my-game.rogue.json
        game: PathBuf,
        /// What to start from
        #[arg(long, default_value = "blank")]
        #[arg(value_parser = PossibleValuesParser::new(TEMPLATES.map(|template| template.id)))]
        template: String,
    },
    /// Make a copy a separate game, with a permanent id of its own. Players' saves stay with the old id.
    NewId {
        /// A .rogue.json file
        game: PathBuf,
    },
    /// List a game's problems, with file, line and column.
    Check {
        /// A .rogue.json or game.json file
        game: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
        /// The file's, if it has no byte-order mark, such as windows-1252
        #[arg(long, value_name = "NAME", default_value = "UTF-8")]
        encoding: Encoding,
    },
    /// Write game.json and its art, alone or with a player, or nothing if the game has errors.
    Export(export::Arguments),
    /// Play over JSON lines on standard input and output, for a frontend.
    Host {
        /// A .rogue.json or game.json file
        game: PathBuf,
    },
    /// Print the JSON Schema of games, or a description of the protocol that frontends speak.
    Schema {
        #[arg(default_value = "game")]
        of: Subject,
    },
    /// Print a reference of every step, value and event, as Markdown.
    Reference,
    /// Print the rules text of every card, status and enemy, to proofread.
    Text {
        /// A .rogue.json or game.json file
        game: PathBuf,
        /// One of the game's languages, or en, de or ja [default: the one that it is written in]
        #[arg(long, value_name = "CODE")]
        language: Option<String>,
    },
    /// Rewrite a file that was edited by hand as the studio would, reading formulas that are written as text.
    Tidy {
        /// A .rogue.json file
        game: PathBuf,
        /// Convert it to UTF-8 from this, such as windows-1252
        #[arg(long, value_name = "NAME", default_value = "UTF-8")]
        encoding: Encoding,
    },
    /// Add rooms from Tiled or LDtk, or enemies and mutations from a folder of XML files. It is all or nothing.
    Import {
        /// A .rogue.json file
        game: PathBuf,
        /// A .tmx or .ldtk file, or a folder, which is read with all the folders in it
        source: PathBuf,
        /// Only say what would be imported
        #[arg(long)]
        dry_run: bool,
        /// That of the XML files which do not declare theirs, such as windows-1252
        #[arg(long, value_name = "NAME", default_value = "UTF-8")]
        encoding: Encoding,
    },
    /// Join two versions of a game, entry by entry and field by field. It serves as a merge driver for git.
    MergeGames {
        /// The version that both have grown from
        base: PathBuf,
        /// One version, which is replaced by the result
        ours: PathBuf,
        /// The other version
        theirs: PathBuf,
    },
    /// Say what has changed from one version of a game to another.
    Changes {
        /// A .rogue.json or game.json file
        earlier: PathBuf,
        /// Another version of it
        later: PathBuf,
    },
    /// Check that content packs fit a game and each other, and list their clashes.
    Packs {
        /// A .rogue.json or game.json file
        game: PathBuf,
        /// Exported packs. Where two clash, the later one wins.
        #[arg(required = true)]
        packs: Vec<PathBuf>,
        /// Write the rules of the game with the packs in it to this new file, to replay or study it
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Edit entries in a spreadsheet.
    #[command(subcommand)]
    Table(table::Direction),
    /// Hand a game's texts to a translator, and take them back.
    #[command(subcommand)]
    Translation(translation::Task),
    /// Play a recording again, and say whether it goes the same way.
    Replay {
        /// A .rogue.json or game.json file
        game: PathBuf,
        /// A recording of that game
        recording: PathBuf,
    },
    /// Generate maps, dungeons or caves, and check that they keep their promises and can be finished.
    Map(map::Arguments),
    /// Run a game's scenarios.
    Test(test::Arguments),
    /// Let a bot play many runs, and sum them up.
    Simulate(lab::simulate::Arguments),
    /// Study a game's balance: win rates, what each card and fight does, and what is amiss.
    Balance(lab::balance::Arguments),
    /// Play two versions of a game on the same seeds, and say what has clearly changed.
    Compare(lab::balance::Comparison),
    /// Try one number at many values, and plot the result.
    Sweep(lab::tuning::Sweep),
    /// Seek the values of some numbers that give a win rate or a score, or that meet the game's targets.
    Tune(lab::tuning::Tune),
    /// Join shards of a simulation or a study.
    Merge(lab::merge::Arguments),
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    Game,
    Request,
    Response,
    /// Requests and responses as TypeScript types
    Typescript,
    /// Requests and responses as C# methods and types
    Csharp,
}

fn main() -> ExitCode {
    let Err(error) = run(Arguments::parse().command) else { return ExitCode::SUCCESS };
    match error.downcast_ref() {
        _ if error.is::<Reported>() => {}
        Some(unreadable @ FileError::Unreadable { path, .. }) => {
            eprint!("{}", Report::of_failure(path, unreadable).to_text())
        }
        Some(failure) => eprintln!("error: {}", overwrite::explain(failure)),
        None => eprintln!("error: {error}"),
    }
    ExitCode::FAILURE
}

fn run(command: Command) -> Result<()> {
    let packages = Packages::standard();
    match command {
        Command::New { game, template } => edit::new(&game, &template, &packages),
        Command::NewId { game } => edit::give_new_id(&game, &packages),
        Command::Check { game, json, encoding } => {
            let opened = files::open_as(&game, encoding);
            let report = match &opened {
                Ok(opened) => {
                    let mut problems = opened.document.check(&packages);
                    problems.extend(files::Art::beside(&game).problems(&opened.document, &packages));
                    Report::of_problems(&game, &opened.text, &problems)
                }
                Err(error) => Report::of_failure(&game, error),
            };
            print(&if json { report.to_json() } else { report.to_text() })?;
            if report.has_errors() { Err(Reported.into()) } else { Ok(()) }
        }
        Command::Export(arguments) => export::run(arguments, &packages),
        Command::Host { game } => host::serve(Host::new(packages.clone(), Some(compile(&game, &packages)?))),
        Command::Reference => print(&reference::markdown(&packages)),
        Command::Schema { of } => print(&match of {
            Subject::Game => packages.json_schema(),
            Subject::Request => format!("{:#}\n", roguewright_ffi::request_schema()),
            Subject::Response => format!("{:#}\n", roguewright_ffi::response_schema()),
            Subject::Csharp => roguewright_ffi::csharp(),
            Subject::Typescript => roguewright_ffi::typescript(),
        }),
        Command::Text { game, language } => {
            let document = files::open(&game)?.document;
            let code = language.map(|wanted| translation::spoken(&document, &wanted)).transpose()?;
            print(&text::all_rules_text(
                &code.map_or(document.clone(), |code| document.translated(&packages, &code)),
                &packages,
            ))
        }
        Command::Translation(task) => translation::run(task, &packages),
        Command::Tidy { game, encoding } => edit::tidy(&game, encoding, &packages),
        Command::Import { game, source, dry_run, encoding } => {
            edit::import(&game, &source, encoding, dry_run, &packages)
        }
        Command::MergeGames { base, ours, theirs } => versions::merge([&base, &ours, &theirs], &packages),
        Command::Changes { earlier, later } => versions::changes(&earlier, &later, &packages),
        Command::Packs { game, packs, out } => versions::packs(&game, &packs, out.as_deref(), &packages),
        Command::Replay { game, recording } => replay::run(&compile(&game, &packages)?, &recording),
        Command::Map(arguments) => map::run(&arguments, &packages),
        Command::Table(direction) => table::run(&direction, &packages),
        Command::Test(arguments) => test::run(&arguments, &packages),
        Command::Simulate(arguments) => lab::simulate::run(&arguments, &packages),
        Command::Balance(arguments) => lab::balance::run(&arguments, &packages),
        Command::Compare(arguments) => lab::balance::compare(&arguments, &packages),
        Command::Sweep(arguments) => lab::tuning::sweep(&arguments, &packages),
        Command::Tune(arguments) => lab::tuning::tune(&arguments, &packages),
        Command::Merge(arguments) => lab::merge::run(&arguments),
    }
}

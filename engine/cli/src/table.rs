//! `roguewright table`: a section to a spreadsheet, and back.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use roguewright_engine::Packages;
use roguewright_engine::internal::Site;
use roguewright_files::table::{Table, TableImport};

#[derive(clap::Subcommand)]
pub enum Direction {
    /// Write a section as a CSV file, with a row for each entry.
    Export(Arguments),
    /// Take over the cells that differ, and add the rows that are new: all of them or none.
    Import {
        #[command(flatten)]
        arguments: Arguments,
        /// Only say what would change
        #[arg(long)]
        dry_run: bool,
    },
}

#[derive(clap::Args)]
pub struct Arguments {
    /// A .rogue.json file
    game: PathBuf,
    #[arg(value_parser = PossibleValuesParser::new(sections()))]
    section: String,
    /// A CSV file
    file: PathBuf,
}

fn sections() -> Vec<String> {
    Packages::standard().sections().map(|section| section.id.clone()).collect()
}

pub fn run(direction: &Direction, packages: &Packages) -> Result<()> {
    let (Direction::Export(arguments) | Direction::Import { arguments, .. }) = direction;
    let Arguments { game, section, file } = arguments;
    let roguewright_files::Opened { mut document, text, .. } = roguewright_files::open(game)?;
    let Direction::Import { dry_run, .. } = direction else {
        let section = Site::root(&document, packages).field(section).context("There is no such section.")?;
        roguewright_files::save_beside(file, Table::of(&section).to_csv(&section))?;
        eprintln!("Wrote {} to {}.", section.label().to_lowercase(), file.display());
        return Ok(());
    };
    let import = TableImport::read(file, (&document, packages), section, |_, _| true)?;
    import.notes.iter().for_each(|note| eprintln!("note: {note}"));
    if import.patches.is_empty() {
        eprintln!("Nothing differs.");
    } else if !dry_run {
        document.apply(import.patches).context("The changes do not fit the game. Nothing has been imported.")?;
        roguewright_files::save_over(game, &document, &text)?;
    }
    let added = import.added.iter().map(|name| format!("New: {name}\n"));
    crate::print(&added.chain(import.changes.iter().map(|change| format!("{change}\n"))).collect::<String>())
}

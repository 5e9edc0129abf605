//! `roguewright table`: sections to a spreadsheet, and back.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use roguewright_engine::Packages;
use roguewright_engine::internal::document::Section;
use roguewright_files::table::{self, Choices, Format, SheetError, Side, Spreadsheet, TableImport};
use roguewright_files::{self as files, Encoding, Opened, OutputKind};

use crate::overwrite::Overwrite;
use crate::terminal::print;

/// Beyond so many, the cells in which the game is newer are only counted.
const MOST_OUTDATED: usize = 20;

#[derive(clap::Subcommand)]
pub enum Direction {
    /// Write a workbook with a sheet for each section, or one section as CSV.
    #[command(override_usage = "roguewright table export [OPTIONS] <GAME> [SECTION] <FILE>")]
    Export(Export),
    /// Take over what has been changed in the sheet, and add the rows that are new: all of it or none.
    #[command(override_usage = "roguewright table import [OPTIONS] <GAME> [SECTION] <FILE>")]
    Import(Import),
}

#[derive(clap::Args)]
struct Files {
    /// A .rogue.json file
    game: PathBuf,
    /// Only this section, such as cards; without it, all that the game or the file has
    #[arg(value_name = "SECTION")]
    section_or_file: PathBuf,
    /// An .xlsx or a CSV file
    file: Option<PathBuf>,
}

impl Files {
    /// The game, the section and the file. Clap can leave out a middle argument only if no flag follows it.
    fn resolve(&self) -> (&Path, Option<Section>, &Path) {
        let sections = Section::ALL.map(Section::id);
        let command = clap::Command::new("roguewright table");
        let section = PossibleValuesParser::new(sections).parse_ref(&command, None, self.section_or_file.as_os_str());
        match (section, &self.file) {
            (Ok(section), Some(file)) => (&self.game, Section::from_id(&section), file),
            (Err(_), None) => (&self.game, None, &self.section_or_file),
            (Err(no_section), Some(_)) => no_section.exit(),
            (Ok(_), None) => {
                clap::Error::raw(ErrorKind::MissingRequiredArgument, "Name a file after the section.\n").exit()
            }
        }
    }
}

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(clap::Args)]
pub struct Import {
    #[command(flatten)]
    files: Files,
    /// Only say what would change
    #[arg(long)]
    dry_run: bool,
    /// Which value wins where a cell has been changed both in the game and in the sheet
    #[arg(long, value_name = "SIDE")]
    conflicts: Option<ConflictWinner>,
    /// That of a CSV file with no byte-order mark, such as windows-1252
    #[arg(long, value_name = "NAME", default_value = "UTF-8")]
    encoding: Encoding,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ConflictWinner {
    Game,
    Sheet,
}

pub fn run(direction: &Direction, packages: &Packages) -> Result<()> {
    match direction {
        Direction::Export(arguments) => export(arguments, packages),
        Direction::Import(arguments) => import(arguments, packages),
    }
}

fn export(arguments: &Export, packages: &Packages) -> Result<()> {
    let (game, section, file) = arguments.files.resolve();
    let document = files::open(game)?.document;
    let game = (&document, packages);
    let sections = section.map_or_else(|| table::sections_in_use(game.0, None), |only| vec![only]);
    let bytes = match (Format::of(file), section) {
        (Format::Workbook, _) => table::to_workbook(game, &sections, None),
        (Format::Csv, Some(section)) => table::to_csv(game, section),
        (Format::Csv, None) => {
            bail!("A CSV file holds one section. Name it before the file, or export to an .xlsx file.")
        }
    };
    let bytes = bytes.map_err(|cause| anyhow!("{} has not been written. {cause}", file.display()))?;
    arguments.overwrite.output(file, OutputKind::Other(&|there| table::holds_no_work(there, game)))?.write(bytes)?;
    let names: Vec<_> = sections.iter().map(|section| section.id().replace('_', " ")).collect();
    eprintln!("Wrote {} to {}.", names.join(", "), file.display());
    Ok(())
}

fn import(arguments: &Import, packages: &Packages) -> Result<()> {
    let (game, section, file) = arguments.files.resolve();
    let Opened { mut document, text, .. } = files::open(game)?;
    let bytes = files::read_bytes(file).map_err(|cause| files::FileError::Read { path: file.into(), cause })?;
    let sheets = Spreadsheet::read(&bytes, arguments.encoding).map_err(|error| match error {
        SheetError::NotText(cause) => anyhow!(
            "Cannot read {}: {cause}. Name the file's encoding with --encoding, such as windows-1252 (Western), \
             windows-1251 (Cyrillic) or Shift_JIS (Japanese), or save it as .xlsx.",
            file.display()
        ),
        SheetError::Unreadable(cause) => anyhow!("Nothing has been imported from {}.\n{cause}", file.display()),
    })?;
    let conflicts = arguments.conflicts.map(|winner| match winner {
        ConflictWinner::Game => Side::Game,
        ConflictWinner::Sheet => Side::Sheet,
    });
    let choices = Choices { conflicts, ..Choices::default() };
    let import = TableImport::of(&sheets, (&document, packages), (section, None), &choices, |_, _| true)?;
    let Some(patches) = import.patches() else {
        let conflicts: String = import.conflicts.iter().map(|conflict| format!("{conflict}\n")).collect();
        bail!(
            "Nothing has been imported. These have been changed both in the game and in the sheet:\n{conflicts}\
             Settle each in the studio, or all with --conflicts game or --conflicts sheet."
        );
    };
    report_what_is_left(&import);
    if patches.is_empty() {
        eprintln!("There is nothing to take over.");
    } else if !arguments.dry_run {
        document.apply(patches.to_vec()).context("The changes do not fit the game. Nothing has been imported.")?;
        files::save_over(game, &document, &text)?;
    }
    let added = import.added.iter().map(|added| format!("{added}\n"));
    print(&added.chain(import.changes.iter().map(|change| format!("{change}\n"))).collect::<String>())
}

fn report_what_is_left(import: &TableImport) {
    for note in &import.notes {
        eprintln!("note: {note}");
    }
    let lost = import.conflicts.iter().filter(|conflict| conflict.chosen == Some(Side::Game));
    for kept in lost.chain(import.outdated.iter().take(MOST_OUTDATED)) {
        eprintln!("note: {kept}. The game keeps its value.");
    }
    if import.outdated.len() > MOST_OUTDATED {
        eprintln!("note: The game is newer in {} more cells.", import.outdated.len() - MOST_OUTDATED);
    }
}

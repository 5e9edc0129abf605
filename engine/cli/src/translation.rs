//! `roguewright translation`: a game's texts to a translator, and back.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use roguewright_engine::internal::analysis::is_identifier;
use roguewright_engine::internal::language::{BUILT_IN, base_code, is_known_code};
use roguewright_engine::{Document, Packages};
use roguewright_files::translation::{self, Format, Import, ImportError, Status};
use roguewright_files::{self as files, Encoding, FileError, Opened, OutputKind};

use crate::overwrite::Overwrite;
use crate::terminal::print;

#[derive(clap::Subcommand)]
pub enum Task {
    /// Write a PO file or, for a name that ends in .xlsx, a workbook.
    Export {
        /// A .rogue.json file
        game: PathBuf,
        /// The file to write
        file: PathBuf,
        /// The language to translate into, such as fr or pt_br
        #[arg(long, value_name = "CODE", value_parser = code)]
        language: String,
        /// Add the engine's own messages, even in a language that it has them in
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        overwrite: Overwrite,
    },
    /// Take over the translations of a PO file, a workbook or a CSV file: all of them or none.
    Import {
        /// A .rogue.json file
        game: PathBuf,
        /// The translator's file
        file: PathBuf,
        /// The language of a file that names none
        #[arg(long, value_name = "CODE", value_parser = code)]
        language: Option<String>,
        /// That of a PO or CSV file with no byte-order mark, such as Shift_JIS
        #[arg(long, value_name = "NAME", default_value = "UTF-8")]
        encoding: Encoding,
    },
    /// Count what is translated, missing and out of date in each of a game's languages.
    Status {
        /// A .rogue.json or game.json file
        game: PathBuf,
    },
}

fn code(typed: &str) -> Result<String, &'static str> {
    let code = typed.replace('-', "_").to_lowercase();
    Some(code)
        .filter(|code| is_known_code(code) && is_identifier(code))
        .ok_or("that is not the code of a language, such as fr or pt_br")
}

/// The code of a language that the game or the engine has.
pub fn spoken(document: &Document, wanted: &str) -> Result<String> {
    let built_in = BUILT_IN.into_iter().find(|(code, _)| code.eq_ignore_ascii_case(base_code(wanted)));
    document.language_for(wanted).or(built_in.map(|(code, _)| code.into())).with_context(|| {
        let codes: Vec<_> = document.languages().into_iter().map(|(code, _)| code).collect();
        format!("The game has no language “{wanted}”. It has: {}.", codes.join(", "))
    })
}

pub fn run(task: Task, packages: &Packages) -> Result<()> {
    match task {
        Task::Export { game, file, language, all, overwrite } => {
            let document = files::open(&game)?.document;
            let bytes = translation::export(&document, packages, &language, Format::of(&file), all)
                .map_err(|cause| anyhow!("{} has not been written. {cause}", file.display()))?;
            // A file that is there may hold a translator's work.
            let holds_no_work = |there: &[u8]| there == bytes;
            overwrite.output(&file, OutputKind::Other(&holds_no_work))?.write(&bytes)?;
            eprintln!("Wrote {}.", file.display());
            Ok(())
        }
        Task::Import { game, file, language, encoding } => {
            let Opened { mut document, text, .. } = files::open(&game)?;
            let bytes = files::read_bytes(&file).map_err(|cause| FileError::Read { path: file.clone(), cause })?;
            let import = Import::read((&file, &bytes), encoding, (&document, packages), language.as_deref()).map_err(
                |error| match error {
                    ImportError::NotText(cause) => anyhow!(
                        "Cannot read {}: {cause}. Name the file's encoding with --encoding, such as windows-1252.",
                        file.display()
                    ),
                    ImportError::Faulty(cause) => {
                        anyhow!("Nothing has been imported from {}.\n{cause}", file.display())
                    }
                },
            )?;
            import.notes.iter().for_each(|note| eprintln!("note: {note}"));
            if let Some(patch) = import.patch {
                document.apply([patch]).context("The translations do not fit the game. Nothing has been imported.")?;
                files::save_over(&game, &document, &text)?;
            }
            print(&format!("{}: {} new or changed\n", import.code, import.changed))
        }
        Task::Status { game } => {
            let document = files::open(&game)?.document;
            let line = |(code, name): (String, String)| {
                let units = translation::units(&document, packages, &code);
                let [done, missing, outdated] = [Status::Translated, Status::Missing, Status::Outdated]
                    .map(|status| units.iter().filter(|unit| unit.status == status).count());
                format!("{code}\t{name}: {done} translated, {missing} missing, {outdated} out of date\n")
            };
            print(&document.languages().into_iter().map(line).collect::<String>())
        }
    }
}

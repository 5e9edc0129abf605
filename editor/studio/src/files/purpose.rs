//! What a file is being asked for.

use std::path::PathBuf;

use roguewright_engine::internal::declare::ArtKind;
use roguewright_files::export::print::Form;
use roguewright_files::table::Format;
use roguewright_files::{EXTENSION, translation};

use super::ExportKind;
use crate::commands::{PlaytestFile, ReportForm};

/// Whether files are chosen in the desktop's own dialog, or inside the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileDialogs {
    Native,
    InWindow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
    Export(ExportKind),
    Print(Form),
    /// A desktop player that has been built for another platform.
    Player,
    Art(ArtKind),
    /// Any number of files for the library.
    ArtFiles,
    ArtFolder,
    /// A folder of XML files.
    Xml,
    /// A map of Tiled, or a project of LDtk.
    Levels,
    ExportTable(Format),
    ImportTable,
    ExportTranslation(translation::Format),
    ImportTranslation,
    SaveFile(PlaytestFile),
    OpenFile(PlaytestFile),
    /// A game to compare with.
    Baseline,
    /// A version of the game, to see what has changed since.
    EarlierVersion,
    /// The version of its game that a content pack is to lie on.
    PackBase,
    Figures(ReportForm),
}

impl Purpose {
    /// The dialog's title, and the label of its button.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Open => ("Open a game", "Open"),
            Self::Save => ("Save the game", "Save"),
            Self::Export(ExportKind::Pack) => ("Export the pack", "Export here"),
            Self::Export(ExportKind::Json | ExportKind::Page) => ("Export the game", "Export here"),
            Self::Export(_) => ("Export the game into a folder", "Export here"),
            Self::Print(Form::Pdf) => ("Export the cards as a PDF", "Export here"),
            Self::Print(Form::Png) => ("Export the cards into a folder", "Export here"),
            Self::Player => ("Choose a roguewright-player program", "Use it"),
            Self::Art(kind) => {
                (["Import a picture", "Import a sound", "Import a font", "Import a model"][kind as usize], "Import")
            }
            Self::ArtFiles => ("Import pictures, sounds and fonts", "Import"),
            Self::ArtFolder => ("Import a folder of art", "Use this folder"),
            Self::Xml => ("Choose a folder of XML files", "Use this folder"),
            Self::Levels => ("Import rooms from Tiled or LDtk", "Open"),
            Self::ExportTable(Format::Workbook) => ("Export the game as a spreadsheet", "Export here"),
            Self::ExportTable(Format::Csv) => ("Export the section as CSV", "Export here"),
            Self::ImportTable => ("Import a spreadsheet", "Open"),
            Self::ExportTranslation(_) => ("Export the texts for a translator", "Export here"),
            Self::ImportTranslation => ("Import a translation", "Import"),
            Self::EarlierVersion => ("Choose another version of the game", "Compare"),
            Self::PackBase => ("Choose the newer version of the game", "Move the pack"),
            Self::Baseline => ("Compare with another game file", "Compare"),
            Self::Figures(ReportForm::Page) => ("Export the report as HTML", "Export here"),
            Self::Figures(ReportForm::Table) => ("Export the table as CSV", "Export here"),
            Self::SaveFile(PlaytestFile::Save) => ("Save the run", "Save"),
            Self::SaveFile(PlaytestFile::Recording) => ("Save the recording", "Save"),
            Self::SaveFile(PlaytestFile::Profile) => ("Save the profile", "Save"),
            Self::OpenFile(PlaytestFile::Save) => ("Resume a saved run", "Open"),
            Self::OpenFile(PlaytestFile::Recording) => ("Replay a recording", "Open"),
            Self::OpenFile(PlaytestFile::Profile) => ("Open a profile", "Open"),
        }
    }

    pub fn reads(self) -> bool {
        matches!(
            self,
            Self::Open
                | Self::Player
                | Self::Art(_)
                | Self::ArtFiles
                | Self::ArtFolder
                | Self::Xml
                | Self::Levels
                | Self::ImportTable
                | Self::ImportTranslation
                | Self::OpenFile(_)
                | Self::Baseline
                | Self::EarlierVersion
                | Self::PackBase
        )
    }

    /// The ending of the file's name.
    pub fn ending(self) -> &'static str {
        match self {
            Self::Open | Self::Save | Self::Baseline | Self::EarlierVersion | Self::PackBase => EXTENSION,
            Self::Export(ExportKind::Json) => ".json",
            Self::Export(ExportKind::Page) => ".html",
            Self::Export(ExportKind::Pack) => roguewright_files::pack::EXTENSION,
            Self::Export(_) | Self::Print(Form::Png) | Self::Player | Self::Art(_) => "",
            Self::ArtFiles | Self::ArtFolder => "",
            Self::Print(Form::Pdf) => ".pdf",
            Self::Xml => ".xml",
            Self::Levels => ".tmx",
            Self::ExportTranslation(translation::Format::Po) | Self::ImportTranslation => ".po",
            Self::ExportTranslation(translation::Format::Workbook) => ".xlsx",
            Self::ExportTable(Format::Workbook) | Self::ImportTable => ".xlsx",
            Self::ExportTable(Format::Csv) | Self::Figures(ReportForm::Table) => ".csv",
            Self::Figures(ReportForm::Page) => ".html",
            Self::SaveFile(what) | Self::OpenFile(what) => match what {
                PlaytestFile::Save => ".save.json",
                PlaytestFile::Recording => ".recording.json",
                PlaytestFile::Profile => ".profile.json",
            },
        }
    }

    fn extension(self) -> &'static str {
        self.ending().rsplit('.').next().unwrap_or_default()
    }

    /// The extensions of the files to offer. An empty extension stands for any.
    pub fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::ImportTable => vec!["xlsx", "csv", "tsv", "txt"],
            Self::ImportTranslation => vec!["po", "xlsx", "csv"],
            Self::Art(kind) => kind.extensions().into(),
            Self::Levels => roguewright_files::Import::LEVEL_EXTENSIONS.into(),
            Self::ArtFiles | Self::ArtFolder => {
                let plain = ArtKind::ALL.map(ArtKind::extensions).concat();
                plain.into_iter().chain(roguewright_files::aseprite::EXTENSIONS).collect()
            }
            _ => vec![self.extension()],
        }
    }

    /// Gives a name that has no ending the right one.
    pub fn complete(self, file: PathBuf) -> PathBuf {
        let ends_in = |wanted: &str| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
        // The name of a spreadsheet decides its format.
        let is_sheet = matches!(self, Self::ExportTable(_)) && (ends_in("xlsx") || ends_in("csv"));
        if self.reads() || ends_in(self.extension()) || is_sheet {
            return file;
        }
        let mut name = file.into_os_string();
        name.push(self.ending());
        name.into()
    }
}

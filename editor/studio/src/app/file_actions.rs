//! Opening and closing games, asking for files, and doing with each what it was asked for.

use std::path::{Path as FilePath, PathBuf};

use roguewright_files::{Encoding, FileError, Import, TEMPLATES, disk, export, pack};

use super::{Studio, WindowState};
use crate::dialogs::{Dialog, EncodingQuestion, Reading};
use crate::files::{self, Destination, PendingClose, Purpose, sheets};
use crate::job::Progress;
use crate::project::{IfChanged, Project};
use crate::tour::Tour;
use crate::workspace::{Tab, Workspace};

const MOST_RECENT: usize = 8;

/// The game's title or, for a content pack, its name.
fn own_name(project: &Project) -> &str {
    pack::name_of(project.document()).unwrap_or(project.document().title())
}

impl Studio {
    /// Closes the open game, after asking about any changes that are not saved.
    pub(super) fn close_game(&mut self, close: PendingClose) {
        let project = self.project();
        if self.saving.is_unsettled() {
            self.saving.close_once_saved(close);
        } else if project.is_some_and(Project::is_modified) {
            self.dialog = Some(Dialog::Unsaved(close));
        } else if project.is_some_and(Project::is_only_downloaded) && self.recovery.is_failing() {
            self.dialog = Some(Dialog::DownloadInDoubt(close));
        } else {
            self.close_game_now(close);
        }
        self.ctx.request_repaint();
    }

    pub(super) fn close_game_now(&mut self, close: PendingClose) {
        let (document, art) = match &close {
            PendingClose::StartScreen => {
                self.workspace = None;
                self.look.reload_art();
                return;
            }
            PendingClose::Quit => {
                self.window = WindowState::Closing;
                return;
            }
            PendingClose::Open(file) => return self.open(file),
            PendingClose::Pack(name) => {
                // Edits that the designer has just declined to save are no part of the game.
                let Some((project, game)) = self.project().and_then(|it| Some((it, it.saved()?))) else { return };
                (Ok(pack::start(game, name)), project.art.clone())
            }
            PendingClose::Sample(sample) => (sample.copy(), sample.art()),
            PendingClose::Template(template) => (template.start("My game"), template.art()),
            PendingClose::Tour => (TEMPLATES[0].start("My game"), TEMPLATES[0].art()),
        };
        match document {
            Ok(document) => {
                let tour = matches!(close, PendingClose::Tour).then(|| Tour::new(&document));
                self.start(Project::untitled(document, art, self.packages.clone())).tour = tour;
            }
            Err(error) => self.dialog = Some(Dialog::Failure("The game cannot be opened", error.to_string())),
        }
    }

    /// Opens a game in place of the one that is open, or says why it cannot be.
    pub fn open(&mut self, file: &FilePath) {
        self.open_as(file, Encoding::UTF_8);
    }

    /// If the file is not in this encoding, the designer is asked which it is in.
    pub(super) fn open_as(&mut self, file: &FilePath, encoding: Encoding) {
        let file = std::path::absolute(file).unwrap_or_else(|_| file.into());
        let packages = self.packages.clone();
        let work = async move |progress: &Progress| match Project::open(file, encoding, packages, progress.goes_on()) {
            Ok(project) => Some(Ok(Ok(project?))),
            Err(FileError::NotText { path, .. }) if let Ok(bytes) = roguewright_files::read_bytes(&path) => {
                Some(Ok(Err(EncodingQuestion::new(path, bytes, Reading::Game))))
            }
            Err(error) => Some(Err(error.to_string())),
        };
        self.wait_for(["Opening the game", "The game cannot be opened"], work, |studio, opened| match opened {
            Ok(project) => {
                if let Some(file) = project.file.clone() {
                    studio.remember(file);
                }
                studio.start(project);
                studio.offer_conflicts();
            }
            Err(question) => studio.dialog = Some(Dialog::Encoding(question.into())),
        });
    }

    /// The work of reading a game and checking it.
    pub(super) fn opener(&self, file: PathBuf) -> impl FnOnce(&Progress) -> Option<Result<Project, String>> + use<> {
        files::opener(file, self.packages.clone())
    }

    /// Makes `project` the open game.
    pub(super) fn start(&mut self, project: Project) -> &mut Workspace {
        self.recovery.switch_to(&project);
        let shows_problems = project.has_errors();
        self.look.reload_art();
        self.exporting.switch_to(&project);
        let workspace = self.workspace.insert(Workspace::new(project));
        workspace.shows_problems = shows_problems;
        workspace
    }

    /// Puts a file at the top of the recent ones.
    pub(super) fn remember(&mut self, file: PathBuf) {
        // A page cannot go back to a file. It would show an upload as it was before the last save.
        if !disk::LASTS {
            return;
        }
        self.recent.retain(|known| *known != file);
        self.recent.insert(0, file);
        self.recent.truncate(MOST_RECENT);
    }

    pub(super) fn ask_for_file(&mut self, purpose: Purpose) {
        let project = self.project();
        let own_file = project.and_then(|project| project.file.as_ref());
        let last_export = self.exporting.plan().out.as_ref().filter(|_| matches!(purpose, Purpose::Export(_)));
        let near =
            last_export.or(own_file).or(self.recent.first()).and_then(|file| file.parent()).map(FilePath::to_owned);
        let name = match (purpose, project) {
            (Purpose::Save, Some(project)) => {
                let stem = roguewright_engine::internal::analysis::id_from_name(own_name(project), |_| false);
                own_file
                    .and_then(|file| file.file_name())
                    .map_or(stem + roguewright_files::EXTENSION, |name| name.to_string_lossy().into())
            }
            (Purpose::Export(kind), Some(project)) => last_export.and_then(|out| out.file_name()).map_or_else(
                || kind.name(own_name(project), self.exporting.plan().platform),
                |name| name.to_string_lossy().into(),
            ),
            (Purpose::ExportTable(format), Some(project)) => {
                sheets::file_name(format, project.document(), self.workspace.as_ref().and_then(Workspace::section))
            }
            (Purpose::Print(_), Some(project)) => {
                format!("{}-cards{}", export::file_stem(project.document().title(), |_| false), purpose.ending())
            }
            (Purpose::ExportTranslation(_), Some(project)) => {
                let code = self.workspace.as_ref().and_then(|open| open.page.field_at(1)).unwrap_or_default();
                format!("{}-{code}{}", export::file_stem(project.document().title(), |_| false), purpose.ending())
            }
            (Purpose::SaveFile(_), _) => format!("playtest{}", purpose.ending()),
            (Purpose::Figures(form), _) => {
                self.workspace.iter().map(|open| open.balance.file_stem(form)).collect::<String>() + purpose.ending()
            }
            _ => String::new(),
        };
        self.choose_file(purpose, near, name);
    }

    /// Takes a file that is not art, or any file while no game is open.
    pub(super) fn file_dropped(&mut self, file: PathBuf) {
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let purpose = match &*extension {
            _ if sheets::EXTENSIONS.contains(&&*extension) => Purpose::ImportTable,
            "po" => Purpose::ImportTranslation,
            _ if Import::is_level(&file) && self.workspace.is_some() => Purpose::Levels,
            _ if disk::is_folder(&file) && self.workspace.is_some() => Purpose::Xml,
            _ if Purpose::ArtFiles.extensions().contains(&&*extension) => Purpose::ArtFiles,
            _ => Purpose::Open,
        };
        self.file_chosen(purpose, file);
    }

    pub(super) fn file_chosen(&mut self, purpose: Purpose, file: PathBuf) {
        match (purpose, &mut self.workspace) {
            (Purpose::Open, _) => self.close_game(PendingClose::Open(file)),
            (Purpose::Save, _) => self.save(Destination::File(file, IfChanged::Overwrite)),
            (Purpose::Export(_), _) => self.export_to(file, false),
            // The file dialog has asked about replacing a PDF, but cannot know the names of the PNG files.
            (Purpose::Print(form), _) => self.print_to(file, form == export::print::Form::Pdf),
            (Purpose::Player, _) => {
                self.exporting.plan_mut().player = Some(file);
                self.dialog = Some(Dialog::Export);
            }
            (Purpose::ExportTable(_), Some(_)) => self.export_table(file),
            (Purpose::ImportTable, Some(_)) => self.import_table(file, Encoding::UTF_8),
            (Purpose::ExportTranslation(format), Some(_)) => self.export_translation(file, format),
            (Purpose::ImportTranslation, Some(_)) => self.import_translation(file, Encoding::UTF_8),
            (Purpose::EarlierVersion, _) => self.show_changes_since_file(file),
            (Purpose::PackBase, _) => self.move_pack_onto(file),
            (Purpose::Baseline, _) => self.compare_with(file),
            (Purpose::Figures(form), _) => self.export_figures(form, file),
            (Purpose::Xml, Some(workspace)) => {
                let document = workspace.project.document().clone();
                let work = async move |_: &Progress| {
                    Some(Import::read(&file, &document, Encoding::UTF_8).map_err(|error| error.to_string()))
                };
                self.wait_for(["Reading the folder", "The folder cannot be imported"], work, |studio, import| {
                    studio.dialog = Some(Dialog::Import(import))
                });
            }
            // A browser hands over a level together with its folder, which has its tile sheets.
            (Purpose::Levels, Some(_)) if disk::is_folder(&file) => {
                let mut levels = disk::files_under(&file).unwrap_or_default();
                levels.retain(|level| Import::is_level(level));
                match &levels[..] {
                    [only] => self.file_chosen(purpose, only.clone()),
                    _ => self.dialog = Some(Dialog::WhichLevel(levels)),
                }
            }
            (Purpose::Levels, Some(workspace)) => {
                let (document, art) = (workspace.project.document().clone(), workspace.project.art.clone());
                let work =
                    async move |_: &Progress| Some(Import::rooms(&file, &document, &art).map_err(|it| it.to_string()));
                self.wait_for(["Reading the rooms", "The rooms cannot be imported"], work, |studio, import| {
                    studio.dialog = Some(Dialog::Import(import))
                });
            }
            (Purpose::Art(_), Some(workspace)) => {
                if let Err(cause) = workspace.import_art(&file, &self.art_fields) {
                    self.dialog = Some(Dialog::Failure("The file has not been imported", cause));
                }
            }
            (Purpose::ArtFiles | Purpose::ArtFolder, Some(_)) => self.import_art(vec![file]),
            (Purpose::SaveFile(what), Some(workspace)) => {
                let write = workspace.playtest.file_writer(what, file.clone(), &workspace.project);
                self.wait_for(
                    ["Saving", "It has not been saved"],
                    async |_: &Progress| Some(write()),
                    move |studio, ()| studio.toast.say(format!("Saved to {}", file.display())),
                );
            }
            (Purpose::OpenFile(what), Some(workspace)) => {
                let compile = workspace.project.compiler(None);
                let work = async move |progress: &Progress| Some(what.read(&file, compile(), progress));
                self.wait_for(["Reading the file", "It cannot be played"], work, |studio, fetched| {
                    if let Some(workspace) = &mut studio.workspace {
                        workspace.playtest.open(fetched);
                        workspace.tab = Tab::Playtest;
                    }
                });
            }
            (_, None) => self.toast.say("Open a game first, and then drop the file again."),
        }
    }
}

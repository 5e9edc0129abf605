//! Choosing a file: in the desktop's own dialog where there is one, and otherwise inside the window.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use egui::{Context, Frame, Key, ScrollArea, Ui};
use roguewright_files::EXTENSION;
use roguewright_player::controls::{Button, ListItem, muted};
use roguewright_player::theme::palette;

use super::{Fate, buttons, title};
use crate::Studio;
use crate::balance::Form;
use crate::editor::dropdown::Query;
use crate::playtest::Keepsake;

/// With no desktop portal, `rfd` answers as if cancelled, and sooner than any person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileDialogs {
    Native,
    InWindow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
    Export,
    Image,
    /// A folder of XML files.
    Xml,
    ExportTable,
    ImportTable,
    Keep(Keepsake),
    Fetch(Keepsake),
    /// A game to compare with.
    Baseline,
    Figures(Form),
}

impl Purpose {
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Open => ("Open a game", "Open"),
            Self::Save => ("Save the game", "Save"),
            Self::Export => ("Export the game", "Export here"),
            Self::Image => ("Import a picture", "Import"),
            Self::Xml => ("Choose a folder of XML files", "Use this folder"),
            Self::ExportTable => ("Export the section as CSV", "Export here"),
            Self::ImportTable => ("Import the section from CSV", "Open"),
            Self::Baseline => ("Compare with another game file", "Compare"),
            Self::Figures(Form::Page) => ("Export the report as HTML", "Export here"),
            Self::Figures(Form::Table) => ("Export the table as CSV", "Export here"),
            Self::Keep(what) => (["Save the run", "Save the recording", "Save the profile"][what as usize], "Save"),
            Self::Fetch(what) => {
                (["Resume a saved run", "Replay a recording", "Open a profile"][what as usize], "Open")
            }
        }
    }

    fn reads(self) -> bool {
        matches!(self, Self::Open | Self::Image | Self::Xml | Self::ImportTable | Self::Fetch(_) | Self::Baseline)
    }

    /// The ending of the file's name.
    pub fn ending(self) -> &'static str {
        match self {
            Self::Open | Self::Save | Self::Baseline => EXTENSION,
            Self::Export => ".json",
            Self::Image => ".png",
            Self::Xml => ".xml",
            Self::ExportTable | Self::ImportTable | Self::Figures(Form::Table) => ".csv",
            Self::Figures(Form::Page) => ".html",
            Self::Keep(what) | Self::Fetch(what) => [".save.json", ".recording.json", ".profile.json"][what as usize],
        }
    }

    fn extension(self) -> &'static str {
        self.ending().rsplit('.').next().unwrap_or_default()
    }

    /// Spreadsheets save a table under several.
    fn extensions(self) -> Vec<&'static str> {
        if self == Self::ImportTable { vec!["csv", "tsv", "txt"] } else { vec![self.extension()] }
    }

    /// Gives a name that has no ending the right one.
    fn complete(self, file: PathBuf) -> PathBuf {
        if self.reads() || file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(self.extension())) {
            return file;
        }
        let mut name = file.into_os_string();
        name.push(self.ending());
        name.into()
    }
}

pub struct FileRequest {
    purpose: Purpose,
    /// The desktop's dialog answers here, with how long it was open.
    native: Option<Receiver<(Option<PathBuf>, Duration)>>,
    folder: PathBuf,
    /// Folders first, each with whether it is one. `None` until the folder has been read.
    listing: Option<Result<Vec<(bool, String)>, String>>,
    name: Query,
    /// The file that the designer has been warned is there already.
    replacing: Option<PathBuf>,
}

impl FileRequest {
    pub fn new(purpose: Purpose, folder: Option<&Path>, name: String, dialogs: FileDialogs, ctx: &Context) -> Self {
        let home =
            || directories::UserDirs::new().map(|user| user.document_dir().unwrap_or(user.home_dir()).to_owned());
        let folder = folder.filter(|folder| folder.is_dir()).map(Path::to_owned).or_else(home).unwrap_or_default();
        let native = (dialogs == FileDialogs::Native).then(|| {
            let dialog =
                rfd::FileDialog::new().set_title(purpose.words().0).set_directory(&folder).set_file_name(&name);
            let (dialog, ctx, (sender, receiver)) =
                (dialog.add_filter(purpose.extension().to_uppercase(), &purpose.extensions()), ctx.clone(), channel());
            std::thread::spawn(move || {
                let start = Instant::now();
                let file = if purpose == Purpose::Xml {
                    dialog.pick_folder()
                } else if purpose.reads() {
                    dialog.pick_file()
                } else {
                    dialog.save_file()
                };
                // If no one is waiting any more, the answer is not wanted.
                let _ = sender.send((file, start.elapsed()));
                ctx.request_repaint();
            });
            receiver
        });
        Self { purpose, native, folder, listing: None, name: Query::new(&name), replacing: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, studio: &mut Studio) -> Fate {
        title(ui, self.purpose.words().0);
        let chosen = match self.native.as_ref().map(Receiver::try_recv) {
            Some(Ok((Some(file), _))) => {
                // The desktop has asked about replacing the name that was typed, but not about a completed one.
                self.replacing = Some(file.clone());
                self.native = None;
                self.name = Query::new(&file.to_string_lossy());
                Some(file)
            }
            Some(Ok((None, time))) if time > QUICKEST_CANCEL => return Fate::Cancelled,
            Some(Err(TryRecvError::Empty)) => {
                ui.label(muted("Choose a file in the dialog that your desktop has opened."));
                match buttons(ui, &["Choose here instead", "Cancel"], true) {
                    Some("Cancel") => return Fate::Cancelled,
                    answer => drop(self.native.take_if(|_| answer.is_some())),
                }
                None
            }
            _ => {
                self.native = None;
                match self.browse(ui) {
                    Fate::Done => Some(self.folder.join(self.name.text.trim())),
                    Fate::Open => None,
                    Fate::Cancelled => return Fate::Cancelled,
                }
            }
        };
        match chosen {
            // Picking one of the files means the folder that it is in.
            Some(path) if self.purpose == Purpose::Xml => {
                studio.file_chosen(
                    self.purpose,
                    path.parent().filter(|_| path.is_file()).map_or(path.clone(), Path::to_owned),
                );
                return Fate::Done;
            }
            Some(folder) if folder.is_dir() => {
                self.enter(folder);
                self.name = Query::default();
            }
            Some(file) => {
                let file = self.purpose.complete(file);
                if self.purpose.reads() || !file.exists() || self.replacing.as_ref() == Some(&file) {
                    studio.file_chosen(self.purpose, file);
                    return Fate::Done;
                }
                self.replacing = Some(file);
            }
            None => {}
        }
        Fate::Open
    }

    fn enter(&mut self, folder: PathBuf) {
        (self.folder, self.listing, self.replacing) = (folder, None, None);
    }

    fn browse(&mut self, ui: &mut Ui) -> Fate {
        let colors = palette();
        let mut next = None;
        ui.horizontal(|ui| {
            if ui.add_enabled(self.folder.parent().is_some(), Button::icon("arrow-up", "Up one folder")).clicked() {
                next = self.folder.parent().map(Path::to_owned);
            }
            ui.add(egui::Label::new(muted(self.folder.display().to_string())).truncate());
        });
        let mut confirmed = ui.input(|input| input.key_pressed(Key::Enter));
        let height = (ui.ctx().content_rect().height() - 300.0).clamp(90.0, 280.0);
        Frame::new().fill(colors.sunken).corner_radius(8).inner_margin(6).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height).max_height(height).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                match self.listing.get_or_insert_with(|| list(&self.folder, &self.purpose.extensions())) {
                    Err(cause) => {
                        drop(ui.colored_label(colors.error.ink, format!("This folder cannot be read: {cause}")))
                    }
                    Ok(entries) => {
                        for (is_folder, name) in entries {
                            let item = ListItem::new(if *is_folder { "folder" } else { "file-text" }, name);
                            let response = ui.add(ListItem { selected: *name == self.name.text, ..item });
                            match (response.clicked(), is_folder) {
                                (true, true) => next = Some(self.folder.join(&name)),
                                (true, false) => (self.name, confirmed) = (Query::new(name), response.double_clicked()),
                                _ => {}
                            }
                        }
                    }
                }
            });
        });
        if self.name.text_box(ui, "File name", "A name, or a whole path", ui.available_width()).changed() {
            self.replacing = None;
        }
        next.into_iter().for_each(|folder| self.enter(folder));
        if self.replacing.is_some() {
            ui.colored_label(colors.warning.ink, "There is a file with this name already.");
        }
        let (has_name, verb) = (
            !self.name.text.trim().is_empty() || self.purpose == Purpose::Xml,
            if self.replacing.is_some() { "Replace it" } else { self.purpose.words().1 },
        );
        match buttons(ui, &[verb, "Cancel"], has_name) {
            Some("Cancel") => Fate::Cancelled,
            answer if has_name && (confirmed || answer.is_some()) => Fate::Done,
            _ => Fate::Open,
        }
    }
}

fn list(folder: &Path, extensions: &[&str]) -> Result<Vec<(bool, String)>, String> {
    let entries = folder.read_dir().map_err(|cause| cause.to_string())?.flatten();
    let entries = entries.map(|entry| (entry.path().is_dir(), entry.file_name().to_string_lossy().into_owned()));
    let mut entries: Vec<_> = entries
        .filter(|(is_folder, name)| {
            !name.starts_with('.') && (*is_folder || extensions.iter().any(|it| name.to_lowercase().ends_with(it)))
        })
        .collect();
    entries.sort_by_key(|(is_folder, name)| (!is_folder, name.to_lowercase()));
    Ok(entries)
}

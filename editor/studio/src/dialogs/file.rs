//! Choosing a file: in the desktop's own dialog where there is one, and otherwise inside the window.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use egui::{Context, Frame, Key, ScrollArea, Ui};
use roguewright_files::export::print::Form;
use roguewright_ui::controls::{Button, ListItem, muted};
use roguewright_ui::theme::palette;

use super::{Answer, DialogResult, buttons, title};
use crate::files::{FileDialogs, Purpose};
use crate::widgets::dropdown::Query;

/// With no desktop portal, `rfd` answers as if cancelled, and sooner than any person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);

fn makes_folder(purpose: Purpose) -> bool {
    matches!(purpose, Purpose::Export(kind) if kind.is_folder()) || purpose == Purpose::Print(Form::Png)
}

fn reads_folder(purpose: Purpose) -> bool {
    matches!(purpose, Purpose::Xml | Purpose::ArtFolder)
}

/// What has become of the picker inside the window in this frame.
enum Browsing {
    GoesOn,
    Confirmed,
    Cancelled,
}

pub struct FileRequest {
    purpose: Purpose,
    /// The desktop's dialog answers here, with how long it was open.
    native: Option<Receiver<(Vec<PathBuf>, Duration)>>,
    folder: PathBuf,
    /// Folders first, each with whether it is one. `None` until the folder has been read.
    listing: Option<Result<Vec<(bool, String)>, String>>,
    name: Query,
    /// The files that have been ticked, where several can be.
    ticked: Vec<PathBuf>,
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
            let extensions = purpose.extensions();
            let ctx = ctx.clone();
            let name = name.clone();
            let (sender, receiver) = channel();
            let dialog = if extensions == [""] {
                dialog
            } else {
                dialog.add_filter(extensions.join(", ").to_uppercase(), &extensions)
            };
            std::thread::spawn(move || {
                let start = Instant::now();
                let mut files = Vec::new();
                let file = if purpose == Purpose::ArtFiles {
                    files = dialog.pick_files().unwrap_or_default();
                    None
                } else if reads_folder(purpose) {
                    dialog.pick_folder()
                } else if makes_folder(purpose) {
                    dialog.pick_folder().map(|folder| if folder.ends_with(&name) { folder } else { folder.join(name) })
                } else if purpose.reads() {
                    dialog.pick_file()
                } else {
                    dialog.save_file()
                };
                files.extend(file);
                // If no one is waiting any more, the answer is not wanted.
                let _ = sender.send((files, start.elapsed()));
                ctx.request_repaint();
            });
            receiver
        });
        Self { purpose, native, folder, listing: None, name: Query::new(&name), ticked: Vec::new(), replacing: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> DialogResult {
        title(ui, self.purpose.words().0);
        let chosen = match self.native.as_ref().map(Receiver::try_recv) {
            Some(Ok((files, _))) if files.len() > 1 => return Answer::ArtChosen(files).into(),
            Some(Ok((files, _))) if let Some(file) = files.first().cloned() => {
                // The desktop has asked about replacing the name that was typed, but not about a completed one.
                self.replacing = Some(file.clone());
                self.native = None;
                self.name = Query::new(&file.to_string_lossy());
                Some(file)
            }
            Some(Ok((_, time))) if time > QUICKEST_CANCEL => return DialogResult::Cancelled,
            Some(Err(TryRecvError::Empty)) => {
                ui.label(muted("Choose a file in the dialog that your desktop has opened."));
                match buttons(ui, &["Choose here instead", "Cancel"], true) {
                    Some("Cancel") => return DialogResult::Cancelled,
                    Some(_) => self.native = None,
                    None => {}
                }
                None
            }
            _ => {
                self.native = None;
                match self.browse(ui) {
                    Browsing::Confirmed if self.name.text.trim().is_empty() && !self.ticked.is_empty() => {
                        return Answer::ArtChosen(std::mem::take(&mut self.ticked)).into();
                    }
                    Browsing::Confirmed => Some(self.folder.join(self.name.text.trim())),
                    Browsing::GoesOn => None,
                    Browsing::Cancelled => return DialogResult::Cancelled,
                }
            }
        };
        match chosen {
            // Picking one of the files means the folder that it is in.
            Some(path) if reads_folder(self.purpose) => {
                let folder = if path.is_file() { path.parent().unwrap_or(&path) } else { &path };
                return Answer::FileChosen(self.purpose, folder.into()).into();
            }
            Some(folder) if folder.is_dir() && !makes_folder(self.purpose) => {
                self.enter(folder);
                self.name = Query::default();
            }
            Some(file) => {
                let file = self.purpose.complete(file);
                // An export asks by itself, and only about files that are not its own.
                let asks =
                    !self.purpose.reads() && !matches!(self.purpose, Purpose::Export(_) | Purpose::Print(Form::Png));
                if !asks || !file.exists() || self.replacing.as_ref() == Some(&file) {
                    return Answer::FileChosen(self.purpose, file).into();
                }
                self.replacing = Some(file);
            }
            None => {}
        }
        DialogResult::Open
    }

    fn enter(&mut self, folder: PathBuf) {
        self.folder = folder;
        self.listing = None;
        self.replacing = None;
    }

    fn browse(&mut self, ui: &mut Ui) -> Browsing {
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
                            let path = self.folder.join(&name);
                            let is_ticked = self.ticked.contains(&path);
                            let icon = match (*is_folder, self.purpose == Purpose::ArtFiles) {
                                (true, _) => "folder",
                                (false, true) if is_ticked => "square-check",
                                (false, true) => "square",
                                (false, false) => "file-text",
                            };
                            let selected = is_ticked || *name == self.name.text;
                            let response = ui.add(ListItem { selected, ..ListItem::new(icon, name) });
                            if response.clicked() && *is_folder {
                                next = Some(path);
                            } else if response.clicked() && self.purpose == Purpose::ArtFiles {
                                self.ticked.retain(|ticked| *ticked != path);
                                self.ticked.extend((!is_ticked || response.double_clicked()).then_some(path));
                                self.name = Query::default();
                                confirmed = response.double_clicked();
                            } else if response.clicked() {
                                self.name = Query::new(name);
                                confirmed = response.double_clicked();
                            }
                        }
                    }
                }
            });
        });
        if self.name.text_box(ui, "File name", "A name, or a whole path", ui.available_width()).changed() {
            self.replacing = None;
        }
        if let Some(folder) = next {
            self.enter(folder);
        }
        if self.replacing.is_some() {
            ui.colored_label(colors.warning.ink, "There is a file with this name already.");
        }
        let has_name = !self.name.text.trim().is_empty() || reads_folder(self.purpose) || !self.ticked.is_empty();
        let verb = if self.replacing.is_some() { "Replace it" } else { self.purpose.words().1 };
        match buttons(ui, &[verb, "Cancel"], has_name) {
            Some("Cancel") => Browsing::Cancelled,
            answer if has_name && (confirmed || answer.is_some()) => Browsing::Confirmed,
            _ => Browsing::GoesOn,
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

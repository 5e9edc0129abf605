//! Choosing a file: in the desktop's own dialog where there is one, and otherwise inside the window.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use egui::{Context, Frame, Key, ScrollArea, Ui};
use roguewright_ui::controls::{Button, ListItem, muted};
use roguewright_ui::theme::palette;

use super::{Dialog, Fate, FileDialogs, Purpose, buttons, title};
use crate::Studio;
use crate::exporting::ExportKind;
use crate::widgets::dropdown::Query;

/// With no desktop portal, `rfd` answers as if cancelled, and sooner than any person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);

impl Studio {
    pub(crate) fn choose_file(&mut self, purpose: Purpose, near: Option<PathBuf>, name: String) {
        self.dialog =
            Some(Dialog::File(FileRequest::new(purpose, near.as_deref(), name, self.file_dialogs, &self.ctx)));
    }

    pub(crate) fn take_dropped_file(&mut self, ctx: &Context) {
        let dropped = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        dropped.into_iter().for_each(|file| self.file_dropped(file));
    }
}

fn makes_folder(purpose: Purpose) -> bool {
    matches!(purpose, Purpose::Export(kind) if kind != ExportKind::Json)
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
    fn new(purpose: Purpose, folder: Option<&Path>, name: String, dialogs: FileDialogs, ctx: &Context) -> Self {
        let home =
            || directories::UserDirs::new().map(|user| user.document_dir().unwrap_or(user.home_dir()).to_owned());
        let folder = folder.filter(|folder| folder.is_dir()).map(Path::to_owned).or_else(home).unwrap_or_default();
        let native = (dialogs == FileDialogs::Native).then(|| {
            let dialog =
                rfd::FileDialog::new().set_title(purpose.words().0).set_directory(&folder).set_file_name(&name);
            let (extensions, ctx, name, (sender, receiver)) =
                (purpose.extensions(), ctx.clone(), name.clone(), channel());
            let dialog = if extensions == [""] {
                dialog
            } else {
                dialog.add_filter(extensions.join(", ").to_uppercase(), &extensions)
            };
            std::thread::spawn(move || {
                let start = Instant::now();
                let file = if purpose == Purpose::Xml {
                    dialog.pick_folder()
                } else if makes_folder(purpose) {
                    dialog.pick_folder().map(|folder| if folder.ends_with(&name) { folder } else { folder.join(name) })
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
            Some(folder) if folder.is_dir() && !makes_folder(self.purpose) => {
                self.enter(folder);
                self.name = Query::default();
            }
            Some(file) => {
                let file = self.purpose.complete(file);
                // An export asks by itself, and only about files that are not its own.
                let asks = !self.purpose.reads() && !matches!(self.purpose, Purpose::Export(_));
                if !asks || !file.exists() || self.replacing.as_ref() == Some(&file) {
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

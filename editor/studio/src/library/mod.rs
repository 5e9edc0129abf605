//! The page "Art and sound": the game's files and the bundled icons, importing, and the sound maker.
//!
//! The page shows a `Catalog`, which is made in the background from the document and the art folder. A `shelf` picks
//! some of it for the `grid`, and `details` shows the selected one. Only `thumbnails` that are in sight are decoded.
//! While files are being imported or a sound is being made, `importing` or `sound_maker` has the page instead.
//!
//! A field that can take art is a `slots::Slot`. The library changes the game only by requests, and knows nothing of
//! dialogs or of the editor: cropping and slicing are done on the pages of entries.

mod details;
mod grid;
mod importing;
mod matching;
mod review;
mod shelf;
mod slots;
mod sound_maker;
mod thumbnails;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Align, CentralPanel, Context, Frame, Layout, Margin, Panel, RichText, ScrollArea, TextEdit, Ui};
use roguewright_engine::internal::document::Path;
use roguewright_files::Catalog;
use roguewright_ui::controls::{Button, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use crate::commands::Command;
use crate::derived::Derived;
use crate::project::Project;
use crate::requests::Request;
use grid::Grid;
use importing::Importing;
use shelf::{Listing, Shelf};
use sound_maker::SoundMaker;
use thumbnails::Thumbnails;

pub const TITLE: &str = "Art and sound";

/// The place that stands for the library wherever a page is asked for. A file's path may be joined to it.
pub fn page() -> Path {
    Path::default().join(TITLE)
}

pub struct Library {
    /// By the project's revision and that of its art.
    catalog: Derived<[u64; 2], Arc<Catalog>>,
    listing: Listing,
    grid: Grid,
    small: Thumbnails,
    large: Thumbnails,
    importing: Importing,
    sound_maker: SoundMaker,
}

impl Default for Library {
    fn default() -> Self {
        Self {
            catalog: Derived::default(),
            listing: Listing::default(),
            grid: Grid::default(),
            small: Thumbnails::small(),
            large: Thumbnails::large(),
            importing: Importing::default(),
            sound_maker: SoundMaker::default(),
        }
    }
}

fn panel_frame(margin: Margin) -> Frame {
    Frame::new().fill(palette().background).inner_margin(margin)
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).font(theme::bold(22.0))).truncate());
}

/// "1 file", "3 files".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Library {
    /// The latest catalog, which is out of date for a moment after `revision` has changed.
    fn catalog(&mut self, ctx: &Context, project: &Project, revision: u64) -> Option<Arc<Catalog>> {
        self.catalog.get(ctx, [revision, project.art_revision()], || {
            let (art, document, packages) = (project.art.clone(), project.document().clone(), project.packages.clone());
            move || Arc::new(art.catalog(&document, &packages))
        });
        self.catalog.latest().map(|(_, catalog)| catalog.clone())
    }

    /// How many files there are, and whether any is missing. Unless the page `is_shown`, most edits are not followed.
    pub fn summary(&mut self, ctx: &Context, project: &Project, is_shown: bool) -> (usize, bool) {
        let revision = if is_shown { project.revision() } else { project.outline_revision() };
        let catalog = self.catalog(ctx, project, revision).unwrap_or_default();
        (catalog.files.len(), catalog.files.iter().any(|file| file.fault.is_some()))
    }

    /// Prepares to show a place that begins with [`page`].
    pub fn arrive(&mut self, place: &Path) {
        self.sound_maker.close();
        if let Some(file) = place.field_at(1) {
            self.listing.show_all_files();
            self.grid.jump_to(file);
        }
    }

    /// Starts to read files and folders. Any that are being imported already stay.
    pub fn import(&mut self, files: Vec<PathBuf>) {
        self.importing.add(files);
    }

    /// Opens the sound maker. `field` is where the sound is going to be put.
    pub fn make_sound(&mut self, field: Option<Path>) {
        self.sound_maker.open(field);
    }

    /// Takes up what has been read in the background. Call it in each frame.
    pub fn poll(&mut self, project: &Project, ctx: &Context) {
        self.importing.poll(project, ctx);
    }

    pub fn is_reading(&self) -> bool {
        self.importing.is_reading()
    }

    pub fn show(&mut self, ui: &mut Ui, project: &Project, requests: &mut Vec<Request>) {
        if self.importing.is_open() {
            return self.importing.show(ui, project, requests);
        }
        if self.sound_maker.is_open() {
            return self.sound_maker.show(ui, project, requests);
        }
        let catalog = self.catalog(ui.ctx(), project, project.revision());
        let (is_known, catalog) = (catalog.is_some(), catalog.unwrap_or_default());
        // The zoom is part of each panel's id, so that a panel that one zoom has squeezed gets its width back.
        let (width, zoom) = (ui.available_width(), (ui.ctx().zoom_factor() * 10.0).round() as u32);
        let left = Panel::left(("shelves", zoom)).frame(panel_frame(Margin::symmetric(10, 6)));
        left.default_size(200.0).size_range(160.0..=(width * 0.2).max(160.0)).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.listing.shelves(ui, &catalog));
        });
        let things = self.listing.things(&catalog);
        self.grid.keep_selection_among(&things, &catalog);
        let right = Panel::right(("art details", zoom)).frame(panel_frame(Margin::same(12)));
        right.default_size(300.0).size_range(220.0..=(width * 0.28).max(220.0)).show(ui, |ui| {
            let Some(thing) = self.grid.selected(&things, &catalog) else { return };
            let area = ScrollArea::vertical().id_salt(thing.key()).auto_shrink(false);
            area.show(ui, |ui| details::show(ui, project, &catalog, thing, &mut self.large, requests));
        });
        CentralPanel::no_frame().frame(panel_frame(Margin::symmetric(16, 12))).show(ui, |ui| {
            self.toolbar(ui, requests);
            if let Some(cause) = &catalog.folder_fault {
                ui.colored_label(palette().warning.ink, format!("The art folder cannot be listed: {cause}."));
            }
            if !things.is_empty() {
                self.grid.show(ui, &things, &catalog, &mut self.small, requests);
            } else if is_known {
                self.nothing(ui);
            }
        });
        for thumbnails in [&mut self.large, &mut self.small] {
            thumbnails.end_frame(ui.ctx(), &project.art, project.art_revision());
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let (is_wide, has_title) = (ui.available_width() > 640.0, ui.available_width() > 500.0);
        let mut buttons = |ui: &mut Ui| {
            let all = [
                (Command::MakeSound, "audio-waveform", "Make a sound", "Make a sound"),
                (Command::ImportArtFolder, "folder-input", "Import a folder…", "Folder…"),
                (Command::ImportArt, "file-input", "Import files…", "Files…"),
            ];
            for (command, icon, name, short) in all {
                let button = Button::new(icon, if is_wide { name } else { short }).named(name);
                if ui.add(button).clicked() {
                    requests.push(Request::Run(command));
                }
            }
        };
        ui.horizontal(|ui| {
            ui.set_min_height(32.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                buttons(ui);
                if has_title {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| heading(ui, TITLE));
                }
            });
        });
        let search = TextEdit::singleline(&mut self.listing.query).hint_text("Search").margin(Margin::symmetric(10, 5));
        ui.add(search.desired_width(f32::INFINITY)).accessible_name("Search the art");
        ui.add_space(4.0);
    }

    fn nothing(&self, ui: &mut Ui) {
        let drop_here = "Drop files or a folder on the window. Each is given to the entry that it is named after.";
        let (icon, title, help) = match self.listing.shelf {
            _ if !self.listing.query.trim().is_empty() => ("search", "Nothing is called that", "Try a shorter word."),
            Shelf::Unused => ("circle-check", "Nothing is unused", "The game names every file in its art folder."),
            Shelf::Missing => ("circle-check", "Nothing is missing", "Every file that the game names can be read."),
            Shelf::UsedIcons | Shelf::Icons => ("shapes", "No icons yet", "Pick one from all icons for an entry."),
            Shelf::Sounds => ("music", "No sounds yet", "Import some, or make your own from presets and sliders."),
            Shelf::Fonts => ("type", "No fonts yet", "Import a TrueType or OpenType font, and give it to the theme."),
            Shelf::Files | Shelf::Pictures => ("images", "No pictures yet", drop_here),
        };
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.22);
            let (rect, _) = ui.allocate_exact_size(egui::vec2(64.0, 64.0), egui::Sense::hover());
            paint::icon(ui.painter(), rect.center(), icon, 48.0, palette().faint);
            ui.heading(title);
            ui.label(muted(help));
        });
    }
}

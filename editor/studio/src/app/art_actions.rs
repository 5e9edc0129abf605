//! Bringing art into the game: what is dropped on the window or chosen in a dialog, and slicing a sheet.

use std::path::PathBuf;

use roguewright_engine::internal::declare::{ArtKind, humanize};
use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::internal::limits::IMAGE_SIDE;
use roguewright_engine::internal::skin::{Clip, FrameOrder};
use roguewright_files::aseprite::{self, Slicing};
use roguewright_files::{disk, picture};

use super::Studio;
use crate::files::Purpose;
use crate::job::Progress;
use crate::library;
use crate::project::art::slicing;
use crate::project::{Edit, free_name};
use crate::requests::Request;
use crate::workspace::Tab;

/// So many rows of a sheet that is sliced get a clip to begin with.
const MOST_FIRST_CLIPS: u32 = 12;
const USUAL_RATE: u32 = 10;

/// Whether a folder has files for the import of enemies.
fn holds_xml(folder: &std::path::Path) -> bool {
    let is_xml = |file: &PathBuf| file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("xml"));
    disk::files_under(folder).is_ok_and(|files| files.iter().any(|file| is_xml(file) && file.parent() == Some(folder)))
}

impl Studio {
    /// One picture, sound or font goes to the page on show, if that has a field for it. Other art goes to the library.
    pub(super) fn files_dropped(&mut self, mut files: Vec<PathBuf>) {
        let Some(first) = files.first() else { return };
        if !self.is_free() {
            return self.toast.say("Close the dialog first, and then drop the file again.");
        }
        let Some(workspace) = &self.workspace else { return self.file_dropped(files.swap_remove(0)) };
        let kind = first.extension().and_then(|extension| ArtKind::of_extension(extension.to_str()?));
        let is_art = match kind {
            _ if files.len() > 1 => true,
            _ if disk::is_folder(first) => workspace.tab == Tab::Library || !holds_xml(first),
            Some(kind) if let Some(field) = workspace.field_for(kind) => {
                self.art_fields = vec![field];
                return self.file_chosen(Purpose::Art(kind), files.swap_remove(0));
            }
            _ => kind.is_some() || aseprite::is_named_so(first),
        };
        if is_art { self.import_art(files) } else { self.file_dropped(files.swap_remove(0)) }
    }

    /// Has the library read files and folders, and show where each is going.
    pub(super) fn import_art(&mut self, files: Vec<PathBuf>) {
        let Some(workspace) = &mut self.workspace else { return };
        workspace.library.import(files);
        workspace.show(&library::page());
        self.ctx.request_repaint();
    }

    /// Makes an animation of a picture, with a guess at its grid and a clip for each row.
    pub(super) fn slice(&mut self, sheet: String) {
        let Some(project) = self.project() else { return };
        let (art, path) = (project.art.clone(), sheet.clone());
        let work = async move |_: &Progress| {
            let decoded = art.read(&path).and_then(|bytes| picture::decode(&bytes, [1, 1], IMAGE_SIDE, |_| 1.0));
            Some(decoded.map(|it| picture::guess_grid(&it)).map_err(|cause| format!("Cannot read {path}: {cause}.")))
        };
        self.wait_for(["Slicing the sheet", "The sheet cannot be sliced"], work, move |studio, grid| {
            let Some(root) = studio.document().map(|document| document.root()) else { return };
            let stem = std::path::Path::new(&sheet).file_stem().unwrap_or_default().to_string_lossy();
            let (id, name) = free_name(&humanize(&stem), |id| root.at(&Path::entry(Section::Animations, id)).is_some());
            let clip = |row: u32| Clip {
                name: if row == 0 { "idle".into() } else { format!("row_{}", row + 1) },
                first: row * grid[0] + 1,
                frames: grid[0],
                rate: USUAL_RATE,
                order: FrameOrder::Forwards,
                durations: Vec::new(),
            };
            let cuts = Slicing { grid, clips: (0..grid[1].min(MOST_FIRST_CLIPS)).map(clip).collect() };
            let entry = Path::entry(Section::Animations, &id);
            let edit = Edit::new("slice a sheet", slicing(root, &entry, &name, &sheet, &cuts));
            studio.requests.push(Request::Edit(edit.showing(entry)));
        });
    }
}

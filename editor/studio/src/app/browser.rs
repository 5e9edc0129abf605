//! The studio's files in a browser: opening one is an upload, and saving one is a download.

use std::cell::RefCell;
use std::path::PathBuf;

use egui::Context;
use roguewright_engine::internal::declare::ArtKind;
use roguewright_player::browser::{self, Wanted};

use super::Studio;
use crate::dialogs::Dialog;
use crate::files::Purpose;

/// What a file is for, unless it was dropped; and the file, or why it has not arrived.
type Upload = (Option<Purpose>, Result<PathBuf, String>);

thread_local! {
    static UPLOADS: RefCell<Vec<Upload>> = RefCell::default();
}

fn receiver(purpose: Option<Purpose>, ctx: &Context) -> impl FnOnce(Result<PathBuf, String>) + use<> {
    let ctx = ctx.clone();
    move |file| {
        UPLOADS.with_borrow_mut(|uploads| uploads.push((purpose, file)));
        ctx.request_repaint();
    }
}

impl Studio {
    pub(super) fn choose_file(&mut self, purpose: Purpose, _near: Option<PathBuf>, name: String) {
        if matches!(purpose, Purpose::Xml | Purpose::ArtFolder | Purpose::Levels) {
            let mut extensions = purpose.extensions();
            if purpose == Purpose::Levels {
                extensions.extend(ArtKind::Image.extensions().iter().chain(&["tsx", "tx", "ldtkl"]));
            }
            browser::ask_for_upload(Wanted::Folder(extensions), receiver(Some(purpose), &self.ctx));
        } else if purpose.reads() {
            // A game with art is saved as a zip.
            let zip = (purpose.ending() == roguewright_files::EXTENSION).then_some("zip");
            let extensions: Vec<_> = purpose.extensions().into_iter().chain(zip).collect();
            browser::ask_for_upload(Wanted::File(&extensions), receiver(Some(purpose), &self.ctx));
        } else {
            self.file_chosen(purpose, purpose.complete(name.into()));
        }
    }

    pub(super) fn take_dropped_file(&mut self, ctx: &Context) {
        let dropped = ctx.input(|input| input.raw.dropped_files.clone());
        // Files that are dropped together arrive one by one, and only art comes in numbers.
        let purpose = (dropped.len() > 1).then_some(Purpose::ArtFiles);
        for file in dropped {
            browser::upload_dropped(file, receiver(purpose, ctx));
        }
    }

    /// Downloads what has been written, and takes up what has been uploaded. Call it as each frame ends.
    pub(super) fn sync_with_browser(&mut self, title: &str) {
        match browser::download_written_files() {
            // This takes the place of any word on where the files were written, since they may be in a zip.
            Some(Ok(name)) => self.toast.say(format!("Your browser is downloading {name}.")),
            Some(Err(cause)) => self.dialog = Some(Dialog::Failure("Nothing has been downloaded", cause)),
            None => {}
        }
        browser::ask_before_leaving(self.has_work_to_lose());
        browser::set_title(title);
        for upload in UPLOADS.take() {
            match upload {
                (Some(purpose), Ok(file)) => self.file_chosen(purpose, file),
                (None, Ok(file)) => self.files_dropped(vec![file]),
                (_, Err(cause)) => self.dialog = Some(Dialog::Failure("The file cannot be opened", cause)),
            }
            self.ctx.request_repaint();
        }
    }
}

//! Exporting the game, trying an export, and building a player that is missing.

use std::path::PathBuf;

use roguewright_files::FileError;
use roguewright_files::export::{Export, Form};

use super::Studio;
use crate::dialogs::Dialog;
use crate::job::Progress;

impl Studio {
    pub(super) fn export_to(&mut self, out: PathBuf, overwrites: bool) {
        const FAILED: &str = "The game has not been exported";
        let Some(project) = self.project() else { return };
        let (form, export) = (self.exporting.form(), self.exporting.work(project, project.document(), out, overwrites));
        let work = async move |progress: &Progress| match platform::fetch_player(form.ok()).await {
            Ok(()) => export(progress).map(Ok),
            Err(cause) => Some(Err(cause)),
        };
        self.wait_for(["Exporting the game", FAILED], work, |studio, (out, result)| match result {
            Ok(()) => {
                studio.toast.say(format!("Exported to {}", out.display()));
                studio.exporting.plan_mut().out = Some(out);
            }
            Err(error @ FileError::Foreign { .. }) => studio.dialog = Some(Dialog::ExportOver(out, error.to_string())),
            Err(error) => studio.dialog = Some(Dialog::Failure(FAILED, describe(&error))),
        });
    }

    pub(super) fn try_export(&mut self) {
        let Some((project, form)) = self.project().zip(self.exporting.trial_form()) else { return };
        let (document, packages, art) = (project.document().clone(), project.packages.clone(), project.art.clone());
        let attempt = async move || {
            platform::fetch_player(Some(form.clone())).await?;
            let is_page = matches!(form, Form::Page(_));
            let out = platform::trial_folder()?.join(if is_page { "game.html" } else { "game" });
            let export = Export::new(&document, &packages, &art, &form, &out).map_err(|error| describe(&error))?;
            export.write(None, true).map_err(|error| describe(&error))?;
            platform::start(&export.start(), is_page)
        };
        let work = async move |_: &Progress| Some(attempt().await);
        self.wait_for(["Starting the export", "The export cannot be tried"], work, |studio, ()| {
            studio.dialog = Some(Dialog::Export)
        });
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn build_player(&mut self, kind: roguewright_files::export::PlayerKind) {
        let Some(checkout) = self.exporting.checkout.clone() else { return };
        let work = async move |progress: &Progress| match checkout.build(kind, progress.goes_on()) {
            Ok(is_built) => is_built.then_some(Ok(())),
            Err(cause) => Some(Err(cause)),
        };
        let titles = ["Building the player. It takes some minutes, once.", "The player has not been built"];
        self.wait_for(titles, work, |studio, ()| studio.dialog = Some(Dialog::Export));
    }
}

/// An error's message, with the list of problems if the game is invalid.
fn describe(error: &FileError) -> String {
    if let FileError::Invalid(invalid) = error { format!("{error}\n{invalid}") } else { error.to_string() }
}

#[cfg(not(target_arch = "wasm32"))]
mod platform {
    use std::path::{Path, PathBuf};

    use super::Form;

    /// The players are on the disk already.
    pub async fn fetch_player(_: Option<Form>) -> Result<(), String> {
        Ok(())
    }

    /// Each trial takes the place of the last one there.
    pub fn trial_folder() -> Result<PathBuf, String> {
        let folders = directories::BaseDirs::new().ok_or("There is no home folder to put the export in.")?;
        Ok(folders.cache_dir().join("roguewright").join("trial"))
    }

    pub fn start(file: &Path, is_page: bool) -> Result<(), String> {
        let started = if is_page {
            webbrowser::open(&file.to_string_lossy())
        } else {
            // Whoever starts a program has to wait for its end, or the system keeps a record of it.
            std::process::Command::new(file).spawn().map(|mut game| drop(std::thread::spawn(move || game.wait())))
        };
        started.map_err(|cause| format!("{} cannot be opened: {cause}.", file.display()))
    }
}

#[cfg(target_arch = "wasm32")]
mod platform {
    use std::path::{Path, PathBuf};

    use roguewright_files::disk;
    use roguewright_files::export::Players;
    use roguewright_player::browser;

    use super::Form;

    /// Gets the web player from the server that has the studio.
    pub async fn fetch_player(form: Option<Form>) -> Result<(), String> {
        let Some(Form::Web(folder) | Form::Page(folder)) = form else { return Ok(()) };
        for path in Players::web_paths(&folder) {
            let path = path.to_string_lossy();
            disk::upload(&path, browser::fetch(&path).await?).map_err(|cause| cause.to_string())?;
        }
        Ok(())
    }

    pub fn trial_folder() -> Result<PathBuf, String> {
        Ok(PathBuf::new())
    }

    /// The page that has just been written opens in a tab, and is not downloaded.
    pub fn start(_: &Path, _: bool) -> Result<(), String> {
        let (_, page) = disk::take_download().ok_or("Nothing has been exported.")?;
        browser::open_page(&page.map_err(|cause| cause.to_string())?)
    }
}

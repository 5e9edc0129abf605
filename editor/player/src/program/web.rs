//! The player in a web page.

use std::path::Path;
use std::sync::Arc;

use roguewright_engine::{Document, Game, Packages};
use roguewright_files::export::GAME_FILE;
use roguewright_files::{Art, Files};

use crate::browser;

/// eframe keeps the rest of a game's keys from the browser: letters, digits, arrows, Space, Tab and Backspace.
fn is_own_key(modifiers: egui::Modifiers, key: egui::Key) -> bool {
    !modifiers.command && !modifiers.alt && matches!(key, egui::Key::Enter | egui::Key::Escape)
}

/// The files in the zip that the page names, if it names one.
async fn bundle() -> Result<Files, String> {
    let Some(fetch) = browser::fetch_link("bundle") else { return Ok(Files::new()) };
    roguewright_files::unzip_all(&fetch.await?).map_err(|cause| format!("The game's files are damaged: {cause}."))
}

pub fn main() {
    browser::run(is_own_key, async {
        let mut files = bundle().await?;
        let bytes = match files.remove(GAME_FILE) {
            Some(bytes) => bytes,
            None => browser::fetch(GAME_FILE).await?.into(),
        };
        let packages = Packages::standard();
        let document = Document::parse(&String::from_utf8_lossy(&bytes)).map_err(|error| error.to_string())?;
        let icons = Art::icons_named_by(&document, &packages);
        let paths = Art::named_by(&document, &packages)
            .into_iter()
            .chain(icons.iter().map(String::as_str))
            .chain(roguewright_files::fonts::needed_by(&document));
        let fetches: Vec<_> =
            paths.filter(|path| !files.contains_key(*path)).map(|it| (it, browser::fetch(it))).collect();
        let game = Game::compile(&document, &packages).map_err(|error| error.to_string())?;
        for (path, fetch) in fetches {
            files.extend(fetch.await.ok().map(|bytes| (path.into(), Arc::from(bytes))));
        }
        Ok(super::app(game, Art::holding(files), ["roguewright-games", ""].map(Path::new), None, None))
    });
}

//! Opens the studio, in a window or in a web page.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use std::path::PathBuf;

use eframe::AppCreator;
use roguewright_files::disk;
use roguewright_studio::{FileDialogs, Studio};

const RECENT_KEY: &str = "recent files";
const EXPORTS_KEY: &str = "exports";

struct Window(Studio);

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        // In a browser, no file is there any more at the next start.
        if disk::LASTS {
            eframe::set_value(storage, RECENT_KEY, &self.0.recent);
            eframe::set_value(storage, EXPORTS_KEY, &self.0.exporting.plans);
        }
    }
}

fn app(game: Option<PathBuf>, drafts: Option<PathBuf>) -> AppCreator<'static> {
    Box::new(move |context| {
        roguewright_player::theme::install(&context.egui_ctx);
        roguewright_player::sound::switch_on();
        let mut studio = Studio::new(roguewright_engine::Packages::standard(), FileDialogs::Native, &context.egui_ctx);
        studio.recent = context.storage.and_then(|it| eframe::get_value(it, RECENT_KEY)).unwrap_or_default();
        studio.exporting.plans = context.storage.and_then(|it| eframe::get_value(it, EXPORTS_KEY)).unwrap_or_default();
        game.iter().for_each(|path| studio.open(path));
        drafts.iter().for_each(|folder| studio.keep_drafts_in(folder));
        Ok(Box::new(Window(studio)))
    })
}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    use clap::Parser;

    const APP_ID: &str = "roguewright";

    /// Build a roguelike without code, and play it at once.
    #[derive(Parser)]
    #[command(name = "roguewright-studio", version)]
    struct Arguments {
        /// A game to open
        game: Option<PathBuf>,
    }

    let app = app(Arguments::parse().game, eframe::storage_dir(APP_ID).map(|folder| folder.join("drafts")));
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([800.0, 480.0]);
    let Err(error) = eframe::run_native("Roguewright", eframe::NativeOptions { viewport, ..Default::default() }, app)
    else {
        return std::process::ExitCode::SUCCESS;
    };
    eprintln!("error: cannot open a window: {error}");
    std::process::ExitCode::FAILURE
}

#[cfg(target_arch = "wasm32")]
fn main() {
    roguewright_player::browser::run(async { Ok(app(None, Some("roguewright-drafts".into()))) });
}

//! Opens the studio's window.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use roguewright_studio::{FileDialogs, Studio};

/// Build a roguelike without code, and play it at once.
#[derive(Parser)]
#[command(name = "roguewright-studio", version)]
struct Arguments {
    /// A game to open
    game: Option<PathBuf>,
}

const APP_ID: &str = "roguewright";
const RECENT_KEY: &str = "recent files";

struct Window(Studio);

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, RECENT_KEY, &self.0.recent);
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([800.0, 480.0]);
    let start = |context: &eframe::CreationContext<'_>| {
        roguewright_player::theme::install(&context.egui_ctx);
        let mut studio = Studio::new(roguewright_engine::Packages::standard(), FileDialogs::Native, &context.egui_ctx);
        studio.recent = context.storage.and_then(|storage| eframe::get_value(storage, RECENT_KEY)).unwrap_or_default();
        arguments.game.iter().for_each(|path| studio.open(path));
        eframe::storage_dir(APP_ID).iter().for_each(|folder| studio.keep_drafts_in(&folder.join("drafts")));
        Ok(Box::new(Window(studio)) as Box<dyn eframe::App>)
    };
    match eframe::run_native("Roguewright", eframe::NativeOptions { viewport, ..Default::default() }, Box::new(start)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: cannot open a window: {error}");
            ExitCode::FAILURE
        }
    }
}

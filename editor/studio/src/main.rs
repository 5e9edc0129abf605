//! Opens the studio, in a window or in a web page.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use eframe::AppCreator;
use roguewright_engine::Packages;
use roguewright_files::disk;
use roguewright_studio::{FileDialogs, Studio};

const RECENT_KEY: &str = "recent files";
const EXPORTS_KEY: &str = "exports";

struct Window(Studio);

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
        roguewright_player::quitting::ask_before_quitting(ui.ctx(), self.0.has_work_to_lose());
    }

    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.0.tend_hidden_window(ctx);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        // In a browser, no file is there any more at the next start.
        if disk::LASTS {
            eframe::set_value(storage, RECENT_KEY, &self.0.recent_files());
            eframe::set_value(storage, EXPORTS_KEY, self.0.export_plans());
        }
    }
}

fn app(prepare: impl FnOnce(&mut Studio) + 'static) -> AppCreator<'static> {
    Box::new(move |context| {
        roguewright_ui::theme::install(&context.egui_ctx);
        roguewright_player::sound::switch_on();
        roguewright_player::solid::switch_on();
        roguewright_player::gamepad::switch_on(&context.egui_ctx);
        let mut studio = Studio::new(Packages::standard(), FileDialogs::Native, &context.egui_ctx);
        let recent = context.storage.and_then(|it| eframe::get_value(it, RECENT_KEY)).unwrap_or_default();
        let plans = context.storage.and_then(|it| eframe::get_value(it, EXPORTS_KEY)).unwrap_or_default();
        studio.restore(recent, plans);
        prepare(&mut studio);
        Ok(Box::new(Window(studio)))
    })
}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    use std::path::PathBuf;

    use clap::Parser;
    use roguewright_player::failure;

    const APP_ID: &str = "roguewright";

    /// Build a roguelike without code, and play it at once.
    #[derive(Parser)]
    #[command(name = "roguewright-studio", version)]
    struct Arguments {
        /// A game to open
        game: Option<PathBuf>,
    }

    if roguewright_player::program::is_exported() {
        return roguewright_player::program::main();
    }
    failure::explained("Roguewright", || {
        let Arguments { game } = Arguments::try_parse()?;
        let app = app(move |studio| {
            if let Some(game) = game {
                studio.open(&game);
            }
            if let Some(folder) = eframe::storage_dir(APP_ID) {
                studio.keep_drafts_in(&folder.join("drafts"));
            }
        });
        let viewport = egui::ViewportBuilder::default()
            .with_app_id(APP_ID)
            .with_inner_size([1440.0, 900.0])
            .with_min_inner_size([800.0, 480.0]);
        let options = eframe::NativeOptions { viewport, ..Default::default() };
        eframe::run_native("Roguewright", options, app).map_err(failure::no_window)
    })
}

#[cfg(target_arch = "wasm32")]
fn main() {
    roguewright_player::browser::run(roguewright_studio::is_kept_from_browser, async {
        let home = std::path::Path::new("roguewright-drafts");
        let left = roguewright_files::LeftDraft::all_in(home, &Packages::standard()).await;
        Ok(app(|studio| studio.keep_drafts(home, left)))
    });
}

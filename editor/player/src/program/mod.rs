//! The player as a whole program, in a window or in a web page. An export runs it, and so does a studio that has been
//! exported in place of a player.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{is_exported, main};
#[cfg(target_arch = "wasm32")]
pub use web::main;

use std::path::{Path, PathBuf};

use eframe::AppCreator;
use roguewright_engine::Game;
use roguewright_files::Art;
use roguewright_ui::theme;

use crate::app::{Player, Storage};
use crate::{quitting, sound};

struct Window(Player);

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
        quitting::ask_before_quitting(ui.ctx(), self.0.has_unsaved_progress());
        #[cfg(target_arch = "wasm32")]
        {
            use crate::browser;
            browser::ask_before_leaving(self.0.has_unsaved_progress());
            if let Some(Err(cause)) = browser::download_written_files() {
                browser::set_status(&cause);
            }
        }
    }

    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.0.guard_hidden_window(ctx);
    }

    /// eframe calls this from time to time, as the window closes, and as a page is left.
    fn save(&mut self, _: &mut dyn eframe::Storage) {
        self.0.save_run();
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

/// `games` is the folder of all games' saves. `copies` is the folder for recordings that the player exports.
/// `packs` is the one in which content packs are looked for.
fn app(
    game: Game,
    art: Art,
    [games, copies]: [&Path; 2],
    map_rule: Option<String>,
    packs: Option<PathBuf>,
) -> AppCreator<'static> {
    let storage = Storage::in_locales(&game, games, copies, sys_locale::get_locales().collect());
    Box::new(move |context| {
        theme::install(&context.egui_ctx);
        sound::switch_on();
        crate::gamepad::switch_on(&context.egui_ctx);
        crate::solid::switch_on();
        let mut player = Player::new(game, art, storage, map_rule, &context.egui_ctx);
        packs.iter().for_each(|folder| player.find_packs_in(folder, &context.egui_ctx));
        Ok(Box::new(Window(player)))
    })
}

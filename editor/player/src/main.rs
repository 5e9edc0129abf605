//! Plays one game, in a window or in a web page.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use std::path::Path;

use eframe::AppCreator;
use roguewright_engine::Game;
use roguewright_files::Art;
use roguewright_player::{Player, Storage, quitting, sound};
use roguewright_ui::theme;

struct Window(Player);

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
        quitting::ask_before_quitting(ui.ctx(), self.0.has_unsaved_progress());
        #[cfg(target_arch = "wasm32")]
        {
            use roguewright_player::browser;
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
fn app(game: Game, art: Art, [games, copies]: [&Path; 2], map_rule: Option<String>) -> AppCreator<'static> {
    let storage = Storage::in_locales(&game, games, copies, sys_locale::get_locales().collect());
    Box::new(move |context| {
        theme::install(&context.egui_ctx);
        sound::switch_on();
        roguewright_player::solid::switch_on();
        Ok(Box::new(Window(Player::new(game, art, storage, map_rule, &context.egui_ctx))))
    })
}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    roguewright_player::failure::explained("Roguewright player", desktop::play)
}

#[cfg(not(target_arch = "wasm32"))]
mod desktop {
    use std::path::{Path, PathBuf};
    use std::sync::Arc;

    use anyhow::{Context, Result, anyhow, ensure};
    use clap::Parser;
    use roguewright_engine::{Game, Packages, Run, Setup};
    use roguewright_files::export::GAME_FILE;
    use roguewright_files::icons::IconSet;
    use roguewright_files::{Art, picture};

    /// The most pixels along a side of the window's icon.
    const ICON_SIDE: u32 = 256;

    /// Plays a game made with Roguewright.
    #[derive(Parser)]
    #[command(name = "roguewright-player", version)]
    struct Arguments {
        /// A game.json or .rogue.json file [default: the game.json beside this program]
        game: Option<PathBuf>,
        /// Play one map of this rule in place of the whole run
        #[arg(long, value_name = "ID")]
        map_rule: Option<String>,
        /// Where games keep their saves, profiles and recordings [default: among your application data]
        #[arg(long, value_name = "FOLDER")]
        data: Option<PathBuf>,
    }

    fn game_beside_program() -> Result<PathBuf> {
        let file = std::env::current_exe()?.with_file_name(GAME_FILE);
        // Windows starts a program that is in a zip without the files beside it.
        let advice =
            "Keep this program with the files that it came with. If they are in a zip, unpack all of it first.";
        ensure!(file.exists(), "There is no game to play: {} is missing.\n{advice}", file.display());
        Ok(file)
    }

    /// A game that has not been exported has no icons beside it, and borrows those that came with the tools.
    fn art_of(game: &Game, file: &Path) -> Art {
        let icons = Art::icons_named_by(game.document(), &Packages::standard());
        let has_icons = |art: &Art| icons.iter().all(|path| art.read(path).is_ok());
        let art = Art::beside(file);
        if has_icons(&art) {
            return art;
        }
        let art = art.with_icons(&IconSet::installed());
        if !has_icons(&art) {
            eprintln!("Some icons are missing, and plain ones stand in for them. An export of the game has its icons.");
        }
        art
    }

    fn window_icon(game: &Game, art: &Art) -> Option<Arc<egui::IconData>> {
        let bytes = art.read(&game.theme().window_icon).ok()?;
        let icon =
            picture::decode(&bytes, [1, 1], ICON_SIDE, |[width, height]| ICON_SIDE as f32 / width.max(height)).ok()?;
        let straight = |pixel: &[u8]| {
            egui::Color32::from_rgba_premultiplied(pixel[0], pixel[1], pixel[2], pixel[3]).to_srgba_unmultiplied()
        };
        let [width, height] = icon.size;
        Some(Arc::new(egui::IconData { rgba: icon.pixels.chunks_exact(4).flat_map(straight).collect(), width, height }))
    }

    pub fn play() -> Result<()> {
        let Arguments { game, map_rule, data } = Arguments::try_parse()?;
        let file = game.map_or_else(game_beside_program, Ok)?;
        let game = Game::compile(&roguewright_files::open(&file)?.document, &Packages::standard())
            .map_err(|invalid| anyhow!("{} has errors, and cannot be played.\n{invalid}", file.display()))?;
        if let Some(rule) = &map_rule {
            Run::new(&game, &Setup::new(1).with_map_rule(rule))?;
        }
        let user = directories::UserDirs::new();
        let copies = user.as_ref().map(|user| user.download_dir().unwrap_or(user.home_dir()).to_owned());
        let games = data.or_else(|| Some(directories::BaseDirs::new()?.data_dir().join("roguewright-games")));
        let games = games.context("There is no home folder to keep saves in. Name one with --data.")?;
        let title = game.document().title().to_owned();
        let folders = [&*games, copies.as_deref().unwrap_or(&games)];
        let art = art_of(&game, &file);
        let icon = window_icon(&game, &art);
        let app = super::app(game, art, folders, map_rule);
        let viewport = egui::ViewportBuilder { icon, ..Default::default() }
            .with_app_id("roguewright-player")
            .with_inner_size([1280.0, 800.0])
            .with_min_inner_size([360.0, 320.0]);
        eframe::run_native(&title, eframe::NativeOptions { viewport, ..Default::default() }, app)
            .map_err(roguewright_player::failure::no_window)
    }
}

#[cfg(target_arch = "wasm32")]
fn main() {
    use roguewright_engine::{Document, Packages};
    use roguewright_player::browser;

    /// eframe keeps the rest of a game's keys from the browser: letters, digits, arrows, Space, Tab and Backspace.
    fn is_own_key(modifiers: egui::Modifiers, key: egui::Key) -> bool {
        !modifiers.command && !modifiers.alt && matches!(key, egui::Key::Enter | egui::Key::Escape)
    }

    browser::run(is_own_key, async {
        let bytes = browser::fetch(roguewright_files::export::GAME_FILE).await?;
        let packages = Packages::standard();
        let document = Document::parse(&String::from_utf8_lossy(&bytes)).map_err(|error| error.to_string())?;
        let icons = Art::icons_named_by(&document, &packages);
        let paths = Art::named_by(&document, &packages)
            .into_iter()
            .chain(icons.iter().map(String::as_str))
            .chain(roguewright_files::fonts::needed_by(&document));
        let fetches: Vec<_> = paths.map(|it| (it, browser::fetch(it))).collect();
        let game = Game::compile(&document, &packages).map_err(|error| error.to_string())?;
        browser::set_icon(&game.theme().window_icon);
        let mut files = Vec::new();
        for (path, fetch) in fetches {
            files.extend(fetch.await.ok().map(|bytes| (path.into(), bytes.into())));
        }
        Ok(app(game, Art::holding(files), ["roguewright-games", ""].map(Path::new), None))
    });
}

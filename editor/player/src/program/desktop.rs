//! The player on a desktop.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;
use roguewright_engine::{Game, Packages, Run, Setup};
use roguewright_files::export::{ICON_FILE, Players, exported_game};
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

pub fn main() -> std::process::ExitCode {
    crate::failure::explained("Roguewright player", play)
}

/// Whether the running program is a copy of the studio that an export has made, and so has only to play its game.
pub fn is_exported() -> bool {
    std::env::current_exe().is_ok_and(|program| !Players::is_studio(&program) && exported_game(&program).is_file())
}

fn game_beside_program() -> Result<PathBuf> {
    let file = exported_game(&std::env::current_exe()?);
    // Windows starts a program that is in a zip without the files beside it.
    let advice = "Keep this program with the files that it came with. If they are in a zip, unpack all of it first.";
    ensure!(file.exists(), "There is no game to play: {} is missing.\n{advice}", file.display());
    Ok(file)
}

fn window_icon(game: &Game, art: &Art) -> Option<Arc<egui::IconData>> {
    let bytes = art.read(ICON_FILE).or_else(|_| art.read(&game.theme().window_icon)).ok()?;
    let icon =
        picture::decode(&bytes, [1, 1], ICON_SIDE, |[width, height]| ICON_SIDE as f32 / width.max(height)).ok()?;
    let straight = |pixel: &[u8]| {
        egui::Color32::from_rgba_premultiplied(pixel[0], pixel[1], pixel[2], pixel[3]).to_srgba_unmultiplied()
    };
    let [width, height] = icon.size;
    Some(Arc::new(egui::IconData { rgba: icon.pixels.chunks_exact(4).flat_map(straight).collect(), width, height }))
}

fn play() -> Result<()> {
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
    // A game that has not been exported has neither icons nor the fonts of scripts beside it.
    let art = Art::beside(&file).with_built_in();
    let icon = window_icon(&game, &art);
    let app = super::app(game, art, folders, map_rule, Some(std::path::absolute(&file)?.with_file_name("packs")));
    // A desktop finds a window's entry in its menu by this name.
    let name = std::env::current_exe()?.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let viewport = egui::ViewportBuilder { icon, ..Default::default() }
        .with_app_id(name)
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([360.0, 320.0]);
    let persistence_path = Some(games.join("window.ron"));
    eframe::run_native(&title, eframe::NativeOptions { viewport, persistence_path, ..Default::default() }, app)
        .map_err(crate::failure::no_window)
}

//! The release archive's packaging.

#[path = "../../../../tools/builder/src/packing.rs"]
mod packing;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::path::Path;

use packing::{PROGRAMS, pack};
use roguewright_files::export::{Platform, Players};

/// Files that hold their own paths stand in for what is built.
#[test]
fn an_unpacked_archive_finds_a_player_for_every_platform_and_for_the_web() {
    let folder = tempfile::tempdir().unwrap();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    let target = folder.path().join("target");
    let programs = PROGRAMS.map(|name| format!("release/{name}{EXE_SUFFIX}"));
    let library = format!("release/{DLL_PREFIX}roguewright_ffi{DLL_SUFFIX}");
    let others = "players/windows/roguewright-player.exe players/macos/roguewright-player \
        players/linux/roguewright-player players/web/player.js players/web/player_bg.wasm \
        web-studio/index.html web-engine/roguewright_ffi.wasm";
    for name in programs.iter().chain([&library]).map(String::as_str).chain(others.split(' ')) {
        fs::create_dir_all(target.join(name).parent().unwrap()).unwrap();
        fs::write(target.join(name), name).unwrap();
    }
    let file = pack(root, &target, "Licences").unwrap();
    zip::ZipArchive::new(File::open(&file).unwrap()).unwrap().extract(folder.path()).unwrap();

    let top = folder.path().join(file.file_stem().unwrap());
    let players = Players::around(&top.join("roguewright-studio"));
    assert_eq!(players.web().unwrap(), top.join("players/web"));
    for platform in Platform::ALL {
        let found = fs::read_to_string(players.desktop(platform).unwrap()).unwrap();
        let place = if platform.folder() == OS { "release".into() } else { format!("players/{}", platform.folder()) };
        assert!(found.starts_with(&format!("{place}/roguewright-player")), "{found}");
    }
}

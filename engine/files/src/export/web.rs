//! A game for a browser: as a folder for a server, or as one page that holds everything.
//!
//! Both have the same page, which starts the player. If the page has a link `bundle`, the player looks for each file in
//! that zip before it asks the server.

use std::io::{self, Write};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use quick_xml::escape::{escape, partial_escape};
use roguewright_engine::Document;
use roguewright_engine::internal::language::{Language, Message};
use serde_json::json;

use super::icon::{ICON_FILE, SMALL_ICON_FILE};
use super::players::{self, WEB_FILES};
use super::{Contents, Identity};
use crate::archive;
use crate::disk::Files;
use crate::error::FileError;

/// The zip in which a game with very many files has its art.
pub(super) const BUNDLE: &str = "art.zip";
/// itch.io takes a game of 1,000 files. The player, the page and the licences take some of those.
const MOST_LOOSE_FILES: usize = 980;

/// The page that starts a program. `head` goes into its head, and `start` is JavaScript that gives a promise.
fn page(game: &Document, head: &str, start: &str) -> String {
    // A designer's text goes in last, so that nothing in it is taken for a placeholder.
    let fill = |part: &str| {
        let parts = part.split("{words}").map(|part| part.replace("{head}", head).replace("{start}", start));
        parts.collect::<Vec<_>>().join(&page_words(game))
    };
    include_str!("page.html").split("{title}").map(fill).collect::<Vec<_>>().join(&partial_escape(game.title()))
}

/// What the page says before the player has started, or after it has stopped, in each of the game's languages.
fn page_words(game: &Document) -> String {
    let say =
        |language: Language<'_>, name: &str| escape(language.words(Message::new(format!("page-{name}")))).into_owned();
    let mut html = format!("<noscript>{}</noscript>\n", say(Language::of(game.root()), "needs-script"));
    for (code, _) in game.languages() {
        let language = Language::in_game(game.root(), &code);
        let words =
            ["loading", "unserved", "failed", "stopped"].map(|it| format!(" data-{it}=\"{}\"", say(language, it)));
        html += &format!("<template lang=\"{}\"{}></template>\n", escape(code.replace('_', "-")), words.concat());
    }
    html
}

fn data_url(kind: &str, bytes: &[u8]) -> String {
    format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes))
}

fn failure(player: &Path) -> impl Fn(io::Error) -> FileError {
    |cause| FileError::Read { path: player.into(), cause }
}

/// Adds the web player in the folder `player`, its page, and what lets a phone install the game and play it offline.
pub(super) fn add_player(contents: &mut Contents, player: &Path, game: &Identity<'_>) -> Result<(), FileError> {
    let mut head = format!(
        "<link rel=\"icon\" href=\"{SMALL_ICON_FILE}\">\n<link rel=\"apple-touch-icon\" href=\"{SMALL_ICON_FILE}\">\n\
         <link rel=\"manifest\" href=\"app.webmanifest\">\n"
    );
    if contents.files.len() > MOST_LOOSE_FILES {
        let stays = |name: &String| *name == contents.game_file || name == ICON_FILE || name.ends_with(".txt");
        let art: Files = contents.files.extract_if(.., |name, _| !stays(name)).collect();
        contents.files.insert(BUNDLE.into(), archive::zip_all(&art, &[]).map_err(failure(player))?.into());
        head += &format!("<link id=\"bundle\" href=\"{BUNDLE}\">\n");
    }
    let files = &mut contents.files;
    for name in WEB_FILES {
        files.insert(name.into(), players::read(&player.join(name))?);
    }
    let icon = |file: &str, sizes: &str| json!({ "src": file, "sizes": sizes, "type": "image/png" });
    let manifest = json!({
        "name": game.title, "start_url": "./", "display": "fullscreen",
        "background_color": "#15171c", "theme_color": "#15171c",
        "icons": [icon(SMALL_ICON_FILE, "192x192"), icon(ICON_FILE, "512x512")],
    });
    files.insert(SMALL_ICON_FILE.into(), game.icon.png(192).map_err(failure(player))?);
    files.insert("app.webmanifest".into(), format!("{manifest:#}\n").as_bytes().into());
    // A host that lets no page keep files refuses the worker, and the game then plays only online.
    let start = r#"import("./player.js").then((module) => module.default())
    .then(() => { try { navigator.serviceWorker.register("offline.js").catch(() => {}); } catch {} })"#;
    files.insert("index.html".into(), page(game.document, &head, start).as_bytes().into());
    let worker = offline_worker(files);
    files.insert("offline.js".into(), worker.as_bytes().into());
    Ok(())
}

/// The service worker. Its text changes with any of the files, which is how a browser learns that it has to renew them.
fn offline_worker(files: &Files) -> String {
    let mut hash = xxhash_rust::xxh3::Xxh3::new();
    files.values().for_each(|bytes| hash.update(bytes));
    let names: Vec<_> = files.keys().filter(|name| !name.ends_with(".txt")).collect();
    let script = include_str!("offline.js").replace("{version}", &format!("{:016x}", hash.digest()));
    script.replace("{files}", &json!(names).to_string())
}

/// One page with the player and all of a game's `files` in it, which plays straight from a disk.
pub(super) fn single_page(files: &Files, player: &Path, game: &Identity<'_>) -> Result<String, FileError> {
    let [script, module] = WEB_FILES.map(|name| players::read(&player.join(name)));
    let (script, module) = (script?, module?);
    let packed = || {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(&module)?;
        let links = [
            ("rel=\"icon\"", data_url("image/png", &game.icon.png(64)?)),
            ("id=\"script\"", data_url("text/javascript", &script)),
            ("id=\"module\"", data_url("application/gzip", &gzip.finish()?)),
            ("id=\"bundle\"", data_url("application/zip", &archive::zip_all(files, &[])?)),
        ];
        Ok(links.map(|(role, url)| format!("<link {role} href=\"{url}\">\n")).concat())
    };
    let start = r#"(async (url) => {
    const module = (await fetch(url("module"))).body.pipeThrough(new DecompressionStream("gzip"));
    const player = await import(url("script"));
    await player.default({ module_or_path: await new Response(module).arrayBuffer() });
  })((id) => document.getElementById(id).getAttribute("href"))"#;
    // The licences have to go wherever the page goes, in a form that can be read.
    let licences = files.iter().filter(|(name, _)| name.ends_with(".txt"));
    let licences: String =
        licences.map(|(name, text)| format!("{name}\n\n{}\n", String::from_utf8_lossy(text))).collect();
    let page = page(game.document, &packed().map_err(failure(player))?, start);
    Ok(format!("{page}<!--\n{}-->\n", licences.replace("-->", "->").replace("--!>", "->").replace("<!--", "<-")))
}

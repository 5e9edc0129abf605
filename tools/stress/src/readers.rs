//! One function for each reader of users' files. Each takes any bytes, and uses what comes of them.

use roguewright_engine::internal::analysis::{Site, formula};
use roguewright_engine::internal::document::{Json, Path, checksum, parse};
use roguewright_engine::{Document, Game, Recording, Run};
use roguewright_ffi::Host;
use roguewright_files::pack::Pack;
use roguewright_files::table::{Choices, Side, Spreadsheet, TableImport};
use roguewright_files::{Encoding, Import, translation, versions};
use roguewright_lab::{Bot, RandomBot};
use serde_json::Value;

use crate::seeds::{GAMES, TABLES};
use crate::soak::{self, PACKAGES};

pub fn document(bytes: &[u8]) {
    if let Ok(document) = Document::parse(&String::from_utf8_lossy(bytes)) {
        soak::exercise(&document, 1);
    }
}

/// What is read prints as a formula that reads the same.
pub fn formula(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let root = Site::root(GAMES[0].document(), &PACKAGES);
    for place in ["/cards/slash/program/0/amount", "/cards/slash/program/0/target", "/cards/slash/requires"] {
        let site = root.at(&Path::parse(place)).unwrap();
        formula::complete(&text, &site);
        let read = formula::parse(&text, &site).ok().map(|node| site.with_value(node));
        if let Some(read) = read.filter(|read| read.problems().is_empty()) {
            let printed = formula::print(&read);
            let again = formula::parse(&printed, &site).map(|node| formula::print(&site.with_value(node)));
            assert_eq!(again.as_ref(), Ok(&printed), "{text}");
        }
    }
}

/// Anyone can compute a checksum, so it is put right. Returns the file's game too.
fn resealed(bytes: &[u8]) -> Option<(&'static Game, String)> {
    fn reseal(file: &Json) -> Option<Json> {
        let content = file.get("content")?.clone();
        let content = content.get("save").and_then(reseal).map_or(content.clone(), |save| content.with("save", save));
        Some(file.clone().with("checksum", checksum(&content)).with("content", content))
    }
    let file = parse(&String::from_utf8_lossy(bytes)).ok()?;
    let game =
        GAMES.iter().find(|game| file.get("game").and_then(|it| it.text("id")).unwrap_or_default() == game.id())?;
    Some((game, reseal(&file)?.to_string()))
}

/// A forged run need not be one that play could reach, so it only has to go on without a panic.
fn go_on(mut run: Run) {
    let mut bot = RandomBot::new(1);
    let mut inputs = Vec::new();
    for played in 0..40 {
        if played % 20 == 0 {
            drop((run.view(), run.arena(), run.save()));
        }
        run.inputs(&mut inputs);
        if !inputs.is_empty() {
            run.apply_observed(bot.choose(&run, &inputs), &mut Vec::new()).unwrap();
        }
    }
}

pub fn save(bytes: &[u8]) {
    if let Some((game, text)) = resealed(bytes)
        && let Ok(loaded) = Run::load(game, &text)
    {
        go_on(loaded.run);
    }
}

pub fn recording(bytes: &[u8]) {
    let Some((game, Ok(recording))) = resealed(bytes).map(|(game, text)| (game, Recording::load(game, &text))) else {
        return;
    };
    assert_eq!(Recording::load(game, &recording.save(game)).unwrap().end(), recording.end());
    if let Ok(run) = recording.replay(game) {
        go_on(run);
    }
}

/// An import that is accepted fits the game, which can then be saved and opened.
pub fn table(bytes: &[u8]) {
    let Ok(file) = Spreadsheet::read(bytes, Encoding::UTF_8) else { return };
    let choices = Choices { conflicts: Some(Side::Sheet), ..Choices::default() };
    for section in TABLES {
        let mut game = GAMES[0].document().clone();
        if let Ok(import) = TableImport::of(&file, (&game, &PACKAGES), (Some(section), None), &choices, |_, _| true) {
            game.apply(import.patches().unwrap().to_vec()).unwrap();
            assert_eq!(Document::parse(&game.to_text()).unwrap(), game);
        }
    }
}

pub fn xml(bytes: &[u8]) {
    let file = (String::new(), Ok(bytes.to_vec()));
    let mut game = GAMES[2].document().clone();
    let Ok(import) = Import::parse([file].into_iter(), &game, Encoding::UTF_8) else { return };
    for (place, value) in import.entries.into_iter().flat_map(|entry| entry.values) {
        game.apply(Site::root(&game, &PACKAGES).assign(&place, Some(value))).unwrap();
    }
    assert_eq!(Document::parse(&game.to_text()).unwrap(), game);
}

/// A pack is refused, or gives a game that plays soundly.
pub fn pack(bytes: &[u8]) {
    if let Ok(pack) = Pack::parse(&String::from_utf8_lossy(bytes)) {
        let applied = roguewright_files::pack::apply(&GAMES[0], &[&pack, &pack], &PACKAGES);
        if applied.refused.is_empty() {
            soak::exercise(applied.game.document(), 1);
        }
    }
}

/// The bytes are a list of two games, which have both grown from the first of [`GAMES`]. Whatever they are, their join
/// can be saved, put in words and settled.
pub fn merge(bytes: &[u8]) {
    let Ok(list) = parse(&String::from_utf8_lossy(bytes)) else { return };
    let sides: Vec<_> = list.items().iter().filter_map(|side| Document::parse(&side.to_string()).ok()).collect();
    let [ours, theirs] = &sides[..] else { return };
    let (joined, conflicts) = versions::join(GAMES[0].document(), ours, theirs);
    drop((joined.check(&PACKAGES), versions::changes(ours, &joined, &PACKAGES)));
    for takes_theirs in [false, true] {
        let settled = versions::settle(&joined, &vec![Some(takes_theirs); conflicts.len()]);
        assert_eq!(Document::parse(&settled.to_text()).unwrap(), settled);
    }
}

/// A translation that is accepted can be played in.
pub fn translation(bytes: &[u8]) {
    let (mut game, file) = (GAMES[0].document().clone(), (std::path::Path::new("de.po"), bytes));
    if let Ok(import) = translation::Import::read(file, Encoding::UTF_8, (&game, &PACKAGES), Some("de")) {
        game.apply(import.patch).unwrap();
        if let Ok(compiled) = Game::compile(&game, &PACKAGES) {
            drop(compiled.in_language("de").lobby(None));
        }
    }
}

/// The bytes are a list of requests, or else one. A request that fails leaves the run as it was.
pub fn protocol(bytes: &[u8]) {
    let listed =
        serde_json::from_slice::<Vec<Value>>(bytes).map(|all| all.iter().map(|it| it.to_string().into()).collect());
    let requests: Vec<Vec<u8>> = listed.unwrap_or_else(|_| vec![bytes.into()]);
    for game in &GAMES[..2] {
        let mut host = Host::new(PACKAGES.clone(), Some(game.clone()));
        for request in requests.iter().take(12) {
            let before = host.call(HASH);
            let response = host.call(request);
            let is_failure = |code: &str| response.contains(&format!(r#","error":{{"code":"{code}"#));
            assert!(!is_failure("internal") && (!is_failure("") || host.call(HASH) == before), "{response}");
        }
    }
}

const HASH: &[u8] = br#"{"method": "hash"}"#;

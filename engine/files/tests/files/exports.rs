//! Exports: what they hold, and what they leave alone.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use roguewright_engine::{Document, Packages};
use roguewright_files::export::{Export, Form, Platform, Players};
use roguewright_files::{Art, FileError, SAMPLES, TEMPLATES, icons};
use tempfile::TempDir;

/// A folder with a saved game, and stand-ins for the players.
struct Desk(TempDir);

/// The headers of a 64-bit program with one section, which is empty.
fn empty_windows_program() -> Vec<u8> {
    let mut program = vec![0; 0x600];
    let words: [(usize, u32); 15] = [
        (0, 0x5a4d), // MZ
        (0x3c, 0x40),
        (0x40, 0x4550),    // PE
        (0x44, 0x1_8664),  // one section, for x86-64
        (0x54, 0x22_00f0), // the size of the optional header
        (0x58, 0x20b),
        (0x78, 0x1000), // the alignments
        (0x7c, 0x200),
        (0x90, 0x2000), // the sizes of the image and of the headers
        (0x94, 0x400),
        (0xc4, 16),     // data directories
        (0x150, 0x200), // the section's size and place, in memory and in the file
        (0x154, 0x1000),
        (0x158, 0x200),
        (0x15c, 0x400),
    ];
    words.into_iter().for_each(|(at, word)| program[at..at + 4].copy_from_slice(&word.to_le_bytes()));
    program
}

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        let wall = SAMPLES[1].art().read("art/crawler/wall.png").unwrap();
        for (name, bytes) in [
            ("project/art/a.png", &wall[..]),
            ("project/art/b.png", &wall),
            ("players/windows.exe", &empty_windows_program()),
            ("players/macos/roguewright-player", b"\xcf\xfa\xed\xfe a program"),
            ("players/linux/roguewright-player", b"\x7fELF a program"),
            ("players/web/player.js", b"// a script"),
            ("players/web/player_bg.wasm", b"\0asm"),
        ] {
            desk.put(name, bytes);
        }
        desk
    }

    fn at(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.at(name).parent().unwrap()).unwrap();
        fs::write(self.at(name), bytes).unwrap();
    }

    fn web(&self) -> Form {
        Form::Web(Players(vec![self.at("players")]).web().unwrap())
    }

    fn export(&self, [title, image]: [&str; 2], form: &Form, out: &str, overwrites: bool) -> Result<(), FileError> {
        let text = TEMPLATES[0].text.replace("\"Blank\"", &format!("{title:?}"));
        let text = text.replace(r#""icon": "rat""#, &format!("\"image\": {image:?}"));
        self.put("project/game.rogue.json", &text);
        let (source, document) = (self.at("project/game.rogue.json"), Document::parse(&text).unwrap());
        Export::new(&document, &Packages::standard(), &Art::beside(&source), form, &self.at(out))?
            .write(Some(&source), overwrites)
    }

    fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let (mut files, mut open) = (BTreeMap::new(), vec![self.at(folder)]);
        while let Some(path) = open.pop() {
            match path.read_dir() {
                Ok(entries) => open.extend(entries.map(|entry| entry.unwrap().path())),
                Err(_) => {
                    let name = path.strip_prefix(self.at(folder)).unwrap().to_string_lossy().replace('\\', "/");
                    files.extend(fs::read(&path).ok().map(|bytes| (name, bytes)));
                }
            }
        }
        files
    }
}

const GAME: [&str; 2] = ["My game", "art/a.png"];

#[test]
fn every_sample_has_its_art_and_an_export_takes_it_along() {
    for sample in SAMPLES.into_iter().chain(TEMPLATES) {
        let (desk, document, packages) = (Desk::new(), sample.document().unwrap(), Packages::standard());
        let out = desk.at("my game é/game.json");
        Export::new(&document, &packages, &sample.art(), &Form::Json, &out).unwrap().write(None, false).unwrap();
        assert_eq!(Art::beside(&out).problems(&document, &packages), [], "{}", sample.id);
        // This goes by the game's text, so that it also finds a field which the search for art passes over.
        let mut paths = sample.text.split('"').filter(|text| text.starts_with("art/"));
        assert_eq!(paths.find(|path| !out.with_file_name(path).is_file()), None, "{}", sample.id);
    }
}

#[test]
fn each_form_has_its_files_and_the_same_bytes_every_time() {
    let desk = Desk::new();
    let desktop = Form::Desktop(desk.at("players/windows.exe"));
    for (form, file, names) in [
        (Form::Json, "game.json", "art/a.png game.json"),
        (desktop, "", "art/a.png game.json my_game.exe my_game.zip player-licences.txt third-party-licences.txt"),
        (Form::Page(desk.at("players/web")), "game.html", "game.html"),
        (
            desk.web(),
            "",
            "app.webmanifest art/a.png game.json index.html my_game.zip offline.js player-licences.txt player.js \
             player_bg.wasm third-party-licences.txt",
        ),
    ] {
        let [first, again, other] = ["one", "one", "two"].map(|folder| {
            desk.export(GAME, &form, &format!("{folder}/{file}"), false).unwrap();
            desk.files(folder)
        });
        let others = first.keys().skip(1).filter(|name| !name.starts_with("game-icons/"));
        assert_eq!(others.cloned().collect::<Vec<_>>().join(" "), names);
        assert!(first == again && first == other, "{form:?}");
        ["one", "two"].into_iter().for_each(|folder| fs::remove_dir_all(desk.at(folder)).unwrap());
    }
}

#[test]
fn the_zip_holds_the_folder_with_its_page_at_the_top_and_a_title_stays_text() {
    let desk = Desk::new();
    desk.export(["\"A\" & </title></script><script>x{module}", GAME[1]], &desk.web(), "out", false).unwrap();
    let mut files = desk.files("out");
    let page = String::from_utf8(files["index.html"].clone()).unwrap();
    assert!(page.contains("<title>\"A\" &amp; &lt;/title&gt;&lt;/script&gt;&lt;script&gt;x{module}</title>"), "{page}");
    assert_eq!(page.matches("<script").count(), 1);

    let (_, zip) = files.extract_if(.., |name, _| name.ends_with(".zip")).next().unwrap();
    zip::ZipArchive::new(std::io::Cursor::new(zip)).unwrap().extract(desk.at("unzipped")).unwrap();
    files.remove(".roguewright-export");
    assert!(desk.files("unzipped") == files);
}

#[test]
fn the_studio_stands_in_for_a_player_that_has_not_been_built() {
    let (desk, ending) = (Desk::new(), std::env::consts::EXE_SUFFIX);
    let found = || Players(vec![desk.at("bin")]).desktop(Platform::default()).unwrap();
    for name in ["studio", "player"].map(|name| format!("bin/roguewright-{name}{ending}")) {
        desk.put(&name, "");
        assert_eq!(found(), desk.at(&name));
    }
}

#[test]
fn each_desktop_has_the_games_name_and_icon_and_its_program_can_be_run_from_the_zip() {
    let (desk, title) = (Desk::new(), "Tom's $(Bog) & Co");
    for (player, out) in
        [("windows.exe", "windows"), ("macos/roguewright-player", "macos"), ("linux/roguewright-player", "linux")]
    {
        desk.export([title, GAME[1]], &Form::Desktop(desk.at("players").join(player)), out, false).unwrap();
    }
    let exe = editpe::Image::parse_file(desk.at("windows/toms_bog_co.exe")).unwrap();
    let resources = exe.resource_directory().unwrap();
    assert_eq!(resources.get_version_info().unwrap().unwrap().strings[0].strings["FileDescription"], title);
    assert!(resources.get_main_icon().unwrap().is_some());
    // The program holds every icon and script's font, whether or not the game uses them.
    let licences = fs::read_to_string(desk.at("windows/player-licences.txt")).unwrap();
    assert!(["The Noto Project Authors", "CC BY 3.0"].iter().all(|words| licences.contains(words)));

    let (files, app) = (desk.files("macos"), format!("{title}.app/Contents"));
    let plist = String::from_utf8(files[&format!("{app}/Info.plist")].clone()).unwrap();
    assert!(roxmltree::Document::parse(&plist).unwrap().descendants().any(|node| node.text() == Some(title)));
    assert!(
        icns::IconFamily::read(&files[&format!("{app}/Resources/icon.icns")][..]).unwrap().available_icons().len() == 4
    );
    let program = format!("{app}/MacOS/toms_bog_co");
    assert!(
        roguewright_files::export::exported_game(&desk.at("macos").join(&program))
            .with_file_name("art/a.png")
            .is_file()
    );
    for (out, program) in [("macos", &*program), ("linux", "toms_bog_co")] {
        let mut zip = zip::ZipArchive::new(fs::File::open(desk.at(out).join("toms_bog_co.zip")).unwrap()).unwrap();
        assert_eq!(zip.by_name(program).unwrap().unix_mode().unwrap() & 0o777, 0o755);
    }
    if cfg!(unix) {
        let script = std::process::Command::new("sh")
            .arg(desk.at("linux/add-to-menu.sh"))
            .env("XDG_DATA_HOME", desk.at("home"))
            .output();
        let entry = fs::read_to_string(desk.at("home/applications/toms_bog_co.desktop")).unwrap();
        assert!(script.unwrap().status.success() && entry.contains(&format!("\nName={title}\n")), "{entry}");
    }
}

#[test]
fn a_web_game_with_very_many_files_keeps_within_a_thousand_and_keeps_its_lost_art() {
    let desk = Desk::new();
    let mut game: serde_json::Value = TEMPLATES[0].text.parse().unwrap();
    for number in 0..1000 {
        desk.put(
            &format!("project/art/{number}.svg"),
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>"#,
        );
        game["statuses"][format!("s{number}")] =
            serde_json::json!({ "look": { "image": format!("art/{number}.svg") } });
    }
    let document = Document::parse(&game.to_string()).unwrap();
    for _ in 0..2 {
        let art = Art::beside(&desk.at("project/game.rogue.json"));
        Export::new(&document, &Packages::standard(), &art, &desk.web(), &desk.at("out"))
            .unwrap()
            .write(None, false)
            .unwrap();
        let files = desk.files("out");
        assert!(files.len() < 20 && roguewright_files::unzip_all(&files["art.zip"]).unwrap().contains_key("art/7.svg"));
        fs::remove_file(desk.at("project/art/7.svg")).ok();
    }
}

#[test]
fn what_no_export_has_written_is_replaced_only_when_allowed_and_is_never_deleted() {
    let desk = Desk::new();
    desk.put("out/index.html", "my own page");
    desk.put("out/notes.txt", "mine");
    let before = desk.files("out");
    let foreign = |result| if let Err(FileError::Foreign { files, .. }) = result { files } else { vec![] };
    assert_eq!(foreign(desk.export(GAME, &desk.web(), "out", false)), ["index.html"]);
    assert!(desk.files("out") == before);
    desk.export(GAME, &desk.web(), "out", true).unwrap();

    // Its own files follow the game, unless someone has changed them.
    desk.put("out/my_game.zip", "changed by hand");
    desk.export(["Renamed", "art/b.png"], &desk.web(), "out", false).unwrap();
    let is_there = |name| desk.at("out").join(name).exists();
    assert_eq!(["art/a.png", "art/b.png", "my_game.zip", "notes.txt"].map(is_there), [false, true, true, true]);
    desk.put("out/game.json", "changed by hand");
    assert_eq!(foreign(desk.export(GAME, &Form::Json, "out/game.json", false)), ["game.json"]);
}

#[test]
fn a_player_has_the_licences_that_lie_beside_it_or_else_the_built_in_ones() {
    let desk = Desk::new();
    let exported = || {
        desk.export(GAME, &Form::Desktop(desk.at("players/windows.exe")), "out", false).unwrap();
        fs::read_to_string(desk.at("out/third-party-licences.txt")).unwrap()
    };
    let built_in = exported();
    assert!(["\negui v", "\nwindows-sys v", "\nobjc2 v", "Apache License"].iter().all(|it| built_in.contains(it)));
    desk.put("players/third-party-licences.txt", "Those of another release.");
    assert_eq!(exported(), "Those of another release.");
}

#[test]
fn art_that_is_missing_or_damaged_stays_as_it_was_exported_in_the_folder_and_in_the_zip() {
    let desk = Desk::new();
    desk.export(GAME, &desk.web(), "out", false).unwrap();
    let good = desk.files("out");
    desk.put("project/art/a.png", "no longer a picture");
    desk.export(GAME, &desk.web(), "out", false).unwrap();
    assert!(desk.files("out") == good);
    fs::remove_file(desk.at("project/art/a.png")).unwrap();
    desk.export(GAME, &desk.web(), "out", false).unwrap();
    assert!(desk.files("out") == good);
}

#[test]
fn art_whose_path_changes_only_its_case_is_there_once_under_the_new_spelling() {
    let other = SAMPLES[1].art().read("art/crawler/pit.png").unwrap();
    for (image, is_renamed, is_redrawn) in
        [("art/A.png", true, false), ("Art/a.png", true, false), ("Art/A.png", true, true), ("Art/A.png", false, false)]
    {
        let desk = Desk::new();
        desk.export(GAME, &desk.web(), "out", false).unwrap();
        let picture = if is_redrawn { other.to_vec() } else { fs::read(desk.at("project/art/a.png")).unwrap() };
        if is_renamed {
            fs::remove_dir_all(desk.at("project/art")).unwrap();
            desk.put(&format!("project/{image}"), &picture);
        }
        desk.export(["My game", image], &desk.web(), "out", false).unwrap();
        let pictures: Vec<_> =
            desk.files("out").into_iter().filter(|(name, _)| name.to_lowercase().starts_with("art/")).collect();
        assert!(pictures == [(image.into(), picture)], "{image}");
        // It is still the export's own, and goes once the game has no use for it.
        desk.export(["My game", ""], &desk.web(), "out", false).unwrap();
        assert!(!desk.at("out/art").exists() && !desk.at("out/Art").exists(), "{image}");
    }
}

/// A link stands in for a file system that takes two spellings for one folder.
#[cfg(unix)]
#[test]
fn art_is_not_deleted_by_its_old_spelling_where_both_lead_to_one_file() {
    let desk = Desk::new();
    desk.export(GAME, &desk.web(), "out", false).unwrap();
    for folder in ["project", "out"] {
        std::os::unix::fs::symlink("art", desk.at(folder).join("Art")).unwrap();
    }
    desk.export(["My game", "Art/a.png"], &desk.web(), "out", false).unwrap();
    assert_eq!(fs::read(desk.at("out/Art/a.png")).unwrap(), fs::read(desk.at("project/art/a.png")).unwrap());
}

#[test]
fn a_title_that_windows_keeps_for_a_device_names_no_file() {
    let desk = Desk::new();
    desk.export(["Aux", GAME[1]], &Form::Desktop(desk.at("players/windows.exe")), "out", false).unwrap();
    assert!(desk.at("out/aux_2.exe").exists());
}

#[test]
fn an_export_into_the_project_leaves_the_project_whole() {
    let desk = Desk::new();
    for image in ["art/a.png", "art/b.png"] {
        desk.export(["My game", image], &desk.web(), "project", false).unwrap();
    }
    assert!(desk.at("project/art/a.png").exists());
    let result = desk.export(GAME, &Form::Json, "project/./game.rogue.json", true);
    assert!(matches!(result, Err(FileError::OverGame { .. })), "{result:?}");
}

#[test]
fn a_ledger_cannot_have_anything_outside_its_folder_deleted() {
    let desk = Desk::new();
    desk.export(GAME, &desk.web(), "out", false).unwrap();
    let ledger = fs::read_to_string(desk.at("out/.roguewright-export")).unwrap();
    desk.put("out/.roguewright-export", ledger.replace(" art/a.png", " ../project/art/b.png"));
    desk.export(GAME, &desk.web(), "out", false).unwrap();
    assert!(desk.at("project/art/b.png").exists());
}

#[test]
fn art_outside_the_project_is_refused() {
    let desk = Desk::new();
    fs::copy(desk.at("project/art/a.png"), desk.at("secret.png")).unwrap();
    let mut cases = vec![("../secret.png", "bad_art")];
    #[cfg(unix)]
    for (link, target, image) in
        [("project/link.png", "../secret.png", "link.png"), ("project/up", "..", "up/secret.png")]
    {
        std::os::unix::fs::symlink(target, desk.at(link)).unwrap();
        cases.push((image, "art_outside"));
    }
    for (image, code) in cases {
        let result = desk.export(["My game", image], &Form::Json, "out/game.json", true);
        assert!(matches!(&result, Err(FileError::Invalid(it)) if it.errors[0].code == code), "{image}: {result:?}");
        assert!(!desk.at("out").exists());
    }
}

#[test]
fn a_player_that_is_missing_or_is_no_program_is_explained() {
    let (desk, nowhere) = (Desk::new(), Players(vec![Path::new("nowhere").into()]));
    assert!(nowhere.web().unwrap_err().to_string().ends_with("this builds it: cargo web-player"));
    for platform in Platform::ALL {
        let advice =
            if platform == Platform::default() { "this builds it: cargo player" } else { "It can only be built on" };
        assert!(nowhere.desktop(platform).unwrap_err().to_string().contains(advice));
    }
    desk.put("cut.exe", "MZ and no more");
    let error = desk.export(GAME, &Form::Desktop(desk.at("cut.exe")), "out", false).unwrap_err();
    assert!(error.to_string().contains("a damaged program for Windows"), "{error}");
    let error = desk.export(GAME, &Form::Desktop(desk.at("project/art/a.png")), "out", false).unwrap_err();
    assert!(error.to_string().contains("not a program"), "{error}");
}

#[test]
fn a_game_whose_export_could_not_be_opened_is_not_exported() {
    // A card's own wording is in its export twice: as it was typed, and as rules text.
    let wording = "x".repeat(roguewright_engine::internal::limits::DOCUMENT_BYTES / 2);
    let text = TEMPLATES[0].text.replace(r#""name": "Strike""#, &format!(r#""name": "Strike", "text": "{wording}""#));
    let refusal = Document::parse(&text).unwrap().export(&Packages::standard()).map(drop).unwrap_err();
    assert!(refusal.errors[0].code == "too_large" && refusal.errors[0].message.contains("export"));
}

#[test]
fn an_export_holds_the_game_icons_that_it_uses_and_their_credits() {
    let desk = Desk::new();
    let icons_after = |icon: &str, form: &Form, folder: &str| {
        let text = TEMPLATES[0].text.replace(r#""icon": "rat""#, &format!("\"icon\": {icon:?}"));
        let out = desk.at(&if *form == Form::Json { format!("{folder}/game.json") } else { folder.into() });
        let export = Export::new(&Document::parse(&text).unwrap(), &Packages::standard(), &Art::default(), form, &out);
        export.unwrap().write(None, false).unwrap();
        desk.files(&format!("{folder}/game-icons")).into_keys().collect::<Vec<_>>()
    };
    let desktop = Form::Desktop(desk.at("players/windows.exe"));
    for (form, folder) in [(Form::Json, "json"), (desktop, "desktop"), (desk.web(), "web")] {
        let (of_theme, mut with_bat) = (icons_after("rat", &form, folder), icons_after("game:bat", &form, folder));
        with_bat.retain(|icon| !of_theme.contains(icon));
        assert_eq!(with_bat, ["bat.svg"]);
        // An effect that the game does not name brings no icon.
        assert!(of_theme.len() < 60 && !of_theme.contains(&"thrown-knife.svg".into()));
        assert!(Art::beside(&desk.at(folder).join("game.json")).read("game-icons/bat.svg").is_ok());
    }
    let credits = fs::read_to_string(desk.at("web/game-icons/CREDITS.txt")).unwrap();
    let credits = credits.replace('\n', " ");
    assert!([icons::SOURCE, icons::ARTISTS, "CC BY 3.0"].iter().all(|words| credits.contains(words)));
    assert!(!icons_after("rat", &desk.web(), "web").contains(&"bat.svg".into()));
}

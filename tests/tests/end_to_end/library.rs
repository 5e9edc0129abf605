//! The page "Art and sound", cropping, and slicing sheets.

#[path = "../../../engine/files/tests/files/aseprite/writer.rs"]
mod aseprite;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers, Pos2, Role, Shape, Vec2, vec2};
use egui_kittest::kittest::Queryable;
use serde_json::json;
use tempfile::TempDir;

use crate::window::Window;

const SLIME: &[u8] = include_bytes!("../../../samples/art/crawler/slime.png");
const HERO: &[u8] = include_bytes!("../../../samples/art/crawler/hero.png");
const FONT: &[u8] = include_bytes!("../../../editor/ui/fonts/Cinzel-Bold.ttf");

/// A drawing that is four times as wide as high. Each `mark` makes another.
fn drawing(mark: usize) -> Vec<u8> {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="200"><circle r="{}"/></svg>"#, mark + 1)
        .into()
}

fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in files {
        let file = folder.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }
    folder
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|cause| cause.to_string())
    }
}

impl Window {
    fn drop_files(&mut self, files: &[PathBuf]) -> &mut Self {
        self.0.input_mut().dropped_files = files.iter().map(|file| Arc::new(Dropped(file.clone())) as _).collect();
        self.settle()
    }

    /// The blank game, saved among these files, with the library on show.
    fn among(files: &[(&str, &[u8])]) -> (Self, TempDir) {
        let (mut window, folder) = (Self::new(), folder_of(files));
        window.click("Blank").chord(Modifiers::COMMAND, Key::S).choose_file(&folder.path().join("game"));
        window.tab("Art and sound");
        (window, folder)
    }

    /// A place on a control, from 0 to 1.
    fn spot(&self, label: &str, share: Vec2) -> Pos2 {
        self.0.get_all_by_label(label).max_by_key(|it| it.rect().width() as u32).unwrap().rect().lerp_inside(share)
    }

    fn drag_between(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.pointer(from, Some(true)).pointer(to, None).pointer(to, Some(false));
        self.0.event(Event::PointerGone);
        self.settle()
    }

    fn textures_named(&self, start: &str) -> Vec<egui::TextureId> {
        let textures = self.0.ctx.tex_manager();
        textures.read().allocated().filter(|(_, it)| it.name.starts_with(start)).map(|(id, _)| *id).collect()
    }

    /// For each time that a picture has been drawn in the last frame, the part of its width that is shown, in percent.
    fn parts_drawn(&self, path: &str) -> Vec<[i32; 2]> {
        let textures = self.textures_named(path);
        let meshes = self.0.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Mesh(mesh) if textures.contains(&mesh.texture_id) => Some(mesh),
            _ => None,
        });
        let across = |mesh: &Arc<egui::Mesh>| {
            let shares = || mesh.vertices.iter().map(|vertex| (vertex.uv.x * 100.0).round() as i32);
            [shares().min().unwrap(), shares().max().unwrap()]
        };
        meshes.map(across).collect()
    }
}

#[test]
fn a_dropped_folder_is_matched_corrected_and_imported_as_one_step() {
    let folder = folder_of(&[
        ("Cinder Lash.svg", &drawing(0)),
        ("cards/card-ash-cut@2x.SVG", &drawing(1)),
        ("stoak.svg", &drawing(2)),
        ("scan 12.svg", &drawing(3)),
        ("unwanted.svg", &drawing(4)),
        ("Kindling.png", &SLIME[..60]),
        ("notes.txt", b"To do"),
        (".DS_Store", b""),
    ]);
    let mut window = Window::new();
    let before = window.click("Emberdeep").text();
    window.drop_files(&[folder.path().into()]);
    assert!(window.shows("Cinder Lash.svg: Cinder Lash · card") && window.shows("2 matched. 1 guessed. 2 kept"));
    assert!(window.shows("Kindling.png: it is damaged") && window.shows("notes.txt: it is no picture"));
    assert!(!window.shows("DS_Store") && window.text() == before);
    window.click_like("scan 12.svg:").write("wildfire").option("Wildfire").check("Import unwanted.svg");
    window.click_like("stoak.svg:").option("Nothing yet").click("Import 4 files");
    let images =
        ["cinder_lash", "ash_cut", "wildfire", "stoke"].map(|id| window.at(&format!("/cards/{id}/look/image")));
    assert_eq!(json!(images), json!(["art/cinder_lash.svg", "art/card_ash_cut_2x.svg", "art/scan_12.svg", null]));
    assert_eq!(window.tab("Unused").options(), ["stoak.svg"]);
    assert!(window.undo().text() == before && window.shows("Nothing is unused"));
    assert_eq!(window.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z).tab("Unused").options(), ["stoak.svg"]);
}

#[test]
fn files_and_folders_are_chosen_inside_the_window_and_saved_even_if_unused() {
    let from = folder_of(&[("rat.png", SLIME), ("spare.svg", &drawing(0)), ("more/Heading font.ttf", FONT)]);
    let (mut window, game) = Window::among(&[]);
    window.click("Import files…").choose_file(from.path()).click("rat.png").click("spare.svg").click("Import");
    window.click("Import 2 files").click("Import a folder…").choose_file(&from.path().join("more"));
    window.click("Import 1 file").chord(Modifiers::COMMAND, Key::S);
    assert_eq!(
        [window.at("/enemies/rat/look/frames"), window.at("/theme/heading_font")],
        [json!(4), json!("art/heading_font.ttf")]
    );
    assert_eq!(fs::read(game.path().join("art/spare.svg")).unwrap(), drawing(0));
}

#[test]
fn of_thousands_of_files_only_those_in_sight_are_decoded() {
    let (paths, picture): (Vec<_>, _) = ((0..2000).map(|number| format!("art/{number:04}.svg")).collect(), drawing(0));
    let (mut window, _game) = Window::among(&paths.iter().map(|path| (&**path, &picture[..])).collect::<Vec<_>>());
    assert!((10..80).contains(&window.textures_named("thumbnail").len()));
    window.option("0000.svg").key(Key::ArrowRight);
    assert!(window.shows("Preview of 0001.svg"));
    window.node("Search the art").focus();
    window.0.event(Event::Text("1999".into()));
    assert_eq!(window.settle().options(), ["1999.svg"]);
}

#[test]
fn a_file_or_an_icon_is_given_away_and_leads_to_its_uses() {
    let (mut window, _game) = Window::among(&[("art/ui/banner.svg", &drawing(0))]);
    window.tab("Unused").click("Give to…").write("logo").option("Logo");
    assert!(window.at("/theme/logo") == "art/ui/banner.svg" && window.shows("Nothing is unused"));
    window.tab("All icons").node("Search the art").focus();
    window.settle().write("rock gol").option("Rock golem").click("Give to…").write("rat").option("Rat");
    assert_eq!(window.at("/enemies/rat/look/icon"), "game:rock-golem");
    window.0.get_by_role_and_label(Role::Link, "Rat").click();
    assert!(window.settle().shows("Fight this enemy"));
}

#[test]
fn a_missing_file_is_replaced_by_one_that_is_found() {
    let (mut window, game) = Window::among(&[("art/vermin.png", SLIME)]);
    window.click("Give to…").write("rat").option("Rat").chord(Modifiers::COMMAND, Key::S);
    fs::rename(game.path().join("art/vermin.png"), game.path().join("art/vermin2.png")).unwrap();
    window.open(&game.path().join("game.rogue.json")).tab("Art and sound").tab("Missing");
    assert!(window.options() == ["vermin.png"] && window.shows("It is not in the game's folder"));
    window.click("Use vermin2.png");
    assert!(window.at("/enemies/rat/look/image") == "art/vermin2.png" && window.shows("Nothing is missing"));
    let elsewhere = folder_of(&[("found.png", HERO)]);
    window.undo().click("Find the file…").choose_file(&elsewhere.path().join("found.png"));
    assert!(window.at("/enemies/rat/look/image") == "art/found.png" && window.at("/enemies/rat/look/frames") == 4);
}

#[test]
fn a_crop_and_a_focus_point_decide_what_a_card_shows() {
    let (mut window, from) = (Window::new(), folder_of(&[("wide.svg", &drawing(0))]));
    window.click("Blank").tab("Cards").drop_files(&[from.path().join("wide.svg")]);
    let framing = |window: &Window| window.at("/cards/strike/look/framing");
    // The painter shows all of the picture, and the card a part.
    let on_card = |window: &Window| window.parts_drawn("art/wide.svg").into_iter().find(|it| *it != [0, 100]).unwrap();
    assert_eq!(on_card(&window).iter().sum::<i32>(), 100);
    window.click("Crop and focus");
    let [middle, left, edge, cut] = [0.5, 0.1, 0.0, 0.4].map(|x| window.spot("Focus point", vec2(x, 0.5)));
    window.drag_between(middle, left);
    assert_eq!((framing(&window), on_card(&window)[0]), (json!({ "focus_x": 10 }), 0));
    window.drag_between(edge, cut);
    assert_eq!((framing(&window), on_card(&window)[0]), (json!({ "left": 40, "focus_x": 40 }), 40));
    window.node("Bottom edge of the crop").focus();
    window.settle().key(Key::ArrowUp).chord(Modifiers::SHIFT, Key::ArrowUp);
    assert_eq!(framing(&window)["bottom"], 11);
    assert_eq!(framing(window.undo().undo()), json!({ "focus_x": 10 }));
    assert!(framing(window.click("Reset")).is_null() && window.shows("No problems"));
}

#[test]
fn a_sheet_is_sliced_into_clips_and_given_to_an_enemy() {
    let (mut window, _game) = Window::among(&[("art/rat.png", HERO)]);
    window.click("Slice into clips");
    assert_eq!([window.at("/animations/rat/columns"), window.at("/animations/rat/rows")], [4, 12]);
    window.click("New clip").option("attack");
    let [from, to] = [vec2(0.3, 0.5 / 12.0), vec2(0.1, 1.5 / 12.0)].map(|at| window.spot("Frames of the sheet", at));
    window.drag_between(from, to);
    assert_eq!(window.at("/animations/rat/clips/12"), json!({ "name": "attack", "first": 2, "frames": 4 }));
    window.node("Frames of the sheet").focus();
    window.settle().key(Key::ArrowRight).chord(Modifiers::SHIFT, Key::ArrowLeft);
    assert_eq!(window.at("/animations/rat/clips/12"), json!({ "name": "attack", "first": 3, "frames": 3 }));
    let shown: std::collections::BTreeSet<_> = (0..30)
        .flat_map(|_| {
            window.0.run_steps(1);
            window.parts_drawn("art/rat.png")
        })
        .collect();
    assert!(shown.into_iter().eq([[0, 25], [0, 100], [50, 75], [75, 100]]));
    window.0.get_all_by_role_and_label(Role::Button, "Rat").find(|it| it.rect().left() > 900.0).unwrap().click();
    assert_eq!(window.settle().at("/enemies/rat/look/animation"), "rat");
    assert_eq!(window.tab("Enemies").parts_drawn("art/rat.png"), [[0, 25]]);
}

#[test]
fn a_file_of_aseprite_becomes_an_animation_and_updates_it_later() {
    let (mut window, from) = (Window::new(), folder_of(&[("Rat.aseprite", &aseprite::fighter())]));
    let file = [from.path().join("Rat.aseprite")];
    assert!(window.click("Blank").drop_files(&file).shows("Makes an animation"));
    window.click("Import 1 file");
    let clips = json!([
        { "name": "idle", "first": 3, "frames": 2, "rate": 4, "durations": [100, 400] },
        { "name": "attack", "first": 1, "frames": 2, "rate": 8, "order": "there_and_back" },
    ]);
    assert_eq!(
        window.at("/animations/rat"),
        json!({ "name": "Rat", "image": "art/rat.png", "columns": 4, "clips": clips })
    );
    assert!(window.at("/enemies/rat/look/animation") == "rat" && window.shows("No problems"));
    fs::write(&file[0], aseprite::file(&[(100, Vec::new()), (100, Vec::new())])).unwrap();
    assert!(window.drop_files(&file).shows("Updates its animation"));
    assert_eq!(window.click("Import 1 file").at("/animations/rat/columns"), 2);
}

#[test]
fn a_sound_is_made_heard_and_put_into_a_field() {
    let (mut window, game) = Window::among(&[]);
    let mut speaker = roguewright_player::sound::divert();
    let mut is_heard = || (0..200_000).filter_map(|_| speaker.next()).filter(|sample| sample.abs() > 0.1).count() > 0;
    assert!(!is_heard());
    let laser = window.click("Make a sound").click("Laser").label_like("A sound of");
    assert!(is_heard());
    let [from, to] = [0.1, 0.9].map(|x| window.spot("Fade", vec2(x, 0.5)));
    assert_ne!(window.drag_between(from, to).label_like("A sound of"), laser);
    assert_eq!(window.click("Mutate").click("Step back").click("Step back").label_like("A sound of"), laser);
    window.click_like("For:").write("shot").option("Shot").click("Add to the game");
    assert!(window.at("/theme/sounds/shot") == "art/laser.wav" && window.shows("Preview of laser.wav"));
    assert!(window.chord(Modifiers::COMMAND, Key::S).shows("No problems"));
    assert!(fs::read(game.path().join("art/laser.wav")).unwrap().starts_with(b"RIFF"));
}

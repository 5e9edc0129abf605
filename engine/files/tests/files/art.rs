//! The formats of art, the size at which pictures are decoded, and the game icons.

use std::fs;
use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use roguewright_engine::{Document, Packages, Problem};
use roguewright_files::icons::{self, IconSet};
use roguewright_files::{Art, picture};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const HALVES: &str = r#"<rect width="32" height="32" fill="red"/><rect x="32" width="32" height="32" fill="blue"/>"#;

fn svg(body: &str) -> Vec<u8> {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="32">{body}</svg>"#).into()
}

/// A red square, and a blue one on its right.
fn halves(side: u32, format: ImageFormat) -> Vec<u8> {
    let image = RgbImage::from_fn(2 * side, side, |x, _| Rgb(if x < side { [255, 0, 0] } else { [0, 0, 255] }));
    let mut bytes = Vec::new();
    DynamicImage::from(image).write_to(&mut Cursor::new(&mut bytes), format).unwrap();
    bytes
}

fn pictures() -> [(&'static str, Vec<u8>); 5] {
    [
        ("png", halves(32, ImageFormat::Png)),
        ("jpg", halves(32, ImageFormat::Jpeg)),
        ("webp", halves(32, ImageFormat::WebP)),
        ("gif", halves(32, ImageFormat::Gif)),
        ("svg", svg(HALVES)),
    ]
}

fn problems(art: &Art, field: &str, value: &str) -> Vec<Problem> {
    let relics = format!(r#"{{ "a": {{ "look": {{ "{field}": "{value}" }} }} }}"#);
    let game = format!(r#"{{ "format": "roguewright", "version": 1, "title": "T", "relics": {relics} }}"#);
    art.problems(&Document::parse(&game).unwrap(), &Packages::standard())
}

#[test]
fn a_picture_of_each_format_is_imported_and_decoded() {
    let (folder, mut art) = (tempfile::tempdir().unwrap(), Art::default());
    for (ending, bytes) in pictures() {
        let file = folder.path().join(format!("A.{}", ending.to_uppercase()));
        fs::write(&file, bytes).unwrap();
        let new = art.read_new(&file).unwrap();
        let (path, size) = (art.add(&new).path, new.size);
        assert_eq!((&path, size), (&format!("art/a.{ending}"), Some([64, 32])));
        assert_eq!(problems(&art, "image", &path), []);
        let pixels = picture::decode(&art.read(&path).unwrap(), [1, 1], 2048, |_| 1.0).unwrap().pixels;
        assert!(pixels[0] > 240 && pixels[2] < 16 && pixels[63 * 4 + 2] > 240, "{ending}");
    }
}

#[test]
fn a_picture_that_is_cut_short_is_reported_until_it_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    let art = Art::beside(&folder.path().join("game.rogue.json"));
    for (ending, bytes) in pictures() {
        let path = format!("a.{ending}");
        fs::write(folder.path().join(&path), &bytes[..bytes.len() - 24]).unwrap();
        let found = problems(&art, "image", &path);
        assert!(matches!(&found[..], [only] if only.message.contains("damaged")), "{ending}: {found:?}");
        assert!(art.read_new(&folder.path().join(&path)).is_err());
        fs::write(folder.path().join(&path), bytes).unwrap();
        assert_eq!(problems(&art, "image", &path), []);
    }
}

#[test]
fn a_photo_is_turned_as_its_camera_has_noted() {
    let jpeg = halves(32, ImageFormat::Jpeg);
    let quarter_turn = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let photo = [&jpeg[..2], quarter_turn, &jpeg[2..]].concat();
    assert_eq!(picture::decode(&photo, [1, 1], 2048, |_| 1.0).unwrap().size, [32, 64]);
}

#[test]
fn frames_shrink_without_bleeding_and_only_drawings_grow() {
    let sheet = halves(101, ImageFormat::Png);
    let small = picture::decode(&sheet, [2, 1], 2048, |[width, _]| 7.0 / width).unwrap();
    assert_eq!(small.size, [14, 7]);
    assert_eq!(small.pixels, [[RED; 7], [BLUE; 7]].concat().concat().repeat(7));
    let size = |bytes: &[u8], most_side| picture::decode(bytes, [2, 1], most_side, |_| 3.0).unwrap().size;
    assert_eq!([size(&sheet, 2048), size(&sheet, 100)], [[202, 101], [100, 50]]);
    assert_eq!([size(&svg(HALVES), 2048), size(&svg(HALVES), 100)], [[192, 96], [100, 50]]);
}

#[test]
fn an_svg_that_needs_more_than_its_shapes_is_refused() {
    for (body, words) in [
        (r#"<image href="other.svg" width="64" height="32"/>"#.to_owned(), "another picture"),
        ("<text>Hello</text>".into(), "text to paths"),
        ("<g>".repeat(50_000), "nested deeper"),
    ] {
        let refusal = picture::decode(&svg(&body), [1, 1], 64, |_| 1.0).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn an_svg_reads_no_file_that_an_entity_hides() {
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other.svg");
    fs::write(&other, svg(HALVES)).unwrap();
    let entity =
        format!(r#"<!DOCTYPE svg [<!ENTITY e '<image href="{}" width="64" height="32"/>'>]>"#, other.display());
    let drawn = picture::decode(&[entity.into(), svg("&e;")].concat(), [1, 1], 64, |_| 1.0).unwrap();
    assert!(drawn.pixels.iter().all(|channel| *channel == 0));
}

#[test]
fn flac_and_adpcm_decode_and_a_bare_header_is_reported() {
    for (path, bytes) in [
        ("a.flac", &include_bytes!("sounds/tone.flac")[..]),
        ("a.wav", include_bytes!("sounds/ima_adpcm.wav")),
        ("a.wav", include_bytes!("sounds/ms_adpcm.wav")),
    ] {
        let found = |bytes: &[u8]| problems(&Art::holding([(path.into(), bytes.into())]), "sound", path);
        assert_eq!(found(bytes), []);
        assert!(matches!(&found(&bytes[..40])[..], [only] if only.message.contains("damaged")), "{path}");
    }
}

#[test]
fn every_game_icon_has_a_path_and_nothing_else_has() {
    let names = IconSet::built_in().names();
    assert_eq!(names.iter().filter_map(|name| icons::path_of(name)).count(), 4133);
    assert_eq!(["bat", "game:../bat", "game:Bat"].map(icons::path_of), [None, None, None]);
}

#[test]
fn a_game_that_has_not_been_exported_can_borrow_the_icons_and_the_fonts_of_scripts() {
    let folder = tempfile::tempdir().unwrap();
    let art = Art::beside(&folder.path().join("plain.rogue.json"));
    for path in roguewright_files::fonts::paths().into_iter().chain(["game-icons/bat.svg"]) {
        assert!(art.read(path).is_err());
        assert!(!art.clone().with_built_in().read(path).unwrap().is_empty());
    }
}

#[test]
fn an_unknown_game_icon_is_a_warning_with_the_nearest_name() {
    let found = |icon| problems(&Art::default(), "icon", icon);
    assert_eq!([found("game:rock-golem"), found("sword")], [[], []]);
    let [problem] = &found("game:rock-golum")[..] else { panic!("there should be one problem") };
    assert_eq!((problem.code, problem.is_error()), ("unknown_icon", false));
    assert_eq!(problem.suggestion(), Some("Did you mean “game:rock-golem”?"));
}

//! Rooms from level editors, and models. Tiled wrote the `.tmx` and `.tsx` files. The `.ldtk` file follows LDtk's schema.

use std::path::{Path, PathBuf};

use roguewright_engine::Document;
use roguewright_files::{Art, Import, TEMPLATES, model};
use serde_json::{Value, json};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/levels").join(name)
}

fn crawler() -> Document {
    TEMPLATES[2].document().unwrap()
}

/// The fields that an import gives its first entry, which is a room, and then the import.
fn imported(name: &str) -> (Value, Import) {
    let import = Import::rooms(&fixture(name), &crawler(), &Art::holding([])).unwrap();
    let fields = import.entries[0].values.iter().skip(1);
    let fields =
        fields.map(|(path, value)| (path.field().unwrap().to_owned(), value.to_string().parse::<Value>().unwrap()));
    (Value::Object(fields.collect()), import)
}

#[test]
fn a_map_of_tiled_gives_walls_holes_layers_and_things_however_it_is_packed() {
    let (room, import) = imported("vault.tmx");
    assert_eq!(room["grid"], json!(["#######", "#.....#", "#..~..#", "#.....#", "#######"]));
    assert_eq!(room["legend"], json!(["floor", "wall", "hole"]));
    assert_eq!([&room["start_x"], &room["start_y"]], [1, 3]);
    assert_eq!(room["enemies"], json!([{ "enemy": "rat", "x": 5, "y": 2 }]));
    let above = &room["layers"][2];
    assert_eq!([&above["level"], &above["rows"][1]], ["above", "0 0 0 0 0 108h"]);
    assert_eq!(import.notes, ["The object “Dragon” is no enemy, item, weapon or relic, and is passed over."]);
    let (_, moving) = import.entries[1].values.iter().find(|(path, _)| path.field() == Some("moving")).unwrap();
    let frames = json!([{ "tile": 113, "frames": "113 114 114", "milliseconds": 100 }]);
    assert_eq!(moving.to_string().parse::<Value>().unwrap(), frames);
    assert_eq!(imported("packed.tmx").0, room);
}

#[test]
fn a_level_of_ldtk_gives_the_same_parts() {
    let (room, import) = imported("cell.ldtk");
    assert_eq!(import.entries[0].name, "Wet cell");
    assert_eq!(room["grid"], json!(["####", "#.~#", "####"]));
    assert_eq!(room["enemies"], json!([{ "enemy": "rat", "x": 1, "y": 1 }]));
    assert_eq!(room["layers"][0]["rows"][0], "0 47v");
}

#[test]
fn a_level_that_is_cut_short_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["vault.tmx", "cell.ldtk"] {
        let (bytes, file) = (std::fs::read(fixture(name)).unwrap(), folder.path().join(name));
        std::fs::write(&file, &bytes[..bytes.len() / 2]).unwrap();
        let refusal = Import::rooms(&file, &crawler(), &Art::holding([])).err().unwrap();
        assert!(refusal.to_string().contains(name), "{refusal}");
    }
}

#[test]
fn a_model_stands_on_the_ground_in_one_cell_and_its_walk_moves_it() {
    let bytes = TEMPLATES[3].art().read("art/models/miner.glb").unwrap();
    let miner = model::read(&bytes).unwrap();
    let frame = |frame: usize| {
        let places = miner.parts.iter().flat_map(|it| &it.places[frame * it.colors.len()..][..it.colors.len()]);
        places.copied().collect::<Vec<_>>()
    };
    let [standing, walking, _] = &miner.clips;
    let heights = frame(standing.frames.start).into_iter().map(|place| place.y);
    let (feet, head) = heights.fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it), high.max(it)));
    assert!(feet.abs() < 0.05 && (1.0..1.55).contains(&head), "from {feet} to {head}");
    assert_ne!(frame(walking.frame_at(0.0)), frame(walking.frame_at(0.125)));
    for length in (0..bytes.len()).step_by(397) {
        assert!(model::read(&bytes[..length]).is_err(), "{length} bytes");
    }
}

//! A map of Tiled.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use roguewright_engine::view::SheetTile;
use tiled::{Layer, LayerType, Loader, Map, Object, ObjectShape, Orientation, Tileset};

use super::{Level, Levels, Sheet};
use crate::read::read_bytes;

fn sheet(tileset: &Tileset) -> Sheet {
    let moving = tileset.tiles().filter_map(|(id, tile)| {
        let frames = tile.animation.as_ref()?;
        // A longer frame is shown as several of the shortest.
        let shortest = frames.iter().map(|frame| frame.duration).min()?.max(10);
        let times =
            |frame: &tiled::Frame| (frame.duration.saturating_add(shortest / 2) / shortest).clamp(1, 32) as usize;
        let frames = frames.iter().flat_map(|frame| vec![frame.tile_id.saturating_add(1); times(frame)]);
        Some((id.saturating_add(1), frames.collect(), shortest))
    });
    let mut moving: Vec<_> = moving.collect();
    moving.sort();
    Sheet {
        name: tileset.name.clone(),
        picture: tileset.image.as_ref().map(|image| image.source.clone()).unwrap_or_default(),
        cuts: [tileset.tile_width, tileset.tile_height, tileset.margin, tileset.spacing],
        moving,
    }
}

pub fn read(file: &Path) -> Result<Levels, String> {
    let load = || Loader::with_reader(|path: &Path| read_bytes(path).map(Cursor::new)).load_tmx_map(file);
    let map = catch_unwind(AssertUnwindSafe(load)).map_err(|_| "it is damaged")?.map_err(|cause| cause.to_string())?;
    if map.orientation != Orientation::Orthogonal {
        return Err(format!("it is {}, and rooms are orthogonal", map.orientation));
    } else if map.infinite() {
        return Err("it is infinite. Untick Infinite in Map Properties, and save it again".into());
    }
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut level = Level::new(&name, [map.width, map.height].map(i64::from))?;
    let mut levels = Levels { sheets: map.tilesets().iter().map(|it| sheet(it)).collect(), ..Levels::default() };
    for layer in map.layers() {
        add(&map, layer, true, &mut level, &mut levels)?;
    }
    levels.levels.push(level);
    Ok(levels)
}

/// A hidden layer has no picture, but may still say where the walls are.
fn add(map: &Map, layer: Layer<'_>, is_shown: bool, level: &mut Level, levels: &mut Levels) -> Result<(), String> {
    let (is_shown, first) = (is_shown && layer.visible, level.layers.len());
    match layer.layer_type() {
        LayerType::Tiles(tiles) => {
            for cell in 0..level.names.len() {
                let [x, y] = [cell % level.size[0], cell / level.size[0]].map(|part| part as i32);
                let Some(tile) = tiles.get_tile(x, y) else { continue };
                let own = tile.get_tile();
                let is_solid = own.as_ref().is_some_and(|it| it.collision.is_some());
                let class = own.map(|it| it.user_type.clone());
                level.names[cell].extend([layer.name.clone(), layer.user_type.clone()]);
                level.names[cell].extend(is_solid.then(|| "wall".into()).into_iter().chain(class));
                let tileset = tile.get_tileset();
                if tileset.image.is_none() {
                    levels.notes.insert(format!("{} is a collection of images, which is not drawn.", tileset.name));
                } else if is_shown {
                    let picked = SheetTile { number: tile.id() + 1, flips: [tile.flip_h, tile.flip_v, tile.flip_d] };
                    level.stack(first, &layer.name, tile.tileset_index(), cell, picked)?;
                }
            }
        }
        LayerType::Objects(objects) => level.objects.extend(objects.objects().map(|it| object(map, &it))),
        LayerType::Group(group) => {
            for inner in group.layers() {
                add(map, inner, is_shown, level, levels)?;
            }
        }
        LayerType::Image(_) => drop(levels.notes.insert(format!("The image layer {} is passed over.", layer.name))),
    }
    Ok(())
}

/// An object's names, and the cell of its middle.
fn object(map: &Map, object: &Object<'_>) -> (Vec<String>, [i64; 2]) {
    let [width, height] = match object.shape {
        ObjectShape::Rect { width, height } | ObjectShape::Ellipse { width, height } => [width, height],
        _ => [0.0; 2],
    };
    let tile = object.get_tile();
    // A tile stands on its place, and any other shape hangs from it.
    let middle = [object.x + width / 2.0, object.y + if tile.is_some() { -height } else { height } / 2.0];
    let cell = [middle[0] / map.tile_width as f32, middle[1] / map.tile_height as f32].map(|part| part.floor() as i64);
    let class = tile.and_then(|tile| Some(tile.get_tile()?.user_type.clone()));
    ([object.name.clone(), object.user_type.clone()].into_iter().chain(class).collect(), cell)
}

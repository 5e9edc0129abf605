//! A project of LDtk, each of whose levels is a room.

use std::path::Path;

use ldtk2::{LayerInstance, Ldtk};
use roguewright_engine::view::SheetTile;

use super::{Level, Levels, Sheet};
use crate::read::read_text;

fn cannot_read(file: &Path, cause: impl std::fmt::Display) -> String {
    format!("{} is not as LDtk 1.5 writes it: {cause}", file.file_name().unwrap_or_default().display())
}

pub fn read(file: &Path) -> Result<Levels, String> {
    let folder = file.parent().unwrap_or(file);
    let text = read_text(file).map_err(|cause| cause.to_string())?;
    let project: Ldtk = serde_json::from_str(&text).map_err(|cause| cannot_read(file, cause))?;
    let sheets = project.defs.tilesets.iter().map(|it| Sheet {
        name: it.identifier.replace('_', " "),
        picture: folder.join(it.rel_path.as_deref().unwrap_or_default()),
        cuts: [it.tile_grid_size, it.tile_grid_size, it.padding, it.spacing].map(|cut| cut.clamp(0, 1024) as u32),
        moving: Vec::new(),
    });
    let mut levels = Levels { sheets: sheets.collect(), ..Levels::default() };
    for listed in project.levels.iter().chain(project.worlds.iter().flat_map(|world| &world.levels)) {
        let apart = listed.external_rel_path.as_ref().map(|path| {
            let text = read_text(&folder.join(path)).map_err(|cause| cause.to_string())?;
            serde_json::from_str::<ldtk2::Level>(&text).map_err(|cause| cannot_read(Path::new(path), cause))
        });
        let apart = apart.transpose()?;
        let layers = apart.as_ref().unwrap_or(listed).layer_instances.as_deref().unwrap_or_default();
        let is_grid = |layer: &&LayerInstance| layer.layer_instance_type == "IntGrid";
        let main = layers.iter().find(is_grid).or(layers.last());
        let cell = main.map_or(project.default_grid_size, |layer| layer.grid_size).max(1);
        let size = [listed.px_wid, listed.px_hei].map(|side| side.saturating_add(cell - 1) / cell);
        let mut level = Level::new(&listed.identifier.replace('_', " "), size)?;
        // LDtk lists its layers from the top.
        for layer in layers.iter().rev() {
            let places = layer.entity_instances.iter().filter_map(|entity| {
                let middle = |axis: usize, side: i64| {
                    Some((*entity.px.get(axis)? as f64 + (0.5 - entity.pivot.get(axis)?) * side as f64) as i64 / cell)
                };
                Some((vec![entity.identifier.clone()], [middle(0, entity.width)?, middle(1, entity.height)?]))
            });
            level.objects.extend(places);
            if layer.grid_size == cell {
                add(&project, layer, &mut level, &mut levels)?;
            } else if layer.layer_instance_type != "Entities" {
                levels.notes.insert(format!("The layer {} has another grid, and is passed over.", layer.identifier));
            }
        }
        levels.levels.push(level);
    }
    Ok(levels)
}

fn add(project: &Ldtk, layer: &LayerInstance, level: &mut Level, levels: &mut Levels) -> Result<(), String> {
    let definitions = project.defs.layers.iter().filter(|it| it.uid == layer.layer_def_uid);
    let values: Vec<_> = definitions.flat_map(|it| &it.int_grid_values).collect();
    for (names, value) in level.names.iter_mut().zip(&layer.int_grid_csv).filter(|(_, value)| **value != 0) {
        let own = values.iter().find(|it| it.value == *value).and_then(|it| it.identifier.clone());
        // A value with no name that means anything is a wall.
        names.extend(["wall".into(), layer.identifier.clone()].into_iter().chain(own));
    }
    let tilesets = &project.defs.tilesets;
    let Some(sheet) = tilesets.iter().position(|it| Some(it.uid) == layer.tileset_def_uid) else { return Ok(()) };
    if tilesets[sheet].rel_path.is_none() {
        levels.notes.insert(format!("The layer {} uses LDtk's own icons, which are not drawn.", layer.identifier));
        return Ok(());
    }
    let first = level.layers.len();
    for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
        let along = |axis: usize| {
            usize::try_from(tile.px.get(axis)? / layer.grid_size.max(1)).ok().filter(|at| *at < level.size[axis])
        };
        let Some(cell) = along(0).zip(along(1)).map(|(x, y)| y * level.size[0] + x) else { continue };
        if layer.layer_instance_type == "Tiles" {
            level.names[cell].push(layer.identifier.clone());
        }
        let number = u32::try_from(tile.t.saturating_add(1)).unwrap_or_default();
        if layer.visible {
            let picked = SheetTile { number, flips: [tile.f & 1 != 0, tile.f & 2 != 0, false] };
            level.stack(first, &layer.identifier.replace('_', " "), sheet, cell, picked)?;
        }
    }
    Ok(())
}

//! Rooms from the level editors Tiled and LDtk.
//!
//! Each editor's file is first read into [`Levels`], which knows of no game. Its pictures become a room's layers. What
//! is a wall, and who stands where, follows from the names that the file uses.

mod ldtk;
mod tmx;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use roguewright_engine::Document;
use roguewright_engine::internal::analysis::{entry_name, id_from_name};
use roguewright_engine::internal::document::{Json, Section};
use roguewright_engine::internal::levels::GRID_LETTERS;
use roguewright_engine::internal::limits::ROOM_SIDE;
use roguewright_engine::view::SheetTile;

use super::{Import, Imported, Places};
use crate::art::Art;
use crate::error::ImportError;

const MOST_LAYERS: usize = 64;
/// Each passage with the name of a plain tile of it, and the words that stand for it.
const PASSAGES: [(&str, &str, &[&str]); 3] = [
    ("ground", "Floor", &["floor", "floors", "ground"]),
    ("wall", "Wall", &["wall", "walls", "solid", "solids", "collision", "collisions"]),
    ("hole", "Hole", &["hole", "holes", "pit", "pits", "water", "lava"]),
];
/// A layer with one of these words in its name is drawn above the fighters.
const ABOVE: [&str; 5] = ["above", "over", "overhead", "roof", "foreground"];
/// Each section whose entries can be placed, with the field of its rows.
const PLACED: [(Section, &str); 4] =
    [(Section::Enemies, "enemy"), (Section::Items, "item"), (Section::Weapons, "weapon"), (Section::Relics, "relic")];

#[derive(Default)]
struct Levels {
    sheets: Vec<Sheet>,
    levels: Vec<Level>,
    notes: BTreeSet<String>,
}

struct Sheet {
    name: String,
    picture: PathBuf,
    /// A tile's width and height, the margin and the spacing, in pixels.
    cuts: [u32; 4],
    /// Each moving tile, with its frames and the milliseconds of one.
    moving: Vec<(u32, Vec<u32>, u32)>,
}

struct Level {
    name: String,
    size: [usize; 2],
    /// From the bottom up.
    layers: Vec<Layer>,
    /// For each cell, the names that may say what it is. The last that does counts.
    names: Vec<Vec<String>>,
    /// Each object, with the names that may say what it is, and its cell.
    objects: Vec<(Vec<String>, [i64; 2])>,
}

struct Layer {
    name: String,
    sheet: usize,
    /// Row by row.
    tiles: Vec<SheetTile>,
}

impl Level {
    fn new(name: &str, [width, height]: [i64; 2]) -> Result<Self, String> {
        if [width, height].iter().any(|side| !(3..=ROOM_SIDE as i64).contains(side)) {
            return Err(format!("{name} is {width} by {height} cells, and a room is from 3 to {ROOM_SIDE} each way"));
        }
        let size = [width, height].map(|side| side as usize);
        let names = vec![Vec::new(); size[0] * size[1]];
        Ok(Self { name: name.into(), size, layers: Vec::new(), names, objects: Vec::new() })
    }

    /// Puts a tile on top of those that its cell has in the layers from `first` on, which all are parts of one.
    fn stack(&mut self, first: usize, name: &str, sheet: usize, cell: usize, tile: SheetTile) -> Result<(), String> {
        let own = &self.layers[first..];
        let lowest = own.iter().rposition(|layer| layer.tiles[cell].number != 0).map_or(0, |top| top + 1);
        let place = first + (lowest..own.len()).find(|place| own[*place].sheet == sheet).unwrap_or(own.len());
        if place == MOST_LAYERS {
            return Err(format!("{} needs more than the limit of {MOST_LAYERS} layers", self.name));
        } else if place == self.layers.len() {
            self.layers.push(Layer { name: name.into(), sheet, tiles: vec![SheetTile::default(); self.names.len()] });
        }
        self.layers[place].tiles[cell] = tile;
        Ok(())
    }
}

fn key_of(name: &str) -> String {
    id_from_name(name, |_| false)
}

fn whole(number: impl Into<i64>) -> Json {
    number.into().into()
}

impl Import {
    /// The endings of the files that [`Import::rooms`] reads.
    pub const LEVEL_EXTENSIONS: [&str; 2] = ["tmx", "ldtk"];

    pub fn is_level(file: &Path) -> bool {
        file.extension().is_some_and(|ending| Self::LEVEL_EXTENSIONS.iter().any(|it| ending.eq_ignore_ascii_case(it)))
    }

    /// The rooms of a map of Tiled or a project of LDtk, with their tile sheets. A room or a sheet that has the name of
    /// one in the game takes its place.
    pub fn rooms(file: &Path, game: &Document, art: &Art) -> Result<Self, ImportError> {
        let is_tiled = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("tmx"));
        let levels = if is_tiled { tmx::read(file) } else { ldtk::read(file) };
        let import = levels.and_then(|levels| Builder::new(game).build(levels, art.clone()));
        import.map_err(|cause| ImportError(vec![format!("{}: {}.", file.display(), cause.trim_end_matches('.'))]))
    }
}

struct Builder<'a> {
    game: &'a Json,
    places: Places,
    import: Import,
    /// The ids of the game's tiles, by each word that stands for one.
    tiles: HashMap<String, String>,
    /// Those of the plain tiles that have been looked for, by passage.
    plain: [Option<String>; 3],
}

impl<'a> Builder<'a> {
    fn new(game: &'a Document) -> Self {
        let import = Import { entries: Vec::new(), notes: Vec::new(), art: Vec::new() };
        let tiles = by_name(game.root(), Section::Tiles);
        Self { game: game.root(), places: Places::of(game), import, tiles, plain: Default::default() }
    }

    /// Adds an entry, or changes these fields of the one that has its name. Returns its id.
    fn add(&mut self, section: Section, name: &str, fields: Vec<(&str, Json)>, summary: String) -> String {
        let (entry, is_new) = self.places.claim(section, name);
        let blank = is_new.then(|| (entry.clone(), Json::object([("name", name.into())])));
        let inside = |field: &str| field.split('/').fold(entry.clone(), |path, key| path.join(key));
        let values = blank.into_iter().chain(fields.into_iter().map(|(field, value)| (inside(field), value))).collect();
        let id = entry.field().unwrap_or_default().to_owned();
        self.import.entries.push(Imported { entry, name: name.into(), is_new, values, summary });
        id
    }

    fn build(mut self, Levels { sheets, levels, mut notes }: Levels, mut art: Art) -> Result<Import, String> {
        let mut sheet_ids = Vec::new();
        for (index, sheet) in sheets.iter().enumerate() {
            let is_used = levels.iter().flat_map(|level| &level.layers).any(|layer| layer.sheet == index);
            sheet_ids.push(if is_used { self.sheet(sheet, &mut art)? } else { String::new() });
        }
        for level in &levels {
            self.room(level, &sheet_ids, &mut notes)?;
        }
        if levels.is_empty() {
            return Err("it has no level".into());
        }
        // The first entry is the one that is shown afterwards.
        self.import.entries.sort_by_key(|it| it.entry.section() != Some(Section::Rooms));
        Ok(Import { notes: notes.into_iter().collect(), ..self.import })
    }

    fn sheet(&mut self, sheet: &Sheet, art: &mut Art) -> Result<String, String> {
        let picture = art.read_new(&sheet.picture).map_err(|cause| cause.to_string())?;
        let image = art.add(&picture).path;
        self.import.art.push(picture);
        let moving = sheet.moving.iter().map(|(tile, frames, milliseconds)| {
            let frames = SheetTile::line(&frames.iter().copied().map(SheetTile::plain).collect::<Vec<_>>());
            let milliseconds = whole(*milliseconds.clamp(&10, &60_000));
            Json::object([("tile", whole(*tile)), ("frames", (*frames).into()), ("milliseconds", milliseconds)])
        });
        let cuts = ["tile_width", "tile_height", "margin", "spacing"].into_iter().zip(sheet.cuts.map(whole));
        let fields = [("image", (*image).into()), ("moving", Json::array(moving))].into_iter().chain(cuts).collect();
        let summary = format!("tiles of {} by {} pixels in {image}", sheet.cuts[0], sheet.cuts[1]);
        Ok(self.add(Section::TileSheets, &sheet.name, fields, summary))
    }

    /// The game's first tile of a passage, which is added if it has none.
    fn plain_tile(&mut self, place: usize) -> String {
        if let Some(known) = &self.plain[place] {
            return known.clone();
        }
        let (passage, name, _) = PASSAGES[place];
        let mut own = self.game.section(Section::Tiles).into_iter().flat_map(Json::fields);
        let own = own.find(|(_, tile)| tile.text("passage").unwrap_or("ground") == passage && !tile.flag("draft"));
        let id = match own {
            Some((id, _)) => id.to_string(),
            None => self.add(Section::Tiles, name, vec![("passage", passage.into())], format!("plain {passage}")),
        };
        self.plain[place].insert(id).clone()
    }

    fn tile_for(&mut self, names: &[String]) -> String {
        for key in names.iter().rev().filter(|name| !name.is_empty()).map(|name| key_of(name)) {
            if let Some(id) = self.tiles.get(&key) {
                return id.clone();
            } else if let Some(place) = PASSAGES.iter().position(|(.., words)| words.contains(&&*key)) {
                return self.plain_tile(place);
            }
        }
        self.plain_tile(0)
    }

    fn room(&mut self, level: &Level, sheets: &[String], notes: &mut BTreeSet<String>) -> Result<(), String> {
        let [width, height] = level.size;
        let (mut legend, mut letters) = (vec![self.plain_tile(0), self.plain_tile(1)], String::new());
        for names in &level.names {
            let tile = self.tile_for(names);
            let place = legend.iter().position(|known| *known == tile).unwrap_or(legend.len());
            legend.extend((place == legend.len()).then_some(tile));
            let too_many = || format!("{} has more than {} kinds of tile", level.name, GRID_LETTERS.len());
            letters.push(GRID_LETTERS.chars().nth(place).ok_or_else(too_many)?);
        }
        let walls = letters.matches('#').count();
        if walls == 0 {
            notes.insert(format!("{} has no walls. Call a layer “Walls”, or give tiles the class “wall”.", level.name));
        }
        let layers = level.layers.iter().map(|layer| {
            let is_above = key_of(&layer.name).split('_').any(|word| ABOVE.contains(&word));
            Json::object([
                ("name", (*layer.name).into()),
                ("sheet", (*sheets[layer.sheet]).into()),
                ("level", if is_above { "above" } else { "below" }.into()),
                ("rows", Json::array(layer.tiles.chunks(width).map(|row| (*SheetTile::line(row)).into()))),
            ])
        });
        let mut fields = vec![
            ("legend", Json::array(legend.iter().map(|id| id.as_str().into()))),
            ("grid", Json::array((0..height).map(|row| letters[row * width..][..width].into()))),
            ("look/layers", Json::array(layers)),
        ];
        let placed = self.place_objects(level, &mut fields, notes);
        let summary =
            format!("{width} by {height} cells, {walls} of wall, {} layers, {placed} things", level.layers.len());
        self.add(Section::Rooms, &level.name, fields, summary);
        Ok(())
    }

    /// Adds the fields for a level's objects, and returns how many of those the game knows.
    fn place_objects(&self, level: &Level, fields: &mut Vec<(&str, Json)>, notes: &mut BTreeSet<String>) -> usize {
        let known = PLACED.map(|(section, _)| by_name(self.game, section));
        let mut rows: [Vec<Json>; 4] = Default::default();
        for (names, at) in &level.objects {
            let [x, y] = [0, 1].map(|axis| whole(at[axis].clamp(0, level.size[axis] as i64 - 1)));
            let keys: Vec<_> = names.iter().filter(|name| !name.is_empty()).map(|name| key_of(name)).collect();
            let entry =
                keys.iter().find_map(|key| known.iter().enumerate().find_map(|(kind, it)| Some((kind, it.get(key)?))));
            match entry {
                Some((kind, id)) => {
                    rows[kind].push(Json::object([(PLACED[kind].1, (**id).into()), ("x", x), ("y", y)]))
                }
                None if keys.iter().any(|key| ["start", "player", "hero", "player_start"].contains(&&**key)) => {
                    fields.extend([("start_x", x), ("start_y", y)]);
                }
                None => {
                    let name = names
                        .iter()
                        .find(|name| !name.is_empty())
                        .map_or("with no name".into(), |it| format!("“{it}”"));
                    notes.insert(format!("The object {name} is no enemy, item, weapon or relic, and is passed over."));
                }
            }
        }
        let count = rows.iter().map(Vec::len).sum();
        // What the designer has placed in the studio stays, unless the file places things of that kind.
        let lists = PLACED.into_iter().zip(rows).filter(|(_, rows)| !rows.is_empty());
        fields.extend(lists.map(|((section, _), rows)| (section.id(), Json::array(rows))));
        count
    }
}

/// The ids of a section's entries, by themselves and by their names as ids.
fn by_name(game: &Json, section: Section) -> HashMap<String, String> {
    let entries = || game.section(section).into_iter().flat_map(Json::fields);
    let names = entries().map(|(id, entry)| (key_of(&entry_name(entry, id)), id.to_string()));
    names.chain(entries().map(|(id, _)| (id.to_string(), id.to_string()))).collect()
}

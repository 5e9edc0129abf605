//! A room's tiles as the painter changes them, and the way back into the document.

use roguewright_engine::internal::analysis::{Site, entry_name, id_from_name};
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::internal::levels::{GRID_LETTERS, PLAIN_ROOM};
use roguewright_engine::internal::limits::ROOM_SIDE;
use roguewright_engine::view::{Compass, Look, Passage, Square};
use roguewright_player::room::tiles::Tile;

use crate::project::Change;

/// The least width and height of a room, in cells: two walls and a cell between them.
pub const SHORTEST_SIDE: usize = 3;

/// A tile to paint with.
#[derive(Clone)]
pub struct Paint {
    pub id: String,
    pub name: String,
    pub look: Look,
    pub passage: Passage,
    /// The entry to add when it is first used, if the game does not have it yet.
    new_entry: Option<Json>,
}

impl Paint {
    pub fn tile(&self) -> Tile<'_> {
        Tile { id: &self.id, look: &self.look, passage: self.passage }
    }
}

/// The game's tiles, and a plain one for each of ground, wall and hole that it lacks.
pub fn paints(room: &Site<'_>) -> Vec<Paint> {
    const PLAIN: [(Passage, &str, &str); 3] =
        [(Passage::Ground, "ground", "Floor"), (Passage::Wall, "wall", "Wall"), (Passage::Hole, "hole", "Hole")];
    let tiles =
        room.root.section(Section::Tiles).into_iter().flat_map(Json::fields).filter(|(_, tile)| !tile.flag("draft"));
    let own = tiles.map(|(id, tile)| {
        let passage = PLAIN
            .into_iter()
            .find(|(_, word, _)| tile.text("passage") == Some(word))
            .map_or(Passage::Ground, |(passage, ..)| passage);
        Paint { id: id.to_string(), name: entry_name(tile, id), look: Look::of(tile), passage, new_entry: None }
    });
    let mut paints: Vec<_> = own.collect();
    for (passage, word, name) in PLAIN {
        if paints.iter().all(|paint| paint.passage != passage) {
            let entry = Json::object(
                [("name", name.into())]
                    .into_iter()
                    .chain((passage != Passage::Ground).then(|| ("passage", word.into()))),
            );
            let id = id_from_name(name, |id| room.entry(Section::Tiles, id).is_some());
            paints.push(Paint { id, name: name.into(), look: Look::default(), passage, new_entry: Some(entry) });
        }
    }
    paints
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Floor {
    /// The ids of the tiles that the letters stand for.
    legend: Vec<String>,
    /// Rows of letters. They are all of one length, and all ASCII.
    rows: Vec<Vec<u8>>,
}

impl Floor {
    /// A grid that is ragged or has stray letters is read as far as it goes, so that painting on it mends it.
    pub fn of(room: &Site<'_>, paints: &[Paint]) -> Self {
        let texts = |field| {
            room.json().get(field).map_or(&[][..], Json::items).iter().map(|item| item.as_str().unwrap_or_default())
        };
        let mut floor = Self { legend: texts("legend").map(str::to_owned).collect(), rows: Vec::new() };
        let [ground, wall] = [Passage::Ground, Passage::Wall]
            .map(|passage| paints.iter().find(|paint| paint.passage == passage).map_or("", |paint| &paint.id));
        let Some(first) = texts("grid").next() else {
            let [ground, wall] = [ground, wall].map(|id| floor.letter(id).unwrap_or(b'.'));
            let [width, height] = PLAIN_ROOM;
            floor.rows = (0..height)
                .map(|y| {
                    (0..width)
                        .map(|x| if x % (width - 1) == 0 || y % (height - 1) == 0 { wall } else { ground })
                        .collect()
                })
                .collect();
            return floor;
        };
        if floor.legend.is_empty() {
            floor.legend.push(ground.into());
        }
        let width = first.chars().count().clamp(SHORTEST_SIDE, ROOM_SIDE);
        let known = &GRID_LETTERS[..floor.legend.len().min(GRID_LETTERS.len())];
        let row = |text: &str| {
            text.chars()
                .map(|letter| if known.contains(letter) { letter as u8 } else { b'.' })
                .chain(std::iter::repeat(b'.'))
                .take(width)
                .collect()
        };
        floor.rows = texts("grid")
            .chain(std::iter::repeat(""))
            .take(texts("grid").count().clamp(SHORTEST_SIDE, ROOM_SIDE))
            .map(row)
            .collect();
        floor
    }

    pub fn size(&self) -> [i32; 2] {
        [self.rows.first().map_or(0, Vec::len) as i32, self.rows.len() as i32]
    }

    fn cell(&self, at: Square) -> Option<u8> {
        self.rows.get(usize::try_from(at.y).ok()?)?.get(usize::try_from(at.x).ok()?).copied()
    }

    pub fn tile(&self, at: Square) -> Option<&str> {
        self.legend.get(GRID_LETTERS.find(char::from(self.cell(at)?))?).map(String::as_str)
    }

    /// The letter of a tile, which joins the legend if it has to. `None` if every letter is in use.
    fn letter(&mut self, id: &str) -> Option<u8> {
        let place = self.legend.iter().position(|known| known == id).unwrap_or(self.legend.len());
        let letter = *GRID_LETTERS.as_bytes().get(place)?;
        if place == self.legend.len() {
            self.legend.push(id.to_owned());
        }
        Some(letter)
    }

    pub fn paint(&mut self, cells: impl IntoIterator<Item = Square>, id: &str) {
        let Some(letter) = self.letter(id) else { return };
        for at in cells {
            if self.cell(at).is_some() {
                self.rows[at.y as usize][at.x as usize] = letter;
            }
        }
    }

    /// Paints the stretch of like tiles that a cell is in.
    pub fn fill(&mut self, from: Square, id: &str) {
        let (Some(old), Some(new)) = (self.cell(from), self.letter(id)) else { return };
        if old == new {
            return;
        }
        let mut open = vec![from];
        while let Some(at) = open.pop() {
            if self.cell(at) == Some(old) {
                self.rows[at.y as usize][at.x as usize] = new;
                open.extend(Compass::ALL.map(|way| at.beside(way)));
            }
        }
    }

    /// The floor grows and shrinks just inside its right and bottom edges, which keeps its walls.
    pub fn resize(&mut self, [width, height]: [i32; 2]) {
        fn stretch<T: Clone>(line: &mut Vec<T>, length: i32) {
            if let Some((edge, inner)) = line.pop().zip(line.last().cloned()) {
                line.resize((length as usize).clamp(SHORTEST_SIDE, ROOM_SIDE) - 1, inner);
                line.push(edge);
            }
        }
        for row in &mut self.rows {
            stretch(row, width);
        }
        stretch(&mut self.rows, height);
    }

    /// The changes that write the floor into a room, and add the tiles that the game lacks. Unused tiles at the end
    /// of the legend are dropped.
    pub fn changes(&self, room: &Path, paints: &[Paint]) -> Vec<Change> {
        let used = GRID_LETTERS
            .bytes()
            .take(self.legend.len())
            .rposition(|letter| self.rows.iter().any(|row| row.contains(&letter)));
        let legend = &self.legend[..used.map_or(0, |last| last + 1)];
        let new = paints.iter().filter(|paint| paint.new_entry.is_some() && legend.contains(&paint.id));
        let fields = [
            ("legend", Json::array(legend.iter().map(|id| id.as_str().into()))),
            ("grid", Json::array(self.rows.iter().map(|row| (*String::from_utf8_lossy(row)).into()))),
        ];
        let tiles = new.map(|paint| Change::Set(Path::entry(Section::Tiles, &paint.id), paint.new_entry.clone()));
        tiles.chain(fields.map(|(field, value)| Change::Set(room.join(field), Some(value)))).collect()
    }
}

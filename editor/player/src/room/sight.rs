//! What the hero sees of a room and has seen of it, the darkness that follows from that, and the map.
//!
//! It is no part of the run, so it changes no hash. The player keeps what has been [seen](Seen) beside the save.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use egui::{Color32, ColorImage, Mesh, Painter, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2};
use roguewright_engine::internal::limits::ROOM_SIDE;
use roguewright_engine::internal::skin::ViewEntry;
use roguewright_engine::view::{ArenaView, Passage, Square};
use roguewright_ui::theme::{self, palette};
use serde::{Deserialize, Serialize};

use super::{Projection, in_cells};

/// The hero sees this much further than their light is bright.
const SIGHT_PER_LIGHT: f32 = 1.3;
/// What is remembered is shown so bright, against what is in sight and unlit.
const REMEMBERED: f32 = 0.55;
/// How many cells the map shows around the hero, across and down.
const MAP_CELLS: [i32; 2] = [72, 48];

/// Something that lights up its surroundings: where it is and how far it reaches, in cells.
pub type Light = (Vec2, f32);

/// A room, by its tiles' hash and its place in the dungeon.
type RoomKey = (u64, [i32; 2]);

/// For each room, which of its cells have been seen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<StoredRoom>", into = "Vec<StoredRoom>")]
pub struct Seen(BTreeMap<RoomKey, Vec<bool>>);

#[derive(Serialize, Deserialize)]
struct StoredRoom {
    tiles: u64,
    at: [i32; 2],
    /// Row by row, the lengths of the stretches of cells that are unseen and seen by turns.
    stretches: Vec<usize>,
}

impl Seen {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<Seen> for Vec<StoredRoom> {
    fn from(seen: Seen) -> Self {
        let stored = seen.0.into_iter().map(|((tiles, at), cells)| {
            let unseen_first = (cells.first() == Some(&true)).then_some(0);
            let stretches = unseen_first.into_iter().chain(cells.chunk_by(bool::eq).map(<[bool]>::len)).collect();
            StoredRoom { tiles, at, stretches }
        });
        stored.collect()
    }
}

impl From<Vec<StoredRoom>> for Seen {
    fn from(stored: Vec<StoredRoom>) -> Self {
        /// A damaged file must not ask for more memory than a long run of the largest rooms would.
        const MOST_ROOMS: usize = 2000;
        let rooms = stored.into_iter().take(MOST_ROOMS).map(|StoredRoom { tiles, at, stretches }| {
            let cells = stretches
                .into_iter()
                .enumerate()
                .flat_map(|(place, length)| std::iter::repeat_n(place % 2 == 1, length));
            ((tiles, at), cells.take(ROOM_SIDE * ROOM_SIDE).collect())
        });
        Self(rooms.collect())
    }
}

#[derive(Default)]
pub struct Sight {
    pub seen: Seen,
    room: RoomKey,
    /// The tiles that the hash is of, and the cell and the reach that `visible` is for.
    viewpoint: Option<(Arc<[u8]>, Square, u32)>,
    visible: HashSet<[i32; 2]>,
    width: i32,
    /// The map, with the corner of the cells that it shows.
    map: Option<(TextureHandle, Square)>,
}

impl std::fmt::Debug for Sight {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sight").finish_non_exhaustive()
    }
}

impl Sight {
    /// Looks around from where the hero is now.
    pub fn look(&mut self, arena: &ArenaView, view: &ViewEntry) {
        let Some(from) = arena.bodies.first().map(|hero| hero.at.square()).filter(|_| view.hides || view.map) else {
            return;
        };
        let same_room = self.viewpoint.as_ref().filter(|(tiles, ..)| Arc::ptr_eq(tiles, &arena.tiles));
        if same_room.is_some_and(|(_, at, light)| (*at, *light) == (from, view.light)) {
            return;
        }
        let place = arena.dungeon.chambers.get(arena.dungeon.here).map_or([0; 2], |it| [it.at.x, it.at.y]);
        let hash = if same_room.is_some() { self.room.0 } else { xxhash_rust::xxh3::xxh3_64(&arena.tiles) };
        (self.room, self.width, self.map) = ((hash, place), arena.width, None);
        self.viewpoint = Some((arena.tiles.clone(), from, view.light));
        self.visible.clear();
        let reach = view.light as f32 * SIGHT_PER_LIGHT;
        let rays = (reach * 16.0) as usize;
        for way in (0..rays).map(|ray| Vec2::angled(std::f32::consts::TAU * ray as f32 / rays as f32)) {
            for along in (0..(reach * 3.0) as usize).map(|step| way * step as f32 / 3.0) {
                let at = Square { x: from.x + along.x.round() as i32, y: from.y + along.y.round() as i32 };
                let Some(tile) = arena.tile(at) else { break };
                self.visible.insert([at.x, at.y]);
                if tile.passage == Passage::Wall {
                    break;
                }
            }
        }
        let seen = self.seen.0.entry(self.room).or_default();
        seen.resize(arena.tiles.len(), false);
        for [x, y] in &self.visible {
            seen.get_mut((y * arena.width + x) as usize).into_iter().for_each(|is_seen| *is_seen = true);
        }
    }

    /// Whether what is in a cell is shown.
    pub fn shows(&self, view: Option<&ViewEntry>, at: Square) -> bool {
        view.is_none_or(|view| !view.hides || self.visible.contains(&[at.x, at.y]))
    }

    pub fn has_seen(&self, at: Square) -> bool {
        let seen = self.seen.0.get(&self.room).filter(|_| (0..self.width).contains(&at.x) && at.y >= 0);
        seen.and_then(|seen| seen.get((at.y * self.width + at.x) as usize)).copied().unwrap_or_default()
    }

    /// From 0 for black to 1.
    fn brightness(&self, view: &ViewEntry, at: Square, lights: &[Light]) -> f32 {
        let unlit = 1.0 - view.darkness as f32 / 100.0;
        if !self.shows(Some(view), at) {
            return if self.has_seen(at) { unlit.max(0.3) * REMEMBERED } else { 0.0 };
        }
        let middle = vec2(at.x as f32 + 0.5, at.y as f32 + 0.5);
        let lit =
            lights.iter().map(|(from, reach)| (1.0 - (middle - *from).length_sq() / (reach * reach)).max(0.0).powi(2));
        unlit + (1.0 - unlit) * lit.sum::<f32>().min(1.0)
    }

    /// Darkens a flat room. The brightness is that of the cells, blended toward their corners.
    pub fn paint_darkness(
        &self,
        painter: &Painter,
        cells: Projection,
        arena: &ArenaView,
        view: &ViewEntry,
        lights: &[Light],
    ) {
        if view.darkness == 0 && !view.hides {
            return;
        }
        let inside = |at: Square| Square { x: at.x.clamp(0, arena.width - 1), y: at.y.clamp(0, arena.height - 1) };
        let [low, high] = [painter.clip_rect().min, painter.clip_rect().max].map(|it| inside(cells.square_at(it)));
        let across = (high.x - low.x + 3) as usize;
        let all = (low.y - 1..=high.y + 1).flat_map(|y| (low.x - 1..=high.x + 1).map(move |x| Square { x, y }));
        let bright: Vec<_> = all.map(|at| self.brightness(view, inside(at), lights)).collect();
        let (mut mesh, dark) = (Mesh::default(), theme::color_or(&view.dark_color, Color32::BLACK));
        for (row, y) in (low.y..=high.y + 1).enumerate() {
            for (column, x) in (low.x..=high.x + 1).enumerate() {
                let around = [0, 1, across, across + 1].map(|step| bright[row * across + column + step]);
                let corner = mesh.vertices.len() as u32;
                let shade = dark.gamma_multiply(1.0 - around.iter().sum::<f32>() / 4.0);
                mesh.colored_vertex(cells.rect(Square { x, y }).min, shade);
                if row > 0 && column > 0 {
                    let above = corner - (across as u32 - 1);
                    mesh.indices.extend([above - 1, above, corner, above - 1, corner, corner - 1]);
                }
            }
        }
        painter.add(mesh);
    }

    /// Paints the map of what has been seen into the top right corner of `area`.
    pub fn paint_map(&mut self, painter: &Painter, area: Rect, arena: &ArenaView) {
        let Some(hero) = arena.bodies.first() else { return };
        let (colors, size) = (palette(), [MAP_CELLS[0].min(arena.width), MAP_CELLS[1].min(arena.height)]);
        let (texture, corner) = self.map.take().unwrap_or_else(|| {
            let first = |middle: i32, shown: i32, whole: i32| (middle - shown / 2).clamp(0, whole - shown);
            let here = hero.at.square();
            let corner = Square { x: first(here.x, size[0], arena.width), y: first(here.y, size[1], arena.height) };
            let cells =
                (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| Square { x: corner.x + x, y: corner.y + y }));
            let pixel = |at: Square| match arena.tile(at).filter(|_| self.has_seen(at)).map(|tile| tile.passage) {
                None => Color32::TRANSPARENT,
                Some(Passage::Wall) if arena.doors.iter().all(|door| door.at != at) => {
                    colors.bright.gamma_multiply(0.55)
                }
                Some(Passage::Hole) => colors.hole,
                Some(_) => colors.bright.gamma_multiply(0.16),
            };
            let image = ColorImage::new(size.map(|side| side as usize), cells.map(pixel).collect());
            (painter.ctx().load_texture("map", image, TextureOptions::NEAREST), corner)
        });
        let cells = vec2(size[0] as f32, size[1] as f32);
        let cell = (area.size().min_elem() * 0.26 / cells.max_elem()).clamp(1.0, 5.0);
        let rect =
            egui::Align2::RIGHT_TOP.anchor_size(area.right_top() + vec2(-12.0, area.height() * 0.08), cells * cell);
        painter.rect_filled(rect.expand(4.0), 6, Color32::BLACK.gamma_multiply(0.5));
        painter.image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        let place = |at| rect.clamp(rect.min + (in_cells(at) - vec2(corner.x as f32, corner.y as f32)) * cell);
        for boss in arena.bodies.iter().filter(|body| body.is_boss) {
            roguewright_ui::paint::icon(painter, place(boss.at), "skull", 12.0, colors.error.ink);
        }
        painter.circle(place(hero.at), 3.0, colors.hero, (1.0, colors.bright));
        self.map = Some((texture, corner));
    }
}

//! Which picture each cell of a room shows, and painting those flat.

use std::sync::LazyLock;

use egui::{Color32, Context, Painter, Vec2};
use roguewright_engine::view::{ArenaView, LayerLevel, Look, Neighbours, Passage, SheetTile, Square, TilePattern};
use roguewright_ui::paint;
use roguewright_ui::theme::palette;

use super::sheet::{Piece, Sheet};
use super::{Projection, fill, tile_color};
use crate::skin;
use crate::sprite::Sprite;

/// The steps to a cell's neighbours, in the order of the bits of [`Neighbours`].
pub const AROUND: [[i32; 2]; 8] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

/// One kind of tile in a room.
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    pub id: &'a str,
    pub look: &'a Look,
    pub passage: Passage,
}

/// A look's picks from its sheet.
struct Picks {
    sheet: Sheet,
    tiles: Vec<SheetTile>,
    pattern: TilePattern,
    rate: f32,
}

/// The tile that shows through another, with its picks.
type Beneath = (Look, Option<Picks>);

/// A room's tiles, ready to be drawn for one frame.
pub struct Floor<'a> {
    pub size: [i32; 2],
    legend: Vec<Tile<'a>>,
    /// The place of a cell's tile in the legend.
    place: Box<dyn Fn(Square) -> Option<usize> + 'a>,
    /// For each of the legend: its own picks, and the tile beneath it.
    picks: Vec<(Option<Picks>, Option<Beneath>)>,
    seconds: f32,
}

/// A number that differs from cell to cell with no pattern, and is always the same for one cell.
pub fn scatter(at: Square) -> u32 {
    let mixed = (at.x as u32).wrapping_mul(0x9e37_79b1) ^ (at.y as u32).wrapping_mul(0x85eb_ca77);
    (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 8
}

impl Picks {
    fn of(ctx: &Context, look: &Look) -> Option<Self> {
        let (sheet, tiles) =
            (Sheet::of(ctx, look.tiling.sheet.as_ref()?)?, SheetTile::all_in(&look.tiling.picks).collect());
        Some(Self { sheet, tiles, pattern: look.tiling.pattern, rate: look.frame_rate as f32 })
    }

    fn piece(&self, at: Square, seconds: f32, neighbours: impl FnOnce() -> Neighbours) -> Option<Piece> {
        static CASES: LazyLock<[[usize; 256]; 2]> = LazyLock::new(|| {
            [TilePattern::Edges, TilePattern::Corners].map(|it| std::array::from_fn(|around| it.case_for(around as u8)))
        });
        let place = match self.pattern {
            TilePattern::Edges => CASES[0][usize::from(neighbours())],
            TilePattern::Corners => CASES[1][usize::from(neighbours())],
            TilePattern::Frames => (seconds * self.rate) as usize % self.tiles.len().max(1),
            _ => scatter(at) as usize % self.tiles.len().max(1),
        };
        self.sheet.piece(*self.tiles.get(place)?, seconds)
    }
}

impl<'a> Floor<'a> {
    pub fn new(
        ctx: &Context,
        size: [i32; 2],
        legend: Vec<Tile<'a>>,
        place: impl Fn(Square) -> Option<usize> + 'a,
        seconds: f32,
    ) -> Self {
        let beneath = |id: &String| {
            let look = skin::current(ctx).traits(&format!("/tiles/{id}")).look.clone();
            let picks = Picks::of(ctx, &look);
            (look, picks)
        };
        let picks =
            legend.iter().map(|tile| (Picks::of(ctx, tile.look), tile.look.tiling.beneath.as_ref().map(beneath)));
        Self { size, picks: picks.collect(), legend, place: Box::new(place), seconds }
    }

    pub fn of_arena(ctx: &Context, arena: &'a ArenaView, seconds: f32) -> Self {
        let legend = arena.legend.iter().map(|tile| Tile {
            id: tile.appearance.entry.rsplit('/').next().unwrap_or_default(),
            look: &tile.appearance.look,
            passage: tile.passage,
        });
        let place = |at: Square| arena.tile(at).map(|_| usize::from(arena.tiles[(at.y * arena.width + at.x) as usize]));
        Self::new(ctx, [arena.width, arena.height], legend.collect(), place, seconds)
    }

    pub fn tile(&self, at: Square) -> Option<Tile<'a>> {
        self.legend.get((self.place)(at)?).copied()
    }

    /// What is outside the room counts as wall.
    pub fn passage(&self, at: Square) -> Passage {
        self.tile(at).map_or(Passage::Wall, |tile| tile.passage)
    }

    /// What is outside the room joins everything.
    fn neighbours(&self, at: Square, own: Tile<'_>) -> Neighbours {
        let joins = |[x, y]: [i32; 2]| {
            let other = self.tile(Square { x: at.x + x, y: at.y + y });
            other.is_none_or(|other| other.id == own.id || own.look.tiling.joins.iter().any(|it| it.0 == other.id))
        };
        AROUND.into_iter().enumerate().map(|(bit, step)| u8::from(joins(step)) << bit).sum()
    }

    /// The looks of a cell from the bottom up, each with its piece of a sheet if it has one.
    pub fn looks(&self, at: Square) -> impl Iterator<Item = (&Look, Option<Piece>)> {
        let own = (self.place)(at).and_then(|place| Some((*self.legend.get(place)?, &self.picks[place])));
        let stack = own.map(|(tile, (picks, beneath))| {
            let beneath = beneath.as_ref().map(|(look, picks)| {
                (look, picks.as_ref().and_then(|it| it.piece(at, self.seconds, || Neighbours::MAX)))
            });
            let own = picks.as_ref().and_then(|it| it.piece(at, self.seconds, || self.neighbours(at, tile)));
            beneath.into_iter().chain([(tile.look, own)])
        });
        stack.into_iter().flatten()
    }

    /// Draws the tiles that show.
    pub fn paint(&self, painter: &Painter, view: Projection) {
        let is_wall = |at: Square| self.passage(at) == Passage::Wall;
        let mut shadows = Vec::new();
        for at in view.visible(painter.clip_rect(), self.size) {
            let (rect, passage) = (view.rect(at), self.passage(at));
            for (depth, (look, piece)) in self.looks(at).enumerate() {
                let color = tile_color(look, passage);
                if let Some(piece) = piece {
                    piece.paint(painter, rect, Color32::WHITE);
                } else if !Sprite::new(look, "", color).at(self.seconds).paint_image(painter, rect) {
                    self.paint_plain(painter, view, at, look, depth == 0);
                }
            }
            if passage != Passage::Wall && is_wall(Square { y: at.y - 1, ..at }) {
                shadows.push(rect.with_max_y(rect.top() + view.cell * 0.3));
            }
        }
        for rect in shadows {
            paint::gradient(painter, rect, &[palette().shadow, Color32::TRANSPARENT]);
        }
    }

    /// Draws a tile that has no picture. Over another tile, only its icon or its shape shows.
    fn paint_plain(&self, painter: &Painter, view: Projection, at: Square, look: &Look, is_lowest: bool) {
        let (rect, passage, colors) = (view.rect(at), self.passage(at), palette());
        let color = tile_color(look, passage);
        if !is_lowest {
            return Sprite::new(look, "circle", color).paint(painter, rect.shrink(view.cell * 0.2));
        }
        // Cells differ a little, so that movement can be seen against the floor.
        fill(painter, rect, color.lerp_to_gamma(colors.bright, (scatter(at) % 4) as f32 * 0.008));
        let edge = |[x, y]: [i32; 2]| self.passage(Square { x: at.x + x, y: at.y + y }) != passage;
        let rim = view.cell * 0.07;
        if passage == Passage::Wall && edge([0, 1]) {
            fill(painter, rect.with_min_y(rect.bottom() - view.cell * 0.35), color.lerp_to_gamma(colors.hole, 0.45));
        } else if passage == Passage::Hole && edge([0, -1]) {
            // The side of the ground goes down into the dark.
            let side = rect.with_max_y(rect.top() + view.cell * 0.6);
            paint::gradient(painter, side, &[colors.wall.lerp_to_gamma(color, 0.35), color]);
        }
        let rims = [
            ([0, -1], rect.with_max_y(rect.top() + rim)),
            ([-1, 0], rect.with_max_x(rect.left() + rim)),
            ([1, 0], rect.with_min_x(rect.right() - rim)),
        ];
        for (_, strip) in rims.into_iter().filter(|(way, _)| passage != Passage::Ground && edge(*way)) {
            fill(painter, strip, color.lerp_to_gamma(colors.bright, 0.16));
        }
        if !look.icon.is_empty() && view.cell > 12.0 {
            let ink = color.lerp_to_gamma(colors.bright, 0.45);
            paint::icon(painter, rect.center(), &look.icon, (view.cell * 0.55).round(), ink);
        }
    }
}

/// The pieces of a room's layers at one level, within the cells from `low` to `high`.
pub fn layer_pieces(
    ctx: &Context,
    room: &Look,
    level: LayerLevel,
    [low, high]: [Square; 2],
    seconds: f32,
) -> Vec<(Square, Piece)> {
    let mut pieces = Vec::new();
    for layer in room.layers.iter().filter(|layer| layer.level == level) {
        let Some(sheet) = Sheet::of(ctx, &layer.sheet) else { continue };
        for (y, row) in (0..=high.y).zip(&layer.rows).skip(low.y.max(0) as usize) {
            let tiles = (0..=high.x).zip(SheetTile::all_in(row)).skip(low.x.max(0) as usize);
            pieces.extend(tiles.filter_map(|(x, tile)| Some((Square { x, y }, sheet.piece(tile, seconds)?))));
        }
    }
    pieces
}

/// How much of a layer above the fighters shows at a cell, so that it never hides the hero, who is at `hero` in cells.
pub fn opacity_above(at: Square, hero: Option<Vec2>) -> f32 {
    let distance = hero.map_or(f32::MAX, |hero| (Vec2::new(at.x as f32 + 0.5, at.y as f32 + 0.5) - hero).length());
    egui::remap_clamp(distance, 0.8..=2.4, 0.3..=1.0)
}

pub fn paint_layers(
    painter: &Painter,
    view: Projection,
    room: &Look,
    level: LayerLevel,
    hero: Option<Vec2>,
    seconds: f32,
) {
    let bounds = [painter.clip_rect().min, painter.clip_rect().max].map(|corner| view.square_at(corner));
    for (at, piece) in layer_pieces(painter.ctx(), room, level, bounds, seconds) {
        piece.paint(painter, view.rect(at), Color32::WHITE.gamma_multiply(opacity_above(at, hero)));
    }
}

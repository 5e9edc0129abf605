//! Cutting tiles out of a sheet.

use std::sync::Arc;

use egui::epaint::Vertex;
use egui::{Color32, Context, Mesh, Painter, Rect, TextureId, Vec2, pos2, vec2};
use roguewright_engine::internal::skin::{Named, TileSheetEntry};
use roguewright_engine::view::SheetTile;

use crate::{art, skin};

/// A part of a texture that fills a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub texture: TextureId,
    /// Its sides are swapped if it is flipped.
    pub uv: Rect,
    /// Its rows are shown as columns.
    pub is_transposed: bool,
}

impl Piece {
    pub fn paint(self, painter: &Painter, rect: Rect, tint: Color32) {
        let mut mesh = Mesh::with_texture(self.texture);
        for corner in [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(1.0, 1.0)] {
            let uv = self.uv.lerp_inside(if self.is_transposed { corner.yx() } else { corner });
            mesh.vertices.push(Vertex { pos: rect.lerp_inside(corner), uv, color: tint });
        }
        mesh.indices = vec![0, 1, 2, 1, 2, 3];
        painter.add(mesh);
    }
}

/// A tile sheet whose picture has been read.
pub struct Sheet {
    entry: Arc<Named<TileSheetEntry>>,
    texture: TextureId,
    /// Of the whole picture, in pixels.
    size: Vec2,
    /// How many columns and rows of tiles it has.
    pub grid: [u32; 2],
}

impl Sheet {
    pub fn of(ctx: &Context, id: &str) -> Option<Self> {
        let entry = skin::current(ctx).entries.tile_sheets.get(id)?.clone();
        let TileSheetEntry { ref image, tile_width, tile_height, margin, spacing, .. } = entry.entry;
        let loaded = art::tile_sheet(ctx, image, tile_width)?;
        let count = |whole: f32, tile: u32| (whole as u32 + spacing).saturating_sub(margin) / (tile + spacing).max(1);
        let grid = [count(loaded.frame.x, tile_width), count(loaded.frame.y, tile_height)];
        Some(Self { entry, texture: loaded.texture.id(), size: loaded.frame, grid })
    }

    /// A tile as it stands in the picture. `None` if the sheet has no such number.
    pub fn still(&self, tile: SheetTile) -> Option<Piece> {
        let TileSheetEntry { tile_width, tile_height, margin, spacing, .. } = self.entry.entry;
        let index = tile.number.checked_sub(1).filter(|index| *index < self.grid[0] * self.grid[1])?;
        let along = |place: u32, tile: u32| (margin + place * (tile + spacing)) as f32;
        let corner = pos2(along(index % self.grid[0], tile_width), along(index / self.grid[0], tile_height));
        // Without the inset, the edge of the next tile can show. Smoothed tiles need half a pixel.
        let inset = if tile_width as f32 <= art::PIXEL_ART { 0.02 } else { 0.5 };
        let pixels = Rect::from_min_size(corner, vec2(tile_width as f32, tile_height as f32)).shrink(inset);
        let [mut low, mut high] = [pixels.min, pixels.max].map(|at| (at.to_vec2() / self.size).to_pos2());
        let [across, down, is_transposed] = tile.flips;
        for (axis, is_flipped) in [(0, across), (1, down)] {
            let axis = if is_transposed { 1 - axis } else { axis };
            if is_flipped {
                std::mem::swap(&mut low[axis], &mut high[axis]);
            }
        }
        Some(Piece { texture: self.texture, uv: Rect { min: low, max: high }, is_transposed })
    }

    /// A tile as it shows after so long, which differs if it is one that moves.
    pub fn piece(&self, tile: SheetTile, seconds: f32) -> Option<Piece> {
        let moving = self.entry.entry.moving.iter().find(|moving| moving.tile == tile.number);
        let frame = moving.and_then(|moving| {
            let mut frames = SheetTile::all_in(&moving.frames);
            let count = frames.clone().count().max(1);
            frames.nth((seconds * 1000.0) as usize / moving.milliseconds as usize % count)
        });
        self.still(frame.map_or(tile, |frame| SheetTile { number: frame.number, ..tile }))
    }
}

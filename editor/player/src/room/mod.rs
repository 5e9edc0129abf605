//! Paints a room's tiles and doors, for the arena and for the studio's room painter. It knows of no run.

mod sheet;
pub(crate) mod sight;
pub mod tiles;

use egui::{Color32, Painter, Pos2, Rect, Vec2, vec2};
use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::skin::ViewEntry;
use roguewright_engine::view::{CELL, Compass, DoorState, Look, Passage, Point, SheetTile, Square};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use crate::sprite::Sprite;
pub use sheet::{Piece, Sheet};

pub fn in_cells(at: Point) -> Vec2 {
    vec2(at.x as f32, at.y as f32) / CELL as f32
}

/// Where cells are on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    /// The top left corner of the first cell.
    pub origin: Pos2,
    /// The side of a cell, in points.
    pub cell: f32,
}

impl Projection {
    /// Centres a grid in `area`, as large as fits. Cells are whole pixels, so that tiles have no seams.
    pub fn fitting(area: Rect, [width, height]: [i32; 2], largest: f32) -> Self {
        let size = vec2(width.max(1) as f32, height.max(1) as f32);
        let cell = (area.size() / size).min_elem().min(largest).floor().max(1.0);
        Self { origin: (area.center() - size * cell / 2.0).round(), cell }
    }

    /// A projection that has the cell `at` in the middle of `area`.
    pub fn centered(area: Rect, at: Square, cell: f32) -> Self {
        let view = Self { origin: Pos2::ZERO, cell };
        Self { origin: view.origin + (area.center() - view.rect(at).center()), cell }
    }

    pub fn rect(self, at: Square) -> Rect {
        Rect::from_min_size(self.origin + vec2(at.x as f32, at.y as f32) * self.cell, Vec2::splat(self.cell))
    }

    pub fn place(self, at: Point) -> Pos2 {
        self.origin + in_cells(at) * self.cell
    }

    pub fn square_at(self, place: Pos2) -> Square {
        let at = ((place - self.origin) / self.cell).floor();
        Square::at(at.x as i64, at.y as i64)
    }

    /// The cells of a room of this size that show within `clip`.
    pub fn visible(self, clip: Rect, [width, height]: [i32; 2]) -> impl Iterator<Item = Square> {
        let low = self.square_at(clip.min);
        let high = self.square_at(clip.max);
        (low.y.max(0)..height.min(high.y + 1))
            .flat_map(move |y| (low.x.max(0)..width.min(high.x + 1)).map(move |x| Square { x, y }))
    }
}

pub fn tile_color(look: &Look, passage: Passage) -> Color32 {
    let plain = match passage {
        Passage::Wall => palette().wall,
        Passage::Hole => palette().hole,
        _ => palette().ground,
    };
    theme::color_or(&look.color, plain)
}

/// Fills a rectangle with no soft edge, which would show as a seam.
fn fill(painter: &Painter, rect: Rect, color: Color32) {
    paint::gradient(painter, rect, &[color, color]);
}

/// The picture of a door, if the view has a sheet for them.
pub fn door_piece(ctx: &egui::Context, view: Option<&ViewEntry>, side: Compass, state: DoorState) -> Option<Piece> {
    let view = view?;
    let number = match state {
        DoorState::Open => view.open_door,
        DoorState::Locked => view.locked_door,
        _ => view.closed_door,
    };
    let flips = [[false; 3], [true, false, true], [true, true, false], [false, true, true]][side as usize];
    Sheet::of(ctx, view.doors.as_ref()?)?.still(SheetTile { number, flips })
}

/// Paints the lock of a door whose cell is so large, in the colour of its key.
pub fn lock(painter: &Painter, center: Pos2, cell: f32, key: Option<&Look>) {
    painter.circle(center, cell * 0.27, key_color(key), (cell * 0.04, palette().hole));
    paint::icon(painter, center, "lock", (cell * 0.34).round(), palette().hole);
}

/// `key` is the look of what a locked door needs. A hidden door is for its designer's eyes.
pub fn door(
    painter: &Painter,
    rect: Rect,
    view: Option<&ViewEntry>,
    side: Compass,
    state: DoorState,
    key: Option<&Look>,
) {
    let colors = palette();
    let inner = rect.shrink(rect.width() * 0.09);
    let size = (rect.width() * 0.46).round();
    if state == DoorState::Hidden {
        return paint::icon(painter, rect.center(), "eye-off", size, colors.bright);
    }
    if let Some(piece) = door_piece(painter.ctx(), view, side, state) {
        piece.paint(painter, rect, Color32::WHITE);
        if state == DoorState::Locked {
            lock(painter, rect.center(), rect.width(), key);
        }
        return;
    }
    fill(painter, rect, colors.door.lerp_to_gamma(colors.hole, 0.6));
    if state == DoorState::Open {
        fill(painter, inner, colors.hole);
        return paint::icon(
            painter,
            rect.center(),
            ["chevrons-up", "chevrons-right", "chevrons-down", "chevrons-left"][side as usize],
            size,
            colors.keyword,
        );
    }
    for plank in 0..3 {
        let left = inner.left() + inner.width() * plank as f32 / 3.0;
        fill(painter, inner.with_min_x(left + 1.0).with_max_x(left + inner.width() / 3.0 - 1.0), colors.door);
    }
    for height in [0.25, 0.75] {
        fill(
            painter,
            Rect::from_center_size(inner.lerp_inside(vec2(0.5, height)), vec2(inner.width(), inner.height() * 0.1)),
            colors.ground,
        );
    }
    if state == DoorState::Locked {
        lock(painter, rect.center(), rect.width(), key);
    }
}

pub fn key_color(key: Option<&Look>) -> Color32 {
    theme::color_or(key.map_or("", |key| &key.color), palette().accent)
}

/// The icon of someone on the heroes' side who is no hero, and has no look of their own.
pub const FRIEND_ICON: &str = "smile";

/// The sprite of a fighter. `entry` is a JSON Pointer to their entry or its section. Without looks of their own, a
/// hero, a friend and an enemy each have another icon and another colour.
pub fn fighter<'a>(look: &'a Look, entry: &str, is_on_heroes_side: bool) -> Sprite<'a> {
    match is_on_heroes_side {
        true if is_hero(entry) => Sprite::new(look, "user", palette().hero),
        true => Sprite::new(look, FRIEND_ICON, palette().value.ink),
        false => Sprite::new(look, "skull", palette().enemy),
    }
}

/// Whether a JSON Pointer leads into the section of heroes.
pub fn is_hero(entry: &str) -> bool {
    entry.split('/').nth(1) == Some(Section::Heroes.id())
}

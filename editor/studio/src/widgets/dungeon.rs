//! Paints a dungeon from above, one chamber to a cell: as a minimap, or large for its designer. It takes no input.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Align2, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};
use roguewright_engine::view::{ChamberView, DoorState, DungeonView, Square};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, Tint, palette};

use super::portrait;
use roguewright_player::room::{Projection, key_color};
use roguewright_player::sprite::Sprite;

/// Cells lower than this have no room for more than a mark.
const DETAILED: f32 = 30.0;
/// How many times as wide as high a cell may be, to make room for a name.
const WIDEST: f32 = 2.4;
/// A chamber has its name from this width on, and has it under its icon from this height on.
const NAMED: Vec2 = vec2(50.0, 50.0);

/// Where a dungeon's cells are on the screen.
#[derive(Clone, Copy)]
pub struct Cells {
    /// The top left corner of the cell at 0, 0.
    origin: Pos2,
    size: Vec2,
}

impl From<Projection> for Cells {
    fn from(view: Projection) -> Self {
        Self { origin: view.origin, size: Vec2::splat(view.cell) }
    }
}

impl Cells {
    /// Centres the cells from one corner to the other in `area`, as large as fits and at most `highest` high.
    pub fn fitting(area: Rect, [low, high]: [Square; 2], highest: f32) -> Self {
        let count = vec2((high.x - low.x + 1) as f32, (high.y - low.y + 1) as f32);
        let most = area.size() / count;
        let height = most.min_elem().min(highest).floor().max(1.0);
        let size = vec2(most.x.min(height * WIDEST).min(highest * 1.5).floor().max(1.0), height);
        Self { origin: (area.center() - (count / 2.0 + vec2(low.x as f32, low.y as f32)) * size).round(), size }
    }

    /// The length that doors and gaps are measured by.
    pub fn unit(self) -> f32 {
        self.size.y
    }

    pub fn rect(self, at: Square) -> Rect {
        Rect::from_min_size(self.origin + vec2(at.x as f32, at.y as f32) * self.size, self.size)
    }

    /// The box of a chamber, which leaves a gap for its doors.
    pub fn chamber(self, at: Square) -> Rect {
        self.rect(at).shrink(self.unit() * 0.15)
    }
}

/// Paints a dungeon. `marked` is the chamber that the heroes are in, or that is selected.
pub fn paint(painter: &Painter, view: impl Into<Cells>, dungeon: &DungeonView, marked: Option<usize>) {
    let view = view.into();
    let colors = palette();
    let is_detailed = view.unit() >= DETAILED;
    let doors = || {
        dungeon.chambers.iter().flat_map(|chamber| {
            chamber.doors.iter().map(|door| {
                (door, view.rect(chamber.at).center().lerp(view.rect(chamber.at.beside(door.side)).center(), 0.5))
            })
        })
    };
    for (door, middle) in doors() {
        let color = if door.state == DoorState::Hidden { colors.line } else { colors.faint };
        let [x, y] = door.side.step().map(|part| if part == 0 { 0.13 } else { 0.34 });
        painter.rect_filled(Rect::from_center_size(middle, vec2(x, y) * view.unit()), 0, color);
    }
    for (index, chamber) in dungeon.chambers.iter().enumerate() {
        let rect = view.chamber(chamber.at);
        let rounding = view.unit() * 0.1;
        let Some(room) = &chamber.room else {
            painter.rect(rect, rounding, colors.sunken, Stroke::new(1.0, colors.faint), StrokeKind::Inside);
            continue;
        };
        let tint =
            Tint::of(theme::color_or(&room.look.color, if chamber.is_final { colors.enemy } else { colors.muted }));
        let edge = if marked == Some(index) {
            Stroke::new(2.0, colors.accent)
        } else {
            Stroke::new(1.0, tint.ink.gamma_multiply(0.5))
        };
        let fill = if is_detailed {
            tint.fill
        } else if marked == Some(index) {
            colors.accent
        } else {
            tint.fill.lerp_to_gamma(tint.ink, 0.35)
        };
        painter.rect(rect, rounding, fill, edge, StrokeKind::Inside);
        if is_detailed {
            details(
                painter,
                rect,
                chamber,
                Sprite::new(&room.look, if chamber.is_final { "crown" } else { "door-open" }, tint.ink),
                &room.name,
            );
        } else if !chamber.treasures.is_empty() {
            painter.circle_filled(rect.center(), view.unit() * 0.12, colors.bright);
        }
    }
    for (door, middle) in doors() {
        let icon = match door.state {
            DoorState::Locked => "lock",
            DoorState::Hidden => "eye-off",
            DoorState::Open if is_detailed => "door-open",
            _ => continue,
        };
        let color = if door.state == DoorState::Locked {
            key_color(door.key.as_ref().map(|key| &key.look))
        } else {
            colors.faint
        };
        painter.circle_filled(middle, view.unit() * 0.17, color);
        if is_detailed {
            paint::icon(painter, middle, icon, (view.unit() * 0.2).round(), colors.hole);
        }
    }
}

/// Paints a chamber's icon, or what lies in the chamber, with its name below or, in a low chamber, beside it.
fn details(painter: &Painter, rect: Rect, chamber: &ChamberView, own: Sprite<'_>, name: &str) {
    let mut treasures: Vec<_> = chamber.treasures.iter().collect();
    treasures.dedup();
    treasures.truncate(2);
    let has_name = rect.width() > NAMED.x;
    let is_stacked = rect.height() >= NAMED.y;
    // Where there is room for only one of them, the name says more.
    let has_icon = is_stacked || !has_name || rect.width() > 2.0 * NAMED.x || !treasures.is_empty();
    let size = (rect.height() * if is_stacked { 0.34 } else { 0.46 }).round();
    let icons_width = if has_icon { size * 1.2 * treasures.len().max(1) as f32 + 8.0 } else { 0.0 };
    let (middle, label) = match (has_name, is_stacked) {
        (false, _) => (rect.center(), Rect::NOTHING),
        (true, true) => (rect.lerp_inside(vec2(0.5, 0.34)), rect.with_min_y(rect.center().y + 2.0)),
        (true, false) => {
            (rect.left_center() + Vec2::X * (icons_width / 2.0 + 2.0), rect.with_min_x(rect.left() + icons_width))
        }
    };
    if treasures.is_empty() && has_icon {
        portrait::emblem(painter, middle, size, own, own.color);
    }
    for (place, treasure) in treasures.iter().enumerate() {
        let sprite = Sprite::of(treasure);
        let shift = place as f32 - (treasures.len() - 1) as f32 / 2.0;
        portrait::emblem(painter, middle + Vec2::X * shift * size * 1.2, size, sprite, sprite.ink());
    }
    if has_name {
        let font = theme::regular(if rect.height() >= 30.0 { theme::SMALL } else { 10.5 });
        let max_rows = (label.height() / (font.size * 1.25)).clamp(1.0, 2.0) as usize;
        let mut job = LayoutJob::simple_singleline(name.into(), font, palette().text);
        job.wrap = TextWrapping { max_width: label.width() - 6.0, max_rows, break_anywhere: max_rows == 1, ..job.wrap };
        job.halign = Align::Center;
        let galley = painter.layout_job(job);
        let top = Align2::CENTER_CENTER.anchor_size(label.center(), galley.size()).center_top();
        painter.galley(top, galley, palette().text);
    }
}

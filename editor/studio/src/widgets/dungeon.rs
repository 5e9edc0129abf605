//! Paints a dungeon from above, one chamber to a cell: as a minimap, or large for its designer. It takes no input.

use egui::{Align2, Painter, Rect, Stroke, StrokeKind, Vec2, vec2};
use roguewright_engine::view::{ChamberView, DoorState, DungeonView};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, Tint, palette};

use super::portrait;
use roguewright_player::room::{Projection, key_color};
use roguewright_player::sprite::Sprite;

/// Cells smaller than this have no room for more than a mark.
const DETAILED: f32 = 36.0;

/// The box of a chamber, which leaves a gap for its doors.
pub fn chamber_rect(view: Projection, chamber: &ChamberView) -> Rect {
    view.rect(chamber.at).shrink(view.cell * 0.15)
}

/// Paints a dungeon. `marked` is the chamber that the heroes are in, or that is selected.
pub fn paint(painter: &Painter, view: Projection, dungeon: &DungeonView, marked: Option<usize>) {
    let colors = palette();
    let is_detailed = view.cell >= DETAILED;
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
        painter.rect_filled(Rect::from_center_size(middle, vec2(x, y) * view.cell), 0, color);
    }
    for (index, chamber) in dungeon.chambers.iter().enumerate() {
        let rect = chamber_rect(view, chamber);
        let rounding = view.cell * 0.1;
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
            painter.circle_filled(rect.center(), view.cell * 0.12, colors.bright);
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
        painter.circle_filled(middle, view.cell * 0.17, color);
        if is_detailed {
            paint::icon(painter, middle, icon, (view.cell * 0.2).round(), colors.hole);
        }
    }
}

/// Paints a chamber's icon, or what lies in the chamber, above its name.
fn details(painter: &Painter, rect: Rect, chamber: &ChamberView, own: Sprite<'_>, name: &str) {
    let mut treasures: Vec<_> = chamber.treasures.iter().collect();
    treasures.dedup();
    treasures.truncate(2);
    let has_name = rect.width() > 50.0;
    let size = (rect.width() * 0.36).round();
    let middle = rect.center() - Vec2::Y * if has_name { 6.0 } else { 0.0 };
    if treasures.is_empty() {
        portrait::emblem(painter, middle, size, own, own.color);
    }
    for (place, treasure) in treasures.iter().enumerate() {
        let sprite = Sprite::of(treasure);
        let shift = place as f32 - (treasures.len() - 1) as f32 / 2.0;
        portrait::emblem(painter, middle + Vec2::X * shift * size * 1.2, size, sprite, sprite.ink());
    }
    if has_name {
        let name = paint::line(painter, name, theme::regular(10.5), palette().text, rect.width() - 4.0);
        paint::place(painter, rect.center_bottom() - Vec2::Y * 3.0, Align2::CENTER_BOTTOM, name);
    }
}

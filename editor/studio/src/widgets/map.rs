//! A branching map, drawn from left to right. It reports which stop was clicked, and the caller acts on that.

use egui::{Align2, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};
use roguewright_engine::view::{MapView, StopView};
use roguewright_ui::controls::{finish, muted, strong};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, Tint, palette};

use super::portrait;
use roguewright_player::sprite::Sprite;

/// Floors are never closer than this: a longer map scrolls.
const LEAST_STRIDE: f32 = 44.0;

/// Where the spots of a map are.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    origin: Pos2,
    /// The distance between floors and between lanes, in points.
    stride: Vec2,
    pub radius: f32,
}

impl Grid {
    /// Takes all the room that `ui` has, or more if the floors need it.
    pub fn allocate(ui: &mut Ui, floors: u32, last_column: u32) -> Self {
        let floors = floors.max(1) as f32;
        let lanes = last_column as f32 / 2.0 + 1.0;
        let (rect, _) =
            ui.allocate_exact_size(ui.available_size().max(vec2(floors * LEAST_STRIDE, 0.0)), Sense::hover());
        let stride = vec2((rect.width() / floors).min(130.0), (rect.height() / lanes).min(116.0));
        let origin = rect.center() - vec2(floors - 1.0, lanes - 1.0) * stride / 2.0;
        Self { origin, stride, radius: (stride.min_elem() * 0.34).min(24.0) }
    }

    pub fn fitting(ui: &mut Ui, map: &MapView) -> Self {
        let columns = || map.stops.iter().map(|stop| stop.column);
        let [first, last] = [columns().min(), columns().max()].map(Option::unwrap_or_default);
        let grid = Self::allocate(ui, map.stops.last().map_or(1, |stop| stop.floor), last - first);
        Self { origin: grid.origin - vec2(0.0, first as f32 / 2.0 * grid.stride.y), ..grid }
    }

    pub fn center(&self, floor: u32, column: u32) -> Pos2 {
        self.origin + vec2(floor as f32 - 1.0, column as f32 / 2.0) * self.stride
    }

    pub fn spot(&self, floor: u32, column: u32) -> Rect {
        Rect::from_center_size(self.center(floor, column), Vec2::splat(2.0 * self.radius + 4.0))
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Mode {
    /// What is behind the heroes, or out of their reach, is dimmed.
    Played,
    Shown,
    /// Any stop can be clicked, and this one is selected.
    Edited(Option<usize>),
}

/// For each stop, whether a path leads there from a stop that `from` accepts.
fn reach(map: &MapView, from: impl Fn(usize, &StopView) -> bool) -> Vec<bool> {
    let mut reached: Vec<_> = map.stops.iter().enumerate().map(|(index, stop)| from(index, stop)).collect();
    for (index, stop) in map.stops.iter().enumerate() {
        for next in &stop.next {
            reached[*next] |= reached[index];
        }
    }
    reached
}

/// Returns the stop that was clicked.
pub fn show(ui: &Ui, grid: Grid, map: &MapView, mode: Mode) -> Option<usize> {
    let colors = palette();
    let painter = ui.painter();
    let here = map.trail.last().copied();
    let is_played = matches!(mode, Mode::Played);
    let hovered = map.stops.iter().position(|stop| ui.rect_contains_pointer(grid.spot(stop.floor, stop.column)));
    let open = reach(map, |index, stop| !is_played || stop.input.is_some() || here.is_none_or(|here| here == index));
    let lit = reach(map, |index, _| hovered == Some(index) && open[index]);
    for (index, stop) in map.stops.iter().enumerate() {
        for &next in &stop.next {
            let [from, to] = [stop, &map.stops[next]].map(|stop| grid.center(stop.floor, stop.column));
            let gap = (to - from).normalized() * (grid.radius + 4.0);
            let ends = [from + gap, to - gap];
            if map.trail.windows(2).any(|step| step == [index, next]) {
                painter.line_segment(ends, Stroke::new(3.0, colors.accent));
            } else {
                let color = if lit[index] {
                    colors.bright
                } else {
                    colors.faint.gamma_multiply(if open[index] { 1.0 } else { 0.3 })
                };
                painter.extend(Shape::dotted_line(&ends, color, 7.0, 1.4));
            }
        }
    }
    let mut clicked = None;
    for (index, stop) in map.stops.iter().enumerate() {
        let is_chosen = matches!(mode, Mode::Edited(selected) if selected == Some(index)) || stop.input.is_some();
        let sense =
            if stop.input.is_some() || matches!(mode, Mode::Edited(_)) { Sense::click() } else { Sense::hover() };
        let lead = if stop.input.is_some() { "Go to " } else { "" };
        let response = ui.interact(grid.spot(stop.floor, stop.column), ui.scope_id().with(("stop", index)), sense);
        let response = finish(ui, response, Role::Button, &format!("{lead}{}, floor {}", stop.name, stop.floor));
        let center = response.rect.center();
        let color = theme::color_or(&stop.look.color, colors.muted);
        let mut painter = painter.clone();
        let tint = Tint::of(color);
        let is_visited = map.trail.contains(&index);
        let radius = grid.radius * if stop.next.is_empty() && is_played { 1.3 } else { 1.0 };
        painter.multiply_opacity(if open[index] || is_visited { 1.0 } else { 0.25 });
        if is_chosen {
            paint::glow(
                &painter,
                center,
                Vec2::splat(radius * if response.hovered() { 2.3 } else { 1.9 }),
                colors.accent,
            );
        }
        let ring = if is_chosen || is_visited {
            Stroke::new(2.5, colors.accent)
        } else {
            Stroke::new(1.5, color.gamma_multiply(0.7))
        };
        painter.circle(center, radius, if here == Some(index) { colors.accent } else { tint.fill }, ring);
        let ink = if here == Some(index) { colors.on_accent } else { tint.ink };
        portrait::emblem(&painter, center, radius * 1.05, Sprite::new(&stop.look, "map-pin", ink), ink);
        let starts_strand = map.stops.iter().all(|before| !before.next.contains(&index) || before.flavor.is_none());
        if let Some(flavor) = &stop.flavor
            && starts_strand
        {
            let label = paint::line(&painter, flavor, theme::regular(11.5), colors.muted, 2.0 * grid.stride.x);
            paint::place(&painter, pos2(center.x - radius, center.y - radius - 2.0), Align2::LEFT_BOTTOM, label);
        }
        clicked = clicked.or(response.clicked().then_some(index));
        response.on_hover_ui(|ui| {
            ui.label(strong(&stop.name));
            let floor = format!("Floor {}", stop.floor);
            for note in [Some(&floor), stop.flavor.as_ref(), Some(&stop.look.flavor)].into_iter().flatten() {
                if !note.is_empty() {
                    ui.label(muted(note).small());
                }
            }
        });
    }
    clicked
}

/// Scrolls a long map to the heroes, once for each floor.
pub fn follow(ui: &Ui, grid: Grid, map: &MapView) {
    let id = ui.scope_id().with("floor");
    let floor = map.trail.len() as u32 + 1;
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), floor)) != floor {
        ui.scroll_to_rect(grid.spot(floor, 0), Some(egui::Align::Center));
    }
}

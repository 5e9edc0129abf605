//! The ground, the walls, the holes and the doors of a scene.

use egui::{Color32, Vec2};
use glam::Vec3;
use roguewright_engine::internal::skin::ViewEntry;
use roguewright_engine::view::{Compass, DoorState, LayerLevel, Look, Outline, Passage, Square};
use roguewright_ui::theme::palette;

use super::super::lens::raised;
use super::Builder;
use super::figures::Figure;
use crate::art::Fit;
use crate::room::tiles::{Floor, layer_pieces, opacity_above, scatter};
use crate::room::{self, Piece, in_cells, tile_color};
use crate::solid::{Geometry, Instance, Pass, Solid};
use crate::sprite::Sprite;

const HOLE_DEPTH: f32 = 0.7;
/// How low a wall sinks that would hide the hero.
const SUNKEN: f32 = 0.25;
/// Each layer lies so much higher than the one beneath it.
const LAYER_GAP: f32 = 0.012;

/// From 0 to 1, and always the same for one cell.
fn roughness(at: Square) -> f32 {
    (scatter(at) % 64) as f32 / 63.0
}

/// How high the wall in a cell stands. Between the camera and the hero it sinks, the more the nearer it is to them.
fn wall_height(view: &ViewEntry, at: Square, hero: Vec2, is_rough: bool) -> f32 {
    let whole = view.wall_height as f32 / 100.0 * if is_rough { 0.85 + 0.3 * roughness(at) } else { 1.0 };
    let gap = in_cells(at.center()) - hero;
    let shaded = 1.0 + whole * (view.tilt as f32).to_radians().tan();
    let nearness = egui::remap_clamp((gap - Vec2::Y * shaded / 2.0).length(), shaded..=shaded + 1.5, 1.0..=0.0);
    egui::lerp(whole..=SUNKEN.min(whole), nearness * egui::remap_clamp(gap.y, 0.0..=0.8, 0.0..=1.0))
}

impl Builder<'_> {
    fn add_cell(&mut self, pass: Pass, solid: Solid, piece: Option<Piece>, instance: Instance) {
        let pictured = |piece: Piece| Instance { transposed: piece.is_transposed.into(), ..instance.showing(piece.uv) };
        self.scene.add(pass, Geometry::Solid(solid), piece.map(|it| it.texture), piece.map_or(instance, pictured));
    }

    fn picture(&self, look: &Look) -> Option<Piece> {
        let sprite =
            Some(Sprite::new(look, "", Color32::WHITE).at(self.frame.seconds())).filter(Sprite::is_pictured)?;
        let frame = sprite.frame(self.frame.ui.ctx(), Fit::Inside(Vec2::splat(64.0)))?;
        Some(Piece { texture: frame.texture, uv: frame.uv, is_transposed: false })
    }
}

pub fn add(builder: &mut Builder<'_>, view: &ViewEntry) {
    let frame = builder.frame;
    let (arena, ctx, hero) = (frame.arena, frame.ui.ctx(), frame.hero().unwrap_or_default());
    let floor = Floor::of_arena(ctx, arena, frame.seconds());
    let within = builder
        .ground
        .intersect(egui::Rect::from_center_size(hero.to_pos2(), Vec2::splat(2.0 * view.fog as f32 + 2.0)));
    let [low, high] =
        [within.min, within.max].map(|corner| Square::at(corner.x.floor() as i64, corner.y.floor() as i64));
    let cells = (low.y.max(0)..=high.y.min(arena.height - 1))
        .flat_map(|y| (low.x.max(0)..=high.x.min(arena.width - 1)).map(move |x| Square { x, y }));
    let is_known = |at: Square| !view.hides || frame.sight.has_seen(at);
    let is_plain = |at: Square| floor.looks(at).all(|(look, piece)| piece.is_none() && look.image.is_empty());
    let top_of = |at: Square| match floor.passage(at) {
        Passage::Wall => wall_height(view, at, hero, is_plain(at) && arena.room.look.layers.is_empty()),
        Passage::Hole => -HOLE_DEPTH,
        _ => 0.0,
    };
    for at in cells.filter(|at| is_known(*at) && arena.doors.iter().all(|door| door.at != *at)) {
        add_tile(builder, &floor, at, top_of(at));
    }
    for door in &arena.doors {
        let (middle, height) = (in_cells(door.at.center()), wall_height(view, door.at, hero, false));
        let piece = room::door_piece(ctx, Some(view), Compass::North, door.state);
        let color = if piece.is_some() { Color32::WHITE } else { palette().door };
        if door.state == DoorState::Open {
            builder.add_cell(
                Pass::Ground,
                Solid::Sheet,
                None,
                Instance::new(raised(middle, 0.0), Vec3::ONE, palette().door),
            );
            builder.add_light(raised(middle, 0.4), 1.8, palette().keyword);
        } else {
            let block = Instance::new(raised(middle, 0.0), Vec3::new(0.96, height * 0.9, 0.96), color);
            builder.add_cell(Pass::Solid, Solid::Block, piece, Instance { glow: 0.25, ..block });
        }
    }
    for level in [LayerLevel::Below, LayerLevel::Above] {
        let pieces = layer_pieces(ctx, &arena.room.look, level, [low, high], frame.seconds());
        for (at, piece) in pieces.into_iter().filter(|(at, _)| is_known(*at)) {
            let (pass, height, opacity) = match level {
                LayerLevel::Above => {
                    (Pass::Canopy, view.wall_height as f32 / 100.0 + 0.3, opacity_above(at, Some(hero)))
                }
                _ => (Pass::Ground, top_of(at) + 2.0 * LAYER_GAP, 1.0),
            };
            let sheet =
                Instance::new(raised(in_cells(at.center()), height), Vec3::ONE, Color32::WHITE.gamma_multiply(opacity));
            builder.add_cell(pass, Solid::Sheet, Some(piece), sheet);
        }
    }
}

/// Adds the tile of a cell whose surface is at the height `top`, and whatever stands on that.
fn add_tile(builder: &mut Builder<'_>, floor: &Floor<'_>, at: Square, top: f32) {
    let (middle, passage) = (in_cells(at.center()), floor.passage(at));
    for (depth, (look, piece)) in floor.looks(at).enumerate() {
        let (piece, own) = (piece.or_else(|| builder.picture(look)), tile_color(look, passage));
        let color =
            if piece.is_some() { Color32::WHITE } else { own.lerp_to_gamma(Color32::BLACK, 0.16 * roughness(at)) };
        let is_by_a_hole = || Compass::ALL.iter().any(|way| floor.passage(at.beside(*way)) == Passage::Hole);
        let glow = if look.glow > 0 && look.shape == Outline::None { 0.6 } else { 0.0 };
        let flat = Instance { glow, ..Instance::new(raised(middle, top + depth as f32 * LAYER_GAP), Vec3::ONE, color) };
        let block = |bottom: f32, width: f32| Instance {
            place: raised(middle, bottom).into(),
            size: [width, top - bottom, width],
            ..flat
        };
        match passage {
            _ if depth > 0 && piece.is_none() => {}
            _ if depth > 0 => builder.add_cell(Pass::Ground, Solid::Sheet, piece, flat),
            Passage::Wall => builder.add_cell(Pass::Wall, Solid::Block, piece, block(-HOLE_DEPTH, 1.0)),
            Passage::Ground if is_by_a_hole() => {
                builder.add_cell(Pass::Ground, Solid::Block, piece, block(-HOLE_DEPTH, 1.0))
            }
            _ => builder.add_cell(Pass::Ground, Solid::Sheet, piece, flat),
        }
        // A shape, an icon or a model stands on its tile, as a crystal or a tuft does.
        let place = raised(middle + Vec2::angled(roughness(at) * 40.0) * 0.2, top);
        if piece.is_none() && (look.shape != Outline::None || !look.icon.is_empty()) || !look.model.is_empty() {
            let glow = if look.glow > 0 { 1.05 } else { 0.0 };
            let figure = match look.model.is_empty() {
                true => Figure { turn: roughness(at) * 9.0, glow, ..Figure::at(place, 0.3 + 0.2 * roughness(at)) },
                false => Figure { glow, ..Figure::at(raised(middle, top), 1.0) },
            };
            builder.figures.add(
                &mut builder.scene,
                Sprite::new(look, "circle", own).at(builder.frame.seconds()),
                figure,
            );
        }
        builder.add_light(place + Vec3::Y * 0.25, look.glow as f32, own);
    }
}

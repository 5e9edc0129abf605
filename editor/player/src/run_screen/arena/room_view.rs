//! The room itself, with all that is in it. It picks the view, and does what both views share.

use egui::{Color32, Rect, Response, Role, Sense, Ui, Vec2};
use roguewright_engine::EntityId;
use roguewright_engine::internal::skin::{ViewEntry, ViewMode};
use roguewright_engine::view::{Appearance, ArenaView, BodyView, CELL, Point, Side, TICKS_PER_SECOND};
use roguewright_ui::{controls, theme};

use super::effects::Effects;
use super::lens::Lens;
use super::{flat_view, solid_view};
use crate::feedback::{Anchor, Feedbacks, Posture};
use crate::room::sight::Sight;
use crate::skin::GameSkin;
use crate::sprite::Sprite;
use crate::subject::{Key, Setting};
use crate::{focus, room, skin, solid};

/// A body is narrower than its picture, so that near misses are misses.
const PICTURE_PER_RADIUS: f32 = 2.5;

/// One frame of a room, as both views draw it.
pub struct Frame<'a> {
    pub ui: &'a Ui,
    pub area: Rect,
    pub arena: &'a ArenaView,
    pub view: Option<&'a ViewEntry>,
    pub sight: &'a Sight,
    pub effects: &'a Effects,
    /// How far time has gone from the tick before to the last, from 0 to 1.
    pub between: f32,
    skin: &'a GameSkin,
    setting: &'a Setting,
}

/// How many cells wide a body's picture is.
pub fn picture_size(body: &BodyView) -> f32 {
    PICTURE_PER_RADIUS * body.radius as f32 / CELL as f32
}

impl Frame<'_> {
    pub fn seconds(&self) -> f32 {
        (self.arena.tick as f32 + self.between) / TICKS_PER_SECOND as f32
    }

    /// Where something is drawn, in cells.
    pub fn place(&self, id: EntityId, at: Point) -> Vec2 {
        self.effects.place(id, at, self.between)
    }

    pub fn hero(&self) -> Option<Vec2> {
        self.arena.bodies.first().map(|hero| self.place(hero.id, hero.at))
    }

    /// Whether what is at a place is not hidden by the dark.
    pub fn shows(&self, at: Point) -> bool {
        self.sight.shows(self.view, at.square())
    }

    /// Tells the studio what is drawn in `rect`.
    pub fn mark(&self, rect: Rect, pointer: Option<egui::Pos2>, thing: &Appearance) {
        if pointer.is_some_and(|pointer| rect.contains(pointer)) {
            focus::mark_entry(self.ui, rect, &thing.entry);
        }
    }

    /// Tells feedback that a body is drawn in `rect`, and returns what that does to it.
    pub fn posture(&self, feedback: &mut Feedbacks, body: &BodyView, rect: Rect) -> Posture {
        let (key, anchor) = (Key::Thing(body.id), Anchor::at(rect));
        if feedback.is_involved(key) {
            feedback.place(key, anchor);
        }
        feedback.posture(key, anchor, self.skin, self.setting)
    }

    pub fn sprite_of<'b>(&self, body: &'b BodyView) -> Sprite<'b> {
        let mut sprite = room::fighter(&body.appearance.look, &body.appearance.entry, body.side == Side::Heroes);
        sprite.pose = body.pose;
        sprite.facing = body.facing.compass().unwrap_or_default();
        // The offset in time keeps enemies of one kind from moving in step.
        sprite.seconds = self.seconds() + (body.id.number() % 64) as f32 * 0.37;
        sprite.tint_override = mutated(&sprite, body.mutation.as_deref());
        sprite
    }
}

/// The colour that a mutation gives to a sprite.
pub fn mutated(sprite: &Sprite<'_>, mutation: Option<&Appearance>) -> Option<Color32> {
    mutation.map(|mutation| theme::color_or(&mutation.look.color, sprite.ink()))
}

/// How far a body lights up its surroundings, in cells.
pub fn glow_of(body: &BodyView) -> f32 {
    body.appearance.look.glow.max(body.mutation.as_ref().map_or(0, |mutation| mutation.look.glow)) as f32
}

/// How far above the ground a body is, as a share of its size.
pub fn lift_of(body: &BodyView, seconds: f32) -> f32 {
    match body {
        BodyView { is_airborne: true, .. } => 0.7,
        BodyView { flies: true, .. } => 0.14 + 0.04 * (seconds * 5.0).sin(),
        _ => 0.0,
    }
}

/// Paints the room. `between` is how far time has gone from the tick before to the last, from 0 to 1.
pub fn paint(
    ui: &Ui,
    area: Rect,
    arena: &ArenaView,
    (effects, sight, between): (&Effects, &mut Sight, f32),
    feedback: &mut Feedbacks,
    setting: &Setting,
) -> (Response, Lens) {
    let skin = skin::current(ui.ctx());
    let view = skin.view_of(&arena.room.look);
    view.into_iter().for_each(|view| sight.look(arena, view));
    focus::mark_entry(ui, area, &arena.room.entry);
    let frame = Frame { ui, area, arena, view, sight, effects, between, skin: &skin, setting };
    let lens = match view.filter(|view| view.mode == ViewMode::Solid && solid::is_available()) {
        Some(view) => solid_view::paint(&frame, view, feedback),
        None => flat_view::paint(&frame, feedback),
    };
    if view.is_some_and(|view| view.map) {
        sight.paint_map(&ui.painter_at(area), area, arena);
    }

    let hero = arena.bodies.first().map(|hero| hero.at.square()).unwrap_or_default();
    let name = format!("{}, with the hero at {} {}", arena.room.name, hero.x, hero.y);
    let response = ui.interact(area, ui.scope_id().with("room"), Sense::CLICK | Sense::DRAG);
    (controls::finish(ui, response, Role::Image, &name).on_hover_cursor(egui::CursorIcon::Crosshair), lens)
}

//! What makes a room feel alive and is no part of its rules: motion between ticks, flashes, sparks and rising numbers.

use std::collections::HashMap;
use std::f32::consts::TAU;

use egui::{Align2, Color32, Painter, Pos2, Vec2, vec2};
use roguewright_engine::view::{ArenaView, CELL, Point, Side};
use roguewright_engine::{EntityId, Happening, Impact};
use roguewright_ui::theme::{self, palette};

use crate::room::Projection;

const FLASH_SECONDS: f64 = 0.22;
const BURST_SECONDS: f64 = 0.4;
const NUMBER_SECONDS: f64 = 0.8;
const MOST_MARKS: usize = 200;

#[derive(Debug, Default)]
pub struct Effects {
    /// Each body and projectile as it was before the last tick: its place, its colour and its radius.
    before: HashMap<EntityId, (Point, Color32, i32)>,
    tick_before: u32,
    hurt_at: HashMap<EntityId, f64>,
    marks: Vec<Mark>,
}

#[derive(Debug)]
struct Mark {
    at: Point,
    color: Color32,
    start_seconds: f64,
    kind: MarkKind,
}

#[derive(Debug)]
enum MarkKind {
    Number(String),
    /// Sparks where something with this radius has vanished.
    Burst(i32),
}

fn things(arena: &ArenaView) -> impl Iterator<Item = (EntityId, (Point, Color32, i32))> {
    let color = |written: &str, side| {
        theme::color_or(written, if side == Side::Heroes { palette().hero } else { palette().enemy })
    };
    let bodies = arena.bodies.iter().map(move |body| {
        (
            body.id,
            (body.at, color(&body.mutation.as_ref().unwrap_or(&body.appearance).look.color, body.side), body.radius),
        )
    });
    bodies.chain(
        arena
            .shots
            .iter()
            .map(move |shot| (shot.id, (shot.at, color(&shot.appearance.look.color, shot.side), shot.radius))),
    )
}

impl Effects {
    /// Notes where everything is, to draw the motion from there. Call it before each tick.
    pub fn remember(&mut self, arena: &ArenaView) {
        self.before.clear();
        self.before.extend(things(arena));
        self.tick_before = arena.tick;
    }

    pub fn add(&mut self, arena: &ArenaView, happened: &[Happening], now: f64) {
        if arena.tick < self.tick_before {
            *self = Self::default();
            return;
        }
        self.hurt_at.retain(|_, then| now - *then < FLASH_SECONDS);
        let impacts = happened
            .iter()
            .filter_map(|line| Some((line.subject?, &line.impacts)))
            .flat_map(|(subject, all)| all.iter().map(move |impact| (subject, impact)));
        for (subject, impact) in impacts {
            let is_hero = arena.bodies.first().is_some_and(|hero| hero.id == subject);
            let (text, color) = match impact {
                Impact::Hurt { amount, .. } => {
                    (format!("−{amount}"), if is_hero { palette().error.ink } else { palette().bright })
                }
                Impact::Healed { amount, .. } => (format!("+{amount}"), palette().value.ink),
                Impact::Blocked { amount, .. } => (format!("{amount} blocked"), palette().target.ink),
                _ => continue,
            };
            if matches!(impact, Impact::Hurt { .. }) {
                self.hurt_at.insert(subject, now);
            }
            self.marks.extend(self.before.get(&subject).map(|(at, ..)| Mark {
                at: *at,
                color,
                start_seconds: now,
                kind: MarkKind::Number(text),
            }));
        }
        let mut gone = self.before.clone();
        for (id, _) in things(arena) {
            gone.remove(&id);
        }
        for (id, (at, color, radius)) in gone {
            self.before.remove(&id);
            self.marks.push(Mark { at, color, start_seconds: now, kind: MarkKind::Burst(radius) });
        }
        self.marks.drain(..self.marks.len().saturating_sub(MOST_MARKS));
    }

    /// Where something is drawn, so far `between` the tick before and the last. A leap is not smoothed.
    pub fn place(&self, view: Projection, id: EntityId, at: Point, between: f32) -> Pos2 {
        let before = self.before.get(&id).map(|(before, ..)| *before).filter(|before| (*before - at).is_within(CELL));
        view.place(before.unwrap_or(at)).lerp(view.place(at), between)
    }

    /// The strength of a fighter's flash, from 1 at the moment of a hit down to 0.
    pub fn flash(&self, id: EntityId, now: f64) -> f32 {
        self.hurt_at.get(&id).map_or(0.0, |then| (1.0 - (now - then) / FLASH_SECONDS).max(0.0) as f32)
    }

    pub fn paint(&mut self, painter: &Painter, view: Projection, now: f64) {
        let age = |mark: &Mark| {
            ((now - mark.start_seconds)
                / if let MarkKind::Burst(_) = mark.kind { BURST_SECONDS } else { NUMBER_SECONDS }) as f32
        };
        self.marks.retain(|mark| age(mark) < 1.0);
        for mark in &self.marks {
            let age = age(mark);
            let center = view.place(mark.at);
            match &mark.kind {
                MarkKind::Number(text) => {
                    let at = center - vec2(0.0, view.cell * (0.6 + 0.7 * age));
                    let opacity = (3.0 * (1.0 - age)).min(1.0);
                    for (shift, color) in [(1.5, palette().hole), (0.0, mark.color)] {
                        painter.text(
                            at + Vec2::splat(shift),
                            Align2::CENTER_CENTER,
                            text,
                            theme::bold(18.0),
                            color.gamma_multiply(opacity),
                        );
                    }
                }
                MarkKind::Burst(radius) => {
                    let reach = view.cell * *radius as f32 / CELL as f32;
                    for spark in 0..8 {
                        let way = Vec2::angled(spark as f32 / 8.0 * TAU + mark.at.x as f32)
                            * (1.0 + 0.5 * (spark % 2) as f32);
                        painter.circle_filled(
                            center + way * reach * (0.3 + 1.4 * age.sqrt()),
                            reach * 0.3 * (1.0 - age),
                            mark.color,
                        );
                    }
                }
            }
        }
        if !self.marks.is_empty() {
            painter.ctx().request_repaint();
        }
    }
}

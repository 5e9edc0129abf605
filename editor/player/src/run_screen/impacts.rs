//! The feedback for a battle's typed events: lunges, flashes, pulses and rising numbers.
//!
//! Each starts when its event is shown, and then runs by itself. None holds play up: that is the playback's business.

use std::collections::HashMap;

use egui::{Align2, Color32, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};
use roguewright_engine::EntityId;
use roguewright_engine::view::{Cause, PlayEvent, ResourceRole};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use crate::playback::Pace;

/// A number has to be read, so it stays for as long at any speed.
const NUMBER_SECONDS: f64 = 1.1;
/// Of one fighter. An older number makes way.
const MOST_NUMBERS: usize = 4;
const WIDEST_NUMBER: f32 = 170.0;
const LUNGE_POINTS: f32 = 70.0;

#[derive(Debug, Default)]
pub struct Impacts {
    numbers: Vec<Number>,
    motions: Vec<Motion>,
    /// Where each fighter was last drawn.
    places: HashMap<EntityId, Pos2>,
    pace: Pace,
    /// The time of this frame, in seconds of egui's clock.
    now: f64,
}

#[derive(Debug)]
struct Number {
    subject: EntityId,
    text: String,
    /// The name of what has caused it.
    cause: Option<String>,
    color: Color32,
    size: f32,
    start_seconds: f64,
}

#[derive(Debug)]
struct Motion {
    subject: EntityId,
    kind: MotionKind,
    start_seconds: f64,
    seconds: f64,
}

#[derive(Debug, PartialEq)]
enum MotionKind {
    Lunge {
        at: EntityId,
    },
    Hurt,
    Fall,
    /// Of the relic or the status with this entry.
    Pulse(String),
}

/// How a fighter is drawn in this frame.
#[derive(Clone, Copy, Debug)]
pub struct Stance {
    /// How far they are from their place.
    pub offset: Vec2,
    /// From 0 to 1, how brightly a hit lights them up.
    pub flash: f32,
    /// From 0 to 1, how much of a fall is still to come.
    pub falling: f32,
}

impl Impacts {
    /// Starts a frame, and drops what is over.
    pub fn begin_frame(&mut self, ui: &Ui, pace: Pace) {
        let now = ui.input(|input| input.time);
        (self.now, self.pace) = (now, pace);
        self.numbers.retain(|number| now < number.start_seconds + NUMBER_SECONDS);
        self.motions.retain(|motion| now < motion.start_seconds + motion.seconds);
    }

    pub fn clear(&mut self) {
        *self = Self { now: self.now, pace: self.pace, ..Self::default() };
    }

    pub fn add(&mut self, event: &PlayEvent) {
        let colors = palette();
        match event {
            PlayEvent::PlaceChanged { .. } => self.clear(),
            PlayEvent::MoveBegan { fighter, name, .. } => {
                self.number(*fighter, name.clone(), None, colors.bright, 18.0)
            }
            PlayEvent::AttackBegan { attacker: Some(attacker), target, .. } => {
                self.start(*attacker, MotionKind::Lunge { at: *target }, 0.36);
            }
            PlayEvent::FighterFell { fighter, .. } => self.start(*fighter, MotionKind::Fall, 0.45),
            PlayEvent::Fired { fighter, entry, .. } => self.start(*fighter, MotionKind::Pulse(entry.clone()), 0.6),
            PlayEvent::ResourceChanged { fighter, name, role, before, after, cause, .. } if before != after => {
                let (change, cause) = (after.saturating_sub(*before), cause.as_ref());
                match (role, cause.map(|cause| cause.event)) {
                    (ResourceRole::Health, _) if change < 0 => {
                        self.start(*fighter, MotionKind::Hurt, 0.28);
                        self.number(*fighter, signed(change), cause, colors.error.ink, 32.0);
                    }
                    (ResourceRole::Health, _) => self.number(*fighter, signed(change), cause, colors.value.ink, 24.0),
                    (_, None | Some("resource_spent" | "resource_renewed")) => {}
                    (_, Some("damaged")) => {
                        self.number(
                            *fighter,
                            format!("{} blocked", change.unsigned_abs()),
                            cause,
                            colors.target.ink,
                            18.0,
                        );
                    }
                    _ => self.number(*fighter, format!("{} {name}", signed(change)), cause, colors.keyword, 18.0),
                }
            }
            PlayEvent::BadgeChanged {
                fighter: Some(fighter), before, after: Some(after), cause: Some(cause), ..
            } => {
                let amounts = [before.as_ref(), Some(after)].map(|badge| badge?.amount.map(|amount| amount.floor()));
                let change = amounts[1].unwrap_or_default().saturating_sub(amounts[0].unwrap_or_default());
                if change != 0 && cause.event == "status_applied" {
                    let text = format!("{} {}", signed(change), after.name);
                    self.number(*fighter, text, Some(cause), colors.keyword, 18.0);
                }
            }
            _ => {}
        }
    }

    fn start(&mut self, subject: EntityId, kind: MotionKind, seconds: f64) {
        self.motions.retain(|motion| (motion.subject, &motion.kind) != (subject, &kind));
        self.motions.push(Motion { subject, kind, start_seconds: self.now, seconds: seconds / self.pace.rate() });
    }

    fn number(&mut self, subject: EntityId, text: String, cause: Option<&Cause>, color: Color32, size: f32) {
        let own = || self.numbers.iter().enumerate().filter(|(_, number)| number.subject == subject);
        if let Some((oldest, _)) = own().next().filter(|_| own().count() >= MOST_NUMBERS) {
            self.numbers.remove(oldest);
        }
        let cause = cause.and_then(|cause| cause.name.clone());
        self.numbers.push(Number { subject, text, cause, color, size, start_seconds: self.now });
    }

    /// The motions of a fighter, each with how far along it is, from 0 to 1.
    fn motions_of(&self, subject: EntityId) -> impl Iterator<Item = (&MotionKind, f32)> {
        let own = self.motions.iter().filter(move |motion| motion.subject == subject);
        own.map(|motion| (&motion.kind, ((self.now - motion.start_seconds) / motion.seconds) as f32))
    }

    pub fn is_falling(&self, subject: EntityId) -> bool {
        self.motions_of(subject).any(|(kind, _)| *kind == MotionKind::Fall)
    }

    /// Notes where a fighter stands, and says how to draw them.
    pub fn stance(&mut self, subject: EntityId, place: Pos2) -> Stance {
        self.places.insert(subject, place);
        let mut stance = Stance { offset: Vec2::ZERO, flash: 0.0, falling: 0.0 };
        for (kind, age) in self.motions_of(subject) {
            match kind {
                MotionKind::Lunge { at } => {
                    let way = self.places.get(at).map_or(Vec2::ZERO, |target| *target - place);
                    // Quickly out, and slowly back.
                    let reach = (3.0 * age).min(1.5 * (1.0 - age)).powi(2);
                    stance.offset += way.normalized() * LUNGE_POINTS.min(way.length() / 2.0) * reach;
                }
                MotionKind::Hurt => {
                    stance.offset.x += 9.0 * (age * 18.0).sin() * (1.0 - age);
                    stance.flash = 1.0 - age;
                }
                MotionKind::Fall => {
                    stance.offset.y += 24.0 * age * age;
                    stance.falling = 1.0 - age;
                }
                MotionKind::Pulse(_) => {}
            }
        }
        if self.pace.reduced_motion { Stance { offset: Vec2::ZERO, flash: 0.0, ..stance } } else { stance }
    }

    /// Rings a fighter's relic or status, which is drawn in `rect`, if it has just fired.
    pub fn pulse(&self, ui: &Ui, subject: EntityId, entry: &str, rect: Rect) {
        for (kind, age) in self.motions_of(subject) {
            if matches!(kind, MotionKind::Pulse(fired) if fired == entry) {
                let color = palette().accent.gamma_multiply(1.0 - age);
                let ring = rect.expand(if self.pace.reduced_motion { 1.0 } else { 1.0 + 9.0 * age });
                ui.painter().rect(ring, 8, color.gamma_multiply(0.35), Stroke::new(2.0, color), StrokeKind::Outside);
            }
        }
    }

    /// Paints the numbers. The newest has its own place, and pushes any older one up out of its way.
    pub fn paint(&self, ui: &Ui) {
        if !(self.numbers.is_empty() && self.motions.is_empty()) {
            ui.ctx().request_repaint();
        }
        let mut taken: Vec<Rect> = Vec::new();
        for number in self.numbers.iter().rev() {
            let Some(place) = self.places.get(&number.subject) else { continue };
            let age = ((self.now - number.start_seconds) / NUMBER_SECONDS) as f32;
            let mut painter = ui.painter().clone();
            painter.multiply_opacity((4.0 * (1.0 - age)).min(1.0));
            let figure = paint::line(&painter, &number.text, theme::bold(number.size), number.color, WIDEST_NUMBER);
            let cause = number.cause.as_ref();
            let cause =
                cause.map(|name| paint::line(&painter, name, theme::regular(12.0), palette().text, WIDEST_NUMBER));
            let below = cause.as_ref().map_or(Vec2::ZERO, |cause| cause.size());
            let size = vec2(figure.size().x.max(below.x) + 14.0, figure.size().y + below.y + 2.0);
            let rise = if self.pace.reduced_motion { 0.0 } else { 50.0 * age };
            let mut plate = Rect::from_center_size(*place + vec2(0.0, -24.0 - rise), size);
            while let Some(other) = taken.iter().find(|other| other.intersects(plate)) {
                plate = plate.translate(vec2(0.0, other.top() - 2.0 - plate.bottom()));
            }
            taken.push(plate);
            painter.rect_filled(plate, 8, palette().background.gamma_multiply(0.85));
            paint::place(&painter, plate.center_top(), Align2::CENTER_TOP, figure);
            if let Some(cause) = cause {
                paint::place(&painter, plate.center_bottom() - vec2(0.0, 2.0), Align2::CENTER_BOTTOM, cause);
            }
        }
    }
}

fn signed(change: i64) -> String {
    format!("{}{}", if change < 0 { '−' } else { '+' }, change.unsigned_abs())
}

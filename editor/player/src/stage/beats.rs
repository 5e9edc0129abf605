//! Drawing the beats that are things of their own: loose cards, particles, bolts, sprites, overlays and numbers.

use egui::emath::easing;
use egui::{Color32, Pos2, Rect, Vec2, lerp, vec2};
use roguewright_engine::internal::skin::{
    BeatKind, BoltBeat, BurstBeat, Figure, Gradient, NumberBeat, OverlayBeat, Spot, SpriteBeat,
};
use roguewright_ui::game_icons::Style;

use super::layers::in_stance;
use super::particles::{Flight, Swarm};
use super::{Renderer, pictures};
use crate::art::Fit;
use crate::canvas::outline::Form;
use crate::canvas::{Fill, Pen, noise};
use crate::feedback::Progress;
use crate::presenting;
use crate::sprite::Frame;
use crate::subject::{Key, Scope, Subject};

/// The share of its time in which an overlay comes, and that in which it or a number goes.
const COMING: f32 = 0.18;
const GOING: f32 = 0.28;
/// Only the newest numbers are shown.
const MOST_NUMBERS: usize = 48;
/// Where in its target a number starts, from 0 to 1.
const NUMBER_PLACE: Vec2 = vec2(0.8, 0.22);
/// How many balls a bolt's tail has.
const TAIL: u32 = 9;

impl Renderer<'_> {
    /// Draws the feedback that is playing, over the screens so far.
    pub fn feedback(&mut self) {
        self.is_live = false;
        self.loose_cards();
        // Layouts that feedback shows have no part in it themselves, so it can be set aside while they are drawn.
        let feedback = std::mem::take(&mut self.stage.feedback);
        let is_calm = feedback.pace.reduced_motion;
        let area = |progress: Progress<'_>, spot, pen: &Pen| {
            let anchor = feedback.anchor_at(progress.playing, spot)?;
            Some(Rect::from_center_size(pen.to_units(anchor.center), anchor.size / pen.scale))
        };
        let pen = &self.pen.clone();
        let mut numbers = Vec::new();
        for progress in feedback.running() {
            let subject = progress.playing.subject();
            let scope = self.scope_of(&subject, progress);
            let at = |spot| area(progress, spot, pen);
            match &progress.beat.kind {
                BeatKind::Number(number) => numbers.extend(at(number.on).map(|area| (progress, number, area))),
                BeatKind::Overlay(overlay) => {
                    at(overlay.on).into_iter().for_each(|area| self.overlay(overlay, progress, area, is_calm, scope))
                }
                BeatKind::Sprite(sprite) => {
                    at(sprite.on).into_iter().for_each(|area| self.sprite(sprite, progress, area))
                }
                _ if is_calm => {}
                BeatKind::Burst(burst) => {
                    at(burst.on).into_iter().for_each(|area| self::burst(pen, burst, progress, area, scope))
                }
                BeatKind::Bolt(bolt) => at(bolt.from)
                    .zip(at(bolt.to))
                    .into_iter()
                    .for_each(|ends| self::bolt(pen, bolt, progress, ends, scope)),
                BeatKind::Flash(flash) if flash.who == Spot::Screen => {
                    let color =
                        scope.color(&flash.color).gamma_multiply((progress.strength * (1.0 - progress.age)).min(1.0));
                    pen.solid(Form::plain(Figure::Rectangle, 0.0), self.canvas, color);
                }
                _ => {}
            }
        }
        let mut taken = Vec::new();
        for (progress, number, area) in numbers.into_iter().rev().take(MOST_NUMBERS) {
            let rise = if is_calm { 0.0 } else { easing::cubic_out(progress.age) * number.rise as f32 };
            self.number(number, progress, area.lerp_inside(NUMBER_PLACE) - Vec2::Y * rise, is_calm, &mut taken);
        }
        self.stage.feedback = feedback;
    }

    fn scope_of<'a>(&self, subject: &'a Subject<'a>, progress: Progress<'_>) -> Scope<'a>
    where
        Self: 'a,
    {
        let id = self.stage.id.with((progress.playing.seed, std::ptr::from_ref(progress.beat).addr()));
        Scope::new(self.skin, self.setting, subject, id)
    }

    fn loose_cards(&mut self) {
        for card in self.stage.feedback.loose_cards() {
            let subject = presenting::card(&card.face).keyed(Key::Thing(card.id));
            let scope =
                Scope { is_named: true, ..Scope::new(self.skin, self.setting, &subject, self.stage.id.with(card.id)) };
            let Some(layout) = scope.layout(None) else { continue };
            let size = self.layout_size(layout, self.canvas.size(), scope).max(Vec2::splat(1.0));
            let own = (self.canvas.height() * 0.5 / size.y).min(1.0);
            let scale = if card.anchor.size == Vec2::ZERO { own } else { card.anchor.size.y / size.y / self.pen.scale };
            let pen = self.pen.placing(size.to_pos2() / 2.0, card.anchor.center, scale, card.anchor.angle);
            self.item(&pen, layout, size, scope);
        }
    }

    fn overlay(&mut self, overlay: &OverlayBeat, progress: Progress<'_>, area: Rect, is_calm: bool, scope: Scope<'_>) {
        let Some(layout) = scope.layout(Some(&overlay.layout)) else { return };
        let coming = (progress.age / COMING).min(1.0);
        let mut pen =
            in_stance(&self.pen, area, overlay.stance, if is_calm { 0.0 } else { 1.0 - easing::cubic_out(coming) });
        pen.opacity *= (2.0 * coming).min((1.0 - progress.age) / GOING).min(1.0);
        self.fitted(&pen, layout, area, scope);
    }

    fn sprite(&mut self, sprite: &SpriteBeat, progress: Progress<'_>, area: Rect) {
        let Some(sheet) = self.skin.entries.animations.get(&sprite.animation).map(|sheet| &sheet.entry) else { return };
        let room = Rect::from_center_size(area.center(), Vec2::splat(sprite.size as f32 * progress.strength));
        let clip = sheet.clip(&sprite.clip).or(sheet.clips.first());
        // The clip is spread over the beat, whatever its own rate.
        let seconds = clip.map_or(0.0, |clip| progress.age * clip.micros() as f32 / 1e6);
        if let Some(frame) =
            Frame::of_clip(self.ui.ctx(), sheet, clip, seconds, false, Fit::Inside(room.size() * self.pen.scale))
        {
            self.pen.image(frame.texture, frame.place(room, false), frame.uv, [Color32::WHITE; 4]);
        }
    }

    /// The newest number has its own place, and any older one is pushed out of its way: up or, at the top, down.
    fn number(
        &mut self,
        number: &NumberBeat,
        progress: Progress<'_>,
        center: Pos2,
        is_calm: bool,
        taken: &mut Vec<Rect>,
    ) {
        let subject = progress.playing.subject();
        let scope = self.scope_of(&subject, progress);
        let Some(layout) = scope.layout(Some(&number.layout)) else { return };
        let size = self.layout_size(layout, self.canvas.size(), scope);
        let corner = (center - size / 2.0).min(self.canvas.max - size).max(self.canvas.min);
        let clear = |step: f32| {
            let mut place = Rect::from_min_size(corner, size);
            while let Some(other) = taken.iter().find(|other| other.intersects(place)) {
                let way = if step < 0.0 { other.top() - place.bottom() } else { other.bottom() - place.top() };
                place = place.translate(Vec2::Y * (way + step));
            }
            place
        };
        let place = Some(clear(-1.0)).filter(|place| place.top() >= 0.0).unwrap_or_else(|| clear(1.0));
        taken.push(place);
        let popped = (progress.age / 0.14).min(1.0);
        let pop = if is_calm { 1.0 } else { lerp(0.4..=1.0, easing::back_out(popped)) };
        let mut pen = self.pen.placing(size.to_pos2() / 2.0, self.pen.to_screen(place.center()), pop, 0.0);
        pen.opacity *= ((1.0 - progress.age) / GOING).min(1.0);
        self.layout(&pen.resizing_if(!is_calm && popped < 1.0), layout, size, scope);
    }
}

fn burst(pen: &Pen, burst: &BurstBeat, progress: Progress<'_>, area: Rect, scope: Scope<'_>) {
    let particles = &burst.particles;
    let from = scope.color(&particles.color);
    let mut swarm =
        Swarm::new(pen, particles, area, [from, particles.fade.as_ref().map_or(from, |fade| scope.color(fade))]);
    for index in 0..(particles.count as f32 * progress.strength).ceil() as u32 {
        let seed = progress.playing.seed.wrapping_mul(1201).wrapping_add(index ^ progress.beat.timing.lasts << 12);
        let share = lerp(0.6..=1.0, noise(seed, 9));
        let (age, life) = (progress.age / share, share * progress.beat.timing.lasts as f32 / 1000.0);
        if age < 1.0 {
            swarm.add(Flight { seed, age, life, drag: 0.9, opacity: (2.5 * (1.0 - age)).min(1.0) });
        }
    }
    swarm.draw();
}

fn bolt(pen: &Pen, bolt: &BoltBeat, progress: Progress<'_>, (from, to): (Rect, Rect), scope: Scope<'_>) {
    let place =
        |share: f32| from.center().lerp(to.center(), share) - Vec2::Y * bolt.arc as f32 * 4.0 * share * (1.0 - share);
    let (color, size) = (scope.color(&bolt.color), bolt.size as f32 * progress.strength);
    let ball = |center, size: f32, color: Color32| {
        let (form, rect) = (Form::plain(Figure::Ellipse, 0.0), Rect::from_center_size(center, Vec2::splat(size)));
        pen.fill(
            form,
            rect,
            &form.outline(rect, pen.pixel()),
            Fill { from: color, to: Color32::TRANSPARENT, gradient: Gradient::Outward },
        );
    };
    for (behind, share) in (0..TAIL).map(|step| (step as f32 / TAIL as f32, progress.age - step as f32 * 0.028)) {
        if share > 0.0 {
            ball(place(share), size * (2.2 - 1.6 * behind), color.gamma_multiply(1.0 - behind).additive());
        }
    }
    let head = place(progress.age);
    if bolt.icon.is_empty() {
        ball(head, size, Color32::WHITE);
    } else {
        let pen = pen.placing(head, pen.to_screen(head), 1.0, (head - place(progress.age - 0.02)).angle());
        pictures::icon(&pen, Rect::from_center_size(head, Vec2::splat(size * 1.4)), &bolt.icon, color, Style::Shaded);
    }
}

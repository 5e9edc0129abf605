//! What the beats that are playing do to one fighter, card or badge.

use egui::emath::easing;
use egui::{Color32, Id, Vec2, lerp, vec2};
use roguewright_engine::internal::skin::{BeatKind, MotionBeat, Way};

use super::{Anchor, Feedbacks, Progress};
use crate::skin::GameSkin;
use crate::subject::{Key, Scope, Setting};

/// How something is drawn in this frame, against its anchor.
#[derive(Clone, Debug)]
pub struct Posture {
    /// In points.
    pub shift: Vec2,
    pub scale: f32,
    /// In radians.
    pub turn: f32,
    pub opacity: f32,
    /// How much wider and lower it is, as a share.
    pub squash: f32,
    pub flash: Color32,
    /// The clip that it plays, and for how many seconds it has.
    pub clip: Option<(String, f32)>,
}

impl Default for Posture {
    fn default() -> Self {
        Self {
            shift: Vec2::ZERO,
            scale: 1.0,
            turn: 0.0,
            opacity: 1.0,
            squash: 0.0,
            flash: Color32::TRANSPARENT,
            clip: None,
        }
    }
}

/// How much of a motion applies at an age of its beat.
fn weight(way: Way, age: f32) -> f32 {
    /// The share of its time in which a motion goes out, before it comes back.
    const OUTWARD: f32 = 0.3;
    let age = age.clamp(0.0, 1.0);
    match way {
        Way::AndBack if age < OUTWARD => easing::quadratic_out(age / OUTWARD),
        Way::AndBack => 1.0 - easing::sin_in_out((age - OUTWARD) / (1.0 - OUTWARD)),
        Way::In => 1.0 - easing::cubic_out(age),
        Way::Out => easing::cubic_in_out(age),
        Way::Tremble => (age * 22.0).sin() * (1.0 - age),
    }
}

impl Feedbacks {
    pub fn posture(&self, key: Key, anchor: Anchor, skin: &GameSkin, setting: &Setting) -> Posture {
        let mut posture = Posture::default();
        if !self.is_involved(key) {
            return posture;
        }
        for progress in self.beats() {
            let is_for_it = |spot| progress.playing.key_at(spot) == Some(key);
            let is_running = (0.0..1.0).contains(&progress.age);
            match &progress.beat.kind {
                BeatKind::Motion(motion) if is_for_it(motion.who) => {
                    self.add_motion(&mut posture, anchor, motion, progress)
                }
                BeatKind::Pose(pose) if is_running && is_for_it(pose.who) => {
                    posture.clip = Some((pose.clip.clone(), progress.age * progress.beat.timing.lasts as f32 / 1000.0));
                }
                BeatKind::Flash(flash) if is_running && is_for_it(flash.who) && !self.pace.reduced_motion => {
                    let color = Scope::new(skin, setting, &progress.playing.subject(), Id::NULL).color(&flash.color);
                    posture.flash = color.gamma_multiply((progress.strength * (1.0 - progress.age)).min(1.0));
                }
                _ => {}
            }
        }
        posture
    }

    fn add_motion(&self, posture: &mut Posture, anchor: Anchor, motion: &MotionBeat, progress: Progress<'_>) {
        let weight = weight(motion.way, progress.age);
        let stance = motion.stance;
        posture.opacity *= lerp(1.0..=stance.opacity as f32 / 100.0, weight.abs());
        if self.pace.reduced_motion {
            // What would have flown to or from somewhere fades instead.
            let travels = motion.toward.is_some() && matches!(motion.way, Way::In | Way::Out);
            posture.opacity *= if travels { 1.0 - weight } else { 1.0 };
            return;
        }
        if let Some(goal) = motion.toward.and_then(|spot| self.anchor_at(progress.playing, spot)) {
            posture.shift += (goal.center - anchor.center - posture.shift) * weight * motion.share as f32 / 100.0;
            if motion.way == Way::Out {
                posture.turn -= (anchor.angle + posture.turn) * weight;
            }
        }
        let (forward, force) = (if anchor.faces_left { -1.0 } else { 1.0 }, weight * progress.strength);
        posture.shift += vec2(stance.x as f32 * forward, stance.y as f32) * self.unit * force;
        posture.turn += (stance.turn as f32).to_radians() * forward * force;
        posture.scale *= lerp(1.0..=stance.scale as f32 / 100.0, weight).max(0.0);
        posture.squash += motion.squash as f32 / 100.0 * weight;
    }

    /// Whether a motion or a pose of something is still to end.
    pub fn is_moving(&self, key: Key) -> bool {
        let moves = |progress: Progress<'_>| match &progress.beat.kind {
            BeatKind::Motion(motion) => progress.playing.key_at(motion.who) == Some(key),
            BeatKind::Pose(pose) => progress.playing.key_at(pose.who) == Some(key),
            _ => false,
        };
        self.is_involved(key) && self.beats().filter(|progress| progress.age < 1.0).any(moves)
    }

    /// How far the whole screen is from its place, in points.
    pub fn shake(&self) -> Vec2 {
        let reach = |progress: Progress<'_>| match &progress.beat.kind {
            BeatKind::Shake(shake) => shake.reach as f32 * progress.strength * (1.0 - progress.age),
            _ => 0.0,
        };
        let reach = if self.pace.reduced_motion { 0.0 } else { self.running().map(reach).fold(0.0, f32::max) };
        vec2((self.now * 83.0).sin() as f32, (self.now * 67.0).cos() as f32 * 0.6) * reach * self.unit
    }
}

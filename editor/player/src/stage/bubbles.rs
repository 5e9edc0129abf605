//! Speech bubbles. Like a tooltip, each floats beside what it is about, and is kept on the screen.

use egui::emath::easing;
use egui::{Pos2, Rect, Vec2, lerp, vec2};
use roguewright_engine::internal::skin::{BeatKind, BubbleBeat};

use super::tooltip::GAP;
use crate::feedback::{Anchor, Progress};
use crate::stage::Renderer;
use crate::subject::{Key, Scope};

/// How long a bubble takes to come, and to go, in milliseconds.
const COMING: f32 = 200.0;
const GOING: f32 = 260.0;
/// Where the lower corner of a bubble is in a speaker who faces right, from 0 to 1.
const MOUTH: Vec2 = vec2(0.78, 0.1);

impl Renderer<'_> {
    /// Draws what is being said, over the screens and the feedback so far. Each speaker has one bubble, the newest.
    pub fn bubbles(&mut self) {
        self.is_live = false;
        let feedback = std::mem::take(&mut self.stage.feedback);
        let mut newest: Vec<(Option<Key>, &BubbleBeat, Progress<'_>)> = Vec::new();
        for progress in feedback.running() {
            let BeatKind::Bubble(bubble) = &progress.beat.kind else { continue };
            let speaker = progress.playing.key_at(bubble.on);
            newest.retain(|(earlier, ..)| *earlier != speaker);
            newest.push((speaker, bubble, progress));
        }
        for (_, bubble, progress) in newest {
            if let Some(speaker) = feedback.anchor_at(progress.playing, bubble.on) {
                self.bubble(bubble, progress, speaker, feedback.pace.reduced_motion);
            }
        }
        self.stage.feedback = feedback;
    }

    fn bubble(&mut self, bubble: &BubbleBeat, progress: Progress<'_>, speaker: Anchor, is_calm: bool) {
        let subject = progress.playing.subject();
        let scope = Scope::new(self.skin, self.setting, &subject, self.stage.id.with(progress.playing.seed));
        let Some(layout) = scope.layout(Some(&bubble.layout)) else { return };
        let room = self.canvas.shrink(GAP);
        let size = self.layout_size(layout, room.size(), scope);
        let figure = Rect::from_center_size(self.pen.to_units(speaker.center), speaker.size / self.pen.scale);
        let (mouth, corner) = match speaker.faces_left {
            true => (vec2(1.0 - MOUTH.x, MOUTH.y), size),
            false => (MOUTH, vec2(0.0, size.y)),
        };
        let place = (figure.lerp_inside(mouth) - corner).min(room.max - size).max(room.min);

        let lasts = progress.playing.lasts(progress.beat) as f32;
        let coming = (progress.age * lasts / COMING).min(1.0);
        let scale = if is_calm { 1.0 } else { lerp(0.5..=1.0, easing::back_out(coming)) };
        let mut pen = self.pen.placing(Pos2::ZERO + corner, self.pen.to_screen(place + corner), scale, 0.0);
        pen.opacity *= (2.0 * coming).min((1.0 - progress.age) * lasts / GOING).min(1.0);
        self.layout(&pen, layout, size, scope);
    }
}

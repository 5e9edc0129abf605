//! The sounds, the music and the flashes that a run asks for.

use std::time::Duration;

use egui::{Color32, Rect, Ui};
use roguewright_engine::view::PlayEvent;
use roguewright_ui::theme;

use crate::playback::Pace;
use crate::session::Session;
use crate::sound;

const FLASH_SECONDS: f64 = 0.35;
/// Outside real time, the sounds that fall due together are heard in turn.
const GAP: Duration = Duration::from_millis(180);
const MOST_AT_ONCE: usize = 8;

#[derive(Debug, Default)]
pub struct Cues {
    /// The colour of the flash on show, and when it began, in seconds of egui's clock.
    flash: Option<(Color32, f64)>,
    /// The name and the sound of each cue that has fallen due in this frame.
    due: Vec<(String, Option<String>)>,
}

impl Cues {
    pub fn add(&mut self, event: &PlayEvent) {
        if let PlayEvent::Cue { name, sound, .. } = event {
            self.due.push((name.clone(), sound.clone()));
        }
    }

    /// `is_over` is whether the end of the run has been shown, which stops the music.
    pub fn answer(&mut self, ui: &Ui, rect: Rect, session: &mut Session, is_over: bool, pace: Pace) {
        let mut cues = std::mem::take(&mut self.due);
        cues.extend(session.take_cues().into_iter().map(|cue| (cue.text.to_string(), cue.sound)));
        let now = ui.input(|input| input.time);
        let mut sounds: Vec<_> = cues.iter().filter_map(|(_, sound)| sound.as_deref()).collect();
        let is_real_time = session.arena().is_some();
        if is_real_time {
            sounds.sort_unstable();
            sounds.dedup();
        }
        // The last is often the one that matters, such as a victory.
        let last = sounds.pop();
        for (place, path) in (0..).zip(sounds.into_iter().take(MOST_AT_ONCE - 1).chain(last)) {
            sound::play(ui.ctx(), path, if is_real_time { Duration::ZERO } else { GAP * place });
        }
        let view = session.view();
        if let Some(music) = &view.music
            && !is_over
        {
            sound::keep_playing(ui.ctx(), music);
        }

        let mut effects = session.run().game().theme().cues.iter().filter(|effect| !effect.flash.is_empty());
        if let Some(effect) = effects.find(|effect| cues.iter().any(|(name, _)| *name == effect.cue))
            && !pace.reduced_motion
        {
            self.flash = Some((theme::color_or(&effect.flash, Color32::WHITE), now));
        }
        self.flash.take_if(|(_, then)| now - *then >= FLASH_SECONDS);
        if let Some((color, then)) = self.flash {
            ui.painter().rect_filled(rect, 0, color.gamma_multiply(0.45 * (1.0 - (now - then) / FLASH_SECONDS) as f32));
            ui.ctx().request_repaint();
        }
    }
}

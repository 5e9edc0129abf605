//! The beats that are heard.

use std::time::Duration;

use roguewright_engine::internal::skin::{BeatKind, Moment};

use super::{Cueing, Feedbacks, Playing};
use crate::sound;

/// The same feedback is not heard again so soon, since a crowd's sounds would add up to a roar.
const LEAST_GAP_SECONDS: f64 = 0.045;

impl Feedbacks {
    pub(super) fn sound(&mut self, playing: &Playing, cueing: Cueing<'_>) {
        let last = self.heard.get(&playing.feedback.id);
        let is_too_soon = last.is_some_and(|last| (playing.start - last).abs() < LEAST_GAP_SECONDS);
        if is_too_soon {
            return;
        }
        // The theme's sound takes the place of the usual tones. An effect that has been picked is heard beside it.
        let is_usual =
            cueing.skin.entries.feedback.has_default(&playing.feedback.id) && !playing.feedback.entry.only_named;
        let has_tones = !(is_usual && has_own_sound(playing, cueing));
        self.heard.insert(playing.feedback.id.clone(), playing.start);
        for beat in playing.beats(playing.start) {
            let timing = &beat.beat.timing;
            let delay = Duration::from_secs_f64(cueing.delay + f64::from(timing.at) / 1000.0 / playing.rate);
            let loudness = beat.strength.min(1.5);
            match &beat.beat.kind {
                BeatKind::Sound(file) => {
                    sound::play(cueing.ctx, &file.sound, loudness * file.volume as f32 / 100.0, delay)
                }
                BeatKind::Tone(tone) if has_tones => {
                    sound::play_tone(tone, timing.lasts as f32 / 1000.0, loudness, delay)
                }
                _ => {}
            }
        }
    }
}

/// Whether the game's theme or the entry has a sound for this moment, which the engine sends as a cue.
fn has_own_sound(playing: &Playing, cueing: Cueing<'_>) -> bool {
    let (sounds, own) = (&cueing.skin.theme.sounds, &playing.about.look.sound);
    let paths: &[&String] = match playing.occasion.moment {
        Moment::CardPlayed | Moment::ItemUsed => &[own, &sounds.play],
        Moment::Shot => &[own, &sounds.shot],
        Moment::Move | Moment::StatusGained => &[own],
        Moment::Acquired => &[own, &sounds.gain],
        Moment::Hurt if playing.occasion.is_friendly => &[&sounds.hurt],
        Moment::Hurt => &[&sounds.hit],
        Moment::Blocked => &[&sounds.block],
        Moment::Healed => &[&sounds.heal],
        Moment::Fell => &[&sounds.kill],
        Moment::FightWon => &[&sounds.clear],
        Moment::Victory => &[&sounds.victory],
        Moment::Defeat => &[&sounds.defeat],
        _ => &[],
    };
    paths.iter().any(|path| !path.is_empty())
}

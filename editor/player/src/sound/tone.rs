//! Makes the samples of a tone.

use std::f32::consts::TAU;

use roguewright_engine::internal::skin::{ToneBeat, Wave};

use super::SAMPLE_RATE;

/// The overtones of a bell: each as a multiple of the pitch, with its strength.
const BELL: [(f32, f32); 4] = [(1.0, 0.6), (2.01, 0.22), (2.76, 0.14), (5.4, 0.06)];
/// How many times a tone halves, as it were, while it dies away.
const DECAY: f32 = 4.0;

/// The samples of one channel.
pub fn samples(tone: &ToneBeat, seconds: f32) -> Vec<f32> {
    let rate = SAMPLE_RATE.get() as f32;
    let count = (seconds * rate) as u32;
    let (from, to) = (tone.pitch as f32, tone.slides_to.unwrap_or(tone.pitch) as f32);
    // Even the sharpest start takes a millisecond, or it would click.
    let swell = (tone.swell as f32 / 100.0).max(0.001 / seconds).min(0.95);
    let (mut turns, mut smoothed) = (0.0_f32, [0.0_f32; 2]);
    let sample = |index: u32| {
        let age = index as f32 / count as f32;
        let pitch = from * (to / from).powf(age);
        turns += pitch / rate;
        let phase = turns.fract();
        let mut low_pass = |input: f32, cutoff: f32| {
            let share = 1.0 - (-TAU * cutoff / rate).exp();
            smoothed[0] += (input - smoothed[0]) * share;
            smoothed[1] += (smoothed[0] - smoothed[1]) * share;
            smoothed[1]
        };
        let wave = match tone.wave {
            Wave::Sine => (phase * TAU).sin(),
            Wave::Bell => BELL
                .iter()
                .map(|(times, part)| (turns * times * TAU).sin() * part * (1.0 - age).powf(times - 1.0))
                .sum(),
            Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
            Wave::Square => low_pass(if phase < 0.5 { 0.7 } else { -0.7 }, pitch * 10.0),
            Wave::Saw => low_pass(2.0 * phase - 1.0, pitch * 6.0),
            // Filtering takes most of a low noise away, so it is made louder again.
            Wave::Noise => {
                low_pass(2.0 * crate::canvas::noise(tone.pitch, index) - 1.0, pitch) * (9000.0 / pitch).sqrt()
            }
        };
        let fading = ((age - swell) / (1.0 - swell)).max(0.0);
        let loudness = (age / swell).min(1.0) * (-DECAY * fading).exp2() * (1.0 - fading);
        wave.clamp(-1.0, 1.0) * loudness * tone.volume as f32 / 100.0
    };
    (0..count).map(sample).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_has_its_pitch_and_length_and_starts_and_ends_in_silence() {
        let tone = |wave| samples(&ToneBeat { wave, pitch: 200, slides_to: None, volume: 50, swell: 0 }, 0.5);
        let rises = tone(Wave::Sine).windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert!((99..=100).contains(&rises));
        for samples in [Wave::Sine, Wave::Bell, Wave::Triangle, Wave::Square, Wave::Saw, Wave::Noise].map(tone) {
            let peak = samples.iter().fold(0.0, |most, sample| sample.abs().max(most));
            assert!(samples.len() == 22_050 && (0.2..=0.5).contains(&peak), "{peak}");
            assert!(samples[0].abs() < 0.001 && samples[22_049].abs() < 0.001);
        }
    }
}

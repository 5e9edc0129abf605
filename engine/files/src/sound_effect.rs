//! Making sound effects, in the manner of sfxr.
//!
//! A [`Recipe`] is a wave and a value for each [`Setting`]. Every recipe gives a sound, of seven seconds at most. The
//! crate `sfxr` panics at a value that is out of its range, and gives a stage with no length a volume that is not a
//! number. So the ranges here are narrower than its own, and a recipe never holds a value outside them.

use std::ops::RangeInclusive;

use sfxr::{Generator, Sample, WaveType};
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub const SAMPLE_RATE: u32 = 44_100;
/// A stage of the envelope lasts for this many samples, times the square of its setting.
const STAGE_SAMPLES: f32 = 100_000.0;
/// How far a variation moves a setting at most.
const VARIATION: f32 = 0.06;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    Square,
    Saw,
    Sine,
    Noise,
}

impl Wave {
    pub const ALL: [Self; 4] = [Self::Square, Self::Saw, Self::Sine, Self::Noise];

    fn of_sfxr(self) -> WaveType {
        match self {
            Self::Square => WaveType::Square,
            // What the crate calls a triangle is a sawtooth.
            Self::Saw => WaveType::Triangle,
            Self::Sine => WaveType::Sine,
            Self::Noise => WaveType::Noise,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Coin,
    Hit,
    Explosion,
    Laser,
    Jump,
    PowerUp,
    Blip,
}

/// One slider.
pub struct Setting {
    pub group: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub range: RangeInclusive<f32>,
    get: fn(&Sample) -> f32,
    set: fn(&mut Sample, f32),
}

macro_rules! settings {
    ($($group:literal { $($field:ident $label:literal [$least:expr, $most:expr] $help:literal,)* })*) => {
        [$($(Setting {
            group: $group,
            label: $label,
            help: $help,
            range: $least..=$most,
            get: |sample| f64::from(sample.$field) as f32,
            set: |sample, value| sample.$field = value as _,
        },)*)*]
    };
}

#[allow(clippy::useless_conversion, clippy::unnecessary_cast, reason = "the fields are of two float types")]
pub static SETTINGS: [Setting; 19] = settings! {
    "Loudness" {
        env_attack "Swell" [0.0, 1.0] "How long it takes to reach its full loudness.",
        env_sustain "Hold" [0.01, 1.0] "How long it stays at its full loudness.",
        env_punch "Punch" [0.0, 1.0] "How much louder the start of the hold is.",
        env_decay "Fade" [0.01, 1.0] "How long it takes to die away.",
    }
    "Pitch" {
        base_freq "Pitch" [0.0, 1.0] "How high it starts.",
        freq_ramp "Slide" [-1.0, 1.0] "How fast the pitch falls or rises.",
        freq_limit "Lowest pitch" [0.0, 1.0] "The pitch never falls below this.",
        vib_strength "Vibrato" [0.0, 1.0] "How far the pitch wavers.",
        vib_speed "Vibrato speed" [0.0, 1.0] "How fast the pitch wavers.",
    }
    "Melody" {
        arp_mod "Leap" [0.0, 1.0] "How far the pitch leaps up, once.",
        arp_speed "Leap speed" [0.0, 0.99] "How soon the leap comes.",
        repeat_speed "Repeat" [0.0, 1.0] "How often the pitch starts again.",
    }
    "Tone" {
        duty "Thinness" [0.0, 0.95] "Makes a square wave more nasal.",
        duty_ramp "Thinness sweep" [-1.0, 1.0] "How a square wave's thinness changes.",
        pha_offset "Flanger" [-1.0, 1.0] "Adds a hollow echo.",
        pha_ramp "Flanger sweep" [-1.0, 1.0] "Makes the echo whoosh.",
    }
    "Filters" {
        lpf_freq "Brightness" [0.05, 1.0] "Less of it muffles the sound.",
        lpf_resonance "Resonance" [0.0, 1.0] "Makes a muffled sound ring.",
        hpf_freq "Cut the bass" [0.0, 1.0] "Takes the low part of the sound away.",
    }
};

#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub wave: Wave,
    /// In the order of [`SETTINGS`].
    values: [f32; 19],
}

/// A number from -1 to 1, which is another for each seed and each place.
fn chance(seed: u64, place: usize) -> f32 {
    (xxh3_64_with_seed(&(place as u64).to_le_bytes(), seed) % 2001) as f32 / 1000.0 - 1.0
}

impl Recipe {
    /// Each seed gives another sound of the kind.
    pub fn of(preset: Preset, seed: u64) -> Self {
        let make = match preset {
            Preset::Coin => Sample::pickup,
            Preset::Hit => Sample::hit,
            Preset::Explosion => Sample::explosion,
            Preset::Laser => Sample::laser,
            Preset::Jump => Sample::jump,
            Preset::PowerUp => Sample::powerup,
            Preset::Blip => Sample::blip,
        };
        let sample = make(Some(seed));
        let wave = Wave::ALL.into_iter().find(|wave| wave.of_sfxr() == sample.wave_type).unwrap_or(Wave::Square);
        Self::with(wave, |place| (SETTINGS[place].get)(&sample))
    }

    /// Any sound at all. Settings lean to those of a plain blip, since most others give only a click or a drone.
    pub fn random(seed: u64) -> Self {
        let (wave, plain) = (Wave::ALL[(seed % 4) as usize], Self::of(Preset::Blip, seed));
        Self::with(wave, |place| plain.values[place] + chance(seed, place).powi(3) * 0.7)
    }

    /// A sound that is much like this one.
    #[must_use]
    pub fn varied(&self, seed: u64) -> Self {
        // An effect that is off stays off.
        let moved = |value: f32, place| if value == 0.0 { value } else { value + chance(seed, place) * VARIATION };
        Self::with(self.wave, |place| moved(self.values[place], place))
    }

    fn with(wave: Wave, value: impl Fn(usize) -> f32) -> Self {
        let mut recipe = Self { wave, values: Default::default() };
        (0..SETTINGS.len()).for_each(|place| recipe.set(place, value(place)));
        recipe
    }

    /// The value of the setting at a place in [`SETTINGS`].
    pub fn get(&self, place: usize) -> f32 {
        self.values[place]
    }

    /// Any value is taken, and brought into the setting's range.
    pub fn set(&mut self, place: usize, value: f32) {
        let range = &SETTINGS[place].range;
        self.values[place] = value.max(*range.start()).min(*range.end());
    }

    /// The samples of one channel, the loudest of which is at `volume`, from 0 to 1.
    pub fn samples(&self, volume: f32) -> Vec<f32> {
        let mut sample = Sample { wave_type: self.wave.of_sfxr(), ..Sample::new() };
        SETTINGS.iter().zip(self.values).for_each(|(setting, value)| (setting.set)(&mut sample, value));
        if sample.repeat_speed > 0.0 {
            // The crate multiplies the time between repeats by 32, where sfxr itself adds 32 samples.
            let samples = (1.0 - sample.repeat_speed).powi(2) * 20_000.0 + 32.0;
            sample.repeat_speed = 1.0 - (samples / (20_000.0 * 32.0)).sqrt();
        }
        let stages = [sample.env_attack, sample.env_sustain, sample.env_decay];
        let mut samples = vec![0.0; stages.iter().map(|stage| (stage.powi(2) * STAGE_SAMPLES) as usize).sum()];
        let mut generator = Generator::new(sample);
        // It is made quietly, so that no resonance clips.
        generator.volume = 0.01;
        generator.generate(&mut samples);
        let peak = samples.iter().fold(f32::MIN_POSITIVE, |most, sample| sample.abs().max(most));
        samples.iter().map(|sample| sample / peak * volume.clamp(0.0, 1.0)).collect()
    }
}

/// A WAV file of one channel, with 16 bits for each sample.
pub fn wav(samples: &[f32]) -> Vec<u8> {
    const SAMPLE_BYTES: u16 = 2;
    let chunk = |name: &[u8], data: &[u8]| [name, &(data.len() as u32).to_le_bytes(), data].concat();
    let (is_pcm, channels, bytes_in_a_second) = (1_u16, 1_u16, SAMPLE_RATE * u32::from(SAMPLE_BYTES));
    let format = [
        [is_pcm, channels].map(u16::to_le_bytes).concat(),
        [SAMPLE_RATE, bytes_in_a_second].map(u32::to_le_bytes).concat(),
        [SAMPLE_BYTES, SAMPLE_BYTES * 8].map(u16::to_le_bytes).concat(),
    ];
    let data: Vec<_> = samples.iter().flat_map(|it| ((it * f32::from(i16::MAX)) as i16).to_le_bytes()).collect();
    chunk(b"RIFF", &[&b"WAVE"[..], &chunk(b"fmt ", &format.concat()), &chunk(b"data", &data)].concat())
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    /// A sound has its volume and a bounded length, and is not one value throughout, as one that has gone wrong is.
    fn check(recipe: &Recipe) {
        let samples = recipe.samples(0.5);
        let peak = samples.iter().fold(0.0, |most, sample| sample.abs().max(most));
        assert!(samples.iter().all(|it| it.is_finite()) && peak == 0.5, "{recipe:?}");
        assert!(samples.len() <= 7 * SAMPLE_RATE as usize && samples.windows(2).any(|it| it[0] != it[1]), "{recipe:?}");
    }

    #[test]
    fn any_value_of_any_setting_gives_a_sound() {
        for place in 0..SETTINGS.len() {
            for (value, wave) in [f32::NAN, -9.0, 0.0, f32::INFINITY].into_iter().zip(Wave::ALL) {
                let mut recipe = Recipe { wave, ..Recipe::of(Preset::Blip, 1) };
                recipe.set(place, value);
                check(&recipe);
            }
        }
        (0..20).for_each(|seed| check(&Recipe::random(seed).varied(seed)));
        check(&Recipe::with(Wave::Noise, |_| -1.0));
        check(&Recipe::with(Wave::Square, |_| 1.0));
    }

    #[test]
    fn a_wav_file_is_read_back_as_its_samples() {
        let samples = Recipe::of(Preset::Coin, 7).samples(0.8);
        let read: Vec<f32> = rodio::Decoder::new(Cursor::new(wav(&samples))).unwrap().collect();
        assert!(read.len() == samples.len() && read.iter().zip(&samples).all(|(a, b)| (a - b).abs() < 0.001));
    }
}

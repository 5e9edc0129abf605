//! Plays a game's sounds and music. Until it is switched on, and wherever there is no device, it is silent.
//!
//! Each thread has one speaker. A sound is played once, and music lasts for as long as each frame asks for it. Sounds
//! are named by their paths in the game's art; what sets them off is not known here.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(not(target_os = "linux"))]
mod system;
mod tone;

use std::cell::RefCell;
use std::io::Cursor;
use std::num::NonZero;
use std::panic::catch_unwind;
use std::sync::Arc;
use std::time::Duration;

#[cfg(target_os = "linux")]
use alsa::Device;
use egui::Context;
use rodio::buffer::SamplesBuffer;
use rodio::mixer::{Mixer, MixerSource};
use rodio::{Decoder, Source};
use roguewright_engine::internal::skin::ToneBeat;
use serde::{Deserialize, Serialize};
#[cfg(not(target_os = "linux"))]
use system::Device;

use crate::art;

const CHANNELS: NonZero<u16> = NonZero::new(2).unwrap();
const SAMPLE_RATE: NonZero<u32> = NonZero::new(44_100).unwrap();

/// Volumes, each from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Volumes {
    pub music: u8,
    pub sounds: u8,
}

impl Volumes {
    pub const SILENT: Self = Self { music: 0, sounds: 0 };
}

impl Default for Volumes {
    fn default() -> Self {
        Self { music: 60, sounds: 80 }
    }
}

/// The amplitude for a volume. The square makes the slider sound even.
fn gain(volume: u8) -> f32 {
    (f32::from(volume.min(100)) / 100.0).powi(2)
}

#[derive(Default)]
enum Output {
    #[default]
    Off,
    /// The device is opened for the first sound, so a game that has none never takes it.
    Waiting,
    Device(Device),
    Diverted(Mixer),
}

#[derive(Default)]
struct Speaker {
    output: Output,
    volumes: Volumes,
    /// The music's path, and its player unless it cannot be played.
    music: Option<(String, Option<rodio::Player>)>,
    is_music_wanted: bool,
    /// A browser allows sound only once its page has been clicked or typed in.
    is_allowed: bool,
}

thread_local! {
    static SPEAKER: RefCell<Speaker> = RefCell::default();
}

impl Speaker {
    fn mixer(&mut self) -> Option<&Mixer> {
        if matches!(self.output, Output::Waiting) {
            self.output = Device::open().map_or(Output::Off, Output::Device);
        }
        match &self.output {
            Output::Device(device) => device.mixer(),
            Output::Diverted(mixer) => Some(mixer),
            Output::Off | Output::Waiting => None,
        }
    }
}

pub fn switch_on() {
    let is_allowed = cfg!(not(target_arch = "wasm32"));
    SPEAKER.set(Speaker { output: Output::Waiting, is_allowed, ..Speaker::default() });
}

/// Sends all sound to the caller, in place of a device. The samples are in pairs, 44,100 to a second.
pub fn divert() -> MixerSource {
    let (mixer, samples) = rodio::mixer::mixer(CHANNELS, SAMPLE_RATE);
    SPEAKER.set(Speaker { output: Output::Diverted(mixer), is_allowed: true, ..Speaker::default() });
    samples
}

pub fn set_volumes(volumes: Volumes) {
    SPEAKER.with_borrow_mut(|speaker| {
        speaker.volumes = volumes;
        if let Some((_, Some(player))) = &speaker.music {
            player.set_volume(gain(volumes.music));
        }
    });
}

/// Plays a sound once, at a share of its own loudness. A sound that cannot be read is passed over.
pub fn play(ctx: &Context, path: &str, loudness: f32, delay: Duration) {
    add(|| decoder(art::read(ctx, path)?), loudness, delay);
}

/// Plays a sound file that is in no game's art.
pub fn play_file(bytes: Arc<[u8]>) {
    add(|| decoder(bytes), 1.0, Duration::ZERO);
}

fn decoder(bytes: Arc<[u8]>) -> Option<Decoder<Cursor<Arc<[u8]>>>> {
    catch_unwind(|| Decoder::new(Cursor::new(bytes))).ok()?.ok()
}

pub fn play_tone(tone: &ToneBeat, seconds: f32, loudness: f32, delay: Duration) {
    add(|| Some(SamplesBuffer::new(NonZero::<u16>::MIN, SAMPLE_RATE, tone::samples(tone, seconds))), loudness, delay);
}

/// `sound` is made only if it would be heard.
fn add<S: Source + Send + 'static>(sound: impl FnOnce() -> Option<S>, loudness: f32, delay: Duration) {
    SPEAKER.with_borrow_mut(|speaker| {
        let gain = Some(gain(speaker.volumes.sounds) * loudness).filter(|gain| *gain > 0.0 && speaker.is_allowed)?;
        speaker.mixer()?.add(sound()?.amplify(gain).delay(delay));
        Some(())
    });
}

/// Music goes round for as long as this is called in each frame.
pub(crate) fn keep_playing(ctx: &Context, path: &str) {
    SPEAKER.with_borrow_mut(|speaker| {
        speaker.is_music_wanted = !path.is_empty() && speaker.volumes.music > 0 && speaker.is_allowed;
        if speaker.is_music_wanted && speaker.music.as_ref().is_none_or(|(playing, _)| playing != path) {
            let gain = gain(speaker.volumes.music);
            let player = speaker.mixer().zip(art::read(ctx, path)).and_then(|(mixer, bytes)| {
                let music = catch_unwind(|| Decoder::new_looped(Cursor::new(bytes))).ok()?.ok()?;
                let player = rodio::Player::connect_new(mixer);
                player.set_volume(gain);
                player.append(music);
                Some(player)
            });
            speaker.music = Some((path.into(), player));
        }
    });
}

/// Stops music that this frame has not asked for. Call it as each frame ends.
pub fn end_frame(ctx: &Context) {
    SPEAKER.with_borrow_mut(|speaker| {
        if !std::mem::take(&mut speaker.is_music_wanted) {
            speaker.music = None;
        }
        speaker.is_allowed |= ctx.input(|input| input.pointer.any_released() || !input.keys_down.is_empty());
    });
}

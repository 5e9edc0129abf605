//! The default sound device of Linux, through ALSA, which PulseAudio and PipeWire serve too.
//!
//! The library is loaded at run time, so that neither building nor starting needs it.

#![expect(unsafe_code, reason = "it calls a C library")]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::thread::{self, JoinHandle};

use rodio::mixer::{Mixer, MixerSource};

use super::{CHANNELS, SAMPLE_RATE};

const PLAYBACK: c_int = 0;
/// `SND_PCM_FORMAT_S16`, which is in the machine's own byte order.
const SIXTEEN_BITS: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const INTERLEAVED: c_int = 3;
const LATENCY_MICROSECONDS: c_uint = 60_000;
const FRAMES: usize = 512;

pub struct Device {
    mixer: Mixer,
    feeder: JoinHandle<Option<()>>,
}

impl Device {
    pub fn open() -> Option<Self> {
        let (mixer, samples) = rodio::mixer::mixer(CHANNELS, SAMPLE_RATE);
        Some(Self { mixer, feeder: thread::Builder::new().name("sound".into()).spawn(|| feed(samples)).ok()? })
    }

    /// `None` once the device has turned out not to be there, or has gone.
    pub fn mixer(&self) -> Option<&Mixer> {
        (!self.feeder.is_finished()).then_some(&self.mixer)
    }
}

/// Writes samples to the device for ever. Returns only on a failure.
fn feed(mut samples: MixerSource) -> Option<()> {
    type Pcm = *mut c_void;
    type Open = unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int;
    type Configure = unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
    type Write = unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long;
    type Recover = unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int;
    let succeeds = |code: c_int| (code >= 0).then_some(());
    // SAFETY: the types are those of alsa/pcm.h. The library is never unloaded, since its plug-ins keep threads.
    // `pcm` is used only after it has been opened, and `buffer` holds the frames that are written.
    unsafe {
        let library = Box::leak(Box::new(libloading::Library::new("libasound.so.2").ok()?));
        let open = library.get::<Open>(b"snd_pcm_open").ok()?;
        let configure = library.get::<Configure>(b"snd_pcm_set_params").ok()?;
        let write = library.get::<Write>(b"snd_pcm_writei").ok()?;
        let recover = library.get::<Recover>(b"snd_pcm_recover").ok()?;
        let mut pcm = std::ptr::null_mut();
        succeeds(open(&mut pcm, c"default".as_ptr(), PLAYBACK, 0))?;
        let channels = CHANNELS.get().into();
        let rate = SAMPLE_RATE.get();
        succeeds(configure(pcm, SIXTEEN_BITS, INTERLEAVED, channels, rate, 1, LATENCY_MICROSECONDS))?;
        loop {
            let buffer: [i16; FRAMES * CHANNELS.get() as usize] =
                std::array::from_fn(|_| (samples.next().unwrap_or_default() * f32::from(i16::MAX)) as i16);
            let written = write(pcm, buffer.as_ptr().cast(), FRAMES as c_ulong);
            if written < 0 {
                succeeds(recover(pcm, written as c_int, 1))?;
            }
        }
    }
}

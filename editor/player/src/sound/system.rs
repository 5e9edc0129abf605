//! The default sound device of Windows, macOS or a browser.

use rodio::mixer::Mixer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

pub struct Device(MixerDeviceSink);

impl Device {
    pub fn open() -> Option<Self> {
        let mut sink = DeviceSinkBuilder::open_default_sink().ok()?;
        sink.log_on_drop(false);
        Some(Self(sink))
    }

    pub fn mixer(&self) -> Option<&Mixer> {
        Some(self.0.mixer())
    }
}

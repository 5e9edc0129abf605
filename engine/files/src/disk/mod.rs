//! The few things that are done to files, on a desktop or in a browser.
//!
//! Both platforms have the same functions, whose comments are in `desktop.rs`. They move bytes, and know no format.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(any(test, target_arch = "wasm32"))]
mod tray;

use std::io;

#[cfg(target_arch = "wasm32")]
pub use browser::*;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::*;

pub(crate) use crate::archive::Files;

/// Asked before each stage of writing, so that a test can make any of them fail.
pub(crate) type FailPoint<'a> = &'a dyn Fn(WriteStage) -> io::Result<()>;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a download has one stage"))]
pub(crate) enum WriteStage {
    Open,
    Write,
    Flush,
    Rename,
}

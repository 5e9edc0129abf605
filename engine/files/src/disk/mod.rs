//! The few things that are done to files, on a desktop or in a browser.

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

/// Asked before each step of writing, so that a test can make any of them fail.
pub(crate) type Gate<'a> = &'a dyn Fn(Step) -> io::Result<()>;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a download has one step"))]
pub(crate) enum Step {
    Open,
    Write,
    Flush,
    Rename,
}

//! The ways of ending a desktop program that would get past its question about unsaved work.
//!
//! A program asks when it sees a request to close its window while it draws a frame. But a window that is minimised or
//! covered draws no frames, and quitting on macOS closes no window.

#[cfg(target_os = "macos")]
mod macos;

use egui::{Context, ViewportCommand};

/// Keeps a hidden window from closing if there is work to lose, and brings it forward. Returns whether it did.
/// Call it from `eframe::App::logic`, which runs for a hidden window too.
/// `has_work_to_lose` is asked only when such a window is about to close.
pub fn hold_hidden_window(ctx: &Context, has_work_to_lose: impl FnOnce() -> bool) -> bool {
    let is_closing_unseen =
        ctx.input(|input| input.viewport().close_requested() && input.viewport().visible() == Some(false));
    let is_held = is_closing_unseen && has_work_to_lose();
    if is_held {
        for command in [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus] {
            ctx.send_viewport_cmd(command);
        }
    }
    is_held
}

/// Call it after each frame. While it is on, quitting on macOS becomes a request to close the window. While it is off,
/// the program does not hold up a logout.
#[cfg_attr(not(target_os = "macos"), expect(unused_variables, reason = "elsewhere, quitting closes the window"))]
pub fn ask_before_quitting(ctx: &Context, is_on: bool) {
    #[cfg(target_os = "macos")]
    macos::ask_before_quitting(ctx, is_on);
}

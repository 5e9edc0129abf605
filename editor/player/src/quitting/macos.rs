//! Making macOS ask a program before it quits.
//!
//! Cmd+Q, the Quit of the menu bar and of the Dock, and logging out all send `terminate:` to the application. That
//! closes no window, so eframe reports no request to close. AppKit first asks the application's delegate, if that has
//! the method `applicationShouldTerminate:`. The delegate is winit's and lacks it, so it is added here.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{Context, ViewportCommand, ViewportId};
use objc2::runtime::{AnyClass, AnyObject, Imp, Sel};
use objc2::{class, msg_send, sel};

/// The values of `NSApplicationTerminateReply`.
const TERMINATE_CANCEL: usize = 0;
const TERMINATE_NOW: usize = 1;

static WINDOW: OnceLock<Context> = OnceLock::new();
static HAS_WORK_TO_LOSE: AtomicBool = AtomicBool::new(false);

type ShouldTerminate = extern "C-unwind" fn(*mut AnyObject, Sel, *mut AnyObject) -> usize;

/// Turns quitting into a request to close the window, which the program answers with its question.
extern "C-unwind" fn should_terminate(_delegate: *mut AnyObject, _: Sel, _application: *mut AnyObject) -> usize {
    let Some(ctx) = WINDOW.get().filter(|_| HAS_WORK_TO_LOSE.load(Ordering::Relaxed)) else { return TERMINATE_NOW };
    ctx.send_viewport_cmd_to(ViewportId::ROOT, ViewportCommand::Close);
    ctx.request_repaint_of(ViewportId::ROOT);
    TERMINATE_CANCEL
}

pub fn ask_before_quitting(ctx: &Context, is_on: bool) {
    HAS_WORK_TO_LOSE.store(is_on, Ordering::Relaxed);
    WINDOW.get_or_init(|| {
        add_method();
        ctx.clone()
    });
}

/// Adds the method to the delegate. This runs during a frame, and so on the main thread with the event loop running.
#[expect(unsafe_code, reason = "winit offers no way to answer this question")]
fn add_method() {
    // SAFETY: Neither method takes an argument, and each returns an object or nil, which outlives this function.
    let delegate: Option<&AnyObject> = unsafe {
        let application: *mut AnyObject = msg_send![class!(NSApplication), sharedApplication];
        msg_send![application, delegate]
    };
    let Some(delegate) = delegate else { return };
    let class: *const AnyClass = delegate.class();
    // SAFETY: The function has the signature that AppKit declares and that the encoding spells out: it returns an
    // `NSUInteger`, and takes the receiver, the selector and an object. A class that has the method is left as it is.
    unsafe {
        let method = std::mem::transmute::<ShouldTerminate, Imp>(should_terminate);
        objc2::ffi::class_addMethod(class.cast_mut(), sel!(applicationShouldTerminate:), method, c"Q@:@".as_ptr());
    }
}

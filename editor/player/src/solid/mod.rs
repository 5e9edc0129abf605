//! Drawing in 3D on the graphics card. It knows of no run and no room.
//!
//! A frame is described as a [`Scene`]: a camera, a light, and batches of instances. Each batch is one draw call, and
//! one more if it casts shadows, so their number does not depend on how many things there are. `gpu` draws a scene
//! through the OpenGL or WebGL 2 context that the window has already. Lengths are in cells, with x to the east, y up and
//! z to the south.

mod camera;
mod gpu;
mod meshes;
mod scene;

use std::cell::RefCell;
use std::sync::Arc;

use eframe::egui_glow::CallbackFn;
use egui::{PaintCallback, Rect, Shape};

pub(crate) use camera::Camera;
pub(crate) use meshes::Solid;
pub(crate) use scene::{Geometry, Instance, Lighting, Pass, Scene};

enum Device {
    Unable,
    /// There is a context, and nothing has been drawn in 3D yet.
    Untried,
    Ready(Box<gpu::Renderer>),
}

thread_local! {
    // A browser's context cannot leave its thread, and so cannot be kept in egui's.
    static DEVICE: RefCell<Device> = const { RefCell::new(Device::Unable) };
}

/// Lets this thread's rooms be shown in 3D, until the device proves unable to. Without it they are flat.
pub fn switch_on() {
    DEVICE.set(Device::Untried);
}

pub(crate) fn is_available() -> bool {
    DEVICE.with_borrow(|device| !matches!(device, Device::Unable))
}

/// How many draw calls the last scene took, or would on a device.
pub fn draw_calls(ctx: &egui::Context) -> usize {
    ctx.data(|data| data.get_temp(egui::Id::unique("draw calls"))).unwrap_or_default()
}

/// The shape that has a scene drawn over `rect`, when the frame is.
pub(crate) fn shape(ctx: &egui::Context, rect: Rect, scene: Scene) -> Shape {
    let ctx = ctx.clone();
    ctx.data_mut(|data| data.insert_temp(egui::Id::unique("draw calls"), scene.draw_calls()));
    let callback = CallbackFn::new(move |info, painter| {
        DEVICE.with_borrow_mut(|device| {
            if matches!(device, Device::Untried) {
                *device = gpu::Renderer::new(painter.gl()).map_or(Device::Unable, |it| Device::Ready(Box::new(it)));
            }
            let is_drawn = if let Device::Ready(renderer) = device {
                renderer.draw(&info, painter, &scene).is_ok()
            } else {
                false
            };
            if !is_drawn {
                *device = Device::Unable;
                ctx.request_repaint();
            }
        });
    });
    PaintCallback { rect, callback: Arc::new(callback) }.into()
}

//! The studio with no window around it, timed frame by frame.

use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, ensure};
use egui::accesskit::Role;
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use roguewright_engine::Packages;
use roguewright_studio::{FileDialogs, Studio};

pub struct Window {
    ctx: Context,
    pub studio: Studio,
}

impl Window {
    /// Runs a frame. Returns the time from the input to the triangles, in milliseconds.
    pub fn frame(&mut self, events: Vec<Event>) -> f64 {
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1440.0, 900.0)));
        let start = Instant::now();
        let mut output =
            self.ctx.run_ui(RawInput { screen_rect, events, ..RawInput::default() }, |ui| self.studio.show(ui));
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        start.elapsed().as_secs_f64() * 1000.0
    }

    pub fn settle(&mut self) {
        for _ in 0..4 {
            self.frame(Vec::new());
            self.wait();
        }
    }

    /// Runs frames up to the one that shows what has been done in the background.
    pub fn wait(&mut self) {
        while self.studio.is_busy() {
            std::thread::sleep(Duration::from_millis(2));
            self.frame(Vec::new());
        }
    }

    /// The time of the frame that takes the key, and of the one that shows what came of it.
    pub fn press(&mut self, modifiers: Modifiers, key: Key) -> f64 {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]) + self.frame(Vec::new())
    }

    pub fn write(&mut self, text: &str) -> f64 {
        self.frame(vec![Event::Text(text.into())]) + self.frame(Vec::new())
    }

    /// The bounds of the first thing on show whose name holds these words.
    pub fn find(&mut self, role: Role, words: &str) -> Result<Rect> {
        self.ctx.enable_accesskit();
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1440.0, 900.0)));
        let mut output = self.ctx.run_ui(RawInput { screen_rect, ..RawInput::default() }, |ui| self.studio.show(ui));
        output.textures_delta.clear();
        self.ctx.disable_accesskit();
        let mut nodes = output.platform_output.accesskit_update.into_iter().flat_map(|update| update.nodes);
        let is_named = |name: Option<&str>| name.is_some_and(|name| name.contains(words));
        let found = nodes.find(|(_, node)| node.role() == role && is_named(node.label().or(node.value())));
        let bounds = found.and_then(|(_, node)| node.bounds()).with_context(|| format!("no {role:?} “{words}”"))?;
        Ok(Rect::from_x_y_ranges(bounds.x0 as f32..=bounds.x1 as f32, bounds.y0 as f32..=bounds.y1 as f32))
    }

    pub fn click(&mut self, words: &str) -> Result<()> {
        let button = self.find(Role::Button, words)?;
        self.click_at(button.min + vec2(8.0, 8.0));
        self.settle();
        Ok(())
    }

    /// Returns the time of the frames that the click takes.
    pub fn click_at(&mut self, pos: Pos2) -> f64 {
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        [Event::PointerMoved(pos), button(true), button(false)].into_iter().map(|event| self.frame(vec![event])).sum()
    }

    pub fn report_frames(&mut self, what: &str) {
        self.settle();
        report(&format!("A frame, {what}"), (0..100).map(|_| self.frame(Vec::new())).collect());
    }
}

pub fn report(what: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    println!(
        "{what}: median {:.1} ms, 95th percentile {:.1} ms, most {:.1} ms",
        times[times.len() / 2],
        times[times.len() * 95 / 100],
        times[times.len() - 1]
    );
}

/// The memory in use, where the system reports it as Linux does.
pub fn resident_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().strip_suffix(" kB")?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}

pub fn opened(file: &std::path::Path) -> Result<(Window, f64)> {
    let ctx = Context::default();
    roguewright_ui::theme::install(&ctx);
    let mut window = Window { studio: Studio::new(Packages::standard(), FileDialogs::InWindow, &ctx), ctx };
    window.settle();
    let start = Instant::now();
    window.studio.open(file);
    while window.studio.document().is_none() {
        ensure!(window.studio.is_busy(), "the game does not open");
        std::thread::sleep(Duration::from_millis(5));
        window.frame(Vec::new());
    }
    let time = start.elapsed().as_secs_f64() * 1000.0;
    window.settle();
    Ok((window, time))
}

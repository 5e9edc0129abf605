//! How the studio fares with a game of 5,000 cards and 1,000 enemies.
//!
//! `cargo bench -p roguewright-studio --bench large_game -- [FILE]`, where FILE keeps the game.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, ensure};
use egui::accesskit::Role;
use egui::{Context, Event, Key, Modifiers, PointerButton, RawInput, Rect, pos2, vec2};
use roguewright_engine::internal::{Json, Patch, Path};
use roguewright_engine::{Document, Packages};
use roguewright_studio::{FileDialogs, Studio};

const STEPS: usize = 1000;

/// The deckbuilder sample, with its cards and enemies copied over and over.
fn large_game() -> Result<Document> {
    let mut game = roguewright_files::SAMPLES[0].document()?;
    for (section, count) in [("cards", 5000), ("enemies", 1000)] {
        let entries = game.root().get(section).and_then(Json::as_object).context("no such section")?;
        let copies =
            entries.iter().cycle().enumerate().take(count).map(|(number, (id, entry))| match number < entries.len() {
                true => (id.to_string(), entry.clone()),
                false => {
                    let name = format!("{} {number}", entry.text("name").unwrap_or_default());
                    (format!("{id}_{number}"), entry.clone().with("name", (*name).into()))
                }
            });
        let patch = Patch::Replace { path: Path::default().join(section), value: Json::object(copies) };
        game.apply([patch]).context("the patch does not fit")?;
    }
    Ok(game)
}

struct Window {
    ctx: Context,
    studio: Studio,
}

impl Window {
    /// From the input to the triangles, in milliseconds.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1440.0, 900.0)));
        let start = Instant::now();
        let mut output =
            self.ctx.run_ui(RawInput { screen_rect, events, ..RawInput::default() }, |ui| self.studio.show(ui));
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
        start.elapsed().as_secs_f64() * 1000.0
    }

    fn settle(&mut self) {
        for _ in 0..4 {
            self.frame(Vec::new());
            while self.studio.is_busy() {
                std::thread::sleep(Duration::from_millis(5));
                self.frame(Vec::new());
            }
        }
    }

    /// The time of the frame that takes the key, and of the one that shows what came of it.
    fn press(&mut self, modifiers: Modifiers, key: Key) -> f64 {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]) + self.frame(Vec::new())
    }

    fn write(&mut self, text: &str) -> f64 {
        self.frame(vec![Event::Text(text.into())]) + self.frame(Vec::new())
    }

    fn click(&mut self, start: &str) -> Result<()> {
        self.ctx.enable_accesskit();
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1440.0, 900.0)));
        let mut output = self.ctx.run_ui(RawInput { screen_rect, ..RawInput::default() }, |ui| self.studio.show(ui));
        output.textures_delta.clear();
        self.ctx.disable_accesskit();
        let mut nodes = output.platform_output.accesskit_update.into_iter().flat_map(|update| update.nodes);
        let found =
            nodes.find(|(_, node)| node.role() == Role::Button && node.label().is_some_and(|it| it.contains(start)));
        let bounds = found.and_then(|(_, node)| node.bounds()).with_context(|| format!("no button “{start}”"))?;
        let pos = pos2(bounds.x0 as f32 + 8.0, bounds.y0 as f32 + 8.0);
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        for event in [Event::PointerMoved(pos), button(true), button(false)] {
            self.frame(vec![event]);
        }
        self.settle();
        Ok(())
    }

    fn report_frames(&mut self, what: &str) {
        self.settle();
        report(&format!("A frame, {what}"), (0..100).map(|_| self.frame(Vec::new())).collect());
    }
}

fn report(what: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    println!(
        "{what}: median {:.1} ms, 95th percentile {:.1} ms",
        times[times.len() / 2],
        times[times.len() * 95 / 100]
    );
}

/// Where the system tells it as Linux does.
fn resident_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().strip_suffix(" kB")?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}

fn opened(file: &std::path::Path) -> Result<(Window, f64)> {
    let ctx = Context::default();
    roguewright_player::theme::install(&ctx);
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

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).map(PathBuf::from);
    let file = file.unwrap_or_else(|| folder.path().join("large.rogue.json"));
    roguewright_files::save(&file, &large_game()?)?;
    let (mut window, first) = opened(&file)?;
    window.studio.keep_drafts_in(&folder.path().join("drafts"));
    window.report_frames("on a card's page");

    let (before, text) = (resident_megabytes(), window.studio.document().map(Document::to_text));
    let mut edits = Vec::new();
    window.click("Cost, ")?;
    for step in 0..STEPS {
        edits.push(window.write(&(10 + step).to_string()));
        // Leaving the box ends the step.
        window.press(Modifiers::NONE, Key::Tab);
        window.press(Modifiers::SHIFT, Key::Tab);
    }
    window.press(Modifiers::NONE, Key::Enter);
    window.settle();
    report("An edit, from the key to the frame with its problems", edits);
    if let Some((before, after)) = before.zip(resident_megabytes()) {
        println!("{STEPS} steps of history: {:.1} MB more than the {before:.0} MB in use before", after - before);
    }
    let undos: Vec<_> = (1..STEPS).map(|_| window.press(Modifiers::COMMAND, Key::Z)).collect();
    ensure!(window.studio.document().map(Document::to_text) != text, "there were fewer steps than {STEPS}");
    window.press(Modifiers::COMMAND, Key::Z);
    ensure!(window.studio.document().map(Document::to_text) == text, "there were more steps than {STEPS}");
    report("An undo", undos);

    window.press(Modifiers::COMMAND, Key::T);
    window.report_frames("in the table");
    window.click(", Cost: energy: ")?;
    report("An edit in the table", (0..20).map(|step| window.write(&(step % 9).to_string())).collect());
    window.press(Modifiers::NONE, Key::Escape);
    window.press(Modifiers::COMMAND, Key::T);
    window.press(Modifiers::COMMAND, Key::K);
    window.write("ash");
    window.report_frames("with the palette");
    window.press(Modifiers::NONE, Key::Escape);
    window.studio.go_to("/heroes");
    window.settle();
    window.click("Add to Starting deck")?;
    window.report_frames("with a picker of all cards");
    drop(window);
    report("Opening", (0..4).map(|_| Ok(opened(&file)?.1)).chain([Ok(first)]).collect::<Result<_>>()?);
    Ok(())
}

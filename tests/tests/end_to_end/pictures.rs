//! `cargo pictures` takes the manual's pictures, by working the studio as the other tests do.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use egui::mutex::Mutex;
use egui::{Color32, ColorImage, Context, FullOutput, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use roguewright_engine::internal::analysis::id_from_name;
use roguewright_engine::view::TICKS_PER_SECOND;
use roguewright_engine::{Game, Input, Packages, Run, Setup};
use roguewright_files::{Bundled, SAMPLES, TEMPLATES};
use roguewright_lab::{ThinkingBot, play};
use roguewright_player::gamepad::{self, Button, Reading};
use roguewright_player::raster::Rasteriser;
use roguewright_player::{Player, Storage};
use roguewright_studio::{FileDialogs, Studio};
use serde_json::{Value, json};

use crate::window::Window;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../")
}

/// Follows a window's textures from its first frame on, and keeps its last frame.
#[derive(Clone, Default)]
struct Camera(Arc<Mutex<(Rasteriser, FullOutput)>>);

impl egui::Plugin for Camera {
    fn debug_name(&self) -> &'static str {
        "camera"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let (rasteriser, last) = &mut *self.0.lock();
        rasteriser.skip(FullOutput { textures_delta: output.textures_delta.clone(), ..Default::default() });
        *last = FullOutput {
            shapes: output.shapes.clone(),
            pixels_per_point: output.pixels_per_point,
            ..Default::default()
        };
    }
}

fn install(ctx: &Context) {
    roguewright_ui::theme::install(ctx);
    ctx.add_plugin(Camera::default());
}

fn take<T>(harness: &mut Harness<'_, T>, name: &str) {
    harness.remove_cursor();
    harness.run_steps(2);
    let (ctx, size) = (&harness.ctx, harness.ctx.content_rect().size());
    let mut image = ColorImage::filled([size.x as usize, size.y as usize], Color32::BLACK);
    let camera = ctx.plugin::<Camera>().lock().clone();
    let (rasteriser, last) = &mut *camera.0.lock();
    rasteriser.paint(ctx, std::mem::take(last), &mut image);
    let rgb: Vec<_> = image.pixels().iter().flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b()]).collect();
    let file = repository().join(format!("docs/images/{name}.png"));
    image::save_buffer(file, &rgb, size.x as u32, size.y as u32, image::ColorType::Rgb8).unwrap();
}

impl Window {
    /// The studio with a sample or a template open, after an edit.
    fn posing(game: Bundled, edit: impl FnOnce(&mut Value)) -> Self {
        let builder = Harness::builder().with_size([1440.0, 900.0]).with_max_steps(400).with_context_setup(install);
        let studio = Studio::new(Packages::standard(), FileDialogs::InWindow, &Context::default());
        let mut window = Self(builder.build_ui_state(|ui, studio: &mut Studio| studio.show(ui), studio));
        let mut tree: Value = game.text.parse().unwrap();
        edit(&mut tree);
        let document = roguewright_engine::Document::parse(&tree.to_string()).unwrap();
        let file = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join(game.id)
            .join(format!("{}.rogue.json", document.title().to_lowercase()));
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        game.art().copy(&document, &Packages::standard(), &file).unwrap();
        roguewright_files::save(&file, &document).unwrap();
        assert!(!window.open(&file).shows(" error"));
        window
    }

    fn page(&mut self, pointer: &str) -> &mut Self {
        self.0.state_mut().go_to(pointer);
        self.settle()
    }

    /// Presses a button after which the window does not come to rest, and lets so many frames pass.
    fn set_off(&mut self, label: &str, frames: usize) -> &mut Self {
        self.0.get_all_by_role_and_label(Role::Button, label).last().unwrap().click();
        self.0.run_steps(2);
        while self.0.state().is_busy() {
            self.0.step();
        }
        self.0.run_steps(frames);
        self
    }

    fn picture(&mut self, name: &str) -> &mut Self {
        take(&mut self.0, name);
        self
    }
}

#[test]
#[ignore = "writes into docs/images"]
fn of_the_editors() {
    let mut window = Window::posing(SAMPLES[0], |_| {});
    window.page("/cards/cinder_lash").picture("editor");
    window
        .tab("Theme")
        .picture("theme")
        .page("/layouts/card")
        .picture("layouts")
        .page("/feedback/preset_fireball")
        .picture("feedback");
    window.page("/languages/de").picture("languages");
    Window::posing(TEMPLATES[1], |_| {}).page("/map_rules/forest_paths").picture("tutorial-deckbuilder-1");
    Window::posing(TEMPLATES[2], |_| {}).page("/map_rules/cellars").picture("tutorial-crawler-1");
}

#[test]
#[ignore = "writes into docs/images"]
fn of_playtests() {
    let mut window = Window::posing(SAMPLES[0], |_| {});
    let label = window.page("/encounters/kennels").click("Play this fight").label_like("Ash Cut: ");
    window.0.get_all_by_role_and_label(Role::Button, &label).last().unwrap().click_secondary();
    window.settle().0.get_all_by_role(Role::MenuItem).next().unwrap().click();
    window.settle().picture("live");

    for (game, room, frames, name) in [
        (SAMPLES[1], "/rooms/ossuary", 6, "room"),
        (TEMPLATES[2], "/rooms/nest", 5, "tutorial-crawler-2"),
        (TEMPLATES[3], "/rooms/cave", 70, "tutorial-survival-1"),
    ] {
        Window::posing(game, |_| {})
            .page(room)
            .click("Play this room")
            .set_off("Let the bot play", frames)
            .picture(name);
    }

    let mut window = Window::posing(TEMPLATES[1], |game| {
        game["title"] = "Rimehold".into();
        game["theme"]["colors"] = json!({ "accent": "#8fe3ff", "backdrop": "#06121f" });
        game["enemies"]["barrow_king"]["look"] =
            json!({ "icon": "game:ice-golem", "color": "#9fdcff", "size": 240, "feedback": "preset_frost" });
    });
    window.tab("Layouts").click("Customise").picture("tutorial-look-1");
    window.page("/enemies/barrow_king").click("Fight this enemy").picture("tutorial-look-2");
}

#[test]
#[ignore = "writes into docs/images"]
fn of_studies() {
    let mut window = Window::posing(TEMPLATES[1], |game| game["enemies"]["barrow_king"]["health"] = 220.into());
    window.tab("Balance").click_like("How many").menu_item("1,000 runs").click("Run the study").picture("balance");
    window.click_like("How many").menu_item("100 runs").tab("Sweep and tune").click_like("Entry").enter("Barrow King");
    window.click("Tune").picture("tutorial-deckbuilder-2");
}

/// Puts a run where a player whose data is in this folder will offer to continue it.
fn keep_as_saved(run: &Run, data: &Path) {
    let saves = data.join(id_from_name(&format!("game {}", run.game().id()), |_| false));
    std::fs::create_dir_all(&saves).unwrap();
    std::fs::write(saves.join("save.json"), run.save()).unwrap();
}

#[test]
#[ignore = "writes into docs/images"]
fn of_the_player() {
    let (packages, folder) = (Packages::standard(), tempfile::tempdir().unwrap());
    let game = Game::compile(&SAMPLES[0].document().unwrap(), &packages).unwrap();
    let show = |ui: &mut egui::Ui, player: &mut Option<Player>| player.iter_mut().for_each(|player| player.show(ui));
    let mut harness =
        Harness::builder().with_size([1280.0, 800.0]).with_context_setup(install).build_ui_state(show, None);
    let art = SAMPLES[0].art().with_built_in();
    let start = |harness: &mut Harness<'_, Option<Player>>| {
        let storage = Storage::of(&game, folder.path(), folder.path());
        *harness.state_mut() =
            Some(Player::new(game.clone(), art.clone(), storage, None, &harness.ctx.clone()).with_seeds_from(1));
        harness.run_steps(12);
    };
    start(&mut harness);
    take(&mut harness, "player");

    keep_as_saved(&Run::new(&game, &Setup::new(3).with_encounter("kennels")).unwrap(), folder.path());
    start(&mut harness);
    harness.get_by_role_and_label(Role::Button, "Continue").click();
    harness.run_steps(30);
    take(&mut harness, "battle");
    for button in [Button::Right, Button::South] {
        for down in [vec![button], Vec::new()] {
            gamepad::feed(&harness.ctx, Some(Reading { down, ..Reading::default() }));
        }
        harness.run_steps(3);
    }
    take(&mut harness, "gamepad");
}

/// A cave in 3D is drawn by OpenGL, and so takes the real player on a display.
#[test]
#[ignore = "writes into docs/images, and needs Xvfb, xdotool and ImageMagick"]
fn of_a_cave_in_3d() {
    // A bot plays up to its first new level after four minutes, so that no other is due while the picture is taken.
    let game = Game::compile(&SAMPLES[2].document().unwrap(), &Packages::standard()).unwrap();
    let (mut run, mut moment) = (Run::new(&game, &Setup::new(1)).unwrap(), None);
    play(&mut run, &mut ThinkingBot::greedy(1), &mut Vec::new(), |input, run| {
        if matches!(input, Input::Pick { .. }) && !run.is_asking() && run.tally().ticks > 240 * TICKS_PER_SECOND {
            moment.get_or_insert_with(|| run.clone());
        }
    });
    let data = tempfile::tempdir().unwrap();
    keep_as_saved(&moment.unwrap(), data.path());
    let script = r#""$0" samples/survival.rogue.json --data "$1" & player=$!
        sleep 8; xdotool mousemove 900 300 windowfocus "$(xdotool search --name Sporefall)"
        xdotool key Return; sleep 3; xdotool key Up; sleep 1.5
        import -window root docs/images/cave.png; kill $player"#;
    let player = std::env::current_exe().unwrap().with_file_name("../roguewright-player");
    let mut command = Command::new("xvfb-run");
    command
        .args(["--auto-servernum", "--server-args=-screen 0 1280x800x24", "sh", "-ec", script])
        .arg(player)
        .arg(data.path());
    assert!(command.current_dir(repository()).status().unwrap().success());
}

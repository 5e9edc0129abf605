//! How long a frame of a crowded cave in 3D takes, from its input to its triangles and instances, and its draw calls.
//!
//! `cargo bench -p roguewright-player --bench cave`

use std::time::Instant;

use anyhow::{Context as _, Result};
use egui::{Context, Pos2, RawInput, Rect, vec2};
use roguewright_engine::{Document, Game, Packages, Setup};
use roguewright_files::TEMPLATES;
use roguewright_player::{RunScreen, Session, art, skin, solid};
use serde_json::{Value, json};

const FRAMES: u32 = 60 * 20;
/// By then the textures are made, and the enemies have closed in.
const WARM_UP: u32 = 60 * 10;

/// The survival template in an open cave that the camera shows nearly whole. No one can be hurt.
fn crowded(enemies: u32) -> Result<Game> {
    let mut game: Value = TEMPLATES[3].text.parse()?;
    let scatter = |enemy| json!({ "kind": "scatter_enemy", "count": enemies / 2, "enemy": enemy });
    let steps = json!([{ "kind": "fill_at_random", "percent": 3 }, scatter("grub"), scatter("beetle")]);
    game["rooms"]["cave"] = json!({ "challenge": false, "cave_width": 72, "cave_height": 48, "cave": steps });
    game["views"]["cave"] = json!({ "mode": "solid", "darkness": 70, "distance": 60, "fog": 60 });
    game["limits"] = json!({ "entities": 40_000 });
    game["heroes"]["caver"]["weapons"] = json!([]);
    for enemy in ["grub", "beetle"] {
        game["enemies"][enemy]["build"]["contact"] = 0.into();
    }
    Ok(Game::compile(&Document::parse(&game.to_string())?, &Packages::standard())?)
}

fn measure(enemies: u32) -> Result<()> {
    let (game, ctx) = (crowded(enemies)?, Context::default());
    roguewright_ui::theme::install(&ctx);
    let files = TEMPLATES[3].art().with_built_in();
    art::provide(&ctx, move |path| files.read(path).ok());
    skin::set(&ctx, game.document(), &Packages::standard());
    let (mut session, mut screen) = (Session::start(&game, &Setup::new(1).with_room("cave"))?, RunScreen::default());
    let mut times = Vec::new();
    for frame in 0..FRAMES {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            max_texture_side: Some(8192),
            time: Some(f64::from(frame) / 60.0),
            ..RawInput::default()
        };
        screen.set_running(true);
        let start = Instant::now();
        let mut output = ctx.run_ui(input, |ui| _ = screen.show(ui, &mut session));
        output.textures_delta.clear();
        drop(ctx.tessellate(output.shapes, output.pixels_per_point));
        times.extend((frame >= WARM_UP).then(|| start.elapsed().as_secs_f64() * 1000.0));
    }
    times.sort_by(f64::total_cmp);
    let [median, high] = [50, 95].map(|share| times[(times.len() - 1) * share / 100]);
    let arena = session.arena().context("the room has ended")?;
    let (count, ticks, calls) = (arena.bodies.len() - 1, arena.tick, solid::draw_calls(&ctx));
    println!("{count} enemies, {ticks} ticks: median {median:.2} ms, 95th percentile {high:.2} ms, {calls} draw calls");
    Ok(())
}

fn main() -> Result<()> {
    solid::switch_on();
    [200, 2000].into_iter().try_for_each(measure)
}

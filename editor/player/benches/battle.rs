//! How long a frame of a busy battle takes, from its input to its triangles.
//!
//! `cargo bench -p roguewright-player --bench battle`

use std::time::Instant;

use anyhow::{Context as _, Result};
use egui::{Context, Event, Pos2, RawInput, Rect, pos2, vec2};
use roguewright_engine::{Document, Game, Packages, Setup};
use roguewright_files::SAMPLES;
use roguewright_player::{RunScreen, Session, art, skin};
use serde_json::{Value, json};

const FRAMES: u32 = 60 * 60;
/// The first frames make the textures of the icons and the letters.
const WARM_UP: u32 = 60 * 5;
/// A card is played this often, in frames, which is faster than its feedback ends.
const CARD_EVERY: u32 = 15;

/// Emberdeep, with five enemies that cannot die, and a hero who cannot either, has all the relics that are common, and
/// draws and can pay for ten cards.
fn crowded() -> Result<Game> {
    let mut game: Value = SAMPLES[0].text.parse()?;
    let ids = |section: &Value| section.as_object().into_iter().flatten().map(|(id, _)| id.clone()).collect::<Vec<_>>();
    let enemies: Vec<_> = ids(&game["enemies"]).into_iter().take(5).collect();
    for enemy in &enemies {
        game["enemies"][enemy]["health"] = 9999.into();
    }
    game["encounters"]["crowd"] =
        json!({ "enemies": enemies.iter().map(|id| json!({ "enemy": id })).collect::<Vec<_>>() });
    game["battle"]["cards_per_turn"] = 10.into();
    let relics: Vec<_> =
        ids(&game["relics"]).into_iter().filter(|id| game["relics"][id]["rarity"] == "common").collect();
    let hero = &mut game["heroes"]["pyromancer"];
    (hero["health"], hero["relics"]) = (9999.into(), relics.into());
    hero["resources"]["energy"] = 10.into();
    hero["deck"] = json!({ "ash_cut": 8, "ember_ward": 4, "wildfire": 4, "cinder_lash": 4 });
    Ok(Game::compile(&Document::parse(&game.to_string())?, &Packages::standard())?)
}

fn main() -> Result<()> {
    let (game, ctx) = (crowded()?, Context::default());
    roguewright_ui::theme::install(&ctx);
    let files = SAMPLES[0].art().with_built_in();
    art::provide(&ctx, move |path| files.read(path).ok());
    skin::set(&ctx, game.document(), &Packages::standard());
    let (mut session, mut screen) =
        (Session::start(&game, &Setup::new(1).with_encounter("crowd"))?, RunScreen::default());

    let (mut times, mut triangles, mut inputs) = (Vec::new(), 0, Vec::new());
    for frame in 0..FRAMES {
        // The pointer goes to and fro over the hand, so that cards lift and show what they would do.
        let pointer = pos2(960.0 + 450.0 * (frame as f32 / 50.0).sin(), 980.0);
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            max_texture_side: Some(8192),
            time: Some(f64::from(frame) / 60.0),
            events: vec![Event::PointerMoved(pointer)],
            ..RawInput::default()
        };
        let start = Instant::now();
        if frame % CARD_EVERY == 0 {
            session.run().inputs(&mut inputs);
            session.apply(*inputs.first().context("the battle has ended")?);
        }
        let mut output = ctx.run_ui(input, |ui| _ = screen.show(ui, &mut session));
        output.textures_delta.clear();
        let meshes = ctx.tessellate(output.shapes, output.pixels_per_point);
        if frame >= WARM_UP {
            times.push(start.elapsed().as_secs_f64() * 1000.0);
            let count = |clipped: &egui::ClippedPrimitive| match &clipped.primitive {
                egui::epaint::Primitive::Mesh(mesh) => mesh.indices.len() / 3,
                _ => 0,
            };
            triangles = triangles.max(meshes.iter().map(count).sum());
        }
    }
    times.sort_by(f64::total_cmp);
    let [median, high, higher, most] = [500, 950, 990, 1000].map(|share| times[(times.len() - 1) * share / 1000]);
    println!("A frame: median {median:.2} ms, 95th percentile {high:.2} ms, 99th {higher:.2} ms, most {most:.2} ms");
    println!("The fullest has {triangles} triangles.");
    Ok(())
}

//! How long an edit takes to show in play, and a long run to rewind.
//!
//! `cargo bench -p roguewright-studio --bench playtest`

mod window;

use std::time::Instant;

use anyhow::{Context as _, Result, ensure};
use egui::accesskit::Role;
use egui::{Key, Modifiers, vec2};
use roguewright_engine::internal::dice::Generator;
use roguewright_engine::{Controls, Document, Game, Input, Packages, Recording, Run, Setup};
use roguewright_lab::{Bot, ThinkingBot};
use roguewright_player::Session;
use window::{opened, report, resident_megabytes};

const ENEMIES: usize = 200;
const TICKS: usize = 30 * 60 * 60;

/// A cave of 128 × 128, in which enemies that cannot die chase a hero who cannot either.
const CROWD: &str = r#"{
    "format": "roguewright", "version": 1, "title": "Crowd", "arena": { "movement": "free" },
    "resources": { "health": { "role": "health" } },
    "heroes": { "hero": { "health": 1000000000, "weapons": ["gun"] } },
    "enemies": { "chaser": { "health": 1000000, "build": { "contact": 1 } } },
    "weapons": { "gun": {
        "program": [{ "kind": "shoot", "projectile": "shot", "amount": 3, "spread": 15 }], "cooldown_seconds": 0.2
    } },
    "projectiles": { "shot": { "program": [{ "kind": "damage", "amount": 1 }] } },
    "rooms": { "cave": { "challenge": false, "cave_width": 128, "cave_height": 128, "cave": [
        { "kind": "fill_at_random", "percent": 42 }, { "kind": "smooth", "times": 5 },
        { "kind": "remove_regions", "size": 20 }, { "kind": "join_regions" },
        { "kind": "scatter_enemy", "count": 200, "enemy": "chaser" }
    ] } }
}"#;

fn long_arena() -> Result<()> {
    let game = Game::compile(&Document::parse(CROWD)?, &Packages::standard())?;
    let before = resident_megabytes();
    let mut session = Session::start(&game, &Setup::new(1))?;
    for tick in 0..TICKS {
        let mut controls = Controls::default().walking([[1, 0], [0, 1], [-1, 0], [0, -1]][tick / 90 % 4]);
        controls.fire = true;
        ensure!(session.apply(Input::Tick(controls)), "the run has ended at tick {tick}");
        ensure!(session.arena().is_some_and(|arena| arena.bodies.len() == ENEMIES + 1), "enemies are missing");
    }
    if let Some((before, after)) = before.zip(resident_megabytes()) {
        println!("The timeline of 30 minutes with {ENEMIES} enemies: {:.0} MB", after - before);
    }
    let mut generator = Generator::new(1, 0, "seeks");
    let seeks = (0..200).map(|_| {
        let position = generator.index(TICKS + 1);
        let start = Instant::now();
        session.seek(position);
        let time = start.elapsed().as_secs_f64() * 1000.0;
        ensure!(session.run().hash() == session.timeline().hash_at(position), "tick {position} is not as it was");
        Ok(time)
    });
    report("Reaching a point of it", seeks.collect::<Result<_>>()?);
    Ok(())
}

/// The first run in which the bot lasts 25 inputs into a fight of the third act, up to there.
fn late_fight(game: &Game) -> Result<Recording> {
    for seed in 1..100 {
        let setup = Setup::new(seed);
        let mut run = Run::new(game, &setup)?;
        let mut bot = ThinkingBot::greedy(seed);
        let mut inputs = Vec::new();
        let mut recording = Recording::new(&setup, &run);
        let mut fought = 0;
        while run.outcome().is_none() {
            run.inputs(&mut inputs);
            let input = bot.choose(&run, &inputs);
            run.apply(input)?;
            recording.push(input, &run);
            let view = run.view();
            let is_late = view.encounter.is_some() && view.act.and_then(|act| act.amount) == Some(3.into());
            fought = if is_late { fought + 1 } else { 0 };
            if fought == 25 && run.outcome().is_none() {
                return Ok(recording);
            }
        }
    }
    None.context("the bot gets no further than the second act")
}

fn late_edit() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let document = roguewright_files::SAMPLES[0].document()?;
    let [game_file, recording_file] = ["game.rogue.json", "late.recording.json"].map(|name| folder.path().join(name));
    let game = Game::compile(&document, &Packages::standard())?;
    let recording = late_fight(&game)?;
    roguewright_files::save(&game_file, &document)?;
    std::fs::write(&recording_file, recording.save(&game))?;

    let (mut window, _) = opened(&game_file)?;
    window.press(Modifiers::COMMAND, Key::K);
    for text in ["Watch a recording", &recording_file.to_string_lossy()] {
        window.settle();
        window.write(text);
        window.settle();
        window.press(Modifiers::NONE, Key::Enter);
    }
    window.settle();
    let timeline = window.find(Role::Slider, "Timeline")?;
    window.click_at(timeline.right_center() - vec2(1.0, 0.0));
    window.click("Edit panel")?;
    window.report_frames(&format!("at input {} of the deckbuilder", recording.inputs().count()));
    let edits = (0..40).map(|edit| {
        window.click("Amount: ")?;
        let start = Instant::now();
        window.write(["1", "2", "3"][edit % 3]);
        window.wait();
        let time = start.elapsed().as_secs_f64() * 1000.0;
        window.find(Role::Label, "Replayed")?;
        window.press(Modifiers::NONE, Key::Enter);
        window.settle();
        Ok(time)
    });
    report("An edit there, from the key to the frame with the replayed fight", edits.collect::<Result<_>>()?);
    Ok(())
}

fn main() -> Result<()> {
    long_arena()?;
    late_edit()
}

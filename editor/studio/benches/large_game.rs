//! How the studio fares with a game of 5,000 cards and 1,000 enemies.
//!
//! `cargo bench -p roguewright-studio --bench large_game -- [FILE]`, where FILE keeps the game.

mod window;

use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use egui::accesskit::Role;
use egui::{Key, Modifiers};
use roguewright_engine::Document;
use roguewright_engine::internal::document::{Json, Patch, Path, Section};
use window::{opened, report, resident_megabytes};

const STEPS: usize = 1000;

/// The deckbuilder sample, with its cards and enemies copied over and over.
fn large_game() -> Result<Document> {
    let mut game = roguewright_files::SAMPLES[0].document()?;
    for (section, count) in [(Section::Cards, 5000), (Section::Enemies, 1000)] {
        let entries = game.root().section(section).and_then(Json::as_object).context("no such section")?;
        let copies = entries.iter().cycle().enumerate().take(count).map(|(number, (id, entry))| {
            if number < entries.len() {
                (id.to_string(), entry.clone())
            } else {
                let name = format!("{} {number}", entry.text("name").unwrap_or_default());
                (format!("{id}_{number}"), entry.clone().with("name", (*name).into()))
            }
        });
        let patch = Patch::Replace { path: Path::default().join(section), value: Json::object(copies) };
        game.apply([patch]).context("the patch does not fit")?;
    }
    Ok(game)
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).map(PathBuf::from);
    let file = file.unwrap_or_else(|| folder.path().join("large.rogue.json"));
    roguewright_files::save(&file, &large_game()?)?;
    let (mut window, first) = opened(&file)?;
    window.studio.keep_drafts_in(&folder.path().join("drafts"));
    window.report_frames("on a card's page");

    window.click("Cost, ")?;
    // The first edit sets the writing of drafts going, whose buffers are no part of the history.
    window.write("9");
    window.press(Modifiers::NONE, Key::Tab);
    window.press(Modifiers::SHIFT, Key::Tab);
    std::thread::sleep(std::time::Duration::from_secs(2));
    let before = resident_megabytes();
    let text = window.studio.document().map(Document::to_text);
    let mut edits = Vec::new();
    for step in 0..STEPS {
        edits.push(window.write(&(10 + step).to_string()));
        // Leaving the box ends the step.
        window.press(Modifiers::NONE, Key::Tab);
        window.press(Modifiers::SHIFT, Key::Tab);
    }
    report("An edit, from the key to the frame with its problems", edits);
    if let Some((before, after)) = before.zip(resident_megabytes()) {
        println!("{STEPS} steps of history: {:.1} MB more than the {before:.0} MB in use before", after - before);
    }
    window.press(Modifiers::NONE, Key::Enter);
    window.settle();
    let undos: Vec<_> = (1..STEPS).map(|_| window.press(Modifiers::COMMAND, Key::Z)).collect();
    ensure!(window.studio.document().map(Document::to_text) != text, "there were fewer steps than {STEPS}");
    window.press(Modifiers::COMMAND, Key::Z);
    ensure!(window.studio.document().map(Document::to_text) == text, "there were more steps than {STEPS}");
    report("An undo", undos);
    window.settle();

    let name = window.find(Role::TextInput, "Name")?;
    window.click_at(name.center());
    report("A letter typed into a name", (0..20).map(|_| window.write("x")).collect());
    window.press(Modifiers::NONE, Key::Enter);
    window.settle();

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

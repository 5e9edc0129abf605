//! Clicking and typing at random. `ROGUEWRIGHT_MONKEY=FIRST..END` runs other seeds.

use egui::{Event, Key, Modifiers, PointerButton, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use roguewright_engine::Document;
use roguewright_engine::internal::dice::Generator;
use roguewright_files::{SAMPLES, TEMPLATES};

use crate::window::Window;

const DEEDS: usize = 150;
const TEXTS: [&str; 14] = [
    "0",
    "-1",
    "7",
    "1.5",
    "99999999999999999999",
    "1/0",
    "((",
    "2 * target.health",
    "deal",
    "if",
    "when",
    "é名🙂",
    "{x",
    " ",
];
const KEYS: [Key; 18] = {
    use Key::*;
    [
        Enter, Enter, Enter, Escape, Tab, Delete, Backspace, Space, ArrowUp, ArrowDown, ArrowLeft, ArrowRight, F1, F2,
        F5, F6, F7, F9,
    ]
};
const CHORDS: [Key; 9] = [Key::Z, Key::Z, Key::Y, Key::N, Key::D, Key::T, Key::K, Key::A, Key::ArrowUp];

struct Monkey {
    window: Window,
    dice: Generator,
}

impl Monkey {
    fn any<T: Copy>(&mut self, of: &[T]) -> T {
        of[self.dice.index(of.len())]
    }

    /// Somewhere on a control. All roles are as likely, so that the few rows count as much as the many buttons.
    fn aim(&mut self) -> egui::Pos2 {
        let screen = self.window.0.ctx.content_rect();
        let nodes =
            self.window.0.query_all_by(|it| !matches!(it.role(), Role::Label | Role::TextRun) && it.has_bounds());
        let seen: Vec<_> = nodes
            .map(|it| (it.accesskit_node().role(), it.rect()))
            .filter(|(_, at)| screen.contains_rect(*at))
            .collect();
        let mut roles: Vec<_> = seen.iter().map(|(role, _)| *role).chain([Role::Button]).collect();
        roles.dedup();
        let role = self.any(&roles);
        let places: Vec<_> = seen.iter().filter(|it| it.0 == role).map(|it| it.1).chain([screen]).collect();
        self.any(&places).lerp_inside(egui::vec2(self.any(&[0.1, 0.5, 0.9]), self.any(&[0.3, 0.5, 0.8])))
    }

    fn act(&mut self) {
        // It must not choose files.
        if self.window.shows("File name") {
            self.window.0.key_press(Key::Escape);
            self.window.0.run_steps(2);
        }
        let (pos, other, modifiers) = (self.aim(), self.aim(), self.any(&[Modifiers::NONE, Modifiers::SHIFT]));
        let (text, key, chord) = (self.any(&TEXTS), self.any(&KEYS), self.any(&CHORDS));
        let click = |button| {
            [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE })
        };
        let (harness, moved) = (&mut self.window.0, [Event::PointerMoved(pos)].into_iter());
        match self.dice.below(16) {
            0..8 => moved.chain(click(PointerButton::Primary)).for_each(|it| harness.event(it)),
            8 => moved.chain(click(PointerButton::Secondary)).for_each(|it| harness.event(it)),
            9..12 => harness.event(Event::Text(text.into())),
            12..14 => harness.key_press_modifiers(modifiers, key),
            14 => harness.key_press_modifiers(Modifiers::COMMAND, chord),
            _ => _ = self.window.pointer(pos, Some(true)).pointer(other, Some(false)),
        }
        self.window.0.run_steps(2);
    }
}

/// Returns whether the game has been changed.
fn let_loose(seed: u64) -> bool {
    let games = [TEMPLATES[1], TEMPLATES[2], TEMPLATES[3], SAMPLES[3]];
    let (folder, game) = (tempfile::tempdir().unwrap(), games[seed as usize % games.len()]);
    let file = folder.path().join("game.rogue.json");
    std::fs::write(&file, game.text).unwrap();
    let mut monkey = Monkey { window: Window::new(), dice: Generator::new(seed, 0, "monkey") };
    // The real window has the system's fonts too.
    monkey.window.0.ctx.set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
    monkey.window.open(&file);
    let mut has_changed = false;
    for _ in 0..DEEDS {
        monkey.act();
        let Some(document) = monkey.window.0.state().document() else { continue };
        let text = document.to_text();
        assert_eq!(&Document::parse(&text).unwrap(), document, "seed {seed}");
        has_changed |= text != game.text;
    }
    has_changed
}

#[test]
fn nothing_panics_and_the_game_can_always_be_saved_and_opened() {
    let seeds = std::env::var("ROGUEWRIGHT_MONKEY").unwrap_or("0..4".into());
    let (first, end) = seeds.split_once("..").unwrap();
    let seeds = first.parse().unwrap()..end.parse().unwrap();
    assert!(seeds.inspect(|seed| println!("Seed {seed}")).filter(|seed| let_loose(*seed)).count() > 0);
}

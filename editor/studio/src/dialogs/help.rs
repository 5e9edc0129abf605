//! A card of keys and formulas.

use egui::{Grid, ScrollArea, Ui};
use roguewright_player::controls::muted;
use roguewright_player::theme::palette;

use super::{Fate, buttons, title};

const TOPICS: [(&str, &[(&str, &str)]); 3] = [
    (
        "In a tree",
        &[
            ("↑ ↓", "Select a row"),
            ("← →", "Fold or unfold it"),
            ("Enter, then Tab", "Edit its values, one after the other"),
            ("Start typing", "Add a row below it"),
            ("Alt+↑ ↓", "Move it"),
            ("Alt+→ ←", "Put it inside the row above, or take it out"),
            ("Ctrl+D, Delete", "Duplicate or delete it"),
            ("Shift+↑ ↓", "Select several rows"),
            ("Ctrl+C, X, V", "Copy, cut and paste, between games too"),
            ("Ctrl+I, R, U", "Wrap in If or Repeat, or unwrap"),
            ("Shift+Enter", "Open its menu of further options"),
        ],
    ),
    (
        "Any value takes a formula",
        &[
            ("6 + 2 * target.burn", "Someone's status, resource or variable"),
            ("you.max_health / 4", "Exact, and rounded down at the end"),
            ("random(3, 6)", "A roll"),
            ("count(enemies) > 1", "A condition; join them with and, or, not"),
        ],
    ),
    (
        "In a playtest",
        &[
            ("1 to 0", "Pick a card; again to play it on the only target"),
            ("E", "End the turn"),
            ("Escape", "Put the card back"),
        ],
    ),
];

pub fn show(ui: &mut Ui) -> Fate {
    ScrollArea::vertical().auto_shrink([false, true]).max_height(ui.ctx().content_rect().height() - 140.0).show(
        ui,
        |ui| {
            for (topic, lines) in TOPICS {
                title(ui, topic);
                Grid::new(topic).min_col_width(190.0).spacing([12.0, 0.0]).show(ui, |ui| {
                    for (typed, meaning) in lines {
                        ui.colored_label(palette().value.ink, *typed);
                        ui.label(muted(*meaning));
                        ui.end_row();
                    }
                });
            }
        },
    );
    buttons(ui, &["Close"], true).map_or(Fate::Open, |_| Fate::Done)
}

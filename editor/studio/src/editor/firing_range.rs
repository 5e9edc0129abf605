//! The panel in which a weapon, a projectile or an enemy fires at dummies while its numbers are changed.
//!
//! It plays while the pointer is over it and for a moment after each edit, so that a page at rest costs nothing.

use egui::{Margin, Panel, Sense, Ui};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::view::TICKS_PER_SECOND;
use roguewright_player::preview::{FiringRange, RangeGame};
use roguewright_ui::controls::{muted, strong};

use super::context::EditContext;
use super::panel_frame;
use crate::derived::Derived;

const SECONDS_AFTER_AN_EDIT: f64 = 4.0;
/// A range that has just been set up is played for so many ticks, to show something in flight.
const FIRST_TICKS: u32 = 75;
const HEIGHT: f32 = 244.0;

#[derive(Default)]
pub struct RangePanel {
    game: Derived<(u64, Path), Option<RangeGame>>,
    /// The range on show, with the revision and the entry that it is for.
    range: Option<((u64, Path), FiringRange)>,
    plays_until: f64,
    /// The part of a tick that has passed since the last one.
    due: f32,
}

/// Whether an entry is one that acts in rooms.
pub fn suits(entry: &Site<'_>) -> bool {
    let has = |section| entry.root.section(section).is_some_and(|all| all.fields().next().is_some());
    let is_for_rooms = || ["build", "wits", "spawning"].iter().any(|field| entry.json().get(field).is_some());
    entry.path.keys().len() == 2
        && !entry.json().flag("draft")
        && match entry.path.section() {
            Some(Section::Weapons | Section::Projectiles) => true,
            Some(Section::Enemies) => has(Section::Rooms) && (!has(Section::Encounters) || is_for_rooms()),
            _ => false,
        }
}

impl RangePanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>) {
        if !cx.project.has_errors() {
            self.follow(ui, cx, entry);
        }
        let panel = Panel::top("firing range").frame(panel_frame(Margin::symmetric(14, 6))).exact_size(HEIGHT);
        panel.show(ui, |ui| {
            let Some((_, range)) = self.range.as_mut().filter(|((_, path), _)| *path == entry.path) else {
                let why = if cx.project.has_errors() {
                    "It is tried here once the game has no errors."
                } else {
                    "Setting up…"
                };
                return drop(ui.label(muted(why)));
            };
            ui.horizontal(|ui| {
                ui.label(strong(format!("{:.1} damage a second", range.of.damage_per_second)));
                let whom = if entry.path.section() == Some(Section::Enemies) {
                    "a hero who stands still"
                } else {
                    "the dummies together"
                };
                ui.label(muted(format!("to {whom}. It plays while you point at it, or change a number.")).small());
            });
            let (area, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
            if ui.rect_contains_pointer(area) || ui.input(|input| input.time) < self.plays_until {
                self.due += ui.input(|input| input.stable_dt).min(0.25) * TICKS_PER_SECOND as f32;
                range.play(self.due as u32);
                self.due = self.due.fract();
                ui.ctx().request_repaint();
            }
            range.paint(ui, area);
        });
    }

    /// Brings the range up to the latest version of the game that has been compiled.
    fn follow(&mut self, ui: &Ui, cx: &EditContext<'_>, entry: &Site<'_>) {
        self.game.get(ui.ctx(), (cx.project.revision(), entry.path.clone()), || {
            let (document, packages, path) =
                (cx.project.document().clone(), cx.project.packages.clone(), entry.path.clone());
            move || RangeGame::of(&document, &packages, &path)
        });
        let Some((key, Some(game))) = self.game.latest() else { return };
        match &mut self.range {
            Some((shown, _)) if shown == key => {}
            Some((shown, range)) if shown.1 == key.1 => {
                range.change_game(game);
                (*shown, self.plays_until) = (key.clone(), ui.input(|input| input.time) + SECONDS_AFTER_AN_EDIT);
            }
            _ => {
                self.range = FiringRange::new(game).map(|range| (key.clone(), range));
                self.range.iter_mut().for_each(|(_, range)| range.play(FIRST_TICKS));
                self.plays_until = 0.0;
            }
        }
    }
}

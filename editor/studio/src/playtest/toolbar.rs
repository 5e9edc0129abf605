//! The Playtest tab's toolbar.

use egui::{DragValue, Popup, ScrollArea, Ui};
use roguewright_engine::internal::{Site, entry_name};
use roguewright_player::Driver;
use roguewright_player::controls::{Button, ListItem, muted};

use super::Trial;
use super::{Control, Playtest, Stage, playable};
use crate::commands::Command;
use crate::editor::chip::Chip;
use crate::workspace::Request;

impl Playtest {
    /// Returns whether the run should start again.
    pub(super) fn toolbar(&mut self, ui: &mut Ui, root: &Site<'_>, requests: &mut Vec<Request>) -> bool {
        let (mut restart, is_in_lobby) = (false, matches!(self.stage, Stage::Lobby(..)));
        let mut hero = self.checked_setup(root).party.first().cloned();
        if !is_in_lobby && entry_menu(ui, root, "Hero", "heroes", &mut hero, None) {
            (self.setup.party, self.setup.tutorial, restart) = (hero.into_iter().collect(), None, true);
        }
        if let Some(name) = self.trial.as_ref().map(|trial| trial.name(root))
            && ui
                .add(Button::new("x", &format!("Trying {name}")))
                .on_hover_text("Go back to the game as it is, and to the run that was being played")
                .clicked()
        {
            (self.trial, restart) = (None, true);
        }
        let fight = if self.trial.is_some() { &mut self.trial_fight } else { &mut self.setup.encounter };
        restart |= playable(root, "encounters").next().is_some()
            && self.trial.as_ref().is_none_or(Trial::takes_a_fight)
            && entry_menu(ui, root, "Fight", "encounters", fight, Some("Whole run"));
        let label = ui.label(muted("Seed"));
        restart |= ui
            .add(DragValue::new(&mut self.seed).speed(0.1).update_while_editing(false))
            .labelled_by(label.id)
            .changed();
        if ui.add(Button::icon("dices", "Next seed")).clicked() {
            (self.seed, restart) = (self.seed.wrapping_add(1), true);
        }
        if is_in_lobby {
            let help = "Without this, the run has the counters and unlocks that your playtests have earned.";
            return restart | ui.checkbox(&mut self.unlocks_all, "Unlock everything").on_hover_text(help).changed();
        }
        let room = ui.available_size_before_wrap().x;
        let labelled =
            |least, icon, label| if room > least { Button::new(icon, label) } else { Button::icon(icon, label) };
        restart |= ui.add(labelled(465.0, "rotate-ccw", "Restart")).clicked();
        let bot = match self.session().map(|session| &session.driver) {
            Some(Driver::Bot(_)) => Button::new("hand", "Take over").primary(),
            _ => labelled(290.0, "bot", "Let the bot play"),
        };
        for (button, command, is_allowed) in [
            (Button::icon("users", "New run…"), Command::NewRun, true),
            (bot, Command::Playback(Control::Bot), self.allows(Control::Bot)),
            (labelled(410.0, "circle-check", "Save as scenario"), Command::SaveScenario, self.session().is_some()),
        ] {
            requests.extend(ui.add_enabled(is_allowed, button).clicked().then_some(Request::Run(command)));
        }
        restart
    }
}

/// Returns whether another entry was picked. `none` is what picking no entry is called, if that is allowed.
fn entry_menu(
    ui: &mut Ui,
    root: &Site<'_>,
    name: &str,
    section: &str,
    picked: &mut Option<String>,
    none: Option<&str>,
) -> bool {
    let entries =
        playable(root, section).filter_map(|id| Some((Some(id.clone()), entry_name(root.entry(section, &id)?, &id))));
    let options: Vec<_> = none.map(|label| (None, label.to_owned())).into_iter().chain(entries).collect();
    let label = options.iter().find(|(id, _)| id == picked).map_or("None", |(_, label)| label);
    let (response, before) = (ui.add(Chip::boxed(label, name).with_arrow()), picked.clone());
    Popup::menu(&response).width(230.0).show(|ui| {
        ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            for (id, label) in &options {
                if ui
                    .add(ListItem {
                        role: egui::Role::MenuItem,
                        ..ListItem::new(if id == picked { "check" } else { "" }, label)
                    })
                    .clicked()
                {
                    picked.clone_from(id);
                }
            }
        });
    });
    before != *picked
}

//! The Playtest tab's toolbar.

use egui::{DragValue, Ui};
use roguewright_engine::Document;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Section;
use roguewright_player::Driver;
use roguewright_ui::controls::{Button, muted};

use super::Trial;
use super::{Control, Playtest, Screen, playable};
use crate::commands::Command;
use crate::requests::Request;
use crate::widgets::chip::Chip;
use crate::widgets::dropdown::{Item, entry_item, search_menu};

impl Playtest {
    fn language_menu(&mut self, ui: &mut Ui, root: &Site<'_>) {
        let languages = Document::from_root(root.root.clone()).languages();
        let [own, _, ..] = &languages[..] else { return };
        let (_, name) = languages.iter().find(|(code, _)| Some(code) == self.language.as_ref()).unwrap_or(own);
        let chip = ui.add(Chip::boxed(name, "Language").with_arrow());
        let items = || languages.iter().map(|(code, name)| Item::new("languages", name, code.clone())).collect();
        if let Some(code) = search_menu(&chip, 200.0, items) {
            self.set_language(Some(code));
        }
    }

    /// Returns whether the run should start again.
    pub(super) fn toolbar(&mut self, ui: &mut Ui, root: &Site<'_>, requests: &mut Vec<Request>) -> bool {
        let mut restart = false;
        let is_in_lobby = matches!(self.screen, Screen::Lobby(..));
        let mut hero = self.checked_setup(root).party.first().cloned();
        if !is_in_lobby && entry_menu(ui, root, "Hero", Section::Heroes, &mut hero, None) {
            self.setup.party = hero.into_iter().collect();
            self.setup.tutorial = None;
            restart = true;
        }
        if let Some(name) = self.trial.as_ref().map(|trial| trial.name(root))
            && ui
                .add(Button::new("x", &format!("Trying {name}")))
                .on_hover_text("Go back to the game as it is, and to the run that was being played")
                .clicked()
        {
            self.trial = None;
            restart = true;
        }
        let fight = if self.trial.is_some() { &mut self.trial_fight } else { &mut self.setup.encounter };
        restart |= playable(root, Section::Encounters).next().is_some()
            && self.trial.as_ref().is_none_or(Trial::takes_a_fight)
            && entry_menu(ui, root, "Fight", Section::Encounters, fight, Some("Whole run"));
        self.language_menu(ui, root);
        let label = ui.label(muted("Seed"));
        restart |= ui
            .add(DragValue::new(&mut self.seed).speed(0.1).update_while_editing(false))
            .labelled_by(label.id)
            .changed();
        if ui.add(Button::icon("dices", "Next seed")).clicked() {
            self.seed = self.seed.wrapping_add(1);
            restart = true;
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
            if ui.add_enabled(is_allowed, button).clicked() {
                requests.push(Request::Run(command));
            }
        }
        restart
    }
}

/// Returns whether another entry was picked. `none` is what picking no entry is called, if that is allowed.
fn entry_menu(
    ui: &mut Ui,
    root: &Site<'_>,
    name: &str,
    section: Section,
    picked: &mut Option<String>,
    none: Option<&str>,
) -> bool {
    let item = |id: String| entry_item(root, section, &id.clone(), Some(id));
    let label = picked.clone().filter(|id| root.entry(section, id).is_some()).map(|id| item(id).label);
    let chip = ui.add(Chip::boxed(label.as_deref().or(none).unwrap_or("None"), name).with_arrow());
    let none = none.map(|label| Item::new("route", label, None));
    let other = search_menu(&chip, 260.0, || none.into_iter().chain(playable(root, section).map(item)).collect());
    other.is_some_and(|other| std::mem::replace(picked, other) != *picked)
}

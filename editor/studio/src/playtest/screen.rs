//! The layout of the Playtest tab.

use egui::{CentralPanel, Frame, Margin, Panel, Ui};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Section;
use roguewright_player::{Exit, LobbyChoice};
use roguewright_ui::controls::muted;
use roguewright_ui::theme::{as_game, palette};

use super::side::EditPanel;
use super::{PendingUpdate, Playtest, Screen};
use crate::project::Project;
use crate::requests::Request;
use crate::widgets::problems;

impl Playtest {
    pub fn show(&mut self, ui: &mut Ui, project: &Project, editor: EditPanel<'_>, requests: &mut Vec<Request>) {
        self.catch_up(project, ui.ctx());
        self.side_panel(ui, project, editor, requests);
        let root = Site::root(project.document(), &project.packages);
        let frame = |height| Frame::new().fill(palette().background).inner_margin(Margin::symmetric(14, height));
        let bar = Panel::top("playtest bar").frame(frame(9)).resizable(false);
        let mut restart = bar.show(ui, |ui| ui.horizontal_wrapped(|ui| self.toolbar(ui, &root, requests)).inner).inner;
        if let Some(live) = self.live() {
            let bar = Panel::bottom("timeline").frame(frame(6)).resizable(false);
            bar.show(ui, |ui| live.timeline_bar(ui));
        }
        let panel = CentralPanel::no_frame().frame(Frame::new().fill(palette().background));
        restart |= panel.show(ui, |ui| self.game(ui, project, requests)).inner;
        let asked = self.live().and_then(|live| live.run_screen.asked_about()).or(self.lobby.asked_about());
        self.menu.show(ui, &root, asked, requests);
        if restart {
            self.pending = Some(PendingUpdate::Start);
            ui.ctx().request_repaint();
        }
    }

    /// Returns whether a run should start.
    fn game(&mut self, ui: &mut Ui, project: &Project, requests: &mut Vec<Request>) -> bool {
        if self.pending.is_some() && self.compiled.is_slow() {
            let corner = egui::Rect::from_min_size(ui.max_rect().min + egui::vec2(14.0, 6.0), egui::Vec2::splat(18.0));
            let layer = egui::LayerId::new(egui::Order::Foreground, ui.scope_id());
            ui.new_child(egui::UiBuilder::new().layer_id(layer).max_rect(corner)).spinner();
        }
        match &mut self.screen {
            Screen::Empty => false,
            Screen::Lobby(lobby) => {
                let Some(LobbyChoice::Start(setup)) = self.lobby.show(ui, lobby) else { return false };
                self.setup = *setup;
                self.wants_lobby = false;
                true
            }
            Screen::Playing(live) => {
                live.session.set_breakpoints(self.breakpoints.paths());
                live.run_screen.pace.speed = (live.session.speed * 100.0) as u16;
                let end = (live.session.timeline().position(), live.session.timeline().end());
                let again = as_game(ui, |ui| live.run_screen.show(ui, &mut live.session)) == Some(Exit::NewRun);
                let session = &live.session;
                let timeline = live.session.timeline();
                // What was said of an edit no longer holds once play has gone on.
                if end != (timeline.position(), timeline.end()) && timeline.position() == timeline.end() {
                    live.notice = None;
                }
                let halt = session.halted_at().map(|row| (row.clone(), session.log().len()));
                if halt != live.shown_halt {
                    requests.extend(halt.as_ref().map(|(row, _)| Request::ShowBeside(row.clone())));
                    live.shown_halt = halt;
                }
                if live.counts_for_profile && session.view().outcome.is_some() {
                    self.profile.absorb(session.run());
                }
                if again {
                    self.wants_lobby =
                        project.document().root().section(Section::Acts).is_some() && self.trial.is_none();
                    self.seed = self.seed.wrapping_add(1);
                }
                again
            }
            Screen::Refused(reason) => {
                cannot_play(ui, reason, project, requests);
                false
            }
        }
    }
}

fn cannot_play(ui: &mut Ui, reason: &str, project: &Project, requests: &mut Vec<Request>) {
    Frame::new().inner_margin(28).show(ui, |ui| {
        ui.heading("The game cannot be played yet");
        ui.label(muted(reason));
        ui.add_space(8.0);
        problems::list(ui, project, project.problems().iter().filter(|problem| problem.is_error()), requests);
    });
}

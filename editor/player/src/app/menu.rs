//! The title screen, and the frame of the pages that it leads to.

use egui::{
    Align, Align2, Key, Layout, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, vec2,
};
use roguewright_files::icons;
use roguewright_ui::controls::{Button, finish, is_entered, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::{Player, Screen, records};
use crate::sheet::sheet;
use crate::{skin, sound};

const WIDTH: f32 = 320.0;
const ROW_HEIGHT: f32 = 42.0;
const PAGE_WIDTH: f32 = 520.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Profile,
    Recordings,
    Settings,
    Credits,
}

impl Page {
    fn icon_and_title(self) -> [&'static str; 2] {
        match self {
            Self::Profile => ["trophy", "Profile"],
            Self::Recordings => ["video", "Recordings"],
            Self::Settings => ["settings", "Settings"],
            Self::Credits => ["heart", "Credits"],
        }
    }
}

impl Player {
    pub(super) fn menu(&mut self, ui: &mut Ui, page: Option<Page>) {
        let rect = ui.available_rect_before_wrap();
        let theme = self.game.theme();
        skin::backdrop(ui.painter(), rect, Some(&theme.background));
        if skin::cover(ui.painter(), rect, &theme.title_art) {
            let shade = |share| palette().background.gamma_multiply(share);
            paint::gradient(ui.painter(), rect, &[shade(0.45), shade(0.2), shade(0.45)]);
        }
        sound::keep_playing(ui.ctx(), &theme.title_music);
        match page {
            None => self.title(ui, rect),
            Some(page) => sheet(ui, rect, PAGE_WIDTH, |ui| self.page(ui, page, rect.height() - 170.0)),
        }
    }

    fn title(&mut self, ui: &mut Ui, rect: Rect) {
        let area = Rect::from_center_size(rect.center(), vec2(rect.width().min(720.0) - 24.0, rect.height()));
        let mut column = ui.new_child(UiBuilder::new().max_rect(area).layout(Layout::top_down(Align::Center)));
        ScrollArea::vertical().auto_shrink(false).show(&mut column, |ui| {
            ui.add_space(((rect.height() - 520.0) * 0.45).max(12.0));
            ui.label(RichText::new(&self.lobby.title).font(theme::bold(56.0)).color(palette().bright));
            ui.label(RichText::new(&self.lobby.description).size(16.0));
            ui.add_space(24.0);
            let summary = self.unfinished().map(|active_run| active_run.summary());
            if let Some(summary) = &summary {
                if entry(ui, ["play", "Continue"], true) || is_entered(ui) {
                    self.screen = Screen::Run;
                }
                ui.label(RichText::new(summary).small());
                ui.add_space(4.0);
            }
            if entry(ui, ["sparkles", "New run"], summary.is_none()) || is_entered(ui) && summary.is_none() {
                self.new_run();
            }
            for page in [Page::Profile, Page::Recordings, Page::Settings, Page::Credits] {
                if entry(ui, page.icon_and_title(), false) {
                    self.go_to(Screen::Menu(Some(page)));
                }
            }
            if cfg!(not(target_arch = "wasm32")) && entry(ui, ["log-out", "Quit"], false) {
                ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
            }
        });
    }

    fn page(&mut self, ui: &mut Ui, page: Page, height: f32) {
        ui.label(RichText::new(page.icon_and_title()[1]).font(theme::bold(26.0)).color(palette().accent));
        ScrollArea::vertical().max_height(height).show(ui, |ui| {
            ui.with_layout(Layout::top_down(Align::Min), |ui| match page {
                Page::Profile => records::profile(ui, &self.lobby),
                Page::Recordings => records::recordings(ui, &mut self.storage),
                Page::Settings => self.settings.show(ui, &mut self.storage, &self.game),
                Page::Credits => {
                    ui.vertical_centered(|ui| {
                        ui.label(&self.game.theme().credits);
                        for paragraph in icons::CREDITS.split("\n\n").filter(|_| self.has_game_icons) {
                            ui.label(muted(paragraph.trim().replace('\n', " ")).small());
                        }
                        ui.label(muted(format!("Release {}. Made with Roguewright.", self.game.release())).small());
                    });
                }
            });
        });
        if ui.add(Button::new("arrow-left", "Back")).clicked() || ui.input(|input| input.key_pressed(Key::Escape)) {
            self.settings = Default::default();
            self.go_to(Screen::Menu(None));
        }
    }
}

/// One large line of the menu.
fn entry(ui: &mut Ui, [icon, text]: [&str; 2], is_primary: bool) -> bool {
    let colors = palette();
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, ROW_HEIGHT), Sense::click());
    let (fill, ink) = if is_primary { (colors.primary, colors.on_accent) } else { (colors.panel, colors.text) };
    let fill = fill.lerp_to_gamma(colors.bright, if response.hovered() { 0.12 } else { 0.0 });
    let edge = Stroke::new(1.0, if is_primary { fill } else { colors.strong_line });
    ui.painter().rect(rect, 9, fill.gamma_multiply(0.94), edge, StrokeKind::Inside);
    paint::icon(ui.painter(), rect.left_center() + vec2(26.0, 0.0), icon, 18.0, ink);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, theme::bold(17.0), ink);
    finish(ui, response, Role::Button, text).clicked()
}

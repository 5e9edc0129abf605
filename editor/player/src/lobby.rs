//! The screen before a run: choosing heroes and run modifiers, or a tutorial.
//!
//! It holds the choices by id, drops those that the lobby no longer offers, and returns a setup. It starts no run.

use egui::{
    Align, Align2, Layout, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, pos2, vec2,
};
use roguewright_engine::Setup;
use roguewright_engine::view::{Badge, Choosable, Lobby};
use roguewright_ui::controls::{Button, double_press, finish, is_entered, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use crate::{fighter, shelf, skin};

const HERO: egui::Vec2 = vec2(250.0, 330.0);

/// What has been chosen so far, by id.
#[derive(Debug, Default)]
pub struct LobbyScreen {
    party: Vec<String>,
    run_modifiers: Vec<String>,
    is_party: bool,
}

fn toggle(chosen: &mut Vec<String>, id: &str) {
    match chosen.iter().position(|other| other == id) {
        Some(place) => drop(chosen.remove(place)),
        None => chosen.push(id.into()),
    }
}

/// How an unlock is earned: in the designer's words if there are any.
pub(crate) fn unlock_hint(unlock: &Badge) -> String {
    if unlock.look.flavor.is_empty() { unlock.text.to_string() } else { unlock.look.flavor.clone() }
}

impl LobbyScreen {
    /// Returns the setup once the player starts. Its seed and profile are the caller's to add.
    pub fn show(&mut self, ui: &mut Ui, lobby: &Lobby) -> Option<Setup> {
        let is_open =
            |all: &[Choosable], id: &String| all.iter().any(|each| each.id == *id && each.locked_by.is_none());
        self.party.retain(|id| is_open(&lobby.heroes, id));
        self.party.truncate(if self.is_party { lobby.party_size } else { 1 });
        self.run_modifiers.retain(|id| is_open(&lobby.run_modifiers, id));
        if self.party.is_empty() {
            self.party.extend(lobby.heroes.iter().find(|hero| hero.locked_by.is_none()).map(|hero| hero.id.clone()));
        }
        let rect = ui.available_rect_before_wrap();
        let theme = skin::current_theme(ui.ctx());
        skin::backdrop(
            ui.painter(),
            rect,
            [&theme.title_art, &theme.background].into_iter().map(|it| &**it).find(|it| !it.is_empty()),
        );
        crate::sound::keep_playing(ui.ctx(), &theme.title_music);
        let (body, foot) = rect.shrink(12.0).split_top_bottom_at_y(rect.bottom() - 64.0);
        let mut column = ui.new_child(UiBuilder::new().max_rect(body).layout(Layout::top_down(Align::Center)));
        ScrollArea::vertical().auto_shrink(false).show(&mut column, |ui| {
            ui.add_space(((body.height() - 620.0) / 2.0).max(0.0));
            ui.label(RichText::new(&lobby.title).font(theme::bold(34.0)).color(palette().bright));
            ui.label(muted(&lobby.description));
            if lobby.best_score > 0 {
                ui.colored_label(palette().accent, format!("Best score: {}", lobby.best_score));
            }
            ui.add_space(12.0);
            self.heroes(ui, lobby);
            self.modifiers(ui, lobby);
        });
        let mut foot = ui.new_child(
            UiBuilder::new().max_rect(foot.shrink2(vec2(12.0, 0.0))).layout(Layout::right_to_left(Align::Center)),
        );
        let starts = foot.add(Button::new("play", "Start the run").primary()).clicked() || is_entered(ui);
        let mut setup = starts.then(|| {
            let party = self.party.iter().fold(Setup::default(), Setup::with_hero);
            self.run_modifiers.iter().fold(party, Setup::with_run_modifier)
        });
        for tutorial in &lobby.tutorials {
            if foot.add(Button::new("graduation-cap", &format!("Tutorial: {}", tutorial.face.name))).clicked() {
                setup = Some(Setup::default().with_tutorial(&tutorial.id));
            }
        }
        if lobby.party_size > 1 {
            // The box has to stand out from any title art.
            foot.visuals_mut().widgets.inactive.bg_stroke = Stroke::new(1.0, palette().muted);
            foot.checkbox(&mut self.is_party, format!("Take a party of up to {}", lobby.party_size));
        }
        if setup.is_some() {
            double_press::note_change(ui.ctx());
        }
        setup
    }

    fn heroes(&mut self, ui: &mut Ui, lobby: &Lobby) {
        let size = vec2((ui.available_width() / lobby.heroes.len().max(1) as f32).clamp(190.0, HERO.x), HERO.y);
        shelf::grid(ui, size, lobby.heroes.len(), |ui, index, cell| {
            let hero = &lobby.heroes[index];
            let place = self.party.iter().position(|id| *id == hero.id);
            if hero_card(ui, cell.shrink(8.0), hero, place, self.is_party) && hero.locked_by.is_none() {
                toggle(&mut self.party, &hero.id);
                let most = if self.is_party { lobby.party_size } else { 1 };
                self.party.drain(..self.party.len().saturating_sub(most));
            }
        });
    }

    fn modifiers(&mut self, ui: &mut Ui, lobby: &Lobby) {
        if !lobby.run_modifiers.is_empty() {
            ui.add_space(8.0);
            ui.label(muted("Make it harder, or stranger"));
        }
        shelf::grid(ui, vec2(200.0, 36.0), lobby.run_modifiers.len(), |ui, index, cell| {
            let Choosable { id, face, locked_by, .. } = &lobby.run_modifiers[index];
            let is_on = self.run_modifiers.contains(id);
            let icon = if locked_by.is_some() { "lock" } else { paint::known_icon(&face.look.icon, "gauge") };
            let ink = if is_on { palette().accent } else { palette().muted };
            let rect = cell.shrink(3.0);
            let painter = ui.painter();
            painter.rect(
                rect,
                7,
                palette().raised,
                Stroke::new(1.0, if is_on { ink } else { palette().line }),
                StrokeKind::Inside,
            );
            paint::icon(painter, rect.left_center() + vec2(18.0, 0.0), if is_on { "check" } else { icon }, 15.0, ink);
            let color = if locked_by.is_some() { palette().faint } else { palette().text };
            let name = paint::line(painter, &face.name, theme::regular(14.0), color, rect.width() - 42.0);
            paint::place(painter, rect.left_center() + vec2(34.0, 0.0), Align2::LEFT_CENTER, name);
            let response = ui.interact(rect, ui.scope_id().with(id), Sense::click());
            let response = roguewright_ui::controls::finish_toggle(ui, response, Role::CheckBox, &face.name, is_on);
            let note = locked_by
                .as_ref()
                .map_or_else(|| face.look.flavor.clone(), |unlock| format!("Locked. {}", unlock_hint(unlock)));
            if response.on_hover_ui(|ui| fighter::tooltip(ui, &face.name, &face.text, &note)).clicked()
                && locked_by.is_none()
            {
                toggle(&mut self.run_modifiers, id);
            }
        });
    }
}

/// Shows a hero, and returns whether they were clicked. `place` is the hero's place in the party.
fn hero_card(ui: &Ui, rect: Rect, hero: &Choosable, place: Option<usize>, is_party: bool) -> bool {
    let colors = palette();
    let face = &hero.face;
    let mut painter = ui.painter().with_clip_rect(rect);
    let name =
        if hero.locked_by.is_some() { format!("{} (locked)", face.name) } else { format!("Choose {}", face.name) };
    let response =
        finish(ui, ui.interact(rect, ui.scope_id().with(("hero", &hero.id)), Sense::click()), Role::Button, &name);
    let edge = match place {
        Some(_) => Stroke::new(2.0, colors.accent),
        None => Stroke::new(1.0, if response.hovered() { colors.faint } else { colors.strong_line }),
    };
    painter.rect(rect, 12, colors.panel, edge, StrokeKind::Inside);
    if let Some(place) = place
        && is_party
    {
        painter.text(rect.min + vec2(14.0, 10.0), Align2::LEFT_TOP, place + 1, theme::bold(16.0), colors.accent);
    }
    let x = rect.center().x;
    let mut job = egui::text::LayoutJob::default();
    let mut say = |text: &str, font, color| job.append(text, 0.0, egui::TextFormat::simple(font, color));
    match &hero.locked_by {
        Some(unlock) => say(&format!("Locked. {}", unlock_hint(unlock)), theme::regular(13.0), colors.warning.ink),
        None => {
            for badge in hero.belongings.iter().take(2) {
                say(&format!("{}: ", badge.name), theme::bold(12.0), colors.keyword);
                say(&format!("{}\n\n", badge.text), theme::regular(12.0), colors.text);
            }
            say(&face.look.flavor, theme::regular(12.0), colors.muted);
        }
    }
    job.halign = Align::Center;
    job.wrap.max_width = rect.width() - 28.0;
    job.wrap.max_rows = 8;
    painter.galley(pos2(x, rect.top() + 184.0), painter.layout_job(job), colors.text);
    painter.multiply_opacity(if hero.locked_by.is_some() { 0.35 } else { 1.0 });
    fighter::portrait(&painter, pos2(x, rect.top() + 68.0), 54.0, &face.look, true);
    let name = paint::line(&painter, &face.name, theme::bold(17.0), colors.text, rect.width() - 20.0);
    paint::place(&painter, pos2(x, rect.top() + 138.0), Align2::CENTER_CENTER, name);
    if let Some(health) = face.amount {
        fighter::health_bar(
            &painter,
            Rect::from_center_size(pos2(x, rect.top() + 164.0), vec2(110.0, 15.0)),
            1.0,
            1.0,
            &health.to_string(),
        );
    }
    let response = if face.text.is_empty() {
        response
    } else {
        response.on_hover_ui(|ui| fighter::tooltip(ui, &face.name, &face.text, ""))
    };
    response.clicked()
}

//! The fighters, facing each other.

use egui::{Align2, Id, Pos2, Rect, Role, Sense, Stroke, Ui, pos2, vec2};
use roguewright_engine::Input;
use roguewright_engine::view::{Board, FighterView, IntentKind, OptionView, Side, View};
use roguewright_ui::controls::finish;
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::RunScreen;
use crate::fighter;

const WIDEST_SLOT: f32 = 178.0;
/// Game icons have the detail to be drawn larger.
const WIDEST_ICON_SLOT: f32 = 300.0;

/// Whether the prompt offers only fighters who are standing, or cells, which are picked by clicking them.
pub fn is_asked_about(view: &View) -> bool {
    let is_on_field = |option: &OptionView| {
        option.cell.is_some() || view.fighters.iter().any(|fighter| Some(fighter.id) == option.thing && !fighter.fallen)
    };
    view.prompt.as_ref().is_some_and(|prompt| !prompt.options.is_empty() && prompt.options.iter().all(is_on_field))
}

/// What picks the option that is meant, or takes that pick back.
fn answer(view: &View, is_meant: impl Fn(&OptionView) -> bool) -> Option<Input> {
    let (option, found) = (0..).zip(&view.prompt.as_ref()?.options).find(|(_, option)| is_meant(option))?;
    Some(super::overlays::toggling(option, found))
}

impl RunScreen {
    pub(super) fn field(&mut self, ui: &Ui, rect: Rect, view: &View) -> Option<Input> {
        // A fallen enemy makes way for the others once its fall has been seen.
        let shown = view
            .fighters
            .iter()
            .filter(|each| !each.fallen || each.cards.is_some() || self.impacts.is_falling(each.id));
        self.hovered = None;
        if let Some(board) = view.board {
            return self.board(ui, rect, view, board, shown.collect());
        }
        let (heroes, enemies): (Vec<_>, Vec<_>) = shown.partition(|each| each.side == Side::Heroes);
        let count = (heroes.len() + enemies.len().max(1)) as f32;
        let has_icons = view.fighters.iter().any(|each| roguewright_ui::game_icons::has(&each.look.icon));
        let slot = (rect.width() / (count + 0.5)).min(if has_icons { WIDEST_ICON_SLOT } else { WIDEST_SLOT });
        let margin = ((rect.width() - slot * count) / 4.0).min(rect.width() * 0.09);
        let radius = (slot * 0.38).min((rect.height() * 0.17).max(rect.height() * 0.35 - 60.0));
        let y = rect.top() + (rect.height() * 0.36).max(radius + 52.0).max(radius * 2.0);

        let left =
            heroes.iter().enumerate().map(|(place, each)| (*each, rect.left() + margin + slot * (place as f32 + 0.5)));
        let right = enemies
            .iter()
            .rev()
            .enumerate()
            .map(|(place, each)| (*each, rect.right() - margin - slot * (place as f32 + 0.5)));
        left.chain(right)
            .fold(None, |input, (each, x)| input.or(self.fighter(ui, each, pos2(x, y), radius, slot, view)))
    }

    /// The two boards face each other, with whoever is off them in a column at their side's edge.
    fn board(&mut self, ui: &Ui, rect: Rect, view: &View, board: Board, shown: Vec<&FighterView>) -> Option<Input> {
        let off_board = |side| shown.iter().filter(move |each| each.side == side && each.cell.is_none());
        let columns = 2 * board.cells
            + [Side::Heroes, Side::Enemies].map(|side| u32::from(off_board(side).next().is_some())).iter().sum::<u32>();
        let area = Rect::from_min_max(rect.min + vec2(8.0, 44.0), rect.max - vec2(8.0, 30.0));
        let size =
            vec2((area.width() / columns as f32).min(WIDEST_SLOT), (area.height() / board.lanes as f32).min(240.0));
        let middle = area.center().x
            + size.x / 2.0
                * (f32::from(off_board(Side::Heroes).next().is_some())
                    - f32::from(off_board(Side::Enemies).next().is_some()));
        let slot = |side, column: u32, row: f32| {
            let x = middle + (column as f32 - 0.5) * size.x * if side == Side::Heroes { -1.0 } else { 1.0 };
            Rect::from_center_size(pos2(x, area.center().y + row * size.y), size)
        };
        let row_of = |place: usize, count: usize| place as f32 - (count as f32 - 1.0) / 2.0;
        let square = |side, lane: u32, cell| slot(side, cell, row_of(lane as usize - 1, board.lanes as usize));
        let mut input = None;
        for (side, tint) in [(Side::Heroes, palette().target), (Side::Enemies, palette().error)] {
            for (lane, cell) in (1..=board.lanes).flat_map(|lane| (1..=board.cells).map(move |cell| (lane, cell))) {
                let rect = square(side, lane, cell).shrink(3.0);
                ui.painter().rect(
                    rect,
                    8,
                    tint.fill.gamma_multiply(0.25),
                    Stroke::new(1.0, tint.fill),
                    egui::StrokeKind::Inside,
                );
                let is_meant = |option: &OptionView| {
                    option.side == Some(side) && option.cell.is_some_and(|at| (at.lane, at.cell) == (lane, cell))
                };
                if let Some(pick) = answer(view, is_meant) {
                    let response = finish(
                        ui,
                        ui.interact(rect, Id::unique(("cell", lane, cell)), Sense::click()),
                        Role::Button,
                        &format!("Cell {cell}"),
                    );
                    let color = palette().accent.gamma_multiply(if response.hovered() { 1.0 } else { 0.5 });
                    ui.painter().rect_stroke(rect, 8, Stroke::new(2.0, color), egui::StrokeKind::Inside);
                    input = input.or(response.clicked().then_some(pick));
                }
                let label = if board.lanes > 1 && board.cells > 1 {
                    format!("{lane}·{cell}")
                } else {
                    lane.max(cell).to_string()
                };
                ui.painter().text(
                    rect.min + vec2(7.0, 5.0),
                    Align2::LEFT_TOP,
                    label,
                    theme::regular(11.0),
                    palette().faint,
                );
            }
            let beside = off_board(side)
                .enumerate()
                .map(|(place, each)| (each, slot(side, board.cells + 1, row_of(place, off_board(side).count()))));
            let placed = shown
                .iter()
                .filter(|each| each.side == side)
                .filter_map(|each| each.cell.map(|at| (each, square(side, at.lane, at.cell))));
            for (each, rect) in beside.chain(placed) {
                let radius = (size.x * 0.36).min((size.y - 116.0) / 2.0).max(12.0);
                input = input.or(self.fighter(ui, each, rect.center() - vec2(0.0, 22.0), radius, size.x, view));
            }
        }
        input
    }

    fn fighter(
        &mut self,
        ui: &Ui,
        view: &FighterView,
        center: Pos2,
        radius: f32,
        slot: f32,
        run: &View,
    ) -> Option<Input> {
        let colors = palette();
        let id = Id::unique((self.id, &run.encounter, run.floor, view.id));
        let center = pos2(ui.ctx().animate_value_with_time(id.with("x"), center.x, self.slide_seconds(0.2)), center.y);
        let body =
            Rect::from_min_max(center - vec2(slot / 2.0 - 4.0, radius), center + vec2(slot / 2.0 - 4.0, radius + 46.0));
        let is_meant = |option: &OptionView| {
            option.thing == Some(view.id)
                || option.side == Some(view.side) && view.cell.is_some() && option.cell == view.cell
        };
        let answer = answer(run, is_meant);
        let input = self.aiming.as_ref().and_then(|aiming| aiming.input_for(Some(view.id))).or(answer);
        let health = format!("{} / {}", view.health, view.max_health);
        let sense = if input.is_some() || view.cards.is_some() { Sense::click() } else { Sense::hover() };
        let response =
            finish(ui, ui.interact(body, id, sense), Role::Button, &format!("{}, {health} health", view.name));
        crate::focus::mark_entry(ui, body, &view.entry);
        if response.contains_pointer() {
            self.hovered = Some(view.id);
        }

        let mut painter = ui.painter().clone();
        let stance = self.impacts.stance(view.id, center);
        let fallen_opacity = if view.cards.is_some() { 0.3 } else { 0.0 };
        painter.multiply_opacity(if view.fallen { stance.falling.max(fallen_opacity) } else { 1.0 });
        if input.is_some() {
            let strength =
                if response.contains_pointer() || matches!(answer, Some(Input::Unpick { .. })) { 1.0 } else { 0.4 };
            painter.circle_stroke(center, radius, Stroke::new(2.0, colors.accent.gamma_multiply(strength)));
        }
        fighter::portrait(&painter, center + stance.offset, radius, &view.look, view.side == Side::Heroes);
        if stance.flash > 0.0 {
            let light = colors.bright.gamma_multiply(0.8 * stance.flash);
            paint::glow(&painter, center + stance.offset, vec2(radius, radius) * 1.2, light);
        }
        let name = paint::line(&painter, &view.name, theme::regular(14.0), colors.text, slot - 6.0);
        paint::place(&painter, center + vec2(0.0, radius + 11.0), Align2::CENTER_CENTER, name);

        let bar = Rect::from_center_size(center + vec2(0.0, radius + 34.0), vec2((slot - 24.0).min(130.0), 15.0));
        let share = view.health as f32 / view.max_health.max(1) as f32;
        fighter::health_bar(
            &painter,
            bar,
            share,
            ui.ctx().animate_value_with_time(id.with("health"), share, 0.6),
            &health,
        );
        let pools = view.resources.iter().filter(|each| {
            each.amount > 0 && (view.cards.is_none() || each.role == roguewright_engine::view::ResourceRole::Pool)
        });
        for (index, pool) in pools.enumerate() {
            let color = theme::color_or(&pool.look.color, colors.target.ink);
            let at = center + vec2(-(radius * 0.8).max(50.0), radius * 0.72 - 30.0 * index as f32);
            let plate = painter.add(egui::Shape::Noop);
            let rect = fighter::figures(
                &painter,
                at,
                &[(paint::known_icon(&pool.look.icon, "shield"), color, pool.amount.to_string())],
            )
            .expand2(vec2(3.0, 0.0));
            painter.set(plate, egui::Shape::rect_filled(rect, 13, theme::Tint::of(color).fill));
            let label = format!("{} {}", pool.amount, pool.name);
            finish(ui, ui.interact(rect, id.with(index), Sense::hover()), Role::Label, &label).on_hover_text(label);
        }
        if let Some(intent) = &view.intent {
            let opponents = || run.fighters.iter().filter(|other| other.side != view.side && !other.fallen);
            let is_attack = intent.parts.iter().any(|part| part.kind == IntentKind::Attack);
            let victim = if is_attack && opponents().count() > 1 {
                opponents().find(|other| Some(other.id) == intent.target)
            } else {
                None
            };
            let place = center - vec2(0.0, radius + 16.0);
            fighter::intent(ui, place, intent, victim.map(|victim| &*victim.name), id.with("intent"));
        }
        if !view.fallen {
            let area = Rect::from_min_size(pos2(center.x - slot / 2.0, bar.bottom() + 8.0), vec2(slot, 0.0));
            for (badge, rect) in view.badges.iter().zip(fighter::badges(ui, area, &view.badges, id.with("badges"))) {
                self.impacts.pulse(ui, view.id, &badge.entry, rect);
            }
        }

        let has_story = !(view.text.is_empty() && view.look.flavor.is_empty()) && self.aiming.is_none();
        let response = if has_story {
            response.on_hover_ui(|ui| fighter::tooltip(ui, &view.name, &view.text, &view.look.flavor))
        } else {
            response
        };
        if response.clicked() && input.is_none() {
            self.hero = Some(view.id);
        }
        if response.clicked() { input } else { None }
    }
}

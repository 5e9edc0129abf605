//! What is always in sight in a room: hearts, the weapon, belongings, the minimap and a boss's health.

use egui::{
    Align, Align2, Color32, Id, Layout, Painter, Rect, Role, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, pos2, vec2,
};
use roguewright_engine::view::{ArenaView, BodyView, Keys, ResourceView, TICKS_PER_SECOND, View};
use roguewright_ui::controls::{finish, muted, strong};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use crate::room::Projection;
use crate::run_screen::hud::figure;
use crate::sprite::Sprite;
use crate::{dungeon, fighter};

pub const HEIGHT: f32 = 80.0;
/// More health than this many hearts is a bar.
const MOST_HEARTS: i64 = 12;
const HEART: f32 = 27.0;
const MINIMAP: Vec2 = vec2(150.0, HEIGHT - 8.0);

pub fn show(ui: &mut Ui, strip: Rect, floor: Rect, arena: &ArenaView, view: &View, keys: &Keys) {
    let Some(hero) = arena.bodies.first() else { return };
    let colors = palette();
    ui.painter().rect_filled(strip, 0, colors.sunken);
    let mut area = strip.shrink2(vec2(12.0, 4.0));
    if arena.dungeon.chambers.len() > 1 {
        minimap(ui, Align2::RIGHT_CENTER.anchor_size(area.right_center(), MINIMAP), arena);
        area.max.x -= MINIMAP.x + 12.0;
    }
    if let Some(wielded) = arena.weapons.first() {
        let slot = Align2::LEFT_CENTER.anchor_size(area.left_center(), Vec2::splat(58.0));
        let edge = Stroke::new(2.0, if arena.reloading == 0 { colors.accent } else { colors.strong_line });
        ui.painter().rect(slot, 9, colors.raised, edge, StrokeKind::Inside);
        Sprite::of(wielded).paint(ui.painter(), slot.shrink(5.0));
        if arena.weapons.len() > 1 {
            ui.painter().text(
                slot.max - vec2(5.0, 3.0),
                Align2::RIGHT_BOTTOM,
                keys.switch,
                theme::bold(11.0),
                colors.muted,
            );
        }
        finish(
            ui,
            ui.interact(slot, Id::unique("weapon"), Sense::hover()),
            Role::Label,
            &format!("Wielding {}", wielded.name),
        )
        .on_hover_text(&wielded.name);
        area.min.x += 70.0;
    }
    let (upper, lower) = area.split_top_bottom_at_fraction(0.5);
    let mut line = ui.new_child(UiBuilder::new().max_rect(upper).layout(Layout::left_to_right(Align::Center)));
    health(&mut line, hero, arena.heart.into());
    let own = view.fighters.iter().find(|fighter| fighter.id == hero.id);
    let ctx = line.ctx().clone();
    for resource in own.iter().flat_map(|own| &own.resources).filter(|resource| is_in_use(&ctx, resource)) {
        figure(
            &mut line,
            paint::known_icon(&resource.look.icon, "coins"),
            theme::color_or(&resource.look.color, colors.accent),
            &resource.amount.to_string(),
            &resource.name,
        );
    }
    line.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if let Some(score) = view.score {
            let points = ui.label(egui::RichText::new(score.to_string()).font(theme::bold(24.0)).color(colors.accent));
            finish(ui, points, Role::Label, &format!("Score {score}"));
            ui.label(muted("Score"));
            ui.add_space(12.0);
        }
        ui.add(egui::Label::new(strong(&arena.room.name)).truncate())
    });

    let mut line = ui.new_child(UiBuilder::new().max_rect(lower).layout(Layout::left_to_right(Align::Center)));
    line.spacing_mut().item_spacing.x = 4.0;
    let held = own.iter().flat_map(|own| own.items.iter().map(|item| &item.face).chain(&own.relics).chain(&own.badges));
    for (index, badge) in held.take((lower.width() / 68.0) as usize).enumerate() {
        let (rect, _) = line.allocate_exact_size(Vec2::splat(30.0), Sense::hover());
        // What is timed counts its seconds down.
        let left = arena
            .timers
            .iter()
            .find(|timer| timer.appearance.entry == badge.entry)
            .map(|timer| i64::from(timer.ticks_left.div_ceil(TICKS_PER_SECOND)).into());
        let mut badge = badge.clone();
        badge.amount = left.or(badge.amount);
        fighter::token(&line, rect, &badge, Id::unique(("held", index)), Sense::hover());
    }
    line.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 12.0;
        let clock = |ticks: u32| format!("{}:{:02}", ticks / TICKS_PER_SECOND / 60, ticks / TICKS_PER_SECOND % 60);
        match arena.ticks_left {
            Some(left) => drop(ui.label(strong(format!("Survive for {}", clock(left))).color(colors.keyword))),
            None if view.score.is_some() && arena.dungeon.chambers.len() == 1 => {
                drop(ui.label(muted(clock(arena.tick))))
            }
            None => {}
        }
        if view.best_score > 0 {
            ui.label(muted(format!("Best {}", view.best_score)));
        }
        for (badge, amount) in view.badges.iter().rev().filter_map(|badge| Some((badge, badge.amount?))) {
            ui.label(muted(format!("{} {}", badge.name, amount.floor())));
        }
    });

    for (place, boss) in arena.bodies.iter().filter(|body| body.is_boss).take(3).enumerate() {
        let bar = Rect::from_center_size(
            pos2(floor.center().x, floor.top() + 22.0 + 24.0 * place as f32),
            vec2(floor.width() * 0.5, 18.0),
        );
        let share = boss.health as f32 / boss.max_health.max(1) as f32;
        let label = format!("{}  {} / {}", boss.appearance.name, boss.health, boss.max_health);
        ui.painter().rect_filled(bar.expand(2.0), 11, colors.hole);
        fighter::health_bar(
            ui.painter(),
            bar,
            share,
            ui.ctx().animate_value_with_time(Id::unique(("boss", boss.id)), share, 0.5),
            &label,
        );
        finish(ui, ui.interact(bar, Id::unique(("boss bar", place)), Sense::hover()), Role::Label, &label);
    }
}

fn health(ui: &mut Ui, hero: &BodyView, per_heart: i64) {
    let hearts =
        hero.max_health.saturating_add(per_heart - 1).checked_div(per_heart).filter(|hearts| *hearts <= MOST_HEARTS);
    let (rect, response) = ui.allocate_exact_size(
        hearts.map_or(vec2(200.0, 18.0), |hearts| vec2(HEART * hearts as f32, HEART)),
        Sense::hover(),
    );
    let share = hero.health as f32 / hero.max_health.max(1) as f32;
    let label = format!("{}/{}", hero.health, hero.max_health);
    for index in 0..hearts.unwrap_or_default() {
        let place = Rect::from_min_size(rect.min + Vec2::X * HEART * index as f32, Vec2::splat(HEART)).shrink(1.5);
        let filled = ((hero.health - index * per_heart) as f32 / per_heart as f32).clamp(0.0, 1.0);
        heart(ui.painter(), place, palette().strong_line);
        heart(&ui.painter_at(place.with_max_x(egui::lerp(place.x_range(), filled))), place, palette().health.ink);
    }
    if hearts.is_none() {
        fighter::health_bar(ui.painter(), rect, share, share, &label);
    }
    finish(ui, response, Role::Label, &format!("{label} health"));
    ui.add_space(8.0);
}

/// Paints a heart from two discs and a point.
fn heart(painter: &Painter, rect: Rect, color: Color32) {
    let at = |x, y| rect.lerp_inside(vec2(x, y));
    painter.extend([0.28, 0.72].map(|x| egui::Shape::circle_filled(at(x, 0.34), rect.width() * 0.27, color)));
    painter.add(egui::Shape::convex_polygon(
        vec![at(0.5, 0.3), at(0.92, 0.52), at(0.5, 0.96), at(0.08, 0.52)],
        color,
        Stroke::NONE,
    ));
}

/// Shows the dungeon, centred on the chamber that the heroes are in.
fn minimap(ui: &Ui, rect: Rect, arena: &ArenaView) {
    let painter = ui.painter_at(rect);
    let dungeon = &arena.dungeon;
    let here = dungeon.chambers.get(dungeon.here).map(|chamber| chamber.at).unwrap_or_default();
    let view = Projection::centered(rect, here, 16.0);
    painter.rect_filled(rect, 6, palette().hole);
    dungeon::paint(&painter, view, dungeon, Some(dungeon.here));
    finish(
        ui,
        ui.interact(rect, Id::unique("minimap"), Sense::hover()),
        Role::Image,
        &format!("A map of {} rooms", dungeon.chambers.len()),
    );
}

/// Whether to show a resource. One that refills may be meant for battles alone, so it waits until some is spent.
fn is_in_use(ctx: &egui::Context, resource: &ResourceView) -> bool {
    if resource.lasting {
        return true;
    }
    let Some(full) = resource.max else { return resource.amount > 0 };
    ctx.data_mut(|data| {
        let was_spent = data.get_temp_mut_or(Id::unique(("spent in a room", &resource.entry)), false);
        *was_spent |= resource.amount != full;
        *was_spent
    })
}

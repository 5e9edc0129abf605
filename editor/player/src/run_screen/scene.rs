//! Events, rewards and shops.

use egui::{
    Align, Align2, Layout, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, pos2, vec2,
};
use roguewright_engine::view::{AbilityView, Goods, OfferView, SceneKind, SceneView, View};
use roguewright_engine::{EntityId, Input};
use roguewright_ui::controls::question::{Answer, Question};
use roguewright_ui::controls::{Button, finish, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::{RunScreen, workbench};
use crate::fighter;
use crate::shelf::{self, ShelfItem};
use crate::sprite::Sprite;

const STORY_WIDTH: f32 = 600.0;

impl RunScreen {
    pub(super) fn scene(&mut self, ui: &mut Ui, rect: Rect, view: &View, scene: &SceneView) -> Option<Input> {
        let waiting = scene.offers.iter().filter(|offer| !offer.is_gone && scene.kind == SceneKind::Reward);
        let shown = self.shown_hero(view)?.id;
        // In a party, the screen turns to whoever the page is for, or still has something to take.
        let due = if waiting.clone().any(|offer| offer.hero == shown) {
            None
        } else {
            waiting.clone().next().map(|offer| offer.hero)
        };
        self.hero = scene.hero.or(due).or(Some(shown));
        let hero = self.shown_hero(view)?;
        crate::focus::mark_entry(ui, rect, &scene.entry);
        let (body, foot) = rect.shrink2(vec2(10.0, 0.0)).split_top_bottom_at_y(rect.bottom() - 52.0);
        let mut column = ui.new_child(UiBuilder::new().max_rect(body).layout(Layout::top_down(Align::Center)));
        let heroes = || view.fighters.iter().filter(|fighter| fighter.cards.is_some() && !fighter.fallen);
        let mut input = centered(&mut column, (&scene.entry, &scene.story), |ui| {
            heading(ui, scene);
            if heroes().count() > 1 {
                let whose = if scene.kind == SceneKind::Event { "chooses" } else { "is being served" };
                ui.colored_label(palette().accent, format!("{} {whose}.", hero.name));
            }
            let offers: Vec<_> = scene.offers.iter().filter(|offer| offer.hero == hero.id).collect();
            let taken = self::offers(ui, &offers);
            let crafted = scene.bench.as_ref().and_then(|view| workbench::show(ui, view));
            taken.or(crafted).or(options(ui, scene, hero.id))
        });
        let mut foot =
            ui.new_child(UiBuilder::new().max_rect(foot.shrink(10.0)).layout(Layout::right_to_left(Align::Center)));
        let label = if scene.kind == SceneKind::Reward { "Leave the rest" } else { "Leave" };
        let leaves = scene.can_leave && foot.add(Button::new("arrow-right", label).primary()).clicked();
        if leaves || self.is_leaving {
            input = input.or(self.leave(ui, view, scene, hero.id));
        }
        for other in heroes().filter(|other| other.id != hero.id && scene.hero.is_none()) {
            if foot
                .add(Button::new(paint::known_icon(&other.look.icon, "user"), &format!("Turn to {}", other.name)))
                .clicked()
            {
                self.hero = Some(other.id);
            }
        }
        input
    }

    /// Leaves the scene, once the player has agreed to whatever that costs them.
    fn leave(&mut self, ui: &Ui, view: &View, scene: &SceneView, shown: EntityId) -> Option<Input> {
        let forgone = forgone(view, scene, shown);
        if forgone.is_empty() {
            return Some(Input::Continue);
        }
        // The question is not answered by the press that has brought it up.
        if !std::mem::replace(&mut self.is_leaving, true) {
            return None;
        }
        let text = format!("You can still take, for nothing:\n\n{}", forgone.join("\n"));
        let question = Question { title: "Leave this behind?", text: &text, stay: "Go back", go_ahead: "Leave it" };
        let answer = question.ask(ui.ctx())?;
        self.is_leaving = false;
        (answer == Answer::GoAhead).then_some(Input::Continue)
    }
}

/// A line for each free offer that could be taken, or each choice among such offers. Passing up a card keeps a deck
/// thin and is an ordinary move, so a card counts only if it is for a hero whose offers are not on show.
fn forgone(view: &View, scene: &SceneView, shown: EntityId) -> Vec<String> {
    let is_gift = |offer: &&OfferView| {
        let is_free = offer.price.as_ref().is_none_or(|price| price.label == "0");
        let is_card_on_show = offer.hero == shown && matches!(&offer.goods, Goods::Card(face) if !face.is_part);
        is_free && !offer.is_gone && offer.why_not.is_none() && !is_card_on_show
    };
    let name = |offer: &&OfferView| match &offer.goods {
        Goods::Resource(badge) => format!("{} {}", badge.amount.unwrap_or_default(), badge.name),
        goods => goods.name().to_owned(),
    };
    let gifts: Vec<_> = scene.offers.iter().filter(is_gift).collect();
    let line = |group: &[&OfferView]| {
        let other = view.fighters.iter().find(|hero| hero.id == group[0].hero && hero.id != shown);
        let whose = other.map(|hero| format!(", for {}", hero.name)).unwrap_or_default();
        format!("•  {}{whose}", group.iter().map(name).collect::<Vec<_>>().join(" or "))
    };
    gifts.chunk_by(|a, b| (a.hero, a.group) == (b.hero, b.group)).map(line).collect()
}

/// Scrolls what is too tall, and puts anything else a little above the middle.
fn centered<T>(ui: &mut Ui, salt: impl std::hash::Hash + std::fmt::Debug, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let id = ui.scope_id().with(&salt);
    let room = ui.available_height();
    let height = ui.data(|data| data.get_temp::<f32>(id)).unwrap_or(room);
    // A bar that shows only under the pointer would hide that there is more.
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    let shown = ScrollArea::vertical().id_salt(&salt).auto_shrink(false).show(ui, |ui| {
        ui.add_space(((room - height) * 0.4).max(0.0));
        ui.scope(contents)
    });
    if (shown.inner.response.rect.height() - height).abs() > 1.0 {
        ui.data_mut(|data| data.insert_temp(id, shown.inner.response.rect.height()));
        ui.ctx().request_discard("the scene's height has changed");
    }
    shown.inner.inner
}

fn heading(ui: &mut Ui, scene: &SceneView) {
    let colors = palette();
    let is_event = scene.kind == SceneKind::Event;
    if matches!(scene.kind, SceneKind::Event | SceneKind::Reward) {
        let radius = if is_event { 62.0 } else { 36.0 };
        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(2.0 * radius), Sense::hover());

        let sprite = Sprite::new(&scene.look, if is_event { "scroll-text" } else { "gift" }, colors.bright);
        let light = theme::color_or(&scene.look.color, colors.focus).gamma_multiply(if sprite.is_game_icon() {
            0.4
        } else {
            1.0
        });
        paint::glow(ui.painter(), rect.center(), rect.size() / 2.0, light);
        fighter::emblem(ui.painter(), rect.center(), radius, sprite, colors.bright);
    }
    ui.label(RichText::new(&scene.name).font(theme::bold(24.0)).color(colors.bright));
    if !scene.story.is_empty() {
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width().min(STORY_WIDTH));
            ui.label(if is_event {
                RichText::new(&scene.story).size(15.5).line_height(Some(23.0))
            } else {
                muted(&scene.story).italics()
            });
        });
    }
    ui.add_space(if is_event { 12.0 } else { 2.0 });
}

/// Offers that stand alone share a shelf, and each choice has its own.
fn offers(ui: &mut Ui, offers: &[&OfferView]) -> Option<Input> {
    let (choices, singles): (Vec<_>, Vec<_>) =
        offers.chunk_by(|a, b| a.group == b.group).partition(|group| group.len() > 1);
    let mut input = None;
    for (index, shelf) in [&singles.concat()[..]].into_iter().chain(choices).enumerate() {
        if index > 0 && shelf.iter().all(|offer| offer.is_gone) {
            continue;
        }
        if index > 0 {
            ui.label(muted("Choose one"));
        }
        let items = shelf.iter().filter_map(|offer| {
            let why_not = offer.why_not.as_deref();
            Some((
                offer.input,
                ShelfItem {
                    price: offer.price.as_ref(),
                    why_not,
                    is_gone: offer.is_gone,
                    ..ShelfItem::of(&offer.goods)?
                },
            ))
        });
        let (inputs, items): (Vec<_>, Vec<_>) = items.unzip();
        input = input.or(shelf::show(ui, &items).map(|index| inputs[index]));
    }
    input
}

/// A page's options one under the other, or a shop's services side by side.
fn options(ui: &mut Ui, scene: &SceneView, hero: EntityId) -> Option<Input> {
    let mut input = None;
    let columns = if scene.kind == SceneKind::Shop { ((ui.available_width() / 340.0) as usize).max(1) } else { 1 };
    let width =
        (ui.available_width() / columns as f32).min(if scene.kind == SceneKind::Shop { 400.0 } else { STORY_WIDTH });
    for line in scene.options.chunks(columns) {
        let texts: Vec<_> = line.iter().map(|option| option_text(ui, option, hero, width - 36.0)).collect();
        let height =
            texts.iter().map(|text| if text.is_empty() { 0.0 } else { text.size().y + 3.0 }).fold(0.0, f32::max) + 40.0;
        let id = ui.next_auto_id();
        shelf::grid(ui, vec2(width, height), line.len(), |ui, index, cell| {
            input = input.or(option(
                ui,
                cell.shrink2(vec2(4.0, 0.0)),
                &line[index],
                hero,
                texts[index].clone(),
                id.with(index),
            ));
        });
    }
    input
}

fn option_text(ui: &Ui, option: &AbilityView, hero: EntityId, width: f32) -> std::sync::Arc<egui::Galley> {
    let way = option.ways.iter().find(|way| way.target == Some(hero));
    let mut job = paint::rules_text(way.map_or(&option.text, |way| &way.text), 13.0);
    let anothers = (way.is_none() && !option.ways.is_empty()).then_some("Only another hero can choose this.");
    if let Some(reason) = option.why_not.as_deref().or(anothers) {
        let gap = if job.is_empty() { "" } else { " " };
        job.append(
            &format!("{gap}{reason}"),
            0.0,
            egui::TextFormat::simple(theme::regular(13.0), palette().warning.ink),
        );
    }
    job.wrap.max_width = width;
    ui.painter().layout_job(job)
}

fn option(
    ui: &Ui,
    rect: Rect,
    option: &AbilityView,
    hero: EntityId,
    text: std::sync::Arc<egui::Galley>,
    id: egui::Id,
) -> Option<Input> {
    let colors = palette();
    let input = option.ways.iter().find(|way| way.target == Some(hero)).map(|way| way.input);
    let sense = if input.is_some() { Sense::click() } else { Sense::hover() };
    let response = finish(ui, ui.interact(rect, id, sense), Role::Button, &format!("{}: {}", option.name, text.text()));
    let mut painter = ui.painter().clone();
    let is_lit = input.is_some() && response.hovered();
    painter.multiply_opacity(if input.is_some() { 1.0 } else { 0.6 });
    painter.rect(
        rect,
        9,
        colors.raised,
        Stroke::new(1.0, if is_lit { colors.accent } else { colors.strong_line }),
        StrokeKind::Inside,
    );
    let mut right = pos2(rect.right() - 14.0, rect.top() + 20.0);
    for cost in &option.costs {
        right.x = shelf::price_tag(ui, right, Align2::RIGHT_CENTER, cost, input.is_none()).left() - 10.0;
    }
    let name = paint::line(&painter, &option.name, theme::bold(14.5), colors.text, right.x - rect.left() - 14.0);
    paint::place(&painter, rect.min + vec2(14.0, 20.0), Align2::LEFT_CENTER, name);
    painter.galley(rect.min + vec2(14.0, 32.0), text, colors.text);
    if response.clicked() { input } else { None }
}

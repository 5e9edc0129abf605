//! A shelf of things to pick from: cards as cards, and parts, relics, items and resources as tiles.
//!
//! A shelf reports which item was clicked. It does not know whether it is in a shop, a reward or a prompt.

use egui::{Align2, Color32, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use roguewright_engine::Number;
use roguewright_engine::view::{Badge, CardFace, CostView, Goods, Look, Text};
use roguewright_ui::controls::{caption, finish, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, Tint, palette};

use crate::card::{self, CardStyle};

const MARGIN: f32 = 9.0;
const TILE: Vec2 = vec2(212.0, 84.0);
const PRICE_HEIGHT: f32 = 24.0;
/// The smallest scale to which cards shrink to stay on one line.
const LEAST_SCALE: f32 = 0.84;

#[derive(Clone, Copy)]
pub enum Face<'a> {
    Card(&'a CardFace),
    Tile(Tile<'a>),
}

#[derive(Clone, Copy)]
pub struct Tile<'a> {
    entry: &'a str,
    name: &'a str,
    amount: Option<Number>,
    look: &'a Look,
    text: &'a Text,
    /// The icon to show if the look gives none.
    icon: &'static str,
    /// The kind of thing, as in “Relic”, which is written under the icon.
    note: &'static str,
}

impl<'a> Tile<'a> {
    fn of(badge: &'a Badge, icon: &'static str, note: &'static str) -> Self {
        Self {
            entry: &badge.entry,
            name: &badge.name,
            amount: badge.amount,
            look: &badge.look,
            text: &badge.text,
            icon,
            note,
        }
    }

    fn title(&self) -> String {
        self.amount.map_or_else(|| self.name.into(), |amount| format!("{amount} {}", self.name))
    }
}

/// One thing on a shelf.
#[derive(Clone, Copy)]
pub struct ShelfItem<'a> {
    pub face: Face<'a>,
    pub price: Option<&'a CostView>,
    pub why_not: Option<&'a str>,
    /// The item has been taken, and its place stays empty.
    pub is_gone: bool,
    /// The item's place among the player's picks, from 0.
    pub picked: Option<usize>,
    pub upgraded: Option<&'a CardFace>,
}

impl<'a> ShelfItem<'a> {
    pub fn card(face: &'a CardFace) -> Self {
        Self { face: Face::Card(face), price: None, why_not: None, is_gone: false, picked: None, upgraded: None }
    }

    pub fn of(goods: &'a Goods) -> Option<Self> {
        let face = match goods {
            Goods::Card(CardFace { is_part: true, entry, name, look, text, .. }) => {
                Face::Tile(Tile { entry, name, amount: None, look, text, icon: "cog", note: "Part" })
            }
            Goods::Card(face) => Face::Card(face),
            Goods::Relic(badge) => Face::Tile(Tile::of(badge, "gem", "Relic")),
            Goods::Item(badge) => Face::Tile(Tile::of(badge, "flask-conical", "Item")),
            Goods::Resource(badge) => Face::Tile(Tile::of(badge, "coins", "")),
            _ => return None,
        };
        Some(Self { face, price: None, why_not: None, is_gone: false, picked: None, upgraded: None })
    }
}

/// Allocates centred lines of equal cells, and calls `draw` for each that is in sight.
pub fn grid(ui: &mut Ui, cell: Vec2, count: usize, mut draw: impl FnMut(&mut Ui, usize, Rect)) {
    let most = (((ui.available_width() + 1.0) / cell.x) as usize).max(1);
    let columns = count.div_ceil(count.div_ceil(most).max(1)).max(1);
    for first in (0..count).step_by(columns) {
        let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), cell.y), Sense::hover());
        let shown = columns.min(count - first);
        if !line.intersects(ui.clip_rect()) {
            continue;
        }
        for column in 0..shown {
            let left = line.center().x + cell.x * (column as f32 - shown as f32 / 2.0);
            draw(ui, first + column, Rect::from_min_size(pos2(left, line.top()), cell));
        }
    }
}

/// The width of a shelf that has all these items on one line.
pub fn width(items: &[ShelfItem<'_>]) -> f32 {
    items.iter().map(|item| 2.0 * MARGIN + if let Face::Card(_) = item.face { card::SIZE.x } else { TILE.x }).sum()
}

/// Lays items out, cards first. Returns the index of the one that was clicked.
pub fn show(ui: &mut Ui, items: &[ShelfItem<'_>]) -> Option<usize> {
    let (cards, tiles): (Vec<_>, Vec<_>) =
        (0..items.len()).partition(|index| matches!(items[*index].face, Face::Card(_)));
    // Cards shrink a little to stay on one line, and no further if that is not enough.
    let scale = (ui.available_width() / cards.len().max(1) as f32 - 2.0 * MARGIN) / card::SIZE.x;
    let scale = if scale >= LEAST_SCALE { scale.min(1.0) } else { 1.0 };
    let mut clicked = None;
    let below = if items.iter().any(|item| item.price.is_some()) { PRICE_HEIGHT } else { 0.0 };
    for (indices, size) in [(cards, card::SIZE * scale), (tiles, TILE)] {
        let id = ui.next_auto_id();
        grid(ui, size + vec2(2.0 * MARGIN, 2.0 * MARGIN + below), indices.len(), |ui, place, cell| {
            let rect = Rect::from_min_size(cell.min + Vec2::splat(MARGIN), size);
            clicked = clicked.or(show_item(ui, rect, &items[indices[place]], id.with(place)).then_some(indices[place]));
        });
    }
    clicked
}

fn show_item(ui: &Ui, rect: Rect, item: &ShelfItem<'_>, id: egui::Id) -> bool {
    let colors = palette();
    let painter = ui.painter();
    if item.is_gone {
        empty_place(ui, rect, "check");
        return false;
    }
    let (name, flavor, entry) = match item.face {
        Face::Card(face) => (card::describe(face), &face.look.flavor, &*face.entry),
        Face::Tile(tile) => (format!("{}: {}", tile.title(), tile.text), &tile.look.flavor, tile.entry),
    };
    crate::focus::mark_entry(ui, rect, entry);
    let price = item.price.map(|price| format!(" For {} {}.", price.label, price.name)).unwrap_or_default();
    let response = finish(ui, ui.interact(rect, id, Sense::click()), Role::ListBoxOption, &(name + &price));
    let dimmed = item.why_not.is_some();
    let selected = item.picked.is_some() || response.hovered() && item.why_not.is_none();
    match item.face {
        Face::Card(face) => {
            card::paint(painter, rect, face, CardStyle { selected, dimmed, with_rarity: true, text: None })
        }
        Face::Tile(face) => tile(ui, rect, face, selected, dimmed),
    }
    if let Some(order) = item.picked {
        painter.circle_filled(rect.center_bottom(), 11.0, colors.value.ink);
        painter.text(rect.center_bottom(), Align2::CENTER_CENTER, order + 1, theme::bold(13.0), colors.on_accent);
    }
    if let Some(price) = item.price {
        price_tag(ui, rect.center_bottom() + vec2(0.0, 16.0), Align2::CENTER_CENTER, price, dimmed);
    }
    let clicked = response.clicked() && !dimmed;
    if dimmed
        || !flavor.is_empty()
        || item.upgraded.is_some()
        || matches!(item.face, Face::Tile(tile) if !tile.text.is_empty())
    {
        response.on_hover_ui(|ui| {
            if let Some(reason) = item.why_not {
                ui.colored_label(colors.warning.ink, reason);
            }
            if let Face::Tile(tile) = item.face {
                ui.label(paint::rules_text(tile.text, 13.0));
            }
            if let Some(upgraded) = item.upgraded {
                ui.set_max_width(card::SIZE.x + 16.0);
                caption(ui, "Once upgraded");
                let (rect, _) = ui.allocate_exact_size(card::SIZE + Vec2::splat(16.0), Sense::hover());
                card::paint(ui.painter(), rect.shrink(8.0), upgraded, CardStyle::default());
            } else if !flavor.is_empty() {
                ui.label(muted(flavor).italics().small());
            }
        });
    }
    clicked
}

/// The outline of something that has been taken, or has yet to be put there.
pub fn empty_place(ui: &Ui, rect: Rect, icon: &str) {
    let faint = palette().faint.gamma_multiply(0.5);
    ui.painter().rect_stroke(rect, 9, Stroke::new(1.0, faint), StrokeKind::Inside);
    paint::icon(ui.painter(), rect.center(), icon, (rect.height() * 0.5).min(24.0), faint);
}

fn tile(ui: &Ui, rect: Rect, tile: Tile<'_>, selected: bool, dimmed: bool) {
    let colors = palette();
    let mut painter = ui.painter().clone();
    let tint = Tint::of(theme::color_or(&tile.look.color, colors.reference.ink));
    painter.multiply_opacity(if dimmed { 0.5 } else { 1.0 });
    let edge = if selected { Stroke::new(2.0, colors.accent) } else { Stroke::new(1.0, colors.strong_line) };
    painter.rect(rect, 9, colors.raised, edge, StrokeKind::Inside);
    let plate = Rect::from_center_size(
        rect.left_center() + vec2(28.0, if tile.note.is_empty() { 0.0 } else { -7.0 }),
        Vec2::splat(38.0),
    );
    painter.rect_filled(plate, 9, tint.fill);
    crate::fighter::emblem(
        &painter,
        plate.center(),
        22.0,
        crate::sprite::Sprite::new(tile.look, tile.icon, tint.ink),
        tint.ink,
    );
    painter.text(
        plate.center_bottom() + vec2(0.0, 3.0),
        Align2::CENTER_TOP,
        tile.note,
        theme::regular(10.5),
        colors.muted,
    );
    let width = rect.right() - plate.right() - 16.0;
    let name = paint::line(&painter, &tile.title(), theme::bold(13.0), colors.text, width);
    let mut text = paint::rules_text(tile.text, 11.0);
    text.wrap.max_width = width;
    text.wrap.max_rows = 4;
    let text = painter.layout_job(text);
    let height = name.size().y + if tile.text.is_empty() { 0.0 } else { text.size().y };
    let name =
        paint::place(&painter, pos2(plate.right() + 9.0, rect.center().y - height / 2.0), Align2::LEFT_TOP, name);
    painter.galley(name.left_bottom(), text, colors.text);
}

/// Paints a currency's icon and an amount, which is green if a rule has lowered it.
pub fn price_tag(ui: &Ui, at: egui::Pos2, anchor: Align2, price: &CostView, is_refused: bool) -> Rect {
    let colors = palette();
    let painter = ui.painter();
    let ink: Color32 = match price.changed_by.signum() {
        _ if is_refused => colors.error.ink,
        -1 => colors.value.ink,
        _ => colors.text,
    };
    let label = painter.layout_no_wrap(price.label.clone(), theme::bold(14.0), ink);
    let rect = anchor.anchor_size(at, vec2(label.size().x + 21.0, 20.0));
    let color = theme::color_or(&price.look.color, colors.accent);
    paint::icon(
        painter,
        rect.left_center() + vec2(8.0, 0.0),
        paint::known_icon(&price.look.icon, "coins"),
        16.0,
        color,
    );
    paint::place(painter, rect.right_center(), Align2::RIGHT_CENTER, label);
    rect
}

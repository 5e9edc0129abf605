//! Where the items of a list go.

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use roguewright_engine::internal::skin::{Arrangement, ListLayer};

use super::Renderer;
use super::placing::{Dressed, share_before};
use crate::skin::Layout;
use crate::subject::Scope;

/// A fan shows at least this much of each card, in units, so that a finger can hit it. With less, it takes another
/// line.
const LEAST_SHOWN: f32 = 50.0;
const MOST_FAN_LINES: usize = 3;
/// A fan's cards shrink before they overlap by more than this share.
const MOST_OVERLAP: f32 = 0.42;
/// The angle from the first card of a fan to the last is at most this many times its bend.
const MOST_BENDS: f32 = 5.5;
/// The items of a map stand at most this many times their size apart.
const WIDEST_STRIDE: f32 = 2.0;

/// Where one item is drawn, counted from the corner of its list.
#[derive(Clone, Copy)]
pub struct Seat {
    /// In the units of its own layout.
    pub size: Vec2,
    pub center: Pos2,
    pub scale: f32,
    pub angle: f32,
}

pub struct Arranged<'a> {
    /// In the order of the items. One that no layout draws has none.
    pub seats: Vec<(Option<&'a Layout>, Seat)>,
    pub extent: Vec2,
}

/// The room that a list has, and what it says of its items.
#[derive(Clone, Copy)]
struct Rules {
    room: Vec2,
    gap: f32,
    largest: f32,
    least: f32,
    /// The share of spare room that lies before the items.
    align: f32,
}

impl Renderer<'_> {
    pub(super) fn arrange<'a>(
        &mut self,
        list: &ListLayer,
        dressed: &Dressed<'_>,
        room: Vec2,
        scope: Scope<'a>,
    ) -> Arranged<'a> {
        let (items, arrangement) = (scope.subject.items(list.of), dressed.arrange.unwrap_or(list.arrange));
        let zoom = if arrangement == Arrangement::Grid { scope.subject.zoom } else { 1.0 };
        let size = dressed.size.unwrap_or(list.size);
        let [largest, least] = [size, list.least.min(size)].map(|percent| percent as f32 / 100.0 * zoom);
        let rules = Rules { room, gap: list.gap as f32, largest, least, align: share_before(list.align) };
        let (mut layouts, mut seats) = (Vec::with_capacity(items.len()), Vec::with_capacity(items.len()));
        for (index, item) in items.iter().enumerate() {
            let scope = scope.item(item, index);
            let layout = scope.layout(list.layout.as_deref()).filter(|_| self.works());
            let mut size = layout.map_or(Vec2::ZERO, |layout| self.layout_size(layout, room / largest, scope));
            // What has no width of its own takes all that there is.
            if size.x == 0.0 && matches!(arrangement, Arrangement::Column | Arrangement::Grid) {
                size.x = room.x / largest;
            }
            layouts.push(layout);
            seats.push(Seat { size, center: Pos2::ZERO, scale: largest, angle: 0.0 });
        }
        let extent = match arrangement {
            Arrangement::Row => rules.row(&mut seats),
            Arrangement::Column => rules.column(&mut seats),
            Arrangement::Grid => rules.grid(&mut seats),
            Arrangement::Fan => rules.fan(&mut seats, (list.bend as f32).to_radians()),
            Arrangement::Map | Arrangement::MapUp => {
                let turn = |spot: Pos2| if arrangement == Arrangement::Map { spot } else { pos2(spot.y, -spot.x) };
                let spots: Vec<_> = items.iter().map(|item| turn(item.spot)).collect();
                let span = scope.subject.span.map(|span| Rect::from_two_pos(turn(span.min), turn(span.max)));
                rules.map(&mut seats, &spots, span)
            }
        };
        Arranged { seats: layouts.into_iter().zip(seats).collect(), extent }
    }
}

fn largest_of(seats: &[Seat]) -> Vec2 {
    seats.iter().fold(Vec2::ZERO, |most, seat| most.max(seat.size))
}

impl Rules {
    fn fit(self, scale: f32) -> f32 {
        scale.max(self.least).min(self.largest)
    }

    /// Puts items side by side, standing on one line.
    fn line(self, seats: &mut [Seat], scale: f32, gap: f32, bottom: f32) -> f32 {
        let width = seats.iter().map(|seat| seat.size.x * scale + gap).sum::<f32>() - gap;
        let mut left = (self.room.x - width).max(0.0) * self.align;
        for seat in seats {
            let size = seat.size * scale;
            (seat.center, seat.scale) = (pos2(left + size.x / 2.0, bottom - size.y / 2.0), scale);
            left += size.x + gap;
        }
        width
    }

    fn row(self, seats: &mut [Seat]) -> Vec2 {
        let (widths, joints) =
            (seats.iter().map(|seat| seat.size.x).sum::<f32>(), seats.len().saturating_sub(1) as f32);
        let height = largest_of(seats).y;
        let scale = self.fit((self.room.x / (widths + joints * self.gap).max(1.0)).min(self.room.y / height.max(1.0)));
        let gap = (self.gap * scale).min((self.room.x - widths * scale) / joints.max(1.0));
        vec2(self.line(seats, scale, gap, self.room.y), height * scale)
    }

    fn column(self, seats: &mut [Seat]) -> Vec2 {
        let height = seats.iter().map(|seat| seat.size.y * self.largest + self.gap).sum::<f32>() - self.gap;
        let mut top = (self.room.y - height).max(0.0) * self.align;
        for seat in &mut *seats {
            let size = seat.size * self.largest;
            seat.center = pos2((self.room.x - size.x) * self.align, top) + size / 2.0;
            top += size.y + self.gap;
        }
        vec2(largest_of(seats).x * self.largest, height)
    }

    /// How many items each line of a grid has, and the height of them all.
    fn lines(self, seats: &[Seat], scale: f32) -> (Vec<usize>, f32) {
        let (mut counts, mut height, mut rest) = (Vec::new(), -self.gap, seats);
        while !rest.is_empty() {
            let mut width = -self.gap;
            let has_room = |seat: &&Seat| {
                width += seat.size.x * scale + self.gap;
                width <= self.room.x + 0.5
            };
            let (line, later) = rest.split_at(rest.iter().take_while(has_room).count().max(1));
            counts.push(line.len());
            height += largest_of(line).y * scale + self.gap;
            rest = later;
        }
        (counts, height)
    }

    fn grid(self, seats: &mut [Seat]) -> Vec2 {
        let widest = largest_of(seats).x.max(1.0);
        let steps = (0..=20).map(|step| egui::lerp(self.largest..=self.least, step as f32 / 20.0));
        let mut steps = steps.filter(|scale| widest * scale <= self.room.x + 0.5);
        let fitting = steps.find(|scale| self.lines(seats, *scale).1 <= self.room.y + 0.5);
        // Where they do not all fit anyway, they are as large as they can be without losing a column.
        let scale = fitting.unwrap_or_else(|| {
            let columns = ((self.room.x + self.gap) / (widest * self.least + self.gap).max(1.0)).floor().max(1.0);
            (((self.room.x + self.gap) / columns - self.gap) / widest).min(self.largest).max(0.01)
        });
        let (mut counts, height) = self.lines(seats, scale);
        // Two lines of equal items share them evenly, so that none is left alone.
        if counts.len() == 2 && seats.iter().all(|seat| seat.size == seats[0].size) {
            counts = vec![seats.len().div_ceil(2), seats.len() / 2];
        }
        let (mut top, mut width, mut rest) = ((self.room.y - height).max(0.0) * self.align, 0.0_f32, seats);
        for count in counts {
            let (line, later) = rest.split_at_mut(count);
            top += largest_of(line).y * scale;
            width = width.max(self.line(line, scale, self.gap, top));
            // The items of a grid hang from the top of their line.
            let height = largest_of(line).y;
            line.iter_mut().for_each(|seat| seat.center.y -= (height - seat.size.y) * scale);
            top += self.gap;
            rest = later;
        }
        vec2(width, height)
    }

    /// The cards hang from the top of the list, and so may reach below it.
    fn fan(self, seats: &mut [Seat], bend: f32) -> Vec2 {
        let (count, card) = (seats.len(), largest_of(seats).max(Vec2::splat(1.0)));
        let shown = |per_line: usize| (self.room.x - card.x * self.least) / (per_line.max(2) - 1) as f32;
        let lines =
            (1..MOST_FAN_LINES).find(|lines| shown(count.div_ceil(*lines)) >= LEAST_SHOWN).unwrap_or(MOST_FAN_LINES);
        let per_line = count.div_ceil(lines).max(1);
        let scale = self.fit(self.room.x / (card.x * (1.0 + (1.0 - MOST_OVERLAP) * (per_line - 1) as f32)));
        let size = card * scale;
        let line_step = (size.y * 0.42).min(self.room.y / (lines as f32 + 0.4));
        for (line, seats) in seats.chunks_mut(per_line).enumerate() {
            let joints = (seats.len() - 1) as f32;
            let bend = bend * (MOST_BENDS / joints.max(1.0)).min(1.0);
            // A turned card reaches further to the side than an upright one.
            let lean = size.y * (bend * joints / 2.0).sin();
            let stride = (size.x + self.gap * scale).min((self.room.x - size.x - lean).max(0.0) / joints.max(1.0));
            for (index, seat) in seats.iter_mut().enumerate() {
                let off = index as f32 - joints / 2.0;
                let drop = off * off * stride * bend / 2.0 + line as f32 * line_step;
                *seat = Seat {
                    center: pos2(self.room.x / 2.0 + off * stride, size.y / 2.0 + drop),
                    scale,
                    angle: off * bend,
                    ..*seat
                };
            }
        }
        vec2(self.room.x, size.y)
    }

    /// The cells of a `board` share all the room, so that two lists agree on them. An item with no size fills its cell.
    fn map(self, seats: &mut [Seat], spots: &[Pos2], board: Option<Rect>) -> Vec2 {
        let span = board.unwrap_or_else(|| Rect::from_points(spots));
        let (cells, item) = (span.size() + Vec2::splat(1.0), largest_of(seats));
        let (cell, gap) = (self.room / cells, Vec2::splat(self.gap));
        let scale = self.fit(((cell - gap.max(Vec2::ZERO)) / item.max(Vec2::splat(1.0))).min_elem());
        let least = item * scale + gap;
        let stride = if board.is_some() { cell } else { cell.min(least * WIDEST_STRIDE).max(least) };
        let extent = cells * stride;
        let origin = ((self.room - extent).max(Vec2::ZERO) + stride) / 2.0;
        for (seat, spot) in seats.iter_mut().zip(spots) {
            (seat.center, seat.scale) = ((origin + (*spot - span.min) * stride).to_pos2(), scale);
            if item.min_elem() == 0.0 {
                seat.size = (stride - gap) / scale;
            }
        }
        extent
    }
}

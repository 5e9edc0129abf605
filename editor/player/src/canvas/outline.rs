//! The outlines of figures. Each runs clockwise on the screen.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use egui::emath::Rot2;
use egui::{Pos2, Rect, Vec2, pos2, vec2};
use roguewright_engine::internal::skin::Figure;

use super::noise;

#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub figure: Figure,
    /// The radius of a rectangle's upper corners, and of its lower ones.
    pub corners: [f32; 2],
    /// How many points, rays or peaks there are.
    pub points: u32,
    pub seed: u32,
}

impl Form {
    pub fn plain(figure: Figure, corners: f32) -> Self {
        Self { figure, corners: [corners; 2], points: 0, seed: 0 }
    }

    pub fn is_convex(self) -> bool {
        !matches!(self.figure, Figure::Ribbon | Figure::Star | Figure::Rays | Figure::Hills | Figure::Spikes)
    }

    /// The outline within a rectangle. Curves are as smooth as a pixel of this many units calls for.
    pub fn outline(self, rect: Rect, pixel: f32) -> Vec<Pos2> {
        let at = |x, y| rect.lerp_inside(vec2(x, y));
        let around =
            |share: f32, reach: f32| rect.center() + Vec2::angled(share * TAU - FRAC_PI_2) * rect.size() * reach;
        let tip = (rect.height() * 0.3 / rect.width().max(1.0)).min(0.3);
        let points = self.points.max(2);
        match self.figure {
            Figure::Rectangle => rounded(rect, self.corners, pixel),
            Figure::Ellipse => {
                let count = 4 * segments(rect.size().max_elem() / 2.0, pixel);
                let ways = turning(Vec2::UP, TAU / count as f32).take(count as usize);
                ways.map(|way| rect.center() + way * rect.size() / 2.0).collect()
            }
            Figure::Pointed => {
                vec![at(tip, 0.0), at(1.0 - tip, 0.0), at(1.0, 0.5), at(1.0 - tip, 1.0), at(tip, 1.0), at(0.0, 0.5)]
            }
            Figure::Ribbon => {
                vec![at(0.0, 0.0), at(1.0, 0.0), at(1.0 - tip, 0.5), at(1.0, 1.0), at(0.0, 1.0), at(tip, 0.5)]
            }
            Figure::Shield => {
                let right = [(0.5, 0.0), (1.0, 0.16), (0.97, 0.45), (0.88, 0.67), (0.72, 0.86), (0.5, 1.0)];
                let left = right[1..5].iter().rev().map(|(x, y)| (1.0 - x, *y));
                right.into_iter().chain(left).map(|(x, y)| at(x, y)).collect()
            }
            Figure::Diamond => vec![at(0.5, 0.0), at(1.0, 0.5), at(0.5, 1.0), at(0.0, 0.5)],
            Figure::Triangle => vec![at(0.5, 0.0), at(1.0, 1.0), at(0.0, 1.0)],
            Figure::Star | Figure::Rays => {
                let reach = |corner| if corner % 2 == 0 || self.figure == Figure::Rays { 0.5 } else { 0.22 };
                (0..2 * points).map(|corner| around(corner as f32 / (2 * points) as f32, reach(corner))).collect()
            }
            Figure::Blade => {
                let along = (0..24).map(|step| step as f32 / 12.0);
                along.map(|way| at(1.0 - (1.0 - way).abs(), 0.5 - 0.5 * (way * PI).sin())).collect()
            }
            Figure::Hills => {
                let heights =
                    self.skyline().map(|(x, step, luck)| at(x, if step % 2 == 0 { 0.5 } else { 0.0 } + 0.5 * luck));
                heights.chain([at(1.0, 1.0), at(0.0, 1.0)]).collect()
            }
            Figure::Spikes => {
                let depth =
                    |step, luck: f32| if step % 2 == 0 { 0.02 + 0.16 * luck } else { 0.22 + 0.78 * luck * luck };
                let tips = self.skyline().map(|(x, step, luck)| at(1.0 - x, depth(step, luck)));
                tips.chain([at(0.0, 0.0), at(1.0, 0.0)]).collect()
            }
        }
    }

    /// For each valley and peak: how far across it is, its number, and its luck from 0 to 1.
    fn skyline(self) -> impl Iterator<Item = (f32, u32, f32)> {
        let steps = 2 * self.points.max(2);
        (0..=steps).map(move |step| {
            let stray = if step % steps == 0 { 0.0 } else { 0.8 * (noise(self.seed, 2 * step) - 0.5) };
            ((step as f32 + stray) / steps as f32, step, noise(self.seed, 2 * step + 1))
        })
    }

    /// Whether all points of the outline have the same [`root`](Self::root).
    pub fn has_one_root(self) -> bool {
        !matches!(self.figure, Figure::Hills | Figure::Spikes)
    }

    /// The point inside that a point of the outline is joined to, so that the triangles between them fill the figure.
    pub fn root(self, rect: Rect, edge: Pos2) -> Pos2 {
        match self.figure {
            Figure::Hills => pos2(edge.x, rect.bottom()),
            Figure::Spikes => pos2(edge.x, rect.top()),
            _ => rect.center(),
        }
    }
}

/// How many straight pieces a quarter of a circle takes.
fn segments(radius: f32, pixel: f32) -> u32 {
    ((radius / pixel).sqrt() * 1.3).clamp(2.0, 16.0) as u32
}

fn rounded(rect: Rect, [upper, lower]: [f32; 2], pixel: f32) -> Vec<Pos2> {
    // A little of each side stays straight, so that no two points of the outline are the same.
    let fit = ((rect.height() - 0.1) / (upper + lower).max(0.1)).min(1.0);
    let [upper, lower] = [upper, lower].map(|radius| (radius * fit).min(rect.width() / 2.0 - 0.05).max(0.0));
    let corners = [
        (rect.right_bottom(), lower, vec2(-1.0, -1.0)),
        (rect.left_bottom(), lower, vec2(1.0, -1.0)),
        (rect.left_top(), upper, vec2(1.0, 1.0)),
        (rect.right_top(), upper, vec2(-1.0, 1.0)),
    ];
    let counts = corners.map(|(_, radius, _)| if radius < pixel { 0 } else { segments(radius, pixel) as usize });
    let mut outline = Vec::with_capacity(counts.iter().sum::<usize>() + 4);
    for (((corner, radius, inward), count), start) in
        corners.into_iter().zip(counts).zip([Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT, Vec2::UP])
    {
        let ways = turning(start, FRAC_PI_2 / count.max(1) as f32).take(count + 1);
        outline.extend(ways.map(|way| corner + (inward + way) * radius));
    }
    outline
}

/// For each point, the way that moves both of its edges outward by one unit. A sharp corner moves less.
pub fn normals(outline: &[Pos2]) -> Vec<Vec2> {
    let (Some(first), Some(last)) = (outline.first(), outline.last()) else { return Vec::new() };
    let edge = |from: Pos2, to: Pos2| {
        let along = to - from;
        (along / along.length_sq().sqrt().max(f32::MIN_POSITIVE)).rot90()
    };
    let mut before = edge(*last, *first);
    let corner = |(index, point): (usize, &Pos2)| {
        let after = edge(*point, *outline.get(index + 1).unwrap_or(first));
        let mean = (std::mem::replace(&mut before, after) + after) / 2.0;
        mean / mean.length_sq().max(0.35)
    };
    outline.iter().enumerate().map(corner).collect()
}

/// Directions from `start` on, each turned from the last by an angle.
pub fn turning(start: Vec2, angle: f32) -> impl Iterator<Item = Vec2> {
    let turn = Rot2::from_angle(angle);
    std::iter::successors(Some(start), move |way| Some(turn * *way))
}

//! Drawing particles. Each one's place follows from its number and its age, so none is stored.

use std::f32::consts::{FRAC_PI_2, TAU};

use egui::{Color32, Mesh, Pos2, Rect, Vec2, lerp, vec2};
use roguewright_engine::internal::skin::{Grain, Particles, ParticlesLayer};
use roguewright_ui::game_icons::Style;

use super::placing::Dressed;
use super::{Renderer, pictures};
use crate::canvas::outline::turning;
use crate::canvas::{Pen, noise};
use crate::subject::Scope;

/// Some particles being drawn.
pub struct Swarm<'a> {
    pen: &'a Pen,
    particles: &'a Particles,
    /// What they start in.
    area: Rect,
    /// At first, and at the end.
    colors: [Color32; 2],
    mesh: Mesh,
}

/// One particle at one moment.
#[derive(Clone, Copy)]
pub struct Flight {
    pub seed: u32,
    /// From 0 to 1.
    pub age: f32,
    /// How long it lasts, in seconds.
    pub life: f32,
    /// How much of its speed it has lost by its end.
    pub drag: f32,
    pub opacity: f32,
}

impl<'a> Swarm<'a> {
    pub fn new(pen: &'a Pen, particles: &'a Particles, around: Rect, colors: [Color32; 2]) -> Self {
        Self {
            pen,
            particles,
            area: around.scale_from_center(particles.area as f32 / 100.0),
            colors,
            mesh: Mesh::default(),
        }
    }

    pub fn add(&mut self, Flight { seed, age, life, drag, opacity }: Flight) {
        let (particles, luck) = (self.particles, |which| noise(seed, which));
        let degrees = particles.direction as f32 + (luck(0) - 0.5) * particles.spread as f32;
        let velocity =
            Vec2::angled(degrees.to_radians() - FRAC_PI_2) * particles.speed as f32 * lerp(0.4..=1.0, luck(1));
        let (seconds, gravity) = (age * life, Vec2::Y * particles.gravity as f32);
        let way = velocity * seconds * (1.0 - drag * age / 2.0) + gravity * seconds * seconds / 2.0;
        let at = self.area.lerp_inside(vec2(luck(2), luck(3))) + way;
        let size =
            particles.size as f32 * lerp(0.55..=1.15, luck(4)) * lerp(1.0..=particles.end_size as f32 / 100.0, age);
        let color = self.colors[0].lerp_to_gamma(self.colors[1], age).gamma_multiply(opacity);
        if !particles.icon.is_empty() {
            let mut pen = self.pen.placing(at, self.pen.to_screen(at), 1.0, (luck(5) - 0.5) * age).resizing_if(true);
            pen.opacity *= f32::from(color.a()) / 255.0;
            return pictures::icon(
                &pen,
                Rect::from_center_size(at, Vec2::splat(size)),
                &particles.icon,
                color.to_opaque(),
                Style::Flat,
            );
        }
        let color = if particles.shines { color.additive() } else { color };
        let radius = size / 2.0;
        match particles.grain {
            Grain::Dots => self.disc(at, [(radius, color), (radius + self.pen.pixel(), Color32::TRANSPARENT)]),
            Grain::Puffs => {
                self.disc(at, [(radius * 0.5, color.gamma_multiply(0.55)), (radius * 1.2, Color32::TRANSPARENT)])
            }
            Grain::Sparks => {
                let along = (velocity * (1.0 - drag * age) + gravity * seconds).normalized() * size * 1.6;
                let side = along.rot90() * 0.11;
                self.polygon(&[at + along * 0.4, at + side, at - along, at - side], color);
            }
            Grain::Shards => {
                let turn = luck(5) * TAU + (luck(6) - 0.5) * 14.0 * seconds;
                self.polygon(&[0.0, 2.3, 3.7].map(|angle| at + Vec2::angled(turn + angle) * radius * 1.3), color);
            }
            Grain::Squares => self.mesh.add_colored_rect(Rect::from_center_size(at, Vec2::splat(size)), color),
        }
    }

    fn polygon(&mut self, corners: &[Pos2], color: Color32) {
        let first = self.mesh.vertices.len() as u32;
        for corner in corners {
            self.mesh.colored_vertex(*corner, color);
        }
        self.mesh.indices.extend((2..corners.len() as u32).flat_map(|next| [first, first + next - 1, first + next]));
    }

    /// A disc out to the first ring, which fades to the second.
    fn disc(&mut self, center: Pos2, rings: [(f32, Color32); 2]) {
        let spokes = if rings[1].0 < 4.0 * self.pen.pixel() { 6 } else { 10 };
        let first = self.mesh.vertices.len() as u32;
        self.mesh.colored_vertex(center, rings[0].1);
        for (spoke, way) in (0..spokes).zip(turning(Vec2::RIGHT, TAU / spokes as f32)) {
            for (radius, color) in rings {
                self.mesh.colored_vertex(center + way * radius, color);
            }
            let [here, next] = [spoke, (spoke + 1) % spokes].map(|spoke| first + 1 + 2 * spoke);
            self.mesh.indices.extend([first, here, next, here, here + 1, next + 1, here, next + 1, next]);
        }
    }

    pub fn draw(self) {
        self.pen.mesh(self.mesh);
    }
}

impl Renderer<'_> {
    pub(super) fn emit(
        &mut self,
        pen: &Pen,
        emitter: &ParticlesLayer,
        dressed: &Dressed<'_>,
        rect: Rect,
        scope: Scope<'_>,
    ) {
        let particles = &emitter.particles;
        let from = scope.color(dressed.color.unwrap_or(&particles.color));
        let to = dressed.fade.or(particles.fade.as_ref()).map_or(from, |fade| scope.color(fade));
        let (clock, life) = (self.stage.memory.clock(), emitter.life as f32 / 1000.0);
        let mut swarm = Swarm::new(pen, particles, rect, [from, to]);
        for index in (0..particles.count).take_while(|_| self.works()) {
            let lives = clock / f64::from(life) + f64::from(noise(dressed.layer.index as u32, index));
            let age = lives.fract() as f32;
            let seed = (lives as u32).wrapping_mul(307).wrapping_add(index) ^ (dressed.layer.index as u32) << 20;
            swarm.add(Flight { seed, age, life, drag: 0.0, opacity: (4.0 * age.min(1.0 - age)).min(1.0) });
        }
        swarm.draw();
    }
}

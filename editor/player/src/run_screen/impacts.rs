//! Numbers that rise from whoever is hit, healed or helped.

use std::collections::HashMap;

use egui::{Align2, Color32, Pos2, Ui, Vec2, vec2};
use roguewright_engine::{EntityId, Happening, Impact};
use roguewright_ui::theme::{self, palette};

const LIFE_SECONDS: f64 = 1.1;
const GAP_SECONDS: f64 = 0.22;
const SHAKE_SECONDS: f64 = 0.25;
/// However many numbers one input gives, the last starts to rise within this time.
const LONGEST_WAIT_SECONDS: f64 = 1.6;
const MOST_AT_ONCE: usize = 40;

#[derive(Debug, Default)]
pub struct Impacts {
    floats: Vec<Float>,
    places: HashMap<EntityId, Pos2>,
}

#[derive(Debug)]
struct Float {
    subject: EntityId,
    text: String,
    color: Color32,
    is_hit: bool,
    start_seconds: f64,
}

impl Impacts {
    pub fn add(&mut self, happened: &[Happening], now: f64) {
        let colors = palette();
        let impacts = happened.iter().filter_map(|line| Some((line.subject?, &line.impacts)));
        let impacts: Vec<_> = impacts
            .flat_map(|(subject, all)| all.iter().map(move |impact| (subject, impact)))
            .take(MOST_AT_ONCE)
            .collect();
        let gap = GAP_SECONDS.min(LONGEST_WAIT_SECONDS / impacts.len() as f64);
        for (index, (subject, impact)) in impacts.into_iter().enumerate() {
            let (text, color) = match impact {
                Impact::Hurt { amount, .. } => (format!("−{amount}"), colors.error.ink),
                Impact::Blocked { amount, .. } => (format!("{amount} blocked"), colors.target.ink),
                Impact::Healed { amount, .. } => (format!("+{amount}"), colors.value.ink),
                Impact::Gained { name, amount, .. } => (format!("{amount:+} {name}"), colors.keyword),
                _ => continue,
            };
            self.floats.push(Float {
                subject,
                text,
                color,
                is_hit: matches!(impact, Impact::Hurt { .. }),
                start_seconds: now + gap * index as f64,
            });
        }
    }

    pub fn is_showing(&self, subject: EntityId) -> bool {
        self.floats.iter().any(|float| float.subject == subject)
    }

    /// Notes where a fighter stands, and returns how far a hit has knocked them from there.
    pub fn locate(&mut self, subject: EntityId, place: Pos2, now: f64) -> Vec2 {
        self.places.insert(subject, place);
        let ages = self
            .floats
            .iter()
            .filter(|float| float.subject == subject && float.is_hit)
            .map(|float| (now - float.start_seconds) / SHAKE_SECONDS);
        vec2(
            ages.filter(|age| (0.0..1.0).contains(age)).map(|age| 9.0 * (age * 18.0).sin() * (1.0 - age)).sum::<f64>()
                as f32,
            0.0,
        )
    }

    pub fn paint(&mut self, ui: &Ui, now: f64) {
        if !self.floats.is_empty() {
            ui.ctx().request_repaint();
        }
        self.floats.retain(|float| now < float.start_seconds + LIFE_SECONDS);
        for float in self.floats.iter().filter(|float| now >= float.start_seconds) {
            let Some(place) = self.places.get(&float.subject) else { continue };
            let age = ((now - float.start_seconds) / LIFE_SECONDS) as f32;
            let at = *place + vec2(0.0, 30.0 - 120.0 * age);
            let font = theme::bold(if float.is_hit { 32.0 } else { 18.0 });
            let opacity = (3.0 * (1.0 - age)).min(1.0);
            let galley = ui.painter().layout_no_wrap(float.text.clone(), font, float.color.gamma_multiply(opacity));
            let plate = Align2::CENTER_CENTER.anchor_size(at, galley.size()).expand2(vec2(7.0, 0.0));
            ui.painter().rect_filled(plate, 8, palette().background.gamma_multiply(0.8 * opacity));
            roguewright_ui::paint::place(ui.painter(), at, Align2::CENTER_CENTER, galley);
        }
    }
}

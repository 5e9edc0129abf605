//! The screen of a run: its fights and rooms, its map and its scenes.

mod arena;
mod bench;
mod field;
mod hand;
mod hud;
mod impacts;
mod notices;
mod overlays;
mod scene;
mod travel;

use egui::{Key, Rect, Ui, UiBuilder};
use roguewright_engine::view::{FighterView, Pile, View, Way};
use roguewright_engine::{EntityId, Input};

use crate::theme::palette;
use crate::{Session, card, paint};

/// What is on screen besides the run itself.
#[derive(Debug, Default)]
pub struct Table {
    /// The card or ability that waits for a target.
    aiming: Option<Aiming>,
    /// The fighter under the pointer.
    hovered: Option<EntityId>,
    /// Whose hand is shown, in a party.
    hero: Option<EntityId>,
    browsing: Option<Browsing>,
    hints_are_read: bool,
    impacts: impacts::Impacts,
    arena: arena::ArenaScreen,
    /// Tells one run's animations from the last one's.
    id: Option<egui::Id>,
}

/// What the player is looking through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Browsing {
    Pile(Pile),
    Map,
}

#[derive(Clone, Debug)]
struct Aiming {
    ways: Vec<Way>,
    /// Where the arrow starts.
    from: egui::Pos2,
    /// The card is being dragged, and letting go plays it or puts it back.
    dragged: bool,
}

impl Aiming {
    fn input_for(&self, target: Option<EntityId>) -> Option<Input> {
        self.ways.iter().find(|way| way.target == target).map(|way| way.input)
    }
}

impl Table {
    /// Draws the session in all the room that `ui` has, and plays the player's input.
    /// Returns `true` if the run is over and the player wants another.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        let (rect, now) = (ui.available_rect_before_wrap(), ui.input(|input| input.time));
        self.id.get_or_insert_with(|| egui::Id::unique(("table", ui.ctx().cumulative_pass_nr())));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(rect));
        ui.set_clip_rect(rect);
        if session.arena().is_some() {
            return self.room(&mut ui, rect, session);
        }
        paint::gradient(ui.painter(), rect, &palette().sky);

        let (strip, below) = rect.split_top_bottom_at_y(rect.top() + hud::HEIGHT);
        let view = session.view();
        let room = below.with_min_y(below.top() + self.relics(&ui, below, view));
        let (mut input, mut asks_in) = (None, None);
        match (&view.encounter, &view.scene, &view.map) {
            (Some(_), ..) => (input, asks_in) = self.battle(&mut ui, room, view),
            (_, Some(scene), _) => input = self.scene(&mut ui, room, view, scene),
            (.., Some(map)) => input = travel::show(&mut ui, room, view, map),
            _ => {}
        }
        self.notices(&mut ui, room, session);
        let (answer, again) = self.overlays(&mut ui, below, asks_in, session);
        input = input.or(answer).or(self.hud(&mut ui, strip, view));
        if input.is_some_and(|input| session.apply(input).is_ok()) {
            let is_fighting = session.view().encounter.is_some();
            self.impacts.add(if is_fighting { session.latest() } else { &[] }, now);
            (self.aiming, self.browsing, self.hints_are_read) = (None, None, false);
            ui.ctx().request_repaint();
        }
        again
    }

    fn room(&mut self, ui: &mut Ui, rect: Rect, session: &mut Session) -> bool {
        let restarts = self.arena.show(ui, rect, session);
        if session.arena().is_none() || self.arena.is_covering(ui, session) {
            return restarts;
        }
        let (answer, again) = self.overlays(ui, rect, None, session);
        if answer.is_some_and(|input| session.apply(input).is_ok()) {
            ui.ctx().request_repaint();
        }
        restarts || again
    }

    /// Also returns where a prompt that is answered on the field has room.
    fn battle(&mut self, ui: &mut Ui, rect: Rect, view: &View) -> (Option<Input>, Option<Rect>) {
        let scale = (rect.height() / 700.0).min(rect.width() / 860.0).clamp(0.72, 1.2);
        let (field, hand) = rect.split_top_bottom_at_y(rect.bottom() - card::SIZE.y * scale - 52.0);
        let mut input = self.field(ui, field, view);
        let is_free = view.prompt.is_none() && view.outcome.is_none() && !view.fight_is_won;
        if let Some(hero) = self.shown_hero(view) {
            input = input.or(self.hand(ui, hand, view, hero, scale, is_free));
        }
        input = input.or(self.aim(ui, field));
        self.impacts.paint(ui, ui.input(|input| input.time));
        (input, field::is_asked_about(view).then_some(hand))
    }

    fn shown_hero<'a>(&self, view: &'a View) -> Option<&'a FighterView> {
        let heroes = || view.fighters.iter().filter(|fighter| fighter.cards.is_some());
        let standing = || heroes().filter(|hero| !hero.fallen);
        standing().find(|hero| Some(hero.id) == self.hero).or_else(|| standing().next()).or_else(|| heroes().next())
    }

    /// Picks a card or an ability: it is played at once if it needs no target.
    fn pick(&mut self, ways: &[Way], from: egui::Pos2, dragged: bool) -> Option<Input> {
        let was_picked = self.aiming.take().is_some_and(|aiming| aiming.ways == ways);
        match ways {
            [] => None,
            [only] if !dragged && (only.target.is_none() || was_picked) => Some(only.input),
            _ => {
                self.aiming = (dragged || !was_picked).then(|| Aiming { ways: ways.to_vec(), from, dragged });
                None
            }
        }
    }

    /// Draws the arrow from a picked card, and lets go of it.
    fn aim(&mut self, ui: &Ui, field: Rect) -> Option<Input> {
        let aiming = self.aiming.as_ref()?;
        let (pointer, released, cancelled) = ui.input(|input| {
            (
                input.pointer.latest_pos(),
                input.pointer.primary_released(),
                input.key_pressed(Key::Escape) || input.pointer.secondary_clicked(),
            )
        });
        let pointer = pointer.filter(|pointer| field.contains(*pointer));
        if let Some(pointer) = pointer {
            let color = if self.hovered.is_some_and(|target| aiming.input_for(Some(target)).is_some()) {
                palette().accent
            } else {
                palette().muted
            };
            let points = [aiming.from, egui::pos2(aiming.from.x, pointer.y.min(aiming.from.y) - 40.0), pointer];
            let curve = egui::epaint::QuadraticBezierShape::from_points_stroke(
                points,
                false,
                egui::Color32::TRANSPARENT,
                egui::Stroke::NONE,
            );
            for dot in 1..=14 {
                ui.painter().circle_filled(curve.sample(dot as f32 / 14.0), 2.0 + dot as f32 * 0.2, color);
            }
        }
        let dropped = aiming.dragged && released;
        let input = pointer.filter(|_| dropped).and_then(|_| aiming.input_for(self.hovered).or(aiming.input_for(None)));
        if dropped || cancelled {
            self.aiming = None;
        }
        input
    }
}

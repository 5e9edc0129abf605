//! The one renderer. It draws subjects by their layouts, plays feedback over them, and says what has been pressed.
//!
//! A [`Stage`] lasts from frame to frame, and holds only what is in motion: eased values, scrolling and feedback.
//! In each frame it lends a [`Renderer`], to which the screens are handed from the back to the front.
//!
//! Layouts are measured in units, and the stage picks the size of a unit so that the screen has at least the room that
//! its [`Format`] promises. A layer is first placed (`placing`) and then drawn (`layers`). However layouts nest or
//! repeat, a frame looks at no more than [`MOST_WORK`] layers. The stage knows nothing of runs or of any one screen.

mod arranging;
mod beats;
mod bubbles;
mod format;
mod layers;
mod lists;
mod memory;
mod particles;
mod pictures;
mod placing;
mod scrolling;
mod sensing;
mod tooltip;
pub mod trace;
mod words;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use egui::{Context, Id, Pos2, Rect, Sense, Ui, UiBuilder, Vec2};
pub use format::Format;
use memory::Memory;
use roguewright_engine::internal::skin::{Moment, Purpose, State};
use roguewright_engine::view::{FighterView, Look};
use sensing::Habits;
pub use sensing::{PAD_SHORTCUTS, Press, Touched};
use trace::{Traced, Tracer, Tracing};

use crate::canvas::Pen;
use crate::feedback::{Cueing, Feedbacks, Occasion};
use crate::skin::{self, GameSkin, Layout};
use crate::subject::{Key, Scope, Setting, Subject};

/// How many layers one frame may place or draw.
const MOST_WORK: u32 = 200_000;
/// How many layouts may be drawn one inside the other.
const MOST_DEPTH: u32 = 12;

/// Paints the room into a part of the screen.
pub type RoomPainter<'a> = dyn FnMut(&Ui, Rect, &mut Feedbacks, &Setting) + 'a;

#[derive(Debug)]
pub struct Stage {
    pub feedback: Feedbacks,
    /// What holds for the screens that are drawn next. The stage adds its own states.
    pub setting: Setting,
    /// The skin to draw in, if not that of the open game.
    pub skin: Option<Arc<GameSkin>>,
    pub tracing: Tracing,
    /// The layers of the last frame, if that has been traced.
    pub trace: Vec<Traced>,
    id: Id,
    memory: Memory,
    habits: Habits,
    explained: tooltip::Explained,
}

/// How a screen takes part in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// It can be worked, and so can what lies behind it.
    Live,
    /// It can be worked, and nothing behind it can.
    Modal,
    /// It is only seen.
    Covered,
    /// It is only a picture of a screen, and says nothing to a screen reader.
    Pictured,
}

pub struct Renderer<'r> {
    /// What is being aimed, which is where the arrow starts.
    pub aimed: Option<Key>,
    ui: &'r mut Ui,
    skin: &'r GameSkin,
    setting: &'r Setting,
    stage: &'r mut Stage,
    room: Option<&'r mut RoomPainter<'r>>,
    /// It maps units to the screen.
    pen: Pen,
    /// The whole screen, in units.
    canvas: Rect,
    is_live: bool,
    is_mute: bool,
    work_left: u32,
    /// The key of the item whose figure is still to be drawn.
    figure: Option<Key>,
    found: sensing::Found,
    tracer: Tracer,
}

impl Default for Stage {
    /// A stage with a name that no other has had, so that nothing of an earlier one is taken for its own.
    fn default() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self::new(MADE.fetch_add(1, Ordering::Relaxed))
    }
}

impl Stage {
    /// Stages that are on show together need different names.
    pub fn new(name: impl std::hash::Hash + std::fmt::Debug) -> Self {
        Self {
            feedback: Feedbacks::default(),
            setting: Setting::default(),
            skin: None,
            tracing: Tracing::Off,
            trace: Vec::new(),
            id: Id::unique(("stage", name)),
            memory: Memory::default(),
            habits: Habits::default(),
            explained: tooltip::Explained::default(),
        }
    }

    /// Whether the player has last used a finger.
    pub fn is_touched(&self) -> bool {
        self.habits.uses_touch
    }

    /// Starts the feedback for an occasion. Returns how many seconds it holds play for, at the usual speed.
    pub fn play(&mut self, ctx: &Context, occasion: Occasion, fighters: &[FighterView]) -> f64 {
        self.play_later(ctx, occasion, fighters, Some(0.0))
    }

    /// Like [`Stage::play`], after so many seconds. With `None`, it starts at once and is not heard.
    pub fn play_later(
        &mut self,
        ctx: &Context,
        occasion: Occasion,
        fighters: &[FighterView],
        delay: Option<f64>,
    ) -> f64 {
        let (skin, setting) = (&*skin::current(ctx), &self.setting);
        let cueing =
            Cueing { ctx, skin, setting, fighters, delay: delay.unwrap_or_default(), is_heard: delay.is_some() };
        self.feedback.start(occasion, cueing)
    }

    /// Draws one frame in `rect`.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, draw: impl FnOnce(&mut Renderer<'_>)) -> Touched {
        self.show_as(ui, rect, Format::fitting(rect.size(), ui.ctx().zoom_factor()), None, draw)
    }

    /// Like [`Stage::show`], in a given format, and with something to paint the layer “The room”.
    pub fn show_as(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        format: Format,
        room: Option<&mut RoomPainter<'_>>,
        draw: impl FnOnce(&mut Renderer<'_>),
    ) -> Touched {
        let ctx = ui.ctx().clone();
        let skin = self.skin.clone().unwrap_or_else(|| skin::current(&ctx));
        let asked_at = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.secondary_clicked()));
        let asked_at = asked_at.filter(|_| self.tracing == Tracing::Off && ui.rect_contains_pointer(rect));
        let tracer = Tracer::new(if asked_at.is_some() { Tracing::Places } else { self.tracing });
        self.habits.watch(ui, rect);
        self.memory.begin_frame(ui, self.feedback.pace, self.habits.is_attentive(ui));
        self.feedback.begin_frame(self.memory.now, rect, format.unit);
        let states = (self.setting.states.and(format.states))
            .with(State::Touch, self.habits.uses_touch)
            .with(State::Recolored, skin.is_recolored())
            .with(State::OwnBackground, !self.setting.background.is_empty())
            .with(State::OwnCardFrame, !skin.theme.card_frame.is_empty())
            .with(State::OwnLogo, !skin.theme.logo.is_empty());
        let setting = Setting { states, ..self.setting.clone() };
        let mut ui = ui.new_child(UiBuilder::new().id_salt(self.id).max_rect(rect));
        let mut room = room.map(|paint| {
            move |ui: &Ui, rect, feedback: &mut Feedbacks, setting: &Setting| paint(ui, rect, feedback, setting)
        });
        let mut pen = Pen::new(ui.painter_at(rect), rect.min, format.unit);
        pen.is_pixelated = skin.theme.pixel_icons;
        let mut renderer = Renderer {
            aimed: None,
            pen,
            canvas: Rect::from_min_size(Pos2::ZERO, rect.size() / format.unit),
            ui: &mut ui,
            skin: &skin,
            setting: &setting,
            stage: self,
            room: room.as_mut().map(|paint| paint as &mut RoomPainter<'_>),
            is_live: false,
            is_mute: false,
            work_left: MOST_WORK,
            figure: None,
            found: sensing::Found::default(),
            tracer,
        };
        draw(&mut renderer);
        let traced = std::mem::take(&mut renderer.tracer).all;
        let mut touched = renderer.finish();
        self.trace = traced;
        touched.asked_at = asked_at;
        if touched.press.is_some() {
            self.play(&ctx, Occasion::new(Moment::Pressed), &[]);
        }
        if self.memory.end_frame(&ctx) || self.feedback.is_busy() {
            ctx.request_repaint();
        }
        touched
    }
}

impl Renderer<'_> {
    /// Draws what lies behind everything, in the layout that this look names or else the usual one.
    pub fn backdrop(&mut self, entry: &str, look: Option<&Look>) {
        let subject = Subject::new(Purpose::Backdrop);
        let subject = look.into_iter().fold(subject, |subject, look| subject.of_entry(entry, look));
        self.is_live = false;
        self.whole(&self.pen.clone(), &subject, self.canvas);
    }

    pub fn screen(&mut self, subject: &Subject<'_>, presence: Presence) {
        self.is_live = matches!(presence, Presence::Live | Presence::Modal);
        self.is_mute = presence == Presence::Pictured;
        if presence == Presence::Modal {
            self.ui.set_clip_rect(self.pen.painter.clip_rect());
            self.ui.interact(self.pen.bounds(self.canvas), self.stage.id.with("cover"), Sense::CLICK | Sense::DRAG);
        }
        if !subject.entry.is_empty() && !self.is_mute {
            crate::focus::mark_entry(self.ui, self.pen.bounds(self.canvas), subject.entry);
        }
        let pen = self.pen.shifted(self.stage.feedback.shake() / self.pen.scale);
        self.whole(&pen, subject, self.canvas);
    }

    /// Draws one thing, such as a card, as large as fits within a margin that is this share of the screen.
    pub fn inset(&mut self, subject: &Subject<'_>, margin: f32) {
        self.is_live = false;
        self.whole(&self.pen.clone(), subject, self.canvas.shrink2(self.canvas.size() * margin));
    }

    /// Draws a subject by a given layout, in the middle of the screen. What has no size of its own is given `least`.
    pub fn alone(&mut self, subject: &Subject<'_>, layout: &Layout, least: Vec2) {
        self.is_live = false;
        let scope =
            Scope { is_named: true, ..Scope::new(self.skin, self.setting, subject, self.stage.id.with("alone")) };
        let size = self.layout_size(layout, least, scope);
        let size = Vec2::new(if size.x > 0.0 { size.x } else { least.x }, if size.y > 0.0 { size.y } else { least.y });
        self.fitted(&self.pen.clone(), layout, Rect::from_center_size(self.canvas.center(), size), scope);
    }

    /// Draws a subject that is no item of a list, such as a screen, so that it fills `rect`.
    fn whole(&mut self, pen: &Pen, subject: &Subject<'_>, rect: Rect) {
        let mut scope =
            Scope::new(self.skin, self.setting, subject, self.stage.id.with((subject.purpose, subject.salt)));
        scope.passing = scope.passing.with(State::Arriving, self.stage.memory.is_arriving(scope.id, 0));
        scope.is_named = !subject.label.is_empty();
        if let Some(layout) = scope.layout(None) {
            self.fitted(pen, layout, rect, scope);
        }
    }

    /// Takes a little from what this frame may still do. `false` once that has run out.
    fn works(&mut self) -> bool {
        self.work_left = self.work_left.saturating_sub(1);
        self.work_left > 0
    }
}

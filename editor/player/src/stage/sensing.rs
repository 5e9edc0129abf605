//! The pointer, the finger and the keyboard: what is hovered, pressed and focused, and the name of each control.

use egui::{CursorIcon, Event, Id, Key as KeyboardKey, PointerButton, Pos2, Rect, Role, Sense, Ui, WidgetInfo};
use roguewright_engine::internal::skin::{Command, Purpose, Sight, State};

use super::Renderer;
use super::tooltip::Wanted;
use crate::canvas::Pen;
use crate::focus;
use crate::gamepad::{self, PadAction};
use crate::subject::{Action, Key, Rank, Scope, States, Subject, Tip};

/// A finger that stays down for this long asks for a tooltip, and presses nothing.
const HOLD_SECONDS: f64 = 0.4;
/// A pointer has moved on once it is so many points from where it was.
const STIR: f32 = 16.0;
/// Idle motion stops when the player has done nothing for this long, so that the window comes to rest.
const ATTENTION_SECONDS: f64 = 60.0;

/// The gamepad's actions that press a button from anywhere on its screen. Of two for one action, the first counts.
pub const PAD_SHORTCUTS: [(PadAction, Command); 8] = [
    (PadAction::EndTurn, Command::EndTurn),
    (PadAction::EndTurn, Command::NextHero),
    (PadAction::Deck, Command::ShowDeck),
    (PadAction::Map, Command::ShowMap),
    (PadAction::Log, Command::ShowLog),
    (PadAction::Menu, Command::Menu),
    (PadAction::Back, Command::Close),
    (PadAction::Back, Command::Cancel),
];
/// The height of a gamepad button's picture on a control, in the stage's units.
const PROMPT_SIDE: f32 = 22.0;

#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub action: Action,
    pub key: Option<Key>,
    /// It has begun to be dragged, and has not been clicked.
    pub is_drag: bool,
}

/// What the player has done in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Touched {
    pub press: Option<Press>,
    /// What could be hit by what is being aimed, and is under the pointer or has the focus.
    pub pointed: Option<Key>,
    /// What is under the pointer, or has the focus.
    pub hovered: Option<Key>,
    /// Where the other button has been clicked. The stage has then traced the frame.
    pub asked_at: Option<Pos2>,
}

/// How the player has been working the screen.
#[derive(Debug, Default)]
pub struct Habits {
    pub uses_touch: bool,
    uses_keys: bool,
    pub pad: gamepad::Frame,
    /// Where the pointer last pressed something. It asks for no tooltip until it has moved on from there.
    pressed_on: Option<Pos2>,
    /// When the player last did anything, and last put a finger or a button down, in seconds of egui's clock.
    acted_at: Option<f64>,
    pressed_at: f64,
    /// What a finger has tapped for its tooltip.
    tapped: Option<Id>,
    /// What was hovered or selected in the last frame.
    was_on: Vec<Id>,
    /// What had the focus in the last frame.
    focused: Option<Id>,
}

/// What a frame has come across so far.
#[derive(Default)]
pub struct Found {
    touched: Touched,
    on: Vec<Id>,
    pub tooltip: Option<Wanted>,
    /// The control that has the focus, where it is drawn, and what that is cut off at.
    focused: Option<(Id, Rect, Rect)>,
    /// Where the control is that has just got the focus.
    pub newly_focused: Option<Rect>,
    /// The item at which the heroes are.
    pub current: Option<(Id, Rect)>,
    /// What gets the focus if nothing has it.
    first_choice: Option<(Rank, Id)>,
    /// The controls that a gamepad's button presses, and where they are.
    prompts: Vec<(PadAction, Rect)>,
    /// All that can have the focus, where it is sensed, and whether it can be pressed.
    focusable: Vec<(Id, Rect, bool)>,
}

impl Habits {
    pub fn watch(&mut self, ui: &Ui, rect: Rect) {
        use KeyboardKey::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, Tab};
        let has_keys = !focus::is_keyboard_taken(ui);
        // Which device is in use carries over from one screen to the next.
        let shared = Id::unique("device in use");
        (self.uses_touch, self.uses_keys) = ui.data(|data| data.get_temp(shared)).unwrap_or_default();
        ui.input(|input| {
            let is_touched = input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
            for event in &input.events {
                match event {
                    Event::Key {
                        key: ArrowDown | ArrowLeft | ArrowRight | ArrowUp | Enter | Tab,
                        pressed: true,
                        ..
                    } => {
                        self.uses_keys |= has_keys;
                    }
                    Event::PointerMoved(_) => {
                        (self.uses_touch, self.uses_keys) = (is_touched || input.any_touches(), false)
                    }
                    Event::PointerButton { pos, pressed: true, .. } if rect.contains(*pos) => {
                        (self.pressed_at, self.tapped, self.uses_keys) = (input.time, None, false);
                    }
                    _ => {}
                }
            }
            self.uses_touch |= is_touched;
            if !input.events.is_empty() || self.acted_at.is_none() {
                self.acted_at = Some(input.time);
            }
            self.pressed_on.take_if(|then| input.pointer.latest_pos().is_none_or(|now| now.distance(*then) > STIR));
        });
        self.pad = gamepad::frame(ui.ctx());
        self.uses_keys |= has_keys && self.pad.is_in_use && !self.pad.pressed.is_empty();
        self.uses_touch &= !self.pad.is_in_use;
        ui.data_mut(|data| data.insert_temp(shared, (self.uses_touch, self.uses_keys)));
    }

    pub fn is_attentive(&self, ui: &Ui) -> bool {
        ui.input(|input| input.focused && self.acted_at.is_some_and(|then| input.time - then < ATTENTION_SECONDS))
    }

    pub fn was_on(&self, id: Id) -> bool {
        self.was_on.contains(&id)
    }
}

impl Found {
    /// An item is sensed at its seat, and may be drawn elsewhere.
    pub fn note_drawn(&mut self, id: Id, area: Rect) {
        if let Some((_, place, _)) = self.focused.as_mut().filter(|(focused, ..)| *focused == id) {
            *place = area;
        }
        if let Some(tooltip) = self.tooltip.as_mut().filter(|tooltip| tooltip.id == id) {
            tooltip.area = area;
        }
    }
}

impl Renderer<'_> {
    /// Gives a text its accessible name.
    pub(super) fn announce(&mut self, pen: &Pen, rect: Rect, id: Id, text: &str) {
        if self.is_mute {
            return;
        }
        self.ui.set_clip_rect(pen.painter.clip_rect());
        self.ui
            .interact(pen.bounds(rect), id, Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    }

    /// Makes an item a control that covers `area` of the screen. Returns the states that the player puts it in.
    pub(super) fn sense(&mut self, pen: &Pen, area: Rect, scope: Scope<'_>) -> States {
        let subject = scope.subject;
        if subject.label.is_empty() || !self.is_live && matches!(subject.key, Some(Key::Button(_))) {
            return States::default();
        }
        if !self.is_live {
            self.announce(
                &self.pen.clone(),
                Rect::from_two_pos(self.pen.to_units(area.min), self.pen.to_units(area.max)),
                scope.id,
                &subject.label,
            );
            return States::default();
        }
        self.ui.set_clip_rect(pen.painter.clip_rect());
        let mut response = self.ui.interact(area, scope.id, self.sense_of(scope));
        let is_enabled = subject.action.is_some() || subject.role == Role::Label;
        response.widget_info(|| match subject.role {
            Role::CheckBox | Role::Tab => {
                WidgetInfo::selected(subject.role, is_enabled, scope.is(State::Selected), &subject.label)
            }
            role => WidgetInfo::labeled(role, is_enabled, &subject.label),
        });
        if !subject.entry.is_empty() {
            focus::mark_entry(self.ui, area, subject.entry);
        }
        if subject.action.is_some() {
            response = response.on_hover_cursor(CursorIcon::PointingHand);
        }

        let (habits, found) = (&mut self.stage.habits, &mut self.found);
        let (now, is_down, is_pressed) =
            self.ui.input(|input| (input.time, input.pointer.primary_down(), input.pointer.primary_pressed()));
        let is_long = habits.uses_touch && now - habits.pressed_at > HOLD_SECONDS;
        let is_drag = response.drag_started_by(PointerButton::Primary);
        if let Some(action) = subject.action.filter(|_| is_drag || response.clicked() && (!is_long || habits.uses_keys))
        {
            found.touched.press = Some(Press { action, key: subject.key, is_drag });
            habits.pressed_on = response.interact_pointer_pos().filter(|_| !habits.uses_keys);
        }
        if !habits.uses_keys && self.ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
            response.surrender_focus();
        }
        let has_focus = response.has_focus();
        if habits.pad.is_in_use
            && !habits.pad.is_direct()
            && subject.action.is_some()
            && pen.painter.clip_rect().intersects(area)
        {
            let shortcut = PAD_SHORTCUTS.into_iter().find(|(_, command)| subject.key == Some(Key::Button(*command)));
            let is_in_room = self.stage.setting.states.has(State::InRoom);
            let shortcut =
                shortcut.map(|(action, _)| action).filter(|action| *action == PadAction::Back || !is_in_room);
            found.prompts.extend(shortcut.map(|action| (action, area)));
        }
        if habits.uses_keys && response.sense.is_focusable() {
            found.focusable.push((scope.id, area, subject.action.is_some()));
        }
        if has_focus {
            found.focused = Some((scope.id, area, pen.painter.clip_rect()));
            found.newly_focused = (habits.focused != Some(scope.id)).then_some(area);
        }
        if subject.action.is_some()
            && response.sense.is_focusable()
            && found.first_choice.is_none_or(|(rank, _)| subject.rank > rank)
        {
            found.first_choice = Some((subject.rank, scope.id));
        }
        if habits.uses_touch && is_pressed && subject.action.is_none() && response.contains_pointer() {
            habits.tapped = Some(scope.id);
        }

        let is_target =
            scope.is(State::Targetable) && if habits.uses_keys { has_focus } else { response.contains_pointer() };
        if is_target {
            found.touched.pointed = subject.key;
        }
        let is_hovered = is_target
            || match (habits.uses_keys, habits.uses_touch) {
                (true, _) => has_focus,
                (_, true) => is_down && response.hovered() || habits.tapped == Some(scope.id),
                _ => response.hovered(),
            };
        if is_hovered && subject.key.is_some() {
            found.touched.hovered = subject.key;
        }
        if is_hovered || scope.is(State::Selected) {
            found.on.push(scope.id);
        }
        if is_hovered && habits.pressed_on.is_none() && subject.tip != Tip::None && !scope.is(State::Aiming) {
            let is_asked = !habits.uses_touch || is_long || habits.tapped == Some(scope.id);
            found.tooltip = is_asked.then(|| Wanted::of(subject, scope.id, area));
            if !is_asked {
                self.ui.ctx().request_repaint();
            }
        }
        States::default()
            .with(State::Hovered, is_hovered)
            .with(State::Pressed, response.is_pointer_button_down_on() && subject.action.is_some())
    }

    /// While something is aimed, the keyboard goes only between its targets and the way out.
    fn sense_of(&self, scope: Scope<'_>) -> Sense {
        let subject = scope.subject;
        let mut sense = Sense::hover();
        sense.set(Sense::CLICK, subject.action.is_some());
        sense.set(Sense::DRAG, subject.action.is_some() && subject.can_be_dragged);
        let is_of_interest = if self.aimed.is_some() {
            scope.is(State::Targetable) || subject.key == Some(Key::Button(Command::Cancel))
        } else {
            subject.action.is_some() || subject.tip != Tip::None
        };
        sense.set(Sense::FOCUSABLE, is_of_interest);
        sense
    }

    /// Where on the screen the aiming arrow points.
    pub(super) fn aim_point(&self) -> Option<Pos2> {
        if self.stage.habits.uses_keys {
            return self.stage.feedback.anchor(self.found.touched.pointed?).map(|anchor| anchor.center);
        }
        self.ui.input(|input| input.pointer.latest_pos())
    }

    /// Has Left and Right go to the next control in the same row, if there is one. Left to itself, egui takes the nearest
    /// in that general direction, and so would leave a hand of cards for a status above it.
    fn follow_arrow(&self) {
        let ways = [(KeyboardKey::ArrowLeft, -1.0), (KeyboardKey::ArrowRight, 1.0)];
        let all = &self.found.focusable;
        let from = all.iter().find(|(id, ..)| self.found.focused.is_some_and(|(focused, ..)| focused == *id));
        let way = ways.into_iter().find(|(key, _)| self.ui.input(|input| input.key_pressed(*key)));
        let Some(((_, from, _), (_, sign))) = from.zip(way) else { return };
        let ahead = |area: &Rect| (area.center().x - from.center().x) * sign;
        let shared_height = |area: &Rect| from.y_range().intersection(area.y_range()).span();
        let nearest = |fits: &dyn Fn(&Rect, bool) -> bool| {
            let next = all.iter().filter(|(_, area, can_be_pressed)| ahead(area) > 1.0 && fits(area, *can_be_pressed));
            next.min_by(|a, b| ahead(&a.1).total_cmp(&ahead(&b.1)))
        };
        let in_row = nearest(&|area, _| shared_height(area) >= 0.5 * from.height().max(area.height()));
        // At the end of a row of cards comes any button that stands beside it, however low.
        let beside = || nearest(&|area, can_be_pressed| can_be_pressed && shared_height(area) >= 0.5 * area.height());
        if let Some((id, ..)) = in_row.or_else(beside) {
            self.ui.memory_mut(|memory| {
                memory.request_focus(*id);
                memory.move_focus(egui::FocusDirection::None);
            });
            self.ui.ctx().request_repaint();
        }
    }

    /// Shows which of a gamepad's buttons press the controls that have one, and the one in focus.
    fn prompt_buttons(&mut self) {
        let pad = &self.stage.habits.pad;
        let Some(family) = pad.family.filter(|_| pad.is_in_use) else { return };
        let side = self.pen.bounds(Rect::from_min_size(Pos2::ZERO, egui::Vec2::splat(PROMPT_SIDE))).height();
        let screen = self.pen.painter.clip_rect().shrink(side * 0.75);
        let can_be_pressed = |id: Id| self.found.focusable.iter().any(|(own, _, can)| *own == id && *can);
        let focused = self
            .found
            .focused
            .filter(|(id, ..)| can_be_pressed(*id))
            .map(|(_, area, clip)| (PadAction::Confirm, area.intersect(clip).right_top()));
        for (action, corner) in
            self.found.prompts.iter().map(|(action, area)| (*action, area.left_bottom())).chain(focused)
        {
            gamepad::pictures::paint(
                &self.pen.painter,
                screen.clamp(corner),
                side,
                pad.settings.button(action),
                family,
            );
        }
    }

    /// Draws what lies over all screens, and hands the focus out if nothing has it.
    pub(super) fn finish(mut self) -> Touched {
        self.is_live = false;
        if let Some((_, area, clip)) = self.found.focused {
            let mut pen = self.pen.clone();
            pen.painter.shrink_clip_rect(clip.expand(4.0));
            self.whole(
                &pen,
                &Subject::new(Purpose::Focus),
                Rect::from_two_pos(pen.to_units(area.min), pen.to_units(area.max)),
            );
        }
        self.follow_arrow();
        self.prompt_buttons();
        self.tooltip();
        let habits = &mut self.stage.habits;
        if std::mem::replace(&mut habits.was_on, std::mem::take(&mut self.found.on)) != habits.was_on {
            // What is hovered changes what the screens show, which they learn only now.
            self.ui.ctx().request_repaint();
        }
        habits.focused = self.found.focused.map(|(id, ..)| id);
        let is_free = self.ui.memory(|memory| memory.focused().is_none()) && !focus::is_keyboard_taken(self.ui);
        if let Some((_, id)) =
            self.found.first_choice.filter(|(rank, _)| habits.uses_keys && is_free && *rank > Rank::Aside)
        {
            self.ui.memory_mut(|memory| memory.request_focus(id));
            self.ui.ctx().request_repaint();
        }
        self.found.touched
    }
}

//! A run is played by the keys alone, by a finger alone, and by dragging, on the smallest screens.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, TouchDeviceId, TouchId, TouchPhase, Vec2, vec2};
use egui_kittest::kittest::{By, NodeT, Queryable};
use serde_json::json;

use super::{Playing, with_a_reward};

const PHONES: [Vec2; 2] = [vec2(360.0, 640.0), vec2(740.0, 320.0)];

impl Playing {
    fn on_a_screen_of(size: Vec2, folder: &std::path::Path) -> Self {
        let game = with_a_reward(json!([{ "kind": "offer_resource", "resource": "gold", "amount": 7 }]));
        let mut playing = Self::with_frames_of(0.1, &game, folder);
        playing.0.set_size(size);
        playing.wait();
        playing
    }

    /// The middle of what is on the screen of the last control whose name starts like this.
    fn middle_of(&self, start: &str) -> Pos2 {
        let by = By::new().predicate(|node| node.label().is_some_and(|label| label.starts_with(start)));
        let rect: Rect = self.0.get_all(by).last().unwrap().rect().intersect(self.0.ctx.content_rect());
        assert!(rect.size().min_elem() >= 24.0, "{start} is too small for a finger: {rect:?}");
        rect.center()
    }

    /// As a browser tells it: a touch, and the pointer that it stands for.
    fn touch(&mut self, pos: Pos2, phase: TouchPhase) -> &mut Self {
        let events = &mut self.0.input_mut().events;
        events.push(Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase, pos, force: None });
        events.push(match phase {
            TouchPhase::Move => Event::PointerMoved(pos),
            _ => Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed: phase == TouchPhase::Start,
                modifiers: Modifiers::NONE,
            },
        });
        events.extend((phase == TouchPhase::End).then_some(Event::PointerGone));
        self.0.step();
        self
    }

    fn tap(&mut self, start: &str) -> &mut Self {
        let at = self.middle_of(start);
        self.touch(at, TouchPhase::Start).touch(at, TouchPhase::End).wait().wait()
    }

    pub(super) fn focused(&self) -> String {
        self.0.query_by(|node| node.is_focused()).and_then(|node| node.accesskit_node().label()).unwrap_or_default()
    }

    /// Presses Tab until the control has the focus, and then Enter.
    fn enter(&mut self, start: &str) -> &mut Self {
        for _ in 0..30 {
            if self.focused().starts_with(start) {
                return self.key(Key::Enter).wait();
            }
            self.0.key_press(Key::Tab);
            self.0.run_steps(2);
        }
        unreachable!("Tab does not reach {start}")
    }
}

#[test]
fn a_finger_alone_plays_a_run_on_a_phone() {
    for size in PHONES {
        let folder = tempfile::tempdir().unwrap();
        let mut playing = Playing::on_a_screen_of(size, folder.path());
        playing.tap("New run").tap("Go to Battle").tap("Strike: ").tap("Rat, ").wait();
        playing.tap("Continue").tap("7 Gold");
        assert!(playing.wait().shows("The run is won."), "{size}");
    }
}

#[test]
fn a_card_is_dragged_to_its_target_and_goes_back_if_it_is_let_go_in_the_hand() {
    let folder = tempfile::tempdir().unwrap();
    let mut playing = Playing::on_a_screen_of(PHONES[0], folder.path());
    playing.tap("New run").tap("Go to Battle");
    let (card, rat) = (playing.middle_of("Strike: "), playing.middle_of("Rat, "));
    for (end, is_played) in [(card - vec2(60.0, 0.0), false), (rat, true)] {
        playing.touch(card, TouchPhase::Start);
        for share in [0.3, 0.7, 1.0, 1.0] {
            playing.touch(card.lerp(end, share), TouchPhase::Move);
        }
        assert_eq!(playing.touch(end, TouchPhase::End).wait().wait().wait().shows("Rat, 1 / 1"), !is_played);
    }
}

#[test]
fn the_keys_alone_play_a_run() {
    let folder = tempfile::tempdir().unwrap();
    let mut playing = Playing::on_a_screen_of(vec2(1280.0, 720.0), folder.path());
    playing.enter("Settings").enter("Back").enter("New run").enter("Go to Battle").enter("Strike: ").enter("Rat, ");
    assert!(playing.wait().enter("Continue").enter("7 Gold").wait().shows("The run is won."));
}

//! The smallest window, zoomed in.

use egui::{Key, Modifiers, Rect, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::window::Window;

impl Window {
    /// Pages scroll up and down, but never sideways.
    #[track_caller]
    fn has_every_button_within_its_width(&mut self) -> &mut Self {
        let width = self.0.ctx.content_rect().width();
        let is_cut = |rect: Rect| rect.left() < -1.0 || rect.right() > width + 1.0;
        let buttons = self.0.query_all_by_role(Role::Button).filter(|button| is_cut(button.rect()));
        let cut: Vec<_> = buttons.map(|button| (button.accesskit_node().label(), button.rect())).collect();
        assert!(cut.is_empty(), "in a width of {width}: {cut:?}");
        self
    }

    fn go_to(&mut self, pointer: &str) -> &mut Self {
        self.0.state_mut().go_to(pointer);
        self.0.step();
        self.settle()
    }
}

#[test]
fn no_button_is_cut_off_at_half_as_large_again() {
    for sample in ["Emberdeep", "Lanternfall"] {
        let mut window = Window::new();
        window.click(sample).0.set_size(vec2(1280.0, 720.0) / 1.5);
        let game = window.settle().at("");
        for section in game.as_object().unwrap().keys() {
            window.go_to(&format!("/{section}")).has_every_button_within_its_width();
        }
        window.chord(Modifiers::COMMAND, Key::B).has_every_button_within_its_width();
        window.key(Key::F5).has_every_button_within_its_width();
        window.click("Start the run").has_every_button_within_its_width();
    }
}

//! The question that comes before a player loses something.

use egui::{Key, Ui};
use roguewright_engine::internal::skin::{Command, Fact, Purpose};
use roguewright_ui::controls::is_entered;

use crate::subject::{Action, Control, Rank, Subject};
use crate::words;

pub struct Question {
    /// The id of a message, as are `stay` and `go_ahead`.
    pub title: &'static str,
    pub text: String,
    /// The words of the answer that loses nothing.
    pub stay: &'static str,
    /// The words of the other answer.
    pub go_ahead: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Stay,
    GoAhead,
}

impl Question {
    /// The controls for staying and for going ahead, with these words.
    pub fn controls(stay: &str, go_ahead: &str) -> [Control; 2] {
        let ahead = Control { rank: Rank::Aside, ..Control::new(Command::Confirm) };
        [Control::new(Command::Close).named(stay), ahead.named(go_ahead)]
    }

    pub fn subject(&self) -> Subject<'_> {
        let [stay, go_ahead] = Self::controls(&words::say(self.stay), &words::say(self.go_ahead));
        Subject::new(Purpose::Question)
            .fact(Fact::Name, words::say(self.title))
            .fact(Fact::Text, &self.text)
            .control(Command::Close, stay)
            .control(Command::Confirm, go_ahead)
    }
}

impl Answer {
    /// Escape stays, and so does Enter unless a button has the focus. Ask before the question is drawn.
    pub fn of_keys(ui: &Ui) -> Option<Self> {
        (is_entered(ui) || ui.input(|input| input.key_pressed(Key::Escape))).then_some(Self::Stay)
    }

    pub fn of_action(action: Action) -> Option<Self> {
        match action {
            Action::Command(Command::Close) => Some(Self::Stay),
            Action::Command(Command::Confirm) => Some(Self::GoAhead),
            _ => None,
        }
    }
}

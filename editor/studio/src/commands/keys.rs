//! Which keys run which command, on a desktop and in a browser.
//!
//! A page can keep most of its keys from the browser around it, but is never told of those that open and close tabs
//! and windows. The commands that have such keys on a desktop get others in a browser.

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::{Command, CommandInfo, ROW_MENU, RowAction, TABLE};

const IN_BROWSER: bool = cfg!(target_arch = "wasm32");
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

const BROWSER_SHORTCUTS: [(Command, Option<KeyboardShortcut>); 4] = [
    (Command::StartScreen, Some(KeyboardShortcut::new(CTRL_SHIFT, Key::O))),
    (Command::NewEntry, Some(KeyboardShortcut::new(CTRL, Key::Enter))),
    (Command::Table, Some(KeyboardShortcut::new(CTRL, Key::G))),
    (Command::Quit, None),
];

/// Second shortcuts, which no menu shows.
const ALIASES: [(Command, KeyboardShortcut); 3] = [
    (Command::Redo, KeyboardShortcut::new(CTRL, Key::Y)),
    (Command::ZoomIn, KeyboardShortcut::new(CTRL, Key::Equals)),
    (Command::OnRows(RowAction::Delete), KeyboardShortcut::new(Modifiers::NONE, Key::Backspace)),
];

impl CommandInfo {
    /// The command's shortcut on the platform that the studio is running on.
    pub fn shortcut(&self) -> Option<KeyboardShortcut> {
        self.shortcut_in(IN_BROWSER)
    }

    fn shortcut_in(&self, browser: bool) -> Option<KeyboardShortcut> {
        let other = BROWSER_SHORTCUTS.iter().find(|(command, _)| browser && *command == self.command);
        other.map_or(self.shortcut, |(_, shortcut)| *shortcut)
    }

    fn all_shortcuts(&self, browser: bool) -> impl Iterator<Item = KeyboardShortcut> {
        let aliases = ALIASES.iter().filter(|(command, _)| *command == self.command);
        self.shortcut_in(browser).into_iter().chain(aliases.map(|(_, shortcut)| *shortcut))
    }
}

/// The command whose shortcut was pressed. It is taken from the input, so that no text box also acts on it.
pub fn pressed(ctx: &Context) -> Option<Command> {
    take_shortcut(ctx, |row| row.menu != ROW_MENU)
}

/// The row command whose shortcut was pressed. Ask only while a tree has the keyboard and a selected row.
pub fn pressed_in_tree(ctx: &Context) -> Option<Command> {
    take_shortcut(ctx, |row| row.menu == ROW_MENU)
}

fn take_shortcut(ctx: &Context, is_live: fn(&&CommandInfo) -> bool) -> Option<Command> {
    let rows = TABLE.iter().filter(is_live);
    let mut shortcuts: Vec<_> =
        rows.flat_map(|row| row.all_shortcuts(IN_BROWSER).map(|shortcut| (row.command, shortcut))).collect();
    // egui lets Ctrl+Shift+S pass for Ctrl+S, so the longer ones are tried first.
    shortcuts.sort_by_key(|(_, shortcut)| !shortcut.modifiers.shift);
    ctx.input_mut(|input| shortcuts.into_iter().find(|(_, shortcut)| input.consume_shortcut(shortcut)))
        .map(|(command, _)| command)
}

/// Whether the browser around the studio must leave a key alone. That does not depend on what is selected, so that a
/// key which wraps a row never reloads the page instead.
pub fn is_kept_from_browser(modifiers: Modifiers, key: Key) -> bool {
    // A page is given the clipboard only by the browser's own Copy. Ctrl with Alt types letters on many keyboards.
    if key == Key::C || modifiers.ctrl && modifiers.alt {
        return false;
    }
    let select_all = KeyboardShortcut::new(CTRL, Key::A);
    let mut shortcuts = TABLE.iter().flat_map(|row| row.all_shortcuts(true)).chain([select_all]);
    shortcuts.any(|shortcut| shortcut.logical_key == key && modifiers.matches_logically(shortcut.modifiers))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all_shortcuts(browser: bool) -> Vec<KeyboardShortcut> {
        TABLE.iter().flat_map(|row| row.all_shortcuts(browser)).collect()
    }

    #[test]
    fn no_shortcut_in_a_browser_is_one_that_browsers_keep() {
        let with_ctrl = [Key::N, Key::T, Key::W, Key::Q, Key::Tab, Key::PageUp, Key::PageDown];
        let kept = with_ctrl.into_iter().flat_map(|key| [(CTRL, key), (CTRL_SHIFT, key)]);
        // Firefox's private window, and Safari's address bar and settings.
        for (modifiers, key) in kept.chain([(CTRL_SHIFT, Key::P), (CTRL, Key::L), (CTRL, Key::Comma)]) {
            assert!(!all_shortcuts(true).contains(&KeyboardShortcut::new(modifiers, key)), "{modifiers:?} {key:?}");
        }
    }

    #[test]
    fn no_two_commands_share_a_shortcut() {
        for shortcuts in [false, true].map(all_shortcuts) {
            for (place, shortcut) in shortcuts.iter().enumerate() {
                assert!(!shortcuts[..place].contains(shortcut), "{shortcut:?}");
            }
        }
    }

    #[test]
    fn a_browser_is_left_the_clipboard_typing_and_its_other_keys() {
        for shortcut in all_shortcuts(true).into_iter().filter(|shortcut| shortcut.logical_key != Key::C) {
            assert!(is_kept_from_browser(shortcut.modifiers, shortcut.logical_key), "{shortcut:?}");
        }
        let (none, alt_graph) = (Modifiers::NONE, CTRL | Modifiers::CTRL | Modifiers::ALT);
        let left =
            [(CTRL, Key::C), (CTRL, Key::X), (CTRL, Key::V), (none, Key::E), (alt_graph, Key::E), (none, Key::F11)];
        for (modifiers, key) in left {
            assert!(!is_kept_from_browser(modifiers, key), "{modifiers:?} {key:?}");
        }
    }
}

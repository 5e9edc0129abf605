//! The player's own words, in the language of the game on show.
//!
//! No screen has a word in its code. Each asks for a message by its id, and the game can replace any. Like the game's
//! colours, the language is kept for the thread, and follows the [skin](crate::skin::set).

use std::cell::RefCell;

use roguewright_engine::Document;
use roguewright_engine::internal::analysis::text;
use roguewright_engine::internal::declare::capitalize;
use roguewright_engine::internal::document::Json;
use roguewright_engine::internal::language::{Language, Message, Value};
use roguewright_engine::view::{KeyName, Keys, Text};

use crate::{gamepad, keys};

thread_local! {
    static GAME: RefCell<Json> = RefCell::default();
}

/// From now on, this thread speaks the language of this game.
pub fn set(document: &Document) {
    GAME.set(document.root().clone());
}

/// Does some work in the language of another game. In a browser, background work shares the window's thread.
pub(crate) fn speaking<T>(document: &Document, work: impl FnOnce() -> T) -> T {
    let before = GAME.replace(document.root().clone());
    let result = work();
    GAME.set(before);
    result
}

pub(crate) fn with_language<T>(read: impl FnOnce(Language<'_>) -> T) -> T {
    GAME.with_borrow(|game| read(Language::of(game)))
}

pub(crate) fn of(message: Message) -> String {
    with_language(|language| language.words(message))
}

/// A message with no arguments.
pub(crate) fn say(id: &'static str) -> String {
    of(Message::new(id))
}

/// A message about one thing.
pub(crate) fn about(id: &'static str, it: impl Into<Value>) -> String {
    of(Message::of(id, it))
}

/// “Burn: Deal 2 damage.”
pub(crate) fn named(name: impl Into<Value>, text: impl Into<Value>) -> String {
    of(Message::new("name-and-text").with("name", name).with("text", text))
}

/// Items with the message `joint` between them, such as `joint-or`.
pub(crate) fn list<T: Into<Value>>(joint: &'static str, items: impl IntoIterator<Item = T>) -> String {
    with_language(|language| language.text(&Value::list(joint, items.into_iter().map(Into::into))).to_string())
}

pub(crate) fn key(key: KeyName) -> String {
    key_with_id(&serde_json::to_value(key).unwrap_or_default())
}

fn key_with_id(id: &serde_json::Value) -> String {
    let id = id.as_str().unwrap_or_default();
    let printed = egui::Key::from_name(&capitalize(id)).and_then(keys::legend);
    printed.map_or_else(|| with_language(|language| text::key_name(language, id)), str::to_owned)
}

/// A text in which each key that it names is the one that the player has bound, or the gamepad's button for the same.
pub(crate) fn with_keys(text: &Text, keys: Option<&Keys>, pad: &gamepad::Frame) -> String {
    let keys = serde_json::to_value(keys).unwrap_or_default();
    let name = |action: &str| match action {
        "up" | "down" | "left" | "right" if pad.is_in_use => arrow(action).map(str::to_owned),
        _ if pad.is_in_use && action.starts_with("aim_") => {
            Some(format!("{} {}", say("pad-right-stick"), arrow(&action[4..])?))
        }
        _ => {
            let button = serde_json::from_value(action.into()).ok().and_then(|action| pad.name(action));
            button.map(str::to_owned).or_else(|| keys.get(action).map(key_with_id))
        }
    };
    text.replaced(|span| name(span.entry.as_deref()?.strip_prefix("/keys/")?)).to_string()
}

fn arrow(way: &str) -> Option<&'static str> {
    [("up", "↑"), ("down", "↓"), ("left", "←"), ("right", "→")]
        .into_iter()
        .find(|(own, _)| *own == way)
        .map(|(_, it)| it)
}

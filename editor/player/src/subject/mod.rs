//! What a layout draws: a screen, a card, a fighter, or any other item of a list.
//!
//! A [`Subject`] has facts, states, lists of further subjects and controls, all in the words that layouts use. Screens
//! make subjects from the engine's views in each frame, and say nothing of how they look. A [`Scope`] is a subject at
//! its place on a screen, which is what formulas and styles are read against.

mod scope;

use std::borrow::Cow;

use egui::{Id, Pos2, Rect, Role};
use roguewright_engine::internal::skin::{Collection, Command, Fact, Purpose, State};
use roguewright_engine::view::{FighterView, Look, Text};
use roguewright_engine::{EntityId, Input, Number};
pub use scope::{Scope, Setting};

/// Something on the screen that feedback can move or aim at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A fighter, a card or a projectile.
    Thing(EntityId),
    /// A fighter's status, relic, item or resource, by its entry.
    Held(EntityId, Id),
    /// A hero's health, where the hero is not on show.
    Health(EntityId),
    Button(Command),
}

impl Key {
    pub fn held(holder: EntityId, entry: &str) -> Self {
        Self::Held(holder, Id::unique(entry))
    }
}

/// What pressing something asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Input(Input),
    Command(Command),
    /// The screen knows what it means to press the item at this index of this list.
    Item(Collection, usize),
    /// Gives the setting in this row this value.
    Set(usize, i32),
    ShowHero(EntityId),
    /// Opens the pile at this index of a fighter's own piles.
    ShowPile(EntityId, usize),
}

#[derive(Clone, Debug)]
pub enum Value<'a> {
    Words(Cow<'a, str>),
    Rich(&'a Text),
    Number(Number),
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(words: &'a str) -> Self {
        Self::Words(words.into())
    }
}

impl<'a> From<&'a String> for Value<'a> {
    fn from(words: &'a String) -> Self {
        words.as_str().into()
    }
}

impl From<String> for Value<'_> {
    fn from(words: String) -> Self {
        Self::Words(words.into())
    }
}

impl<'a> From<&'a Text> for Value<'a> {
    fn from(text: &'a Text) -> Self {
        Self::Rich(text)
    }
}

impl From<Number> for Value<'_> {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl From<i64> for Value<'_> {
    fn from(number: i64) -> Self {
        Self::Number(number.into())
    }
}

impl From<u32> for Value<'_> {
    fn from(number: u32) -> Self {
        i64::from(number).into()
    }
}

impl From<usize> for Value<'_> {
    fn from(number: usize) -> Self {
        (number as i64).into()
    }
}

impl std::fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Words(words) => words.fmt(f),
            Self::Rich(text) => text.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct States(u64);

impl States {
    #[must_use]
    pub fn with(self, state: State, holds: bool) -> Self {
        Self(self.0 | u64::from(holds) << state as u8)
    }

    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, state: State) -> bool {
        self.0 >> state as u8 & 1 != 0
    }
}

/// How readily something gets the keyboard's focus when nothing has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    #[default]
    Aside,
    /// It leads on from the screen.
    WayOn,
    /// It is what the screen is for.
    Choice,
}

/// What a button of a layout stands for.
#[derive(Clone, Debug)]
pub struct Control {
    /// `None` while it cannot be pressed.
    pub action: Option<Action>,
    pub rank: Rank,
    pub amount: Option<usize>,
    pub is_on: bool,
    /// Its accessible name, where the button's own words would not do. A button with no words shows it.
    pub label: Option<String>,
}

impl Control {
    pub fn new(command: Command) -> Self {
        use Command::{Close, Confirm, Continue, EndTurn, NewRun, NextHero, Skip, Start, Use};
        let leads_on = matches!(command, Close | Confirm | Continue | EndTurn | NewRun | NextHero | Skip | Start | Use);
        let rank = if leads_on { Rank::WayOn } else { Rank::Aside };
        Self { action: Some(Action::Command(command)), rank, amount: None, is_on: false, label: None }
    }

    /// A control that gives an input, or with `None` cannot be pressed.
    pub fn giving(command: Command, input: Option<Input>) -> Self {
        Self { action: input.map(Action::Input), ..Self::new(command) }
    }

    #[must_use]
    pub fn named(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }
}

/// What a subject's tooltip holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tip {
    #[default]
    None,
    /// Its name and its text, and then what those name.
    Whole,
    /// Only what its text names, since the text itself is on show.
    Keywords,
}

/// A path from one item of a map to another.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub to: usize,
    pub is_walked: bool,
    pub is_open: bool,
}

#[derive(Clone, Debug)]
#[must_use]
pub struct Subject<'a> {
    pub purpose: Purpose,
    pub key: Option<Key>,
    /// Tells a screen from the last one of its purpose, so that it arrives anew.
    pub salt: Id,
    /// A JSON Pointer to its entry, or nothing.
    pub entry: &'a str,
    pub look: Option<&'a Look>,
    /// The icon to show if its look has none.
    pub icon: &'a str,
    /// The fighter that it is or that has it. For a screen, the hero on show.
    pub fighter: Option<&'a FighterView>,
    /// Its accessible name. With none, the texts in its layout speak for themselves.
    pub label: String,
    pub role: Role,
    pub action: Option<Action>,
    pub rank: Rank,
    pub tip: Tip,
    pub can_be_dragged: bool,
    /// Where on the screen it is being held, if it is being dragged.
    pub held_at: Option<Pos2>,
    /// Its place on a map, in floors and lanes.
    pub spot: Pos2,
    pub links: Vec<Link>,
    /// The spots that its maps span, if that is more than their items do.
    pub span: Option<Rect>,
    /// How much larger than their layout says the items of its grids are.
    pub zoom: f32,
    pub states: States,
    facts: Vec<(Fact, Value<'a>)>,
    lists: Vec<(Collection, Vec<Subject<'a>>)>,
    controls: Vec<(Command, Control)>,
}

impl Default for Subject<'_> {
    fn default() -> Self {
        Self::new(Purpose::Part)
    }
}

impl<'a> Subject<'a> {
    pub fn new(purpose: Purpose) -> Self {
        Self {
            purpose,
            key: None,
            salt: Id::NULL,
            entry: "",
            look: None,
            icon: "",
            fighter: None,
            label: String::new(),
            role: Role::Label,
            action: None,
            rank: Rank::Aside,
            tip: Tip::None,
            can_be_dragged: false,
            held_at: None,
            spot: Pos2::ZERO,
            links: Vec::new(),
            span: None,
            zoom: 1.0,
            states: States::default(),
            facts: Vec::new(),
            lists: Vec::new(),
            controls: Vec::new(),
        }
    }

    pub fn named(name: impl Into<Value<'a>>) -> Self {
        Self::default().fact(Fact::Name, name)
    }

    pub fn of_entry(self, entry: &'a str, look: &'a Look) -> Self {
        let is_pictured = !look.image.is_empty() || look.animation.is_some();
        Self { entry, look: Some(look), ..self }.fact(Fact::Flavor, &look.flavor).state(State::Pictured, is_pictured)
    }

    /// Sets a fact. An empty text is no fact.
    pub fn fact(mut self, fact: Fact, value: impl Into<Value<'a>>) -> Self {
        self.facts.retain(|(known, _)| *known != fact);
        match value.into() {
            Value::Words(words) if words.is_empty() => {}
            Value::Rich(text) if text.is_empty() => {}
            value => self.facts.push((fact, value)),
        }
        self
    }

    pub fn maybe(self, fact: Fact, value: Option<impl Into<Value<'a>>>) -> Self {
        match value {
            Some(value) => self.fact(fact, value),
            None => self,
        }
    }

    pub fn state(self, state: State, holds: bool) -> Self {
        Self { states: self.states.with(state, holds), ..self }
    }

    pub fn list(mut self, collection: Collection, items: impl IntoIterator<Item = Subject<'a>>) -> Self {
        self.lists.retain(|(known, _)| *known != collection);
        self.lists.push((collection, items.into_iter().collect()));
        self
    }

    pub fn control(mut self, command: Command, control: Control) -> Self {
        self.controls.retain(|(known, _)| *known != command);
        self.controls.push((command, control));
        self
    }

    /// Gives it a plain control, if that is of use.
    pub fn offers(self, command: Command, is_of_use: bool) -> Self {
        if is_of_use { self.control(command, Control::new(command)) } else { self }
    }

    pub fn labelled(self, role: Role, label: impl Into<String>) -> Self {
        Self { role, label: label.into(), ..self }
    }

    pub fn keyed(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn explained(self, tip: Tip) -> Self {
        Self { tip, ..self }
    }

    /// Makes it one of the things that its screen is for. With no action, it is refused.
    pub fn choice(self, action: Option<Action>) -> Self {
        let chosen = Self { action, rank: Rank::Choice, ..self };
        chosen.state(State::Playable, action.is_some()).state(State::Refused, action.is_none())
    }

    /// Lets it be pressed, though it is not what its screen is for.
    pub fn pressable(self, action: Action) -> Self {
        Self { action: Some(action), ..self }.state(State::Playable, true)
    }

    pub fn value(&self, fact: Fact) -> Option<&Value<'a>> {
        self.facts.iter().find(|(known, _)| *known == fact).map(|(_, value)| value)
    }

    pub fn items(&self, collection: Collection) -> &[Subject<'a>] {
        self.lists.iter().find(|(known, _)| *known == collection).map_or(&[], |(_, items)| items)
    }

    pub fn control_for(&self, command: Command) -> Option<&Control> {
        self.controls.iter().find(|(known, _)| *known == command).map(|(_, control)| control)
    }
}

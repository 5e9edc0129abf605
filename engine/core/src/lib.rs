//! The deterministic engine behind Roguewright: it reads a game document, checks it, and plays it.
//!
//! In the examples, `text` is the crate's `doc/duel.rogue.json`: a knight, whose Strike deals 6 damage and counts a
//! blow, meets a rat with 12 health.
//!
//! A [`Document`] is compiled to a [`Game`], and a [`Run`] plays that:
//!
//! ```
//! use roguewright_engine::{Document, Game, Outcome, Packages, Run, Setup};
//!
//! # let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/doc/duel.rogue.json"));
//! let game = Game::compile(&Document::parse(text)?, &Packages::standard())?;
//! let mut run = Run::new(&game, &Setup::new(7))?;
//! let mut inputs = Vec::new();
//! while run.outcome().is_none() {
//!     run.inputs(&mut inputs);
//!     run.apply(inputs[0])?;
//! }
//! assert_eq!(run.outcome(), Some(Outcome::Victory));
//! assert_eq!(run.tally().cards_played, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`view`] has what a frontend draws, and [`extend`] what a host needs to add effects of its own.
//! The crate uses no file, clock or thread, and no float has a part in play.

mod analysis;
mod check;
mod choices;
mod compile;
mod content;
mod declare;
mod document;
mod effects;
mod genres;
mod hash;
mod journey;
mod kernel;
mod language;
mod limits;
mod nodes;
mod number;
mod problem;
mod run;
mod scenario;
mod sim;
mod skin;
mod space;
mod standard;
mod tables;
mod time;
mod timeline;
mod world;

pub use compile::Game;
pub use document::{Document, ReadError};
pub use effects::Packages;
pub use genres::realtime::arena::Controls;
pub use number::{Number, NumberError};
pub use problem::{Invalid, Problem, Severity};
pub use run::{
    Divergence, Happening, HappeningKind, Impact, Input, LoadError, Loaded, Observer, Outcome, ParseInputError,
    Profile, Recording, Refused, Run, Setup, SetupError, Stall, StateHash, Story, Tally, WorkingLine, view,
};
pub use scenario::{Mismatch, RowReport, Scenario, ScenarioReport};
pub use world::{EntityId, Runaway};

/// What a host program needs to add its own steps, values and events.
///
/// A node is one struct. Its doc comments are its help, its `schemars` attributes give its kind and
/// its sentence, and its fields use the types here. `docs/extending.md` has a whole example.
///
/// ```
/// use roguewright_engine::extend::{Exec, Flow, Package, Step, Steps};
/// use roguewright_engine::{Document, Packages, Scenario};
///
/// /// Runs some steps two times.
/// #[derive(serde::Deserialize, schemars::JsonSchema)]
/// #[schemars(title = "Twice", extend("kind" = "demo.twice", "category" = "Demo", "icon" = "repeat"))]
/// #[schemars(extend("sentence" = "Twice", "text" = ["Twice: {program}"]))]
/// struct Twice {
///     /// The steps.
///     program: Steps,
/// }
///
/// impl Step for Twice {
///     fn run(&self, cx: &mut Exec<'_>) -> Flow {
///         if cx.progress() == 2 {
///             return Flow::Done;
///         }
///         cx.advance();
///         cx.run(self.program);
///         Flow::Again
///     }
/// }
///
/// # let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/doc/duel.rogue.json"));
/// let packages = Packages::standard().with(Package::new("demo").step::<Twice>())?;
/// let hit = r#"{ "kind": "damage", "amount": 6 }"#;
/// let document = Document::parse(&text.replace(hit, &format!(r#"{{ "kind": "demo.twice", "program": [{hit}] }}"#)))?;
///
/// let scenario = Scenario::of_hero("knight").hand(["strike"]).enemy("rat", 20).play("strike");
/// assert!(scenario.expect("target.health", 8).run(&document, &packages)?.passed());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod extend {
    pub use crate::declare::DeclarationError;
    pub use crate::declare::fields::{
        Actor, Actors, Amount, Card, Cards, Condition, Consumables, EntryId, Ref, Relic, Relics, Statuses, Steps,
        Thing, Things, Which, section,
    };
    pub use crate::effects::Package;
    pub use crate::effects::{
        Answer, ConditionNode, Event, EventKind, Exec, Flow, Landing, NumberNode, Question, Reader, Selection, Step,
        ThingsNode, ValueKind,
    };
}

#[doc(hidden)]
pub mod internal;

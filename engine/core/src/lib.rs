//! The deterministic engine behind Roguewright: it reads a game document, checks it, and plays it.
//!
//! ```no_run
//! use roguewright_engine::{Document, Game, Packages, Run, Setup};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let text = std::fs::read_to_string("my-game.rogue.json")?;
//! let game = Game::compile(&Document::parse(&text)?, &Packages::standard())?;
//! let mut run = Run::new(&game, &Setup::new(7))?;
//! let mut inputs = Vec::new();
//! while run.outcome().is_none() {
//!     run.inputs(&mut inputs);
//!     run.apply(inputs[0])?;
//! }
//! println!("{:?} after {} turns", run.outcome(), run.tally().turns);
//! # Ok(())
//! # }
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
mod limits;
mod nodes;
mod number;
mod problem;
mod run;
mod scenario;
mod sim;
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
    Profile, Recording, Refused, Run, Setup, SetupError, Stall, StateHash, Tally, WorkingLine, view,
};
pub use scenario::{Mismatch, RowReport, Scenario, ScenarioReport};
pub use world::{EntityId, Runaway};

/// What a host program needs to add its own steps, values and events.
///
/// A node is one struct. Its doc comments are its help, its `schemars` attributes give its kind and
/// its sentence, and its fields use the types here. `docs/extending.md` has a whole example.
pub mod extend {
    pub use crate::declare::DeclarationError;
    pub use crate::declare::fields::{
        Actor, Actors, Amount, Card, Cards, Condition, Consumables, EntryId, Ref, Relic, Relics, Statuses, Steps,
        Thing, Things, section,
    };
    pub use crate::effects::Package;
    pub use crate::effects::{
        Answer, ConditionNode, Event, EventKind, Exec, Flow, Landing, NumberNode, Question, Reader, Selection, Step,
        ThingsNode, ValueKind,
    };
}

#[doc(hidden)]
pub mod internal;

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
mod arena;
mod battle;
mod caves;
mod choices;
mod content;
mod declare;
mod document;
mod dungeons;
mod effects;
mod game;
mod journey;
mod limits;
mod maps;
mod nodes;
mod number;
mod packages;
mod problem;
mod run;
mod world;

pub use arena::Controls;
pub use document::{Document, ReadError};
pub use game::Game;
pub use number::{Number, NumberError};
pub use packages::Packages;
pub use problem::{Invalid, Problem, Severity};
pub use run::scenario::{Mismatch, RowReport, Scenario, ScenarioReport};
pub use run::{
    Divergence, Happening, HappeningKind, Impact, Input, LoadError, Loaded, Observer, Outcome, ParseInputError,
    Profile, Recording, Refused, Run, Setup, SetupError, Stall, StateHash, Tally, WorkingLine, view,
};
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
    pub use crate::effects::{
        Answer, ConditionNode, Event, EventKind, Exec, Flow, Landing, NumberNode, Question, Reader, Selection, Step,
        ThingsNode, ValueKind,
    };
    pub use crate::packages::Package;
}

/// What only Roguewright's own tools use. It is no part of the supported API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::analysis::*;
    pub use crate::declare::*;
    pub use crate::document::{Amendment, Json, Key, Patch, Path, Renames, line_and_column, locate, parse};
    pub use crate::game::{blueprint, rough_game};
    pub use crate::maps::{Blueprint, Impossible, PROOF_SEED, RouteFigures};
    pub use crate::problem::Fix;
    pub use crate::run::checksum;
    pub use crate::world::Generator;

    pub mod content {
        pub use crate::content::*;
    }

    pub mod lab {
        pub use crate::run::lab::*;
    }

    pub mod timeline {
        pub use crate::run::timeline::*;
    }

    pub mod limits {
        pub use crate::limits::*;
    }
}

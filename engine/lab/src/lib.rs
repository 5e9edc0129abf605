//! Bots, simulation and the study of a game's balance. Internal to Roguewright: its API may change in any release.
//!
//! A [`Version`] is a game with the [`Ratings`] that bots have learnt about it. [`simulate()`] plays a [`Series`] of
//! runs into a [`Summary`]. A [`Study`] also counts what happens in each run, and a [`Report`] words its [`Results`]. A
//! [`Tuner`] plays a series at many values of one number.
//!
//! Every result follows from the game and the seeds alone, never from threads, shards or the clock.

mod bots;
mod canonical;
mod clusters;
mod count_map;
mod effects;
mod error;
mod findings;
mod learning;
mod ratings;
mod report;
mod seeds;
mod series;
mod shard;
mod simulate;
mod statistics;
mod study;
mod summary;
mod tunable;
mod tuning;
mod version;
mod wording;
mod workers;

pub use bots::{Bot, BotKind, RandomBot, ThinkingBot, play};
pub use effects::Effect;
pub use error::LabError;
pub use findings::{Finding, FindingKind, Phrase};
pub use ratings::Ratings;
pub use report::{
    Cell, Chart, Column, Line, ONE_RATING, Report, Row, Standing, Table, USUAL_MARGIN, is_figures, is_page, played_by,
};
pub use series::Series;
pub use shard::{Shard, ShardError, ShardResults};
pub use simulate::{simulate, simulate_recorded};
pub use statistics::Estimate;
pub use study::{Plan, ReplayPoint, Results, Study};
pub use summary::{Measure, Summary};
pub use tunable::{TunableNumber, float};
pub use tuning::{Reading, Tuner, Tuning};
pub use version::Version;
pub use wording::{counted, grouped};
pub use workers::{Phase, ProgressSink, WorkerPool, pause};

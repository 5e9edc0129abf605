//! Bots, simulation and the study of a game's balance. Internal to Roguewright: its API may change in any release.
//!
//! A [`Version`] is a game with the [`Ratings`] that bots have learnt about it. [`simulate()`] plays a [`Series`] of
//! runs into a [`Summary`]. A [`Study`] also counts what happens in each run, and a [`Report`] words its [`Results`]. A
//! [`Tuner`] plays a series at many values of some numbers.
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
mod levers;
mod proposal;
mod ratings;
mod ratings_file;
mod report;
mod seeds;
mod series;
mod shard;
mod simulate;
mod smoothing;
mod statistics;
mod study;
mod summary;
mod target;
mod tunable;
mod tuning;
mod verdicts;
mod version;
mod wording;
mod workers;

pub use bots::{Bot, BotKind, RandomBot, ThinkingBot, play};
pub use effects::Effect;
pub use error::LabError;
pub use findings::{Advice, Finding, FindingKind, Phrase};
pub use proposal::Proposal;
pub use ratings::Ratings;
pub use ratings_file::is_ratings;
pub use report::{
    Cell, Chart, Column, Line, ONE_RATING, PlayerStanding, Report, Row, Standing, Table, USUAL_MARGIN, is_figures,
    is_page, played_by,
};
pub use series::Series;
pub use shard::{Shard, ShardError, ShardResults};
pub use simulate::{simulate, simulate_recorded};
pub use statistics::{Estimate, correlation};
pub use study::{Plan, Players, ReplayPoint, Results, Study};
pub use summary::{Measure, Summary};
pub use target::Target;
pub use tunable::{TunableNumber, changed, float};
pub use tuning::{RangedNumber, Reading, Tuner, Tuning};
pub use verdicts::{Judgement, TargetReading, Verdict};
pub use version::Version;
pub use wording::{counted, grouped};
pub use workers::{Phase, ProgressSink, WorkerPool, pause};

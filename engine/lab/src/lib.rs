//! Bots, simulation and the study of a game's balance. Internal to Roguewright: its API may change in any release.

mod bots;
mod clusters;
mod crew;
mod dial;
mod findings;
mod form;
mod ledger;
mod panel;
mod ratings;
mod report;
mod shard;
mod simulate;
mod statistics;
mod study;
mod summary;
mod tuning;
mod version;

pub use bots::{Bot, BotKind, RandomBot, ThinkingBot, play};
pub use crew::{LabError, ProgressSink, Stage, WorkerPool, pause};
pub use dial::{TunableNumber, float};
pub use findings::{Finding, FindingKind, Phrase};
pub use ratings::Ratings;
pub use report::{
    Cell, Chart, Column, Effect, Line, ONE_RATING, Report, Row, Standing, Table, USUAL_MARGIN, counted, grouped,
    is_figures, is_page, played_by,
};
pub use shard::{Shard, ShardError, Yield};
pub use simulate::{Series, simulate, simulate_recorded};
pub use statistics::Estimate;
pub use study::{Plan, ReplayPoint, Results, Study};
pub use summary::{Measure, Summary};
pub use tuning::{Bench, Reading, Tuning};
pub use version::Version;

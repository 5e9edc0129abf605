//! Bots and simulation. Internal to Roguewright: its API may change in any release.

mod bot;
mod greedy;
mod pilot;
mod simulate;

pub use bot::{Bot, BotKind, RandomBot, play};
pub use greedy::GreedyBot;
pub use simulate::{Study, StudyError, Summary, simulate, simulate_recorded};

//! Nodes that every genre uses: arithmetic, logic, lists, control flow, variables, and reacting to events.

pub mod arithmetic;
pub mod asking;
pub mod control;
pub mod entries;
pub mod history;
pub mod lists;
pub mod logic;
pub mod reacting;
pub mod targets;
pub mod timing;
pub mod variables;

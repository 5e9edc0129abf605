//! Whatever `check` accepts works, and what it refuses would not have.
//!
//! The tables are made from the declarations, so a new event, value or step joins them by itself. If it then fails
//! here, either its declaration is too wide or the game that the test plays has to be taught to bring it about.

mod filters;
mod rig;
mod steps;
mod uses;

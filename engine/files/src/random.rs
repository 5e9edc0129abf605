//! Numbers for what must be unique, such as a new game's id, a draft's name or a seed. No rule ever reads one.

/// A number that differs from call to call, and from machine to machine.
pub fn fresh_number() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    // The standard library seeds each `RandomState` from the operating system, but in a browser it has none.
    RandomState::new().hash_one(web_time::SystemTime::now())
}

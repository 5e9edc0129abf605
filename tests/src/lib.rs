//! End-to-end tests of Roguewright. They are all in `tests/`.

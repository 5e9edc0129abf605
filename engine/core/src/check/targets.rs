//! Checks of the ranges that a game's balance should stay in.

use super::runs::entries;
use crate::analysis::Site;
use crate::document::{Json, Section};
use crate::problem::Problem;

pub fn check(root: &Site<'_>, problems: &mut Vec<Problem>) {
    for target in entries(root, Section::Targets) {
        match ["least", "most"].map(|limit| target.json().get(limit).and_then(Json::as_number)) {
            [None, None] => {
                let message = "It has no limit, so every game meets it. Set “At least”, “At most” or both.";
                problems.push(Problem::warning("no_limit", &target.path.join("least"), message));
            }
            [Some(least), Some(most)] if least > most => {
                let message = format!("No figure is at least {least} and at most {most}.");
                problems.push(Problem::warning("empty_range", &target.path.join("least"), message));
            }
            _ => {}
        }
    }
}

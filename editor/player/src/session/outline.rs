//! Which lines of the log stand under which.

use roguewright_engine::{Happening, HappeningKind};

/// Follows the log line by line, and says under how many causes each stands.
///
/// That is not always its depth. What a rule does about something that has no line, such as an enemy's arrival, must
/// not seem to come of whatever line happens to be above it.
#[derive(Debug, Default)]
pub struct Outline {
    /// The depths of the lines that the next one may stand under.
    causes: Vec<u16>,
}

impl Outline {
    pub fn level(&mut self, line: &Happening) -> u16 {
        self.level_of(line.kind, line.depth)
    }

    fn level_of(&mut self, kind: HappeningKind, depth: u16) -> u16 {
        let depth = if matches!(kind, HappeningKind::Action | HappeningKind::Heading) { 0 } else { depth };
        self.causes.retain(|cause| *cause < depth);
        let level = self.causes.len() as u16;
        // The turn's own course is the cause of no line that merely comes after it.
        if kind == HappeningKind::Action || depth > 0 {
            self.causes.push(depth);
        }
        level
    }
}

#[cfg(test)]
mod tests {
    use HappeningKind::{Action, Effect, Heading};

    use super::*;

    #[test]
    fn a_line_stands_only_under_what_can_have_caused_it() {
        let mut outline = Outline::default();
        let lines =
            [(Action, 1), (Effect, 1), (Effect, 2), (Effect, 0), (Effect, 1), (Effect, 2), (Heading, 0), (Effect, 1)];
        assert_eq!(lines.map(|(kind, depth)| outline.level_of(kind, depth)), [0, 1, 2, 0, 0, 1, 0, 0]);
    }
}

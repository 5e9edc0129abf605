//! Which kinds of node a scenario really runs, as opposed to those that its game merely contains.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};

use crate::analysis::Site;
use crate::compile::Game;
use crate::declare::fields::EntryId;
use crate::document::Path;
use crate::effects::{Compiled, ProgramRow, Reading, Traced, Tracer};
use crate::genres::realtime::caves::CaveStep;

/// The paths of the nodes that have run. Expectations add to it through a shared reference.
#[derive(Default)]
pub struct Coverage(RefCell<HashSet<Path>>);

impl Coverage {
    pub fn note_node(&self, path: &Path) {
        self.0.borrow_mut().insert(path.clone());
    }

    /// Notes the steps and rules that the interpreter reached, and the values that it read.
    pub fn note_traces(&self, game: &Compiled, tracer: &Tracer) {
        let values = &game.value_paths;
        let paths = tracer.traces.iter().filter_map(|trace| match trace.what {
            Traced::Reached(ProgramRow::Step(step)) => game.steps.get(step as usize).map(|step| &step.path),
            Traced::Reached(ProgramRow::Rule(rule)) => Some(&game[rule].path),
            Traced::Read(Reading::Number(node, _)) => values.numbers.get(node as usize),
            Traced::Read(Reading::Condition(node, _)) => values.conditions.get(node as usize),
            Traced::Read(Reading::Things(node, _)) => values.things.get(node as usize),
            Traced::Read(Reading::Entry(node, _)) => values.entries.get(node as usize),
            Traced::Read(Reading::Location(node, _)) => values.locations.get(node as usize),
            _ => None,
        });
        self.0.borrow_mut().extend(paths.cloned());
    }

    /// Notes the first `carved` steps of a room's cave, if it has one.
    pub fn note_cave(&self, game: &Compiled, room: EntryId, carved: usize) {
        let Some(room) = game.room(room) else { return };
        let steps = room.entry.cave.iter().take(carved).filter_map(|step| game.outside_node::<dyn CaveStep>(step.0));
        self.0.borrow_mut().extend(steps.map(|(_, path)| path.clone()));
    }
}

/// Plays a scenario, and returns the kind of each node that ran: the steps and rules that were reached, the values
/// that were read, the rows of the script and the cave steps. `None` if the game has no scenario with this id.
pub fn kinds_run(game: &Game, id: &str) -> Option<BTreeSet<String>> {
    let coverage = Coverage::default();
    super::play(game, id, super::Tracing::Coverage(&coverage))?;
    let root = Site::root(&game.0.document, &game.0.packages);
    let kind_at = |path: &Path| root.at(path)?.json().kind().map(str::to_owned);
    let mut kinds = BTreeSet::new();
    for path in coverage.0.into_inner() {
        kinds.extend(kind_at(&path));
        // The player uses an ability, so the interpreter reaches only the steps of its program.
        if path.parent().field() == Some("program") {
            kinds.extend(kind_at(&path.parent().parent()).filter(|kind| kind == "ability"));
        }
    }
    Some(kinds)
}

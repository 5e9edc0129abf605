//! Which hidden variables a player could not work out.
//!
//! A player who knows the rules by heart can keep count of a hidden variable that only follows what is seen, such as
//! a boss's phase. One that luck may reach is a secret, and an imagined run must not know it. Luck is taken to reach a
//! variable if anything is rolled, or any secret is read, anywhere in a program that changes it.

use std::collections::{HashMap, HashSet};

use crate::analysis::Site;
use crate::declare::fields::EntryId;
use crate::declare::{Family, Need};
use crate::document::{Json, Path, Section};
use crate::tables::{Data, Entry};

/// What one rule, or one outermost list of steps, has to do with luck. Variables and procedures go by their paths.
#[derive(Default)]
struct Passage {
    is_lucky: bool,
    /// The variables that it reads. A procedure reads itself, since its callers fill in its parameters.
    reads: Vec<Path>,
    /// The variables that it changes, and the procedures that it calls.
    writes: Vec<Path>,
}

pub fn secret_variables(root: &Site<'_>, entries: &[Entry]) -> Vec<EntryId> {
    let is_hidden = |entry: &Entry| matches!(&entry.data, Data::Variable(variable) if !variable.visible);
    let hidden: HashMap<_, _> =
        (0..).map(EntryId).zip(entries).filter(|(_, it)| is_hidden(it)).map(|(id, it)| (&it.path, id)).collect();
    if hidden.is_empty() {
        return Vec::new();
    }
    let passages = passages(root);
    let mut readers = HashMap::<&Path, Vec<&Passage>>::new();
    for passage in &passages {
        passage.reads.iter().for_each(|read| readers.entry(read).or_default().push(passage));
    }
    let mut due: Vec<_> = passages.iter().filter(|passage| passage.is_lucky).collect();
    let mut reached = HashSet::new();
    while let Some(passage) = due.pop() {
        let is_unseen = |path: &&Path| path.section() == Some(Section::Procedures) || hidden.contains_key(path);
        for written in passage.writes.iter().filter(is_unseen).filter(|written| reached.insert(*written)) {
            due.extend(readers.remove(written).unwrap_or_default());
        }
    }
    let mut secrets: Vec<_> = reached.into_iter().filter_map(|path| hidden.get(path).copied()).collect();
    secrets.sort_unstable_by_key(|id| id.0);
    secrets
}

fn passages(root: &Site<'_>) -> Vec<Passage> {
    let mut passages = Vec::new();
    root.walk(&mut |site| {
        let is_played = |section: Section| section.is_compiled() && section != Section::Scenarios;
        if site.value.is_none() || site.is_left_out() || !site.path.section().is_none_or(is_played) {
            return false;
        }
        let is_rule = site.record().is_some_and(|record| record.family == Some(Family::Rule));
        let is_whole = is_rule || site.shape.row_family() == Some(Family::Step);
        if is_whole && writes_anything(site.json()) {
            passages.push(passage(site));
        }
        !is_whole
    });
    passages
}

/// A quick look, which spares most programs the walk.
fn writes_anything(json: &Json) -> bool {
    json.get("variable").or(json.get("procedure")).is_some()
        || json.fields().map(|(_, inner)| inner).chain(json.items()).any(writes_anything)
}

fn passage(whole: &Site<'_>) -> Passage {
    // A secret move is picked by luck, and is not shown.
    let is_secret_move = whole.path.section() == Some(Section::Enemies)
        && whole.parent().is_some_and(|holder| holder.json().flag("secret"));
    let mut passage = Passage { is_lucky: is_secret_move, ..Passage::default() };
    passage.reads.extend(Some(whole.path.first(2)).filter(|entry| entry.section() == Some(Section::Procedures)));
    whole.walk(&mut |site| {
        let Some(record) = site.record().filter(|_| !site.is_left_out()) else { return !site.is_left_out() };
        let node = site.json();
        passage.is_lucky |=
            record.needs.contains(&Need::Dice) || node.kind() == Some("at_random") || node.text("pile") == Some("draw");
        passage.writes.extend(site.procedure().map(|(id, _)| Path::entry(Section::Procedures, id)));
        let variables = if record.family == Some(Family::Step) { &mut passage.writes } else { &mut passage.reads };
        variables.extend(node.text("variable").map(|id| Path::entry(Section::Variables, id)));
        true
    });
    passage
}

//! Several versions of one game: joining two that have grown from a third, and saying what has changed.
//!
//! A join never loses either side. Where both have changed the same thing, the game gets our value, and theirs is kept
//! in its field `conflicts`. Such a game opens like any other, and has an error until each conflict is settled.

mod changes;
mod merge;

pub use changes::{Change, changes, place_in_words, value_in_words};
pub use merge::{Conflict, Merged, merge};
use roguewright_engine::Document;
use roguewright_engine::internal::document::{Json, Patch, Path};

const CONFLICTS: &str = "conflicts";

/// Joins two versions of a game, and returns it with the conflicts that it now holds.
pub fn join(base: &Document, ours: &Document, theirs: &Document) -> (Document, Vec<Conflict>) {
    let Merged { ours: root, conflicts, .. } = merge(base.root(), ours.root(), theirs.root());
    let joined = Document::from_root(root);
    // Either side may have had conflicts that were never settled.
    let conflicts = [self::conflicts(&joined), conflicts].concat();
    (with_conflicts(joined, &conflicts), conflicts)
}

/// The conflicts that a game holds. Our side of each is what the game has at that place now.
pub fn conflicts(game: &Document) -> Vec<Conflict> {
    let read = |stored: &Json| {
        let path = Path::parse(stored.text("path")?);
        Some(Conflict { ours: game.root().at(&path).cloned(), theirs: stored.get("theirs").cloned(), path })
    };
    game.root().get(CONFLICTS).map_or(&[][..], Json::items).iter().filter_map(read).collect()
}

fn with_conflicts(game: Document, conflicts: &[Conflict]) -> Document {
    let stored = conflicts.iter().map(|Conflict { path, theirs, .. }| {
        Json::object([("path", (*path.to_string()).into())].into_iter().chain(theirs.clone().map(|it| ("theirs", it))))
    });
    let root = game.root().clone();
    Document::from_root(if conflicts.is_empty() {
        root.without(CONFLICTS)
    } else {
        root.with(CONFLICTS, Json::array(stored))
    })
}

/// The game with their side of a conflict in it. `None` if what held that place has been deleted since.
pub fn with_theirs(game: &Document, Conflict { path, theirs, .. }: &Conflict) -> Option<Document> {
    let (mut game, path) = (game.clone(), path.clone());
    // A section is in a file only while it has entries.
    if path.keys().len() == 2 && game.root().at(&path.parent()).is_none() {
        game.apply([Patch::Insert { path: path.parent(), value: Json::empty_object(), position: None }])?;
    }
    let patch = match (game.root().at(&path), theirs.clone()) {
        (None, None) => return Some(game),
        (Some(_), None) => Patch::Remove { path },
        (Some(_), Some(value)) => Patch::Replace { path, value },
        (None, Some(value)) => Patch::Insert { path, value, position: None },
    };
    game.apply([patch]).map(|_| game)
}

/// Settles a game's conflicts. `takes_theirs` says for each whether their side wins, or with `None` that it stays open.
pub fn settle(game: &Document, takes_theirs: &[Option<bool>]) -> Document {
    let (mut settled, mut open) = (game.clone(), Vec::new());
    for (place, conflict) in conflicts(game).into_iter().enumerate() {
        match takes_theirs.get(place).copied().flatten() {
            Some(false) => {}
            Some(true) if let Some(changed) = with_theirs(&settled, &conflict) => settled = changed,
            _ => open.push(conflict),
        }
    }
    with_conflicts(settled, &open)
}

//! What can be done to a row, by key, from its menu or from the palette.

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::Path;

use super::{bodies, is_main, item_noun, restructure};
use crate::commands::RowAction;
use crate::project::{Change, Edit, landing};

/// Whether a row can stand in this list.
pub fn takes(list: &Site<'_>, row: &Site<'_>) -> bool {
    let Shape::List(item) = &list.shape else { return false };
    match (&**item, &row.shape) {
        (Shape::Node(wanted), Shape::Node(given)) => wanted.family == given.family,
        (Shape::Record(wanted), Shape::Record(given)) => wanted.label == given.label,
        _ => false,
    }
}

/// Moves rows that stand side by side. `None` if `to` is where they are, or inside one of them.
pub fn move_rows(rows: &[Site<'_>], to: Path) -> Option<Edit> {
    let first = &rows.first()?.path;
    // Each row that leaves may shift the place that they are going to.
    let lands = rows.iter().try_fold(to, |to, _| landing(first, &to))?;
    let arrivals = rows.iter().rev().map(|row| Change::Insert(lands.clone(), row.json().clone()));
    let changes = restructure::replace(rows, Vec::new()).into_iter().chain(arrivals);
    Some(Edit {
        through: Some(lands.parent().join(lands.index()? + rows.len() - 1)),
        ..Edit::new(if rows.len() > 1 { "move rows" } else { "move a row" }, changes).showing(lands.clone())
    })
}

/// The last list inside `parent` that is on show and could take `row`.
fn last_body_for<'a>(parent: &Site<'a>, row: &Site<'_>) -> Option<Site<'a>> {
    let mut shown = bodies(parent).into_iter().rev().filter(|body| is_main(body) || !body.is_default());
    shown.find_map(|body| if takes(&body, row) { Some(body) } else { last_body_for(body.children().last()?, row) })
}

/// The nearest row around `row` that it could stand beside.
fn outer_row(root: &Site<'_>, row: &Site<'_>) -> Option<Path> {
    let mut ancestors = (0..row.path.keys().len()).rev().map(|depth| row.path.first(depth));
    ancestors.find(|outer| outer.index().is_some() && root.at(&outer.parent()).is_some_and(|list| takes(&list, row)))
}

/// `rows` stand side by side in one list. `None` if it cannot be done to them.
pub fn edit(action: RowAction, root: &Site<'_>, rows: &[Site<'_>]) -> Option<Edit> {
    let row = rows.first()?;
    let last = rows.last()?;
    let list = root.at(&row.path.parent())?;
    let index = row.path.index()?;
    let count = list.json().items().len();
    let after = |row: &Path| Some(row.parent().join(row.index()? + 1));
    let noun = if rows.len() > 1 { format!("{} rows", rows.len()) } else { item_noun(&list) };
    match action {
        RowAction::MoveUp if index > 0 => move_rows(rows, list.path.join(index - 1)),
        RowAction::MoveUp => move_rows(rows, outer_row(root, row)?),
        RowAction::MoveDown if index + rows.len() < count => move_rows(rows, list.path.join(index + rows.len() + 1)),
        RowAction::MoveDown | RowAction::Outdent => move_rows(rows, after(&outer_row(root, row)?)?),
        RowAction::Indent => {
            let body = last_body_for(&list.child(&index.checked_sub(1)?.into())?, row)?;
            move_rows(rows, body.path.join(body.json().items().len()))
        }
        RowAction::Duplicate => {
            let copy = after(&last.path)?;
            let copies = rows.iter().rev().map(|row| Change::Insert(copy.clone(), row.json().clone()));
            Some(Edit::new(format!("duplicate {noun}"), copies).showing(copy.clone()))
        }
        RowAction::Switch => {
            let switches =
                rows.iter().map(|each| Some(Change::Set(each.field("off")?.path, Some((!row.is_left_out()).into()))));
            Some(Edit::new(format!("switch {noun}"), switches.collect::<Option<Vec<_>>>()?))
        }
        RowAction::WrapInIf => restructure::wrap(rows, "if"),
        RowAction::WrapInRepeat => restructure::wrap(rows, "repeat"),
        RowAction::Unwrap => restructure::unwrap(&list, rows),
        RowAction::Extract => restructure::extract(root, rows),
        RowAction::Delete => {
            let next =
                count.checked_sub(rows.len() + 1).map_or(list.path.clone(), |last| list.path.join(index.min(last)));
            Some(Edit::new(format!("delete {noun}"), restructure::replace(rows, Vec::new())).showing(next))
        }
    }
}

//! Finding a row again after an edit.

use roguewright_engine::internal::document::{Json, Path, Renames};

/// Where a row is after an edit. `None` if it has been deleted.
pub fn moved(row: &Path, before: &Json, after: &Json, renames: &Renames) -> Option<Path> {
    let here = renames.follow(row);
    // A row that is inherited is written nowhere.
    let Some(was) = before.at(row).filter(|was| after.at(&here) != Some(was)) else { return Some(here) };
    let entry = here.first(2);
    let is_new_place = |place: &Path| before.at(place) != Some(was);
    let is_changed_in_place =
        before.at(&row.parent())?.items().len() == after.at(&here.parent()).map_or(0, |list| list.items().len());
    find(after.at(&entry)?, entry, was, &is_new_place).or(is_changed_in_place.then_some(here))
}

fn find(json: &Json, path: Path, wanted: &Json, is_fit: &impl Fn(&Path) -> bool) -> Option<Path> {
    if json == wanted && is_fit(&path) {
        return Some(path);
    }
    let items = json.items().iter().enumerate().map(|(index, item)| (path.join(index), item));
    let mut children = items.chain(json.fields().map(|(name, field)| (path.join(name), field)));
    children.find_map(|(path, child)| find(child, path, wanted, is_fit))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks where the second of the rows 1, 2 and 3 is among `rows`.
    fn check(rows: &str, expected: Option<&str>) {
        let game = |rows: &str| {
            roguewright_engine::internal::document::parse(&format!(r#"{{"cards": {{"a": {{"p": {rows}}}}}}}"#)).unwrap()
        };
        let moved = moved(&Path::parse("/cards/a/p/1"), &game("[1, 2, 3]"), &game(rows), &Renames::default());
        assert_eq!(moved, expected.map(|row| Path::parse(&format!("/cards/a/p/{row}"))), "{rows}");
    }

    #[test]
    fn a_row_is_found_wherever_it_has_gone() {
        check("[0, 1, 2, 3]", Some("2"));
        check("[2, 1, 3]", Some("0"));
        check("[1, 9, 3]", Some("1"));
        check(r#"[1, {"then": [2]}, 3]"#, Some("1/then/0"));
        check("[1, 3]", None);
    }
}

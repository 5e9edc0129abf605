//! How one version of a game differs from another, entry by entry.

use super::{Document, Json, Patch, Path, Section};

/// Entries that have got another id, in the order in which they did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Renames(Vec<(Path, Path)>);

impl Renames {
    /// Notes what one edit has renamed. A rename leaves its entry in place, and all others as they were.
    pub fn notice(&mut self, before: &Document, after: &Document) {
        for (section, entries) in after.root().fields() {
            let both = before.root().get(section).and_then(Json::as_object).zip(entries.as_object());
            let Some((old, new)) = both.filter(|(old, new)| !std::ptr::eq(*old, *new) && old.len() == new.len()) else {
                continue;
            };
            let differing: Vec<_> = old.keys().zip(new.keys()).filter(|(old, new)| old != new).take(2).collect();
            if let [(from, to)] = differing[..] {
                self.0.push((Path::entry(section, from), Path::entry(section, to)));
            }
        }
    }

    #[must_use]
    pub fn then(mut self, later: &Self) -> Self {
        self.0.extend(later.0.iter().cloned());
        self
    }

    /// The path that a value has after the renames, given the one that it had before.
    pub fn follow(&self, path: &Path) -> Path {
        self.0.iter().fold(path.clone(), |path, (from, to)| {
            if !path.starts_with(from) {
                return path;
            }
            to.keys().iter().chain(&path.keys()[from.keys().len()..]).cloned().collect()
        })
    }

    pub fn follow_id(&self, section: Section, id: &mut String) {
        *id = self.follow(&Path::entry(section, id)).field().unwrap_or_default().into();
    }

    pub(crate) fn to_json(&self) -> Json {
        let pointer = |path: &Path| Json::from(&*path.to_string());
        Json::array(self.0.iter().map(|(from, to)| Json::array([pointer(from), pointer(to)])))
    }

    pub(crate) fn from_json(json: &Json) -> Option<Self> {
        let pair = |pair: &Json| {
            let [from, to] = pair.items() else { return None };
            Some((Path::parse(from.as_str()?), Path::parse(to.as_str()?)))
        };
        json.items().iter().map(pair).collect::<Option<_>>().map(Self)
    }
}

/// Whole entries and settings to put in a game, or to take out. A diff still applies after other entries were edited.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DocumentDiff(Vec<Change>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Change {
    path: Path,
    /// The new value, and its position among its siblings. `None` removes the value at `path`.
    value: Option<(Json, usize)>,
}

impl DocumentDiff {
    /// The diff that turns `before` into `after`.
    pub fn between(before: &Document, after: &Document) -> Self {
        let mut diff = Self::default();
        diff.compare(&Path::default(), before.root(), after.root());
        diff
    }

    fn compare(&mut self, parent: &Path, before: &Json, after: &Json) {
        let gone = before.fields().filter(|(key, _)| after.get(key).is_none());
        self.0.extend(gone.map(|(key, _)| Change { path: parent.join(key), value: None }));
        for (position, (key, new)) in after.fields().enumerate() {
            match before.get(key) {
                Some(old) if old.is_identical(new) => {}
                Some(old) if parent.keys().is_empty() && is_in_same_order(old, new) => {
                    self.compare(&parent.join(key), old, new)
                }
                _ => self.0.push(Change { path: parent.join(key), value: Some((new.clone(), position)) }),
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|change| &change.path)
    }

    pub fn applied_to(&self, document: &Document) -> Document {
        let mut document = document.clone();
        for Change { path, value } in self.0.iter().cloned() {
            if value.is_some() && document.root().at(&path.parent()).is_none() {
                document.apply([Patch::Insert { path: path.parent(), value: Json::empty_object(), position: None }]);
            }
            let patch = match value {
                None => Patch::Remove { path },
                Some((value, _)) if document.root().at(&path).is_some() => Patch::Replace { path, value },
                Some((value, position)) => Patch::Insert { path, value, position: Some(position) },
            };
            document.apply([patch]);
        }
        document
    }

    pub(crate) fn to_json(&self) -> Json {
        Json::array(self.0.iter().map(|Change { path, value }| {
            let put =
                value.iter().flat_map(|(value, at)| [("position", (*at as i64).into()), ("value", value.clone())]);
            Json::object([("path", (*path.to_string()).into())].into_iter().chain(put))
        }))
    }

    pub(crate) fn from_json(json: &Json) -> Option<Self> {
        let change = |json: &Json| {
            let path = Some(Path::parse(json.text("path")?)).filter(|path| (1..=2).contains(&path.keys().len()))?;
            let Some(value) = json.get("value") else { return Some(Change { path, value: None }) };
            let position = json.get("position")?.as_number()?.as_whole()?.try_into().ok()?;
            Some(Change { path, value: Some((value.clone(), position)) })
        };
        json.items().iter().map(change).collect::<Option<_>>().map(Self)
    }
}

/// Whether both are objects, and have the keys that they share in the same order.
fn is_in_same_order(a: &Json, b: &Json) -> bool {
    a.as_object().zip(b.as_object()).is_some_and(|(a, b)| {
        a.keys().filter(|key| b.contains_key(*key)).eq(b.keys().filter(|key| a.contains_key(*key)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(cards: &str) -> Document {
        Document::from_root(crate::document::parse(&format!(r#"{{"cards": {{{cards}}}}}"#)).unwrap())
    }

    #[test]
    fn an_amendment_gives_the_other_version_with_its_order() {
        let versions = [r#""a": {}, "b": {}"#, r#""b": {}, "a": {}"#, r#""c": {}, "a": {"name": "A"}, "d": {}"#, ""];
        for (before, after) in versions.iter().flat_map(|before| versions.map(|after| (game(before), game(after)))) {
            let stored = DocumentDiff::between(&before, &after).to_json();
            assert_eq!(DocumentDiff::from_json(&stored).unwrap().applied_to(&before).to_text(), after.to_text());
        }
    }

    #[test]
    fn renames_are_followed_in_turn_and_a_new_order_is_none() {
        let versions = [r#""a": {}, "b": {}"#, r#""c": {}, "b": {}"#, r#""c": {}, "a": {}"#, r#""a": {}, "c": {}"#];
        let mut renames = Renames::default();
        for pair in versions.windows(2) {
            renames.notice(&game(pair[0]), &game(pair[1]));
        }
        let follow = |pointer| renames.follow(&Path::parse(pointer)).to_string();
        assert_eq!([follow("/cards/a/program/0"), follow("/cards/b")], ["/cards/c/program/0", "/cards/a"]);
    }
}

//! The three-way merge of JSON trees: by entry, by field, and by the rows of a list.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use roguewright_engine::internal::document::{Json, Path};
use similar::{Algorithm, DiffOp};

/// Aligning two lists takes time in step with their lengths multiplied. Past this product, the part between their common
/// start and their common end counts as changed whole.
const MOST_ROW_PAIRS: usize = 4_000_000;

/// A place that both sides have changed, each in its own way. `None` is for a side that has nothing there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    pub path: Path,
    pub ours: Option<Json>,
    pub theirs: Option<Json>,
}

/// Both sides' changes together.
#[derive(Debug)]
pub struct Merged {
    /// With our side of each conflict.
    pub ours: Json,
    /// With their side of each conflict.
    pub theirs: Json,
    pub conflicts: Vec<Conflict>,
}

pub fn merge(base: &Json, ours: &Json, theirs: &Json) -> Merged {
    let mut conflicts = Vec::new();
    let [ours, theirs] = values(&Path::default(), [base, ours, theirs].map(Some), &mut conflicts);
    Merged { ours: ours.unwrap_or_default(), theirs: theirs.unwrap_or_default(), conflicts }
}

/// A merged value as it is with our side of its conflicts, and with theirs.
type Both<T> = [T; 2];

fn is_same(a: Option<&Json>, b: Option<&Json>) -> bool {
    a.zip(b).map_or(a.is_none() && b.is_none(), |(a, b)| {
        a.is_identical(b) || a.as_number().is_some_and(|it| Some(it) == b.as_number())
    })
}

fn values(path: &Path, [base, ours, theirs]: [Option<&Json>; 3], conflicts: &mut Vec<Conflict>) -> Both<Option<Json>> {
    if is_same(base, theirs) || is_same(ours, theirs) {
        return [ours.cloned(), ours.cloned()];
    } else if is_same(base, ours) {
        return [theirs.cloned(), theirs.cloned()];
    }
    let present = || [base, ours, theirs].into_iter().flatten();
    let is_entry = path.keys().len() == 2 && path.section().is_some();
    // Two entries that have only their id in common must not be mixed, and neither must steps of different kinds.
    let has_fields = present()
        .all(|it| it.as_object().is_some() && Some(it.kind()) == present().next().map(Json::kind))
        && (base.is_some() || !is_entry && present().all(|it| it.kind().is_none()));
    // A section is in a file only while it has entries, so one that is gone is an empty one.
    let is_kept = ours.is_some() && theirs.is_some() || path.keys().len() == 1 && path.section().is_some();
    let sides = [base, ours, theirs].map(|side| side.unwrap_or(&Json::Null));
    if is_kept && has_fields {
        return fields(path, sides, conflicts).map(Some);
    } else if is_kept && present().all(|it| matches!(it, Json::Array(_))) {
        return rows(path, sides.map(Json::items), conflicts).map(Some);
    }
    conflicts.push(Conflict { path: path.clone(), ours: ours.cloned(), theirs: theirs.cloned() });
    [ours.cloned(), theirs.cloned()]
}

fn fields(path: &Path, sides: [&Json; 3], conflicts: &mut Vec<Conflict>) -> Both<Json> {
    let mut merged = [Vec::new(), Vec::new()];
    for key in order(sides) {
        let both = values(&path.join(key), sides.map(|side| side.get(key)), conflicts);
        for (fields, value) in merged.iter_mut().zip(both) {
            fields.extend(value.map(|value| (key.clone(), value)));
        }
    }
    merged.map(Json::object)
}

/// The keys of both sides, in the order of the side that has rearranged them, or else in ours. A key that only the other
/// side has comes before the one that follows it there.
fn order([base, ours, theirs]: [&Json; 3]) -> Vec<&Arc<str>> {
    let shared = |a: &Json, b: &Json| -> Vec<Arc<str>> {
        a.fields().map(|(key, _)| key).filter(|key| b.get(key).is_some()).cloned().collect()
    };
    let has_rearranged = |side| shared(side, base) != shared(base, side);
    let [leading, other] =
        if has_rearranged(theirs) && !has_rearranged(ours) { [theirs, ours] } else { [ours, theirs] };
    let (mut before, mut waiting) = (HashMap::new(), Vec::new());
    for (key, _) in other.fields() {
        match leading.get(key) {
            Some(_) => drop(before.insert(key, std::mem::take(&mut waiting))),
            None => waiting.push(key),
        }
    }
    let placed = leading.fields().flat_map(|(key, _)| before.remove(key).into_iter().flatten().chain([key]));
    placed.chain(waiting).collect()
}

/// For each row of `old`, where it is in `new`, if it is there unchanged.
pub(super) fn alignment(old: &[Json], new: &[Json]) -> Vec<Option<usize>> {
    let [old, new] = [old, new].map(|rows| rows.iter().map(Json::to_string).collect::<Vec<_>>());
    let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let [old_middle, new_middle] = [&old, &new].map(|rows| &rows[start..rows.len() - end]);
    let mut places: Vec<_> = (0..start).map(Some).chain(old_middle.iter().map(|_| None)).collect();
    if old_middle.len().saturating_mul(new_middle.len()) <= MOST_ROW_PAIRS {
        for operation in similar::capture_diff_slices(Algorithm::Myers, old_middle, new_middle) {
            if let DiffOp::Equal { old_index, new_index, len } = operation {
                (0..len).for_each(|step| places[start + old_index + step] = Some(start + new_index + step));
            }
        }
    }
    places.extend((new.len() - end..new.len()).map(Some));
    places
}

/// Cuts a list at the rows that neither side has touched, and merges each stretch between two of those by itself.
fn rows(path: &Path, sides: [&[Json]; 3], conflicts: &mut Vec<Conflict>) -> Both<Json> {
    let [base, ours, theirs] = sides;
    let places = alignment(base, ours).into_iter().zip(alignment(base, theirs)).enumerate();
    let untouched = places.filter_map(|(place, (ours, theirs))| Some([place, ours?, theirs?]));
    let (mut merged, mut from) = ([Vec::new(), Vec::new()], [0; 3]);
    let (known, mut is_torn) = (conflicts.len(), false);
    for to in untouched.chain([sides.map(<[Json]>::len)]) {
        let stretches = [0, 1, 2].map(|side| &sides[side][from[side]..to[side]]);
        let both = stretch(path, merged[0].len(), stretches, conflicts).unwrap_or_else(|| {
            is_torn = true;
            [stretches[1].into(), stretches[2].into()]
        });
        for (rows, stretch) in merged.iter_mut().zip(both) {
            rows.extend(stretch.into_iter().chain(base.get(to[0]).cloned()));
        }
        from = to.map(|place| place + 1);
    }
    let [ours, theirs] = merged.map(Json::array);
    if is_torn {
        // The two lists differ in their rows, so a place in one means nothing in the other.
        conflicts.truncate(known);
        conflicts.push(Conflict { path: path.clone(), ours: Some(ours.clone()), theirs: Some(theirs.clone()) });
    }
    [ours, theirs]
}

/// Whether each row can be taken for the one that was in its place. It cannot if an old row has moved up or down.
fn is_edited_in_place(base: &[Json], side: &[Json]) -> bool {
    let old: HashSet<_> = base.iter().map(Json::to_string).collect();
    base.len() == side.len() && base.iter().zip(side).all(|(was, is)| was == is || !old.contains(&is.to_string()))
}

/// `first` is where the stretch starts in the merged list. `None` if the two sides' rows cannot be matched up.
fn stretch(list: &Path, first: usize, sides: [&[Json]; 3], conflicts: &mut Vec<Conflict>) -> Option<Both<Vec<Json>>> {
    let [base, ours, theirs] = sides;
    let agreed = |rows: Vec<Json>| Some([rows.clone(), rows]);
    if base == theirs || ours == theirs {
        return agreed(ours.into());
    } else if base == ours {
        return agreed(theirs.into());
    } else if base.is_empty() {
        // Only a designer can say which of two new steps comes first, or which of two new lines of a picture. Other
        // lists, such as a pool or the rules of an entry, simply get both.
        let has_order = list.field() == Some("grid") || list.field() != Some("rules") && ours[0].kind().is_some();
        let known: HashSet<_> = ours.iter().map(Json::to_string).collect();
        let further = theirs.iter().filter(|row| !known.contains(&row.to_string()));
        return agreed(ours.iter().chain(further).cloned().collect()).filter(|_| !has_order);
    } else if is_edited_in_place(base, ours) && is_edited_in_place(base, theirs) {
        let row = |place: usize| values(&list.join(first + place), sides.map(|side| side.get(place)), conflicts);
        let (ours, theirs) = (0..base.len()).map(row).filter_map(|[ours, theirs]| ours.zip(theirs)).unzip();
        return Some([ours, theirs]);
    }
    // One side has changed these rows, and the other has only put more before or after them.
    [(ours, theirs), (theirs, ours)].into_iter().find_map(|(added, changed)| {
        let after = added.strip_prefix(base).map(|after| [changed, after].concat());
        let rows = after.or_else(|| added.strip_suffix(base).map(|before| [before, changed].concat()));
        rows.filter(|_| changed.len() <= base.len()).and_then(agreed)
    })
}

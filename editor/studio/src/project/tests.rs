//! Random edits of every kind, against what the history and the list of problems promise.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::{Json, Key};
use roguewright_files::{Encoding, SAMPLES, TEMPLATES};

use super::*;
use crate::project::IfChanged;

fn edit(project: &Project, kind: u8, [entry, place, other]: [Index; 3]) -> Option<Edit> {
    let root = Site::root(project.document(), &project.packages);
    let sections = root.children().into_iter().filter(|field| matches!(field.shape, Shape::Section(_)));
    let entries: Vec<_> = sections.flat_map(|section| section.children()).collect();
    let entry = entry.get(&entries);
    let mut sites = Vec::new();
    entry.walk(&mut |site| {
        sites.push(site.clone());
        site.value.is_some()
    });
    let written: Vec<_> = sites.iter().filter(|site| site.value.is_some()).collect();
    let site = place.get(&sites);
    let donor = other.get(&written);
    let id = entry.path.field()?;
    let neighbour = other.get(&entries).path.clone();
    let changes = match kind {
        0 => vec![Change::Set(site.path.clone(), site.starting_value())],
        1 => vec![Change::Set(donor.path.clone(), None)],
        // Anything in any place, as a hand-edited file may have it.
        2 => vec![Change::Set(site.path.clone(), donor.value.clone())],
        3 => {
            let rows: Vec<_> =
                written.iter().filter(|site| matches!(site.path.keys().last(), Some(Key::Index(_)))).collect();
            let row = rows.get(other.index(rows.len().max(1)))?;
            vec![Change::Insert(row.path.clone(), row.json().clone())]
        }
        4 => vec![Change::RenameEntry {
            entry: entry.path.clone(),
            to: format!("{id}_é"),
            remember: other.index(2) == 0,
        }],
        5 => vec![Change::Set(entry.path.join("draft"), Some((!entry.json().flag("draft")).into()))],
        6 => vec![Change::Set(entry.path.join("name"), Some((*format!("“{id}”\n\"{}\"", other.index(3))).into()))],
        7 => vec![Change::Set(entry.path.join("extends"), Some(neighbour.field()?.into()))],
        8 => vec![Change::Set(entry.path.parent().join(&*format!("{id}_2")), Some(entry.json().clone()))],
        9 => vec![Change::Set(entry.path.clone(), None)],
        10 => {
            let numbers: Vec<_> = written.iter().filter(|site| matches!(site.json(), Json::Number(_))).collect();
            vec![Change::Set(
                numbers.get(place.index(numbers.len().max(1)))?.path.clone(),
                Some((other.index(20) as i64).into()),
            )]
        }
        _ => {
            let to = neighbour.field().filter(|_| neighbour.parent() == entry.path.parent()).map(str::to_owned);
            let uses = project.usages(std::slice::from_ref(&entry.path)).into_iter().rev();
            let redirects = uses.map(|(usage, from)| Change::Redirect { usage, from, to: to.clone() });
            redirects.chain([Change::Set(entry.path.clone(), None)]).collect()
        }
    };
    Some(Edit::new("edit", changes))
}

proptest! {
    #![proptest_config(Config {
        cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn undo_and_redo_restore_each_byte_and_the_problems_are_those_of_a_fresh_check(
        game in prop::sample::select([&TEMPLATES[..], &SAMPLES[1..4]].concat()),
        edits in prop::collection::vec((0..12_u8, any::<[Index; 3]>()), 1..16),
    ) {
        let mut project = Project::untitled(game.document().unwrap(), Art::default(), Packages::standard());
        let mut texts = vec![project.document().to_text()];
        let is_current = |project: &Project| {
            let mut fresh = project.document.check(&project.packages);
            fresh.extend(project.art.problems(&project.document, &project.packages));
            assert_eq!(project.problems(), fresh);
        };
        for (kind, picks) in edits {
            let revision = project.revision();
            // A refused edit is no step, and so must have changed nothing.
            edit(&project, kind, picks).map(|edit| project.apply(&edit, &Path::default()));
            texts.extend((project.revision() > revision).then(|| project.document().to_text()));
            prop_assert_eq!(Some(&project.document().to_text()), texts.last());
            is_current(&project);
        }
        for text in texts.iter().rev().skip(1) {
            project.travel(Way::Back).unwrap();
            prop_assert_eq!(&project.document().to_text(), text);
        }
        is_current(&project);
        prop_assert!(!project.is_modified() && project.history.next_undo().is_none());
        for text in &texts[1..] {
            project.travel(Way::Forth).unwrap();
            prop_assert_eq!(&project.document().to_text(), text);
        }
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.rogue.json");
        project.snapshot().save(file.clone(), IfChanged::Ask, || true).unwrap();
        let opened = Project::open(file, Encoding::UTF_8, Packages::standard(), |_, _| true).unwrap().unwrap();
        is_current(&opened);
        prop_assert!(opened.document().root().is_identical(project.document().root()));
    }
}

#[test]
fn what_is_edited_during_a_save_is_still_unsaved_and_a_stopped_save_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let document = roguewright_files::TEMPLATES[0].start("Old").unwrap();
    let file = folder.path().join("a.rogue.json");
    let here = Path::default();
    let mut project = Project::untitled(document, Art::default(), Packages::standard());
    assert!(project.snapshot().save(file.clone(), IfChanged::Ask, || false).unwrap().is_none() && !file.exists());
    let snapshot = project.snapshot();
    project.apply(&Edit::new("retitle", [Change::Set(here.join("title"), Some("New".into()))]), &here).unwrap();
    project.note_saved(snapshot.save(file.clone(), IfChanged::Ask, || true).unwrap().unwrap());
    assert!(project.is_modified() && project.travel(Way::Back).is_some() && !project.is_modified());

    let mut counts = Vec::new();
    let opened = Project::open(file, Encoding::UTF_8, Packages::standard(), |done, _| {
        counts.push(done);
        done < 2
    });
    assert!(opened.unwrap().is_none() && counts == [0, 1, 2]);
}

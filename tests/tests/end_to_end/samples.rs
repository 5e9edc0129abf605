//! What has to hold for every entry of every sample.

use egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use roguewright_engine::internal::analysis::{Site, rename_entry};
use roguewright_engine::internal::declare::{Prominence, Shape};
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::{Document, Game, Packages, Run, Setup};
use roguewright_files::{SAMPLES, TEMPLATES};
use roguewright_lab::{Bot, RandomBot};

use crate::window::Window;

fn entries(game: &Document) -> Vec<Path> {
    let packages = Packages::standard();
    let ids = |section: &str| {
        game.root()
            .get(section)
            .into_iter()
            .flat_map(Json::fields)
            .map(|(id, _)| Path::entry(section, id))
            .collect::<Vec<_>>()
    };
    packages.sections().flat_map(|section| ids(&section.id)).collect()
}

/// All that is done and told in a few runs and in every scenario. Hashes would not do, since they cover ids.
fn course(document: &Document) -> Vec<String> {
    let (game, mut told) = (Game::compile(document, &Packages::standard()).unwrap(), Vec::new());
    for (seed, (hero, _)) in (1..).zip(game.entries("heroes").collect::<Vec<_>>().into_iter().cycle().take(4)) {
        let (mut bot, mut inputs, mut log) = (RandomBot::new(seed), Vec::new(), Vec::new());
        let mut run = Run::new(&game, &Setup::new(seed).with_hero(hero)).unwrap();
        for _ in 0..4000 {
            run.inputs(&mut inputs);
            let Some(input) = (!inputs.is_empty()).then(|| bot.choose(&run, &inputs)) else { break };
            run.apply_observed(input, &mut log).unwrap();
            told.push(input.to_string());
        }
        told.extend(log.iter().map(|line| line.text.to_string()).chain([format!(
            "{:?} {:?}",
            run.outcome(),
            run.tally()
        )]));
    }
    told.extend(game.entries("scenarios").map(|(id, _)| game.run_scenario(id).unwrap().passed().to_string()));
    told
}

#[test]
fn renaming_every_id_leaves_no_problem_and_changes_no_run() {
    let packages = Packages::standard();
    for before in SAMPLES.iter().chain(&TEMPLATES).map(|bundled| bundled.document().unwrap()) {
        // A language's id is its code, and cannot be just any.
        let before = Document::from_root(before.root().clone().without("languages"));
        let mut game = before.clone();
        // The new ids sort the other way round.
        for (entry, number) in entries(&before).iter().zip((0..9999).rev()) {
            let (section, id) = (entry.section().unwrap(), entry.field().unwrap());
            let patches = rename_entry(&Site::root(&game, &packages), section, id, &format!("x{number}"), true);
            game.apply(patches).unwrap();
        }
        assert!(entries(&game).iter().all(|entry| before.root().at(entry).is_none()));
        assert_eq!(game.check(&packages), [], "{}", game.title());
        let parting = course(&game).into_iter().zip(course(&before)).find(|(now, before)| now != before);
        assert_eq!(parting, None, "{}", game.title());
    }
}

/// The labels of the fields that the entry's page has to offer. Those of its rows are in their sentences and menus.
fn field_labels(group: &Site<'_>) -> Vec<String> {
    let is_offered = |site: &Site<'_>| {
        let field = site.field.as_ref().unwrap();
        let is_unseen = group.path.field_at(0) == Some("scenarios") && *field.name == *"look";
        field.prominence != Prominence::Managed
            && !is_unseen
            && field.belongs_at(&site.path)
            && (field.only_with.is_none() || site.value.is_some())
    };
    let fields = group.children().into_iter().filter(is_offered);
    fields
        .flat_map(|field| {
            if matches!(field.shape, Shape::Record(_)) { field_labels(&field) } else { vec![field.label().to_owned()] }
        })
        .collect()
}

fn visit(sample: usize) {
    let (game, packages, mut window) = (SAMPLES[sample].document().unwrap(), Packages::standard(), Window::new());
    window.click(game.title()).node("More options").scroll_to_me();
    let before = window.settle().click("More options").text();
    for path in entries(&game) {
        window.0.state_mut().go_to(&path.to_string());
        window.settle();
        let entry = Site::root(&game, &packages).at(&path).unwrap();
        assert_eq!(
            window.0.get_by_role_and_label(Role::TextInput, "Name").value().as_deref(),
            entry.json().text("name")
        );
        let nodes: Vec<_> = window.0.query_all_by(|_| true).map(|node| node.accesskit_node()).collect();
        let names: Vec<_> = nodes.iter().filter_map(|node| node.label().or(node.value())).collect();
        // These have an inspector that speaks in sentences and not in labels. The tests of the look work it.
        let has_form = ![Section::Layouts, Section::Feedback].map(Some).contains(&path.section());
        for label in field_labels(&entry).into_iter().filter(|_| has_form) {
            assert!(names.iter().any(|name| name.contains(&label)), "{path} has no control for {label}");
        }
        for node in nodes.iter().filter(|node| matches!(node.role(), Role::Button | Role::CheckBox | Role::TextInput)) {
            let name = node.label().unwrap_or_default();
            assert!(
                !name.is_empty() && !name.contains("{ \"") && !name.contains("[\""),
                "{path} has the control “{name}”"
            );
        }
    }
    for section in packages.sections().filter(|section| game.root().get(&section.id).is_some()) {
        window.tab(&section.plural).chord(Modifiers::COMMAND, Key::T);
        assert!(window.shows("Sort by Name"));
        window.chord(Modifiers::COMMAND, Key::T).0.event(Event::PointerGone);
    }
    assert_eq!(window.tab("Game").text(), before);
}

#[test]
fn looking_at_every_entry_of_the_card_games_changes_nothing_and_each_field_has_a_control() {
    [0, 5].into_iter().for_each(visit);
}

#[test]
fn looking_at_every_entry_of_the_games_with_rooms_does_so_too() {
    [1, 2, 3].into_iter().for_each(visit);
}

#[test]
fn looking_at_every_entry_of_the_cookbook_does_so_too() {
    visit(4);
}

//! Merging versions of a game, saying what has changed, and content packs.

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::{Document, Game, LoadError, Packages, Run, Setup};
use roguewright_files::export::{Export, Form};
use roguewright_files::pack::{self, Applied, Pack};
use roguewright_files::versions::{changes, conflicts, join, settle};
use roguewright_files::{Art, SAMPLES, TEMPLATES};
use serde_json::{Value, json};

fn edited(game: &Document, edit: impl FnOnce(&mut Value)) -> Document {
    let mut tree: Value = game.to_text().parse().unwrap();
    edit(&mut tree);
    Document::parse(&tree.to_string()).unwrap()
}

fn blank(edit: impl FnOnce(&mut Value)) -> Document {
    edited(&TEMPLATES[0].document().unwrap(), |game| {
        game["id"] = "test".into();
        edit(game);
    })
}

fn tree(game: &Document) -> Value {
    game.to_text().parse().unwrap()
}

fn hit(amount: i64) -> Value {
    json!({ "kind": "damage", "amount": amount })
}

fn add_card(game: &mut Value, id: &str) {
    game["cards"][id] = json!({ "name": id, "program": [hit(1)] });
    game["heroes"]["hero"]["deck"][id] = 1.into();
}

fn remove(game: &mut Value, section: &str, id: &str) {
    game[section].as_object_mut().unwrap().shift_remove(id);
}

#[test]
fn changes_that_do_not_meet_are_all_kept() {
    let rule = |event| json!([{ "kind": "trigger", "event": event, "program": [] }]);
    let ours = blank(|game| {
        add_card(game, "jab");
        game["cards"]["strike"]["cost"]["energy"] = 2.into();
        game["cards"]["defend"]["program"][0]["amount"] = 9.into();
        game["statuses"] = json!({ "burn": {} });
        game["rules"] = rule("turn_start");
    });
    let theirs = blank(|game| {
        add_card(game, "hook");
        game["cards"]["strike"]["program"][0]["amount"] = 8.into();
        game["cards"]["defend"]["program"].as_array_mut().unwrap().push(hit(2));
        game["statuses"] = json!({ "chill": {} });
        game["rules"] = rule("turn_end");
    });
    let (joined, conflicts) = join(&blank(|_| {}), &ours, &theirs);
    let game = tree(&joined);
    assert_eq!(conflicts, []);
    let keys = |section: &str| Vec::from_iter(game[section].as_object().unwrap().keys().cloned()).join(" ");
    assert_eq!([keys("cards"), keys("statuses")], ["strike defend jab hook", "burn chill"]);
    assert_eq!(game["cards"]["strike"]["cost"], json!({ "energy": 2 }));
    assert_eq!(game["cards"]["strike"]["program"], json!([hit(8)]));
    assert_eq!(
        game["cards"]["defend"]["program"],
        json!([{ "kind": "gain", "amount": 9, "resource": "block" }, hit(2)])
    );
    assert_eq!([&game["rules"][0]["event"], &game["rules"][1]["event"]], ["turn_start", "turn_end"]);
}

#[test]
fn each_kind_of_conflict_is_an_error_until_it_is_settled_either_way() {
    type Edit = fn(&mut Value);
    fn step(game: &mut Value, step: Value) {
        game["cards"]["strike"]["program"].as_array_mut().unwrap().push(step);
    }
    let cases: [(Edit, Edit, &str); 5] = [
        (
            |it| it["enemies"]["rat"]["health"] = 7.into(),
            |it| it["enemies"]["rat"]["health"] = 9.into(),
            "/enemies/rat/health",
        ),
        (|it| remove(it, "tags", "skill"), |it| it["tags"]["skill"]["name"] = "Trick".into(), "/tags/skill"),
        (|it| step(it, hit(1)), |it| step(it, hit(2)), "/cards/strike/program"),
        (
            |it| it["cards"]["new"] = json!({ "name": "A" }),
            |it| it["cards"]["new"] = json!({ "type": "skill" }),
            "/cards/new",
        ),
        (
            |it| it["cards"]["strike"]["program"][0] = json!({ "kind": "heal", "amount": 6 }),
            |it| it["cards"]["strike"]["program"][0]["amount"] = 7.into(),
            "/cards/strike/program/0",
        ),
    ];
    for (ours, theirs, place) in cases.into_iter().flat_map(|(a, b, place)| [(a, b, place), (b, a, place)]) {
        let [ours, theirs] = [ours, theirs].map(blank);
        let stored = Document::parse(&join(&blank(|_| {}), &ours, &theirs).0.to_text()).unwrap();
        assert_eq!(Vec::from_iter(conflicts(&stored).iter().map(|it| it.path.to_string())), [place]);
        assert!(stored.check(&Packages::standard()).iter().any(|it| it.code == "merge_conflict" && it.is_error()));
        assert_eq!(settle(&stored, &[None]), stored);
        assert_eq!(
            [false, true].map(|side| tree(&settle(&stored, &[Some(side)]))),
            [&ours, &theirs].map(tree),
            "{place}"
        );
    }
}

/// Each side puts rows of its own into a list at random, and takes some out.
#[test]
fn no_new_row_is_lost_and_no_deleted_one_comes_back() {
    let mut dice = Generator::new(1, 1, "rows");
    let with =
        |rows: &[i64]| blank(|game| game["cards"]["strike"]["program"] = rows.iter().copied().map(hit).collect());
    for _ in 0..300 {
        let base: Vec<i64> = (0..dice.below(6) as i64).collect();
        let sides = [100, 200].map(|first| {
            let mut rows = base.clone();
            rows.retain(|_| dice.below(5) > 0);
            (0..dice.below(3))
                .for_each(|new| rows.insert(dice.below(rows.len() as u64 + 1) as usize, first + new as i64));
            rows
        });
        let (joined, found) = join(&with(&base), &with(&sides[0]), &with(&sides[1]));
        for (own, is_theirs) in sides.iter().zip([false, true]) {
            let rows = tree(&settle(&joined, &vec![Some(is_theirs); found.len()]))["cards"]["strike"]["program"].take();
            let has = |row: &i64| rows.as_array().unwrap().contains(&hit(*row));
            assert!(own.iter().filter(|row| !base.contains(row)).all(has), "{base:?} {sides:?} {rows}");
            assert!(!base.iter().filter(|row| !own.contains(row)).any(has), "{base:?} {sides:?} {rows}");
        }
    }
}

#[test]
fn changes_are_told_in_the_editors_words() {
    let after = blank(|game| {
        game["title"] = "Bog".into();
        game["cards"]["strike"]["program"] = json!([hit(8), { "kind": "draw", "amount": 2 }]);
        game["cards"]["jab"] = json!({ "name": "Jab", "program": [hit(1)] });
        remove(game, "cards", "defend");
    });
    let told = changes(&blank(|_| {}), &after, &Packages::standard()).into_iter().map(|change| {
        let [before, after] = [change.before, change.after].map(|side| side.unwrap_or("-".into()).replace('\n', " /"));
        format!("{} | {} | {before} | {after}", change.subject, change.place)
    });
    let expected = [
        "The game | Title | Blank | Bog",
        "Card: Strike | When played › Deal 8 damage to the target › Amount | 6 | 8",
        "Card: Strike | When played | - | Draw 2 cards",
        "Card: Jab |  | - | Name: Jab /When played: /    Deal 1 damage to the target",
        "Card: Defend |  | Name: Defend /Cost: 1 Energy /Type: Skill /When played: /    You gain 5 Block | -",
    ];
    assert_eq!(told.collect::<Vec<_>>(), expected);
}

#[test]
fn an_export_differs_from_its_game_only_by_what_it_leaves_out() {
    let (game, packages) = (TEMPLATES[1].document().unwrap(), Packages::standard());
    let mut found = changes(&game, &game.export(&packages).unwrap(), &packages);
    found.retain(|change| {
        !change.place.ends_with("Notes") && !matches!(change.path.field_at(0), Some("scenarios" | "targets"))
    });
    assert_eq!(found, []);
}

/// A pack as it comes out of its exported file.
fn exported(base: &Document, name: &str, art: &Art, edit: impl FnOnce(&mut Value)) -> Pack {
    let (folder, document) = (tempfile::tempdir().unwrap(), edited(&pack::start(base, name), edit));
    let file = folder.path().join("a.pack.json");
    Export::new(&document, &Packages::standard(), art, &Form::Pack, &file).unwrap().write(None, false).unwrap();
    Pack::parse(&std::fs::read_to_string(file).unwrap()).unwrap()
}

fn applied(game: &Document, packs: &[&Pack]) -> Applied {
    let packages = Packages::standard();
    pack::apply(&Game::compile(&game.export(&packages).unwrap(), &packages).unwrap(), packs, &packages)
}

#[test]
fn a_pack_on_an_export_plays_as_it_did_in_the_studio_and_brings_only_its_own_art() {
    let base = blank(|game| game["cards"]["strike"]["upgrade"] = json!({ "program": [hit(9)] }));
    let edit = |game: &mut Value| {
        game["cards"]["strike"]["cost"]["energy"] = 0.into();
        game["enemies"]["rat"]["look"] = json!({ "image": "art/crawler/wall.png" });
        game["heroes"]["hero"]["look"] = json!({ "icon": "game:bat" });
        remove(game, "cards", "defend");
        game["heroes"]["hero"]["deck"] = json!({ "strike": 5 });
    };
    let Applied { game, files, clashes, refused } =
        applied(&base, &[&exported(&base, "Frost", &SAMPLES[1].art(), edit)]);
    assert!(clashes.is_empty() && refused.is_empty(), "{clashes:?} {refused:?}");
    assert_eq!(changes(&edited(&base, edit), game.document(), &Packages::standard()), []);
    assert_eq!(Vec::from_iter(files.keys()), ["art/crawler/wall.png", "game-icons/CREDITS.txt", "game-icons/bat.svg"]);
}

#[test]
fn packs_add_up_the_later_wins_a_clash_and_one_that_breaks_the_game_is_left_out() {
    let (base, art) = (blank(|_| {}), Art::default());
    let [first, second] = [("First", "jab", 50), ("Second", "hook", 70)].map(|(name, card, health)| {
        exported(&base, name, &art, |game| {
            add_card(game, card);
            game["enemies"]["rat"]["health"] = health.into();
        })
    });
    let Applied { game, clashes, .. } = applied(&base, &[&first, &second]);
    let joined = tree(game.document());
    assert_eq!(joined["heroes"]["hero"]["deck"], json!({ "strike": 5, "defend": 5, "jab": 1, "hook": 1 }));
    assert_eq!((&joined["enemies"]["rat"]["health"], &joined["packs"]), (&json!(70), &json!(["First", "Second"])));
    let subject = pack::Contested::Entry(roguewright_engine::internal::document::Path::parse("/enemies/rat"));
    let place = "Enemy: Rat › Health".into();
    assert_eq!(clashes, [pack::Clash { pack: "Second".into(), other: Some("First".into()), subject, place }]);

    let of_skill = exported(&base, "Skills", &art, |game| game["cards"]["strike"]["type"] = "skill".into());
    let later = blank(|game| {
        remove(game, "tags", "skill");
        game["cards"]["defend"]["type"] = "attack".into();
    });
    let Applied { game, refused, .. } = applied(&later, &[&of_skill, &first]);
    assert_eq!((&*refused[0].0, &tree(game.document())["packs"]), ("Skills", &json!(["First"])));
}

#[test]
fn a_save_names_its_packs_and_a_pack_cannot_change_which_game_it_is() {
    let base = blank(|_| {});
    let text = exported(&base, "Frost", &Art::default(), |game| add_card(game, "jab")).to_text();
    let forged =
        Pack::parse(&text.replacen("\"after\": {", "\"after\": { \"id\": \"other\", \"packs\": [],", 1)).unwrap();
    let [plain, modded] = [&[][..], &[&forged]].map(|packs| applied(&base, packs).game);
    let save = Run::new(&modded, &Setup::new(1)).unwrap().save();
    assert!(modded.id() == "test" && Run::load(&modded, &save).is_ok());
    assert!(matches!(Run::load(&plain, &save), Err(LoadError::NeedsPack { pack, .. }) if pack == "Frost"));
    assert_eq!(forged.other_game(&blank(|game| game["id"] = "another".into())), Some("Blank"));
}

#[test]
fn a_pack_moves_onto_a_newer_game_and_keeps_its_own_changes() {
    let frost = edited(&pack::start(&blank(|_| {}), "Frost"), |game| add_card(game, "jab"));
    let newer = blank(|game| add_card(game, "hook"));
    let moved = pack::rebase(&frost, &newer).unwrap();
    assert_eq!((pack::name_of(&moved), pack::base_of(&moved)), (Some("Frost"), Some(newer)));
    assert!(["jab", "hook"].iter().all(|card| tree(&moved)["cards"][card].is_object()));
    assert!(pack::rebase(&frost, &blank(|game| game["id"] = "another".into())).unwrap_err().contains("another game"));
}

//! Two programs that differ never read alike, unless that is meant.

use std::collections::{BTreeMap, HashMap};

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::analysis::text::{Live, sentences};
use roguewright_engine::internal::declare::{Family, Prominence, Shape};
use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::document::{Json, Path};
use roguewright_engine::{Document, Packages};

/// The differences that have no words, each with why. One is named by its field, or by two nodes that stand for
/// each other.
const SHARED_ON_PURPOSE: &[(&str, &str)] = &[
    ("an aside", "A cue, a spoken line, a page, an empty group and a procedure of nothing else are not rules."),
    ("a value or constant", "Players read a constant as its number."),
    ("a value or not", "What is not not so is so."),
    ("per", "A period means nothing without a limit."),
    ("priority", "Players are told that a rule comes early or late, and not its rank."),
    ("random_enemy or random_of", "One enemy drawn from all enemies is a random enemy."),
    ("spread", "One shot has no spread."),
    ("options", "Whether an option closes its page shows on the page."),
    ("a move as played", "Only a card can count as played."),
];

const TREES: u64 = 150;
const CHANGES_OF_A_TREE: usize = 24;

/// What the editor would offer at a place.
fn options(site: &Site<'_>) -> Vec<Json> {
    let mut options: Vec<Json> = match &site.shape {
        Shape::Node(slot) => {
            site.packages.nodes(slot.family).filter(|it| site.admits(it)).map(|it| site.new_node(&it.id)).collect()
        }
        Shape::Choice(choices) => choices.iter().map(|choice| (*choice.id).into()).collect(),
        Shape::Hook(kind) => site.packages.hooks(*kind).into_iter().map(|(_, id)| id.into()).collect(),
        Shape::Reference(target) => site.candidates(target).map(|(id, _)| (**id).into()).collect(),
        Shape::Whole { .. } | Shape::Decimal => [1, 2, 3].map(Json::from).into(),
        Shape::Flag => vec![true.into()],
        _ => Vec::new(),
    };
    // Most mistakes are in what holds other things, so those come up more often.
    let holders = options.iter().filter(|it| {
        matches!(it.kind(), Some("if" | "for_each" | "repeat" | "and" | "or" | "not" | "subtract" | "min"))
    });
    options.extend(holders.cloned().collect::<Vec<_>>().iter().flat_map(|it| vec![it.clone(); 3]));
    if matches!(site.shape, Shape::Node(slot) if slot.family == Family::Number) {
        options.extend([-2, 1, 2, 7].repeat(3).into_iter().map(Json::from));
    }
    options
}

/// The game with one value changed or one row added in a list, and the game with that row moved out of its block.
fn neighbours(document: &Document, packages: &Packages, list: &Path, dice: &mut Generator) -> Vec<Document> {
    let (root, mut places) = (Site::root(document, packages), Vec::new());
    root.at(list).unwrap().walk(&mut |site| {
        let is_public =
            site.field.as_ref().is_none_or(|field| !field.private && field.prominence != Prominence::Managed);
        places.extend((is_public && !matches!(site.shape, Shape::Text(_) | Shape::NewName)).then(|| site.clone()));
        is_public
    });
    let place = &places[dice.index(places.len())];
    let end = place.json().items().len();
    let site = place.new_item(end).filter(|_| place.shape.row_family().is_some()).unwrap_or_else(|| place.clone());
    let mut options = options(&site);
    let Some(value) = (!options.is_empty()).then(|| options.swap_remove(dice.index(options.len()))) else {
        return Vec::new();
    };
    let edits = if site.path == place.path {
        vec![root.assign(&site.path, Some(value))]
    } else {
        let holder = place.path.parent();
        let outside = holder.index().filter(|_| place.path != *list).map(|index| holder.parent().join(index + 1));
        outside.iter().chain([&site.path]).map(|path| root.insert(path, value.clone())).collect()
    };
    let edited = |patches| {
        let mut copy = document.clone();
        copy.apply(patches)?;
        let is_sound = Site::root(&copy, packages).at(list)?.problems().is_empty();
        is_sound.then_some(copy)
    };
    edits.into_iter().filter_map(edited).collect()
}

/// Names the first place at which two trees differ.
fn difference(a: &Site<'_>, b: &Site<'_>, field: &str) -> Option<String> {
    let name = |site: &Site<'_>| site.json().kind().unwrap_or("a value").to_owned();
    let [own, others] = [a, b].map(Site::children);
    let is_aside = |site: &Site<'_>| {
        let is_empty = site.json().get("program").is_none_or(|steps| steps.items().is_empty());
        matches!(site.json().kind(), Some("cue" | "say" | "page" | "call" | "hint"))
            || site.json().kind() == Some("sequence") && is_empty
    };
    let rules =
        |rows: &[Site<'_>]| rows.iter().filter(|it| !is_aside(it)).map(|it| it.json().clone()).collect::<Vec<_>>();
    let unplayed = |site: &Site<'_>| site.json().clone().without("as_played");
    match (a.json().kind(), b.json().kind()) {
        _ if a.json() == b.json() => None,
        _ if is_aside(a) && is_aside(b) => Some("an aside".into()),
        _ if a.shape.row_family().is_some() && rules(&own) == rules(&others) => Some("an aside".into()),
        _ if a.json().flag("shown") && unplayed(a) == unplayed(b) => Some("a move as played".into()),
        _ if field == "spread" => Some(field.into()),
        (one, other) if one != other => Some(format!("{} or {}", name(a).min(name(b)), name(a).max(name(b)))),
        _ if own.len() != others.len() => {
            let (shorter, longer) = if own.len() < others.len() { (&own, &others) } else { (&others, &own) };
            let extra =
                (0..longer.len()).find(|at| shorter.get(*at).is_none_or(|it| it.json() != longer[*at].json()))?;
            Some(if is_aside(&longer[extra]) {
                "an aside".into()
            } else {
                format!("one more {}", name(&longer[extra]))
            })
        }
        _ if own.is_empty() => (a.json() != b.json()).then(|| field.into()),
        (kind, _) => {
            own.iter().zip(&others).find_map(|(a, b)| difference(a, b, kind.and(a.path.field()).unwrap_or(field)))
        }
    }
}

#[test]
fn programs_that_differ_never_read_alike_in_any_language() {
    let packages = Packages::standard();
    let (mut seen, mut alike) = (HashMap::<_, Document>::new(), BTreeMap::new());
    for seed in 0..std::env::var("ROGUEWRIGHT_TREES").map_or(TREES, |count| count.parse().unwrap()) {
        let (mut document, mut dice) = (crate::nodes::game(), Generator::new(seed, 0, "truth"));
        let list =
            Path::parse(["/cards/b/program", "/relics/charm/rules", "/enemies/foe/moves/0/program"][seed as usize % 3]);
        for _ in 0..CHANGES_OF_A_TREE {
            for neighbour in neighbours(&document, &packages, &list, &mut dice) {
                for code in ["en", "de", "ja"] {
                    let game = Document::from_root(neighbour.root().clone().with("language", code.into()));
                    let site = Site::root(&game, &packages).at(&list).unwrap();
                    let text = sentences(&site, &Live::default()).to_string();
                    assert!(!text.contains(['{', '…']) && !text.contains("  "), "{text}");
                    // A rule of nothing but asides has no text at all.
                    if text.is_empty() {
                        continue;
                    }
                    let earlier = seen.entry((code, seed % 3, text.clone())).or_insert_with(|| game.clone());
                    let earlier = Site::root(earlier, &packages).at(&list).unwrap();
                    if let Some(difference) = difference(&earlier, &site, "") {
                        alike
                            .entry(difference)
                            .or_insert_with(|| format!("{code}: {text}\n{}\n{}", earlier.json(), site.json()));
                    }
                }
                document = neighbour;
            }
        }
    }
    assert!(seen.len() > 3000, "only {} texts have been compared", seen.len());
    alike.retain(|difference, _| !SHARED_ON_PURPOSE.iter().any(|(listed, _)| listed == difference));
    let report: String = alike.iter().map(|(difference, example)| format!("## {difference}\n{example}\n")).collect();
    assert!(alike.is_empty(), "{report}");
}

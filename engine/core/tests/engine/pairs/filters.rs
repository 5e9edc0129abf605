//! Every filter against every event and value, in a rule of every kind of owner.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use roguewright_engine::extend::{ConditionNode, Package, Reader};
use roguewright_engine::internal::analysis::{Site, formula};
use roguewright_engine::internal::check::rough_game;
use roguewright_engine::internal::declare::HookKind;
use roguewright_engine::{Document, Packages};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::rig;
use crate::fixture::merge;

thread_local! {
    static ASKED: RefCell<BTreeSet<u32>> = RefCell::default();
}

/// Notes that its rule has got as far as its condition. It never holds, so the rule changes nothing.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Is asked", extend("kind" = "test.asked", "sentence" = "probe {number} is asked"))]
struct Asked {
    /// Which rule it is in.
    number: u32,
}

impl ConditionNode for Asked {
    fn read(&self, _: &mut Reader<'_>) -> bool {
        ASKED.with_borrow_mut(|asked| asked.insert(self.number));
        false
    }
}

/// A rule for each hook with each filter.
fn probes(packages: &Packages, terms: &Value) -> Vec<Value> {
    let mut filters: Vec<_> = ["me", "ally", "side", "enemy", "anyone"].map(|who| json!({ "who": who })).into();
    filters.extend([json!({ "tag": "probe" }), json!({ "of": "probe" }), json!({ "only_this": true })]);
    let empty = Document::parse(r#"{ "format": "roguewright", "version": 2 }"#).unwrap();
    let root = Site::root(&empty, packages);
    let mut probes = Vec::new();
    for (kind, rule) in
        [(HookKind::Trigger, "trigger"), (HookKind::Interceptor, "interceptor"), (HookKind::Value, "modifier")]
    {
        for (_, id) in packages.hooks(kind) {
            let has = root.find_hook(kind, id).unwrap().has;
            for filter in filters.iter().filter(|filter| filter["of"].is_null() || has.topic.is_some()) {
                let mut probe = match kind {
                    HookKind::Value => json!({ "kind": rule, "value": id, "amount": 0 }),
                    _ => json!({ "kind": rule, "event": id }),
                };
                merge(&mut probe, json!({ "who": if has.subject { "anyone" } else { "me" } }));
                merge(&mut probe, filter.clone());
                merge(&mut probe, terms.clone());
                probe["if"] = json!({ "kind": "test.asked", "number": probes.len() });
                probes.push(probe);
            }
        }
    }
    probes
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    Refused,
    /// The filter is accepted with a warning, or refused because the engine would pass a part of it over.
    Doubted,
}

/// All the probes at once would take more steps than one action may, so they are played a share at a time.
const SHARES: usize = 3;

fn assert_check_agrees_with_play(owner: &str, terms: Value) {
    let packages = Packages::standard().with(Package::new("test").condition::<Asked>()).unwrap();
    let probes = probes(&packages, &terms);
    let mut verdicts = BTreeMap::new();
    for share in 0..SHARES {
        let probes: Vec<_> = probes.iter().skip(share).step_by(SHARES).cloned().collect();
        verdicts.append(&mut check_and_play(owner, &probes, &packages));
    }
    let asked = ASKED.take();
    let wrong = (0..).zip(&probes).filter_map(|(number, probe)| {
        let fault = match (verdicts.get(&number), asked.contains(&number)) {
            (None, false) => "accepted, but never fires",
            (Some(Verdict::Refused), true) => "refused, but fires",
            _ => return None,
        };
        let mut probe = probe.clone();
        probe.as_object_mut().unwrap().remove("if");
        Some(format!("{fault}: {probe}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{} of {} pairs in {owner}:\n{}", wrong.len(), probes.len(), wrong.join("\n"));
}

/// Returns what `check` has against each probe, by its number.
fn check_and_play(owner: &str, probes: &[Value], packages: &Packages) -> BTreeMap<u32, Verdict> {
    let mut game = rig::game(owner, probes);
    // Each view would put hundreds of probes into words.
    if let Some(entry) = game.get_mut(owner).and_then(|section| section.get_mut("probe")) {
        entry["text"] = "Probes.".into();
    }
    let mut document = Document::parse(&game.to_string()).unwrap();
    document.apply(formula::read_all(&Site::root(&document, packages)));
    let root = Site::root(&document, packages);

    let mut verdicts = BTreeMap::new();
    for problem in document.check(packages) {
        let rule = root.at(&problem.path.parent());
        let number = rule.as_ref().and_then(|rule| rule.json().get("if")?.get("number")?.as_number());
        match (problem.code, rule.zip(number)) {
            ("never_works", Some((rule, number))) => {
                let is_dead = rule.dead_pairs().iter().any(|pair| !pair.is_passed_over);
                verdicts.insert(number.floor() as u32, if is_dead { Verdict::Refused } else { Verdict::Doubted });
            }
            ("never_fires", Some((_, number))) if problem.message.contains("an enemy holds") => {
                verdicts.insert(number.floor() as u32, Verdict::Doubted);
            }
            _ => assert!(!problem.is_error(), "{problem}"),
        }
    }

    rig::play(&rough_game(&document, packages, &[]).unwrap(), false);
    verdicts
}

macro_rules! owners {
    ($($section:ident)*) => {
        const OWNERS: &[&str] = &[$(stringify!($section)),*];
        $(#[test]
        fn $section() {
            assert_check_agrees_with_play(stringify!($section), json!({}));
        })*
    };
}
owners!(game heroes enemies cards statuses relics items weapons mutations encounters rooms acts run_modifiers);

#[test]
fn cards_in_the_deck() {
    assert_check_agrees_with_play("cards", json!({ "piles": ["deck"] }));
}

#[test]
fn every_section_that_has_rules_is_among_the_owners() {
    let packages = Packages::standard();
    let mut with_rules = packages.sections().filter(|section| section.field("rules").is_some());
    assert_eq!(with_rules.find(|section| !OWNERS.contains(&&*section.id)).map(|section| &section.id), None);
}

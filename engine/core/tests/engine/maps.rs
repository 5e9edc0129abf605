//! Maps keep their promises, as judged from the document's own text by walking every route.
//! Nothing here uses the generator's own checks.

use std::collections::BTreeSet;

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::internal::levels::blueprint;
use roguewright_engine::view::MapView;
use roguewright_engine::{Document, Packages};
use serde_json::{Value, json};

use crate::fixture::{SAMPLES, document};

fn number(value: &Value, default: u64) -> usize {
    value.as_u64().unwrap_or(default) as usize
}

fn rows(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn routes(map: &MapView) -> Vec<Vec<usize>> {
    let mut open: Vec<_> =
        (0..map.stops.len()).filter(|stop| map.stops[*stop].floor == 1).map(|stop| vec![stop]).collect();
    let mut whole = Vec::new();
    while let Some(route) = open.pop() {
        match &map.stops[route[route.len() - 1]].next[..] {
            [] => whole.push(route),
            next => open.extend(next.iter().map(|next| [&route[..], &[*next]].concat())),
        }
    }
    whole
}

/// The first thing that is wrong with a map, in a word.
fn fault(game: &Value, rule: &Value, map: &MapView) -> Option<&'static str> {
    let (stops, routes, floors) = (&map.stops, routes(map), number(&rule["floors"], 12));
    let place = |stop: &usize| stops[*stop].place.trim_start_matches("/places/");
    let paths: Vec<_> = stops.iter().flat_map(|from| from.next.iter().map(move |to| (from, &stops[*to]))).collect();
    let width = |floor| stops.iter().filter(|stop| stop.floor as usize == floor).count();
    let widths = number(&rule["narrowest"], 2)..=number(&rule["widest"], 4);
    let is_in_place = |stop: usize| {
        let (floor, id) = (stops[stop].floor as usize, place(&stop));
        let fixed = rows(&rule["fixed"]).iter().find(|fixed| fixed["floor"] == floor).map(|fixed| &fixed["place"]);
        let odds = rows(&rule["places"]).iter().find(|odds| odds["place"] == id);
        match fixed.or((floor == floors).then_some(&rule["goal"])) {
            Some(fixed) => *fixed == id,
            None => odds.is_none_or(|odds| (number(&odds["from"], 1)..=number(&odds["until"], 99)).contains(&floor)),
        }
    };
    let is_kept = |promise: &Value| {
        let is_it: Vec<_> = (0..stops.len()).map(|stop| promise["place"] == place(&stop)).collect();
        let (bound, count) = (promise["rule"].as_str(), number(&promise["count"], 1));
        routes.iter().all(|route| match bound {
            None => route.iter().filter(|stop| is_it[**stop]).count() >= count,
            Some("at_most") => route.iter().filter(|stop| is_it[**stop]).count() <= count,
            Some(_) => !route.windows(count + 1).any(|run| run.iter().all(|stop| is_it[*stop])),
        })
    };
    let difficulty = |route: &Vec<usize>| {
        route.iter().map(|stop| game["places"][place(stop)]["difficulty"].as_i64().unwrap_or(0)).sum::<i64>()
    };
    let strands: BTreeSet<_> = routes
        .iter()
        .flat_map(|route| route.split(|stop| stops[*stop].flavor.is_none()))
        .filter(|strand| !strand.is_empty())
        .collect();
    let is_in_budget = |strand: &&[usize]| {
        let flavour = rows(&rule["flavors"])
            .iter()
            .find(|flavour| flavour["name"].as_str() == stops[strand[0]].flavor.as_deref())
            .unwrap();
        flavour["budget"]
            .as_object()
            .unwrap()
            .iter()
            .all(|(id, count)| strand.iter().filter(|stop| place(stop) == id).count() >= number(count, 0))
    };
    let contents = |strand: &[usize]| {
        let mut places: Vec<_> = strand.iter().map(place).collect();
        places.sort_unstable();
        places
    };
    let are_alike = |a: &[usize], b: &[usize]| {
        a != b
            && stops[a[0]].floor == stops[b[0]].floor
            && (stops[a[0]].flavor == stops[b[0]].flavor || contents(a) == contents(b))
    };
    let is_strategic = rule["generator"] == "strategic";
    let faults = [
        ("length", routes.is_empty() || routes.iter().any(|route| route.len() != floors) || width(floors) != 1),
        ("leap", paths.iter().any(|(from, to)| to.floor != from.floor + 1)),
        (
            "unreached",
            (0..stops.len()).any(|stop| stops[stop].floor > 1 && stops.iter().all(|from| !from.next.contains(&stop))),
        ),
        (
            "crossing",
            paths.iter().any(|a| {
                paths.iter().any(|b| a.0.floor == b.0.floor && a.0.column < b.0.column && a.1.column > b.1.column)
            }),
        ),
        ("width", (1..floors).any(|floor| !(widths.contains(&width(floor)) || is_strategic && width(floor) == 1))),
        ("floor", !(0..stops.len()).all(is_in_place)),
        ("promise", !rows(&rule["promises"]).iter().all(is_kept)),
        (
            "easy",
            rule["least_difficulty"].as_i64().is_some_and(|least| routes.iter().any(|route| difficulty(route) < least)),
        ),
        ("budget", strands.is_empty() == is_strategic || !strands.iter().all(is_in_budget)),
        ("no choice", strands.iter().any(|a| strands.iter().any(|b| are_alike(a, b)))),
    ];
    faults.into_iter().find(|(_, is_so)| *is_so).map(|(fault, _)| fault)
}

fn maps(id: &str, count: u64) -> impl Iterator<Item = MapView> {
    let document = Document::parse(SAMPLES[0]).unwrap();
    let rule =
        blueprint(&Site::root(&document, &Packages::standard()).at(&Path::entry(Section::MapRules, id)).unwrap())
            .unwrap();
    (1..=count).map(move |seed| rule.sample(seed).unwrap())
}

fn check(id: &str, generator: Value) {
    let game: Value = SAMPLES[0].parse().unwrap();
    assert_eq!(game["map_rules"][id]["generator"], generator);
    for (seed, map) in (1..).zip(maps(id, 10_000)) {
        assert_eq!(fault(&game, &game["map_rules"][id], &map), None, "seed {seed}");
    }
}

#[test]
fn layered_maps_keep_their_rules() {
    check("galleries", Value::Null);
}

#[test]
fn rule_based_maps_keep_every_promise() {
    check("workings", json!("rule_based"));
}

#[test]
fn strategic_maps_offer_real_choices_and_no_easy_route() {
    check("seams", json!("strategic"));
}

#[test]
fn the_judge_finds_a_fault_when_there_is_one() {
    let game: Value = SAMPLES[0].parse().unwrap();
    let cases = [
        ("workings", "/promises/0/count", json!(3), "promise"),
        ("galleries", "/places/2/from", json!(9), "floor"),
        ("seams", "/least_difficulty", json!(30), "easy"),
        ("seams", "/flavors/0/budget/elite", json!(4), "budget"),
    ];
    for (id, pointer, stricter, expected) in cases {
        let mut rule = game["map_rules"][id].clone();
        let (parent, field) = pointer.rsplit_once('/').unwrap();
        rule.pointer_mut(parent).unwrap()[field] = stricter;
        assert_eq!(maps(id, 50).find_map(|map| fault(&game, &rule, &map)), Some(expected));
    }
}

#[test]
fn an_impossible_rule_is_refused_at_its_row_with_the_reason() {
    let promise = |rule, count| json!({ "place": "shop", "rule": rule, "count": count });
    let cases = [
        (
            json!({ "floors": 3, "promises": [promise("at_least", 4)] }),
            "/promises/0",
            "it may be on only 3 of the floors",
        ),
        (
            json!({ "promises": [promise("at_least", 3), promise("at_most", 2)] }),
            "/promises/0",
            "at least 3 and at most 2 times",
        ),
        (
            json!({ "floors": 4, "promises": [promise("at_least", 3), promise("in_a_row", 1)] }),
            "/promises/",
            "No map was found in 48 tries",
        ),
        (json!({ "narrowest": 5 }), "/narrowest", "from 5 to 4"),
        (json!({ "generator": "strategic" }), "/flavors", "2 flavours are needed"),
        (
            json!({ "generator": "drawn", "stops": [{ "place": "shop", "floor": 1, "column": 1, "to": [2] }] }),
            "/stops/0",
            "leads to a column that has no stop",
        ),
    ];
    for (mut rule, pointer, reason) in cases {
        rule["places"] = json!([{ "place": "shop" }, { "place": "road" }]);
        rule.as_object_mut().unwrap().entry("generator").or_insert(json!("rule_based"));
        let game = document(json!({
            "places": { "shop": {}, "road": {} }, "map_rules": { "a": rule }, "acts": { "act": { "maps": ["a"] } }
        }));
        let mut problems = game.check(&Packages::standard());
        problems.retain(roguewright_engine::Problem::is_error);
        let is_named = |problem: &roguewright_engine::Problem| {
            problem.code == "impossible_map"
                && problem.pointer().starts_with(&format!("/map_rules/a{pointer}"))
                && problem.message.contains(reason)
        };
        assert!(problems.len() == 1 && is_named(&problems[0]), "{problems:?}");
    }
}

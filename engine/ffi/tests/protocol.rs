//! The protocol, as a frontend meets it.

#![expect(clippy::unwrap_used, reason = "a fixture that fails should fail its test")]

use std::ffi::{CStr, CString};
use std::path::Path;

use roguewright_engine::extend::{Exec, Flow, Package, Step};
use roguewright_engine::{Document, Game, Packages, Recording, Run, Setup};
use roguewright_ffi::{Host, abi, request_schema, response_schema, typescript};
use serde_json::{Value, json};

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../samples/{name}.rogue.json", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

struct Frontend(Host);

impl Frontend {
    fn of(game: &str) -> Self {
        Self::with(Packages::standard(), game)
    }

    fn with(packages: Packages, game: &str) -> Self {
        let mut frontend = Self(Host::new(packages, None));
        frontend.ask(json!({ "method": "open", "game": game }));
        frontend
    }

    fn send(&mut self, request: &Value) -> Value {
        self.0.call(request.to_string().as_bytes()).parse().unwrap()
    }

    fn ask(&mut self, request: Value) -> Value {
        let mut response = self.send(&request);
        assert_eq!(response["error"], Value::Null, "{}", request["method"]);
        response["result"].take()
    }

    fn get(&mut self, method: &str) -> Value {
        self.ask(json!({ "method": method }))
    }
}

#[test]
fn every_sample_plays_through_it_and_each_message_fits_its_schema() {
    let [requests, responses] = [request_schema(), response_schema()].map(|it| jsonschema::validator_for(&it).unwrap());
    assert!(!requests.is_valid(&json!({ "method": "start", "sead": 1 })));
    assert!(!responses.is_valid(&json!({ "id": 1, "method": "view", "result": {} })));
    for name in ["deckbuilder", "crawler", "survival", "hybrid"] {
        let (text, mut frontend) = (sample(name), Frontend::of(&sample(name)));
        let mut ask = |request: Value| {
            let mut response = frontend.send(&request);
            assert!(requests.is_valid(&request) && responses.is_valid(&response), "{request} and {response}");
            response["result"].take()
        };
        let profile = ask(json!({ "method": "profile" }));
        ask(json!({ "method": "lobby", "profile": profile, "id": [1], "protocol": 1 }));
        let seed = "18446744073709551615";
        let mut played = ask(json!({ "method": "start", "seed": seed, "profile": profile, "typed_events": true }));
        ask(json!({ "method": "shown" }));
        for step in 0..60 {
            let [inputs, ..] = ["inputs", "view", "arena", "about", "arena_changes", "bag"]
                .map(|method| ask(json!({ "method": method })));
            let Some(first) = inputs.get(0) else { break };
            played = ask(match first["input"].as_str().unwrap().starts_with("tick") {
                true => {
                    json!({ "method": "tick", "walk": [step / 9 % 3 - 1, step % 3 - 1], "fire": true, "times": 20 })
                }
                false => json!({ "method": "apply", "input": first["input"], "typed_events": step < 20 }),
            });
        }
        let [save, recording] = ["save", "recording"].map(|method| ask(json!({ "method": method })));
        let game = Game::compile(&Document::parse(&text).unwrap(), &Packages::standard()).unwrap();
        let native = Recording::load(&game, recording.as_str().unwrap()).unwrap().replay(&game).unwrap();
        assert_eq!(played["hash"], native.hash().to_string(), "{name}");
        for request in
            [json!({ "method": "load", "save": save }), json!({ "method": "replay", "recording": recording })]
        {
            ask(json!({ "method": "start", "seed": 1 }));
            assert_eq!([&ask(request)["hash"], &ask(json!({ "method": "hash" }))], [&played["hash"]; 2], "{name}");
        }
    }
}

#[test]
fn an_event_names_its_cause_and_a_card_has_its_live_text() {
    let mut game: Value = sample("templates/blank").parse().unwrap();
    game["rules"] = json!([{ "kind": "modifier", "value": "damage_dealt", "amount": 2, "who": "anyone" }]);
    game["theme"] = json!({ "sounds": { "play": "usual.wav", "hit": "hit.wav" } });
    game["cards"]["strike"]["look"] = json!({ "sound": "own.wav" });
    let mut frontend = Frontend::of(&game.to_string());
    frontend.ask(json!({ "method": "start", "seed": 1 }));
    let hand = frontend.get("view")["fighters"][0]["cards"]["hand"].take();
    let strike = hand.as_array().unwrap().iter().find(|card| card["face"]["name"] == "Strike").unwrap();
    let way = &strike["ways"][0];
    assert!(way["text"].as_array().unwrap().contains(&json!({ "text": "8", "style": "raised" })), "{way}");
    let events = frontend.ask(json!({ "method": "apply", "input": way["input"] }))["events"].take();
    let events = events.as_array().unwrap();
    let hit = events.iter().find(|event| event["event"] == "damaged").unwrap();
    assert_eq!(
        [&hit["cause"], &hit["impacts"]],
        [&json!("/cards/strike/program/0"), &json!([{ "kind": "hurt", "amount": 8 }])]
    );
    assert_eq!(events.iter().filter_map(|event| event["sound"].as_str()).collect::<Vec<_>>(), ["own.wav", "hit.wav"]);
}

#[test]
fn typed_events_come_on_request_and_tell_a_blow_with_the_health_before_and_after_it() {
    let mut frontend = Frontend::of(&sample("templates/blank"));
    assert_eq!(frontend.ask(json!({ "method": "start", "seed": 1 })).get("typed_events"), None);
    let shown = frontend.get("shown");
    let [hero, rat] = [0, 1].map(|place| &shown["fighters"][place]["id"]);
    let input = frontend.get("inputs").as_array().unwrap().last().unwrap()["input"].clone();
    let played = frontend.ask(json!({ "method": "apply", "input": input, "typed_events": true }));
    let events = played["typed_events"].as_array().unwrap();
    let blow = events.iter().position(|event| event["kind"] == "attack_began").unwrap();
    assert_eq!(events[blow], json!({ "kind": "attack_began", "attacker": rat, "target": hero, "amount": 8 }));
    let loss = events[blow..].iter().find(|event| event["kind"] == "resource_changed").unwrap();
    assert_eq!([&loss["before"], &loss["after"]], [40, 32]);
    assert_eq!([&loss["role"], &loss["cause"]["entry"]], ["health", "/enemies/rat"]);
}

#[test]
fn a_card_is_explained_without_a_run() {
    let mut frontend = Frontend::of(&sample("deckbuilder"));
    let response = frontend.send(&json!({ "method": "explain", "entry": "/cards/ash_cut" }));
    assert!(jsonschema::validator_for(&response_schema()).unwrap().is_valid(&response));
    let result = &response["result"];
    assert_eq!(
        [&result["keywords"][0]["entry"], &result["upgrade"]["entry"]],
        ["/statuses/burn", "/cards/ash_cut/upgrade"]
    );
    let unknown = frontend.ask(json!({ "method": "explain", "entry": "nonsense" }));
    assert_eq!(unknown, json!({ "keywords": [], "cards": [], "upgrade": null }));
}

#[test]
fn the_view_is_the_same_whatever_is_hidden() {
    let text = sample("deckbuilder");
    let game = Game::compile(&Document::parse(&text).unwrap(), &Packages::standard()).unwrap();
    let (mut run, mut inputs, mut frontend) =
        (Run::new(&game, &Setup::new(4)).unwrap(), Vec::new(), Frontend::of(&text));
    for step in 0..40 {
        let [real, imagined] = [&run, &run.imagine(step)].map(|run| {
            frontend.ask(json!({ "method": "load", "save": run.save() }));
            ["hash", "view", "inputs"].map(|method| frontend.get(method))
        });
        assert!(real[0] != imagined[0] && real[1..] == imagined[1..], "at input {step}");
        run.inputs(&mut inputs);
        run.apply(inputs[0]).unwrap();
    }
}

#[test]
fn a_bad_request_says_what_is_wrong_and_changes_nothing() {
    let mut frontend = Frontend(Host::new(Packages::standard(), None));
    assert_eq!(frontend.send(&json!({ "method": "view" }))["error"]["code"], "no_game");
    frontend.ask(json!({ "method": "open", "game": sample("templates/blank") }));
    assert_eq!(frontend.send(&json!({ "method": "view", "id": "a" }))["id"], "a");
    assert_eq!(frontend.send(&json!({ "method": "view" }))["error"]["code"], "no_run");
    frontend.ask(json!({ "method": "start", "seed": 1 }));
    let before = ["save", "recording"].map(|method| frontend.get(method));
    let deep = "[".repeat(100_000);
    let cases: [(&[u8], _, _); 19] = [
        (b"", "bad_json", "not JSON"),
        (b"{\"method\": \"\xff\"}", "bad_json", "column 13"),
        (deep.as_bytes(), "bad_json", "recursion limit"),
        (b"[1]", "bad_json", "one object"),
        (b"{}", "bad_request", "/method"),
        (br#"{"method": "veiw"}"#, "bad_request", "/method: unknown variant `veiw`"),
        (br#"{"method": "view", "protocol": 2}"#, "newer_protocol", "up to 1"),
        (br#"{"method": "start"}"#, "bad_request", "missing field `seed`"),
        (br#"{"method": "start", "seed": -1}"#, "bad_request", "/seed"),
        (br#"{"method": "start", "seed": 1, "party": [1]}"#, "bad_request", "/party/0"),
        (br#"{"method": "start", "seed": 1, "hero": "x"}"#, "bad_request", "unknown field `hero`"),
        (br#"{"method": "start", "seed": 1, "party": ["x"]}"#, "bad_setup", "no hero"),
        (br#"{"method": "apply", "input": "jump"}"#, "bad_request", "/input"),
        (br#"{"method": "apply", "input": "play 4000000000 7"}"#, "refused", ""),
        (br#"{"method": "tick"}"#, "refused", ""),
        (br#"{"method": "tick", "times": 0}"#, "bad_request", "/times"),
        (br#"{"method": "load", "save": "{}"}"#, "bad_file", "save"),
        (br#"{"method": "replay", "recording": ""}"#, "bad_file", ""),
        (br#"{"method": "open", "game": "{"}"#, "bad_game", "line 1"),
    ];
    for (request, code, words) in cases {
        let error = frontend.0.call(request).parse::<Value>().unwrap()["error"].take();
        assert!(
            error["code"] == code && error["message"].as_str().unwrap().contains(words),
            "{code}, {words}: {error}"
        );
        assert_eq!(["save", "recording"].map(|method| frontend.get(method)), before);
    }
}

/// Fails as a fault in the engine would.
#[derive(serde::Deserialize, schemars::JsonSchema)]
#[schemars(title = "Fail", extend("kind" = "test.fail", "category" = "Flow", "icon" = "bug", "sentence" = "Fail"))]
struct Fail {}

impl Step for Fail {
    #[expect(clippy::panic, reason = "it is what is being tested")]
    fn run(&self, _: &mut Exec<'_>) -> Flow {
        panic!("on purpose")
    }
}

#[test]
fn a_panic_in_the_middle_of_an_input_is_an_error_and_leaves_the_run_as_it_was() {
    let mut game: Value = sample("templates/blank").parse().unwrap();
    game["rules"] =
        json!([{ "kind": "trigger", "event": "turn_end", "who": "anyone", "program": [{ "kind": "test.fail" }] }]);
    let packages = Packages::standard().with(Package::new("test").step::<Fail>()).unwrap();
    let mut frontend = Frontend::with(packages, &game.to_string());
    let hash = frontend.ask(json!({ "method": "start", "seed": 1 }))["hash"].take();
    let error = frontend.send(&json!({ "method": "apply", "input": "end_turn" }))["error"].take();
    assert_eq!(error, json!({ "code": "internal", "message": "The engine has failed: on purpose" }));
    assert_eq!(frontend.get("hash"), hash);
}

#[test]
#[expect(unsafe_code, reason = "it calls the C ABI as a foreign program would")]
fn the_c_abi_answers_null_pointers_and_takes_its_own_buffers() {
    let host = abi::roguewright_new();
    // SAFETY: each pointer is null or the host's own, and each text ends with a zero.
    unsafe {
        let call = |host, request| CStr::from_ptr(abi::roguewright_call(host, request)).to_str().unwrap().to_owned();
        let about = CString::new(r#"{"method": "about"}"#).unwrap();
        assert!(call(std::ptr::null_mut(), about.as_ptr()).contains("The host is null."));
        assert!(call(host, std::ptr::null()).contains("bad_json"));
        let buffer = abi::roguewright_buffer(host, about.count_bytes());
        buffer.copy_from(about.as_ptr(), about.count_bytes());
        assert!(call(host, buffer).contains(&format!(r#""protocol":{}"#, abi::roguewright_protocol())));
        assert!(abi::roguewright_buffer(host, usize::MAX).is_null());
        abi::roguewright_free(host);
        abi::roguewright_free(std::ptr::null_mut());
    }
}

#[test]
fn the_generated_files_are_up_to_date() {
    let (here, mut header) = (Path::new(env!("CARGO_MANIFEST_DIR")), Vec::new());
    let config = cbindgen::Config::from_file(here.join("cbindgen.toml")).unwrap();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(here.join("src/abi.rs"))
        .generate()
        .unwrap()
        .write(&mut header);
    for (file, text) in [
        ("../../schemas/request.schema.json", format!("{:#}\n", request_schema())),
        ("../../schemas/response.schema.json", format!("{:#}\n", response_schema())),
        ("js/protocol.d.ts", typescript()),
        ("csharp/Roguewright/Protocol.g.cs", roguewright_ffi::csharp()),
        ("include/roguewright.h", String::from_utf8(header).unwrap()),
    ] {
        if std::env::var_os("ROGUEWRIGHT_REGENERATE").is_some() {
            std::fs::write(here.join(file), &text).unwrap();
        }
        let is_current = std::fs::read_to_string(here.join(file)).unwrap() == text;
        assert!(is_current, "{file} is stale. Run this test with ROGUEWRIGHT_REGENERATE=1.");
    }
}

#[test]
fn a_tick_holds_the_abilities_that_its_slots_name() {
    let hash_with = |slots: u32| {
        let mut host = Frontend::of(&sample("crawler")).0;
        host.call(br#"{"method": "start", "seed": 1}"#);
        let tick = json!({ "method": "tick", "walk": [1, 0], "slots": slots, "times": 5 });
        host.call(tick.to_string().as_bytes()).parse::<Value>().unwrap()["result"]["hash"].as_str().unwrap().to_owned()
    };
    assert_ne!(hash_with(0), hash_with(1));
}

#[test]
fn an_integer_may_be_written_with_a_point_or_an_exponent() {
    let (game, requests) = (sample("survival"), jsonschema::validator_for(&request_schema()).unwrap());
    let hash_after = |lines: [&str; 2]| {
        let mut frontend = Frontend::of(&game);
        for line in lines {
            assert!(requests.is_valid(&line.parse().unwrap()), "{line}");
            let response: Value = frontend.0.call(line.as_bytes()).parse().unwrap();
            assert_eq!(response["error"], Value::Null, "{line}");
        }
        frontend.get("hash")
    };
    let plain = [
        r#"{ "method": "start", "protocol": 1, "seed": 9007199254740991 }"#,
        r#"{ "method": "tick", "walk": [-7, 0], "aim": [0, 120], "times": 30 }"#,
    ];
    let floats = [
        r#"{ "method": "start", "protocol": 1.0, "seed": 9007199254740991.0 }"#,
        r#"{ "method": "tick", "walk": [-7.0, -0.0], "aim": [0.0, 1.2e2], "times": 3e1 }"#,
    ];
    assert_eq!(hash_after(floats), hash_after(plain));
    for seed in [7.5, -1.0, 2.0_f64.powi(64), 1e300] {
        let response = Frontend::of(&game).send(&json!({ "method": "start", "seed": seed }));
        assert_eq!(response["error"]["code"], "bad_request", "{seed}");
    }
}

/// Applies a JSON Merge Patch.
fn patch(target: &mut Value, changes: &Value) {
    let Value::Object(changes) = changes else { return *target = changes.clone() };
    if !target.is_object() {
        *target = json!({});
    }
    for (key, change) in changes {
        match change {
            Value::Null => drop(target.as_object_mut().unwrap().remove(key)),
            _ => patch(&mut target[key], change),
        }
    }
}

#[test]
fn a_room_s_changes_add_up_to_its_view_and_send_terrain_and_looks_once() {
    let (mut frontend, mut room) = (Frontend::of(&sample("survival")), Value::Null);
    frontend.ask(json!({ "method": "start", "seed": 1 }));
    let (mut looks, mut most_bodies) = (0, 0);
    for step in 0..100 {
        frontend.ask(json!({ "method": "tick", "walk": [step / 9 % 3 - 1, step / 5 % 3 - 1], "times": 5 }));
        let (changes, arena) = (frontend.get("arena_changes"), frontend.get("arena"));
        assert_eq!(changes["tiles"].is_null(), step > 0);
        assert!(step == 0 || changes.to_string().len() * 3 < arena.to_string().len());
        looks += changes["looks"].as_object().map_or(0, |looks| looks.len());
        patch(&mut room, &changes);
        assert_eq!([&room["tiles"], &room["tick"]], [&arena["tiles"], &arena["tick"]]);
        for group in ["bodies", "shots", "areas"] {
            let things = arena[group].as_array().unwrap();
            assert_eq!(room[group].as_object().map_or(0, |group| group.len()), things.len());
            for thing in things {
                let patched = &room[group][thing["id"].to_string()];
                assert_eq!(room["looks"][patched["appearance"].as_str().unwrap()]["name"], thing["appearance"]["name"]);
                let plain = thing.as_object().unwrap().iter();
                for (field, value) in
                    plain.filter(|it| !["id", "appearance", "mutation", "statuses"].contains(&&**it.0))
                {
                    assert_eq!(&patched[field], value, "{group}: {field}");
                }
            }
        }
        most_bodies = most_bodies.max(arena["bodies"].as_array().unwrap().len());
    }
    assert!(most_bodies > 5 && looks < 15, "{most_bodies} bodies and {looks} looks");
    assert_eq!(frontend.get("arena_changes"), json!({}));
}

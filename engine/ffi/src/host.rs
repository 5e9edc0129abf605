//! Carrying requests out, on one game and at most one run of it.
//!
//! A request that fails changes nothing. The host takes bytes and gives text, and knows nothing of how they travel.

use std::panic::{AssertUnwindSafe, catch_unwind};

use roguewright_engine::view::{PlayEvent, Shown};
use roguewright_engine::{Document, Game, Happening, Input, Observer, Packages, Profile, Recording, Run, Setup};
use serde_json::Value;

use crate::answer::{About, Answer, Code, Fault, GameInfo, LabelledInput, LanguageInfo, Played, Response, Resumed};
use crate::arena_changes::Sent;
use crate::protocol::{MOST_REQUEST_BYTES, PROTOCOL};
use crate::request::{MOST_TICKS, Request, Start};

/// One game, and at most one run of it.
pub struct Host {
    packages: Packages,
    game: Option<Game>,
    playing: Option<Playing>,
    sent: Sent,
}

struct Playing {
    run: Run,
    recording: Recording,
}

/// What a request is told of the inputs that it plays.
struct Told {
    lines: Vec<Happening>,
    typed_events: Option<Vec<PlayEvent>>,
}

impl Told {
    fn new(has_typed_events: bool) -> Self {
        Self { lines: Vec::new(), typed_events: has_typed_events.then(Vec::new) }
    }
}

impl Observer for Told {
    fn observe(&mut self, happening: Happening) {
        self.lines.push(happening);
    }

    fn typed_events(&mut self) -> Option<&mut Vec<PlayEvent>> {
        self.typed_events.as_mut()
    }
}

impl Host {
    pub fn new(packages: Packages, game: Option<Game>) -> Self {
        Self { packages, game, playing: None, sent: Sent::default() }
    }

    /// Answers a request. The response is one line of JSON, whatever the request is.
    pub fn call(&mut self, request: &[u8]) -> String {
        let mut id = Value::Null;
        // Nothing is changed until a request has succeeded, so a panic leaves no half of one behind.
        let answer = catch_unwind(AssertUnwindSafe(|| self.answer(read(request, &mut id)?))).unwrap_or_else(|panic| {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(Code::Internal.of(format_args!("The engine has failed: {}", cause.unwrap_or("no cause is known"))))
        });
        let response = match answer {
            Ok(answer) => Response::Success { id, answer },
            Err(error) => Response::Failure { id, error },
        };
        serde_json::to_string(&response).unwrap_or_else(|_| {
            r#"{"id":null,"error":{"code":"internal","message":"The answer cannot be written."}}"#.into()
        })
    }

    fn game(&self) -> Result<&Game, Fault> {
        self.game.as_ref().ok_or_else(|| Code::NoGame.of("No game is open. Send `open` first."))
    }

    fn playing(&self) -> Result<&Playing, Fault> {
        self.game()?;
        self.playing.as_ref().ok_or_else(|| Code::NoRun.of("No run is under way. Send `start` or `load` first."))
    }

    fn run(&self) -> Result<&Run, Fault> {
        self.playing().map(|playing| &playing.run)
    }

    fn profile(&self, text: Option<&str>) -> Result<Option<Profile>, Fault> {
        let game = self.game()?;
        text.map(|text| Profile::load(game, text)).transpose().map_err(|cause| Code::BadFile.of(cause))
    }

    fn answer(&mut self, request: Request) -> Result<Answer, Fault> {
        Ok(match request {
            Request::About {} => {
                let game = self.game.as_ref().map(info);
                Answer::About(About { protocol: PROTOCOL, engine: env!("CARGO_PKG_VERSION"), game })
            }
            Request::Open { game } => {
                let document = Document::parse(&game).map_err(|cause| Code::BadGame.of(cause))?;
                let game = Game::compile(&document, &self.packages).map_err(|cause| Code::BadGame.of(cause))?;
                self.playing = None;
                Answer::Open(info(self.game.insert(game)))
            }
            Request::Language { language } => Answer::Language(self.translate(&language)?),
            Request::Lobby { profile } => Answer::Lobby(self.game()?.lobby(self.profile(profile.as_deref())?.as_ref())),
            Request::Explain { entry } => {
                Answer::Explain(self.game()?.document().explain(&self.packages, &entry).into())
            }
            Request::Start(start) => Answer::Start(self.start(start)?),
            Request::View {} => Answer::View(self.run()?.view().into()),
            Request::Shown {} => Answer::Shown(Shown::of(&self.run()?.view()).into()),
            Request::Arena {} => Answer::Arena(self.run()?.arena().map(Box::new)),
            Request::ArenaChanges { afresh } => {
                let arena = self.run()?.arena();
                if afresh {
                    self.sent = Sent::default();
                }
                Answer::ArenaChanges(arena.and_then(|arena| serde_json::from_value(self.sent.changes(arena)).ok()))
            }
            Request::Bag {} => Answer::Bag(Box::new(self.run()?.bag())),
            Request::Inputs {} => {
                let run = self.run()?;
                let mut inputs = Vec::new();
                run.inputs(&mut inputs);
                Answer::Inputs(
                    inputs.into_iter().map(|input| LabelledInput { input, label: run.label(input) }).collect(),
                )
            }
            Request::Apply { input, typed_events } => {
                let input = input.parse().map_err(|cause| Code::BadRequest.of(format_args!("/input: {cause}.")))?;
                Answer::Apply(self.play(input, 1, Told::new(typed_events))?)
            }
            Request::Tick(tick) => match tick.times.unwrap_or(1) {
                times @ 1..=MOST_TICKS => Answer::Tick(self.play(
                    Input::Tick(tick.controls()),
                    times as usize,
                    Told::new(tick.typed_events),
                )?),
                _ => return Err(Code::BadRequest.of(format_args!("/times: expected 1 to {MOST_TICKS}."))),
            },
            Request::Save {} => Answer::Save(self.run()?.save()),
            Request::Load { save } => {
                let loaded = Run::load(self.game()?, &save).map_err(|cause| Code::BadFile.of(cause))?;
                let hash = loaded.run.hash().to_string();
                self.playing = Some(Playing { recording: Recording::resuming(&loaded.run), run: loaded.run });
                Answer::Load(Resumed { gone: loaded.gone, rewound: loaded.rewound, hash })
            }
            Request::Hash {} => Answer::Hash(self.run()?.hash().to_string()),
            Request::Profile { profile } => {
                let mut profile = self.profile(profile.as_deref())?.unwrap_or_default();
                if let Some(playing) = &self.playing {
                    profile.absorb(&playing.run);
                }
                Answer::Profile(profile.save(self.game()?))
            }
            Request::Recording {} => Answer::Recording(self.playing()?.recording.save(self.game()?)),
            Request::Replay { recording } => {
                let recording = Recording::load(self.game()?, &recording).map_err(|cause| Code::BadFile.of(cause))?;
                let run = recording.replay(self.game()?).map_err(|cause| Code::Diverged.of(cause))?;
                let played = played(&run, Told::new(false), recording.inputs().count());
                self.playing = Some(Playing { run, recording });
                Answer::Replay(played)
            }
        })
    }

    fn translate(&mut self, wanted: &str) -> Result<Box<GameInfo>, Fault> {
        let game = self.game()?;
        let code = game
            .written()
            .language_for(wanted)
            .ok_or_else(|| Code::BadRequest.of(format_args!("/language: the game has no language “{wanted}”.")))?;
        let run = self
            .playing
            .as_ref()
            .map(|playing| playing.run.in_language(&code))
            .transpose()
            .map_err(|cause| Code::Internal.of(cause))?;
        let game = run.as_ref().map_or_else(|| game.in_language(&code), |run| run.game().clone());
        if let Some((playing, run)) = self.playing.as_mut().zip(run) {
            playing.run = run;
        }
        Ok(info(self.game.insert(game)))
    }

    fn start(&mut self, start: Start) -> Result<Played, Fault> {
        let mut setup = Setup::new(start.seed.value()?);
        let mut events = Told::new(start.typed_events);
        setup.profile = self.profile(start.profile.as_deref())?;
        setup.party = start.party;
        setup.run_modifiers = start.run_modifiers;
        setup.tutorial = start.tutorial;
        setup.encounter = start.encounter;
        setup.room = start.room;
        setup.map_rule = start.map_rule;
        let run = Run::new_observed(self.game()?, &setup, &mut events).map_err(|cause| Code::BadSetup.of(cause))?;
        let played = played(&run, events, 0);
        self.playing = Some(Playing { recording: Recording::new(&setup, &run), run });
        Ok(played)
    }

    /// Plays an input up to so many times, on a copy of the run.
    fn play(&mut self, input: Input, most: usize, mut events: Told) -> Result<Played, Fault> {
        let mut run = self.run()?.clone();
        let mut times = 0;
        let mut recorded = self.playing()?.recording.sequel();
        while times < most {
            match run.apply_observed(input, &mut events) {
                Ok(()) => recorded.push(input, &run),
                Err(refused) if times == 0 => return Err(Code::Refused.of(refused)),
                Err(_) => break,
            }
            times += 1;
        }
        let played = played(&run, events, times);
        if let Some(playing) = &mut self.playing {
            playing.recording.append(recorded);
            playing.run = run;
        }
        Ok(played)
    }
}

/// Parses a request. `id` is taken as soon as it is known, so that even a faulty request gets it back.
fn read(request: &[u8], id: &mut Value) -> Result<Request, Fault> {
    if request.len() > MOST_REQUEST_BYTES {
        return Err(Code::BadJson.of(format_args!("It is larger than the limit of {} MiB.", MOST_REQUEST_BYTES >> 20)));
    }
    // The text writers of .NET start with a byte-order mark unless they are told not to.
    match serde_json::from_slice(request.strip_prefix("\u{feff}".as_bytes()).unwrap_or(request)) {
        Ok(Value::Object(mut fields)) => {
            *id = fields.shift_remove("id").unwrap_or_default();
            Request::read(fields)
        }
        Ok(_) => Err(Code::BadJson.of(r#"A request is one object, such as {"method": "view"}."#)),
        Err(cause) => Err(Code::BadJson.of(format_args!("It is not JSON: {cause}."))),
    }
}

fn info(game: &Game) -> Box<GameInfo> {
    let title = game.document().title().into();
    let id = game.id().into();
    let languages = game.written().languages().into_iter().map(|(code, name)| LanguageInfo { code, name }).collect();
    Box::new(GameInfo {
        title,
        id,
        release: game.release(),
        theme: game.theme().clone(),
        keys: game.keys().clone(),
        language: game.language().into(),
        languages,
    })
}

fn played(run: &Run, told: Told, times: usize) -> Played {
    let hash = run.hash().to_string();
    let is_in_real_time = run.is_in_real_time();
    Played {
        events: told.lines,
        typed_events: told.typed_events,
        times,
        hash,
        outcome: run.outcome(),
        is_in_real_time,
        is_asking: run.is_asking(),
        tally: run.tally(),
    }
}

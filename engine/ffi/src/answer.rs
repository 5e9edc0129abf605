//! What a frontend is told. The names here are the protocol's, and the doc comments go into its schema.

use std::fmt::Display;

use roguewright_engine::view::{ArenaView, BagView, Explanation, Keys, Lobby, PlayEvent, Shown, Theme, View};
use roguewright_engine::{Happening, Input, Outcome, Tally};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

/// The one reply to one request.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Response {
    Success {
        /// That of the request, or null.
        id: Value,
        #[serde(flatten)]
        answer: Answer,
    },
    Failure {
        id: Value,
        error: Fault,
    },
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(tag = "method", content = "result", rename_all = "snake_case")]
pub enum Answer {
    About(About),
    Open(Box<GameInfo>),
    Language(Box<GameInfo>),
    Lobby(Lobby),
    Explain(Box<Explanation>),
    Start(Played),
    View(Box<View>),
    Shown(Box<Shown>),
    Arena(Option<Box<ArenaView>>),
    ArenaChanges(Option<serde_json::Map<String, serde_json::Value>>),
    Bag(Box<BagView>),
    Inputs(Vec<LabelledInput>),
    Apply(Played),
    Tick(Played),
    Save(String),
    Load(Resumed),
    Hash(String),
    Profile(String),
    Recording(String),
    Replay(Played),
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct About {
    /// The newest version of the protocol that this engine knows.
    pub protocol: u32,
    /// The engine's own version.
    pub engine: &'static str,
    pub game: Option<Box<GameInfo>>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct GameInfo {
    pub title: String,
    /// It never changes, so saves can be kept by it. A stranger's game may have any text here,
    /// so it is no safe file name.
    pub id: String,
    pub release: u32,
    pub theme: Theme,
    /// What the designer has the player press in real time.
    pub keys: Keys,
    /// The code of the language that texts are in.
    pub language: String,
    /// Those that a player can choose. The first is the one that the game is written in.
    pub languages: Vec<LanguageInfo>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct LanguageInfo {
    pub code: String,
    /// What its speakers call it.
    pub name: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct LabelledInput {
    pub input: Input,
    /// In words, as in "play Cinder Lash on Slag Hound".
    pub label: String,
}

/// What has come of one or more inputs.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Played {
    /// In order. A replay tells none.
    pub events: Vec<Happening>,
    /// In order, if the request has asked for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub typed_events: Option<Vec<PlayEvent>>,
    /// How many inputs were played.
    pub times: usize,
    pub hash: String,
    /// Null while the run goes on.
    pub outcome: Option<Outcome>,
    /// The heroes are in a room.
    pub is_in_real_time: bool,
    /// The view has a prompt. Real time stands still until it is answered.
    pub is_asking: bool,
    pub tally: Tally,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Resumed {
    /// JSON Pointers to what the save used and the game no longer has. It has been taken out of play.
    pub gone: Vec<String>,
    /// The save was made at a prompt that the game no longer reaches, so play resumes from before that.
    pub rewound: bool,
    pub hash: String,
}

/// Why a request has not been carried out. The game and the run are as they were.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Fault {
    pub code: Code,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ErrorCode")]
pub enum Code {
    /// The request is not one JSON object in UTF-8, or is too large.
    BadJson,
    /// Its method or one of its fields is unknown, missing or of the wrong type.
    BadRequest,
    NewerProtocol,
    NoGame,
    NoRun,
    /// The game cannot be read, or has errors.
    BadGame,
    /// The run cannot start as it was asked to.
    BadSetup,
    /// The rules do not allow the input now. The message is fit for a player.
    Refused,
    /// A save, a profile or a recording is damaged, or of another game.
    BadFile,
    /// A recording no longer goes the same way.
    Diverged,
    /// A fault in the engine.
    Internal,
}

impl Code {
    pub fn of(self, message: impl Display) -> Fault {
        Fault { code: self, message: message.to_string() }
    }
}

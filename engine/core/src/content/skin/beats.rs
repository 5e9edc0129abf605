//! The kinds of beat, which are the rows of a feedback's timeline. With reduced motion nothing moves or flashes.

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::{Paint, Particles, SkinAmount, SkinCondition, Stance};
use crate::declare::fields::schema;

/// One thing that feedback does, for a stretch of time.
#[derive(Clone, Debug)]
pub struct Beat {
    pub timing: Timing,
    pub kind: BeatKind,
}
schema!(Beat, |_| { "node": "beat" });

#[derive(Clone, Debug)]
pub enum BeatKind {
    Motion(MotionBeat),
    Pose(PoseBeat),
    Sprite(SpriteBeat),
    Burst(BurstBeat),
    Bolt(BoltBeat),
    Flash(FlashBeat),
    Shake(ShakeBeat),
    Number(NumberBeat),
    Overlay(OverlayBeat),
    Bubble(BubbleBeat),
    Sound(SoundBeat),
    Tone(ToneBeat),
}

impl<'de> Deserialize<'de> for Beat {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = &Value::deserialize(deserializer)?;
        let read = || {
            let kind = match fields["kind"].as_str().unwrap_or_default() {
                "motion" => BeatKind::Motion(Deserialize::deserialize(fields)?),
                "pose" => BeatKind::Pose(Deserialize::deserialize(fields)?),
                "sprite" => BeatKind::Sprite(Deserialize::deserialize(fields)?),
                "burst" => BeatKind::Burst(Deserialize::deserialize(fields)?),
                "bolt" => BeatKind::Bolt(Deserialize::deserialize(fields)?),
                "flash" => BeatKind::Flash(Deserialize::deserialize(fields)?),
                "shake" => BeatKind::Shake(Deserialize::deserialize(fields)?),
                "rising_number" => BeatKind::Number(Deserialize::deserialize(fields)?),
                "overlay" => BeatKind::Overlay(Deserialize::deserialize(fields)?),
                "bubble" => BeatKind::Bubble(Deserialize::deserialize(fields)?),
                "sound" => BeatKind::Sound(Deserialize::deserialize(fields)?),
                "tone" => BeatKind::Tone(Deserialize::deserialize(fields)?),
                other => return Err(serde_json::Error::custom(other)),
            };
            Ok(Self { timing: Deserialize::deserialize(fields)?, kind })
        };
        read().map_err(D::Error::custom)
    }
}

/// The fields that every kind of beat has.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Timing {
    /// How long after the moment it starts.
    #[schemars(range(max = 10_000), extend("default" = 0, "label" = "Starts at", "unit" = "ms"))]
    pub at: u32,
    /// How long it goes on.
    #[schemars(range(min = 10, max = 10_000), extend("default" = 300, "unit" = "ms"))]
    pub lasts: u32,
    /// How strong it is, where 100 is as set. It may depend on the amount, as in shown(amount) * 5.
    #[schemars(extend("default" = 100))]
    pub strength: SkinAmount,
    /// It plays only if this holds.
    #[serde(rename = "if")]
    #[schemars(extend("label" = "Only if", "unset" = "always"))]
    pub condition: Option<SkinCondition>,
}

/// Someone or something on the screen. A beat whose spot is not on show is passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Spot {
    /// Whom it happens to.
    #[schemars(title = "the target")]
    Target,
    /// Who did it.
    #[schemars(title = "the source")]
    Source,
    /// The card, status, relic or resource that it is about.
    #[schemars(title = "the card, status or relic")]
    It,
    /// The whole screen, or its middle.
    #[schemars(title = "the screen")]
    Screen,
    /// The button for the draw pile.
    #[schemars(title = "the draw pile")]
    DrawPile,
    /// The button for the discard pile.
    #[schemars(title = "the discard pile")]
    DiscardPile,
    /// The button for the deck.
    #[schemars(title = "the deck")]
    Deck,
}

/// Moves, turns, scales or fades someone: a lunge, a recoil, a pulse, or the flight of a card.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Motion", extend("kind" = "motion", "category" = "Feedback", "icon" = "move"))]
#[schemars(extend("sentence" = "Move {who} {way}[? toward {toward}]"))]
#[schemars(extend("synonyms" = "lunge recoil pulse fly fade"))]
pub struct MotionBeat {
    /// What moves. Its shift to the right is forward, and so to the left for an enemy.
    pub who: Spot,
    /// Whether it comes back, arrives or goes.
    pub way: Way,
    /// What it moves toward, or comes from.
    pub toward: Option<Spot>,
    /// How much of the way there it goes.
    #[schemars(range(min = -100, max = 100), extend("default" = 100, "label" = "Of the way", "unit" = "%"))]
    pub share: i32,
    /// How much wider and lower a figure gets.
    #[schemars(range(min = -80, max = 80), extend("default" = 0, "unit" = "%"))]
    pub squash: i32,
    #[serde(flatten)]
    pub stance: Stance,
}

/// How a motion goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    /// Quickly out, and more slowly back.
    #[schemars(title = "out and back")]
    AndBack,
    /// From there to its own place.
    #[schemars(title = "in")]
    In,
    /// From its own place to there. A card that has left the hand stays there.
    #[schemars(title = "away")]
    Out,
    /// Several times each way, and less each time.
    #[schemars(title = "to and fro")]
    Tremble,
}

/// Plays a clip of a fighter's animation once. A fighter who has no such clip stays as they are.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Pose", extend("kind" = "pose", "category" = "Feedback", "icon" = "person-standing"))]
#[schemars(extend("sentence" = "Have {who} play the clip {clip}"))]
#[schemars(extend("synonyms" = "clip animate"))]
pub struct PoseBeat {
    /// Whose clip it is.
    pub who: Spot,
    /// The name of the clip.
    #[schemars(extend("style" = "identifier", "start" = "attack"))]
    pub clip: String,
}

/// Plays the frames of an animation once, over someone.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Sprite animation", extend("kind" = "sprite", "category" = "Feedback", "icon" = "film"))]
#[schemars(extend("sentence" = "Play {animation} at {on}"))]
#[schemars(extend("synonyms" = "explosion sheet"))]
pub struct SpriteBeat {
    /// The sheet.
    #[schemars(extend("shape" = "reference", "section" = "animations"))]
    pub animation: String,
    /// The name of the clip. With none, it is the first.
    pub clip: String,
    /// Where it plays.
    #[schemars(extend("label" = "At"))]
    pub on: Spot,
    /// How large it is.
    #[schemars(range(min = 1, max = 4000), extend("default" = 240))]
    pub size: u32,
}

/// Throws particles, which fade by the end of the beat.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Particles", extend("kind" = "burst", "category" = "Feedback", "icon" = "sparkles"))]
#[schemars(extend("sentence" = "Burst {count} {grain} at {on}"))]
#[schemars(extend("synonyms" = "sparks smoke shatter"))]
pub struct BurstBeat {
    /// Where they start.
    #[schemars(extend("label" = "At"))]
    pub on: Spot,
    #[serde(flatten)]
    pub particles: Particles,
}

/// Something that flies from one spot to another, with a tail.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Travelling bolt", extend("kind" = "bolt", "category" = "Feedback", "icon" = "send"))]
#[schemars(extend("sentence" = "Send a bolt from {from} to {to}"))]
#[schemars(extend("synonyms" = "projectile missile arrow"))]
pub struct BoltBeat {
    /// Where it starts.
    pub from: Spot,
    /// Where it lands.
    pub to: Spot,
    /// An icon in place of a ball of light.
    #[schemars(extend("style" = "icon"))]
    pub icon: String,
    /// Its colour.
    #[schemars(extend("label" = "Colour", "default" = { "style": "own" }))]
    pub color: Paint,
    /// How large it is.
    #[schemars(range(min = 1, max = 400), extend("default" = 36))]
    pub size: u32,
    /// How high above the straight way it flies.
    #[schemars(range(min = -1000, max = 1000), extend("default" = 60))]
    pub arc: i32,
}

/// Lights someone up, or the whole screen.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Flash", extend("kind" = "flash", "category" = "Feedback", "icon" = "sun"))]
#[schemars(extend("sentence" = "Flash {who} in {color}"))]
pub struct FlashBeat {
    /// What lights up.
    pub who: Spot,
    /// The colour of the light.
    #[schemars(extend("label" = "Colour", "default" = { "style": "white" }))]
    pub color: Paint,
}

/// Shakes the whole screen.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Shake", extend("kind" = "shake", "category" = "Feedback", "icon" = "vibrate"))]
#[schemars(extend("sentence" = "Shake the screen by {reach}"))]
#[schemars(extend("synonyms" = "quake"))]
pub struct ShakeBeat {
    /// How far it moves at first.
    #[schemars(range(min = 1, max = 200), extend("default" = 8))]
    pub reach: u32,
}

/// Shows the amount or the name of what has happened. It rises, and keeps clear of other numbers.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Number", extend("kind" = "rising_number", "category" = "Feedback", "icon" = "hash"))]
#[schemars(extend("sentence" = "Show a number at {on}, drawn by {layout}"))]
#[schemars(extend("synonyms" = "damage text"))]
pub struct NumberBeat {
    /// Where it starts.
    #[schemars(extend("label" = "At"))]
    pub on: Spot,
    /// The layout that draws it. Its note is the name of the cause.
    #[schemars(extend("shape" = "reference", "section" = "layouts", "label" = "Drawn by", "default" = "damage_number"))]
    pub layout: String,
    /// How far it rises.
    #[schemars(range(min = -1000, max = 1000), extend("default" = 60))]
    pub rise: i32,
}

/// Shows a layout that fades in and out, such as a banner, a slash or a ring. It starts in the stance set here.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Show a layout", extend("kind" = "overlay", "category" = "Feedback", "icon" = "layers"))]
#[schemars(extend("sentence" = "Show {layout} at {on}"))]
#[schemars(extend("synonyms" = "banner slash ring"))]
pub struct OverlayBeat {
    /// What is shown.
    #[schemars(extend("shape" = "reference", "section" = "layouts", "default" = "banner"))]
    pub layout: String,
    /// Where it is shown.
    #[schemars(extend("label" = "At"))]
    pub on: Spot,
    #[serde(flatten)]
    pub stance: Stance,
}

/// Shows a layout beside someone's head, on the side that they face, and keeps it on the screen.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Speech bubble", extend("kind" = "bubble", "category" = "Feedback", "icon" = "message-circle"))]
#[schemars(extend("sentence" = "Show {layout} beside {on}"))]
#[schemars(extend("synonyms" = "say line talk balloon"))]
pub struct BubbleBeat {
    /// The layout that draws it. Its text is what is said, and its name is the speaker's.
    #[schemars(extend("shape" = "reference", "section" = "layouts", "label" = "Drawn by", "default" = "speech_bubble"))]
    pub layout: String,
    /// Who speaks.
    #[schemars(extend("label" = "At"))]
    pub on: Spot,
    /// It lasts so much longer for each letter that is said, and play is held for as much longer.
    #[schemars(range(max = 500), extend("default" = 35, "label" = "For each letter", "unit" = "ms"))]
    pub per_letter: u32,
}

/// Plays a sound of the game.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Sound", extend("kind" = "sound", "category" = "Feedback", "icon" = "volume-2"))]
#[schemars(extend("sentence" = "Play the sound {sound}"))]
pub struct SoundBeat {
    /// What is heard.
    #[schemars(extend("style" = "sound"))]
    pub sound: String,
    /// How loud it is.
    #[schemars(range(min = 1, max = 200), extend("default" = 100, "unit" = "%"))]
    pub volume: u32,
}

/// Makes a sound with no file: a note or a noise that dies away. Several make a chord or a tune.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Tone", extend("kind" = "tone", "category" = "Feedback", "icon" = "audio-waveform"))]
#[schemars(extend("sentence" = "Sound a {wave} at {pitch} Hz"))]
#[schemars(extend("synonyms" = "beep noise synth"))]
pub struct ToneBeat {
    /// What it sounds like.
    pub wave: Wave,
    /// How high it starts.
    #[schemars(range(min = 20, max = 12_000), extend("default" = 440, "unit" = "Hz"))]
    pub pitch: u32,
    /// How high it ends.
    #[schemars(range(min = 20, max = 12_000), extend("unit" = "Hz", "unset" = "the same"))]
    pub slides_to: Option<u32>,
    /// How loud it is.
    #[schemars(range(min = 1, max = 100), extend("default" = 40, "unit" = "%"))]
    pub volume: u32,
    /// How much of its time it takes to reach that.
    #[schemars(range(max = 95), extend("default" = 2, "unit" = "%"))]
    pub swell: u32,
}

/// What a tone sounds like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Wave {
    /// Soft and round.
    #[schemars(title = "pure tone")]
    Sine,
    /// Bright and metallic.
    Bell,
    /// A little brighter than a pure tone.
    #[schemars(title = "flute")]
    Triangle,
    /// Hollow, as in old games.
    #[schemars(title = "square wave")]
    Square,
    /// Harsh, like brass.
    #[schemars(title = "buzz")]
    Saw,
    /// A rush or a crunch, as bright as its pitch.
    Noise,
}

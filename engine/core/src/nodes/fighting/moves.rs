//! Nodes that read an enemy's moves, intent and phase, and steps that change them.

use crate::kernel::intents::{self, Outlook, SHOWN};
use crate::kernel::moves::{MAKING_MOVE, REPEATS, WEIGHT, call_for, rethink, tagged};
use crate::kernel::phases;
use crate::nodes::prelude::*;

pub fn register(package: Package) -> Package {
    package
        .event(&MAKING_MOVE)
        .event(&phases::CHANGED)
        .value(&WEIGHT)
        .value(&REPEATS)
        .value(&SHOWN)
        .step::<SetMove>()
        .step::<Rethink>()
        .step::<EnterPhase>()
        .number::<Intent>()
        .number::<PhaseNumber>()
        .condition::<Intends>()
        .condition::<MadeMove>()
}

/// Has enemies make their first move that has a certain tag, whatever its condition and limits. One with no such move
/// is left alone.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Set the next move", extend("kind" = "set_move", "category" = "Moves", "icon" = "corner-down-right"))]
#[schemars(extend("synonyms" = "intent force taunt queue combo interrupt stun"))]
#[schemars(extend("sentence" = "{target's} next move becomes {tag}"))]
#[schemars(extend("variants" = ["queued=true => queued"]))]
#[schemars(extend("typed" = ["queued=true => {target} will use {tag} after {target|its|their} next move"]))]
struct SetMove {
    /// Whose move it is.
    #[schemars(extend("acts_on" = "self_acting", "default" = { "kind": "me" }))]
    target: Actors,
    /// The tag of the move.
    tag: Ref<section::Tags>,
    /// It comes after the move that is shown, and after any that are queued already.
    #[schemars(extend("label" = "Queued after that"))]
    queued: bool,
}

impl Step for SetMove {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.target).iter().all(|fighter| tagged(cx.game, cx.world, *fighter, self.tag.id()).is_none())
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &fighter in cx.things(self.target).iter() {
            call_for(cx, fighter, self.tag.id(), !self.queued);
        }
        Flow::Done
    }
}

/// Makes enemies pick their next move again, so that one whose condition now holds can take over. In a room, they make
/// it at once.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Pick a new move", extend("kind" = "rethink", "category" = "Moves", "icon" = "brain"))]
#[schemars(extend("synonyms" = "intent reroll interrupt"))]
#[schemars(extend("sentence" = "{target} {target|picks|pick} a new move"))]
struct Rethink {
    /// Who picks again.
    #[schemars(extend("acts_on" = "self_acting", "default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for Rethink {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &fighter in cx.things(self.target).iter() {
            rethink(cx, fighter);
        }
        Flow::Done
    }
}

/// Puts enemies in one of their phases, which may be an earlier one. A phase that begins at some health needs no step.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Enter a phase", extend("kind" = "enter_phase", "category" = "Moves", "icon" = "sun-moon"))]
#[schemars(extend("synonyms" = "enrage boss stage form mode stance transform"))]
#[schemars(extend("sentence" = "{target} {target|enters|enter} phase {number}"))]
#[schemars(extend("variants" = ["target=me => self"]))]
#[schemars(extend("typed" = ["target=me => Enter phase {number}"]))]
struct EnterPhase {
    /// Who changes.
    #[schemars(extend("acts_on" = "self_acting", "default" = { "kind": "me" }))]
    target: Actors,
    /// Phase 1 is how it starts, and the first row of its phases is phase 2.
    #[schemars(extend("start" = 2))]
    number: Amount,
}

impl Step for EnterPhase {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let number = cx.number(self.number).floor();
        for &fighter in cx.things(self.target).iter() {
            phases::enter(cx, fighter, number);
        }
        Flow::Done
    }
}

/// Which phase an enemy is in, counted from 1. Type it as `target.phase`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Someone's phase", extend("kind" = "phase", "category" = "Moves", "icon" = "sun-moon"))]
#[schemars(extend("sentence" = "{of's} phase", "synonyms" = "enrage stage"))]
struct PhaseNumber {
    /// Who is asked about.
    of: Actor,
}

impl NumberNode for PhaseNumber {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let fighter = cx.first(self.of).and_then(|fighter| cx.world.fighter(fighter));
        fighter.map_or(0, |fighter| i64::from(fighter.move_state.phase) + 1).into()
    }
}

/// What the move that an enemy shows would come to if it were made now, after modifiers. Each roll counts as its
/// lowest, and a move that is kept secret counts as 0. Type it as `target.intent`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "What an intent comes to", extend("kind" = "intent", "category" = "Moves", "icon" = "eye"))]
#[schemars(extend("sentence" = "the {part} that {of} {of|intends|intend}", "synonyms" = "incoming damage telegraph"))]
struct Intent {
    /// Who shows the move.
    of: Actor,
    /// Which of its numbers.
    part: IntentPart,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum IntentPart {
    /// All its hits together, on you or else on the first whom it would hit.
    Damage,
    /// How many hits those are.
    #[schemars(title = "number of hits")]
    Hits,
    /// What it gives its own side of block and other resources.
    #[schemars(title = "defence")]
    Gain,
}

impl NumberNode for Intent {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let outlook = cx.first(self.of).and_then(|fighter| intents::outlook(cx, fighter)).unwrap_or_default();
        match self.part {
            IntentPart::Damage => outlook.damage,
            IntentPart::Hits => outlook.hits,
            IntentPart::Gain => outlook.gain,
        }
        .into()
    }
}

/// Whether the move that an enemy shows would do a certain sort of thing, or has a certain tag. It never holds of a
/// move that is kept secret. Type it as `intends(target)`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Intends to…", extend("kind" = "intends", "category" = "Moves", "icon" = "eye"))]
#[schemars(extend("sentence" = "{of} {of|intends|intend} to {to}[? with {tag}]", "synonyms" = "attacking intent"))]
#[schemars(extend("variants" = ["to=default, tag=default => attack", "to=default => tag", "to=act, tag=default => act"]))]
struct Intends {
    /// Who shows the move.
    of: Actor,
    /// What it must do. Unless you say, a move with the tag may do anything, and any other must attack.
    #[schemars(extend("unset" = "attack"))]
    to: Option<Purpose>,
    /// The move must have this tag too.
    #[schemars(extend("label" = "With tag"))]
    tag: Option<Ref<section::Tags>>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Purpose {
    /// It deals damage to the other side.
    Attack,
    /// It gives its own side block or another resource.
    Defend,
    /// It does something else for its own side.
    Help,
    /// It does something else to the other side.
    Hinder,
    /// It does anything at all.
    Act,
}

impl ConditionNode for Intends {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        let Some(fighter) = cx.first(self.of) else { return false };
        let to = self.to.unwrap_or(if self.tag.is_some() { Purpose::Act } else { Purpose::Attack });
        let does: fn(Outlook) -> bool = match to {
            Purpose::Attack => |outlook| outlook.hits > 0,
            Purpose::Defend => |outlook| outlook.gain > 0,
            Purpose::Help => |outlook| outlook.helps,
            Purpose::Hinder => |outlook| outlook.hinders,
            Purpose::Act => |_| true,
        };
        intents::shown(cx, fighter).is_some_and(|shown| self.tag.is_none() || shown.tag == self.tag)
            && (matches!(to, Purpose::Act) || intents::outlook(cx, fighter).is_some_and(does))
    }
}

/// Whether an enemy has lately made a move with a certain tag. The move of the present turn counts once that is over.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Has lately made a move", extend("kind" = "made_move", "category" = "Moves", "icon" = "history"))]
#[schemars(extend("tracks" = "moves", "synonyms" = "last previous history"))]
#[schemars(extend("sentence" = "{of} used {tag}[? {times} times] in the last {last} {last|move|moves}"))]
#[schemars(extend("variants" = ["last=1, times=1 => last"]))]
#[schemars(extend("typed" = ["last=1, times=1 => {of's} last move was {tag}"]))]
struct MadeMove {
    /// Who is asked about.
    of: Actor,
    /// The tag of the move.
    tag: Ref<section::Tags>,
    /// How many of its last moves are looked at.
    #[schemars(range(min = 1, max = 16), extend("default" = 1))]
    last: u32,
    /// At least so many of them must have the tag.
    #[schemars(range(min = 1, max = 16), extend("default" = 1, "label" = "Several times"))]
    times: u32,
}

impl ConditionNode for MadeMove {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        let Some(fighter) = cx.first(self.of).and_then(|fighter| cx.world.fighter(fighter)) else { return false };
        let moves = cx.game.enemy(cx.world[fighter.entity].entry).map_or(&[][..], |enemy| &enemy.moves);
        let recent = fighter.move_state.recent.iter().rev().take(self.last as usize);
        recent.filter(|index| moves.get(**index as usize).is_some_and(|made| made.tag == Some(self.tag))).count()
            >= self.times as usize
    }
}

//! The rows of a script that play a room, or look at a dungeon.

use schemars::JsonSchema;
use serde::Deserialize;

use super::runner::SEED;
use super::{ScenarioRunner, ScriptNode, Verdict};
use crate::content::{Compass, KeyName};
use crate::declare::fields::{Actor, EntryId, Ref, section};
use crate::effects::Package;
use crate::genres::Impossible;
use crate::genres::realtime::arena::{self, Controls};
use crate::genres::realtime::dungeons;
use crate::number::Number;
use crate::run::{HappeningKind, Input};
use crate::space::Square;
use crate::time::ticks;
use crate::world::{Dungeon, Generator, Phase, Side};

/// No row plays longer than this, which is ten minutes.
const MOST_TICKS: u32 = 36_000;

pub fn register(package: Package) -> Package {
    package
        .script::<Wait>()
        .script::<Hold>()
        .script::<Tap>()
        .script::<SteerFor>()
        .script::<PressKey>()
        .script::<PutEnemy>()
        .script::<Stand>()
        .script::<ExpectSaid>()
        .script::<ExpectRoom>()
        .script::<ExpectArea>()
        .script::<ExpectHidden>()
        .script::<ExpectCave>()
}

impl ScenarioRunner<'_> {
    /// Plays ticks with these controls held. Stops early if something is said or asked, or the heroes are no longer in
    /// a room.
    fn hold(&mut self, controls: Controls, ticks: u32) -> Verdict {
        if self.world().arena.is_none() {
            return Verdict::Stuck("Time passes only in a room. Pick one for this scenario, under Room.".into());
        }
        let first = self.apply(Input::Tick(controls));
        for _ in 1..ticks.min(MOST_TICKS) {
            if !matches!(first, Verdict::Done)
                || self.run.state.is_paused()
                || self.world().progress.phase != Phase::Arena
            {
                break;
            }
            self.apply(Input::Tick(controls));
        }
        first
    }

    /// Generates a dungeon. The rolls that have been decided say where things are hidden.
    pub(super) fn dungeon(&mut self, rule: EntryId) -> Result<Dungeon, Impossible> {
        let picks: Vec<_> = self.run.state.dice.script().rolls.drain(..).map(|roll| roll as u32).collect();
        dungeons::generate(self.game, rule, &mut Generator::new(SEED, 0, "map"), &picks).map(|solved| solved.dungeon)
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Control {
    #[schemars(title = "fire")]
    Fire,
    #[schemars(title = "up (north)")]
    North,
    #[schemars(title = "right (east)")]
    East,
    #[schemars(title = "down (south)")]
    South,
    #[schemars(title = "left (west)")]
    West,
    #[schemars(title = "sprint")]
    Sprint,
    #[schemars(title = "interact")]
    Interact,
    #[schemars(title = "switch")]
    Switch,
    #[schemars(title = "ability")]
    Ability,
}

fn holding(held: &[Control]) -> Controls {
    use Control::*;
    let axis = |less, more| i8::from(held.contains(&more)) - i8::from(held.contains(&less));
    let [fire, sprint, interact, switch, ability] =
        [Fire, Sprint, Interact, Switch, Ability].map(|button| held.contains(&button));
    Controls {
        walk: [axis(West, East), axis(North, South)],
        fire,
        sprint,
        interact,
        switch,
        ability,
        ..Controls::default()
    }
}

/// Lets time pass in a room, with nothing pressed.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Wait", extend("kind" = "wait", "category" = "Do", "icon" = "hourglass"))]
#[schemars(extend("sentence" = "Wait {seconds} {seconds|second|seconds}"))]
struct Wait {
    /// How long, up to 600.
    seconds: Number,
}

impl ScriptNode for Wait {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        runner.hold(Controls::default(), ticks(self.seconds))
    }
}

/// Holds a key down in a room, or two. A step that is under way when it is let go is finished as more time passes.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Hold a key", extend("kind" = "hold", "category" = "Do", "icon" = "keyboard"))]
#[schemars(extend("synonyms" = "walk move fire sprint"))]
#[schemars(extend("sentence" = "Hold {key}[? and {and}] for {seconds} {seconds|second|seconds}"))]
struct Hold {
    /// Which key.
    key: Control,
    /// Another that is held with it.
    #[schemars(extend("label" = "And another key"))]
    and: Option<Control>,
    /// How long, up to 600.
    seconds: Number,
}

impl ScriptNode for Hold {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        runner.hold(holding(&[self.key, self.and.unwrap_or(self.key)]), ticks(self.seconds))
    }
}

/// Presses a key in a room for one tick, and lets go of it for one. A step or a shot that this starts takes longer, so
/// wait for it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Tap a key", extend("kind" = "tap", "category" = "Do", "icon" = "keyboard"))]
#[schemars(extend("sentence" = "Tap {key}", "synonyms" = "press fire interact switch step"))]
struct Tap {
    /// Which key.
    key: Control,
}

impl ScriptNode for Tap {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let pressed = runner.hold(holding(&[self.key]), 1);
        if matches!(pressed, Verdict::Done) {
            // The press may have brought up a prompt, and then no tick follows.
            runner.apply(Input::Tick(Controls::default()));
        }
        pressed
    }
}

/// Plays ticks exactly as a playtest did, with a pointer's or a pad's directions. Sixty ticks are a second.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Steer for some ticks", extend("kind" = "steer_for", "category" = "Do", "icon" = "gamepad-2"))]
#[schemars(extend("sentence" = "Play {ticks} {ticks|tick|ticks}[? holding {keys}][? going east {walk_x}][? going \
    south {walk_y}][? aiming east {aim_x}][? aiming south {aim_y}]"))]
struct SteerFor {
    /// How many, up to 36,000.
    #[schemars(range(min = 1))]
    ticks: u32,
    /// The keys that are held.
    keys: Vec<Control>,
    /// The eastward part of the way to go. Only the direction counts.
    #[schemars(range(min = -127, max = 127), extend("default" = 0, "label" = "Going east"))]
    walk_x: i32,
    /// Its southward part.
    #[schemars(range(min = -127, max = 127), extend("default" = 0, "label" = "Going south"))]
    walk_y: i32,
    /// The eastward part of the way to face.
    #[schemars(range(min = -127, max = 127), extend("default" = 0, "label" = "Aiming east"))]
    aim_x: i32,
    /// Its southward part.
    #[schemars(range(min = -127, max = 127), extend("default" = 0, "label" = "Aiming south"))]
    aim_y: i32,
    /// The keys of abilities that are held: 1 for the first ability that has its own, 2 for the second, 4 for the third.
    #[schemars(range(max = 16_777_215), extend("default" = 0, "label" = "With abilities"))]
    slots: u32,
}

impl ScriptNode for SteerFor {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let held = holding(&self.keys);
        let way = |parts: [i32; 2]| parts.map(|part| part as i8);
        let walk = Some(way([self.walk_x, self.walk_y])).filter(|walk| *walk != [0; 2]).unwrap_or(held.walk);
        runner.hold(Controls { walk, aim: way([self.aim_x, self.aim_y]), slots: self.slots, ..held }, self.ticks)
    }
}

/// Holds down the key of the hero's abilities that have it as their own, and then lets go of it for one tick.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Press an ability's key", extend("kind" = "press_key", "category" = "Do", "icon" = "keyboard"))]
#[schemars(extend("sentence" = "Press {key}[? for {seconds} {seconds|second|seconds}]", "synonyms" = "dash charge"))]
struct PressKey {
    /// Which key.
    #[schemars(extend("default" = "space"))]
    key: KeyName,
    /// How long it is down, up to 600. With 0 it is one tick.
    #[schemars(extend("default" = 0, "label" = "For some seconds"))]
    seconds: Number,
}

impl ScriptNode for PressKey {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let actions = runner.run.arena().map(|arena| arena.actions).unwrap_or_default();
        let slots =
            actions.iter().filter(|it| it.key == Some(self.key)).filter_map(|it| it.slot).map(|slot| 1 << slot).sum();
        if slots == 0 {
            return Verdict::Stuck(format!("No ability has the key {} here.", self.key));
        }
        let pressed = runner.hold(Controls { slots, ..Controls::default() }, ticks(self.seconds));
        if matches!(pressed, Verdict::Done) {
            runner.apply(Input::Tick(Controls::default()));
        }
        pressed
    }
}

/// Checks how many of one kind of area, or of its marks on the ground, the player sees over a cell.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect an area", extend("kind" = "expect_area", "category" = "Expect", "icon" = "circle-check"))]
#[schemars(extend("sentence" = "Expect to see {count} {projectile} over {x} {y}", "synonyms" = "mark telegraph"))]
struct ExpectArea {
    /// What it is.
    projectile: Ref<section::Projectiles>,
    /// How many there must be.
    #[schemars(extend("default" = 1))]
    count: u32,
    /// Counted from 0 at the left.
    x: u32,
    /// Counted from 0 at the top.
    y: u32,
}

impl ScriptNode for ExpectArea {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let Some(arena) = runner.run.arena() else { return Verdict::Stuck(NO_ROOM.into()) };
        let (appearance, at) = (&runner.game[self.projectile.id()].appearance, Square::at(self.x, self.y).center());
        let over = arena.areas.iter().filter(|area| area.appearance == *appearance && area.touches(at, 0));
        Verdict::comparing(self.count, over.count())
    }
}

/// Brings an enemy or a friend into the scenario's room.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Put an enemy in the room", extend("kind" = "put_enemy", "category" = "Set up", "icon" = "skull"))]
#[schemars(extend("sentence" = "Put {enemy} at {x} {y}[? facing {facing}]"))]
struct PutEnemy {
    /// Who it is.
    enemy: Ref<section::Enemies>,
    /// Counted from 0 at the left.
    x: u32,
    /// Counted from 0 at the top.
    y: u32,
    /// The way that it faces.
    #[schemars(extend("default" = "south"))]
    facing: Compass,
    /// It is on the heroes' side.
    #[schemars(extend("label" = "As a friend"))]
    ally: bool,
}

const NO_ROOM: &str = "The heroes are in no room.";

impl ScriptNode for PutEnemy {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        if runner.world().progress.phase != Phase::Arena || runner.run.state.is_paused() {
            return Verdict::Stuck(NO_ROOM.into());
        }
        let side = if self.ally { Side::Heroes } else { Side::Enemies };
        runner.act(|cx| {
            arena::placing::bring(cx, self.enemy.id(), side, Square::at(self.x, self.y).center(), self.facing.into());
        });
        Verdict::Done
    }
}

/// Puts someone on a cell of the scenario's room, facing a certain way.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Stand somewhere", extend("kind" = "stand", "category" = "Set up", "icon" = "locate"))]
#[schemars(extend("sentence" = "{who} {who|stands|stand} at {x} {y} facing {facing}"))]
struct Stand {
    /// Who is put there.
    #[schemars(extend("default" = { "kind": "me" }))]
    who: Actor,
    /// Counted from 0 at the left.
    x: u32,
    /// Counted from 0 at the top.
    y: u32,
    /// The way that they face.
    #[schemars(extend("default" = "east"))]
    facing: Compass,
}

impl ScriptNode for Stand {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let Some(body) = runner.fighter(self.who).and_then(|fighter| runner.run.state.world.body_mut(fighter)) else {
            return Verdict::Stuck(NO_ROOM.into());
        };
        body.at = Square::at(self.x, self.y).center();
        body.goal = None;
        body.facing = self.facing.into();
        runner.forget_history();
        Verdict::Done
    }
}

/// Checks what the player is being told: a line of dialogue, why a door is shut, or else the last hint or
/// speech bubble.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect a message", extend("kind" = "expect_said", "category" = "Expect", "icon" = "circle-check"))]
#[schemars(extend("sentence" = "Expect to be told {words}", "synonyms" = "hint dialogue door say line speech"))]
struct ExpectSaid {
    /// Some words of it.
    #[schemars(extend("default" = "nothing"))]
    words: String,
}

impl ScriptNode for ExpectSaid {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let speech = runner.run.state.machine.prompt.as_ref().map(|prompt| prompt.question.text.clone());
        let is_told = |kind| matches!(kind, HappeningKind::Hint | HappeningKind::Speech);
        let hint = || runner.story.iter().rfind(|line| is_told(line.kind)).map(|line| line.text.to_string());
        let said = speech.or_else(|| runner.run.arena()?.barred).or_else(hint).unwrap_or_else(|| "nothing".into());
        Verdict::comparing(&self.words, if said.contains(&self.words) { &self.words } else { &said })
    }
}

/// Checks which room the heroes are in.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect a room", extend("kind" = "expect_room", "category" = "Expect", "icon" = "circle-check"))]
#[schemars(extend("sentence" = "Expect to be in {room}"))]
struct ExpectRoom {
    /// Which room.
    room: Ref<section::Rooms>,
}

impl ScriptNode for ExpectRoom {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        Verdict::comparing(
            &runner.game[self.room.id()].name,
            runner.world().chamber().map_or("no room", |chamber| &runner.game[chamber.room].name),
        )
    }
}

/// Checks where a dungeon hides an item. Each roll that has been decided picks a room for one try, counting from 0
/// among those that may hold it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect a hiding place", extend("kind" = "expect_hidden", "category" = "Expect"))]
#[schemars(extend("icon" = "circle-check", "synonyms" = "key dungeon"))]
#[schemars(extend("sentence" = "Expect {map} to hide {item} in {room}"))]
struct ExpectHidden {
    /// Which map rule.
    map: Ref<section::MapRules>,
    /// What is hidden.
    item: Ref<section::Items>,
    /// Where it must be.
    room: Ref<section::Rooms>,
}

impl ScriptNode for ExpectHidden {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let game = runner.game;
        let found = runner
            .dungeon(self.map.id())
            .map(|dungeon| dungeon.chambers.into_iter().find(|chamber| chamber.gifts.contains(&self.item.id())));
        let actual = found.map_or_else(
            |cause| cause.reason,
            |chamber| chamber.map_or("no room".into(), |chamber| game[chamber.room].name.clone()),
        );
        Verdict::comparing(&game[self.room.id()].name, actual)
    }
}

/// Checks a small cave with seed 1, cell for cell.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Expect a cave", extend("kind" = "expect_cave", "category" = "Expect", "icon" = "circle-check"))]
#[schemars(extend("sentence" = "Expect {room}[? after step {step}] to be {rows}"))]
struct ExpectCave {
    /// Which room.
    room: Ref<section::Rooms>,
    /// Look at it after this step, and not once it is finished.
    #[schemars(range(min = 1), extend("label" = "After a step"))]
    step: Option<u32>,
    /// Its rows with spaces between them, as in “### #.# ###”: “.” for floor, “#” for wall and “~” for a hole.
    #[schemars(extend("start" = "### #.# ###"))]
    rows: String,
}

impl ScriptNode for ExpectCave {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let Some(plan) = runner.run.game().plan_cave(runner.game[self.room.id()].id(), SEED) else {
            return Verdict::Stuck("It is no cave.".into());
        };
        if let Some(coverage) = runner.coverage() {
            coverage.note_cave(runner.game, self.room.id(), plan.pictures.len());
        }
        let picture = self
            .step
            .map_or(plan.pictures.last().filter(|_| plan.fault.is_none()), |step| plan.pictures.get(step as usize - 1));
        let lack = || plan.fault.as_ref().map_or("no such step".into(), |fault| fault.reason.clone());
        Verdict::comparing(&self.rows, picture.map_or_else(lack, |picture| picture.rows().join(" ")))
    }
}

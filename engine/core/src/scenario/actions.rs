//! The rows of a script that do something.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ScenarioRunner, ScriptNode, Verdict};
use crate::declare::fields::{Actor, Ref, Steps, Thing, section};
use crate::effects::{Package, Pick};
use crate::run::{Input, Run};
use crate::world::{EntityId, Phase, Scene, SceneKind};

pub fn register(package: Package) -> Package {
    package
        .script::<Play>()
        .script::<EndTurn>()
        .script::<Arrange>()
        .script::<PickCard>()
        .script::<PickUpgrade>()
        .script::<PickThing>()
        .script::<PickOption>()
        .script::<Press>()
        .script::<UseAbility>()
        .script::<Roll>()
        .script::<ShuffleInto>()
        .script::<Reload>()
}

/// Plays a card from a hero's hand, as the player would.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Play a card", extend("kind" = "play", "category" = "Do", "icon" = "play"))]
#[schemars(extend("sentence" = "Play {card}[? on {target}][?, copy {copy}]"))]
struct Play {
    /// Which card.
    card: Ref<section::Cards>,
    /// Its target, if it takes one and that is not the first there is.
    #[schemars(extend("label" = "On a target"))]
    target: Option<Actor>,
    /// Which of several copies, counted from 1 in the order that the party lists them.
    #[schemars(range(min = 1), extend("label" = "A certain copy"))]
    copy: Option<u32>,
}

impl ScriptNode for Play {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        runner.playing(self.card.id(), self.copy, self.target).map_or_else(Verdict::Stuck, |input| runner.apply(input))
    }
}

/// Ends the heroes' turn, and lets the rest of the round go by.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "End the turn", extend("kind" = "end_turn", "category" = "Do", "icon" = "skip-forward"))]
#[schemars(extend("sentence" = "End the turn"))]
struct EndTurn {}

impl ScriptNode for EndTurn {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        runner.apply(Input::EndTurn)
    }
}

/// Runs ordinary steps for the first hero, to set things up: give block, apply a status, draw cards.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Run steps", extend("kind" = "arrange", "category" = "Set up", "icon" = "wrench"))]
#[schemars(extend("synonyms" = "give set status block"))]
#[schemars(extend("sentence" = "Run these steps", "text" = ["{program}"]))]
struct Arrange {
    /// The steps.
    program: Steps,
}

impl ScriptNode for Arrange {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        if runner.run.state.is_paused() {
            return Verdict::Stuck("A prompt is waiting for its answer.".into());
        }
        let env = runner.env();
        runner.act(|cx| cx.call(self.program, env, Vec::new()));
        Verdict::Done
    }
}

fn pick(runner: &mut ScenarioRunner<'_>, is_wanted: impl Fn(usize, &Pick) -> bool) -> Verdict {
    let Some(prompt) = &runner.run.state.machine.prompt else {
        return Verdict::Stuck("Nothing is being asked.".into());
    };
    let open = prompt.question.options.iter().enumerate().filter(|(index, _)| !prompt.picked.contains(index));
    match open.into_iter().find(|(index, option)| is_wanted(*index, option)) {
        Some((option, _)) => runner.apply(Input::Pick { option: option as u32 }),
        None => Verdict::Stuck("It is not on offer.".into()),
    }
}

/// Answers a prompt with a card.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Pick a card", extend("kind" = "pick_card", "category" = "Answer", "icon" = "mouse-pointer-click"))]
#[schemars(extend("sentence" = "Pick {card}"))]
struct PickCard {
    /// Which card.
    card: Ref<section::Cards>,
}

impl ScriptNode for PickCard {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let copies: Vec<_> = (0..runner.world().entities.len())
            .map(|index| runner.is_form_of(self.card.id(), EntityId::at(index)))
            .collect();
        pick(runner, |_, option| {
            *option == Pick::Entry(self.card.id()) || matches!(option, Pick::Thing(thing) if copies[thing.index()])
        })
    }
}

/// Answers a prompt that offers relics or weapons, as a new level may.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Pick a relic or a weapon", extend("kind" = "pick_upgrade", "category" = "Answer"))]
#[schemars(extend("icon" = "mouse-pointer-click", "sentence" = "Pick the upgrade[? {relic}][? {weapon}]"))]
struct PickUpgrade {
    /// Which relic.
    #[schemars(extend("start" = "any"))]
    relic: Option<Ref<section::Relics>>,
    /// Which weapon, if it is no relic.
    weapon: Option<Ref<section::Weapons>>,
}

impl ScriptNode for PickUpgrade {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let wanted = self.relic.map(|relic| relic.id()).or(self.weapon.map(|weapon| weapon.id())).map(Pick::Entry);
        pick(runner, |_, option| Some(option) == wanted.as_ref())
    }
}

/// Answers a prompt with a fighter, or anything else in play.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Pick someone", extend("kind" = "pick", "category" = "Answer", "icon" = "mouse-pointer-click"))]
#[schemars(extend("sentence" = "Pick {thing}"))]
struct PickThing {
    /// Who or what.
    thing: Thing,
}

impl ScriptNode for PickThing {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let wanted = runner.read(|reader| reader.first(self.thing)).map(Pick::Thing);
        pick(runner, |_, option| Some(option) == wanted.as_ref())
    }
}

/// Answers a prompt by the place of an option in it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Pick an option", extend("kind" = "pick_option", "category" = "Answer", "icon" = "list-checks"))]
#[schemars(extend("sentence" = "Pick option {number}"))]
struct PickOption {
    /// Counted from 1.
    #[schemars(range(min = 1))]
    number: u32,
}

impl ScriptNode for PickOption {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        pick(runner, |index, _| index + 1 == self.number as usize)
    }
}

/// Answers a prompt, leaves a won fight or a scene, crafts a card, or goes on to another fight against the same
/// enemies.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Press a button", extend("kind" = "press", "category" = "Answer", "icon" = "check"))]
#[schemars(extend("sentence" = "Press {button}"))]
#[schemars(extend("synonyms" = "confirm cancel skip decline next fight continue leave craft"))]
struct Press {
    /// Which button.
    button: Button,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Button {
    Confirm,
    Cancel,
    NextFight,
    Continue,
    Craft,
}

impl ScriptNode for Press {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        match self.button {
            Button::Confirm => runner.apply(Input::Confirm),
            Button::Cancel => runner.apply(Input::Cancel),
            Button::Continue => runner.apply(Input::Continue),
            Button::Craft => runner.apply(Input::Craft),
            Button::NextFight => {
                let is_idle = runner.world().progress.phase == Phase::OutOfFight && runner.world().scene().is_none();
                let fight = Scene::new(SceneKind::Fight, runner.entry);
                runner.act(|cx| cx.world.journey.scenes.insert(0, fight));
                if is_idle { Verdict::Done } else { runner.apply(Input::Continue) }
            }
        }
    }
}

/// Uses one of the abilities on show.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Use an ability", extend("kind" = "use_ability", "category" = "Do", "icon" = "sparkles"))]
#[schemars(extend("sentence" = "Use ability {number}[? on {target}]"))]
struct UseAbility {
    /// Counted from 1 at the left.
    #[schemars(range(min = 1))]
    number: u32,
    /// Its target, if it takes one and that is not the first there is.
    #[schemars(extend("label" = "On a target"))]
    target: Option<Actor>,
}

impl ScriptNode for UseAbility {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let Some(ability) = runner.run.view().abilities.into_iter().nth(self.number as usize - 1) else {
            return Verdict::Stuck("There is no such ability.".into());
        };
        let wanted = self.target.map(|target| runner.fighter(target));
        let way = ability.ways.iter().find(|way| wanted.is_none_or(|wanted| way.target == wanted));
        let refusal = || Verdict::Stuck(ability.why_not.clone().unwrap_or("It cannot be aimed there.".into()));
        way.map_or_else(refusal, |way| runner.apply(way.input))
    }
}

/// Decides the next roll, for a chance, a random pick or an enemy's move. Rolls count from 0, and weights take their
/// ranges in order.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Decide the next roll", extend("kind" = "next_roll", "category" = "Set up", "icon" = "dices"))]
#[schemars(extend("sentence" = "The next roll is {roll}"))]
struct Roll {
    /// A roll too high for its range counts as the highest.
    roll: u32,
}

impl ScriptNode for Roll {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        runner.run.state.dice.script().rolls.push_back(self.roll.into());
        runner.forget_history();
        Verdict::Done
    }
}

/// Decides which cards the next shuffle leaves on top.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Decide the next shuffle", extend("kind" = "next_shuffle", "category" = "Set up"))]
#[schemars(extend("icon" = "shuffle"))]
#[schemars(extend("sentence" = "The next shuffle puts {cards} on top"))]
struct ShuffleInto {
    /// From the top down.
    cards: Vec<Ref<section::Cards>>,
}

impl ScriptNode for ShuffleInto {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        runner.run.state.dice.script().top_cards = self.cards.iter().map(|card| card.id()).collect();
        runner.forget_history();
        Verdict::Done
    }
}

/// Saves the run, loads it again, and goes on with the loaded one.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Save and load", extend("kind" = "reload", "category" = "Do", "icon" = "save"))]
#[schemars(extend("sentence" = "Save and load"))]
struct Reload {}

impl ScriptNode for Reload {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        match Run::load(runner.run.game(), &runner.run.save()) {
            Ok(mut loaded) if loaded.run.hash() == runner.run.hash() => {
                std::mem::swap(loaded.run.state.dice.script(), runner.run.state.dice.script());
                runner.run = loaded.run;
                let world = &mut runner.run.state.world;
                world.listeners.is_in_scenario = true;
                world.listeners.hear_recorded(runner.game);
                if !runner.run.state.is_paused() {
                    runner.forget_history();
                }
                Verdict::Done
            }
            Ok(_) => Verdict::Stuck("A prompt that follows a scripted roll or step cannot be saved.".into()),
            Err(error) => Verdict::Stuck(error.to_string()),
        }
    }
}

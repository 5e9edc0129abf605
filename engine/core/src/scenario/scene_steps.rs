//! The rows of a script that do something on the map, in a scene, or with an item.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ScenarioRunner, ScriptNode, Verdict};
use crate::choices::Source;
use crate::content::Pile;
use crate::declare::fields::{Actor, Ref, section};
use crate::effects::Package;
use crate::run::Input;
use crate::world::Class;

pub fn register(package: Package) -> Package {
    package.script::<UseItem>().script::<Travel>().script::<ChooseOption>().script::<TakeOffer>().script::<FitPart>()
}

fn apply(runner: &mut ScenarioRunner<'_>, input: Option<Input>, lack: &str) -> Verdict {
    input.map_or_else(|| Verdict::Stuck(lack.into()), |input| runner.apply(input))
}

/// Uses an item that a hero holds.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Use an item", extend("kind" = "use_item", "category" = "Do", "icon" = "flask-conical"))]
#[schemars(extend("sentence" = "Use {item}[? on {target}]"))]
struct UseItem {
    /// Which item.
    item: Ref<section::Items>,
    /// Its target, if it takes one and that is not the first there is.
    #[schemars(extend("label" = "On a target"))]
    target: Option<Actor>,
}

impl ScriptNode for UseItem {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let world = runner.world();
        let held = world
            .heroes()
            .flat_map(|hero| world.belongings(hero.entity, Class::Item))
            .find(|item| world[*item].entry == self.item.id());
        let input = held.map(|item| Input::Consume { item, target: runner.target(Source::Item(item), self.target) });
        apply(runner, input, "No hero holds it.")
    }
}

/// Goes to a stop on the next floor of the scenario's map.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Travel", extend("kind" = "travel", "category" = "Do", "icon" = "route"))]
#[schemars(extend("sentence" = "Travel to stop {number} of the next floor"))]
struct Travel {
    /// Counted from 1 at the left.
    #[schemars(range(min = 1), extend("default" = 1))]
    number: u32,
}

impl ScriptNode for Travel {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let input =
            runner.world().journey.next_stops().nth(self.number as usize - 1).map(|(stop, _)| Input::Travel { stop });
        apply(runner, input, "There is no such stop.")
    }
}

/// Chooses an option of the event, or a service of the shop, that is on show.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Choose an option", extend("kind" = "choose_option", "category" = "Do", "icon" = "circle-dot"))]
#[schemars(extend("sentence" = "Choose option {number}[? as {hero}]", "synonyms" = "event service"))]
struct ChooseOption {
    /// Counted from 1.
    #[schemars(range(min = 1))]
    number: u32,
    /// Who chooses it.
    #[schemars(extend("default" = { "kind": "me" }, "label" = "As another hero"))]
    hero: Actor,
}

impl ScriptNode for ChooseOption {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let input = runner.fighter(self.hero).map(|hero| Input::Choose { option: self.number - 1, hero });
        apply(runner, input, "There is no such hero.")
    }
}

/// Takes or buys one of the offers on show.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Take an offer", extend("kind" = "take_offer", "category" = "Do", "icon" = "gift"))]
#[schemars(extend("sentence" = "Take offer {number}", "synonyms" = "buy reward shop"))]
struct TakeOffer {
    /// Counted from 1, with those that are gone.
    #[schemars(range(min = 1))]
    number: u32,
}

impl ScriptNode for TakeOffer {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        runner.apply(Input::Take { offer: self.number - 1 })
    }
}

/// Lays a part from a satchel on the workbench that is on show.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Fit a part", extend("kind" = "fit_part", "category" = "Do", "icon" = "hammer"))]
#[schemars(extend("sentence" = "Fit {part}", "synonyms" = "workbench craft"))]
struct FitPart {
    /// Which part.
    part: Ref<section::Cards>,
}

impl ScriptNode for FitPart {
    fn run(&self, runner: &mut ScenarioRunner<'_>) -> Verdict {
        let world = runner.world();
        let is_spare = |part: &&_| world.scene().is_none_or(|scene| !scene.bench.contains(part));
        let spare = world.heroes().flat_map(|hero| world.pile(hero.entity, Pile::Satchel)).filter(is_spare);
        let input = spare.copied().find(|part| world[*part].entry == self.part.id()).map(|part| Input::Fit { part });
        apply(runner, input, "It is in no satchel.")
    }
}

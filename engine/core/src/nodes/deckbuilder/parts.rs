//! Nodes for a card that a workbench has made of parts.

use crate::kernel::parts::CRAFTED;
use crate::nodes::prelude::*;

pub fn register(package: Package) -> Package {
    package.event(&CRAFTED).step::<RunItsParts>().number::<PartsCost>()
}

/// Runs the steps of each part that this card was made of, in the order that they were fitted.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Run its parts", extend("kind" = "run_parts", "category" = "Cards", "icon" = "hammer"))]
#[schemars(extend("synonyms" = "workbench craft fuse"))]
#[schemars(extend("sentence" = "Run this card's parts"))]
struct RunItsParts {}

impl Step for RunItsParts {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(part) = cx.world.parts(cx.this()).nth(cx.progress() as usize) else { return Flow::Done };
        cx.advance();
        if let Some(part) = cx.game.card(part) {
            cx.call(part.program, cx.env(), Vec::new());
        }
        Flow::Again
    }
}

/// What the parts of this card cost together, of one resource. Use it as the cost of the card that a workbench makes.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The cost of its parts", extend("kind" = "parts_cost", "category" = "Cards", "icon" = "hammer"))]
#[schemars(extend("sentence" = "the {resource} that its parts cost"))]
struct PartsCost {
    /// Which resource.
    #[schemars(extend("start" = "plain"))]
    resource: Ref<section::Resources>,
}

impl NumberNode for PartsCost {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let (game, world) = (cx.game, cx.world);
        let costs = world.parts(cx.this()).filter_map(|part| game.card(part)).flat_map(|part| &part.cost.0);
        let costs = costs.filter(|(resource, _)| *resource == self.resource);
        cx.nested(cx.env, |cx| costs.fold(Number::ZERO, |sum, (_, amount)| sum + cx.number(*amount)))
            .unwrap_or_default()
    }
}

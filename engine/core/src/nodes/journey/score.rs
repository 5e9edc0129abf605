//! Nodes that add to the run's score and read it.

use crate::kernel::loot::{POINTS, SCORED, score};
use crate::nodes::prelude::*;

pub fn register(package: Package) -> Package {
    package.event(&SCORED).value(&POINTS).step::<AddScore>().number::<Score>().number::<BestScore>()
}

/// Adds points to the run's score. The best score is kept in the player's profile.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Score points", extend("kind" = "add_score", "category" = "Run", "icon" = "star"))]
#[schemars(extend("sentence" = "Score {amount} {amount|point|points}", "synonyms" = "bonus"))]
struct AddScore {
    /// How many.
    #[schemars(extend("start" = 10))]
    amount: Amount,
}

impl Step for AddScore {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let points = cx.amount(self.amount);
        score(cx, points, Some(cx.this()));
        Flow::Done
    }
}

/// The points that this run has scored.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The score", extend("kind" = "score", "category" = "Run", "icon" = "star"))]
#[schemars(extend("sentence" = "the score"))]
struct Score {}

impl NumberNode for Score {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.world.journey.score.into()
    }
}

/// The highest score of the player's earlier runs.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The best score", extend("kind" = "best_score", "category" = "Run", "icon" = "trophy"))]
#[schemars(extend("sentence" = "the best score"))]
struct BestScore {}

impl NumberNode for BestScore {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.world.journey.best_score.into()
    }
}

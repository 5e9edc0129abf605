//! What a fallen enemy is worth: points, and what it drops.

use super::prelude::*;
use super::rooms::lay_down;
use crate::world::{Class, Side, Stream, millionths};

pub fn register(package: Package) -> Package {
    package.event(&SCORED).value(&POINTS).step::<AddScore>().number::<Score>().number::<BestScore>()
}

static SCORED: EventKind =
    EventKind::new("scored", "points are scored", "The score goes up, for a fallen enemy or by a step.")
        .impersonal()
        .with_amount()
        .with_origins(Kinds::BELONGINGS)
        .lands(|cx, event| {
            event.amount = cx.modify(event.amount.into(), &[&POINTS], event);
            cx.world.journey.score = cx.world.journey.score.saturating_add(event.amount);
            if event.amount > 0 { Landing::Happened } else { Landing::Nothing }
        });

static POINTS: ValueKind =
    ValueKind::new("points", "points scored", "the points that are scored", "What is added to the score.")
        .read_for(&SCORED);

fn score(cx: &mut Exec<'_>, points: i64, origin: Option<EntityId>) {
    if points > 0 {
        cx.raise_regardless(Event { origin, ..Event::new(&SCORED, None).with_amount(points) });
    }
}

/// Scores for an enemy of the heroes that has fallen, and rolls on its drop table.
#[inline(never)]
pub fn give_up(cx: &mut Exec<'_>, fallen: EntityId) {
    let game = cx.game;
    let Some(enemy) = game.enemy(cx.world[fallen].entry).filter(|_| cx.world.side(Some(fallen)) == Side::Enemies)
    else {
        return;
    };
    let own = cx.read_as(Env::of(fallen, Some(fallen)), Stream::Effects).number(enemy.score);
    score(cx, cx.world.mutations(game, fallen).fold(own, |sum, mutation| sum + mutation.extra_score).floor(), None);

    let Some(table) = enemy.drops.or(game.settings.run.drops).and_then(|table| game.drop_table(table.id())) else {
        return;
    };
    let mutation = cx.world.belongings(fallen, Class::Mutation).last().map(|mutation| cx.world[mutation].entry);
    let mut comes_up = |percent| cx.dice.roll(Stream::Effects, 1_000_000) < millionths(percent);
    if !comes_up(table.mutant_chance.filter(|_| mutation.is_some()).unwrap_or(table.chance)) {
        return;
    }
    let (item, mutation) = match table.mutation_item.filter(|_| mutation.is_some() && comes_up(table.mutation_share)) {
        Some(item) => (Some(item), mutation),
        None => {
            let weights: Vec<_> = table.items.0.iter().map(|(_, weight)| *weight).collect();
            (cx.dice.pick(Stream::Effects, &weights).map(|row| table.items.0[row].0), None)
        }
    };
    let at = cx.world.body(fallen).map(|body| body.at.square());
    item.into_iter().for_each(|item| lay_down(cx, item.id(), mutation, at));
}

/// Adds points to the run's score. The best score is kept in the player's profile.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Score points", extend("kind" = "add_score", "category" = "Run", "icon" = "star", "sentence" = "Score {amount} {amount|point|points}", "synonyms" = "bonus"))]
#[schemars(extend("text" = ["Score <{amount} {amount|point|points}>"]))]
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
#[schemars(title = "The score", extend("kind" = "score", "category" = "Run", "icon" = "star", "sentence" = "the score", "each" = "point scored"))]
struct Score {}

impl NumberNode for Score {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.world.journey.score.into()
    }
}

/// The highest score of the player's earlier runs.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The best score", extend("kind" = "best_score", "category" = "Run", "icon" = "trophy", "sentence" = "the best score"))]
struct BestScore {}

impl NumberNode for BestScore {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.world.journey.best_score.into()
    }
}

//! Counting what has happened.

use crate::content::{Filter, Relation};
use crate::nodes::prelude::*;

pub fn register(package: Package) -> Package {
    package.number::<History>()
}

/// How often something has happened, or its amounts added up: cards played this turn, damage taken this fight.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "How often it happened", extend("kind" = "history", "category" = "Fight", "icon" = "history"))]
#[schemars(extend("synonyms" = "count played this turn total times"))]
#[schemars(extend("sentence" = "{measure} {who} {event} {during}"))]
#[schemars(extend("variants" = ["measure=total => total"]))]
struct History {
    /// What is counted.
    #[schemars(extend("start" = "card_played"))]
    event: TriggerHook,
    /// How far back to look.
    during: Span,
    /// Whether to count the events or add up their amounts.
    measure: Measure,
    /// Whom it must have been about.
    who: Relation,
    /// It must have been about this one entry.
    #[schemars(extend("label" = "Only of"))]
    of: Option<Topic>,
    /// What it was about, or the card or other belonging that caused it, must have carried this tag.
    #[schemars(extend("label" = "With tag"))]
    tag: Option<Ref<section::Tags>>,
    /// It must have been about this very card, status or other belonging, or have been caused by it.
    #[schemars(extend("label" = "Only this one"))]
    only_this: bool,
    /// It must have been about the same kind of card or status as this.
    #[schemars(extend("label" = "Of the same kind as"))]
    like: Option<Thing>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Span {
    /// Since the present turn started.
    ThisTurn,
    /// Since the present card or move started.
    ThisAction,
    /// Since the heroes' turn last started.
    ThisRound,
    /// In the whole round before this one.
    #[schemars(title = "last turn")]
    LastRound,
    /// Since the fight started.
    ThisFight,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Measure {
    /// Each event counts as 1.
    #[schemars(title = "the number of times")]
    Times,
    /// Each event counts as its amount, or as 1 if it has none.
    #[schemars(title = "the total when")]
    Total,
}

impl NumberNode for History {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let game = cx.game;
        let world = cx.world;
        let now = &cx.world.progress;
        let Some(perspective) = game.packages.events().get(self.event.0) else { return Number::ZERO };
        let recent = world.history.iter().rev().take_while(|past| match self.during {
            Span::ThisAction => past.action == now.action,
            Span::ThisTurn => past.turn == now.turn,
            Span::ThisRound => past.round == now.round,
            Span::LastRound => past.round.saturating_add(1) >= now.round,
            Span::ThisFight => true,
        });
        let filter = Filter { who: self.who, of: self.of.clone(), tag: self.tag, only_this: self.only_this };
        let like = self.like.map(|like| cx.first(like));
        let is_alike = |thing: Option<EntityId>| {
            like.is_none_or(|like| like.zip(thing).is_some_and(|(like, thing)| world.are_alike(game, like, thing)))
        };
        let mut total = Number::ZERO;
        let mut seen = 0;
        for past in recent.inspect(|_| seen += 1).filter(|past| past.kind == perspective.kind.key) {
            let event = Event {
                source: past.source,
                thing: past.thing,
                topic: past.topic,
                tag: past.tag,
                origin: past.origin.or(past.thing.filter(|_| !perspective.kind.has.origins.is_empty())),
                ..Event::new(perspective.kind, past.subject)
            };
            let in_span = !matches!(self.during, Span::LastRound) || past.round < now.round;
            if in_span
                && is_alike(past.thing)
                && filter.matches(game, world, (cx.this(), cx.me()), perspective.role, &event)
            {
                let counts_once = self.measure == Measure::Times || !perspective.kind.has.amount;
                total = total + Number::whole(if counts_once { 1 } else { past.amount });
            }
        }
        // Looking through the past is much quicker than running a step.
        cx.spend(seen / SCANNED_PER_STEP);
        total
    }
}

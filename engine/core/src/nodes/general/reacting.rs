//! Reading the event that a rule answers, and changing one that has not landed yet.

use crate::content::Change;
use crate::nodes::prelude::*;
use crate::world::Class;

pub fn register(package: Package) -> Package {
    package
        .step::<Cancel>()
        .step::<ChangeAmount>()
        .step::<Redirect>()
        .number::<EventAmount>()
        .things::<EventSource>()
        .things::<EventSubject>()
        .things::<EventThing>()
        .condition::<EventIsAttack>()
}

/// Stops what was about to happen. No later interceptor and no trigger sees it.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Cancel it", extend("kind" = "cancel", "category" = "Intercept", "icon" = "ban"))]
#[schemars(extend("needs" = ["interception"]))]
#[schemars(extend("sentence" = "Prevent it", "synonyms" = "prevent negate dodge stop immune"))]
struct Cancel {}

impl Step for Cancel {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        if let Some(event) = cx.event_mut() {
            event.cancelled = true;
        }
        Flow::Done
    }
}

/// Changes how much is about to happen. The result is rounded down, and is never below 0.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Change the amount", extend("kind" = "change_amount", "category" = "Intercept"))]
#[schemars(extend("icon" = "sliders-horizontal"))]
#[schemars(extend("sentence" = "Change the amount: {change} {by}", "needs" = ["interception", "event_amount"]))]
#[schemars(extend("synonyms" = "reduce increase double halve"))]
#[schemars(extend("typed" = [
    "change=add => Increase the amount by {by}",
    "change=subtract => Reduce the amount by {by}",
    "change=multiply => Multiply the amount by {by}",
    "change=set => Make the amount {by}",
    "Make the amount {change} {by}",
]))]
struct ChangeAmount {
    /// How it changes.
    change: Change,
    /// By how much.
    by: Amount,
}

impl Step for ChangeAmount {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let by = cx.number(self.by);
        if let Some(event) = cx.event_mut() {
            event.amount = self.change.apply(event.amount.into(), by).floor().max(0);
        }
        Flow::Done
    }
}

/// Makes it happen to someone else.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Redirect it", extend("kind" = "redirect", "category" = "Intercept", "icon" = "corner-up-right"))]
#[schemars(extend("sentence" = "Redirect it to {to}", "needs" = ["interception", "event_subject", "redirection"]))]
#[schemars(extend("synonyms" = "guard taunt reflect"))]
struct Redirect {
    /// Who gets it instead.
    #[schemars(extend("default" = { "kind": "me" }))]
    to: Actor,
}

impl Step for Redirect {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        if let Some((to, event)) = cx.read().first(self.to).zip(cx.event_mut()) {
            event.subject = Some(to);
        }
        Flow::Done
    }
}

/// How much damage, block or stacks the event is about. For a played card, what was paid.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "That amount", extend("kind" = "event_amount", "category" = "Event", "icon" = "zap"))]
#[schemars(extend("needs" = ["event_amount"], "sentence" = "that amount"))]
struct EventAmount {}

impl NumberNode for EventAmount {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.event().map_or(0, |event| event.amount).into()
    }
}

/// Who caused the event: the attacker, the healer or the giver. For a played card, its target.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Whoever caused it", extend("kind" = "event_source", "category" = "Event", "icon" = "zap"))]
#[schemars(extend("needs" = ["event_source"], "gives" = "actor"))]
#[schemars(extend("sentence" = "the source", "synonyms" = "attacker source giver"))]
struct EventSource {}

impl ThingsNode for EventSource {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        out.extend(cx.event().and_then(|event| event.source));
    }
}

/// Whom the event happens to: who is hit, who gains the block, whose turn it is.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Whoever it happens to", extend("kind" = "event_subject", "category" = "Event", "icon" = "zap"))]
#[schemars(extend("needs" = ["event_subject"], "gives" = "actor"))]
#[schemars(extend("sentence" = "the one affected", "synonyms" = "victim subject"))]
#[schemars(extend("variants" = [
    "affected=enemy, voice=player => enemy",
    "affected=enemy => opponent",
    "affected=ally => ally",
]))]
struct EventSubject {}

impl ThingsNode for EventSubject {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        out.extend(cx.event().and_then(|event| event.subject));
    }
}

/// The card or status that the event is about.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "That card or status", extend("kind" = "event_thing", "category" = "Event", "icon" = "zap"))]
#[schemars(extend("needs" = ["event_thing"], "gives" = "event_thing"))]
#[schemars(extend("sentence" = "that card"))]
struct EventThing {}

impl ThingsNode for EventThing {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let Some(event) = cx.event() else { return };
        // Health that a card takes with no damage is about that card too.
        let card = event.origin.filter(|origin| event.kind.has.is_damage && cx.world[*origin].class == Class::Card);
        out.extend(event.thing.or(card));
    }
}

/// Whether the damage comes from an attack, and not from a trigger or a loss of health.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "It is an attack", extend("kind" = "event_is_attack", "category" = "Event", "icon" = "sword"))]
#[schemars(extend("needs" = ["event_amount", "damage"]))]
#[schemars(extend("sentence" = "it is an attack"))]
struct EventIsAttack {}

impl ConditionNode for EventIsAttack {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.event().is_some_and(|event| event.attack)
    }
}

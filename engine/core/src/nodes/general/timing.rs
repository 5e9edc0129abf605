//! Steps that leave something behind for later: delayed steps, and rules that are granted for a while.

use crate::content::Period;
use crate::nodes::prelude::*;
use crate::time::Remainder;
use crate::world::{Capture, Delay, Grant, Moment};

pub fn register(package: Package) -> Package {
    package.step::<Later>().step::<After>().step::<GrantRules>().step::<CopyRules>().step::<Revoke>()
}

/// Runs steps at a later moment. They remember the target and the names given so far, and read all else when they run.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Do later", extend("kind" = "later", "category" = "Flow", "icon" = "timer"))]
#[schemars(extend("synonyms" = "delay next turn fuse schedule"))]
#[schemars(extend("sentence" = "Later, at {at}"))]
#[schemars(extend("variants" = ["count=1 => next"]))]
struct Later {
    /// The moment to wait for.
    at: Moment,
    /// How many such moments to wait for. 1 is the next one.
    #[schemars(extend("default" = 1, "label" = "After this many"))]
    count: Amount,
    /// What then happens.
    #[schemars(extend("opens" = ["later"]))]
    program: Steps,
}

impl Step for Later {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let wait = cx.number(self.count).floor().clamp(1, u32::MAX.into()) as u32;
        if cx.has_room() {
            let delay = Delay {
                program: self.program,
                moment: self.at,
                wait,
                remainder: Remainder::default(),
                capture: cx.capture(),
            };
            cx.world.delays.push(delay);
        }
        Flow::Done
    }
}

/// Runs steps after some time in a room, unless the heroes leave it first. They remember the target and the names given
/// so far.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "After some seconds", extend("kind" = "after_seconds", "category" = "Rooms", "icon" = "timer"))]
#[schemars(extend("synonyms" = "wait delay timer fuse later"))]
#[schemars(extend("sentence" = "After {seconds} {seconds|second|seconds}"))]
struct After {
    /// How long to wait. In a battle it is the end of the round.
    seconds: Amount,
    /// What then happens.
    #[schemars(extend("opens" = ["later"]))]
    program: Steps,
}

impl Step for After {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let seconds = cx.number(self.seconds);
        let mut remainder = cx.world.arena.as_ref().map(|arena| arena.running_remainder).unwrap_or_default();
        let (moment, wait) =
            if cx.world.arena.is_some() { (Moment::Tick, remainder.wait(seconds)) } else { (Moment::RoundEnd, 1) };
        if cx.has_room() {
            let delay = Delay { program: self.program, moment, wait, remainder, capture: cx.capture() };
            cx.world.delays.push(delay);
        }
        Flow::Done
    }
}

/// Gives a fighter or a card rules of their own, for a while. The rules remember the target and the names given so far.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Grant rules for a while", extend("kind" = "grant", "category" = "Flow", "icon" = "scroll-text"))]
#[schemars(extend("synonyms" = "temporary this turn until cost power brand enchant mark"))]
#[schemars(extend("sentence" = "Give {to} rules for this {lasts}[? or {uses} {uses|use|uses}]"))]
struct GrantRules {
    /// Who or what gets them.
    #[schemars(extend("default" = { "kind": "me" }))]
    to: Things,
    /// When they end at the latest. None outlast the run.
    #[schemars(extend("default" = "turn"))]
    lasts: Period,
    /// They end sooner, once they have worked this many times.
    #[schemars(extend("label" = "Number of uses"))]
    uses: Option<Amount>,
    /// What players see the rules called, on whatever has them. As a rule they go by the name of this entry.
    #[expect(dead_code, reason = "views read it from the document")]
    #[schemars(extend("label" = "Shown as"))]
    name: String,
    /// The icon that players see for them, in place of this entry's.
    #[expect(dead_code, reason = "views read it from the document")]
    #[schemars(extend("style" = "icon", "label" = "With an icon"))]
    icon: Option<String>,
    /// The rules.
    #[schemars(extend("opens" = [{ "holder": "to" }]))]
    rules: Vec<RuleId>,
}

impl Step for GrantRules {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let uses_left = self.uses.map(|uses| cx.number(uses).floor().clamp(0, u32::MAX.into()) as u32);
        for &holder in cx.things(self.to).iter() {
            if uses_left != Some(0) && cx.has_room() {
                let holder = cx.world.lasting_holder(holder, self.lasts);
                let grant = Grant {
                    holder,
                    rules: self.rules.iter().copied().collect(),
                    acquired: 0,
                    lasts: self.lasts,
                    uses_left,
                    capture: cx.capture(),
                };
                cx.world.add_grant(cx.game, grant);
            }
        }
        Flow::Done
    }
}

/// Gives something the rules that something else has of its own, for a while.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Copy rules", extend("kind" = "copy_rules", "category" = "Flow", "icon" = "copy"))]
#[schemars(extend("synonyms" = "mimic graft steal abilities"))]
#[schemars(extend("sentence" = "Give {to} the rules of {from} for this {lasts}"))]
#[schemars(extend("typed" = ["For this {lasts}, give {to} the rules of {from}"]))]
struct CopyRules {
    /// The cards, relics, statuses or fighters whose rules are copied.
    from: Things,
    /// Who or what gets them.
    #[schemars(extend("default" = { "kind": "this" }))]
    to: Thing,
    /// When they end.
    #[schemars(extend("default" = "encounter"))]
    lasts: Period,
}

impl Step for CopyRules {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(holder) = cx.read().first(self.to).map(|holder| cx.world.lasting_holder(holder, self.lasts)) else {
            return Flow::Done;
        };
        for &original in cx.things(self.from).iter() {
            let rules: smallvec::SmallVec<_> = cx.game[cx.world[original].entry].rules.iter().copied().collect();
            if !rules.is_empty() && cx.has_room() {
                let capture = Capture { this: original, ..Default::default() };
                cx.world.add_grant(cx.game, Grant { holder, rules, lasts: self.lasts, capture, ..Grant::default() });
            }
        }
        Flow::Done
    }
}

/// Takes away all the rules that were granted or copied to something. Its own stay.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Revoke granted rules", extend("kind" = "revoke", "category" = "Flow", "icon" = "eraser"))]
#[schemars(extend("synonyms" = "silence remove"))]
#[schemars(extend("sentence" = "Remove all granted rules from {from}"))]
struct Revoke {
    /// Who or what loses them.
    #[schemars(extend("default" = { "kind": "this" }))]
    from: Things,
}

impl Step for Revoke {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let holders = cx.things(self.from);
        cx.world.keep_grants(|grant| !holders.contains(&grant.holder));
        Flow::Done
    }
}

//! Applying, removing and reading statuses.

use super::prelude::*;
use crate::content::{Decay, Stacking, StatusEntry};
use crate::world::{Class, Entity, Presence, Side};

pub fn register(package: Package) -> Package {
    let package = [&APPLIED, &STACKS_LOST, &ENDED, &WEARING_OFF].into_iter().fold(package, Package::event);
    let package = package
        .value(&STACKS_APPLIED)
        .step::<ApplyStatus>()
        .step::<RemoveStatus>()
        .step::<SpendStacks>()
        .step::<Dispel>();
    package
        .number::<Stacks>()
        .number::<StatusStacks>()
        .number::<StacksOf>()
        .condition::<HasStatus>()
        .things::<StatusesOf>()
}

const fn change(id: &'static str, phrase: &'static str, help: &'static str) -> EventKind {
    EventKind::new(id, phrase, help).with_amount().with_source("the giver").with_status()
}

pub static APPLIED: EventKind = change("status_applied", "receive {what}", "Someone gets stacks of a status.")
    .seen_by_source("apply_status", "apply {what}")
    .with_origins(Kinds::BELONGINGS.difference(Kinds::STATUS))
    .known_beforehand(Beforehand::Entry)
    .logs("{subject} {subject|gains|gain} {amount} {what}")
    .lands(apply);

#[inline(always)]
fn apply(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    if event.amount > 0 {
        event.amount = cx.modify_for(event.amount.into(), &[&STACKS_APPLIED], || *event);
    }
    let bearer = event.subject.filter(|bearer| event.amount != 0 && !cx.world.is_fallen(*bearer));
    let Some((bearer, status)) = bearer.zip(event.topic) else { return Landing::Nothing };
    let Some((instance, outcome)) = add_stacks(cx, bearer, status, event.amount, event.source) else {
        return Landing::Nothing;
    };
    event.thing = Some(instance);
    match outcome {
        Added::NewInstance if cx.world.arena.is_some() => {
            spare_if_from_enemy(cx, instance);
            Landing::Happened
        }
        Added::NewInstance | Added::ToInstance => Landing::Happened,
        Added::Cancelling => Landing::Then(&ENDED),
        // An intent shows what a move tries to do.
        Added::Nothing if cx.forecast => {
            cx.note(|| Traced::Happened(*event));
            Landing::Nothing
        }
        Added::Nothing => Landing::Nothing,
    }
}

/// A room has no enemies' turn. There, a status with grace is spared whenever an enemy has given it.
#[inline(never)]
fn spare_if_from_enemy(cx: &mut Exec<'_>, instance: EntityId) {
    let Entity { entry, source, .. } = cx.world[instance];
    cx.world[instance].spared =
        cx.game.status(entry).is_some_and(|declared| declared.grace) && cx.world.side(source) == Side::Enemies;
}

static STACKS_LOST: EventKind =
    change("stacks_lost", "lose stacks of {what}", "A status loses stacks, to a step or by wearing off.")
        .bound_to_owner()
        .logs("{subject} {subject|loses|lose} {amount} {what}")
        .lands(|cx, event| {
            let Some(instance) = event.thing.filter(|id| cx.world[*id].presence == Presence::Here && event.amount > 0)
            else {
                return Landing::Nothing;
            };
            let stacks = &mut cx.world[instance].stacks;
            event.lost = event.amount.min(stacks.saturating_abs());
            event.amount = event.lost;
            *stacks -= event.lost * stacks.signum();
            if *stacks == 0 { Landing::Then(&ENDED) } else { Landing::Happened }
        });

static ENDED: EventKind = change("status_ended", "lose all of {what}", "A status has lost its last stack.")
    .only_triggers()
    .lands(|cx, event| {
        event.thing.into_iter().for_each(|instance| cx.world.remove(instance));
        Landing::Happened
    });

static WEARING_OFF: EventKind =
    change("status_wearing_off", "have {what} wear off", "A status is about to wear off by itself.")
        .bound_to_owner()
        .during(RunParts::BATTLE.union(RunParts::ROOM))
        .only_interceptors()
        .lands(|_, _| Landing::Then(&STACKS_LOST));

static STACKS_APPLIED: ValueKind = ValueKind::new(
    "stacks_applied",
    "stacks applied",
    "the stacks of {what} {who} {who|applies|apply}",
    "The stacks of a status, as they are given.",
)
.read_for(&APPLIED)
.of_source();

/// What came of adding stacks.
#[derive(Clone, Copy)]
pub enum Added {
    NewInstance,
    /// An instance that was there has other stacks, or has started its time afresh.
    ToInstance,
    /// They brought an instance's stacks to 0, and it has ended.
    Cancelling,
    /// The instance had all that it can have.
    Nothing,
}

/// Adds stacks with no event, and returns the instance that they were added to.
pub fn add_stacks(
    cx: &mut Exec<'_>,
    bearer: EntityId,
    status: EntryId,
    stacks: i64,
    source: Option<EntityId>,
) -> Option<(EntityId, Added)> {
    let declared = cx.game.status(status)?;
    let existing = cx.world.statuses(bearer, status).find(|instance| match declared.stacking {
        Stacking::Merge | Stacking::Refresh => true,
        Stacking::Separate => false,
        Stacking::PerSource => cx.world[*instance].source == source,
    });
    let before = existing.map_or(0, |instance| cx.world[instance].stacks);
    let stacks =
        if declared.stacking == Stacking::Refresh { before.max(stacks) } else { before.saturating_add(stacks) };
    let most = declared.max_stacks.map_or(i64::MAX, i64::from);
    let stacks = stacks.clamp(if declared.negative { -most } else { 0 }, most);
    if let Some(instance) = existing {
        cx.world[instance].stacks = stacks;
        let outcome = if stacks == 0 {
            cx.world.remove(instance);
            Added::Cancelling
        } else if declared.seconds.is_some() && cx.world.arena.is_some() {
            start_timer(cx, instance);
            Added::ToInstance
        } else if stacks == before {
            Added::Nothing
        } else {
            Added::ToInstance
        };
        return Some((instance, outcome));
    }
    if stacks == 0 || !cx.has_room() {
        return None;
    }
    let spared = declared.grace && cx.world.progress.active_side == Side::Enemies;
    let entity = Entity {
        entry: status,
        class: Class::Status,
        owner: Some(bearer),
        source,
        stacks,
        spared,
        ..Entity::default()
    };
    let instance = cx.world.spawn(cx.game, entity);
    cx.world.actor_mut(bearer)?.statuses.push(instance);
    if declared.seconds.is_some() {
        start_timer(cx, instance);
    }
    Some((instance, Added::NewInstance))
}

/// In a room, sets the time at which a status that lasts so many seconds ends.
#[inline(never)]
pub fn start_timer(cx: &mut Exec<'_>, status: EntityId) {
    let seconds = cx.game.status(cx.world[status].entry).and_then(|declared| declared.seconds);
    if let Some((seconds, arena)) = seconds.zip(cx.world.arena.as_mut()) {
        arena.expire(status, seconds);
    }
}

/// Wears a status off entirely.
pub fn end(cx: &mut Exec<'_>, status: EntityId) {
    if cx.world[status].presence == Presence::Here {
        cx.raise(losing(cx, &WEARING_OFF, status, None));
    }
}

fn losing(cx: &Exec<'_>, kind: &'static EventKind, instance: EntityId, stacks: Option<i64>) -> Event {
    let status = cx.world[instance];
    let event = Event::new(kind, status.owner).by(cx.me()).with_thing(instance).with_topic(status.entry);
    event.with_amount(stacks.unwrap_or(status.stacks.saturating_abs()))
}

/// Wears off those of an actor's statuses that do so at this moment.
#[inline(always)]
pub fn decay(cx: &mut Exec<'_>, actor: EntityId, moment: Decay) {
    if cx.game.decays[moment as usize] && statuses_of(cx, actor).iter().any(|id| decaying(cx, *id, moment).is_some()) {
        wear_off(cx, actor, moment);
    }
}

#[inline]
fn statuses_of<'a>(cx: &'a Exec<'_>, actor: EntityId) -> &'a [EntityId] {
    cx.world.actor(actor).map_or(&[], |actor| &actor.statuses)
}

/// The entry of a status, if it wears off at this moment.
#[inline]
fn decaying<'a>(cx: &Exec<'a>, instance: EntityId, moment: Decay) -> Option<&'a StatusEntry> {
    cx.game.status(cx.world[instance].entry).filter(|declared| declared.decay == moment)
}

#[inline(never)]
fn wear_off(cx: &mut Exec<'_>, actor: EntityId, moment: Decay) {
    let mut due = crate::world::Entities::new();
    statuses_of(cx, actor).iter().filter(|id| decaying(cx, **id, moment).is_some()).for_each(|id| due.push(*id));
    for &instance in due.iter() {
        let Some(declared) = decaying(cx, instance, moment) else { continue };
        if !std::mem::take(&mut cx.world[instance].spared) {
            cx.raise(losing(cx, &WEARING_OFF, instance, (!declared.decay_all).then_some(1)));
        }
    }
}

/// Gives someone stacks of a status.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Apply a status", extend("kind" = "apply_status", "category" = "Statuses", "icon" = "flame", "gives" = "result actors"))]
#[schemars(extend("sentence" = "Apply {amount} {status} to {target}", "synonyms" = "give gain buff debuff inflict"))]
#[schemars(extend("text" = ["target=me => Gain <{amount} {status}>", "Apply <{amount} {status}>[ to {target}]"]))]
struct ApplyStatus {
    /// How many stacks.
    #[schemars(extend("sway" = "either"))]
    amount: Amount,
    /// What is applied.
    status: Ref<section::Statuses>,
    /// Who gets it.
    #[schemars(extend("default" = { "kind": "chosen" }))]
    target: Actors,
}

impl Step for ApplyStatus {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let amount = cx.amount(self.amount);
        cx.with_each(
            self.target,
            #[inline(always)]
            |cx, target| {
                if amount != 0 {
                    cx.raise(cx.caused(Event::new(&APPLIED, target)).with_topic(self.status.id()).with_amount(amount));
                }
            },
        );
        Flow::Done
    }
}

/// Takes some or all stacks of a status from someone.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Remove a status", extend("kind" = "remove_status", "category" = "Statuses", "icon" = "eraser", "gives" = "result actors"))]
#[schemars(extend("sentence" = "Remove {amount} {status} from {target}", "synonyms" = "cleanse cure consume lose"))]
#[schemars(extend("text" = ["target=me => Lose <{amount} {status}>", "Remove <{amount} {status}> from {target}"]))]
struct RemoveStatus {
    /// How many stacks.
    #[schemars(extend("unset" = "all"))]
    amount: Option<Amount>,
    /// What is removed.
    status: Ref<section::Statuses>,
    /// Who loses it.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for RemoveStatus {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let amount = self.amount.map(|amount| cx.amount(amount));
        for &target in cx.things(self.target).iter() {
            let mut left = amount.unwrap_or(i64::MAX);
            for instance in cx.world.statuses(target, self.status.id()).collect::<crate::world::Entities>() {
                let stacks = left.min(cx.world[instance].stacks.saturating_abs());
                left = left.saturating_sub(stacks);
                if stacks > 0 {
                    cx.raise(losing(cx, &STACKS_LOST, instance, Some(stacks)));
                }
            }
        }
        Flow::Done
    }
}

/// Takes stacks from the status that has this rule. With none left, it ends.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Spend stacks of this status", extend("kind" = "spend_stacks", "category" = "Statuses", "icon" = "circle-minus"))]
#[schemars(extend("sentence" = "Remove {amount} {amount|stack|stacks}", "synonyms" = "use charge remove consume", "needs" = ["status"]))]
struct SpendStacks {
    /// How many stacks.
    #[schemars(extend("unset" = "all", "start" = 1))]
    amount: Option<Amount>,
}

impl Step for SpendStacks {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let amount = self.amount.map(|amount| cx.amount(amount));
        if cx.world[cx.this()].class == Class::Status {
            cx.raise(losing(cx, &STACKS_LOST, cx.this(), amount));
        }
        Flow::Done
    }
}

/// Ends whole statuses, whichever they are: all that are harmful, say, or one at random.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Dispel statuses", extend("kind" = "dispel", "category" = "Statuses", "icon" = "wind"))]
#[schemars(extend("sentence" = "Dispel {statuses}", "synonyms" = "cleanse purge remove"))]
struct Dispel {
    /// The statuses to end.
    statuses: Statuses,
}

impl Step for Dispel {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.statuses).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &instance in cx.things(self.statuses).iter() {
            if cx.world[instance].class == Class::Status {
                cx.raise(losing(cx, &STACKS_LOST, instance, None));
            }
        }
        Flow::Done
    }
}

/// How many stacks the status that has this rule has.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "This status's stacks", extend("kind" = "stacks", "category" = "Statuses", "icon" = "layers-2", "needs" = ["status"]))]
#[schemars(extend("sentence" = "its stacks", "each" = "stack"))]
struct Stacks {}

impl NumberNode for Stacks {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.world[cx.this()].stacks.into()
    }

    fn is_own_stacks(&self) -> bool {
        true
    }
}

/// How many stacks of a status someone has. Type it as `target.burn`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Someone's stacks of a status", extend("kind" = "status_stacks", "category" = "Statuses", "icon" = "flame"))]
#[schemars(extend("sentence" = "{of's} {status}", "each" = "{status} on {of}"))]
struct StatusStacks {
    /// What is counted.
    status: Ref<section::Statuses>,
    /// Who has it.
    of: Actor,
}

impl NumberNode for StatusStacks {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.first(self.of).map_or(0, |actor| cx.stacks(actor, self.status.id())).into()
    }
}

/// The stacks of particular statuses, added up: of all that are harmful, say, or of one that was picked.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The stacks of…", extend("kind" = "stacks_of", "category" = "Statuses", "icon" = "layers-2"))]
#[schemars(extend("sentence" = "the stacks of {statuses}", "each" = "stack of {statuses}"))]
struct StacksOf {
    /// The statuses.
    statuses: Statuses,
}

impl NumberNode for StacksOf {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.things(self.statuses).iter().fold(Number::ZERO, |sum, status| sum + cx.world[*status].stacks.into())
    }
}

/// Whether someone has any stacks of a status.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Has a status", extend("kind" = "has_status", "category" = "Statuses", "icon" = "flame"))]
#[schemars(extend("sentence" = "{of} {of|has|have} {status}"))]
struct HasStatus {
    /// Who is asked about.
    of: Actor,
    /// What they must have.
    status: Ref<section::Statuses>,
}

impl ConditionNode for HasStatus {
    fn read(&self, cx: &mut Reader<'_>) -> bool {
        cx.first(self.of).is_some_and(|actor| cx.world.statuses(actor, self.status.id()).next().is_some())
    }
}

/// The statuses that someone has, oldest first.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Someone's statuses", extend("kind" = "statuses", "category" = "Statuses", "icon" = "flame", "gives" = "statuses"))]
#[schemars(extend("sentence" = "{of's}[? {tag}] statuses", "each" = "[{tag} ]{n|status|statuses} on {of}"))]
struct StatusesOf {
    /// Who has them.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
    /// Only those with this tag.
    #[schemars(extend("label" = "With tag"))]
    tag: Option<Ref<section::Tags>>,
}

impl ThingsNode for StatusesOf {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let statuses =
            cx.first(self.of).and_then(|actor| cx.world.actor(actor)).into_iter().flat_map(|actor| &actor.statuses);
        out.extend(
            statuses.copied().filter(|status| self.tag.is_none_or(|tag| cx.world.has_tag(cx.game, *status, tag.id()))),
        );
    }
}

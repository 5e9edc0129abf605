//! Lowers what a designer wrote into what a declaration's Rust type reads: ids become indices,
//! child nodes become places in the game's tables, and defaults are filled in. So a node's struct
//! is its compiled form, and no node needs compiling code of its own.

use std::collections::HashMap;
use std::fmt;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::analysis::Site;
use crate::content::{Ability, Filter, Interceptor, Modifier, Pile, Trigger};
use crate::declare::fields::{Computed, EntryId, Steps};
use crate::declare::{Family, Gives, HookKind, Need, Record, Role, Shape, ThingClass, Tracked};
use crate::document::{Json, Path, Section};
use crate::effects::{
    Builder, CompiledStep, ConditionNode, EntryNode, LocationNode, NumberNode, OutsideNode, Packages, Perspective,
    SAVED_PLACE, ThingsNode, ValuePaths,
};
use crate::kernel::scenes::Afterwards;
use crate::number::Number;
use crate::problem::{Invalid, Problem};
use crate::tables::{ABILITY_HOOK, AbilitySlot, Menu, Program, Rule, RuleKind, SavedName, Sought, Usable};

type Result<T> = std::result::Result<T, Invalid>;

/// The tables of nodes and programs, as they grow while entries are lowered.
pub struct Lowering<'a> {
    packages: &'a Packages,
    ids: &'a HashMap<Path, EntryId>,
    /// The entry that is being lowered.
    entry: EntryId,
    /// How many uses of "the target" have been lowered.
    target_uses: u32,
    /// How many steps that start a scene have been lowered.
    scenes: u32,
    pub menus: Vec<Menu>,
    pub rules: Vec<Rule>,
    pub programs: Vec<Program>,
    pub steps: Vec<CompiledStep>,
    pub numbers: Vec<Box<dyn NumberNode>>,
    pub conditions: Vec<Box<dyn ConditionNode>>,
    pub things: Vec<Box<dyn ThingsNode>>,
    pub entry_nodes: Vec<Box<dyn EntryNode>>,
    pub locations: Vec<Box<dyn LocationNode>>,
    pub value_paths: ValuePaths,
    pub outside_nodes: Vec<(OutsideNode, Path)>,
    /// The keys of the events whose history some formula of the game reads.
    pub recorded: Vec<u64>,
    /// The keys of the events whose history a scenario reads.
    pub recorded_for_scenarios: Vec<u64>,
    pub sought_by_rules: Sought,
    pub sought_by_history: Sought,
    pub tracked: Tracked,
    /// What is being lowered is part of a move or an option that is kept secret.
    is_secret: bool,
    /// The place by which saves know each row for which that is not its index, as after a switched-off row.
    saved_places: HashMap<Path, usize>,
}

/// The checker has passed the document, so this means that a declaration and its type disagree.
pub fn mismatch(site: &Site<'_>, cause: impl fmt::Display) -> Invalid {
    Problem::error("cannot_compile", &site.path, format!("This cannot be compiled: {cause}.")).into()
}

pub fn decode<T: DeserializeOwned>(site: &Site<'_>, fields: &Value) -> Result<T> {
    T::deserialize(fields).map_err(|error| mismatch(site, error))
}

/// Appends a row, and gives its index.
fn add<T>(table: &mut Vec<T>, row: T) -> u32 {
    table.push(row);
    table.len() as u32 - 1
}

impl<'a> Lowering<'a> {
    pub fn new(packages: &'a Packages, ids: &'a HashMap<Path, EntryId>) -> Self {
        Self {
            packages,
            ids,
            entry: EntryId::default(),
            target_uses: 0,
            scenes: 0,
            menus: Vec::new(),
            rules: Vec::new(),
            programs: Vec::new(),
            steps: Vec::new(),
            numbers: Vec::new(),
            conditions: Vec::new(),
            things: Vec::new(),
            entry_nodes: Vec::new(),
            locations: Vec::new(),
            tracked: Tracked::empty(),
            is_secret: false,
            value_paths: ValuePaths::default(),
            outside_nodes: Vec::new(),
            recorded: Vec::new(),
            recorded_for_scenarios: Vec::new(),
            sought_by_rules: Sought::default(),
            sought_by_history: Sought::default(),
            saved_places: HashMap::new(),
        }
    }

    /// The lowered fields of an entry, for [`decode`] to read.
    pub fn entry(&mut self, site: &Site<'_>, id: EntryId) -> Result<Value> {
        self.entry = id;
        self.fields(site)
    }

    fn fields(&mut self, site: &Site<'_>) -> Result<Value> {
        let fields = site.children().into_iter().filter(|field| {
            !field.field.as_ref().is_some_and(|field| matches!(field.shape, Shape::Section(_) | Shape::Upgrade))
        });
        let was_secret = self.is_secret;
        self.is_secret |= site.json().flag("secret");
        let fields =
            fields.map(|field| Ok((field.path.field().unwrap_or_default().to_owned(), self.value(&field)?))).collect();
        self.is_secret = was_secret;
        fields
    }

    /// The rows of a list that are not switched off. Notes the place by which saves know each.
    fn rows_in_play<'s>(&mut self, list: &Site<'s>) -> Vec<Site<'s>> {
        let rows: Vec<_> = list.children().into_iter().filter(|row| !row.is_left_out()).collect();
        let mut next_place = 0;
        for row in &rows {
            let least = row.json().get(SAVED_PLACE).and_then(Json::as_number).map_or(0, Number::floor);
            let place = usize::try_from(least).unwrap_or_default().max(next_place);
            if row.path.index().is_some_and(|index| index != place) {
                self.saved_places.insert(row.path.clone(), place);
            }
            next_place = place + 1;
        }
        rows
    }

    fn saved_name(&self, path: &Path) -> SavedName {
        if self.saved_places.is_empty() {
            return SavedName::new(path.clone());
        }
        let moved = |depth| self.saved_places.get(&path.first(depth)).map(|place| (*place).into());
        SavedName::new((1..).zip(path.keys()).map(|(depth, key)| moved(depth).unwrap_or_else(|| key.clone())).collect())
    }

    fn id(&self, site: &Site<'_>, section: Section, id: &str) -> Result<Value> {
        self.ids.get(&Path::entry(section, id)).map(|id| id.0.into()).ok_or_else(|| mismatch(site, "no such entry"))
    }

    fn value(&mut self, site: &Site<'_>) -> Result<Value> {
        let json = site.json();
        let text = json.as_str().unwrap_or_default();
        Ok(match &site.shape {
            _ if *json == Json::Null => Value::Null,
            Shape::Free | Shape::Topic | Shape::Section(_) | Shape::Upgrade => Value::Null,
            Shape::Flag => (*json == Json::Bool(true)).into(),
            Shape::Whole { .. } => json.as_number().map(Number::floor).into(),
            Shape::Decimal => json!(json.as_number()),
            Shape::Text(_) | Shape::Choice(_) | Shape::NewName => text.into(),
            Shape::Reference(target) if target.section.is_skin() || is_in_tiling(&site.path) => text.into(),
            Shape::Reference(target) if target.section == Section::Piles && Pile::built_in(text).is_some() => {
                text.into()
            }
            Shape::Reference(target) if site.is_computable() => {
                json!({ "entry": Computed::Fixed(self.id(site, target.section, text)?) })
            }
            Shape::Reference(target) => self.id(site, target.section, text)?,
            Shape::Hook(kind) => {
                self.packages.hooks(*kind).iter().find(|(_, id)| *id == text).map(|hook| hook.0).into()
            }
            Shape::Name(_) => json!(site.scope.binding(text)),
            Shape::Node(slot) => self.node(site, slot.family)?,
            Shape::List(_) if site.shape.row_family() == Some(Family::Step) => self.program(site)?,
            Shape::List(item) if matches!(&**item, Shape::Record(record) if record.id == "option") => {
                self.menu(site)?
            }
            Shape::List(_) | Shape::Arguments(_) => {
                self.rows_in_play(site).iter().map(|item| self.value(item)).collect::<Result<_>>()?
            }
            Shape::Map { keys, .. } => {
                let mut pairs = Vec::new();
                for item in site.children() {
                    let key = item.path.field().unwrap_or_default();
                    let key = keys.as_ref().map_or(Ok(key.into()), |keys| self.id(site, keys.section, key))?;
                    pairs.push(json!([key, self.value(&item)?]));
                }
                pairs.into()
            }
            Shape::Record(_) => self.fields(site)?,
        })
    }

    fn builder(&mut self, site: &Site<'_>) -> Result<(Builder, Value)> {
        let found = site.record().and_then(|record| Some((self.packages.builder(&record.id)?, record)));
        let (builder, record) = found.ok_or_else(|| mismatch(site, "unknown kind"))?;
        self.target_uses += u32::from(record.needs.contains(&Need::Target));
        self.scenes += u32::from(record.starts_scene);
        self.tracked |= Self::tracked_by(site, &record);
        let fields = self.fields(site)?;
        // An event that a value names is one whose history it reads.
        if record.family == Some(Family::Number)
            && let Some(Perspective { kind, .. }) = site.scope_hook().and_then(|hook| hook.event)
        {
            let is_scenario = site.path.section() == Some(Section::Scenarios);
            let recorded = if is_scenario { &mut self.recorded_for_scenarios } else { &mut self.recorded };
            if !recorded.contains(&kind.key) {
                recorded.push(kind.key);
            }
            if !is_scenario && let Ok(filter) = Filter::deserialize(&fields) {
                self.sought_by_history.note(&filter, self.entry, &kind.has);
            }
        }
        Ok((builder, fields))
    }

    /// What a run has to keep track of for this node to work. An export has no scenarios, and must hash alike.
    fn tracked_by(site: &Site<'_>, record: &Record) -> Tracked {
        if site.path.section() == Some(Section::Scenarios) {
            return Tracked::empty();
        }
        let of_event = site.scope_hook().and_then(|hook| hook.event).map(|event| event.kind.tracks);
        let reads_offer = record.gives == Some(Gives::EventThing)
            && site.scope.hook.is_some_and(|hook| hook.thing() == ThingClass::Offer);
        record.tracks | of_event.unwrap_or_default() | if reads_offer { Tracked::OFFERS } else { Tracked::empty() }
    }

    fn node(&mut self, site: &Site<'_>, family: Family) -> Result<Value> {
        match (family, site.json()) {
            (Family::Number, number @ Json::Number(_)) => return Ok(json!(Computed::Fixed(number.as_number()))),
            (Family::Condition, Json::Bool(answer)) => return Ok(json!(Computed::Fixed(answer))),
            _ => {}
        }
        let (builder, fields) = self.builder(site)?;
        match builder {
            Builder::Number(_) => self.value_paths.numbers.push(site.path.clone()),
            Builder::Condition(_) => self.value_paths.conditions.push(site.path.clone()),
            Builder::Things(_) => self.value_paths.things.push(site.path.clone()),
            Builder::Entry(_) => self.value_paths.entries.push(site.path.clone()),
            Builder::Location(_) => self.value_paths.locations.push(site.path.clone()),
            _ => {}
        }
        let computed = |index| json!(Computed::<()>::Node(index));
        match builder {
            Builder::Number(build) => build(fields).map(|node| computed(add(&mut self.numbers, node))),
            Builder::Condition(build) => build(fields).map(|node| computed(add(&mut self.conditions, node))),
            Builder::Things(build) => build(fields).map(|node| add(&mut self.things, node).into()),
            Builder::Entry(build) => {
                build(fields).map(|node| json!({ "entry": computed(add(&mut self.entry_nodes, node)) }))
            }
            Builder::Location(build) => build(fields).map(|node| add(&mut self.locations, node).into()),
            Builder::Outside(build) => {
                build(fields).map(|node| add(&mut self.outside_nodes, (node, site.path.clone())).into())
            }
            Builder::Rule => return self.rule(site, &fields),
            Builder::Step(_) => return Err(mismatch(site, "a step outside a program")),
            Builder::Skin => return Err(mismatch(site, "a part of a skin among the rules")),
        }
        .map_err(|error| mismatch(site, error))
    }

    /// A list is cut after each row that may start a scene. The rest is a program of its own, which can wait in a save.
    fn program(&mut self, site: &Site<'_>) -> Result<Value> {
        let target_uses = self.target_uses;
        let rows = self.rows_in_play(site);
        // The steps of one list stand side by side, so those inside them are added first.
        let mut segments = Vec::new();
        let mut segment = (site.path.clone(), Vec::new());
        for (index, row) in rows.iter().enumerate() {
            let scenes = self.scenes;
            let (Builder::Step(build), fields) = self.builder(row)? else { return Err(mismatch(row, "not a step")) };
            let node = build(fields).map_err(|error| mismatch(row, error))?;
            let result = row.json().text("as").map(|_| row.scope.next_local());
            segment.1.push(CompiledStep { node, result, entry: self.entry, path: row.path.clone(), is_row: true });
            if self.scenes > scenes
                && let Some(next) = rows.get(index + 1)
            {
                segments.push(std::mem::replace(&mut segment, (next.path.clone(), Vec::new())));
            }
        }
        let choices = rows.iter().take_while(|row| row.record().is_some_and(|record| record.asks)).count() as u32;
        let mut rest: Option<Steps> = None;
        for (path, mut steps) in [segment].into_iter().chain(segments.into_iter().rev()) {
            steps.extend(rest.map(|rest| CompiledStep {
                node: Box::new(Afterwards(rest)),
                result: None,
                entry: self.entry,
                path: self.programs[rest.0 as usize].path.clone(),
                is_row: false,
            }));
            let start = self.steps.len() as u32;
            self.steps.extend(steps);
            let program = Program {
                saved_name: self.saved_name(&path),
                steps: start..self.steps.len() as u32,
                choices: if path == site.path { choices } else { 0 },
                targeted: self.target_uses > target_uses,
                path,
            };
            rest = Some(Steps(add(&mut self.programs, program)));
        }
        Ok(rest.map_or(0, |steps| steps.0).into())
    }

    fn menu(&mut self, site: &Site<'_>) -> Result<Value> {
        let mut options = Vec::new();
        for row in site.children() {
            let option = decode(&row, &self.fields(&row)?)?;
            let usable = Usable::of_option(&option, &self.programs);
            options.push((option, usable));
        }
        let menu = Menu { path: site.path.clone(), saved_name: self.saved_name(&site.path), options };
        Ok(add(&mut self.menus, menu).into())
    }

    fn rule(&mut self, site: &Site<'_>, fields: &Value) -> Result<Value> {
        let (kind, program, filter, hook, role) = match site.scope_hook() {
            None => {
                let ability: Ability = decode(site, fields)?;
                let usable = Usable::of_ability(&ability, &decode(site, fields)?, &self.programs);
                let Ability { key, used, cooldown_seconds, icon, .. } = ability;
                let slot = AbilitySlot { key, used, cooldown_seconds, icon };
                (
                    RuleKind::Ability { name: ability.name, usable, slot },
                    ability.program,
                    Filter::default(),
                    ABILITY_HOOK,
                    Role::Subject,
                )
            }
            Some(hook) => {
                let (kind, program) = match hook.kind {
                    HookKind::Trigger => (RuleKind::Reaction, decode::<Trigger>(site, fields)?.program),
                    HookKind::Interceptor => (RuleKind::Reaction, decode::<Interceptor>(site, fields)?.program),
                    HookKind::Value => {
                        let modifier: Modifier = decode(site, fields)?;
                        let then = modifier.then;
                        (RuleKind::Modifier(modifier), then)
                    }
                };
                let filter = decode(site, fields)?;
                self.sought_by_rules.note(&filter, self.entry, &hook.has);
                (kind, program, filter, hook.key, hook.role)
            }
        };
        let mut rule = Rule {
            path: site.path.clone(),
            saved_name: self.saved_name(&site.path),
            entry: self.entry,
            hook,
            role,
            filter,
            terms: decode(site, fields)?,
            kind,
            program,
            is_personal: false,
            is_secret: self.is_secret,
            plain_change: None,
        };
        rule.precompute(&self.programs, &self.numbers);
        Ok(add(&mut self.rules, rule).into())
    }
}

/// A look names tiles by their ids in the document, since only the player reads it.
fn is_in_tiling(path: &Path) -> bool {
    (2..path.keys().len()).any(|at| path.field_at(at) == Some("look") && path.field_at(at + 1) == Some("tiling"))
}

//! Turning what was just played into a scenario.

use super::Timeline;
use super::rows::{RowWriter, count, id};
use super::track::ChapterKind;
use crate::content::{Compass, Period, Pile};
use crate::declare::fields::EntryId;
use crate::document::{Document, Json, Section};
use crate::effects::{Compiled, Probe, Snapshot, Tracer};
use crate::run::Run;
use crate::space::Body;
use crate::world::{Class, EntityId, Fighter, Side, World};

/// More rows than this make no test that anyone can read.
const MOST_ROWS: usize = 500;

fn fields(fields: impl IntoIterator<Item = (&'static str, Option<Json>)>) -> Json {
    Json::object(fields.into_iter().filter_map(|(name, value)| Some((name, value?))))
}

fn list(items: impl IntoIterator<Item = Json>) -> Option<Json> {
    Some(Json::array(items)).filter(|list| !list.items().is_empty())
}

impl Timeline {
    /// The present fight, room or scene from its start up to now, as an entry for the scenarios of `document`.
    /// On the map, it is the one that was just left.
    pub fn scenario(&self, document: &Document) -> Result<Json, String> {
        let track = &self.track;
        let chapters = track.chapters.iter().rev().filter(|chapter| chapter.position <= track.position);
        let chapter = chapters.clone().find(|chapter| chapter.kind != ChapterKind::Map);
        let chapter = chapter.ok_or("Nothing has been played yet. Go into a fight, a room or an event first.")?;
        let mut run = track.run_at(chapter.position);
        let entry = run.chapter_entry().unwrap_or_default();
        let mut tracer = Tracer::probing(Probe::Opening(entry));
        track.rerun(chapter.position, &mut tracer);
        let name = &chapter.name;
        let snapshot =
            tracer.snapshot.ok_or_else(|| format!("{name} was under way already, so its start is not known."))?;
        let game = run.game.clone();
        let situation = Situation { game: &game.0, world: &snapshot.world, document };
        let (scenario, mut script) = situation.entry(entry, &snapshot, &run)?;

        let mut writer = RowWriter::default();
        for played in &track.steps[chapter.position..track.position] {
            writer.add(&run, &played.step);
            run.play(&played.step, None)?;
        }
        script.extend(writer.rows);
        if script.len() > MOST_ROWS {
            return Err(format!("It would take more than {MOST_ROWS} rows. Rewind to nearer the start of {name}."));
        }
        script.extend(expectations(&run));
        Ok(scenario.with("script", Json::array(script)))
    }
}

/// The run just before the fight, room or scene began.
struct Situation<'a> {
    game: &'a Compiled,
    world: &'a World,
    document: &'a Document,
}

impl Situation<'_> {
    /// What was added to the game for a trial is not in the designer's own.
    fn is_kept(&self, entry: EntryId) -> bool {
        self.document.root().at(&self.game[entry].path).is_some()
    }

    /// The scenario's entry, and the rows that lead into the fight, room or scene. `begun` is the run once that has
    /// begun.
    fn entry(&self, entry: EntryId, snapshot: &Snapshot, begun: &Run) -> Result<(Json, Vec<Json>), String> {
        let (game, world) = (self.game, self.world);
        let modifiers = world.settings().map(|setting| world[setting].entry);
        let modifiers = modifiers.filter(|entry| game.run_modifier(*entry).is_some() && self.is_kept(*entry));
        let unlocked = game.unlocks.iter().filter(|unlock| !world.journey.locked.contains(unlock));
        let mut scenario = fields([
            ("name", Some((*game[entry].name).into())),
            ("party", list(world.heroes().map(|hero| self.seat(hero)))),
            ("draws", Some(true.into())),
            ("between_fights", Some(true.into())),
            ("under_way", Some(true.into())),
            ("run_modifiers", list(modifiers.map(|entry| id(game, entry)))),
            ("unlocked", list(unlocked.map(|unlock| id(game, *unlock)))),
            ("act", world.journey.act.map(|act| id(game, act))),
            ("floor", (world.journey.floor > 0).then(|| i64::from(world.journey.floor).into())),
        ]);
        let mut rows: Vec<_> = world.heroes().flat_map(|hero| self.condition(hero)).collect();
        rows.extend(self.variables());
        rows.push(Json::node("set_dice", [("dice", (*snapshot.dice.position().to_string()).into())]));

        let (kind, field) = match game[entry].path.section() {
            Some(Section::Encounters) if !self.is_kept(entry) => {
                let enemies = game.document.root().at(&game[entry].path.join("enemies"));
                scenario = scenario.with("enemies", enemies.cloned().unwrap_or_default());
                rows.push(Json::node("press", [("button", "next_fight".into())]));
                return Ok((scenario, rows));
            }
            _ if !self.is_kept(entry) => {
                return Err("This room was made for the trial. Play one of the game's own.".into());
            }
            Some(Section::Encounters) => ("fight", "encounter"),
            Some(Section::Rooms) => ("enter_room", "room"),
            Some(Section::Events) => ("start_event", "event"),
            Some(Section::Shops) => ("open_shop", "shop"),
            Some(Section::Rewards) => ("offer_reward", "reward"),
            Some(Section::Workbenches) => ("open_workbench", "workbench"),
            _ => return Err(format!("A scenario cannot start in the middle of {}.", game[entry].name)),
        };
        rows.push(Json::node("arrange", [("program", Json::array([Json::node(kind, [(field, id(game, entry))])]))]));
        rows.extend(entrance(&begun.state.world).into_iter().filter(|_| kind == "enter_room"));
        Ok((scenario, rows))
    }

    fn seat(&self, hero: &Fighter) -> Json {
        let (game, world) = (self.game, self.world);
        let ids = |things: &mut dyn Iterator<Item = EntityId>| list(things.map(|thing| id(game, world[thing].entry)));
        let for_each_rank = |thing| std::iter::repeat_n(thing, world.rank(thing).max(1) as usize);
        let cards =
            [Pile::Deck, Pile::Stored, Pile::Satchel].into_iter().flat_map(|pile| world.pile(hero.entity, pile));
        fields([
            ("hero", Some(id(game, world[hero.entity].entry))),
            ("health", game.health.map(|health| world.pool(game, hero.entity, health).max.into())),
            ("deck", ids(&mut cards.copied())),
            ("bare", Some(true.into())),
            ("items", ids(&mut world.belongings(hero.entity, Class::Item))),
            ("weapons", ids(&mut world.belongings(hero.entity, Class::Weapon).flat_map(for_each_rank))),
            ("relics", ids(&mut hero.relics.iter().copied().flat_map(for_each_rank))),
            ("level", (hero.levels > 0).then(|| (i64::from(hero.levels) + 1).into())),
        ])
    }

    /// The rows for what a hero's seat cannot say.
    fn condition(&self, hero: &Fighter) -> Vec<Json> {
        let (game, world, who) = (self.game, self.world, hero.entity);
        let set = |what, to: i64| RowWriter::setting(game, world, who, what, to.into());
        let mut rows = Vec::new();
        for mutation in world.belongings(who, Class::Mutation) {
            rows.extend(RowWriter::giving(game, world, who, world[mutation].entry, Pile::Deck));
        }
        // The seat leaves the last piece of each slot on, which need not be the one that was worn.
        let is_worn = |relic: &&EntityId| {
            !world[**relic].is_stowed && game.relic(world[**relic].entry).is_some_and(|relic| relic.slot.is_some())
        };
        let worn = hero.relics.iter().filter(is_worn).filter(|_| world.first_standing_hero() == Some(who));
        let wearing = list(worn.map(|relic| Json::node("wear", [("relic", id(game, world[*relic].entry))])));
        rows.extend(wearing.map(|steps| Json::node("arrange", [("program", steps)])));
        let kept = hero.pools.iter().filter(|pool| game.resource(pool.resource).is_some_and(|each| each.is_kept()));
        rows.extend(kept.filter(|pool| pool.now != pool.max).filter_map(|pool| set(pool.resource, pool.now)));
        rows.extend(hero.statuses.iter().filter_map(|status| set(world[*status].entry, world[*status].stacks)));
        let stored = world.pile(who, Pile::Stored);
        for (place, card) in world.pile(who, Pile::Deck).iter().chain(stored).enumerate() {
            let upgrades = world.upgrades(game, *card) as usize;
            let parts = list(world.parts(*card).map(|part| id(game, part)));
            if upgrades > 0 || parts.is_some() {
                rows.push(fields([
                    ("kind", Some("outfit_card".into())),
                    ("number", Some(count(place + 1))),
                    ("upgrades", (upgrades != 1).then(|| count(upgrades))),
                    ("parts", parts),
                    ("of", RowWriter::other_than_you(world, who)),
                ]));
            }
        }
        // The seat has put the cards of lasting piles at the end of the deck.
        let steps = stored.iter().rev().filter_map(|card| world.placing(*card)).map(|placing| {
            let deck = Json::node("pile", [("pile", "deck".into()), ("of", RowWriter::fighter(world, who))]);
            let last = Json::node("first", [("from", deck), ("last", true.into())]);
            let to = [("cards", last), ("to", id(game, placing.pile)), ("position", "bottom".into())];
            Json::node("move_cards", to.into_iter().chain([("holder", RowWriter::fighter(world, placing.holder))]))
        });
        rows.extend(list(steps).map(|steps| Json::node("arrange", [("program", steps)])));
        rows
    }

    fn variables(&self) -> impl Iterator<Item = Json> {
        let (game, world) = (self.game, self.world);
        let lasts = |variable| game.variable(variable).is_some_and(|declared| declared.lasts > Period::Encounter);
        let lasting = world.variables.iter().filter(move |set| lasts(set.variable));
        lasting.filter_map(move |set| RowWriter::setting(game, world, set.holder, set.variable, set.value))
    }
}

/// A room that is played alone starts at its own start, and not at a door. Its enemies keep away from that start, so
/// they too are put where they stood.
fn entrance(world: &World) -> Vec<Json> {
    let stand = |(fighter, body): (&Fighter, &Body)| {
        let (at, way) = (body.at.square(), body.facing.compass()?);
        let facing = ["north", "east", "south", "west"][Compass::ALL.iter().position(|each| *each == way)?];
        Some(fields([
            ("kind", Some("stand".into())),
            ("who", RowWriter::other_than_you(world, fighter.entity)),
            ("x", Some(i64::from(at.x).into())),
            ("y", Some(i64::from(at.y).into())),
            ("facing", Some(facing.into())),
        ]))
    };
    let is_by_a_door = world.arena.as_ref().is_some_and(|arena| arena.dungeon.entrance.is_some());
    world.fighters_in_room().filter(|_| is_by_a_door).filter_map(stand).collect()
}

/// How everyone stands, and how the fight does.
fn expectations(run: &Run) -> Vec<Json> {
    let (game, world) = (&*run.game.0, &run.state.world);
    let expect = |value: Json, is: i64| Json::node("expect", [("value", value), ("is", is.into())]);
    let mut rows = Vec::new();
    // Real time forgets its dead, so its enemies have no lasting numbers.
    for fighter in world.fighters.iter().filter(|fighter| world.arena.is_none() || world.is_hero(fighter.entity)) {
        let read = |kind, field, what| {
            Json::node(kind, [(field, id(game, what)), ("of", RowWriter::fighter(world, fighter.entity))])
        };
        for pool in fighter.pools.iter().filter(|pool| pool.now != 0 || pool.max != 0) {
            rows.push(expect(read("resource", "resource", pool.resource), pool.now));
        }
        for status in game
            .section(Section::Statuses)
            .filter(|status| !fighter.fallen && world.stacks(fighter.entity, *status) != 0)
        {
            rows.push(expect(read("status_stacks", "status", status), world.stacks(fighter.entity, status)));
        }
    }
    let counted = |things: Json, number: usize| expect(Json::node("count", [("of", things)]), number as i64);
    let in_pile = |pile, name: &str| {
        let cards = world.heroes().next().map_or(0, |hero| world.pile(hero.entity, pile).len());
        counted(Json::node("pile", [("pile", name.into())]), cards)
    };
    if world.arena.is_some() {
        let enemies = world.standing().filter(|fighter| fighter.side == Side::Enemies).count();
        rows.push(counted(Json::node("enemies", []), enemies));
    } else if world.is_in_fight() {
        rows.push(in_pile(Pile::Hand, "hand"));
        rows.push(Json::node("expect_outcome", [("outcome", run.standing().unwrap_or("undecided").into())]));
    } else {
        rows.push(in_pile(Pile::Deck, "deck"));
    }
    rows
}

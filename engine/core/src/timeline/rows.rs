//! The row of a scenario that does what a step did.

use crate::content::Pile;
use crate::declare::fields::EntryId;
use crate::document::{Json, Section};
use crate::effects::Compiled;
use crate::genres::realtime::arena::Controls;
use crate::number::Number;
use crate::run::history::HistoryStep;
use crate::run::tweak::Tweak;
use crate::run::{Input, Run};
use crate::scenario::copies;
use crate::tables::Data;
use crate::world::{Class, EntityId, Side, Stored, World};

/// The id of an entry. An upgrade has its card's.
pub(super) fn id(game: &Compiled, entry: EntryId) -> Json {
    game[entry].path.field_at(1).unwrap_or_default().into()
}

pub(super) fn count(count: usize) -> Json {
    (count as i64).into()
}

fn row<const N: usize>(kind: &str, fields: [(&'static str, Option<Json>); N]) -> Json {
    Json::node(kind, fields.into_iter().filter_map(|(name, value)| Some((name, value?))))
}

#[derive(Default)]
pub(super) struct RowWriter {
    pub rows: Vec<Json>,
}

impl RowWriter {
    pub fn fighter(world: &World, fighter: EntityId) -> Json {
        let side = world.side(Some(fighter));
        let place = world.fighters.iter().filter(|other| other.side == side).position(|other| other.entity == fighter);
        match (side, place.unwrap_or_default()) {
            (Side::Heroes, 0) => Json::node("me", []),
            (Side::Heroes, place) => Json::node("friend", [("number", count(place + 1))]),
            (Side::Enemies, place) => Json::node("enemy", [("number", count(place + 1))]),
        }
    }

    pub fn other_than_you(world: &World, fighter: EntityId) -> Option<Json> {
        Some(Self::fighter(world, fighter)).filter(|fighter| fighter.kind() != Some("me"))
    }

    /// The row that sets a resource, status or variable. `None` for what no row can name, such as a variable of one
    /// card.
    pub fn setting(game: &Compiled, world: &World, holder: EntityId, what: EntryId, to: Number) -> Option<Json> {
        let (kind, field) = match game[what].data {
            Data::Variable(_) => ("put_variable", "variable"),
            Data::Status(_) => ("put_status", "status"),
            _ => ("put_resource", "resource"),
        };
        let relic = match world[holder].class {
            Class::Relic => Some(id(game, world[holder].entry)),
            Class::Fighter | Class::Setting => None,
            _ => return None,
        };
        let of = world[holder].owner.and_then(|owner| Self::other_than_you(world, owner));
        Some(row(kind, [(field, Some(id(game, what))), ("to", Some(to.into())), ("of", of), ("relic", relic)]))
    }

    pub fn giving(game: &Compiled, world: &World, to: EntityId, what: EntryId, pile: Pile) -> Option<Json> {
        let (kind, field) = match game[what].data {
            Data::Card(_) => ("create_card", "card"),
            Data::Relic(_) => ("gain_relic", "relic"),
            Data::Item(_) => ("gain_item", "item"),
            Data::Weapon(_) => ("gain_weapon", "weapon"),
            Data::Mutation(_) => ("mutate", "mutation"),
            _ => return None,
        };
        let target = if kind == "mutate" { Some(Self::fighter(world, to)) } else { Self::other_than_you(world, to) };
        let pile = game.card(what).map(|_| pile.save(game));
        let step = row(kind, [(field, Some(id(game, what))), ("to", pile), ("target", target)]);
        Some(Json::node("arrange", [("program", Json::array([step]))]))
    }

    /// Adds the row for a history step. `run` is as it was before the step.
    pub fn add(&mut self, run: &Run, step: &HistoryStep) {
        let (game, world) = (&*run.game.0, &run.state.world);
        let row = match *step {
            HistoryStep::Input(Input::Tick(controls)) => return self.steer(controls),
            HistoryStep::Input(Input::Unpick { option }) => return self.take_back(run, Input::Pick { option }),
            HistoryStep::Input(Input::Unfit { part }) => return self.take_back(run, Input::Fit { part }),
            HistoryStep::Input(input) => Self::doing(run, input),
            HistoryStep::Tweak(ref tweak) => tweak.in_game(game).and_then(|tweak| match tweak {
                Tweak::Set { of, what, to } => Self::setting(game, world, of, what, to),
                Tweak::Give { to, what, pile } => Self::giving(game, world, to, what, pile),
                Tweak::Move { card, pile } => Self::moving(game, world, card, Some(pile)),
                Tweak::Remove { thing } => Self::moving(game, world, thing, None),
            }),
            HistoryStep::Resume | HistoryStep::Reimagine(_) | HistoryStep::Edit(_) => None,
        };
        self.rows.extend(row);
    }

    fn take_back(&mut self, run: &Run, input: Input) {
        let made = Self::doing(run, input);
        if let Some(place) = self.rows.iter().rposition(|row| Some(row) == made.as_ref()) {
            self.rows.remove(place);
        }
    }

    fn moving(game: &Compiled, world: &World, thing: EntityId, to: Option<Pile>) -> Option<Json> {
        let entity = world[thing];
        let what = Some(id(game, entity.entry));
        let of = ("of", Self::other_than_you(world, entity.owner?));
        let field = match entity.class {
            Class::Card => {
                let placing = world.placing(thing);
                let from = placing.map(|it| id(game, it.pile)).or(entity.pile.map(|pile| pile.save(game)));
                let to = to.map(|pile| pile.save(game));
                let of = placing.map_or(of, |it| ("of", Self::other_than_you(world, it.holder)));
                return Some(row("put_card", [("card", what), ("from", from), ("to", to), of]));
            }
            Class::Relic => "relic",
            Class::Item => "item",
            Class::Weapon => "weapon",
            _ => "mutation",
        };
        Some(row("take_away", [(field, what), of]))
    }

    fn doing(run: &Run, input: Input) -> Option<Json> {
        let (game, world) = (&*run.game.0, &run.state.world);
        let target = ("target", input.target().map(|target| Self::fighter(world, target)));
        let entry = |thing| Some(id(game, world[thing].entry));
        let number = |place: u32| Some(count(place as usize + 1));
        let press = |button: &str| row("press", [("button", Some(button.into()))]);
        Some(match input {
            Input::Play { card, .. } => {
                let base = game.find(Section::Cards, game[world[card].entry].path.field_at(1)?)?;
                let copies = copies(game, world, base);
                let is_first = copies.iter().find(|copy| world[**copy].pile == Some(Pile::Hand)) == Some(&card);
                let copy = copies.iter().position(|copy| *copy == card).filter(|_| !is_first);
                row("play", [("card", entry(card)), target, ("copy", copy.map(|place| count(place + 1)))])
            }
            Input::Use { .. } => {
                let place = run.view().abilities.iter().position(|each| each.ways.iter().any(|way| way.input == input));
                row("use_ability", [("number", Some(count(place? + 1))), target])
            }
            Input::Consume { item, .. } => row("use_item", [("item", entry(item)), target]),
            Input::EndTurn => row("end_turn", []),
            Input::Pick { option } => row("pick_option", [("number", number(option))]),
            Input::Confirm => press("confirm"),
            Input::Cancel => press("cancel"),
            Input::Continue => press("continue"),
            Input::Craft => press("craft"),
            Input::Choose { option, hero } => {
                row("choose_option", [("number", number(option)), ("hero", Self::other_than_you(world, hero))])
            }
            Input::Take { offer } => row("take_offer", [("number", number(offer))]),
            Input::Drop { item } => Self::moving(game, world, item, None)?,
            Input::Wear { relic } => {
                row("arrange", [("program", Some(Json::array([row("wear", [("relic", entry(relic))])])))])
            }
            Input::Fit { part } => row("fit_part", [("part", entry(part))]),
            Input::Travel { .. } | Input::Unpick { .. } | Input::Unfit { .. } | Input::Tick(_) => return None,
        })
    }

    /// Ticks that are alike make one row.
    fn steer(&mut self, controls: Controls) {
        let Controls { walk, aim, fire, sprint, interact, switch, ability, slots } = controls;
        let held =
            [(fire, "fire"), (sprint, "sprint"), (interact, "interact"), (switch, "switch"), (ability, "ability")];
        let keys = Json::array(held.into_iter().filter(|(is_held, _)| *is_held).map(|(_, key)| key.into()));
        let part = |part: i8| (part != 0).then(|| i64::from(part).into());
        let steering = row(
            "steer_for",
            [
                ("keys", Some(keys).filter(|keys| !keys.items().is_empty())),
                ("walk_x", part(walk[0])),
                ("walk_y", part(walk[1])),
                ("aim_x", part(aim[0])),
                ("aim_y", part(aim[1])),
                ("slots", (slots != 0).then(|| i64::from(slots).into())),
            ],
        );
        let last = self.rows.pop_if(|last| last.clone().without("ticks") == steering);
        let ticks = last.and_then(|last| last.get("ticks")?.as_number()).unwrap_or_default() + Number::ONE;
        self.rows.push(steering.with("ticks", ticks.into()));
    }
}

//! Lanes and cells. Each side has a board of its own, and cell 1 of a lane faces cell 1 of the other side's.

use crate::content::Aim;
use crate::kernel::play::targets;
use crate::nodes::prelude::*;
use crate::world::{Cell, Side, World};

pub fn register(package: Package) -> Package {
    package
        .event(&MOVED)
        .event(&COLLIDED)
        .step::<Push>()
        .step::<MoveTo>()
        .step::<ChooseCell>()
        .number::<LaneOf>()
        .number::<CellOf>()
        .things::<Opposite>()
        .things::<AtCell>()
}

static MOVED: EventKind = EventKind::new(
    "moved",
    "move to another cell",
    "A fighter changes lane or cell. The amount is how many cells it is away.",
)
.with_amount()
.with_source("whoever caused it")
.with_origins(Kinds::BELONGINGS)
.during(RunParts::BATTLE)
.lands(|cx, event| {
    let Some(fighter) = event.subject else { return Landing::Nothing };
    let side = cx.world.side(Some(fighter));
    if event.amount != event.asked
        && let Some(from) = cell_of(cx.world, fighter)
    {
        // An interceptor has changed how far it goes.
        let free = way(from, event.cell).take_while(|at| cx.world.is_free(cx.game, side, *at));
        event.cell = free.take(usize::try_from(event.amount).unwrap_or_default()).last().unwrap_or(from);
        event.amount = from.steps_to(event.cell);
    }
    if !cx.world.is_free(cx.game, side, event.cell) {
        return Landing::Nothing;
    }
    if let Some(fighter) = cx.world.fighter_mut(fighter) {
        fighter.cell = event.cell;
    }
    Landing::Happened
});

/// The cells from one to another, across lanes and then along one, and on past it in the last direction.
fn way(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let toward = |from: u32, to: u32| to.cmp(&from) as i32;
    let across = toward(from.lane, to.lane);
    let along = toward(from.cell, to.cell);
    let next = move |at: &Cell| {
        if along == 0 || at.lane != to.lane {
            Some(Cell { lane: at.lane.checked_add_signed(across)?, ..*at })
        } else {
            Some(Cell { cell: at.cell.checked_add_signed(along)?, ..*at })
        }
    };
    std::iter::successors(Some(from), next).skip(1)
}

static COLLIDED: EventKind = EventKind::new(
    "collided",
    "be pushed into someone",
    "A push is stopped by another fighter. The amount is how far it had left to go.",
)
.with_amount()
.with_source("the one in the way")
.with_origins(Kinds::BELONGINGS)
.during(RunParts::BATTLE)
.only_triggers();

fn cell_of(world: &World, fighter: EntityId) -> Option<Cell> {
    world.fighter(fighter).map(|fighter| fighter.cell).filter(|cell| cell.is_on_board())
}

fn coordinate(number: Number) -> u32 {
    u32::try_from(number.floor()).unwrap_or_default()
}

/// Slides fighters along their lane until the edge or someone else stops them. Rules can answer a collision.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Push", extend("kind" = "push", "category" = "Board", "icon" = "move-right"))]
#[schemars(extend("sentence" = "Push {target} {amount} {amount|cell|cells} back", "synonyms" = "shove knock pull"))]
#[schemars(extend("variants" = ["amount=negative => pull"]))]
#[schemars(extend("typed" = ["amount=-1 => Pull {target} 1 cell forward"]))]
struct Push {
    /// Who is pushed.
    #[schemars(extend("default" = { "kind": "chosen" }))]
    target: Actors,
    /// How far. A negative number pulls them forward.
    amount: Amount,
}

impl Step for Push {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        cx.for_each(self.target, |cx, fighter| {
            let distance = cx.amount(self.amount);
            let side = cx.world.side(Some(fighter));
            let Some(start) = cell_of(cx.world, fighter) else { return };
            let ahead = |steps: i64| Cell {
                cell: u32::try_from(i64::from(start.cell) + steps * distance.signum()).unwrap_or_default(),
                ..start
            };
            let free = (1..=distance.saturating_abs())
                .take_while(|steps| cx.world.is_free(cx.game, side, ahead(*steps)))
                .count() as i64;
            if free > 0 {
                cx.raise(Event { cell: ahead(free), ..cx.caused(Event::new(&MOVED, fighter)).with_amount(free) });
            }
            let left = distance.saturating_abs() - free;
            if left > 0
                && let Some(other) = cx.world.occupant(side, ahead(free + 1))
            {
                cx.once_settled(
                    Event {
                        cell: ahead(free),
                        ..cx.caused(Event::new(&COLLIDED, fighter)).by(other).with_amount(left)
                    },
                    collide,
                );
            }
        })
    }
}

/// Raises a collision, unless a rule has kept the one who was pushed from reaching the event's cell.
fn collide(cx: &mut Exec<'_>, collision: Event) {
    if collision.subject.and_then(|fighter| cell_of(cx.world, fighter)) == Some(collision.cell) {
        cx.raise(collision);
    }
}

/// Puts a fighter in a cell of their side's board, if it is there and is free.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Move to a cell", extend("kind" = "move_to", "category" = "Board", "icon" = "move"))]
#[schemars(extend("synonyms" = "lane climb advance teleport"))]
#[schemars(extend("sentence" = "Move {target} to lane {lane}, cell {cell}"))]
#[schemars(extend("variants" = [
    "cell=default, lane=add, lane.left=lane, lane.left.of=@target, lane.right=fixed => on",
    "cell=default => lane",
    "lane=default => cell",
]))]
#[schemars(extend("typed" = [
    "cell=default => Move {target} to lane {lane}",
    "lane=default => Move {target} to cell {cell}",
]))]
struct MoveTo {
    /// Who moves.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actor,
    /// The lane, counted from 1.
    #[schemars(extend("unset" = "as it is", "start" = 1))]
    lane: Option<Amount>,
    /// The cell, counted from 1 at the front.
    #[schemars(extend("unset" = "as it is"))]
    cell: Option<Amount>,
}

impl Step for MoveTo {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(fighter) = cx.read().first(self.target) else { return Flow::Done };
        if cx.world.board(cx.game).is_none() {
            return Flow::Done;
        }
        let from = cell_of(cx.world, fighter).unwrap_or(Cell { lane: 1, cell: 1 });
        let mut read = |given: Option<Amount>, present| given.map_or(present, |amount| coordinate(cx.number(amount)));
        let cell = Cell { lane: read(self.lane, from.lane), cell: read(self.cell, from.cell) };
        let distance = from.steps_to(cell);
        cx.raise(Event { cell, ..cx.caused(Event::new(&MOVED, fighter)).with_amount(distance) });
        Flow::Done
    }
}

/// Lets the player pick a free cell in a lane of their side, and names its number.
/// At the very top of a card it is asked before paying, and can be cancelled.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Ask for a cell", extend("kind" = "choose_cell", "category" = "Board", "icon" = "grid-3x3"))]
#[schemars(extend("asks" = true, "gives" = "number"))]
#[schemars(extend("sentence" = "Choose a free cell[? in lane {lane}][? or that of {freed}]"))]
#[schemars(extend("typed" = ["Choose a free cell[ in lane {lane}][ or that of one of {freed}]"]))]
struct ChooseCell {
    /// The lane, counted from 1.
    #[schemars(extend("default" = 1))]
    lane: Amount,
    /// Fighters whose cells count as free, because they are about to leave them.
    #[schemars(extend("label" = "Or the cell of"))]
    freed: Option<Actors>,
}

impl ChooseCell {
    fn open_cells(&self, cx: &mut Reader<'_>) -> Vec<Pick> {
        let lane = coordinate(cx.number(self.lane));
        let side = cx.world.side(cx.me());
        let freed = self.freed.map(|freed| cx.things(freed)).unwrap_or_default();
        let is_open = |at: &Cell| {
            at.lane == lane && cx.world.occupant(side, *at).is_none_or(|occupant| freed.contains(&occupant))
        };
        cx.world.cells(cx.game).filter(is_open).map(|at| Pick::Cell(side, at)).collect()
    }
}

impl Step for ChooseCell {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        self.open_cells(cx).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let answer = cx.ask(|cx| Question::of_picks(self.open_cells(&mut cx.read())));
        let Some(answer) = answer else { return Flow::Again };
        if let Some(Pick::Cell(_, at)) = answer.first() {
            cx.name_number(i64::from(at.cell).into());
        }
        Flow::Done
    }
}

/// The lane that a fighter is in, counted from 1, or 0 off the board. Type it as `target.lane`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Someone's lane", extend("kind" = "lane", "category" = "Board", "icon" = "rows-3"))]
#[schemars(extend("sentence" = "{of's} lane"))]
struct LaneOf {
    /// Who is asked about.
    of: Actor,
}

impl NumberNode for LaneOf {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.first(self.of).and_then(|fighter| cell_of(cx.world, fighter)).map_or(0, |at| i64::from(at.lane)).into()
    }
}

/// The cell that a fighter is in, counted from 1 at the front, or 0 off the board. Type it as `target.cell`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Someone's cell", extend("kind" = "cell", "category" = "Board", "icon" = "columns-3"))]
#[schemars(extend("sentence" = "{of's} cell"))]
struct CellOf {
    /// Who is asked about.
    of: Actor,
}

impl NumberNode for CellOf {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.first(self.of).and_then(|fighter| cell_of(cx.world, fighter)).map_or(0, |at| i64::from(at.cell)).into()
    }
}

/// Whoever stands foremost on the other side of someone's lane, if anyone does.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The one opposite", extend("kind" = "opposite", "category" = "Board", "icon" = "arrow-left-right"))]
#[schemars(extend("gives" = "actor"))]
#[schemars(extend("sentence" = "the one opposite {of}"))]
#[schemars(extend("synonyms" = "facing blocker across"))]
struct Opposite {
    /// Whose lane.
    #[schemars(extend("default" = { "kind": "me" }))]
    of: Actor,
}

impl ThingsNode for Opposite {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let (fighter, world) = (cx.first(self.of), cx.world);
        let Some(from) = fighter.and_then(|fighter| cell_of(world, fighter)) else { return };
        let facing = targets(world, fighter, Aim::Enemy)
            .filter_map(|other| Some((cell_of(world, other).filter(|at| at.lane == from.lane)?.cell, other)));
        out.extend(facing.min().map(|(_, other)| other));
    }
}

/// Whoever stands in a certain cell, if anyone does.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The one in a cell", extend("kind" = "at_cell", "category" = "Board", "icon" = "grid-3x3"))]
#[schemars(extend("gives" = "actor"))]
#[schemars(extend("sentence" = "the {side} in lane {lane}, cell {cell}"))]
struct AtCell {
    /// The lane, counted from 1.
    lane: Amount,
    /// The cell, counted from 1 at the front.
    cell: Amount,
    /// Whose board.
    side: Whose,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Whose {
    /// The other side's.
    Enemy,
    /// Your own side's.
    Ally,
}

impl ThingsNode for AtCell {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let at = Cell { lane: coordinate(cx.number(self.lane)), cell: coordinate(cx.number(self.cell)) };
        let side = if (cx.world.side(cx.me()) == Side::Heroes) == (self.side == Whose::Ally) {
            Side::Heroes
        } else {
            Side::Enemies
        };
        out.extend(cx.world.occupant(side, at));
    }
}

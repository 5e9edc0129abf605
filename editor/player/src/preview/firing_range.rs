//! A small room in which one weapon, projectile or enemy is tried on dummies, by the real rules.

use egui::{Rect, Ui};
use roguewright_engine::internal::analysis::whole_entry;
use roguewright_engine::internal::check::rough_game;
use roguewright_engine::internal::document::{Json, Path, Section, parse};
use roguewright_engine::view::{ArenaView, Side, TICKS_PER_SECOND};
use roguewright_engine::{Controls, Document, Game, Input, Packages, Run, Setup};
use serde_json::json;

use crate::feedback::Feedbacks;
use crate::run_screen::arena::ArenaScreen;
use crate::subject::Setting;

/// The id of each entry that the range adds. No game has it, since an id that is typed cannot start so.
const OWN: &str = "_range";
const DUMMY_HEALTH: i64 = 1_000_000_000;
/// The cells of the dummies that stand around. The shooter stands at 4, 3, and faces east.
const DUMMIES: [[u32; 2]; 7] = [[4, 1], [1, 3], [7, 5], [11, 3], [10, 1], [12, 5], [14, 3]];
/// The columns in which the nearest dummy ahead may stand: far enough for a shot to be seen, or within a sword's reach.
const NEAREST_COLUMNS: [u32; 2] = [8, 5];
/// Damage is measured over so many ticks.
const MEASURED_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// An enemy that has reached the dummy shows little more, so its trial starts again after so many ticks.
const ENEMY_TICKS: u32 = 8 * TICKS_PER_SECOND;

/// A copy of a game with a range for one entry, and what the entry does there.
#[derive(Clone)]
pub struct RangeGame {
    game: Game,
    /// The side of the dummies.
    dummies: Side,
    /// One of [`NEAREST_COLUMNS`].
    nearest: u32,
    /// The health that the dummies lose together in a second.
    pub damage_per_second: f64,
}

/// The range as it plays.
pub struct FiringRange {
    pub of: RangeGame,
    run: Run,
    arena: ArenaView,
    screen: ArenaScreen,
}

fn start(game: &Game) -> Option<Run> {
    Run::new(game, &Setup::new(1).with_hero(OWN).with_room(OWN)).ok()
}

/// Plays one tick with the trigger held. `None` if the room has ended or waits for an answer.
fn fire(run: &mut Run) -> Option<ArenaView> {
    let mut controls = Controls::default();
    (controls.aim, controls.fire) = ([1, 0], true);
    run.apply(Input::Tick(controls)).ok()?;
    run.arena()
}

/// Measures damage that keeps coming from its first hit to its last, so that neither the flight of the first shot nor
/// the point at which the clock stops changes the figure.
fn damage_per_second(game: &Game, dummies: Side) -> Option<f64> {
    let lost = |arena: ArenaView| -> i64 {
        let dummies = arena.bodies.iter().filter(|body| body.side == dummies && body.max_health == DUMMY_HEALTH);
        dummies.map(|body| body.max_health - body.health).sum()
    };
    let mut run = start(game)?;
    let mut hits: Vec<(u32, i64)> = (0..MEASURED_TICKS).map_while(|tick| Some((tick, lost(fire(&mut run)?)))).collect();
    hits.dedup_by_key(|(_, lost)| *lost);
    hits.retain(|(_, lost)| *lost > 0);
    let (ticks, lost) = match hits[..] {
        [first, .., last] if last.0 - first.0 >= MEASURED_TICKS / 2 => (last.0 - first.0, last.1 - first.1),
        _ => (MEASURED_TICKS, hits.last().map_or(0, |(_, lost)| *lost)),
    };
    Some(lost as f64 * f64::from(TICKS_PER_SECOND) / f64::from(ticks))
}

impl RangeGame {
    /// Sets up the range for the entry at `path`, in a game that has no errors. The nearest dummy stands close only if
    /// the entry does clearly more there.
    pub fn of(document: &Document, packages: &Packages, path: &Path) -> Option<Self> {
        let dummies = if path.section() == Some(Section::Enemies) { Side::Heroes } else { Side::Enemies };
        let columns = if dummies == Side::Heroes { &NEAREST_COLUMNS[..1] } else { &NEAREST_COLUMNS[..] };
        let ranges = columns.iter().filter_map(|&nearest| {
            let game = Self::game(document, packages, path, nearest)?;
            Some(Self { damage_per_second: damage_per_second(&game, dummies)?, game, dummies, nearest })
        });
        ranges.reduce(|far, close| if close.damage_per_second > far.damage_per_second * 1.1 { close } else { far })
    }

    fn game(document: &Document, packages: &Packages, path: &Path, nearest: u32) -> Option<Game> {
        let (root, section, id) = (document.root(), path.section()?, path.field_at(1)?);
        let heroes = root.section(Section::Heroes).unwrap_or(&Json::Null);
        let look = heroes.fields().next().and_then(|(_, hero)| whole_entry(heroes, hero).get("look").cloned());
        let stands_firm = json!({ "kind": "interceptor", "event": "knocked_back", "program": [{ "kind": "cancel" }] });
        let dummy = json!({ "name": "Dummy", "health": DUMMY_HEALTH, "build": { "speed": 0, "solid": true },
            "wits": { "gait": "still" }, "rules": [stands_firm], "look": { "icon": "target", "color": "#b9b2a4" } });
        let (weapons, enemies) = match section {
            Section::Enemies => (json!([]), vec![json!({ "enemy": id, "x": 13, "y": 3, "facing": "west" })]),
            _ => {
                let weapon = if section == Section::Weapons { id } else { OWN };
                let cells = DUMMIES.into_iter().chain([[nearest, 3]]);
                (json!([weapon]), cells.map(|[x, y]| json!({ "enemy": OWN, "x": x, "y": y })).collect())
            }
        };
        let shot = (section == Section::Projectiles).then(|| json!({ "kind": "shoot", "projectile": id }));
        let row = |inside: &str| format!("#{}#", inside.repeat(17));
        let grid: Vec<_> = ["#", ".", ".", ".", ".", ".", "#"].map(row).into();
        let wall = format!("{OWN}_wall");
        let added = [
            (Section::Heroes, OWN, json!({ "name": "Hero", "health": DUMMY_HEALTH, "weapons": weapons })),
            (Section::Enemies, OWN, dummy),
            (Section::Weapons, OWN, json!({ "cooldown_seconds": 1, "program": Vec::from_iter(shot) })),
            // The window's skin has no such view, so the range is flat and lit, whatever the game's own view hides.
            (Section::Views, OWN, json!({})),
            (Section::Tiles, OWN, json!({})),
            (Section::Tiles, &wall, json!({ "passage": "wall" })),
            (
                Section::Rooms,
                OWN,
                json!({ "name": "Firing range", "challenge": false, "start_x": 4, "start_y": 3,
                "legend": [OWN, wall], "grid": grid, "enemies": enemies, "look": { "view": OWN } }),
            ),
        ];
        // The game's own rules, levels and stories would only interrupt.
        let mut game = ["rules", "levels", "opening"].into_iter().fold(root.clone(), Json::without);
        for (section, id, entry) in added {
            let entry = parse(&entry.to_string()).ok()?;
            let entry =
                look.clone().filter(|_| section == Section::Heroes).map_or(entry.clone(), |it| entry.with("look", it));
            let all = game.section(section).cloned().unwrap_or_else(Json::empty_object);
            game = game.with(section.id(), all.with(id, entry));
        }
        rough_game(&Document::from_root(game), packages, &[])
    }
}

impl FiringRange {
    pub fn new(of: &RangeGame) -> Option<Self> {
        let run = start(&of.game)?;
        Some(Self { of: of.clone(), arena: run.arena()?, run, screen: ArenaScreen::default() })
    }

    /// Goes on in another version of the game, with all that is in flight.
    pub fn change_game(&mut self, of: &RangeGame) {
        let loaded = Run::load(&of.game, &self.run.save()).ok().filter(|_| of.nearest == self.of.nearest);
        self.of = of.clone();
        self.go_on_with(loaded.map(|loaded| loaded.run).or_else(|| start(&of.game)));
    }

    fn go_on_with(&mut self, run: Option<Run>) {
        if let Some((arena, run)) = run.and_then(|run| Some((run.arena()?, run))) {
            (self.arena, self.run) = (arena, run);
        }
    }

    pub fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.screen.effects.remember(&self.arena);
            let is_due = self.of.dummies == Side::Heroes && self.arena.tick >= ENEMY_TICKS;
            match fire(&mut self.run).filter(|_| !is_due) {
                Some(arena) => self.arena = arena,
                None => self.go_on_with(start(&self.of.game)),
            }
        }
    }

    pub fn paint(&mut self, ui: &Ui, area: Rect) {
        self.screen.paint(ui, area, &self.arena, &mut Feedbacks::default(), &Setting::default());
    }
}

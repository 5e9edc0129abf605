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
/// The cells of the dummies. The shooter stands at 4, 3, and faces east.
const DUMMIES: [[u32; 2]; 8] = [[5, 3], [4, 1], [1, 3], [8, 3], [10, 3], [10, 1], [12, 5], [14, 3]];
/// An enemy that has reached the dummy shows little more, so its trial starts again after so many ticks.
const ENEMY_TICKS: u32 = 8 * TICKS_PER_SECOND;

pub struct FiringRange {
    run: Run,
    arena: ArenaView,
    screen: ArenaScreen,
    /// The side of the dummies.
    dummies: Side,
    /// The tick from which damage is counted, and what the dummies had lost by then.
    counted_from: (u32, i64),
}

fn setup() -> Setup {
    Setup::new(1).with_hero(OWN).with_room(OWN)
}

impl FiringRange {
    /// The game with a range for the entry at `path`. The game must have no errors.
    pub fn game(document: &Document, packages: &Packages, path: &Path) -> Option<Game> {
        let (root, section, id) = (document.root(), path.section()?, path.field_at(1)?);
        let heroes = root.section(Section::Heroes).unwrap_or(&Json::Null);
        let look = heroes.fields().next().and_then(|(_, hero)| whole_entry(heroes, hero).get("look").cloned());
        let dummy = json!({ "name": "Dummy", "health": DUMMY_HEALTH, "build": { "speed": 0, "solid": true }, "wits": { "gait": "still" },
            "look": { "icon": "target", "color": "#b9b2a4" } });
        let (weapons, enemies) = match section {
            Section::Enemies => (json!([]), vec![json!({ "enemy": id, "x": 13, "y": 3, "facing": "west" })]),
            _ => {
                let weapon = if section == Section::Weapons { id } else { OWN };
                (json!([weapon]), DUMMIES.map(|[x, y]| json!({ "enemy": OWN, "x": x, "y": y })).into())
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
            (Section::Tiles, OWN, json!({})),
            (Section::Tiles, &wall, json!({ "passage": "wall" })),
            (
                Section::Rooms,
                OWN,
                json!({ "name": "Firing range", "challenge": false, "start_x": 4, "start_y": 3,
                "legend": [OWN, wall], "grid": grid, "enemies": enemies }),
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

    /// Starts a trial in a game that [`FiringRange::game`] has made.
    pub fn new(game: &Game, section: Section) -> Option<Self> {
        let run = Run::new(game, &setup()).ok()?;
        let dummies = if section == Section::Enemies { Side::Heroes } else { Side::Enemies };
        Some(Self { arena: run.arena()?, run, screen: ArenaScreen::default(), dummies, counted_from: (0, 0) })
    }

    /// Goes on in another version of the game, with all that is in flight.
    pub fn change_game(&mut self, game: &Game) {
        let loaded = Run::load(game, &self.run.save()).ok().map(|loaded| loaded.run);
        self.restart_with(loaded.or_else(|| Run::new(game, &setup()).ok()));
    }

    fn restart_with(&mut self, run: Option<Run>) {
        if let Some((arena, run)) = run.and_then(|run| Some((run.arena()?, run))) {
            (self.arena, self.run) = (arena, run);
            self.counted_from = (self.arena.tick, self.lost());
        }
    }

    fn lost(&self) -> i64 {
        let dummies =
            self.arena.bodies.iter().filter(|body| body.side == self.dummies && body.max_health == DUMMY_HEALTH);
        dummies.map(|body| body.max_health - body.health).sum()
    }

    /// The health that the dummies have lost in each second, since the game last changed.
    pub fn damage_per_second(&self) -> f64 {
        let (tick, lost) = self.counted_from;
        (self.lost() - lost) as f64 * f64::from(TICKS_PER_SECOND) / f64::from((self.arena.tick - tick).max(1))
    }

    pub fn play(&mut self, ticks: u32) {
        let mut controls = Controls::default();
        (controls.aim, controls.fire) = ([1, 0], true);
        for _ in 0..ticks {
            self.screen.effects.remember(&self.arena);
            let is_due = self.dummies == Side::Heroes && self.arena.tick >= ENEMY_TICKS;
            match self.run.apply(Input::Tick(controls)).ok().and_then(|()| self.run.arena()).filter(|_| !is_due) {
                Some(arena) => self.arena = arena,
                None => self.restart_with(Run::new(self.run.game(), &setup()).ok()),
            }
        }
    }

    pub fn paint(&mut self, ui: &Ui, area: Rect) {
        self.screen.paint(ui, area, &self.arena, &mut Feedbacks::default(), &Setting::default());
    }
}

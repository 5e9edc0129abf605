//! How long a large cave takes to make, a crowded tick to play, and a bot's run in such a cave.
//!
//! `cargo bench -p roguewright-lab --bench arena`

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use roguewright_engine::{Controls, Document, Game, Input, Outcome, Packages, Run, Setup};
use roguewright_lab::{ThinkingBot, play};
use serde_json::{Value, json};

const ROUNDS: u64 = 5;
/// As near to ten times 2,000 as the limit of 40,000 things in play allows.
const TEN_TIMES: u32 = 19_990;
const WARM_UP_TICKS: u32 = 120;
const TICKS: u32 = 300;

/// Where a volley's shots start.
#[derive(Clone, Copy)]
enum Volley {
    /// All over the cave: each enemy shoots one, which seeks and hits the other enemies.
    Scattered,
    /// All at the hero. Each enemy that arrives is hit by each of them, so the hits grow as the square of the crowd.
    Heaped,
}

/// A square cave in which these enemies chase the hero, and one volley is fired.
/// The shots seek. They are slow and pierce, so both counts stay up while each is still tested against walls and bodies.
fn game(side: u32, enemies: u32, shots: u32, volley: Volley) -> Result<Game> {
    let shoot = |amount: u32| json!({ "kind": "shoot", "projectile": "shot", "amount": amount, "spread": 1 });
    let (of_hero, moves, victims) = match volley {
        Volley::Heaped => (json!([shoot(shots)]), json!([]), "enemy"),
        Volley::Scattered => (json!([]), json!([{ "wait": 1000, "program": [shoot(1)] }]), "ally"),
    };
    let mut cave = vec![
        json!({ "kind": "fill_at_random", "percent": 42 }),
        json!({ "kind": "smooth", "times": 5 }),
        json!({ "kind": "remove_regions", "size": 20 }),
        json!({ "kind": "remove_regions", "of": "wall", "size": 20 }),
        json!({ "kind": "join_regions" }),
    ];
    cave.extend((enemies > 0).then(|| json!({ "kind": "scatter_enemy", "count": enemies, "enemy": "chaser" })));
    let game = json!({
        "format": "roguewright", "version": 1, "title": "Crowd",
        "arena": { "movement": "free" }, "limits": { "entities": 40_000 },
        "resources": { "health": { "role": "health" } },
        "heroes": { "hero": { "health": 1_000_000_000, "weapons": ["gun"] } },
        "enemies": { "chaser": { "health": 1_000_000, "build": { "contact": 1 }, "moves": moves } },
        "weapons": { "gun": { "program": of_hero,
            "cooldown_seconds": 1000 } },
        "projectiles": { "shot": { "speed": 0.1, "pierce": 1000, "homing": 180, "bounces": 1000, "victims": victims,
            "program": [{ "kind": "damage", "amount": 1 }] } },
        "rooms": { "cave": { "challenge": false, "cave_width": side, "cave_height": side, "cave": cave } },
    });
    Ok(Game::compile(&Document::parse(&game.to_string())?, &Packages::standard())?)
}

fn milliseconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64() * 1000.0)
}

/// A crowded cave that is being played, and the time that has gone into it.
struct Crowd {
    run: Run,
    count: u32,
    ticks: u32,
    milliseconds: f64,
    hits_in_warm_up: i64,
}

impl Crowd {
    fn warmed_up(side: u32, count: u32, volley: Volley) -> Result<Self> {
        let run = Run::new(&game(side, count, count, volley)?, &Setup::new(1).with_room("cave"))?;
        let mut crowd = Self { run, count, ticks: 0, milliseconds: 0.0, hits_in_warm_up: 0 };
        crowd.play(WARM_UP_TICKS)?;
        Ok(Self { ticks: 0, milliseconds: 0.0, hits_in_warm_up: crowd.hits()?, ..crowd })
    }

    /// The hero runs about, so that the way to them keeps changing.
    fn play(&mut self, ticks: u32) -> Result<()> {
        self.milliseconds += milliseconds(|| {
            (self.ticks..self.ticks + ticks).try_for_each(|tick| {
                let way = [[1, 0], [0, 1], [-1, 0], [0, -1]][tick as usize / 60 % 4];
                let mut controls = Controls::default().walking(way);
                controls.fire = true;
                Ok(self.run.apply(Input::Tick(controls))?)
            })
        })?;
        self.ticks += ticks;
        Ok(())
    }

    /// How often an enemy has been hit since the warm-up. It fails if any enemy or projectile is gone.
    fn hits(&self) -> Result<i64> {
        let arena = self.run.arena().context("the room has ended")?;
        let counts = [arena.bodies.len() - 1, arena.shots.len()];
        ensure!(counts == [self.count as usize; 2], "{counts:?} enemies and shots were left");
        Ok(arena.bodies[1..].iter().map(|body| body.max_health - body.health).sum::<i64>() - self.hits_in_warm_up)
    }
}

struct MeanTick {
    milliseconds: f64,
    hits: f64,
}

/// A tick of the usual crowd, and of ten times as many in a cave ten times as large and in the same cave.
///
/// A shared machine changes its speed from one second to the next. So the usual crowd is played ten times over, and all
/// three take turns of about the same length, which are long enough for each to have the processor's cache to itself.
fn ticks(volley: Volley) -> Result<[MeanTick; 3]> {
    const COPIES: u32 = 10;
    const TURNS: u32 = 100;
    let mut usual = (0..COPIES).map(|_| Crowd::warmed_up(256, 2000, volley)).collect::<Result<Vec<_>>>()?;
    let mut large = [Crowd::warmed_up(810, TEN_TIMES, volley)?, Crowd::warmed_up(256, TEN_TIMES, volley)?];
    for turn in 0..TURNS {
        usual[(turn % COPIES) as usize].play(TICKS * COPIES / TURNS)?;
        large.iter_mut().try_for_each(|crowd| crowd.play(TICKS / TURNS))?;
    }
    let mean = |crowds: &[Crowd]| -> Result<_> {
        let ticks = f64::from(crowds.iter().map(|crowd| crowd.ticks).sum::<u32>());
        let hits = crowds.iter().map(Crowd::hits).sum::<Result<i64>>()?;
        let milliseconds: f64 = crowds.iter().map(|crowd| crowd.milliseconds).sum();
        Ok(MeanTick { milliseconds: milliseconds / ticks, hits: hits as f64 / ticks })
    };
    Ok([mean(&usual)?, mean(&large[..1])?, mean(&large[1..])?])
}

/// The seconds and the ticks of the slowest run through a dungeon of large caves, each of which has to be cleared.
fn slowest_bot_run() -> Result<(f64, u32)> {
    let mut game: Value = include_str!("../../../samples/templates/survival.rogue.json").parse()?;
    let first = |section: &str| game[section].as_object().and_then(|it| it.keys().next().cloned()).context("no entry");
    let (enemy, hero) = (first("enemies")?, first("heroes")?);
    let cave = json!([
        { "kind": "fill_at_random", "percent": 42 }, { "kind": "smooth", "times": 5 }, { "kind": "join_regions" },
        { "kind": "scatter_enemy", "count": 30, "enemy": enemy },
    ]);
    let room = |is_final: bool| json!({ "cave_width": 256, "cave_height": 256, "cave": cave, "final": is_final });
    game["heroes"][hero]["health"] = 1000.into();
    game["rooms"] = json!({ "cave": room(false), "last": room(true) });
    let chambers = [("cave", 0), ("cave", 1), ("last", 2)].map(|(room, x)| json!({ "room": room, "x": x, "y": 0 }));
    let doors = [0, 1].map(|x| json!({ "x": x, "y": 0, "side": "east" }));
    game["map_rules"] = json!({ "row": { "generator": "drawn_dungeon", "chambers": chambers, "doors": doors } });
    game["acts"] = json!({ "only": { "maps": ["row"] } });
    let game = Game::compile(&Document::parse(&game.to_string())?, &Packages::standard())?;
    let mut slowest = (0.0, 0);
    for seed in 0..ROUNDS {
        let mut run = Run::new(&game, &Setup::new(seed))?;
        let time = milliseconds(|| {
            play(&mut run, &mut ThinkingBot::greedy(seed), &mut Vec::new(), |_, _| {});
            Ok(())
        })?;
        ensure!(run.outcome() == Some(Outcome::Victory), "seed {seed} ended as {:?}", run.outcome());
        if time / 1000.0 > slowest.0 {
            slowest = (time / 1000.0, run.tally().ticks);
        }
    }
    Ok(slowest)
}

fn main() -> Result<()> {
    let empty = game(256, 0, 1, Volley::Heaped)?;
    let make = |seed| milliseconds(|| Ok(Run::new(&empty, &Setup::new(seed).with_room("cave")).map(drop)?));
    let median = |mut figures: Vec<f64>| {
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    };
    println!("Medians of {ROUNDS}");
    println!("A run's start in a cave of 256 × 256: {:.1} ms", median((0..ROUNDS).map(make).collect::<Result<_>>()?));
    for (volley, name) in [(Volley::Scattered, "all over the cave"), (Volley::Heaped, "all from the hero")] {
        let rounds = (0..ROUNDS).map(|_| ticks(volley)).collect::<Result<Vec<_>>>()?;
        let of = |figure: &dyn Fn(&[MeanTick; 3]) -> f64| median(rounds.iter().map(figure).collect());
        let [time, hits] = [of(&|round| round[0].milliseconds), rounds[0][0].hits];
        println!("A tick with 2,000 enemies and 2,000 seeking projectiles, {name}: {time:.2} ms for {hits:.1} hits");
        for (index, cave) in [(1, "a cave ten times as large"), (2, "the same cave")] {
            let [time, ratio] = [
                of(&|round| round[index].milliseconds),
                of(&|round| round[index].milliseconds / round[0].milliseconds),
            ];
            let hits = rounds[0][index].hits;
            println!(
                "  With ten times as many in {cave}: {time:.2} ms, or {ratio:.1} times as long, for {hits:.1} hits"
            );
        }
    }
    let (seconds, ticks) = slowest_bot_run()?;
    println!(
        "The slowest of {ROUNDS} runs of a bot through three rooms of 256 × 256: {seconds:.2} s for {ticks} ticks"
    );
    Ok(())
}

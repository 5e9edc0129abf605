//! Soaks the engine. It exits with 1 if an invariant has failed, and names each seed that shows it.

use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use clap::Parser;
use rayon::prelude::*;
use roguewright_engine::internal::document::Section;
use roguewright_engine::{Game, Run, Setup};
use roguewright_lab::{Bot, RandomBot, ThinkingBot};
use roguewright_stress::seeds;
use roguewright_stress::soak::{self, Depth, PACKAGES};

#[derive(Parser)]
enum Soak {
    /// Play so many whole runs, with each hero in turn
    Runs { game: PathBuf, count: u64 },
    /// Play runs until so many ticks of real time have passed
    Ticks { game: PathBuf, count: u64 },
    /// Check, export and play so many mutants of the samples and templates
    Games {
        count: u64,
        /// The first seed
        #[arg(long, default_value_t = 0)]
        from: u64,
    },
    /// Print the mutant that has this seed
    Mutant { seed: u64 },
    /// Write the inputs that the fuzzers start from
    Seeds { corpus: PathBuf },
}

const DEPTH: Depth = Depth { inputs: u64::MAX, inspected_every: 2000 };

/// Does the work for each seed until it is `done`. Returns how many have failed.
fn for_seeds(from: u64, is_done: impl Fn(u64) -> bool + Sync, work: impl Fn(u64) + Sync) -> usize {
    let fails = |seed: &u64| catch_unwind(AssertUnwindSafe(|| work(*seed))).is_err();
    let failed = (from..).take_while(|seed| !is_done(*seed)).par_bridge().filter(fails);
    failed.inspect(|seed| eprintln!("Seed {seed} has failed.")).count()
}

fn play(game: &Path, is_done: impl Fn([u64; 2]) -> bool + Sync) -> Result<usize, Box<dyn Error>> {
    let game = Game::compile(&roguewright_files::open(game)?.document, &PACKAGES)?;
    let heroes: Vec<_> = game.entries(Section::Heroes.id()).map(|(id, _)| id).collect();
    Run::new(&game, &Setup::default())?;
    let [runs, inputs, ticks, floors] = [0; 4].map(AtomicU64::new);
    let failed = for_seeds(
        0,
        |seed| is_done([seed, ticks.load(Relaxed)]),
        |seed| {
            let setup = Setup::new(seed).with_hero(heroes[seed as usize % heroes.len()]);
            let Ok(mut run) = Run::new(&game, &setup) else { return };
            // The random bot does odd things, and the greedy one gets far.
            let mut bot: Box<dyn Bot> =
                if seed % 4 == 0 { Box::new(ThinkingBot::greedy(seed)) } else { Box::new(RandomBot::new(seed)) };
            inputs.fetch_add(soak::play(&mut run, &mut *bot, DEPTH, seed), Relaxed);
            for (total, more) in [(&runs, 1), (&ticks, run.tally().ticks), (&floors, run.tally().floors)] {
                total.fetch_add(more.into(), Relaxed);
            }
        },
    );
    println!("{runs:?} runs, {floors:?} floors, {inputs:?} inputs, of which {ticks:?} ticks");
    Ok(failed)
}

fn write_seeds(corpus: &Path) -> std::io::Result<()> {
    for (reader, inputs) in [
        ("document", seeds::documents()),
        ("formula", seeds::formulas()),
        ("save", seeds::saves()),
        ("recording", seeds::recordings()),
        ("table", seeds::tables()),
        ("pack", seeds::packs()),
        ("merge", seeds::merges()),
        ("translation", seeds::translations()),
        ("xml", seeds::xml()),
        ("protocol", seeds::conversations()),
    ] {
        std::fs::create_dir_all(corpus.join(reader))?;
        (1..)
            .zip(inputs)
            .try_for_each(|(number, it)| std::fs::write(corpus.join(format!("{reader}/seed-{number}")), it))?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let failed = match Soak::parse() {
        Soak::Runs { game, count } => play(&game, |[runs, _]| runs >= count)?,
        Soak::Ticks { game, count } => play(&game, |[runs, ticks]| ticks >= count || runs >= count)?,
        Soak::Games { count, from } => {
            let games = seeds::all_games();
            let playable = AtomicU64::new(0);
            let failed = for_seeds(
                from,
                |seed| seed - from >= count,
                |seed| {
                    playable.fetch_add(soak::mutated_game(seed, &games).into(), Relaxed);
                },
            );
            println!("{count} games, of which {playable:?} could be played");
            failed
        }
        Soak::Mutant { seed } => {
            println!("{}", soak::mutant(seed, &seeds::all_games()));
            0
        }
        Soak::Seeds { corpus } => return Ok(write_seeds(&corpus)?),
    };
    if failed == 0 { Ok(()) } else { Err(format!("{failed} have failed").into()) }
}

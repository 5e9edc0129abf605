//! The `merge` command.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use roguewright_files as files;
use roguewright_lab::{ONE_RATING, Shard, ShardResults};

use super::output::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files that `simulate --shard` or `balance --shard` wrote, in any order
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// Write them as one shard, and print nothing
    #[arg(long, value_name = "FILE", conflicts_with_all = ["json", "html", "csv", "margin", "expect"])]
    shard: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub fn run(Arguments { shards, shard: out, output }: &Arguments) -> Result<()> {
    let mut whole: Option<Shard> = None;
    for file in shards {
        let refusal = |cause| anyhow!("Cannot merge {}. {cause}", file.display());
        let text = files::read_text(file).map_err(|cause| files::FileError::Read { path: file.clone(), cause })?;
        let shard = Shard::load(&text).map_err(refusal)?;
        match &mut whole {
            Some(whole) => whole.merge(shard).map_err(refusal)?,
            None => whole = Some(shard),
        }
    }
    let whole = whole.context("There is nothing to merge.")?;
    for [first, last] in whole.gaps() {
        eprintln!("warning: seeds {first} to {last} are in none of the shards.");
    }
    if whole.has_one_rating() {
        eprintln!("warning: {ONE_RATING}");
    }
    match (super::shard_file(out.as_deref(), output.overwrite)?, &whole.results) {
        (Some(file), _) => Ok(file.write(whole.save())?),
        (None, ShardResults::Study(results)) => {
            let report = output.report(results);
            output.give(&report, &[])?;
            output.check(&report)
        }
        (None, ShardResults::Simulation(summary)) => {
            let wants_files = output.html.is_some() || output.csv.is_some() || output.expect;
            ensure!(
                !wants_files,
                "These shards are of `simulate`. Only those of `balance` have charts, tables and targets."
            );
            if let Some((seed, cause)) = &summary.first_stall.0 {
                super::warn_of_stall(*seed, cause);
            }
            super::simulate::print(summary, None, output.json)
        }
    }
}

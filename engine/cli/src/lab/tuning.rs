//! The `sweep` and `tune` commands.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use pollster::FutureExt;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Path;
use roguewright_engine::{Number, Packages};
use roguewright_files as files;
use roguewright_lab::{Measure, Reading, TunableNumber, Tuner};
use serde_json::{Value, json};

use super::output::columns;
use super::{FIGURES, PAGE, Runs};
use crate::overwrite::Overwrite;
use crate::terminal::print;

const BAR_WIDTH: f64 = 30.0;

#[derive(clap::Args)]
struct Subject {
    #[command(flatten)]
    runs: Runs,
    /// The number's place in the file, such as enemies/rat/health. Name only an entry to see its numbers
    number: String,
    /// One end of the range [default: half its value]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    from: Option<Number>,
    /// The other end [default: double its value]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    to: Option<Number>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Sweep {
    #[command(flatten)]
    subject: Subject,
    /// How many values to try
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u32).range(2..=1000))]
    steps: u32,
    /// Write the chart as a web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the figures for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(clap::Args)]
pub struct Tune {
    #[command(flatten)]
    subject: Subject,
    /// The win rate to aim at, in percent, or the score
    #[arg(long, value_name = "X", value_parser = target)]
    target: f64,
    /// Write the value into the game, if fresh seeds and ratings confirm it
    #[arg(long)]
    apply: bool,
}

fn target(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%').parse().ok().filter(|target: &f64| target.is_finite()).ok_or("it should be a number")
}

impl Subject {
    fn tuner(&self, packages: &Packages) -> Result<(Tuner, [Number; 2])> {
        let (version, plan) = self.runs.plan(packages)?;
        let root = Site::root(version.game().document(), packages);
        let path = Path::parse(&format!("/{}", self.number.trim_matches('/')));
        let tunable = root.at(&path).as_ref().and_then(TunableNumber::at).ok_or_else(|| no_number(&root, &path))?;
        let [from, to] = tunable.usual_range();
        let range = [self.from.unwrap_or(from), self.to.unwrap_or(to)];
        let is_between = |end: &&Number| tunable.is_whole && end.as_whole().is_none();
        if let Some(end) = range.iter().find(is_between) {
            return Err(anyhow!("{} is tried at whole numbers, and {end} is not one.", tunable.name()));
        }
        Ok((Tuner { version: version.clone(), plan, tunable }, range))
    }

    fn print(&self, tuner: &Tuner, readings: &[Reading], more: (Value, String)) -> Result<()> {
        let measure = tuner.measure();
        if self.json {
            let reading = |reading: &Reading| {
                let estimates = reading.summaries.iter().map(|it| json!(it.estimate(measure).scaled(measure.scale())));
                let parties: Value = tuner.party_names().into_iter().zip(estimates).collect();
                json!({ "value": roguewright_lab::float(reading.value), "parties": parties })
            };
            let number = tuner.tunable.path.to_string();
            let readings = readings.iter().map(reading).collect::<Value>();
            let all = json!({ "number": number, "measure": measure, "readings": readings, "tuning": more.0 });
            return print(&format!("{all:#}\n"));
        }
        let best = readings.iter().map(|reading| reading.estimate(measure).value).fold(f64::MIN_POSITIVE, f64::max);
        let full = if measure == Measure::WinRate { 1.0 } else { best };
        let row = |reading: &Reading| {
            let bar = "█".repeat((reading.estimate(measure).value / full * BAR_WIDTH).round() as usize);
            let figures = reading.summaries.iter().map(|summary| measure.figure(summary.estimate(measure)));
            [reading.value.to_string()]
                .into_iter()
                .chain(figures)
                .chain([format!("{bar:0$}", BAR_WIDTH as usize)])
                .collect()
        };
        let header = ["Value".to_owned()].into_iter().chain(tuner.party_names()).collect();
        let rows: Vec<_> = [header].into_iter().chain(readings.iter().map(row)).collect();
        print(&format!("{}\n\n{}{}", tuner.chart(&[]).title, columns(&rows), more.1))
    }
}

/// The error for a path that leads to no number, which lists what could have been meant.
fn no_number(root: &Site<'_>, path: &Path) -> anyhow::Error {
    let depths = (0..=path.keys().len().min(2)).rev();
    let nearest = depths.filter_map(|depth| root.at(&path.first(depth))).find(|site| site.value.is_some());
    let nearest = nearest.unwrap_or_else(|| root.clone());
    let place = |path: &Path| path.to_string()[1..].to_owned();
    let is_section = nearest.path.keys().len() == 1 && nearest.path.section().is_some();
    let rows: Vec<_> = match nearest.path.keys().len() {
        depth if depth == 0 || is_section => {
            nearest.json().fields().map(|(id, _)| format!("  {}\n", place(&nearest.path.join(&**id)))).collect()
        }
        _ => TunableNumber::all_in(&nearest)
            .iter()
            .map(|it| format!("  {} = {}   ({})\n", place(&it.path), it.value, it.label))
            .collect(),
    };
    let hint = if rows.is_empty() { String::new() } else { format!(" There are:\n{}", rows.concat().trim_end()) };
    anyhow!("There is no plain number at {}.{hint}", path.to_string().trim_start_matches('/'))
}

pub fn sweep(Sweep { subject, steps, html, csv, overwrite }: &Sweep, packages: &Packages) -> Result<()> {
    let html = overwrite.optional(html.as_deref(), PAGE)?;
    let csv = overwrite.optional(csv.as_deref(), FIGURES)?;
    let (tuner, range) = subject.tuner(packages)?;
    let mut readings = Vec::new();
    subject.runs.work(|workers| {
        tuner.sweep(&tuner.tunable.spread(range, *steps), workers, |reading| readings.push(reading)).block_on()
    })?;
    subject.print(&tuner, &readings, Default::default())?;
    if let Some(file) = html {
        file.write(tuner.to_html(&readings))?;
    }
    if let Some(file) = csv {
        file.write(files::table::csv(tuner.chart(&readings).lines_of_text().into_iter())?)?;
    }
    Ok(())
}

pub fn tune(Tune { subject, target, apply }: &Tune, packages: &Packages) -> Result<()> {
    let (tuner, range) = subject.tuner(packages)?;
    let mut readings = Vec::new();
    let measure = tuner.measure();
    let file = &subject.runs.game;
    ensure!(
        measure == Measure::Score || (0.0..=100.0).contains(target),
        "A win rate is from 0 to 100, and {target} is not."
    );
    let tuning = subject
        .runs
        .work(|workers| tuner.tune(target / measure.scale(), range, workers, |it| readings.push(it)).block_on())?;
    readings.sort_by_key(|reading| reading.value);
    let value = roguewright_lab::float(tuning.value);
    let fresh = tuning.fresh.scaled(measure.scale());
    let json = json!({ "value": value, "fresh": fresh, "is_confirmed": tuning.is_confirmed });
    subject.print(&tuner, &readings, (json, format!("\n{}: {}\n", tuner.tunable.owner, tuner.verdict(&tuning))))?;
    if *apply {
        ensure!(tuning.is_confirmed, "The value was not confirmed, so {} has been left as it is.", file.display());
        let files::Opened { mut document, text, .. } = files::open(file)?;
        ensure!(document == *tuner.version.game().document(), files::FileError::Changed { path: file.clone() });
        document.apply(tuner.tunable.patches(&Site::root(&document, packages), tuning.value));
        files::save_over(file, &document, &text)?;
        eprintln!("Saved {}.", file.display());
    }
    Ok(())
}

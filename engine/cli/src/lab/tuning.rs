//! The `sweep` and `tune` commands.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use pollster::FutureExt;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Path;
use roguewright_engine::{Number, Packages};
use roguewright_files as files;
use roguewright_lab::{
    Judgement, Measure, RangedNumber, Reading, Target, TunableNumber, Tuner, Tuning, changed, float,
};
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
    /// The number's place in the file, such as enemies/rat/health. Name only an entry to see its numbers
    number: String,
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
    /// Each number's place in the file, with its range if that is not the usual one: enemies/rat/health=20..60
    #[arg(required = true, value_name = "NUMBER")]
    numbers: Vec<String>,
    /// The win rate in percent, or the score, that each hero is to have [default: the game's own targets]
    #[arg(long, value_name = "X", value_parser = target)]
    target: Option<Number>,
    /// Write the values into the game, if fresh seeds and ratings confirm them
    #[arg(long)]
    apply: bool,
}

fn target(text: &str) -> Result<Number, &'static str> {
    text.trim_end_matches('%').parse().map_err(|_| "it should be a number")
}

impl Subject {
    fn tuner(&self, numbers: &[String], packages: &Packages) -> Result<Tuner> {
        ensure!(numbers.len() <= Tuner::MOST_NUMBERS, "At most {} numbers can be tuned at once.", Tuner::MOST_NUMBERS);
        ensure!(
            numbers.len() == 1 || self.from.or(self.to).is_none(),
            "`--from` and `--to` are for one number. Give each its own range, as in enemies/rat/health=20..60."
        );
        let (version, plan) = self.runs.plan(packages)?;
        let root = Site::root(version.game().document(), packages);
        let mut ranged = Vec::<RangedNumber>::new();
        for text in numbers {
            let next = self.number(text, &root)?;
            ensure!(
                ranged.iter().all(|it| it.number.path != next.number.path),
                "{} is named twice.",
                next.number.name()
            );
            ranged.push(next);
        }
        Ok(Tuner { version: version.clone(), plan, numbers: ranged })
    }

    fn number(&self, text: &str, root: &Site<'_>) -> Result<RangedNumber> {
        let (place, range) = text.split_once('=').map_or((text, None), |(place, range)| (place, Some(range)));
        let path = Path::parse(&format!("/{}", place.trim_matches('/')));
        let number = root.at(&path).as_ref().and_then(TunableNumber::at).ok_or_else(|| no_number(root, &path))?;
        let ends = |range: &str| {
            let ends = range.split_once("..").and_then(|(from, to)| Some([from.parse().ok()?, to.parse().ok()?]));
            ends.ok_or_else(|| anyhow!("The range of {place} should be like 20..60, and is “{range}”."))
        };
        let [from, to] = range.map_or(Ok(number.usual_range()), ends)?;
        let range = [self.from.unwrap_or(from), self.to.unwrap_or(to)];
        if let Some(end) = range.iter().find(|end| number.is_whole && end.as_whole().is_none()) {
            return Err(anyhow!("{} is tried at whole numbers, and {end} is not one.", number.name()));
        }
        Ok(RangedNumber { number, range })
    }

    fn print(&self, tuner: &Tuner, readings: &[Reading], more: (Value, String)) -> Result<()> {
        let measure = tuner.plan.measure;
        if self.json {
            let reading = |reading: &Reading| {
                let estimates = reading.summaries.iter().map(|it| json!(it.estimate(measure).scaled(measure.scale())));
                let parties: Value = tuner.party_names().into_iter().zip(estimates).collect();
                json!({ "value": values(reading)[0], "values": values(reading), "parties": parties })
            };
            let numbers: Vec<_> = tuner.numbers.iter().map(|it| it.number.path.to_string()).collect();
            let readings = readings.iter().map(reading).collect::<Value>();
            let all = json!({ "number": numbers[0], "numbers": numbers, "measure": measure, "readings": readings, "tuning": more.0 });
            return print(&format!("{all:#}\n"));
        }
        let mean = |reading: &Reading| {
            reading.summaries.iter().map(|it| it.estimate(measure).value).sum::<f64>() / reading.summaries.len() as f64
        };
        let full =
            if measure == Measure::WinRate { 1.0 } else { readings.iter().map(mean).fold(f64::MIN_POSITIVE, f64::max) };
        let row = |reading: &Reading| {
            let bar = "█".repeat((mean(reading) / full * BAR_WIDTH).round() as usize);
            let figures = reading.summaries.iter().map(|summary| measure.figure(summary.estimate(measure)));
            let values = reading.values.iter().map(Number::to_string).collect::<Vec<_>>().join(", ");
            [values].into_iter().chain(figures).chain([format!("{bar:0$}", BAR_WIDTH as usize)]).collect()
        };
        let first = if tuner.numbers.len() == 1 { "Value" } else { "Values" };
        let header = [first.to_owned()].into_iter().chain(tuner.party_names()).collect();
        let rows: Vec<_> = [header].into_iter().chain(readings.iter().map(row)).collect();
        print(&format!("{}\n\n{}{}", tuner.chart(&[]).title, columns(&rows), more.1))
    }
}

fn values(reading: &Reading) -> Vec<f64> {
    reading.values.iter().copied().map(float).collect()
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

pub fn sweep(Sweep { subject, number, steps, html, csv, overwrite }: &Sweep, packages: &Packages) -> Result<()> {
    let html = overwrite.optional(html.as_deref(), PAGE)?;
    let csv = overwrite.optional(csv.as_deref(), FIGURES)?;
    let tuner = subject.tuner(std::slice::from_ref(number), packages)?;
    let RangedNumber { number, range } = &tuner.numbers[0];
    let (values, mut readings) = (number.spread(*range, *steps), Vec::new());
    subject.runs.work(|workers| tuner.sweep(&values, workers, |reading| readings.push(reading)).block_on())?;
    subject.print(&tuner, &readings, Default::default())?;
    if let Some(file) = html {
        file.write(tuner.to_html(&readings))?;
    }
    if let Some(file) = csv {
        file.write(files::table::csv(tuner.chart(&readings).lines_of_text().into_iter())?)?;
    }
    Ok(())
}

pub fn tune(Tune { subject, numbers, target, apply }: &Tune, packages: &Packages) -> Result<()> {
    let tuner = subject.tuner(numbers, packages)?;
    let (measure, file) = (tuner.plan.measure, &subject.runs.game);
    if let Some(target) = target.filter(|_| measure == Measure::WinRate) {
        ensure!((0.0..=100.0).contains(&float(target)), "A win rate is from 0 to 100, and {target} is not.");
    }
    let targets = target.map_or_else(|| Target::all_of(tuner.version.game()), |it| vec![tuner.exactly(it)]);
    ensure!(!targets.is_empty(), "The game has no targets to aim at. Add some under Targets, or give `--target`.");
    let mut readings = Vec::new();
    let tuning = subject.runs.work(|workers| tuner.tune(&targets, workers, |it| readings.push(it)).block_on())?;
    if tuner.numbers.len() == 1 {
        readings.sort_by(|one, other| one.values.cmp(&other.values));
    }
    subject.print(&tuner, &readings, (tuning_json(&tuning), tuning_text(&tuner, &tuning)))?;
    if *apply {
        ensure!(tuning.is_confirmed, "The value was not confirmed, so {} has been left as it is.", file.display());
        let files::Opened { document, text, .. } = files::open(file)?;
        ensure!(document == *tuner.version.game().document(), files::FileError::Changed { path: file.clone() });
        files::save_over(file, &changed(&document, packages, tuner.changes(&tuning.fresh.values)), &text)?;
        eprintln!("Saved {}.", file.display());
    }
    Ok(())
}

fn tuning_json(Tuning { fresh, is_confirmed, .. }: &Tuning) -> Value {
    let worst = fresh.targets.iter().min_by_key(|it| it.verdict).and_then(|it| it.readings.first());
    json!({
        "value": values(fresh)[0],
        "values": values(fresh),
        "fresh": worst.map(|reading| reading.estimate),
        "targets": fresh.targets.iter().map(Judgement::to_json).collect::<Value>(),
        "is_confirmed": is_confirmed,
    })
}

fn tuning_text(tuner: &Tuner, tuning: &Tuning) -> String {
    let moves: String = tuner.moves(tuning).into_iter().map(|(_, words)| words + "\n").collect();
    let table = tuning.table().map(|table| super::output::table(&table)).unwrap_or_default();
    format!("{table}\n{moves}{}\n", tuner.verdict(tuning))
}

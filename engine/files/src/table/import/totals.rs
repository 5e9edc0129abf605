//! Rows that are no entries: totals, averages, and headings between the entries.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::layout::Layout;
use crate::table::sheet::{ID, Line};

const LABELS: &str = "total totals subtotal sum sums average averages avg mean median count min max minimum maximum \
    result summe gesamt gesamtergebnis mittelwert durchschnitt somme moyenne suma promedio soma média totale somma \
    totaal summa razem итого всего сумма среднее разом 合計 合计 总计 平均 합계 σ ø";

/// With fewer numbers above it, a row may well be their sum by chance.
const FEWEST_SUMMED: usize = 3;
/// A sum that a spreadsheet shows may be rounded.
const ROUNDING: f64 = 0.01;

pub struct Totals<'a> {
    layout: &'a Layout<'a>,
    /// For each column, how many numbers it has, and their sum.
    sums: OnceCell<HashMap<usize, (usize, f64)>>,
}

fn number(text: &str) -> Option<f64> {
    let digits = text.trim_end_matches('%').replace(',', ".").replace([' ', '\u{a0}'], "");
    digits.parse().ok().filter(|number: &f64| number.is_finite())
}

/// For each word of a text, whether it is one such as "total".
fn labels(text: &str) -> Vec<bool> {
    let lower = text.to_lowercase();
    let words = lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| LABELS.split_whitespace().any(|label| label == word)).collect()
}

impl<'a> Totals<'a> {
    pub fn new(layout: &'a Layout<'a>) -> Self {
        Self { layout, sums: OnceCell::new() }
    }

    /// What a row is, if it is not meant as an entry. Ask only of one whose id the game does not have.
    pub fn kind_of(&self, line: &Line) -> Option<&'static str> {
        let layout = self.layout;
        let id = line.text(layout.id);
        let columns = layout.columns.iter().map(|it| it.at).chain([layout.id]).chain(layout.record);
        let filled = columns.map(|at| (at, line.text(at))).filter(|(_, text)| !text.is_empty());
        let (numbers, words): (Vec<_>, Vec<_>) = filled.partition(|(_, text)| number(text).is_some());
        // As the studio makes them. A label for people has a capital or a space.
        let is_like_an_id =
            id.starts_with(char::is_lowercase) && !id.contains(|it: char| it.is_uppercase() || it == ' ');
        let is_all_labels =
            |text: &str| labels(text).split_first().is_some_and(|(first, rest)| *first && !rest.contains(&false));
        let is_total = match words[..] {
            _ if line.headers().any(|cell| cell == (layout.id, ID)) => return Some("the header again"),
            [] if numbers.is_empty() => return Some("a remark"),
            // A number where the id belongs is a mistake, which is reported.
            [] => id.is_empty() || self.adds_up(&numbers),
            _ if words.iter().all(|(_, text)| is_all_labels(text)) => true,
            [(_, label)] if !is_like_an_id => labels(label).contains(&true) || self.adds_up(&numbers),
            _ => false,
        };
        let is_heading = numbers.is_empty() && words.len() == 1 && !id.is_empty() && !is_like_an_id;
        is_total.then_some("a row of totals").or(is_heading.then_some("a heading"))
    }

    /// Whether each of a row's numbers is the sum of the others in its column.
    fn adds_up(&self, numbers: &[(usize, &str)]) -> bool {
        let sums = self.sums.get_or_init(|| {
            let mut sums = HashMap::<_, (usize, f64)>::new();
            for line in &self.layout.sheet.lines {
                for (at, value) in line.cells.iter().filter_map(|(at, _)| Some((*at, number(line.text(*at))?))) {
                    let (count, sum) = sums.entry(at).or_default();
                    *count += 1;
                    *sum += value;
                }
            }
            sums
        });
        let mut own = numbers.iter().filter_map(|(at, text)| Some((number(text)?, *sums.get(at)?)));
        own.clone().any(|(value, (count, _))| value != 0.0 && count > FEWEST_SUMMED)
            && own.all(|(value, (_, sum))| (sum - 2.0 * value).abs() < ROUNDING)
    }
}

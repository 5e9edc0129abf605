//! Charts as SVG.

use super::html::escaped;
use super::{Cell, Chart, Line};
use crate::statistics::Estimate;

const SIZE: [f64; 2] = [560.0, 260.0];
/// Room for the labels to the left and below, and for their overhang.
const INSET: [f64; 2] = [48.0, 24.0];
const OVERHANG: f64 = 14.0;

/// Round numbers that divide a span into a handful of parts.
fn ticks([least, most]: [f64; 2]) -> impl Iterator<Item = f64> {
    let rough = (most - least) / 5.0;
    let magnitude = 10_f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 2.5, 5.0].into_iter().find(|step| step * magnitude >= rough).unwrap_or(10.0) * magnitude;
    let first = (least / step).ceil();
    (0..12)
        .map(move |count| ((first + f64::from(count)) * step * 1e6).round() / 1e6 + 0.0)
        .filter(move |tick| *tick <= most)
}

fn span(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let [least, most] = values.map(|it| [it; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
    [least, if most > least { most } else { least + 1.0 }]
}

pub fn chart(chart: &Chart) -> String {
    let points = || chart.lines.iter().flat_map(|line| &line.points);
    let across = span(points().map(|(at, _)| *at));
    let up = span(points().flat_map(|(_, it)| [it.low, it.high]).chain([0.0, chart.top]));
    let share = |value: f64, [least, most]: [f64; 2]| (value - least) / (most - least);
    let x = |value| INSET[0] + share(value, across) * (SIZE[0] - INSET[0] - OVERHANG);
    let y = |value| OVERHANG + (1.0 - share(value, up)) * (SIZE[1] - INSET[1] - OVERHANG);
    let unit = if chart.is_share { "%" } else { "" };
    let rule = |tick| {
        let left = INSET[0];
        let right = SIZE[0] - OVERHANG;
        let y = y(tick);
        format!(r#"<path class="rule" d="M{left} {y:.1}H{right}"/><text x="0" y="{:.1}">{tick}{unit}</text>"#, y + 4.0)
    };
    let label = |tick| format!(r#"<text x="{:.1}" y="{}" text-anchor="middle">{tick}</text>"#, x(tick), SIZE[1] - 4.0);
    let line = |Line { color, points, .. }: &Line| {
        let along = |height: fn(&Estimate) -> f64| {
            points.iter().map(move |(at, it)| format!("{:.1},{:.1} ", x(*at), y(height(it))))
        };
        let band: String = along(|it| it.high).chain(along(|it| it.low).rev()).collect();
        let middle: String = along(|it| it.value).collect();
        format!(
            "<polygon points=\"{band}\" fill=\"{color}\" opacity=\".15\"/>\
             <polyline points=\"{middle}\" fill=\"none\" stroke=\"{color}\" stroke-width=\"2\"/>"
        )
    };
    let key = |line: &Line| format!(r#"<span><i style="background:{}"></i>{}</span>"#, line.color, escaped(&line.name));
    let drawing: String =
        ticks(up).map(rule).chain(ticks(across).map(label)).chain(chart.lines.iter().map(line)).collect();
    let title = escaped(&chart.title);
    let keys = chart.lines.iter().map(key).collect::<String>();
    format!(
        "<h2>{title}</h2><svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{title}\">{drawing}</svg>\
         <p class=\"keys\">{keys}</p>",
        SIZE[0], SIZE[1]
    )
}

/// A cell's interval as a bar, on the scale of its whole column.
pub fn whiskers<'a>(column: impl Iterator<Item = &'a Cell>) -> impl Fn(Estimate) -> String {
    const WIDTH: f64 = 120.0;
    let [least, most] = span(column.filter_map(Cell::estimate).flat_map(|it| [0.0, it.low, it.high]));
    move |estimate| {
        let [zero, low, value, high] = [0.0, estimate.low, estimate.value, estimate.high]
            .map(|it| 3.0 + (it - least) / (most - least) * (WIDTH - 6.0));
        format!(
            "<svg class=\"bar\" viewBox=\"0 0 {WIDTH} 14\" aria-hidden=\"true\">\
             <path class=\"rule\" d=\"M{zero:.1} 0v14\"/>\
             <path d=\"M{low:.1} 7H{high:.1}\" stroke=\"currentColor\"/>\
             <circle cx=\"{value:.1}\" cy=\"7\" r=\"2.5\" fill=\"currentColor\"/></svg>"
        )
    }
}

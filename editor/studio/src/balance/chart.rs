//! A chart of the lab's, with a band for each line's interval.

use egui::text::LayoutJob;
use egui::{Align, Color32, FontSelection, Label, RichText, Ui};
use egui_plot::{AxisHints, FilledArea, GridInput, GridMark, HLine, HoverPosition, LineStyle, Plot, Points, VLine};
use roguewright_lab::{Chart, Line};
use roguewright_ui::controls::muted;
use roguewright_ui::theme::{self, color_or, palette};

/// A line with no more points than this has each of them marked.
const FEW_POINTS: usize = 25;

/// With more lines than this, each is named only on hover.
const MOST_NAMED: usize = 8;

/// Round values, at most about `most` of them.
fn marks(GridInput { bounds: (low, high), .. }: GridInput, most: f64, least_step: f64) -> Vec<GridMark> {
    let rough = ((high - low) / most).max(least_step);
    let decade = 10_f64.powf(rough.log10().floor());
    let steps = [1.0, 2.0, 2.5, 5.0].map(|step| step * decade).into_iter();
    let step = steps.filter(|step| (step / least_step).fract() < 1e-6).find(|step| *step >= rough);
    let step_size = step.unwrap_or(10.0 * decade);
    let values = (0..=most as u32 + 1).map(|place| ((low / step_size).ceil() + f64::from(place)) * step_size);
    values.take_while(|value| *value <= high).map(|value| GridMark { value, step_size }).collect()
}

fn short(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

fn color(line: &Line) -> Color32 {
    color_or(&line.color, palette().accent)
}

/// Names the lines, if there are a few.
pub fn legend(ui: &mut Ui, chart: &Chart) {
    if !(2..=MOST_NAMED).contains(&chart.lines.len()) {
        return;
    }
    ui.spacing_mut().interact_size.y = 14.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(12.0, 0.0);
        for line in &chart.lines {
            // One label, so that a dot is never parted from its name.
            let mut legend = LayoutJob::default();
            for part in [RichText::new("● ").color(color(line)), muted(&line.name)] {
                part.small().append_to(&mut legend, ui.style(), FontSelection::Default, Align::Center);
            }
            ui.add(Label::new(legend).extend());
        }
    });
}

/// Fills the room that there is with a chart. `verticals` are x values to mark, and `level` is a y value.
pub fn plot(ui: &mut Ui, chart: &Chart, verticals: &[(f64, Color32)], level: Option<f64>) {
    let colors = palette();
    let unit = if chart.is_share { "%" } else { "" };
    if chart.lines.iter().all(|line| line.points.is_empty()) {
        ui.centered_and_justified(|ui| ui.label(muted("It is drawn as the runs come in.")));
        return;
    }
    let axis = |hints: AxisHints<'static>| {
        hints.tick_label_color(colors.muted).tick_label_font(theme::regular(11.5)).label_spacing(4.0..=5.0)
    };
    let is_whole = chart.lines.iter().flat_map(|line| &line.points).all(|(at, _)| at.fract() == 0.0);
    let describe = |hover: &HoverPosition<'_>| {
        let HoverPosition::NearDataPoint { plot_name, index, .. } = hover else { return None };
        let (at, height) = chart.lines.iter().find(|line| line.name == *plot_name)?.points.get(*index)?;
        Some(format!("{plot_name} at {}: {:.1}{unit} ± {:.1}", short(*at), height.value, height.margin()))
    };
    let plot = Plot::new(&chart.title)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_background(false)
        .show_crosshair(false)
        .show_grid([false, true])
        .grid_color(colors.strong_line)
        .grid_spacing(4.0..=40.0)
        .x_grid_spacer(move |input| marks(input, 9.0, if is_whole { 1.0 } else { 0.01 }))
        .y_grid_spacer(|input| marks(input, 5.0, 1.0))
        .custom_x_axes(vec![axis(AxisHints::new_x().formatter(|mark, _| short(mark.value)))])
        .custom_y_axes(vec![
            axis(AxisHints::new_y().formatter(move |mark, _| short(mark.value) + unit)).min_thickness(38.0),
        ])
        .set_margin_fraction(egui::vec2(0.03, 0.05))
        .include_y(0.0)
        .include_y(chart.top)
        .label_formatter(describe);
    let shown = plot.show(ui, |plot| {
        let dashes = LineStyle::dashed_dense();
        if let Some(at) = level {
            plot.hline(HLine::new("", at).color(colors.muted).style(dashes).allow_hover(false));
        }
        for (at, color) in verticals {
            plot.vline(VLine::new("", *at).color(*color).style(dashes).allow_hover(false));
        }
        for line in chart.lines.iter().filter(|line| !line.points.is_empty()) {
            let column =
                |of: fn(&(f64, roguewright_lab::Estimate)) -> f64| line.points.iter().map(of).collect::<Vec<_>>();
            let band = FilledArea::new("", &column(|it| it.0), &column(|it| it.1.low), &column(|it| it.1.high));
            plot.add(band.fill_color(color(line).gamma_multiply(0.14)).allow_hover(false));
            let points: Vec<_> = line.points.iter().map(|(at, height)| [*at, height.value]).collect();
            if points.len() <= FEW_POINTS {
                plot.points(Points::new(&line.name, points.clone()).color(color(line)).radius(3.0_f32));
            }
            plot.line(egui_plot::Line::new(&line.name, points).color(color(line)).width(2.0_f32));
        }
    });
    shown.response.accessible_name(&chart.title);
}

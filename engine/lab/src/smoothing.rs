//! Sharpening many noisy figures of one kind with a forecast of each (Fay and Herriot's estimator).
//!
//! The bots' ratings forecast each card's worth from a hundred thousand fights, with little luck but some bias. The lots
//! measure it with no bias but much luck. A line is fitted through all the figures against their forecasts, and how far
//! the truths scatter around it is estimated from how far the figures do. Each figure is then moved toward the line by
//! the share of its distance that luck explains. The worse the forecasts are, or the more runs there are, the less it
//! moves.
//!
//! No figure moves by more than its standard error (Efron and Morris), so what the bots misjudge still stands out.

use crate::statistics::Uncertain;

/// With fewer figures than this, the scatter is not known well enough.
const FEWEST: usize = 15;

/// The figures in the same order. Each comes with its forecast.
pub fn smoothed(figures: &[(Uncertain, f64)]) -> Vec<Uncertain> {
    let unchanged = || figures.iter().map(|(figure, _)| *figure).collect();
    if figures.len() < FEWEST {
        return unchanged();
    }
    let count = figures.len() as f64;
    let mut scatter = figures.iter().map(|(figure, _)| figure.variance).sum::<f64>() / count;
    let mut line = Line::through(figures, scatter);
    for _ in 0..20 {
        // Each figure's squared distance, less its own luck, estimates the scatter. The surer ones count for more.
        let weight = |figure: &Uncertain| (scatter + figure.variance).powi(-2);
        let weights: f64 = figures.iter().map(|(figure, _)| weight(figure)).sum();
        let excess = |(figure, forecast): &(Uncertain, f64)| {
            weight(figure) * ((figure.value - line.at(*forecast)).powi(2) * count / (count - 2.0) - figure.variance)
        };
        // The scatter is taken to be a standard error above its estimate, since too little would claim too much.
        scatter = (figures.iter().map(excess).sum::<f64>() / weights).max(0.0) + (2.0 / weights).sqrt();
        line = Line::through(figures, scatter);
    }
    if !scatter.is_normal() {
        return unchanged();
    }
    let smooth = |(figure, forecast): &(Uncertain, f64)| {
        let share = figure.variance / (scatter + figure.variance);
        let (shift, most) = (share * (line.at(*forecast) - figure.value), figure.variance.sqrt());
        let variance = (1.0 - share) * figure.variance + share * share * line.variance_at(*forecast);
        // The further a figure is from the line, the less that has to say of it.
        let doubt = (shift / most).powi(4).min(1.0);
        figure.moved(shift.clamp(-most, most), variance + doubt * (figure.variance - variance))
    };
    figures.iter().map(smooth).collect()
}

/// A weighted least-squares line of the figures against their forecasts.
struct Line {
    weights: f64,
    /// The weighted means of the forecasts and of the figures.
    centre: [f64; 2],
    /// The weighted sum of the forecasts' squared distances from their mean.
    spread: f64,
    slope: f64,
}

impl Line {
    fn through(figures: &[(Uncertain, f64)], scatter: f64) -> Self {
        let sum = |term: &dyn Fn(f64, f64) -> f64| -> f64 {
            figures.iter().map(|(figure, forecast)| term(*forecast, figure.value) / (scatter + figure.variance)).sum()
        };
        let weights = sum(&|_, _| 1.0);
        let centre @ [x0, y0] = [sum(&|x, _| x) / weights, sum(&|_, y| y) / weights];
        let spread = sum(&|x, _| (x - x0) * (x - x0)).max(f64::MIN_POSITIVE);
        Self { weights, centre, spread, slope: sum(&|x, y| (x - x0) * (y - y0)) / spread }
    }

    fn at(&self, forecast: f64) -> f64 {
        self.centre[1] + self.slope * (forecast - self.centre[0])
    }

    fn variance_at(&self, forecast: f64) -> f64 {
        1.0 / self.weights + (forecast - self.centre[0]).powi(2) / self.spread
    }
}

#[cfg(test)]
mod tests {
    use roguewright_engine::internal::dice::Generator;

    use super::*;
    use crate::statistics::{Confidence, Estimate};

    /// Forty cards whose forecasts are off by so much, in 200 studies. Returns the percentage of intervals that hold
    /// the truth, and their mean margin. Without smoothing that is 3.92.
    fn trial(bias: f64, outlier: f64) -> (usize, f64) {
        let mut dice = Generator::new(1, 0, "test");
        let mut normal = || (0..12).map(|_| dice.index(1001) as f64 / 1000.0).sum::<f64>() - 6.0;
        let (mut held, mut margins) = (0, 0.0);
        for _ in 0..200 {
            let forecasts = [(); 40].map(|()| normal());
            let mut truths = forecasts.map(|forecast| 3.0 * forecast + bias * normal());
            truths[0] += outlier;
            let figures = truths.map(|truth| truth + 2.0 * normal());
            let figures = figures.map(|value| Uncertain::of(Estimate { value, low: value - 3.92, high: value + 3.92 }));
            let figures: Vec<_> = figures.into_iter().zip(forecasts).collect();
            for (figure, truth) in smoothed(&figures).iter().zip(truths) {
                let estimate = figure.estimate(Confidence::USUAL);
                held += usize::from((estimate.low..estimate.high).contains(&truth));
                margins += estimate.margin();
            }
            assert!((smoothed(&figures)[0].value - figures[0].0.value).abs() < 2.01);
        }
        (held / 80, margins / 8000.0)
    }

    #[test]
    fn good_forecasts_narrow_the_intervals_and_bad_ones_do_no_harm() {
        let [good, fair, bad, misjudged] =
            [(0.5, 0.0), (2.0, 0.0), (10.0, 0.0), (1.0, 29.0)].map(|(bias, outlier)| trial(bias, outlier));
        assert!(
            [good, fair, bad, misjudged].iter().all(|(held, _)| *held >= 94),
            "{good:?} {fair:?} {bad:?} {misjudged:?}"
        );
        assert!(good.1 < 2.9 && fair.1 < 3.3 && bad.1 > 3.8, "{good:?} {fair:?} {bad:?}");
    }
}

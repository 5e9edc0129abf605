//! Sweeping and tuning a number.

use pollster::FutureExt;
use roguewright_engine::Packages;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Path;
use roguewright_lab::{BotKind, Measure, Plan, Reading, TunableNumber, Tuner, Version, simulate};

use crate::{SMALL, edited, series, small, workers};

fn tuner(runs: u64) -> Tuner {
    let (version, packages) = (small(), Packages::standard());
    let site = Site::root(version.game().document(), &packages).at(&Path::parse("/enemies/barrow_king/health"));
    let tunable = TunableNumber::at(&site.unwrap()).unwrap();
    Tuner { plan: Plan::new(&version, series(BotKind::Greedy, runs)), version, tunable }
}

#[test]
fn a_sweep_falls_as_a_boss_gets_tougher() {
    let (tuner, mut rates) = (tuner(100), Vec::new());
    let values = tuner.tunable.spread(tuner.tunable.usual_range(), 3);
    assert_eq!(values, [61, 153, 244].map(Into::into));
    tuner.sweep(&values, &workers(), |reading| rates.push(reading.estimate(Measure::WinRate))).block_on().unwrap();
    assert!(rates.len() == 3 && rates.windows(2).all(|pair| pair[1].high < pair[0].low), "{rates:?}");
}

#[test]
fn a_tuning_reaches_its_target_on_seeds_and_ratings_that_did_not_choose_it_or_says_that_it_cannot() {
    let (tuner, mut tried) = (tuner(200), Vec::new());
    let note = |reading: Reading| tried.push(reading.estimate(Measure::WinRate));
    let tuning = tuner.tune(0.4, tuner.tunable.usual_range(), &workers(), note).block_on().unwrap();
    assert!(tuning.is_confirmed && tuning.fresh.margin() < 0.2, "{tuning:?}");
    let tuned = edited(SMALL, |game| game["enemies"]["barrow_king"]["health"] = tuning.value.floor().into());
    let saved = simulate(&Version::new(tuned), &series(BotKind::Greedy, 200), &workers()).block_on().unwrap();
    let saved = saved.estimate(Measure::WinRate);
    assert!((saved.value - tuning.fresh.value).abs() < saved.margin().hypot(tuning.fresh.margin()), "{saved:?}");
    assert!(!tried.contains(&tuning.fresh), "it is no figure of the search");

    let hopeless = tuner.tune(0.05, [50.into(), 60.into()], &workers(), |_| {}).block_on().unwrap();
    assert!(!hopeless.is_in_reach && !hopeless.is_confirmed);
    assert!(tuner.verdict(&hopeless).ends_with("The target is not reached within this range."));
}

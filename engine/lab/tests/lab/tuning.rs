//! Sweeping and tuning a number.

use pollster::FutureExt;
use roguewright_engine::Packages;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Path;
use roguewright_lab::{Bench, BotKind, Measure, Plan, Reading, TunableNumber, Version, simulate};

use crate::{SMALL, crew, edited, series, small};

fn bench(runs: u64) -> Bench {
    let (version, packages) = (small(), Packages::standard());
    let site = Site::root(version.game().document(), &packages).at(&Path::parse("/enemies/barrow_king/health"));
    let dial = TunableNumber::at(&site.unwrap()).unwrap();
    Bench { plan: Plan::new(&version, series(BotKind::Greedy, runs)), version, dial }
}

#[test]
fn a_sweep_falls_as_a_boss_gets_tougher() {
    let (bench, mut rates) = (bench(100), Vec::new());
    let values = bench.dial.spread(bench.dial.usual_range(), 3);
    assert_eq!(values, [61, 153, 244].map(Into::into));
    bench.sweep(&values, &crew(), |reading| rates.push(reading.estimate(Measure::WinRate))).block_on().unwrap();
    assert!(rates.len() == 3 && rates.windows(2).all(|pair| pair[1].high < pair[0].low), "{rates:?}");
}

#[test]
fn a_tuning_reaches_its_target_on_seeds_and_ratings_that_did_not_choose_it_or_says_that_it_cannot() {
    let (bench, mut tried) = (bench(200), Vec::new());
    let note = |reading: Reading| tried.push(reading.estimate(Measure::WinRate));
    let tuning = bench.tune(0.4, bench.dial.usual_range(), &crew(), note).block_on().unwrap();
    assert!(tuning.is_confirmed && tuning.fresh.margin() < 0.2, "{tuning:?}");
    let tuned = edited(SMALL, |game| game["enemies"]["barrow_king"]["health"] = tuning.value.floor().into());
    let saved = simulate(&Version::new(tuned), &series(BotKind::Greedy, 200), &crew()).block_on().unwrap();
    let saved = saved.estimate(Measure::WinRate);
    assert!((saved.value - tuning.fresh.value).abs() < saved.margin().hypot(tuning.fresh.margin()), "{saved:?}");
    assert!(!tried.contains(&tuning.fresh), "it is no figure of the search");

    let hopeless = bench.tune(0.05, [50.into(), 60.into()], &crew(), |_| {}).block_on().unwrap();
    assert!(!hopeless.is_in_reach && !hopeless.is_confirmed);
    assert!(bench.verdict(&hopeless).ends_with("The target is not reached within this range."));
}

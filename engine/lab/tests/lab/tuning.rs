//! Sweeping and tuning numbers.

use pollster::FutureExt;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Path;
use roguewright_engine::{Game, Packages};
use roguewright_lab::{
    BotKind, Estimate, Measure, Plan, RangedNumber, Reading, Target, TunableNumber, Tuner, Version, changed, simulate,
};
use serde_json::json;

use crate::{edited, series, small, workers};

const BOSS: &str = "/enemies/barrow_king/health";

fn tuner(version: Version, numbers: &[&str], runs: u64) -> Tuner {
    let packages = Packages::standard();
    let root = Site::root(version.game().document(), &packages);
    let number = |path: &&str| RangedNumber::usual(TunableNumber::at(&root.at(&Path::parse(path)).unwrap()).unwrap());
    let numbers = numbers.iter().map(number).collect();
    Tuner { plan: Plan::new(&version, series(BotKind::Greedy, runs)), version, numbers }
}

fn win_rate(reading: &Reading) -> Estimate {
    reading.summaries[0].estimate(Measure::WinRate)
}

#[test]
fn a_sweep_falls_as_a_boss_gets_tougher() {
    let (tuner, mut rates) = (tuner(small(), &[BOSS], 100), Vec::new());
    let values = tuner.numbers[0].number.spread(tuner.numbers[0].range, 3);
    assert_eq!(values, [61, 153, 244].map(Into::into));
    tuner.sweep(&values, &workers(), |reading| rates.push(win_rate(&reading))).block_on().unwrap();
    assert!(rates.len() == 3 && rates.windows(2).all(|pair| pair[1].high < pair[0].low), "{rates:?}");
}

#[test]
fn a_tuning_reaches_its_target_on_seeds_and_ratings_that_did_not_choose_it_or_says_that_it_cannot() {
    let (mut tuner, mut tried) = (tuner(small(), &[BOSS], 200), Vec::new());
    let tuning =
        tuner.tune(&[tuner.exactly(40.into())], &workers(), |it| tried.push(win_rate(&it))).block_on().unwrap();
    let fresh = win_rate(&tuning.fresh);
    assert!(tuning.is_confirmed && fresh.margin() < 0.2, "{tuning:?}");
    let tuned = changed(tuner.version.game().document(), &Packages::standard(), tuner.changes(&tuning.fresh.values));
    let tuned = Version::new(Game::compile(&tuned, &Packages::standard()).unwrap());
    let saved =
        simulate(&tuned, &series(BotKind::Greedy, 200), &workers()).block_on().unwrap().estimate(Measure::WinRate);
    assert!((saved.value - fresh.value).abs() < saved.margin().hypot(fresh.margin()), "{saved:?}");
    assert!(!tried.contains(&fresh), "it is no figure of the search");

    tuner.numbers[0].range = [50.into(), 60.into()];
    let hopeless = tuner.tune(&[tuner.exactly(5.into())], &workers(), |_| {}).block_on().unwrap();
    assert!(!hopeless.is_in_reach && !hopeless.is_confirmed);
    assert!(tuner.verdict(&hopeless).ends_with("The target is not reached within this range."));
}

#[test]
fn unequal_heroes_are_not_averaged_and_a_number_for_each_brings_both_to_their_targets() {
    let version = Version::new(edited("templates/blank", |game| {
        game["heroes"]["hero"]["health"] = 30.into();
        game["heroes"]["giant"] = json!({ "extends": "hero", "name": "Giant", "health": 70 });
        game["enemies"]["rat"] = json!({ "health": { "kind": "random", "from": 40, "to": 130 },
            "moves": [{ "program": [{ "kind": "damage", "amount": 13 }] }] });
        game["targets"] = json!({ "easy": { "hero": "hero", "least": 55, "most": 70 }, "hard": { "hero": "giant", "least": 30, "most": 45 } });
    }));
    let one = tuner(version.clone(), &["/enemies/rat/moves/0/program/0/amount"], 300);
    let tuning = one.tune(&[one.exactly(50.into())], &workers(), |_| {}).block_on().unwrap();
    let verdict = one.verdict(&tuning);
    assert!(!tuning.is_confirmed && verdict.contains("Giant to ") && verdict.contains("Hero to "), "{verdict}");

    let two = tuner(version, &["/heroes/hero/health", "/heroes/giant/health"], 300);
    let tuning = two.tune(&Target::all_of(two.version.game()), &workers(), |_| {}).block_on().unwrap();
    assert!(tuning.is_confirmed && tuning.fresh.values[0] > tuning.fresh.values[1], "{}", two.verdict(&tuning));
}

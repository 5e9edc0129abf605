//! A game's own targets, as a study judges them.

use roguewright_lab::{BotKind, FindingKind, Plan, Study, USUAL_MARGIN, Verdict, Version};
use serde_json::json;

use crate::{SMALL, edited, kinds, report, series, small};

#[test]
fn each_kind_of_target_is_met_or_broken_as_its_figure_says() {
    let cases = [
        (json!({ "hero": "wanderer", "least": 20 }), Verdict::Met),
        (json!({ "least": 20 }), Verdict::Broken),
        (json!({ "figure": "gap", "most": 10 }), Verdict::Broken),
        (json!({ "figure": "gap", "most": 100 }), Verdict::Met),
        (json!({ "figure": "alive", "hero": "wanderer", "floor": 1, "least": 95 }), Verdict::Met),
        (json!({ "figure": "alive", "hero": "weakling", "floor": 6, "least": 95 }), Verdict::Broken),
        (json!({ "figure": "ends_the_run", "hero": "wanderer", "most": 1 }), Verdict::Broken),
        (
            json!({ "figure": "share_of_deaths", "hero": "wanderer", "encounter": "ruined_throne", "least": 50 }),
            Verdict::Met,
        ),
        (json!({ "figure": "stalls", "most": 0 }), Verdict::Met),
        // Neither the experiments nor the other players play.
        (json!({ "figure": "worth", "most": 10 }), Verdict::Unmeasured),
        (json!({ "player": "expert", "least": 1 }), Verdict::Unmeasured),
    ];
    let version: Version = small().variant(edited(SMALL, |game| {
        game["heroes"]["weakling"] = json!({ "extends": "wanderer", "name": "Weakling", "health": 8 });
        game["targets"] =
            (0..).zip(&cases).map(|(number, (target, _))| (format!("t{number}"), target.clone())).collect();
    }));
    let judge = |plan| report(&Study::new(&version, plan).unwrap(), USUAL_MARGIN);
    let plan = Plan::new(&version, series(BotKind::Greedy, 200));
    let report = judge(plan.clone());
    for (judgement, (target, verdict)) in report.targets.iter().zip(&cases) {
        assert_eq!(judgement.verdict, *verdict, "{target}: {:?}", judgement.readings);
    }
    let broken = report.findings.iter().find(|finding| finding.kind == FindingKind::BrokenTarget).unwrap();
    assert!(
        broken.sentence().starts_with("The target T1 is broken: for Weakling, the win rate is "),
        "{}",
        broken.sentence()
    );
    assert_eq!(broken.proposal().unwrap().sentence(), "Try Weakling with 9 health in place of 8.");
    assert!(kinds(&report).contains(&FindingKind::UnequalHeroes));

    let alone = judge(Plan { parties: vec![vec!["wanderer".into()]], ..plan });
    assert_eq!(
        [1, 2, 5].map(|number| alone.targets[number].verdict),
        [Verdict::Met, Verdict::NotPlayed, Verdict::NotPlayed]
    );
}

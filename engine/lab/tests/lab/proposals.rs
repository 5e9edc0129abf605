//! The edits that findings propose, and the names of numbers.

use pollster::FutureExt;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Path;
use roguewright_engine::{Document, Packages};
use roguewright_lab::{FindingKind, TunableNumber, USUAL_MARGIN, changed};
use serde_json::json;

use crate::planted::finding_of;
use crate::{SMALL, edited, report, study, text_of, workers};

#[test]
fn trying_a_proposal_measures_the_edited_game_and_applying_it_changes_the_upgrade_too() {
    let game = edited(SMALL, |game| {
        game["cards"]["doom"] = json!({ "cost": { "energy": 2 }, "rarity": "common", "upgrade": { "cost": { "energy": 1 } },
            "program": [{ "kind": "damage", "amount": 60, "target": { "kind": "enemies" } }] });
        game["enemies"]["barrow_king"]["health"] = 200.into();
    });
    let study = study(game, 200);
    let report = report(&study, USUAL_MARGIN);
    let proposal = finding_of(&report, ("doom", &[FindingKind::Dominant])).unwrap().proposal().unwrap();
    let trial = proposal.trial(&study).unwrap();
    trial.conduct(&workers()).block_on().unwrap();
    let outcome = proposal.outcome(&study.results(), &trial.results());
    assert!(outcome.starts_with("At cost 3, Doom is worth +") && outcome.contains("Wanderer wins"), "{outcome}");
    let applied = changed(study.version().game().document(), &Packages::standard(), proposal.changes());
    assert_eq!(applied, *trial.version().game().document());
    let cost =
        |place: &str| applied.root().at(&Path::parse(&format!("/cards/doom{place}/cost/energy"))).unwrap().to_string();
    assert_eq!([cost(""), cost("/upgrade")], ["3", "2"]);
}

#[test]
fn numbers_are_named_by_the_words_around_them() {
    let packages = Packages::standard();
    let label = |sample: &str, path: &str| {
        let document = Document::parse(&text_of(sample)).unwrap();
        TunableNumber::at(&Site::root(&document, &packages).at(&Path::parse(path)).unwrap()).unwrap().name()
    };
    assert_eq!(label(SMALL, "/enemies/barrow_king/health"), "Barrow King: Health");
    assert_eq!(label(SMALL, "/cards/slash/numbers/power"), "Slash: Power");
    assert_eq!(
        label(SMALL, "/enemies/barrow_king/moves/0/program/0/times"),
        "Barrow King: Twin Cuts: Deal 6 damage to the target [2] times"
    );
    assert_eq!(
        [label(SMALL, "/enemies/wolf/health/to"), label(SMALL, "/events/old_shrine/options/0/if/right")],
        ["Wolf: Health: 24 to [28]", "The Old Shrine: Reach in, Only if: your Health is more than [8]"]
    );

    for sample in ["deckbuilder", "crawler", "survival"] {
        let document = Document::parse(&text_of(sample)).unwrap();
        for number in Site::root(&document, &packages)
            .children()
            .iter()
            .flat_map(Site::children)
            .flat_map(|it| TunableNumber::all_in(&it))
        {
            let is_cryptic = number.label.split([',', ':']).any(|part| ["Left", "Right", ""].contains(&part.trim()));
            // A designer may name a number anything.
            assert!(
                !is_cryptic || number.path.parent().field() == Some("numbers"),
                "{}: {}",
                number.path,
                number.label
            );
        }
    }
}

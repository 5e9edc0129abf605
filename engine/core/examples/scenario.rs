//! A scenario written in Rust: `cargo run -p roguewright-engine --example scenario`

use roguewright_engine::{Document, Packages, Scenario};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = Document::parse(include_str!("../../../samples/reference.rogue.json"))?;
    let report = Scenario::of_hero("basic")
        .hand(["crack", "cut"])
        .enemy("chanter", 30)
        .play("crack")
        .play("cut")
        .expect("target.health", 13)
        .end_turn()
        .expect("target.exposed", 1)
        .run(&game, &Packages::standard())?;

    report.story.iter().for_each(|line| println!("{}", line.text));
    match report.rows.iter().find_map(|row| row.mismatch.as_ref()) {
        Some(mismatch) => Err(mismatch.to_string().into()),
        None => Ok(()),
    }
}

#[test]
fn it_passes() {
    main().unwrap();
}

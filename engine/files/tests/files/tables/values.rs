//! What is typed into cells, and rows that are no entries.

use roguewright_engine::internal::document::{Section, parse};

use super::grid::{FORMATS, Grid};
use super::{at, check, edited, game, import, refused};

fn health(typed: &str) -> Result<String, String> {
    import(&game(), Section::Enemies, format!("id,health\nrat,\"{typed}\""))
        .map(|(game, _)| at(&game, "/enemies/rat/health"))
}

#[test]
fn two_numbers_with_a_dash_between_them_are_a_range() {
    let roll = r#"{ "kind": "random", "from": 24, "to": 28 }"#;
    for typed in ["24-28", "24 - 28", "24–28", "24−28", "24 to 28", "24..28", "24~28", "random(24, 28)"] {
        assert_eq!(parse(&health(typed).unwrap()), parse(roll), "{typed}");
    }
    for format in FORMATS {
        let sheet = Grid::export(&edited(&game(), "/enemies/rat/health", roll), Section::Enemies, format);
        assert_eq!(sheet.get("rat", "health"), "24 to 28");
    }
    assert!(health("28-24").unwrap_err().contains("may be a range or a difference. Write “24 to 28”, or 4."));
    assert!(health("1.5-3").unwrap_err().contains("two whole numbers"));
    assert!(health("30 - turn").unwrap().contains("subtract") && health("60 / 2").unwrap().contains("divide"));
    refused("id,look.frames\ncut,2-3", "is a range, but this takes one number");
}

#[test]
fn a_date_is_no_number() {
    for typed in [
        "2024-03-05",
        "3/5/2024",
        "03/05/24",
        "05.03.2024",
        "5.3.24",
        "3/5",
        "3/2024",
        "5-Mar",
        "Mar-24",
        "5-Mar-24",
        "03-05",
        "2024-03",
        "24:28",
        "12:30:00 PM",
        "2024-03-05 00:00:00",
    ] {
        assert!(health(typed).unwrap_err().contains("looks like a date or a time"), "{typed}");
    }
    for typed in ["Mar 5", "05. Mrz", "5 mars 2024", "2024-12", "3月5日", "2024-03-05T00:00:00"] {
        assert!(health(typed).unwrap_err().starts_with("Row 2, column B (health): "), "{typed}");
    }
    refused("id,name\ncut,03/05/24", "Row 2, column B (name): “03/05/24” looks like a date");
    check("id,name,edited\ncut,'03/05/24,2024-03-05", &[("cut/name", r#""03/05/24""#)]);
    assert_eq!(health("1.000.000").unwrap(), "1000000");
}

#[test]
fn what_cannot_be_below_zero_is_refused_there() {
    for typed in ["-1", "−1", "(-1)", "-1.0", "-1e0"] {
        refused(&format!("id,cost.energy\ncut,{typed}"), "(cost.energy): “Cost” cannot be below 0, but is -1.");
    }
    refused("id,upgrade.cost.energy\nlash,-1", "cannot be below 0");
    refused("id,price\ncut,-5", "“Price” cannot be below 0");
    refused("id,program.damage.times\ncut,-2", "“Times” cannot be below 0");
    assert!(health("-4").is_err() && health("-4 to 2").is_err());
    check(
        "id,cost.energy,program.apply_status.burn\nlash,0,-2",
        &[("lash/cost/energy", "0"), ("lash/program/1/amount", "-2")],
    );
}

#[test]
fn a_number_that_could_be_a_thousand_times_another_is_refused() {
    for table in
        ["id;weight\ncut;2,500", "id;weight\ncut;2.500", "id;weight\nlash;1,5\ncut;2,500", "id\tweight\ncut\t2,500"]
    {
        refused(table, "may be 2500 or 2.5");
    }
    check("id;weight\ncut;2,5000\nlash;2.500,00", &[("cut/weight", "2.5"), ("lash/weight", "2500")]);
    check("id,weight\ncut,1.125", &[("cut/weight", "1.125")]);
}

#[test]
fn a_label_will_do_for_a_header() {
    let (after, _) = import(&game(), Section::Enemies, "id,Move 1: damage,Move 2 (Claw): damage\nrat,7,8").unwrap();
    assert_eq!([0, 1].map(|index| at(&after, &format!("/enemies/rat/moves/{index}/program/0/amount"))), ["7", "8"]);
}

#[test]
fn a_failed_formula_is_not_taken_for_text() {
    refused("id,name\ncut,#REF!", "Row 2, column B (name): The cell's formula has failed with #REF!.");
    check("id,name,ratio\ncut,#1 Fan!,#DIV/0!", &[("cut/name", r##""#1 Fan!""##)]);
}

#[test]
fn totals_and_headings_do_not_become_entries() {
    for format in FORMATS {
        for cells in [
            &[("id", "Total"), ("program.damage", "99")][..],
            &[("id", "total"), ("name", "Total"), ("program.damage", "99")],
            &[("name", "TOTAL:"), ("program.damage", "99"), ("export_record", "3")],
            &[("id", "Average damage"), ("program.damage", "5.33")],
            &[("id", "Yhteensä"), ("program.damage", "16"), ("cost.energy", "2")],
            &[("program.damage", "16")],
            &[("id", "Attacks")],
        ] {
            let mut sheet = Grid::export(&game(), Section::Cards, format);
            let (after, found) = import(&game(), Section::Cards, sheet.type_row(cells).bytes()).unwrap();
            assert!(after == game() && found.notes[0].contains("is passed over"), "{cells:?}");
        }
    }
    let table = "id,name,program.damage\ntotal_war,Total War,9\ncount,Count Vlad,2\n,Jab,1\nid,name,program.damage";
    check(
        table,
        &[
            ("total_war/program/0/amount", "9"),
            ("count/name", r#""Count Vlad""#),
            ("jab/name", r#""Jab""#),
            ("id", "null"),
        ],
    );
}

#[test]
fn an_emptied_cell_puts_its_field_back_to_the_default_but_takes_no_step_out() {
    for format in FORMATS {
        let mut sheet = Grid::export(&game(), Section::Cards, format);
        let (after, _) = import(&game(), Section::Cards, sheet.set("cut", "weight", "").bytes()).unwrap();
        assert_eq!(after, edited(&game(), "/cards/cut/weight", "null"));
        assert!(
            import(&game(), Section::Cards, sheet.set("cut", "program.damage", "").bytes())
                .unwrap_err()
                .contains("is empty")
        );
    }
    let (after, found) = import(&game(), Section::Cards, "id,weight,program.damage\ncut,,").unwrap();
    assert_eq!(after, edited(&game(), "/cards/cut/weight", "null"));
    assert_eq!(found.notes, ["Row 2, column C (program.damage): the cell is empty, so the game keeps 6."]);
}

#[test]
fn the_paragraphs_of_every_page_go_out_and_come_back() {
    let event = r#"{ "door": { "story": "A door.\n\nIt is “shut”, too.", "options": [
        { "label": "Knock", "program": [{ "kind": "page", "story": "One.\n\nTwo." }] }
    ] } }"#;
    let game = edited(&game(), "/events", event);
    for (format, inner) in FORMATS.into_iter().map(|format| (format, ["options.1.page.story", "options.page.story"])) {
        let mut sheet = Grid::export(&game, Section::Events, format);
        let inner = inner.into_iter().find(|header| sheet.rows[0].iter().any(|it| it.ends_with(header))).unwrap();
        assert_eq!(sheet.get("door", "story"), "A door.\n\nIt is “shut”, too.");
        assert_eq!(sheet.get("door", inner), "One.\n\nTwo.");
        sheet.set("door", "story", "Near.\r\n\r\nFar.").set("door", inner, "Three.\n\nFour.");
        let (game, _) = import(&game, Section::Events, sheet.bytes()).unwrap();
        assert_eq!(at(&game, "/events/door/story"), r#""Near.\n\nFar.""#);
        assert_eq!(at(&game, "/events/door/options/0/program/0/story"), r#""Three.\n\nFour.""#);
    }
}

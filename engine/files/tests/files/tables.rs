//! Sections as spreadsheets.

use roguewright_engine::internal::{Path, Site, parse};
use roguewright_engine::{Document, Packages};
use roguewright_files::table::{Table, TableImport, adjusted, cell_text};
use roguewright_files::{SAMPLES, TEMPLATES};

const GAME: &str = r#"{
  "format": "roguewright", "version": 1, "title": "Test",
  "resources": { "health": { "role": "health" }, "energy": {} },
  "tags": { "attack": { "role": "card_type" }, "fire": {}, "ice": {} },
  "statuses": { "burn": { "name": "Burn" } },
  "cards": {
    "cut": { "name": "Cut", "cost": { "energy": 1 }, "weight": 1.5, "program": [{ "kind": "damage", "amount": 6 }] },
    "lash": {
      "name": "Lash, “hot”", "type": "attack", "tags": ["fire"], "numbers": { "hit": 4 },
      "program": [
        { "kind": "if", "condition": true, "then": [{ "kind": "damage", "amount": { "kind": "named", "name": "hit" } }] },
        { "kind": "apply_status", "status": "burn", "amount": 2 },
        { "kind": "damage", "amount": { "kind": "add", "left": 1, "right": { "kind": "turn" } } }
      ],
      "upgrade": { "numbers": { "hit": 7 } }
    },
    "slash": { "name": "Slash", "extends": "cut" }
  }
}"#;

fn game() -> Document {
    Document::parse(GAME).unwrap()
}

fn export(game: &Document, section: &str) -> String {
    let packages = Packages::standard();
    let section = Site::root(game, &packages).field(section).unwrap();
    String::from_utf8(Table::of(&section).to_csv(&section)).unwrap()
}

fn import(game: &Document, section: &str, bytes: impl AsRef<[u8]>) -> Result<(Document, TableImport), String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let import = TableImport::read(file.path(), (game, &Packages::standard()), section, |_, _| true)
        .map_err(|error| error.0.join("\n"))?;
    let mut game = game.clone();
    game.apply(import.patches.clone()).unwrap();
    Ok((game, import))
}

#[track_caller]
fn check(table: &str, expected: &[(&str, &str)]) {
    let (game, _) = import(&game(), "cards", table).unwrap();
    for (pointer, value) in expected {
        let found = game.root().at(&Path::parse(&format!("/cards/{pointer}"))).cloned().unwrap_or_default();
        assert_eq!(found, parse(value).unwrap(), "{pointer}");
    }
}

#[track_caller]
fn refused(table: &str, expected: &str) {
    let faults = import(&game(), "cards", table).unwrap_err();
    assert!(faults.contains(expected), "{faults}");
}

#[test]
fn export_then_import_of_every_table_changes_nothing() {
    for game in SAMPLES.iter().chain(&TEMPLATES).map(|bundled| bundled.document().unwrap()).chain([game()]) {
        for section in Packages::standard().sections() {
            let table = export(&game, &section.id);
            let (_, import) = import(&game, &section.id, &table).unwrap();
            assert!(import.patches.is_empty() && import.notes.is_empty(), "{}: {import:?}", section.id);
            assert!(table.trim_start_matches('\u{feff}').starts_with("id,name"));
        }
    }
}

#[test]
fn numbers_in_programs_are_columns_and_the_programs_stay_whole() {
    let header = export(&game(), "cards").lines().next().unwrap().to_owned();
    for column in ["cost.energy", "program.damage,", "program.apply_status.burn", ",numbers.hit", "upgrade.numbers.hit"]
    {
        assert!(header.contains(column), "{column} in {header}");
    }
    let table =
        "id,program.damage,program.apply_status.burn,upgrade.numbers.hit\nlash,5,3,9\ncut,2 * turn,,\nslash,6,,";
    let expected = GAME
        .replace(r#""hit": 4"#, r#""hit": 5"#)
        .replace(r#""hit": 7"#, r#""hit": 9"#)
        .replace(r#""amount": 2"#, r#""amount": 3"#)
        .replace(r#""amount": 6"#, r#""amount": { "kind": "multiply", "left": 2, "right": { "kind": "turn" } }"#);
    assert_eq!(import(&game(), "cards", table).unwrap().0, Document::parse(&expected).unwrap());
}

#[test]
fn new_rows_become_entries_with_the_steps_that_their_cells_ask_for() {
    let table = "id,name,extends,type,program.damage,program.apply_status.burn,upgrade.program.damage\n\
                 jab,Jab,poke,,,,\npoke,Poke,,Attack,3,,5\n,Hot Air,,,,4,";
    check(
        table,
        &[
            ("jab", r#"{ "name": "Jab", "extends": "poke" }"#),
            ("poke/type", r#""attack""#),
            ("poke/program/0/amount", "3"),
            ("poke/upgrade/program/0/amount", "5"),
            ("hot_air/program/0/status", r#""burn""#),
            ("hot_air/program/0/amount", "4"),
            ("cut/name", r#""Cut""#),
        ],
    );
}

#[test]
fn files_as_spreadsheets_save_them_read_as_a_clean_one() {
    let clean = "id,name,weight,innate,notes\ncut,Café €,2.25,yes,\"a, b\nc\"\nlash,Lash,1000,no,\n";
    let expected = import(&game(), "cards", clean).unwrap();
    assert_eq!(expected.1.changes.len(), 6);
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let forms: [Vec<u8>; 10] = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        clean.replace('\n', "\r").into(),
        encoding_rs::WINDOWS_1252.encode(clean).0.into(),
        "sep=;\nid;name;weight;innate;notes\ncut;Café €;2,25;TRUE;\"a, b\nc\"\nlash;Lash;1 000,00;FALSE;\n;;;;\n"
            .into(),
        utf16("id\tname\tweight\tinnate\tnotes\r\ncut\tCafé €\t2,25\tyes\t\"a, b\nc\"\r\nlash\tLash\t1000\tno\t\r\n"),
        format!("Cards, by id,,,\n,,,\n\n{}", clean.replace("\nlash", "\n\n,,,,\nlash")).into(),
        " Notes ,WEIGHT,ID,Innate,Name,\n\"a, b\nc\",\"2,25\",CUT,Yes, Café € ,\n,\"1,000.0\",lash,,Lash,\n".into(),
        clean.replace("2.25", " 2.250\u{a0}").replace("1000", "+1000.00").into(),
        clean.replace("2.25", "\"2,25E+00\"").replace("1000", "1.00E+03").into(),
        clean.replace("notes\n", "notes,Damage per cost\n").replace("no,\n", "no,,7\n").into(),
    ];
    for (index, form) in forms.iter().enumerate() {
        assert_eq!(import(&game(), "cards", form).unwrap().0, expected.0, "form {index}");
    }
}

#[test]
fn a_bad_cell_is_cited_by_row_and_column() {
    refused(
        "Title\n\nid,notes,cost.energy\nlash,\"a\nb\",1\n\ncut,,lots",
        "Row 6, column C (cost.energy): “lots” cannot be read.",
    );
    refused("id,type\ncut,atack", "Row 2, column B (type): There is no tag “atack”. Did you mean “attack”?");
    refused("id,look.frames\ncut,0", "Row 2, column B (look.frames): “Frames” should be at least 1");
    refused("id,cost.mana\ncut,1", "Row 2, column B (cost.mana): There is no resource “mana”.");
    refused("id,program.damage\ncut,", "Row 2, column B (program.damage): Amount is empty.");
    refused("id,program.draw\ncut,1", "Row 2, column B (program.draw): Cut has no such step.");
    refused("id,weight\ncut,\"2,500\"", "may be 2500 or 2.5");
    refused("id,weight\ncut,2,5", "Row 2, column C: this cell has no header.");
    refused("id,name\ncut,A\nCut,B", "Row 3, column A: row 2 has the id “cut” too.");
    refused("id,name\n2nd,A", "Row 2, column A: “2nd” cannot be an id");
    refused("id,name\ncut,\"A\nlash,B", "Row 2, column B: a quotation mark is never closed.");
    refused("id,nmae\ncut,A", "Row 1, column B: there is no column “nmae”. Did you mean “name”?");
    refused("id,name,Name\ncut,A,B", "Row 1, column C: the column “Name” is there twice.");
    refused("id,numbers.hit,program.damage\nlash,5,6", "the same number as in Row 2, column B");
    refused("id,extends\ncut,slash", "Row 2, column B (extends): Entries extend each other in a circle");
    refused("name\nCut", "No row has the header “id”.");
}

#[test]
fn text_that_a_spreadsheet_would_reckon_with_is_guarded_and_comes_back() {
    for text in ["=1+1", "+2 strength", "-x", "@home", "'=quoted", "007", "1/2", "'tis", "-5"] {
        let named = Document::parse(&GAME.replace(r#""Cut""#, &format!("\"{text}\""))).unwrap();
        let table = export(&named, "cards");
        let guard = if matches!(text, "'tis" | "-5") { "" } else { "'" };
        assert!(table.contains(&format!("\ncut,{guard}{text},")), "{table}");
        assert_eq!(import(&game(), "cards", table).unwrap().0, named);
    }
}

#[test]
fn many_values_are_changed_by_one_expression() {
    let (game, packages) = (game(), Packages::standard());
    let changed = |pointer: &str, typed| {
        let site = Site::root(&game, &packages).at(&Path::parse(&format!("/cards/{pointer}"))).unwrap();
        adjusted(&site, typed).map(|value| cell_text(&Site { value, ..site })).unwrap_or_else(|fault| fault)
    };
    let amounts = ["+10%", "-50 %", "+0.5", "-2", "=-2", "*1,5", "/4", "9", "/0"]
        .map(|typed| changed("cut/program/0/amount", typed));
    assert_eq!(amounts, ["7", "3", "6.5", "4", "-2", "9", "2", "9", "Nothing can be divided by 0."]);
    assert_eq!([changed("lash/numbers/hit", "+20%"), changed("lash/numbers/hit", "+0.5")], ["5", "4.5"]);
    assert_eq!([changed("cut/weight", "+10%"), changed("lash/program/2/amount", "+10%")], ["1.65", "1 + turn"]);
    assert_eq!(
        ["+Ice", "+fire", "-fire", "ice"].map(|typed| changed("lash/tags", typed)),
        ["fire, ice", "fire", "", "ice"]
    );
}

#[test]
fn an_import_says_how_far_it_is_and_can_be_stopped() {
    let seen = std::cell::RefCell::new(Vec::new());
    let goes_on = |done, total| (seen.borrow_mut().push((done, total)), done < 1).1;
    assert!(TableImport::parse("id,name\nx,X\ny,Y\nz,Z", (&game(), &Packages::standard()), "cards", goes_on).is_err());
    assert_eq!(seen.take(), [(0, 3), (1, 3)]);
}

//! Sections as spreadsheets.

mod copies;
mod grid;
mod merging;
mod values;
mod workbooks;

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Path, Section, parse};
use roguewright_engine::{Document, Packages};
use roguewright_files::table::{Choices, Format, Spreadsheet, TableImport, adjusted, cell_text, to_csv};
use roguewright_files::{Encoding, SAMPLES, TEMPLATES};

use grid::Grid;

const GAME: &str = r#"{
  "format": "roguewright", "version": 1, "title": "Test", "id": "one",
  "resources": { "health": { "role": "health" }, "energy": {} },
  "tags": { "attack": { "role": "card_type" }, "fire": {}, "ice": {} },
  "statuses": { "burn": { "name": "Burn" } },
  "cards": {
    "cut": { "name": "Cut", "cost": { "energy": 1 }, "weight": 1.5, "program": [{ "kind": "damage", "amount": 6 }] },
    "lash": {
      "name": "Lash, “hot”", "type": "attack", "tags": ["fire"], "numbers": { "hit": 4 },
      "program": [
        { "kind": "if", "condition": true,
            "then": [{ "kind": "damage", "amount": { "kind": "named", "name": "hit" } }] },
        { "kind": "apply_status", "status": "burn", "amount": 2 },
        { "kind": "damage", "amount": { "kind": "add", "left": 1, "right": { "kind": "turn" } } }
      ],
      "upgrade": { "numbers": { "hit": 7 } }
    },
    "slash": { "name": "Slash", "extends": "cut" }
  },
  "enemies": {
    "rat": {
      "name": "Rat", "health": 30,
      "moves": [
        { "name": "Bite", "program": [{ "kind": "damage", "amount": 5 }] },
        { "name": "Claw", "program": [{ "kind": "damage", "amount": 5 }] }
      ]
    }
  },
  "relics": {
    "tin": {
      "name": "Tin", "rules": [{ "kind": "trigger", "event": "fight_won",
          "program": [{ "kind": "heal", "amount": 3 }] }]
    }
  }
}"#;

fn game() -> Document {
    Document::parse(GAME).unwrap()
}

fn export(game: &Document, section: Section) -> String {
    String::from_utf8(to_csv((game, &Packages::standard()), section).unwrap()).unwrap()
}

fn preview(game: &Document, section: Option<Section>, bytes: &[u8], choices: &Choices) -> Result<TableImport, String> {
    let file = Spreadsheet::read(bytes, Encoding::UTF_8).map_err(|error| error.to_string())?;
    TableImport::of(&file, (game, &Packages::standard()), (section, None), choices, |_, _| true)
        .map_err(|error| error.0.join("\n"))
}

fn applied(game: &Document, import: &TableImport) -> Document {
    let mut game = game.clone();
    game.apply(import.patches().unwrap().to_vec()).unwrap();
    game
}

/// Whatever is imported here is also imported a second time, which must change nothing.
#[track_caller]
fn import(game: &Document, section: Section, bytes: impl AsRef<[u8]>) -> Result<(Document, TableImport), String> {
    let import = preview(game, Some(section), bytes.as_ref(), &Choices::default())?;
    assert_eq!(import.conflicts, []);
    let game = applied(game, &import);
    let again = preview(&game, Some(section), bytes.as_ref(), &Choices::default()).unwrap();
    assert_eq!(again.patches(), Some(&[][..]), "the second import: {again:?}");
    Ok((game, import))
}

fn at(game: &Document, pointer: &str) -> String {
    game.root().at(&Path::parse(pointer)).cloned().unwrap_or_default().to_string()
}

/// The game after an edit in the studio. `null` takes a value away.
fn edited(game: &Document, pointer: &str, value: &str) -> Document {
    let value = Some(parse(value).unwrap()).filter(|value| *value != Json::Null);
    let mut edited = game.clone();
    edited.apply(Site::root(game, &Packages::standard()).assign(&Path::parse(pointer), value)).unwrap();
    edited
}

#[track_caller]
fn check(table: &str, expected: &[(&str, &str)]) {
    let (game, _) = import(&game(), Section::Cards, table).unwrap();
    for (pointer, value) in expected {
        let found = game.root().at(&Path::parse(&format!("/cards/{pointer}"))).cloned().unwrap_or_default();
        assert_eq!(found, parse(value).unwrap(), "{pointer}");
    }
}

#[track_caller]
fn refused(table: &str, expected: &str) {
    let faults = import(&game(), Section::Cards, table).unwrap_err();
    assert!(faults.contains(expected), "{faults}");
}

#[test]
fn export_then_import_of_every_table_changes_nothing() {
    for game in SAMPLES.iter().chain(&TEMPLATES).map(|bundled| bundled.document().unwrap()).chain([game()]) {
        for section in Section::ALL {
            let mut without_records = Grid::export(&game, section, Format::Csv);
            without_records.remove_column("export_record");
            let table = export(&game, section);
            assert!(table.trim_start_matches('\u{feff}').starts_with("id,name"));
            for bytes in [table.into(), without_records.bytes()] {
                let import = preview(&game, Some(section), &bytes, &Choices::default()).unwrap();
                assert_eq!(import.patches(), Some(&[][..]), "{section}: {import:?}");
                assert!(import.notes.is_empty() && import.outdated.is_empty(), "{section}: {import:?}");
            }
        }
    }
}

#[test]
fn numbers_in_programs_are_columns_and_the_programs_stay_whole() {
    let header = export(&game(), Section::Cards).lines().next().unwrap().to_owned();
    for column in ["cost.energy", "program.damage,", "program.apply_status.burn", ",numbers.hit", "upgrade.numbers.hit"]
    {
        assert!(header.contains(column), "{column} in {header}");
    }
    let table =
        "id,program.damage,program.apply_status.burn,upgrade.numbers.hit\nlash,5,3,9\ncut,2 * turn,,\nslash,2 * turn,,";
    let expected = GAME
        .replace(r#""hit": 4"#, r#""hit": 5"#)
        .replace(r#""hit": 7"#, r#""hit": 9"#)
        .replace(r#""amount": 2"#, r#""amount": 3"#)
        .replace(r#""amount": 6"#, r#""amount": { "kind": "multiply", "left": 2, "right": { "kind": "turn" } }"#);
    assert_eq!(import(&game(), Section::Cards, table).unwrap().0, Document::parse(&expected).unwrap());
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
    let expected = import(&game(), Section::Cards, clean).unwrap();
    assert_eq!(expected.1.changes.len(), 6);
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let forms: [Vec<u8>; 9] = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        clean.replace('\n', "\r").into(),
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
        assert_eq!(import(&game(), Section::Cards, form).unwrap().0, expected.0, "form {index}");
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
    for text in ["=1+1", "+2 strength", "'=quoted", "007", "1/2", "'tis", "-5", "50%", "1e5", "Mar 5", "x;=1+1", "#N/A"]
    {
        let named = edited(&game(), "/cards/cut/name", &format!("\"{text}\""));
        let mut table = Grid::export(&named, Section::Cards, Format::Csv);
        assert_eq!(table.get("cut", "name") == text, text == "'tis");
        table.remove_column("export_record");
        assert_eq!(import(&game(), Section::Cards, table.bytes()).unwrap().0, named);
    }
    assert!(export(&edited(&game(), "/cards/cut/name", r#""a;b""#), Section::Cards).contains(r#"cut,"a;b","#));
}

#[test]
fn a_table_as_release_1_exported_it_still_imports() {
    let game = edited(&game(), "/enemies/rat/health", r#"{ "kind": "random", "from": 18, "to": 22 }"#);
    let game = edited(&game, "/enemies/rat/name", r#""'50%""#);
    let table = "id,name,health,moves.damage,moves.damage#2\nrat,'50%,\"random(18, 22)\",5,9\n";
    assert_eq!(
        import(&game, Section::Enemies, table).unwrap().0,
        edited(&game, "/enemies/rat/moves/1/program/0/amount", "9")
    );
}

#[test]
fn a_typed_enemy_or_relic_gets_the_moves_and_rules_that_its_cells_ask_for() {
    let table = "id,name,health,moves.2.name,moves.2.damage,moves.1.name,moves.1.heal\nbat,Bat,,Dive,4,Roost,2";
    let (game, _) = import(&game(), Section::Enemies, table).unwrap();
    let moves = r#"[{ "name": "Roost", "program": [{ "kind": "heal", "amount": 2 }] },
        { "name": "Dive", "program": [{ "kind": "damage", "amount": 4 }] }]"#;
    assert_eq!(parse(&at(&game, "/enemies/bat/moves")), parse(moves));

    let (game, _) = import(&game, Section::Relics, "id,name,rules.trigger.fight_won.heal\ncup,Cup,3").unwrap();
    assert_eq!(parse(&at(&game, "/relics/cup/rules")), parse(&at(&game, "/relics/tin/rules")));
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
    let file = Spreadsheet::read(b"id,name\nx,X\ny,Y\nz,Z", Encoding::UTF_8).unwrap();
    let game = (&game(), &Packages::standard());
    assert!(TableImport::of(&file, game, (Some(Section::Cards), None), &Choices::default(), goes_on).is_err());
    assert_eq!(seen.take(), [(0, 6), (1, 6)]);
}

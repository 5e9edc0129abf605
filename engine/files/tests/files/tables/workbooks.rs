//! What is particular to `.xlsx` files.

use std::io::{Cursor, Read, Write};

use calamine::{Data, Reader, Xlsx};
use roguewright_engine::internal::document::Section;
use roguewright_engine::{Document, Packages};
use roguewright_files::table::{Choices, Format, sections_in_use, to_workbook};
use roguewright_files::{SAMPLES, TEMPLATES};
use rust_xlsxwriter::{Formula, Worksheet};

use super::grid::{Grid, workbook_of};
use super::{applied, at, edited, game, import, preview};

fn whole(game: &Document) -> Vec<u8> {
    let game = (game, &Packages::standard());
    to_workbook(game, &sections_in_use(game.0, None), None).unwrap()
}

fn part(workbook: &[u8], name: &str) -> String {
    std::io::read_to_string(zip::ZipArchive::new(Cursor::new(workbook)).unwrap().by_name(name).unwrap()).unwrap()
}

/// The workbook with one part changed.
fn with_part(workbook: &[u8], name: &str, change: impl Fn(String) -> String) -> Vec<u8> {
    let mut old = zip::ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let (mut file, mut text) = (old.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        let own_name = String::from_utf8(file.name_raw().into()).unwrap();
        new.start_file(&own_name, zip::write::SimpleFileOptions::default()).unwrap();
        new.write_all(if own_name == name { change(text) } else { text }.as_bytes()).unwrap();
    }
    new.finish().unwrap().into_inner()
}

/// A sheet with the card Cut, whose one cell is written by `write` at row 1 and column 1.
fn one_cell(header: &str, write: impl Fn(&mut Worksheet)) -> Vec<u8> {
    let mut sheet = Worksheet::new();
    sheet.write_row(0, 0, ["id", header]).unwrap().write(1, 0, "cut").unwrap();
    write(&mut sheet);
    workbook_of([sheet])
}

fn refusal(workbook: &[u8]) -> String {
    preview(&game(), Some(Section::Cards), workbook, &Choices::default()).unwrap_err()
}

#[test]
fn a_whole_game_goes_out_and_comes_back_unchanged() {
    for game in SAMPLES.iter().chain(&TEMPLATES).map(|bundled| bundled.document().unwrap()) {
        let import = preview(&game, None, &whole(&game), &Choices::default()).unwrap();
        assert!(import.patches() == Some(&[]) && import.notes.is_empty() && import.outdated.is_empty(), "{import:?}");
    }
}

#[test]
fn a_sheet_has_the_columns_in_use_under_headers_that_name_the_move_or_rule() {
    let headers =
        |game: &Document, section| Grid::export(game, section, Format::Workbook).rows.swap_remove(0).join("|");
    assert_eq!(
        headers(&game(), Section::Enemies),
        "Id\nid|Name\nname|Export record\nexport_record|Health\nhealth|Move 1: name\nmoves.1.name|\
         Move 1 (Bite): damage\nmoves.1.damage|Move 2: name\nmoves.2.name|Move 2 (Claw): damage\nmoves.2.damage"
    );
    assert!(headers(&game(), Section::Relics).ends_with("|Trigger (fight won): heal\nrules.trigger.fight_won.heal"));
}

#[test]
fn cells_are_typed_the_header_is_frozen_and_references_have_dropdowns() {
    let bytes = whole(&edited(&game(), "/cards/cut/name", r#""=1e5""#));
    let mut workbook = Xlsx::new(Cursor::new(&bytes)).unwrap();
    assert_eq!(
        workbook.sheet_names(),
        ["Cards", "Statuses", "Enemies", "Relics", "Resources", "Tags", "Dropdown lists"]
    );
    let cut = workbook.worksheet_range("Cards").unwrap().rows().nth(1).unwrap().to_vec();
    assert!(cut[1] == Data::String("=1e5".into()) && cut.contains(&Data::Float(1.5)), "{cut:?}");

    let lists = workbook.worksheet_range("Dropdown lists").unwrap();
    assert_eq!(lists.get((0, 0)), Some(&Data::String("attack".into())));
    let type_column = char::from(b'A' + Grid::export(&game(), Section::Cards, Format::Workbook).column("type") as u8);
    let cards = part(&bytes, "xl/worksheets/sheet1.xml");
    assert!(
        cards.contains(&format!(r#"sqref="{type_column}2:{type_column}504"><formula1>'Dropdown lists'!$A$1:$A$1<"#)),
        "{cards}"
    );
    assert!(
        cards.contains(r#"<pane xSplit="2" ySplit="1" topLeftCell="C2" activePane="bottomRight" state="frozen"/>"#)
    );
}

#[test]
fn one_sheet_may_name_what_another_adds_and_the_designers_own_sheets_are_passed_over() {
    let [mut cards, mut tags] =
        [Section::Cards, Section::Tags].map(|section| Grid::export(&game(), section, Format::Workbook));
    let mut backup = cards.clone().set("cut", "name", "Old").worksheet();
    backup.set_name("Cards (2)").unwrap();
    let mut own = Worksheet::new();
    own.set_name("Ideas").unwrap().write(0, 0, "More fire").unwrap();
    let mut cards = cards.set("cut", "tags", "Acid").worksheet();
    cards.set_name("Cards").unwrap();
    let bytes = workbook_of([backup, own, cards, tags.type_row(&[("id", "acid"), ("name", "Acid")]).worksheet()]);

    let found = preview(&game(), None, &bytes, &Choices::default()).unwrap();
    let merged = applied(&game(), &found);
    assert_eq!([at(&merged, "/cards/cut/tags/0"), at(&merged, "/cards/cut/name")], [r#""acid""#, r#""Cut""#]);
    assert!(found.notes[0].contains("“Ideas” is passed over") && found.notes[1].contains("“Cards (2)”"), "{found:?}");
}

#[test]
fn an_apostrophe_is_a_guard_only_in_a_workbook_that_was_made_from_csv() {
    for (format, name) in [(Format::Csv, r#""50%""#), (Format::Workbook, r#""'50%""#)] {
        let sheet = Grid::export(&game(), Section::Cards, format).set("cut", "name", "'50%").worksheet();
        assert_eq!(at(&import(&game(), Section::Cards, workbook_of([sheet])).unwrap().0, "/cards/cut/name"), name);
    }
}

#[test]
fn a_cell_counts_for_what_the_spreadsheet_shows() {
    let formatted = |number: f64, code: &'static str| {
        let format = rust_xlsxwriter::Format::new().set_num_format(code);
        move |sheet: &mut Worksheet| _ = sheet.write_with_format(1, 1, number, &format).unwrap()
    };
    let formula = |result: &'static str| {
        move |sheet: &mut Worksheet| _ = sheet.write(1, 1, Formula::new("=6*1.1").set_result(result)).unwrap()
    };
    let weight = |bytes: Vec<u8>| at(&import(&game(), Section::Cards, bytes).unwrap().0, "/cards/cut/weight");
    assert_eq!(weight(one_cell("weight", formula("6.6000000000000005"))), "6.6");
    assert_eq!(weight(one_cell("weight", formatted(2500.0, "#,##0"))), "2500");
    assert_eq!(weight(one_cell("weight", formatted(1.125, "0.0"))), "1.125");
    assert!(refusal(&one_cell("weight", |sheet| _ = sheet.write(1, 1, "1.200").unwrap())).contains("1200 or 1.2"));
    assert!(refusal(&one_cell("weight", formatted(0.5, "0%"))).contains("“50%” cannot be read"));
    assert!(refusal(&one_cell("weight", formula("#DIV/0!"))).contains("has failed with #DIV/0!"));
    for header in ["weight", "name"] {
        let refusal = refusal(&one_cell(header, formatted(45356.0, "d-mmm")));
        assert!(
            refusal.starts_with(&format!("Sheet1, row 2, column B ({header}): The spreadsheet has made a date")),
            "{refusal}"
        );
    }
    let unreckoned =
        with_part(&one_cell("weight", formula("7")), "xl/worksheets/sheet1.xml", |xml| xml.replace("<v>7</v>", ""));
    assert!(refusal(&unreckoned).contains("has no result yet"));

    let accuracy = |number, code| {
        let sheet = with_part(&one_cell("wits.accuracy", formatted(number, code)), "xl/sharedStrings.xml", |xml| {
            xml.replace("cut", "rat")
        });
        at(&import(&game(), Section::Enemies, sheet).unwrap().0, "/enemies/rat/wits/accuracy")
    };
    assert_eq!([accuracy(0.25, "0%"), accuracy(30.0, "0\"%\"")], ["25", "30"]);
}

#[test]
fn a_cell_in_the_far_corner_costs_nothing_and_what_is_past_a_limit_is_refused() {
    let sparse =
        one_cell("name", |sheet| _ = sheet.write(1, 1, "Chop").unwrap().write(1_048_575, 16_383, "end").unwrap());
    assert_eq!(at(&import(&game(), Section::Cards, &sparse).unwrap().0, "/cards/cut/name"), r#""Chop""#);

    let sheet = "xl/worksheets/sheet1.xml";
    let with_rows = |rows: String| move |xml: String| xml.replace("</sheetData>", &format!("{rows}</sheetData>"));
    let plain = one_cell("name", |_| {});
    assert!(
        refusal(&with_part(&plain, sheet, with_rows("<row><c><v>1</v></c></row>".repeat(51_000))))
            .contains("more rows than")
    );
    let long = with_part(&plain, "xl/sharedStrings.xml", |xml| xml.replace("cut", &"x".repeat(1 << 20)));
    let repeated = with_part(&long, sheet, with_rows(r#"<row><c t="s"><v>2</v></c></row>"#.repeat(100)));
    assert!(refusal(&repeated).contains("more text than"));

    // The size of a part stands 24 bytes into its entry in the archive's directory.
    let size_at = plain.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    let claiming = |size: u32| [&plain[..size_at], &size.to_le_bytes(), &plain[size_at + 4..]].concat();
    assert!(refusal(&claiming(1 << 30)).contains("passes the limit of 128 MiB"));
    assert!(refusal(&claiming(10)).contains("cannot be read as an .xlsx workbook"));
    assert!(refusal(&plain[..plain.len() / 2]).contains("cannot be read as an .xlsx workbook"));
    assert!(refusal(b"\xd0\xcf\x11\xe0 an old one").contains("Save it as .xlsx"));
    assert!(refusal(format!("id,name{}", "\nx,X".repeat(51_000)).as_bytes()).contains("more rows than"));
}

#[test]
fn a_text_that_no_cell_can_hold_is_named() {
    let wordy = edited(&game(), "/cards/cut/notes", &format!("\"{}\"", "x".repeat(40_000)));
    let refusal = to_workbook((&wordy, &Packages::standard()), &[Section::Cards], None).unwrap_err();
    assert!(refusal.starts_with("Cards, cut, Notes: "), "{refusal}");
}

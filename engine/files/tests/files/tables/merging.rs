//! A sheet and a game that have both gone on since the export.

use roguewright_engine::internal::analysis::{Site, rename_entry};
use roguewright_engine::internal::document::Section;
use roguewright_engine::{Document, Packages};
use roguewright_files::table::{Choices, Format, Side, holds_no_work, to_workbook};

use super::grid::{FORMATS, Grid};
use super::{applied, at, edited, export, game, import, preview, refused};

const CUT_DAMAGE: &str = "/cards/cut/program/0/amount";

fn cards() -> [Grid; 2] {
    FORMATS.map(|format| Grid::export(&game(), Section::Cards, format))
}

fn renamed(game: &Document, section: Section, old: &str, new: &str) -> Document {
    let mut renamed = game.clone();
    renamed.apply(rename_entry(&Site::root(game, &Packages::standard()), section, old, new, true)).unwrap();
    renamed
}

fn conflicts(game: &Document, sheet: &Grid) -> Vec<String> {
    let import = preview(game, None, &sheet.bytes(), &Choices::default()).unwrap();
    assert_eq!(import.patches().is_none(), !import.conflicts.is_empty());
    let words =
        |it: &roguewright_files::table::Difference| format!("{}: {} or {}", it.name, it.game_text(), it.sheet_text());
    import.conflicts.iter().map(words).collect()
}

fn settled(game: &Document, sheet: &Grid, side: Side) -> Result<Document, String> {
    let choices = Choices { conflicts: Some(side), ..Choices::default() };
    Ok(applied(game, &preview(game, None, &sheet.bytes(), &choices)?))
}

#[test]
fn an_old_sheet_brings_its_own_changes_and_reverts_none_of_the_games() {
    for mut sheet in cards() {
        let later = edited(&edited(&game(), CUT_DAMAGE, "7"), "/cards/lash/tags", "null");
        let (merged, import) = import(&later, Section::Cards, sheet.set("cut", "cost.energy", "2").bytes()).unwrap();
        assert_eq!(merged, edited(&later, "/cards/cut/cost/energy", "2"));
        assert_eq!(at(&merged, "/cards/slash"), at(&game(), "/cards/slash"), "the variant is not pinned");

        let outdated: Vec<_> = import.outdated.iter().map(|it| (it.game_text(), it.sheet_text())).collect();
        assert_eq!(outdated, [("7", "6"), ("nothing", "fire")]);
        let choices = Choices { cells: [(import.outdated[0].key, Side::Sheet)].into(), conflicts: None };
        assert_eq!(at(&applied(&later, &preview(&later, None, &sheet.bytes(), &choices).unwrap()), CUT_DAMAGE), "6");
    }
}

#[test]
fn a_record_that_was_written_long_ago_is_still_understood() {
    let table = "id,name,rules.heal,export_record\ntin,Tin,4,\
        brLTPJFjcldrMgGGfnHSRGghLTRsLMqNkgLnQCMkGgKCcsDcnQKPFrBHLnQCMkcGmgCnTDLDHTQgrFlKnhBPhjktTlKnhBPzhNBb\
        dBkRlmTjHBqkzfJPR";
    let later = edited(&game(), "/relics/tin/name", r#""Can""#);
    assert_eq!(
        import(&later, Section::Relics, table).unwrap().0,
        edited(&later, "/relics/tin/rules/0/program/0/amount", "4")
    );
}

#[test]
fn a_variant_and_a_twin_column_follow_the_cell_that_was_changed() {
    for mut sheet in cards() {
        sheet.set("cut", "program.damage", "8").set("lash", "program.damage", "5");
        let expected = edited(&edited(&game(), CUT_DAMAGE, "8"), "/cards/lash/numbers/hit", "5");
        assert_eq!(import(&game(), Section::Cards, sheet.bytes()).unwrap().0, expected);
        assert_eq!(import(&expected, Section::Cards, sheet.bytes()).unwrap().1.outdated, []);

        // The variant comes first, and is given the same number by hand.
        sheet.set("slash", "program.damage", "8").rows[1..].reverse();
        assert_eq!(import(&game(), Section::Cards, sheet.bytes()).unwrap().0, expected);
    }
    let [mut sheet, workbook] = cards();
    assert!(!workbook.rows[0].concat().contains("numbers.hit"), "a workbook has it under its step alone");
    sheet.set("lash", "numbers.hit", "5").set("lash", "program.damage", "9");
    assert!(import(&game(), Section::Cards, sheet.bytes()).unwrap_err().contains("the same number as in"));
}

#[test]
fn a_sheet_with_no_records_is_refused_where_it_contradicts_itself() {
    refused("id,numbers.hit,program.damage\nlash,8,4", "Row 2, column C (program.damage): this is the same number");
    refused("id,numbers.hit,program.damage\nlash,4,8", "Row 2, column B (numbers.hit): this is the same number");
    refused("id,program.damage\nslash,6\ncut,8", "Row 2, column B (program.damage): this follows the base");
    refused("id,program.apply_status.burn,upgrade.program.apply_status.burn\nlash,3,2", "this follows the card");
    let (game, _) = import(&game(), Section::Cards, "id,program.damage\nslash,7\ncut,8").unwrap();
    assert_eq!([at(&game, CUT_DAMAGE), at(&game, "/cards/slash/program/0/amount")], ["8", "7"]);
}

#[test]
fn a_cell_that_was_changed_on_both_sides_waits_for_the_designer() {
    for mut sheet in cards() {
        sheet.set("cut", "program.damage", "8").set("cut", "name", "Chop").set("cut", "tags", "ice");
        let later = edited(&edited(&game(), CUT_DAMAGE, "7"), "/cards/cut/tags", r#"["fire"]"#);
        assert_eq!(conflicts(&later, &sheet), ["Cut: 7 or 8", "Cut: fire or ice"]);
        assert_eq!(conflicts(&edited(&game(), CUT_DAMAGE, "8"), &sheet), [""; 0]);

        let chopped = edited(&later, "/cards/cut/name", r#""Chop""#);
        assert_eq!(settled(&later, &sheet, Side::Game).unwrap(), chopped);
        assert_eq!(at(&settled(&later, &sheet, Side::Sheet).unwrap(), CUT_DAMAGE), "8");
        let asked = preview(&later, None, &sheet.bytes(), &Choices::default()).unwrap().conflicts;
        let each = Choices { cells: [(asked[0].key, Side::Sheet), (asked[1].key, Side::Game)].into(), conflicts: None };
        let merged = applied(&later, &preview(&later, None, &sheet.bytes(), &each).unwrap());
        assert_eq!(merged, edited(&chopped, CUT_DAMAGE, "8"));
    }
}

#[test]
fn a_row_that_was_added_in_the_sheet_does_not_revert_what_became_of_its_entry() {
    for mut sheet in cards() {
        sheet.type_row(&[("name", "Poke"), ("program.damage", "3")]).copy_row("cut", "chop");
        let (game, _) = import(&game(), Section::Cards, sheet.bytes()).unwrap();
        let later = edited(&game, "/cards/chop/program/0/amount", "9");
        assert_eq!(import(&later, Section::Cards, sheet.bytes()).unwrap().0, later);
        assert_eq!(conflicts(&edited(&game, "/cards/poke/program/0/amount", "4"), &sheet), ["Poke: 4 or 3"]);
    }
}

#[test]
fn a_deleted_entry_stays_deleted() {
    for mut sheet in cards() {
        let later = edited(&game(), "/cards/lash", "null");
        let (merged, found) = import(&later, Section::Cards, sheet.bytes()).unwrap();
        assert!(merged == later && found.notes[0].contains("no longer has Lash"), "{found:?}");

        sheet.set("lash", "cost.energy", "2");
        assert_eq!(conflicts(&later, &sheet), ["Lash, “hot”: deleted or 2"]);
        assert_eq!(settled(&later, &sheet, Side::Game).unwrap(), later);
        assert!(settled(&later, &sheet, Side::Sheet).unwrap_err().contains("Delete the row"));
        assert!(
            import(&later, Section::Cards, sheet.copy_row("lash", "whip").bytes())
                .unwrap_err()
                .contains("a copy of an entry")
        );
    }
}

#[test]
fn a_cell_follows_its_move_and_is_a_conflict_once_its_step_cannot_be_told() {
    for (format, first_damage) in [(Format::Csv, "moves.damage"), (Format::Workbook, "moves.1.damage")] {
        let mut sheet = Grid::export(&game(), Section::Enemies, format);
        sheet.set("rat", first_damage, "9");
        let [bite, claw] = [0, 1].map(|index| at(&game(), &format!("/enemies/rat/moves/{index}")));
        let swapped = edited(&game(), "/enemies/rat/moves", &format!("[{claw}, {bite}]"));
        let (merged, _) = import(&swapped, Section::Enemies, sheet.bytes()).unwrap();
        assert_eq!(merged, edited(&swapped, "/enemies/rat/moves/1/program/0/amount", "9"));

        let doubled = edited(&game(), "/enemies/rat/moves/0/program/1", r#"{ "kind": "damage", "amount": 5 }"#);
        assert_eq!(conflicts(&doubled, &sheet), ["Rat: 5 or 9"]);
        assert_eq!(conflicts(&edited(&game(), "/enemies/rat/moves", "[]"), &sheet), ["Rat: deleted or 9"]);
    }
}

#[test]
fn former_ids_are_honoured_in_rows_headers_and_cells() {
    let renames = [
        (Section::Cards, "cut", "chop"),
        (Section::Statuses, "burn", "scorch"),
        (Section::Resources, "energy", "mana"),
        (Section::Tags, "ice", "frost"),
    ];
    let later = renames.into_iter().fold(game(), |game, (section, old, new)| renamed(&game, section, old, new));
    let expected = edited(&edited(&later, "/cards/chop/cost/mana", "2"), "/cards/lash/program/1/amount", "3");
    let expected = edited(&expected, "/cards/chop/tags", r#"["frost"]"#);
    for mut sheet in cards() {
        sheet.set("cut", "cost.energy", "2").set("cut", "tags", "ice").set("lash", "program.apply_status.burn", "3");
        assert_eq!(import(&later, Section::Cards, sheet.bytes()).unwrap().0, expected);
    }
    let table = "id,cost.energy,tags,program.apply_status.burn\ncut,2,ice,\nlash,,fire,3";
    assert_eq!(import(&later, Section::Cards, table).unwrap().0, expected);
    assert!(
        import(&later, Section::Cards, "id,name\ncut,A\nchop,B").unwrap_err().contains("row 2 has the id “chop” too")
    );
}

#[test]
fn a_was_column_gives_an_entry_a_new_id() {
    for mut sheet in cards() {
        sheet.add_column("was", "").set("cut", "was", "cut").set("cut", "id", "chop");
        assert_eq!(
            import(&game(), Section::Cards, sheet.bytes()).unwrap().0,
            renamed(&game(), Section::Cards, "cut", "chop")
        );
    }
    refused("id,was\nlash,cut", "“cut” cannot become “lash”, which is taken");
    refused("id,was\nchop,cutt", "no entry has the id “cutt”");
}

#[test]
fn rows_and_columns_may_be_sorted_deleted_and_added() {
    for mut sheet in cards() {
        let later = edited(&game(), "/cards/cut/weight", "2");
        let expected = edited(&later, CUT_DAMAGE, "8");
        sheet.set("cut", "program.damage", "8").remove_column("cost.energy").add_column("Damage per cost", "6.5");
        sheet.add_column("upgrade.cost.energy", "").rows.remove(2);
        sheet.rows[1..].reverse();
        sheet.rows.iter_mut().for_each(|row| row.reverse());
        assert_eq!(import(&later, Section::Cards, sheet.bytes()).unwrap().0, expected);

        // The records were left out of the sorting.
        let [cut, slash] = ["cut", "slash"].map(|id| sheet.get(id, "export_record").to_owned());
        sheet.set("cut", "export_record", &slash).set("slash", "export_record", &cut);
        assert_eq!(import(&later, Section::Cards, sheet.bytes()).unwrap().0, expected);
        let refusal = import(&later, Section::Cards, sheet.set("cut", "export_record", &cut[1..]).bytes()).unwrap_err();
        assert!(refusal.contains("the export record has been changed"), "{refusal}");
    }
}

#[test]
fn numbers_that_another_locale_has_respelled_are_not_changes() {
    let exported = edited(&game(), "/cards/cut/weight", "1.125");
    let mut sheet = Grid::export(&exported, Section::Cards, Format::Csv);
    assert_eq!(sheet.get("cut", "weight"), "1.1250", "where a point groups thousands, 1.125 would become 1125");
    sheet.set("cut", "weight", "1,125").set("cut", "program.damage", "6,00").set("cut", "innate", "FALSCH");
    let later =
        edited(&edited(&edited(&exported, "/cards/cut/weight", "2"), CUT_DAMAGE, "7"), "/cards/cut/innate", "true");
    assert_eq!(import(&later, Section::Cards, sheet.to_csv(b';')).unwrap().0, later);
}

#[test]
fn a_sheet_of_another_section_is_refused_and_one_of_another_game_is_asked_about() {
    for sheet in cards() {
        assert!(import(&game(), Section::Relics, sheet.bytes()).unwrap_err().contains("exported from cards"));
        let other = edited(&edited(&game(), "/id", r#""two""#), "/cards/lash/numbers/hit", "5");
        assert_eq!(conflicts(&other, &sheet), ["Lash, “hot”: 5 or 4"]);
        let lacking = edited(&other, "/cards/slash", "null");
        assert_eq!(at(&settled(&lacking, &sheet, Side::Sheet).unwrap(), "/cards/slash"), at(&game(), "/cards/slash"));
    }
}

#[test]
fn an_export_may_be_replaced_only_while_it_holds_nothing_that_the_game_lacks() {
    let packages = Packages::standard();
    let later = edited(&edited(&game(), CUT_DAMAGE, "7"), "/cards/lash", "null");
    let is_spent = |game: &Document, bytes: &[u8]| holds_no_work(bytes, (game, &packages));
    assert!(
        is_spent(&later, export(&game(), Section::Cards).as_bytes())
            && is_spent(&later, export(&game(), Section::Items).as_bytes())
    );
    assert!(is_spent(&later, &to_workbook((&game(), &packages), &[Section::Cards, Section::Enemies], None).unwrap()));

    let [mut sheet, saved_again] = cards();
    assert!(!is_spent(&game(), &saved_again.bytes()) && !is_spent(&game(), b"id,name\ncut,Cut"));
    assert!(!is_spent(&game(), &sheet.clone().add_column("ideas", "more fire").bytes()));
    assert!(!is_spent(&game(), &sheet.set("cut", "program.damage", "7").bytes()));
    assert!(is_spent(&later, &sheet.bytes()), "it has been imported");
}

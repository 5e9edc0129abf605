//! Rows that are copied to make new entries.

use roguewright_engine::Document;
use roguewright_engine::internal::document::Section;
use roguewright_files::table::{Format, sections_in_use};
use roguewright_files::{SAMPLES, TEMPLATES};

use super::grid::{FORMATS, Grid};
use super::{at, edited, game, import};

fn ids(game: &Document, section: Section) -> Vec<String> {
    game.root().section(section).unwrap().fields().map(|(id, _)| id.to_string()).collect()
}

#[track_caller]
fn assert_copied(game: &Document, section: Section, id: &str) {
    let entry = |id: &str| game.root().section(section).unwrap().get(id).unwrap().clone();
    assert_eq!(entry(&format!("{id}_copy")), entry(id).without("was"), "{section}/{id}");
}

#[test]
fn every_row_of_every_sample_is_copied_whole() {
    for game in SAMPLES.iter().chain(&TEMPLATES).map(|bundled| bundled.document().unwrap()) {
        for section in sections_in_use(&game, None) {
            for format in FORMATS {
                let mut sheet = Grid::export(&game, section, format);
                for id in ids(&game, section) {
                    sheet.copy_row(&id, &format!("{id}_copy"));
                }
                let (copied, _) = import(&game, section, sheet.bytes()).unwrap();
                for id in ids(&game, section) {
                    assert_copied(&copied, section, &id);
                }
            }
        }
    }
}

#[test]
fn a_copy_takes_what_was_changed_in_its_row_and_nothing_of_what_was_changed_in_its_originals() {
    for format in FORMATS {
        let mut sheet = Grid::export(&game(), Section::Cards, format);
        sheet.copy_row("lash", "whip").set("whip", "name", "Whip").set("whip", "program.damage", "9");
        sheet.set("lash", "program.apply_status.burn", "5").copy_row("cut", "").set("", "name", "Hot Cut");
        sheet.set("", "program.apply_status.burn", "1");
        let (copied, found) = import(&game(), Section::Cards, sheet.bytes()).unwrap();
        assert_eq!(found.added[0].to_string(), "New: Whip, a copy of Lash, “hot”");

        let expected = edited(&edited(&game(), "/cards/lash/name", r#""Whip""#), "/cards/lash/numbers/hit", "9");
        assert_eq!(at(&copied, "/cards/whip"), at(&expected, "/cards/lash"));
        assert_eq!(at(&copied, "/cards/hot_cut/program/0"), at(&game(), "/cards/cut/program/0"));
        assert_eq!(at(&copied, "/cards/hot_cut/program/1/status"), r#""burn""#);
    }
}

#[test]
fn with_no_record_a_copy_is_known_by_its_cells_or_is_refused() {
    let game = SAMPLES[0].document().unwrap();
    for section in [Section::Cards, Section::Enemies, Section::Relics] {
        let mut sheet = Grid::export(&game, section, Format::Csv);
        sheet.remove_column("export_record");
        for id in ids(&game, section) {
            sheet.copy_row(&id, &format!("{id}_copy"));
        }
        let (copied, _) = import(&game, section, sheet.bytes()).unwrap();
        for id in ids(&game, section) {
            assert_copied(&copied, section, &id);
        }
    }

    let mut sheet = Grid::export(&super::game(), Section::Cards, Format::Csv);
    sheet.remove_column("export_record").copy_row("cut", "chop").set("chop", "program.damage", "9");
    let aimed = edited(&super::game(), "/cards/cut/program/0/target", r#"{ "kind": "enemies" }"#);
    let (copied, _) = import(&aimed, Section::Cards, sheet.bytes()).unwrap();
    assert_eq!(at(&copied, "/cards/chop"), at(&edited(&aimed, "/cards/cut/program/0/amount", "9"), "/cards/cut"));

    let twins = edited(&aimed, "/cards/nick", &at(&super::game(), "/cards/cut"));
    assert!(import(&twins, Section::Cards, sheet.bytes()).unwrap_err().contains("may be a copy of “cut” or of “nick”"));
}

#[test]
fn a_copy_has_the_values_that_its_row_shows_though_its_original_has_changed_since() {
    for format in FORMATS {
        let mut sheet = Grid::export(&game(), Section::Enemies, format);
        sheet.copy_row("rat", "mouse");
        let later = edited(&game(), "/enemies/rat/health", "70");
        let (copied, _) = import(&later, Section::Enemies, sheet.bytes()).unwrap();
        assert_eq!([at(&copied, "/enemies/rat/health"), at(&copied, "/enemies/mouse/health")], ["70", "30"]);
    }
}

//! What a row of a sheet remembers of its export.
//!
//! Each exported row has one more cell, the record. It holds hashes of the game, the section and the entry that the row
//! came from, and of each filled cell as it was then. With it, an import tells a cell that was changed in the sheet
//! from one that was changed in the game, and finds the original of a copied row.
//!
//! It travels with its row through sorting, filtering and copying, and names cells by their headers, so columns may
//! move. It is written in consonants alone: no program takes it for a number or counts it up when it is dragged, and
//! replacing a word or a number throughout the sheet leaves it alone. Sheets are kept for years, so the layout is
//! fixed:
//!
//! ```text
//! game section entry (column value)… z (column value step)… z checksum
//! ```

use roguewright_engine::internal::document::{Json, Section};
use xxhash_rust::xxh3::xxh3_64;

use super::sheet::plain;

pub const HEADER: &str = "export_record";
pub const LABEL: &str = "Export record";

const ALPHABET: &[u8; 32] = b"bcdfghjklmnpqrstBCDFGHJKLMNPQRST";
const BITS_A_LETTER: usize = 5;
const SEPARATOR: char = 'z';

// How many letters each hash has.
const GAME: usize = 4;
const SECTION: usize = 4;
const ENTRY: usize = 10;
const COLUMN: usize = 5;
const VALUE: usize = 6;
const STEP: usize = 5;
const CHECKSUM: usize = 4;

fn hash(text: &str, letters: usize) -> String {
    let bits = xxh3_64(text.as_bytes());
    (0..letters)
        .map(|place| char::from(ALPHABET[(bits >> (place * BITS_A_LETTER)) as usize % ALPHABET.len()]))
        .collect()
}

fn game_hash(game: &Json) -> String {
    hash(game.text("id").unwrap_or_default(), GAME)
}

/// Spaces around a text, and the kind of its line breaks, make no difference.
fn value_hash(text: &str) -> String {
    hash(&text.trim().replace("\r\n", "\n").replace('\r', "\n"), VALUE)
}

/// What [`ExportRecord::entry`] is for the entry with this id.
pub fn entry_hash(id: &str) -> String {
    hash(id, ENTRY)
}

/// What [`ExportRecord::cells`] calls the column with this header.
pub fn column_hash(header: &str) -> String {
    hash(&plain(header), COLUMN)
}

/// A record in the making.
pub struct Recorder {
    fields: String,
    steps: String,
}

impl Recorder {
    pub fn new(game: &Json, section: Section, id: &str) -> Self {
        Self { fields: game_hash(game) + &hash(section.id(), SECTION) + &entry_hash(id), steps: String::new() }
    }

    /// `step` identifies the step that the cell's number is in, if it is in one.
    pub fn add(&mut self, header: &str, text: &str, step: Option<&str>) {
        let cell = column_hash(header) + &value_hash(text);
        match step {
            Some(step) => self.steps += &(cell + &hash(step, STEP)),
            None => self.fields += &cell,
        }
    }

    pub fn finish(self) -> String {
        let body = format!("{}{SEPARATOR}{}", self.fields, self.steps);
        format!("{body}{SEPARATOR}{}", hash(&body, CHECKSUM))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ExportRecord<'a> {
    game: &'a str,
    section: &'a str,
    pub entry: &'a str,
    fields: &'a str,
    steps: &'a str,
}

/// One cell as it was exported.
#[derive(Clone, Copy, Debug)]
pub struct ExportedCell<'a> {
    value: &'a str,
    /// Empty for a field of the entry itself.
    step: &'a str,
}

impl<'a> ExportRecord<'a> {
    /// `None` if it has been tampered with.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (body, checksum) = text.rsplit_once(SEPARATOR)?;
        if !body.is_ascii() || hash(body, CHECKSUM) != checksum {
            return None;
        }
        let (rest, steps) = body.split_once(SEPARATOR)?;
        let (game, rest) = rest.split_at_checked(GAME)?;
        let (section, rest) = rest.split_at_checked(SECTION)?;
        let (entry, fields) = rest.split_at_checked(ENTRY)?;
        Some(Self { game, section, entry, fields, steps })
    }

    pub fn is_of_game(&self, game: &Json) -> bool {
        self.game == game_hash(game)
    }

    pub fn is_of_section(&self, section: Section) -> bool {
        self.section == hash(section.id(), SECTION)
    }

    /// The cells that were filled, each with the hash of its column.
    pub fn cells(&self) -> impl Iterator<Item = (&'a str, ExportedCell<'a>)> + use<'a> {
        let split = |run: &'a str, width: usize| {
            (0..run.len() / width).map(move |index| {
                let (column, rest) = run[index * width..][..width].split_at(COLUMN);
                let (value, step) = rest.split_at(VALUE);
                (column, ExportedCell { value, step })
            })
        };
        split(self.fields, COLUMN + VALUE).chain(split(self.steps, COLUMN + VALUE + STEP))
    }
}

impl ExportedCell<'_> {
    pub fn was(&self, text: &str) -> bool {
        self.value == value_hash(text)
    }

    pub fn is_in_a_step(&self) -> bool {
        !self.step.is_empty()
    }

    pub fn is_in_step(&self, step: &str) -> bool {
        self.step == hash(step, STEP)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_knows_its_cells_and_notices_any_change_to_itself() {
        let game = Json::object([("id", "fbce".into())]);
        let mut recorder = Recorder::new(&game, Section::Cards, "cut");
        recorder.add("name", "Cut", None);
        recorder.add("program.damage", "6", Some("first"));
        let text = recorder.finish();

        let record = ExportRecord::parse(&text).unwrap();
        assert!(
            record.is_of_game(&game) && record.is_of_section(Section::Cards) && !record.is_of_section(Section::Relics)
        );
        let (_, damage) = record.cells().find(|(column, _)| *column == column_hash("Program.Damage")).unwrap();
        assert!(damage.was(" 6") && !damage.was("7") && damage.is_in_step("first") && !damage.is_in_step("second"));
        for cut in 0..text.len() {
            assert!(ExportRecord::parse(&format!("{}{}", &text[..cut], &text[cut + 1..])).is_none());
        }
    }
}

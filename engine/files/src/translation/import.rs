//! What a translator's file would change in a game.

use std::collections::HashMap;
use std::path::Path as FilePath;

use roguewright_engine::internal::analysis::is_identifier;
use roguewright_engine::internal::document::{Patch, Section};
use roguewright_engine::internal::language::is_known_code;
use roguewright_engine::{Document, Packages};

use super::{Status, Unit, Wording, po, sheet, storing, units};
use crate::encoding::{Encoding, NotText};
use crate::table::{SheetError, Spreadsheet};

const MOST_FAULTS_NAMED: usize = 20;

/// One entry of a file that has come back.
pub(super) struct Returned {
    /// Its line or its cell.
    pub place: String,
    pub key: String,
    pub source: String,
    pub text: String,
    /// `None` in a PO file, where it is a part of the text.
    pub grammar: Option<[String; 3]>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    NotText(#[from] NotText),
    #[error("{0}")]
    Faulty(String),
}

#[derive(Clone, Debug)]
pub struct Import {
    pub code: String,
    /// How many translations it adds or changes.
    pub changed: usize,
    /// What is passed over, and why.
    pub notes: Vec<String>,
    /// `None` if it changes nothing.
    pub patch: Option<Patch>,
}

impl Import {
    /// Reads a PO file, a workbook or a CSV file, by the ending of its name. `code` is for one that names no language.
    /// An empty translation leaves the game's as it is. If any has a fault, nothing is taken over.
    pub fn read(
        (file, bytes): (&FilePath, &[u8]),
        encoding: Encoding,
        (document, packages): (&Document, &Packages),
        code: Option<&str>,
    ) -> Result<Self, ImportError> {
        let is_sheet = file
            .extension()
            .is_some_and(|ending| ["xlsx", "csv", "tsv"].iter().any(|known| ending.eq_ignore_ascii_case(known)));
        let (named, returned) = if is_sheet {
            let sheets = Spreadsheet::read(bytes, encoding).map_err(|error| match error {
                SheetError::NotText(cause) => ImportError::NotText(cause),
                SheetError::Unreadable(cause) => ImportError::Faulty(cause),
            })?;
            let languages = || document.root().section(Section::Languages).into_iter().flat_map(|all| all.fields());
            sheet::read(&sheets, |row| {
                languages().all(|(_, it)| {
                    it.get("texts").and_then(|texts| texts.get(&row.key)?.text("text")) != Some(&row.text)
                })
            })
        } else {
            po::read(&encoding.decode(bytes)?)
        }
        .map_err(ImportError::Faulty)?;
        if returned.is_empty() && named.is_none() {
            return Err(ImportError::Faulty("It holds no translations.".into()));
        }
        Self::of(&returned, (document, packages), language_of(document, named, code)?)
    }

    fn of(
        returned: &[Returned],
        (document, packages): (&Document, &Packages),
        code: String,
    ) -> Result<Self, ImportError> {
        let units = units(document, packages, &code);
        let by_key: HashMap<_, _> = units.iter().map(|unit| (&*unit.key, unit)).collect();
        let by_source: HashMap<_, _> =
            units.iter().filter(|unit| !unit.is_message()).rev().map(|unit| (unit.source.trim(), unit)).collect();
        let (mut changes, mut notes) = (Vec::new(), Vec::new());
        for row in returned.iter().filter(|row| !row.text.trim().is_empty()) {
            let own = by_key
                .get(&*row.key)
                .copied()
                .filter(|unit| unit.is_message() || unit.source.trim() == row.source.trim());
            let added = || row.key.starts_with('-').then(|| Unit::helper(&row.key, Wording::default()));
            let moved = || by_source.get(row.source.trim()).filter(|unit| unit.status != Status::Translated).copied();
            let Some(unit) = own.or_else(moved).cloned().or_else(added) else {
                notes.push(format!(
                    "{}: “{}” is no longer there in the game, so its translation is passed over.",
                    row.place, row.source
                ));
                continue;
            };
            let wording = row
                .grammar
                .clone()
                .map_or_else(|| po::wording(&unit, &row.text), |grammar| Wording { text: row.text.clone(), grammar });
            let is_same = wording.text == unit.wording.text.trim() && wording.grammar == unit.wording.grammar;
            if !is_same || unit.status == Status::Outdated {
                changes.push((row, unit, wording));
            }
        }
        let patch = storing(
            document.root(),
            &code,
            changes.iter().map(|(_, unit, wording)| (unit.path(&code), unit.stored(wording))),
        );
        // A message may use a helper that comes with it.
        let mut after = document.clone();
        after.apply([patch.clone()]);
        let faults: Vec<_> = changes
            .iter()
            .filter_map(|(row, unit, wording)| {
                Some(format!("{}: {}", row.place, unit.fault(after.root(), &code, wording)?))
            })
            .collect();
        if !faults.is_empty() {
            let more =
                faults.len().checked_sub(MOST_FAULTS_NAMED + 1).map(|more| format!("There are {} more.", more + 1));
            return Err(ImportError::Faulty(
                faults.into_iter().take(MOST_FAULTS_NAMED).chain(more).collect::<Vec<_>>().join("\n"),
            ));
        }
        Ok(Self { changed: changes.len(), patch: (!changes.is_empty()).then_some(patch), code, notes })
    }
}

/// The language that a file is for. An editor may have made `de_DE` of `de`.
fn language_of(document: &Document, named: Option<String>, asked: Option<&str>) -> Result<String, ImportError> {
    let named = named
        .map(|code| code.replace('-', "_").to_lowercase())
        .filter(|code| is_known_code(code) && is_identifier(code));
    let known =
        |code: String| document.language_for(&code).filter(|own| code.starts_with(&format!("{own}_"))).unwrap_or(code);
    match (named.clone().map(known), asked) {
        (Some(own), Some(asked)) if own != asked && named.as_deref() != Some(asked) => {
            Err(ImportError::Faulty(format!("It is for the language “{own}”, and not for “{asked}”.")))
        }
        (_, Some(asked)) => Ok(asked.into()),
        (own, None) => {
            own.ok_or_else(|| ImportError::Faulty("It does not say which language it is for. Name one.".into()))
        }
    }
}

//! Which section a sheet is of, and what stands in which of its columns.

use std::collections::{HashMap, HashSet};

use roguewright_engine::Packages;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Path, Section};

use super::{CellKey, Importer};
use crate::table::cells::former_ids;
use crate::table::export::section_site;
use crate::table::record::{self, ExportRecord};
use crate::table::sheet::{ID, Line, Sheet, Spreadsheet, plain};
use crate::table::{Column, Table, headers, places};

/// The header of a column that gives a row's entry a new id: it holds the old one.
pub const WAS: &str = "was";
/// A header that is so few slips away from a real one is a mistake, and not a column of the designer's own.
const MOST_SLIPS: usize = 2;

pub fn has_records(sheet: &Sheet) -> bool {
    sheet.column(record::HEADER).is_some()
}

/// The section that the first intact record in a sheet names.
fn recorded_section(sheet: &Sheet) -> Option<Section> {
    let column = sheet.column(record::HEADER)?;
    let record = sheet.lines.iter().find_map(|line| ExportRecord::parse(line.text(column)))?;
    Section::ALL.into_iter().find(|section| record.is_of_section(*section))
}

fn named_section(sheet: &Sheet, packages: &Packages) -> Option<Section> {
    let name = plain(sheet.name.as_ref()?);
    packages.sections().find(|section| section.id == name || plain(&section.plural) == name)?.section
}

/// The places of the sheets that are imported, each with its section.
pub fn sheets_to_read(
    importer: &mut Importer<'_>,
    file: &Spreadsheet,
    only: Option<Section>,
    likely: Option<Section>,
) -> Vec<(usize, Section)> {
    let packages = importer.packages;
    let for_a_lone_sheet = if file.sheets.len() == 1 { only.or(likely) } else { None };
    let mut sheets: Vec<_> = file.sheets.iter().enumerate().collect();
    // Of a sheet and a copy of it, the one that still has the section's name counts.
    sheets.sort_by_key(|(_, sheet)| named_section(sheet, packages).is_none());
    let mut found: Vec<(usize, Section)> = Vec::new();
    let mut unused = file.others.clone();
    for (index, sheet) in sheets {
        let said = recorded_section(sheet).or_else(|| named_section(sheet, packages));
        let Some(section) = said.or(for_a_lone_sheet) else {
            unused.extend(sheet.name.clone());
            continue;
        };
        let name = sheet.name.as_deref().unwrap_or_default();
        match found.iter().find(|(_, taken)| *taken == section).map(|(other, _)| &file.sheets[*other]) {
            _ if only.is_some_and(|only| only != section) => {}
            None => found.push((index, section)),
            Some(other) if named_section(other, packages).is_some() => unused.push(name.into()),
            Some(other) => importer.faults.push(format!(
                "The sheets “{}” and “{name}” are both of {section}. Call the one that counts “{section}”.",
                other.name.as_deref().unwrap_or_default()
            )),
        }
    }
    for name in unused {
        importer.pass_over(format!("The sheet “{name}” is passed over: it is not that of a section."));
    }
    if found.is_empty() {
        let said: Vec<_> = file.sheets.iter().filter_map(recorded_section).map(Section::id).collect();
        importer.faults.push(match only {
            Some(only) if !said.is_empty() => {
                format!("The file was exported from {}, and not from {only}.", said.join(", "))
            }
            Some(only) => format!("No sheet is called “{only}”."),
            None => "The file does not say which section it is of. Import it into one, or name its sheets after them."
                .into(),
        });
    }
    found.sort_unstable();
    found
}

/// A sheet, with the meaning of its columns.
pub struct Layout<'a> {
    pub sheet: &'a Sheet,
    /// The sheet's place in its file.
    index: usize,
    /// The path of the section.
    pub section: Path,
    pub table: Table,
    pub id: usize,
    pub record: Option<usize>,
    pub columns: Vec<SheetColumn>,
    /// Whether the sheet has each column that every export as CSV has.
    pub is_complete: bool,
}

pub struct SheetColumn {
    /// The column's index, from the left.
    pub at: usize,
    pub column: Column,
    /// What a record calls it.
    pub hash: String,
    /// The header names an entry by an id that it no longer has.
    pub is_renamed: bool,
}

impl<'a> Layout<'a> {
    pub fn of(importer: &mut Importer<'_>, sheet: &'a Sheet, index: usize, section: Section) -> Option<Self> {
        let document = importer.document.clone();
        let site = section_site(&document, importer.packages, section).ok()?;
        let (table, blank) = (Table::of(&site), places::blank(&site)?);
        let known = KnownColumns::of(&table, &site, &blank);
        let (id, record) = (sheet.column(ID)?, sheet.column(record::HEADER));
        let filled: HashSet<_> = sheet.lines.iter().flat_map(|line| &line.cells).map(|(column, _)| *column).collect();
        let present: HashSet<_> = sheet.header.headers().map(|(_, typed)| plain(typed)).collect();

        let mut columns = Vec::new();
        let mut seen = HashSet::new();
        for (at, typed) in sheet.header.headers() {
            let place = || sheet.place(sheet.header.number, at);
            let is_fixed = [ID, record::HEADER, WAS].contains(&&*plain(typed));
            let renamed = known.after_renaming(typed).filter(|_| !is_fixed);
            let is_renamed = renamed.is_some();
            let column = renamed.or_else(|| known.find(typed)).filter(|_| !is_fixed);
            let header = column.as_ref().map_or_else(|| plain(typed), |column| column.header.to_string());
            match column {
                _ if (is_fixed || column.is_some()) && !seen.insert(header.clone()) => {
                    importer.faults.push(format!("{}: the column “{typed}” is there twice.", place()));
                }
                Some(column) => {
                    let hash = record::column_hash(if is_renamed { typed } else { &header });
                    columns.push(SheetColumn { at, column, hash, is_renamed });
                }
                None if is_fixed || !filled.contains(&at) => {}
                None => match known.nearly(&header).filter(|meant| !present.contains(&plain(meant))) {
                    Some(meant) => importer
                        .faults
                        .push(format!("{}: there is no column “{typed}”. Did you mean “{meant}”?", place())),
                    None => importer
                        .pass_over(format!("{}: “{typed}” is no column of this table, and is passed over.", place())),
                },
            }
        }
        let mut headless: Vec<_> = filled.into_iter().filter(|at| sheet.header.cell(*at).is_none()).collect();
        headless.sort_unstable();
        for at in headless.into_iter().filter(|at| *at < sheet.header.width) {
            importer.pass_over(format!(
                "{}: the column has no header, and is passed over.",
                sheet.place(sheet.header.number, at)
            ));
        }
        importer.import.has_own_content |= record.is_none();
        let is_complete = places::declared(&blank).iter().all(|header| seen.contains(&**header));
        Some(Self { sheet, index, section: site.path, table, id, record, columns, is_complete })
    }

    pub fn key(&self, line: &Line, column: usize) -> CellKey {
        CellKey { sheet: self.index, row: line.number, column }
    }

    /// A cell in words, such as "Row 4, column C (cost.energy)".
    pub fn place(&self, line: &Line, column: &SheetColumn) -> String {
        format!("{} ({})", self.sheet.place(line.number, column.at), column.column.header)
    }

    /// `None` if the cell is empty, or the sheet has no such column.
    pub fn text<'l>(&self, line: &'l Line, header: &str) -> Option<&'l str> {
        let column = self.columns.iter().find(|it| *it.column.header == *header)?;
        Some(line.text(column.at)).filter(|text| !text.is_empty())
    }
}

/// The columns that a section has or could have.
struct KnownColumns<'a> {
    blank: &'a Site<'a>,
    /// Each header that some entry has a place for, as it is and in its plain form.
    headers: HashMap<String, &'a str>,
    columns: Vec<Column>,
    /// The entries of any section that had an id before, by that id.
    heirs: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> KnownColumns<'a> {
    fn of(table: &'a Table, section: &Site<'a>, blank: &'a Site<'a>) -> Self {
        let places = table.rows.iter().flat_map(|row| &row.places);
        let in_rows = places.flat_map(|place| [&place.header].into_iter().chain(&place.flat_header));
        let all: HashSet<&str> = in_rows.chain(table.columns.iter().map(|it| &it.header)).map(|it| &**it).collect();
        let mut headers: HashMap<_, _> = all.iter().map(|header| (plain(header), *header)).collect();
        headers.extend(all.iter().map(|header| ((*header).to_owned(), *header)));

        let mut heirs = HashMap::<_, Vec<_>>::new();
        let sections = section.packages.sections().filter_map(|it| section.root.get(&it.id));
        for (id, entry) in sections.flat_map(Json::fields) {
            for former in former_ids(entry) {
                heirs.entry(former).or_default().push(&**id);
            }
        }
        let columns = [table.columns.clone(), table.flat_columns(section)].concat();
        Self { blank, headers, columns, heirs }
    }

    fn described(&self, header: &str) -> Column {
        headers::describe(self.blank, header.into()).0
    }

    fn in_use(&self, typed: &str) -> Option<&'a str> {
        self.headers.get(typed).or_else(|| self.headers.get(&plain(typed))).copied()
    }

    /// The column that a header or a label stands for, even if no entry has anything in it yet.
    fn find(&self, typed: &str) -> Option<Column> {
        let header = plain(typed);
        let own = header.trim_start_matches(places::UPGRADE);
        let is_possible = || {
            (places::field(self.blank, own).is_some() || headers::is_of_program(self.blank, own))
                && (own == header || self.blank.field("upgrade").is_some())
        };
        match self.in_use(typed) {
            Some(known) => Some(self.described(known)),
            None if is_possible() => Some(self.described(&header)),
            None => self.labelled(typed).or_else(|| self.labelled(&headers::without_row_name(typed)?)),
        }
    }

    fn labelled(&self, typed: &str) -> Option<Column> {
        let label = plain(typed);
        self.columns.iter().find(|column| plain(&column.label) == label).cloned()
    }

    /// `program.apply_status.scorch` for `program.apply_status.burn`, if that status has been given another id.
    fn after_renaming(&self, typed: &str) -> Option<Column> {
        if self.in_use(typed).is_some() || typed.contains("numbers.") {
            return None;
        }
        let stem = places::stem(typed);
        let parts: Vec<_> = stem.split('.').collect();
        let with = |index: usize, heir: &str| {
            [&parts[..index], &[heir], &parts[index + 1..]].concat().join(".") + &typed[stem.len()..]
        };
        let heirs = |index: usize| self.heirs.get(parts[index]).into_iter().flatten().map(move |heir| (index, *heir));
        let known = (1..parts.len()).flat_map(heirs).find_map(|(index, heir)| self.in_use(&with(index, heir)))?;
        Some(self.described(known))
    }

    /// The header that a plain one may be a misspelling of.
    fn nearly(&self, header: &str) -> Option<&str> {
        let near = self.columns.iter().map(|it| &*it.header).filter(|it| it.len().abs_diff(header.len()) <= MOST_SLIPS);
        let (slips, meant) = near.map(|it| (strsim::damerau_levenshtein(header, it), it)).min()?;
        // In a short word, two slips make another word.
        (slips <= MOST_SLIPS && slips * 3 < meant.len()).then_some(meant)
    }
}

//! A table's way to a spreadsheet and back. An import is all or nothing, and touches only the cells that differ.

use std::collections::HashMap;
use std::fmt;
use std::path::Path as FilePath;

use roguewright_engine::internal::limits::ENTRIES;
use roguewright_engine::internal::{Json, Patch, Path, Shape, Site, closest, entry_name, id_from_name, is_identifier};
use roguewright_engine::{Document, Packages, Problem};

use super::cells::{self, DecimalMark, cell_text};
use super::sheet::{self, Line, Sheet};
use super::{Column, Row, Table, places};
use crate::ImportError;
use crate::read::read_text;

impl Table {
    pub fn to_csv(&self, section: &Site<'_>) -> Vec<u8> {
        let header = ["id".into()].into_iter().chain(self.columns.iter().map(|column| column.header.to_string()));
        let line = |row: &Row| {
            let entry = section.child(&(&row.id).into())?;
            let text = |column: &Column| row.cell(&entry, &column.header).as_ref().map(cell_text).unwrap_or_default();
            Some([row.id.to_string()].into_iter().chain(self.columns.iter().map(text)).collect())
        };
        // Writing to memory cannot fail.
        sheet::write([header.collect()].into_iter().chain(self.rows.iter().filter_map(line))).unwrap_or_default()
    }
}

/// What a spreadsheet would do to a game.
#[derive(Clone, Debug, Default)]
pub struct TableImport {
    /// The names of the new entries.
    pub added: Vec<String>,
    /// To the entries that the game had.
    pub changes: Vec<CellChange>,
    /// What was read and is not used.
    pub notes: Vec<String>,
    pub patches: Vec<Patch>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellChange {
    pub name: String,
    pub column: String,
    pub before: String,
    pub after: String,
}

impl fmt::Display for CellChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = [&self.before, &self.after].map(|text| if text.is_empty() { "nothing" } else { text });
        write!(f, "{}, {}: {before} → {after}", self.name, self.column)
    }
}

impl TableImport {
    /// `goes_on` is told how many rows are done, and of how many. It may stop the import.
    pub fn read(
        file: &FilePath,
        game: (&Document, &Packages),
        section: &str,
        goes_on: impl Fn(usize, usize) -> bool,
    ) -> Result<Self, ImportError> {
        let refuse = |fault| ImportError(vec![fault]);
        let text = read_text(file).map_err(|cause| refuse(format!("{} cannot be read: {cause}.", file.display())))?;
        if text.starts_with("PK\u{3}\u{4}") {
            return Err(refuse(format!("{} is a workbook. Save it as CSV, and import that.", file.display())));
        }
        Self::parse(&text, game, section, goes_on)
    }

    pub fn parse(
        text: &str,
        (game, packages): (&Document, &Packages),
        section: &str,
        goes_on: impl Fn(usize, usize) -> bool,
    ) -> Result<Self, ImportError> {
        let refuse = |fault| ImportError(vec![fault]);
        let site = Site::root(game, packages).field(section).filter(|site| matches!(site.shape, Shape::Section(_)));
        let (blank, site) = site
            .as_ref()
            .and_then(places::blank)
            .zip(site)
            .ok_or_else(|| refuse(format!("There is no section “{section}”.")))?;
        let table = Table::of(&site);
        let rate = |cells: &[String]| cells.iter().filter(|cell| column_for(&table, &blank, cell).is_some()).count();
        let Sheet { header, lines, mark } = sheet::read(text, rate).map_err(refuse)?;
        if lines.len() > ENTRIES {
            return Err(refuse(format!("There are more rows than the limit of {ENTRIES} entries.")));
        }
        let (import, faults, written) = Default::default();
        let mut importer = Importer { before: &site, document: game.clone(), mark, import, faults, written };
        let layout = importer.layout(&table, &blank, &header, &lines);
        // Entries are made first, so that any row may name any other.
        let mut ids = Ids::of(&site);
        let entries: Vec<_> =
            lines.iter().filter_map(|line| Some((importer.entry(line, &layout, &mut ids)?, line))).collect();
        let known: HashMap<_, _> = table.rows.iter().map(|row| (&*row.id, row)).collect();
        let (old, new): (Vec<_>, Vec<_>) = entries.iter().partition(|(id, _)| known.contains_key(&**id));
        for (done, (id, line)) in old.into_iter().chain(new).enumerate() {
            match known.get(&**id) {
                _ if !goes_on(done, entries.len()) => return Err(refuse("The import was stopped.".into())),
                Some(row) => importer.change(row, line, &layout),
                None => importer.fill(id, line, &layout),
            }
        }
        importer.finish()
    }
}

/// Case, spaces and underscores make no difference to a header.
fn plain(header: &str) -> String {
    header
        .to_lowercase()
        .split(|letter: char| letter.is_whitespace() || letter == '_')
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("_")
}

/// The column that a header or a label stands for, even if no entry has anything in it yet.
fn column_for(table: &Table, blank: &Site<'_>, typed: &str) -> Option<Column> {
    let (header, find) =
        (plain(typed), |is_it: &dyn Fn(&Column) -> bool| table.columns.iter().find(|it| is_it(it)).cloned());
    let own = header.trim_start_matches(places::UPGRADE);
    let is_possible = (places::field(blank, own).is_some() || places::is_of_program(blank, own))
        && (own == header || blank.field("upgrade").is_some());
    find(&|column| *column.header == *typed.trim())
        .or_else(|| find(&|column| plain(&column.header) == header))
        .or_else(|| is_possible.then(|| places::describe(blank, (*header).into()).0))
        .or_else(|| find(&|column| plain(&column.label) == header))
}

/// What stands at which position of a line.
struct Layout {
    id: usize,
    columns: Vec<(usize, Column)>,
    width: usize,
}

impl Layout {
    fn cells<'a>(&'a self, line: &'a Line) -> impl Iterator<Item = (String, &'a Column, &'a str)> {
        self.columns.iter().filter_map(|(at, column)| {
            let text = line.cells.get(*at)?;
            Some((format!("{} ({})", sheet::place(line.number, *at), column.header), column, &**text))
        })
    }

    fn text<'a>(&self, line: &'a Line, header: &str) -> Option<&'a str> {
        let (at, _) = self.columns.iter().find(|(_, column)| *column.header == *header)?;
        Some(line.cells.get(*at)?.trim()).filter(|text| !text.is_empty())
    }
}

/// The ids of a section.
struct Ids {
    /// By their lower case.
    known: HashMap<String, String>,
    /// With the row that has each.
    seen: HashMap<String, usize>,
}

impl Ids {
    fn of(section: &Site<'_>) -> Self {
        let known = section.json().fields().map(|(id, _)| (id.to_lowercase(), id.to_string()));
        Self { known: known.collect(), seen: HashMap::new() }
    }
}

struct Importer<'a> {
    /// The section as it was.
    before: &'a Site<'a>,
    document: Document,
    mark: DecimalMark,
    import: TableImport,
    faults: Vec<String>,
    /// Each value that has been set, with the cell that it is from.
    written: Vec<(Path, String)>,
}

impl Importer<'_> {
    fn root(&self) -> Site<'_> {
        Site::root(&self.document, self.before.packages)
    }

    fn apply(&mut self, patches: Vec<Patch>) {
        if self.document.apply(patches.clone()).is_some() {
            self.import.patches.extend(patches);
        }
    }

    fn layout(&mut self, table: &Table, blank: &Site<'_>, header: &Line, lines: &[Line]) -> Layout {
        let id = header.cells.iter().position(|cell| plain(cell) == "id").unwrap_or_default();
        let mut columns: Vec<(usize, Column)> = Vec::new();
        for (at, typed) in header.cells.iter().map(|cell| cell.trim()).enumerate().filter(|(at, _)| *at != id) {
            let place = sheet::place(header.number, at);
            let is_empty = || lines.iter().filter_map(|line| line.cells.get(at)).all(|cell| cell.trim().is_empty());
            let absent =
                table.columns.iter().filter(|it| header.cells.iter().all(|cell| plain(cell) != plain(&it.header)));
            match column_for(table, blank, typed) {
                Some(column) if columns.iter().all(|(_, other)| other.header != column.header) => {
                    columns.push((at, column))
                }
                None if plain(typed) != "id" && is_empty() => {}
                None if plain(typed) != "id" => {
                    match closest(typed, absent.map(|it| (&*it.header, it.label.clone()))) {
                        Some((meant, _)) if strsim::damerau_levenshtein(&plain(typed), meant) <= 2 => {
                            self.faults.push(format!("{place}: there is no column “{typed}”. Did you mean “{meant}”?"))
                        }
                        _ => self
                            .import
                            .notes
                            .push(format!("{place}: “{typed}” is no column of this table, and is passed over.")),
                    }
                }
                _ => self.faults.push(format!("{place}: the column “{typed}” is there twice.")),
            }
        }
        Layout { id, columns, width: header.cells.len() }
    }

    /// The id of a line's entry, which is made if the game lacks it.
    fn entry(&mut self, line: &Line, layout: &Layout, ids: &mut Ids) -> Option<String> {
        let (typed, name) = (line.cells.get(layout.id).map_or("", |id| id.trim()), layout.text(line, "name"));
        let id = match ids.known.get(&typed.to_lowercase()) {
            Some(id) if self.before.json().get(typed).is_none() => id.clone(),
            _ if typed.is_empty() => name.map(|name| id_from_name(name, |_| false)).unwrap_or_default(),
            _ => typed.into(),
        };
        let is_new = self.before.json().get(&id).is_none();
        let stray = line.cells.iter().enumerate().skip(layout.width).find(|(_, cell)| !cell.trim().is_empty());
        let fault = match (stray, ids.seen.insert(id.clone(), line.number)) {
            (Some((at, _)), _) => {
                (at, "this cell has no header. A comma or a semicolon in a cell needs quotation marks.".into())
            }
            _ if id.is_empty() => (layout.id, "the row has neither an id nor a name.".into()),
            _ if typed.is_empty() && !is_new => {
                (layout.id, format!("the id is empty, and “{id}” is taken. Fill it in."))
            }
            _ if is_new && !is_identifier(&id) => (
                layout.id,
                format!(
                    "“{id}” cannot be an id: it must start with a letter, and hold only letters, digits and underscores."
                ),
            ),
            (_, Some(row)) => (layout.id, format!("row {row} has the id “{id}” too.")),
            _ => {
                if is_new {
                    self.add(&id, name, layout.text(line, "extends").is_some());
                    ids.known.insert(id.to_lowercase(), id.clone());
                }
                return Some(id);
            }
        };
        self.faults.push(format!("{}: {}", sheet::place(line.number, fault.0), fault.1));
        None
    }

    fn add(&mut self, id: &str, name: Option<&str>, is_variant: bool) {
        let (path, name) = (self.before.path.join(id), name.map_or_else(|| entry_name(&Json::Null, id), str::to_owned));
        let named = Json::object([("name", (*name).into())]);
        let site = self.root().at(&path).filter(|_| !is_variant);
        let entry = site.map_or(named.clone(), |site| site.completed(named));
        let patches = self.root().assign(&path, Some(entry));
        self.apply(patches);
        self.import.added.push(name);
    }

    /// Cells are compared with the game as it was, so a variant whose cell is left alone follows its base.
    fn change(&mut self, row: &Row, line: &Line, layout: &Layout) {
        let Some(entry) = self.before.child(&(&row.id).into()) else { return };
        let (name, first) = (entry_name(entry.json(), &row.id), self.written.len());
        for (place, column, text) in layout.cells(line) {
            let Some(site) = row.cell(&entry, &column.header) else {
                let lack = if column.header.starts_with(places::UPGRADE) { "no such upgrade" } else { "no such step" };
                let fault = || format!("{place}: {name} has {lack}. Add it in the studio, or leave the cell empty.");
                self.faults.extend((!text.trim().is_empty()).then(fault));
                continue;
            };
            let before = cell_text(&site);
            let Some(after) = self.value_for(&site.path, &before, text, &place).filter(|after| *after != before) else {
                continue;
            };
            // A named number may stand in several columns.
            match self.written[first..].iter().find(|(path, _)| *path == site.path) {
                None => {
                    self.set(&site.path, text, place);
                    self.import.changes.push(CellChange {
                        name: name.clone(),
                        column: column.label.clone(),
                        before,
                        after,
                    });
                }
                Some(_) if self.root().at(&site.path).is_some_and(|now| cell_text(&now) == after) => {}
                Some((_, other)) => {
                    self.faults.push(format!("{place}: this is the same number as in {other}, but differs from it."))
                }
            }
        }
    }

    fn fill(&mut self, id: &str, line: &Line, layout: &Layout) {
        let path = self.before.path.join(id);
        let mut cells: Vec<_> = layout.cells(line).filter(|(.., text)| !text.trim().is_empty()).collect();
        // Whatever the order of the columns, each comes after those that it builds on.
        cells.sort_by_cached_key(|(_, Column { header, .. }, _)| {
            (
                **header != *"extends",
                header.starts_with(places::UPGRADE),
                !header.contains("numbers."),
                header.contains('#'),
                header.matches('.').count(),
                header.clone(),
            )
        });
        for (place, column, text) in cells {
            let Some(site) = self.make_room(&path, &column.header) else {
                self.import.notes.push(format!("{place}: a new entry has no such step, so this is passed over."));
                continue;
            };
            let before = self.root().at(&site).as_ref().map(cell_text).unwrap_or_default();
            if self.value_for(&site, &before, text, &place).is_some_and(|after| after != before) {
                self.set(&site, text, place);
            }
        }
    }

    /// The place of a new entry's cell. It gets the upgrade or the step that this takes.
    fn make_room(&mut self, path: &Path, header: &str) -> Option<Path> {
        let find = |root: Site<'_>| {
            let entry = root.at(path)?;
            Some(Row::of(&entry, &"".into()).cell(&entry, header)?.path)
        };
        find(self.root()).or_else(|| {
            let patches = match self.root().at(path).filter(|_| !header.starts_with(places::UPGRADE)) {
                Some(entry) => places::new_step(&entry, header).map(|(at, step)| self.root().insert(&at, step))?,
                None if self.document.root().at(&path.join("upgrade")).is_some() => return None,
                None => self.root().assign(&path.join("upgrade"), Some(Json::empty_object())),
            };
            let mut tried = self.document.clone();
            tried.apply(patches.clone());
            find(Site::root(&tried, self.before.packages)).inspect(|_| self.apply(patches))
        })
    }

    /// How a cell would read once it is imported. `None` if it is as `before`, or at fault.
    fn value_for(&mut self, path: &Path, before: &str, text: &str, place: &str) -> Option<String> {
        if before.replace("\r\n", "\n").replace('\r', "\n").trim() == text.trim() {
            return None;
        }
        let read = self
            .root()
            .at(path)
            .map(|site| cells::read(&site, text, self.mark).map(|value| cell_text(&Site { value, ..site })))?;
        read.map_err(|cause| self.faults.push(format!("{place}: {cause}"))).ok()
    }

    fn set(&mut self, path: &Path, text: &str, place: String) {
        let value = self.root().at(path).and_then(|site| cells::read(&site, text, self.mark).ok()?);
        let patches = self.root().assign(path, value);
        self.apply(patches);
        self.written.push((path.clone(), place));
    }

    /// A cell may rest on others, so what they come to is checked at the end.
    fn finish(mut self) -> Result<TableImport, ImportError> {
        let errors: Vec<_> = self.document.check(self.before.packages).into_iter().filter(Problem::is_error).collect();
        let at: HashMap<_, _> = self.written.iter().map(|(path, place)| (path, place)).collect();
        for error in errors {
            let place = (0..=error.path.keys().len()).find_map(|depth| at.get(&error.path.first(depth)));
            self.faults.extend(place.map(|place| format!("{place}: {}", error.message)));
        }
        if self.faults.is_empty() { Ok(self.import) } else { Err(ImportError(self.faults)) }
    }
}

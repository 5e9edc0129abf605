//! Gettext's PO files.
//!
//! The context of an entry is its unit's key. A noun's translation may go on with its grammar, as in
//! `Hieb | Hiebe | masculine`. One that is out of date is marked `fuzzy`.

use super::import::Returned;
use super::{Status, Unit, Wording};

const NOUN_HINT: &str = "A name. Its plural and its gender may follow: Name | Names | masculine, feminine or neuter";

fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('\t', "\\t").replace('\r', "\\r");
    let lines = escaped.replace('\n', "\\n\"\n\"");
    if text.contains('\n') { format!("\"\"\n\"{lines}\"") } else { format!("\"{lines}\"") }
}

fn has_grammar(unit: &Unit) -> bool {
    unit.is_noun && !unit.source.contains('|') && !unit.wording.text.contains('|')
}

pub fn write(title: &str, code: &str, units: &[Unit]) -> String {
    let title = title.replace('\n', " ");
    let header = format!(
        "Project-Id-Version: {title}\nLanguage: {code}\nMIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\nContent-Transfer-Encoding: 8bit\n"
    );
    let entry = |unit: &Unit| {
        let Wording { text, grammar } = &unit.wording;
        let given =
            grammar.iter().rposition(|form| !form.is_empty()).filter(|_| has_grammar(unit)).map_or(0, |last| last + 1);
        let translation =
            [text].into_iter().chain(&grammar[..given]).map(String::as_str).collect::<Vec<_>>().join(" | ");
        let comments =
            unit.context.lines().chain(has_grammar(unit).then_some(NOUN_HINT)).map(|line| format!("#. {line}\n"));
        let flags = if unit.status == Status::Outdated { "#, fuzzy\n" } else { "" };
        let [key, source, translation] = [&unit.key, &unit.source, &translation].map(|text| quoted(text));
        format!("\n{}{flags}msgctxt {key}\nmsgid {source}\nmsgstr {translation}\n", comments.collect::<String>())
    };
    format!("msgid \"\"\nmsgstr {}\n{}", quoted(&header), units.iter().map(entry).collect::<String>())
}

/// The wording in a translation, with the grammar that follows a noun.
pub fn wording(unit: &Unit, translation: &str) -> Wording {
    let mut parts = translation.splitn(if has_grammar(unit) { 4 } else { 1 }, '|').map(|part| part.trim().to_owned());
    Wording {
        text: parts.next().unwrap_or_default(),
        grammar: std::array::from_fn(|_| parts.next().unwrap_or_default()),
    }
}

fn unquoted(line: &str) -> Result<String, &'static str> {
    let mut letters =
        line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).ok_or("A text has to stand in quotes")?.chars();
    let mut text = String::new();
    while let Some(letter) = letters.next() {
        text.push(match (letter, if letter == '\\' { letters.next() } else { None }) {
            ('"', _) => return Err("A quote within a text needs a backslash before it"),
            (_, Some('n')) => '\n',
            (_, Some('t')) => '\t',
            (_, Some('r')) => '\r',
            (_, Some(escaped @ ('"' | '\\'))) => escaped,
            ('\\', _) => return Err("A backslash has to be followed by n, t, r, a quote or another backslash"),
            _ => letter,
        });
    }
    Ok(text)
}

/// One entry, with its `msgctxt`, `msgid` and `msgstr`.
#[derive(Default)]
struct Entry {
    line: usize,
    is_fuzzy: bool,
    fields: [Option<String>; 3],
}

/// The language that a file names, and its entries that are not fuzzy.
pub fn read(text: &str) -> Result<(Option<String>, Vec<Returned>), String> {
    let (mut entries, mut entry, mut field) = (Vec::new(), Entry::default(), None);
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (number, line) in (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty()) {
        let fault = |cause: &str| format!("Line {number}: {cause}.");
        if entry.fields[2].is_some() && !line.starts_with('"') {
            entries.push(std::mem::take(&mut entry));
            field = None;
        }
        if let Some(comment) = line.strip_prefix('#') {
            // An obsolete entry takes its flags with it.
            entry.is_fuzzy =
                !comment.starts_with('~') && (entry.is_fuzzy || comment.starts_with(',') && comment.contains("fuzzy"));
            continue;
        }
        let (keyword, rest) = line.split_at(line.find('"').unwrap_or(line.len()));
        if !keyword.is_empty() {
            let named = ["msgctxt", "msgid", "msgstr"].iter().position(|known| *known == keyword.trim());
            let named = named.ok_or_else(|| {
                fault("This is no line of a PO file. It should start with msgctxt, msgid, msgstr, a quote or #")
            })?;
            if field.is_some_and(|last| last >= named) || named == 2 && entry.fields[1].is_none() {
                return Err(fault("An entry has one msgctxt, one msgid and one msgstr, in that order"));
            }
            (field, entry.line) = (Some(named), number);
        }
        let field = field.ok_or_else(|| fault("This text belongs to no entry"))?;
        entry.fields[field].get_or_insert_default().push_str(&unquoted(rest).map_err(fault)?);
    }
    if field.is_some_and(|field| field < 2) {
        return Err(format!("Line {}: The file ends before this entry's msgstr.", entry.line));
    }
    entries.extend(field.map(|_| entry));
    let header = entries.iter().find(|entry| entry.fields[0].is_none() && entry.fields[1].as_deref() == Some(""));
    let language =
        header.and_then(|header| header.fields[2].as_ref()?.lines().find_map(|line| line.strip_prefix("Language:")));
    let language = language.map(|code| code.trim().to_owned()).filter(|code| !code.is_empty());
    let returned = entries.into_iter().filter(|entry| !entry.is_fuzzy).filter_map(|Entry { line, fields, .. }| {
        let [key, source, text] = fields.map(Option::unwrap_or_default);
        (!source.is_empty()).then(|| Returned { place: format!("Line {line}"), key, source, text, grammar: None })
    });
    Ok((language, returned.collect()))
}

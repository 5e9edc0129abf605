//! Problems, shown at their place in a file.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use roguewright_engine::internal::document::{line_and_column, locate};
use roguewright_engine::{Problem, Severity};
use roguewright_files::FileError;
use serde_json::json;

/// Beyond this many, problems are counted but not drawn. `--json` lists them all.
const MOST_DRAWN: usize = 100;

pub struct Report<'a> {
    file: String,
    text: &'a str,
    findings: Vec<Finding>,
}

struct Finding {
    severity: Severity,
    code: &'static str,
    pointer: String,
    message: String,
    suggestion: Option<String>,
    /// The problem's place in the text, in bytes. `None` if there is no text to point into.
    place: Option<Range<usize>>,
}

impl<'a> Report<'a> {
    pub fn of_problems(file: &Path, text: &'a str, problems: &[Problem]) -> Self {
        let paths: Vec<_> = problems.iter().map(|problem| &problem.path).collect();
        let places = if problems.is_empty() { Vec::new() } else { locate(text, &paths) };
        let findings = problems.iter().zip(places).map(|(problem, place)| Finding {
            severity: problem.severity,
            code: problem.code,
            pointer: problem.pointer(),
            message: problem.message.clone(),
            suggestion: problem.suggestion().map(str::to_owned),
            place,
        });
        Self { file: file.display().to_string(), text, findings: findings.collect() }
    }

    /// The report on a file that cannot be opened at all.
    pub fn of_failure(file: &Path, error: &'a FileError) -> Self {
        let finding = |code, message, pointer, place| Finding {
            severity: Severity::Error,
            code,
            pointer,
            message,
            suggestion: None,
            place,
        };
        let (text, finding) = match error {
            FileError::Unreadable { text, cause, .. } => {
                let place = cause.offset..text.ceil_char_boundary(cause.offset + 1);
                (text.as_str(), finding(cause.code, cause.message.clone(), cause.pointer.clone(), Some(place)))
            }
            other => ("", finding("cannot_read", crate::overwrite::explain(other), String::new(), None)),
        };
        Self { file: file.display().to_string(), text, findings: vec![finding] }
    }

    pub fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }

    fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    /// The line and column of each problem, by its offset. The text is gone through once, however many problems it has.
    fn lines_and_columns(&self) -> BTreeMap<usize, (usize, usize)> {
        let starts: BTreeSet<_> = self.findings.iter().filter_map(|it| Some(it.place.as_ref()?.start)).collect();
        let mut last = 0;
        let mut line = 1;
        let mut column = 1;
        let next = |start| {
            let (down, along) = line_and_column(&self.text[last..], start - last);
            last = start;
            line += down - 1;
            column = if down == 1 { column + along - 1 } else { along };
            (start, (line, column))
        };
        starts.into_iter().map(next).collect()
    }

    pub fn to_json(&self) -> String {
        let places = self.lines_and_columns();
        let problems = self.findings.iter().map(|finding| {
            let (line, column) = finding.place.as_ref().and_then(|place| places.get(&place.start)).copied().unzip();
            json!({
                "severity": finding.severity.to_string(),
                "code": finding.code,
                "path": finding.pointer,
                "message": finding.message,
                "suggestion": finding.suggestion,
                "line": line,
                "column": column,
            })
        });
        format!("{:#}\n", json!({ "file": self.file, "problems": problems.collect::<Vec<_>>() }))
    }

    pub fn to_text(&self) -> String {
        let drawn: String = self.findings.iter().take(MOST_DRAWN).map(|finding| self.draw(finding) + "\n\n").collect();
        let counted = |severity| match self.count(severity) {
            1 => format!("1 {severity}"),
            count => format!("{count} {severity}s"),
        };
        match self.findings.len() {
            0 => format!("{}: no problems\n", self.file),
            _ => format!("{drawn}{}: {}, {}\n", self.file, counted(Severity::Error), counted(Severity::Warning)),
        }
    }

    fn draw(&self, finding: &Finding) -> String {
        let level = if finding.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&finding.message).id(finding.code));
        if let Some(place) = &finding.place {
            let first_line =
                self.text[place.clone()].find(['\r', '\n']).map_or(place.end, |length| place.start + length);
            let mark = AnnotationKind::Primary.span(place.start..first_line).label(&finding.pointer);
            group = group.element(Snippet::source(self.text).path(&self.file).annotation(mark));
        }
        let help = finding.suggestion.as_ref().map(|suggestion| Level::HELP.message(suggestion));
        Renderer::plain().render(&[group.elements(help)])
    }
}

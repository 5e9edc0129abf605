//! Going to any entry, setting or phrase, or running any command, by typing it.

use std::task::Poll;

use egui::{Context, Ui};
use roguewright_engine::internal::analysis::{Site, entry_name, text};
use roguewright_engine::internal::declare::{Prominence, Shape, TextStyle};
use roguewright_engine::internal::document::{Json, Path};

use super::{Dialog, DialogResult, cookbook};
use crate::commands::{Command, ROW_MENU, TABLE};
use crate::job::{Job, Progress};
use crate::project::Project;
use crate::requests::Request;
use crate::search::rank;
use crate::widgets::dropdown::{Item, Query, entry_item};
use crate::workspace::{Workspace, allows};

const MOST_FOUND: usize = 60;
/// Fewer letters would be in nearly every text.
const SHORTEST_PHRASE: usize = 3;

/// Something that the game says, and where.
struct Phrase {
    path: Path,
    text: String,
    lower: String,
}

/// What picking a result does.
enum Found {
    Request(Request),
    /// Adds the cookbook's example with this scenario.
    Example(Path),
}

pub struct Palette {
    query: Query,
    phrases: Vec<Phrase>,
    /// The job that collects `phrases`, which in a large game takes longer than a frame.
    wording: Option<Job<Vec<Phrase>>>,
    /// The text last searched for, and what it found.
    found: Option<(String, Vec<Item<Found>>)>,
}

impl Dialog {
    pub fn palette(project: &Project, ctx: &Context) -> Self {
        let document = project.document().clone();
        let packages = project.packages.clone();
        let wording = Job::start(ctx, async move |progress: &Progress| {
            phrases(&Site::root(&document, &packages), progress).await
        });
        Self::Palette(Palette { query: Query::default(), phrases: Vec::new(), wording: Some(wording), found: None })
    }
}

/// Each entry's rules text, and all that the designer has written in it.
async fn phrases(root: &Site<'_>, progress: &Progress) -> Option<Vec<Phrase>> {
    let live = text::Live::default();
    let mut found = Vec::new();
    let mut add = |path: &Path, text: String| {
        let text = text.replace(['\n', '\u{a0}'], " ");
        found.extend((!text.is_empty()).then(|| Phrase { path: path.clone(), lower: text.to_lowercase(), text }));
    };
    let sections = root.children().into_iter().filter(|field| matches!(field.shape, Shape::Section(_)));
    for entry in sections.flat_map(|section| section.children()) {
        progress.pass(0, 0).await?;
        add(&entry.path, text::entry_text(&entry, &live).to_string());
        entry.walk(&mut |site| {
            let is_name = site.path.keys().len() == 3 && site.path.field() == Some("name");
            match (&site.shape, site.json()) {
                (
                    Shape::Text(TextStyle::Line | TextStyle::Paragraph | TextStyle::Story | TextStyle::Sentence),
                    Json::String(text),
                ) if !is_name => add(&site.path, text.to_string()),
                (Shape::Record(record), _) if site.path.index().is_some() && record.field("program").is_some() => {
                    add(&site.path, text::option_text(site, &live).to_string())
                }
                _ => {}
            }
            site.value.is_some()
        });
    }
    Some(found)
}

/// The game's own settings, and the fields of each section, by their labels.
fn fields(root: &Site<'_>) -> Vec<Item<Request>> {
    let mut items = Vec::new();
    root.walk(&mut |site| {
        let item = |icon, label: &str, within: &str, help: &str| Item {
            detail: within.into(),
            ..Item::new(icon, label, Request::Show(site.path.clone())).with_help(help)
        };
        match (&site.shape, &site.field) {
            (Shape::Section(section), _) => {
                let shown = section.fields.iter().filter(|field| field.prominence != Prominence::Managed);
                items.extend(shown.map(|field| {
                    item(&section.icon, &field.label, &format!("Field of {}", section.plural), &field.help)
                }));
            }
            (_, Some(field)) if field.prominence != Prominence::Managed => {
                let synonyms = format!("{} {}", field.unit.as_deref().unwrap_or_default(), field.help).to_lowercase();
                items.push(Item { synonyms, ..item("settings", &field.label, "Game", &field.help) })
            }
            _ => {}
        }
        matches!(site.shape, Shape::Record(_))
    });
    items
}

/// The cookbook's examples that speak of all the typed words.
fn examples(game: &Site<'_>, typed: &str) -> Vec<Item<Found>> {
    let holds_it = |item: &Item<Path>| {
        typed.split(' ').all(|word| item.label.to_lowercase().contains(word) || item.synonyms.contains(word))
    };
    let found = cookbook::examples(game).into_iter().filter(holds_it);
    found.map(|item| Item { detail: "Add this example".into(), ..item.map(Found::Example) }).collect()
}

impl Palette {
    pub fn is_busy(&self) -> bool {
        self.wording.is_some()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, workspace: &Workspace) -> DialogResult {
        if let Some(Poll::Ready(phrases)) = self.wording.as_ref().map(|job| job.poll(ui.ctx())) {
            self.phrases = phrases.unwrap_or_default();
            self.wording = None;
            self.found = None;
        }
        let keys = self.query.keys(ui);
        self.query.text_box(ui, "Search", "An entry, a command, or any words of the game", ui.available_width());
        let known = self.found.take().filter(|(typed, _)| *typed == self.query.text);
        let (typed, mut items) = known.unwrap_or_else(|| (self.query.text.clone(), self.find(workspace, ui.ctx())));
        if let Some(index) = self.query.list(ui, &items, keys) {
            return match items.swap_remove(index).value {
                Found::Request(request) => request.into(),
                Found::Example(example) => cookbook::added(&workspace.root(), &example),
            };
        }
        if items.is_empty() {
            ui.label(roguewright_ui::controls::muted(if self.is_busy() {
                "Looking…"
            } else {
                "Nothing goes by that."
            }));
        }
        self.found = Some((typed, items));
        if keys.escape { DialogResult::Cancelled } else { DialogResult::Open }
    }

    fn find(&self, workspace: &Workspace, ctx: &Context) -> Vec<Item<Found>> {
        let root = workspace.root();
        let entry = |path: &Path| {
            let section = root.packages.section(path.section()?)?;
            let item = entry_item(&root, path.section()?, path.field_at(1)?, Request::Show(path.clone()));
            Some(Item { detail: section.label.clone(), ..item })
        };
        let entries = root.packages.sections().flat_map(|section| {
            let entries = root.root.get(&section.id).into_iter().flat_map(Json::fields);
            entries.map(move |(id, entry)| (section, id, entry_name(entry, id)))
        });
        let entries =
            rank(&self.query.text, entries.collect(), |(_, id, name)| (name, id)).into_iter().take(MOST_FOUND);
        let mut items: Vec<_> = entries.filter_map(|(section, id, _)| entry(&Path::entry(&section.id, id))).collect();

        let sections = root
            .packages
            .sections()
            .map(|it| Item::new(&it.icon, &it.plural, Request::Show(Path::default().join(&*it.id))));
        let sections = sections.chain([Item::new("settings", "Game", Request::Show(Path::default()))]);
        items.extend(sections.map(|item| Item { detail: "Section".into(), ..item }));
        let commands =
            TABLE.iter().filter(|row| row.command != Command::Palette && allows(Some(workspace), row.command));
        items.extend(commands.map(|row| {
            let label = if row.menu == ROW_MENU { format!("{ROW_MENU}: {}", row.label) } else { row.label.into() };
            Item { detail: row.keys(ctx), ..Item::new(row.icon, &label, Request::Run(row.command)) }
        }));

        let typed = self.query.text.trim().to_lowercase();
        let new = root.packages.sections().filter(|_| typed.starts_with("new ")).map(|section| {
            let label = format!("New {}", section.label.to_lowercase());
            Item::new("plus", &label, Request::NewEntry(Path::default().join(&*section.id)))
        });
        items.splice(..0, new);
        let is_phrase = typed.chars().count() >= SHORTEST_PHRASE;
        items.extend(if is_phrase { fields(&root) } else { Vec::new() });
        let said = self.phrases.iter().filter(|phrase| is_phrase && phrase.lower.contains(&typed)).take(MOST_FOUND);
        let said = said.filter_map(|Phrase { path, text, .. }| {
            Some(Item { detail: text.clone(), help: text.clone(), ..entry(path)? })
        });
        // Names that only loosely match would bury a phrase that does.
        let holds_it = |item: &Item<_>| {
            typed.split(' ').all(|word| item.label.to_lowercase().contains(word) || item.synonyms.contains(word))
        };
        let (mut close, mut loose): (Vec<_>, Vec<_>) = self.query.filter(items).into_iter().partition(holds_it);
        // What is selected comes before all but an exact name. A stray match may lead somewhere, but does nothing.
        let is_on_rows = |item: &Item<_>| matches!(item.value, Request::Run(Command::OnRows(_)));
        close.sort_by_key(|item| (item.label.to_lowercase() != typed, !is_on_rows(item)));
        loose.retain(|item| matches!(item.value, Request::Show(_)));
        let requested = |item: Item<Request>| item.map(Found::Request);
        let examples = if is_phrase { examples(&root, &typed) } else { Vec::new() };
        close.into_iter().chain(said).map(requested).chain(examples).chain(loose.into_iter().map(requested)).collect()
    }
}

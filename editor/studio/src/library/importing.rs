//! Reading files and folders in the background, and making one edit of them once the designer has reviewed that.

use std::collections::HashSet;
use std::path::{Path as FilePath, PathBuf};
use std::task::Poll;

use egui::{Context, Ui};
use roguewright_engine::internal::analysis::{Site, id_from_name};
use roguewright_engine::internal::declare::{ArtKind, capitalize};
use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::{Document, Packages};
use roguewright_files::aseprite::{self, Slicing};
use roguewright_files::{Art, FileError, NewArt, disk};

use super::matching::{Match, Matcher};
use super::review::{Decision, Review};
use super::slots::{self, Gift};
use super::{counted, page};
use crate::job::{Job, Progress};
use crate::project::art::{giving, slicing};
use crate::project::{Edit, Project};
use crate::requests::Request;

/// One import holds at most so many files and so many bytes, since all of it is in memory until the game is saved.
const MOST_FILES: usize = 5000;
const MOST_BYTES: usize = 1 << 30;

/// A file that has been read.
pub struct Arrival {
    pub source: PathBuf,
    /// The folders that it is in, from the one that was chosen.
    pub folders: Vec<String>,
    pub art: NewArt,
    /// That of a file of Aseprite, which becomes an animation.
    pub slicing: Option<Slicing>,
    /// Where it goes.
    pub found: Option<Match>,
    pub is_wanted: bool,
}

impl Arrival {
    pub fn gift(&self) -> Gift {
        if self.slicing.is_some() { Gift::Animation } else { Gift::File(self.art.kind) }
    }

    /// The fields that it goes into, without those of entries that have been deleted meanwhile.
    pub fn fields<'a>(&'a self, root: &'a Site<'_>) -> impl Iterator<Item = &'a Path> {
        self.found.iter().flat_map(|found| &found.fields).filter(|field| slots::is_there(root, field))
    }

    /// The animation of this name, which a file of Aseprite makes or brings up to date.
    pub fn animation(&self) -> Path {
        Path::entry(Section::Animations, &id_from_name(&self.art.name, |_| false))
    }
}

#[derive(Default)]
pub struct Batch {
    pub arrivals: Vec<Arrival>,
    /// Each file that is left out, with the reason.
    pub skipped: Vec<String>,
}

impl Batch {
    fn skip(&mut self, file: &FilePath, cause: impl std::fmt::Display) {
        self.skipped.push(format!("{}: {cause}.", disk::name_of(file)));
    }

    /// Of two files for one field, one that is here already wins, and otherwise the better match or the larger picture.
    fn join(&mut self, mut new: Self) {
        let known: HashSet<_> = self.arrivals.iter().map(|arrival| arrival.source.clone()).collect();
        new.arrivals.retain(|arrival| !known.contains(&arrival.source));
        let merit = |arrival: &Arrival| (arrival.found.as_ref().map(|it| (!it.is_guess, it.score)), arrival.art.size);
        new.arrivals.sort_by_key(|arrival| std::cmp::Reverse(merit(arrival)));
        self.arrivals.extend(new.arrivals);
        let mut taken = HashSet::new();
        for arrival in &mut self.arrivals {
            arrival.found.take_if(|found| !found.fields.iter().all(|field| taken.insert(field.clone())));
        }
        // What needs a look comes first.
        let need = |arrival: &Arrival| arrival.found.as_ref().map_or(1, |found| if found.is_guess { 0 } else { 2 });
        self.arrivals.sort_by(|a, b| (need(a), &a.source).cmp(&(need(b), &b.source)));
        self.skipped.extend(new.skipped);
    }

    fn edit(&self, project: &Project) -> Edit {
        let root = Site::root(project.document(), &project.packages);
        let wanted: Vec<_> = self.arrivals.iter().filter(|arrival| arrival.is_wanted).collect();
        let (mut art, mut changes, mut first) = (project.art.clone(), Vec::new(), None);
        let mut animations: HashSet<String> = HashSet::new();
        for arrival in &wanted {
            let mut value = art.add(&arrival.art).path;
            first.get_or_insert_with(|| page().join(&value));
            if let Some(cuts) = &arrival.slicing {
                let id = id_from_name(&arrival.art.name, |id| animations.contains(id));
                let (entry, name) = (Path::entry(Section::Animations, &id), arrival.art.name.replace('_', " "));
                changes.extend(slicing(root.root, &entry, &capitalize(&name), &value, cuts));
                if wanted.len() == 1 {
                    first = Some(entry);
                }
                animations.insert(id.clone());
                value = id;
            }
            changes.extend(arrival.fields(&root).flat_map(|field| giving(project, field, &value, arrival.art.size)));
        }
        let edit = Edit::new(format!("import {}", counted(wanted.len(), "file")), changes);
        Edit { art: wanted.iter().map(|arrival| arrival.art.clone()).collect(), show: first, ..edit }
    }
}

#[derive(Default)]
pub struct Importing {
    /// The files and folders that are still to be read.
    waiting: Vec<PathBuf>,
    reading: Option<Job<Batch>>,
    batch: Option<Batch>,
    review: Review,
}

impl Importing {
    pub fn add(&mut self, files: Vec<PathBuf>) {
        self.waiting.extend(files);
        self.batch.get_or_insert_default();
    }

    pub fn is_open(&self) -> bool {
        self.batch.is_some()
    }

    pub fn is_reading(&self) -> bool {
        self.reading.is_some() || !self.waiting.is_empty()
    }

    pub fn poll(&mut self, project: &Project, ctx: &Context) {
        let Some(batch) = &mut self.batch else { return };
        if let Some(Poll::Ready(read)) = self.reading.as_ref().map(|job| job.poll(ctx)) {
            let unfinished = || Batch { skipped: vec!["Reading has not been finished.".into()], ..Batch::default() };
            batch.join(read.unwrap_or_else(unfinished));
            self.review.show_anew(batch);
            self.reading = None;
        }
        if self.reading.is_none() && !self.waiting.is_empty() {
            let (files, art) = (std::mem::take(&mut self.waiting), project.art.clone());
            let (document, packages) = (project.document().clone(), project.packages.clone());
            let work = async move |progress: &Progress| read(files, art, document, packages, progress).await;
            self.reading = Some(Job::start(ctx, work));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, project: &Project, requests: &mut Vec<Request>) {
        let progress = self.is_reading().then(|| self.reading.as_ref().and_then(Job::share_done).unwrap_or_default());
        let Some(batch) = &mut self.batch else { return };
        let Some(decision) = self.review.show(ui, project, batch, progress, requests) else { return };
        if decision == Decision::Import {
            requests.push(Request::Edit(batch.edit(project)));
        }
        *self = Self::default();
        ui.ctx().request_repaint();
    }
}

/// Each file in or among those that were chosen, with its folders from the chosen one on.
fn listed(chosen: Vec<PathBuf>, batch: &mut Batch) -> Vec<(PathBuf, Vec<String>)> {
    let mut files = Vec::new();
    for path in chosen {
        let is_folder = disk::is_folder(&path);
        // A file that is chosen by itself has the folder that it is in for a hint.
        let base = path.ancestors().nth(if is_folder { 1 } else { 2 }).unwrap_or(FilePath::new(""));
        let with_folders = |file: PathBuf| {
            let folders = file.parent().and_then(|folder| folder.strip_prefix(base).ok()).into_iter().flatten();
            let folders = folders.map(|folder| folder.to_string_lossy().into()).collect();
            (file, folders)
        };
        match if is_folder { disk::files_under(&path) } else { Ok(vec![path.clone()]) } {
            Ok(found) if found.is_empty() => batch.skip(&path, "it has no files"),
            Ok(found) => files.extend(found.into_iter().map(with_folders)),
            Err(cause) => batch.skip(&path, cause),
        }
    }
    files
}

async fn read(
    chosen: Vec<PathBuf>,
    art: Art,
    document: Document,
    packages: Packages,
    progress: &Progress,
) -> Option<Batch> {
    let mut batch = Batch::default();
    let files = listed(chosen, &mut batch);
    let total = files.len();
    if total > MOST_FILES {
        batch.skipped.push(format!("These are {total} files, and the limit for one import is {MOST_FILES}."));
        return Some(batch);
    }
    let (root, catalog) = (Site::root(&document, &packages), art.catalog(&document, &packages));
    let gifts = ArtKind::ALL.map(Gift::File).into_iter().chain([Gift::Animation]);
    let matcher = |gift| {
        let missing = catalog.files.iter().filter(|file| file.fault.is_some() && Gift::File(file.kind) == gift);
        (gift, Matcher::new(&root, gift, missing.map(|file| (&*file.path, &*file.uses))))
    };
    let matchers: Vec<_> = gifts.map(matcher).collect();
    let mut bytes = 0;
    for (done, (source, folders)) in files.into_iter().enumerate() {
        progress.pass(done, total).await?;
        if bytes > MOST_BYTES {
            batch.skip(&source, format!("the limit for one import is {} MiB", MOST_BYTES >> 20));
            continue;
        }
        let read = match aseprite::is_named_so(&source) {
            true => aseprite::read(&source),
            false => art.read_new(&source).map(|new| (new, None)),
        };
        match read {
            Ok((art, slicing)) => {
                bytes += art.bytes.len();
                let mut arrival = Arrival { source, folders, art, slicing, found: None, is_wanted: true };
                let matcher = matchers.iter().find(|(gift, _)| *gift == arrival.gift());
                arrival.found = matcher.and_then(|(_, matcher)| matcher.find(&arrival.folders, &arrival.art.name));
                batch.arrivals.push(arrival);
            }
            Err(FileError::Read { cause, .. }) => batch.skip(&source, cause),
            Err(error) => batch.skipped.push(error.to_string()),
        }
    }
    Some(batch)
}

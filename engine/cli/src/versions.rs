//! The commands on several versions of a game: `merge-games`, `changes` and `packs`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Json;
use roguewright_engine::{Document, Packages, Problem};
use roguewright_files::pack::{self, Clash, Pack};
use roguewright_files::versions::{self, Change, place_in_words};
use roguewright_files::{self as files};

use crate::load::compile;
use crate::terminal::{Reported, print};

pub fn merge([base, ours, theirs]: [&Path; 3], packages: &Packages) -> Result<()> {
    // Git gives an empty file as the base if both branches have added the game.
    let is_empty = files::read_bytes(base).is_ok_and(|bytes| bytes.is_empty());
    let base = if is_empty { Document::from_root(Json::empty_object()) } else { files::open(base)?.document };
    let (opened, theirs) = (files::open(ours)?, files::open(theirs)?.document);
    let (joined, conflicts) = versions::join(&base, &opened.document, &theirs);
    files::save_over(ours, &joined, &opened.text)?;

    // Changes that do not touch each other can still be at odds, as when one uses a status that the other has deleted.
    let errors = |game: &Document| game.check(packages).into_iter().filter(Problem::is_error);
    let mut new_errors: Vec<_> = errors(&joined).filter(|error| error.code != "merge_conflict").collect();
    if !new_errors.is_empty() {
        let known: HashSet<_> = errors(&opened.document).chain(errors(&theirs)).map(|error| error.message).collect();
        new_errors.retain(|error| !known.contains(&error.message));
    }
    if conflicts.is_empty() && new_errors.is_empty() {
        eprintln!("Merged the two versions of {}.", joined.title());
        return Ok(());
    }
    let root = Site::root(&joined, packages);
    let place = |path| place_in_words(&root, path).join(" › ").trim_end_matches([' ', '›']).to_owned();
    conflicts.iter().for_each(|conflict| eprintln!("conflict: both versions have changed {}", place(&conflict.path)));
    new_errors.iter().for_each(|error| eprintln!("error: {}: {}", place(&error.path), error.message));
    eprintln!("All else in {} is merged, and nothing is lost. Open it in the studio to settle these.", joined.title());
    Err(Reported.into())
}

pub fn changes(earlier: &Path, later: &Path, packages: &Packages) -> Result<()> {
    let changes = versions::changes(&files::open(earlier)?.document, &files::open(later)?.document, packages);
    let mut text = String::new();
    for of_subject in changes.chunk_by(|a, b| a.subject == b.subject) {
        text += &format!("{}\n", of_subject[0].subject);
        for Change { place, before, after, .. } in of_subject {
            let words = match (before, after) {
                (Some(before), Some(after)) => format!("{before} → {after}"),
                (None, Some(after)) if place.is_empty() => format!("New\n{after}"),
                (None, Some(after)) => format!("added {after}"),
                (Some(_), None) if place.is_empty() => "Deleted".into(),
                (before, None) => format!("removed {}", before.as_deref().unwrap_or_default()),
            };
            text +=
                &format!("  {place}{}{}\n", if place.is_empty() { "" } else { ": " }, words.replace('\n', "\n    "));
        }
    }
    print(if changes.is_empty() { "Nothing has changed.\n" } else { &text })
}

pub fn packs(game: &Path, paths: &[PathBuf], out: Option<&Path>, packages: &Packages) -> Result<()> {
    let game = compile(game, packages)?;
    let read = |path: &PathBuf| {
        let text = files::read_text(path).map_err(|cause| anyhow!("Cannot read {}: {cause}.", path.display()))?;
        let pack = Pack::parse(&text).map_err(|cause| anyhow!("Cannot open {}: {cause}", path.display()))?;
        match pack.other_game(game.document()) {
            Some(title) => bail!("{} is for another game, “{title}”.", path.display()),
            None => Ok(pack),
        }
    };
    let packs = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
    let applied = pack::apply(&game, &Vec::from_iter(&packs), packages);
    let clashes = applied.clashes.iter().map(|Clash { pack, other, place, .. }| {
        let other = other.as_ref().map_or("this release of the game".into(), |other| format!("“{other}”"));
        format!("clash: “{pack}” and {other} both change {place}. “{pack}” wins.\n")
    });
    let refused = applied.refused.iter().map(|(pack, error)| {
        let cause = error.as_ref().map_or("", |error| &error.message);
        format!("error: the game cannot be played with “{pack}”. {cause}\n")
    });
    let report: String = clashes.chain(refused).collect();
    print(if report.is_empty() { "The packs fit the game and each other.\n" } else { &report })?;
    if !applied.refused.is_empty() {
        return Err(Reported.into());
    }
    Ok(out.map_or(Ok(()), |out| files::create(out, applied.game.document()))?)
}

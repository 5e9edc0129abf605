//! The warnings that take drawing the game to find: text that is cut off or hard to read, and buttons off the screen.

use std::collections::HashSet;

use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::internal::skin::{Purpose, default_theme};
use roguewright_engine::view::{CardFace, Theme};
use roguewright_engine::{Document, Packages, Problem};
use roguewright_files::Art;
use roguewright_player::preview::{Audit, Device, Example, Examples, Finding, Flaw, Traced, card_faces};

use crate::job::Progress;

pub const CODES: [&str; 3] = ["text_cut_off", "low_contrast", "out_of_reach"];
/// The default card face has room for any rules text and any name up to so many letters.
const SURE_TO_FIT: [usize; 2] = [180, 20];
const MOST_QUOTED: usize = 40;

/// Where a layer that has been drawn stands in the document, or would if its layout were customised.
pub fn path_of(layer: &Traced) -> Path {
    let layout = Path::entry(Section::Layouts, &layer.layout.id);
    layer.path.iter().fold(layout, |path, index| path.join("layers").join(*index))
}

/// Whether the game has colours or fonts that may reach any screen.
fn is_restyled(game: &Json) -> bool {
    let theme = Theme::of(game);
    let mut styles = game.section(Section::Styles).into_iter().flat_map(Json::fields);
    styles.any(|(id, _)| default_theme().at(&Path::entry(Section::Styles, id)).is_some())
        || theme.colors != Default::default()
        || !(theme.font + &theme.heading_font).is_empty()
}

/// Only what the game has changed is drawn. The tests hold the rest of the default theme to the same measure.
pub async fn problems(
    document: Document,
    packages: Packages,
    art: Art,
    errors: Vec<Problem>,
    progress: &Progress,
) -> Option<Vec<Problem>> {
    let is_restyled = is_restyled(document.root());
    let is_long = |card: &CardFace| card.text.to_string().len() > SURE_TO_FIT[0] || card.name.len() > SURE_TO_FIT[1];
    let mut long_cards = HashSet::new();
    for card in card_faces(&Site::root(&document, &packages)) {
        progress.pass(0, 1).await?;
        long_cards.extend(is_long(&card).then_some(card.entry));
    }
    if !is_restyled && long_cards.is_empty() && document.root().section(Section::Layouts).is_none() {
        return Some(Vec::new());
    }
    let audit = Audit::new(&document, &packages, art);
    let changed = audit.own_purposes();
    // Words stand right on the backdrop of these screens.
    let is_on_own_backdrop = |purpose| {
        changed.contains(&Purpose::Backdrop) && matches!(purpose, Purpose::Title | Purpose::Lobby | Purpose::Battle)
    };
    let is_due = |example: &Example| {
        let purpose = if example.purpose == Purpose::Battle && changed.contains(&Purpose::Fighter) {
            Purpose::Fighter
        } else {
            example.purpose
        };
        is_restyled
            || changed.contains(&purpose)
            || is_on_own_backdrop(purpose)
            || purpose == Purpose::Card && long_cards.contains(&example.entry)
    };
    let examples = Examples::of(&document, &packages, &errors)?;
    let mut cases = audit.cases(&examples);
    cases.retain(|(example, _)| is_due(example));
    let (mut problems, mut seen) = (Vec::new(), HashSet::new());
    for (done, (example, device)) in cases.iter().enumerate() {
        progress.pass(done, cases.len()).await?;
        for finding in audit.findings(&examples, example, *device) {
            // A layer is named once, however often it is drawn.
            let problem = problem(document.root(), &finding);
            problems.extend(problem.filter(|it| seen.insert((it.code, it.path.clone(), path_of(&finding.layer)))));
        }
    }
    Some(problems)
}

/// A flaw of the game's own layout is on its layer. One of a default layout is on what has brought it about.
fn problem(game: &Json, Finding { layer, example, device }: &Finding) -> Option<Problem> {
    let quoted = |words: &str| match words.char_indices().nth(MOST_QUOTED) {
        Some((end, _)) => format!("“{}…”", words[..end].trim_end()),
        None => format!("“{words}”"),
    };
    let on = match device {
        Device::Desktop => "",
        Device::Phone => " on a phone",
        Device::PhoneSideways => " on a phone held sideways",
    };
    let (code, fault) = match layer.flaw.as_ref()? {
        Flaw::Cut(words) => (CODES[0], format!("{} is cut off{on}", quoted(words))),
        Flaw::Faint(words, ratio) => {
            let ratio = (ratio * 10.0).floor() / 10.0;
            (
                CODES[1],
                format!("{} is hard to read{on}: its contrast is {ratio} to 1, and should be 3 or more", quoted(words)),
            )
        }
        Flaw::OutOfReach => (CODES[2], format!("A button or a text lies off the screen{on}")),
    };
    let entry = Path::parse(&layer.entry).first(2);
    let subject = game.at(&entry).zip(entry.field_at(1)).map(|(json, id)| entry_name(json, id));
    if !layer.layout.is_default {
        let seen_with = subject.unwrap_or_else(|| example.name.clone());
        return Some(Problem::warning(code, &path_of(layer), format!("{fault}. It shows with {seen_with}.")));
    }
    let layout = entry_name(default_theme().at(&path_of(layer).first(2))?, &layer.layout.id);
    let (path, remedy) = match (&layer.flaw, subject) {
        (Some(Flaw::Cut(_)), Some(_)) => (entry, "Shorten it"),
        _ => (Path::parse("/theme"), "Change the theme"),
    };
    Some(Problem::warning(code, &path, format!("{fault}. {remedy}, or customise the layout {layout}.")))
}

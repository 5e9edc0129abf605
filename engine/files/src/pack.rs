//! Content packs: files that add to a game and change it, and that a player switches on.
//!
//! A designer edits a pack as a whole game, which keeps its name and the game beneath it in the field `pack`. Its export,
//! a [`Pack`], holds only the entries and settings that differ, each as it was and as it is to be, with the art that the
//! game lacks. Applying one is a three-way merge, so packs still fit a later release of their game and each other.
//!
//! A pack is data like a game, and what comes of applying it is checked like any game. Its files are only ever held in
//! memory, so their names lead nowhere.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Format, GAME, Json, Path, Section};
use roguewright_engine::{Document, Game, Invalid, Packages, Problem, ReadError};

use crate::archive::Files;
use crate::versions::{self, Conflict, Merged, merge, place_in_words};

/// The ending of an exported pack's file name.
pub const EXTENSION: &str = ".pack.json";
pub const MOST_NAME_LETTERS: usize = 60;
const FORMAT: Format = Format { name: "roguewright-pack", noun: "content pack", version: 1 };
/// What no pack can change: which game it is, and the tools' own notes.
const FIXED: [&str; 7] = ["format", "version", "id", "release", "pack", "packs", "conflicts"];

/// The name of the pack that a document is, if it is one.
pub fn name_of(document: &Document) -> Option<&str> {
    document.root().get("pack")?.text("name")
}

/// The game beneath a pack that is being edited.
pub fn base_of(document: &Document) -> Option<Document> {
    document.root().get("pack")?.get("base").cloned().map(Document::from_root)
}

/// A pack with this name, which so far changes nothing in a game. Of a pack, it gives the same under the new name.
pub fn start(document: &Document, name: &str) -> Document {
    on_base(document, name, &base_of(document).unwrap_or_else(|| document.clone()))
}

fn on_base(document: &Document, name: &str, base: &Document) -> Document {
    let pack = Json::object([("name", name.into()), ("base", base.root().clone())]);
    Document::from_root(document.root().clone().with("pack", pack))
}

/// Moves a pack onto another version of its game. What both have changed becomes a conflict, with the pack's side in place.
pub fn rebase(document: &Document, game: &Document) -> Result<Document, String> {
    let (name, base) = name_of(document).zip(base_of(document)).ok_or("This is no content pack.")?;
    if name_of(game).is_some() {
        return Err("That file is a content pack. Choose the game itself.".into());
    } else if game.root().get("id") != base.root().get("id") {
        return Err(format!("That is another game, “{}”. The pack is for “{}”.", game.title(), base.title()));
    }
    Ok(on_base(&versions::join(&base, document, game).0, name, game))
}

/// An exported pack.
#[derive(Clone, Debug)]
pub struct Pack {
    pub name: String,
    /// The id and the title of the game that it is for.
    game: [String; 2],
    /// The entries and settings that it changes or removes, as the game had them.
    before: Json,
    /// Those that it changes or adds, as they are to be.
    after: Json,
    pub files: Files,
}

/// A game in the form that packs are made from and applied to. Its variants and upgrades are written out, as they are in
/// the export that a player has. Its rules text is left out, since that follows from the rest.
fn written_out(game: &Document, packages: &Packages) -> Result<Json, Invalid> {
    fn without_text(value: &Json) -> Json {
        match value {
            Json::Object(_) => Json::object(
                value
                    .fields()
                    .filter(|(key, _)| &***key != "rules_text")
                    .map(|(key, it)| (key.clone(), without_text(it))),
            ),
            other => other.clone(),
        }
    }
    Ok(without_text(game.export(packages)?.root()))
}

/// The entries and the settings of `game` that `other` lacks, or has otherwise.
fn own_part(game: &Json, other: &Json) -> Json {
    let differing = game.fields().filter(|(key, value)| !FIXED.contains(&&***key) && other.get(key) != Some(value));
    Json::object(differing.map(|(key, value)| {
        let is_section = Section::ALL.iter().any(|section| section.id() == &**key);
        let entries = value.fields().filter(|(id, entry)| other.get(key).and_then(|it| it.get(id)) != Some(entry));
        (
            key.clone(),
            if is_section { Json::object(entries.map(|(id, it)| (id.clone(), it.clone()))) } else { value.clone() },
        )
    }))
}

impl Pack {
    /// What the pack `document` changes in its `base`. `files` are those that it needs and the base has not.
    pub(crate) fn between(
        base: &Document,
        document: &Document,
        files: Files,
        packages: &Packages,
    ) -> Result<Self, Invalid> {
        let [before, after] = [written_out(base, packages)?, written_out(document, packages)?];
        Ok(Self {
            name: name_of(document).unwrap_or_default().into(),
            game: [base.root().text("id").unwrap_or_default(), base.title()].map(str::to_owned),
            before: own_part(&before, &after),
            after: own_part(&after, &before),
            files,
        })
    }

    pub fn to_text(&self) -> String {
        let [id, title] = &self.game;
        let game = Json::object([("id", (**id).into()), ("title", (**title).into()), ("version", GAME.version.into())]);
        let files = self.files.iter().map(|(path, bytes)| (&**path, (*BASE64_STANDARD.encode(bytes)).into()));
        let head = FORMAT.header().with("name", (*self.name).into()).with("game", game);
        head.with("after", self.after.clone())
            .with("before", self.before.clone())
            .with("files", Json::object(files))
            .to_pretty()
    }

    pub fn parse(text: &str) -> Result<Self, PackError> {
        let root = FORMAT.read(text, &[])?;
        let object = |field| root.get(field).filter(|it| it.as_object().is_some()).ok_or(PackError::BadField(field));
        let is_name = |name: &&str| (1..=MOST_NAME_LETTERS).contains(&name.trim().chars().count());
        let name = root.text("name").filter(is_name).ok_or(PackError::BadField("name"))?;
        let game = object("game")?;
        if game.get("version").and_then(|version| version.as_number()?.as_whole()) != Some(GAME.version) {
            return Err(PackError::Newer);
        }
        let files = object("files")?.fields().map(|(path, text)| {
            let bytes = text.as_str().and_then(|text| BASE64_STANDARD.decode(text).ok());
            Ok((path.to_string(), bytes.ok_or_else(|| PackError::BadFile(path.to_string()))?.into()))
        });
        let [before, after] =
            ["before", "after"].map(|side| object(side).map(|it| FIXED.into_iter().fold(it.clone(), Json::without)));
        Ok(Self {
            name: name.trim().into(),
            game: ["id", "title"].map(|field| game.text(field).unwrap_or_default().into()),
            before: before?,
            after: after?,
            files: files.collect::<Result<_, PackError>>()?,
        })
    }

    /// The title of the game that the pack is for, if that is not this one.
    pub fn other_game(&self, game: &Document) -> Option<&str> {
        (game.root().text("id").unwrap_or_default() != self.game[0]).then_some(&self.game[1])
    }
}

/// Why a text is no pack.
#[derive(Debug, thiserror::Error)]
pub enum PackError {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("The content pack is damaged: its “{0}” is missing or is of the wrong kind.")]
    BadField(&'static str),
    #[error("The content pack is damaged in its file {0}.")]
    BadFile(String),
    #[error("The content pack was made with a later Roguewright than this game.")]
    Newer,
}

/// Something that a pack changes, and that an earlier pack or a later release of the game has changed too. The pack wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    pub pack: String,
    /// The earlier pack. `None` stands for the game.
    pub other: Option<String>,
    pub subject: Contested,
    /// Where exactly, in a designer's words.
    pub place: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contested {
    Entry(Path),
    Setting,
    File(String),
}

/// A game with packs in it.
pub struct Applied {
    pub game: Game,
    /// The packs' art.
    pub files: Files,
    pub clashes: Vec<Clash>,
    /// The packs that have been left out because the game would have errors with them, each with the first of those.
    pub refused: Vec<(String, Option<Problem>)>,
}

/// Applies packs in their order.
pub fn apply(game: &Game, packs: &[&Pack], packages: &Packages) -> Applied {
    let mut applied = Applied { game: game.clone(), files: Files::new(), clashes: Vec::new(), refused: Vec::new() };
    let (mut accepted, mut root): (Vec<&Pack>, _) = (Vec::new(), None);
    // Which pack each file has come from.
    let mut sources: HashMap<&str, &str> = HashMap::new();
    for pack in packs {
        let attempt = root.clone().map_or_else(|| written_out(game.written(), packages), Ok).and_then(|so_far| {
            let Merged { theirs, conflicts, .. } = merge(&pack.before, &so_far, &pack.after);
            let names = accepted.iter().chain([pack]).map(|pack| (*pack.name).into());
            let document = Document::from_root(theirs.with("packs", Json::array(names)));
            Ok((Game::compile(&document, packages)?, document, conflicts))
        });
        let (compiled, document, conflicts) = match attempt {
            Ok(done) => done,
            Err(invalid) => {
                applied.refused.push((pack.name.clone(), invalid.errors.first().cloned()));
                continue;
            }
        };
        let clash = |other: Option<&str>, subject, place| Clash {
            pack: pack.name.clone(),
            other: other.map(str::to_owned),
            subject,
            place,
        };
        for Conflict { path, .. } in conflicts {
            let has_changed = |earlier: &&&Pack| touches(earlier, &path);
            let place = place_in_words(&Site::root(&document, packages), &path).join(" › ");
            let other = accepted.iter().rfind(has_changed).map(|earlier| &*earlier.name);
            let subject = path.section().map_or(Contested::Setting, |_| Contested::Entry(path.first(2)));
            applied.clashes.push(clash(other, subject, place.trim_end_matches([' ', '›']).into()));
        }
        for (path, bytes) in &pack.files {
            let other = sources.insert(path, &pack.name);
            if applied.files.insert(path.clone(), bytes.clone()).is_some_and(|earlier| earlier != *bytes) {
                applied.clashes.push(clash(other, Contested::File(path.clone()), path.clone()));
            }
        }
        (applied.game, root) = (compiled, Some(document.root().clone()));
        accepted.push(pack);
    }
    applied
}

fn touches(pack: &Pack, path: &Path) -> bool {
    pack.before.at(path) != pack.after.at(path)
}

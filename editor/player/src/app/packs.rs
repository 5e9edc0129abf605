//! The content packs that a player has, and switching them on and off.
//!
//! Each set of packs has a saved run of its own, so switching loses none. The profile and the settings are shared.

use std::path::{Path, PathBuf};

use egui::Context;
use roguewright_engine::internal::language::Message;
use roguewright_engine::{Game, Packages};
use roguewright_files::pack::{self, Applied, Contested, Pack};
use roguewright_files::{Art, disk};

use super::causes::Cause;
use super::{ActiveRun, Player};
use crate::{art, words};

/// A notice has room for so many clashes.
const MOST_CLASHES: usize = 3;

pub(super) struct Shelf {
    /// The game and its art, without any pack.
    plain: (Game, Art),
    pub packs: Vec<Pack>,
    /// The names of the packs that were wanted when the game was last put together.
    wanted: Vec<String>,
    /// The names of those that are in the game, which leaves out any that is gone or does not fit.
    pub in_play: Vec<String>,
    /// Where a player can put packs, on a desktop.
    folder: Option<PathBuf>,
}

impl Shelf {
    pub fn new(game: Game, art: Art) -> Self {
        Self { plain: (game, art), packs: Vec::new(), wanted: Vec::new(), in_play: Vec::new(), folder: None }
    }

    /// Takes in a pack's text, in place of any pack of the same name, and returns the name.
    fn put(&mut self, text: &str) -> Result<String, Message> {
        let pack = Pack::parse(text).map_err(|cause| cause.message())?;
        if let Some(title) = pack.other_game(self.plain.0.written()) {
            return Err(Message::of("cause-other-game", title));
        }
        let name = pack.name.clone();
        self.packs.retain(|known| known.name != name);
        self.packs.push(pack);
        self.packs.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(name)
    }
}

fn unreadable(file: &str, cause: Message) -> String {
    words::of(Message::of("notice-pack-unreadable", cause).with("file", file))
}

impl Player {
    /// Offers the packs that lie in this folder too.
    pub fn find_packs_in(&mut self, folder: &Path, ctx: &Context) {
        let files = disk::files_under(folder).unwrap_or_default();
        for file in files.iter().filter(|file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))) {
            let text = roguewright_files::read_text(file).map_err(|cause| cause.message());
            if let Err(cause) = text.and_then(|text| self.shelf.put(&text)) {
                self.storage.notice = Some(unreadable(&disk::name_of(file), cause));
            }
        }
        self.shelf.folder = Some(folder.into());
        self.follow_packs(ctx, true);
    }

    /// Takes up the packs that the player has added earlier.
    pub(super) fn load_added_packs(&mut self) {
        for name in self.storage.preferences.added_packs.clone() {
            let text = self.storage.read_pack(&name).map_err(|cause| cause.message());
            if let Err(cause) = text.and_then(|text| self.shelf.put(&text)) {
                self.storage.notice = Some(unreadable(&name, cause));
            }
        }
    }

    /// Keeps the pack in this file among the player's, and switches it on.
    pub fn add_pack(&mut self, file: Result<PathBuf, String>, ctx: &Context) {
        let added = file.map_err(|_| words::say("notice-pack-unreceived")).and_then(|file| {
            let text = roguewright_files::read_text(&file).map_err(|cause| cause.message());
            let put = text.and_then(|text| Ok((self.shelf.put(&text)?, text)));
            put.map_err(|cause| unreadable(&disk::name_of(&file), cause))
        });
        match added {
            Ok((name, text)) => {
                self.storage.notice = Some(words::about("notice-pack-added", &name));
                self.storage.keep_pack(&name, &text);
                self.follow_packs(ctx, true);
            }
            Err(cause) => self.storage.notice = Some(cause),
        }
    }

    /// Asks for a pack in a browser. On a desktop it says where packs go.
    pub(super) fn ask_for_pack(&mut self, ctx: &Context) {
        #[cfg(target_arch = "wasm32")]
        crate::browser::ask_for_upload(crate::browser::Wanted::File(&["json"]), uploads::receiver(ctx));
        if let Some(folder) = &self.shelf.folder {
            self.storage.notice = Some(words::about("notice-pack-how", folder.display().to_string()));
        }
        ctx.request_repaint();
    }

    pub(super) fn take_dropped_packs(&mut self, ctx: &Context) {
        for file in uploads::arrivals(ctx) {
            self.add_pack(file, ctx);
        }
    }

    /// Puts the game together anew if other packs are wanted now, or if `has_new_packs`.
    pub(super) fn follow_packs(&mut self, ctx: &Context, has_new_packs: bool) {
        let wanted = self.storage.preferences.packs.clone();
        if wanted == self.shelf.wanted && (wanted.is_empty() || !has_new_packs) {
            return;
        }
        // What was said of the packs that were on before holds no longer.
        self.storage.notice.take_if(|_| !has_new_packs);
        self.save_run();
        let had_run = self.unfinished().is_some() && !has_new_packs;
        let find = |name: &String| self.shelf.packs.iter().find(|pack| pack.name == *name);
        let packs: Vec<_> = wanted.iter().filter_map(find).collect();
        let Applied { game, files, clashes, refused } = pack::apply(&self.shelf.plain.0, &packs, &Packages::standard());
        let names = packs.iter().map(|pack| &*pack.name).filter(|name| refused.iter().all(|(other, _)| other != name));
        let (of_packs, own) = (Art::holding(files), self.shelf.plain.1.clone());
        art::provide(ctx, move |path| of_packs.read(path).or_else(|_| own.read(path)).ok());
        art::install_fonts_for(ctx, game.document());
        self.shelf.in_play = names.map(str::to_owned).collect();
        self.storage.switch_game(game, self.shelf.in_play.iter().map(String::as_str).collect());
        self.take_up_game(ctx);
        self.active_run = self.storage.saved_run().map(ActiveRun::resume);
        self.leave_run_screen();

        let refusals = refused.into_iter().map(|(name, error)| {
            let cause = error.map_or(Message::new("cause-damaged"), |error| error.message());
            Message::of("notice-pack-refused", cause).with("name", name)
        });
        let mut clashes: Vec<_> = clashes.into_iter().map(|it| (it.pack, it.other, it.subject)).collect();
        clashes.dedup();
        let clashes = clashes.into_iter().take(MOST_CLASHES).map(|(pack, other, subject)| {
            let subject = match subject {
                Contested::Entry(path) => self.game.document().root().at(&path).and_then(|entry| entry.text("name")),
                Contested::File(ref path) => Some(&**path),
                Contested::Setting => None,
            };
            subject
                .map_or(Message::new("notice-pack-rules-clash"), |subject| Message::of("notice-pack-clash", subject))
                .with("name", pack)
                .with("other", other.unwrap_or_else(|| self.lobby.title.clone()))
        });
        let kept = had_run.then(|| Message::new("notice-pack-saves"));
        let news: Vec<_> = refusals.chain(clashes).chain(kept).map(words::of).collect();
        if !news.is_empty() {
            self.storage.notice = Some(news.join(" "));
        }
        self.shelf.wanted = wanted;
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod uploads {
    pub fn arrivals(ctx: &egui::Context) -> Vec<Result<std::path::PathBuf, String>> {
        ctx.input(|input| input.raw.dropped_files.iter().map(|file| Ok(file.path().to_owned())).collect())
    }
}

#[cfg(target_arch = "wasm32")]
mod uploads {
    use std::cell::RefCell;

    type Arrival = Result<std::path::PathBuf, String>;

    thread_local! {
        static ARRIVED: RefCell<Vec<Arrival>> = RefCell::default();
    }

    pub fn receiver(ctx: &egui::Context) -> impl FnOnce(Arrival) + use<> {
        let ctx = ctx.clone();
        move |file| {
            ARRIVED.with_borrow_mut(|arrived| arrived.push(file));
            ctx.request_repaint();
        }
    }

    pub fn arrivals(ctx: &egui::Context) -> Vec<Arrival> {
        for file in ctx.input(|input| input.raw.dropped_files.clone()) {
            crate::browser::upload_dropped(file, receiver(ctx));
        }
        ARRIVED.take()
    }
}

use std::fs;
use std::sync::mpsc;

use roguewright_engine::Packages;
use tempfile::TempDir;

use super::*;
use crate::bundled::SAMPLES;

const PICTURE: &str = "art/card.png";

fn picture(name: &str) -> Arc<[u8]> {
    SAMPLES[1].art().read(&format!("art/crawler/{name}.png")).unwrap()
}

fn text_of(title: &str) -> String {
    let relics = format!(r#""relics": {{ "a": {{ "look": {{ "image": "{PICTURE}" }} }} }}"#);
    format!(r#"{{ "format": "roguewright", "version": 1, "title": "{title}", {relics} }}"#)
}

/// An untitled game whose `card.png` is one of the crawler's pictures.
fn draft(title: &str, picture_name: &str) -> Draft {
    let art = Art::holding([(PICTURE.into(), picture(picture_name))]);
    Draft { document: Document::parse(&text_of(title)).unwrap(), art, file: None, last_save: LastSave::Never }
}

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn keeper(&self) -> DraftKeeper {
        DraftKeeper::new(self.0.path(), Packages::standard(), || {}).unwrap()
    }

    fn left(&self) -> Vec<LeftDraft> {
        pollster::block_on(LeftDraft::all_in(self.0.path(), &Packages::standard()))
    }

    /// The title and the picture of each draft that is left, by title.
    fn games(&self) -> Vec<(String, Arc<[u8]>)> {
        let game = |left: LeftDraft| (left.draft.document.title().to_owned(), left.draft.art.read(PICTURE).unwrap());
        let mut games: Vec<_> = self.left().into_iter().map(game).collect();
        games.sort();
        games
    }

    fn folders(&self) -> usize {
        self.0.path().read_dir().unwrap().count()
    }
}

#[test]
fn a_draft_that_a_studio_has_is_offered_to_no_other() {
    let home = Home::new();
    home.keeper().keep(draft("One", "hero"));
    let on_offer = home.left().pop().unwrap();
    assert!(home.left().is_empty());
    let keeper = home.keeper();
    keeper.take_over(on_offer);
    keeper.keep(draft("Two", "hero"));
    assert!(home.left().is_empty());
    drop(keeper);
    assert_eq!(home.games(), [("Two".into(), picture("hero"))]);
}

#[test]
fn a_draft_keeps_its_art_through_every_recovery_until_it_is_discarded() {
    let home = Home::new();
    home.keeper().keep(draft("One", "hero"));
    for _ in 0..3 {
        let (keeper, left) = (home.keeper(), home.left().pop().unwrap());
        let recovered = left.draft.clone();
        keeper.take_over(left);
        keeper.keep(recovered);
    }
    assert_eq!(home.games(), [("One".into(), picture("hero"))]);
    home.keeper().discard(home.left().pop().unwrap());
    assert_eq!(home.folders(), 0);
}

#[test]
fn a_draft_remembers_its_file_and_its_last_save() {
    let (file, text) = (Some(PathBuf::from("games/é.rogue.json")), Arc::<str>::from(text_of("Saved")));
    for (file, last_save) in [
        (None, LastSave::Never),
        (file.clone(), LastSave::InFile(text.clone())),
        (file, LastSave::Downloaded(text.clone())),
        (None, LastSave::Unknown(text)),
    ] {
        let home = Home::new();
        home.keeper().keep(Draft { file: file.clone(), last_save: last_save.clone(), ..draft("Edited", "hero") });
        let found = home.left().pop().unwrap().draft;
        assert_eq!((found.document.title(), &found.file, &found.last_save), ("Edited", &file, &last_save));
    }
}

#[test]
fn games_that_follow_each_other_share_no_art() {
    let home = Home::new();
    let keeper = home.keeper();
    keeper.keep(draft("Left", "hero"));
    keeper.leave();
    keeper.keep(draft("Given up", "wall"));
    keeper.forget();
    keeper.keep(draft("Open", "boss"));
    drop(keeper);
    assert_eq!(home.games(), [("Left".into(), picture("hero")), ("Open".into(), picture("boss"))]);
}

#[test]
fn only_the_same_game_with_the_same_art_confirms_a_download() {
    let home = Home::new();
    let last_save = LastSave::Downloaded(text_of("One").into());
    home.keeper().keep(Draft { file: Some("one.rogue.json".into()), last_save, ..draft("One", "hero") });
    for (opened, drafts) in [(draft("Two", "hero"), 1), (draft("One", "boss"), 1), (draft("One", "hero"), 0)] {
        home.keeper().confirm_download(opened);
        assert_eq!(home.folders(), drafts);
    }
}

#[test]
fn the_drafts_of_release_1_are_recovered() {
    let (home, saved) = (Home::new(), text_of("Saved"));
    let folder = home.0.path().join("1767225600000000000-4242");
    fs::create_dir_all(folder.join("art")).unwrap();
    fs::write(folder.join("lock"), "").unwrap();
    fs::write(folder.join("draft.rogue.json"), text_of("Edited")).unwrap();
    fs::write(folder.join("origin.txt"), format!("/games/a.rogue.json\n{saved}")).unwrap();
    fs::write(folder.join(PICTURE), picture("hero")).unwrap();
    assert_eq!(home.games(), [("Edited".into(), picture("hero"))]);
    let found = home.left().pop().unwrap().draft;
    assert_eq!((found.file, found.last_save), (Some("/games/a.rogue.json".into()), LastSave::InFile(saved.into())));

    // In a browser, release 1 wrote no origin.
    fs::remove_file(folder.join("origin.txt")).unwrap();
    assert_eq!(home.left().pop().unwrap().draft.last_save, LastSave::Unknown(text_of("Edited").into()));
}

#[test]
fn a_failure_is_told_at_once_and_so_is_its_end() {
    let (home, (wake, woken)) = (Home::new(), mpsc::channel());
    let folder = home.0.path().join("drafts");
    fs::write(&folder, "in the way").unwrap();
    let keeper = DraftKeeper::new(&folder, Packages::standard(), move || wake.send(()).unwrap()).unwrap();
    keeper.keep(draft("One", "hero"));
    woken.recv().unwrap();
    assert!(matches!((keeper.news(), keeper.news()), (Some(Err(_)), None)));
    fs::remove_file(&folder).unwrap();
    keeper.keep(draft("One", "hero"));
    woken.recv().unwrap();
    assert!(matches!(keeper.news(), Some(Ok(()))));
}

#[test]
fn a_draft_keeps_a_file_that_has_been_added_and_that_nothing_names() {
    let (home, mut draft) = (Home::new(), draft("One", "hero"));
    let path = draft.art.add(&crate::NewArt::of_bytes("Spare", "png", picture("boss")).unwrap()).path;
    home.keeper().keep(draft);
    let art = home.left().pop().unwrap().draft.art;
    assert!(art.has_unsaved() && art.read(&path).unwrap() == picture("boss"));
}

//! Content packs, as a player switches them on and off.

use roguewright_engine::Document;
use roguewright_files::Art;
use roguewright_files::export::{Export, Form};

use super::*;

#[test]
fn a_pack_is_added_and_kept_and_each_set_of_packs_has_its_own_run() {
    let (game, folder) = (game(TEMPLATES[0], |_| {}), tempfile::tempdir().unwrap());
    let source = roguewright_files::pack::start(game.document(), "Giants").to_text().replacen("\"Rat\"", "\"Ogre\"", 1);
    let file = folder.path().join("giants.pack.json");
    let export =
        Export::new(&Document::parse(&source).unwrap(), &Packages::standard(), &Art::default(), &Form::Pack, &file);
    export.unwrap().write(None, false).unwrap();

    let mut playing = Playing::start(&game, folder.path());
    let ctx = playing.click("New run").key(Key::E).0.ctx.clone();
    playing.0.state_mut().as_mut().unwrap().add_pack(Ok(file.clone()), &ctx);
    assert!(playing.wait().shows("Giants is switched on") && !playing.shows("Continue"));
    assert!(playing.click("New run").shows("Ogre"));

    let text = fs::read_to_string(&file).unwrap();
    fs::remove_file(&file).unwrap();
    let mut again = Playing::start(&game, folder.path());
    assert!(again.click("Continue").shows("Ogre"));
    again.click("Menu").click("Settings").click_like("Off").click("Back").click("Continue");
    assert!(again.shows("Rat") && again.shows("32/40"));

    let mut unfit: Value = text.parse().unwrap();
    unfit["after"]["cards"]["odd"] = json!({ "type": "gone" });
    fs::write(&file, unfit.to_string()).unwrap();
    again.0.state_mut().as_mut().unwrap().add_pack(Ok(file.clone()), &ctx);
    assert!(again.wait().shows("Giants does not fit this game, and is left out. At /cards/odd/type it needs"));

    fs::write(&file, "{}").unwrap();
    again.0.state_mut().as_mut().unwrap().add_pack(Ok(file), &ctx);
    assert!(again.wait().shows("giants.pack.json cannot be used as a content pack"));
}

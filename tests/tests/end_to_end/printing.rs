//! Cards on paper: the files that the print dialog writes, and the rasteriser that draws them.

use std::fs;
use std::path::Path;
use std::process::Command;

use egui::{Color32, ColorImage, Context, Key, Mesh, Modifiers, RawInput, Rect, Role, TextureOptions, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use roguewright_files::export::print::{Face, Order, Printout};
use roguewright_files::{TEMPLATES, picture};
use roguewright_player::raster::Rasteriser;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::window::Window;

const GREEN: &str =
    r##"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9" fill="#0f0"/></svg>"##;

/// The blank game, whose hero has five each of Strike and Defend, after a change.
fn game(change: impl FnOnce(&mut Value)) -> (Window, TempDir) {
    let (mut window, folder) = (Window::new(), tempfile::tempdir().unwrap());
    let mut game: Value = TEMPLATES[0].text.parse().unwrap();
    change(&mut game);
    fs::write(folder.path().join("a.rogue.json"), game.to_string()).unwrap();
    fs::write(folder.path().join("green.svg"), GREEN).unwrap();
    let font = Path::new(env!("CARGO_MANIFEST_DIR")).join("../editor/ui/fonts/Jersey15-Regular.ttf");
    fs::copy(font, folder.path().join("own.ttf")).unwrap();
    window.open(&folder.path().join("a.rogue.json"));
    (window, folder)
}

fn print(window: &mut Window) -> &mut Window {
    window.chord(Modifiers::COMMAND, Key::K).enter("print cards")
}

fn set_copies(window: &mut Window, copies: &str) {
    window.0.get_by_role_and_label(Role::SpinButton, "Copies").focus();
    window.settle().chord(Modifiers::COMMAND, Key::A).enter(copies);
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn read_png(file: &Path) -> ColorImage {
    let picture = picture::decode(&fs::read(file).unwrap(), [1, 1], 8192, |_| 1.0).unwrap();
    ColorImage::from_rgba_premultiplied(picture.size.map(|side| side as usize), &picture.pixels)
}

/// The box around the pixels of some kind.
fn bounds(image: &ColorImage, is_wanted: impl Fn(Color32) -> bool) -> Rect {
    let places = image.pixels().iter().enumerate().filter(|(_, pixel)| is_wanted(**pixel));
    Rect::from_points(
        &places.map(|(at, _)| pos2((at % image.width()) as f32, (at / image.width()) as f32)).collect::<Vec<_>>(),
    )
}

/// What a program prints. It must complain of nothing.
fn run_in(folder: &Path, program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn count(file: &Path, text: &str) -> usize {
    String::from_utf8_lossy(&fs::read(file).unwrap()).matches(text).count()
}

#[test]
fn png_files_hold_whole_cards_with_their_pictures_and_nothing_around_them() {
    let (mut window, folder) = game(|game| {
        game["cards"]["strike"]["look"] = json!({ "image": "green.svg" });
        game["cards"]["aux"] = json!({ "name": "What? / Why", "cost": {} });
        game["cards"]["idea"] = json!({ "name": "Idea", "draft": true });
    });
    let out = folder.path().join("cards");
    assert!(print(&mut window).choose("PNG files").shows("3 files of 744 × 1039 pixels"));
    window.click("Export…").choose_file(&out);
    assert_eq!(names_in(&out), ["aux_2.png", "defend.png", "strike.png"]);

    let [free, strike] = ["aux_2.png", "strike.png"].map(|name| read_png(&out.join(name)));
    assert_eq!(strike.resolution(), [744, 1039]);
    assert!(bounds(&strike, |pixel| pixel == Color32::GREEN).width() > 500.0, "the card's picture");
    let (inked, solid) = (bounds(&strike, |pixel| pixel.a() > 0), bounds(&strike, |pixel| pixel.is_opaque()));
    assert!(Rect::from_min_max(pos2(10.0, 10.0), pos2(734.0, 1029.0)).contains_rect(inked), "cut off: {inked}");
    assert!(solid.expand(3.0).contains_rect(inked), "a glow lies around the card: {inked}");
    // The cost sticks out at the top left. A card without one is the same size all the same.
    let body = bounds(&free, |pixel| pixel.is_opaque());
    assert!(solid.top() < body.top() - 30.0 && solid.left() < body.left() - 20.0 && solid.max == body.max);
    assert_eq!(count(&out.join("strike.png"), "pHYs"), 1);
}

#[test]
fn the_selection_and_the_filter_choose_cards_and_no_ones_file_is_replaced_unasked() {
    let (mut window, folder) = game(|game| {
        game["cards"]["strike"]["upgrade"] = json!({ "cost": {} });
        game["cards"]["defend"].as_object_mut().unwrap().remove("upgrade");
        game["cards"]["other"] = json!({ "name": "Other" });
    });
    let out = folder.path().join("cards");
    fs::create_dir(&out).unwrap();
    fs::write(out.join("defend.png"), "my drawing").unwrap();
    window.click("Strike").click_with(Modifiers::COMMAND, "Defend").click("Print…");
    window.choose("PNG files").choose("Mini").check("Each card's upgrade too").click("Export…").choose_file(&out);
    assert!(window.shows("defend.png"));
    assert_eq!(names_in(&out), ["defend.png"]);
    assert_eq!(fs::read(out.join("defend.png")).unwrap(), b"my drawing");
    window.click("Replace them");
    assert_eq!(names_in(&out), ["defend.png", "strike-upgraded.png", "strike.png"]);
    assert!(read_png(&out.join("strike.png")) != read_png(&out.join("strike-upgraded.png")));
    assert_eq!(read_png(&out.join("defend.png")).resolution(), [520, 744]);

    window.click("Select none").0.get_by_role_and_label(Role::TextInput, "Filter").focus();
    print(window.settle().write("other")).click("Export…").choose_file(&folder.path().join("filtered"));
    assert_eq!(names_in(&folder.path().join("filtered")), ["other.png"]);
}

#[test]
fn a_pdf_has_a_decks_counts_and_stores_each_picture_once() {
    let (mut window, folder) = game(|_| {});
    let out = folder.path().join("deck.pdf");
    fs::write(&out, "my notes").unwrap();
    print(&mut window).choose("A starting deck").choose("US Letter");
    set_copies(&mut window, "2");
    assert!(window.shows("20 cards on 3 sheets") && window.shows("The first sheet, with 9 of the cards"));
    assert!(window.click("Export…").choose_file(&out).shows("There is a file with this name already"));
    assert_eq!(fs::read(&out).unwrap(), b"my notes");
    window.click("Replace it");
    let counts = ["/Subtype /Image", " Do\n", "/MediaBox [0 0 612 792]"].map(|text| count(&out, text));
    assert_eq!(counts, [2, 20, 3]);
    assert!(fs::metadata(&out).unwrap().len() < 500_000);
}

#[test]
#[ignore = "needs poppler-utils and qpdf"]
fn real_readers_show_the_cards_between_their_cut_marks() {
    let (mut window, folder) = game(|game| {
        game["cards"]["strike"]["look"] = json!({ "image": "green.svg" });
    });
    print(&mut window).choose("A starting deck").click("Export…").choose_file(&folder.path().join("deck.pdf"));
    let run = |program, arguments: &[&str]| run_in(folder.path(), program, arguments);
    run("qpdf", &["--check", "deck.pdf"]);
    assert!(run("pdfinfo", &["deck.pdf"]).contains("(A4)"));
    // At 254 dpi, a millimetre is ten pixels.
    run("pdftoppm", &["-r", "254", "-png", "-singlefile", "deck.pdf", "sheet"]);
    let sheet = read_png(&folder.path().join("sheet.png"));
    let is_inked = |x: usize, y: usize| sheet[(x, y)] != Color32::WHITE;
    for cut in [105, 735, 1365, 1995] {
        assert!(is_inked(cut, 130) && is_inked(cut, 2840), "no mark at {cut}");
        assert!((160..2810).all(|y| !is_inked(cut, y)), "ink on the cut at {cut}");
    }
    for cut in [165, 1045, 1925, 2805] {
        assert!(is_inked(70, cut) && is_inked(2030, cut), "no mark at {cut}");
        assert!((100..2000).all(|x| !is_inked(x, cut)), "ink on the cut at {cut}");
    }
    assert_eq!(sheet[(420, 450)], Color32::GREEN);
}

#[test]
#[ignore = "needs poppler-utils and qpdf"]
fn a_card_with_the_grain_of_a_photo_is_a_jpeg_that_real_readers_show() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("a.pdf");
    let order = Order { faces: vec![Face { id: "photo".into(), is_upgrade: false, copies: 1 }], ..Order::default() };
    let mut dice = 1_u32;
    let grain = std::iter::repeat_with(|| {
        dice = dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let grain = (dice >> 28) as u8;
        [200 + grain, 100 + grain, grain, u8::MAX]
    });
    let mut printout = Printout::new(&order, "A photo", &out, false).unwrap();
    printout.add(&grain.take(744 * 1039).flatten().collect::<Vec<_>>()).unwrap();
    printout.write().unwrap();
    assert_eq!(count(&out, "/DCTDecode"), 1);
    run_in(folder.path(), "qpdf", &["--check", "a.pdf"]);
    run_in(folder.path(), "pdftoppm", &["-r", "25.4", "-png", "-singlefile", "a.pdf", "sheet"]);
    let shown = read_png(&folder.path().join("sheet.png"))[(40, 60)];
    assert!(shown.to_array().into_iter().zip([207, 107, 7]).all(|(it, mean)| it.abs_diff(mean) < 10), "{shown:?}");
}

#[test]
fn cards_are_set_in_the_games_own_font() {
    let [usual, own] = [json!({}), json!({ "font": "own.ttf" })].map(|theme| {
        let (mut window, folder) = game(|game| game["theme"] = theme);
        let out = folder.path().join("cards");
        print(&mut window).choose("The selected cards").choose("PNG files").choose("Mini");
        window.click("Export…").choose_file(&out);
        assert_eq!(names_in(&out), ["strike.png"]);
        fs::read(out.join("strike.png")).unwrap()
    });
    assert!(usual != own);
}

#[test]
fn too_many_cards_are_refused_in_the_dialog() {
    let (mut window, _folder) = game(|game| game["heroes"]["hero"]["deck"]["strike"] = json!(95));
    print(&mut window).choose("A starting deck");
    set_copies(&mut window, "51");
    assert!(window.shows("5100 cards with their copies, and the limit is 5000"));
    assert!(window.node("Export…").accesskit_node().is_disabled());
}

#[test]
fn stopping_writes_nothing() {
    let (mut window, folder) = game(|game| {
        (0..400).for_each(|index| game["cards"][format!("card_{index}")] = json!({ "name": format!("Card {index}") }));
    });
    let out = folder.path().join("cards");
    print(&mut window).choose("PNG files").click("Export…");
    window.0.event(egui::Event::Text(out.to_string_lossy().into()));
    window.settle().0.key_press(Key::Enter);
    while window.0.query_by_role(Role::ProgressIndicator).is_none() {
        assert!(!out.exists());
        window.0.step();
    }
    window.0.run_steps(2);
    assert!(!window.click("Stop").shows("Drawing the cards") && !out.exists());
}

#[test]
fn the_rasteriser_draws_any_frame_with_no_seams() {
    let (ctx, mut rasteriser) = (Context::default(), Rasteriser::default());
    ctx.set_pixels_per_point(2.0);
    let input =
        || RawInput { screen_rect: Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(60.0, 40.0))), ..Default::default() };
    rasteriser.skip(ctx.run_ui(input(), |_| {}));
    let stripes = ColorImage::new([2, 1], vec![Color32::RED, Color32::BLUE]);
    let stripes = ctx.load_texture("stripes", stripes, TextureOptions::NEAREST_REPEAT);
    let veil = Color32::from_black_alpha(128);
    let frame = ctx.run_ui(input(), |ui| {
        let square = |left: f32| Rect::from_min_size(pos2(left, 0.0), vec2(10.0, 10.0));
        // The diagonal between its two triangles runs through the centres of pixels.
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(square(0.0), veil);
        ui.painter().add(mesh);
        let twice = Rect::from_min_max(pos2(0.0, 0.0), pos2(2.0, 1.0));
        ui.painter().image(stripes.id(), square(20.0), twice, Color32::WHITE);
        ui.painter_at(square(40.0)).rect_filled(square(40.0).expand(5.0), 0, Color32::GREEN);
        ui.painter().text(pos2(0.0, 20.0), egui::Align2::LEFT_TOP, "Hello", Default::default(), Color32::YELLOW);
    });
    let mut image = ColorImage::filled([120, 80], Color32::TRANSPARENT);
    rasteriser.paint(&ctx, frame, &mut image);
    assert!((0..400).all(|at| image[(at % 20, at / 20)] == veil) && image[(20, 0)] == Color32::TRANSPARENT);
    assert_eq!([42, 47, 52, 57].map(|x| image[(x, 5)]), [Color32::RED, Color32::BLUE, Color32::RED, Color32::BLUE]);
    assert_eq!(bounds(&image, |pixel| pixel == Color32::GREEN), Rect::from_min_max(pos2(80.0, 0.0), pos2(99.0, 19.0)));
    assert!(bounds(&image, |pixel| pixel == Color32::YELLOW).width() > 40.0);
}

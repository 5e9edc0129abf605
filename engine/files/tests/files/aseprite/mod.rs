//! Files of Aseprite as sheets with clips.

mod writer;

use roguewright_engine::internal::skin::FrameOrder;
use roguewright_files::aseprite::{self, Slicing};
use roguewright_files::picture;
use writer::{cel, chunk, fighter, file, layer, tags};

/// The sheet's pixels and its slicing, or the refusal.
fn read(bytes: &[u8]) -> Result<(Vec<u8>, Option<Slicing>), String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ase"), bytes).unwrap();
    let (art, slicing) = aseprite::read(&folder.path().join("a.ase")).map_err(|error| error.to_string())?;
    Ok((picture::decode(&art.bytes, [1, 1], 8192, |_| 1.0).unwrap().pixels, slicing))
}

#[test]
fn frames_become_a_sheet_and_tags_its_clips() {
    let (pixels, Some(Slicing { grid, clips })) = read(&fighter()).unwrap() else { panic!("it is a plain picture") };
    assert_eq!((grid, [0, 2, 4, 6].map(|x| pixels[x * 4])), ([4, 1], [1, 2, 3, 4]));
    let clips: Vec<_> =
        clips.iter().map(|it| (&*it.name, it.first, it.frames, it.rate, it.order, &*it.durations)).collect();
    assert_eq!(
        clips,
        [("idle", 3, 2, 4, FrameOrder::Forwards, &[100, 400][..]), ("attack", 1, 2, 8, FrameOrder::ThereAndBack, &[])]
    );
}

#[test]
fn only_what_aseprite_shows_is_drawn() {
    let (hidden_group, in_it, reference) = (layer(0, 1, 0), layer(1, 0, 1), layer(65, 0, 0));
    let layers = [layer(1, 0, 0), hidden_group, in_it, reference, layer(1, 0, 0)];
    let cels = [cel(0, 255, [200, 0, 0]), cel(2, 255, [0, 255, 0]), cel(3, 255, [0, 255, 0]), cel(4, 128, [0, 0, 200])];
    // User data whose properties claim a length of nothing.
    let user_data = chunk(0x2020, &[&[4, 0, 0, 0], &[0; 8]]);
    let (pixels, slicing) = read(&file(&[(100, [&layers[..], &cels, &[user_data]].concat())])).unwrap();
    assert_eq!((&pixels[..4], slicing.is_none()), (&[100, 0, 100, 255][..], true));
}

#[test]
fn a_file_that_cannot_be_used_is_refused_with_the_reason() {
    let one = |chunks: &[Vec<u8>]| file(&[(100, chunks.into())]);
    let sized = |mut bytes: Vec<u8>, at: usize| {
        bytes[at..at + 4].fill(0xff);
        bytes
    };
    let plain = one(&[layer(1, 0, 0), cel(0, 255, [0; 3])]);
    for (bytes, words) in [
        (b"ASEF, a palette of another program".into(), "not a file of Aseprite"),
        (one(&[layer(1, 2, 0)]), "tilemap layer"),
        (one(&[layer(1, 0, 0), cel(1, 255, [0; 3])]), "damaged"),
        (one(&[tags(&[("run", [0, 5], 0)])]), "“run” goes beyond"),
        (one(&vec![layer(1, 0, 0); 257]), "more than 256 layers"),
        (file(&vec![(100, Vec::new()); 1025]), "the limit is 1024"),
        (sized(plain.clone(), 8), "do not fit on a sheet"),
        (sized(plain.clone(), plain.len() - 20), "megapixels"),
    ] {
        let refusal = read(&bytes).unwrap_err();
        assert!(refusal.contains(words) && refusal.contains("a.ase"), "{refusal}");
    }
}

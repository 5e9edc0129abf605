//! Runs a reader under libFuzzer. `docs/contributing.md` has the commands.

/// Three times in four, input that is JSON is changed as a tree and not as bytes.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let tree = (seed % 4 != 0).then(|| roguewright_stress::mutation::mutate_text(&data[..size], seed.into())).flatten();
    let Some(text) = tree.filter(|text| text.len() <= most) else {
        return libfuzzer_sys::fuzzer_mutate(data, size, most);
    };
    data[..text.len()].copy_from_slice(&text);
    text.len()
}

#[macro_export]
macro_rules! fuzz {
    ($reader:ident) => {
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| roguewright_stress::readers::$reader(bytes));
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            $crate::mutate(data, size, most, seed)
        });
    };
}

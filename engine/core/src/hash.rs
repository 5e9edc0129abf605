//! Turning a name into a number that is the same on every platform and in every release.

/// 64-bit FNV-1a, which turns a name into the key that stands for it in a hash or an index.
pub const fn key_of(name: &str) -> u64 {
    let (mut key, mut rest) = (0xcbf2_9ce4_8422_2325_u64, name.as_bytes());
    while let [byte, tail @ ..] = rest {
        key = (key ^ *byte as u64).wrapping_mul(0x100_0000_01b3);
        rest = tail;
    }
    key
}

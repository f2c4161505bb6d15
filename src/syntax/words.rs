//! The English words in identifiers and text.

use std::hash::BuildHasher;

/// Each word as a number that is the same in any letter case, and for `parse`, `parses` and `parsing`.
/// `XYPlot` is `xy` and `plot`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = u64> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let all = std::iter::from_fn(move || {
        at += bytes[at..].iter().position(u8::is_ascii_alphabetic)?;
        let rest = &bytes[at..];
        let capitals = rest.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
        let small = rest[capitals..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        let length = if capitals > 1 && small > 1 { capitals - 1 } else { capitals + small };
        at += length;
        Some(&rest[..length])
    });
    all.filter(|word| (2..=LONGEST).contains(&word.len())).map(number)
}

/// Longer runs of letters are data.
const LONGEST: usize = 24;

fn number(word: &[u8]) -> u64 {
    let mut lower = [0; LONGEST];
    lower.iter_mut().zip(word).for_each(|(to, letter)| *to = letter.to_ascii_lowercase());
    let mut stem = &lower[..word.len()];
    for ending in [&b"s"[..], b"ing", b"ed", b"er", b"e"] {
        stem = stem.strip_suffix(ending).filter(|rest| rest.len() > 2).unwrap_or(stem);
    }
    foldhash::quality::FixedState::default().hash_one(stem)
}

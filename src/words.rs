//! Small pieces of English that messages share.

/// `12345` as `12,345`.
pub(crate) fn number(value: u64) -> String {
    let digits = value.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 test`, `2 tests`.
pub(crate) fn count(amount: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(amount as u64), if amount == 1 { "" } else { "s" })
}

/// The word that agrees with `amount`.
pub(crate) fn agree(amount: usize, one: &'static str, several: &'static str) -> &'static str {
    if amount == 1 { one } else { several }
}

/// A user's text in quotes, cut short so that it cannot swamp a message.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(120) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// The first few names in quotes, and how many more there are.
pub(crate) fn some_of<S: AsRef<str>>(names: &[S]) -> String {
    const SHOWN: usize = 3;
    let shown: Vec<String> = names.iter().take(SHOWN).map(|name| quote(name.as_ref())).collect();
    match names.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        more => format!("{} and {} more", shown.join(", "), number(more as u64)),
    }
}

/// Leaves out the middle of a text that is longer than `limit` bytes.
pub(crate) fn shorten(text: &str, limit: usize) -> String {
    if text.len() <= limit {
        return text.to_owned();
    }
    let head = &text[..text.floor_char_boundary(limit / 2)];
    let tail = &text[text.ceil_char_boundary(text.len() - limit / 2)..];
    format!("{head}\n[...]\n{tail}")
}

/// A probability for people. It is never rounded to nothing or to certainty.
pub(crate) fn percent(probability: f64) -> String {
    match probability {
        _ if probability > 0.99 => ">99%".into(),
        ..0.001 if probability > 0.0 => "<0.1%".into(),
        ..0.0995 if probability > 0.0 => format!("{:.1}%", 100.0 * probability),
        _ => format!("{:.0}%", 100.0 * probability),
    }
}

/// Advice in the terms of the page, or of the command line.
pub(crate) const fn here<'a>(in_page: &'a str, on_command_line: &'a str) -> &'a str {
    if cfg!(target_arch = "wasm32") { in_page } else { on_command_line }
}

//! The flags in a runner's arguments.

/// Removes flags that a collector sets itself. Those in `valued` take the next word with them,
/// unless they are written `--flag=value`.
pub fn without_flags(arguments: &[String], plain: &[&str], valued: &[&str]) -> Vec<String> {
    let mut kept = Vec::new();
    let mut words = arguments.iter();
    while let Some(word) = words.next() {
        let flag = flag_name(word);
        if valued.contains(&word.as_str()) {
            words.next();
        } else if !plain.contains(&flag) && !valued.contains(&flag) {
            kept.push(word.clone());
        }
    }
    kept
}

pub fn flag_name(word: &str) -> &str {
    word.split_once('=').map_or(word, |(flag, _)| flag)
}

/// The value of a flag written `--flag=value` or `--flag value`.
pub fn flag_value<'a>(arguments: &'a [String], flag: &str) -> Option<&'a str> {
    arguments.iter().enumerate().rev().find_map(|(at, word)| match word.strip_prefix(flag)? {
        "" => arguments.get(at + 1).map(String::as_str),
        rest => rest.strip_prefix('='),
    })
}

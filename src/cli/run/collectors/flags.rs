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

/// Spells flags as Jest and Vitest print them: `--watch-all false` becomes `--watchAll=false`. `switches` are
/// the flags that take no value but `true` or `false`.
pub fn respelled(arguments: &[String], switches: &[&str]) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in arguments {
        let is_truth = word == "true" || word == "false";
        if let Some(switch) = words.last_mut().filter(|last| is_truth && switches.contains(&last.as_str())) {
            *switch = format!("{switch}={word}");
            continue;
        }
        let (name, value) = word.split_at(flag_name(word).len());
        let start = ["--no-", "--"].into_iter().find(|start| name.starts_with(start)).unwrap_or(name);
        let mut parts = name[start.len()..].split('-');
        let capital = |part: &str| {
            part.char_indices()
                .map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c })
                .collect::<String>()
        };
        words.push(
            [start, parts.next().unwrap_or_default(), &String::from_iter(parts.map(capital)), value].concat(),
        );
    }
    words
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

//! Paths as text, from any machine. All but `normalize` expect normalized paths.

use std::cmp::Ordering;

/// Writes a path with `/`, without `.`, and with `..` resolved where it can be.
pub(crate) fn normalize(path: &str) -> String {
    let path = match path.strip_prefix("file://") {
        Some(url) => percent_decode(url),
        None => path.replace('\\', "/"),
    };
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    let mut normal = parts.join("/");
    if has_drive(&normal) {
        normal[..1].make_ascii_uppercase();
    } else if path.starts_with('/') {
        normal.insert(0, '/');
    }
    normal
}

pub(crate) fn percent_decode(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic())
}

pub(crate) fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || has_drive(path)
}

/// `path` as seen from `folder`, normalized.
pub(crate) fn resolve(folder: &str, path: &str) -> String {
    let path = normalize(path);
    if folder.is_empty() || is_absolute(&path) { path } else { normalize(&format!("{folder}/{path}")) }
}

pub(crate) fn base_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub(crate) fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The path without its extension, and without `.gz` after that.
pub(crate) fn without_extension(path: &str) -> &str {
    let path = path.strip_suffix(".gz").unwrap_or(path);
    match base_name(path).rsplit_once('.') {
        Some((stem, extension)) if !stem.is_empty() => &path[..path.len() - extension.len() - 1],
        _ => path,
    }
}

pub(crate) fn stem(path: &str) -> &str {
    base_name(without_extension(path))
}

pub(crate) fn extension(path: &str) -> String {
    base_name(path).rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_ascii_lowercase())
}

/// The path, then the path without its first component, and so on.
pub(crate) fn suffixes(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |rest| rest.split_once('/').map(|(_, tail)| tail))
}

/// The path, then each folder above it.
pub(crate) fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |rest| Some(parent(rest))).take_while(|rest| !rest.is_empty())
}

/// Whether the last components of `path` are `tail`.
pub(crate) fn ends_with(path: &str, tail: &str) -> bool {
    path.strip_suffix(tail).is_some_and(|head| head.is_empty() || head.ends_with('/'))
}

/// What follows `folder` in `path`, if the path is in it.
pub(crate) fn below<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    if folder.is_empty() { Some(path) } else { path.strip_prefix(folder)?.strip_prefix('/') }
}

/// The longest run of components that both paths start with.
pub(crate) fn common_start<'a>(path: &'a str, other: &str) -> &'a str {
    let shared = path.split('/').zip(other.split('/')).take_while(|(a, b)| a == b);
    &path[..shared.map(|(part, _)| part.len() + 1).sum::<usize>().saturating_sub(1)]
}

/// The deepest folder that holds all the files.
pub(crate) fn common_folder<'a>(files: impl IntoIterator<Item = &'a str>) -> &'a str {
    files.into_iter().map(parent).reduce(|folder, other| common_start(folder, other)).unwrap_or("")
}

/// Orders text with its numbers by value, so that `part2` comes before `part10`.
pub(crate) fn natural_order(a: &str, b: &str) -> Ordering {
    fn keys(text: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = text.as_bytes().chunk_by(|x, y| x.is_ascii_digit() && y.is_ascii_digit());
        runs.map(|run| (if run[0].is_ascii_digit() { b'0' } else { run[0] }, run.len(), run))
    }
    keys(a).cmp(keys(b))
}

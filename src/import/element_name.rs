//! The place that an element's name points to.

/// What a name says about where its element is.
#[derive(Debug, PartialEq)]
pub(super) enum Place<'a> {
    /// `file:line` and nothing more.
    Line {
        path: &'a str,
        line: u32,
    },
    /// `file:line:column`.
    Column {
        path: &'a str,
        line: u32,
    },
    /// GZoltar's `package$Class#method(types):line`, or `package.Class#line` of its older versions.
    Java {
        owner: &'a str,
        line: u32,
    },
    Nowhere,
}

/// What comes before a number at the end, the character between them, and the number.
fn split_number(text: &str) -> Option<(&str, u8, u32)> {
    let at = text.bytes().rposition(|byte| !byte.is_ascii_digit()).filter(|&at| at > 0)?;
    let (before, digits) = (text.get(..at)?, text.get(at + 1..).filter(|digits| !digits.starts_with('0'))?);
    Some((before, text.as_bytes()[at], digits.parse().ok()?))
}

pub(super) fn locate(name: &str) -> Place<'_> {
    let is_java = |owner: &str| memchr::memchr2(b'/', b'\\', owner.as_bytes()).is_none();
    match split_number(name) {
        Some((owner, b':', line)) if owner.contains('#') && is_java(owner) => Place::Java { owner, line },
        Some((path, b':', line)) => match split_number(path) {
            Some((path, b':', line)) => Place::Column { path, line },
            _ => Place::Line { path, line },
        },
        Some((owner, b'#', line)) if is_java(owner) && !owner.contains(' ') => Place::Java { owner, line },
        _ => Place::Nowhere,
    }
}

/// The source file of a Java class, below its source root, and the method with its class.
pub(super) fn java_file_and_method(owner: &str) -> (String, Option<String>) {
    let (class, method) =
        owner.split_once('#').map_or((owner, None), |(class, method)| (class, Some(method)));
    let first = class.split('$').next().unwrap_or_default();
    let ends_in_class = first.rsplit('.').next().is_some_and(|last| last.starts_with(char::is_uppercase));
    let (package, classes) = match class.split_once('$') {
        Some(split) if method.is_some() && !ends_in_class => split,
        _ => first.rfind('.').map_or(("", class), |dot| (&class[..dot], &class[dot + 1..])),
    };
    let outer = classes.split('$').find(|name| !name.is_empty()).unwrap_or(classes);
    let folder = if package.is_empty() { String::new() } else { format!("{}/", package.replace('.', "/")) };
    (format!("{folder}{outer}.java"), method.map(|method| format!("{classes}#{method}")))
}

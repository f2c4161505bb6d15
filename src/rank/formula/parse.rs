//! Text to an [`Expression`], with errors that say where.

use std::ops::Range;

use super::expression::{Expression, FUNCTIONS, NEGATE, NEGATE_BINDING, OPERATORS, Operation, VARIABLES};

/// The longest formula, in characters. It also bounds how deep the parser recurses.
const LONGEST: usize = 500;

/// What is wrong with the text of a formula, and where.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FormulaError {
    /// What is wrong, as a sentence.
    pub message: String,
    /// The text before the place.
    pub before: String,
    /// The text at the place. It is empty when something is missing at the end.
    pub at: String,
    /// The text after the place.
    pub after: String,
}

pub(super) fn parse(text: &str) -> Result<Expression, FormulaError> {
    let mut parser = Parser { text, position: 0 };
    if let Some((over, _)) = text.char_indices().nth(LONGEST) {
        let message = format!("A formula has at most {LONGEST} characters.");
        return Err(parser.error(over..text.len(), message));
    }
    let expression = parser.expression(0)?;
    match parser.rest().chars().next() {
        None => Ok(expression),
        Some(')') => Err(parser.error_here("This ) has no ( before it.")),
        Some(_) => Err(parser.error_here("Expected an operator such as + or * here.")),
    }
}

/// The text with each variable replaced by its value.
pub(super) fn substitute(text: &str, values: &[f64; VARIABLES.len()]) -> String {
    let is_separator = |c: char| !is_name_character(c);
    text.split_inclusive(is_separator)
        .map(|piece| {
            let word = piece.trim_end_matches(is_separator);
            match VARIABLES.iter().position(|name| *name == word) {
                Some(index) => format!("{}{}", values[index], &piece[word.len()..]),
                None => piece.to_owned(),
            }
        })
        .collect()
}

fn is_name_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

struct Parser<'a> {
    text: &'a str,
    position: usize,
}

impl<'a> Parser<'a> {
    /// Skips white space and returns what is left.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.position..].trim_start();
        self.position = self.text.len() - rest.len();
        rest
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.position += if found { token.len() } else { 0 };
        found
    }

    /// The name or number that comes next, which may be empty.
    fn next_word(&mut self) -> &'a str {
        let rest = self.rest();
        let end_from =
            |at: usize| rest[at..].find(|c| !is_name_character(c)).map_or(rest.len(), |end| at + end);
        let end = end_from(0);
        let signed_exponent = rest.starts_with(|c: char| c.is_ascii_digit())
            && rest[..end].ends_with(['e', 'E'])
            && rest[end..].starts_with(['+', '-']);
        &rest[..if signed_exponent { end_from(end + 1) } else { end }]
    }

    fn error(&self, place: Range<usize>, message: impl Into<String>) -> FormulaError {
        FormulaError {
            message: message.into(),
            before: self.text[..place.start].to_owned(),
            after: self.text[place.end..].to_owned(),
            at: self.text[place].to_owned(),
        }
    }

    fn error_here(&mut self, message: &str) -> FormulaError {
        let character = self.rest().chars().next().map_or(0, char::len_utf8);
        let length = self.next_word().len().max(character);
        self.error(self.position..self.position + length, message)
    }

    /// Reads operands joined by operators that bind at least as tightly as `weakest`.
    fn expression(&mut self, weakest: u8) -> Result<Expression, FormulaError> {
        let mut left = self.operand()?;
        loop {
            let rest = self.rest();
            let next = OPERATORS.iter().find(|(operator, _)| rest.starts_with(operator.name));
            let Some((operator, binding)) = next.filter(|(_, binding)| *binding >= weakest) else {
                return Ok(left);
            };
            self.position += operator.name.len();
            // Powers group to the right, and everything else to the left.
            let right = self.expression(binding + u8::from(*binding < NEGATE_BINDING))?;
            left = Expression::Apply(operator, vec![left, right]);
        }
    }

    fn operand(&mut self) -> Result<Expression, FormulaError> {
        if self.eat("-") {
            return Ok(Expression::Apply(&NEGATE, vec![self.expression(NEGATE_BINDING)?]));
        }
        if self.eat("(") {
            let opened = self.position - 1;
            let inner = self.expression(0)?;
            return self.close(opened).map(|()| inner);
        }
        let word = self.next_word();
        if word.is_empty() {
            return Err(self.error_here("Expected a number, ef, ep, nf, np or ( here."));
        }
        let place = self.position..self.position + word.len();
        self.position = place.end;
        if word.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            let message = "This is not a number. To multiply, write * between the two.";
            return word.parse().map(Expression::Number).map_err(|_| self.error(place, message));
        }
        if let Some(index) = VARIABLES.iter().position(|name| *name == word) {
            return Ok(Expression::Variable(index));
        }
        match FUNCTIONS.iter().find(|function| function.name == word) {
            Some(function) => self.call(function, place),
            None => {
                let functions: Vec<_> = FUNCTIONS.iter().map(|function| function.name).collect();
                let (variables, functions) = (VARIABLES.join(", "), functions.join(", "));
                let message = format!("Unknown name. Use {variables}, or {functions}.");
                Err(self.error(place, message))
            }
        }
    }

    fn close(&mut self, opened: usize) -> Result<(), FormulaError> {
        if self.eat(")") {
            Ok(())
        } else if self.rest().is_empty() {
            Err(self.error(opened..opened + 1, "This ( is never closed."))
        } else {
            Err(self.error_here("Expected an operator or ) here."))
        }
    }

    fn call(
        &mut self,
        function: &'static Operation,
        place: Range<usize>,
    ) -> Result<Expression, FormulaError> {
        let name = function.name;
        if !self.eat("(") {
            return Err(self.error(place, format!("{name} is a function: write {name}(...).")));
        }
        let opened = self.position - 1;
        let mut arguments = vec![self.expression(0)?];
        while self.eat(",") {
            arguments.push(self.expression(0)?);
        }
        self.close(opened)?;
        let wanted = match function.arguments {
            Some(count) if count == arguments.len() => {
                return Ok(Expression::Apply(function, arguments));
            }
            None if arguments.len() > 1 => {
                let first = arguments.remove(0);
                let join = |left, right| Expression::Apply(function, vec![left, right]);
                return Ok(arguments.into_iter().fold(first, join));
            }
            Some(1) => "1 argument".to_owned(),
            Some(count) => format!("{count} arguments"),
            None => "2 or more arguments".to_owned(),
        };
        let message = format!("{name} takes {wanted}, not {}.", arguments.len());
        Err(self.error(place.start..self.position, message))
    }
}

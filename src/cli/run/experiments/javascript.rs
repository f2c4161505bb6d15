//! Lists the small changes that an experiment can make to JavaScript and TypeScript.

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{CallExpression, Expression, UnaryOperator};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, SourceType, Span};

use crate::experiment::Change;
use crate::spectrum::ChangeKind::{self, Constant, Drop, Flip, Force, Operand, Operator, Skip, Variable};

#[rustfmt::skip]
const OPERATORS: &[(&str, &[&str])] = &[
    ("<", &["<=", ">"]), ("<=", &["<", ">="]), (">", &[">=", "<"]), (">=", &[">", "<="]),
    ("===", &["!==", "=="]), ("!==", &["===", "!="]), ("==", &["!=", "==="]), ("!=", &["==", "!=="]),
    ("&&", &["||"]), ("||", &["&&", "??"]), ("??", &["||"]),
    ("+", &["-"]), ("-", &["+"]), ("*", &["+", "/"]), ("/", &["*", "%"]), ("%", &["/"]),
    ("<<", &[">>"]), (">>", &["<<"]), (">>>", &[">>"]), ("&", &["|"]), ("|", &["&"]),
    ("+=", &["-=", "="]), ("-=", &["+=", "="]), ("*=", &["+=", "="]), ("|=", &["&=", "="]),
    ("++", &["--"]), ("--", &["++"]),
];
const CONFUSED: &[&[&str]] = &[
    &["min", "max"],
    &["some", "every"],
    &["floor", "ceil", "round"],
    &["trim", "trimStart", "trimEnd"],
    &["startsWith", "endsWith"],
    &["indexOf", "lastIndexOf"],
    &["toLowerCase", "toUpperCase"],
    &["push", "unshift"],
    &["pop", "shift"],
    &["keys", "values"],
    &["replace", "replaceAll"],
];

/// Those of the statements that hold one of these lines. Source that does not parse has none.
pub fn changes(path: &str, source: &str, lines: &[u32]) -> Vec<Change> {
    let kind = SourceType::from_path(path).unwrap_or_default();
    let kind = if kind.is_typescript() { kind } else { kind.with_jsx(true) };
    let allocator = Allocator::default();
    let parsed = oxc_parser::Parser::new(&allocator, source, kind).parse();
    let line_starts =
        [0].into_iter().chain(memchr::memchr_iter(b'\n', source.as_bytes()).map(|at| at as u32 + 1));
    let mut lister = Lister {
        source,
        lines,
        line_starts: line_starts.collect(),
        around: Vec::new(),
        variables: Vec::new(),
        changes: Vec::new(),
    };
    lister.visit_program(&parsed.program);
    lister.changes
}

struct Lister<'a> {
    source: &'a str,
    lines: &'a [u32],
    line_starts: Vec<u32>,
    /// The nodes around the one that is being looked at.
    around: Vec<AstKind<'a>>,
    /// For each function around it, the names that have been declared so far.
    variables: Vec<Vec<&'a str>>,
    changes: Vec<Change>,
}

fn is_function(node: AstKind) -> bool {
    matches!(node, AstKind::Function(_) | AstKind::ArrowFunctionExpression(_))
}

impl<'a> Visit<'a> for Lister<'a> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.around.push(node);
        if is_function(node) {
            self.variables.push(Vec::new());
        }
        self.of_statement(node);
        self.of_expression(node);
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        self.around.pop();
        if is_function(node) {
            self.variables.pop();
        }
        let names = match node {
            AstKind::VariableDeclarator(it) => it.id.get_binding_identifiers(),
            AstKind::FormalParameter(it) => it.pattern.get_binding_identifiers(),
            _ => Vec::new(),
        };
        let names = Vec::from_iter(names.iter().map(|name| self.text(name.span)));
        self.variables.last_mut().into_iter().for_each(|own| own.extend(&names));
    }

    fn visit_ts_type(&mut self, _: &oxc_ast::ast::TSType<'a>) {}

    fn visit_property_key(&mut self, _: &oxc_ast::ast::PropertyKey<'a>) {}

    fn visit_import_declaration(&mut self, _: &oxc_ast::ast::ImportDeclaration<'a>) {}

    fn visit_directive(&mut self, _: &oxc_ast::ast::Directive<'a>) {}
}

impl<'a> Lister<'a> {
    fn text(&self, span: Span) -> &'a str {
        span.source_text(self.source)
    }

    /// It can stand wherever an operand can.
    fn operand(&self, expression: &Expression) -> String {
        let is_plain = expression.is_member_expression()
            || expression.is_literal()
            || matches!(
                expression,
                Expression::Identifier(_)
                    | Expression::CallExpression(_)
                    | Expression::ParenthesizedExpression(_)
            );
        let text = self.text(expression.span());
        if is_plain { text.into() } else { format!("({text})") }
    }

    fn add(&mut self, kind: ChangeKind, span: Span, to: impl Into<String>) {
        let line = |offset: u32| self.line_starts.partition_point(|&start| start <= offset) as u32;
        let holder =
            self.around.iter().rfind(|it| it.is_statement() || matches!(it, AstKind::VariableDeclaration(_)));
        let statement = line(holder.map_or(span.start, |it| it.span().start));
        if self.lines.contains(&statement) || self.lines.contains(&line(span.start)) {
            let (start, end) = (span.start as usize, span.end as usize);
            self.changes.push(Change { kind, start, end, to: to.into(), statement, function: None });
        }
    }

    fn of_statement(&mut self, node: AstKind<'a>) {
        let span = node.span();
        match node {
            AstKind::IfStatement(it) => self.of_condition(&it.test, &["false", "true"]),
            AstKind::ConditionalExpression(it) => self.of_condition(&it.test, &["false", "true"]),
            AstKind::WhileStatement(it) => self.of_condition(&it.test, &["false"]),
            AstKind::DoWhileStatement(it) => self.of_condition(&it.test, &["false"]),
            AstKind::ForStatement(it) => it.test.iter().for_each(|test| self.of_condition(test, &["false"])),
            AstKind::ForOfStatement(it) => self.add(Operand, it.right.span(), "[]"),
            AstKind::ExpressionStatement(_) | AstKind::ThrowStatement(_) | AstKind::BreakStatement(_) => {
                self.add(Skip, span, ";")
            }
            AstKind::ReturnStatement(it) => {
                self.add(Skip, span, ";");
                it.argument.iter().for_each(|value| self.add(Constant, value.span(), "undefined"));
            }
            AstKind::ContinueStatement(_) => {
                self.add(Skip, span, ";");
                self.add(Operator, span, "break;");
            }
            _ => {}
        }
    }

    fn of_condition(&mut self, condition: &Expression, values: &[&str]) {
        if condition.is_literal() {
            return;
        }
        let (span, text) = (condition.span(), self.operand(condition));
        values.iter().for_each(|value| self.add(Force, span, *value));
        self.add(Flip, span, format!("(!{text} === __suspectraTurn({{turn}}))"));
        if condition.is_member_expression() || matches!(condition, Expression::Identifier(_)) {
            self.add(Operator, span, format!("{text} !== undefined"));
        }
    }

    fn of_expression(&mut self, node: AstKind<'a>) {
        let span = node.span();
        match node {
            AstKind::BinaryExpression(it) => {
                let is_text = |side: &Expression| side.is_string_literal();
                if !it.operator.is_arithmetic() || !is_text(&it.left) && !is_text(&it.right) {
                    self.of_operator(it.operator.as_str(), it.left.span().end, it.right.span().start);
                }
                for kept in [&it.left, &it.right].into_iter().filter(|_| it.operator.is_arithmetic()) {
                    self.add(Drop, span, self.operand(kept));
                }
            }
            AstKind::LogicalExpression(it) => {
                self.of_operator(it.operator.as_str(), it.left.span().end, it.right.span().start);
                [&it.left, &it.right]
                    .into_iter()
                    .for_each(|kept| self.add(Drop, span, self.text(kept.span())));
            }
            AstKind::AssignmentExpression(it) => {
                self.of_operator(it.operator.as_str(), it.left.span().end, it.right.span().start);
            }
            AstKind::UpdateExpression(it) => self.of_operator(it.operator.as_str(), span.start, span.end),
            AstKind::UnaryExpression(it)
                if matches!(it.operator, UnaryOperator::LogicalNot | UnaryOperator::UnaryNegation) =>
            {
                self.add(Operator, span, self.operand(&it.argument));
            }
            AstKind::BooleanLiteral(it) => self.add(Constant, span, (!it.value).to_string()),
            AstKind::NumericLiteral(it) => {
                [it.value + 1.0, it.value - 1.0]
                    .into_iter()
                    .for_each(|other| self.add(Constant, span, other.to_string()));
            }
            AstKind::StringLiteral(it) => {
                self.add(Constant, span, if it.value.is_empty() { "\" \"" } else { "\"\"" })
            }
            AstKind::CallExpression(it) => self.of_call(it),
            AstKind::IdentifierReference(_) => self.of_variable(span),
            _ => {}
        }
    }

    /// The tree has no place for an operator, only for what stands on either side.
    fn of_operator(&mut self, operator: &str, from: u32, to: u32) {
        let Some(at) = self.text(Span::new(from, to)).find(operator) else { return };
        let others = OPERATORS.iter().filter(|(known, _)| *known == operator).flat_map(|(_, others)| *others);
        others.for_each(|other| {
            self.add(Operator, Span::sized(from + at as u32, operator.len() as u32), *other)
        });
    }

    fn of_call(&mut self, call: &CallExpression) {
        let arguments = Vec::from_iter(call.arguments.iter().filter_map(|it| it.as_expression()));
        if let Expression::StaticMemberExpression(member) = &call.callee {
            let name = self.text(member.property.span);
            let siblings = CONFUSED.iter().filter(|names| names.contains(&name)).flat_map(|names| *names);
            siblings.for_each(|other| self.add(Operator, member.property.span, *other));
            let object = self.operand(&member.object);
            if !object.starts_with(char::is_uppercase)
                && !matches!(member.object, Expression::ThisExpression(_) | Expression::Super(_))
            {
                self.add(Drop, call.span, object);
            }
            for bound in
                arguments.iter().filter(|it| ["slice", "substring"].contains(&name) && !it.is_literal())
            {
                ["+", "-"].iter().for_each(|sign| {
                    self.add(Constant, bound.span(), format!("{} {sign} 1", self.operand(bound)))
                });
            }
        }
        if let Some(first) = arguments.first().filter(|it| !it.is_literal() && !it.is_function()) {
            self.add(Drop, call.span, self.operand(first));
        }
        if let [Expression::Identifier(first), Expression::Identifier(second)] = arguments[..] {
            let swapped = format!("{}, {}", self.text(second.span), self.text(first.span));
            self.add(Operand, first.span.merge(second.span), swapped);
        }
    }

    /// In place of a variable, the two others that were declared last before it.
    fn of_variable(&mut self, span: Span) {
        let (name, own) = (self.text(span), self.variables.last().cloned().unwrap_or_default());
        let others = own.iter().rev().filter(|other| own.contains(&name) && **other != name).take(2);
        others.for_each(|other| self.add(Variable, span, *other));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_change_parses_and_types_stay_as_they_are() {
        let source = "import a from 'a';\nexport function f(n: 1 | 2, list: number[]): string {\n  \
                      let sum = 0;\n  for (const it of list.slice(n)) if (it >= n && !a(it)) sum += it * 2;\n  \
                      return sum ? 'é' + sum : '';\n}\n";
        let changed = Vec::from_iter(
            changes("f.ts", source, &[1, 2, 3, 4, 5])
                .into_iter()
                .map(|it| [&source[..it.start], &it.to.replace("{turn}", "1"), &source[it.end..]].concat()),
        );
        for text in &changed {
            let allocator = Allocator::default();
            assert!(
                oxc_parser::Parser::new(&allocator, text, SourceType::ts()).parse().diagnostics.is_empty(),
                "{text}"
            );
            assert!(text.starts_with(&source[..source.find("  let").unwrap()]), "{text}");
        }
        for wanted in
            ["it > n &&", "if (it >= n) sum", "sum = it * 2", "slice(n + 1)", "sum = 1;", "return true ?"]
        {
            assert!(changed.iter().any(|text| text.contains(wanted)), "{wanted}");
        }
        assert!(changes("f.ts", source, &[3]).iter().all(|it| it.statement == 3));
        assert!(changes("f.js", "function (", &[1]).is_empty());
    }
}

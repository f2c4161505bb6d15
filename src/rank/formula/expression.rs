//! Arithmetic over the four counts. Built-in formulas and a user's own are both expressions.

/// The names that stand for numbers, in the order in which [`Expression::value`] takes them.
pub(super) const VARIABLES: [&str; 6] = ["ef", "ep", "nf", "np", "F", "P"];

/// An operator or a function.
#[derive(Debug)]
pub(super) struct Operation {
    pub name: &'static str,
    /// How many arguments it takes. `None` is two or more, folded from the left.
    pub arguments: Option<usize>,
    pub apply: fn(&[f64]) -> f64,
}

const fn operation(name: &'static str, arguments: usize, apply: fn(&[f64]) -> f64) -> Operation {
    Operation { name, arguments: Some(arguments), apply }
}

pub(super) static NEGATE: Operation = operation("-", 1, |x| -x[0]);

/// How tightly a leading minus binds: less than a power, so that `-ef^2` is `-(ef^2)`.
pub(super) const NEGATE_BINDING: u8 = 4;

/// Each operator with how tightly it binds. A name comes before any name that it starts with.
pub(super) static OPERATORS: [(Operation, u8); 12] = [
    (operation("**", 2, |x| libm::pow(x[0], x[1])), 5),
    (operation("^", 2, |x| libm::pow(x[0], x[1])), 5),
    (operation("*", 2, |x| if x.contains(&0.0) { 0.0 } else { x[0] * x[1] }), 3),
    (operation("/", 2, |x| divide(x[0], x[1])), 3),
    (operation("+", 2, |x| x[0] + x[1]), 2),
    (operation("-", 2, |x| x[0] - x[1]), 2),
    (operation("<=", 2, |x| f64::from(x[0] <= x[1])), 1),
    (operation(">=", 2, |x| f64::from(x[0] >= x[1])), 1),
    (operation("==", 2, |x| f64::from(x[0] == x[1])), 1),
    (operation("!=", 2, |x| f64::from(x[0] != x[1])), 1),
    (operation("<", 2, |x| f64::from(x[0] < x[1])), 1),
    (operation(">", 2, |x| f64::from(x[0] > x[1])), 1),
];

pub(super) static FUNCTIONS: [Operation; 8] = [
    operation("sqrt", 1, |x| libm::sqrt(x[0])),
    operation("abs", 1, |x| x[0].abs()),
    operation("ln", 1, |x| libm::log(x[0])),
    operation("log", 1, |x| libm::log(x[0])),
    operation("exp", 1, |x| libm::exp(x[0])),
    operation("if", 3, |x| if x[0] != 0.0 { x[1] } else { x[2] }),
    Operation { name: "min", arguments: None, apply: |x| x[0].min(x[1]) },
    Operation { name: "max", arguments: None, apply: |x| x[0].max(x[1]) },
];

/// Zero over anything is zero, and anything else over zero is infinite. The second rule puts a
/// line that only failing tests run first under DStar, where it belongs.
fn divide(above: f64, below: f64) -> f64 {
    // Adding zero turns -0 into 0, so that the sign of the result is the numerator's.
    if above == 0.0 { 0.0 } else { above / (below + 0.0) }
}

#[derive(Debug, Clone)]
pub(super) enum Expression {
    Number(f64),
    /// An index into [`VARIABLES`].
    Variable(usize),
    Apply(&'static Operation, Vec<Expression>),
}

impl Expression {
    pub fn value(&self, variables: &[f64; VARIABLES.len()]) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Variable(index) => variables[*index],
            Self::Apply(operation, arguments) => {
                let mut values = [0.0; 3];
                for (value, argument) in values.iter_mut().zip(arguments) {
                    *value = argument.value(variables);
                }
                (operation.apply)(&values[..arguments.len()])
            }
        }
    }
}

//! A heuristic that someone has typed.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use arithmetic_parser::grammars::{F64Grammar, Features, Parse, Untyped};
use arithmetic_parser::{BinaryOp, ErrorKind, Expr, SpannedExpr, UnaryOp};

use crate::grid::Cell;

/// Bounds the depth to which the parser recurses.
const MOST_CHARACTERS: usize = 400;
const MOST_BRACKETS_DEEP: usize = 20;

/// An estimate written in `dr`, `dc`, `row` and `col`, with `+ - * /`, `min`, `max`, `abs` and `sqrt`.
#[derive(Clone, Debug)]
pub struct Formula {
    text: Arc<str>,
    term: Arc<Term>,
}

/// Why a text is no [`Formula`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at character {position}: {cause}")]
pub struct FormulaError {
    /// The character at fault, counted from 1.
    pub position: usize,
    /// What is wrong there.
    pub cause: String,
}

const VARIABLES: [&str; 4] = ["dr", "dc", "row", "col"];

#[derive(Debug)]
enum Term {
    Number(f64),
    /// By its place in [`VARIABLES`].
    Variable(usize),
    OfOne(fn(f64) -> f64, Box<Term>),
    OfTwo(fn(f64, f64) -> f64, Box<[Term; 2]>),
}

impl Formula {
    /// Its value at `cell`, on the way to `goal`. That may be negative, infinite or no number.
    pub fn value(&self, cell: Cell, goal: Cell) -> f64 {
        let (dr, dc) = (cell.row.abs_diff(goal.row), cell.col.abs_diff(goal.col));
        self.term
            .value(&[dr, dc, cell.row, cell.col].map(f64::from))
    }
}

impl Term {
    fn value(&self, variables: &[f64; 4]) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Variable(place) => variables[*place],
            Self::OfOne(function, term) => function(term.value(variables)),
            Self::OfTwo(function, terms) => {
                function(terms[0].value(variables), terms[1].value(variables))
            }
        }
    }

    fn of(expression: &SpannedExpr<'_, Untyped<F64Grammar>>) -> Result<Self, FormulaError> {
        let offset = expression.location_offset();
        Ok(match &expression.extra {
            Expr::Literal(number) => Self::Number(*number),
            Expr::Variable => {
                // The span takes in any brackets around the name.
                let name = expression.fragment().trim_matches(['(', ')', ' ', '\t']);
                let place = VARIABLES
                    .iter()
                    .position(|known| known.eq_ignore_ascii_case(name));
                let cause =
                    format_args!("{name} is unknown; the variables are dr, dc, row and col");
                Self::Variable(place.ok_or_else(|| fault(offset, cause))?)
            }
            Expr::Unary { op, inner } if op.extra == UnaryOp::Neg => {
                Self::OfOne(|a| -a, Box::new(Self::of(inner)?))
            }
            Expr::Binary { lhs, op, rhs } => {
                let function: fn(f64, f64) -> f64 = match op.extra {
                    BinaryOp::Add => |a, b| a + b,
                    BinaryOp::Sub => |a, b| a - b,
                    BinaryOp::Mul => |a, b| a * b,
                    BinaryOp::Div => |a, b| a / b,
                    _ => return Err(fault(op.location_offset(), OPERATORS)),
                };
                Self::OfTwo(function, Box::new([Self::of(lhs)?, Self::of(rhs)?]))
            }
            Expr::Function { name, args } => {
                let terms = args.iter().map(Self::of).collect::<Result<_, _>>()?;
                Self::call(name.fragment(), terms)
                    .map_err(|cause| fault(name.location_offset(), cause))?
            }
            _ => return Err(fault(offset, OPERATORS)),
        })
    }

    fn call(name: &str, terms: Vec<Self>) -> Result<Self, String> {
        let of_one = |function, terms: Vec<Self>| match <[Self; 1]>::try_from(terms) {
            Ok([term]) => Ok(Self::OfOne(function, Box::new(term))),
            Err(_) => Err(format!("{name} takes one value")),
        };
        let of_many = |function, terms: Vec<Self>| {
            let terms = Some(terms)
                .filter(|terms| terms.len() > 1)
                .into_iter()
                .flatten();
            let folded = terms.reduce(|a, b| Self::OfTwo(function, Box::new([a, b])));
            folded.ok_or(format!("{name} takes two values or more"))
        };
        match name.to_ascii_lowercase().as_str() {
            "abs" => of_one(f64::abs, terms),
            "sqrt" => of_one(f64::sqrt, terms),
            // Unlike the standard ones, these do not hide a value that is no number.
            "min" => of_many(|a, b| if a < b || a.is_nan() { a } else { b }, terms),
            "max" => of_many(|a, b| if a > b || a.is_nan() { a } else { b }, terms),
            _ => Err(format!(
                "{name} is no function; there are min, max, abs and sqrt, and * multiplies"
            )),
        }
    }
}

const OPERATORS: &str = "the operators are + - * /, so a square is dr*dr";

/// A fault at the byte `offset`, before which all is ASCII.
fn fault(offset: usize, cause: impl fmt::Display) -> FormulaError {
    FormulaError {
        position: offset + 1,
        cause: cause.to_string(),
    }
}

/// The parser's language without its scripting.
struct Arithmetic;

impl Parse for Arithmetic {
    type Base = Untyped<F64Grammar>;
    const FEATURES: Features = Features::empty();
}

/// Refuses what the parser would take for a comment or a statement, or has no clear words for.
fn check_characters(text: &str) -> Result<(), FormulaError> {
    let mut unclosed = Vec::new();
    for (offset, character) in text.char_indices() {
        let is_doubled = ["//", "/*", "**"]
            .iter()
            .any(|sign| text[offset..].starts_with(sign));
        let cause = match character {
            _ if offset >= MOST_CHARACTERS => {
                format!("it is past the limit of {MOST_CHARACTERS} characters")
            }
            _ if is_doubled || character == '^' => OPERATORS.to_owned(),
            '(' if unclosed.len() == MOST_BRACKETS_DEEP => {
                format!("brackets are past the limit of {MOST_BRACKETS_DEEP} deep")
            }
            '(' => {
                unclosed.push(offset);
                continue;
            }
            ')' if unclosed.pop().is_none() => "this bracket closes none".to_owned(),
            _ if character.is_ascii_alphanumeric() || ")+-*/.,_ \t".contains(character) => continue,
            _ => format!("{character:?} has no meaning here"),
        };
        return Err(fault(offset, cause));
    }
    unclosed.pop().map_or(Ok(()), |offset| {
        Err(fault(offset, "this bracket is never closed"))
    })
}

impl FromStr for Formula {
    type Err = FormulaError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        check_characters(text)?;
        let block = Arithmetic::parse_statements(text).map_err(|error| {
            let offset = error.location().location_offset();
            let cause = match (error.kind(), text[offset..].trim_start().chars().next()) {
                (ErrorKind::LiteralName, _) => "a * is missing after this number",
                (_, Some('+' | '-' | '*' | '/' | ',' | ')') | None) => "a value is missing here",
                _ => "an operator is missing here",
            };
            fault(offset, cause)
        })?;
        let expression = block.return_value.ok_or_else(|| fault(0, "it is empty"))?;
        Ok(Self {
            term: Arc::new(Term::of(&expression)?),
            text: text.trim().into(),
        })
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Formula {}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// A formula's text, its value at [1,2] on the way to [4,6], and how tightly it binds.
    fn formulas() -> impl Strategy<Value = (String, f64, u8)> {
        let leaves = &[
            ("dr", 3.0),
            ("DC", 4.0),
            ("row", 1.0),
            ("col", 2.0),
            ("7", 7.0),
            ("0.5", 0.5),
        ];
        let leaf = prop::sample::select(leaves).prop_map(|(text, value)| (text.into(), value, 3));
        leaf.prop_recursive(4, 16, 2, |inner| {
            let gap = prop::sample::select(&["", " "]);
            (0..7, inner.clone(), inner, gap).prop_map(|(kind, a, b, gap)| {
                let operand = |(text, _, binds): &(String, f64, u8), needed| match *binds < needed {
                    true => format!("({text})"),
                    false => text.clone(),
                };
                let infix = |sign, value, binds| {
                    let [a, b] = [operand(&a, binds), operand(&b, binds + 1)];
                    (format!("{a}{gap}{sign}{gap}{b}"), value, binds)
                };
                match kind {
                    0 => infix('+', a.1 + b.1, 0),
                    1 => infix('-', a.1 - b.1, 0),
                    2 => infix('*', a.1 * b.1, 1),
                    3 if b.1 != 0.0 => infix('/', a.1 / b.1, 1),
                    4 => (format!("-{}", operand(&a, 2)), -a.1, 2),
                    5 => (format!("sqrt(abs({}))", a.0), a.1.abs().sqrt(), 3),
                    _ => (format!("min({},{gap}{})", a.0, b.0), a.1.min(b.1), 3),
                }
            })
        })
    }

    proptest! {
        #[test]
        fn any_formula_has_the_value_that_it_has_on_paper((text, value, _) in formulas()) {
            let formula = text.parse::<Formula>();
            let read = formula.map(|formula| formula.value(Cell::new(1, 2), Cell::new(4, 6)));
            prop_assert_eq!(read, Ok(value), "{}", text);
        }

        #[test]
        fn any_text_is_a_formula_or_has_a_fault_within_it(
            text in "(dr|max|abs|inf|[0-9]|[-+*/(),._e ×]){0,16}",
        ) {
            if let Err(error) = text.parse::<Formula>() {
                prop_assert!((1..=text.chars().count() + 1).contains(&error.position));
            }
        }
    }

    #[test]
    fn formulas_follow_the_usual_precedence() {
        for (text, value) in [
            ("dr + dc", 7.0),
            (" DR*dr - 2*dc - 1 + row/col/2 ", 0.25),
            ("dr-1", 2.0),
            ("1 - 2*3*dr + 4/2 - -dc", -11.0),
            ("(dr) * (1 + (dc))", 15.0),
            ("sqrt(dr*dr + dc*dc)", 5.0),
            ("max(dr, dc, 1) + .5 * min(dr, abs(-1))", 4.5),
            ("1/2", 0.5),
        ] {
            let formula: Formula = text.parse().unwrap();
            assert_eq!(
                formula.value(Cell::new(1, 2), Cell::new(4, 6)),
                value,
                "{text}"
            );
        }
        for text in ["min(sqrt(-1), 2)", "max(2, 0/0)"] {
            let formula: Formula = text.parse().unwrap();
            assert!(formula.value(Cell::new(0, 0), Cell::new(0, 0)).is_nan());
        }
    }

    #[test]
    fn a_bad_formula_gets_its_position_and_cause() {
        let mut wrong = Vec::new();
        for (text, position, cause) in [
            ("", 1, "empty"),
            ("dr + dx", 6, "dx is unknown"),
            ("dr +", 5, "value is missing"),
            ("dr + * dc", 6, "value is missing"),
            ("dr dc", 4, "operator is missing"),
            ("2dr", 1, "missing"),
            ("2(dr + dc)", 1, "* is missing"),
            ("max(dr, dc", 4, "never closed"),
            ("max(dr dc)", 8, "operator is missing"),
            ("dr)", 3, "closes none"),
            ("dr^2", 3, "dr*dr"),
            ("dr // 2", 4, "operators"),
            ("1 + floor(dr)", 5, "no function"),
            ("min(dr)", 1, "two values"),
            ("abs(dr, dc)", 1, "one value"),
            ("dr × 2", 4, "'×'"),
            (&"(".repeat(99), 21, "limit"),
            (&"-".repeat(9999), 401, "limit"),
        ] {
            let error = text.parse::<Formula>().unwrap_err();
            if error.position != position || !error.cause.contains(cause) {
                wrong.push((text.to_owned(), error));
            }
        }
        assert_eq!(wrong, []);
    }
}

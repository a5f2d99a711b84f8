//! A list of cells as a student types it.

use super::json;
use crate::formats::{Position, ReadError, text};
use crate::grid::{Cell, Grid};

pub(super) const EXAMPLE: &str = "write a cell as ROW,COL, such as 2,5 or (2, 5)";

/// The cells of an answer, and what was guessed to get them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypedCells {
    /// In the order of the file.
    pub cells: Vec<Cell>,
    /// A sentence for each guess.
    pub notes: Vec<String>,
}

impl TypedCells {
    /// Reads a file: cells with or without brackets and step numbers, a table with a header, or JSON.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        let text = text::decode(bytes)?;
        let typed = match json::cells(&text)? {
            Some(cells) => Self {
                cells,
                notes: Vec::new(),
            },
            None => Self::of_lines(&text)?,
        };
        match typed.cells.is_empty() {
            true => Err(ReadError::new(format_args!(
                "no line begins with a cell; {EXAMPLE}"
            ))),
            false => Ok(typed),
        }
    }

    fn of_lines(text: &str) -> Result<Self, ReadError> {
        let (mut typed, mut columns, mut titles) = (Self::default(), None, None);
        for (line, number) in text.lines().zip(1..) {
            let line = without_comment(line).trim();
            if !line.contains(char::is_alphanumeric) {
                continue;
            }
            let is_above = typed.cells.is_empty();
            if let Some(header) =
                Columns::of_header(line).filter(|_| is_above || Columns::of_header(line) == columns)
            {
                columns = Some(header);
                continue;
            }
            let in_columns = columns.and_then(|columns| columns.cell(line));
            match in_columns
                .map(|cell| vec![cell])
                .or_else(|| cells_of_line(line, typed.cells.len() + 1))
            {
                Some(cells) => typed.cells.extend(cells),
                None if is_above && columns.is_none() && could_be_title(line) => {
                    titles = Some((titles.map_or(number, |(first, _)| first), number));
                }
                None => {
                    let position = Position {
                        line: number,
                        column: 1,
                    };
                    return Err(ReadError::at(
                        position,
                        format_args!("this is no cell; {EXAMPLE}"),
                    ));
                }
            }
        }
        typed
            .notes
            .extend(titles.map(|(first, last)| match first == last {
                true => format!("line {first} is read as a title"),
                false => format!("lines {first} to {last} are read as a title"),
            }));
        if columns.is_some_and(|columns| columns.is_x_and_y) {
            let note = "x is read as the column, and y as the row";
            typed.notes.push(note.to_owned());
        }
        Ok(typed)
    }
}

/// A spreadsheet's `#N/A` or `#REF!` is no comment.
fn without_comment(line: &str) -> &str {
    let is_comment =
        |&(at, _): &(usize, _)| !line[at + 1..].starts_with(|sign: char| sign.is_ascii_uppercase());
    line.match_indices('#')
        .find(is_comment)
        .map_or(line, |(at, _)| &line[..at])
}

/// Whether it is words, rather than a cell of which one half has gone wrong.
fn could_be_title(line: &str) -> bool {
    let is_index =
        |field| whole_number(field).is_some_and(|number| usize::from(number) < Grid::MAX_SIDE);
    line.contains(char::is_alphabetic) && !fields(line, ',').any(is_index)
}

/// Which fields of a table hold the row and the column.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Columns {
    separator: char,
    row: usize,
    col: usize,
    is_x_and_y: bool,
}

impl Columns {
    fn of_header(line: &str) -> Option<Self> {
        let separator = ['\t', '|', ';', ',']
            .into_iter()
            .find(|&sign| line.contains(sign));
        let separator = separator.unwrap_or(' ');
        let place = |names: &[&str]| {
            fields(line, separator)
                .position(|field| names.iter().any(|name| name.eq_ignore_ascii_case(field)))
        };
        let named = place(&["row", "r"]).zip(place(&["col", "column", "c"]));
        let (row, col) = named.or(place(&["y"]).zip(place(&["x"])))?;
        Some(Self {
            separator,
            row,
            col,
            is_x_and_y: named.is_none(),
        })
    }

    fn cell(self, line: &str) -> Option<Cell> {
        let number = |place| whole_number(fields(line, self.separator).nth(place)?);
        Some(Cell::new(number(self.row)?, number(self.col)?))
    }
}

fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let fields = line.split(move |sign| {
        is_quoted ^= sign == '"';
        sign == separator && !is_quoted
    });
    let fields = fields.filter(move |field| separator != ' ' || !field.is_empty());
    fields.map(|field| {
        field.trim_matches(|sign: char| sign.is_whitespace() || "\"'()[]".contains(sign))
    })
}

/// Also as a spreadsheet or numpy writes one: 2.0.
pub(super) fn whole_number(text: &str) -> Option<u16> {
    let number = text.parse::<f64>().ok()?;
    (f64::from(number as u16) == number).then_some(number as u16)
}

/// The cells that `line` begins with, where the next `step` is due. Words after them are remarks.
pub(super) fn cells_of_line(line: &str, step: usize) -> Option<Vec<Cell>> {
    // Full-width digits and signs, as a Japanese or Chinese keyboard types them.
    let narrow = |sign: char| match sign {
        '！'..='～' => char::from((u32::from(sign) - 0xFEE0) as u8),
        '、' => ',',
        _ => sign,
    };
    let line = String::from_iter(line.chars().map(narrow)).to_lowercase();
    let line = without_step_number(&line);
    let line = &line[..remark_in(line).unwrap_or(line.len())];
    let pair = |text| match numbers(text)?[..] {
        [row, col] => Some(Cell::new(row, col)),
        _ => None,
    };
    let is_opening = |sign| "([{".contains(sign);
    let bracketed = line
        .split(is_opening)
        .skip(1)
        .filter(|group| group.contains(char::is_numeric));
    let bracketed = bracketed.map(|group| pair(group.split([')', ']', '}']).next()?));
    let cells = match numbers(line).as_deref() {
        _ if line.contains(is_opening) => bracketed.collect(),
        Some(&[row, col]) => Some(vec![Cell::new(row, col)]),
        // Steps are counted from 1, or by a program from 0.
        Some(&[number, row, col]) if (step - 1..=step).contains(&number.into()) => {
            Some(vec![Cell::new(row, col)])
        }
        _ => {
            let line = line.replace(", ", ",");
            let words = line
                .split([' ', ';', '\t', '>', '→'])
                .filter(|word| word.contains(char::is_numeric));
            words
                .map(|word| word.trim_end_matches('-').parse().ok())
                .collect()
        }
    };
    cells.filter(|cells| !cells.is_empty())
}

/// Where the first word in `line` begins. The `e` of a number such as `2.0e+00` is none.
fn remark_in(line: &str) -> Option<usize> {
    let mut letters = line.match_indices(char::is_alphabetic).map(|(at, _)| at);
    letters.find(|&at| !(line[..at].ends_with(char::is_numeric) && line[at..].starts_with("e+")))
}

/// `line` without a leading "3.", "3)", "step 3:" or bullet.
fn without_step_number(line: &str) -> &str {
    let line = line.strip_prefix("- ").unwrap_or(line);
    let labelled = line.strip_prefix("step").map(str::trim_start);
    let rest = labelled
        .unwrap_or(line)
        .trim_start_matches(|sign: char| sign.is_ascii_digit());
    let is_decimal = |after: &&str| after.starts_with(char::is_numeric);
    let after_mark = rest
        .strip_prefix([')', ':'])
        .or(rest.strip_prefix('.').filter(|after| !is_decimal(after)));
    after_mark.or(labelled.and(Some(rest))).unwrap_or(line)
}

/// The numbers in `text`, if all are whole and none is negative.
fn numbers(text: &str) -> Option<Vec<u16>> {
    let words = text.split(|sign: char| !sign.is_ascii_digit() && !".-e+".contains(sign));
    words
        .filter(|word| word.contains(char::is_numeric))
        .map(whole_number)
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn any_cells_come_back_from_each_way_of_typing_them(
            cells in prop::collection::vec((0..4096_u16, 0..4096_u16), 1..12),
            form in prop::sample::select(&[
                ["", "R,C", "\n", ""],
                ["Ann\r\n", " R\tC ", "\r\n\r\n", "\r\n"],
                ["", "(R, C)", " -> ", "."],
                ["", "Step N: [R,C] f=8 # R", "\n", ""],
                ["", "N,R,C", "\n", ""],
                ["h;col;row\n", "1,5;C;R", "\n", ""],
                ["[", "[R, C]", ",\n", "]"],
                ["{\"order\": [", "{\"col\": C, \"row\": R}", ", ", "]}"],
            ]),
        ) {
            let [head, item, gap, tail] = form;
            let items = cells.iter().zip(1..).map(|((row, col), step)| {
                let item = item.replace('R', &row.to_string()).replace('C', &col.to_string());
                item.replace('N', &step.to_string())
            });
            let text = format!("{head}{}{tail}", Vec::from_iter(items).join(gap));
            let cells = cells.into_iter().map(|(row, col)| Cell::new(row, col));
            let read = TypedCells::read(text.as_bytes()).map(|typed| typed.cells);
            prop_assert_eq!(read, Ok(cells.collect()), "{}", text);
        }

        #[test]
        fn any_text_gives_cells_or_an_error_within_it(
            text in r#"([0-9]{1,5}|row|col|step|e\+|```|[-,;.:#()\[\]{}" \n\t|>xy（３、→İ]){0,24}"#,
        ) {
            match TypedCells::read(text.as_bytes()) {
                Ok(typed) => prop_assert!(!typed.cells.is_empty()),
                Err(error) => {
                    let lines = text.split('\n').count();
                    prop_assert!(error.position.is_none_or(|at| at.line <= lines));
                }
            }
        }
    }

    #[test]
    fn an_answer_is_read_however_it_was_typed() {
        for text in [
            "3,0\n2,10\n",
            "\u{feff}3, 0\r\n\r\n 2 ,10",
            "3 0\n2\t10\n",
            "3;0;\n;;\n\"2\";\"10\"",
            "3.0,0.0\n2.0,10.0",
            "3.000e+00 0.000e+00\n2.000e+00 1.000E+01",
            "```json\n{\"order\": [[3.0, 0], {\"row\": \"2\", \"column\": 10}]}\n```\n",
            "(3, 0)\n[2,10]",
            "(3,0), (2,10)",
            "(3,0) -> (2,10).",
            "3,0 2,10",
            "3, 0 -> 2, 10",
            "[(3, 0), (2, 10)]",
            "1. 3,0\n2) (2,10)",
            "Step 1: [3,0] f=8, open (0,1)\nstep 2 2,10 # hard",
            "- 3,0\n- 2,10",
            "1,3,0\n2,2,10",
            "1 (3,0) 8\n2 (2,10) 9.41",
            "（３，０）\n２、１０",
            "row,col\n3,0\n2,10",
            "(row, col)\n(3, 0)\n(2, 10)",
            "open,col,row\n\"[2,10] [4,0]\",0,3\n,10,2",
            "Col;Row\n0;3\n10;2",
            "step,row,col,g,h,f,open\n1,3,0,0,1.5,1.5,\"[2,10] [4,0]\"\n2,2,10,1,1,2,\"\"",
            "| step | row | col |\n|---|---|---|\n| 1 | 3 | 0 |\n| 2 | 2 | 10 |",
            "Homework 2, question 1\nAnn, 2027-01-04\n\n3,0\n2,10",
            "[\n [\n 3,\n 0\n ],\n [2, 10]\n]",
            r#"{"name": "Ann", "order": [{"row": 3, "col": 0}, "2,10"]}"#,
        ] {
            let cells = TypedCells::read(text.as_bytes()).map(|typed| typed.cells);
            assert_eq!(cells, Ok(vec![Cell::new(3, 0), Cell::new(2, 10)]), "{text}");
        }
    }

    #[test]
    fn a_guess_is_said_and_a_line_that_is_no_cell_is_named() {
        let typed = TypedCells::read(b"Sheet 1\nx,y\n0,3").unwrap();
        assert_eq!((typed.cells, typed.notes.len()), (vec![Cell::new(3, 0)], 2));
        let titles = TypedCells::read(b"Ann\nWeek 2\nSheet 1\n0,3").unwrap();
        assert_eq!(titles.notes, ["lines 1 to 3 are read as a title"]);
        let broken = TypedCells::read(b"\n{\"order\": [[3, 0],\n]}").unwrap_err();
        assert_eq!(broken.position.unwrap().line, 3, "{broken}");
        let huge = format!("[{}[0,0]]", "[0,0],".repeat(1 << 20));
        let huge = TypedCells::read(huge.as_bytes()).unwrap_err();
        assert!(huge.to_string().contains("limit of 4 MiB"), "{huge}");
        for second in [
            "2",
            "7,2,10",
            "-1,0",
            "2.5,1",
            "(2,10,1)",
            "then left",
            "1,2,3,4",
            "70000,1",
        ] {
            let error = TypedCells::read(format!("3,0\n{second}").as_bytes()).unwrap_err();
            assert_eq!(error.position.unwrap().line, 2, "{second}");
        }
        for nothing in [
            "N/A,0\n2,10",
            "#REF!,0\n2,10",
            "row,col\nthree\n2,10",
            "[[3, null]]",
            "",
            "[]",
            "row,col",
            r#"{"path": [[3, 0]]}"#,
        ] {
            assert!(TypedCells::read(nothing.as_bytes()).is_err(), "{nothing}");
        }
    }
}

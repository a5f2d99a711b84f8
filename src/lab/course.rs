//! Lessons, and the file that holds a course of them. The built-in one is `assets/lessons.toml`.

use std::fmt::Display;
use std::num::NonZeroU8;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;
use toml::Spanned;

use super::{Measure, Method, OwnHeuristic, SearchProblem, Setup, TypedHeuristic};
use crate::formats::{Position, ReadError, text};
use crate::grid::{Cell, Corners, Cost, Grid, Moves, Tile};
use crate::search::{Algorithm, Settings, Ties, Weight};

/// The newest version of the file.
pub(super) const VERSION: u64 = 1;
/// Each has a letter, and a field of its own in memory.
const MOST_LANDMARKS: usize = 26;
/// Parsed TOML takes some fifty times the size of its text.
const MOST_BYTES: usize = 4 << 20;

/// A map and settings that show one idea, with a few sentences on it.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// Its name on the command line, and in the names of exports.
    pub name: String,
    /// Its heading.
    pub title: String,
    /// What to see, why it is so, and something to try.
    pub text: String,
    /// What closed cells are shaded by.
    pub measure: Measure,
    /// Its map and methods.
    pub setup: Setup,
}

/// One lesson or more, in the order in which to teach them. Cloning shares them.
#[derive(Clone, Debug)]
pub struct Course(Arc<[Lesson]>);

impl Course {
    /// The lab's own lessons.
    pub fn built_in() -> Self {
        static COURSE: LazyLock<Course> = LazyLock::new(|| {
            Course::read(include_bytes!("../../assets/lessons.toml")).expect("lessons are tested")
        });
        COURSE.clone()
    }

    /// Reads a file of lessons.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        if bytes.len() > MOST_BYTES {
            return Err(ReadError::new(format_args!(
                "it is past the limit of {} MiB for a file of lessons",
                MOST_BYTES >> 20
            )));
        }
        let text = text::decode_exactly(bytes)?;
        let fault = |offset, message: &dyn Display| {
            ReadError::at(Position::of_offset(&text, offset), message)
        };
        let misread = |error: toml::de::Error| {
            fault(error.span().map_or(0, |span| span.start), &error.message())
        };
        let CourseHeader { version } = toml::from_str(&text).map_err(misread)?;
        if let Some(version) = version.filter(|&version| version != VERSION) {
            return Err(ReadError::new(format_args!(
                "the file has version {version}, and this astar-chase reads version {VERSION}"
            )));
        }
        let CourseFile {
            lesson: entries, ..
        } = toml::from_str(&text).map_err(misread)?;
        if entries.is_empty() {
            return Err(ReadError::new("it has no [[lesson]]"));
        }
        let lessons = entries
            .into_iter()
            .zip(1..)
            .map(|(entry, number)| entry.into_lesson(number));
        let lessons = lessons.collect::<Result<_, _>>();
        lessons
            .map(Self)
            .map_err(|(offset, message)| fault(offset, &message))
    }

    /// Whether these are the lab's own lessons.
    pub fn is_built_in(&self) -> bool {
        Arc::ptr_eq(&self.0, &Self::built_in().0)
    }

    /// Its lessons.
    pub fn lessons(&self) -> &[Lesson] {
        &self.0
    }

    /// The place of the lesson called `name`, in any letter case.
    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.0
            .iter()
            .position(|lesson| lesson.name.eq_ignore_ascii_case(name))
    }
}

impl From<Lesson> for Course {
    fn from(lesson: Lesson) -> Self {
        Self([lesson].into())
    }
}

#[derive(Deserialize)]
struct CourseHeader {
    version: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CourseFile {
    #[serde(rename = "version")]
    _version: Option<u64>,
    #[serde(default)]
    lesson: Vec<LessonEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonEntry {
    name: Option<String>,
    title: String,
    #[serde(default)]
    text: String,
    #[serde(default)]
    measure: Measure,
    moves: Option<Spanned<toml::Value>>,
    #[serde(default)]
    method: MethodEntry,
    rival: Option<MethodEntry>,
    start: Option<Cell>,
    goal: Option<Cell>,
    #[serde(default)]
    goals: Vec<Cell>,
    #[serde(default)]
    closest: bool,
    max_cost: Option<Spanned<f64>>,
    #[serde(default)]
    avoid: Vec<Cell>,
    size: Option<NonZeroU8>,
    #[serde(default)]
    corners: Corners,
    map: Spanned<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct MethodEntry {
    algo: Algorithm,
    moves: Option<Spanned<toml::Value>>,
    heuristic: Option<Spanned<String>>,
    landmarks: Option<Spanned<Vec<Cell>>>,
    reopen: Option<bool>,
    weight: Weight,
    ties: Ties,
    seed: u64,
    smooth: bool,
    flow_field: bool,
}

/// What is wrong, after the byte at which its value begins.
type Fault = (usize, String);

fn fault_in<T>(value: &Spanned<T>, message: impl Display) -> Fault {
    (value.span().start, message.to_string())
}

impl LessonEntry {
    fn into_lesson(self, number: usize) -> Result<Lesson, Fault> {
        let problem = read_map(self.map.get_ref(), [self.start, self.goal]);
        let mut problem = problem.map_err(|cause| fault_in(&self.map, cause))?;
        let options = &mut problem.options;
        (options.other_goals, options.avoid) = (self.goals.clone(), self.avoid.clone());
        (options.closest, options.corners) = (self.closest, self.corners);
        let read_cost = |value: &Spanned<f64>| {
            let cost = value.get_ref().to_string().parse::<Cost>();
            cost.map_err(|error| fault_in(value, error))
        };
        options.max_cost = self.max_cost.as_ref().map(read_cost).transpose()?;
        options.size = self.size.unwrap_or(options.size);
        let is_inside = problem.query().check_inside(&problem.grid);
        is_inside.map_err(|error| fault_in(&self.map, error.to_string()))?;
        let method = |entry: MethodEntry| entry.into_method(self.moves.as_ref(), &problem.grid);
        Ok(Lesson {
            setup: Setup {
                method: method(self.method)?,
                rival: self.rival.map(method).transpose()?,
                problem,
            },
            name: self.name.unwrap_or_else(|| format!("lesson-{number}")),
            title: self.title,
            text: self.text.trim().to_owned(),
            measure: self.measure,
        })
    }
}

impl MethodEntry {
    fn into_method(
        self,
        lesson_moves: Option<&Spanned<toml::Value>>,
        grid: &Grid,
    ) -> Result<Method, Fault> {
        let read_moves = |value: &Spanned<toml::Value>| {
            let text = value
                .get_ref()
                .as_str()
                .map_or_else(|| value.get_ref().to_string(), str::to_owned);
            text.parse::<Moves>()
                .map_err(|error| fault_in(value, error))
        };
        let moves = self
            .moves
            .as_ref()
            .or(lesson_moves)
            .map(read_moves)
            .transpose()?;
        let read_heuristic = |text: &Spanned<String>| {
            let heuristic = text.get_ref().parse::<TypedHeuristic>();
            heuristic.map_err(|error| fault_in(text, format_args!("in the heuristic, {error}")))
        };
        let settings = Settings {
            weight: self.weight,
            ties: self.ties,
            seed: self.seed,
            ..Settings::new(self.algo, moves.unwrap_or_default())
        };
        let heuristic = self.heuristic.as_ref().map(read_heuristic).transpose()?;
        let mut method = Method {
            smooth: self.smooth,
            reopens: self.reopen.unwrap_or(true),
            flow_field: self.flow_field,
            ..Method::from(settings).with_heuristic(heuristic)
        };
        if let Some(landmarks) = &self.landmarks {
            let cells = landmarks.get_ref();
            if self.heuristic.is_some() {
                return Err(fault_in(
                    landmarks,
                    "these landmarks are the heuristic; leave the other out",
                ));
            } else if !(1..=MOST_LANDMARKS).contains(&cells.len()) {
                return Err(fault_in(
                    landmarks,
                    format_args!("give 1 to {MOST_LANDMARKS} landmarks"),
                ));
            } else if let Some(cell) = cells.iter().find(|&&cell| !grid.is_open(cell)) {
                return Err(fault_in(
                    landmarks,
                    format_args!("the landmark {cell} is on a wall or outside the map"),
                ));
            }
            method.own_heuristic = Some(OwnHeuristic::Landmarks(cells[..].into()));
        }
        Ok(method)
    }
}

/// `ends` are the start and the goal, where keys give them in place of marks.
fn read_map(map: &str, ends: [Option<Cell>; 2]) -> Result<SearchProblem, String> {
    let rows = Vec::from_iter(map.lines().map(str::trim).filter(|row| !row.is_empty()));
    let grid = Grid::from_rows(&rows).map_err(|error| error.to_string())?;
    if let Some(end) = ends.iter().flatten().find(|&&end| !grid.contains(end)) {
        return Err(format!("the end {end} is outside the map"));
    }
    let [mut starts, mut goals] = ends.map(Vec::from_iter);
    for (text, row) in rows.iter().zip(0..) {
        for (mark, col) in text.chars().zip(0..) {
            let cell = Cell::new(row, col);
            match mark {
                'S' => starts.push(cell),
                'G' => goals.push(cell),
                _ if Tile::from_mark(mark).is_some() => {}
                _ => {
                    return Err(format!(
                        "the map has {mark:?} at {cell}; its marks are . # S G and 2 to 9"
                    ));
                }
            }
        }
        if text.len() != grid.cols() {
            return Err(format!(
                "row {row} of the map has {} cells, and another has {}",
                text.len(),
                grid.cols()
            ));
        }
    }
    match (&starts[..], &goals[..]) {
        (&[start], &[goal]) => Ok(SearchProblem::new(grid, start, goal)),
        _ => Err(format!(
            "a map needs one S and one G, and this has {} and {}",
            starts.len(),
            goals.len()
        )),
    }
}

//! The lab as its user leaves it from one frame to the next.

use std::collections::VecDeque;

use super::{
    CellEvent, Course, Homework, Lane, Lesson, Measure, OwnHeuristic, Playhead, Results, Run,
    SearchProblem, Setup,
};
use crate::game::{EnemyQuery, Search};
use crate::grid::{Cell, Tile};
use crate::search::PathOptions;

/// The tiles that the undo history may hold: four of the largest grids.
const UNDO_TILES: usize = 1 << 26;
const UNDO_STEPS: usize = 200;

/// What a drag across the board does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drag {
    /// Carries the start.
    Start,
    /// Carries the goal.
    Goal,
    /// Leaves this tile behind.
    Paint(Tile),
    /// Puts this mark on each cell, or if false takes it off.
    Mark(CellMark, bool),
}

/// What a cell can be to one query only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellMark {
    /// Another goal.
    Goal,
    /// A cell to avoid.
    Avoided,
}

impl CellMark {
    /// The cells that have it.
    pub fn cells(self, options: &mut PathOptions) -> &mut Vec<Cell> {
        match self {
            Self::Goal => &mut options.other_goals,
            Self::Avoided => &mut options.avoid,
        }
    }
}

/// A setup that can be changed at will, the latest results, and the moment on show.
///
/// The lab does no searching itself: while it [is stale](Self::is_stale) its owner has
/// [`Setup::work_out`] run, on any thread, and hands back the results.
pub struct Lab {
    /// What is asked.
    pub setup: Setup,
    /// The moment on show, the same for both searches of a race.
    pub playhead: Playhead,
    /// What closed cells are shaded by.
    pub measure: Measure,
    /// The lessons on offer.
    pub course: Course,
    /// The place among them of the one whose text is on show.
    pub lesson_place: Option<usize>,
    results: Option<Results>,
    /// The moment at which to show the next results, if not their end.
    awaited_moment: Option<usize>,
    history: VecDeque<SearchProblem>,
    /// Whether the drag under way has yet to change anything.
    drag_is_fresh: bool,
}

impl Lab {
    /// A lab that waits for the results of `setup`.
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            playhead: Playhead::default(),
            measure: Measure::Order,
            course: Course::built_in(),
            lesson_place: None,
            results: None,
            awaited_moment: None,
            history: VecDeque::new(),
            drag_is_fresh: true,
        }
    }

    /// A lab that waits for an enemy's `search`, to show it as far as the enemy has got with it.
    pub fn of_search(search: &Search) -> Self {
        let EnemyQuery {
            grid,
            start,
            target,
            settings,
            ..
        } = search.query.clone();
        let problem = SearchProblem::new(grid, start, target);
        Self {
            awaited_moment: Some(search.nodes_explored as usize),
            ..Self::new(Setup::new(problem, settings.into()))
        }
    }

    /// A lab that waits for the results of the lesson at `place` in `course`.
    pub fn of_lesson(course: Course, place: usize) -> Self {
        let lesson = &course.lessons()[place];
        let lab = Self::new(lesson.setup.clone());
        Self {
            measure: lesson.measure,
            lesson_place: Some(place),
            course,
            ..lab
        }
    }

    /// A lab on the first lesson of `course`. A lone lesson that has no title is only a set-up,
    /// and one that has a built-in lesson's words takes that one's place among them.
    pub fn of_course(course: Course) -> Self {
        let mut lab = Self::of_lesson(course.clone(), 0);
        if let [lone] = course.lessons() {
            let built_in = Course::built_in();
            let is_same = |it: &Lesson| it.title == lone.title && it.text == lone.text;
            let place = built_in.lessons().iter().position(is_same);
            if place.is_some() || (lone.title.is_empty() && lone.text.is_empty()) {
                (lab.course, lab.lesson_place) = (built_in, place);
            }
        }
        lab
    }

    /// What is on show, as a lesson called `name` from which [`Self::of_course`] restores it.
    pub fn to_course(&self, name: &str) -> Course {
        let words = self.lesson().map(|it| (it.title.clone(), it.text.clone()));
        let (title, text) = words.unwrap_or_default();
        Course::from(Lesson {
            name: name.to_owned(),
            title,
            text,
            measure: self.measure,
            setup: self.setup.clone(),
        })
    }

    /// The lesson whose text is on show.
    pub fn lesson(&self) -> Option<&Lesson> {
        self.course.lessons().get(self.lesson_place?)
    }

    /// The latest results, which may be of an earlier setup.
    pub fn results(&self) -> Option<&Results> {
        self.results.as_ref()
    }

    /// The lanes of the latest results.
    pub fn lanes(&self) -> &[Lane] {
        self.results().map_or(&[], |results| &results.lanes)
    }

    /// The search in lane 0 or 1, if it ran.
    pub fn run(&self, lane: usize) -> Option<&Run> {
        self.lanes().get(lane)?.as_deref().ok()
    }

    /// Whether the setup has changed since the latest results.
    pub fn is_stale(&self) -> bool {
        self.results()
            .is_none_or(|results| !results.setup.is_same(&self.setup))
    }

    /// Shows `results`, at their end: whoever changes something wants to see what came of it.
    /// Results that were overtaken by a change to another size of map are dropped.
    pub fn accept(&mut self, results: Results) {
        if size(&results.setup.problem) != size(&self.setup.problem) {
            return;
        }
        self.playhead.load(results.steps());
        if let Some(moment) = self.awaited_moment.take() {
            self.playhead.seek(moment);
        }
        if let Some(run) = results.runs().find(|run| run.method.homework.is_some()) {
            let right = run
                .mistake
                .as_ref()
                .map_or(run.timeline.len(), |mistake| mistake.step - 1);
            // A new answer is played from its beginning; after a change only the outcome matters.
            match self.results {
                None => self.playhead.play_until(right),
                Some(_) => self.playhead.seek(right),
            }
        }
        self.results = Some(results);
    }

    /// Lets go of the latest results, and of their memory.
    pub fn forget_results(&mut self) {
        self.results = None;
        self.playhead.load(0);
    }

    /// Goes to the step in which `lane` expanded `cell`, or failing that opened it.
    /// Says whether there is one.
    pub fn jump_to(&mut self, lane: usize, cell: Cell) -> bool {
        let timeline = self.run(lane).map(|run| &run.timeline);
        let first = |event| timeline?.steps_with(event, cell).first().copied();
        let moment = first(CellEvent::Closed).or_else(|| first(CellEvent::Opened));
        moment.map(|moment| self.playhead.seek(moment)).is_some()
    }

    /// Plays up to the next step in which `event` happens to `cell` in `lane`, or else from the
    /// beginning to the first. Says whether there is one.
    pub fn run_until(&mut self, lane: usize, event: CellEvent, cell: Cell) -> bool {
        let step = self.next_step_with(lane, event, cell);
        step.map(|step| self.playhead.play_until(step)).is_some()
    }

    /// The step at which [`Self::run_until`] would stop.
    fn next_step_with(&self, lane: usize, event: CellEvent, cell: Cell) -> Option<usize> {
        let steps = self.run(lane)?.timeline.steps_with(event, cell);
        let ahead = steps.iter().find(|&&step| step > self.playhead.moment());
        ahead.or(steps.first()).copied()
    }

    /// Goes to the next part of a step of `lane`, or the one before. The parts are its pop and
    /// each relaxation.
    pub fn step_part(&mut self, lane: usize, forwards: bool) {
        let Some(run) = self.run(lane) else { return };
        let (end, last_part) = (run.timeline.len(), |steps| run.relaxations(steps).len());
        let steps = self.playhead.moment().min(end);
        let (steps, part) = match (forwards, self.playhead.part()) {
            (true, Some(part)) if part < last_part(steps) => (steps, part + 1),
            (true, None) if steps == end => return,
            (true, _) if steps == end => return self.playhead.seek(end),
            (true, _) => (steps + 1, 0),
            (false, None) => (steps, last_part(steps)),
            (false, Some(0)) => (steps.saturating_sub(1), last_part(steps.saturating_sub(1))),
            (false, Some(part)) => (steps, part - 1),
        };
        self.playhead.seek_part(steps, part);
    }

    /// Takes over the map and settings of the lesson at `place` in the course.
    pub fn open_lesson(&mut self, place: usize) {
        let Lesson { setup, measure, .. } = &self.course.lessons()[place];
        let (setup, measure) = (setup.clone(), *measure);
        self.replace_problem(setup.problem.clone());
        (self.setup, self.measure, self.lesson_place) = (setup, measure, Some(place));
    }

    /// Holds `homework` against the first method, and plays it from the beginning.
    pub fn open_homework(&mut self, homework: Homework) {
        self.setup.method.homework = Some(homework);
        self.setup.method.flow_field = false;
        self.forget_results();
    }

    /// Turns to another map, which can be undone.
    pub fn replace_problem(&mut self, problem: SearchProblem) {
        let before = std::mem::replace(&mut self.setup.problem, problem);
        self.remember(before);
        // These name cells of the old map.
        for lane in 0..2 {
            let method = self.setup.method_mut(lane);
            method
                .own_heuristic
                .take_if(|own| matches!(own, OwnHeuristic::Landmarks(_)));
            method.homework = None;
        }
        self.lesson_place = None;
        self.forget_results();
    }

    /// Changes the problem in a way that can be undone.
    pub fn edit(&mut self, change: impl FnOnce(&mut SearchProblem)) {
        self.remember(self.setup.problem.clone());
        change(&mut self.setup.problem);
    }

    /// Begins a drag at `cell`: it carries an end that lies there, and otherwise puts down `mark`
    /// or else paints `brush`. Where the cell has that already, it takes it away.
    pub fn begin_drag(&mut self, cell: Cell, brush: Tile, mark: Option<CellMark>) -> Drag {
        self.drag_is_fresh = true;
        let problem = &mut self.setup.problem;
        match mark {
            _ if cell == problem.goal => Drag::Goal,
            _ if cell == problem.start => Drag::Start,
            Some(mark) => Drag::Mark(mark, !mark.cells(&mut problem.options).contains(&cell)),
            _ if problem.grid.tile(cell) == brush => Drag::Paint(Tile::FLOOR),
            _ => Drag::Paint(brush),
        }
    }

    /// Carries on a drag over `cells`. An end never lands on a wall, nor a wall on an end.
    pub fn drag(&mut self, drag: Drag, cells: impl IntoIterator<Item = Cell>) {
        let before = self.drag_is_fresh.then(|| self.setup.problem.clone());
        let SearchProblem {
            grid,
            start,
            goal,
            options,
        } = &mut self.setup.problem;
        for cell in cells {
            match drag {
                Drag::Start if grid.is_open(cell) => *start = cell,
                Drag::Goal if grid.is_open(cell) => *goal = cell,
                Drag::Paint(tile) if !tile.is_wall() || cell != *start && cell != *goal => {
                    grid.set(cell, tile);
                }
                Drag::Mark(mark, is_on)
                    if grid.contains(cell) && cell != *start && cell != *goal =>
                {
                    let cells = mark.cells(options);
                    match cells.contains(&cell) {
                        false if is_on => cells.push(cell),
                        true if !is_on => cells.retain(|&marked| marked != cell),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        if let Some(before) = before.filter(|before| !before.is_same(&self.setup.problem)) {
            self.drag_is_fresh = false;
            self.remember(before);
        }
    }

    /// Takes back the last drag or change of map, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(problem) = self.history.pop_back() else {
            return false;
        };
        if size(&problem) != size(&self.setup.problem) {
            self.lesson_place = None;
            self.forget_results();
        }
        self.setup.problem = problem;
        true
    }

    fn remember(&mut self, problem: SearchProblem) {
        self.history.push_back(problem);
        let tiles = |history: &VecDeque<SearchProblem>| -> usize {
            history.iter().map(|old| old.grid.tiles().len()).sum()
        };
        while self.history.len() > UNDO_STEPS || tiles(&self.history) > UNDO_TILES {
            self.history.pop_front();
        }
    }
}

fn size(problem: &SearchProblem) -> (usize, usize) {
    (problem.grid.rows(), problem.grid.cols())
}

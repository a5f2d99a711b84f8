//! A search's pseudocode, with the lines that are running.

use super::{Relaxation, Run};
use crate::search::{Algorithm, Weight};

/// One line of pseudocode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodeLine {
    /// Its text, indented with spaces.
    pub text: String,
    /// Whether the step, or the part of it that is on show, ends up on this line.
    pub is_running: bool,
}

/// The places at which a part of a step can end up.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CodePlace {
    Begin,
    Pop,
    Finish,
    SkipClosed,
    Compare,
    Open,
    RunOut,
}

impl Run {
    /// The method's pseudocode after `steps`. With a `part`, 0 for the pop and then each
    /// relaxation, one line runs; without, each on which a part of the step ended.
    pub fn pseudocode(&self, steps: usize, part: Option<usize>) -> Vec<CodeLine> {
        let running = self.running(steps, part);
        let line = |(place, text): (Option<CodePlace>, String)| CodeLine {
            text,
            is_running: place.is_some_and(|place| running.contains(&place)),
        };
        self.listing().into_iter().map(line).collect()
    }

    fn running(&self, steps: usize, part: Option<usize>) -> Vec<CodePlace> {
        let place = |relaxation: &Relaxation| match relaxation.known {
            _ if relaxation.is_taken => CodePlace::Open,
            Some(known) if known.is_closed && !self.reopens() => CodePlace::SkipClosed,
            _ => CodePlace::Compare,
        };
        let mut places = Vec::from_iter(self.relaxations(steps).iter().map(place));
        places.insert(
            0,
            if steps == 0 {
                CodePlace::Begin
            } else {
                CodePlace::Pop
            },
        );
        match part {
            Some(part) => Vec::from_iter(places.get(part).copied()),
            None if self.ends_on_a_pop(steps) => vec![CodePlace::Finish],
            None if self.is_over(steps) => vec![CodePlace::RunOut],
            None => places,
        }
    }

    fn listing(&self) -> Vec<(Option<CodePlace>, String)> {
        let algorithm = self.outcome.algorithm;
        let choice = match (algorithm, self.method.settings.weight) {
            _ if self.climbs() => "the lowest corner".to_owned(),
            (Algorithm::BreadthFirst, _) => "the oldest".to_owned(),
            (Algorithm::DepthFirst, _) => "the newest".to_owned(),
            (Algorithm::Dijkstra, _) => "the lowest g".to_owned(),
            (Algorithm::Greedy, _) => "the lowest h".to_owned(),
            (_, Weight::ONE) => "the lowest g + h".to_owned(),
            (_, weight) => format!("the lowest g + {weight}h"),
        };
        let test = match algorithm {
            Algorithm::BreadthFirst | Algorithm::Greedy => "m is new",
            Algorithm::DepthFirst => "m is new or open",
            _ => "m is new or c < g(m)",
        };
        let is_flood = self.method.flow_field;
        let (cost, run_out) = match is_flood {
            true => ("m, n", "the parents"),
            false => ("n, m", "no path"),
        };
        let [begin, repeat, finish] = match algorithm {
            _ if is_flood => ["g(goal) = 0, open the goal", "while any cell is open:", ""],
            _ if self.climbs() => [
                "open the start and the goal",
                "on each side, while any is open:",
                "if last: return the best join",
            ],
            Algorithm::Bidirectional => [
                "open the start and the goal",
                "by turns, while any is open:",
                "if f(n) >= best join: return it",
            ],
            _ => [
                "g(start) = 0, open the start",
                "while any cell is open:",
                "if n is the goal: return path",
            ],
        };
        let successor = if self.climbs() {
            "higher corner"
        } else if algorithm.jumps() {
            "jump point"
        } else {
            "neighbour"
        };
        let lines = [
            (Some(CodePlace::Begin), begin.to_owned()),
            (None, repeat.to_owned()),
            (Some(CodePlace::Pop), format!("  n = pop {choice}")),
            (Some(CodePlace::Pop), "  close n".to_owned()),
            (Some(CodePlace::Finish), format!("  {finish}")),
            (None, format!("  for each {successor} m of n:")),
            (
                Some(CodePlace::SkipClosed),
                "    if m is closed: skip it".to_owned(),
            ),
            (None, format!("    c = g(n) + cost({cost})")),
            (Some(CodePlace::Compare), format!("    if {test}:")),
            (
                Some(CodePlace::Open),
                "      g(m) = c, parent(m) = n".to_owned(),
            ),
            (Some(CodePlace::Open), "      open m".to_owned()),
            (Some(CodePlace::RunOut), format!("return {run_out}")),
        ];
        let is_run = |line: &(Option<CodePlace>, String)| match line.0 {
            Some(CodePlace::SkipClosed) => !self.reopens(),
            Some(CodePlace::Finish) => !is_flood,
            _ => true,
        };
        lines.into_iter().filter(is_run).collect()
    }
}

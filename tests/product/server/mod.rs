//! `astar-chase serve`, through a real socket.

mod answers;
mod client;
mod errors;
mod operation;

use serde_json::{Value, json};

/// A request whose only path is `[0,0] [0,1] [1,1] [2,1] [2,2]`, with `changes` made to it.
fn request(changes: Value) -> Value {
    let mut body = json!({"grid": [[0,0,0],[1,0,1],[0,0,0]], "start": [0,0], "goal": [2,2]});
    let Value::Object(changes) = changes else {
        panic!("changes are an object");
    };
    body.as_object_mut().unwrap().extend(changes);
    body
}

/// A request across an open square of `side` cells, with `more` members after a comma.
fn open_square(side: usize, more: &str) -> String {
    let row = format!("[{}0]", "0,".repeat(side - 1));
    let (grid, last) = (vec![row; side].join(","), side - 1);
    format!(r#"{{"grid":[{grid}],"start":[0,0],"goal":[{last},{last}]{more}}}"#)
}

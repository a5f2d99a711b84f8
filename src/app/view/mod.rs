//! Drawing the board, the chase on it, and searches.

pub mod board;
pub mod pieces;
pub mod search;
pub mod world;

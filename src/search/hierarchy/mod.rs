//! `hierarchy`: a contraction hierarchy over the walls' corners, or on a map that is too open for
//! one to pay, a compact graph of jump points.

mod climb;
mod contraction;
mod core_table;
mod dead_ends;
mod jump_graph;
mod legs;
mod ranked;
mod sight;
mod subgoals;

pub(super) use climb::Climb;
pub(super) use jump_graph::JumpGraph;
pub(super) use ranked::RankedGraph;

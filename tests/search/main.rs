//! The search library against independent truth. Needs none of the package's features.

mod exactness;
mod fields;
mod order;
mod reuse;
mod smoothing;
mod truth;

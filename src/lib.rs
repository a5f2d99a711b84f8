//! Exact, fast and steppable pathfinding on grids, and the chase game built on it.
#![warn(missing_docs)]
#![deny(unsafe_code)]

pub mod grid;
mod named;
pub mod search;

#[cfg(feature = "game")]
pub mod lab;
#[cfg(feature = "game")]
pub mod level;

#[cfg(feature = "game")]
pub mod formats;

#[cfg(feature = "game")]
pub mod game;

#[cfg(feature = "game")]
pub mod editor;

#[cfg(feature = "game")]
pub mod picture;

#[cfg(feature = "game")]
pub mod store;

#[cfg(feature = "server")]
mod server;

#[cfg(feature = "window")]
#[doc(hidden)]
pub mod app;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use named::{Named, UnknownName};

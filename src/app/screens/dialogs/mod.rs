//! Cards that any screen can lay over itself.

mod help;
mod question;
mod waiting;

pub use help::Help;
pub use question::Question;
pub use waiting::ProgressDialog;

//! The screens.

mod campaign;
mod endless;
mod lab;
mod menu;
mod play;
mod preview;
mod settings;

pub use campaign::Campaign;
pub use endless::{Endless, fresh_seed};
pub use lab::LabScreen;
pub use menu::Menu;
pub use play::Play;
pub use settings::Settings;

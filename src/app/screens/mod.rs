//! The screens.

mod campaign;
mod editor;
mod endless;
mod lab;
mod menu;
mod play;
mod preview;
mod replay;
mod settings;

pub use campaign::Campaign;
pub use editor::EditorScreen;
pub use endless::{Endless, fresh_seed};
pub use lab::LabScreen;
pub use menu::Menu;
pub use play::Play;
pub use replay::ReplayScreen;
pub use settings::Settings;

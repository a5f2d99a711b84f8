//! Dresses egui in our font, palette and scale.

use egui::{Color32, CornerRadius, FontId, Stroke, TextStyle, vec2};

use super::NARROW;
use crate::picture::{FONT, Rgba, Theme};

impl From<Rgba> for Color32 {
    /// Premultiplies in sRGB, as the window blends and as [`Rgba::over`] does.
    #[inline]
    fn from(colour: Rgba) -> Self {
        let scale = |channel: u8| ((u16::from(channel) * u16::from(colour.a) + 127) / 255) as u8;
        Self::from_rgba_premultiplied(scale(colour.r), scale(colour.g), scale(colour.b), colour.a)
    }
}

/// Sets up whatever does not depend on the preferences.
pub fn install(egui: &egui::Context) {
    // egui's own symbol fonts come after ours, for the file dialog's icons.
    let mut fonts = egui::FontDefinitions::default();
    let name = "JetBrains Mono".to_owned();
    let font = egui::FontData::from_static(FONT);
    fonts.font_data.insert(name.clone(), font.into());
    for family in fonts.families.values_mut() {
        family.insert(0, name.clone());
    }
    egui.set_fonts(fonts);
    egui.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // Or a finger that rests a moment would open a context menu, and no longer tap or swipe.
        options.input_options.max_click_duration = f64::INFINITY;
        // A second pass would see the frame's keys twice.
        options.max_passes = std::num::NonZeroUsize::MIN;
    });
    egui.all_styles_mut(|style| {
        let sizes = [
            (TextStyle::Small, 12.0),
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Monospace, 14.0),
            (TextStyle::Heading, 20.0),
        ];
        style.text_styles = sizes
            .map(|(text, size)| (text, FontId::monospace(size)))
            .into();
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(8.0, 4.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.window_margin = 14.into();
        // It shows that there is more, also where no pointer hovers.
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;
    });
}

/// Colours egui's own widgets.
pub fn set_theme(egui: &egui::Context, theme: Theme) {
    let palette = theme.palette();
    let mut visuals = match theme {
        Theme::Dark => egui::Visuals::dark(),
        Theme::Light => egui::Visuals::light(),
    };
    let border = Stroke::new(1.0, palette.border);
    let accent = Stroke::new(1.0, palette.player);
    let lit = |share| palette.raised.mix(palette.player, share);
    let widgets = &mut visuals.widgets;
    for (widget, fill, stroke) in [
        (&mut widgets.noninteractive, palette.panel, border),
        (&mut widgets.inactive, palette.raised, border),
        (&mut widgets.hovered, lit(0.15), accent),
        (&mut widgets.active, lit(0.35), accent),
        (&mut widgets.open, lit(0.15), border),
    ] {
        widget.bg_fill = fill.into();
        widget.weak_bg_fill = fill.into();
        widget.bg_stroke = stroke;
        widget.fg_stroke.color = palette.text.into();
        widget.corner_radius = CornerRadius::same(5);
        widget.expansion = 0.0;
    }
    visuals.selection.bg_fill = lit(0.4).into();
    visuals.selection.stroke = Stroke::new(1.0, palette.text);
    visuals.slider_trailing_fill = true;
    visuals.hyperlink_color = palette.player.into();
    visuals.warn_fg_color = palette.gold.into();
    visuals.error_fg_color = palette.danger.into();
    visuals.panel_fill = palette.panel.into();
    visuals.window_fill = palette.panel.into();
    visuals.window_stroke = border;
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.extreme_bg_color = palette.background.into();
    visuals.faint_bg_color = palette.panel.mix(palette.raised, 0.4).into();
    visuals.text_cursor.blink = false;
    egui.all_styles_mut(|style| style.visuals = visuals.clone());
}

/// The pixels of a point. They follow the display's `density`, grow in a very large window, and
/// shrink in a small one: a screen always has 800 by 500 points at the usual text size and 640 by
/// 400 at any. One that is shaped like a phone has a layout of its own, for 360 points across.
pub fn scale(pixels: egui::Vec2, density: f32, text_size: u16) -> f32 {
    let fitting = |width, height| (pixels / vec2(width, height)).min_elem();
    let is_phone = pixels.x < NARROW * density && pixels.y > 1.3 * pixels.x;
    let (usual, most) = match is_phone {
        true => (density, fitting(360.0, 560.0)),
        false => (
            density
                .max(fitting(1440.0, 900.0))
                .min(fitting(800.0, 500.0)),
            fitting(640.0, 400.0),
        ),
    };
    let chosen = (usual * f32::from(text_size) / 100.0).min(most);
    // In steps, since each change draws the font anew.
    ((chosen * 20.0 + 0.01).floor() / 20.0).max(0.25)
}

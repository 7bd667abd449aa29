//! Draws a step's words, centred in a clear picture that has the frame's shape.
//!
//! The SVG library's own text is not used, since it cannot mix emoji or several scripts in a line.

use super::{drawing, fonts};
use crate::{
    document::{LINE_HEIGHT, Lines, WORD_ROOM},
    error::{Error, ErrorCode, Result},
    player::Picture,
};
use color::{AlphaColor, Srgb};
use cosmic_text::{
    Align, Attrs, Buffer, CacheKeyFlags, Family, LayoutGlyph, Metrics, Shaping, SwashCache, SwashContent, SwashImage,
    Weight, Wrap,
};
use glam::Vec2;
use resvg::tiny_skia::{ColorU8, FilterQuality, Pixmap, PixmapMut, PixmapPaint, Transform};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Any would do, since the picture is sharp at every size.
const WIDTH: f32 = 1000.0;

pub struct DrawnWords {
    pub picture: Picture,
    /// The characters that no font has, which show as boxes.
    pub missing: String,
}

/// `ratio` is the frame's width over its height.
pub fn draw(words: &Lines, ratio: f64) -> Result<DrawnWords> {
    let ink = color::parse_color(&words.color).map_err(|_| Error::invalid("color", &words.color, "a CSS colour"))?;
    let font_size = words.size as f32 / 100.0 * WIDTH;
    let mut text = lay_out(words, font_size)?;
    let room = WORD_ROOM as f32 * WIDTH;
    let widest = text.layout_runs().map(|line| line.line_w).fold(0.0, f32::max);
    if widest > room {
        text = lay_out(words, font_size * room / widest)?;
    }
    let size = Vec2::new(WIDTH, WIDTH / ratio as f32);
    let top = (size.y - text.layout_runs().map(|line| line.line_height).sum::<f32>()) / 2.0;
    let mut glyphs = Vec::new();
    let mut missing = String::new();
    for line in text.layout_runs() {
        glyphs.extend(line.glyphs.iter().map(|it| LayoutGlyph { y: it.y + top + line.line_y, ..it.clone() }));
        missing.extend(line.glyphs.iter().filter(|it| it.glyph_id == 0).map(|it| &line.text[it.start..it.end]));
    }
    let ink = ink.to_alpha_color();
    let picture = drawing::picture(size, move |transform, pixmap| paint(&glyphs, ink, transform, pixmap));
    Ok(DrawnWords { picture, missing })
}

fn lay_out(words: &Lines, font_size: f32) -> Result<Buffer> {
    let mut fonts = fonts::for_words();
    if fonts.db().is_empty() {
        let message = "This machine has no font to draw words with. On Debian or Ubuntu, install fonts-dejavu-core.";
        return Err(Error::new(ErrorCode::SourceMissing, message));
    }
    // Hinted letters would take another share of the frame at each size.
    let unhinted = Attrs::new().cache_key_flags(CacheKeyFlags::DISABLE_HINTING);
    let letters = unhinted.clone().family(Family::SansSerif).weight(Weight::BOLD);
    let emoji = unhinted.family(Family::Name(fonts::EMOJI));
    let lines = words.lines.join("\n").replace(|it: char| it.is_control() && it != '\n', "");
    let spans = lines.graphemes(true).map(|it| (it, if is_emoji(it) { emoji.clone() } else { letters.clone() }));
    let mut text = Buffer::new_empty(Metrics::relative(font_size, LINE_HEIGHT as f32));
    text.set_wrap(Wrap::None);
    text.set_size(Some(WIDTH), None);
    text.set_rich_text(spans, &letters, Shaping::Advanced, Some(Align::Center));
    text.shape_until_scroll(&mut fonts, false);
    Ok(text)
}

/// Whether it is meant to be in colour, although the font for letters may have an outline of it.
fn is_emoji(grapheme: &str) -> bool {
    let is_symbol = |letter| matches!(letter, '\u{2300}'..='\u{2bff}' | '\u{fe0f}' | '\u{1f000}'..='\u{1faff}');
    grapheme.width() == 2 && grapheme.contains(is_symbol)
}

fn paint(glyphs: &[LayoutGlyph], ink: AlphaColor<Srgb>, transform: Transform, pixmap: &mut PixmapMut) {
    let mut fonts = fonts::for_words();
    let mut rasterizer = SwashCache::new();
    // A glyph has one scale, so it is squeezed afterwards if the picture is.
    let scale = transform.sx.max(transform.sy);
    let squeeze = transform.pre_scale(scale.recip(), scale.recip());
    let style = PixmapPaint { opacity: ink.components[3], quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    for glyph in glyphs {
        let placed = glyph.physical((0.0, 0.0), scale);
        let Some(image) = rasterizer.get_image_uncached(&mut fonts, placed.cache_key) else { continue };
        let Some(inked) = inked(&image, ink) else { continue };
        let left = placed.x + image.placement.left;
        let top = placed.y - image.placement.top;
        pixmap.draw_pixmap(left, top, inked.as_ref(), &style, squeeze, None);
    }
}

/// A space has no pixels, and an emoji has its own colours.
fn inked(image: &SwashImage, ink: AlphaColor<Srgb>) -> Option<Pixmap> {
    let ink = ink.to_rgba8();
    let mut pixmap = Pixmap::new(image.placement.width, image.placement.height)?;
    for (index, pixel) in pixmap.pixels_mut().iter_mut().enumerate() {
        let [red, green, blue, alpha] = match image.content {
            SwashContent::Mask => [ink.r, ink.g, ink.b, image.data[index]],
            _ => image.data.as_chunks().0[index],
        };
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Some(pixmap)
}

//! Numbers and colours as text. The tag's engine and its motion leave that work to the browser, which keeps the
//! standard library's float tables and a colour parser out of each download.

pub use conversions::{format_number, parse_color, parse_number};

#[cfg(not(all(any(feature = "bind-engine", feature = "bind-motion"), target_arch = "wasm32")))]
mod conversions {
    use glam::Vec4;

    pub fn parse_number(text: &str) -> Option<f64> {
        text.parse().ok()
    }

    pub fn format_number(number: f64) -> String {
        number.to_string()
    }

    /// Any CSS colour, as sRGB with straight alpha.
    pub fn parse_color(css: &str) -> Option<Vec4> {
        Some(color::parse_color(css).ok()?.to_alpha_color::<color::Srgb>().components.into())
    }
}

#[cfg(all(any(feature = "bind-engine", feature = "bind-motion"), target_arch = "wasm32"))]
mod conversions {
    use glam::Vec4;
    use js_sys::Number;

    pub fn parse_number(text: &str) -> Option<f64> {
        let number = text.parse::<Number>().ok()?.value_of();
        (!text.is_empty() && !number.is_nan()).then_some(number)
    }

    pub fn format_number(number: f64) -> String {
        Number::from(number).to_string_with_radix(10).map(String::from).unwrap_or_default()
    }

    /// Only the hex that tables are written in. The script hands over any other colour as four numbers.
    pub fn parse_color(css: &str) -> Option<Vec4> {
        let digits = css.strip_prefix('#')?;
        let number = u32::from_str_radix(digits, 16).ok()?;
        let rgba = match digits.len() {
            6 => number << 8 | 0xff,
            8 => number,
            _ => return None,
        };
        Some(Vec4::from_array(rgba.to_be_bytes().map(|byte| f32::from(byte) / 255.0)))
    }
}

//! Draws a preset over a picture file and writes a PNG, with no window. It needs Linux with EGL, but no GPU.
//!
//! ```sh
//! cargo run --example png -- photo.jpg out.png explode ash 1.5
//! ```

#[cfg(target_os = "linux")]
fn draw(arguments: &[String]) -> Result<(), Box<dyn std::error::Error>> {
    use image::{DynamicImage, ImageDecoder, ImageReader};
    use motefx::{Picture, Player, headless::Headless};

    let [input, output, effect, preset, seconds] = arguments else {
        return Err("Usage: png PICTURE OUTPUT.png EFFECT PRESET SECONDS".into());
    };
    let mut player = Player::new(effect)?;
    player.set_preset(preset)?;
    player.seek(seconds.parse().map_err(|_| format!("\"{seconds}\" is not a number of seconds."))?)?;

    // A camera often stores a photo on its side, with a note of which way is up.
    let open_upright = || -> image::ImageResult<_> {
        let mut decoder = ImageReader::open(input)?.with_guessed_format()?.into_decoder()?;
        let orientation = decoder.orientation()?;
        let mut photo = DynamicImage::from_decoder(decoder)?;
        photo.apply_orientation(orientation);
        Ok(photo.into_rgba8())
    };
    let photo = open_upright().map_err(|error| format!("{input} cannot be read as a PNG or a JPEG: {error}"))?;
    let (width, height) = photo.dimensions();
    player.set_source(Picture::from_rgba(width, height, photo.into_raw())?);

    let rgba = player.snapshot(Headless::new()?.renderer(), width, height)?;
    Ok(image::save_buffer(output, &rgba, width, height, image::ColorType::Rgba8)?)
}

#[cfg(not(target_os = "linux"))]
fn draw(_: &[String]) -> Result<(), &'static str> {
    Err("This example needs Linux, which is where motefx can draw with no window.")
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let Err(error) = draw(&arguments) {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

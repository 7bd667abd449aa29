//! Sources, sizes and backgrounds, in single pictures.

use crate::rig::*;
use image::{ExtendedColorType, ImageEncoder, Rgba, RgbaImage, codecs::jpeg::JpegEncoder};
use motefx::{Player, headless::Headless};

const SQUARE: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h2v2H0z" fill="red"/></svg>"#;

/// The left, top, right and bottom of what is more than half opaque.
fn bounds(image: &RgbaImage) -> [u32; 4] {
    let seen = image.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 127);
    seen.fold([u32::MAX, u32::MAX, 0, 0], |[left, top, right, bottom], (x, y, _)| {
        [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
    })
}

#[test]
fn a_picture_keeps_its_size_and_its_pixels() {
    let folder = Folder::new();
    let chart = RgbaImage::from_fn(61, 37, |x, y| Rgba([4 * x as u8, 6 * y as u8, (x % 2 * 200) as u8, 255]));
    chart.save(folder.path("chart.png")).unwrap();
    for background in ["transparent", "white"] {
        assert!(folder.still(&format!("{PLAIN} --src chart.png --background {background}")) == chart, "{background}");
    }
}

#[test]
fn the_options_give_the_frame_that_the_library_draws() {
    let mut player = Player::new("bokeh").unwrap();
    player.set_preset("snow").unwrap();
    player.set("brightness", 1.5).unwrap();
    player.set_seed(7.0);
    player.seek(1.25).unwrap();
    let expected = player.snapshot(Headless::new().unwrap().renderer(), 96, 64).unwrap();
    let folder = Folder::new();
    let line = "render --effect bokeh --preset snow --set brightness=1.5 --time 1.25 --size 96x64";
    assert!(*folder.still(&format!("{line} --seed 7")) == expected);
    assert!(*folder.still(&format!("{line} --seed 8")) != expected);
}

#[test]
fn a_photo_is_turned_upright() {
    let stored = (0..64 * 32).flat_map(|at| if at % 64 < 32 { [255, 0, 0] } else { [0, 0, 255] });
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new(&mut jpeg);
    // One tag: orientation 6, a quarter turn clockwise.
    encoder.set_exif_metadata(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".into()).unwrap();
    encoder.write_image(&stored.collect::<Vec<_>>(), 64, 32, ExtendedColorType::Rgb8).unwrap();
    let folder = Folder::new();
    // What a file holds counts, and its ending does not.
    folder.write("photo.webp", jpeg);
    let image = folder.still(&format!("{PLAIN} --src photo.webp"));
    assert_eq!(image.dimensions(), (32, 64));
    assert_color(image[(16, 8)].0, RED, 4);
    assert_color(image[(16, 56)].0, BLUE, 4);
}

#[test]
fn a_png_is_shown_by_its_gamma() {
    let folder = Folder::new();
    // Half of the light is 188 in sRGB.
    for (gamma, level) in [(1.0, 188), (1.0 / 2.2, 128)] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 1, 1);
        encoder.set_source_gamma(png::ScaledFloat::new(gamma));
        encoder.write_header().unwrap().write_image_data(&[128]).unwrap();
        folder.write("grey.png", file);
        assert_color(middle(&folder.still(&format!("{PLAIN} --src grey.png"))), [level, level, level, 255], 1);
    }
}

#[test]
fn a_margin_is_clear_room_round_the_source() {
    let folder = Folder::new();
    folder.write("logo.svg", SQUARE);
    for margin in ["0.2", "20%", "20", "20px"] {
        let image = folder.still(&format!("{PLAIN} --src logo.svg --size 200x100 --margin {margin}"));
        assert_eq!(bounds(&image), [70, 20, 130, 80], "{margin}");
    }
    for (fit, expected) in [("contain", [50, 0, 150, 100]), ("cover", [0, 0, 200, 100])] {
        assert_eq!(bounds(&folder.still(&format!("{PLAIN} --src logo.svg --size 200x100 --fit {fit}"))), expected);
    }
}

#[test]
fn a_side_that_is_left_out_follows_the_source() {
    let folder = Folder::new();
    folder.paint("red.png", RED);
    for (size, expected) in [("90", (90, 60)), ("x40", (60, 40))] {
        assert_eq!(folder.still(&format!("{PLAIN} --src red.png --size {size}")).dimensions(), expected);
    }
}

#[test]
fn the_background_is_the_option_or_the_backdrop_or_that_of_the_format() {
    let folder = Folder::new();
    folder.paint("veil.png", [255, 0, 0, 102]);
    let steps = r#""steps": [{ "picture": { "kind": "url", "url": "veil.png" } }]"#;
    folder.write("light.json", plain_scene(&format!(r#""backdrop": "light", {steps}"#)));
    folder.write("checked.json", plain_scene(&format!(r#""backdrop": "checked", {steps}"#)));
    let veil = format!("{PLAIN} --src veil.png");
    for (line, output, expected) in [
        (&*veil, "out.png", [255, 0, 0, 102]),
        (&veil, "out.jpg", [102, 0, 0, 255]),
        (&veil, "out.png --background blue", [102, 0, 153, 255]),
        (&veil, "out.png --background #0000ff80", [146, 0, 109, 179]),
        ("render light.json", "out.png", [255, 153, 153, 255]),
        ("render light.json", "out.png --background transparent", [255, 0, 0, 102]),
        ("render checked.json", "out.png", [255, 0, 0, 102]),
    ] {
        folder.run(&format!("{line} --size 48x32 -o {output}"));
        assert_color(middle(&folder.image(&output[..7])), expected, 2);
    }
    assert_has(&folder.run(&format!("{veil} --background transparent -o out.jpg")), "cannot be transparent");
}

#[test]
fn words_are_centred_text_in_lines() {
    let folder = Folder::new();
    let draw = |words: &str| {
        let line = format!("{PLAIN} --text-color lime --size 400x300 -o words.png --text");
        succeeded(folder.command(MOTEFX, &line).arg(words));
        folder.image("words.png")
    };
    let one = draw("HIH");
    assert!(one.pixels().filter(|pixel| pixel[3] == 255).all(|pixel| pixel.0 == GREEN));
    let [left, top, right, bottom] = bounds(&one);
    assert!((left + right).abs_diff(400) <= 2 && (top + bottom).abs_diff(300) <= 8, "{:?}", bounds(&one));
    let [_, upper, _, lower] = bounds(&draw("HIH\nHIH"));
    assert!(lower - upper > 2 * (bottom - top));
    let [start, _, end, _] = bounds(&draw("</text><x>"));
    assert!(end - start > 2 * (right - left));
}

#[test]
fn emoji_among_letters_are_joined_and_in_colour() {
    let folder = Folder::new();
    let line = format!("{PLAIN} --text-color white --size 300x100 --text");
    let draw = |words: &str| {
        assert!(!folder.run(&format!("{line} {words} -o words.png")).contains("warning"), "{words}");
        folder.image("words.png")
    };
    let yellow = |pixel: &&Rgba<u8>| pixel[3] == 255 && pixel[0] > 200 && pixel[2] < 100;
    assert!(draw("Hi😀").pixels().filter(yellow).count() > 300);
    // The joined pair is as wide as one.
    assert_eq!(bounds(&draw("H👩\u{200d}🚀H"))[0], bounds(&draw("H🚀H"))[0]);
    assert_has(&folder.run(&format!("{line} a\u{10fff0} -o words.png")), "No font on this machine has \"\u{10fff0}\"");
}

#[test]
fn a_shader_with_a_palette_takes_colors() {
    let folder = Folder::new();
    let header = r#"/*{ "MOTEFX": 1, "PALETTE": true, "INPUTS": [{ "NAME": "color1", "TYPE": "color" }] }*/"#;
    folder.write("two.fs", format!("{header} void main() {{ gl_FragColor = max(PALETTE(0), PALETTE(1)); }}"));
    let image = folder.still("render --shader two.fs --size 8x8 --set colors=red,blue");
    assert_eq!(image.get_pixel(4, 4).0, [255, 0, 255, 255]);
    folder.assert_refuses("render --shader two.fs --set colors=red,bleu -o bad.png", "bleu");
}

#[test]
fn a_shader_has_its_inputs_and_the_pictures_beside_it() {
    let folder = Folder::new();
    folder.paint("fx/paper.png", [200, 100, 0, 255]);
    folder.write(
        "fx/dim.fs",
        r#"/*{ "INPUTS": [{ "NAME": "level", "TYPE": "float" }], "IMPORTED": { "paper": { "PATH": "paper.png" } } }*/
        void main() { gl_FragColor = vec4(IMG_THIS_PIXEL(paper).rg * level, TIME, 1); }"#,
    );
    let image = folder.still("render --shader fx/dim.fs --set level=0.5 --time 0.2 --size 16x16");
    assert_color(middle(&image), [100, 50, 51, 255], 1);
}

#[test]
fn a_model_is_drawn_as_particles() {
    let folder = Folder::new();
    folder.write("sail.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 3 4\nf 2 4 3\n");
    let image = folder.still("render --src sail.obj --set count=5000 --time 0 --size 64x64");
    let covered = image.pixels().filter(|pixel| pixel[3] > 64).count();
    assert!((200..3000).contains(&covered), "{covered}");
    folder.assert_refuses("render --effect haze --src sail.obj -o out.png", "cannot show a model");
}

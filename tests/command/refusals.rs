//! Input that cannot be used ends the command with its cause, and with no file.

use crate::rig::*;

#[test]
fn a_wrong_option_is_named() {
    let folder = Folder::new();
    for (line, cause) in [
        ("--effect aurorra -o out.png", "aurora"),
        ("--effect aurora --preset slik -o out.png", "silk"),
        ("--effect bokeh --set colour=red -o out.png", "color1"),
        ("--effect bokeh --set brightness=bright -o out.png", "bright"),
        ("--effect bokeh --set brightness -o out.png", "a name and a value"),
        ("--effect haze -o out.png", "--src or --text"),
        ("--effect orb -o out.avi", ".mp4 or .webm"),
        ("--effect orb -o {frame}.mp4", "must be .png or .jpg"),
        ("--effect orb --size 0x10 -o out.png", "1920x1080"),
        ("--effect orb --size 9000x9000 -o out.png", "limit of 8192"),
        ("--effect orb --duration 3601 -o out.png", "to 3600"),
        ("--effect orb --time NaN -o out.png", "Use a number"),
        ("--effect orb --fps 60 -o out.gif", "at most 50"),
        ("--effect orb --background blurple -o out.png", "CSS colour"),
        ("--text a --margin 50% -o out.png", "margin"),
    ] {
        folder.assert_refuses(&format!("render {line}"), cause);
    }
}

#[test]
fn a_format_that_cannot_be_read_is_named() {
    let folder = Folder::new();
    for (content, cause) in [
        (&b""[..], "is empty"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "is a HEIC picture"),
        (b"\0\0\0\x18ftypavif\0\0\0\0mif1avif", "is an AVIF picture"),
        (b"II*\0\x08\0\0\0", "is a TIFF"),
        (b"%PDF-1.7", "is a PDF"),
        (b"glTF\x02\0\0\0", "is a model in a format other than OBJ"),
        (b"<!doctype html><html><svg></svg>", "is a web page"),
        (b"Dear reader,", "is text"),
        (b"<svg><g></svg>", "is an SVG that cannot be read"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "is a damaged or incomplete JPEG"),
        (b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\x01\0\x01\0\x80\0\0\0\0\0\0\x02\x02D\x01\0;", "is 65535x65535"),
    ] {
        folder.write("photo.png", content);
        folder.assert_refuses("render --src photo.png -o out.png", &format!("\"photo.png\" {cause}"));
    }
}

#[test]
fn a_picture_in_the_place_of_a_scene_is_told_of_src() {
    let folder = Folder::new();
    folder.paint("photo.png", RED);
    folder.assert_refuses("render photo.png -o out.png", "Put --src before it");
}

#[test]
fn a_photo_that_is_cut_short_is_refused() {
    let folder = Folder::new();
    folder.run("render --effect stars --size 320x240 -o whole.jpg");
    let whole = folder.read("whole.jpg");
    folder.write("half.jpg", &whole[..whole.len() / 2]);
    folder.assert_refuses("render --src half.jpg -o out.png", "\"half.jpg\" is a damaged or incomplete JPEG");
}

#[test]
fn a_fault_in_a_scene_or_a_shader_has_its_file_and_its_place() {
    let folder = Folder::new();
    folder.write("scene.json", r#"{ "motefx": 3, "layers": [{ "effect": "orb", "params": { "sise": 1 } }] }"#);
    folder.assert_refuses("render scene.json -o out.png", "\"scene.json\"");
    folder.assert_refuses("render scene.json -o out.png", "layers.0.params.sise");
    folder.write("bad.glsl", "void mainImage(out vec4 color, vec2 place) {\n  color = missing;\n}");
    for cause in ["\"bad.glsl\"", "ine 2", "missing"] {
        folder.assert_refuses("render --shader bad.glsl --size 16 -o frames/{frame}.png", cause);
    }
}

#[test]
fn without_ffmpeg_it_writes_pictures_and_says_what_to_install_for_the_rest() {
    let folder = Folder::new();
    folder.ffmpeg("-f lavfi -i color=blue:48x32:d=0.2 -f lavfi -i sine=duration=0.2 talk.mp4");
    let without = |line: &str| {
        let mut command = folder.command(MOTEFX, &format!("render --effect gradient --size 16 --duration 0.1 {line}"));
        command.env("PATH", folder.path("nowhere"));
        command
    };
    for line in ["-o out.mp4", "-o out.webm", "--src talk.mp4 -o out.gif", "--sound talk.mp4 -o out.gif"] {
        assert_has(&failed(&mut without(line)), "apt install ffmpeg");
    }
    assert_eq!(folder.names(""), ["talk.mp4"]);
    for name in ["out.gif", "out.jpg", "out.png"] {
        succeeded(&mut without(&format!("-o {name}")));
        assert_eq!(folder.image(name).dimensions(), (16, 9));
    }
}

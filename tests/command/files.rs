//! What becomes of the user's files: in a batch, after a failure and after an interrupt.

use crate::rig::*;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::{
    fs::{self, Permissions},
    os::unix::{
        fs::{PermissionsExt, symlink},
        process::ExitStatusExt,
    },
    process::Stdio,
    thread,
    time::Duration,
};

#[test]
fn a_batch_names_a_bad_file_and_finishes_the_others() {
    let folder = Folder::new();
    folder.paint("a.png", RED);
    folder.write("b.png", &folder.read("a.png")[..60]);
    folder.paint("c.png", BLUE);
    let line = format!("{PLAIN} --src a.png b.png gone.png c.png --each -o out/{{name}}.png");
    let said = failed(&mut folder.command(MOTEFX, &line));
    assert_has(&said, "\"b.png\" is a damaged or incomplete PNG");
    assert_has(&said, "2 of 4 failed: \"b.png\", \"gone.png\"");
    assert_eq!(folder.names("out"), ["a.png", "c.png"]);
    assert_eq!(["out/a.png", "out/c.png"].map(|name| middle(&folder.image(name))), [RED, BLUE]);
}

#[test]
fn two_inputs_never_share_an_output() {
    let folder = Folder::new();
    folder.paint("one/logo.png", RED);
    folder.paint("two/logo.png", BLUE);
    let line = "render --src one/logo.png two/logo.png --each -o";
    folder.assert_refuses(&format!("{line} out.png"), "needs {name}");
    folder.assert_refuses(&format!("{line} {{name}}.png"), "would both be written to \"logo.png\"");
}

#[test]
fn an_input_is_never_written_over() {
    let folder = Folder::new();
    folder.paint("1.png", RED);
    folder.write("scene.json", scene_of_picture("1.png"));
    folder.write("unused.json", plain_scene(r#""files": [{ "id": "a", "name": "1.png" }]"#));
    folder.write("paper.fs", r#"/*{ "IMPORTED": { "paper": { "PATH": "1.png" } } }*/ void main() {}"#);
    symlink(".", folder.path("here")).unwrap();
    let before = folder.read("1.png");
    for line in [
        "--src 1.png -o 1.png",
        "--src 1.png -o here/new/../1.png",
        "--src 1.png --each -o {name}.png",
        "--src 1.png --duration 0.1 -o %d.png",
        "--text a --mask 1.png -o 1.png",
        "--shader paper.fs -o 1.png",
        "scene.json -o 1.png",
        "scene.json --text a -o 1.png",
        "unused.json -o 1.png",
    ] {
        folder.assert_refuses(&format!("render {line}"), "is an input");
    }
    // The second scene's picture has the name of the first one's output.
    folder.write("1.json", plain_scene(r#""seed": 1"#));
    folder.assert_refuses("render 1.json scene.json -o {name}.png", "is an input");
    assert_eq!(folder.read("1.png"), before);
}

#[test]
fn names_stay_text() {
    let folder = Folder::new();
    folder.ffmpeg("-f lavfi -i color=blue:48x32:d=0.2 clip.mp4");
    let name = "-y concat:a|b $(c) '%d' {frame} é";
    fs::rename(folder.path("clip.mp4"), folder.path(&format!("{name}.mp4"))).unwrap();
    succeeded(folder.command(MOTEFX, &format!("{PLAIN} -o {{name}}.webm")).arg(format!("--src={name}.mp4")));
    assert_eq!(folder.names(""), [format!("{name}.mp4"), format!("{name}.webm")]);
    assert_eq!(folder.streams(&format!("{name}.webm"))[0]["nb_read_frames"], "6");
}

#[test]
fn an_encoder_that_fails_leaves_the_earlier_file_as_it_was() {
    let folder = Folder::new();
    folder.write("out.mp4", "earlier");
    // It writes a part of its last argument, which is `file:` and a path.
    let script = "#!/bin/sh\nfor last; do :; done\necho half > \"${last#file:}\"\necho No space left >&2\nexit 1\n";
    folder.write("bin/ffmpeg", script);
    fs::set_permissions(folder.path("bin/ffmpeg"), Permissions::from_mode(0o755)).unwrap();
    let mut command = folder.command(MOTEFX, "render --effect gradient --size 320x240 -o out.mp4");
    assert_has(&failed(command.env("PATH", folder.path("bin"))), "No space left");
    assert_eq!(folder.names(""), ["bin", "out.mp4"]);
    assert_eq!(folder.read("out.mp4"), b"earlier");
}

#[test]
fn an_interrupt_leaves_nothing_behind() {
    for (signal, output) in [(SIGINT, "out.mp4"), (SIGINT, "frames/{frame}.png"), (SIGTERM, "out.gif")] {
        let folder = Folder::new();
        let line = format!("render --effect gradient --size 320x240 --duration 600 -o {output}");
        let mut child = folder.command(MOTEFX, &line).stderr(Stdio::null()).spawn().unwrap();
        while !folder.names("").iter().any(|hidden| folder.path(hidden).join("0").exists()) {
            assert_eq!(child.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(10));
        }
        succeeded(folder.command("sh", "-c").arg(format!("kill -{signal} {}", child.id())));
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(folder.names(""), [""; 0], "{output}");
    }
}

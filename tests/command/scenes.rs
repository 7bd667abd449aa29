//! Scene files: the options over them, and which files they may read.

use crate::rig::*;
use std::{io::ErrorKind, net::TcpListener, os::unix::fs::symlink};

#[test]
fn a_scene_gives_the_shape_and_the_length() {
    let folder = Folder::new();
    folder.write("tall.motefx.json", plain_scene(r#""aspect": "9:16", "length": 1, "speed": 2"#));
    folder.run("render tall.motefx.json --size 18 --fps 4 -o out/{name}{frame}.png");
    assert_eq!(folder.names("out"), ["tall00000.png", "tall00001.png"]);
    assert_eq!(folder.image("out/tall00000.png").dimensions(), (18, 32));
}

#[test]
fn options_win_over_a_scene() {
    let folder = Folder::new();
    folder.paint("red.png", RED);
    folder.paint("blue.png", BLUE);
    folder.write("scene.json", scene_of_picture("red.png").replace("\"amplitude\": 0", "\"amplitude\": 0.05"));
    let line = "render scene.json --size 48x32 --margin 4 --time 1";
    let still = folder.still(&format!("{line} --set amplitude=0 --src blue.png --background white"));
    assert_eq!([(3, 16), (4, 16), (43, 16), (44, 16)].map(|at| still[at].0), [WHITE, BLUE, BLUE, WHITE]);
}

#[test]
fn a_margin_is_left_once_however_many_layers_there_are() {
    let folder = Folder::new();
    folder.paint("blue.png", BLUE);
    let layer = r#"{ "effect": "haze", "params": { "amplitude": 0 } }"#;
    folder.write("scene.json", format!(r#"{{ "motefx": 3, "layers": [{layer}, {layer}, {layer}] }}"#));
    let still = folder.still("render scene.json --src blue.png --size 48x32 --margin 4 --background white");
    assert_eq!([(3, 16), (4, 16), (43, 16), (44, 16)].map(|at| still[at].0), [WHITE, BLUE, BLUE, WHITE]);
}

#[test]
fn a_scene_finds_files_in_itself_and_in_its_folder() {
    let folder = Folder::new();
    folder.paint("site/my art/a.png", GREEN);
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><path d='M0 0h1v1H0z' fill='lime'/></svg>";
    let of_file = |fields: &str| {
        let steps = r#""steps": [{ "picture": { "kind": "file", "id": "a" } }]"#;
        plain_scene(&format!(r#"{steps}, "files": [{{ "id": "a", {fields} }}]"#))
    };
    for scene in [
        scene_of_picture("my%20art/a.png?v=2"),
        scene_of_picture("./my art/../my art/a.png"),
        of_file(r#""name": "my art/a.png""#),
        of_file(r#""name": "other.png", "url": "my art/a.png""#),
        of_file(&format!(r#""name": "a.svg", "data": "data:image/svg+xml,{svg}""#)),
    ] {
        folder.write("site/scene.json", &scene);
        assert_eq!(middle(&folder.still("render site/scene.json --size 12")), GREEN, "{scene}");
    }
}

#[test]
fn a_scene_reads_nothing_outside_its_folder() {
    let folder = Folder::new();
    folder.paint("private.png", RED);
    folder.write("site/scene.json", "");
    symlink("../private.png", folder.path("site/link.png")).unwrap();
    symlink("..", folder.path("site/up")).unwrap();
    let absolute = folder.path("private.png").display().to_string();
    for path in ["../private.png", "link.png", "up/private.png", &absolute] {
        let code = format!(r#"/*{{ "IMPORTED": {{ "a": {{ "PATH": "{path}" }} }} }}*/ void main() {{}}"#);
        let shader = serde_json::json!({ "motefx": 3, "layers": [{ "effect": "shader", "code": code }] });
        let sound = plain_scene(&format!(r#""sound": "a", "files": [{{ "id": "a", "name": "{path}" }}]"#));
        for scene in [scene_of_picture(path), scene_of_picture(&path.replace('.', "%2e")), sound, shader.to_string()] {
            folder.write("site/scene.json", scene);
            folder.assert_refuses("render site/scene.json -o out.png", "is outside the folder");
        }
    }
}

#[test]
fn a_file_in_a_scene_cannot_lead_to_another() {
    let folder = Folder::new();
    folder.paint("private.png", RED);
    let link = format!(r#"<image href="{}" width="1" height="1"/>"#, folder.path("private.png").display());
    folder.write("site/a.svg", format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">{link}</svg>"#));
    folder.write("site/scene.json", scene_of_picture("a.svg"));
    assert_eq!(middle(&folder.still("render site/scene.json --size 12 --background black")), BLACK);

    folder.ffmpeg("-f lavfi -i sine=duration=0.1 private.wav");
    symlink("../private.wav", folder.path("site/link.wav")).unwrap();
    folder.write("site/list.wav", "ffconcat version 1.0\nfile link.wav\n");
    folder.write("site/scene.json", plain_scene(r#""sound": "a", "files": [{ "id": "a", "name": "list.wav" }]"#));
    folder.assert_refuses("render site/scene.json --size 12 -o out.mp4", "\"list.wav\"");
}

#[test]
fn nothing_is_fetched() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let url = format!("http://{}/a.mp4", server.local_addr().unwrap());
    let folder = Folder::new();
    folder.write("scene.json", scene_of_picture(&url));
    for input in ["scene.json".into(), format!("--src {url}"), format!("--text a --sound {url}"), url] {
        folder.assert_refuses(&format!("render {input} -o out.mp4"), "is a web address, and nothing is fetched");
    }
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

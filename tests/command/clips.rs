//! Numbered frames, GIFs, video and sound.

use crate::rig::*;
use image::{AnimationDecoder, Frame, codecs::gif::GifDecoder};
use std::{fs, io::Cursor, process::Stdio, time::Duration};

/// Its red is the time.
const CLOCK: &str = "void mainImage(out vec4 color, vec2 place) { color = vec4(iTime, 0.5, 0.25, 1); }";

fn gif_frames(folder: &Folder, name: &str) -> Vec<Frame> {
    GifDecoder::new(Cursor::new(folder.read(name))).unwrap().into_frames().collect_frames().unwrap()
}

/// The mean of each frame, decoded by the file's own tags.
fn colors(folder: &Folder, input: &str) -> Vec<[u8; 4]> {
    let mean = "scale=flags=accurate_rnd+full_chroma_int,format=rgba,scale=1:1:flags=area";
    folder.ffmpeg(&format!("{input} -vf {mean} -f rawvideo -pix_fmt rgba -")).as_chunks().0.to_vec()
}

/// The peak of each quarter of a second.
fn loudness(folder: &Folder, name: &str) -> Vec<f32> {
    let bytes = folder.ffmpeg(&format!("-i {name} -af pan=mono|c0=c0 -ar 8000 -f f32le -"));
    let samples: Vec<f32> = bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample).abs()).collect();
    samples.chunks_exact(2000).map(|part| part[400..1600].iter().copied().fold(0.0, f32::max)).collect()
}

/// ffmpeg's tone has a peak of an eighth.
fn is_heard(peak: f32) -> bool {
    assert!(peak < 0.01 || (0.11..0.15).contains(&peak), "{peak}");
    peak > 0.01
}

#[test]
fn each_frame_is_at_the_start_and_its_number_over_the_rate_times_the_speed() {
    let folder = Folder::new();
    folder.write("clock.glsl", CLOCK);
    let line = "render --shader clock.glsl --size 8x8 --time 0.2 --speed 2 --fps 10 --duration 0.3 -o";
    folder.run(&format!("{line} frames/{{name}}-%02d.png"));
    assert_eq!(folder.names("frames"), ["clock-00.png", "clock-01.png", "clock-02.png"]);
    for (name, red) in folder.names("frames").iter().zip([51, 102, 153]) {
        assert_color(middle(&folder.image(&format!("frames/{name}"))), [red, 128, 64, 255], 1);
    }
}

#[test]
fn a_gif_lasts_as_long_as_it_was_asked_to() {
    let folder = Folder::new();
    folder.write("clock.glsl", CLOCK);
    folder.run("render --shader clock.glsl --size 16x16 --duration 1 -o out.gif");
    let frames = gif_frames(&folder, "out.gif");
    let delays: Vec<Duration> = frames.iter().map(|frame| frame.delay().into()).collect();
    assert_eq!((delays.len(), delays.iter().sum()), (30, Duration::from_secs(1)));
    assert_color(middle(frames[12].buffer()), [102, 128, 64, 255], 3);
}

#[test]
fn a_gif_can_be_transparent_and_can_be_a_source() {
    let folder = Folder::new();
    folder.paint("red.png", RED);
    folder.paint("blue.png", BLUE);
    let clip = "--set duration=0.3 --hold 0.3 --fps 10 --margin 25% --background transparent";
    folder.run(&format!("render --src red.png blue.png {clip} -o out.gif"));
    for (time_s, color) in [(0.1, RED), (0.7, BLUE), (1.3, RED)] {
        let image = folder.still(&format!("{PLAIN} --src out.gif --time {time_s}"));
        assert_color(middle(&image), color, 3);
        assert_eq!(image[(0, 0)][3], 0);
    }
}

#[test]
fn video_is_limited_range_bt709_and_says_so() {
    let folder = Folder::new();
    folder.paint("orange.png", [230, 120, 20, 255]);
    for (name, codec) in [("out.mp4", "h264"), ("out.webm", "vp9")] {
        folder.run(&format!("{PLAIN} --src orange.png --size 81x61 --fps 24 --duration 0.5 -o {name}"));
        let [video] = &folder.streams(name)[..] else { panic!("{name} has sound") };
        let facts = ["codec_name", "pix_fmt", "nb_read_frames", "r_frame_rate", "color_range"].map(|it| &video[it]);
        assert_eq!(facts, [codec, "yuv420p", "12", "24/1", "tv"]);
        assert_eq!(["color_space", "color_primaries", "color_transfer"].map(|tag| &video[tag]), ["bt709"; 3]);
        assert_eq!([&video["width"], &video["height"]], [80, 60]);
        let planes = folder.ffmpeg(&format!("-i {name} -frames 1 -f rawvideo -"));
        // By the matrix of BT.709.
        assert_color([planes[0], planes[4800], planes[6000], 0], [133, 73, 180, 0], 1);
    }
}

#[test]
fn a_webm_keeps_its_alpha_also_as_a_source() {
    let folder = Folder::new();
    folder.paint("veil.png", [0, 200, 100, 102]);
    folder.run(&format!("{PLAIN} --src veil.png --background transparent --duration 0.1 -o out.webm"));
    assert_color(colors(&folder, "-c:v libvpx-vp9 -i out.webm")[0], [0, 200, 100, 102], 3);
    assert_color(middle(&folder.still(&format!("{PLAIN} --src out.webm"))), [0, 200, 100, 102], 3);
}

#[test]
fn a_video_source_gives_its_frame_for_each_time_and_loops() {
    let folder = Folder::new();
    folder.write("clock.glsl", CLOCK);
    folder.run("render --shader clock.glsl --size 32x32 --fps 5 --duration 1 -o clock.mp4");
    folder.run(&format!("{PLAIN} --src clock.mp4 --time 0.5 --fps 5 --duration 1 -o out.mp4"));
    let found = colors(&folder, "-i out.mp4");
    assert_eq!(found.len(), 5);
    for (color, red) in found.into_iter().zip([102, 153, 204, 0, 51]) {
        assert_color(color, [red, 128, 64, 255], 6);
    }
}

#[test]
fn a_sound_sets_the_length_and_plays_from_the_start_time() {
    let folder = Folder::new();
    folder.paint("red.png", RED);
    folder.ffmpeg("-f lavfi -i sine=duration=0.5 -af adelay=500 late.wav");
    let line = format!("{PLAIN} --src red.png --sound late.wav --fps 4");
    for (name, codec) in [("out.mp4", "aac"), ("out.webm", "opus")] {
        folder.run(&format!("{line} -o {name}"));
        let streams = folder.streams(name);
        assert_eq!([&streams[0]["nb_read_frames"], &streams[1]["codec_name"]], ["4", codec]);
        assert_eq!(loudness(&folder, name).into_iter().map(is_heard).collect::<Vec<_>>(), [false, false, true, true]);
    }
    folder.run(&format!("{line} --time 0.25 -o out.mp4"));
    assert_eq!(loudness(&folder, "out.mp4").into_iter().map(is_heard).collect::<Vec<_>>(), [false, true, true, false]);
    folder.run(&format!("{line} --no-sound -o out.mp4"));
    assert_eq!(folder.streams("out.mp4").len(), 1);
}

#[test]
fn a_video_step_is_heard_while_it_shows() {
    let folder = Folder::new();
    folder.paint("red.png", RED);
    folder.ffmpeg("-f lavfi -i color=blue:48x32:d=2 -f lavfi -i sine=duration=2 talk.mp4");
    folder.run("render --src red.png talk.mp4 --hold 0.7 --set duration=0.3 --fps 4 -o out.mp4");
    let (colors, peaks) = (colors(&folder, "-i out.mp4"), loudness(&folder, "out.mp4"));
    assert_color(colors[1], RED, 6);
    assert_color(colors[5], BLUE, 6);
    assert_eq!([peaks[1], peaks[5]].map(is_heard), [false, true]);
}

#[test]
fn an_effect_listens_to_the_sound() {
    let folder = Folder::new();
    folder.ffmpeg("-f lavfi -i sine=duration=1 -af adelay=1000,volume=6 late.wav");
    let frame = |time_s: f64, sound: &str| {
        folder.still(&format!("render --effect orb --preset speaking --size 64x64 --time {time_s} {sound}"))
    };
    assert!(frame(0.5, "--sound late.wav") == frame(0.5, ""));
    assert!(frame(1.5, "--sound late.wav") != frame(1.5, ""));
}

#[test]
fn memory_does_not_grow_with_the_length_of_a_clip() {
    let folder = Folder::new();
    folder.ffmpeg("-f lavfi -i testsrc=size=320x240:duration=2 -f lavfi -i sine=duration=2 talk.mp4");
    let peak_kb = |duration_s: u32| {
        let line = format!("{PLAIN} --src talk.mp4 --fps 5 --duration {duration_s} -o out.mp4");
        let mut child = folder.command(MOTEFX, &line).stderr(Stdio::null()).spawn().unwrap();
        let status_file = format!("/proc/{}/status", child.id());
        let read_peak = || {
            std::thread::sleep(Duration::from_millis(10));
            let status = fs::read_to_string(&status_file).ok()?;
            status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse::<u32>().ok()
        };
        let peak_kb = std::iter::from_fn(read_peak).max().unwrap();
        assert!(child.wait().unwrap().success());
        peak_kb
    };
    // Compiling the shaders for the first time takes memory too.
    peak_kb(1);
    let (short_kb, long_kb) = (peak_kb(4), peak_kb(60));
    // The further frames would take 86 MB, and their sound 21.
    assert!(long_kb < short_kb + 10_000, "{short_kb} kB, and then {long_kb}");
}

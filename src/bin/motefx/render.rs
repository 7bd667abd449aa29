//! Renders one job, and decides all that its options leave open.

use crate::{
    args::RenderArgs,
    color::Color,
    encode::{Clip, encode},
    inputs::Inputs,
    job::Job,
    output::{Format, Staging},
    report::Reporter,
    scene,
};
use anyhow::{Error, Result, ensure};
use motefx::{
    ErrorCode, Renderer,
    document::{Backdrop, Document},
    limits::MAX_DURATION_S,
    media::{ScenePlayer, Shape},
};
use std::{fs::File, io::BufWriter, path::Path};

/// Browsers slow a faster GIF down.
const MAX_GIF_FPS: f64 = 50.0;

pub fn render(
    args: &RenderArgs,
    job: &Job,
    inputs: &Inputs,
    renderer: &mut Renderer,
    reporter: &mut Reporter,
) -> Result<()> {
    let destination = &job.destination;
    reporter.next_job();
    let mut bundle = scene::open(args, job.scene.as_deref())?;
    scene::set_steps(&mut bundle, args, job)?;
    // Its size may follow its sources, so that comes later.
    let mut player = ScenePlayer::new(&bundle, 1, 1)?;
    check_sources(job, &bundle.document, &mut player)?;
    let mut clip = clip_of(args, job, &bundle.document, &player, reporter)?;
    let margin = args.sources.margin.map_or(0.0, |margin| margin.as_share(clip.width.min(clip.height)));
    player.resize(clip.width, clip.height, margin)?;
    player.warnings().into_iter().for_each(|warning| reporter.warn(warning));

    let paths = (0..if destination.is_numbered() { clip.frames } else { 1 }).map(|frame| destination.path(frame));
    paths.clone().try_for_each(|path| inputs.check_output(&path))?;
    let staging = Staging::near(&destination.path(0))?;
    let start_s = args.clip.time.unwrap_or_else(|| if destination.is_still() { player.still_time() } else { 0.0 });
    if clip.format.is_video() && !args.clip.no_sound {
        let path = staging.path().join("sound");
        let is_heard = player.write_sound(start_s, clip.duration_s(), BufWriter::new(File::create(&path)?))?;
        clip.soundtrack = is_heard.then_some(path);
    }
    let progress = reporter.progress(destination, clip.frames);
    encode(&clip, &staging, |frame| {
        progress.set_position(frame.into());
        let time_s = start_s + f64::from(frame) / clip.fps * bundle.document.speed;
        let shader_file = args.look.shader.as_deref().or(job.scene.as_deref());
        draw(&mut player, renderer, time_s, clip.background).map_err(|error| with_shader_file(error, shader_file))
    })?;
    staging.deliver(paths)?;
    drop(progress);
    reporter.written(destination, &clip);
    Ok(())
}

fn draw(player: &mut ScenePlayer, renderer: &mut Renderer, time_s: f64, background: Color) -> motefx::Result<Vec<u8>> {
    let Color([red, green, blue, alpha]) = background;
    if background.is_opaque() {
        return player.snapshot_over(renderer, time_s, [red, green, blue]);
    }
    let mut frame = player.snapshot(renderer, time_s)?;
    if alpha > 0 {
        frame.as_chunks_mut().0.iter_mut().for_each(|pixel| *pixel = Color(*pixel).over(background).0);
    }
    Ok(frame)
}

/// The driver finds a fault in GLSL only when it draws, and knows no file's name.
fn with_shader_file(error: motefx::Error, file: Option<&Path>) -> Error {
    match file.filter(|_| error.code() == ErrorCode::Shader) {
        Some(file) => Error::new(error).context(format!("\"{}\"", file.display())),
        None => error.into(),
    }
}

fn check_sources(job: &Job, document: &Document, player: &mut ScenePlayer) -> Result<()> {
    let effect = &document.layers[0].effect;
    if job.scene.is_none() && job.sources.is_empty() {
        let needs_picture = player.player().layer_info(0).is_some_and(|info| info.needs_picture);
        ensure!(!needs_picture, "The effect {effect} needs a picture. Give it --src or --text, or name a scene file.");
        // A new document starts with the sample picture.
        player.player().clear_source();
    }
    let scene = player.scene();
    let wants_model = scene.has_model && !job.sources.is_empty();
    ensure!(!wants_model || scene.shows_model, "The effect {effect} cannot show a model. Use explode or swarm.");
    Ok(())
}

fn clip_of(
    args: &RenderArgs,
    job: &Job,
    document: &Document,
    player: &ScenePlayer,
    reporter: &mut Reporter,
) -> Result<Clip> {
    let Job { scene, destination, .. } = job;
    let format = destination.format;
    let fps = args.clip.fps;
    ensure!(format != Format::Gif || fps <= MAX_GIF_FPS, "A GIF has at most {MAX_GIF_FPS} frames a second.");
    if destination.is_still() && args.clip.duration.is_some() {
        reporter.warn("A still has no --duration. For numbered frames, put {frame} in the name.".into());
    }
    let shape = player.source_shape().filter(|_| scene.is_none()).unwrap_or(Shape::Ratio(document.aspect.ratio()));
    let size = args.clip.size.unwrap_or_default().in_pixels(shape, destination)?;
    let duration_s = args.clip.duration.unwrap_or_else(|| usual_duration_s(job, document, player));
    Ok(Clip {
        format,
        width: size.x,
        height: size.y,
        fps,
        frames: if destination.is_still() { 1 } else { (duration_s * fps).round().max(1.0) as u32 },
        loops: document.loops,
        background: background_of(args, job, document, reporter)?,
        soundtrack: None,
    })
}

/// With no scene file, a sound or a video plays to its end.
fn usual_duration_s(job: &Job, document: &Document, player: &ScenePlayer) -> f64 {
    let timing = &player.scene().timing;
    let length_s =
        player.media_length_s().filter(|_| job.scene.is_none() && !timing.is_clip).unwrap_or(timing.length_s);
    if document.speed > 0.0 { (length_s / document.speed).min(MAX_DURATION_S) } else { length_s }
}

fn background_of(args: &RenderArgs, job: &Job, document: &Document, reporter: &mut Reporter) -> Result<Color> {
    let format = job.destination.format;
    let color_of = |backdrop: Backdrop| backdrop.color().map_or(Ok(Color::NONE), str::parse);
    Ok(match (args.clip.background, &job.scene) {
        (Some(given), _) if given.is_opaque() || format.has_alpha() => given,
        (Some(given), _) => {
            reporter
                .warn("An MP4 or a JPEG cannot be transparent, so it is put on black. Use .webm, .png or .gif.".into());
            given.over(Color::BLACK)
        }
        (None, Some(_)) if format.has_alpha() => color_of(document.backdrop)?,
        (None, Some(_)) => color_of(document.backdrop)?.over(color_of(Backdrop::Dark)?),
        (None, None) if format == Format::Png => Color::NONE,
        (None, None) => Color::BLACK,
    })
}

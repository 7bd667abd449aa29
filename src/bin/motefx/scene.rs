//! Makes a job's scene: its file, or a new document, with the options laid over it.

use crate::{
    args::{RenderArgs, Source},
    job::Job,
};
use anyhow::{Result, anyhow, ensure};
use motefx::{
    ErrorCode, Fit,
    document::{Aspect, Document, Layer, MAX_SCENE_STEPS, MAX_WORDS_LENGTH, Overrides, PictureRef, Step, Words},
    media::SceneBundle,
};
use std::path::Path;

/// As in the tag.
const USUAL_EFFECT: &str = "explode";

/// All but its sources, so that a fault here is one of the whole batch.
pub fn open(args: &RenderArgs, scene: Option<&Path>) -> Result<SceneBundle> {
    let RenderArgs { look, sources, .. } = args;
    let mut bundle = match scene {
        Some(path) => open_file(path)?,
        None => SceneBundle::new(new_document(args)?),
    };
    if let Some(shader) = &look.shader {
        bundle.attach_shader(shader)?;
    }
    if let Some(mask) = &sources.mask {
        bundle.document.mask = Some(PictureRef::File { id: bundle.attach(mask)? });
    }
    if let Some(sound) = &sources.sound {
        bundle.document.sound = Some(bundle.attach(sound)?);
    }
    let document = &mut bundle.document;
    let (effect, preset, params) = (look.effect.clone(), look.preset.clone(), look.set.clone());
    document.apply(&Overrides { effect, preset, params, ..Overrides::default() })?;
    document.seed = look.seed.unwrap_or(document.seed);
    document.speed = look.speed.unwrap_or(document.speed);
    document.fit = sources.fit.unwrap_or(document.fit);
    Ok(bundle)
}

fn open_file(path: &Path) -> Result<SceneBundle> {
    SceneBundle::open(path).map_err(|error| match error.code() {
        ErrorCode::SourceFormat => anyhow!("{error} Put --src before it."),
        _ => error.into(),
    })
}

fn new_document(args: &RenderArgs) -> Result<Document> {
    let mut document = Document::new(Layer::of_effect(USUAL_EFFECT)?);
    document.aspect = Aspect::Wide;
    if args.sources.margin.is_some() {
        // The room inside a margin has another shape than the frame, and a logo should not be cropped to it.
        document.fit = Fit::Contain;
    }
    Ok(document)
}

/// The job's sources take the place of the scene's steps.
pub fn set_steps(bundle: &mut SceneBundle, args: &RenderArgs, job: &Job) -> Result<()> {
    ensure!(
        job.sources.len() <= MAX_SCENE_STEPS,
        "A sequence has at most {MAX_SCENE_STEPS} steps. For a file of each source, add --each."
    );
    if !job.sources.is_empty() {
        let old_steps = bundle.document.steps.clone();
        let steps = job.sources.iter().enumerate().map(|(index, source)| new_step(bundle, &old_steps, index, source));
        bundle.document.steps = steps.collect::<Result<_>>()?;
        bundle.document.behind = true;
    }
    let options = &args.sources;
    for Step { hold, words, .. } in &mut bundle.document.steps {
        *hold = options.hold.unwrap_or(*hold);
        words.size = options.text_size.unwrap_or(words.size);
        if let Some(color) = options.text_color {
            words.color = color.to_string();
        }
    }
    Ok(())
}

/// It keeps the hold of the step that it replaces, and the size and colour of the scene's words.
fn new_step(bundle: &mut SceneBundle, old_steps: &[Step], index: usize, source: &Source) -> Result<Step> {
    let step = Step { hold: old_steps[index.min(old_steps.len() - 1)].hold, ..Step::default() };
    Ok(match source {
        Source::File(path) => Step { picture: PictureRef::File { id: bundle.attach(path)? }, ..step },
        Source::Words(text) => {
            ensure!(!text.trim().is_empty(), "--text is blank. Give it some words.");
            ensure!(
                text.chars().count() <= MAX_WORDS_LENGTH,
                "--text is past the limit of {MAX_WORDS_LENGTH} characters."
            );
            let mut old_words = old_steps.get(index).into_iter().chain(old_steps).map(|step| &step.words);
            let style = old_words.find(|words| !words.text.is_empty()).cloned().unwrap_or_default();
            Step { words: Words { text: text.clone(), is_shown: true, ..style }, ..step }
        }
    })
}

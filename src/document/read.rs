//! Reads a document of any format, and gives the present one. What comes out is built afresh, so nothing unchecked
//! gets through.

use super::{
    field::Field,
    format_1::{self, OldPicture},
    json,
    read_layer::read_layer,
    read_picture::{MAX_ID_LENGTH, read_file, read_picture},
    types::*,
};
use crate::{
    error::{Error, ErrorCode, Result},
    params::settings::MAX_SPEED,
};
use std::collections::BTreeSet;

const FIELDS: &[&str] = &[
    "motefx", "aspect", "backdrop", "fit", "seed", "speed", "trigger", "steps", "length", "loops", "sound", "to",
    "mask", "behind", "files", "layers",
];

impl Document {
    /// Reads a scene file of any format. An error names the field at fault, or the line and the column.
    ///
    /// ```
    /// let json = r#"{ "motefx": 4, "layers": [{ "effect": "Orb", "params": { "sise": 1 } }] }"#;
    /// let error = motefx::document::Document::parse(json).unwrap_err();
    /// assert!(error.message().contains("layers.0.params.sise is not a parameter of orb"));
    /// ```
    pub fn parse(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        let document = Self::parse_draft(bytes.into())?;
        document.check_files()?;
        Ok(document)
    }

    /// An editor's, which may be about to list a file that it already uses.
    pub(crate) fn parse_draft(mut bytes: Vec<u8>) -> Result<Self> {
        if bytes.len() > MAX_SCENE_MB << 20 {
            let message = format!("This file is past the limit of {MAX_SCENE_MB} MB for a scene.");
            return Err(Error::new(ErrorCode::Limit, message));
        }
        read_document(&Field::root(&json::parse(&mut bytes)?))
    }

    fn check_files(&self) -> Result<()> {
        let mut ids = BTreeSet::new();
        if let Some(index) = self.files.iter().position(|file| !ids.insert(&file.id)) {
            return Err(damaged(format_args!("files.{index} has the id of an earlier file")));
        }
        let check = |place: &dyn std::fmt::Display, id: Option<&String>| match id {
            Some(id) if !ids.contains(id) => {
                Err(damaged(format_args!("{place} has an id that is not among its files")))
            }
            _ => Ok(()),
        };
        for (index, step) in self.steps.iter().enumerate() {
            check(&format_args!("steps.{index}"), file_id(&step.picture))?;
        }
        for (index, layer) in self.layers.iter().enumerate() {
            check(&format_args!("layers.{index}.clip"), layer.clip_picture().and_then(file_id))?;
        }
        check(&"to", self.to.as_ref().and_then(file_id))?;
        check(&"mask", self.mask.as_ref().and_then(file_id))?;
        check(&"sound", self.sound.as_ref())
    }
}

fn file_id(picture: &PictureRef) -> Option<&String> {
    if let PictureRef::File { id } = picture { Some(id) } else { None }
}

fn read_document(root: &Field) -> Result<Document> {
    let format = read_format(root)?;
    root.expect_object(FIELDS)?;
    root.forbid(["effect", "preset", "params", "keys", "box", "clip"], "a layer")?;
    root.forbid(["words", "hold", "src", "text"], "a step")?;
    root.forbid(["duration"], "a layer's params, and the whole scene's is called length")?;
    let layers = root.get("layers").list(1, MAX_SCENE_LAYERS, read_layer)?;
    let usual = Document::new(layers[0].clone());
    let document = Document {
        aspect: root.get("aspect").optional(Field::choice)?.unwrap_or(usual.aspect),
        backdrop: root.get("backdrop").optional(Field::choice)?.unwrap_or(usual.backdrop),
        fit: root.get("fit").optional(Field::choice)?.unwrap_or(usual.fit),
        seed: root.get("seed").optional(|it| it.number(f64::MIN, f64::MAX))?.unwrap_or(usual.seed),
        speed: root.get("speed").optional(|it| it.number(0.0, MAX_SPEED))?.unwrap_or(usual.speed),
        trigger: root.get("trigger").optional(Field::choice)?.unwrap_or(usual.trigger),
        behind: root.get("behind").optional(Field::boolean)?.unwrap_or(usual.behind),
        layers,
        ..usual
    };
    if format == 1 {
        root.forbid(["steps", "length", "loops", "sound", "to", "mask", "files"], "a later format than 1")?;
        let picture = root.get("picture").optional(read_old_picture)?;
        return Ok(format_1::migrate(document, picture.unwrap_or(OldPicture::Plain(Step::default().picture))));
    }
    root.forbid(["picture"], "a step")?;
    // Format 2 had one step, and none of the fields that time things. Format 3 had no boxes or clips.
    let mut document = Document {
        steps: root.get("steps").optional(|it| it.list(1, MAX_SCENE_STEPS, read_step))?.unwrap_or(document.steps),
        length: root.get("length").optional(|it| it.number(MIN_LENGTH_S, MAX_LENGTH_S))?,
        loops: root.get("loops").optional(Field::boolean)?.unwrap_or(document.loops),
        sound: root.get("sound").optional(|it| it.text(MAX_ID_LENGTH))?,
        to: root.get("to").optional(read_picture)?,
        mask: root.get("mask").optional(read_picture)?,
        files: root.get("files").optional(|it| it.list(0, MAX_SCENE_FILES, read_file))?.unwrap_or_default(),
        ..document
    };
    // The playground always writes a length, which is null if the user has chosen the effect's own.
    if !root.has("length") {
        let sound_s = document.sound.as_ref().and_then(|id| document.file(id)?.seconds);
        document.length = sound_s.map(|seconds| seconds.clamp(MIN_LENGTH_S, MAX_LENGTH_S));
    }
    Ok(document)
}

fn read_format(root: &Field) -> Result<u32> {
    let refuse = |message: String| Err(Error::new(ErrorCode::Scene, message));
    match root.get("motefx").number(f64::MIN, f64::MAX) {
        Ok(format) if format > FORMAT.into() => {
            refuse(format!("This scene is from a newer motefx (format {format}). Open it there."))
        }
        Ok(format) if format >= 1.0 && format.fract() == 0.0 => Ok(format as u32),
        _ => refuse(format!("This is not a motefx scene, which is an object that has \"motefx\": {FORMAT}.")),
    }
}

fn read_step(field: &Field) -> Result<Step> {
    field.expect_object(&["picture", "words", "hold", "isMuted"])?;
    field.forbid(["text", "size", "color"], "its words")?;
    field.forbid(["kind", "url", "art", "src"], "its picture, as in { \"kind\": \"url\", \"url\": \"a.jpg\" }")?;
    field.forbid(["interval", "duration"], "a tag, and a step's time is called hold")?;
    let usual = Step::default();
    Ok(Step {
        picture: field.get("picture").optional(read_picture)?.unwrap_or(usual.picture),
        words: field.get("words").optional(read_words)?.unwrap_or(usual.words),
        hold: field.get("hold").optional(|it| it.number(0.0, MAX_LENGTH_S))?.unwrap_or(usual.hold),
        is_muted: field.get("isMuted").optional(Field::boolean)?.unwrap_or(usual.is_muted),
    })
}

fn read_words(field: &Field) -> Result<Words> {
    field.expect_object(&["text", "size", "color", "isShown"])?;
    let usual = Words::default();
    Ok(Words {
        text: field.get("text").text(MAX_WORDS_LENGTH)?,
        size: field.get("size").optional(|it| it.number(MIN_WORD_SIZE, MAX_WORD_SIZE))?.unwrap_or(usual.size),
        color: field.get("color").optional(Field::color)?.unwrap_or(usual.color),
        is_shown: field.get("isShown").optional(Field::boolean)?.unwrap_or(usual.is_shown),
    })
}

fn read_old_picture(field: &Field) -> Result<OldPicture> {
    field.expect_object(&["kind"])?;
    match field.get("kind").name_among(&["sample", "url", "file", "text"])? {
        "text" => format_1::read_words(field).map(OldPicture::Words),
        "file" => read_file(field).map(OldPicture::File),
        _ => read_picture(field).map(OldPicture::Plain),
    }
}

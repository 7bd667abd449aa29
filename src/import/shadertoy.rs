//! Shadertoy: what it gives all code, and a whole work as it exports one, in JSON, with its Common tab and buffers.

use super::{
    draft::Draft,
    host::{Dialect, Part},
    json::{list, number},
    text::{malformed, with_lf_endings},
    tokens::{Token, defines, mentions, nesting, text_at, tokenize},
};
use crate::{
    error::{Result, within_limit},
    passes::{
        Filter, Format, Sampling,
        formula::Formula,
        plan::{Image, PlannedPass},
        shader_log::TAB_LINES,
    },
};
use serde_json::Value;

pub const CHANNELS: [&str; 4] = ["iChannel0", "iChannel1", "iChannel2", "iChannel3"];
pub const GLOBALS: [[&str; 3]; 9] = [
    ["vec3", "iResolution", "vec3(mfx_size.xy,1)"],
    ["float", "iTime", "mfx_time.x"],
    ["float", "iGlobalTime", "mfx_time.x"],
    ["float", "iTimeDelta", "1./60."],
    ["float", "iFrameRate", "60"],
    ["int", "iFrame", "mfx_time.z"],
    ["vec4", "iDate", "2000,0,1,mfx_time.w"],
    ["vec4", "iMouse", "mfx_mouse"],
    ["float", "iSampleRate", "44100"],
];

/// Buffers A to D, by the ids that the site's export gives them, and by those of its API.
const BUFFER_IDS: [(&str, u64); 4] = [("4dXGR8", 257), ("XsXGR8", 258), ("4sXGR8", 259), ("XdfGR8", 260)];

/// Shadertoy's textures of noise, which no photo could stand in for: how each file's name starts, its side, and our
/// own code for it. In the larger coloured one, green and alpha are red and blue moved by (37, 17), for 3D noise.
const NOISES: [(&str, u16, &str); 6] = [
    ("f735bee5b6", 256, "vec4(noise(p).xz,noise(p-ivec2(37,17)&255).xz).xzyw"),
    ("3083c722c0", 64, "noise(p)"),
    ("cb49c003b4", 1024, "noise(p)"),
    ("0c7bf5fe94", 256, "vec4(noise(p).x,0,0,1)"),
    ("0a40562379", 64, "vec4(noise(p).x,0,0,1)"),
    ("85a6d68622", 8, "vec4(noise(p).x,0,0,1)"),
];
const NOISE: &str = "vec4 noise(ivec2 p){uint h=uint(p.x+p.y*1024+1);\
    for(int i=0;i<3;i++)h=(h^h>>15)*0x2c1b3c6du;return vec4(uvec4(h^h>>16)>>uvec4(0,8,16,24)&255u)/255.;}";

pub struct Tab {
    name: String,
    code: String,
    role: Role,
    inputs: Vec<Value>,
}

/// In the order in which they run.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Common,
    Buffer(usize),
    Image,
}

/// `channel_size` is the value of `iChannelResolution[#]`.
pub fn dialect(channel_size: &'static str) -> Dialect {
    Dialect {
        globals: GLOBALS.map(|parts| parts.map(String::from).into()).to_vec(),
        arrays: vec![["vec3", "iChannelResolution", channel_size], ["float", "iChannelTime", "iTime"]],
        // The lighter path, which Shadertoy gives phones.
        functions: "\n#define HW_PERFORMANCE 0\n".into(),
    }
}

/// `mainImage` may be a function, a macro, or a macro that wraps the function.
pub fn entry(tokens: &[Token]) -> String {
    let unwrap = if defines(tokens, "void", "mainImage") { "\n#undef mainImage\n" } else { "" };
    format!("{unwrap}vec2 mfx_at=vec2(gl_FragCoord);mfx_color=vec4(0,0,0,1);mainImage(mfx_color,mfx_at);")
}

/// `None` for text that is not JSON.
pub fn tabs(text: &str) -> Result<Option<Vec<Tab>>> {
    let text = text.trim_start_matches('\u{feff}');
    if !text.trim_start().starts_with(['{', '[']) {
        return Ok(None);
    }
    let file: Value = serde_json::from_str(text)
        .or_else(|error| malformed(format!("Line {}: it starts as JSON, but is not valid: {error}.", error.line())))?;
    // The site exports a work, a list of them or all of a user's, and its API wraps one.
    let works = file.as_array().or(file["shaders"].as_array());
    if let Some(count) = works.map(Vec::len).filter(|&count| count > 1) {
        return malformed(format!("It holds {count} Shadertoy works. Export one by itself."));
    }
    let work = works.and_then(|works| works.first()).unwrap_or(&file);
    let passes = list(&work.get("Shader").unwrap_or(work)["renderpass"])?;
    let mut tabs: Vec<Tab> = Vec::new();
    for pass in passes {
        let (role, name) = match pass["type"].as_str().unwrap_or("image") {
            "common" => (Role::Common, "Common".into()),
            "image" => (Role::Image, "Image".into()),
            "buffer" => {
                let index = buffer_of(&pass["outputs"][0]).unwrap_or(0);
                (Role::Buffer(index), format!("Buffer {}", char::from(b'A' + index as u8)))
            }
            other => return unsupported("It has a tab for", other),
        };
        let code = with_lf_endings(pass["code"].as_str().unwrap_or(""));
        let inputs = list(&pass["inputs"])?.to_vec();
        tabs.push(Tab { name, code, role, inputs });
    }
    within_limit(tabs.len(), 6, "tabs")?;
    if !tabs.iter().any(|tab| tab.role == Role::Image) {
        return malformed("It is JSON, but not a Shadertoy work: it has no renderpass for the image.");
    }
    Ok(Some(tabs))
}

fn buffer_of(entry: &Value) -> Option<usize> {
    BUFFER_IDS.iter().position(|&(site, api)| entry["id"] == site || entry["id"] == api)
}

fn unsupported<T>(what: &str, kind: &str) -> Result<T> {
    let kind = match kind {
        "cubemap" => "a cube map",
        "volume" => "a volume",
        "sound" | "music" | "musicstream" | "mic" => "sound",
        other => other,
    };
    malformed(format!("{what} {kind}, which is not supported."))
}

pub fn read(tabs: &[Tab]) -> Result<(Draft, Dialect, Vec<Part<'_>>)> {
    let tokens_of = |index: usize| {
        let mut tokens = tokenize(&tabs[index].code);
        tokens.iter_mut().for_each(|token| token.line += (index + 1) * TAB_LINES);
        tokens
    };
    let find = |role| tabs.iter().position(|tab| tab.role == role);
    let common = find(Role::Common).map(tokens_of).unwrap_or_default();
    let mut work = Work::default();
    for role in [0, 1, 2, 3].map(Role::Buffer).into_iter().chain([Role::Image]) {
        if let Some(index) = find(role) {
            work.add_tab(&tabs[index], [common.clone(), tokens_of(index)].concat())?;
        }
    }
    let Work { mut draft, parts, pictures, .. } = work;
    draft.sampler_names = CHANNELS.map(String::from).into_iter().chain(["mfx_own".into()]).collect();
    draft.tabs = tabs.iter().map(|tab| tab.name.clone()).collect();
    draft.plan.has_program_per_pass = true;
    draft.plan.is_opaque = true;
    draft.needs_picture = !pictures.is_empty();
    let mut dialect = dialect("textureSize(mfx_image#,0),1");
    dialect.globals.push(("bool".into(), "mfx_kept".into(), "false".into()));
    Ok((draft, dialect, parts))
}

#[derive(Default)]
struct Work<'a> {
    draft: Draft,
    parts: Vec<Part<'a>>,
    /// What each of the plan's images stands for.
    keys: Vec<String>,
    /// The ids of its textures and videos, which become the source, `to` and `mask`.
    pictures: Vec<Value>,
}

impl<'a> Work<'a> {
    fn add_tab(&mut self, tab: &Tab, mut tokens: Vec<Token<'a>>) -> Result<()> {
        let mut reads = vec![(self.blank(), None); CHANNELS.len()];
        for input in &tab.inputs {
            let channel = number(&input["channel"]).unwrap_or(0.0) as usize;
            if CHANNELS.get(channel).is_some_and(|name| mentions(&tokens, name)) {
                reads[channel] = (self.image_for(tab, input)?, Some(sampling(input)));
            }
        }
        let mut entry = entry(&tokens);
        let mut target = None;
        if let Role::Buffer(index) = tab.role {
            if keep_discarded(&mut tokens) {
                reads.push((self.read_buffer(index), Some(Sampling { filter: Filter::Nearest, repeats: false })));
                entry += "if(mfx_kept)mfx_color=texelFetch(mfx_own,ivec2(gl_FragCoord),0);";
            }
            target = Some(self.buffer(index));
        }
        self.draft.plan.passes.push(PlannedPass { target, reads, ..PlannedPass::default() });
        self.parts.push(Part { tokens, entry });
        Ok(())
    }

    fn image_for(&mut self, tab: &Tab, input: &Value) -> Result<u8> {
        let text = |site: &str, api: &str| input[site].as_str().or(input[api].as_str()).unwrap_or("");
        let is_upright =
            number(&input["sampler"]["vflip"]).is_some_and(|flip| flip > 0.0) || input["sampler"]["vflip"].is_null();
        let noise = NOISES.iter().find(|noise| text("filepath", "src").contains(noise.0));
        Ok(match (text("type", "ctype"), noise) {
            ("buffer", _) => self.read_buffer(buffer_of(input).unwrap_or(0)),
            // No key is ever down.
            ("keyboard", _) => self.blank(),
            ("texture", Some(noise)) => self.noise(noise, is_upright),
            ("texture" | "video" | "webcam", _) => {
                if !self.pictures.contains(&input["id"]) {
                    self.pictures.push(input["id"].clone());
                }
                let slot = self.pictures.iter().position(|id| *id == input["id"]).unwrap_or(0).min(2) as u8;
                let image = if is_upright { Image::Picture(slot) } else { Image::Flipped(slot) };
                self.image(format!("picture {slot} {is_upright}"), image)
            }
            (other, _) => return unsupported(&format!("{} reads", tab.name), other),
        })
    }

    fn image(&mut self, key: String, image: Image) -> u8 {
        let index = self.keys.iter().position(|known| *known == key).unwrap_or(self.keys.len());
        if index == self.keys.len() {
            self.keys.push(key);
            self.draft.plan.images.push(image);
        }
        index as u8
    }

    fn blank(&mut self) -> u8 {
        self.image("blank".into(), Image::Buffer { is_persistent: false, format: Format::Color })
    }

    fn buffer(&mut self, index: usize) -> u8 {
        self.image(format!("buffer {index}"), Image::Buffer { is_persistent: false, format: Format::Float })
    }

    fn is_drawn(&self, image: u8) -> bool {
        self.draft.plan.passes.iter().any(|pass| pass.target == Some(image))
    }

    /// Only a buffer that is read before it is drawn has a past, so the others cost a seek nothing.
    fn read_buffer(&mut self, index: usize) -> u8 {
        let image = self.buffer(index);
        if !self.is_drawn(image) {
            self.draft.plan.images[usize::from(image)] = Image::Buffer { is_persistent: true, format: Format::Float };
        }
        image
    }

    fn noise(&mut self, &(file, side, color): &(&str, u16, &str), is_upright: bool) -> u8 {
        let image =
            self.image(format!("{file} {is_upright}"), Image::Buffer { is_persistent: false, format: Format::Color });
        if !self.is_drawn(image) {
            let [width, height] = [side; 2].map(|side| Some(Formula::Number(side.into())));
            let reads = vec![(self.blank(), None)];
            self.draft.plan.passes.push(PlannedPass {
                target: Some(image),
                width,
                height,
                reads,
                ..PlannedPass::default()
            });
            let row = if is_upright { "iResolution.y-gl_FragCoord.y" } else { "gl_FragCoord.y" };
            let entry = format!("ivec2 p=ivec2(gl_FragCoord.x,{row});mfx_color={color};");
            self.parts.push(Part { tokens: tokenize(NOISE), entry });
        }
        image
    }
}

fn sampling(input: &Value) -> Sampling {
    let sampler = &input["sampler"];
    let is_texture = input["type"] == "texture" || input["ctype"] == "texture";
    let filter = match sampler["filter"].as_str() {
        Some("nearest") => Filter::Nearest,
        Some("mipmap") => Filter::Mipmap,
        None if is_texture => Filter::Mipmap,
        _ => Filter::Linear,
    };
    Sampling { filter, repeats: sampler["wrap"].as_str().map_or(is_texture, |wrap| wrap == "repeat") }
}

/// A buffer keeps its old value where it is discarded, but here it is drawn afresh, so a `discard` sets `mfx_kept`.
/// Returns whether there was one.
fn keep_discarded(tokens: &mut [Token]) -> bool {
    let mut depth = 0;
    let mut is_void = false;
    let mut has_any = false;
    for index in 0..tokens.len() {
        if depth == 0 && text_at(tokens, index + 2) == "(" && !tokens[index].in_directive {
            is_void = tokens[index].text == "void";
        }
        depth += nesting(&tokens[index].text);
        if tokens[index].text == "discard" {
            // One statement, so that an `else` may follow.
            let can_leave = is_void && !tokens[index].in_directive;
            tokens[index].text =
                if can_leave { "do{mfx_kept=true;return;}while(false)" } else { "mfx_kept=true" }.into();
            has_any = true;
        }
    }
    has_any
}

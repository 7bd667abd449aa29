//! The GLSL around the user's. Nearly all of it comes first, where none of the user's macros can reach it.

use super::{
    draft::{Draft, Input},
    modernise::{has_initialisers, modernise, safe_name},
    tokens::{Token, past_the_end},
};
use crate::{
    animation::clock::MAX_CLOCKS,
    passes::{
        Filter, Format,
        plan::{Image, Plan},
    },
};

/// The entry of a shader that writes `gl_FragColor` itself.
pub const CALL_MAIN: &str = "mfx_main();";

/// What a format adds to the user's code.
#[derive(Default)]
pub struct Dialect {
    /// Globals as (type, name, value), set before any of the user's code runs.
    pub globals: Vec<(String, String, String)>,
    /// Arrays of four as (type, name, the value for each `#` from 0 to 3). Mali drivers refuse array constructors.
    pub arrays: Vec<[&'static str; 3]>,
    pub functions: String,
}

/// The user's code for one pass, or for all of them.
pub struct Part<'a> {
    pub tokens: Vec<Token<'a>>,
    /// The statements that set `mfx_color`.
    pub entry: String,
}

impl<'a> Part<'a> {
    pub fn calling_main(tokens: Vec<Token<'a>>) -> Self {
        Self { tokens, entry: CALL_MAIN.into() }
    }
}

const FRAGMENT: &str = "in vec2 isf_FragNormCoord;out vec4 mfx_color;";
/// A pass that is shown or blended gives a premultiplied colour. One that only fills a buffer gives what it wrote.
const RUN_FRAGMENT: &str = "mfx_color=vec4(0);mfx_entry();\
    if(mfx_pass.z>0.){mfx_color=clamp(mfx_color,0.,1.);mfx_color=vec4(mfx_color.rgb,1)*max(mfx_color.a,mfx_pass.w);}";
const VERTEX: &str = "out vec2 isf_FragNormCoord;void isf_vertShaderInit(){\
    isf_FragNormCoord=vec2(ivec2(50,44)>>gl_VertexID%6&1);gl_Position=vec4(isf_FragNormCoord*2.-1.,0,1);}";
const RUN_VERTEX: &str = "isf_vertShaderInit();mfx_entry();";

/// A sampler does not say whether it filters, but one that does not gives its nearest texel. Weights have eight bits,
/// as a GPU's do, so that a read at a texel's centre stays exact.
const FILTER: &str = "vec4 mfx_filter(sampler2D s,vec2 at,vec4 read){vec2 size=vec2(textureSize(s,0));\
    if(read!=textureLod(s,(floor(at*size)+.5)/size,0.))return read;\
    vec2 p=round((at*size-.5)*256.)/256.,f=fract(p);vec4 c=(floor(p).xyxy+vec4(.5,.5,1.5,1.5))/size.xyxy;\
    return mix(mix(textureLod(s,c.xy,0.),textureLod(s,c.zy,0.),f.x),mix(textureLod(s,c.xw,0.),textureLod(s,c.zw,0.),f.x),f.y);}\
    vec4 mfx_textureLod(sampler2D s,vec2 at,float level){return mfx_filter(s,at,textureLod(s,at,level));}\
    vec4 mfx_texture(sampler2D s,vec2 at){return mfx_filter(s,at,texture(s,at));}";
const BIASED_FILTER: &str =
    "vec4 mfx_texture(sampler2D s,vec2 at,float bias){return mfx_filter(s,at,texture(s,at,bias));}";

pub struct Host {
    pub declarations: String,
    /// The statements that fill those in.
    setup: String,
    /// The format's functions, and the samplers' names.
    library: String,
    /// The condition under which a pass must filter floats itself.
    filters_when: Option<String>,
}

impl Host {
    /// Inputs are globals, so a local may have an input's name.
    pub fn new(draft: &Draft, dialect: &Dialect) -> Self {
        let mut declarations = format!(
            "uniform vec4 mfx_values[{}],mfx_clocks[{MAX_CLOCKS}],mfx_size,mfx_time,mfx_pass,mfx_touch,mfx_mouse;",
            draft.inputs.len().max(1)
        );
        let inputs = draft.inputs.iter().enumerate().map(|(at, Input { name, glsl_type, info })| {
            let value = if info.driven { "mfx_pass.y".into() } else { format!("mfx_values[{at}]") };
            (glsl_type.clone(), name.clone(), value)
        });
        let mut setup = String::new();
        let mut library = dialect.functions.clone();
        for (glsl_type, name, value) in inputs.chain(dialect.globals.iter().cloned()) {
            let name = safe_name(&name);
            declarations += &format!("{glsl_type} {name};");
            setup += &format!("{name}={glsl_type}({value});");
        }
        for [glsl_type, name, value] in &dialect.arrays {
            declarations += &format!("{glsl_type} {name}[4];");
            for at in ["0", "1", "2", "3"] {
                setup += &format!("{name}[{at}]={glsl_type}({});", value.replace('#', at));
            }
        }
        for (at, name) in draft.sampler_names.iter().enumerate() {
            declarations += &format!("uniform sampler2D mfx_image{at};");
            library += &format!("\n#define {} mfx_image{at}\n", safe_name(name));
        }
        Self { declarations, setup, library, filters_when: filters_when(&draft.plan) }
    }

    /// One part serves every pass, and several serve one each.
    pub fn wrap(&self, parts: &[Part], is_vertex: bool, repairs: bool) -> String {
        let Self { declarations, setup, library, .. } = self;
        let (own, run) = if is_vertex { (VERTEX, RUN_VERTEX) } else { (FRAGMENT, RUN_FRAGMENT) };
        let known = format!("{declarations}{own}{library}");
        let start = format!("void mfx_start();void mfx_entry();void mfx_run(){{{setup}mfx_start();{run}}}");
        let mut code = format!("{declarations}{own}{start}{}{library}\n", self.filtering(parts, is_vertex));
        if !repairs && parts.iter().any(|part| has_initialisers(&part.tokens)) {
            // Desktop drivers accept `float a = TIME;` as it is, and run it before `main` has set `TIME`.
            code +=
                &format!("#ifndef GL_ES\nbool mfx_setup(){{{setup}return true;}}bool mfx_ready=mfx_setup();\n#endif\n");
        }
        for (index, Part { tokens, entry }) in parts.iter().enumerate() {
            let entry = format!("{}void mfx_entry(){{{entry}}}\n", past_the_end(tokens));
            let part = modernise(tokens.clone(), &known, is_vertex, repairs) + &entry;
            code += &if parts.len() > 1 { format!("#if MFX_PASS=={index}\n{part}#endif\n") } else { part };
        }
        // Firefox sets every global to zero at the top of `main`, so that must come after them all.
        code + "void main(){mfx_run();}"
    }

    fn filtering(&self, parts: &[Part], is_vertex: bool) -> String {
        let Some(condition) = &self.filters_when else { return String::new() };
        let mut code = format!("\n#if {condition}\n{FILTER}{}\n", if is_vertex { "" } else { BIASED_FILTER });
        for name in ["texture", "textureLod"] {
            // A second definition would be an error.
            let is_taken = |pair: &[Token]| pair[0].text == "define" && pair[1].text == name;
            if !parts.iter().any(|part| part.tokens.windows(2).any(is_taken)) {
                code += &format!("#define {name} mfx_{name}\n");
            }
        }
        code + "#endif\n"
    }
}

fn filters_when(plan: &Plan) -> Option<String> {
    let mut passes = String::new();
    for (index, pass) in plan.passes.iter().enumerate() {
        let filters_floats = pass.reads.iter().any(|&(image, sampling)| {
            matches!(plan.images[usize::from(image)], Image::Buffer { format: Format::Float, .. })
                && sampling.is_none_or(|sampling| sampling.filter == Filter::Linear)
        });
        if filters_floats {
            passes += &if plan.has_program_per_pass { format!("||MFX_PASS=={index}") } else { "||1".into() };
        }
    }
    (!passes.is_empty()).then(|| format!("defined(MFX_UNFILTERED_FLOATS)&&(0{passes})"))
}

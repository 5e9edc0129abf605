//! The shaders.

use std::rc::Rc;

use eframe::glow::{self, Context, HasContext};

const COMMON: &str = include_str!("../common.glsl");
const SCENE: [&str; 2] = [include_str!("../scene.vert"), include_str!("../scene.frag")];
/// One triangle that covers the viewport with a picture.
const COPY: [&str; 2] = [
    "out vec2 uv;
    void main() {
        uv = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0;
        gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
    }",
    "uniform sampler2D picture;
    in vec2 uv;
    out vec4 result;
    void main() { result = vec4(texture(picture, uv).rgb, 1.0); }",
];
const UNIFORMS: [&str; 12] = [
    "pass",
    "corners",
    "camera",
    "camera_up",
    "eye",
    "light",
    "light_color",
    "dark",
    "ambient",
    "picture",
    "frames",
    "shadows",
];

pub struct Program {
    pub id: glow::Program,
    /// Those of [`UNIFORMS`], where the program uses them.
    uniforms: [Option<glow::UniformLocation>; UNIFORMS.len()],
}

pub struct Programs {
    pub scene: Rc<Program>,
    pub shadows: Rc<Program>,
    pub copy: Program,
}

impl Program {
    fn new(gl: &Context, header: &str, sources: [&str; 2]) -> Result<Self, String> {
        unsafe {
            let id = gl.create_program()?;
            for (kind, source) in [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER].into_iter().zip(sources) {
                let shader = gl.create_shader(kind)?;
                gl.shader_source(shader, &[header, COMMON, source].join("\n"));
                gl.compile_shader(shader);
                if !gl.get_shader_compile_status(shader) {
                    return Err(gl.get_shader_info_log(shader));
                }
                gl.attach_shader(id, shader);
                gl.delete_shader(shader);
            }
            gl.link_program(id);
            if !gl.get_program_link_status(id) {
                return Err(gl.get_program_info_log(id));
            }
            Ok(Self { id, uniforms: UNIFORMS.map(|name| gl.get_uniform_location(id, name)) })
        }
    }

    pub fn uniform(&self, name: &str) -> Option<&glow::UniformLocation> {
        self.uniforms[UNIFORMS.iter().position(|known| *known == name)?].as_ref()
    }
}

impl Programs {
    /// A context that is too old refuses the version in the header, before anything is called that it lacks.
    pub fn new(gl: &Context) -> Result<Self, String> {
        let header = if gl.version().is_embedded { "#version 300 es" } else { "#version 330 core" };
        Ok(Self {
            scene: Rc::new(Program::new(gl, header, SCENE)?),
            shadows: Rc::new(Program::new(gl, &format!("{header}\n#define SHADOWS"), SCENE)?),
            copy: Program::new(gl, header, COPY)?,
        })
    }
}

//! What is drawn into, other than the screen.

use eframe::glow::{self, Context, HasContext, PixelUnpackData};

/// A texture's format on the card, and the format and the type of its data.
pub const COLOR: [u32; 3] = [glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE];
const DEPTH: [u32; 3] = [glow::DEPTH_COMPONENT24, glow::DEPTH_COMPONENT, glow::UNSIGNED_INT];
const SHADOW_SIDE: i32 = 1024;
const MOST_SAMPLES: i32 = 4;

/// A new texture, which is left bound to the first unit.
pub fn texture(
    gl: &Context,
    [width, height]: [i32; 2],
    [inner, format, kind]: [u32; 3],
    filter: u32,
    data: Option<&[u8]>,
) -> Result<glow::Texture, String> {
    unsafe {
        let texture = gl.create_texture()?;
        gl.active_texture(glow::TEXTURE0);
        gl.bind_texture(glow::TEXTURE_2D, Some(texture));
        gl.tex_image_2d(
            glow::TEXTURE_2D,
            0,
            inner as i32,
            width,
            height,
            0,
            format,
            kind,
            PixelUnpackData::Slice(data),
        );
        for (name, value) in [
            (glow::TEXTURE_MIN_FILTER, filter),
            (glow::TEXTURE_MAG_FILTER, filter),
            (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
            (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
        ] {
            gl.tex_parameter_i32(glow::TEXTURE_2D, name, value as i32);
        }
        Ok(texture)
    }
}

/// A framebuffer with whatever `attach` puts into it.
fn framebuffer(gl: &Context, attach: impl FnOnce()) -> Result<glow::Framebuffer, String> {
    unsafe {
        let framebuffer = gl.create_framebuffer()?;
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
        attach();
        let is_whole = gl.check_framebuffer_status(glow::FRAMEBUFFER) == glow::FRAMEBUFFER_COMPLETE;
        gl.bind_framebuffer(glow::FRAMEBUFFER, None);
        // A browser that has lost its context says the same, and the flat view is then all that is left.
        if is_whole { Ok(framebuffer) } else { Err("the device cannot draw into a picture of this kind".into()) }
    }
}

/// How far the light gets, in each direction.
pub struct ShadowMap {
    depths: glow::Texture,
    framebuffer: glow::Framebuffer,
}

impl ShadowMap {
    pub fn new(gl: &Context) -> Result<Self, String> {
        let depths = texture(gl, [SHADOW_SIDE; 2], DEPTH, glow::LINEAR, None)?;
        let framebuffer = framebuffer(gl, || unsafe {
            gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE as i32);
            gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::DEPTH_ATTACHMENT, glow::TEXTURE_2D, Some(depths), 0);
            gl.draw_buffers(&[glow::NONE]);
            gl.read_buffer(glow::NONE);
        })?;
        Ok(Self { depths, framebuffer })
    }

    pub fn begin(&self, gl: &Context) {
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
            gl.viewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
            gl.clear(glow::DEPTH_BUFFER_BIT);
        }
    }

    /// Binds it to the unit at which the shaders read it.
    pub fn lend(&self, gl: &Context) {
        unsafe {
            gl.active_texture(glow::TEXTURE2);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.depths));
        }
    }
}

/// A picture with smoothed edges and a depth buffer.
#[derive(Clone, Copy)]
pub struct Canvas {
    pub size: [i32; 2],
    /// Its colours and its depths, with several samples for each pixel.
    samples: [glow::Renderbuffer; 2],
    picture: glow::Texture,
    /// That of the samples, and that of the picture.
    framebuffers: [glow::Framebuffer; 2],
}

impl Canvas {
    pub fn new(gl: &Context, size: [i32; 2]) -> Result<Self, String> {
        unsafe {
            let count = gl.get_parameter_i32(glow::MAX_SAMPLES).min(MOST_SAMPLES);
            let samples = [gl.create_renderbuffer()?, gl.create_renderbuffer()?];
            let kinds = [(COLOR[0], glow::COLOR_ATTACHMENT0), (DEPTH[0], glow::DEPTH_ATTACHMENT)];
            let sampled = framebuffer(gl, || {
                for (buffer, (format, attachment)) in samples.into_iter().zip(kinds) {
                    gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
                    gl.renderbuffer_storage_multisample(glow::RENDERBUFFER, count, format, size[0], size[1]);
                    gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, Some(buffer));
                }
            })?;
            let picture = texture(gl, size, COLOR, glow::LINEAR, None)?;
            let resolved = framebuffer(gl, || {
                gl.framebuffer_texture_2d(
                    glow::FRAMEBUFFER,
                    glow::COLOR_ATTACHMENT0,
                    glow::TEXTURE_2D,
                    Some(picture),
                    0,
                );
            })?;
            Ok(Self { size, samples, picture, framebuffers: [sampled, resolved] })
        }
    }

    pub fn begin(&self, gl: &Context, [red, green, blue]: [f32; 3]) {
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffers[0]));
            gl.viewport(0, 0, self.size[0], self.size[1]);
            gl.clear_color(red, green, blue, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
    }

    /// Blends the samples into the picture.
    pub fn finish(&self, gl: &Context) -> glow::Texture {
        let [width, height] = self.size;
        unsafe {
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(self.framebuffers[1]));
            gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, glow::COLOR_BUFFER_BIT, glow::NEAREST);
        }
        self.picture
    }

    pub fn delete(self, gl: &Context) {
        unsafe {
            self.framebuffers.into_iter().for_each(|framebuffer| gl.delete_framebuffer(framebuffer));
            self.samples.into_iter().for_each(|samples| gl.delete_renderbuffer(samples));
            gl.delete_texture(self.picture);
        }
    }
}

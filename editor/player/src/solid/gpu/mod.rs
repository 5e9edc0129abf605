//! Drawing a scene with OpenGL 3.3 or WebGL 2.
//!
//! The shadows are drawn into a map, the scene into a smoothed picture of its own, and that onto the screen. So the
//! window needs no depth buffer.

#![expect(unsafe_code, reason = "every call of OpenGL is unsafe")]

// SAFETY, for all of this module: egui calls it while its context is current. Each object is used only with the context
// that made it, and before it is deleted. Each index is below the count of its mesh's vertices, which `model::read`
// checks for models, and each attribute lies within the `repr(C)` struct that its buffer holds.

mod programs;
mod targets;

use std::collections::HashMap;
use std::mem::offset_of;
use std::sync::{Arc, Weak};

use eframe::egui_glow::Painter;
use eframe::glow::{self, Context, HasContext};
use egui::{Color32, PaintCallbackInfo};

use super::meshes::{Mesh, Solid, Vertex};
use super::scene::{Batch, Geometry, Instance, Pass, Scene};
use crate::art::LoadedModel;
use programs::{Program, Programs};
use targets::{Canvas, ShadowMap, texture};

/// No scene is drawn with more pixels than this. A larger one is enlarged.
const MOST_PIXELS: f32 = 2560.0 * 1440.0;
/// How many corners stand in a row of the texture that holds a model's frames.
const FRAME_ROW: usize = 2048;

/// A mesh on the graphics card.
struct Buffers {
    vertices: glow::Buffer,
    indices: glow::Buffer,
    count: i32,
    /// For a model, the places of its corners in every frame, and how many corners it has.
    frames: Option<(glow::Texture, i32)>,
}

pub struct Renderer {
    programs: Programs,
    layout: glow::VertexArray,
    instances: glow::Buffer,
    white: glow::Texture,
    shadows: ShadowMap,
    canvas: Option<Canvas>,
    solids: Vec<(Solid, Buffers)>,
    /// By the model's address. The weak pointer keeps that from being used again, and says when the model has gone.
    models: HashMap<usize, (Weak<LoadedModel>, Vec<Buffers>)>,
    loose: Buffers,
}

impl Buffers {
    fn new(gl: &Context, mesh: &Mesh) -> Result<Self, String> {
        let (vertices, indices) = unsafe { (gl.create_buffer()?, gl.create_buffer()?) };
        let mut buffers = Self { vertices, indices, count: 0, frames: None };
        buffers.fill(gl, mesh, glow::STATIC_DRAW);
        Ok(buffers)
    }

    fn fill(&mut self, gl: &Context, mesh: &Mesh, usage: u32) {
        self.count = mesh.indices.len() as i32;
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.vertices));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(&mesh.vertices), usage);
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(self.indices));
            gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&mesh.indices), usage);
        }
    }

    fn of_part(gl: &Context, part: &roguewright_files::model::Part) -> Result<Self, String> {
        let vertex =
            |(color, uv): (&[u8; 4], &[f32; 2])| Vertex { place: [0.0; 3], uv: *uv, shines: 0.0, color: *color };
        let mesh =
            Mesh { vertices: part.colors.iter().zip(&part.uvs).map(vertex).collect(), indices: part.indices.clone() };
        let mut places: Vec<[f32; 4]> = part.places.iter().map(|place| place.extend(1.0).into()).collect();
        places.resize(places.len().next_multiple_of(FRAME_ROW), [0.0; 4]);
        let size = [FRAME_ROW, places.len() / FRAME_ROW].map(|side| side as i32);
        let format = [glow::RGBA32F, glow::RGBA, glow::FLOAT];
        let frames = texture(gl, size, format, glow::NEAREST, Some(bytemuck::cast_slice(&places)))?;
        Ok(Self { frames: Some((frames, mesh.vertices.len() as i32)), ..Self::new(gl, &mesh)? })
    }

    fn delete(&self, gl: &Context) {
        unsafe {
            gl.delete_buffer(self.vertices);
            gl.delete_buffer(self.indices);
            self.frames.into_iter().for_each(|(frames, _)| gl.delete_texture(frames));
        }
    }
}

/// Points attributes into the buffer that is bound, whose items are of the type `T`. Each is a location, a count and an
/// offset. One with a count of 0 is a colour of four bytes.
fn point<T>(gl: &Context, first_item: usize, attributes: &[(u32, i32, usize)]) {
    for &(location, count, offset) in attributes {
        let (kind, is_color) = if count == 0 { (glow::UNSIGNED_BYTE, true) } else { (glow::FLOAT, false) };
        let (stride, offset) = (size_of::<T>() as i32, (first_item * size_of::<T>() + offset) as i32);
        unsafe {
            gl.vertex_attrib_pointer_f32(location, if is_color { 4 } else { count }, kind, is_color, stride, offset)
        };
    }
}

fn parts_of(color: Color32) -> [f32; 3] {
    [color.r(), color.g(), color.b()].map(|part| f32::from(part) / 255.0)
}

impl Renderer {
    /// Fails on a device that has too old an OpenGL, or whose driver refuses the shaders.
    pub fn new(gl: &Context) -> Result<Self, String> {
        let programs = Programs::new(gl)?;
        unsafe {
            let layout = gl.create_vertex_array()?;
            gl.bind_vertex_array(Some(layout));
            for location in 0..9 {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_divisor(location, u32::from(location >= 3));
            }
            Ok(Self {
                programs,
                layout,
                instances: gl.create_buffer()?,
                white: texture(gl, [1; 2], targets::COLOR, glow::NEAREST, Some(&[u8::MAX; 4]))?,
                shadows: ShadowMap::new(gl)?,
                canvas: None,
                solids: Vec::new(),
                models: HashMap::new(),
                loose: Buffers::new(gl, &Mesh::default())?,
            })
        }
    }

    pub fn draw(&mut self, info: &PaintCallbackInfo, painter: &Painter, scene: &Scene) -> Result<(), String> {
        let (gl, screen) = (&**painter.gl(), info.viewport_in_pixels());
        let shrink = (MOST_PIXELS / (screen.width_px as f32 * screen.height_px as f32).max(1.0)).sqrt().min(1.0);
        let size = [screen.width_px, screen.height_px].map(|side| ((side as f32 * shrink) as i32).max(1));
        let drawn = self.draw_off_screen(painter, scene, size);
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, painter.intermediate_fbo());
            gl.viewport(screen.left_px, screen.from_bottom_px, screen.width_px, screen.height_px);
            gl.enable(glow::SCISSOR_TEST);
            gl.disable(glow::DEPTH_TEST);
            gl.disable(glow::BLEND);
            gl.use_program(Some(self.programs.copy.id));
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(glow::TEXTURE_2D, Some(drawn?));
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
        Ok(())
    }

    fn draw_off_screen(&mut self, painter: &Painter, scene: &Scene, size: [i32; 2]) -> Result<glow::Texture, String> {
        let gl = &**painter.gl();
        self.models
            .extract_if(|_, (model, _)| model.strong_count() == 0)
            .flat_map(|(_, it)| it.1)
            .for_each(|it| it.delete(gl));
        self.canvas.take_if(|canvas| canvas.size != size).into_iter().for_each(|canvas| canvas.delete(gl));
        let canvas = self.canvas.map_or_else(|| Canvas::new(gl, size), Ok)?;
        self.canvas = Some(canvas);
        let instances: Vec<_> = scene.batches.iter().flat_map(|batch| &batch.instances).copied().collect();
        let firsts = scene.batches.iter().scan(0, |next, it| Some(std::mem::replace(next, *next + it.instances.len())));
        let batches = || scene.batches.iter().zip(firsts.clone());
        unsafe {
            gl.bind_vertex_array(Some(self.layout));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.instances));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(&instances), glow::STREAM_DRAW);
            gl.disable(glow::SCISSOR_TEST);
            gl.enable(glow::DEPTH_TEST);
            gl.depth_func(glow::LEQUAL);
            gl.depth_mask(true);

            self.shadows.begin(gl);
            let program = self.programs.shadows.clone();
            start(gl, &program, scene);
            for (batch, first) in batches().filter(|(batch, _)| batch.pass.casts_shadows()) {
                self.draw_batch(painter, &program, batch, first)?;
            }

            canvas.begin(gl, parts_of(scene.lighting.dark));
            self.shadows.lend(gl);
            let (program, mut is_hero_clear) = (self.programs.scene.clone(), false);
            start(gl, &program, scene);
            for (batch, first) in batches() {
                gl.depth_mask(true);
                if batch.pass >= Pass::Hero && !std::mem::replace(&mut is_hero_clear, true) {
                    gl.clear(glow::DEPTH_BUFFER_BIT);
                }
                gl.depth_mask(!matches!(batch.pass, Pass::Pool | Pass::Decal | Pass::Canopy | Pass::Halo));
                self.draw_batch(painter, &program, batch, first)?;
            }
            gl.depth_mask(true);
        }
        Ok(canvas.finish(gl))
    }

    fn buffers(&mut self, gl: &Context, geometry: &Geometry) -> Result<&Buffers, String> {
        Ok(match geometry {
            Geometry::Solid(solid) => {
                let place = self.solids.iter().position(|(known, _)| known == solid).unwrap_or(self.solids.len());
                if place == self.solids.len() {
                    self.solids.push((*solid, Buffers::new(gl, &Mesh::of(*solid))?));
                }
                &self.solids[place].1
            }
            Geometry::Part(loaded, part) => {
                let key = Arc::as_ptr(loaded).addr();
                let (_, parts) = self.models.entry(key).or_insert_with(|| (Arc::downgrade(loaded), Vec::new()));
                for missing in loaded.model.parts.iter().skip(parts.len()) {
                    parts.push(Buffers::of_part(gl, missing)?);
                }
                &parts[*part]
            }
            Geometry::Loose(mesh) => {
                self.loose.fill(gl, mesh, glow::STREAM_DRAW);
                &self.loose
            }
        })
    }

    /// `first` is the place of its first instance among all of the scene's.
    fn draw_batch(&mut self, painter: &Painter, program: &Program, batch: &Batch, first: usize) -> Result<(), String> {
        let (gl, instances, white) = (&**painter.gl(), self.instances, self.white);
        let buffers = self.buffers(gl, &batch.geometry)?;
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffers.vertices));
            let corner =
                [(0, 3, offset_of!(Vertex, place)), (1, 3, offset_of!(Vertex, uv)), (2, 0, offset_of!(Vertex, color))];
            point::<Vertex>(gl, 0, &corner);
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(instances));
            let own = [
                (3, 4, offset_of!(Instance, place)),
                (4, 4, offset_of!(Instance, size)),
                (5, 4, offset_of!(Instance, uv)),
                (6, 2, offset_of!(Instance, glow)),
                (7, 0, offset_of!(Instance, color)),
                (8, 0, offset_of!(Instance, flash)),
            ];
            point::<Instance>(gl, first, &own);
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(buffers.indices));
            gl.active_texture(glow::TEXTURE1);
            gl.bind_texture(glow::TEXTURE_2D, Some(buffers.frames.map_or(white, |(frames, _)| frames)));
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(glow::TEXTURE_2D, Some(batch.texture.and_then(|id| painter.texture(id)).unwrap_or(white)));
            gl.uniform_1_i32(program.uniform("pass"), batch.pass as i32);
            gl.uniform_1_i32(program.uniform("corners"), buffers.frames.map_or(0, |(_, corners)| corners));
            gl.draw_elements_instanced(
                glow::TRIANGLES,
                buffers.count,
                glow::UNSIGNED_INT,
                0,
                batch.instances.len() as i32,
            );
        }
        Ok(())
    }
}

/// Starts to draw a scene with a program.
fn start(gl: &Context, program: &Program, Scene { camera, lighting, .. }: &Scene) {
    let [red, green, blue] = parts_of(lighting.dark);
    unsafe {
        gl.use_program(Some(program.id));
        gl.uniform_matrix_4_f32_slice(program.uniform("camera"), false, &camera.matrix.to_cols_array());
        gl.uniform_3_f32_slice(program.uniform("camera_up"), &camera.up.to_array());
        gl.uniform_3_f32_slice(program.uniform("eye"), &camera.eye.to_array());
        gl.uniform_4_f32_slice(program.uniform("light"), &lighting.from.extend(lighting.reach).to_array());
        gl.uniform_3_f32_slice(program.uniform("light_color"), &parts_of(lighting.color));
        gl.uniform_4_f32(program.uniform("dark"), red, green, blue, lighting.fog);
        gl.uniform_1_f32(program.uniform("ambient"), lighting.ambient);
        for (unit, name) in (0..).zip(["picture", "frames", "shadows"]) {
            gl.uniform_1_i32(program.uniform(name), unit);
        }
    }
}

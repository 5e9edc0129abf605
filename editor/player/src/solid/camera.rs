//! The tilted camera, and the way between the screen and the ground.

use egui::{Pos2, Rect, Vec2, vec2};
use glam::camera::rh::{proj::opengl, view};
use glam::{Mat4, Vec3};

/// The tangent of half the angle that the camera sees along the shorter side of the screen.
const OPENING: f32 = 0.34;
/// Ground that is further than so many times the camera's distance counts as that far.
const FURTHEST: f32 = 2.6;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    area: Rect,
    pub eye: Vec3,
    distance: f32,
    /// Along the screen's own up.
    pub up: Vec3,
    /// From the room to OpenGL's clip space.
    pub matrix: Mat4,
}

impl Camera {
    /// A camera that looks north and down at a point of the ground. `tilt` is in degrees from straight down.
    pub fn new(area: Rect, focus: Vec2, tilt: f32, distance: f32) -> Self {
        let (sin, cos) = tilt.to_radians().sin_cos();
        let (focus, up) = (Vec3::new(focus.x, 0.0, focus.y), Vec3::new(0.0, sin, -cos));
        let (eye, aspect) =
            (focus + Vec3::new(0.0, cos, sin) * distance, area.width().max(1.0) / area.height().max(1.0));
        let lens = opengl::perspective(2.0 * (OPENING / aspect.min(1.0)).atan(), aspect, 1.0, distance * 5.0);
        Self { area, eye, distance, up, matrix: lens * view::look_at_mat4(eye, focus, up) }
    }

    /// From how far a room of this size just fills `area`.
    pub fn distance_to_fit(area: Rect, room: Vec2) -> f32 {
        (room / area.size()).max_elem() * area.size().min_elem() / (2.0 * OPENING) * 1.14
    }

    /// Where a point is on the screen, and how many points a cell is wide there.
    pub fn project(&self, at: Vec3) -> (Pos2, f32) {
        let clip = self.matrix * at.extend(1.0);
        let depth = clip.w.max(0.1);
        let place = self.area.center() + vec2(clip.x, -clip.y) / depth * self.area.size() / 2.0;
        (place, self.area.size().min_elem() / (2.0 * OPENING * depth))
    }

    /// The point of the ground that shows at a place of the screen.
    pub fn ground(&self, place: Pos2) -> Vec2 {
        let aside = (place - self.area.center()) * 2.0 * OPENING / self.area.size().min_elem().max(1.0);
        let ray = self.up.cross(Vec3::X) + Vec3::X * aside.x - self.up * aside.y;
        let at = self.eye + ray * (self.eye.y / (-ray.y).max(0.001)).min(self.distance * FURTHEST);
        vec2(at.x, at.z)
    }

    /// A rectangle of the ground that holds all of it that shows.
    pub fn footprint(&self) -> Rect {
        let Self { area, .. } = self;
        let corners = [area.left_top(), area.right_top(), area.left_bottom(), area.right_bottom()];
        Rect::from_points(&corners.map(|corner| self.ground(corner).to_pos2()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ground_under_a_point_s_picture_is_that_point() {
        for (size, tilt) in [(vec2(1280.0, 720.0), 0.0), (vec2(1280.0, 720.0), 60.0), (vec2(360.0, 640.0), 32.0)] {
            let area = Rect::from_min_size(Pos2::new(40.0, 70.0), size);
            let camera = Camera::new(area, vec2(30.0, 20.0), tilt, 22.0);
            assert!(camera.project(Vec3::new(30.0, 0.0, 20.0)).0.distance(area.center()) < 0.01);
            let (place, _) = camera.project(Vec3::new(33.0, 0.0, 16.0));
            assert!(place.x > area.center().x && place.y < area.center().y);
            assert!((camera.ground(place) - vec2(33.0, 16.0)).length() < 0.001, "{tilt}");
        }
    }
}

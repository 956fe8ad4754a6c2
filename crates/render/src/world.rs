//! Pointing at a panel that stands in a scene.

use glam::{Mat3, Mat4, UVec2, Vec2, Vec3, Vec4Swizzles};

/// Where a ray meets a panel's plane, in the panel's physical pixels, and how many times `direction` that is
/// from `origin`.
///
/// `panel_to_world` takes `(x, y, 0, 1)` in those pixels to the ray's space, without perspective. The point may be
/// outside the panel, which a drag needs. There is none if the ray runs along the plane or away from it.
pub fn panel_point_of_ray(panel_to_world: Mat4, origin: Vec3, direction: Vec3) -> Option<([f32; 2], f32)> {
    let Mat4 { x_axis, y_axis, w_axis, .. } = panel_to_world;
    let solution = solve([x_axis.xyz(), y_axis.xyz(), -direction], origin - w_axis.xyz())?;
    (solution.z >= 0.0).then_some((solution.truncate().into(), solution.z))
}

/// The point of a panel's plane that is drawn at a point of the viewport, both in physical pixels.
///
/// `matrix` and `viewport_size` are those that the panel is drawn with. The point may be outside the panel.
/// There is none where the plane is edge on, or behind the camera.
pub fn panel_point_of_screen(
    matrix: Mat4,
    viewport_size: impl Into<UVec2>,
    point: [f32; 2],
) -> Option<[f32; 2]> {
    let normalized = (Vec2::from(point) / viewport_size.into().as_vec2() - 0.5) * Vec2::new(2.0, -2.0);
    let solution =
        solve([matrix.x_axis, matrix.y_axis, matrix.w_axis].map(Vec4Swizzles::xyw), normalized.extend(1.0))?;
    (solution.z > 0.0).then(|| (solution.truncate() / solution.z).into())
}

/// The weights at which three columns add up to `sum`. Doubles keep a small, distant panel's determinant.
fn solve([x, y, z]: [Vec3; 3], sum: Vec3) -> Option<Vec3> {
    let matrix = Mat3::from_cols(x, y, z).as_dmat3();
    let inverse = matrix.determinant().is_normal().then(|| matrix.inverse())?;
    Some((inverse * sum.as_dvec3()).as_vec3()).filter(|weights| weights.is_finite())
}

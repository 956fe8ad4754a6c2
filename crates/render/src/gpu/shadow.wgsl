// Box shadows, with no pass of their own. `cpu/shadow.rs` is the twin.
//
// A blurred rectangle is the product of two blurred spans. What each rounded corner cuts off is then taken
// away, summed in a few strips. Distances are in standard deviations.

const SHADOW_REACH = 3.0;
const STRIPS = 6.0;

// The normal distribution's share below each value, to within 0.0002.
fn normal_below(deviations: vec2f) -> vec2f {
    let x = clamp(deviations, vec2f(-6.0), vec2f(6.0));
    return 1.0 / (1.0 + exp(-x * (1.5976 + 0.070566 * x * x)));
}

// `corner_depth` is how far the pixel is inside the corner's two edges.
fn blurred_offcut(corner_depth: vec2f, corner_radius: vec2f) -> f32 {
    // The strips cross the nearest part of the arc as squarely as they can.
    let slope = (corner_radius - corner_depth) / (corner_radius * corner_radius);
    let depth = select(corner_depth, corner_depth.yx, slope.y > slope.x);
    let radius = select(corner_radius, corner_radius.yx, slope.y > slope.x);
    let ends = clamp(depth.y + vec2f(-SHADOW_REACH, SHADOW_REACH), vec2f(0.0), radius.yy);
    let step = (ends.y - ends.x) / STRIPS;
    let first = normal_below(vec2f(0.0, ends.x) - depth);
    var total = 0.0;
    var before = first.y;
    for (var strip = 1.0; strip <= STRIPS; strip += 1.0) {
        let y = ends.x + step * strip;
        let height = 1.0 - (y - step * 0.5) / radius.y;
        let arc = radius.x * (1.0 - sqrt(max(1.0 - height * height, 0.0)));
        let below = normal_below(vec2f(arc, y) - depth);
        total += (below.y - before) * (below.x - first.x);
        before = below.y;
    }
    return total;
}

fn blurred_coverage(rect: vec4f, radii_x: vec4f, radii_y: vec4f, at: vec2f, sigma: f32) -> f32 {
    let inside = vec4f(at - rect.xy, rect.zw - at) / sigma;
    let spans = normal_below(inside.xy) + normal_below(inside.zw) - 1.0;
    var coverage = spans.x * spans.y;
    let x = radii_x / sigma;
    let y = radii_y / sigma;
    let is_near = min(min(x - inside.xzzx, y - inside.yyww) + SHADOW_REACH, x) > vec4f(0.0);
    // A bit for each corner in reach, so that a pixel near one loops once.
    var corners = dot(select(vec4u(0u), vec4u(1u, 2u, 4u, 8u), is_near), vec4u(1u));
    for (; corners != 0u; corners &= corners - 1u) {
        let corner = firstTrailingBit(corners);
        let is_far = vec2(corner == 1u || corner == 2u, corner >= 2u);
        let radius = vec2f(of_corner(x, is_far), of_corner(y, is_far));
        coverage -= blurred_offcut(select(inside.xy, inside.zw, is_far), radius);
    }
    return saturate(coverage);
}

// The primitive's outline is the box that casts the shadow, which stays outside it or, if inset, inside.
fn shadow_coverage(shadow: Primitive, pixel: Pixel) -> f32 {
    let rest = words[shadow.body + 3u];
    let is_inset = rest.y != 0u;
    let within = rounded_coverage(shadow.outline, shadow.radii_x, shadow.radii_y, pixel);
    let open = select(1.0 - within, within, is_inset);
    if open == 0.0 {
        return 0.0;
    }
    let rect = bitcast<vec4f>(shadow.first);
    let radii_x = bitcast<vec4f>(shadow.second);
    let radii_y = bitcast<vec4f>(shadow.third);
    var shape = rounded_coverage(rect, radii_x, radii_y, pixel);
    if rest.x != 0u {
        shape = blurred_coverage(rect, radii_x, radii_y, pixel.at, bitcast<f32>(rest.x));
    }
    return open * select(shape, 1.0 - shape, is_inset);
}

// One pass of a filter, from one texture to another.

struct Effect {
    matrix: mat4x4f,
    offset: vec4f,
    stride: vec2f,
    // In strides.
    sigma: f32,
    operation: u32,
}

// Moves the picture by `stride`, and maps its colours.
const MATRIX = 0u;
// Blurs along `stride`, which leads from one tap to the next.
const BLUR = 1u;
const COPY = 2u;
// Averages the source under each pixel, of which `stride` is the share of the whole. The result is opaque.
const REDUCE_ENCODED = 3u;
const REDUCE_LINEAR = 4u;

@group(0) @binding(0) var<uniform> effect: Effect;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

fn read(at: vec2f) -> vec4f {
    return textureSampleLevel(source, bilinear, at / vec2f(textureDimensions(source)), 0.0);
}

fn reduced(at: vec2f) -> vec4f {
    let covered = effect.stride * vec2f(textureDimensions(source));
    // A tap averages two texels each way.
    let taps = clamp(ceil(covered * 0.5), vec2f(1.0), vec2f(32.0));
    var total = vec3f(0.0);
    for (var y = 0.5; y < taps.y; y += 1.0) {
        for (var x = 0.5; x < taps.x; x += 1.0) {
            total += saturate(read((at - 0.5 + vec2f(x, y) / taps) * covered).rgb);
        }
    }
    let color = vec4f(total / (taps.x * taps.y), 1.0);
    let is_linear = effect.operation == REDUCE_LINEAR;
    return select(select(decoded(color), encoded(color), is_linear), color, is_linear == LINEAR);
}

@fragment
fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
    if effect.operation >= REDUCE_ENCODED {
        return reduced(at.xy);
    }
    let shown = at.xy - select(vec2f(0.0), effect.stride, effect.operation == MATRIX);
    var color = vec4f(0.0);
    if all(shown > vec2f(0.0)) && all(shown < vec2f(textureDimensions(source))) {
        color = textureLoad(source, vec2u(shown), 0);
    }
    if effect.operation == COPY {
        return color;
    } else if effect.operation == MATRIX {
        color = straight(color);
        color = saturate(effect.matrix * select(color, encoded(color), LINEAR) + effect.offset);
        return premultiplied(select(color, decoded(color), LINEAR));
    }
    var total = 1.0;
    for (var tap = 1.0; tap <= ceil(3.0 * effect.sigma + 1.0); tap += 1.0) {
        let weight = exp(-0.5 * tap * tap / (effect.sigma * effect.sigma));
        color += (read(at.xy + effect.stride * tap) + read(at.xy - effect.stride * tap)) * weight;
        total += 2.0 * weight;
    }
    return color / total;
}

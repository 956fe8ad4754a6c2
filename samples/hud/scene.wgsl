// A field of pillars that rolls like water, and answers to the three abilities.

const SIDE = 36u;
const SKY = vec3f(0.04, 0.06, 0.13);

struct Frame {
    camera: mat4x4f,
    since_used: vec3f,
    time: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) pillar: u32) -> Varyings {
    let cell = vec2f(vec2u(pillar % SIDE, pillar / SIDE)) - f32(SIDE - 1u) / 2.0;
    let radius = length(cell);
    let pulse = exp(-abs(radius - frame.since_used.x * 7.0));
    let surge = exp(-frame.since_used.y * 0.5);
    let shield = exp(-abs(radius - 6.0) * 1.5 - frame.since_used.z * 0.5);
    let swell = 0.5 + 0.25 * (sin(cell.x * 0.45 + frame.time) + cos(cell.y * 0.38 - frame.time * 0.7));
    let core = exp(-radius * radius * 0.12);
    let height = 0.3 + swell * (2.0 + 2.0 * surge) + 2.5 * pulse + 4.0 * shield + 4.5 * core;

    // The top and the four sides, two triangles each.
    let face = index / 6u;
    let normal = array(vec3f(0, 1, 0), vec3f(1, 0, 0), vec3f(-1, 0, 0), vec3f(0, 0, 1), vec3f(0, 0, -1))[face];
    let corner = array(vec2f(-1, -1), vec2f(1, -1), vec2f(1, 1), vec2f(-1, -1), vec2f(1, 1), vec2f(-1, 1))[index % 6u];
    let unit = normal + normal.yzx * corner.x + cross(normal, normal.yzx) * corner.y;
    let up = unit.y * 0.5 + 0.5;
    let world = vec3f(cell.x + unit.x * 0.43, height * up, cell.y + unit.z * 0.43);

    let base = mix(vec3f(0.16, 0.16, 0.48), mix(vec3f(0.1, 0.62, 0.75), vec3f(1.0, 0.55, 0.2), surge), swell);
    let glow = pulse * vec3f(0.3, 0.8, 0.9) + shield * vec3f(0.3, 0.9, 0.3) + core * vec3f(0.95, 0.1, 0.25);
    let light = (0.62 + 0.38 * dot(normal, vec3f(0.45, 0.85, 0.1))) * (0.15 + 0.85 * up);
    return Varyings(frame.camera * vec4f(world, 1.0), mix((base + glow) * light, SKY, smoothstep(7.0, 18.0, radius)));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return vec4f(in.color, 1.0);
}

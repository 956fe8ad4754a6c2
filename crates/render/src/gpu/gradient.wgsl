// Gradients. `cpu/gradient.rs` is the twin, and `Gradient` in `store/record.rs` describes the flags.

const RADIAL = 1u << 24u;
const PREMULTIPLIES = 1u << 25u;
const CONIC = 1u << 26u;
const WRAPS = 1u << 27u;
const TILED = 1u << 28u;
const HINTED = 1u << 29u;

const TURN = 6.283185307;

fn stop_color(stop: vec4u, flags: u32) -> vec4f {
    let color = unpack4x8unorm(stop.y);
    return select(color, premultiplied(color), uses(flags, PREMULTIPLIES));
}

fn gradient_color(gradient: Primitive, pixel: Pixel, features: u32) -> vec4f {
    let start = gradient.body;
    let flags = gradient.second.z;
    var at = pixel.at;
    var coverage = 1.0;
    if uses(features, TILED) && uses(flags, TILED) {
        let tile = floats(start + 2u).zw;
        let grid = floats(start + 3u);
        let margin = (grid.zw - tile) * 0.5;
        let copies = floor((at - grid.xy + margin + TIE_BREAK) / grid.zw);
        at -= select(vec2f(0.0), copies * grid.zw, grid.zw > vec2f(0.0));
        let spans = vec2f(span(at.x - grid.x, 0.0, tile.x, pixel.size.x), span(at.y - grid.y, 0.0, tile.y, pixel.size.y));
        let shown = select(vec2f(1.0), spans, margin > vec2f(0.0));
        coverage = shown.x * shown.y;
    }

    let columns = bitcast<vec4f>(gradient.first);
    let linear = mat2x2f(columns.xy, columns.zw);
    let unit = linear * at + bitcast<vec2f>(gradient.second.xy);
    let distance = max(length(unit), 1e-9);
    var position = select(unit.x, distance, uses(flags, RADIAL));
    var slope = select(vec2f(1.0, 0.0), unit / distance, uses(flags, RADIAL));
    if uses(features, CONIC) && uses(flags, CONIC) {
        position = fract(atan2(unit.x, select(-unit.y, 1e-9, unit.y == 0.0)) / TURN);
        slope = vec2f(-unit.y, unit.x) / (distance * distance * TURN);
    }
    // No change of colour is drawn narrower than a pixel, which smooths a hard edge unless it is on the grid.
    let rate = max(length(slope * (linear * pixel.steps)), 1e-9);

    let first = start + 4u;
    let end = first + gradient.second.w;
    var before = words[first];
    var previous = stop_color(before, flags);
    var color = previous;
    if uses(features, WRAPS) && uses(flags, WRAPS) {
        let cycle = floats(start + 2u).xy;
        let along = fract((position - cycle.x) / cycle.y) * cycle.y;
        position = cycle.x + along;
        let across_seam = saturate(0.5 - along / rate) - saturate(0.5 - (cycle.y - along) / rate);
        color += (stop_color(words[end - 1u], flags) - color) * across_seam;
    }
    for (var index = first + 1u; index < end; index++) {
        let stop = words[index];
        let ends = bitcast<vec2f>(vec2u(before.x, stop.x));
        var share = saturate((position - (ends.x + ends.y) * 0.5) / max(ends.y - ends.x, rate) + 0.5);
        if uses(features, HINTED) && stop.z != 0u && share > 0.0 {
            share = pow(share, bitcast<f32>(stop.z));
        }
        let next = stop_color(stop, flags);
        color += (next - previous) * share;
        before = stop;
        previous = next;
    }
    color = saturate(color);
    return select(premultiplied(color), min(color, color.aaaa), uses(flags, PREMULTIPLIES)) * coverage;
}

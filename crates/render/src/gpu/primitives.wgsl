// The colour of one primitive at one pixel, as premultiplied sRGB.
//
// The layouts are those of `store/record.rs`, and the paints have twins in `cpu/`. Rectangles are left, top,
// right, bottom. Four values for the corners run clockwise from the top left.

const SOLID = 1u;
const BORDER = 2u;
const GLYPH = 3u;
const IMAGE = 4u;
const GRADIENT = 5u;
const TRIANGLE = 6u;
const SHADOW = 7u;

const ROUNDED = 8u;
const REVEALED = 16u;
const PATH = 32u;
const EVEN_ODD = 64u;

const COLORED = 0x10000u;
const OWN_TEXTURE = 0x20000u;
const POINT_FILTERED = 0x40000u;
const STRAIGHT_ALPHA = 0x80000u;
const LINEAR_TEXELS = 0x100000u;
const BACKDROP = 0x200000u;

// The bits of `store/features.rs`. Those of the texels are the flags above.
const BORDERS = 1u << BORDER;
const GLYPHS = 1u << GLYPH;
const IMAGES = 1u << IMAGE;
const GRADIENTS = 1u << GRADIENT;
const TRIANGLES = 1u << TRIANGLE;
const SHADOWS = 1u << SHADOW;
const OUTLINES = ROUNDED << 5u;
const REVEALS = REVEALED << 5u;
const PATHS = PATH << 5u;

// How many texture slots can be in use.
override SLOTS: u32;

const PAGE_SIZE = 1024.0;
const BAND_MARGIN = 2.0;

// One of the target's pixels, in some space.
struct Pixel {
    at: vec2f,
    // From it to the next pixel across, and to the next one down.
    steps: mat2x2f,
    size: vec2f,
}

fn pixel_at(at: vec2f, steps: mat2x2f) -> Pixel {
    return Pixel(at, steps, max(sqrt(steps[0] * steps[0] + steps[1] * steps[1]), vec2f(1e-6)));
}

// The start of a record, which is all that most primitives need. The vertex stage reads it and passes it on.
struct Primitive {
    tag: u32,
    // Where the body starts.
    body: u32,
    color: vec4f,
    rect: vec4f,
    outline: vec4f,
    radii_x: vec4f,
    radii_y: vec4f,
    // The first words of the body. For an image, the first and then each axis as `stretched` gives it.
    first: vec4u,
    second: vec4u,
    third: vec4u,
}

// `features` is always a pipeline constant, so the compiler drops what this rules out.
fn uses(features: u32, wanted: u32) -> bool {
    return (features & wanted) != 0u;
}

// The two ends of an image's axis in the box and in the picture, or zeros if it has slices, tiles or a hollow.
fn stretched(start: u32) -> vec4u {
    let edges = words[start];
    let texels = words[start + 1u];
    let is_one_part = all(edges.xz == edges.yw) && all(texels.xz == texels.yw) && all(floats(start + 2u).zw == vec2f(0.0));
    return select(vec4u(0u), vec4u(edges.xw, texels.xw), is_one_part);
}

fn read_primitive(record: u32, features: u32) -> Primitive {
    let head = words[record + 1u];
    var primitive = Primitive();
    primitive.tag = head.x;
    primitive.color = premultiplied(unpack4x8unorm(head.z));
    primitive.rect = floats(record);
    primitive.body = record + 2u + select(0u, 2u, (head.x & REVEALED) != 0u);
    if uses(features, OUTLINES) && (head.x & ROUNDED) != 0u {
        primitive.outline = floats(record + 2u);
        primitive.radii_x = floats(record + 3u);
        primitive.radii_y = floats(record + 4u);
        primitive.body += 3u;
    }
    if uses(features, BORDERS | GLYPHS | IMAGES | GRADIENTS | SHADOWS) && (head.x & 7u) != SOLID {
        primitive.first = words[primitive.body];
        if uses(features, IMAGES) && (head.x & 7u) == IMAGE {
            primitive.second = stretched(primitive.body + 1u);
            primitive.third = stretched(primitive.body + 4u);
        } else if uses(features, BORDERS | GRADIENTS | SHADOWS) && (head.x & 7u) != GLYPH {
            primitive.second = words[primitive.body + 1u];
            if uses(features, SHADOWS) && (head.x & 7u) == SHADOW {
                primitive.third = words[primitive.body + 2u];
            }
        }
    }
    return primitive;
}

fn floats(index: u32) -> vec4f {
    return bitcast<vec4f>(words[index]);
}

fn halves(packed: u32) -> vec2u {
    return vec2u(packed & 0xffffu, packed >> 16u);
}

fn span(at: f32, start: f32, end: f32, size: f32) -> f32 {
    return max(saturate((at - start) / size + 0.5) + saturate((end - at) / size + 0.5) - 1.0, 0.0);
}

fn rect_coverage(rect: vec4f, pixel: Pixel) -> f32 {
    return span(pixel.at.x, rect.x, rect.z, pixel.size.x) * span(pixel.at.y, rect.y, rect.w, pixel.size.y);
}

// How much of a pixel is on the side that `normal` points to, of a line through `point`.
fn side(point: vec2f, normal: vec2f, pixel: Pixel) -> f32 {
    return saturate(0.5 + dot(pixel.at - point, normal) / max(length(normal * pixel.steps), 1e-9));
}

// `is_far` says whether the corner is on the right, and whether it is at the bottom.
fn of_corner(values: vec4f, is_far: vec2<bool>) -> f32 {
    let pair = select(values.xy, values.wz, is_far.y);
    return select(pair.x, pair.y, is_far.x);
}

fn rounded_coverage(rect: vec4f, radii_x: vec4f, radii_y: vec4f, pixel: Pixel) -> f32 {
    let edges = rect_coverage(rect, pixel);
    let inside = vec4f(pixel.at - rect.xy, rect.zw - pixel.at);
    // How far the pixel is beyond the centre of each corner's ellipse.
    let x = radii_x - inside.xzzx;
    let y = radii_y - inside.yyww;
    let is_in_corner = min(min(x, y), radii_x) > vec4f(0.0);
    if !any(is_in_corner) {
        return edges;
    }
    let is_top = is_in_corner.x || is_in_corner.y;
    let is_right = select(is_in_corner.z, !is_in_corner.x, is_top);
    let corner = vec2(is_right, !is_top);
    let radii = max(vec2f(of_corner(radii_x, corner), of_corner(radii_y, corner)), vec2f(1e-3));
    let unit = vec2f(of_corner(x, corner), of_corner(y, corner)) / radii;
    let slope = unit / radii * vec2f(1.0, select(1.0, -1.0, is_right == is_top));
    let distance = (length(unit) - 1.0) * length(unit) / max(length(slope * pixel.steps), 1e-20);
    return min(edges, saturate(0.5 - distance));
}

fn reveal_coverage(start: u32, pixel: Pixel) -> f32 {
    let center = floats(start).xy;
    let normals = floats(start + 1u);
    let first = side(center, normals.xy, pixel);
    let second = side(center, normals.zw, pixel);
    let overlap = select(min(first, second), max(first + second - 1.0, 0.0), dot(normals.xy, normals.zw) < 0.0);
    return select(overlap, 1.0 - overlap, words[start].z != 0u);
}

fn table_entry(table: u32, index: u32) -> u32 {
    return words[table + index / 4u][index % 4u];
}

// Sums, over the segments, the signed area of the pixel that lies to their right.
fn path_coverage(start: u32, is_even_odd: bool, pixel: Pixel) -> f32 {
    let head = words[start];
    let table = start + 1u + head.x;
    let band = u32(clamp((pixel.at.y - bitcast<f32>(head.z)) * bitcast<f32>(head.w), 0.0, f32(head.y - 1u)));
    let size = clamp(pixel.size, vec2f(1e-3), vec2f(1e6, 2.0 * BAND_MARGIN));
    var winding = 0.0;
    let end = table_entry(table, band + 1u);
    for (var index = table_entry(table, band); index < end; index++) {
        let segment = (floats(start + 1u + table_entry(table, index)) - pixel.at.xyxy) / size.xyxy + 0.5;
        let y = saturate(segment.yw);
        if y.x != y.y {
            let x = segment.x + (y - segment.y) / (segment.w - segment.y) * (segment.z - segment.x);
            let reach = vec2f(min(x.x, x.y), max(x.x, x.y));
            let within = saturate(reach);
            let beyond = 1.0 - (within.x + within.y) * 0.5;
            let length = reach.y - reach.x;
            let mean = (max(min(reach.y, 0.0) - reach.x, 0.0) + (within.y - within.x) * beyond) / max(length, 1e-3);
            winding += (y.y - y.x) * select(mean, beyond, length < 1e-3);
        }
    }
    return select(min(abs(winding), 1.0), abs(winding - 2.0 * round(winding * 0.5)), is_even_odd);
}

fn border_color(border: Primitive, pixel: Pixel) -> vec4f {
    let rect = border.rect;
    let widths = bitcast<vec4f>(border.first);
    let colors = border.second;
    let is_far = pixel.at > (rect.xy + rect.zw) * 0.5;
    let meeting = select(widths.xy, widths.zw, is_far);
    let mitre = max(meeting, vec2f(of_corner(border.radii_x, is_far), of_corner(border.radii_y, is_far)));
    let normal = vec2f(mitre.y, -mitre.x) * select(vec2f(1.0), vec2f(-1.0), is_far);
    let beyond_mitre = side(select(rect.xy, rect.zw, is_far), normal, pixel);
    let share = select(select(beyond_mitre, 0.0, meeting.y == 0.0), 1.0, meeting.x == 0.0);
    let sides = select(colors.xy, colors.zw, is_far);
    return mix(premultiplied(unpack4x8unorm(sides.x)), premultiplied(unpack4x8unorm(sides.y)), share);
}

fn glyph_color(texels: vec4u, rect: vec4f, at: vec2f, features: u32) -> vec4f {
    let size = vec2f(halves(texels.y));
    let inside = clamp((at - rect.xy) * size / (rect.zw - rect.xy), vec2f(-0.5), size + 0.5);
    let uv = (vec2f(halves(texels.x)) + inside) / PAGE_SIZE;
    if uses(features, COLORED) && (texels.z & COLORED) != 0u {
        return textureSampleLevel(color_atlas, bilinear, uv, texels.z & 0xffffu, 0.0);
    }
    return textureSampleLevel(coverage_atlas, bilinear, uv, texels.z & 0xffffu, 0.0).rrrr;
}

// What one axis of a picture shows at a pixel.
struct Place {
    texel: f32,
    // The texels that may be read.
    limits: vec2f,
    texels_per_pixel: f32,
    coverage: f32,
    hollow: f32,
    is_sliced: bool,
}

fn place(start: u32, ends: vec4f, at: f32, size: f32) -> Place {
    var edges = ends.xxyy;
    var texels = ends.zzww;
    // The origin, a tile's length, the period, and whether the middle is hollow.
    var middle = vec4f(ends.x, ends.y - ends.x, 0.0, 0.0);
    if ends.x == ends.y {
        edges = floats(start);
        texels = floats(start + 1u);
        middle = floats(start + 2u);
    }
    var limits = texels.xw;
    var coverage = 1.0;
    var shown = texels.yz;
    var offset = at - middle.x;
    var length = middle.y;
    if at < edges.y && edges.x < edges.y {
        shown = texels.xy;
        offset = at - edges.x;
        length = edges.y - edges.x;
    } else if at >= edges.z && edges.z < edges.w {
        shown = texels.zw;
        offset = at - edges.z;
        length = edges.w - edges.z;
    } else if middle.z > 0.0 {
        let margin = (middle.z - middle.y) * 0.5;
        offset -= floor((offset + margin + TIE_BREAK) / middle.z) * middle.z;
        limits = shown;
        coverage = select(1.0, span(offset, 0.0, length, size), margin > 0.0);
    }
    let density = (shown.y - shown.x) / max(length, 1e-6);
    let hollow = middle.w * span(at, edges.y, edges.z, size);
    let is_sliced = edges.x < edges.y || edges.z < edges.w;
    limits = vec2f(min(limits.x, limits.y), max(limits.x, limits.y));
    return Place(shown.x + offset * density, limits, abs(density) * size, coverage, hollow, is_sliced);
}

// Decides for a pixel whose centre is on the edge of a texel or a tile, where rounding errors otherwise would.
const TIE_BREAK = 1.0 / 256.0;

fn read_texture(texture: texture_2d<f32>, uv: vec2f, size: vec2u, level: u32) -> vec4f {
    // A picture above the device's limit lacks its first levels.
    let stored = textureDimensions(texture);
    let missing = firstLeadingBit(max(size.x, size.y)) - firstLeadingBit(max(stored.x, stored.y));
    return textureSampleLevel(texture, bilinear, uv, max(f32(level) - f32(missing), 0.0));
}

fn read_level(texels: vec4u, column: Place, row: Place, level: u32, is_nearest: bool) -> vec4f {
    let size = halves(texels.y);
    let level_size = vec2f(max(size >> vec2u(level), vec2u(1u)));
    let scale = 1.0 / f32(1u << level);
    let low = vec2f(column.limits.x, row.limits.x) * scale;
    let high = vec2f(column.limits.y, row.limits.y) * scale;
    var at = vec2f(column.texel, row.texel) * scale;
    at = select(at, floor(at + TIE_BREAK) + 0.5, is_nearest);
    // Staying half a texel inside keeps the neighbours, in an atlas or a sprite sheet, out of the blend.
    let first = ceil(low - 0.01) + 0.5;
    let last = floor(high + 0.01) - 0.5;
    at = clamp(select((low + high) * 0.5, min(max(at, first), last), first <= last), vec2f(0.5), level_size - 0.5);

    if SLOTS == 0u || (texels.z & OWN_TEXTURE) == 0u {
        let beside = vec2u(size.x, size.y - (size.y >> (level - 1u)) + level - 1u);
        let origin = halves(texels.x) + select(beside, vec2u(0u), level == 0u);
        return textureSampleLevel(color_atlas, bilinear, (vec2f(origin) + at) / PAGE_SIZE, texels.z & 0xffffu, 0.0);
    }
    return read_slot(texels, at / level_size, level);
}

fn read_slot(texels: vec4u, uv: vec2f, level: u32) -> vec4f {
    let size = halves(texels.y);
    let found = select(vec4u(0u), vec4u(1u, 2u, 3u, 4u), batch.pictures[0] == vec4u(texels.w))
        + select(vec4u(0u), vec4u(5u, 6u, 7u, 8u), batch.pictures[1] == vec4u(texels.w));
    let slot = found.x + found.y + found.z + found.w;
    // Only a chain of masks with more large pictures than there are slots finds none, and that is reported.
    var color = vec4f(1.0);
    if SLOTS > 0u && slot == 1u { color = read_texture(slot_0, uv, size, level); }
    if SLOTS > 1u && slot == 2u { color = read_texture(slot_1, uv, size, level); }
    if SLOTS > 2u && slot == 3u { color = read_texture(slot_2, uv, size, level); }
    if SLOTS > 3u && slot == 4u { color = read_texture(slot_3, uv, size, level); }
    if SLOTS > 4u && slot == 5u { color = read_texture(slot_4, uv, size, level); }
    if SLOTS > 5u && slot == 6u { color = read_texture(slot_5, uv, size, level); }
    if SLOTS > 6u && slot == 7u { color = read_texture(slot_6, uv, size, level); }
    if SLOTS > 7u && slot == 8u { color = read_texture(slot_7, uv, size, level); }
    return color;
}

fn image_color(image: Primitive, pixel: Pixel, features: u32) -> vec4f {
    let start = image.body;
    let texels = image.first;
    let column = place(start + 1u, bitcast<vec4f>(image.second), pixel.at.x, pixel.size.x);
    let row = place(start + 4u, bitcast<vec4f>(image.third), pixel.at.y, pixel.size.y);
    // A squeezed slice must not blur across its length. The half level keeps slightly reduced pictures crisp.
    let rates = vec2f(column.texels_per_pixel, row.texels_per_pixel);
    let rate = select(sqrt(rates.x * rates.y), min(rates.x, rates.y), column.is_sliced || row.is_sliced);
    let size = halves(texels.y);
    let detail = clamp(log2(max(rate, 1e-6)) - 0.5, 0.0, f32(firstLeadingBit(max(size.x, size.y))));
    let is_nearest = (texels.z & POINT_FILTERED) != 0u && detail == 0.0;
    var color = vec4f(0.0);
    for (var level = floor(detail); level < detail + 1.0; level += 1.0) {
        color += read_level(texels, column, row, u32(level), is_nearest) * (1.0 - abs(level - detail));
    }
    if uses(features, STRAIGHT_ALPHA | LINEAR_TEXELS) && (texels.z & (STRAIGHT_ALPHA | LINEAR_TEXELS)) != 0u {
        color = saturate(select(straight(color), color, (texels.z & STRAIGHT_ALPHA) != 0u));
        color = premultiplied(select(color, encoded(color), (texels.z & LINEAR_TEXELS) != 0u));
    }
    return color * column.coverage * row.coverage * (1.0 - column.hollow * row.hollow);
}

fn shade(primitive: Primitive, pixel: Pixel, features: u32) -> vec4f {
    let tag = primitive.tag;
    let kind = tag & 7u;
    var color = primitive.color;
    if uses(features, GLYPHS) && kind == GLYPH {
        return color * glyph_color(primitive.first, primitive.rect, pixel.at, features);
    }
    if uses(features, SHADOWS) && kind == SHADOW {
        return color * shadow_coverage(primitive, pixel);
    }
    var coverage = rect_coverage(primitive.rect, pixel);
    if uses(features, OUTLINES) && (tag & ROUNDED) != 0u {
        coverage = min(coverage, rounded_coverage(primitive.outline, primitive.radii_x, primitive.radii_y, pixel));
    }
    if uses(features, REVEALS) && (tag & REVEALED) != 0u {
        coverage *= reveal_coverage(primitive.body - 2u, pixel);
    }
    if coverage == 0.0 {
        return vec4f(0.0);
    }
    var path = primitive.body;
    if uses(features, BORDERS) && kind == BORDER {
        let widths = bitcast<vec4f>(primitive.first);
        let inner_y = primitive.radii_y - widths.yyww;
        let inner_x = select(vec4f(0.0), primitive.radii_x - widths.xzzx, inner_y > vec4f(0.0));
        coverage -= rounded_coverage(primitive.rect + vec4f(widths.xy, -widths.zw), inner_x, inner_y, pixel);
        color *= border_color(primitive, pixel);
    } else if uses(features, IMAGES) && kind == IMAGE {
        color *= image_color(primitive, pixel, features);
        path += 7u;
    } else if uses(features, GRADIENTS) && kind == GRADIENT {
        color *= gradient_color(primitive, pixel, features);
        path += 4u + primitive.second.w;
    }
    if uses(features, PATHS) && (tag & PATH) != 0u {
        coverage *= path_coverage(path, (tag & EVEN_ODD) != 0u, pixel);
    }
    return color * max(coverage, 0.0);
}

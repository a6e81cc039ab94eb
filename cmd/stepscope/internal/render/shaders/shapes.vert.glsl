#version 330 core

uniform vec2 picture; // size, in its own units
uniform float scale;  // pixels to a unit

in vec2 centre;
in vec2 halfSize;
in float angle;
in float corner;
in float stroke;
in vec4 color;

out vec2 local;      // pixels from the centre, along the shape's own axes
flat out vec4 form;  // half size, corner and stroke, in pixels
flat out vec4 paint; // premultiplied

void main() {
    vec2 size = abs(halfSize);
    form = vec4(size, min(corner, min(size.x, size.y)), stroke) * scale;
    paint = vec4(color.rgb, 1.0) * color.a;

    // The quad is a pixel larger all round, for the soft edge.
    vec2 side = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    local = side * (form.xy + 1.0);

    float c = cos(angle), s = sin(angle);
    vec2 place = (centre + mat2(c, s, -s, c) * local / scale) / picture;
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}

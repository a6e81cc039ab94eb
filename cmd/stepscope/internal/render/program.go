package render

import (
	"embed"
	"fmt"
	"image/color"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

//go:embed shaders/*.glsl
var shaders embed.FS

// program is a pair of shaders with the vertex array and buffers that feed them.
type program struct {
	id, vertexArray uint32
	buffers         []uint32
}

// link builds shaders/NAME.vert.glsl and NAME.frag.glsl, and leaves the program
// in use.
func (p *program) link(name string) error {
	p.id = gl.CreateProgram()
	if err := p.attach(gl.VERTEX_SHADER, name+".vert.glsl"); err != nil {
		return err
	}
	if err := p.attach(gl.FRAGMENT_SHADER, name+".frag.glsl"); err != nil {
		return err
	}
	gl.LinkProgram(p.id)
	if log, failed := outcome(p.id, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); failed {
		return fmt.Errorf("the graphics driver cannot link the %s shaders: %s", name, log)
	}
	var vertexArray uint32
	gl.GenVertexArrays(1, &vertexArray)
	p.vertexArray = vertexArray
	p.use()
	return nil
}

func (p *program) attach(kind uint32, file string) error {
	text, err := shaders.ReadFile("shaders/" + file)
	if err != nil {
		return err
	}
	source, free := gl.Strs(string(text) + "\x00")
	defer free()
	shader := gl.CreateShader(kind)
	defer gl.DeleteShader(shader)
	gl.ShaderSource(shader, 1, source, nil)
	gl.CompileShader(shader)
	if log, failed := outcome(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog); failed {
		return fmt.Errorf("the graphics driver cannot compile %s: %s", file, log)
	}
	gl.AttachShader(p.id, shader)
	return nil
}

// outcome reads a shader's or a program's status, and its log if that is bad.
func outcome(id, status uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8)) (log string, failed bool) {
	var ok, length int32
	if get(id, status, &ok); ok == gl.TRUE {
		return "", false
	}
	text := make([]uint8, 4096)
	getLog(id, int32(len(text)), &length, &text[0])
	return strings.TrimSpace(string(text[:length])), true
}

func (p *program) use() {
	gl.UseProgram(p.id)
	gl.BindVertexArray(p.vertexArray)
}

func (p *program) close() {
	gl.DeleteProgram(p.id)
	gl.DeleteVertexArrays(1, new(p.vertexArray))
	for _, buffer := range p.buffers {
		gl.DeleteBuffers(1, &buffer)
	}
	*p = program{}
}

func (p *program) uniform(name string) int32 {
	return gl.GetUniformLocation(p.id, gl.Str(name+"\x00"))
}

// newBuffer returns a vertex buffer, bound for the attributes that follow.
func (p *program) newBuffer() uint32 {
	var buffer uint32
	gl.GenBuffers(1, &buffer)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	p.buffers = append(p.buffers, buffer)
	return buffer
}

// attribute feeds a shader input from the bound buffer, scaling bytes to [0, 1].
func (p *program) attribute(name string, size int32, kind uint32, stride, offset uintptr) uint32 {
	location := uint32(gl.GetAttribLocation(p.id, gl.Str(name+"\x00")))
	gl.EnableVertexAttribArray(location)
	gl.VertexAttribPointerWithOffset(location, size, kind, kind == gl.UNSIGNED_BYTE, int32(stride), offset)
	return location
}

// upload replaces a buffer's contents with items, which must not be empty.
func upload[T any](buffer uint32, items []T) {
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	gl.BufferData(gl.ARRAY_BUFFER, len(items)*int(unsafe.Sizeof(items[0])), unsafe.Pointer(&items[0]), gl.STREAM_DRAW)
}

func setColor(uniform int32, c color.NRGBA) {
	r, g, b, a := channels(c)
	gl.Uniform4f(uniform, r, g, b, a)
}

// Draws a frame with WebGL 2: the map if there is one, and then all quads in one call.
//
// The vertex shader fetches each quad from a texture, which is called vertex pulling. Instancing
// would be simpler, but a browser with no graphics card makes a call of its own for each instance.

import type { Colour, Frame, Status } from 'beltwork/sandbox';

/** The words of one quad, which are two texels, and the quads in a row of their texture. */
const WORDS = 8;
const ROW = 1024;

const VERTEX = `#version 300 es
uniform vec2 screen;
uniform sampler2D image;
uniform highp usampler2D quads;
out vec2 uv;
out vec4 tint;
vec2 halves(uint word) {
  return vec2(word & 0xffffu, word >> 16);
}
void main() {
  int quad = gl_VertexID / 6, vertex = gl_VertexID % 6;
  ivec2 texel = ivec2(quad % ${ROW} * 2, quad / ${ROW});
  vec4 place = uintBitsToFloat(texelFetch(quads, texel, 0));
  uvec4 rest = texelFetch(quads, texel + ivec2(1, 0), 0);

  vec2 corner = vec2(vertex & 1, vertex >= 2 && vertex <= 4);
  vec2 axis = unpackSnorm2x16(rest.x), reach = (corner - 0.5) * place.zw;
  vec2 pixel = place.xy + axis * reach.x + vec2(-axis.y, axis.x) * reach.y;
  gl_Position = vec4((pixel / screen - 0.5) * vec2(2, -2), 0, 1);
  uv = (halves(rest.y) + halves(rest.z) * corner) / vec2(textureSize(image, 0));
  vec4 colour = vec4(uvec4(rest.w) >> uvec4(0, 8, 16, 24) & 0xffu) / 255.0;
  tint = vec4(colour.rgb * colour.a, colour.a);
}`;

const FRAGMENT = `#version 300 es
precision highp float;
uniform lowp sampler2D image;
in vec2 uv;
in vec4 tint;
out vec4 result;
void main() {
  result = tint * texture(image, uv);
}`;

export class Renderer {
  readonly #canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext;
  readonly #ground: Colour;
  /** The quads, filled up to whole rows of their texture. */
  #rows = new Uint32Array();
  #card: { screen: WebGLUniformLocation | null; atlas: WebGLTexture; map: WebGLTexture };

  constructor(canvas: HTMLCanvasElement, atlas: ImageData, ground: Colour) {
    const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
    if (!gl) throw new Error('this browser has no WebGL 2, or has it switched off');
    [this.#canvas, this.#gl, this.#ground] = [canvas, gl, ground];
    this.#card = this.#prepare(atlas);
    // A phone takes the graphics card away from a page that is in the background.
    canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault();
    });
    canvas.addEventListener('webglcontextrestored', () => {
      this.#card = this.#prepare(atlas);
    });
  }

  draw({ status, quads, map }: Frame, density: number): void {
    const [gl, canvas, [width, height]] = [this.#gl, this.#canvas, status.camera.size];
    const pixels = { width: Math.round(width * density), height: Math.round(height * density) };
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) {
      Object.assign(canvas, pixels);
    }
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.uniform2f(this.#card.screen, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (status.map) this.#drawMap(status.map, map, density);
    gl.bindTexture(gl.TEXTURE_2D, this.#card.atlas);
    this.#drawQuads(quads);
  }

  #drawMap(map: NonNullable<Status['map']>, image: ImageData | undefined, density: number): void {
    const [gl, [left, top], [columns, rows]] = [this.#gl, map.corner, map.size];
    gl.bindTexture(gl.TEXTURE_2D, this.#card.map);
    if (image) this.#upload(image);
    const filter = map.cell * density > 3 ? gl.NEAREST : gl.LINEAR;
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);

    const [quad, width, height] = [new ArrayBuffer(4 * WORDS), columns * map.cell, rows * map.cell];
    new Float32Array(quad).set([left + width / 2, top + height / 2, width, height]);
    new Uint16Array(quad, 16).set([0x7fff, 0, 0, 0, columns, rows, 0xffff, 0xffff]);
    this.#drawQuads(new Uint32Array(quad));
  }

  #drawQuads(quads: Uint32Array): void {
    const [gl, count] = [this.#gl, quads.length / WORDS];
    const rows = Math.floor(count / ROW) + 1;
    if (this.#rows.length < rows * ROW * WORDS)
      this.#rows = new Uint32Array(2 * rows * ROW * WORDS);
    this.#rows.set(quads);
    gl.activeTexture(gl.TEXTURE1);
    const { TEXTURE_2D, RGBA32UI, RGBA_INTEGER, UNSIGNED_INT } = gl;
    gl.texImage2D(
      TEXTURE_2D,
      0,
      RGBA32UI,
      2 * ROW,
      rows,
      0,
      RGBA_INTEGER,
      UNSIGNED_INT,
      this.#rows,
    );
    gl.activeTexture(gl.TEXTURE0);
    gl.drawArrays(gl.TRIANGLES, 0, 6 * count);
  }

  #prepare(sprites: ImageData) {
    const gl = this.#gl;
    const program = this.#link();
    gl.useProgram(program);
    gl.uniform1i(gl.getUniformLocation(program, 'quads'), 1);
    gl.activeTexture(gl.TEXTURE1);
    this.#texture(gl.NEAREST);
    gl.activeTexture(gl.TEXTURE0);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    const [red, green, blue] = this.#ground;
    gl.clearColor(red / 255, green / 255, blue / 255, 1);

    const [map, atlas] = [this.#texture(gl.LINEAR), this.#texture(gl.LINEAR)];
    this.#upload(sprites);
    return { screen: gl.getUniformLocation(program, 'screen'), atlas, map };
  }

  #link(): WebGLProgram {
    const [gl, program] = [this.#gl, this.#gl.createProgram()];
    for (const [type, source] of [
      [gl.VERTEX_SHADER, VERTEX],
      [gl.FRAGMENT_SHADER, FRAGMENT],
    ] as const) {
      const shader = gl.createShader(type);
      if (!shader) continue;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      throw new Error(`WebGL refused the shaders: ${gl.getProgramInfoLog(program) ?? ''}`);
    }
    return program;
  }

  /** A new texture, which is left bound. */
  #texture(filter: GLenum): WebGLTexture {
    const [gl, texture] = [this.#gl, this.#gl.createTexture()];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
  }

  #upload({ width, height, data }: ImageData): void {
    const gl = this.#gl;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
  }
}

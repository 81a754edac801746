// Draws a frame with WebGL 2: the map if there is one, and then all quads as one instanced call.

import type { Colour, Frame, Status } from 'beltwork/sandbox';

const VERTEX = `#version 300 es
layout(location = 0) in vec4 place;
layout(location = 1) in vec2 axis;
layout(location = 2) in vec4 cell;
layout(location = 3) in vec4 colour;
uniform vec2 screen;
uniform sampler2D image;
out vec2 uv;
out vec4 tint;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 reach = (corner - 0.5) * place.zw;
  vec2 pixel = place.xy + axis * reach.x + vec2(-axis.y, axis.x) * reach.y;
  gl_Position = vec4((pixel / screen - 0.5) * vec2(2, -2), 0, 1);
  uv = (cell.xy + cell.zw * corner) / vec2(textureSize(image, 0));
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

/** The bytes of one instance. */
const STRIDE = 36;

export class Renderer {
  readonly #canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext;
  readonly #ground: Colour;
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

    const [quad, width, height] = [new ArrayBuffer(STRIDE), columns * map.cell, rows * map.cell];
    new Float32Array(quad).set([left + width / 2, top + height / 2, width, height, 1, 0]);
    new Uint16Array(quad, 24).set([0, 0, columns, rows, 0xffff, 0xffff]);
    this.#drawQuads(new Uint32Array(quad));
  }

  #drawQuads(quads: Uint32Array): void {
    const gl = this.#gl;
    gl.bufferData(gl.ARRAY_BUFFER, quads, gl.STREAM_DRAW);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, quads.byteLength / STRIDE);
  }

  #prepare(sprites: ImageData) {
    const gl = this.#gl;
    const program = this.#link();
    gl.useProgram(program);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    const attributes = [
      [4, gl.FLOAT, 0],
      [2, gl.FLOAT, 16],
      [4, gl.UNSIGNED_SHORT, 24],
      [4, gl.UNSIGNED_BYTE, 32],
    ] as const;
    attributes.forEach(([size, type, offset], location) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, type, type === gl.UNSIGNED_BYTE, STRIDE, offset);
      gl.vertexAttribDivisor(location, 1);
    });
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    const [red, green, blue] = this.#ground;
    gl.clearColor(red / 255, green / 255, blue / 255, 1);

    const [map, atlas] = [this.#texture(), this.#texture()];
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
  #texture(): WebGLTexture {
    const [gl, texture] = [this.#gl, this.#gl.createTexture()];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
  }

  #upload({ width, height, data }: ImageData): void {
    const gl = this.#gl;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
  }
}

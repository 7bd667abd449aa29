import curlSource from "glsl-curl-noise/curl.glsl?raw";
import simplexSource from "glsl-noise/simplex/3d.glsl?raw";
import * as THREE from "three";
import { addCanvas, finisher, HEIGHT, loadPicture, type Side, WIDTH } from "../harness/side.js";

type Uniforms = Record<string, THREE.IUniform>;

const FILL = "varying vec2 vUv; void main() { vUv = uv; gl_Position = vec4(position.xy, 0., 1.); }";
const CURL_NOISE = (simplexSource + curlSource).replace(/#pragma glslify.*/g, "");
const ADDED = { blending: THREE.AdditiveBlending, depthTest: false, transparent: true };

export function sideOf(
  objects: THREE.Object3D[],
  camera: THREE.Camera,
  update: (timeS: number) => void,
  canvas = addCanvas(),
): Side {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: false });
  const scene = new THREE.Scene().add(...objects);
  for (const object of objects) object.frustumCulled = false;
  return {
    canvas,
    frame(timeS) {
      update(timeS);
      renderer.render(scene, camera);
    },
    finish: finisher(renderer.getContext()),
    dispose() {
      renderer.dispose();
      renderer.forceContextLoss();
      canvas.remove();
    },
  };
}

export function cameraAt(y: number, z: number): THREE.Camera {
  const camera = new THREE.PerspectiveCamera(45, WIDTH / HEIGHT, 0.1, 20);
  camera.position.set(0, y, z);
  return camera;
}

function fullScreen(fragmentShader: string, uniforms: Uniforms, canvas?: HTMLCanvasElement): Side {
  const time = { value: 0 };
  const material = new THREE.ShaderMaterial({
    uniforms: { ...uniforms, time },
    vertexShader: FILL,
    fragmentShader,
    depthTest: false,
  });
  const update = (timeS: number): void => void Object.assign(time, { value: timeS });
  return sideOf([new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material)], new THREE.Camera(), update, canvas);
}

/** A grid of points, from -1 to 1 across and from 0 to 2 up. */
function gridOf(side: number): THREE.BufferGeometry {
  const homes = Float32Array.from({ length: side * side * 3 }, (_, index) => {
    const point = Math.floor(index / 3);
    return [((point % side) + 0.5) / (side / 2) - 1, (Math.floor(point / side) + 0.5) / (side / 2), 0][index % 3] ?? 0;
  });
  return new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(homes, 3));
}

/** With no noise, each point is pushed in a fixed direction instead, so that it covers the same pixels. */
export async function threeExplode(side: number, hasNoise: boolean, startS: number): Promise<Side> {
  const uniforms = {
    time: { value: 0 },
    progress: { value: 0 },
    map: { value: new THREE.CanvasTexture(await loadPicture()) },
  };
  const vertexShader = `${hasNoise ? CURL_NOISE : ""}
    uniform float time, progress; uniform sampler2D map; varying vec3 light;
    void main() {
      vec3 push = ${hasNoise ? "curlNoise(vec3(2. * position.x, .8 * position.y, .1 * time))" : "vec3(.6, .6, .5)"};
      vec4 seen = modelViewMatrix * vec4(position + progress * vec3(2. * position.x, position.y, 1.) * push, 1.);
      float size = ${((1.1 * HEIGHT) / Math.tan(Math.PI / 8) / side).toFixed(4)} / -seen.z;
      light = texture2D(map, vec2(position.x * .5 + .5, position.y * .5)).rgb * min(size * size, 1.);
      gl_PointSize = max(size, 1.);
      gl_Position = projectionMatrix * seen;
    }`;
  const fragmentShader = "varying vec3 light; void main() { gl_FragColor = vec4(light, 1.); }";
  const points = new THREE.Points(
    gridOf(side),
    new THREE.ShaderMaterial({ uniforms, vertexShader, fragmentShader, ...ADDED }),
  );
  return sideOf([points], cameraAt(1.5, 5), (timeS) => {
    uniforms.time.value = startS + timeS;
    uniforms.progress.value = 1 - Math.abs(Math.cos((Math.PI * (startS + timeS)) / 10));
  });
}

/** The picture over the whole frame, as flat squares of `sizePx` a side that drift about their homes. */
export async function threeSwarm(side: number, sizePx: number): Promise<Side> {
  const uniforms = { time: { value: 0 }, map: { value: new THREE.CanvasTexture(await loadPicture()) } };
  const vertexShader = `${CURL_NOISE}
    uniform float time; uniform sampler2D map; varying vec3 ink;
    void main() {
      vec2 home = position.xy - vec2(0., 1.);
      ink = texture2D(map, home * .5 + .5).rgb;
      gl_PointSize = ${sizePx.toFixed(4)};
      gl_Position = vec4(home + curlNoise(vec3(2. * home, .1 * time)).xy * .005, 0., 1.);
    }`;
  const fragmentShader = "varying vec3 ink; void main() { gl_FragColor = vec4(ink, .8); }";
  const blended = { depthTest: false, transparent: true };
  const material = new THREE.ShaderMaterial({ uniforms, vertexShader, fragmentShader, ...blended });
  return sideOf([new THREE.Points(gridOf(side), material)], new THREE.Camera(), (timeS) => {
    uniforms.time.value = timeS;
  });
}

export function threeBokeh(): Side {
  return fullScreen(
    `uniform float time; varying vec2 vUv;
    float hash(vec2 p) { return fract(sin(dot(p, vec2(41.3, 289.1))) * 23758.54); }
    vec3 layer(vec2 p, float s, vec3 color) {
      p = (p - .06 * vec2(hash(vec2(s, 1.)), hash(vec2(s, 2.))) * time) * s;
      p.x += hash(vec2(floor(p.y), s));
      float h = hash(floor(p) + s), r = .1 + .3 * h;
      return color * mod(floor(10. * r), 2.) * 9. * h / s * (1. - smoothstep(r - .02 * s, r, length(fract(p) - .5)));
    }
    void main() {
      vec2 p = vUv * vec2(${(WIDTH / HEIGHT).toFixed(4)}, 1.);
      vec3 ground = mix(vec3(.25, .05, .2), vec3(.05, .03, .15), vUv.y);
      gl_FragColor = vec4(ground + layer(p, 3., vec3(.35, .19, .1)) + layer(p, 8., vec3(.55, .15, .45)) + layer(p, 13., vec3(.15, .35, .7)), 1.);
    }`,
    {},
  );
}

export function threeFill(): Side {
  return fullScreen(
    "varying vec2 vUv; void main() { gl_FragColor = vec4(mix(vec3(.25, .05, .2), vec3(.05, .03, .15), vUv.y), 1.); }",
    {},
  );
}

export function threeHaze(picture: HTMLCanvasElement, canvas: HTMLCanvasElement): Side {
  const shader = `uniform float time; uniform sampler2D map; varying vec2 vUv;
    void main() { gl_FragColor = texture2D(map, vUv + vec2(.003 * sin(100. * (1. - vUv.y) + 3. * time), 0.)); }`;
  return fullScreen(shader, { map: { value: new THREE.CanvasTexture(picture) } }, canvas);
}

export function threeOrb(): Side {
  // Each vertex is a sprite's corner, and how far along the snake that sprite is.
  const corners = Array.from({ length: 100 }, (_, link) => [
    -1,
    -1,
    link / 100,
    1,
    -1,
    link / 100,
    1,
    1,
    link / 100,
    -1,
    1,
    link / 100,
  ]);
  const geometry = new THREE.BufferGeometry()
    .setAttribute("position", new THREE.Float32BufferAttribute(corners.flat(), 3))
    .setIndex(corners.flatMap((_, link) => [0, 1, 2, 0, 2, 3].map((corner) => link * 4 + corner)));
  const uniforms = { time: { value: 0 } };
  const vertexShader = `uniform float time; varying vec2 q; varying vec3 light;
    void main() {
      float z = position.z, angle = time + 7. * z;
      q = position.xy;
      light = mix(vec3(.61, 0., 0.) * min(z * 8., 1.), vec3(.99, .2, 0.), clamp(z * 8. - 1., 0., 1.));
      light = mix(mix(light, vec3(.99, .72, 0.), clamp(z * 4. - 1., 0., 1.)), vec3(.99, .99, .13), clamp(z * 4. - 2., 0., 1.));
      light = mix(light, vec3(1.), clamp(z * 4. - 3., 0., 1.));
      gl_Position = projectionMatrix * (modelViewMatrix * vec4(cos(angle), sin(angle), 0., 1.) + vec4(q * z * .12, 0., 0.));
    }`;
  const fragmentShader =
    "varying vec2 q; varying vec3 light; void main() { gl_FragColor = vec4(light * max(0., 1. - pow(dot(q, q), .1)), 1.); }";
  const material = new THREE.ShaderMaterial({
    uniforms,
    vertexShader,
    fragmentShader,
    ...ADDED,
    depthTest: true,
    depthWrite: false,
  });
  const snakes = Array.from({ length: 36 }, (_, snake) =>
    new THREE.Mesh(geometry, material).rotateX((snake * Math.PI) / 18),
  );
  const glass = new THREE.MeshLambertMaterial({ color: 0x3333cc, opacity: 0.3, transparent: true });
  const ball = Object.assign(new THREE.Mesh(new THREE.SphereGeometry(1 / 6), glass), { renderOrder: -1 });
  const lamp = new THREE.DirectionalLight(0xffffff, 3);
  lamp.position.set(-1, 1, 2);
  return sideOf(
    [ball, lamp, ...snakes],
    cameraAt(0, 4),
    (timeS) => void Object.assign(uniforms.time, { value: timeS }),
  );
}

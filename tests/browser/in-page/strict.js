// Imitates what is known of real GPUs and of iOS. Runs before anything else.
{
  const gl = WebGL2RenderingContext.prototype;
  const wrap = (owner, name, change) => {
    const original = owner[name];
    owner[name] = function (...args) {
      return change.call(this, original.bind(this), ...args);
    };
  };

  // Mali refuses array constructors. An NVIDIA H100 miscounts a loop whose float starts below 0.
  const isRefused = (code) => /\]\s*\(|for ?\(float \w+ ?= ?[^;]*-/.test(code);
  // GLSL leaves a power of less than 0 undefined, and a smoothstep with its edges the other way round.
  const UNDEFINED = ["float", "vec2", "vec3", "vec4"]
    .map(
      (type) => `${type} strictPow(${type} x, ${type} y) { return pow(abs(x), y) + (1. - step(0., x)) * 1e4; }
      ${type} strictStep(${type} a, ${type} b, ${type} x) { return smoothstep(a, b, x) + (1. - step(a, b)) * 1e4; }
      ${type === "float" ? "" : `${type} strictStep(float a, float b, ${type} x) { return strictStep(${type}(a), ${type}(b), x); }`}`,
    )
    .join("\n");
  const withUndefined = (code) =>
    code.replace("precision highp float;", `$&\n${UNDEFINED}\n#define pow strictPow\n#define smoothstep strictStep\n`);
  wrap(gl, "shaderSource", (original, shader, code) =>
    original(shader, isRefused(code) ? "S0032: no default precision defined" : withUndefined(code)),
  );

  // An iPhone draws to floats of 32 bits, but neither filters nor blends them. Some devices draw to no floats at all.
  window.hiddenExtensions = /float_linear|float_blend|parallel/;
  wrap(gl, "getSupportedExtensions", (original) => original()?.filter((name) => !hiddenExtensions.test(name)));
  wrap(gl, "getExtension", (original, name) => (hiddenExtensions.test(name) ? null : original(name)));

  // The least that WebGL2 promises.
  const fault = (message) => console.error(`INVALID_VALUE: ${message}`);
  wrap(gl, "getParameter", function (original, name) {
    return name === this.MAX_TEXTURE_SIZE ? 2048 : original(name);
  });
  wrap(gl, "texStorage2D", (original, ...args) =>
    Math.max(args[3], args[4]) > 2048 ? fault("too large") : original(...args),
  );
  wrap(gl, "activeTexture", function (original, unit) {
    return unit - this.TEXTURE0 >= 16 ? fault("no such unit") : original(unit);
  });

  // iOS preloads no video. `load()` gets its size, and only playing or seeking gets a frame.
  const media = HTMLMediaElement.prototype;
  const roused = new WeakMap();
  const describe = (name, change) => {
    const original = Object.getOwnPropertyDescriptor(media, name);
    Object.defineProperty(media, name, { ...original, ...change(original) });
  };
  const giveFrame = (video) => {
    const wasAsleep = roused.get(video) !== 4;
    roused.set(video, 4);
    if (wasAsleep && video.readyState > 1) setTimeout(() => video.dispatchEvent(new Event("loadeddata")));
  };
  describe("readyState", ({ get }) => ({
    get() {
      return Math.min(get.call(this), roused.get(this) ?? 0);
    },
  }));
  describe("currentTime", ({ set }) => ({
    set(time) {
      set.call(this, time);
      if (roused.has(this)) giveFrame(this);
    },
  }));
  wrap(media, "load", function (original) {
    roused.set(this, 1);
    original();
  });
  wrap(media, "play", function (original) {
    if (window.isSavingPower) return Promise.reject(new DOMException("", "NotAllowedError"));
    giveFrame(this);
    return original();
  });
}

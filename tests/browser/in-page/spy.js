// Runs before anything else, and counts what the library asks of the browser.
{
  const spy = {
    contexts: [],
    objects: 0,
    compiles: 0,
    links: 0,
    programs: 0,
    tableBytes: 0,
    draws: [],
    copies: 0,
    uploads: 0,
    frames: 0,
    observers: new Set(),
    errors: [],
  };
  window.spy = spy;
  window.realFrame = requestAnimationFrame.bind(window);

  const after = (owner, name, note) => {
    const original = owner[name];
    owner[name] = function (...args) {
      const result = original.apply(this, args);
      note.call(this, result, ...args);
      return result;
    };
  };
  const gl = WebGL2RenderingContext.prototype;
  after(HTMLCanvasElement.prototype, "getContext", (context, type) => {
    if (type === "webgl2" && context && !spy.contexts.includes(context)) {
      spy.contexts.push(context);
      context.loser = context.getExtension("WEBGL_lose_context");
      context.objects = 0;
      context.canvas.addEventListener("webglcontextlost", () => Object.assign(context, { objects: 0 }));
    }
  });
  for (const kind of ["Texture", "Framebuffer", "Buffer"]) {
    after(gl, `create${kind}`, function () {
      this.objects++;
    });
    after(gl, `delete${kind}`, function () {
      this.objects--;
    });
  }
  Object.defineProperty(spy, "objects", {
    get: () => spy.contexts.reduce((sum, each) => sum + (each.isContextLost() ? 0 : each.objects), 0),
  });
  after(gl, "compileShader", () => spy.compiles++);
  after(gl, "linkProgram", () => spy.links++);
  after(gl, "createProgram", () => spy.programs++);
  after(gl, "deleteProgram", () => spy.programs--);
  after(gl, "texSubImage2D", (_, ...args) => {
    if (args.length === 7) spy.uploads++;
    else spy.tableBytes += args[4] * args[5] * 16;
  });
  after(gl, "drawArrays", (_, mode, _first, count) => spy.draws.push({ mode, count }));
  after(
    CanvasRenderingContext2D.prototype,
    "drawImage",
    (_, source) => spy.contexts.some((each) => each.canvas === source) && spy.copies++,
  );
  after(window, "requestAnimationFrame", () => spy.frames++);
  let mostExports = 0;
  after(WebAssembly, "instantiate", (result) =>
    result.then(
      (instance) => {
        // The engine exports the most.
        const exported = Object.values(instance.exports);
        if (exported.length <= mostExports) return;
        mostExports = exported.length;
        spy.memory = exported.find((each) => each instanceof WebAssembly.Memory);
      },
      () => {},
    ),
  );
  for (const { prototype } of [ResizeObserver, IntersectionObserver, MutationObserver]) {
    after(prototype, "observe", function () {
      spy.observers.add(this);
    });
    after(prototype, "disconnect", function () {
      spy.observers.delete(this);
    });
  }
  document.addEventListener(
    "error",
    (event) => event.detail && spy.errors.push({ code: event.detail.code, message: event.detail.message }),
    true,
  );
  addEventListener("error", (event) => event.message && console.error(event.message));
}
